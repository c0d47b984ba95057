// Sets pairs up for the time-of-impact kernel, in lanes. pair.h compiles this for each instruction
// set, and a single pair takes the scalar one.

// A sweep and a body, with the fields of each.
#define wide_pair ARC_LANED(wide_pair)
typedef struct wide_pair {
    wvec position, velocity, acceleration;
    vd drag, radius, magnitude;
    vdm reports_overlaps, passes;
    wvec centre;
    vd rounding; // the body's `radius`
} wide_pair;

// Takes the motion of a body that comes from `start` out of the sweep's, in the lanes that it
// `moves`. The pair's `centre` is so far where the body ends the step.
ARC_INLINE void ARC_LANED(follow_body)(wide_pair *pair, vdm moves, wvec start, vd first_moment,
                                       vd last_moment) {
    const wvec travel = wv_sub(pair->centre, start);
    pair->centre =
        wv_select(moves, wv_add_scaled(pair->centre, travel, vd_sub(first_moment, vd_splat(1))),
                  pair->centre);
    pair->velocity =
        wv_select(moves, wv_add_scaled(pair->velocity, travel, vd_sub(first_moment, last_moment)),
                  pair->velocity);
}

// Writes all of a pair's numbers but its primitive's, as if the body were not turned.
// `body_magnitude` is arc_body_magnitude, and `start_magnitude` that of where the body moves from,
// or 0.
ARC_INLINE void ARC_LANED(enter_frame)(double *columns, size_t stride, const wide_pair *pair,
                                       vd body_magnitude, vd start_magnitude, bool straight) {
    const vd zero = vd_splat(0);
    const vd tolerance =
        vd_max(vd_mul(vd_add(pair->magnitude, start_magnitude), vd_splat(ARC_SWEEP_TOLERANCE)),
               vd_add(vd_mul(body_magnitude, vd_splat(ARC_BODY_TOLERANCE)),
                      vd_splat(ARC_LEAST_TOLERANCE)));
    const vd standoff = vd_mul(vd_splat(ARC_STANDOFF), tolerance);
    const vd depth =
        vd_add(vd_mul(vd_splat(ARC_OVERLAP_ULPS * arc_ulp(1)), pair->magnitude), standoff);
    wv_store(columns + ARC_TOI_POSITION * stride, stride, wv_sub(pair->position, pair->centre));
    wv_store(columns + ARC_TOI_VELOCITY * stride, stride, pair->velocity);
    vd_store(columns + ARC_TOI_REACH * stride,
             vd_max(vd_add(pair->radius, pair->rounding), standoff));
    vd_store(columns + ARC_TOI_TOLERANCE * stride, tolerance);
    vd_store(
        columns + ARC_TOI_OVERLAP_DEPTH * stride,
        vd_select(pair->passes, zero, vd_select(pair->reports_overlaps, depth, vd_splat(DBL_MAX))));
    if (!straight) {
        wv_store(columns + ARC_TOI_ACCELERATION * stride, stride, pair->acceleration);
        vd_store(columns + ARC_TOI_DRAG * stride, pair->drag);
        vd_store(columns + ARC_TOI_ANGLE * stride, zero);
        wv_store(columns + ARC_TOI_AXIS * stride, stride, wv_splat(dv_zero(), 3));
    }
}
