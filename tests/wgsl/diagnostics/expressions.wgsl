// === numbers do not convert by themselves
fn f(count: u32, scale: f32) -> f32 {
  let a = count * scale;
//        ^^^^^^^^^^^^^ error[no-overload]: '*' cannot be applied to u32 and f32
// | WGSL never converts a number by itself; use 'f32(…)', 'u32(…)' or the like
  let b: f32 = count;
//             ^^^^^ error[type-mismatch]: the value of 'b' must be f32, but it is u32
// | convert it with 'f32(…)'
  let c = -count;
//        ^^^^^^ error[no-overload]: '-' cannot be applied to u32
  return count;
//       ^^^^^ error[type-mismatch]: the result of 'f' must be f32, but it is u32
// | convert it with 'f32(…)'
}

// === the closest overloads
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
fn f(uv: vec2f, texel: vec2i) {
  _ = textureSample(image, linear, texel);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[no-overload]: no overload of 'textureSample' takes (texture_2d<f32>, sampler, vec2<i32>)
// | the closest overloads are:
// |   textureSample(texture: texture_2d<f32>, sampler: sampler, coords: vec2<f32>) -> vec4<f32>
// |   textureSample(texture: texture_2d<f32>, sampler: sampler, coords: vec2<f32>, offset: vec2<i32>) -> vec4<f32>
//                                 ^^^^^ note 1: this is vec2<i32>, where the closest overload takes vec2<f32>
  _ = textureLoad(image, texel);
//    ^^^^^^^^^^^^^^^^^^^^^^^^^ error[no-overload]: no overload of 'textureLoad' takes (texture_2d<f32>, vec2<i32>)
// | the closest overloads are:
// |   textureLoad(texture: texture_2d<f32>, coords: vec2<i32>, level: i32) -> vec4<f32>
// |   textureLoad(texture: texture_2d<f32>, coords: vec2<i32>, level: u32) -> vec4<f32>
// |   textureLoad(texture: texture_2d<f32>, coords: vec2<u32>, level: i32) -> vec4<f32>
  _ = max(uv, 0.0);
//    ^^^^^^^^^^^^ error[no-overload]: no overload of 'max' takes (vec2<f32>, abstract-float)
// | the closest overloads are:
// |   max(vec2<f32>, vec2<f32>) -> vec2<f32>
// |   max(f32, f32) -> f32
// |   max(f16, f16) -> f16
//            ^^^ note 1: this is abstract-float, where the closest overload takes vec2<f32>
  _ = arrayLength(uv);
//    ^^^^^^^^^^^^^^^ error[no-overload]: no overload of 'arrayLength' takes (vec2<f32>)
// | the closest overloads are:
// |   arrayLength(ptr<space, array<E>>) -> u32
}

// === constructors
struct Pair { a: f32, b: u32 }
const a = vec3f(1, 2);
//        ^^^^^^^^^^^ error[no-overload]: vec3<f32> cannot be made from (abstract-int, abstract-int)
// | it has 3 components, and these make 2
const b = vec2f(1u, 2u);
//              ^^ error[type-mismatch]: this argument must be f32, but it is u32
// | convert it with 'f32(…)'
const c = Pair(1.0);
//        ^^^^^^^^^ error[argument-count]: Pair has 2 members, but it is given 1
const d = Pair(1.0, 2.0);
//                  ^^^ error[type-mismatch]: the member 'b' must be u32, but it is abstract-float
// | convert it with 'u32(…)'
const e = array(1, true);
//        ^^^^^^^^^^^^^^ error[no-overload]: array cannot be made from (abstract-int, bool)
// | its elements must all have one type
const f = mat2x2f(1, 2, 3);
//        ^^^^^^^^^^^^^^^^ error[no-overload]: mat2x2<f32> cannot be made from (abstract-int, abstract-int, abstract-int)
// | it takes 2 columns or 4 numbers
const g = bitcast<vec2f>(1u);
//        ^^^^^^^^^^^^^^^^^^ error[no-overload]: the bits of u32 cannot be read as vec2<f32>
// | both must be numbers or vectors of numbers, of the same size

// === calls
fn nothing() {}
@must_use fn one(p: ptr<function, f32>) -> f32 { return *p; }
fn f() {
  var x = 1.0;
  let a = nothing();
//        ^^^^^^^^^ error[type-mismatch]: 'nothing' returns no value
  _ = one(x);
//        ^ error[type-mismatch]: the argument for 'p' must be ptr<function, f32, read_write>, but it is f32
// | take its address with '&'
  _ = one();
//    ^^^^^ error[argument-count]: 'one' takes 1 argument, but it is given 0
  one(&x);
//^^^^^^^ error[unused-result]: the result of 'one' must be used
// | to drop it on purpose, write '_ = …'
  sin(x);
//^^^^^^ error[unused-result]: the result of 'sin' must be used
// | to drop it on purpose, write '_ = …'
}

// === access
var<workgroup> counter: atomic<u32>;
fn f(x: f32) {
  var v: vec3f;
  let a = x[0];
//        ^ error[invalid-access]: f32 cannot be indexed
  let b = v[3];
//        ^^^^ error[constant-evaluation]: index 3 is out of bounds for vec3<f32>
  let c = v[1.0];
//          ^^^ error[type-mismatch]: an index must be i32 or u32, but it is f32
  let d = &v.x;
//        ^^^^ error[invalid-access]: cannot take the address of a part of a vector
  let e = *v;
//        ^^ error[invalid-access]: '*' needs a pointer, but this is vec3<f32>
  let g = counter + 1;
//        ^^^^^^^ error[invalid-access]: atomic<u32> cannot be used as a value
// | read an atomic with 'atomicLoad(&…)'
}

// === what must be known early
override width = 4;
//       ^^^^^ note 1: 'width' is not a const
const a = width * 2;
//        ^^^^^ error[not-constant]: the value of a 'const' must be a constant expression
var<private> b: array<f32, width>;
//              ^^^^^^^^^^^^^^^^^ error[address-space]: the private address space cannot hold array<f32, width>: only workgroup memory can be sized by an override
fn f(n: u32) { const c = n; var d: array<f32, n>; }
//                       ^ error[not-constant]: the value of a 'const' must be a constant expression
//   ^ note 1: 'n' is not a const
//                                            ^ error[not-constant]: the element count must be a constant or override expression
//   ^ note 1: 'n' is not a const

// === constants that have no value
const a = 1 / 0;
//        ^^^^^ error[constant-evaluation]: integer division by zero
const b = 9223372036854775807 + 1;
//        ^^^^^^^^^^^^^^^^^^^^^^^ error[constant-evaluation]: 9223372036854775808 cannot be represented as abstract-int
const c = 1e38f * 10;
//        ^^^^^^^^^^ error[constant-evaluation]: 9.999999680285692e+38 cannot be represented as f32
const d = sqrt(-1.0);
//        ^^^^^^^^^^ error[constant-evaluation]: in this call to 'sqrt', the result is not a number
const e = 1i << 31;
//        ^^^^^^^^ error[constant-evaluation]: 1 << 31 overflows i32
const f: u32 = -1;
//             ^^ error[constant-evaluation]: -1 cannot be represented as u32
const g = normalize(vec2(0.0));
//        ^^^^^^^^^^^^^^^^^^^^ error[constant-evaluation]: a vector of zero length cannot be normalized

// === one constant operand can be enough
fn f(x: u32, y: f32) {
  _ = x % 0;
//    ^^^^^ error[constant-evaluation]: integer division by zero
  _ = x >> 32;
//    ^^^^^^^ error[constant-evaluation]: cannot shift u32 by 32 bits: the count must be below 32
  _ = clamp(y, 1.0, 0.0);
//    ^^^^^^^^^^^^^^^^^^ error[constant-evaluation]: the low bound of 'clamp' (1) is above its high bound (0)
  _ = smoothstep(1.0, 1.0, y);
//    ^^^^^^^^^^^^^^^^^^^^^^^ error[constant-evaluation]: the edges of 'smoothstep' must differ, but both are 1
  _ = extractBits(x, 30, 3);
//    ^^^^^^^^^^^^^^^^^^^^^ error[constant-evaluation]: in this call to 'extractBits', an offset of 30 and a count of 3 reach past 32 bits
}

// === a skipped operand is not evaluated
const a = false && 1 / 0 == 1;
const_assert !a;
fn f(x: i32) -> bool { return true || x / 0 == 1; }

// === aliasing
var<private> total: i32;
fn swap(a: ptr<function, i32>, b: ptr<function, i32>) { let old = *a; *a = *b; *b = old; }
fn bump() { total++; }
fn add(p: ptr<private, i32>) -> i32 { bump(); return *p; }
// ^^^ note 1: 'add' is declared here
fn f() {
  var x = 1;
  let same = &x;
  swap(&x, same);
//         ^^^^ error[aliasing]: two arguments point into 'x', and 'swap' writes through one of them
//     ^^ note 1: the other argument is here
  _ = add(&total);
//        ^^^^^^ error[aliasing]: this points into 'total', which 'add' also uses by name, and one use writes
}
