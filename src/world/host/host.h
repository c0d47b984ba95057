// What a task and the host pass between them. In a slice's first round, every projectile in free
// flight asks about its segment, and most hear no more. Only a solver that has more to ask is kept.
#ifndef ARC_WORLD_HOST_H
#define ARC_WORLD_HOST_H

#include "world/host/search.h"
#include "world/step/solver.h"

typedef struct arc_parked_solver {
    arc_solver solver;
    arc_host_search host;
    arc_host_hit answer; // to `host.cast`
} arc_parked_solver;

// A hit of the first round.
typedef struct arc_first_hit {
    arc_host_hit hit;
    uint32_t index; // in the task
} arc_first_hit;

// One task's. Both lists are in the order of their projectiles.
typedef struct arc_host_queue {
    arc_first_hit *first_hits;
    arc_parked_solver *parked;
    uint32_t first_hit_count, first_hit_capacity;
    uint32_t parked_count, parked_capacity;
} arc_host_queue;

// casts.c, for tasks. The first asks about the `chosen` of a block, whose first has `index` in the
// task.
void arc_ask_about_block(const arc_step_context *context, arc_task *task, uint32_t index,
                         arc_block *block, const arc_bitset *chosen);
void arc_ask_for_parked(const arc_step_context *context, arc_task *task,
                        const arc_host_queue *queue, uint32_t number);

// Sets the bits of the first round's hits in that block.
void arc_mark_host_hits(const arc_host_queue *queue, uint32_t index, arc_bitset *hits);

// Never null.
const arc_host_hit *arc_first_answer(const arc_host_queue *queue, uint32_t index);

// answers.c, for the thread that drives the step. The first makes room for the next round; the
// second counts the casts that a round left unanswered as misses.
arc_status arc_prepare_host(arc_world *world);
void arc_finish_host_round(arc_world *world);

void arc_host_release(arc_host *host, const arc_allocator *allocator);

// Who made a cast: an index in its task, or this plus a parked solver's number.
#define ARC_PARKED_ASKER 0x80000000u

#endif
