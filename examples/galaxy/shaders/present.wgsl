import package::lib::color;

@group(0) @binding(0) var light: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(corner % 2, corner / 2)) * 4 - 1, 0, 1);
}

@fragment
fn develop(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return vec4f(color::develop(textureLoad(light, vec2u(pixel.xy), 0).rgb + color::SPACE), 1);
}
