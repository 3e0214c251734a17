import { NameUse, type NamingRules } from "../text/namer.ts";
import { asciiName, reserve } from "../text/spelling.ts";

const KEYWORDS = `
  alignas alignof and asm asm_fragment attributes auto break case catch cbuffer center centroid char class column_major
  compile compile_fragment const const_cast constexpr continue decl decltype default defined delete discard do
  dynamic_cast else enum explicit export extern false for friend fxgroup globallycoherent goto groupshared if in indices
  inline inout interface layout line lineadj linear long matrix mutable namespace new noexcept nointerpolation
  noperspective not NULL nullptr operator or out packoffset pass payload pixelfragment pixelshader point precise
  primitives private protected public register reinterpret_cast reordercoherent return row_major sample sampler
  sampler_state shared short signed sizeof snorm stateblock stateblock_state static static_assert static_cast string
  struct switch tbuffer technique technique10 technique11 template texture this thread_local throw triangle triangleadj
  true try typedef typeid typename typeof uniform union unorm unsigned using vector vertexfragment vertexshader vertices
  virtual void volatile wchar_t while xor dx hlsl std vk BlendState DepthStencilState DepthStencilView RasterizerState
  RenderTargetView ResourceDescriptorHeap SamplerDescriptorHeap SamplerState SamplerComparisonState CompileShader
  ComputeShader DomainShader GeometryShader HullShader PixelShader VertexShader InputPatch OutputPatch LineStream
  PointStream TriangleStream SubpassInput SubpassInputMS RayDesc RayQuery RaytracingAccelerationStructure
  BuiltInTriangleIntersectionAttributes GlobalRootSignature LocalRootSignature ProceduralPrimitiveHitGroup
  RaytracingPipelineConfig RaytracingPipelineConfig1 RaytracingShaderConfig StateObjectConfig
  SubobjectToExportsAssociation TriangleHitGroup`;

const INTRINSICS = `
  abort abs acos all any asdouble asfloat asfloat16 asin asint asint16 asuint asuint16 atan atan2 ceil clamp clip cos cosh
  countbits cross ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees determinant distance dot dot2add
  dot4add_i8packed dot4add_u8packed dst errorf exp exp2 f16tof32 f32tof16 faceforward firstbithigh firstbitlow floor fma
  fmod frac frexp fwidth isfinite isinf isnan isnormal ldexp length lerp lit log log10 log2 mad max min modf msad4 mul
  noise normalize pow printf radians rcp reflect refract reversebits round rsqrt saturate select sign sin sincos sinh
  smoothstep source_mark sqrt step tan tanh transpose trunc AcceptHitAndEndSearch Barrier CallShader
  CheckAccessFullyMapped D3DCOLORtoUBYTE4 DispatchMesh DispatchRaysDimensions DispatchRaysIndex GeometryIndex
  GetAttributeAtVertex GetRemainingRecursionLevels GetRenderTargetSampleCount GetRenderTargetSamplePosition HitKind
  IgnoreHit InstanceID InstanceIndex IsHelperLane NonUniformResourceIndex ObjectRayDirection ObjectRayOrigin
  ObjectToWorld PrimitiveIndex RayFlags RayTCurrent RayTMin ReportHit SetMeshOutputCounts TraceRay WorldRayDirection
  WorldRayOrigin WorldToObject`;

const FAMILIES = [
  /(?:bool|u?int|dword|half|float|double|min1[026](?:float|u?int)|(?:float|u?int)(?:16|32|64)_t)(?:[1-4](?:x[1-4])?)?/,
  /u?int8_t4_packed|(?:RW|RasterizerOrdered|Feedback)?[Tt]exture(?:[123]D|Cube|CUBE)(?:MS)?(?:Array)?/,
  /(?:RW|RasterizerOrdered|Append|Consume)?(?:ByteAddress|Structured|Constant|Texture)?Buffer/,
  /sampler(?:[123]D|CUBE)|tex(?:[123]D|CUBE)(?:bias|grad|lod|proj)?|(?:un)?pack_(?:clamp_)?[su]8(?:[su](?:16|32))?/,
  /(?:Wave(?:Active|Get|Is|Match|Multi|Prefix|Read)|Quad(?:Read|Any|All)|Interlocked|EvaluateAttribute)[A-Za-z]*/,
  /(?:All|Device|Group)MemoryBarrier(?:WithGroupSync)?|(?:RW)?(?:Dispatch|Group|Thread|Empty)?Node(?:Input|Output)(?:Array|Records?)?/,
  /(?:RAY_FLAG|RAYQUERY_FLAG|HIT_KIND|COMMITTED|CANDIDATE|SAMPLER_FEEDBACK|STATE_OBJECT|RAYTRACING_PIPELINE)_[A-Z_]+/,
  /(?:UAV|GROUP_SHARED|NODE_INPUT|NODE_OUTPUT|ALL)_MEMORY|GROUP_SYNC|(?:GROUP|DEVICE|REORDER)_SCOPE/,
];

export const NAMING_RULES: NamingRules = {
  legalize: asciiName,
  isReserved: reserve(
    { words: KEYWORDS, families: FAMILIES.map(({ source }) => source) },
    { words: INTRINSICS, from: [NameUse.Global, NameUse.Local] },
  ),
};
