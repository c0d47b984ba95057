// A primitive is a convex shape in its collider's frame, which the collider's radius grows all
// round. A collider is one primitive, or with a geometry, one for each part.
#ifndef ARC_COLLISION_PRIMITIVE_H
#define ARC_COLLISION_PRIMITIVE_H

#include "collision/shapes/body.h"

typedef enum arc_primitive_type {
    ARC_PRIMITIVE_POINT,    // the origin
    ARC_PRIMITIVE_BOX,      // half extents `a`, centred on `b`
    ARC_PRIMITIVE_SEGMENT,  // from `a` to `b`
    ARC_PRIMITIVE_PLANE,    // through the origin, with unit normal `a`
    ARC_PRIMITIVE_TRIANGLE, // `a`, `b` and `c`
    ARC_PRIMITIVE_POLYGON,  // the points of `polygon`, anticlockwise in the xy plane
    ARC_PRIMITIVE_TYPES
} arc_primitive_type;

typedef struct arc_primitive {
    dvec a, b, c;
    const struct arc_stored_geometry *polygon;
    arc_primitive_type type;
} arc_primitive;

// In 2D a box has no top or bottom for a point inside it to leave by.
#define ARC_ENDLESS 1e18

#endif
