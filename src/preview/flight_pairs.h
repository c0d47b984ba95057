// Finds, for a block of free flights at once, the few colliders that each can touch, and when. It
// only culls: a trace that sweeps these alone has the bits of one that searches the whole scene.
#ifndef ARC_PREVIEW_SHORTLIST_H
#define ARC_PREVIEW_SHORTLIST_H

#include "collision/scene.h"
#include "flight/motion.h"

#define ARC_SHORTLIST_BITS 6
#define ARC_SHORTLIST_FLIGHTS (1u << ARC_SHORTLIST_BITS)
#define ARC_MOST_PROSPECTS (8 * ARC_SHORTLIST_FLIGHTS)

// Prospects, in no order. Each is a flight and a collider, which are clear of each other before
// `early` and after `late`, in seconds from the launch. Planes are in no tree, and so not here.
typedef struct arc_shortlists {
    uint32_t count;
    uint32_t flights[ARC_MOST_PROSPECTS + ARC_MAX_LANES];
    uint32_t slots[ARC_MOST_PROSPECTS + ARC_MAX_LANES];
    uint32_t early[ARC_MOST_PROSPECTS + ARC_MAX_LANES]; // the bits of floats
    uint32_t late[ARC_MOST_PROSPECTS + ARC_MAX_LANES];
    bool crowded[ARC_SHORTLIST_FLIGHTS]; // not all of this flight's prospects fitted
} arc_shortlists;

#define ARC_MOST_BOUGHS 64u

typedef struct arc_bough {
    arc_aabb bounds;
    uint32_t pair; // its node's number, shifted to make room for a flight's
} arc_bough;

// Nodes that share out a tree's leaves. Every flight is tested against each, which costs less than
// walking down to them.
typedef struct arc_boughs {
    uint32_t count, leaf_count;
    arc_bough all[ARC_MOST_BOUGHS]; // the leaves first
} arc_boughs;

// Takes as many as are worth it for this many flights.
void arc_choose_boughs(const arc_bvh *tree, uint32_t flights, arc_boughs *boughs);

typedef struct arc_launches {
    const arc_vec3 *starts, *velocities;
    uint32_t count; // 1 to ARC_SHORTLIST_FLIGHTS
    arc_forces forces;
    double radius, time;
} arc_launches;

// Whether floats can bound a flight of this many seconds under these forces.
bool arc_shortlist_suits(const arc_forces *forces, double time);

// `isa` has passed arc_isa_choose.
void arc_shortlist(const arc_scene *scene, const arc_boughs *boughs, const arc_launches *launches,
                   arc_isa isa, arc_shortlists *lists);

#endif
