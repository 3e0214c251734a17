// === types that cannot be
alias A = vec3<vec2f>;
//             ^^^^^ error[invalid-type]: 'vec3' takes f32, u32, i32, f16 or bool, not vec2<f32>
alias B = mat2x2<i32>;
//               ^^^ error[invalid-type]: 'mat2x2' takes f32 or f16, not i32
alias C = array<sampler, 2>;
//              ^^^^^^^ error[invalid-type]: an array cannot hold sampler
alias D = array<f32, 0>;
//                   ^ error[out-of-range]: the element count must be at least 1, but it is 0
alias E = array<f32, 1.5>;
//                   ^^^ error[type-mismatch]: the element count must be i32 or u32, but it is abstract-float
alias F = f32<u32>;
//        ^^^^^^^^ error[argument-count]: 'f32' takes no template list
alias G = texture_storage_2d<rgba8unrom, write>;
//                           ^^^^^^^^^^ error[unknown-name]: 'rgba8unrom' is not a texel format
// | did you mean 'rgba8unorm'?
struct H { items: array<f32>, count: u32 }
//                ^^^^^^^^^^ error[invalid-type]: only the last member of a struct can be a runtime-sized array

// === declarations without enough
var<private> a;
//           ^ error[invalid-declaration]: 'a' needs a type or a value
var b: f32;
//  ^ error[address-space]: a module-scope variable needs an address space
// | write 'var<private>', 'var<uniform>', 'var<storage>' or 'var<workgroup>'
var<workgroup> c: f32 = 1.0;
//                      ^^^ error[invalid-declaration]: a variable in the workgroup address space takes no value
override d: vec2f;
//          ^^^^^ error[invalid-type]: an override must be a scalar, not vec2<f32>
fn f() { var<private> e: f32; }
//                    ^ error[address-space]: a variable in the private address space must be declared at module scope

// === what an address space can hold
struct Flags { on: bool }
@group(0) @binding(0) var<uniform> a: Flags;
//                                    ^^^^^ error[address-space]: the uniform address space cannot hold Flags: the bool in 'on' has no layout that the host can share; use u32
@group(0) @binding(1) var<uniform> b: array<vec4f>;
//                                    ^^^^^^^^^^^^ error[address-space]: the uniform address space cannot hold array<vec4<f32>>: only storage memory can be sized at run time
@group(0) @binding(2) var<storage> c: atomic<u32>;
//                                    ^^^^^^^^^^^ error[address-space]: the storage address space cannot hold atomic<u32>: an atomic lies in workgroup or read_write storage memory
@group(0) @binding(3) var<uniform, read> d: f32;
//                                 ^^^^ error[address-space]: only the storage address space takes an access mode
var<immediate> e: array<f32, 2>;
//                ^^^^^^^^^^^^^ error[address-space]: the immediate address space cannot hold array<f32, 2>: immediate data cannot hold an array

// === sizes and alignments
struct A { @size(8) m: vec3f }
//         ^^^^^^^^ error[layout]: vec3<f32> takes 12 bytes, which is more than 8
struct B { @align(24) m: f32 }
//         ^^^^^^^^^^ error[layout]: an alignment must be a power of two, but it is 24
struct C { @align(4) m: vec4f }
//         ^^^^^^^^^ error[layout]: vec4<f32> is aligned to 16 bytes, and '@align' can only raise that
alias D = array<mat4x4f, 67108864>;
//        ^^^^^^^^^^^^^^^^^^^^^^^^ error[layout]: this array takes 4294967296 bytes, and a size must fit in 32 bits
struct E { @size(2147483647) a: f32, @size(2147483647) b: f32, c: f32 }
//     ^ error[layout]: this struct takes 4294967300 bytes, and a size must fit in 32 bits

// === the older rules for uniform buffers
struct Inner { x: f32 }
struct Offset { a: f32, inner: Inner }
//                      ^^^^^ warning[uniform-layout]: 'inner' is at offset 4, which in a uniform buffer is not a multiple of 16, so older browsers refuse it
// | put '@align(16)' on 'inner', or add 'requires uniform_buffer_standard_layout;'
// |   offset  size  member
// |        0     4  a: f32
// |        4     4  inner: Inner
struct Overlap { inner: Inner, b: f32 }
//                             ^ warning[uniform-layout]: 'b' is at offset 4, but in a uniform buffer the struct before it takes 16 bytes, so older browsers refuse it
// | put '@size(16)' on 'inner', or add 'requires uniform_buffer_standard_layout;'
// |   offset  size  member
// |        0     4  inner: Inner
// |        4     4  b: f32
struct Stride { weights: array<f32, 4> }
//              ^^^^^^^ warning[uniform-layout]: the elements of array<f32, 4> are 4 bytes apart, which in a uniform buffer is not a multiple of 16, so older browsers refuse it
// | use a vec4 as the element, or a struct whose member has '@size(16)', or add 'requires uniform_buffer_standard_layout;'
@group(0) @binding(0) var<uniform> a: Offset;
//                                    ^^^^^^ note 1: it lies in a uniform buffer because of this
@group(0) @binding(1) var<uniform> b: Overlap;
//                                    ^^^^^^^ note 1: it lies in a uniform buffer because of this
@group(0) @binding(2) var<uniform> c: Stride;
//                                    ^^^^^^ note 1: it lies in a uniform buffer because of this

// === they are waived by the directive
requires uniform_buffer_standard_layout;
@group(0) @binding(0) var<uniform> weights: array<f32, 4>;

// === views into a buffer
var<workgroup> bytes: buffer<16>;
fn far(p: ptr<workgroup, buffer>) -> u32 { return *bufferView<u32>(p, 16); }
fn f() {
  _ = bufferView<vec4f>(&bytes, 4);
//                              ^ error[out-of-range]: the offset must be a multiple of 16
  _ = bufferView<bool>(&bytes, 0);
//               ^^^^ error[invalid-type]: a buffer cannot be viewed as bool
  _ = far(&bytes);
//        ^^^^^^ error[out-of-range]: a view needs 20 bytes of this buffer, but it has 16
}
