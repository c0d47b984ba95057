// The stages of steady_slides.c, compiled for each instruction set.

#define SLIDE_VECTOR(columns) wv_load(&(columns)[0][i], ARC_FACE_BATCH, 3)

// Returns the lanes that slide steadily, within what the broad phase has searched.
static uint32_t ARC_LANED(plan_slides)(const arc_contact_rules *given, slide_batch *b) {
    const arc_contact_rules rules = *given;
    const vd reach = vd_splat(arc_pull_of_slide(&rules) / 2);
    uint32_t steady = 0;
    for (size_t i = 0; i < b->faces.count; i += ARC_DOUBLE_LANES) {
        const vd duration = vd_load(b->duration + i);
        const wide_slider slider = {
            SLIDE_VECTOR(b->position),
            SLIDE_VECTOR(b->velocity),
            SLIDE_VECTOR(b->normal),
            vd_load(b->radius + i),
            vd_load(b->distance + i),
            vd_load(b->least_level + i),
            duration,
            rules.forces.drag > 0 ? ARC_LANED(fade_after)(vd_splat(rules.forces.drag), duration)
                                  : (wide_fade){duration, duration,
                                                vd_mul(vd_mul(duration, duration), vd_splat(0.5))}};
        const wide_slide slide = ARC_LANED(plan_steady_slide)(&rules, &slider);
        const wvec flown =
            wv_add_scaled(wv_add_scaled(slider.position, slider.velocity, slider.fade.gain),
                          wv_splat(rules.forces.pull, 3), slider.fade.drop);
        const wvec miss = wv_sub(slide.end, flown);
        const vd pad = vd_add(vd_mul(reach, slider.fade.drop),
                              vd_mul(vd_splat(2), ARC_LANED(ulp_at)(slide.end, slider.radius)));
        const vd end[3] = {slide.end.x, slide.end.y, slide.end.z};
        const vd velocity[3] = {slide.velocities[1].x, slide.velocities[1].y,
                                slide.velocities[1].z};
        ARC_EACH_AXIS (axis, 3) {
            vd_store(&b->end[axis][i], end[axis]);
            vd_store_floats(&b->rounded[axis][i], end[axis]);
            vd_store_floats(&b->lost[axis][i], vd_sub(end[axis], vd_round_to_float(end[axis])));
            vd_store_floats(&b->end_velocity[axis][i], velocity[axis]);
        }
        steady |= (slide.steady & vdm_bits(vd_at_most(wv_dot(miss, miss), vd_mul(pad, pad)))) << i;
    }
    return steady;
}

// Rounds the ends. Returns the lanes that are then on the same face and within the bounds, and not
// so deep that a sweep might touch it.
static uint32_t ARC_LANED(round_slides)(const arc_aabb *bounds, slide_batch *b) {
    uint32_t sound = 0;
    uint32_t inside = 0;
    for (size_t i = 0; i < b->faces.count; i += ARC_LANES) {
        vf end[3];
        ARC_EACH_AXIS (axis, 3) {
            end[axis] = ARC_LANED(add_dithered)(vf_load(&b->rounded[axis][i]),
                                                vf_load(&b->lost[axis][i]), vf_load(b->dither + i));
            vf_store(&b->rounded[axis][i], end[axis]);
        }
        inside |= vm_bits(ARC_LANED(within)(end, bounds, 3)) << i;
    }
    for (size_t i = 0; i < b->faces.count; i += ARC_DOUBLE_LANES) {
        const wvec start = SLIDE_VECTOR(b->position);
        const wvec normal = SLIDE_VECTOR(b->normal);
        const wvec end = {vd_load_floats(&b->rounded[0][i]), vd_load_floats(&b->rounded[1][i]),
                          vd_load_floats(&b->rounded[2][i]), 3};
        const vd radius = vd_load(b->radius + i);
        const vd ulp = vd_min(ARC_LANED(ulp_at)(start, radius), ARC_LANED(ulp_at)(end, radius));
        const vd distance = vd_add(vd_load(b->distance + i),
                                   vd_min(wv_dot(wv_sub(end, start), normal), vd_splat(0)));
        const vd least = vd_sub(ARC_LANED(level_over)(vd_load(b->least_level + i), radius, ulp),
                                vd_mul(vd_splat(ARC_STEADY_ULPS), ulp));
        const vdm on_face = vd_at_most(wv_largest(wv_sub(SLIDE_VECTOR(b->end_normal), normal)),
                                       vd_splat(ARC_LEAST_TURN));
        sound |= vdm_bits(vdm_and(on_face, vd_at_most(least, distance))) << i;
    }
    return sound & inside;
}

#undef SLIDE_VECTOR
