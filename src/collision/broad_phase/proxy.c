#include "collision/broad_phase/proxy.h"

#include "collision/broad_phase/mesh_bvh.h"

// A proxy before its margin is added and it is rounded, measured from the body's position.
typedef struct exact_proxy {
    dvec centre, half, normal;
    double radius, low, high;
} exact_proxy;

// The slab lies across the box's thinnest side.
static exact_proxy bound_box(dvec centre, dvec half, uint32_t dimensions) {
    exact_proxy box = {centre, half, {1, 0, 0}, dv_length(half), 0, half.x};
    if (half.y < box.high) {
        box.normal = (dvec){0, 1, 0};
        box.high = half.y;
    }
    if (half.z < box.high && dimensions == 3) {
        box.normal = (dvec){0, 0, 1};
        box.high = half.z;
    }
    box.low = -box.high;
    return box;
}

// From the body's frame to the scene's.
static exact_proxy rotate_bound(exact_proxy local, const arc_body *body) {
    if (!body->rotated) {
        return local;
    }
    const dquat rotation = dq_widen(body->rotation);
    exact_proxy turned = local;
    turned.centre = dq_rotate(rotation, local.centre);
    turned.normal = dq_rotate(rotation, local.normal);
    turned.half = dv_add(dv_add(dv_abs(dq_rotate(rotation, (dvec){local.half.x, 0, 0})),
                                dv_abs(dq_rotate(rotation, (dvec){0, local.half.y, 0}))),
                         dv_abs(dq_rotate(rotation, (dvec){0, 0, local.half.z})));
    return turned;
}

static exact_proxy bound_capsule(const arc_body *body) {
    const dquat rotation = dq_widen(body->rotation);
    const dvec a = dq_rotate(rotation, dv_widen(body->a));
    const dvec half = dv_scale(dv_sub(dq_rotate(rotation, dv_widen(body->b)), a), 0.5);
    const double radius = body->radius;
    return (exact_proxy){.centre = dv_add(a, half),
                         .half = dv_add(dv_abs(half), dv_splat(radius)),
                         .normal = dv_perpendicular(half),
                         .radius = dv_length(half) + radius,
                         .low = -radius,
                         .high = radius};
}

static exact_proxy bound_shape(const arc_body *body, uint32_t dimensions) {
    if (body->shape == ARC_SHAPE_CAPSULE) {
        return bound_capsule(body);
    }
    if (body->shape == ARC_SHAPE_PLANE) {
        const dvec normal = dq_rotate(dq_widen(body->rotation), dv_widen(body->a));
        return (exact_proxy){.half = dv_splat(ARC_ENDLESS),
                             .normal = dv_unit_or(normal, dv_zero()),
                             .radius = ARC_ENDLESS,
                             .low = -ARC_ENDLESS};
    }
    const arc_stored_geometry *geometry = body->geometry;
    const dvec half =
        geometry ? dv_scale(dv_sub(geometry->high, geometry->low), 0.5) : dv_widen(body->a);
    return rotate_bound(
        bound_box(geometry ? dv_add(geometry->low, half) : dv_zero(), half, dimensions), body);
}

static void round_proxy(const exact_proxy *exact, const arc_body *body, uint32_t part,
                        arc_proxy *proxy) {
    const double magnitude =
        arc_body_magnitude(body) + dv_largest(dv_widen(body->start.position)) * body->moving;
    const double margin = magnitude * ARC_CULL_MARGIN + 1e-15;
    const arc_vec3 centre = dv_narrow(dv_add(dv_widen(body->position), exact->centre));
    const arc_vec3 half = dv_narrow(dv_add(exact->half, dv_splat(margin)));
    const arc_vec3 normal = dv_narrow(exact->normal);
    *proxy = (arc_proxy){.centre = {centre.x, centre.y, centre.z},
                         .radius = (float)(exact->radius + margin),
                         .half = {half.x, half.y, half.z},
                         .normal = {normal.x, normal.y, normal.z},
                         .low = (float)(exact->low - margin),
                         .high = (float)(exact->high + margin)};
    arc_name_proxy(body, part, proxy);
}

void arc_proxy_of_shape(const arc_body *body, uint32_t dimensions, arc_proxy *proxy) {
    exact_proxy swept = bound_shape(body, dimensions);
    if (body->moving) {
        const dvec back = dv_scale(arc_body_travel(body), -0.5);
        const double rise = arc_abs(dv_dot(back, swept.normal));
        swept.centre = dv_add(swept.centre, back);
        swept.half = dv_add(swept.half, dv_abs(back));
        swept.radius += dv_length(back);
        swept.low -= rise;
        swept.high += rise;
    }
    round_proxy(&swept, body, 0, proxy);
}

void arc_proxy_of_tile(const arc_body *body, uint32_t part, const arc_primitive *tile,
                       arc_proxy *proxy) {
    const exact_proxy exact =
        rotate_bound(bound_box(tile->b, (dvec){tile->a.x, tile->a.y, 0}, 2), body);
    round_proxy(&exact, body, part, proxy);
    proxy->type = ARC_PROXY_PRIMITIVE;
}

void arc_proxy_of_child(const arc_body *body, uint32_t node, uint32_t child, arc_proxy *proxy) {
    const arc_mesh_node *parent = &body->geometry->nodes[node];
    const dvec half = {parent->half[0][child], parent->half[1][child], parent->half[2][child]};
    const exact_proxy local = {
        .centre = {parent->centre[0][child], parent->centre[1][child], parent->centre[2][child]},
        .half = half,
        .normal = {parent->normal[0][child], parent->normal[1][child], parent->normal[2][child]},
        .radius = dv_length(half),
        .low = parent->low[child],
        .high = parent->high[child]};
    const exact_proxy exact = rotate_bound(local, body);
    round_proxy(&exact, body, parent->children[child] & ~ARC_PART_CHILD, proxy);
    proxy->type =
        parent->children[child] >= ARC_PART_CHILD ? ARC_PROXY_PRIMITIVE : ARC_PROXY_GEOMETRY;
}

void arc_proxy_of_patch(const arc_body *body, uint32_t column, uint32_t row, uint32_t span,
                        arc_proxy *proxy) {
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
            low.y = arc_min(low.y, point.y);
            high.y = arc_max(high.y, point.y);
            patch.low = arc_min(patch.low, dv_dot(point, patch.normal));
            patch.high = arc_max(patch.high, dv_dot(point, patch.normal));
        }
    }
    patch.half = dv_scale(dv_sub(high, low), 0.5);
    patch.centre = dv_add(low, patch.half);
    patch.radius = dv_length(patch.half);
    patch.low -= dv_dot(patch.centre, patch.normal);
    patch.high -= dv_dot(patch.centre, patch.normal);
    const exact_proxy exact = rotate_bound(patch, body);
    round_proxy(&exact, body, 0, proxy);
}
