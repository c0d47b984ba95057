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

// A number that is `nearest` plus `lost`, rounded up or down so that the errors of many steps
// cancel. One that needs no rounding gets none. See arc_dither_multiplier.
ARC_INLINE vf ARC_LANED(round_dithered)(vf nearest, vf lost, vf dither) {
    const vf power = vi_as_float(vi_and(vf_as_bits(vf_mul(nearest, vf_splat(ARC_DITHER_SHRINK))),
                                        vi_splat(ARC_EXPONENT_BITS)));
    return vf_add(nearest, vf_add(lost, vf_mul(power, dither)));
}
