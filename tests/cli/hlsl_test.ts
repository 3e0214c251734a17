import assert from "node:assert/strict";
import { Sandbox } from "./harness.ts";

const FILES = {
  "shaders/maps.hlsli": "Texture2D picture : register(t1);\nSamplerState smooth : register(s1);\n",
  "shaders/copy.hlsl":
    '#include "maps.hlsli"\nfloat4 main(float2 uv : UV) : SV_Target { return picture.Sample(smooth, uv); }\n',
  "shaders/place.vs.hlsl": "float4 main(float4 at : AT) : SV_Position { return at; }\n",
};

Deno.test("the reflection of an HLSL build has a sampler's binding in each target", async () => {
  await using sandbox = new Sandbox(FILES);
  const samplerAfter = async (targets: string) => {
    await sandbox.run(`build shaders -t ${targets}`);
    const { binding, spirvBinding } = JSON.parse(sandbox.read("out/copy.json")).bindings[1];
    return [binding, spirvBinding];
  };
  assert.deepEqual(await samplerAfter("spirv,json"), [1, undefined]);
  assert.deepEqual(await samplerAfter("wgsl,spirv,json"), [301, 1]);
});

Deno.test("the command flips HLSL's Y only with --flip-y", async () => {
  await using sandbox = new Sandbox(FILES);
  const digestWith = async (flags: string) => (await sandbox.run(`build shaders ${flags}`), sandbox.digest("out"));
  const plain = await digestWith("-t spirv");
  assert.equal(await digestWith("-t spirv --no-flip-y"), plain);
  assert.notEqual(await digestWith("-t spirv --flip-y"), plain);
});
