#include <metal_stdlib>
using namespace metal;

struct Settings {
    float2x2 turn;
    int divisor;
    alignas(16) uint shift;
};

constant int steps = 3;

static int divide_i32(int a, int b) {
    const int divisor = select(b, 1, bool((b == 0) | bool((a == (-2147483647 - 1)) & (b == -1))));
    return a / divisor;
}

static bool is_endless(thread uint2& passes) {
    passes.x = passes.x + 1u;
    passes.y += uint(passes.x == 0u);
    return passes.y == 0xffffffffu;
}

static int next(thread int& counter) {
    counter += 1u;
    return counter;
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main_1(constant Settings& settings [[buffer(0)]], device array<int, 4>& results [[buffer(1)]]) {
    int counter = 0;
    const int value = counter;
    results[0] = int(uint(value) - uint(next(counter)));
    const int result = next(counter);
    results[min(uint(result), 3u)] = int(uint(divide_i32(results[1], settings.divisor)) + (uint(counter) << (settings.shift & 31u)));
    int float_1 = 0;
    uint2 passes = uint2(0u);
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
                    results[3] += uint(int(clamp(fmod((settings.turn * float2(1.0f, 2.0f)).y, 2.0f), -2147483600.0f, 2147483500.0f)));
                    break;
                }
            }
        } while (false);
        float_1 += 1u;
        if (float_1 > steps) {
            break;
        }
    }
}
