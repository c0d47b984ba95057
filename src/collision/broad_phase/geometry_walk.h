// The mid phase: finding the parts of one geometry near a segment, in the geometry's own frame.
#ifndef ARC_COLLISION_GEOMETRY_WALK_H
#define ARC_COLLISION_GEOMETRY_WALK_H

#include "collision/broad_phase/bvh.h"
#include "collision/shapes/geometry.h"

#define ARC_ROOT_NODE 0u

// Visits the parts. Where the geometry has a BVH, those are the ones below `node`.
void arc_geometry_walk(const arc_stored_geometry *geometry, uint32_t node, arc_isa isa,
                       const arc_walk *walk);

#endif
