import { asciiName, Namer } from "../text/namer.ts";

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
  INFINITY MAXFLOAT MAXHALF MAXDOUBLE MAXBFLOAT NAN NULL CHAR_BIT`;

const SCALARS = "bool|u?char|u?short|u?int|u?l?long|half|bfloat|float|double";
const KEYWORD_FAMILIES = [
  `(?:packed_)?(?:${SCALARS})(?:[2348]|16)(?:x[234])?`,
  "u?int(?:8|16|32|64)_t",
  "(?:FLT|HALF|DBL|BFLT)_(?:(?:MANT_|DECIMAL_)?DIG|(?:MIN|MAX)(?:_10)?(?:_EXP)?|RADIX|EPSILON)",
  "FP_ILOGB(?:0|NAN)|HUGE_VAL(?:F|H|BF)?|METAL_[A-Z_]+",
  "(?:[SU]?CHAR|U?SHRT|U?INT|U?L?LONG)_(?:MIN|MAX)",
  "M_(?:E|LOG2E|LOG10E|LN2|LN10|PI|PI_2|PI_4|1_PI|2_PI|2_SQRTPI|SQRT2|SQRT1_2)(?:_[FH]|_BF)?",
];

/** The library's functions that the output may call. A local of the same name would hide one. */
const CALLED = `
  abs acos acosh all any as_type asin asinh atan atan2 atanh ceil clamp clz cos cosh cross ctz determinant dfdx dfdy
  discard_fragment distance dot exp exp2 extract_bits faceforward floor fma fmod fract frexp fwidth insert_bits ldexp
  length log log2 max min mix modf normalize popcount powr reflect refract reverse_bits rint rsqrt saturate select sign
  sin sinh smoothstep sqrt step tan tanh transpose trunc`;

/** None of these matches a name that ends in an underscore and a number, which is how a name is made free. */
const CALLED_FAMILIES = [
  "(?:texture|depth|gradient)(?:[123]d|cube|_buffer)(?:_ms)?(?:_array)?",
  "atomic_(?:u?int|ulong|bool|float|flag|[a-z_]+_explicit|thread_fence)",
  "(?:memory_order|memory_scope|thread_scope|simd|simdgroup|threadgroup)_[a-z_]+",
  "pack_(?:float|half)_to_[a-z0-9]+|unpack_[a-z0-9]+_to_(?:float|half)",
  "quad_(?:all|and|any|ballot|max|min|x?or|product|sum|vote|(?:active_|broadcast|is_|prefix_|shuffle)[a-z_]*)",
];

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
  topology true_type uniform vec vertex_value visible_function_table`;

/** Tests for a list of words and for a pattern. Both are built on first use. */
function matcher(words: string, families: readonly string[] = []): (name: string) => boolean {
  let set: Set<string> | undefined;
  let pattern: RegExp | undefined;
  return (name) =>
    (set ??= new Set(words.trim().split(/\s+/))).has(name) ||
    (pattern ??= new RegExp(`^(?:${families.join("|")})$`)).test(name);
}

const isKeyword = matcher(KEYWORDS, KEYWORD_FAMILIES);
const isCalled = matcher(CALLED, CALLED_FAMILIES);
const isInLibrary = matcher(LIBRARY);

export class MslNamer extends Namer {
  constructor() {
    super({ isReserved: isKeyword, legalize: asciiName });
  }

  override global(wanted: string): string {
    const name = asciiName(wanted);
    return super.global(isCalled(name) || isInLibrary(name) ? `${name}_1` : name);
  }

  protected override isHidden(name: string): boolean {
    return super.isHidden(name) || isCalled(name);
  }
}
