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

// How many cells each byte's projectile is past the bounds' first, on the axis where that is more.
ARC_INLINE vi ARC_LANED(cells_past)(const arc_area_scan *scan, quantized_block rows, size_t i) {
    return vi_max_bytes(vi_sub_bytes(vi_load(&rows[0][i]), vi_splat(scan->first[0])),
                        vi_sub_bytes(vi_load(&rows[1][i]), vi_splat(scan->first[1])));
}

// A byte is 0 unless it is within the bounds, and then has its high bit set.
ARC_INLINE vi ARC_LANED(bytes_within)(const arc_area_scan *scan, vi cells_past) {
    return vi_sub_bytes(vi_min_bytes(cells_past, vi_splat(scan->span)), vi_splat(scan->span));
}

// Returns a bit for each of `count` blocks that may have some within the bounds. It has no branch
// to mispredict, and so keeps many loads in flight.
ARC_INLINE uint32_t ARC_LANED(blocks_that_pass)(const arc_area_scan *scan, quantized_block *blocks,
                                                uint32_t count) {
    uint32_t passing = 0;
    for (uint32_t b = 0; b < count; b++) {
        vi least = vi_splat(UINT32_MAX);
        ARC_UNROLLED for (size_t i = 0; i < ROW_WORDS; i += 32) {
            vi of_word = vi_splat(UINT32_MAX);
            ARC_EACH_VECTOR_OF_WORD (lane) {
                of_word = vi_min_bytes(of_word, ARC_LANED(cells_past)(scan, blocks[b], i + lane));
            }
            least = vi_min_bytes(least, of_word);
        }
        const vm misses = vi_equal(ARC_LANED(bytes_within)(scan, least), vi_splat(0));
        passing |= (uint32_t)(vm_bits(misses) != ARC_ALL_LANES) << b;
    }
    return passing;
}

// Marks those of a block that may be within the bounds.
ARC_INLINE void ARC_LANED(mark_by_bytes)(const arc_area_scan *scan, quantized_block rows,
                                         arc_bitset *within) {
    ARC_EACH_AXIS (word, ROW_WORDS / 32) {
        uint32_t inside[4] = {0};
        ARC_EACH_VECTOR_OF_WORD (lane) {
            const vi bytes =
                ARC_LANED(bytes_within)(scan, ARC_LANED(cells_past)(scan, rows, word * 32 + lane));
            ARC_EACH_AXIS (byte, 4) {
                inside[byte] |=
                    vm_bits(vi_less(vi_shift_left(bytes, 24 - 8 * (int)byte), vi_splat(0))) << lane;
            }
        }
        ARC_EACH_AXIS (byte, 4) {
            within->words[byte * (ROW_WORDS / 32) + word] = inside[byte];
        }
    }
}

ARC_INLINE void ARC_LANED(mark_by_floats)(const arc_block *block, const arc_aabb *bounds,
                                          arc_bitset *within, uint32_t axes) {
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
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
        within->words[word] = bits;
    }
}

static uint32_t ARC_LANED(scan_blocks)(const arc_area_scan *given, uint32_t first, uint32_t count,
                                       arc_bitset *within) {
    const arc_area_scan scan = *given; // which no store can alias
    const arc_pool *pool = scan.pool;
    uint32_t quantized = 0;
    uint32_t marked = 0;
    if (!ARC_SMALL_MODULE && first < scan.quantized_blocks) {
        quantized_block *blocks = (quantized_block *)pool->area_index->bytes + first;
        quantized = scan.quantized_blocks - first < count ? scan.quantized_blocks - first : count;
        marked = ARC_LANED(blocks_that_pass)(&scan, blocks, quantized);
        ARC_EACH_ONE (b, marked) {
            arc_prefetch(&pool->blocks[first + b]->alive);
            ARC_LANED(mark_by_bytes)(&scan, blocks[b], &within[b]);
        }
    }
    for (uint32_t b = quantized; b < count; b++) {
        const arc_block *block = pool->blocks[first + b];
        if (ARC_SMALL_MODULE || pool->dimensions == 3) {
            ARC_LANED(mark_by_floats)(block, &scan.bounds, &within[b], pool->dimensions);
        } else {
            ARC_LANED(mark_by_floats)(block, &scan.bounds, &within[b], 2);
        }
        marked |= (uint32_t)arc_any_bit(&within[b]) << b;
    }
    return marked;
}
