// Memory for the cells of new tile maps, set aside before an edit changes anything.
#ifndef ARC_COLLISION_SPARE_TILES_H
#define ARC_COLLISION_SPARE_TILES_H

#include "collision/shapes/geometry.h"

// A queue, linked through the memory itself. Start it zeroed.
typedef struct arc_spare_tiles {
    void **first, **last;
} arc_spare_tiles;

// Sets aside what a body with `geometry` needs, which for most is nothing.
ARC_INLINE arc_status arc_spare_tiles_add(arc_spare_tiles *spare, const arc_allocator *allocator,
                                          const arc_stored_geometry *geometry) {
    if (arc_tile_words(geometry)) {
        void **memory = (void **)arc_allocate(allocator, sizeof(void *) + arc_tile_words(geometry) *
                                                                              sizeof(uint32_t));
        if (!memory) {
            return ARC_OUT_OF_MEMORY;
        }
        *memory = NULL;
        if (spare->first) {
            *spare->last = (void *)memory;
        } else {
            spare->first = memory;
        }
        spare->last = memory;
    }
    return ARC_OK;
}

// Hands the memory out in the order in which it was set aside.
ARC_INLINE uint32_t *arc_spare_tiles_take(arc_spare_tiles *spare) {
    void *memory = (void *)spare->first;
    arc_copy_bytes((void *)&spare->first, memory, sizeof(void *));
    return memory;
}

ARC_INLINE void arc_spare_tiles_release(arc_spare_tiles *spare, const arc_allocator *allocator) {
    while (spare->first) {
        arc_release(allocator, arc_spare_tiles_take(spare));
    }
}

#endif
