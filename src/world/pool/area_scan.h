// Scans a pool's blocks for the projectiles whose centres are within some bounds.
//
// A scan of floats is limited by memory. So once a pool has been scanned a few times since it last
// moved, its positions are quantized to two bytes each, and those are scanned instead.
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

    // In all four bytes of a word: the bounds' first cell on each axis, and the most that they
    // span.
    uint32_t first[2], span;
} arc_area_scan;

void arc_begin_area_scan(const arc_pool *pool, arc_isa isa, const arc_aabb *bounds,
                         bool is_quantized, arc_area_scan *scan);

#define ARC_SCANNED_BLOCKS 32u

// Scans up to that many blocks from `first` on, and returns a bit for each that may have some
// within the bounds. `within` marks those slots, and can have empty ones and near misses too.
uint32_t arc_scan_blocks(const arc_area_scan *scan, uint32_t first,
                         arc_bitset within[ARC_SCANNED_BLOCKS]);

#endif
