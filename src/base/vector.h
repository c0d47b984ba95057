// Vectors and rotations in double. Public floats are widened on the way in and rounded once on the
// way out.
#ifndef ARC_BASE_VECTOR_H
#define ARC_BASE_VECTOR_H

#include "arcshot/base.h"
#include "base/maths.h"

typedef struct dvec {
    double x, y, z;
} dvec;

ARC_INLINE dvec dv_widen(arc_vec3 v) { return (dvec){v.x, v.y, v.z}; }
ARC_INLINE arc_vec3 dv_narrow(dvec v) { return (arc_vec3){(float)v.x, (float)v.y, (float)v.z}; }

// `v` as a space of 2 or 3 dimensions sees it.
ARC_INLINE arc_vec3 arc_flatten(arc_vec3 v, uint32_t dimensions) {
    return (arc_vec3){v.x, v.y, dimensions == 3 ? v.z : 0.0f};
}

ARC_INLINE dvec dv_zero(void) { return (dvec){0, 0, 0}; }
ARC_INLINE dvec dv_splat(double s) { return (dvec){s, s, s}; }
ARC_INLINE dvec dv_add(dvec a, dvec b) { return (dvec){a.x + b.x, a.y + b.y, a.z + b.z}; }
ARC_INLINE dvec dv_sub(dvec a, dvec b) { return (dvec){a.x - b.x, a.y - b.y, a.z - b.z}; }
ARC_INLINE dvec dv_scale(dvec v, double s) { return (dvec){v.x * s, v.y * s, v.z * s}; }

// a + b s
ARC_INLINE dvec dv_add_scaled(dvec a, dvec b, double s) { return dv_add(a, dv_scale(b, s)); }

ARC_INLINE double dv_dot(dvec a, dvec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

ARC_INLINE dvec dv_cross(dvec a, dvec b) {
    return (dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

ARC_INLINE dvec dv_abs(dvec v) { return (dvec){arc_abs(v.x), arc_abs(v.y), arc_abs(v.z)}; }

ARC_INLINE dvec dv_min(dvec a, dvec b) {
    return (dvec){arc_min(a.x, b.x), arc_min(a.y, b.y), arc_min(a.z, b.z)};
}

ARC_INLINE dvec dv_max(dvec a, dvec b) {
    return (dvec){arc_max(a.x, b.x), arc_max(a.y, b.y), arc_max(a.z, b.z)};
}

ARC_INLINE double dv_length(dvec v) { return arc_sqrt(dv_dot(v, v)); }

// The largest magnitude of a component.
ARC_INLINE double dv_largest(dvec v) {
    return arc_max(arc_max(arc_abs(v.x), arc_abs(v.y)), arc_abs(v.z));
}

ARC_INLINE bool dv_is_zero(dvec v) { return dv_largest(v) == 0; }

// `v` with length 1, or `fallback` if it has no direction.
ARC_INLINE dvec dv_unit_or(dvec v, dvec fallback) {
    const double square = dv_dot(v, v);
    return square > 1e-200 ? dv_scale(v, 1 / arc_sqrt(square)) : fallback;
}

// `v` less its part along the unit vector `normal`.
ARC_INLINE dvec dv_reject(dvec v, dvec normal) {
    return dv_add_scaled(v, normal, -dv_dot(v, normal));
}

// A unit vector square to `v`. It lies in the xy plane if `v` does.
ARC_INLINE dvec dv_perpendicular(dvec v) {
    return dv_unit_or((dvec){-v.y, v.x, 0}, (dvec){0, 1, 0});
}

// A unit quaternion.
typedef struct dquat {
    dvec axis; // scaled by the sine of half the angle
    double w;
} dquat;

// `q` is not zero.
ARC_INLINE dquat dq_widen(arc_quat q) {
    const dvec axis = {q.x, q.y, q.z};
    const double w = q.w;
    const double scale = 1 / arc_sqrt(dv_dot(axis, axis) + w * w);
    return (dquat){dv_scale(axis, scale), w * scale};
}

ARC_INLINE arc_quat dq_narrow(dquat q) {
    return (arc_quat){(float)q.axis.x, (float)q.axis.y, (float)q.axis.z, (float)q.w};
}

ARC_INLINE dquat dq_inverse(dquat q) { return (dquat){dv_scale(q.axis, -1), q.w}; }

// A turn by `angle` about the unit vector `axis`, from x towards y when the axis is z.
ARC_INLINE dquat dq_about(dvec axis, double angle) {
    double sine;
    double cosine;
    arc_sin_cos(angle / 2, &sine, &cosine);
    return (dquat){dv_scale(axis, sine), cosine};
}

// `first`, then `second`.
ARC_INLINE dquat dq_multiply(dquat second, dquat first) {
    const dvec blend = dv_add_scaled(dv_scale(first.axis, second.w), second.axis, first.w);
    return (dquat){dv_add(blend, dv_cross(second.axis, first.axis)),
                   second.w * first.w - dv_dot(second.axis, first.axis)};
}

ARC_INLINE dvec dq_rotate(dquat q, dvec v) {
    const dvec twice = dv_scale(dv_cross(q.axis, v), 2);
    return dv_add(dv_add_scaled(v, twice, q.w), dv_cross(q.axis, twice));
}

#endif
