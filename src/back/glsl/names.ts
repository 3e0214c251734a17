import { NameUse, type NamingRules } from "../text/namer.ts";
import { asciiName, reserve } from "../text/spelling.ts";

const KEYWORDS = `
  active asm atomic_uint attribute bool break buffer case cast centroid class coherent common const continue default
  devicecoherent discard do double else enum extern external false filter fixed flat float for goto half highp if in
  inline inout input int interface invariant layout length long lowp mediump namespace noinline nonprivate
  noperspective out output packed partition patch precise precision public queuefamilycoherent readonly resource
  restrict return sample shadercallcoherent shared short sizeof smooth static struct subgroupcoherent subroutine superp
  switch template this true typedef uint uniform union unsigned using varying void volatile while workgroupcoherent
  writeonly yuv yuvCscStandardEXT itu_601 itu_601_full_range itu_709 defined VULKAN`;

/** GLSL ES lets no function have the name of a builtin one, and a variable would hide it. */
const FUNCTIONS = `
  abs acos acosh all any asin asinh atan atanh average averageRounded barrier bitCount bitfieldExtract bitfieldInsert
  bitfieldReverse ceil clamp cos cosh cross dFdx dFdy degrees determinant distance dot equal exp exp2 faceforward findLSB
  findMSB floatBitsToInt floatBitsToUint floor fma fract frexp fwidth greaterThan greaterThanEqual groupMemoryBarrier
  imulExtended intBitsToFloat inverse inversesqrt isinf isnan ldexp lessThan lessThanEqual log log2 main matrixCompMult
  max min mix mod modf normalize not notEqual outerProduct pow radians reflect refract round roundEven sign sin sinh
  smoothstep sqrt step tan tanh texture transpose trunc uaddCarry uintBitsToFloat umulExtended usubBorrow
  absoluteDifference addSaturate subtractSaturate multiply32x16 countLeadingZeros countTrailingZeros controlBarrier
  pack16 pack32 pack64 unpack8 unpack16 unpack32 rgb_2_yuv yuv_2_rgb`;

// No family takes in an underscore, so a name with a number added is free.

const TYPE_FAMILIES = [
  "(?:[bdfhiu]|[fiu](?:8|16|32|64))?(?:vec[234]|mat[234](?:x[234])?)",
  "(?:float|u?int)(?:8|16|32|64)_t",
  "(?:[iu]|f16|[iu]64)?(?:sampler|image|subpassInput)(?:[123]D|Cube|Buffer|External|Video|Shadow|MS)[^_]*",
];

const FUNCTION_FAMILIES = [
  "(?:texture|shadow)(?:[123]D|Cube|Buffer|Size|Proj|Lod|Offset|Grad|Gather|Query|Samples)(?:[A-Z][^_]*)?",
  "texelFetch[^_]*|image(?:Size|Load|Store|Samples|Atomic[^_]+)|memoryBarrier[^_]*|interpolateAt[^_]+|subgroup[A-Z][^_]+",
  "atomic(?:Add|Min|Max|And|Or|Xor|Exchange|CompSwap|Load|Store|Counter[^_]*)",
  "(?:un)?pack(?:Snorm|Unorm|Half|Float|Double|Int|Uint)\\dx\\d+|[^_]+16BitsTo[^_]+",
  "(?:dFd[xy]|fwidth)(?:Fine|Coarse)|[a-z][^_]+(?:EXT|NV|AMD|ARB|QCOM|KHR|ANGLE)",
];

/** WebGL allows no more than 1,024 characters, and the output adds its own prefixes and suffixes. */
const LONGEST_NAME = 400;

function legalize(name: string): string {
  const ascii = asciiName(name).slice(0, LONGEST_NAME);
  return "gGw".includes(ascii[0]) && /^(?:gl|GL|webgl)(?:_|$)/.test(ascii) ? `u_${ascii}` : ascii;
}

export const NAMING_RULES: NamingRules = {
  legalize,
  isReserved: reserve(
    { words: KEYWORDS, families: TYPE_FAMILIES },
    { words: FUNCTIONS, families: FUNCTION_FAMILIES, from: [NameUse.Global, NameUse.Local] },
    { families: [".*Column\\d"], from: [NameUse.Member] },
  ),
};
