// Scans a pool's blocks for the projectiles whose centres are within some bounds.
//
// A scan of floats is limited by memory. So once a pool has been scanned a few times since it last
// moved, its positions are quantized to two bytes each, and only the words that pass a test of
// those are scanned as floats.
#ifndef ARC_WORLD_AREA_SCAN_H
#define ARC_WORLD_AREA_SCAN_H

#include "world/pool/pool.h"

// Quantizes the pool's full blocks, in cells that suit areas that reach `half_size` from their
// centres. False for want of memory.
bool arc_quantize_pool(const arc_pool *pool, const arc_allocator *allocator, arc_isa isa,
                       double half_size);

typedef struct arc_area_scan {
    const arc_pool *pool;
    arc_isa isa;
    arc_aabb bounds;
    uint32_t quantized_blocks; // whose bytes it tests first

    // For each of a projectile's two bytes, in all four bytes of a word: what takes the bounds'
    // first cell to 0, and what takes any cell past their last to the high bit.
    uint32_t to_first[2], past_last[2];
} arc_area_scan;

void arc_begin_area_scan(const arc_pool *pool, arc_isa isa, const arc_aabb *bounds,
                         bool is_quantized, arc_area_scan *scan);

// Finds the first block from `*number` on that has any, and marks those. False if there is none.
bool arc_scan_for_block(const arc_area_scan *scan, uint32_t *number, arc_bitset *within);

#endif
