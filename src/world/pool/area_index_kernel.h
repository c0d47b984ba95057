// The stage of area_index.c that works in lanes, compiled for each instruction set.

static void ARC_LANED(find_buckets)(const arc_block *block, const arc_cells *given,
                                    uint32_t dimensions, uint32_t *buckets) {
    const arc_cells cells = *given; // which no store can alias; in 2D its last pitch is 0
    for (size_t i = 0; i < ARC_BLOCK_SIZE; i += ARC_LANES) {
        const vf position[3] = {vf_load(&block->columns[0][i]), vf_load(&block->columns[1][i]),
                                vf_load(&block->columns[dimensions - 1][i])};
        vi_store(buckets + i, ARC_LANED(bucket_at)(&cells, position, 3));
    }
}
