#include <metal_stdlib>
using namespace metal;

struct Sample {
    alignas(16) packed_float3 position;
    uint weight;
};

struct Samples {
    float scale;
    Sample items[1];
};

constant uint BINS = 16u;

static bool is_endless(thread uint2& passes) {
    passes.x = passes.x + 1u;
    passes.y += uint(passes.x == 0u);
    return passes.y == 0xffffffffu;
}

static uint advance(thread uint& cursor) {
    cursor += BINS;
    return cursor;
}

[[max_total_threads_per_threadgroup(16)]]
kernel void count(
    uint lane [[thread_index_in_threadgroup]],
    const device Samples& samples [[buffer(0)]],
    device array<atomic_uint, 16>& totals [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]]
) {
    threadgroup array<atomic_uint, 16> bins;
    const uint samples_length = (buffer_sizes[0] - 16u) / 16u;
    if (lane < 16u) {
        atomic_store_explicit(&bins[min(lane, 15u)], 0u, memory_order_relaxed);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    uint cursor = lane;
    uint2 passes = uint2(0u);
    while (cursor < samples_length) {
        if (is_endless(passes)) {
            break;
        }
        const Sample item = samples.items[min(cursor, samples_length - 1u)];
        atomic_fetch_add_explicit(&bins[uint(clamp(length(float3(item.position)) * samples.scale, 0.0f, 4294967000.0f)) % BINS], item.weight, memory_order_relaxed);
        advance(cursor);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    atomic_fetch_add_explicit(&totals[min(lane, 15u)], atomic_load_explicit(&bins[min(lane, 15u)], memory_order_relaxed), memory_order_relaxed);
}
