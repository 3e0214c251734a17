// === no size of the workgroup
void main() {}
//   ^^^^ error[missing-attribute]: a compute shader needs '[numthreads(x, y, z)]'
// === a workgroup of nothing
[numthreads(0, 1, 1)] void main() {}
//          ^ error[out-of-range]: the size of a workgroup must be at least 1 each way
// === no entry point
[numthreads(1, 1, 1)] void run() {}
//< error[unknown-entry]: there is no function 'main'
// | name the entry point with an option, or mark it with '[shader("…")]'
// === vertex: semantics through nested structs
struct Surface { float2 uv : TEXCOORD0; float3 normal : NORMAL; };
struct Varyings { float4 position : SV_Position; Surface surface; };
Varyings main(Surface surface, uint id : SV_VertexID) { Varyings v = { (float4)id, surface }; return v; }
// === vertex: an input without a semantic
float4 main(float4 position) : SV_Position { return position; }
//                 ^^^^^^^^ error[semantic]: the input 'position' needs a semantic
// === vertex: a result without a semantic
float4 main() { return 0; }
//     ^^^^ error[semantic]: the output 'result' needs a semantic
// === vertex: a semantic twice
void main(out float4 p : SV_Position, out float2 a : TEXCOORD0, out float2 b : TexCoord) { p = 0; a = b = 0; }
//                                                                         ^ error[semantic]: 'TEXCOORD0' is given to two outputs
//                                               ^ note 1: it is first used here
// === vertex: a semantic of another stage
float4 main(uint3 id : SV_DispatchThreadID) : SV_Position { return 0; }
//                ^^ error[semantic]: 'SV_DISPATCHTHREADID' is not an input of the vertex stage
// === vertex: a semantic in the wrong direction
uint main(out float4 p : SV_Position) : SV_GroupIndex { p = 0; return 0; }
//   ^^^^ error[semantic]: 'SV_GROUPINDEX' is not an output of the vertex stage
// === vertex: a misspelt system value
float4 main() : SV_Postion { return 0; }
//     ^^^^ error[semantic]: there is no system value 'SV_POSTION'
// | did you mean 'SV_POSITION'?
// === fragment: a system value of the wrong type
float2 main() : SV_Depth { return 0; }
//     ^^^^ error[semantic]: 'result' must be float
// === fragment: a ninth target
float4 main() : SV_Target8 { return 0; }
//     ^^^^ error[semantic]: a target's index must be below 8
// === an input that a compute shader cannot have
[numthreads(1, 1, 1)] void main(float2 uv : TEXCOORD) {}
//                                     ^^ error[semantic]: 'TEXCOORD' is not an input of the compute stage
// === vertex: sampling needs derivatives
Texture2D height; SamplerState linearWrap;
float4 main(float2 uv : UV) : SV_Position { return height.Sample(linearWrap, uv); }
//                                                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[stage]: 'Sample' cannot be used in a vertex shader
//     ^^^^ note 1: this entry point reaches it
// === vertex: only a pixel can be discarded
void cut() { discard; }
//           ^^^^^^^ error[stage]: 'discard' cannot be used in a vertex shader
float4 main() : SV_Position { cut(); return 0; }
//     ^^^^ note 1: this entry point reaches it
// === fragment: only a workgroup has barriers
float4 main() : SV_Target { GroupMemoryBarrierWithGroupSync(); return 0; }
//                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[stage]: 'GroupMemoryBarrierWithGroupSync' cannot be used in a fragment shader
//     ^^^^ note 1: this entry point reaches it
// === a workgroup past counting
[numthreads(65536, 65536, 1)] void main() {}
//< error[out-of-range]: 32 bits cannot count the threads of this workgroup
