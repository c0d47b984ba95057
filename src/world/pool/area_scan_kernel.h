// The kernels behind area_scan.h, compiled for each instruction set. `axes` is always a constant.

ARC_INLINE void ARC_LANED(quantize_on)(const arc_block *block, float per_unit, quantized_block rows,
                                       uint32_t axes) {
    for (size_t i = 0; i < ROW_WORDS; i += ARC_LANES) {
        ARC_EACH_AXIS (row, 2) {
            vi bytes = vi_splat(0);
            ARC_EACH_AXIS (byte, 4) {
                const size_t index = i + (size_t)byte * ROW_WORDS;
                vf place = vf_load(&block->columns[row][index]);
                if (row == 1 && axes == 3) {
                    place = vf_add(place, vf_load(&block->columns[2][index]));
                }
                const vi cell =
                    vf_as_bits(vf_mul_add(place, vf_splat(per_unit), vf_splat(ARC_CELL_ROUNDER)));
                bytes =
                    vi_or(bytes, vi_shift_left(vi_and(cell, vi_splat(CELL_MASK)), 8 * (int)byte));
            }
            vi_store(&rows[row][i], bytes);
        }
    }
}

static void ARC_LANED(quantize_block)(const arc_block *block, float per_unit, uint32_t dimensions,
                                      quantized_block rows) {
    if (dimensions == 3) {
        ARC_LANED(quantize_on)(block, per_unit, rows, 3);
    } else {
        ARC_LANED(quantize_on)(block, per_unit, rows, 2);
    }
}

// A byte's high bit is set if its projectile is outside the bounds. No sum carries out of a byte.
ARC_INLINE vi ARC_LANED(bytes_outside)(const arc_area_scan *scan, quantized_block rows, size_t i) {
    vi outside = vi_splat(0);
    ARC_EACH_AXIS (row, 2) {
        const vi cells = vi_and(vi_add(vi_load(&rows[row][i]), vi_splat(scan->to_first[row])),
                                vi_splat(~HIGH_BITS));
        outside = vi_or(outside, vi_add(cells, vi_splat(scan->past_last[row])));
    }
    return outside;
}

// Returns a bit for each word of the block that may have some within the bounds.
ARC_INLINE uint32_t ARC_LANED(words_that_pass)(const arc_area_scan *scan, quantized_block rows) {
    vi outside[ROW_WORDS / 32];
    vi all = vi_splat(HIGH_BITS);
    ARC_EACH_AXIS (word, ROW_WORDS / 32) {
        outside[word] = vi_splat(HIGH_BITS);
        ARC_EACH_VECTOR_OF_WORD (lane) {
            outside[word] =
                vi_and(outside[word], ARC_LANED(bytes_outside)(scan, rows, word * 32 + lane));
        }
        all = vi_and(all, outside[word]);
    }
    if (vm_bits(vi_equal(all, vi_splat(HIGH_BITS))) == ARC_ALL_LANES) {
        return 0;
    }
    uint32_t words = 0;
    ARC_EACH_AXIS (word, ARC_BLOCK_WORDS) {
        const vi bit = vi_splat(0x80u << 8 * (word / (ROW_WORDS / 32)));
        const vm passes = vi_equal(vi_and(outside[word % (ROW_WORDS / 32)], bit), vi_splat(0));
        words |= (uint32_t)(vm_bits(passes) != 0) << word;
    }
    return words;
}

ARC_INLINE bool ARC_LANED(scan_words)(const arc_block *block, const arc_aabb *bounds,
                                      uint32_t words, arc_bitset *within, uint32_t axes) {
    uint32_t any = 0;
    *within = (arc_bitset){{0}};
    ARC_EACH_ONE (word, words) {
        uint32_t bits = 0;
        if (block->alive.words[word]) {
            ARC_EACH_VECTOR_OF_WORD (lane) {
                vf position[3];
                ARC_EACH_AXIS (axis, axes) {
                    position[axis] = vf_load(&block->columns[axis][word * 32 + lane]);
                }
                bits |= vm_bits(ARC_LANED(within)(position, bounds, axes)) << lane;
            }
        }
        any |= within->words[word] = bits & block->alive.words[word];
    }
    return any;
}

static bool ARC_LANED(scan_blocks)(const arc_area_scan *given, uint32_t *number,
                                   arc_bitset *within) {
    const arc_area_scan scan = *given; // which no store can alias
    const arc_pool *pool = scan.pool;
    for (uint32_t b = *number, count = arc_pool_blocks_used(pool); b < count; b++) {
        const uint32_t words =
            !ARC_SMALL_MODULE && b < scan.quantized_blocks
                ? ARC_LANED(words_that_pass)(&scan, ((quantized_block *)pool->area_index->bytes)[b])
                : (1u << ARC_BLOCK_WORDS) - 1;
        const arc_block *block = pool->blocks[b];
        const uint32_t axes = pool->dimensions;
        if (words && (ARC_SMALL_MODULE || axes == 3
                          ? ARC_LANED(scan_words)(block, &scan.bounds, words, within, axes)
                          : ARC_LANED(scan_words)(block, &scan.bounds, words, within, 2))) {
            *number = b;
            return true;
        }
    }
    return false;
}
