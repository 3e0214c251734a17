import assert from "node:assert/strict";
import { builtinInfo, builtinNames } from "../../mod.ts";
import { builtinReference } from "../../scripts/builtin-reference.ts";
import { assertSnapshot } from "../support/snapshot.ts";

Deno.test("the builtin reference follows the table", () =>
  assertSnapshot("../../docs/builtins.md", builtinReference()));

Deno.test("a builtin can be asked about", () => {
  assert.deepEqual(builtinInfo("dpdx"), {
    name: "dpdx",
    family: "derivative",
    signatures: ["(T) -> T where S is f32"],
    stages: ["fragment"],
    evaluation: "runtime",
    effects: ["collective"],
    mustUse: true,
  });
  assert.equal(builtinInfo("sin")!.evaluation, "const");
  assert.equal(builtinInfo("subgroupAdd")!.extension, "subgroups");
  assert.deepEqual(builtinInfo("atomicAdd")!.effects, ["reads", "writes"]);
  assert.equal(builtinInfo("constructor"), undefined);
  assert(builtinNames().includes("textureSample"));
});
