#include "world/pool/area_scan.h"

#include "collision/broad_phase/culling.h"

// A byte holds the low eight bits of a cell's number: along x, or along the sum of the other axes.
// Word i of each of a block's two rows has the bytes of projectiles i, i + ROW_WORDS, and so on.
#define CELL_MASK 0xffu
#define EACH_BYTE 0x01010101u
#define ROW_WORDS (ARC_BLOCK_SIZE / 4)

#define CELLS_PER_HALF_SIZE 1.5

// Bounds that span more cells than this would let too many pass.
#define MOST_SPANNED_CELLS 24u

typedef uint32_t quantized_block[2][ROW_WORDS];

#define ARC_KERNEL_FILE "world/pool/area_scan_kernel.h"
#include "base/lanes/for_each.h"

bool arc_quantize_pool(const arc_pool *pool, const arc_allocator *allocator, arc_isa isa,
                       double half_size) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_block *, float, uint32_t,
                                                quantized_block) = ARC_KERNEL_TABLE(quantize_block);
    arc_area_index *index = pool->area_index;
    const uint32_t blocks = pool->used / ARC_BLOCK_SIZE;
    if (ARC_RESERVE(allocator, index->bytes, index->byte_capacity,
                    (uint64_t)blocks * 2 * ROW_WORDS) != ARC_OK) {
        return false;
    }
    index->quantized_blocks = blocks;
    index->bytes_per_unit = (float)(CELLS_PER_HALF_SIZE / arc_max(half_size, 1e-20));
    for (uint32_t b = 0; b < blocks; b++) {
        kernels[isa](pool->blocks[b], index->bytes_per_unit, pool->dimensions,
                     ((quantized_block *)index->bytes)[b]);
    }
    return true;
}

void arc_begin_area_scan(const arc_pool *pool, arc_isa isa, const arc_aabb *bounds,
                         bool is_quantized, arc_area_scan *scan) {
    *scan = (arc_area_scan){.pool = pool, .isa = isa, .bounds = *bounds};
    if (ARC_SMALL_MODULE || !is_quantized) {
        return;
    }
    arc_aabb flat = *bounds;
    if (pool->dimensions == 3) {
        flat.min[1] += flat.min[2];
        flat.max[1] += flat.max[2];
    }
    uint32_t first[3];
    uint32_t counts[3];
    const arc_cells cells = {.per_unit = pool->area_index->bytes_per_unit};
    if (arc_cells_touched(&cells, &flat, 2, first, counts) && counts[0] <= MOST_SPANNED_CELLS &&
        counts[1] <= MOST_SPANNED_CELLS) {
        scan->quantized_blocks = pool->area_index->quantized_blocks;
        scan->first[0] = (first[0] & CELL_MASK) * EACH_BYTE;
        scan->first[1] = (first[1] & CELL_MASK) * EACH_BYTE;
        scan->span = (counts[0] > counts[1] ? counts[0] : counts[1]) * EACH_BYTE;
    }
}

uint32_t arc_scan_blocks(const arc_area_scan *scan, uint32_t first,
                         arc_bitset within[ARC_SCANNED_BLOCKS]) {
    static uint32_t (*const kernels[ARC_ISA_COUNT])(const arc_area_scan *, uint32_t, uint32_t,
                                                    arc_bitset *) = ARC_KERNEL_TABLE(scan_blocks);
    const uint32_t left = arc_pool_blocks_used(scan->pool) - first;
    return kernels[scan->isa](scan, first, left < ARC_SCANNED_BLOCKS ? left : ARC_SCANNED_BLOCKS,
                              within);
}
