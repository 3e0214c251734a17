// === a preprocessor line
#define COUNT 4
//< error[invalid-character]: the character '#' cannot appear here
// | WGSL has no preprocessor

// === a conditional operator
fn f(a: bool) -> i32 { return a ? 1 : 2; }
//                              ^ error[invalid-character]: the character '?' cannot appear here
// | WGSL has no '?:'; write select(if_false, if_true, condition)

// === a comment that never ends
const a = 1; /* outer /* inner */
//           ^^ error[unterminated-comment]: this comment is never closed
// | block comments nest, so each '/*' needs its own '*/'

// === malformed numbers
const a = 012;
//        ^^^ error[invalid-literal]: a number without a point cannot start with a zero
const b = 1.2.3;
//        ^^^^^ error[invalid-literal]: this is not a valid number
const c = 4294967296u;
//        ^^^^^^^^^^^ error[invalid-literal]: 4294967296 cannot be represented as u32
const d = 0x1.0000001p0f;
//        ^^^^^^^^^^^^^^ error[invalid-literal]: this hexadecimal number cannot be represented exactly as f32
const e = 3.5e38f;
//        ^^^^^^^ error[invalid-literal]: 3.5e+38 cannot be represented as f32

// === names that cannot be
const target = 1;
//    ^^^^^^ error[invalid-name]: 'target' is a reserved word
const __hidden = 2;
//    ^^^^^^^^ error[invalid-name]: a name cannot start with two underscores
const loop = 3;
//    ^^^^ error[syntax]: expected a name, found 'loop'
// | a keyword cannot be used as a name

// === a missing semicolon is shown where it belongs
fn f() {
  let a = 1
//         ^ error[syntax]: expected ';', found 'let'
  let b = 2;
}

// === operators without a rank
fn f(a: u32, b: bool) {
  let c = a + 17u ^ a;
//                ^ error[mixed-operators]: '^' cannot follow '+' without parentheses
  let d = b && b || b;
//               ^^ error[mixed-operators]: '||' cannot follow '&&' without parentheses
  let e = a < a < a;
//              ^ error[mixed-operators]: '<' cannot follow '<' without parentheses
  let g = a << 1 + 2;
//               ^ error[mixed-operators]: '+' cannot follow '<<' without parentheses
}

// === reading goes on after an error, and what the broken text declared is not missed
struct Light { color: vec3f; power: f32 }
//                         ^ error[syntax]: expected ',' or '}', found ';'
var<private> light: Light;
fn broken() -> f32 {
  float x = 1.0;
//      ^ error[syntax]: expected '=' or '(', found 'x'
// | declare a variable as 'var name: type'
  if x > 0.0 { return x +; }
//                       ^ error[syntax]: expected an expression, found ';'
  return x;
}
fn sound() -> f32 { return broken() + light.power + missing; }
//                                                  ^^^^^^^ error[unknown-name]: 'missing' is not declared

// === a missing brace
fn first() {
  if true {
}
fn second() { first(); }
//< error[syntax]: expected a statement, found 'fn'

// === misplaced statements
let a = 1;
//< error[syntax]: expected a declaration, found 'let'
// | outside a function, write 'const'
enable f16;
fn f() { loop { break if true; } }
//              ^^^^^ error[syntax]: 'break if' must be the last statement of a continuing block

// === templates, shifts and signs that touch
fn f(a: i32, b: u32) -> bool {
  var nested: array<vec2<u32>,2>= array<vec2<u32>,(1<<1)>();
  nested[0].x >>= b;
  return a--a < a || b > b;
}

// === Unicode names and blanks
const Δέλτα = 1;
const 朝焼け = Δέλτα + 1;
const_assert 朝焼け == 2;
