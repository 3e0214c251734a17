// === stage limits hold through calls
fn slope(x: f32) -> f32 { return dpdx(x); }
//                               ^^^^^^^ error[stage]: 'dpdx' cannot be used in the compute stage
fn middle() -> f32 { return slope(1.0); }
//                          ^^^^^^^^^^ note 1: 'slope' is called here
@compute @workgroup_size(1) fn main() { _ = middle(); }
//                                          ^^^^^^^^ note 2: 'middle' is called here
//                             ^^^^ note 3: 'main' is a compute entry point

// === what a vertex shader cannot use
@group(0) @binding(0) var<storage, read_write> seen: u32;
var<workgroup> tile: u32;
@vertex fn a() -> @builtin(position) vec4f { seen = 1; return vec4f(); }
//                                           ^^^^ error[stage]: the writable resource 'seen' cannot be used in the vertex stage
//         ^ note 1: 'a' is a vertex entry point
@vertex fn b() -> @builtin(position) vec4f { discard; return vec4f(); }
//                                           ^^^^^^^ error[stage]: 'discard' cannot be used in the vertex stage
//         ^ note 1: 'b' is a vertex entry point
@fragment fn c() { _ = tile; }
//                     ^^^^ error[stage]: the workgroup variable 'tile' cannot be used in the fragment stage
//           ^ note 1: 'c' is a fragment entry point
fn d() { c(); }
//       ^^^ error[stage]: 'c' is an entry point, so it cannot be called

// === inputs and outputs
struct Inner { @location(0) a: f32 }
//                          ^ error[stage-interface]: location 0 is used by two inputs
struct Outer { inner: Inner }
//             ^^^^^ error[stage-interface]: structs cannot nest in the input of a stage
struct Twice { @location(1) a: f32, @location(1) b: f32 }
//                                               ^ error[stage-interface]: location 1 is used twice
//                          ^ note 1: it is first used here
@vertex fn a() -> @location(0) vec4f { return vec4f(); }
//         ^ error[stage-interface]: a vertex entry point must return '@builtin(position)'
@fragment fn b(x: f32) {}
//             ^ error[stage-interface]: the input 'x' needs a location or a builtin
@fragment fn c(nested: Outer) {}
//             ^^^^^^ note 1: the struct is a fragment input here
@fragment fn d(@location(0) x: f32, inner: Inner) {}
//                          ^ note 1: it is first used here
//                                  ^^^^^ note 2: the struct is a fragment input here
@fragment fn e(@location(0) id: u32) {}
//                          ^^ error[stage-interface]: the integer input 'id' needs flat interpolation
@fragment fn f(@builtin(vertex_index) index: u32) {}
//                                    ^^^^^ error[stage-interface]: the builtin 'vertex_index' is not an input of the fragment stage
@fragment fn g(@builtin(position) position: vec3f) {}
//                                ^^^^^^^^ error[stage-interface]: the builtin 'position' has the type vec4<f32>, not vec3<f32>
@compute @workgroup_size(1) fn h(@location(0) x: f32) {}
//                                            ^ error[stage-interface]: the compute stage has no locations

// === bindings collide only within one entry point
@group(0) @binding(0) var<uniform> a: f32;
//                                 ^ note 1: 'a' is declared here
@group(0) @binding(0) var<uniform> b: f32;
//                                 ^ error[binding-collision]: 'both' uses both 'a' and 'b' as @group(0) @binding(0)
@fragment fn one() { _ = a; }
@fragment fn both() { _ = a + b; }
