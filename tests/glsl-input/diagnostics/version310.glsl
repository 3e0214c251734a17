// === compute: all that is valid together
#version 310 es
layout(local_size_x = 8, local_size_y = 2) in;
layout(std430, binding = 1) buffer Data { readonly uint count; writeonly float result; vec3 items[]; } data;
layout(binding = 0, offset = 4) uniform atomic_uint hits;
layout(rgba8, binding = 2) writeonly uniform highp image2D picture;
layout(r32ui) uniform highp uimage2DArray counts;
uniform highp sampler2DMS samples;
uniform highp sampler2DArrayShadow shadow;
shared float tile[gl_WorkGroupSize.x][2];
void main() {
  data.result = float(data.items.length() + tile.length()) + float(atomicCounterIncrement(hits) + data.count);
  imageStore(picture, imageSize(picture) / 2, texelFetch(samples, textureSize(samples), 1));
  imageStore(counts, ivec3(1), imageLoad(counts, imageSize(counts)) + 1u);
  memoryBarrierImage();
  barrier();
  tile[0][1] = textureGather(shadow, vec3(0), 0.5).x;
}
// === compute: the size is used before it is known
#version 310 es
const uint width = gl_WorkGroupSize.x;
//                 ^^^^^^^^^^^^^^^^ error[unknown-name]: the size of the workgroup has not been declared yet
layout(local_size_x = 8) in;
void main() {}
// === compute: memory qualifiers on a member
#version 310 es
layout(local_size_x = 1) in;
buffer Data { readonly uint count; };
void main() { count = 1u; }
//            ^^^^^ error[not-assignable]: 'count' is readonly, so it cannot be changed
// === compute: reading what is writeonly
#version 310 es
layout(local_size_x = 1) in;
writeonly buffer Data { uint count; };
void main() { uint copy = count; }
//                        ^^^^^ error[invalid-access]: this is writeonly, so it cannot be read
// === compute: only the last member is open
#version 310 es
layout(local_size_x = 1) in;
buffer Data { float items[]; uint count; };
//                  ^^^^^ error[invalid-type]: this array needs a size
void main() {}
// === compute: an atomic operation on a local
#version 310 es
layout(local_size_x = 1) in;
void main() { int x = 0; atomicAdd(x, 1); }
//                                 ^ error[address-space]: an atomic operation needs a variable that is 'buffer' or 'shared'
// === compute: an image that is read and written
#version 310 es
layout(local_size_x = 1) in;
layout(rgba8) uniform highp image2D picture;
//                                  ^^^^^^^ error[qualifier]: an image of the format 'rgba8' must be 'readonly' or 'writeonly'
void main() {}
// === compute: a format of another kind
#version 310 es
layout(local_size_x = 1) in;
layout(r32f) uniform highp uimage2D picture;
//     ^^^^ error[qualifier]: uimage2D cannot have the format 'r32f'
void main() {}
// === compute: counters that overlap
#version 310 es
layout(local_size_x = 1) in;
layout(binding = 0) uniform atomic_uint first[2];
layout(binding = 0, offset = 4) uniform atomic_uint second;
//                                                  ^^^^^^ error[binding-collision]: two counters are at offset 4
void main() {}
// === fragment: a barrier
#version 310 es
void main() { barrier(); }
//            ^^^^^^^ error[version]: 'barrier' is only for compute shaders
// === shared memory in a vertex shader
#version 310 es
shared float tile;
//           ^^^^ error[stage]: only a compute shader has variables that are 'shared'
void main() {}
// === fragment: qualifiers in any order, and locations of varyings
#version 310 es
in highp flat layout(location = 2) ivec2 cell;
layout(location = 0) mediump out vec4 color;
void main() { color = vec4(bitfieldReverse(cell), findMSB(cell)); }
