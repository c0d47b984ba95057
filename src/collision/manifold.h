// A contact manifold: the surfaces that a sphere lies against at one moment. It is found afresh
// whenever it is needed, so it never goes stale and no snapshot holds one.
#ifndef ARC_COLLISION_MANIFOLD_H
#define ARC_COLLISION_MANIFOLD_H

#include "collision/broad_phase/pairs.h"
#include "collision/narrow_phase/contact.h"

#define ARC_MAX_SUPPORTS 4u

// Every triangle round a vertex is equally near, so more are gathered than are kept.
#define ARC_GATHERED_SUPPORTS 10u

typedef struct arc_support {
    dvec normal;
    double distance;     // from the sphere's centre to the surface
    uint32_t slot, part; // the slot is ARC_NO_SLOT for a plane that is in no scene
    bool on_edge;
} arc_support;

typedef struct arc_manifold {
    uint32_t count;
    arc_support supports[ARC_GATHERED_SUPPORTS]; // nearest first
} arc_manifold;

// Measures one primitive from `point`, at a `moment` of the step. A point that lies exactly on it
// is taken to be on the side that `pull` presses. False for a tile that has gone.
bool arc_measure_support(const arc_scene *scene, uint32_t slot, uint32_t part, double moment,
                         dvec point, dvec pull, arc_support *support);

// Gathers the primitives within a `probe`, which is a sweep that stands still, with the pull as its
// acceleration. `list` is its list among `pairs`, or ARC_UNLISTED.
void arc_gather_supports(const arc_scene *scene, const arc_sweep *probe, const arc_pair *pairs,
                         uint32_t list, arc_manifold *manifold);

// The order of adding does not matter, nor does adding a primitive twice.
void arc_manifold_add(arc_manifold *manifold, const arc_support *support);

// Keeps at most ARC_MAX_SUPPORTS that face different ways. It drops internal edges, which stand out
// by no more than `slop` from a neighbour, and whose normals would cause ghost collisions.
void arc_manifold_reduce(arc_manifold *manifold, double slop);

#endif
