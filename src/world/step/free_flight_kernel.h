// solver_plan.c's free flight in lanes, to the same bits. It is compiled for each instruction set,
// and `axes` and `flown` are always constants.

ARC_INLINE wvec ARC_LANED(load_float_columns)(const float *x, size_t next, uint32_t axes) {
    return (wvec){vd_load_floats(x), vd_load_floats(x + next),
                  axes == 3 ? vd_load_floats(x + 2 * next) : vd_splat(0), axes};
}

ARC_INLINE void ARC_LANED(store_float_columns)(float *x, wvec v) {
    vd_store_floats(x, v.x);
    vd_store_floats(x + ARC_TABLE_SWEEPS, v.y);
    vd_store_floats(x + (size_t)2 * ARC_TABLE_SWEEPS, v.axes == 3 ? v.z : vd_splat(0));
}

// The rows whose end needs nothing more: it is well within the bounds, and too fast to rest.
ARC_INLINE uint32_t ARC_LANED(ends_quietly)(const arc_integration *kind, wvec end, wvec velocity) {
    const wvec low = wv_splat(arc_widen_row(kind->safe_bounds.min), end.axes);
    const wvec high = wv_splat(arc_widen_row(kind->safe_bounds.max), end.axes);
    const wvec beyond = wv_max(wv_sub(low, end), wv_sub(end, high));
    const vd furthest = vd_max(vd_max(beyond.x, beyond.y), end.axes == 3 ? beyond.z : beyond.x);
    const vd rest = vd_splat((double)kind->rest_speed * arc_abs(kind->rest_speed));
    return vdm_bits(
        vdm_and(vd_at_most(furthest, vd_splat(0)), vd_less(rest, wv_dot(velocity, velocity))));
}

// What a segment that follows a bounce needs besides its sweep.
ARC_INLINE void ARC_LANED(describe_ends)(flight_table *t, size_t i, wvec end, wvec velocity,
                                         uint32_t axes) {
    const arc_sweep_table *sweeps = &t->sweeps;
    const wvec start = wv_load(&sweeps->position[0][i], ARC_TABLE_SWEEPS, axes);
    const wvec travel = wv_sub(end, start);
    const wvec half = wv_scale(travel, vd_splat(0.5));
    const wvec bend = wv_abs(wv_load(&sweeps->acceleration[0][i], ARC_TABLE_SWEEPS, axes));
    const vd pad = vd_add(vd_load(&sweeps->radius[i]),
                          vd_mul(wv_dot(bend, wv_splat(dv_splat(1), axes)), vd_splat(0.125)));
    ARC_LANED(store_float_columns)(&t->end[0][i], end);
    ARC_LANED(store_float_columns)(&t->end_velocity[0][i], velocity);
    ARC_LANED(store_float_columns)(&t->middle[0][i], wv_add(start, half));
    ARC_LANED(store_float_columns)(&t->half[0][i], half);
    vd_store_floats(&t->pad[i], vd_add(pad, vd_mul(vd_add(pad, wv_largest(half)),
                                                   vd_splat(4 * ARC_CULL_MARGIN))));

    // See clear_if_above.
    const wvec normal = wv_load(&t->normal[0][i], ARC_TABLE_SWEEPS, axes);
    const vd rise = vd_min(wv_dot(wv_load(&sweeps->velocity[0][i], ARC_TABLE_SWEEPS, axes), normal),
                           wv_dot(travel, normal));
    const vd least = vd_mul(vd_load(&sweeps->magnitude[i]), vd_splat(arc_ulp(1) / 8));
    const uint32_t clears = vdm_bits(vd_less(least, vd_sub(rise, vd_load(&t->body_rise[i]))));
    const uint32_t lanes = ((1u << ARC_DOUBLE_LANES) - 1) << i % 32;
    t->clears[i / 32] = (t->clears[i / 32] & ~lanes) | clears << i % 32;
    t->quiet[i / 32] = (t->quiet[i / 32] & ~lanes) |
                       ARC_LANED(ends_quietly)(t->integration, end, velocity) << i % 32;
}

ARC_INLINE void ARC_LANED(plan_rows)(flight_table *t, size_t i, bool flown, uint32_t axes) {
    const arc_slice *slice = &t->context->slice;
    const arc_forces *forces = &t->context->rules->contact.forces;
    arc_sweep_table *sweeps = &t->sweeps;
    const arc_flight_queue *queue = t->queue;
    const size_t entry = t->first_entry + i;
    const wvec position =
        flown ? ARC_LANED(load_float_columns)(&queue->start[0][entry], ARC_QUEUE_COLUMN, axes)
              : wv_load(&sweeps->position[0][i], ARC_TABLE_SWEEPS, axes);
    const wvec velocity =
        flown ? ARC_LANED(load_float_columns)(&queue->start[axes][entry], ARC_QUEUE_COLUMN, axes)
              : wv_load(&t->velocity[0][i], ARC_TABLE_SWEEPS, axes);
    const vd time = flown ? vd_splat(0) : vd_load(&t->time[i]);
    if (flown) {
        wv_store(&sweeps->position[0][i], ARC_TABLE_SWEEPS, position);
        wv_store(&t->velocity[0][i], ARC_TABLE_SWEEPS, velocity);
        vd_store(&t->time[i], time);
    }
    const vd radius = vd_load_floats(&t->radius[i]);
    const vd scale = vd_load_floats(&t->time_scale[i]);
    const vd span = vd_sub(vd_splat(slice->dt), time);
    const vd duration = vd_mul(span, scale);
    const vd drag = vd_mul(vd_splat(forces->drag), duration);
    const vd one = vd_splat(1);
    const wide_fade fade =
        forces->drag > 0 ? ARC_LANED(fade_after)(drag, one) : (wide_fade){one, one, vd_splat(0.5)};
    const wvec acceleration =
        wv_add_scaled(wv_splat(forces->pull, axes), velocity, vd_splat(-forces->drag));
    const wvec coast = wv_scale(velocity, duration);
    const wvec bend = wv_scale(acceleration, vd_mul(duration, duration));
    const wvec exact = wv_add(position, wv_add_scaled(coast, bend, fade.drop));
    const wvec end = flown ? ARC_LANED(load_float_columns)(&t->end[0][i], ARC_TABLE_SWEEPS, axes)
                           : (wvec){vd_round_to_float(exact.x), vd_round_to_float(exact.y),
                                    vd_round_to_float(exact.z), axes};
    const vd magnitude = vd_add(vd_max(wv_largest(position), wv_largest(end)), radius);
    wv_store(&sweeps->velocity[0][i], ARC_TABLE_SWEEPS, wv_add(coast, wv_sub(end, exact)));
    wv_store(&sweeps->acceleration[0][i], ARC_TABLE_SWEEPS, bend);
    vd_store(&sweeps->drag[i], drag);
    vd_store(&sweeps->magnitude[i], magnitude);
    vd_store(&sweeps->radius[i], vd_max(radius, vd_mul(magnitude, vd_splat(arc_ulp(1)))));
    vd_store(
        &sweeps->first_moment[i],
        vd_min(vd_add(vd_splat(slice->moment), vd_mul(time, vd_splat(slice->moment_rate))), one));
    if (flown) {
        wv_store(&t->normal[0][i], ARC_TABLE_SWEEPS, wv_splat(dv_zero(), 3));
        vd_store(&t->body_rise[i], time);
    } else {
        ARC_LANED(describe_ends)(
            t, i, end,
            wv_add_scaled(velocity, acceleration, vd_mul(vd_mul(fade.gain, span), scale)), axes);
    }
}

ARC_INLINE void ARC_LANED(plan_chosen)(flight_table *t, const uint32_t *chosen, bool flown,
                                       uint32_t axes) {
    for (uint32_t word = 0; word < ROW_WORDS; word++) {
        for (uint32_t rest = chosen[word]; rest;) {
            const uint32_t first = arc_lowest_bit(rest) & ~(ARC_DOUBLE_LANES - 1);
            ARC_LANED(plan_rows)(t, word * 32 + first, flown, axes);
            rest &= ~(((1u << ARC_DOUBLE_LANES) - 1) << first);
        }
    }
}

// Plans whole vectors, which does no harm to the other rows in them. A `flown` segment is the
// first, and ends where the kernel put the projectile.
static void ARC_LANED(plan_flights)(flight_table *t, const uint32_t *chosen, bool flown) {
    const bool is_3d = t->integration->dimensions == 3;
    if (flown && is_3d) {
        ARC_LANED(plan_chosen)(t, chosen, true, 3);
    } else if (flown) {
        ARC_LANED(plan_chosen)(t, chosen, true, 2);
    } else if (is_3d) {
        ARC_LANED(plan_chosen)(t, chosen, false, 3);
    } else {
        ARC_LANED(plan_chosen)(t, chosen, false, 2);
    }
}
