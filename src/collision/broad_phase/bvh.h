// A binary tree of bounding boxes that takes insertions and removals, and rebuilds itself when they
// have worn it. It only culls: no result depends on its shape.
#ifndef ARC_COLLISION_TREE_H
#define ARC_COLLISION_TREE_H

#include "base/memory.h"
#include "base/vector.h"

#define ARC_NO_NODE UINT32_MAX

typedef struct arc_aabb {
    float min[3], max[3];
} arc_aabb;

#define ARC_EMPTY_AABB ((arc_aabb){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

ARC_INLINE dvec arc_widen_row(const float row[3]) { return (dvec){row[0], row[1], row[2]}; }

ARC_INLINE bool arc_aabb_contains(const arc_aabb *outer, const arc_aabb *inner) {
    uint32_t holds = 1;
    for (int axis = 0; axis < 3; axis++) {
        holds &= (uint32_t)(outer->min[axis] <= inner->min[axis]) &
                 (uint32_t)(inner->max[axis] <= outer->max[axis]);
    }
    return holds;
}

typedef struct arc_node {
    arc_aabb bounds;
    uint32_t children[2]; // a leaf has its item in the first
    uint32_t parent;      // or the next free node
    uint32_t leaves;      // below it, itself included
} arc_node;

typedef struct arc_bvh {
    arc_node *nodes;
    uint32_t *order; // room to sort the leaves
    uint32_t node_capacity, order_capacity;
    uint32_t nodes_used; // the rest have never been handed out
    uint32_t root, first_free;
    uint32_t wear; // by insertions and moves, since the last full build
} arc_bvh;

#define ARC_EMPTY_BVH ((arc_bvh){.root = ARC_NO_NODE, .first_free = ARC_NO_NODE})

// Makes room for `leaves` in all. Nothing else here allocates.
arc_status arc_bvh_reserve(arc_bvh *tree, const arc_allocator *allocator, uint32_t leaves);
void arc_bvh_release(arc_bvh *tree, const arc_allocator *allocator);

// Returns the new leaf, which keeps its number until it is removed.
uint32_t arc_bvh_insert(arc_bvh *tree, const arc_aabb *bounds, uint32_t item);
void arc_bvh_remove(arc_bvh *tree, uint32_t leaf);

// Gives a leaf other bounds, and returns its number, which may be another.
uint32_t arc_bvh_move(arc_bvh *tree, uint32_t leaf, const arc_aabb *bounds);

// Fills an empty tree with items 0 to `count` - 1, sooner and better than inserting them would.
typedef arc_aabb arc_bvh_source(const void *context, uint32_t item);
void arc_bvh_fill(arc_bvh *tree, uint32_t count, arc_bvh_source *bounds_of, const void *context);

// Called for an item that a query meets. Returns how much of the segment is still of interest.
typedef double arc_bvh_visitor(void *context, uint32_t item);

// Visits every item whose box, grown by `pad`, meets the segment within the fraction `limit`.
// Nearer ones tend to come first.
void arc_bvh_walk(const arc_bvh *tree, dvec from, dvec to, double pad, double limit,
                  arc_bvh_visitor *visit, void *context);

#endif
