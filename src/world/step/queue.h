// Projectiles that need a closer look, from any of a task's blocks, as they were before they moved.
// The broad phase thins the newest out now and then, and the rest wait until there are enough to
// fill the lanes of the later stages.
#ifndef ARC_WORLD_QUEUE_H
#define ARC_WORLD_QUEUE_H

#include "collision/sweep_table.h"
#include "world/step/exits.h"

#define ARC_MOST_PAIRED (2 * ARC_TABLE_SWEEPS)
#define ARC_QUEUE_COLUMN (ARC_MOST_PAIRED + 2 * ARC_MAX_SEGMENTS + ARC_MAX_LANES)
#define ARC_QUEUE_PAIRS 384u

typedef struct arc_flight_queue {
    _Alignas(64) float start[6][ARC_QUEUE_COLUMN]; // as a block's columns
    uint32_t entries[ARC_QUEUE_COLUMN];            // an index in the task, and the flags below
    uint16_t lists[ARC_QUEUE_COLUMN];              // of the pairs of its first segment
    arc_pair pairs[ARC_QUEUE_PAIRS];
    uint32_t count, pair_count;
    uint32_t paired; // these come first, and have been through the broad phase

    // Of each of the others, if they differ: its gain, its drop and its radius.
    float own[3][ARC_MAX_SEGMENTS + ARC_MAX_LANES];
    bool has_gains, has_radii;
    bool paired_may_be_due, newest_may_be_due;
    bool is_full; // so the paired ones must be solved before any more are paired

    arc_exit_list exits;
    uint32_t dimensions;
    uint32_t last_picked; // from a block
} arc_flight_queue;

#define ARC_QUEUED_INDEX 0xffffu
#define ARC_QUEUED_DUE 0x10000u     // it needs the solver, whatever it is near
#define ARC_QUEUED_UNFLOWN 0x20000u // and the kernel has not moved it

_Static_assert(ARC_QUEUED_INDEX + 1 >= ARC_BLOCKS_PER_LONG_TASK * ARC_BLOCK_SIZE,
               "an index fits an entry");

ARC_INLINE arc_pool_slot arc_slot_of_entry(arc_block *const *blocks, uint32_t entry) {
    return (arc_pool_slot){blocks[(entry & ARC_QUEUED_INDEX) / ARC_BLOCK_SIZE],
                           entry % ARC_BLOCK_SIZE};
}

ARC_INLINE arc_kinetics arc_start_in_queue(const arc_flight_queue *queue, size_t i,
                                           uint32_t dimensions) {
    const float(*c)[ARC_QUEUE_COLUMN] = queue->start;
    return dimensions == 3
               ? (arc_kinetics){{c[0][i], c[1][i], c[2][i]}, {c[3][i], c[4][i], c[5][i]}}
               : (arc_kinetics){{c[0][i], c[1][i], 0}, {c[2][i], c[3][i], 0}};
}

// How many more it can take before they must be paired.
ARC_INLINE uint32_t arc_queue_room(const arc_flight_queue *queue) {
    return ARC_MAX_SEGMENTS - (queue->count - queue->paired);
}

ARC_INLINE void arc_prefetch_queue(const arc_flight_queue *queue) {
    arc_prefetch(&queue->count);
    arc_prefetch(&queue->dimensions);
    arc_prefetch(queue->entries);
    for (size_t column = 0; column < ARC_COUNT_OF(queue->start); column++) {
        arc_prefetch(queue->start[column]);
    }
}

void arc_open_queue(arc_flight_queue *queue, const arc_step_context *context);

// Queues those of a block that the kernel has noticed, and those that are `due`, which
// may be null. The block has that `number` in the task. Returns how
// many of its words there was room for.
uint32_t arc_queue_block(arc_flight_queue *queue, arc_isa isa, const arc_integration *integration,
                         arc_block_flight *flight, const arc_bitset *due, uint32_t number);

// Forgets the paired entries.
void arc_drop_paired(arc_flight_queue *queue);

// queue_pairs.c. Pairs the newest entries, and drops those that are clear and not due. If the kind
// pierces or senses, a list that is not due leaves out what its projectile remembers.
void arc_pair_queue(const arc_step_context *context, const arc_integration *integration,
                    arc_block *const *blocks, arc_flight_queue *queue);

#endif
