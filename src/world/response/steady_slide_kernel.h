// steady_slide.h compiles this for each instruction set, and a single projectile takes the scalar
// one.

// arc_ulp_at.
ARC_INLINE vd ARC_LANED(ulp_at)(wvec position, vd radius) {
    return vd_mul(vd_add(wv_largest(position), radius), vd_splat(arc_ulp(1)));
}

// How far from a surface a projectile's centre belongs. `least` is the surface's arc_least_level.
ARC_INLINE vd ARC_LANED(level_over)(vd least, vd radius, vd ulp) {
    return vd_max(radius, vd_max(vd_mul(vd_splat(ARC_LEAST_LEVEL), ulp), least));
}

// Where a projectile ends whose velocity goes from `first` to `last`, as drag would shape that.
ARC_INLINE wvec ARC_LANED(end_of_slide)(wvec start, wvec first, wvec last, vd duration,
                                        const wide_fade *fade) {
    return wv_add(start, wv_add_scaled(wv_scale(first, duration), wv_sub(last, first),
                                       vd_div(fade->drop, vd_max(fade->gain, vd_splat(1e-100)))));
}

// A projectile and its only support. `duration` is in its own time, and `fade` is over that.
#define wide_slider ARC_LANED(wide_slider)
typedef struct wide_slider {
    wvec position, velocity, normal;
    vd radius, distance, least_level, duration;
    wide_fade fade;
} wide_slider;

#define wide_slide ARC_LANED(wide_slide)
typedef struct wide_slide {
    wvec velocities[2]; // at the start and the end
    wvec end;
    uint32_t steady; // the lanes that are that simple, if the end is still on the face
} wide_slide;

ARC_INLINE wide_slide ARC_LANED(plan_steady_slide)(const arc_contact_rules *rules,
                                                   const wide_slider *slider) {
    const wvec normal = slider->normal;
    const vd opening = wv_dot(slider->velocity, normal);
    const vd ulp = ARC_LANED(ulp_at)(slider->position, slider->radius);
    const wvec gained = wv_scale(wv_add_scaled(wv_splat(rules->forces.pull, 3), slider->velocity,
                                               vd_splat(-rules->forces.drag)),
                                 slider->fade.gain);
    const vd load = vd_negate(wv_dot(gained, normal));
    const vd off_level = vd_abs(
        vd_sub(slider->distance, ARC_LANED(level_over)(slider->least_level, slider->radius, ulp)));
    const vdm lies = vdm_and(vdm_and(vd_less(vd_splat(0), load),
                                     vd_at_most(off_level, vd_mul(vd_splat(ARC_STEADY_ULPS), ulp))),
                             vd_at_most(vd_abs(opening), vd_mul(vd_splat(ARC_LEAST_CLOSING),
                                                                wv_largest(slider->velocity))));

    wide_slip slip;
    slip.velocity = wv_add_scaled(slider->velocity, normal, vd_negate(opening));
    slip.speed = vd_sqrt(wv_dot(slip.velocity, slip.velocity));
    slip.change = wv_add_scaled(gained, normal, load);
    slip.grip = vd_mul(vd_splat(rules->friction), load);
    const vdm slips =
        vdm_and(vd_less(vd_splat(2 * arc_resting_speed(rules)), slip.speed),
                vd_at_most(vd_splat(1), ARC_LANED(share_of_steady_slip)(&slip, rules->rest_speed)));

    // The implicit midpoint rule.
    const vd half = vd_splat(0.5);
    const wvec impulse = ARC_LANED(friction_impulse)(
        wv_add_scaled(slip.velocity, slip.change, half), vd_mul(slip.grip, half));
    wide_slide slide;
    slide.velocities[0] = slip.velocity;
    slide.velocities[1] = wv_add_scaled(wv_add(slip.velocity, slip.change), impulse, vd_splat(2));
    const wvec end = ARC_LANED(end_of_slide)(slider->position, slide.velocities[0],
                                             slide.velocities[1], slider->duration, &slider->fade);
    const vd level = ARC_LANED(level_over)(slider->least_level, slider->radius,
                                           ARC_LANED(ulp_at)(end, slider->radius));
    slide.end = wv_add_scaled(end, normal, vd_sub(level, slider->distance));
    slide.steady = vdm_bits(vdm_and(lies, slips)) &
                   ~vdm_bits(ARC_LANED(slip_has_stopped)(&slip, slider->duration));
    return slide;
}
