#include "support/scalar_sweep.h"

#define MAX_ADVANCES 4096

// `offset` runs from the nearest point of a primitive. If it has no length, the way out is across
// `along`.
static arc_separation by_offset(dvec offset, dvec along) {
    const double distance = dv_length(offset);
    return (arc_separation){distance, dv_unit_or(offset, dv_perpendicular(along)), false};
}

static arc_separation from_box(dvec half, dvec point) {
    const dvec beyond = dv_sub(dv_abs(point), half);
    if (arc_max(arc_max(beyond.x, beyond.y), beyond.z) > 0) {
        const dvec nearest = dv_min(dv_max(point, dv_scale(half, -1)), half);
        return by_offset(dv_sub(point, nearest), dv_zero());
    }
    if (beyond.x >= beyond.y && beyond.x >= beyond.z) {
        return (arc_separation){beyond.x, {point.x < 0 ? -1 : 1, 0, 0}, false};
    }
    if (beyond.y >= beyond.z) {
        return (arc_separation){beyond.y, {0, point.y < 0 ? -1 : 1, 0}, false};
    }
    return (arc_separation){beyond.z, {0, 0, point.z < 0 ? -1 : 1}, false};
}

static arc_separation from_segment(dvec a, dvec b, dvec point) {
    const dvec edge = dv_sub(b, a);
    const dvec from_a = dv_sub(point, a);
    const double progress = dv_dot(from_a, edge);
    const double square = dv_dot(edge, edge);
    if (progress <= 0) {
        return by_offset(from_a, edge);
    }
    if (progress >= square) {
        return by_offset(dv_sub(point, b), edge);
    }
    // Unlike a subtraction, two cross products leave the offset square to the edge however short.
    return by_offset(dv_scale(dv_cross(dv_cross(edge, from_a), edge), 1 / square), edge);
}

// Over the face, the distance is to its plane. Elsewhere it is to an edge that the point is beyond.
static arc_separation from_triangle(const arc_primitive *triangle, dvec point) {
    const dvec corners[4] = {triangle->a, triangle->b, triangle->c, triangle->a};
    const dvec across = dv_cross(dv_sub(corners[1], corners[0]), dv_sub(corners[2], corners[0]));
    arc_separation nearest = {DBL_MAX, dv_zero(), false};
    for (int i = 0; i < 3; i++) {
        const dvec outward = dv_cross(dv_sub(corners[i + 1], corners[i]), across);
        if (dv_dot(dv_sub(point, corners[i]), outward) > 0) {
            const arc_separation edge = from_segment(corners[i], corners[i + 1], point);
            nearest = edge.distance < nearest.distance ? edge : nearest;
        }
    }
    if (nearest.distance < DBL_MAX) {
        return nearest;
    }
    const dvec normal = dv_unit_or(across, (dvec){0, 1, 0});
    const double height = dv_dot(dv_sub(point, corners[0]), normal);
    return (arc_separation){arc_abs(height), height < 0 ? dv_scale(normal, -1) : normal, false};
}

static arc_separation from_polygon(const arc_stored_geometry *polygon, dvec point) {
    arc_separation outside = {DBL_MAX, dv_zero(), false};
    arc_separation inside = {-DBL_MAX, {0, 1, 0}, false};
    dvec from = dv_widen(polygon->points[polygon->point_count - 1]);
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        const dvec to = dv_widen(polygon->points[i]);
        const dvec outward = dv_perpendicular(dv_sub(from, to));
        const double height = dv_dot(dv_sub(point, from), outward);
        const arc_separation edge = from_segment(to, from, point);
        outside = edge.distance < outside.distance ? edge : outside;
        inside = height > inside.distance ? (arc_separation){height, outward, false} : inside;
        from = to;
    }
    return inside.distance > 0 ? outside : inside;
}

static arc_separation from_primitive(const arc_primitive *primitive, dvec point) {
    switch (primitive->type) {
    case ARC_PRIMITIVE_BOX:
        return from_box(primitive->a, dv_sub(point, primitive->b));
    case ARC_PRIMITIVE_SEGMENT:
        return from_segment(primitive->a, primitive->b, point);
    case ARC_PRIMITIVE_PLANE:
        return (arc_separation){dv_dot(point, primitive->a), primitive->a, false};
    case ARC_PRIMITIVE_TRIANGLE:
        return from_triangle(primitive, point);
    case ARC_PRIMITIVE_POLYGON:
        return from_polygon(primitive->polygon, point);
    default:
        return by_offset(point, dv_zero());
    }
}

// When a gap that closes as gap + rate t + bend t^2 / 2 first reaches 0, or DBL_MAX.
static double time_to_close(double gap, double rate, double bend) {
    const double discriminant = rate * rate - 2 * bend * gap;
    if (discriminant < 0 || (rate >= 0 && bend >= -1e-150)) {
        return DBL_MAX;
    }
    const double root = arc_sqrt(discriminant);
    return rate < 0 ? 2 * gap / (root - rate) : (root + rate) / -bend;
}

// The height over a plane that turns at w bends by n . (a - 2 w x v + w x (w x p)), and all that is
// new in that is bounded by a multiple of |w x n|.
static void allow_for_turn(const scalar_sweep *sweep, const arc_curve *now, dvec normal,
                           double *rate, double *bend) {
    const dvec spin = dv_scale(sweep->axis, sweep->angle);
    const double pull = dv_length(now->acceleration);
    const double speed = dv_length(now->velocity) + pull;
    const double arm = dv_length(now->position) + speed;
    *rate -= dv_dot(normal, dv_cross(spin, now->position));
    *bend -= dv_length(dv_cross(spin, normal)) * (pull + 2 * speed + arc_abs(sweep->angle) * arm);
}

scalar_contact sweep_scalar(const arc_primitive *primitive, const scalar_sweep *sweep) {
    const double tolerance = sweep->tolerance;
    arc_separation gap = from_primitive(primitive, sweep->path.position);
    if (gap.distance < sweep->reach - sweep->overlap_depth) {
        return (scalar_contact){OVERLAPS, 0, gap};
    }
    const double level = arc_min(gap.distance, sweep->reach) - 2 * tolerance;
    double fraction = 0;
    arc_curve now = sweep->path;
    for (int advance = 0; advance < MAX_ADVANCES; advance++) {
        const double height = gap.distance - level;
        double rate = dv_dot(gap.normal, now.velocity);
        double bend = dv_dot(gap.normal, now.acceleration);
        bend = now.drag == 0 ? bend : arc_min(bend, 0);
        allow_for_turn(sweep, &now, gap.normal, &rate, &bend);
        if (height <= (advance ? 1 : 3) * tolerance && rate < -4 * tolerance) {
            return (scalar_contact){TOUCHES, fraction, gap};
        }
        fraction += time_to_close(arc_max(height, tolerance), rate, bend);
        if (!(fraction <= 1)) {
            return (scalar_contact){MISSES, 1, gap};
        }
        now = arc_curve_after(&sweep->path, fraction);
        const dquat turn = dq_about(sweep->axis, sweep->angle * fraction);
        gap = from_primitive(primitive, dq_rotate(dq_inverse(turn), now.position));
        gap.normal = dq_rotate(turn, gap.normal);
    }
    return (scalar_contact){STALLS, fraction, gap};
}
