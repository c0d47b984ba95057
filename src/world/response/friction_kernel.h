// friction.h compiles this for each instruction set, and a single projectile takes the scalar one.

// How a projectile moves along its surfaces, relative to them.
#define wide_slip ARC_LANED(wide_slip)
typedef struct wide_slip {
    wvec velocity; // at the start
    vd speed;
    wvec change; // that the segment would add without friction,
    vd grip;     // which can take this much
} wide_slip;

// What friction that has this much `grip` adds to a `slip`.
ARC_INLINE wvec ARC_LANED(friction_impulse)(wvec slip, vd grip) {
    return wv_sub(ARC_LANED(shortened)(slip, grip), slip);
}

ARC_INLINE vdm ARC_LANED(slip_has_stopped)(const wide_slip *slip, vd duration) {
    return vd_at_most(
        vd_mul(slip->speed, duration),
        vd_mul(vd_splat(ARC_BRIEFEST_SLIP), vd_add(slip->grip, wv_largest(slip->change))));
}

// The share of the segment's change after which the slip has slowed to `rest_speed`, or swung too
// far; or 1.
ARC_INLINE vd ARC_LANED(share_of_steady_slip)(const wide_slip *slip, double rest_speed) {
    const vd one = vd_splat(1);
    const vd least = vd_splat(1e-200);
    const vd speed = slip->speed;
    const vd gained = vd_div(wv_dot(slip->change, slip->velocity), vd_max(speed, least));
    const vd across_square = vd_sub(wv_dot(slip->change, slip->change), vd_mul(gained, gained));
    const vd spare = vd_select(vd_less(vd_splat(rest_speed), speed),
                               vd_sub(speed, vd_splat(rest_speed * (1 - 1e-9))), speed);
    const vd lost = vd_sub(slip->grip, gained);
    const vd leeway = vd_mul(speed, vd_splat(ARC_MOST_SWING));
    const vdm stops = vd_less(spare, lost);
    const vdm swings = vd_less(vd_mul(vd_mul(leeway, leeway), vd_splat(0.25)), across_square);
    if (!vdm_bits(vdm_or(stops, swings))) {
        return one;
    }

    // It swings faster as it slows.
    const vd swing = vd_add(vd_sqrt(vd_max(across_square, least)),
                            vd_mul(vd_splat(ARC_MOST_SWING), vd_max(lost, vd_splat(0))));
    return vd_min(vd_select(stops, vd_div(spare, vd_max(lost, least)), one),
                  vd_select(swings, vd_div(leeway, swing), one));
}
