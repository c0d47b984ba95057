// Axis-aligned bounding boxes.
#ifndef ARC_COLLISION_AABB_H
#define ARC_COLLISION_AABB_H

#include "base/vector.h"

typedef struct arc_aabb {
    float min[3], max[3];
} arc_aabb;

#define ARC_EMPTY_AABB ((arc_aabb){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

ARC_INLINE dvec arc_widen_row(const float row[3]) { return (dvec){row[0], row[1], row[2]}; }

ARC_INLINE bool arc_aabb_is_empty(const arc_aabb *box) { return box->min[0] > box->max[0]; }

ARC_INLINE bool arc_aabb_contains(const arc_aabb *outer, const arc_aabb *inner) {
    uint32_t holds = 1;
    for (int axis = 0; axis < 3; axis++) {
        holds &= (uint32_t)(outer->min[axis] <= inner->min[axis]) &
                 (uint32_t)(inner->max[axis] <= outer->max[axis]);
    }
    return holds;
}

ARC_INLINE bool arc_aabbs_overlap(const arc_aabb *a, const arc_aabb *b) {
    uint32_t overlap = 1;
    for (int axis = 0; axis < 3; axis++) {
        overlap &=
            (uint32_t)(a->min[axis] <= b->max[axis]) & (uint32_t)(b->min[axis] <= a->max[axis]);
    }
    return overlap;
}

ARC_INLINE arc_aabb arc_aabb_union(const arc_aabb *a, const arc_aabb *b) {
    arc_aabb both;
    for (int axis = 0; axis < 3; axis++) {
        both.min[axis] = a->min[axis] < b->min[axis] ? a->min[axis] : b->min[axis];
        both.max[axis] = a->max[axis] > b->max[axis] ? a->max[axis] : b->max[axis];
    }
    return both;
}

// Half the surface area, to which the chance that a random line meets the box is in proportion.
ARC_INLINE double arc_aabb_area(const arc_aabb *box) {
    const double x = box->max[0] - box->min[0];
    const double y = box->max[1] - box->min[1];
    const double z = box->max[2] - box->min[2];
    return x * y + y * z + z * x;
}

#endif
