#include "collision/shapes/primitive.h"

// `offset` runs from the nearest point of a primitive. If it has no length, the way out is across
// `along`.
ARC_INLINE arc_separation gap_from_offset(dvec offset, dvec along) {
    const double distance = dv_length(offset);
    return distance > 1e-100
               ? (arc_separation){distance,
                                  {offset.x / distance, offset.y / distance, offset.z / distance}}
               : (arc_separation){0, dv_perpendicular(along)};
}

static arc_separation gap_to_box(dvec half, dvec point) {
    const dvec beyond = dv_sub(dv_abs(point), half);
    if (arc_max(arc_max(beyond.x, beyond.y), beyond.z) > 0) {
        const dvec nearest = dv_min(dv_max(point, dv_scale(half, -1)), half);
        return gap_from_offset(dv_sub(point, nearest), dv_zero());
    }
    if (beyond.x >= beyond.y && beyond.x >= beyond.z) {
        return (arc_separation){beyond.x, {point.x < 0 ? -1 : 1, 0, 0}};
    }
    if (beyond.y >= beyond.z) {
        return (arc_separation){beyond.y, {0, point.y < 0 ? -1 : 1, 0}};
    }
    return (arc_separation){beyond.z, {0, 0, point.z < 0 ? -1 : 1}};
}

static arc_separation gap_to_segment(dvec a, dvec b, dvec point) {
    const dvec edge = dv_sub(b, a);
    const dvec from_a = dv_sub(point, a);
    const double progress = dv_dot(from_a, edge);
    const double square = dv_dot(edge, edge);
    if (progress <= 0) {
        return gap_from_offset(from_a, edge);
    }
    if (progress >= square) {
        return gap_from_offset(dv_sub(point, b), edge);
    }
    // Unlike a subtraction, two cross products leave the offset square to the edge however short.
    const dvec offset = dv_cross(dv_cross(edge, from_a), edge);
    return gap_from_offset(dv_scale(offset, 1 / square), edge);
}

// Over the face, the gap is to its plane. Elsewhere it is to an edge that the point lies beyond.
static arc_separation gap_to_triangle(const arc_primitive *primitive, dvec point) {
    const dvec corners[4] = {primitive->a, primitive->b, primitive->c, primitive->a};
    const dvec ab = dv_sub(primitive->b, primitive->a);
    const dvec ac = dv_sub(primitive->c, primitive->a);
    const dvec across = dv_cross(ab, ac);
    const bool sliver = dv_dot(across, across) <= 1e-20 * dv_dot(ab, ab) * dv_dot(ac, ac);
    arc_separation nearest = {DBL_MAX, dv_zero()};
    for (int i = 0; i < 3; i++) {
        const dvec outward = dv_cross(dv_sub(corners[i + 1], corners[i]), across);
        if (sliver || dv_dot(dv_sub(point, corners[i]), outward) > 0) {
            const arc_separation gap = gap_to_segment(corners[i], corners[i + 1], point);
            nearest = gap.distance < nearest.distance ? gap : nearest;
        }
    }
    if (nearest.distance < DBL_MAX) {
        return nearest;
    }
    const dvec normal = dv_unit_or(across, (dvec){0, 1, 0});
    const double height = dv_dot(dv_sub(point, primitive->a), normal);
    return (arc_separation){arc_abs(height), height < 0 ? dv_scale(normal, -1) : normal};
}

static arc_separation gap_to_polygon(const arc_primitive *primitive, dvec point) {
    arc_separation outside = {DBL_MAX, dv_zero()};
    arc_separation inside = {-DBL_MAX, {0, 1, 0}};
    dvec from = dv_widen(primitive->corners[primitive->corner_count - 1]);
    for (uint32_t i = 0; i < primitive->corner_count; i++) {
        const dvec to = dv_widen(primitive->corners[i]);
        const dvec outward = dv_perpendicular(dv_sub(from, to));
        const double height = dv_dot(dv_sub(point, from), outward);
        if (height > 0 && height < outside.distance) {
            const arc_separation gap = gap_to_segment(to, from, point);
            outside = gap.distance < outside.distance ? gap : outside;
        }
        inside = height > inside.distance ? (arc_separation){height, outward} : inside;
        from = to;
    }
    return inside.distance > 0 ? outside : inside;
}

arc_separation arc_separation_from(const arc_primitive *primitive, dvec point) {
    switch (primitive->type) {
    case ARC_PRIMITIVE_BOX:
        return gap_to_box(primitive->a, dv_sub(point, primitive->b));
    case ARC_PRIMITIVE_SEGMENT:
        return gap_to_segment(primitive->a, primitive->b, point);
    case ARC_PRIMITIVE_PLANE:
        return (arc_separation){dv_dot(point, primitive->a), primitive->a};
    case ARC_PRIMITIVE_TRIANGLE:
        return gap_to_triangle(primitive, point);
    case ARC_PRIMITIVE_POLYGON:
        return gap_to_polygon(primitive, point);
    default:
        return gap_from_offset(point, dv_zero());
    }
}

// A normal that leans less than this from a face's is that face's.
#define LEAST_LEAN 0x1p-36

static bool leans_along(dvec normal, dvec edge) {
    const double lean = dv_dot(normal, edge);
    return lean * lean > LEAST_LEAN * LEAST_LEAN * dv_dot(edge, edge);
}

static bool polygon_corner_faces(const arc_primitive *primitive, dvec normal) {
    dvec from = dv_widen(primitive->corners[primitive->corner_count - 1]);
    for (uint32_t i = 0; i < primitive->corner_count; i++) {
        const dvec edge = dv_sub(dv_widen(primitive->corners[i]), from);
        if (dv_cross(normal, edge).z > 0 && !leans_along(normal, edge)) {
            return false;
        }
        from = dv_widen(primitive->corners[i]);
    }
    return true;
}

bool arc_primitive_edge_faces(const arc_primitive *primitive, dvec normal) {
    switch (primitive->type) {
    case ARC_PRIMITIVE_BOX:
        return dv_dot(dv_abs(normal), dv_splat(1)) > dv_largest(normal) + LEAST_LEAN;
    case ARC_PRIMITIVE_SEGMENT:
        return leans_along(normal, dv_sub(primitive->b, primitive->a));
    case ARC_PRIMITIVE_TRIANGLE:
        return leans_along(normal, dv_sub(primitive->b, primitive->a)) ||
               leans_along(normal, dv_sub(primitive->c, primitive->a));
    case ARC_PRIMITIVE_POLYGON:
        return polygon_corner_faces(primitive, normal);
    default:
        return false;
    }
}
