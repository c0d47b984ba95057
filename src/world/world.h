// A world's storage.
#ifndef ARC_WORLD_WORLD_H
#define ARC_WORLD_WORLD_H

#include "arcshot/step.h"
#include "collision/broad_phase/grid.h"
#include "world/hooks.h"
#include "world/pool/pool.h"

// Somewhere to put events. Those that do not fit are counted.
typedef struct arc_event_list {
    arc_event *items;
    uint32_t count, capacity;
    uint32_t dropped;
} arc_event_list;

// A run of one pool's blocks.
typedef struct arc_task {
    uint32_t kind, first_block, block_count;
    uint32_t first_place;  // among all the blocks of the step
    arc_event_list events; // its share of the round's
    uint32_t room;         // that it will get in the next round
    uint32_t cast_count;   // asked of the host in this round, from `first_place` on
    uint32_t blocks_begun;
    bool ran, done;
    bool ran_out_of_room;
} arc_task;

// Whose cast it is, and the answer that came before it.
typedef struct arc_question {
    uint32_t place, last_answer;
} arc_question;

// Each projectile's answers are a list, in the order asked. They count from 1.
typedef struct arc_answer {
    arc_host_hit hit;
    uint32_t next;
} arc_answer;

typedef struct arc_host {
    bool asked; // in this step
    arc_host_cast *casts;
    arc_question *questions;
    uint32_t cast_count;
    arc_answer *answers;
    uint32_t answer_count;   // 0 until `first_answers` is ready for the slice
    uint32_t *first_answers; // by place
    uint32_t cast_capacity, question_capacity, answer_capacity, place_capacity;
} arc_host;

// A stretch of a step that is flown in one go. Only hooks divide a step into several.
typedef struct arc_slice {
    double start, dt;           // seconds
    arc_ticks span;             // the same `dt`
    double moment, moment_rate; // of the moving colliders at its start, and per second
} arc_slice;

struct arc_world {
    arc_scene scene; // which holds the allocator and the dimensions
    arc_isa isa;
    uint32_t max_projectiles, max_events;
    arc_aabb bounds;

    arc_pool *pools; // by kind
    uint32_t pool_count;
    uint32_t pools_made, pool_capacity; // a restore keeps the memory of the kinds that it removes
    uint32_t live, block_count;

    const arc_hooks *hooks; // null until something attaches
    void *attachment;

    // The step in hand, or the last one.
    double dt;
    arc_slice slice;
    arc_ticks ticks_left; // after the slice
    bool slicing;         // the slice is not finished
    bool disturbed;       // whatever lies still must look about it
    uint64_t scene_revision;
    arc_event_list events, round_events;
    arc_task *tasks;
    uint32_t task_count, task_capacity;
    uint32_t round_size; // the tasks that may be run now
    uint32_t place_count;
    uint32_t last_event_count;
    arc_host host;

    arc_grid grid;
    double grid_debt, grid_cost, grid_misfit, grid_entries; // see culling.c
    uint64_t steps;
};

// ARC_OK if the world is there and not in the middle of a step.
ARC_INLINE arc_status arc_world_check_idle(const arc_world *world) {
    return world ? arc_scene_check_idle(&world->scene) : ARC_NULL_POINTER;
}

arc_status arc_world_make_pools(arc_world *world, uint32_t count);

// Makes room for `more` projectiles in a pool, and if `extras`, for those.
arc_status arc_world_make_room(arc_world *world, arc_pool *pool, uint32_t more, bool extras);

// The place of a live projectile; its block is null if there is none.
ARC_INLINE arc_pool_slot arc_world_slot_of(const arc_world *world, arc_id id) {
    const arc_id kind = id >> ARC_SERIAL_BITS;
    return kind < world->pool_count ? arc_pool_find(&world->pools[kind], id)
                                    : (arc_pool_slot){NULL, 0};
}

ARC_INLINE arc_pool *arc_world_pool_of(const arc_world *world, arc_id id) {
    return &world->pools[id >> ARC_SERIAL_BITS];
}

ARC_INLINE bool arc_world_contains(const arc_world *world, dvec position) {
    const dvec below = dv_sub(arc_widen_row(world->bounds.min), position);
    const dvec beyond = dv_max(below, dv_sub(position, arc_widen_row(world->bounds.max)));
    return arc_max(arc_max(beyond.x, beyond.y), beyond.z) <= 0;
}

// Builds, refreshes or drops the grid, to suit the slice that is about to be taken.
void arc_world_tune_grid(arc_world *world);

#endif
