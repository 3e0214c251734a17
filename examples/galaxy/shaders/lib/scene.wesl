struct Scene {
  /// From the plane of the galaxy to the screen.
  view: mat3x3f,
  /// What makes a circle round on the screen.
  aspect: vec2f,
  seconds: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;

/// `orbits` writes these to a storage buffer, and `sprites` reads them as a vertex buffer.
struct Sprite {
  @location(0) position: vec3f,
  @location(1) radius: f32,
  @location(2) color: vec3f,
}
