// The kernels behind queue.c, compiled for each instruction set.

static uint32_t ARC_LANED(list_picks)(const arc_bitset *picked, uint32_t *indices) {
    uint32_t count = 0;
    vi index = vi_load(arc_lane_numbers);
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        const uint32_t bits = picked->words[word];
        ARC_UNROLLED for (uint32_t lane = 0; lane < 32; lane += ARC_LANES) {
            count += vi_store_chosen(indices + count, index, bits >> lane & ARC_ALL_LANES);
            index = vi_add(index, vi_splat(ARC_LANES));
        }
    }
    return count;
}

// It reads a whole vector of indices past the last, and writes as many.
static void ARC_LANED(gather_starts)(const arc_block *block, uint32_t columns,
                                     const uint32_t *indices, uint32_t count, float *starts) {
    for (size_t i = 0; i < count; i += ARC_LANES) {
        uint32_t lanes[ARC_LANES];
        ARC_UNROLLED for (size_t lane = 0; lane < ARC_LANES; lane++) {
            lanes[lane] = indices[i + lane];
        }
        ARC_UNROLLED for (size_t column = 0; column < 6; column++) {
            if (column < 4 || columns == 6) {
                vf_store(starts + column * ARC_QUEUE_COLUMN + i,
                         vi_as_float(vi_gather((const uint32_t *)block->columns[column], lanes)));
            }
        }
    }
}
