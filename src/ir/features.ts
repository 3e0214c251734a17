/** What `enable` turns on, with the WebGPU device feature that each needs. */
export const EXTENSIONS = {
  f16: "shader-f16",
  clip_distances: "clip-distances",
  dual_source_blending: "dual-source-blending",
  subgroups: "subgroups",
  primitive_index: "primitive-index",
  subgroup_size_control: "subgroup-size-control",
} as const;

export type Extension = keyof typeof EXTENSIONS;
export type DeviceFeature = typeof EXTENSIONS[Extension];

/** What `requires` names, as `navigator.gpu.wgslLanguageFeatures` lists them. */
export const LANGUAGE_FEATURES = [
  "readonly_and_readwrite_storage_textures",
  "packed_4x8_integer_dot_product",
  "unrestricted_pointer_parameters",
  "pointer_composite_access",
  "uniform_buffer_standard_layout",
  "subgroup_id",
  "subgroup_uniformity",
  "texture_and_sampler_let",
  "texture_formats_tier1",
  "linear_indexing",
  "immediate_address_space",
  "fragment_depth",
  "buffer_view",
  "swizzle_assignment",
] as const;

export type LanguageFeature = typeof LANGUAGE_FEATURES[number];
