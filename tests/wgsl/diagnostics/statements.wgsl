// === what cannot be assigned
@group(0) @binding(0) var<storage> input: array<f32>;
fn f(p: f32, q: ptr<function, f32>) {
//   ^ note 1: it is declared here
//           ^ note 1: it is declared here
  let a = 1;
//    ^ note 1: it is declared here
  var v: vec2f;
  a = 2;
//^ error[not-assignable]: the let 'a' cannot be changed
// | declare it with 'var'
  p = 1.0;
//^ error[not-assignable]: the parameter 'p' cannot be changed
// | copy it into a 'var'
  q = 1.0;
//^ error[not-assignable]: the parameter 'q' cannot be changed
// | to write through the pointer, assign to '*q'
  input[0] = 1.0;
//^^^^^^^^ error[not-assignable]: 'input' is read-only
// | declare it as 'var<storage, read_write>'
  v.xx = vec2f();
//^^^^ error[not-assignable]: a swizzle that names a component twice cannot be assigned
  v.x++;
//^^^ error[type-mismatch]: '++' and '--' work on a variable of i32 or u32, not on f32
  v.x *= v;
//^^^^^^^^ error[type-mismatch]: the result of '*' must be f32, but it is vec2<f32>
}

// === jumps
fn f() {
  break;
//^^^^^ error[control-flow]: 'break' must be inside a loop or a switch
}
fn g() { switch 1 { default { continue; } } }
//                            ^^^^^^^^ error[control-flow]: 'continue' must be inside a loop
fn h() { loop { continuing { if true { break; } break if true; } } }
//                                     ^^^^^ error[control-flow]: 'break' cannot leave a continuing block
// | end the block with 'break if …;'
fn i() { loop { continuing { return; } } }
//                           ^^^^^^ error[control-flow]: a continuing block cannot return
fn j() { loop {} }
//       ^^^^ error[control-flow]: this loop has no way out: it needs a 'break' or a 'return'

// === a continue that skips a declaration
fn f() {
  loop {
    if true { continue; }
//            ^^^^^^^^ error[control-flow]: this 'continue' skips the declaration of 'step'
    let step = 1;
//      ^^^^ note 1: it is declared here
    continuing { break if step > 0; }
//                        ^^^^ note 2: and the continuing block uses it here
  }
}

// === returns
fn a(x: i32) -> i32 {
  if x > 0 { return 1; }
}
//< error[missing-return]: 'a' can get here without returning i32
fn b() { return 1; }
//              ^ error[type-mismatch]: 'b' has no result type, so it returns no value
fn c() -> i32 { return; }
//              ^^^^^^ error[type-mismatch]: 'c' must return i32

// === switches
fn f(x: i32) {
  switch x { case 1, 2 {} case 1 {} }
//^^^^^^ error[invalid-switch]: a switch needs a default case
//                             ^ error[invalid-switch]: the case 1 comes twice
//                ^ note 1: the first is here
  switch x { default {} case 3, default {} }
//                              ^^^^^^^ error[invalid-switch]: a switch has just one default case
//           ^^^^^^^ note 1: the first is here
  switch x { case 1u {} default {} }
//                ^^ error[type-mismatch]: a case selector must be i32, but it is u32
// | convert it with 'i32(…)'
  switch 1.0 { default {} }
//       ^^^ error[type-mismatch]: a switch works on i32 or u32, not on f32
}

// === unreachable code is still checked
fn f() {
  return;
  let a = missing;
//    ^ warning[unreachable]: this code is never reached
//        ^^^^^^^ error[unknown-name]: 'missing' is not declared
}

// === a bad condition does not hide the errors under it
fn f(x: i32) {
  if x { let a: u32 = x; }
//   ^ error[type-mismatch]: a condition must be bool, but it is i32
// | convert it with 'bool(…)'
//                    ^ error[type-mismatch]: the value of 'a' must be u32, but it is i32
// | convert it with 'u32(…)'
}

// === assertions
const COUNT = 3;
const_assert COUNT % 2 == 0;
//           ^^^^^^^^^^^^^^ error[assertion]: this assertion is false

// === a bad header does not hide the errors in the body
@compute fn a() { let x: u32 = 1.5; }
//< error[missing-attribute]: a compute entry point needs '@workgroup_size'
//                             ^^^ error[type-mismatch]: the value of 'x' must be u32, but it is abstract-float
// | convert it with 'u32(…)'
fn b(p: Missing) -> Unknown { let x: u32 = 1.5; return p; }
//      ^^^^^^^ error[unknown-name]: 'Missing' is not declared
//                  ^^^^^^^ error[unknown-name]: 'Unknown' is not declared
//                                         ^^^ error[type-mismatch]: the value of 'x' must be u32, but it is abstract-float
// | convert it with 'u32(…)'
