import { NameUse, type NamingRules } from "../text/namer.ts";
import { asciiName, reserve } from "../text/spelling.ts";

/** Keywords and macros, and the names of types, which even a member must not take. */
const KEYWORDS = `
  alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char8_t char16_t char32_t class
  co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default
  delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable
  namespace new noexcept not not_eq nullptr offsetof operator or or_eq private protected public register
  reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch template
  this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t
  while xor xor_eq
  array constant device fragment kernel main metal object_data ray_data sampler thread threadgroup
  threadgroup_imageblock vertex
  bfloat half ptrdiff_t size_t uchar uint ulong ushort llong ullong intptr_t uintptr_t
  INFINITY MAXFLOAT MAXHALF MAXDOUBLE MAXBFLOAT NAN NULL CHAR_BIT FP_ILOGB{0,NAN} HUGE_VAL{,F,H,BF}
  METAL_{ASM,CONST,DEPRECATED,ENABLE_IF,FUNC,INTERNAL,NORETURN,PURE}
  {,packed_}{bool,char,uchar,short,ushort,int,uint,long,ulong,half,bfloat,float,double}{2,3,4,8,16}
  {half,float,double}{2,3,4}x{2,3,4} {int,uint}{8,16,32,64}_t
  {FLT,HALF,DBL}_{DIG,MANT_DIG,DECIMAL_DIG,RADIX,EPSILON} {FLT,HALF,DBL}_{MIN,MAX}{,_EXP,_10_EXP}
  {CHAR,SCHAR,UCHAR,SHRT,USHRT,INT,UINT,LONG,ULONG,LLONG,ULLONG}_{MIN,MAX}
  M_{E,LOG2E,LOG10E,LN2,LN10,PI,PI_2,PI_4,1_PI,2_PI,2_SQRTPI,SQRT2,SQRT1_2}{,_F,_H,_BF}`;

/** What in the library the output may name. A local of the same name would hide one. */
const CALLED = `
  abs acos acosh all any as_type asin asinh atan atan2 atanh ceil clamp clz cos cosh cross ctz determinant dfdx dfdy
  discard_fragment distance dot exp exp2 extract_bits faceforward floor fma fmod fract frexp fwidth insert_bits ldexp
  length log log2 max min mix modf normalize popcount powr reflect refract reverse_bits rint rsqrt saturate select sign
  sin sinh smoothstep sqrt step tan tanh transpose trunc
  {texture,depth}{1d,2d,3d,cube,2d_ms}{,_array} gradient{2d,3d,cube} threadgroup_barrier memory_order_relaxed
  atomic_{int,uint} atomic_{load,store,exchange,compare_exchange_weak}_explicit
  atomic_fetch_{add,and,max,min,or,sub,xor}_explicit
  pack_float_to_{s,u}norm{2x16,4x8} unpack_{s,u}norm{2x16,4x8}_to_float
  {simd,quad}_{all,and,any,ballot,broadcast,broadcast_first,is_first,max,min,or,product,sum,vote,xor}
  {simd,quad}_shuffle{,_down,_up,_xor} {simd,quad}_prefix_{ex,in}clusive_{product,sum}`;

/** The rest of the namespace `metal`. A local may hide these, but one at module scope would be ambiguous. */
const LIBRARY = `
  absdiff access add_const addsat address array_ref atomic bias bool_constant border_color command_buffer compare_func
  complex component compute_command compute_pipeline_state conditional coord copysign cospi declval distance_squared
  divide enable_if exp10 extent fabs false_type fast fdim filter fmax fmax3 fmedian3 fmin fmin3 get_num_samples
  get_sample_position hadd ilogb imageblock imaginary integral_constant interpolant interpolation is_function_constant_defined
  is_null_texture is_same isfinite isinf isnan isnormal isordered isunordered length_squared level lod_clamp log10 mad24
  mad_hi madhi madsat mag_filter make_signed make_unsigned matrix max3 max_anisotropy median3 mem_flags memory_order mesh
  mesh_grid_properties min3 min_filter min_lod_clamp mip_filter mul24 mulhi nextafter nullptr_t numeric_limits os_log
  packed_vec patch_control_point pow precise primitive_type quad r_address rank raytracing render_command
  render_pipeline_state rhadd rotate round s_address signbit sincos sinpi sparse_color subsat t_address tanpi tensor
  topology true_type uniform vec vertex_value visible_function_table
  texture_buffer atomic_{bool,flag,float,ulong,thread_fence,max_explicit,min_explicit} memory_order_seq_cst
  thread_scope{,_device,_simdgroup,_thread,_threadgroup}
  {simd,quad}_{active_threads_mask,is_helper_thread,shuffle_rotate_down,shuffle_rotate_up}
  {simd,quad}_shuffle_and_fill_{down,up}
  simdgroup_{barrier,float8x8,half8x8,load,matrix,multiply,multiply_accumulate,store}
  pack_{float,half}_to_{snorm2x16,snorm4x8,unorm2x16,unorm4x8,srgb_unorm4x8,unorm10a2,unorm565}
  unpack_{snorm2x16,snorm4x8,unorm2x16,unorm4x8,unorm4x8_srgb,unorm10a2,unorm565}_to_{float,half}`;

export const NAMING_RULES: NamingRules = {
  legalize: asciiName,
  isReserved: reserve(
    { words: KEYWORDS },
    { words: CALLED, from: [NameUse.Global, NameUse.Local] },
    { words: LIBRARY, from: [NameUse.Global] },
  ),
};
