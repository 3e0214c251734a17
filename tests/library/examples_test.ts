import assert from "node:assert/strict";
import { EXAMPLES, largeShader, manyStructs } from "../../bench/inputs.ts";
import { check } from "../../mod.ts";
import { tintError } from "../support/dawn.ts";
import { testWith } from "../support/tools.ts";

testWith({}, "the examples and the benchmarks' inputs are valid, here and in Tint", async () => {
  for (const source of [...Object.values(EXAMPLES), largeShader(20_000), manyStructs(50)]) {
    assert.deepEqual(check(source).diagnostics, []);
    assert.equal(await tintError(source), undefined);
  }
});
