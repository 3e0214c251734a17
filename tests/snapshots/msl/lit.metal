#include <metal_stdlib>
using namespace metal;

struct Scene {
    float4x4 view_projection;
    float4x4 model;
    alignas(16) packed_float3 to_light;
    float ambient;
};

struct place_input {
    float3 position [[attribute(0)]];
    float3 normal [[attribute(1)]];
    float2 uv [[attribute(2)]];
};

struct Varyings {
    float4 position [[position]];
    float3 normal [[user(locn0)]];
    float2 uv [[user(locn1)]];
};

constant float CUTOFF = 0.5f;

static float lambert(float3 normal, constant Scene& scene) {
    return mix(saturate(dot(normal, float3(scene.to_light))), 1.0f, scene.ambient);
}

vertex Varyings place(place_input in [[stage_in]], constant Scene& scene [[buffer(0)]]) {
    const float3 position = in.position;
    const float3 normal = in.normal;
    const float2 uv = in.uv;
    const float4 world = scene.model * float4(position, 1.0f);
    return Varyings{scene.view_projection * world, (scene.model * float4(normal, 0.0f)).xyz, uv};
}

fragment float4 shade(
    Varyings in [[stage_in]],
    bool is_front [[front_facing]],
    constant Scene& scene [[buffer(0)]],
    texture2d<float> albedo [[texture(0)]],
    sampler smoothly [[sampler(0)]]
) {
    const float4 color = albedo.sample(smoothly, in.uv);
    if (color.w < CUTOFF) {
        discard_fragment();
    }
    const float3 normal = normalize(select(-in.normal, in.normal, bool3(is_front)));
    return float4(color.xyz * lambert(normal, scene), color.w);
}
