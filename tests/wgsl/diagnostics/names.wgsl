// === near names
struct Light { color: vec3f }
fn shade(light: Light, normal: vec3f) -> vec3f {
  let a = normalise(normal);
//        ^^^^^^^^^ error[unknown-name]: 'normalise' is not declared
// | did you mean 'normalize'?
  let b = ligth.color;
//        ^^^^^ error[unknown-name]: 'ligth' is not declared
// | did you mean 'light'?
  let c = light.colour;
//              ^^^^^^ error[unknown-member]: Light has no member 'colour'
// | did you mean 'color'?
  let d: vec3F = normal.xyzq;
//       ^^^^^ error[unknown-name]: 'vec3F' is not declared
// | did you mean 'vec3f'?
  return normal.xg;
//              ^^ error[unknown-member]: vec3<f32> has no member 'xg'
// | a swizzle has up to four letters, all from 'xyz' or all from 'rgb'
}

// === a local is gone after its block
fn f() -> i32 {
  { let inner = 1; }
  return inner;
//       ^^^^^ error[unknown-name]: 'inner' is not declared in this scope
}

// === declared twice
const a = 1;
//    ^ note 1: it is first declared here
fn a() {}
// ^ error[redeclaration]: 'a' is declared twice
struct S { m: f32, m: u32 }
//                 ^ error[redeclaration]: 'm' is declared twice
//         ^ note 1: it is first declared here
fn f(p: i32) { let p = 1; { let p = 2; } }
//                 ^ error[redeclaration]: 'p' is declared twice
//   ^ note 1: it is first declared here

// === recursion
fn even(n: u32) -> bool { return odd(n - 1); }
// ^^^^ error[cycle]: 'even' calls itself, and WGSL has no recursion
//                               ^^^^^^^^^^ note 1: 'even' uses 'odd' here
fn odd(n: u32) -> bool { return even(n - 1); }
//                              ^^^^^^^^^^^ note 2: 'odd' uses 'even' here
struct Node { next: array<Node, 1> }
//     ^^^^ error[cycle]: 'Node' depends on itself
//                        ^^^^ note 1: 'Node' uses 'Node' here

// === a local that hides a global makes no cycle
fn a() { let b = 1; _ = b; }
fn b() { a(); }

// === the wrong sort of name
const size = 4;
//    ^^^^ note 1: it is declared here
//    ^^^^ note 1: it is declared here
var<private> a: size;
//              ^^^^ error[wrong-kind]: expected a type, but 'size' is a value
fn f() { let b = f32; size(); let c = sin; }
//               ^^^ error[wrong-kind]: expected a value, but 'f32' is a type
//                    ^^^^^^ error[wrong-kind]: expected a function or a type, but 'size' is a value
//                                    ^^^ error[wrong-kind]: expected a value, but 'sin' is a builtin function

// === a failed declaration causes no further errors
const a = missing;
//        ^^^^^^^ error[unknown-name]: 'missing' is not declared
const b = a + 1;
fn f() -> i32 { let c = b; return c + other(a, also_missing); }
//                                    ^^^^^ error[unknown-name]: 'other' is not declared
//                                             ^^^^^^^^^^^^ error[unknown-name]: 'also_missing' is not declared
