// A proxy stands in for a collider while culling. The collider lies within all three of a box, a
// sphere and a slab, which between them fit most shapes closely and are cheap to test in lanes.
#ifndef ARC_COLLISION_PROXY_H
#define ARC_COLLISION_PROXY_H

#include "collision/broad_phase/bvh.h"
#include "collision/shapes/primitive.h"

// Culling is done in float, so it allows this share of any magnitude involved: 16 to 32 spacings,
// well above its own rounding and the skin of a point projectile together.
#define ARC_CULL_MARGIN 0x1p-19

// A cluster is one proxy around a few neighbouring triangles, whose own proxies follow each other.
#define ARC_MAX_CLUSTER 8u

#define ARC_MANY_PRIMITIVES UINT8_MAX

// Rows of four floats, as the kernels fetch them, in one cache line.
typedef struct arc_proxy {
    float centre[3], radius;
    float half[3], low;    // the box; and the slab, from `low`
    float normal[3], high; // to `high` along its normal, measured from the centre
    arc_id collider;
    uint32_t part; // or ARC_EVERY_PART; for a cluster, its first member's number
    uint8_t layer;
    uint8_t primitive; // its arc_primitive_type, or ARC_MANY_PRIMITIVES
    uint8_t members;   // of a cluster; else 0
    uint8_t rank;      // the grid's
} arc_proxy;

// Covers all that the body passes through in the next step.
arc_proxy arc_proxy_of_body(const arc_body *body, uint32_t dimensions);

// For one primitive of a body that has geometry and stands still.
arc_proxy arc_proxy_of_part(const arc_body *body, uint32_t part, const arc_primitive *primitive);

// For up to ARC_MAX_CLUSTER of its triangles, whose own proxies are numbered from `first`.
arc_proxy arc_proxy_of_cluster(const arc_body *body, uint32_t first,
                               const arc_primitive *primitives, uint32_t count);

// For a square of a level heightfield, with up to `span` cells along each side.
arc_proxy arc_proxy_of_patch(const arc_body *body, uint32_t column, uint32_t row, uint32_t span);

arc_aabb arc_proxy_aabb(const arc_proxy *proxy);

#endif
