// === an error in a macro's argument stays where the argument is
#define TWICE(x) ((x) + (x))
void main() {
  gl_Position = vec4(TWICE(missing));
//                         ^^^^^^^ error[unknown-name]: 'missing' is not declared
}
// === lines that are joined or renumbered keep their true places
#line 100
#define WIDE 1.0 + \
  2.0
void main() { gl_Position = WIDE; }
//                          ^^^^ error[type-mismatch]: the value assigned must be vec4, but it is float
// === directives
#if UNSET > 1
//  ^^^^^ error[directive]: 'UNSET' is not defined
// | to test whether it is, write 'defined(UNSET)'
#endif
#if 1 / 0
//    ^ error[directive]: division by zero
#endif
#unknown
//< error[directive]: there is no directive '#unknown'
#error stop here
//< error[directive]: #error stop here
#ifdef A
//< error[directive]: this conditional has no '#endif'
void main() {}
// === macros
#define A 1
//      ^ note 1: it is first defined here
#define A 2
//      ^ error[macro]: the macro 'A' is already defined as something else
#define GL_MINE
//      ^^^^^^^ error[macro]: the names of macros that start with 'GL_' are reserved
#undef __LINE__
//     ^^^^^^^^ error[macro]: the predefined macro '__LINE__' cannot be changed
#define F(x, x) x
//           ^ error[macro]: 'x' is a parameter twice
void main() {}
// === a call with too few arguments
#define F(a, b) a
void main() { F(1); }
//            ^^^^ error[macro]: the macro 'F' takes 2 arguments, but it is given 1
// === a missing file
#include "lights.glsl"
//       ^^^^^^^^^^^^^ error[missing-include]: cannot find the file "lights.glsl"
// | pass 'read' in the options
void main() {}
// === extensions
#extension GL_OES_standard_derivative : require
//         ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[unknown-extension]: the extension 'GL_OES_standard_derivative' is not available in this version
// | did you mean 'GL_OES_standard_derivatives'?
void main() {}
