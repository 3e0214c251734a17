// Counts the pixels of each brightness. A workgroup counts on its own first, so few atomics touch the buffer.

const BINS = 256u;

override exposure = 1.0;

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> histogram: array<atomic<u32>, BINS>;

var<workgroup> counts: array<atomic<u32>, BINS>;

fn luminance(color: vec3f) -> f32 {
  return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) pixel: vec3u, @builtin(local_invocation_index) bin: u32) {
  if all(pixel.xy < textureDimensions(image)) {
    let brightness = saturate(exposure * luminance(textureLoad(image, pixel.xy, 0).rgb));
    atomicAdd(&counts[u32(brightness * f32(BINS - 1))], 1);
  }
  workgroupBarrier();
  atomicAdd(&histogram[bin], atomicLoad(&counts[bin]));
}
