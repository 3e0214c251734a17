// === fragment: a float needs a precision
void main() {
  float x = 1.0;
//^^^^^ error[precision]: float has no default precision here
// | write 'precision highp float;' before this, or put 'mediump' or 'highp' before the type
  vec2 y = vec2(x);
}
// === nothing converts
void main() {
  float x = 1;
//          ^ error[type-mismatch]: the initializer of 'x' must be float, but it is int
// | GLSL ES converts nothing by itself; use 'float(…)'
  vec3 y = vec3(1.0) * 2;
//         ^^^^^^^^^^^^^ error[no-overload]: '*' cannot be applied to vec3 and int
// | GLSL ES converts nothing by itself; write '1.0' for '1', or use 'float(…)' or the like
  x = max(x, 0);
}
// === loops and indices of WebGL 1
uniform int count;
void main() {
  float values[4];
  for (int i = 0; i < count; i++) {}
//                ^^^^^^^^^ error[version]: in WebGL 1 a loop must compare its index with a constant
// | '#version 300 es' allows any loop
  for (int i = 0; i < 4; i++) { i = 2; }
//                              ^ error[not-assignable]: 'i' is the index of a loop, so it cannot be changed
  while (true) {}
//^^^^^ error[version]: WebGL 1 has no 'while' loop
// | use 'for', or '#version 300 es'
  values[count] = 1.0;
//       ^^^^^ error[version]: in WebGL 1 this index can only be made of constants and the indices of loops
// | '#version 300 es' allows any index
}
// === what later versions brought
void main() {
  int x = 1 % 2;
//        ^^^^^ error[version]: '%' needs '#version 300 es'
  float y = round(1.5);
//          ^^^^^ error[version]: 'round' needs '#version 300 es'
  int z = abs(x);
  int id = gl_VertexID;
//         ^^^^^^^^^^^ error[version]: 'gl_VertexID' needs '#version 300 es'
}
// === fragment: derivatives need their extension
precision mediump float;
void main() { gl_FragColor = vec4(dFdx(1.0)); }
//                                ^^^^ error[version]: 'dFdx' needs '#extension GL_OES_standard_derivatives : enable'
// === fragment: both ways to write a colour
void main() {
  gl_FragColor = vec4(1);
//^^^^^^^^^^^^ note 1: it is first used here
  gl_FragData[0] = vec4(1);
//^^^^^^^^^^^ error[stage-interface]: a shader cannot use both 'gl_FragColor' and 'gl_FragData'
}
// === qualifiers
attribute ivec2 cell;
//              ^^^^ error[stage-interface]: a vertex input cannot be ivec2
uniform invariant float scale;
//      ^^^^^^^^^ error[qualifier]: 'invariant' must come before 'uniform'
uniform float bias;
void main() { bias = 1.0; }
//            ^^^^ error[not-assignable]: 'bias' is a uniform, so it cannot be changed
// === recursion and missing bodies
float a();
//    ^ note 1: 'a' is declared here
float b();
float c();
//    ^ note 1: 'c' is declared here
float a() { return b() + c(); }
//                       ^^^ error[unknown-name]: 'c' has no body
float b() { return a(); }
//                 ^^^ error[cycle]: 'a' calls itself through 'b', and a shader cannot recurse
void main() { a(); }
// === a near name
attribute vec4 position;
void main() { gl_Positon = postion; }
//            ^^^^^^^^^^ error[unknown-name]: 'gl_Positon' is not declared
// | did you mean 'gl_Position'?
// === fragment: constants beyond their precision
precision mediump float;
uniform float time;
void main() {
  float noise = fract(sin(time) * 43758.5453);
//                                ^^^^^^^^^^ warning[precision]: 43758.55 is outside the range that mediump float guarantees
// | it may hold only -16384 to 16384; make an operand or the variable highp
  highp float wide = 43758.5453;
  lowp int small = 300;
//                 ^^^ warning[precision]: 300 is outside the range that lowp int guarantees
// | it may hold only -256 to 255; make an operand or the variable highp
  gl_FragColor = vec4(noise, wide, small, 1.0);
}
