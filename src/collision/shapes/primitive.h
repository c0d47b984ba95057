// A primitive is a convex shape in its collider's frame. All that a sweep needs to know of one is
// how far a point is from it, and in which direction.
#ifndef ARC_COLLISION_PRIMITIVE_H
#define ARC_COLLISION_PRIMITIVE_H

#include "collision/shapes/body.h"

typedef enum arc_primitive_type {
    ARC_PRIMITIVE_POINT,    // the origin
    ARC_PRIMITIVE_BOX,      // half extents `a`, centred on `b`
    ARC_PRIMITIVE_SEGMENT,  // from `a` to `b`
    ARC_PRIMITIVE_PLANE,    // through the origin, with unit normal `a`
    ARC_PRIMITIVE_TRIANGLE, // `a`, `b` and `c`
    ARC_PRIMITIVE_POLYGON   // `corners`, anticlockwise in the xy plane
} arc_primitive_type;

typedef struct arc_primitive {
    arc_primitive_type type;
    uint32_t corner_count;
    double radius; // grows it all round
    dvec a, b, c;
    const arc_vec3 *corners;
} arc_primitive;

typedef struct arc_separation {
    double distance; // to the core, before `radius`; negative inside
    dvec normal;     // the way in which the distance grows
} arc_separation;

// In 2D a box has no top or bottom for a point inside it to leave by.
#define ARC_ENDLESS 1e18

// The one primitive of a body that has no geometry.
ARC_INLINE arc_primitive arc_primitive_of(const arc_body *body, uint32_t dimensions) {
    arc_primitive primitive = {.type = ARC_PRIMITIVE_POINT,
                               .radius = body->radius,
                               .a = dv_widen(body->a),
                               .b = dv_widen(body->b)};
    if (body->shape == ARC_SHAPE_BOX) {
        primitive.type = ARC_PRIMITIVE_BOX;
        primitive.a.z = dimensions == 3 ? primitive.a.z : ARC_ENDLESS;
    } else if (body->shape == ARC_SHAPE_CAPSULE) {
        primitive.type = ARC_PRIMITIVE_SEGMENT;
    } else if (body->shape == ARC_SHAPE_PLANE) {
        primitive.type = ARC_PRIMITIVE_PLANE;
        primitive.a = dv_unit_or(primitive.a, dv_zero());
    }
    return primitive;
}

arc_separation arc_separation_from(const arc_primitive *primitive, dvec point);

// Whether a gap with this normal is to a sharp edge or corner, which a neighbour may be hiding.
bool arc_primitive_edge_faces(const arc_primitive *primitive, dvec normal);

#endif
