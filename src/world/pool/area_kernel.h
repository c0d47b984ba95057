// area.c's scan, compiled for each instruction set.

ARC_INLINE bool ARC_LANED(scan_on)(const arc_block *block, const arc_aabb *given,
                                   arc_bitset *within, uint32_t axes) {
    const arc_aabb bounds = *given;
    uint32_t any = 0;
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        uint32_t bits = 0;
        if (block->alive.words[word]) {
            ARC_UNROLLED for (uint32_t lane = 0; lane < 32; lane += ARC_LANES) {
                vf position[3];
                ARC_EACH_AXIS (axis, axes) {
                    position[axis] = vf_load(&block->columns[axis][word * 32 + lane]);
                }
                bits |= vm_bits(ARC_LANED(within)(position, &bounds, axes)) << lane;
            }
        }
        any |= within->words[word] = bits & block->alive.words[word];
    }
    return any;
}

// Marks the live projectiles whose centres are within the bounds, and returns whether there are
// any.
static bool ARC_LANED(scan_block)(const arc_block *block, const arc_aabb *bounds,
                                  uint32_t dimensions, arc_bitset *within) {
    return dimensions == 3 ? ARC_LANED(scan_on)(block, bounds, within, 3)
                           : ARC_LANED(scan_on)(block, bounds, within, 2);
}
