import assert from "node:assert/strict";
import { compile, reflect } from "../../mod.ts";
import { disassemble, SPIRV_TOOLS, spirvError } from "../support/spirv-tools.ts";
import { testWith } from "../support/tools.ts";
import { VULKAN } from "../support/vulkan-judge.ts";
import { dispatch } from "../support/vulkan.ts";

const SIZED = `
template<uint N> using Number = vk::Literal<vk::integral_constant<uint, N> >;
using Point = vk::SpirvType</* OpTypeVector */ 23, 8, 8, float, Number<2> >;
struct Sample { float weight; Point at; };
RWStructuredBuffer<Sample> samples;
[numthreads(1, 1, 1)] void main() { samples[1].at = samples[0].at; }`;

const OPAQUE = `
using Couple = vk::SpirvOpaqueType</* OpTypeArray */ 28, uint, vk::integral_constant<uint, 2> >;
[[vk::ext_instruction(/* OpCompositeConstruct */ 80)]] Couple join(uint first, uint second);
[[vk::ext_instruction(/* OpCompositeExtract */ 81)]] uint part(Couple couple, [[vk::ext_literal]] uint index);
[[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint3 groups;
RWStructuredBuffer<uint> result;
[numthreads(1, 1, 1)] void main() { result[0] = part(join(groups.x, 7), 1); }`;

function toSpirv(source: string) {
  const { code, diagnostics } = compile(source, { lang: "hlsl", target: "spirv" });
  assert(code, diagnostics[0]?.message);
  assert.equal(spirvError(code), undefined);
  return code;
}

testWith(SPIRV_TOOLS, "a sized type takes part in layout, and is copied whole", () => {
  const text = disassemble(toSpirv(SIZED));
  assert.match(text, /%v2float = OpTypeVector %float 2\n/);
  assert.match(text, /OpMemberDecorate %Sample\w* 1 Offset 8\n/);
  assert.match(text, /ArrayStride 16\n/);
  assert.match(text, /(%\w+) = OpLoad %v2float .*\n[^]*OpStore %\w+ \1\n/);
});

Deno.test("reflection has the size and the alignment of a sized type", () => {
  const { bindings } = reflect(SIZED, { lang: "hlsl" }).reflection!;
  assert.equal(bindings[0].layout.buffer!.minBindingSize, 16);
});

testWith(VULKAN, "an opaque type is made and read by instructions", () => {
  const words = toSpirv(OPAQUE);
  const text = disassemble(words);
  assert.match(text, /OpEntryPoint GLCompute %\w+ "main" %groups\n/);
  assert.match(text, /OpDecorate %groups BuiltIn NumWorkgroups\n/);
  assert.match(
    text,
    /(%\w+) = OpTypeArray %uint %uint_2\n[^]*(%\w+) = OpCompositeConstruct \1 %\w+ %uint_7\n.*OpCompositeExtract %uint \2 1\n/,
  );
  const buffers = [{ group: 0, binding: 0, kind: "storage", before: "AAAAAA==" }] as const;
  assert.deepEqual([...dispatch(words, "main", { workgroups: [1, 1, 1], buffers })[0]], [7, 0, 0, 0]);
});

testWith(SPIRV_TOOLS, "an inline type shares the id of the same ordinary type", () => {
  const text = disassemble(toSpirv(`
    template<uint N> using Number = vk::Literal<vk::integral_constant<uint, N> >;
    RWStructuredBuffer<vk::SpirvType</* OpTypeInt */ 21, 4, 4, Number<32>, Number<0> > > words;
    [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { words[i] = words[1]; }`));
  assert.equal(text.match(/OpTypeInt 32 0/g)!.length, 1);
});

Deno.test("no other target takes inline SPIR-V", () => {
  for (const target of ["wgsl", "msl", "hlsl", "glsl"] as const) {
    for (const source of [SIZED, OPAQUE]) {
      const [{ code, line, message }] = compile(source, { lang: "hlsl", target }).diagnostics;
      assert.deepEqual([code, line > 1], ["unsupported", true]);
      assert.match(message, /only for spirv/);
    }
  }
});
