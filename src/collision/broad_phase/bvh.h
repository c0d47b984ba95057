// A dynamic bounding volume hierarchy: a binary tree of AABBs that takes insertions, moves and
// removals. It only culls, so no result depends on its shape.
#ifndef ARC_COLLISION_BVH_H
#define ARC_COLLISION_BVH_H

#include "base/memory.h"
#include "collision/shapes/aabb.h"

#define ARC_NO_NODE UINT32_MAX

typedef struct arc_node {
    arc_aabb bounds;
    uint32_t children[2]; // a leaf has its item, and ARC_NO_NODE
    uint32_t parent;      // or the next free node
    uint32_t leaves;      // below it, itself included
} arc_node;

typedef struct arc_bvh {
    arc_node *nodes;
    uint32_t *order; // room to sort the leaves
    uint32_t node_capacity, order_capacity;
    uint32_t nodes_used; // the rest have never been handed out
    uint32_t root, first_free;
    uint32_t wear; // by insertions and moves, since the last rebuild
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

// Builds the whole tree afresh. The leaves keep their numbers.
void arc_bvh_rebuild(arc_bvh *tree);

// Called for an item that a walk meets. Returns how much of the segment is still of interest.
typedef double arc_visitor(void *context, uint32_t item);

// A search for the items within `pad` of a segment, as far as the fraction `limit` of it. Nearer
// items tend to come first.
typedef struct arc_walk {
    dvec from, to;
    double pad, limit;
    arc_visitor *visit;
    void *context;
} arc_walk;

void arc_bvh_walk(const arc_bvh *tree, const arc_walk *asked);

#endif
