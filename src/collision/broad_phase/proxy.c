#include "collision/broad_phase/proxy.h"

#include "collision/shapes/geometry.h"

// A proxy before its margin is added and it is rounded.
typedef struct exact_proxy {
    dvec centre, half, normal;
    double radius, low, high;
} exact_proxy;

static exact_proxy bound_box(dvec half, dquat rotation, uint32_t dimensions) {
    const dvec axes[3] = {dq_rotate(rotation, (dvec){1, 0, 0}),
                          dq_rotate(rotation, (dvec){0, 1, 0}),
                          dq_rotate(rotation, (dvec){0, 0, 1})};
    const double sizes[3] = {half.x, half.y, half.z};
    exact_proxy box = {.radius = dv_length(half), .high = DBL_MAX};
    for (uint32_t axis = 0; axis < 3 && axis < dimensions; axis++) {
        box.half = dv_add_scaled(box.half, dv_abs(axes[axis]), sizes[axis]);
        if (sizes[axis] < box.high) {
            box.normal = axes[axis];
            box.high = sizes[axis];
        }
    }
    box.low = -box.high;
    return box;
}

static exact_proxy bound_capsule(dvec a, dvec b, double radius) {
    const dvec half = dv_scale(dv_sub(b, a), 0.5);
    return (exact_proxy){.centre = dv_add(a, half),
                         .half = dv_add(dv_abs(half), dv_splat(radius)),
                         .normal = dv_perpendicular(half),
                         .radius = dv_length(half) + radius,
                         .low = -radius,
                         .high = radius};
}

static exact_proxy bound_plane(dvec normal) {
    return (exact_proxy){.half = dv_splat(ARC_ENDLESS),
                         .normal = dv_unit_or(normal, dv_zero()),
                         .radius = ARC_ENDLESS,
                         .low = -ARC_ENDLESS};
}

static exact_proxy bound_triangles(const arc_body *body, const arc_primitive *primitives,
                                   uint32_t count) {
    const dquat rotation = dq_widen(body->rotation);
    dvec corners[3 * ARC_MAX_CLUSTER];
    dvec low = dv_splat(DBL_MAX);
    dvec high = dv_splat(-DBL_MAX);
    dvec facing = dv_zero();
    for (size_t i = 0; i < count; i++) {
        dvec *three = &corners[3 * i];
        three[0] = primitives[i].a;
        three[1] = primitives[i].b;
        three[2] = primitives[i].c;
        for (int n = 0; n < 3; n++) {
            three[n] = body->rotated ? dq_rotate(rotation, three[n]) : three[n];
            low = dv_min(low, three[n]);
            high = dv_max(high, three[n]);
        }
        const dvec across = dv_cross(dv_sub(three[1], three[0]), dv_sub(three[2], three[0]));
        facing = dv_add_scaled(facing, across, dv_dot(facing, across) < 0 ? -1 : 1);
    }
    exact_proxy all = {.half = dv_scale(dv_sub(high, low), 0.5),
                       .normal = dv_unit_or(facing, (dvec){0, 1, 0}),
                       .low = DBL_MAX,
                       .high = -DBL_MAX};
    all.centre = dv_add(low, all.half);
    for (uint32_t i = 0; i < 3 * count; i++) {
        const dvec offset = dv_sub(corners[i], all.centre);
        all.radius = arc_max(all.radius, dv_dot(offset, offset));
        all.low = arc_min(all.low, dv_dot(offset, all.normal));
        all.high = arc_max(all.high, dv_dot(offset, all.normal));
    }
    all.radius = arc_sqrt(all.radius);
    return all;
}

static exact_proxy bound_box_at(dvec centre, dvec half, dquat rotation, uint32_t dimensions) {
    exact_proxy box = bound_box(half, rotation, dimensions);
    box.centre = dq_rotate(rotation, centre);
    return box;
}

// Measured from the body's position.
static exact_proxy bound_body(const arc_body *body, uint32_t dimensions) {
    if (body->shape == ARC_SHAPE_SPHERE || body->turning) {
        const double radius = body->shape == ARC_SHAPE_PLANE ? ARC_ENDLESS : (double)body->extent;
        return (exact_proxy){.half = dv_splat(radius),
                             .normal = {0, 1, 0},
                             .radius = radius,
                             .low = -radius,
                             .high = radius};
    }
    const dquat rotation = dq_widen(body->rotation);
    const dvec a = dv_widen(body->a);
    if (body->shape == ARC_SHAPE_BOX) {
        return bound_box(a, rotation, dimensions);
    }
    if (body->geometry) {
        const dvec half = dv_scale(dv_sub(body->geometry->high, body->geometry->low), 0.5);
        return bound_box_at(dv_add(body->geometry->low, half), half, rotation, dimensions);
    }
    if (body->shape == ARC_SHAPE_PLANE) {
        return bound_plane(dq_rotate(rotation, a));
    }
    return bound_capsule(dq_rotate(rotation, a), dq_rotate(rotation, dv_widen(body->b)),
                         body->radius);
}

static arc_proxy round_proxy(exact_proxy exact, const arc_body *body, uint32_t part,
                             uint8_t primitive) {
    const double magnitude =
        arc_body_magnitude(body) + dv_largest(dv_widen(body->start.position)) * body->moving;
    const double margin = magnitude * ARC_CULL_MARGIN + 1e-15;
    const arc_vec3 centre = dv_narrow(dv_add(dv_widen(body->position), exact.centre));
    const arc_vec3 half = dv_narrow(dv_add(exact.half, dv_splat(margin)));
    const arc_vec3 normal = dv_narrow(exact.normal);
    return (arc_proxy){.centre = {centre.x, centre.y, centre.z},
                       .radius = (float)(exact.radius + margin),
                       .half = {half.x, half.y, half.z},
                       .normal = {normal.x, normal.y, normal.z},
                       .low = (float)(exact.low - margin),
                       .high = (float)(exact.high + margin),
                       .collider = body->id,
                       .part = part,
                       .layer = body->layer,
                       .primitive = primitive};
}

arc_proxy arc_proxy_of_body(const arc_body *body, uint32_t dimensions) {
    exact_proxy swept = bound_body(body, dimensions);
    if (body->moving) {
        const dvec back =
            dv_scale(dv_sub(dv_widen(body->start.position), dv_widen(body->position)), 0.5);
        const double rise = arc_abs(dv_dot(back, swept.normal));
        swept.centre = dv_add(swept.centre, back);
        swept.half = dv_add(swept.half, dv_abs(back));
        swept.radius += dv_length(back);
        swept.low -= rise;
        swept.high += rise;
    }
    return round_proxy(swept, body, ARC_EVERY_PART,
                       body->geometry ? ARC_MANY_PRIMITIVES
                                      : (uint8_t)arc_primitive_of(body, dimensions).type);
}

static exact_proxy bound_part(const arc_body *body, const arc_primitive *primitive) {
    if (primitive->type == ARC_PRIMITIVE_TRIANGLE) {
        return bound_triangles(body, primitive, 1);
    }
    const dquat rotation = dq_widen(body->rotation);
    return primitive->type == ARC_PRIMITIVE_BOX
               ? bound_box_at(primitive->b, (dvec){primitive->a.x, primitive->a.y, 0}, rotation, 2)
               : bound_capsule(dq_rotate(rotation, primitive->a), dq_rotate(rotation, primitive->b),
                               0);
}

arc_proxy arc_proxy_of_part(const arc_body *body, uint32_t part, const arc_primitive *primitive) {
    return round_proxy(bound_part(body, primitive), body, part, (uint8_t)primitive->type);
}

arc_proxy arc_proxy_of_cluster(const arc_body *body, uint32_t first,
                               const arc_primitive *primitives, uint32_t count) {
    arc_proxy cluster =
        round_proxy(bound_triangles(body, primitives, count), body, first, ARC_MANY_PRIMITIVES);
    cluster.members = (uint8_t)count;
    return cluster;
}

arc_proxy arc_proxy_of_patch(const arc_body *body, uint32_t column, uint32_t row, uint32_t span) {
    const arc_stored_geometry *field = body->geometry;
    const uint32_t right = column + span < field->columns ? column + span : field->columns;
    const uint32_t back = row + span < field->rows ? row + span : field->rows;
    const dvec first = arc_height_corner(field, column, row);
    const dvec last = arc_height_corner(field, right, back);
    const dvec other_way =
        dv_sub(arc_height_corner(field, right, row), arc_height_corner(field, column, back));
    exact_proxy patch = {.normal =
                             dv_unit_or(dv_cross(dv_sub(last, first), other_way), (dvec){0, 1, 0}),
                         .low = DBL_MAX,
                         .high = -DBL_MAX};
    dvec low = first;
    dvec high = last;
    for (uint32_t z = row; z <= back; z++) {
        for (uint32_t x = column; x <= right; x++) {
            const dvec point = arc_height_corner(field, x, z);
            low = dv_min(low, point);
            high = dv_max(high, point);
            patch.low = arc_min(patch.low, dv_dot(point, patch.normal));
            patch.high = arc_max(patch.high, dv_dot(point, patch.normal));
        }
    }
    patch.half = dv_scale(dv_sub(high, low), 0.5);
    patch.centre = dv_add(low, patch.half);
    patch.radius = dv_length(patch.half);
    patch.low -= dv_dot(patch.centre, patch.normal);
    patch.high -= dv_dot(patch.centre, patch.normal);
    return round_proxy(patch, body, ARC_EVERY_PART, ARC_MANY_PRIMITIVES);
}

arc_aabb arc_proxy_aabb(const arc_proxy *proxy) {
    arc_aabb bounds;
    for (int axis = 0; axis < 3; axis++) {
        bounds.min[axis] = proxy->centre[axis] - proxy->half[axis];
        bounds.max[axis] = proxy->centre[axis] + proxy->half[axis];
    }
    return bounds;
}
