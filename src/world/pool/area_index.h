// A grid of one pool's projectiles, for a game that asks about many areas between two steps. A scan
// in lanes is so quick that the grid is built only once the scans have cost as much as it would.
#ifndef ARC_WORLD_AREA_INDEX_H
#define ARC_WORLD_AREA_INDEX_H

#include "base/atomic.h"
#include "collision/broad_phase/grid.h"

// What may be ready to speed a query up.
enum arc_area_aid {
    ARC_AREA_BYTES = 1, // see area_scan.h
    ARC_AREA_GRID = 2
};

// Queries take a const world, so these are atomic: one builds an aid while any others scan.
typedef struct arc_area_index {
    arc_atomic ready;
    arc_atomic queries;    // since the projectiles last moved
    uint32_t last_queries; // before that

    arc_cells cells;
    uint32_t covered; // the pool's slots when it was built; later spawns are scanned
    uint32_t *starts; // of each bucket's run in `slots`, and then the end
    uint32_t *slots;  // indices in the pool
    uint32_t start_capacity, slot_capacity;

    uint32_t *bytes; // four to a word
    uint32_t byte_capacity, quantized_blocks;
    float bytes_per_unit;
} arc_area_index;

// After any projectile has moved, or changed its slot. `index` may be null.
ARC_INLINE void arc_area_index_invalidate(arc_area_index *index) {
    if (index) {
        index->last_queries = index->queries;
        index->queries = index->ready = 0;
    }
}

struct arc_pool;

// Its cells suit areas that reach `half_size` from their centres. False for want of memory.
bool arc_area_index_build(const struct arc_pool *pool, const arc_allocator *allocator, arc_isa isa,
                          double half_size);

#define ARC_MAX_AREA_CANDIDATES 1024u

// Lists, in order, the slots that the index has within `bounds`, holes too. Returns their
// number, or UINT32_MAX if a scan would be quicker.
uint32_t arc_area_index_look_up(const struct arc_pool *pool, const arc_aabb *bounds,
                                uint32_t slots[ARC_MAX_AREA_CANDIDATES]);

#endif
