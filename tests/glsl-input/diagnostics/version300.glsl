// === the interface of a stage
#version 300 es
in bool flag;
//      ^^^^ error[stage-interface]: a vertex input cannot be bool
out int index;
//      ^^^^^ error[stage-interface]: a vertex output with integers must be 'flat'
layout(location = 16) in vec4 far;
void main() {}
// === fragment: several outputs need locations
#version 300 es
out mediump vec4 color;
//               ^^^^^ error[stage-interface]: where there are several outputs, each needs 'layout(location = …)'
out mediump vec4 normal;
void main() {}
// === blocks
#version 300 es
layout(std430) uniform A { float a; };
//     ^^^^^^ error[version]: WebGL does not have the layout 'std430'
uniform B { sampler2D image; };
//                    ^^^^^ error[invalid-type]: a block cannot hold sampler2D
uniform C { float c; } many[2];
uniform int which;
void main() { gl_Position = vec4(many[which].c); }
//                                    ^^^^^ error[not-constant]: the index into an array of blocks must be a constant expression
// === textures
#version 300 es
uniform sampler2D image;
uniform sampler3D volume;
//      ^^^^^^^^^ error[precision]: sampler3D has no default precision here
// | write 'precision highp sampler3D;' before this, or put 'mediump' or 'highp' before the type
uniform ivec2 shift;
void main() {
  textureOffset(image, vec2(0), shift);
//                              ^^^^^ error[not-constant]: the offset must be a constant expression
  textureOffset(image, vec2(0), ivec2(8));
//                              ^^^^^^^^ error[out-of-range]: the offset must be from -8 to 7
  texture(image, vec2(0), 1.0);
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[version]: 'texture(sampler2D, vec2, float)' is only for fragment shaders
  texture2D(image, vec2(0));
//^^^^^^^^^ error[version]: 'texture2D' is gone from version 300
}
// === switches and loops
#version 300 es
void main() {
  switch (gl_VertexID) { case 1: case 1: break; }
//                               ^^^^ error[invalid-switch]: the switch has two labels for 1
//                       ^^^^ note 1: the first is here
  for (;;) {}
//^^^ error[control-flow]: WebGL refuses a loop that never ends
}
// === syntax errors are each reported
#version 300 es
void main() {
  int a = ;
//        ^ error[syntax]: expected an expression, found ';'
  int class = 1;
//    ^^^^^ error[invalid-name]: 'class' is a reserved word
  int c = 1
//         ^ error[syntax]: expected ';', found '}'
}
