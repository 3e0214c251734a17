import assert from "node:assert/strict";
import { PROGRAMS } from "../programs/mod.ts";
import { testWith } from "../support/tools.ts";
import { CLANG } from "./clang.ts";
import { judgeRuns } from "./judge.ts";

testWith({ "clang-22": CLANG }, "msl: the shared programs give their values on the CPU", async () => {
  const outcomes = await judgeRuns(PROGRAMS);
  assert.deepEqual(PROGRAMS.flatMap(({ id }, i) => outcomes[i] === undefined ? [] : [[id, outcomes[i]]]), []);
});
