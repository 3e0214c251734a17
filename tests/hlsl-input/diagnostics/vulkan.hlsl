// === a geometry shader
struct V { float4 p : SV_Position; };
[maxvertexcount(3)] void main(triangle V corners[3], inout TriangleStream<V> stream) {}
//                       ^^^^ error[unsupported]: geometry shaders are not supported
// | shaderc compiles vertex, pixel and compute shaders
// === a ray generation shader
[shader("raygeneration")] void main() {}
//                             ^^^^ error[unsupported]: ray-tracing shaders are not supported
// | shaderc compiles vertex, pixel and compute shaders
// === two blocks of push constants
struct Data { float a; };
[[vk::push_constant]] Data first;
//                         ^^^^^ note 1: the first is here
[[vk::push_constant]] Data second;
//                         ^^^^^^ error[redeclaration]: a shader can have only one block of push constants
[numthreads(1, 1, 1)] void main() {}
// === push constants that are no struct
[[vk::push_constant]] float scale;
//                          ^^^^^ error[invalid-type]: push constants must be a struct
[numthreads(1, 1, 1)] void main() {}
// === a specialization constant that is a vector
[[vk::constant_id(0)]] const float2 size = float2(1, 2);
//                                  ^^^^ error[override]: a specialization constant must be a scalar that is not static
[numthreads(1, 1, 1)] void main() {}
// === an attribute in the wrong place
[numthreads(1, 1, 1)] void main() { [[vk::binding(0)]] int a; }
//                                    ^^^^^^^^^^^ error[misplaced-attribute]: 'vk::binding' cannot be on a local variable
// === a counter of a buffer that has none
[[vk::counter_binding(1)]] Texture2D picture;
//^^^^^^^^^^^^^^^^^^^ error[misplaced-attribute]: Texture2D has no counter
[numthreads(1, 1, 1)] void main() {}
// === vertex: two inputs at one location
float4 main([[vk::location(0)]] float4 a : A, [[vk::location(0)]] float4 b : B) : SV_Position { return a + b; }
//                                                                       ^ error[stage-interface]: location 0 is used by two inputs
//                                     ^ note 1: it is first used here
// === a resource that is chosen at run time
RWByteAddressBuffer even, odd;
//                  ^^^^ note 1: it may be 'even'
//                        ^^^ note 2: it may be 'odd'
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
  RWByteAddressBuffer data = even;
  if (i % 2) data = odd;
//           ^^^^ error[unsupported]: which resource this is would only be known at run time
  data.Store(0, 1);
}
// === a literal around a type
typedef vk::SpirvOpaqueType<21, vk::Literal<float> > Wrong;
//                                  ^^^^^^^ error[inline-spirv]: 'vk::Literal' takes a 'vk::integral_constant'
[numthreads(1, 1, 1)] void main() {}
// === a bare number as an operand
typedef vk::SpirvOpaqueType<21, 32, 0> Wrong;
//                              ^^ error[inline-spirv]: a number needs 'vk::integral_constant' around it
[numthreads(1, 1, 1)] void main() {}
// === an incomplete operand
struct Later;
typedef vk::SpirvOpaqueType<29, Later> Wrong;
//                              ^^^^^ error[invalid-type]: 'Later' is used before it is complete
[numthreads(1, 1, 1)] void main() {}
// === an alignment of three
template<uint N> using Lit = vk::Literal<vk::integral_constant<uint, N> >;
typedef vk::SpirvType<23, 12, 3, float, Lit<3> > Wrong;
//          ^^^^^^^^^ error[inline-spirv]: the alignment must be a power of two, but it is 3
[numthreads(1, 1, 1)] void main() {}
// === an opaque type in a buffer
typedef vk::SpirvOpaqueType<26> Handle;
StructuredBuffer<Handle> handles;
//< error[layout]: spirv<26, 0, 0> has no size, so it cannot lie in memory that is shared
[numthreads(1, 1, 1)] void main() {}
// === an inline type in a vector
template<uint N> using Lit = vk::Literal<vk::integral_constant<uint, N> >;
typedef vk::SpirvType<21, 4, 4, Lit<32>, Lit<0> > Word;
static vector<Word, 2> words;
//     ^^^^^^ error[invalid-type]: a vector holds only booleans and numbers
[numthreads(1, 1, 1)] void main() {}
// === an inline type has no conversions
template<uint N> using Lit = vk::Literal<vk::integral_constant<uint, N> >;
typedef vk::SpirvType<21, 4, 4, Lit<32>, Lit<0> > Word;
[numthreads(1, 1, 1)] void main() { Word word = (Word)0; }
//                                                    ^ error[type-mismatch]: int cannot be converted to spirv<21, 4, 4, 32, 0>
// === another alignment makes another type
template<uint N> using Lit = vk::Literal<vk::integral_constant<uint, N> >;
static vk::SpirvType<23, 8, 4, float, Lit<2> > loose;
static vk::SpirvType<23, 8, 8, float, Lit<2> > tight;
[numthreads(1, 1, 1)] void main() { loose = tight; }
//                                          ^^^^^ error[type-mismatch]: spirv<23, 8, 8, f32, 2> cannot be converted to spirv<23, 8, 4, f32, 2>
// === a builtin input that can change
[[vk::ext_builtin_input(24)]] static uint3 groups;
//                                         ^^^^^^ error[inline-spirv]: a builtin input must be 'static const'
[numthreads(1, 1, 1)] void main() {}
// === a literal operand that is not constant
[[vk::ext_instruction(81)]] uint pick(uint2 v, [[vk::ext_literal]] uint index);
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { pick(uint2(1, 2), i); }
//                                                                          ^ error[not-constant]: this operand must be a constant scalar
// === a reference to a value
[[vk::ext_instruction(61)]] uint load([[vk::ext_reference]] uint place);
[numthreads(1, 1, 1)] void main() { load(1u + 2u); }
//                                       ^^^^^^^ error[inline-spirv]: this is passed by reference, so it must be a variable of the type uint
// === fragment: a second source without a first
[[vk::location(0), vk::index(1)]] float4 main() : SV_Target { return 0; }
//                                       ^^^^ error[stage-interface]: a target with index 1 needs one with index 0
// === a struct of resources
struct Map { Texture2D picture; SamplerState smooth; };
Map albedo;
//  ^^^^^^ error[unsupported]: a struct that the host provides cannot hold resources
// | declare each resource by itself; a 'static const' struct can gather them
[numthreads(1, 1, 1)] void main() {}
// === a function that can end without a value gives zero
int sign(bool isUp) { if (isUp) return 1; }
//  ^^^^ warning[missing-return]: 'sign' can end without a value
[numthreads(1, 1, 1)] void main() {}
// === vertex: a location past all devices
float4 main([[vk::location(2147483648)]] float4 at : AT) : SV_Position { return at; }
//                                              ^^ error[limit]: a location must be below 1073741824
