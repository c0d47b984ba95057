#include "preview/flight_pairs.h"

#include "base/check.h"
#include "base/lanes/lanes.h"

#define PAIRING_LONGEST_TIME 1e4
#define PAIRING_MOST_FADING 128  // drag times time
#define SERIES_FADING (1.0 / 32) // up to which three terms give the drop to a float's precision

// This share of a flight's magnitude is far above all the rounding in the kernel.
#define PAIRING_MARGIN 0x1p-15f

// The most pairs in a queue. A queue has room for two more stores of whole lanes.
#define MOST_PAIRS (8 * ARC_FLIGHTS_AT_ONCE)
#define PAIR_QUEUE_ROOM (MOST_PAIRS + 2 * ARC_MAX_LANES)

// A pair is a flight's number, under that of a node of the tree.
_Static_assert(ARC_SLOT_BITS + 1 + ARC_FLIGHT_BITS <= 32, "a pair fits a word");

// Each of these is a pair for the same flight with the two children of a node that it meets.
typedef struct fork_queue {
    uint32_t pairs[2][PAIR_QUEUE_ROOM];
    uint32_t count;
} fork_queue;

typedef struct fork_offsets {
    uint32_t flights[PAIR_QUEUE_ROOM], nodes[2][PAIR_QUEUE_ROOM];
} fork_offsets;

// Rows of four floats, as the kernel fetches them.
typedef struct flight_rows {
    float position[3], early;
    float velocity[3], late; // outside `early` to `late` it is clear of the whole tree

    // A box that holds the flight and moves evenly, as a share runs from 0 to 1.
    float low[3], unused_low;
    float high[3], unused_high;
    float per_travel[3], unused_travel;
} flight_rows;

typedef struct pairing_job {
    const arc_node *nodes;
    const arc_subtrees *subtrees;
    uint32_t root, count;
    float pull[3], drag, radius;
    float time, whole_drop;
    float first_share; // of a time, which `doublings` bring back to the whole
    uint32_t doublings;
    flight_rows flights[ARC_FLIGHTS_AT_ONCE];
    fork_queue forks[2];
    uint32_t leaves[PAIR_QUEUE_ROOM];
    uint32_t leaf_count;
    arc_flight_pairs *lists;
} pairing_job;

ARC_INLINE uint32_t flight_of_pair(uint32_t pair) { return pair & (ARC_FLIGHTS_AT_ONCE - 1); }

static void give_up_on_pairs(arc_flight_pairs *lists, const uint32_t *pairs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        lists->crowded |= (uint64_t)1 << flight_of_pair(pairs[i]);
    }
}

#define ARC_KERNEL_FILE "preview/flight_pairs_kernel.h"
#include "base/lanes/for_each.h"

// In proportion to the chance that a flight meets the node, or below 0 for a leaf.
static double worth_of_opening(const arc_node *node) {
    const dvec size = dv_sub(arc_widen_row(node->bounds.max), arc_widen_row(node->bounds.min));
    return node->leaves == 1 ? -1 : size.x * size.y + size.y * size.z + size.z * size.x;
}

static arc_subtree subtree_at(const arc_bvh *tree, uint32_t node) {
    const arc_aabb *bounds = &tree->nodes[node].bounds;
    arc_subtree subtree = {.pair = node << ARC_FLIGHT_BITS};
    for (int axis = 0; axis < 3; axis++) {
        const float half = (bounds->max[axis] - bounds->min[axis]) / 2;
        const float centre = subtree.centre[axis] = bounds->min[axis] + half;
        subtree.half[axis] = half + (half + arc_absf(centre)) * PAIRING_MARGIN;
    }
    return subtree;
}

void arc_choose_subtrees(const arc_bvh *tree, uint32_t flights, arc_subtrees *subtrees) {
    subtrees->count = subtrees->leaf_count = 0;
    if (tree->root == ARC_NO_NODE) {
        return;
    }
    uint32_t nodes[ARC_MOST_SUBTREES];
    double worth[ARC_MOST_SUBTREES];
    worth[0] = worth_of_opening(&tree->nodes[tree->root]);
    nodes[subtrees->count++] = tree->root;
    while (subtrees->count < ARC_MOST_SUBTREES && subtrees->count < flights / 4) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < subtrees->count; i++) {
            best = worth[i] > worth[best] ? i : best;
        }
        if (worth[best] < 0) {
            break;
        }
        const arc_node *opened = &tree->nodes[nodes[best]];
        const uint32_t positions[2] = {best, subtrees->count++};
        for (int side = 0; side < 2; side++) {
            nodes[positions[side]] = opened->children[side];
            worth[positions[side]] = worth_of_opening(&tree->nodes[opened->children[side]]);
        }
    }
    uint32_t last = subtrees->count;
    for (uint32_t i = 0; i < subtrees->count; i++) {
        const arc_node *node = &tree->nodes[nodes[i]];
        subtrees->all[node->leaves == 1 ? subtrees->leaf_count++ : --last] =
            subtree_at(tree, nodes[i]);
    }
}

bool arc_can_pair_flights(const arc_forces *forces, double time) {
    return time <= PAIRING_LONGEST_TIME && forces->drag * time <= PAIRING_MOST_FADING;
}

static void describe_flights(const arc_launches *launches, uint32_t dimensions, flight_rows *rows) {
    for (uint32_t i = 0; i < launches->count; i++) {
        const arc_vec3 p = arc_flatten(launches->starts[i], dimensions);
        const arc_vec3 v = arc_flatten(launches->velocities[i], dimensions);
        rows[i].position[0] = p.x;
        rows[i].position[1] = p.y;
        rows[i].position[2] = p.z;
        rows[i].velocity[0] = v.x;
        rows[i].velocity[1] = v.y;
        rows[i].velocity[2] = v.z;
        rows[i].early = 0;
        rows[i].late = (float)launches->time;
    }
}

void arc_find_flight_pairs(const arc_scene *scene, const arc_subtrees *subtrees,
                           const arc_launches *launches, arc_isa isa, arc_flight_pairs *lists) {
    static void (*const kernels[ARC_ISA_COUNT])(pairing_job *) = ARC_KERNEL_TABLE(pair_flights);
    lists->count = 0;
    lists->crowded = 0;
    if (scene->bvh.root == ARC_NO_NODE) {
        return;
    }
    pairing_job job;
    job.nodes = scene->bvh.nodes;
    job.subtrees = subtrees;
    job.root = scene->bvh.root;
    job.count = launches->count;
    job.lists = lists;
    job.drag = (float)launches->forces.drag;
    job.pull[0] = (float)launches->forces.pull.x;
    job.pull[1] = (float)launches->forces.pull.y;
    job.pull[2] = (float)launches->forces.pull.z;
    job.radius = (float)launches->radius;
    job.time = (float)launches->time;
    job.whole_drop = (float)arc_fade_after(launches->forces.drag, launches->time).drop;
    job.first_share = 1;
    job.doublings = 0;
    while (launches->forces.drag * launches->time * (double)job.first_share > SERIES_FADING) {
        job.first_share /= 2;
        job.doublings++;
    }
    describe_flights(launches, scene->dimensions, job.flights);
    kernels[isa](&job);
}
