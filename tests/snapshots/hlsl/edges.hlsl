static const int steps = 3;

RWByteAddressBuffer results : register(u1, space0);
static int counter = 0;
cbuffer settings_buffer : register(b0, space0) { uint4 settings[3]; };

int settings_load_i32(uint offset) {
    return int(settings[min(offset >> 4u, 2u)][(offset >> 2u) & 3u]);
}

uint settings_load_u32(uint offset) {
    return settings[min(offset >> 4u, 2u)][(offset >> 2u) & 3u];
}

float2 settings_load_vec2_f32(uint offset) {
    return float2(asfloat(settings[min(offset >> 4u, 2u)][(offset >> 2u) & 3u]), asfloat(settings[min((offset + 4u) >> 4u, 2u)][((offset + 4u) >> 2u) & 3u]));
}

float2x2 settings_load_mat2x2_f32(uint offset) {
    return float2x2(settings_load_vec2_f32(offset), settings_load_vec2_f32(offset + 8u));
}

int divide_i32(int a, int b) {
    const int divisor = (b == 0) | ((a == (-2147483647 - 1)) & (b == -1)) ? 1 : b;
    return a / divisor;
}

bool is_endless(inout uint2 passes) {
    passes.x = passes.x + 1u;
    passes.y += uint(passes.x == 0u);
    return passes.y == 0xffffffffu;
}

float remainder_f32(float a, float b) {
    return a - b * trunc(a / b);
}

int next() {
    counter = int(uint(counter) + 1u);
    return counter;
}

[numthreads(1, 1, 1)]
void main() {
    const int value = counter;
    results.Store(0u, uint(value) - uint(next()));
    const int result = next();
    results.Store(min(uint(result), 3u) * 4u, uint(divide_i32(int(results.Load(4u)), settings_load_i32(16u))) + (uint(counter) << (settings_load_u32(32u) & 31u)));
    int float_1 = 0;
    uint2 passes = (uint2)0u;
    for (;;) {
        if (is_endless(passes)) {
            break;
        }
        do {
            switch (float_1) {
                case 0:
                case 2: {
                    continue;
                }
                default: {
                    results.Store(12u, results.Load(12u) + uint(int(clamp(remainder_f32(mul(float2(1.0f, 2.0f), settings_load_mat2x2_f32(0u)).y, 2.0f), -2147483600.0f, 2147483500.0f))));
                    break;
                }
            }
        } while (false);
        float_1 = int(uint(float_1) + 1u);
        if (float_1 > steps) {
            break;
        }
    }
}
