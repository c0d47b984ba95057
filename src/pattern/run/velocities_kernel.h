// The kernels behind velocities.h, compiled once for each instruction set.

// Takes whole turns off in double, which is exact, and leaves floats from -180 to 180. Adding
// 1.5 * 2^52 leaves no bits for a fraction.
ARC_INLINE void ARC_LANED(store_within_a_turn)(float *to, vd degrees) {
    const vd shifted = vd_add(vd_mul(degrees, vd_splat(1.0 / 360)), vd_splat(0x1.8p52));
    const vd turns = vd_sub(shifted, vd_splat(0x1.8p52));
    vd_store_floats(to, vd_sub(degrees, vd_mul(turns, vd_splat(360))));
}

// c[0] + c[1] x + c[2] x^2 + c[3] x^3, in pairs, which shortens the chain.
ARC_INLINE vf ARC_LANED(short_series)(const float c[4], vf x, vf square) {
    const vf low = vf_add(vf_splat(c[0]), vf_mul(vf_splat(c[1]), x));
    const vf high = vf_add(vf_splat(c[2]), vf_mul(vf_splat(c[3]), x));
    return vf_add(low, vf_mul(square, high));
}

// Replaces degrees in x and speeds in y by velocities. The angle is split into whole quarter turns,
// which are exact, and at most 45 degrees, for which Taylor's series are within a float's rounding.
ARC_INLINE void ARC_LANED(resolve_polar)(arc_velocities *out, uint32_t lane) {
    static const float odd_terms[] = {-1.0f / 6, 1.0f / 120, -1.0f / 5040, 1.0f / 362880};
    static const float even_terms[] = {-1.0f / 2, 1.0f / 24, -1.0f / 720, 1.0f / 40320};
    const vf degrees = vf_load(out->x + lane);
    const vf speed = vf_load(out->y + lane);
    const vf shifted = vf_add(vf_mul(degrees, vf_splat(1.0f / 90)), vf_splat(0x1.8p23f));
    const vf q = vf_sub(shifted, vf_splat(0x1.8p23f));
    const vf rest =
        vf_mul(vf_sub(degrees, vf_mul(q, vf_splat(90))), vf_splat((float)(ARC_PI / 180)));
    const vf square = vf_mul(rest, rest);
    const vf fourth = vf_mul(square, square);
    const vf sine = vf_add(
        rest, vf_mul(vf_mul(rest, square), ARC_LANED(short_series)(odd_terms, square, fourth)));
    const vf cosine =
        vf_add(vf_splat(1), vf_mul(square, ARC_LANED(short_series)(even_terms, square, fourth)));

    // For q quarter turns from -2 to 2, the sine is q (2 - |q|) and the cosine is 1 - |q|.
    const vf across = vf_mul(speed, vf_mul(q, vf_sub(vf_splat(2), vf_abs(q))));
    const vf along = vf_mul(speed, vf_sub(vf_splat(1), vf_abs(q)));
    vf_store(out->x + lane, vf_add(vf_mul(across, cosine), vf_mul(along, sine)));
    vf_store(out->y + lane, vf_sub(vf_mul(across, sine), vf_mul(along, cosine)));
}

ARC_INLINE vd ARC_LANED(ticks_to_go)(const arc_ramp_columns *ramps, uint32_t lane, vd tick) {
    return vd_max(vd_sub(vd_load(ramps->end + lane), tick), vd_splat(0));
}

// Counting back from the goal needs three columns and no choice. It differs from what a script
// reads by a double's rounding.
ARC_INLINE vd ARC_LANED(ramp_values)(const arc_ramp_columns *ramps, uint32_t lane, vd to_go) {
    return vd_sub(vd_load(ramps->goal + lane), vd_mul(vd_load(ramps->slope + lane), to_go));
}

// Returns those of `chosen` whose ramp goes on.
ARC_INLINE uint32_t ARC_LANED(add_drift)(const arc_ramp_columns *ramps, uint32_t chosen, vd tick,
                                         float *sums) {
    float drift[ARC_BANK_SIZE];
    uint32_t going_on = 0;
    for (uint32_t lane = 0; lane < ARC_BANK_SIZE; lane += ARC_DOUBLE_LANES) {
        const vd to_go = ARC_LANED(ticks_to_go)(ramps, lane, tick);
        vd_store_floats(drift + lane, ARC_LANED(ramp_values)(ramps, lane, to_go));
        going_on |= vdm_bits(vd_less(vd_splat(0), to_go)) << lane;
    }
    for (uint32_t lane = 0; lane < ARC_BANK_SIZE; lane += ARC_LANES) {
        const vf own = vf_load(sums + lane);
        const vm drifts = vm_from_bits(chosen >> lane & ARC_ALL_LANES);
        vf_store(sums + lane, vf_select(drifts, vf_add(own, vf_load(drift + lane)), own));
    }
    return going_on & chosen;
}

static uint32_t ARC_LANED(ramp_velocities)(const arc_bank_entry *entry, uint32_t chosen, double now,
                                           arc_velocities *out) {
    const arc_ramp_columns *turns = &entry->bank->ramps[ARC_CHANNEL_DIRECTION];
    const arc_ramp_columns *speeds = &entry->bank->ramps[ARC_CHANNEL_SPEED];
    const vd tick = vd_splat(now);
    uint32_t going_on = 0;
    for (uint32_t lane = 0; lane < ARC_BANK_SIZE; lane += ARC_DOUBLE_LANES) {
        const vd turn_to_go = ARC_LANED(ticks_to_go)(turns, lane, tick);
        const vd speed_to_go = ARC_LANED(ticks_to_go)(speeds, lane, tick);
        ARC_LANED(store_within_a_turn)(out->x + lane,
                                       ARC_LANED(ramp_values)(turns, lane, turn_to_go));
        vd_store_floats(out->y + lane, ARC_LANED(ramp_values)(speeds, lane, speed_to_go));
        going_on |= vdm_bits(vd_less(vd_splat(0), vd_add(turn_to_go, speed_to_go))) << lane;
    }
    for (uint32_t lane = 0; lane < ARC_BANK_SIZE; lane += ARC_LANES) {
        ARC_LANED(resolve_polar)(out, lane);
    }
    const uint32_t drifting = entry->drifting & chosen;
    if (drifting) {
        going_on |=
            ARC_LANED(add_drift)(&entry->bank->ramps[ARC_CHANNEL_DRIFT_X], drifting, tick, out->x);
        going_on |=
            ARC_LANED(add_drift)(&entry->bank->ramps[ARC_CHANNEL_DRIFT_Y], drifting, tick, out->y);
    }
    return going_on & chosen;
}

static void ARC_LANED(polar_velocities)(const double *directions, const double *speeds,
                                        uint32_t count, arc_velocities *out) {
    for (uint32_t lane = 0; lane < ARC_BANK_SIZE; lane += ARC_DOUBLE_LANES) {
        ARC_LANED(store_within_a_turn)(out->x + lane, vd_load(directions + lane));
        vd_store_floats(out->y + lane, vd_load(speeds + lane));
    }
    for (uint32_t lane = 0; lane < count; lane += ARC_LANES) {
        ARC_LANED(resolve_polar)(out, lane);
    }
}
