// flight_lanes.h compiles this for each instruction set. `axes` is always a constant.

#define wide_flight ARC_LANED(wide_flight)
typedef struct wide_flight {
    vf position[3], velocity[3];
    vf gain, drop, sag, radius;
} wide_flight;

// Loads the column, or splats the kind's value.
ARC_INLINE vf ARC_LANED(own_or_kinds)(const float *column, size_t i, float of_kind) {
    return column ? vf_load(column + i) : vf_splat(of_kind);
}

ARC_INLINE wide_flight ARC_LANED(load_flight)(const arc_integration *kind,
                                              const arc_flight_columns *columns, size_t i,
                                              uint32_t axes) {
    wide_flight flight;
    flight.position[2] = flight.velocity[2] = vf_splat(0);
    ARC_EACH_AXIS (axis, axes) {
        flight.position[axis] = vf_load(columns->start[axis] + i);
        flight.velocity[axis] = vf_load(columns->start[axes + axis] + i);
    }
    flight.gain = ARC_LANED(own_or_kinds)(columns->gains, i, kind->gain);
    flight.drop = ARC_LANED(own_or_kinds)(columns->drops, i, kind->drop);
    flight.sag = ARC_LANED(own_or_kinds)(columns->drops, i, kind->sag);
    flight.radius = ARC_LANED(own_or_kinds)(columns->radii, i, kind->radius);
    return flight;
}

ARC_INLINE vf ARC_LANED(step_along)(const arc_integration *kind, const wide_flight *flight,
                                    uint32_t axis, bool is_forced) {
    const vf step = vf_mul(flight->velocity[axis], flight->gain);
    return is_forced ? vf_add(step, vf_mul(vf_splat(kind->pull[axis]), flight->drop)) : step;
}

ARC_INLINE wide_segment ARC_LANED(segment_of_flight)(const arc_integration *kind,
                                                     const wide_flight *flight, uint32_t axes) {
    wide_segment segment;
    segment.middle[2] = segment.half[2] = vf_splat(0);
    ARC_EACH_AXIS (axis, axes) {
        segment.half[axis] =
            vf_mul(ARC_LANED(step_along)(kind, flight, axis, true), vf_splat(0.5f));
        segment.middle[axis] = vf_add(flight->position[axis], segment.half[axis]);
    }
    vf acceleration = vf_splat(kind->pull_size);
    if (kind->drag > 0) {
        acceleration = vf_add(
            acceleration, vf_mul(ARC_LANED(norm1)(flight->velocity, axes), vf_splat(kind->drag)));
    }
    const vf rounding = vf_mul(vf_add(ARC_LANED(norm1)(segment.half, axes), flight->radius),
                               vf_splat((float)ARC_PAD_FOR_ROUNDING));
    segment.pad = vf_add(vf_add(flight->radius, vf_mul(acceleration, flight->sag)), rounding);
    return segment;
}

// The lanes that drag may bring to rest in the open.
ARC_INLINE vm ARC_LANED(may_rest)(const arc_integration *kind, const wide_flight *flight,
                                  uint32_t axes) {
    const vf kept =
        vf_max(vf_sub(vf_splat(0.9999f), vf_mul(flight->gain, vf_splat(kind->drag))), vf_splat(0));
    const vf square =
        vf_mul(ARC_LANED(dot)(flight->velocity, flight->velocity, axes), vf_mul(kept, kept));
    return vf_at_most(square, vf_splat(kind->rest_speed * kind->rest_speed));
}

ARC_INLINE vi ARC_LANED(depth_bits)(const vf *point, const arc_quick_box *box, uint32_t axis) {
    return vf_as_bits(vf_sub(vf_splat(box->low[axis]), point[axis]));
}

ARC_INLINE vm ARC_LANED(is_inside)(const vf *point, const arc_quick_box *box, uint32_t axes) {
    vm inside = vi_less(ARC_LANED(depth_bits)(point, box, 0), vi_splat(box->ends[0]));
    ARC_EACH_AXIS (axis, axes) {
        const vm along =
            vi_less(ARC_LANED(depth_bits)(point, box, axis), vi_splat(box->ends[axis]));
        inside = axis ? vm_and(inside, along) : inside;
    }
    return inside;
}

// A point on a face may count as neither inside nor outside.
ARC_INLINE vm ARC_LANED(is_outside)(const vf *point, const arc_quick_box *box, uint32_t axes) {
    vm outside = vi_less(vi_splat(box->ends[0]), ARC_LANED(depth_bits)(point, box, 0));
    ARC_EACH_AXIS (axis, axes) {
        const vm along =
            vi_less(vi_splat(box->ends[axis]), ARC_LANED(depth_bits)(point, box, axis));
        outside = axis ? vm_or(outside, along) : outside;
    }
    return outside;
}

// One look-up serves a step of `longest`, less `per_radius` times the projectile's radius.
#define wide_service ARC_LANED(wide_service)
typedef struct wide_service {
    vf longest, per_radius;
} wide_service;

// Drag's share of the sag grows with the speed, and so with the step's length.
ARC_INLINE wide_service ARC_LANED(service_of_grid)(const arc_integration *kind, vf gain, vf drop,
                                                   vf sag) {
    const vf bend = vf_div(vf_mul(vf_splat(kind->drag), sag), vf_max(gain, vf_splat(1e-30f)));
    const vf per_length =
        vf_mul(vf_splat(1.75f), vf_add(bend, vf_splat((float)ARC_PAD_FOR_ROUNDING)));
    const vf pad = vf_mul(vf_splat(kind->pull_size), vf_add(sag, vf_mul(drop, per_length)));
    const vf per_room = vf_div(vf_splat(1), vf_add(vf_splat(0.5f), per_length));
    return (wide_service){vf_mul(vf_sub(vf_splat(kind->reach), pad), per_room),
                          vf_mul(vf_splat((float)(1 + ARC_PAD_FOR_ROUNDING)), per_room)};
}

// It is negative where no step is served.
ARC_INLINE vf ARC_LANED(longest_served_square)(wide_service service, vf radius) {
    const vf longest = vf_sub(service.longest, vf_mul(service.per_radius, radius));
    return vf_mul(longest, vf_abs(longest));
}

// 2^-32 of a number's ULP, which is over 2^-56 of its magnitude.
ARC_INLINE vf ARC_LANED(dither_unit)(vf a) {
    return vi_as_float(
        vi_and(vf_as_bits(vf_mul(a, vf_splat(ARC_DITHER_SCALE))), vi_splat(ARC_EXPONENT_BITS)));
}

// A sum, rounded up or down so that the errors of many steps cancel. A change of 0 leaves the value
// as it is. See arc_dither_multiplier.
ARC_INLINE vf ARC_LANED(add_dithered)(vf value, vf change, vf dither) {
    return vf_add(value, vf_mul_add(ARC_LANED(dither_unit)(value), dither, change));
}

// arc_dither_of, from index `i` on.
ARC_INLINE vf ARC_LANED(dither_at)(const arc_integration *kind, const arc_block *block, size_t i) {
    return vi_to_float(vi_add(vi_mul(vi_load(&block->birth_bits[i]), vi_splat(0 - kind->dither)),
                              vi_splat(kind->clock * kind->dither + ARC_DITHER_OFFSET)));
}

ARC_INLINE vf ARC_LANED(without_subnormals)(vf velocity) {
    return vf_select(vf_less(vf_abs(velocity), vf_splat(ARC_LEAST_SPEED)), vf_splat(0), velocity);
}
