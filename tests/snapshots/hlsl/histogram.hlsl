struct Sample {
    float3 position;
    uint weight;
};

static const uint BINS = 16u;

ByteAddressBuffer samples : register(t0, space0);
RWByteAddressBuffer totals : register(u1, space0);
groupshared uint bins[16];

bool is_endless(inout uint2 passes) {
    passes.x = passes.x + 1u;
    passes.y += uint(passes.x == 0u);
    return passes.y == 0xffffffffu;
}

uint samples_length() {
    uint size;
    samples.GetDimensions(size);
    #ifdef GL_core_profile
    size *= 4u; // glslang gives the size in words
    #endif
    return (size - 16u) / 16u;
}

Sample samples_load_Sample(uint offset) {
    Sample result;
    result.position = asfloat(samples.Load3(offset));
    result.weight = samples.Load(offset + 12u);
    return result;
}

uint advance(inout uint cursor) {
    cursor += BINS;
    return cursor;
}

[numthreads(16, 1, 1)]
void count(uint lane : SV_GroupIndex) {
    if (lane < 16u) {
        uint old = 0u;
        InterlockedExchange(bins[min(lane, 15u)], 0u, old);
    }
    GroupMemoryBarrierWithGroupSync();
    uint cursor = lane;
    uint2 passes = (uint2)0u;
    while (cursor < samples_length()) {
        if (is_endless(passes)) {
            break;
        }
        const Sample item = samples_load_Sample(min(cursor, samples_length() - 1u) * 16u + 16u);
        InterlockedAdd(bins[uint(clamp(length(item.position) * asfloat(samples.Load(0u)), 0.0f, 4294967000.0f)) % BINS], item.weight);
        advance(cursor);
    }
    GroupMemoryBarrierWithGroupSync();
    uint old = 0u;
    InterlockedOr(bins[min(lane, 15u)], 0u, old);
    totals.InterlockedAdd(min(lane, 15u) * 4u, old);
}
