// The kernel behind time_of_impact.h, compiled for each instruction set. An advance is a long chain
// of square roots and divisions, so all the vectors of a batch take each in turn, and overlap.

#define TOI_LOAD(column) vd_load(pair + (column) * stride)
#define TOI_VECTOR(column) wv_load(pair + (column) * stride, stride, axes)

#define wide_path ARC_LANED(wide_path)
typedef struct wide_path {
    wvec position, velocity, acceleration;
} wide_path;

ARC_INLINE wide_path ARC_LANED(path_after)(const double *pair, size_t stride, bool drags, vd time,
                                           uint32_t axes) {
    const wvec velocity = TOI_VECTOR(ARC_TOI_VELOCITY);
    const wvec acceleration = TOI_VECTOR(ARC_TOI_ACCELERATION);
    const wide_fade fade =
        drags ? ARC_LANED(fade_after)(TOI_LOAD(ARC_TOI_DRAG), time)
              : (wide_fade){vd_splat(1), time, vd_mul(vd_mul(time, time), vd_splat(0.5))};
    const wvec travel = wv_add_scaled(wv_scale(velocity, time), acceleration, fade.drop);
    return (wide_path){wv_add(TOI_VECTOR(ARC_TOI_POSITION), travel),
                       wv_add_scaled(velocity, acceleration, fade.gain),
                       wv_scale(acceleration, fade.decay)};
}

// When a gap that closes as gap + rate t + bend t^2 / 2 first reaches 0, or DBL_MAX. Each form adds
// numbers of one sign.
ARC_INLINE vd ARC_LANED(time_to_close)(vd gap, vd rate, vd bend) {
    const vd zero = vd_splat(0);
    const vd discriminant = vd_sub(vd_mul(rate, rate), vd_mul(vd_add(bend, bend), gap));
    const vd root = vd_sqrt(vd_max(discriminant, zero));
    const vdm closing = vd_less(rate, zero);
    const vdm closes = vdm_and(vd_at_most(zero, discriminant),
                               vdm_or(closing, vd_less(bend, vd_splat(-LEAST_BEND))));
    const vd divisor = vd_select(closing, vd_sub(root, rate), vd_negate(bend));
    const vd time = vd_div(vd_select(closing, vd_add(gap, gap), vd_add(root, rate)),
                           vd_max(divisor, vd_splat(LEAST_BEND)));
    return vd_select(closes, time, vd_splat(DBL_MAX));
}

ARC_INLINE vd ARC_LANED(length_of)(wvec v) { return vd_sqrt(wv_dot(v, v)); }

// Corrects the rate and the bend of the height over a plane that turns with its primitive, at w.
// The height bends by n . (a - 2 w x v + w x (w x p)). All that is new in that, and its own rate of
// change, is bounded by a multiple of |w x n|, which stays the same as n turns. So there are two
// lower bounds for the time that is `left`, and this takes the better.
static void ARC_LANED(allow_for_turn)(const double *pair, size_t stride, const wide_path *now,
                                      const wvec *touching, vd left, vd *rate, vd *bend) {
    const uint32_t axes = 3;
    const wvec normal = {touching->x, touching->y, touching->z, 3};
    const wvec p = {now->position.x, now->position.y, now->position.z, 3};
    const wvec v = {now->velocity.x, now->velocity.y, now->velocity.z, 3};
    const wvec a = {now->acceleration.x, now->acceleration.y, now->acceleration.z, 3};
    const vd angle = vd_abs(TOI_LOAD(ARC_TOI_ANGLE));
    const wvec spin = wv_scale(TOI_VECTOR(ARC_TOI_AXIS), TOI_LOAD(ARC_TOI_ANGLE));
    const wvec tilt = wv_cross(spin, normal);
    const vd pull = ARC_LANED(length_of)(a);
    const vd speed = vd_add(ARC_LANED(length_of)(v), pull);
    const vd sweep = vd_mul(angle, vd_add(ARC_LANED(length_of)(p), speed));
    const vd tilting = ARC_LANED(length_of)(tilt);

    const vd crude = vd_mul(tilting, vd_add(vd_add(pull, vd_add(speed, speed)), sweep));
    const vd exact = vd_add(vd_mul(vd_splat(2), wv_dot(tilt, v)), wv_dot(wv_cross(spin, tilt), p));
    const vd third = vd_add(pull, vd_mul(angle, vd_add(speed, vd_mul(sweep, vd_splat(1.0 / 3)))));
    const vd fine = vd_sub(exact, vd_mul(vd_mul(tilting, third), left));
    *rate = vd_add(*rate, wv_dot(tilt, p));
    *bend = vd_add(*bend, vd_max(vd_negate(crude), fine));
}

// The sine and cosine of half of the primitive's turn so far, as a quaternion.
static void ARC_LANED(turn_at)(const double *pair, size_t stride, vd fraction, wvec *axis, vd *w) {
    const uint32_t axes = 3;
    vd sine;
    ARC_LANED(sin_cos)(vd_mul(vd_mul(TOI_LOAD(ARC_TOI_ANGLE), fraction), vd_splat(0.5)), &sine, w);
    *axis = wv_scale(TOI_VECTOR(ARC_TOI_AXIS), sine);
}

ARC_INLINE wvec ARC_LANED(turned)(const wvec *axis, vd w, wvec v) {
    const wvec result = wv_rotate((wvec){axis->x, axis->y, axis->z, 3}, w,
                                  (wvec){v.x, v.y, v.axes == 3 ? v.z : vd_splat(0), 3});
    return (wvec){result.x, result.y, v.axes == 3 ? result.z : vd_splat(0), v.axes};
}

// Sorts the starts, and returns those that overlap. Aiming a little too deep lets a path that only
// skims the surface go by, and a shallow overlap is a contact only where it would get deeper.
ARC_INLINE vdm ARC_LANED(set_level)(arc_toi_job *job, uint32_t first, vd distance) {
    double *pair = job->columns + first;
    const size_t stride = job->stride;
    const vd reach = TOI_LOAD(ARC_TOI_REACH);
    const vd tolerance = TOI_LOAD(ARC_TOI_TOLERANCE);
    const vdm overlaps = vd_less(distance, vd_sub(reach, TOI_LOAD(ARC_TOI_OVERLAP_DEPTH)));
    vd_store(pair + ARC_TOI_LEVEL * stride,
             vd_sub(vd_min(distance, reach), vd_add(tolerance, tolerance)));
    job->overlapped |= vdm_bits(overlaps) << first;
    job->ambiguous |=
        vdm_bits(vd_at_most(vd_abs(distance), vd_mul(tolerance, vd_splat(ARC_AMBIGUOUS_START))))
        << first;
    return overlaps;
}

// One advance of the `open` lanes from `first` on. Returns those that go on. A lane that has
// stopped keeps its fraction, so it gets the same results again.
ARC_INLINE uint32_t ARC_LANED(advance_to_plane)(arc_toi_job *job, uint32_t first, uint32_t open,
                                                int advance, uint32_t axes) {
    double *pair = job->columns + first;
    const size_t stride = job->stride;
    const vd zero = vd_splat(0);
    const vd fraction = advance ? TOI_LOAD(ARC_TOI_FRACTION) : zero;
    const wide_path now =
        ARC_LANED(path_after)(pair, stride, job->drags && advance, fraction, axes);

    // Polygons are measured one at a time, so a lane that has stopped keeps its results instead.
    const bool skips = !ARC_SMALL_MODULE && job->type == ARC_PRIMITIVE_POLYGON && advance;
    const wide_primitive primitive = {job->type, pair + ARC_TOI_CORNERS * stride, stride,
                                      job->polygons + first, skips ? ~open : 0};
    const bool turned = job->turns && advance;
    wvec turn_axis;
    vd turn_w;
    if (turned) {
        ARC_LANED(turn_at)(pair, stride, fraction, &turn_axis, &turn_w);
    }
    const wide_separation found = ARC_LANED(separation)(
        &primitive,
        turned ? ARC_LANED(turned)(&turn_axis, vd_negate(turn_w), now.position) : now.position);
    const wvec normal = turned ? ARC_LANED(turned)(&turn_axis, turn_w, found.normal) : found.normal;
    if (skips) {
        const vdm is_open = vdm_from_bits(open);
        vd_store(pair + ARC_TOI_DISTANCE * stride,
                 vd_select(is_open, found.distance, TOI_LOAD(ARC_TOI_DISTANCE)));
        wv_store(pair + ARC_TOI_NORMAL * stride, stride,
                 wv_select(is_open, normal, TOI_VECTOR(ARC_TOI_NORMAL)));
    } else {
        vd_store(pair + ARC_TOI_DISTANCE * stride, found.distance);
        wv_store(pair + ARC_TOI_NORMAL * stride, stride, normal);
    }

    // Drag only weakens an acceleration, so count all of one that closes and none that opens.
    vd rate = wv_dot(normal, now.velocity);
    vd bend = wv_dot(normal, now.acceleration);
    if (job->drags) {
        bend = vd_select(vd_less(zero, TOI_LOAD(ARC_TOI_DRAG)), vd_min(bend, zero), bend);
    }
    if (job->turns) {
        const wvec flat = {now.position.x, now.position.y, zero, 3};
        const wide_path whole =
            axes == 3 ? now
                      : (wide_path){flat,
                                    {now.velocity.x, now.velocity.y, zero, 3},
                                    {now.acceleration.x, now.acceleration.y, zero, 3}};
        const wvec touching = normal;
        vd turning[2] = {rate, bend};
        ARC_LANED(allow_for_turn)(pair, stride, &whole, &touching, vd_sub(vd_splat(1), fraction),
                                  &turning[0], &turning[1]);
        rate = turning[0];
        bend = turning[1];
    }

    const vdm overlaps =
        advance ? vd_less(zero, zero) : ARC_LANED(set_level)(job, first, found.distance);
    const vd tolerance = TOI_LOAD(ARC_TOI_TOLERANCE);
    const vd height = vd_sub(found.distance, TOI_LOAD(ARC_TOI_LEVEL));
    const vdm touches = vdm_and(vd_at_most(height, vd_mul(tolerance, vd_splat(advance ? 1 : 3))),
                                vd_less(rate, vd_mul(tolerance, vd_splat(-4))));
    const vd next =
        vd_add(fraction, ARC_LANED(time_to_close)(vd_max(height, tolerance), rate, bend));
    const vdm goes_on = vd_at_most(next, vd_splat(job->limit));
    const uint32_t stopped = vdm_bits(vdm_or(touches, overlaps));
    job->touched |= (open & vdm_bits(touches) & ~vdm_bits(overlaps)) << first;
    job->on_edge |= (open & stopped & found.on_edge) << first;
    open &= ~stopped & vdm_bits(goes_on);
    const vdm moves = vdm_from_bits(advance < MAX_ADVANCES ? open : 0);
    vd_store(pair + ARC_TOI_FRACTION * stride, vd_select(moves, next, fraction));
    return open;
}

// A straight path meets a sphere at a root of a quadratic. Measuring from the point of closest
// approach avoids the cancellation in the usual discriminant.
ARC_INLINE void ARC_LANED(solve_for_sphere)(arc_toi_job *job, uint32_t first, uint32_t axes) {
    double *pair = job->columns + first;
    const size_t stride = job->stride;
    const vd zero = vd_splat(0);
    const vd least = vd_splat(1e-200);
    const wvec start = TOI_VECTOR(ARC_TOI_POSITION);
    const wvec travel = TOI_VECTOR(ARC_TOI_VELOCITY);
    const vdm overlaps = ARC_LANED(set_level)(job, first, ARC_LANED(length_of)(start));
    const vd level = vd_max(TOI_LOAD(ARC_TOI_LEVEL), least);

    const vd closing = vd_negate(wv_dot(start, travel));
    const vd inverse_square = vd_div(vd_splat(1), vd_max(wv_dot(travel, travel), least));
    const vd closest = vd_mul(closing, inverse_square);
    const wvec miss = wv_add_scaled(start, travel, closest);
    const vd half_chord_square = vd_sub(vd_mul(level, level), wv_dot(miss, miss));
    const vd half_chord = vd_sqrt(vd_mul(vd_max(half_chord_square, zero), inverse_square));
    vd fraction = vd_max(vd_sub(closest, half_chord), zero);
    vd distance = level;
    wvec normal = wv_divide(wv_add_scaled(miss, travel, vd_negate(half_chord)), level);
    const vdm touches = vdm_and(vdm_and(vd_less(zero, closing), vd_less(zero, half_chord_square)),
                                vd_at_most(fraction, vd_splat(job->limit)));
    if (vdm_bits(overlaps)) {
        const wide_separation now = ARC_LANED(separation_by)(start, wv_splat(dv_zero(), axes));
        fraction = vd_select(overlaps, zero, fraction);
        distance = vd_select(overlaps, now.distance, distance);
        normal = wv_select(overlaps, now.normal, normal);
    }
    vd_store(pair + ARC_TOI_FRACTION * stride, fraction);
    vd_store(pair + ARC_TOI_DISTANCE * stride, distance);
    wv_store(pair + ARC_TOI_NORMAL * stride, stride, normal);
    job->touched |= (vdm_bits(touches) & ~vdm_bits(overlaps)) << first;
}

ARC_INLINE void ARC_LANED(time_of_impact_on)(arc_toi_job *job, uint32_t axes) {
    const uint32_t count = job->count;
    const uint32_t members = UINT32_MAX >> (32 - count);
    for (uint32_t first = 0; job->straight && first < count; first += ARC_DOUBLE_LANES) {
        ARC_LANED(solve_for_sphere)(job, first, axes);
    }
    uint32_t open = job->straight ? 0 : members;
    for (int advance = 0; open && advance <= MAX_ADVANCES; advance++) {
        uint32_t still_open = 0;
        for (uint32_t rest = open; rest;) {
            const uint32_t first = arc_lowest_bit(rest) & ~(ARC_DOUBLE_LANES - 1);
            const uint32_t lanes = open >> first & ((1u << ARC_DOUBLE_LANES) - 1);
            still_open |= ARC_LANED(advance_to_plane)(job, first, lanes, advance, axes) << first;
            rest ^= lanes << first;
        }
        open = still_open;
    }
    job->stalled = open;
    job->touched &= members;
    job->overlapped &= members;
    job->ambiguous &= members;
}

// The lanes after the last pair repeat the first.
ARC_INLINE void ARC_LANED(pad_pairs)(const arc_toi_job *job) {
    const size_t corners = job->type == ARC_PRIMITIVE_TRIANGLE ? 9 : 6;
    const size_t columns = job->straight ? ARC_TOI_ANGLE : ARC_TOI_CORNERS + corners;
    for (uint32_t lane = job->count; lane % ARC_DOUBLE_LANES; lane++) {
        job->polygons[lane] = job->polygons[0];
        for (size_t column = 0; column < columns; column++) {
            arc_copy_bytes(&job->columns[column * job->stride + lane],
                           &job->columns[column * job->stride], sizeof(double));
        }
    }
}

static void ARC_LANED(time_of_impact)(arc_toi_job *job) {
    if (!job->is_padded) {
        ARC_LANED(pad_pairs)(job);
    }
    if (job->dimensions == 3 || ARC_SMALL_MODULE) {
        ARC_LANED(time_of_impact_on)(job, 3);
    } else {
        ARC_LANED(time_of_impact_on)(job, 2);
    }
}

#undef TOI_LOAD
#undef TOI_VECTOR
