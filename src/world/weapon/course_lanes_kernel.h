// course_lanes.h compiles this for each instruction set. `axes` is always a constant.

// Less the nearest whole number. Adding 1.5 * 2^23 leaves no bits for a fraction.
ARC_INLINE vf ARC_LANED(part_of_turn)(vf turns) {
    return vf_sub(turns, vf_sub(vf_add(turns, vf_splat(0x1.8p23f)), vf_splat(0x1.8p23f)));
}

// sin(2 pi turns) to within 2e-7, for up to half a turn either way: Taylor's series on a quarter
// turn.
ARC_INLINE vf ARC_LANED(sine_of_turns)(vf turns) {
    static const float terms[] = {6.28318531f,  -41.3417022f, 81.6052493f,
                                  -76.7058598f, 42.0586939f,  -15.0946426f};
    const vf x =
        vf_max(vf_min(turns, vf_sub(vf_splat(0.5f), turns)), vf_sub(vf_splat(-0.5f), turns));
    const vf square = vf_mul(x, x);
    vf sum = vf_splat(terms[5]);
    ARC_UNROLLED for (int i = 4; i >= 0; i--) {
        sum = vf_add(vf_mul(sum, square), vf_splat(terms[i]));
    }
    return vf_mul(sum, x);
}

ARC_INLINE vf ARC_LANED(cosine_of_turns)(vf turns) {
    return ARC_LANED(sine_of_turns)(vf_sub(vf_splat(0.25f), vf_abs(turns)));
}

// In 2D the axis is z.
ARC_INLINE void ARC_LANED(cross_with_axis)(const float *axis, const vf *v, vf *cross,
                                           uint32_t axes) {
    if (axes == 2) {
        cross[0] = vf_sub(vf_splat(0), v[1]);
        cross[1] = v[0];
        return;
    }
    ARC_EACH_AXIS (n, 3) {
        cross[n] = vf_sub(vf_mul(vf_splat(axis[(n + 1) % 3]), v[(n + 2) % 3]),
                          vf_mul(vf_splat(axis[(n + 2) % 3]), v[(n + 1) % 3]));
    }
}

// The wave's side times `sine`, plus its up times `cosine`; see arc_swing_about.
ARC_INLINE void ARC_LANED(swing_lanes)(const arc_course_shape *shape, const vf *velocity, vf sine,
                                       vf cosine, vf *change, uint32_t axes) {
    const vf speed_square = ARC_LANED(dot)(velocity, velocity, axes);
    const vm moves = vf_less(vf_splat(1e-24f), speed_square);
    vf side[3];
    ARC_LANED(cross_with_axis)(shape->wave_axis, velocity, side, axes);
    vf side_square = speed_square;
    if (axes == 3) {
        vf spare[3];
        ARC_LANED(cross_with_axis)(shape->spare_axis, velocity, spare, 3);
        const vm is_across =
            vf_less(vf_mul(speed_square, vf_splat(1e-8f)), ARC_LANED(dot)(side, side, 3));
        ARC_EACH_AXIS (axis, 3) {
            side[axis] = vf_select(is_across, side[axis], spare[axis]);
        }
        side_square = ARC_LANED(dot)(side, side, 3);
    }
    const vf per_side = vf_select(
        moves, vf_div(vf_splat(1), vf_sqrt(vf_max(side_square, vf_splat(1e-36f)))), vf_splat(0));
    const vf swing = vf_mul(sine, vf_splat(shape->amplitude));
    ARC_EACH_AXIS (axis, axes) {
        side[axis] = vf_mul(side[axis], per_side);
        change[axis] = vf_mul(side[axis], swing);
    }
    if (axes == 3 && shape->helix != 0) {
        const vf rise = vf_div(vf_mul(cosine, vf_splat(shape->helix)),
                               vf_sqrt(vf_max(speed_square, vf_splat(1e-24f))));
        ARC_EACH_AXIS (n, 3) {
            const vf up = vf_sub(vf_mul(velocity[(n + 1) % 3], side[(n + 2) % 3]),
                                 vf_mul(velocity[(n + 2) % 3], side[(n + 1) % 3]));
            change[n] = vf_add(change[n], vf_mul(up, rise));
        }
    }
}

// What the wave adds to each one's travel, as its phase goes from `from` to `to`.
ARC_INLINE void ARC_LANED(travel_of_wave)(const arc_course_shape *shape, const vf *velocity,
                                          vf from, vf to, vf *change, uint32_t axes) {
    const vf rise = axes == 3 && shape->helix != 0
                        ? vf_sub(ARC_LANED(cosine_of_turns)(to), ARC_LANED(cosine_of_turns)(from))
                        : vf_splat(0);
    ARC_LANED(swing_lanes)(shape, velocity,
                           vf_sub(ARC_LANED(sine_of_turns)(to), ARC_LANED(sine_of_turns)(from)),
                           rise, change, axes);
}

// What a turn about the orbit's axis adds to `v`, by Rodrigues' formula.
ARC_INLINE void ARC_LANED(change_by_turn)(const arc_course_shape *shape, const vf *v, vf sine,
                                          vf versine, vf *change, uint32_t axes) {
    vf once[3];
    vf twice[3];
    ARC_LANED(cross_with_axis)(shape->orbit_axis, v, once, axes);
    ARC_LANED(cross_with_axis)(shape->orbit_axis, once, twice, axes);
    ARC_EACH_AXIS (axis, axes) {
        change[axis] = vf_add(vf_mul(once[axis], sine), vf_mul(twice[axis], versine));
    }
}

ARC_INLINE void ARC_LANED(turn_of_orbit)(const arc_course_shape *shape, vf duration, vf *sine,
                                         vf *versine) {
    const vf turns = ARC_LANED(part_of_turn)(vf_mul(vf_splat(shape->orbit_turns), duration));
    const vf half_sine = ARC_LANED(sine_of_turns)(vf_mul(turns, vf_splat(0.5f)));
    *sine = ARC_LANED(sine_of_turns)(turns);
    *versine = vf_mul(vf_add(half_sine, half_sine), half_sine);
}
