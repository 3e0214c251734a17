import assert from "node:assert/strict";
import { CLANG } from "../msl/clang.ts";
import { judgeRuns } from "../msl/judge.ts";
import { testOnEveryTarget } from "../programs/every-target.ts";
import { readPrograms } from "../programs/mod.ts";
import { testWith } from "../support/tools.ts";
import { judgeCalls } from "./calls.ts";
import { FOLDERS } from "./sources.ts";

testOnEveryTarget("WHLSL", FOLDERS.everywhere);

testWith({ clang: CLANG }, "WHLSL programs that store pointers give their values through MSL", async () => {
  const programs = readPrograms(FOLDERS.metal);
  assert.deepEqual(await judgeRuns(programs), programs.map(() => undefined));
});

testWith({ clang: CLANG }, "a WHLSL function that is named as the entry runs on its own", async () => {
  const source = `
    test half pick(bool first, half a, uchar b) { return first ? a : half(b); }
    int guarded(int x) { if (x < 0) trap; return 7; }`;
  const pick = (first: boolean, value: number) => ({
    source,
    function: "pick",
    args: [{ type: "bool", value: first }, { type: "half", value: 1.5 }, { type: "uchar", value: 259 }],
    result: { type: "half", value },
  });
  const guarded = (x: number, value: number) => {
    return { source, function: "guarded", args: [{ type: "int", value: x }], result: { type: "int", value } };
  };
  const [wrong, ...rest] = await judgeCalls([
    pick(true, 3),
    pick(true, 1.5),
    pick(false, 3),
    guarded(1, 7),
    guarded(-1, 0),
  ]);
  assert.match(String(wrong), /not 3/);
  assert.deepEqual(rest, [undefined, undefined, undefined, undefined]);
});
