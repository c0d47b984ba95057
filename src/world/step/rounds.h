// The rounds of tasks that a slice is flown in, and the gathering of what they produce.
#ifndef ARC_WORLD_ROUNDS_H
#define ARC_WORLD_ROUNDS_H

#include "world/world.h"

// Divides the pools into tasks. Their bounds depend on nothing but the pools.
void arc_make_tasks(arc_world *world);

// Gives each task its share of room for events.
void arc_open_round(arc_world *world);

// Tasks that run at once each need a flight queue, which is too large for the stack. A world has
// one from the start.
arc_status arc_reserve_queues(arc_world *world, uint32_t count);

// Safe beside the round's other tasks, if they have other queues.
void arc_run_task(arc_world *world, arc_task *task, uint32_t queue);

// Merges the tasks' events into the world's, and drops the tasks that are done.
void arc_close_round(arc_world *world);

// Runs all the tasks to their end on this thread, making room for events as it goes.
void arc_run_tasks_here(arc_world *world);

#endif
