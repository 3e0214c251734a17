import { intrinsicNames } from "../../../src/front/hlsl/intrinsics/mod.ts";
import { optionsOf, readCorpus } from "../../conformance/corpus.ts";
import type { HlslCase } from "../../conformance/suites/hlsl-input.ts";
import { C_VOCABULARY } from "../c-vocabulary.ts";
import type { Subject } from "../subject.ts";

const WORDS =
  "const static groupshared uniform in out inout row_major nointerpolation template typename typedef using " +
  "namespace enum class cbuffer operator this sizeof :: < > void bool int uint float half double uint64_t int16_t " +
  "float2 float3 float4 int3 uint2 bool4 float1 float4x4 float2x3 int2x2 float1x4 vector matrix Texture2D TextureCube " +
  "RWTexture2D<float4> SamplerState SamplerComparisonState ByteAddressBuffer RWStructuredBuffer<int> ConstantBuffer " +
  "Sample SampleCmp Load Store GetDimensions Gather SV_Position SV_Target SV_GroupIndex SV_ClipDistance _m00 xyzw";
// deno-fmt-ignore
const PHRASES = [
  "template<typename T>", "template<int N>", ": register(t0)", ": packoffset(c1)", "[[vk::location(1)]]", "[[vk::binding(0)]]",
  "[[vk::constant_id(0)]]", "[[vk::push_constant]]", "vk::SpirvOpaqueType<26>", "[[vk::ext_instruction(80)]]", "[2]", "[]",
];

export default {
  seeds(corpus) {
    const valid = readCorpus<HlslCase>(corpus, "hlsl").filter(({ expect, source }) =>
      expect === "ok" && source.length < 6000
    );
    const seeds = valid.map((testCase) => ({ ...testCase, options: optionsOf(testCase) }));
    return [...Map.groupBy(seeds, ({ tier, id }) => tier + id.split("/")[0]).values()];
  },
  vocabulary: [C_VOCABULARY, WORDS.split(" "), WORDS.split(" "), PHRASES, intrinsicNames()].flat(),
} satisfies Subject;
