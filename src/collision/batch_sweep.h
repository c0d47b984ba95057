// Finds the first contacts of many sweeps from their candidate pairs. The pairs are sorted by the
// type of their primitive, so that each batch of the time-of-impact kernel has one.
#ifndef ARC_COLLISION_BATCH_SWEEP_H
#define ARC_COLLISION_BATCH_SWEEP_H

#include "collision/broad_phase/pairs.h"
#include "collision/sweep.h"

// A sweep, and its first contact so far.
typedef struct arc_search {
    arc_sweep sweep;
    arc_contact first;
} arc_search;

// `lists` has each search's list among `pairs`.
void arc_sweep_batch(const arc_scene *scene, arc_search *const *searches, const uint16_t *lists,
                     uint32_t count, arc_pair *pairs);

#endif
