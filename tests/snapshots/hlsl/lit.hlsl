#pragma pack_matrix(row_major)

struct Scene {
    float4x4 view_projection;
    float4x4 model;
    float3 to_light;
    float ambient;
};

struct place_output {
    float4 position : SV_Position;
    float3 normal : TEXCOORD0;
    float2 uv : TEXCOORD1;
};

struct Varyings {
    float4 position;
    float3 normal;
    float2 uv;
};

static const float CUTOFF = 0.5f;

cbuffer scene_buffer : register(b0, space0) { Scene scene; };
Texture2D<float4> albedo : register(t0, space1);
SamplerState smoothly : register(s1, space1);

place_output to_place_output(Varyings value) {
    place_output output = {value.position, value.normal, value.uv};
    return output;
}

Varyings make_Varyings(float4 position, float3 normal, float2 uv) {
    Varyings result = {position, normal, uv};
    return result;
}

place_output place(
    float3 position : TEXCOORD0,
    float3 normal : TEXCOORD1,
    float2 uv : TEXCOORD2
) {
    const float4 world = mul(float4(position, 1.0f), scene.model);
    return to_place_output(make_Varyings(mul(world, scene.view_projection), mul(float4(normal, 0.0f), scene.model).xyz, uv));
}

float lambert(float3 normal) {
    return lerp(saturate(dot(normal, scene.to_light)), 1.0f, scene.ambient);
}

float4 shade(
    float4 position : SV_Position,
    float3 normal : TEXCOORD0,
    float2 uv : TEXCOORD1,
    bool is_front : SV_IsFrontFace
) : SV_Target0 {
    position.w = 1.0f / position.w;
    const Varyings in_1 = {position, normal, uv};
    const float4 color = albedo.Sample(smoothly, in_1.uv);
    if (color.w < CUTOFF) {
        discard;
    }
    const float3 normal_1 = normalize(is_front ? in_1.normal : -in_1.normal);
    return float4(color.xyz * lambert(normal_1), color.w);
}
