// The operations that narrow instruction sets lack, done one lane at a time. Each such set includes
// this, so it has no include guard.

// table[indices[lane]] for each lane. Indices are below 2^31. The table may hold floats.
ARC_INLINE vi vi_gather(const uint32_t *table, const uint32_t *indices) {
    uint32_t lanes[ARC_LANES];
    ARC_UNROLLED for (uint32_t lane = 0; lane < ARC_LANES; lane++) {
        lanes[lane] = arc_word_at(table, indices[lane]);
    }
    return vi_load(lanes);
}

// Bit `place % 32` of each lane of `words`. Lane n's answer is bit n.
ARC_INLINE uint32_t vi_test_bits(vi words, vi place) {
    uint32_t lanes[2][ARC_LANES];
    uint32_t bits = 0;
    vi_store(lanes[0], words);
    vi_store(lanes[1], place);
    ARC_UNROLLED for (uint32_t lane = 0; lane < ARC_LANES; lane++) {
        bits |= (lanes[0][lane] >> lanes[1][lane] % 32 & 1) << lane;
    }
    return bits;
}
