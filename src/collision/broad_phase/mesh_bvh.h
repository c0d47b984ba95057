// The BVH of a mesh's triangles or a chain's edges. It never changes, so its nodes are wide, and a
// segment is tested against all the children of one at once.
#ifndef ARC_COLLISION_MESH_BVH_H
#define ARC_COLLISION_MESH_BVH_H

#include "collision/broad_phase/bvh.h"
#include "collision/shapes/geometry.h"

#define ARC_NODE_WIDTH 8u

// A child is a node's number, or this plus a part's, or ARC_NO_NODE after the last.
#define ARC_PART_CHILD 0x80000000u

// Each child lies within a box, and within a slab that is measured from the box's centre. Nodes are
// numbered depth first, so a subtree is a run of them.
typedef struct arc_mesh_node {
    float centre[3][ARC_NODE_WIDTH], half[3][ARC_NODE_WIDTH];
    float normal[3][ARC_NODE_WIDTH], low[ARC_NODE_WIDTH], high[ARC_NODE_WIDTH];
    uint32_t children[ARC_NODE_WIDTH];
} arc_mesh_node;

// Fills in the geometry's `nodes` and `subtree_sizes`. Can return ARC_OUT_OF_MEMORY.
arc_status arc_mesh_bvh_build(arc_stored_geometry *geometry, const arc_allocator *allocator);

void arc_mesh_bvh_walk(const arc_stored_geometry *geometry, uint32_t node, arc_isa isa,
                       const arc_walk *walk);

#endif
