// Projectiles that leave the world's bounds far from any collider, as most do in a bullet hell.
// They need no segment and no search, so they wait beside the queue, only until their records have
// come into the cache.
#ifndef ARC_WORLD_EXITS_H
#define ARC_WORLD_EXITS_H

#include "world/step/integrate.h"

#define ARC_MOST_EXITS 256u

typedef struct arc_exit_list {
    const arc_aabb *bounds;           // the world's
    uint16_t indices[ARC_MOST_EXITS]; // in the task
    uint32_t count;
    uint32_t room; // how many there may be, since each must be sure of room for its event
} arc_exit_list;

// For a flight whose integration `has_plain_exits`, and whose block has that `number` in the task.
// Moves the exits among `count` of its `indices` to the list, and returns how many others are left.
uint32_t arc_take_exits(arc_exit_list *exits, const arc_integration *integration,
                        const arc_block_flight *flight, uint32_t *indices, uint32_t count,
                        uint32_t number);

#endif
