// A proxy stands in for a collider, or a part of one, while culling. That lies within all three of
// a box, a sphere and a slab, which between them fit most shapes closely and are cheap to test.
#ifndef ARC_COLLISION_PROXY_H
#define ARC_COLLISION_PROXY_H

#include "collision/shapes/aabb.h"
#include "collision/shapes/geometry.h"

// Culling is done in float, so it allows this share of any magnitude involved: 16 to 32 ULPs, well
// above its own rounding and the skin of a point projectile together.
#define ARC_CULL_MARGIN 0x1p-19

typedef enum arc_proxy_type {
    ARC_PROXY_PRIMITIVE, // one, which is `part`
    ARC_PROXY_GEOMETRY,  // the parts of a still geometry, below the node `part` if it has a BVH
    ARC_PROXY_MOVING_GEOMETRY // which of whose parts are near depends on the time
} arc_proxy_type;

#define ARC_MANY_PRIMITIVES ARC_PRIMITIVE_TYPES

// Rows of four floats, as the kernels fetch them, in one cache line.
typedef struct arc_proxy {
    float centre[3], radius;
    float half[3], low;    // the box; and the slab, from `low`
    float normal[3], high; // to `high` along its normal, measured from the centre
    uint32_t slot, part;
    uint32_t layer_bit; // 0 if the slot is free, or the body is on no layer
    uint8_t type;
    uint8_t primitive; // an arc_primitive_type, or ARC_MANY_PRIMITIVES for a geometry that moves
    bool is_plane;
    bool in_cells; // for a grid that is being built
} arc_proxy;

// Whether its proxy is the sphere of its extent, carried along its move.
ARC_INLINE bool arc_has_round_proxy(const arc_body *body) {
    return body->shape == ARC_SHAPE_SPHERE || body->turning;
}

// For any other body.
void arc_proxy_of_shape(const arc_body *body, uint32_t dimensions, arc_proxy *proxy);

ARC_INLINE void arc_name_proxy(const arc_body *body, uint32_t part, arc_proxy *proxy) {
    const bool is_whole = body->moving && arc_has_parts(body);
    const arc_proxy_type of_parts = is_whole ? ARC_PROXY_MOVING_GEOMETRY : ARC_PROXY_GEOMETRY;
    proxy->slot = arc_slot_of(body->id);
    proxy->part = is_whole ? ARC_EVERY_PART : part;
    proxy->layer_bit = (uint32_t)(body->id && arc_is_on(body, ARC_ALL_LAYERS)) << body->layer;
    proxy->type = (uint8_t)(arc_has_parts(body) ? of_parts : ARC_PROXY_PRIMITIVE);
    proxy->primitive = (uint8_t)(is_whole ? ARC_MANY_PRIMITIVES : arc_primitive_type_of(body));
    proxy->is_plane = body->shape == ARC_SHAPE_PLANE;
}

// Sets the sphere and the box, along the first `axes`, for a body that lies within `extent` of its
// position as it moves. Crowds of spheres and turning hit boxes need that at every step, so it is
// done in floats.
ARC_INLINE void arc_bound_round_body(const arc_body *body, float extent, uint32_t axes,
                                     arc_proxy *proxy) {
    const float from[3] = {body->start.position.x, body->start.position.y, body->start.position.z};
    const float to[3] = {body->position.x, body->position.y, body->position.z};
    float half_travel[3];
    float magnitude = extent;
    float stretch = 0; // at least half the length of its travel
    ARC_UNROLLED for (uint32_t axis = 0; axis < axes; axis++) {
        const float centre = proxy->centre[axis] = (from[axis] + to[axis]) / 2;
        half_travel[axis] = arc_absf(to[axis] - from[axis]) / 2;
        magnitude += arc_absf(centre) + half_travel[axis];
        stretch += half_travel[axis];
    }
    const float radius = extent + magnitude * (float)ARC_CULL_MARGIN + 1e-15f;
    ARC_UNROLLED for (uint32_t axis = 0; axis < axes; axis++) {
        proxy->half[axis] = radius + half_travel[axis];
    }
    proxy->radius = radius + stretch;
}

// Covers all that the body passes through in the next step.
ARC_INLINE void arc_proxy_of_body(const arc_body *body, uint32_t dimensions, arc_proxy *proxy) {
    if (!arc_has_round_proxy(body)) {
        arc_proxy_of_shape(body, dimensions, proxy);
        return;
    }
    arc_bound_round_body(body, body->shape == ARC_SHAPE_PLANE ? (float)ARC_ENDLESS : body->extent,
                         3, proxy);
    proxy->normal[0] = proxy->normal[1] = proxy->normal[2] = 0; // so the slab holds everything
    proxy->high = proxy->radius;
    proxy->low = -proxy->high;
    arc_name_proxy(body, 0, proxy);
}

// These are for a body that stands still: one of its tiles; one child of a node of its BVH; and
// a square of its heightfield, with up to `span` cells along each side.
void arc_proxy_of_tile(const arc_body *body, uint32_t part, const arc_primitive *tile,
                       arc_proxy *proxy);
void arc_proxy_of_child(const arc_body *body, uint32_t node, uint32_t child, arc_proxy *proxy);
void arc_proxy_of_patch(const arc_body *body, uint32_t column, uint32_t row, uint32_t span,
                        arc_proxy *proxy);

ARC_INLINE arc_aabb arc_proxy_aabb(const arc_proxy *proxy) {
    arc_aabb bounds;
    ARC_UNROLLED for (int axis = 0; axis < 3; axis++) {
        bounds.min[axis] = proxy->centre[axis] - proxy->half[axis];
        bounds.max[axis] = proxy->centre[axis] + proxy->half[axis];
    }
    return bounds;
}

ARC_INLINE arc_aabb arc_bounds_of_body(uint32_t dimensions, const arc_body *body) {
    arc_proxy proxy;
    arc_proxy_of_body(body, dimensions, &proxy);
    return arc_proxy_aabb(&proxy);
}

#endif
