// The kernel behind runge_kutta.h, compiled for each instruction set. A stage is one long chain of
// operations, so each is taken for the whole batch in turn, and the vectors' chains overlap.

#define NUMBER(column) (job->columns + (size_t)(column) * job->stride + i)
#define VECTOR(column) wv_load(NUMBER(column), job->stride, 3)
#define STAGE(number) VECTOR(ARC_AIR_STAGES + 3 * (number))

ARC_INLINE void ARC_LANED(fade_spins)(const arc_air_job *job) {
    const double decay = job->medium->spin_decay;
    vd time = vd_splat(-1);
    vd half = vd_splat(1);
    for (size_t i = 0; i < job->count; i += ARC_DOUBLE_LANES) {
        const wvec spin = VECTOR(ARC_AIR_SPIN);
        const vd own = vd_load(NUMBER(ARC_AIR_TIME));
        if (decay > 0 &&
            vdm_bits(vd_less(vd_splat(0), vd_abs(vd_sub(own, time))))) { // else it repeats
            time = own;
            half = ARC_LANED(fade_after)(vd_splat(decay / 2), time).decay;
        }
        vd_store(NUMBER(ARC_AIR_SPIN_RATE), vd_sqrt(wv_dot(spin, spin)));
        vd_store(NUMBER(ARC_AIR_HALF_KEPT), half);
        vd_store(NUMBER(ARC_AIR_SPIN_KEPT), vd_mul(half, half));
    }
}

ARC_INLINE vd ARC_LANED(drag_coefficient)(const arc_medium *medium, vd speed, uint32_t *rows) {
    double lanes[ARC_DOUBLE_LANES];
    vd_store(lanes, vd_mul(speed, vd_splat(medium->mach_per_speed)));
    for (size_t lane = 0; lane < ARC_DOUBLE_LANES; lane++) {
        lanes[lane] = coefficient_at(medium->table, lanes[lane], &rows[lane]);
    }
    return vd_of_lanes(lanes);
}

ARC_INLINE wvec ARC_LANED(add_attractions)(const arc_medium *medium, wvec position,
                                           wvec acceleration) {
    for (uint32_t n = 0; n < medium->attractor_count; n++) {
        const arc_attractor *attractor = &medium->attractors[n];
        const wvec way = wv_sub(wv_splat(dv_widen(attractor->centre), 3), position);
        const vd distance = vd_max(vd_sqrt(wv_dot(way, way)), vd_splat(attractor->core_radius));
        const vd divisor = attractor->falloff == ARC_FALLOFF_NONE
                               ? distance
                               : vd_mul(distance, vd_mul(distance, distance));
        acceleration =
            wv_add_scaled(acceleration, way, vd_div(vd_splat(attractor->strength), divisor));
    }
    return acceleration;
}

// `rows` has each lane's place in the drag table. `spins` may be false if no force depends on spin.
ARC_INLINE void ARC_LANED(take_air_stage)(const arc_air_job *job, const arc_medium *medium,
                                          const double *gravity_scales, bool spins, size_t stage,
                                          uint32_t *rows) {
    static const double shares[4] = {0, 0.5, 0.5, 1};
    const size_t kept_column = stage == 3 ? ARC_AIR_SPIN_KEPT : ARC_AIR_HALF_KEPT;
    for (size_t i = 0; i < job->count; i += ARC_DOUBLE_LANES) {
        const vd whole = vd_load(NUMBER(ARC_AIR_TIME));
        const vd time = vd_mul(whole, vd_splat(shares[stage]));
        const wvec launch = VECTOR(ARC_AIR_VELOCITY);
        const wvec flow = wv_sub(stage ? wv_add_scaled(launch, STAGE(stage - 1), time) : launch,
                                 wv_splat(medium->wind, 3));
        const vd speed = vd_sqrt(wv_dot(flow, flow));
        const vd kept = stage && spins ? vd_load(NUMBER(kept_column)) : vd_splat(1);
        const vd spin_rate = spins ? vd_mul(vd_load(NUMBER(ARC_AIR_SPIN_RATE)), kept) : vd_splat(0);

        vd rate = vd_mul(vd_splat(medium->air_drag), speed);
        if (medium->table.count) {
            const vd coefficient = ARC_LANED(drag_coefficient)(medium, speed, rows + i);
            rate = vd_mul(rate, coefficient);

            // ERROR gathers the coefficient's second difference, until the stages are summed.
            const vd gathered = stage ? vd_load(NUMBER(ARC_AIR_ERROR)) : vd_splat(0);
            vd_store(NUMBER(ARC_AIR_ERROR),
                     stage % 3 ? vd_sub(gathered, coefficient) : vd_add(gathered, coefficient));
        }
        rate = vd_add(
            rate, vd_add(vd_splat(medium->drag), vd_mul(vd_splat(medium->spin_drag), spin_rate)));
        wvec gravity = wv_splat(medium->gravity, 3);
        if (gravity_scales) {
            gravity = wv_scale(gravity, vd_load(gravity_scales + i));
        }
        wvec acceleration = wv_sub(gravity, wv_scale(flow, rate));
        if (medium->lift > 0) {
            vd lift = vd_mul(vd_splat(medium->lift), kept);
            if (medium->saturation > 0) {
                const vd saturated = vd_add(speed, vd_mul(vd_splat(medium->saturation), spin_rate));
                lift = vd_div(vd_mul(lift, speed), vd_max(saturated, vd_splat(DBL_MIN)));
            }
            acceleration = wv_add_scaled(acceleration, wv_cross(VECTOR(ARC_AIR_SPIN), flow), lift);
        }
        if (medium->attractor_count) {
            const wvec before =
                stage > 1 ? wv_add_scaled(launch, STAGE(stage - 2), vd_mul(whole, vd_splat(0.5)))
                          : launch;
            acceleration = ARC_LANED(add_attractions)(
                medium, wv_add_scaled(VECTOR(ARC_AIR_POSITION), before, time), acceleration);
        }
        wv_store(NUMBER(ARC_AIR_STAGES + 3 * stage), job->stride, acceleration);
    }
}

ARC_INLINE void ARC_LANED(sum_air_stages)(const arc_air_job *job, const arc_medium *medium) {
    const double fall_square = least_speed_square(medium);
    const bool has_table = medium->table.count > 0;
    const vd per_first = vd_splat(has_table ? FIRST_CAUTION_FOR_TABLE / MOST_FIRST_DIFFERENCE
                                            : 1 / MOST_FIRST_DIFFERENCE);
    const vd per_second = vd_splat(has_table ? SECOND_CAUTION_FOR_TABLE / MOST_SECOND_DIFFERENCE
                                             : 1 / MOST_SECOND_DIFFERENCE);
    for (size_t i = 0; i < job->count; i += ARC_DOUBLE_LANES) {
        const vd time = vd_load(NUMBER(ARC_AIR_TIME));
        const wvec first = STAGE(0);
        const wvec last = STAGE(3);
        const wvec middles = wv_add(STAGE(1), STAGE(2));
        const wvec ends = wv_add(first, last);
        wv_store(NUMBER(ARC_AIR_BEND), job->stride,
                 wv_scale(wv_add(first, middles), vd_splat(1.0 / 3)));
        wv_store(NUMBER(ARC_AIR_KICK), job->stride,
                 wv_scale(wv_add(ends, wv_add(middles, middles)), vd_mul(time, vd_splat(1.0 / 6))));

        const wvec change = wv_scale(wv_sub(last, first), per_first);
        const wvec corner = wv_scale(wv_sub(ends, middles), per_second);
        const wvec flow = wv_sub(VECTOR(ARC_AIR_VELOCITY), wv_splat(medium->wind, 3));
        const vd square = vd_mul(time, time);
        const vd kick_square = vd_mul(wv_dot(first, first), square);
        const vd speed_square =
            vd_add(vd_add(wv_dot(flow, flow), vd_splat(fall_square)), kick_square);
        vd error = vd_div(vd_mul(vd_add(wv_dot(change, change), wv_dot(corner, corner)), square),
                          speed_square);
        if (has_table) {
            const vd kick =
                vd_div(kick_square,
                       vd_mul(speed_square, vd_splat(MOST_KICK_IN_TABLE * MOST_KICK_IN_TABLE)));
            const vd ripple = vd_mul(
                vd_mul(vd_load(NUMBER(ARC_AIR_ERROR)), vd_mul(time, vd_splat(medium->air_drag))),
                per_second);
            error = vd_add(vd_add(error, vd_mul(kick, kick)),
                           vd_mul(vd_mul(ripple, ripple), speed_square));
        }
        vd_store(NUMBER(ARC_AIR_ERROR), error);
    }
}

// A whole batch with no table or attractor has a copy of its own, in which the compiler drops
// those.
static void ARC_LANED(take_air_steps)(const arc_air_job *given) {
    arc_air_job job = *given; // which no store can alias
    arc_medium medium = *job.medium;
    uint32_t rows[ARC_AIR_BATCH] = {0};
    ARC_LANED(fade_spins)(&job);
    if (!ARC_SMALL_MODULE && !medium.table.count && !medium.attractor_count &&
        job.stride == ARC_AIR_BATCH) {
        job.stride = ARC_AIR_BATCH;
        ARC_UNROLLED for (size_t stage = 0; stage < 4; stage++) {
            ARC_LANED(take_air_stage)(&job, &medium, NULL, true, stage, rows);
        }
        ARC_LANED(sum_air_stages)(&job, &medium);
        return;
    }
    for (size_t stage = 0; stage < 4; stage++) {
        ARC_LANED(take_air_stage)(&job, &medium, NULL, true, stage, rows);
    }
    ARC_LANED(sum_air_stages)(&job, &medium);
}

ARC_INLINE void ARC_LANED(advance_air_by_stages)(const arc_air_job *job, const arc_medium *medium,
                                                 const double *gravity_scales, bool spins) {
    uint32_t rows[ARC_AIR_BATCH] = {0};
    if (spins) {
        ARC_LANED(fade_spins)(job);
    }
    ARC_UNROLLED for (size_t stage = 0; stage < 4; stage++) {
        ARC_LANED(take_air_stage)(job, medium, gravity_scales, spins, stage, rows);
    }
    ARC_LANED(sum_air_stages)(job, medium);
    for (size_t i = 0; i < job->count; i += ARC_DOUBLE_LANES) {
        const vd time = vd_load(NUMBER(ARC_AIR_TIME));
        const wvec velocity = VECTOR(ARC_AIR_VELOCITY);
        const wvec mean =
            wv_add_scaled(velocity, VECTOR(ARC_AIR_BEND), vd_mul(time, vd_splat(0.5)));
        wv_store(NUMBER(ARC_AIR_POSITION), job->stride,
                 wv_add_scaled(VECTOR(ARC_AIR_POSITION), mean, time));
        wv_store(NUMBER(ARC_AIR_VELOCITY), job->stride, wv_add(velocity, VECTOR(ARC_AIR_KICK)));
        if (spins) {
            wv_store(NUMBER(ARC_AIR_SPIN), job->stride,
                     wv_scale(VECTOR(ARC_AIR_SPIN), vd_load(NUMBER(ARC_AIR_SPIN_KEPT))));
        }
    }
}

// A whole batch under drag alone has a copy of its own, in which the compiler drops the rest.
static void ARC_LANED(advance_air_shots)(const arc_air_job *given, const double *gravity_scales) {
    const arc_medium *medium = given->medium;
    const bool spins = medium->lift > 0 || medium->spin_drag > 0;
    if (spins || medium->table.count || medium->attractor_count || !gravity_scales ||
        given->stride != ARC_AIR_BATCH) {
        const arc_air_job job = *given;
        const arc_medium whole = *medium;
        ARC_LANED(advance_air_by_stages)(&job, &whole, gravity_scales, spins);
    } else {
        const arc_air_job job = {medium, given->columns, ARC_AIR_BATCH, given->count};
        const arc_medium plain = {.gravity = medium->gravity,
                                  .wind = medium->wind,
                                  .drag = medium->drag,
                                  .air_drag = medium->air_drag};
        ARC_LANED(advance_air_by_stages)(&job, &plain, gravity_scales, false);
    }
}

#undef NUMBER
#undef VECTOR
#undef STAGE
