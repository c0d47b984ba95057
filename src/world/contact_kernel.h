// scene/approach.c and scene/primitive.c in lanes, for a path without drag that starts outside the
// primitive. Each function names the scalar code whose operations it repeats, in the same order,
// and that code gives the reasons. shortcut.c compiles this for each instruction set.

// An arc_curve over a leg.
#define path_lanes ARC_LANED(path_lanes)
typedef struct path_lanes {
    wvec position, velocity, acceleration;
} path_lanes;

#define primitive_lanes ARC_LANED(primitive_lanes)
typedef struct primitive_lanes {
    arc_primitive_type type;
    const double *corners; // nine columns of a batch
    vd level, tolerance;
    vd graze; // twice what is_graze allows, so that the scalar code decides all that come near it
} primitive_lanes;

#define contact_lanes ARC_LANED(contact_lanes)
typedef struct contact_lanes {
    vd fraction, distance;
    wvec normal;
    vdm touched;
    uint32_t missed;
} contact_lanes;

ARC_INLINE wvec ARC_LANED(travel_after)(const path_lanes *path, vd time) {
    const vd drop = vd_mul(vd_mul(time, time), vd_splat(0.5));
    return wv_add_scaled(wv_scale(path->velocity, time), path->acceleration, drop);
}

ARC_INLINE wvec ARC_LANED(corner)(const primitive_lanes *primitive, size_t number, uint32_t axes) {
    return wv_load(primitive->corners + 3 * number * BATCH_SIZE, BATCH_SIZE, axes);
}

// gap_to_segment, as far as its offset.
ARC_INLINE wvec ARC_LANED(offset_from_segment)(wvec a, wvec b, wvec point) {
    const wvec edge = wv_sub(b, a);
    const wvec from_a = wv_sub(point, a);
    const vd progress = wv_dot(from_a, edge);
    const vd square = wv_dot(edge, edge);
    const wvec across =
        wv_scale(wv_cross(wv_cross(edge, from_a), edge), vd_div(vd_splat(1), square));
    return wv_select(vd_at_most(progress, vd_splat(0)), from_a,
                     wv_select(vd_at_most(square, progress), wv_sub(point, b), across));
}

// gap_to_triangle.
ARC_INLINE vd ARC_LANED(gap_to_triangle)(const primitive_lanes *primitive, wvec point,
                                         wvec *normal) {
    const vd zero = vd_splat(0);
    const wvec a = ARC_LANED(corner)(primitive, 0, 3);
    const wvec ab = wv_sub(ARC_LANED(corner)(primitive, 1, 3), a);
    const wvec ac = wv_sub(ARC_LANED(corner)(primitive, 2, 3), a);
    const wvec across = wv_cross(ab, ac);
    const vd square = wv_dot(across, across);
    const vdm sliver =
        vd_at_most(square, vd_mul(vd_mul(vd_splat(1e-20), wv_dot(ab, ab)), wv_dot(ac, ac)));
    vd nearest = vd_splat(DBL_MAX);
    wvec offset = across;
    for (size_t i = 0; i < 3; i++) {
        const wvec from = ARC_LANED(corner)(primitive, i, 3);
        const wvec to = ARC_LANED(corner)(primitive, i == 2 ? 0 : i + 1, 3);
        const wvec outward = wv_cross(wv_sub(to, from), across);
        const vdm beyond = vdm_or(sliver, vd_less(zero, wv_dot(wv_sub(point, from), outward)));
        const wvec to_edge = ARC_LANED(offset_from_segment)(from, to, point);
        const vd distance = vd_sqrt(wv_dot(to_edge, to_edge));
        const vdm nearer = vdm_and(beyond, vd_less(distance, nearest));
        nearest = vd_select(nearer, distance, nearest);
        offset = wv_select(nearer, to_edge, offset);
    }
    const wvec unit = wv_scale(across, vd_div(vd_splat(1), vd_sqrt(square)));
    const vd height = wv_dot(wv_sub(point, a), unit);
    const vdm off_the_face = vd_less(nearest, vd_splat(DBL_MAX));
    *normal = wv_select(off_the_face, wv_divide(offset, nearest),
                        wv_select(vd_less(height, zero), wv_scale(unit, vd_splat(-1)), unit));
    return vd_select(off_the_face, nearest, vd_abs(height));
}

// arc_separation_from. A batch on two axes holds no segments or triangles.
ARC_INLINE vd ARC_LANED(gap)(const primitive_lanes *primitive, wvec point, wvec *normal) {
    const uint32_t axes = point.axes;
    if (axes == 3 && primitive->type == ARC_PRIMITIVE_TRIANGLE) {
        return ARC_LANED(gap_to_triangle)(primitive, point, normal);
    }
    if (primitive->type == ARC_PRIMITIVE_PLANE) {
        *normal = ARC_LANED(corner)(primitive, 0, axes);
        return wv_dot(point, *normal);
    }
    wvec offset = point;
    if (primitive->type == ARC_PRIMITIVE_BOX) {
        const wvec half = ARC_LANED(corner)(primitive, 0, axes);
        const wvec local = wv_sub(point, ARC_LANED(corner)(primitive, 1, axes));
        offset = wv_sub(local, wv_min(wv_max(local, wv_scale(half, vd_splat(-1))), half));
    } else if (axes == 3 && primitive->type == ARC_PRIMITIVE_SEGMENT) {
        offset = ARC_LANED(offset_from_segment)(ARC_LANED(corner)(primitive, 0, 3),
                                                ARC_LANED(corner)(primitive, 1, 3), point);
    }
    const vd distance = vd_sqrt(wv_dot(offset, offset));
    *normal = wv_divide(offset, distance);
    return distance;
}

// time_to_close.
ARC_INLINE vd ARC_LANED(closing_time)(vd gap, vd rate, vd bend) {
    const vd zero = vd_splat(0);
    const vd discriminant = vd_sub(vd_mul(rate, rate), vd_mul(vd_add(bend, bend), gap));
    const vd root = vd_sqrt(vd_max(discriminant, zero));
    const vdm closing = vd_less(rate, zero);
    const vd time = vd_div(vd_select(closing, vd_add(gap, gap), vd_add(root, rate)),
                           vd_select(closing, vd_sub(root, rate), vd_negate(bend)));
    const vdm closes =
        vdm_and(vd_at_most(zero, discriminant), vdm_or(closing, vd_less(bend, zero)));
    return vd_select(closes, time, vd_splat(DBL_MAX));
}

// advance_on_primitive, for the lanes that are `searching`.
ARC_INLINE void ARC_LANED(advance_on)(const primitive_lanes *primitive, const path_lanes *path,
                                      vdm searching, contact_lanes *contact) {
    const vd one = vd_splat(1);
    vd fraction = vd_splat(0);
    vd least_height = vd_mul(primitive->tolerance, vd_splat(8));
    wvec point = path->position;
    wvec velocity = path->velocity;
    for (int advance = 0; advance < MOST_PLAIN_ADVANCES && vdm_bits(searching); advance++) {
        wvec normal;
        const vd distance = ARC_LANED(gap)(primitive, point, &normal);
        const vd height = vd_sub(distance, primitive->level);
        const vd rate = wv_dot(normal, velocity);
        if (advance > 0) {
            const vdm steep = vdm_and(vd_less(rate, vd_mul(primitive->tolerance, vd_splat(-4))),
                                      vd_less(vd_mul(primitive->graze, wv_dot(velocity, velocity)),
                                              vd_mul(vd_mul(rate, rate), primitive->level)));
            const vdm touches =
                vdm_and(vdm_and(searching, vd_at_most(height, primitive->tolerance)), steep);
            contact->fraction = vd_select(touches, fraction, contact->fraction);
            contact->distance = vd_select(touches, distance, contact->distance);
            contact->normal = wv_select(touches, normal, contact->normal);
            contact->touched = vdm_or(contact->touched, touches);
        }
        searching = vdm_and(searching, vd_less(least_height, height));
        least_height = primitive->tolerance;

        fraction = vd_add(
            fraction, ARC_LANED(closing_time)(height, rate, wv_dot(normal, path->acceleration)));
        contact->missed |= vdm_bits(vdm_and(searching, vd_less(one, fraction)));
        searching = vdm_and(searching, vd_less(fraction, one));
        fraction = vd_min(fraction, one);
        point = wv_add(path->position, ARC_LANED(travel_after)(path, fraction));
        velocity = wv_add_scaled(path->velocity, path->acceleration, fraction);
    }
}

// solve_for_sphere, for the lanes that are `searching`.
ARC_INLINE void ARC_LANED(solve_sphere)(const primitive_lanes *primitive, const path_lanes *path,
                                        vdm searching, contact_lanes *contact) {
    const vd zero = vd_splat(0);
    const vd one = vd_splat(1);
    const vd outside = vd_add(primitive->level, vd_mul(primitive->tolerance, vd_splat(8)));
    searching = vdm_and(searching,
                        vd_less(vd_mul(outside, outside), wv_dot(path->position, path->position)));
    const vd closing = vd_negate(wv_dot(path->position, path->velocity));
    const vd inverse_square = vd_div(one, wv_dot(path->velocity, path->velocity));
    const vd closest = vd_mul(closing, inverse_square);
    const wvec miss = wv_add_scaled(path->position, path->velocity, closest);
    const vd half_chord_square =
        vd_sub(vd_mul(primitive->level, primitive->level), wv_dot(miss, miss));
    const vd half_chord = vd_sqrt(vd_mul(vd_max(half_chord_square, zero), inverse_square));
    const vdm crosses = vdm_and(vd_less(zero, closing), vd_less(zero, half_chord_square));

    contact->fraction = vd_sub(closest, half_chord);
    contact->distance = primitive->level;
    contact->normal = wv_scale(wv_add_scaled(miss, path->velocity, vd_negate(half_chord)),
                               vd_div(one, primitive->level));
    contact->touched = vdm_and(vdm_and(searching, crosses), vd_less(contact->fraction, one));
    contact->missed =
        vdm_bits(searching) & ~vdm_bits(vdm_and(crosses, vd_at_most(contact->fraction, one)));
}
