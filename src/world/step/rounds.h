// The rounds of tasks that a slice is flown in, and the gathering of what they produce.
#ifndef ARC_WORLD_ROUNDS_H
#define ARC_WORLD_ROUNDS_H

#include "world/world.h"

// Divides the pools into tasks. Their bounds depend on nothing but the pools.
void arc_make_tasks(arc_world *world);

// Gives each task its share of room for events.
void arc_open_round(arc_world *world);

// Safe beside the round's other tasks.
void arc_run_task(arc_world *world, arc_task *task);

// Merges the tasks' events into the world's, and drops the tasks that are done.
void arc_close_round(arc_world *world);

// Runs all the tasks to their end on this thread, making room for events as it goes.
void arc_run_tasks_here(arc_world *world);

// host_casts.c. The first makes room for a slice's casts; the second counts those that a round left
// unanswered as misses.
arc_status arc_prepare_host(arc_world *world);
arc_status arc_finish_host_round(arc_world *world);

ARC_INLINE arc_status arc_world_check_stepping(const arc_world *world) {
    if (!world) {
        return ARC_NULL_POINTER;
    }
    return world->scene.busy ? ARC_OK : ARC_NOT_STEPPING;
}

#endif
