// Finds the first contacts of many sweeps from their candidate pairs. The pairs are sorted by the
// type of their primitive, so that each batch of the time-of-impact kernel has one.
#ifndef ARC_COLLISION_BATCH_SWEEP_H
#define ARC_COLLISION_BATCH_SWEEP_H

#include "collision/broad_phase/pairs.h"
#include "collision/sweep.h"
#include "collision/sweep_table.h"

// A sweep, and its first contact so far.
typedef struct arc_search {
    arc_sweep sweep;
    arc_contact first;
} arc_search;

// `lists` has each search's list among `pairs`, and none is empty.
void arc_sweep_batch(const arc_scene *scene, arc_search *const *searches, const uint16_t *lists,
                     uint32_t count, arc_pair *pairs);

// The same for `count` of a table's `rows`.
void arc_sweep_rows(const arc_scene *scene, arc_isa isa, arc_sweep_table *table,
                    const uint8_t *rows, const uint16_t *lists, uint32_t count, arc_pair *pairs);

#endif
