#include "preview/flight_pairs.h"

#include "base/check.h"
#include "base/lanes/lanes.h"

#define SHORTLIST_LONGEST_TIME 1e4
#define SHORTLIST_MOST_FADING 128 // drag times time
#define SERIES_FADING (1.0 / 32)  // up to which three terms give the drop to a float's precision

// This share of a flight's magnitude is far above all the rounding in the kernel.
#define SHORTLIST_MARGIN 0x1p-15f

// The most pairs in a queue. A queue has room for two more stores of whole lanes.
#define MOST_PAIRS (8 * ARC_SHORTLIST_FLIGHTS)
#define SHORTLIST_ROOM (MOST_PAIRS + 2 * ARC_MAX_LANES)

// A pair is a flight's number, under that of a node of the tree.
_Static_assert(ARC_SLOT_BITS + 1 + ARC_SHORTLIST_BITS <= 32, "a pair fits a word");

// Each of these is a pair for the same flight with the two children of a node that it meets.
typedef struct fork_queue {
    uint32_t pairs[2][SHORTLIST_ROOM];
    uint32_t count;
} fork_queue;

typedef struct fork_offsets {
    uint32_t flights[SHORTLIST_ROOM], nodes[2][SHORTLIST_ROOM];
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

typedef struct shortlist_job {
    const arc_node *nodes;
    const arc_boughs *boughs;
    uint32_t root, count;
    float pull[3], drag, radius;
    float time, whole_drop;
    float first_share; // of a time, which `doublings` bring back to the whole
    uint32_t doublings;
    flight_rows flights[ARC_SHORTLIST_FLIGHTS];
    fork_queue forks[2];
    uint32_t leaves[SHORTLIST_ROOM];
    uint32_t leaf_count;
    arc_shortlists *lists;
} shortlist_job;

ARC_INLINE uint32_t flight_of_pair(uint32_t pair) { return pair & (ARC_SHORTLIST_FLIGHTS - 1); }

static void give_up_on_pairs(arc_shortlists *lists, const uint32_t *pairs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        lists->crowded[flight_of_pair(pairs[i])] = true;
    }
}

static const uint32_t shortlist_lanes[ARC_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                        8, 9, 10, 11, 12, 13, 14, 15};

#define ARC_KERNEL_FILE "preview/flight_pairs_kernel.h"
#include "base/lanes/for_each.h"

// In proportion to the chance that a flight meets the node, or below 0 for a leaf.
static double worth_of_opening(const arc_node *node) {
    const dvec size = dv_sub(arc_widen_row(node->bounds.max), arc_widen_row(node->bounds.min));
    return node->leaves == 1 ? -1 : size.x * size.y + size.y * size.z + size.z * size.x;
}

void arc_choose_boughs(const arc_bvh *tree, uint32_t flights, arc_boughs *boughs) {
    boughs->count = boughs->leaf_count = 0;
    if (tree->root == ARC_NO_NODE) {
        return;
    }
    uint32_t nodes[ARC_MOST_BOUGHS];
    double worth[ARC_MOST_BOUGHS];
    worth[0] = worth_of_opening(&tree->nodes[tree->root]);
    nodes[boughs->count++] = tree->root;
    while (boughs->count < ARC_MOST_BOUGHS && boughs->count < flights / 4) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < boughs->count; i++) {
            best = worth[i] > worth[best] ? i : best;
        }
        if (worth[best] < 0) {
            break;
        }
        const arc_node *opened = &tree->nodes[nodes[best]];
        const uint32_t places[2] = {best, boughs->count++};
        for (int side = 0; side < 2; side++) {
            nodes[places[side]] = opened->children[side];
            worth[places[side]] = worth_of_opening(&tree->nodes[opened->children[side]]);
        }
    }
    uint32_t last = boughs->count;
    for (uint32_t i = 0; i < boughs->count; i++) {
        const arc_node *node = &tree->nodes[nodes[i]];
        boughs->all[node->leaves == 1 ? boughs->leaf_count++ : --last] =
            (arc_bough){node->bounds, nodes[i] << ARC_SHORTLIST_BITS};
    }
}

bool arc_shortlist_suits(const arc_forces *forces, double time) {
    return time <= SHORTLIST_LONGEST_TIME && forces->drag * time <= SHORTLIST_MOST_FADING;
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

void arc_shortlist(const arc_scene *scene, const arc_boughs *boughs, const arc_launches *launches,
                   arc_isa isa, arc_shortlists *lists) {
    static void (*const kernels[ARC_ISA_COUNT])(shortlist_job *) = ARC_KERNEL_TABLE(shortlist);
    lists->count = 0;
    arc_fill_bytes(lists->crowded, 0, sizeof lists->crowded);
    if (scene->bvh.root == ARC_NO_NODE) {
        return;
    }
    shortlist_job job;
    job.nodes = scene->bvh.nodes;
    job.boughs = boughs;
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
