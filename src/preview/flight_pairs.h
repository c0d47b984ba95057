// Finds, for a block of free flights at once, the few colliders that each can touch, and when. It
// only culls: a trace that sweeps these alone has the bits of one that searches the whole scene.
#ifndef ARC_PREVIEW_FLIGHT_PAIRS_H
#define ARC_PREVIEW_FLIGHT_PAIRS_H

#include "collision/scene.h"
#include "flight/motion.h"

#define ARC_FLIGHT_BITS 6
#define ARC_FLIGHTS_AT_ONCE (1u << ARC_FLIGHT_BITS)
#define ARC_MOST_FLIGHT_PAIRS (8 * ARC_FLIGHTS_AT_ONCE)

// Candidate pairs, in no order. Each is a flight and a collider, which are clear of each other
// before `early` and after `late`, in seconds from the launch. Planes are in no tree, and so not
// here.
typedef struct arc_flight_pairs {
    uint32_t count;
    uint32_t flights[ARC_MOST_FLIGHT_PAIRS + ARC_MAX_LANES];
    uint32_t slots[ARC_MOST_FLIGHT_PAIRS + ARC_MAX_LANES];
    uint32_t early[ARC_MOST_FLIGHT_PAIRS + ARC_MAX_LANES]; // the bits of floats
    uint32_t late[ARC_MOST_FLIGHT_PAIRS + ARC_MAX_LANES];
    uint64_t crowded; // a bit for each flight, some of whose pairs did not fit
} arc_flight_pairs;

#define ARC_MOST_SUBTREES 64u

typedef struct arc_subtree {
    float centre[3], half[3];
    uint32_t pair; // its node's number, shifted to make room for a flight's
} arc_subtree;

// Nodes that share out a tree's leaves. Every flight is tested against each, which costs less than
// walking down to them.
typedef struct arc_subtrees {
    uint32_t count, leaf_count;
    arc_subtree all[ARC_MOST_SUBTREES]; // the leaves first
} arc_subtrees;

// Takes as many as are worth it for this many flights.
void arc_choose_subtrees(const arc_bvh *tree, uint32_t flights, arc_subtrees *subtrees);

typedef struct arc_launches {
    const arc_vec3 *starts, *velocities;
    uint32_t count; // 1 to ARC_FLIGHTS_AT_ONCE
    arc_forces forces;
    double radius, time;
} arc_launches;

// Whether floats can bound a flight of this many seconds under these forces.
bool arc_can_pair_flights(const arc_forces *forces, double time);

// `isa` has passed arc_isa_choose.
void arc_find_flight_pairs(const arc_scene *scene, const arc_subtrees *subtrees,
                           const arc_launches *launches, arc_isa isa, arc_flight_pairs *lists);

#endif
