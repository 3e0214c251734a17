// === a vector loses components
static float4 wide;
[numthreads(1, 1, 1)] void main() { float2 narrow = wide; }
//                                                  ^^^^ warning[truncation]: float4 is cut down to float2
// | a cast or a swizzle says that this is meant
// === a cast loses them silently
static float4 wide;
[numthreads(1, 1, 1)] void main() { float2 narrow = (float2)wide; }
// === a vector cannot gain components
static float2 narrow;
[numthreads(1, 1, 1)] void main() { float4 wide = narrow; }
//                                                ^^^^^^ error[type-mismatch]: float2 cannot be converted to float4
// === a list has too few numbers
struct Light { float3 colour; float range; };
[numthreads(1, 1, 1)] void main() { Light light = { 1, 2, 3 }; }
//                                                ^^^^^^^^^^^ error[argument-count]: Light has 4 components, and these make 3
// === a constructor has too many
[numthreads(1, 1, 1)] void main() { float3 v = float3(1, float3(2, 3, 4)); }
//                                             ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[argument-count]: float3 has 3 components, and these make 4
// === a misspelt name
static float brightness;
[numthreads(1, 1, 1)] void main() { brigthness = 1; }
//                                  ^^^^^^^^^^ error[unknown-name]: 'brigthness' is not declared
// | did you mean 'brightness'?
// === a misspelt intrinsic
[numthreads(1, 1, 1)] void main() { float x = saturat(2.0); }
//                                            ^^^^^^^ error[unknown-name]: 'saturat' is not declared
// | did you mean 'saturate'?
// === independent errors are all reported
void first() { int a = b; }
//                     ^ error[unknown-name]: 'b' is not declared
void second() { float2 v; v.z = 1; }
//                        ^^^ error[unknown-member]: float2 has no member 'z'
[numthreads(1, 1, 1)] void main() {}
// === a name in a namespace needs its prefix
namespace fog { static const float density = 1; }
[numthreads(1, 1, 1)] void main() { float d = density; }
//                                            ^^^^^^^ error[unknown-name]: 'density' is not declared
// === a scoped enum needs its prefix
enum class Mode { Flat, Lit };
[numthreads(1, 1, 1)] void main() { Mode mode = Lit; }
//                                              ^^^ error[unknown-name]: 'Lit' is not declared
// | did you mean 'lit'?
// === a name declared twice
[numthreads(1, 1, 1)] void main() { int a; float a; }
//                                               ^ error[redeclaration]: 'a' is declared twice
//                                      ^ note 1: it is first declared here
// === a function with two bodies
int one() { return 1; }
//  ^^^ note 1: it is first defined here
int one() { return 2; }
//  ^^^ error[redeclaration]: 'one' already has a body
[numthreads(1, 1, 1)] void main() {}
// === a function that is called and has no body
int one();
//  ^^^ note 1: 'one' is declared here
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() { data.Store(0, one()); }
//                                                ^^^^^ error[unknown-name]: 'one' has no body
// === recursion
int down(int n) { return n > 0 ? down(n - 1) : 0; }
//                               ^^^^^^^^^^^ error[cycle]: 'down' calls itself, and a shader cannot recurse
//  ^^^^ note 1: 'down' is declared here
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() { data.Store(0, down(data.Load(0))); }
// === no overload fits
struct S { int a; };
void put(float a) {}
void put(int2 a, int b) {}
[numthreads(1, 1, 1)] void main() { S s; put(s); }
//                                       ^^^^^^ error[no-overload]: no overload of 'put' takes (S)
// | the closest overloads are:
// |   put(float)
// |   put(int2, int)
//                                           ^ note 1: this is S, where the closest overload takes float
// === two overloads fit as well
void put(int a, float b) {}
//   ^^^ note 1: this one fits
void put(float a, int b) {}
//   ^^^ note 2: this one fits
[numthreads(1, 1, 1)] void main() { put(1u, 2u); }
//                                  ^^^^^^^^^^^ error[no-overload]: two overloads of 'put' fit equally well
// | cast the arguments to choose
// === an out argument must be a place
void get(out float a) { a = 1; }
[numthreads(1, 1, 1)] void main() { get(2.0); }
//                                      ^^^ error[not-assignable]: only a variable that is not 'const' can be changed
// === a constant cannot change
[numthreads(1, 1, 1)] void main() { const int a = 1; a++; }
//                                                   ^ error[not-assignable]: only a variable that is not 'const' can be changed
// === a member of a constant buffer cannot change
cbuffer Frame { float time; };
[numthreads(1, 1, 1)] void main() { time = 0; }
//                                  ^^^^ error[not-assignable]: this is read-only
// === a swizzle that repeats cannot change
[numthreads(1, 1, 1)] void main() { float2 v; v.xx = 1; }
//                                            ^^^^ error[not-assignable]: a swizzle that repeats a component cannot be changed
// === a matrix element that does not exist
[numthreads(1, 1, 1)] void main() { float2x2 m; float a = m._m22; }
//                                                        ^^^^^^ error[unknown-member]: float2x2 has no member '_m22'
// === an index past the end
[numthreads(1, 1, 1)] void main() { float3 v; v[3] = 1; }
//                                              ^ error[out-of-range]: index 3 is out of bounds for float3
// === an array of no elements
[numthreads(1, 1, 1)] void main() { int a[-1]; }
//                                        ^^ error[out-of-range]: the size of an array must be at least 1, but it is -1
// === the size of an array is not constant
cbuffer Frame { int count; };
[numthreads(1, 1, 1)] void main() { int a[count]; }
//                                        ^^^^^ error[not-constant]: the size of an array must be a constant expression
// === a vector of five
[numthreads(1, 1, 1)] void main() { vector<float, 5> v; }
//                                  ^^^^^^ error[invalid-type]: a size of a vector must be from 1 to 4
// === a static assertion
_Static_assert(sizeof(float3) == 16, "padded");
//             ^^^^^^^^^^^^^^^^^^^^ error[assertion]: this assertion does not hold
[numthreads(1, 1, 1)] void main() {}
// === a method without an object
struct Counter { int n; int next() { return ++n; } };
[numthreads(1, 1, 1)] void main() { Counter::next(); }
//                                  ^^^^^^^^^^^^^^^ error[wrong-kind]: 'next' needs an object
// === a struct that holds itself
struct Node { Node next; };
//            ^^^^ error[invalid-type]: 'Node' is used before it is complete
[numthreads(1, 1, 1)] void main() {}
// === a break with nowhere to go
[numthreads(1, 1, 1)] void main() { break; }
//                                  ^^^^^ error[control-flow]: 'break' must be inside a loop or a switch
// === a case twice
[numthreads(1, 1, 1)] void main() { switch (1) { case 1: break; case 1: break; } }
//                                                              ^^^^ error[invalid-switch]: the switch has two labels for 1
//                                               ^^^^ note 1: the first is here
// === a missing semicolon
struct Light { float range; }
//                           ^ error[syntax]: expected ';', found '['
[numthreads(1, 1, 1)] void main() {}
// === an argument that cannot be deduced
template<typename T> T zero() { return (T)0; }
[numthreads(1, 1, 1)] void main() { float a = zero(); }
//                                            ^^^^^^ error[template]: these arguments do not settle those of the template 'zero'
// | give them, as in 'zero<float>(…)'
// === too many template arguments
template<typename T> struct Box { T value; };
[numthreads(1, 1, 1)] void main() { Box<int, int> box; }
//                                  ^^^ error[template]: this template takes 1 argument
// === a value where a template wants a type
template<typename T> struct Box { T value; };
[numthreads(1, 1, 1)] void main() { Box<3> box; }
//                                  ^^^ error[template]: 'T' must be a type
// === an error inside an instance
template<typename T> float sizeOf(T shape) { return shape.size; }
//                                                  ^^^^^^^^^^ error[unknown-member]: Dot has no member 'size'
// | expected 'at'
struct Dot { float2 at; };
[numthreads(1, 1, 1)] void main() { Dot dot; sizeOf(dot); }
// === a template that never ends
template<int N> struct Down { static const int value = Down<N + 1>::value; };
//                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[limit]: templates can nest at most 100 deep
[numthreads(1, 1, 1)] void main() { int a = Down<0>::value; }
// === a method that a texture lacks
Texture2D picture;
[numthreads(1, 1, 1)] void main() { picture.Store(0, 1); }
//                                  ^^^^^^^^^^^^^ error[unknown-member]: Texture2D has no method 'Store'
// === a buffer that is only read
StructuredBuffer<int> data;
[numthreads(1, 1, 1)] void main() { data[0] = 1; }
//                                  ^^^^^^^ error[not-assignable]: this is read-only
// === a sampler of the wrong kind
Texture2D<float> shadow; SamplerState plain;
[numthreads(1, 1, 1)] void main() { shadow.SampleCmpLevelZero(plain, float2(0, 0), 0.5); }
//                                                            ^^^^^ error[type-mismatch]: 'SampleCmpLevelZero' needs a SamplerComparisonState here
// === an atomic operation on a local
[numthreads(1, 1, 1)] void main() { int a = 0; InterlockedAdd(a, 1); }
//                                                            ^ error[address-space]: an atomic operation needs a whole texel, or a variable that is in a buffer or 'groupshared'
// === a register of the wrong kind
Texture2D picture : register(u0);
//                  ^^^^^^^^^^^^ error[invalid-attribute]: this needs a register such as 't0'
[numthreads(1, 1, 1)] void main() {}
// === members that overlap
cbuffer Frame { float4 a : packoffset(c0); float b : packoffset(c0.y); };
//                                               ^ error[layout]: 'b', at byte 4, overlaps 'a'
//                     ^ note 1: this takes the bytes from 0 to 16
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() { data.Store(0, asuint(a.x + b)); }
// === a root signature is ignored
[RootSignature("RootFlags(0)")]
[numthreads(1, 1, 1)] void main() {}
// === a misspelt register
Texture2D picture : regster(t3);
//                  ^^^^^^^ error[syntax]: 'regster' takes no parentheses
// | did you mean 'register'?
[numthreads(1, 1, 1)] void main() {}
// === a register without its keyword
Texture2D picture : (t3);
//                   ^^ error[invalid-declaration]: only a field has a width in bits
[numthreads(1, 1, 1)] void main() {}
// === a syntax error in one body hides nothing in another
int first() { int a = ; return a; }
//                    ^ error[syntax]: expected an expression, found ';'
int second() { return b; }
//                    ^ error[unknown-name]: 'b' is not declared
[numthreads(1, 1, 1)] void main() {}
// === a body does not see a later type
int less(int Late) { return (Late) - 1; }
struct Late { int a; };
[numthreads(1, 1, 1)] void main() {}
// === an error that two instances share is told once
template<typename T> T twice(T a) { return a * two; }
//                                             ^^^ error[unknown-name]: 'two' is not declared
[numthreads(1, 1, 1)] void main() { twice(1); twice(1.5); }
