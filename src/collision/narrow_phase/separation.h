// How far a point is from a convex primitive, and in which direction. That is all that the rest of
// the narrow phase knows of a shape.
#ifndef ARC_COLLISION_SEPARATION_H
#define ARC_COLLISION_SEPARATION_H

#include "collision/shapes/geometry.h"

typedef struct arc_separation {
    double distance; // to the primitive, before its collider's radius; negative inside
    dvec normal;     // the way in which the distance grows
    bool on_edge;    // the nearest point is a sharp edge or corner, which a neighbour may be hiding
} arc_separation;

// A normal that leans less than this from a face's is that face's.
#define ARC_LEAST_LEAN 0x1p-36

// `point` is in the primitive's frame.
arc_separation arc_separation_from(const arc_primitive *primitive, dvec point, uint32_t dimensions);

// A polygon's edges are a loop of any length, so the kernel calls this for each lane.
arc_separation arc_separation_from_polygon(const arc_stored_geometry *polygon, double x, double y);

#endif
