// The kernels behind aim_lanes.c, compiled for each instruction set. A lane that goes wrong may
// hold any number or NaN, which fails the tests that would settle it.

#define NUMBER(column) (&block->columns[column][i])
#define VECTOR(column) wv_load(NUMBER(column), ARC_AIR_BATCH, 3)

ARC_INLINE vd ARC_LANED(air_length)(wvec v) { return vd_sqrt(wv_dot(v, v)); }

ARC_INLINE wvec ARC_LANED(air_gravity)(const air_aim_block *block, size_t i) {
    return wv_scale(wv_splat(block->model->open.gravity, 3),
                    vd_load(NUMBER(AIM_AIR_GRAVITY_SCALE)));
}

ARC_INLINE wvec ARC_LANED(air_target)(const air_aim_block *block, size_t i, vd time) {
    const wvec mean =
        wv_add_scaled(VECTOR(AIM_AIR_DRIFT), VECTOR(AIM_AIR_SWERVE), vd_mul(time, vd_splat(0.5)));
    return wv_add_scaled(VECTOR(AIM_AIR_OFFSET), mean, time);
}

// A flat flight to a point above the target by the drop. Its time is found by iteration from 0.
static void ARC_LANED(guess_air_aims)(air_aim_block *block) {
    const arc_medium *medium = &block->model->open;
    const vd air_drag = vd_splat(arc_typical_air_drag(medium));
    const vd one = vd_splat(1);
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < block->count; i += ARC_DOUBLE_LANES) {
            const vd before = round ? vd_load(NUMBER(AIM_AIR_DURATION)) : vd_splat(0);
            const vd speed = vd_load(NUMBER(AIM_AIR_SPEED));
            const vd slowing =
                vd_mul(vd_add(vd_mul(air_drag, speed), vd_splat(medium->drag)), before);
            const vd drop = vd_div(vd_mul(before, before),
                                   vd_add(vd_splat(2), vd_mul(slowing, vd_splat(0.55))));
            const wvec target = ARC_LANED(air_target)(block, i, before);
            const wvec way = wv_sub(target, wv_scale(ARC_LANED(air_gravity)(block, i), drop));
            const vd distance = ARC_LANED(air_length)(way);
            const vd straight = vd_div(distance, speed);
            const vd x = vd_add(vd_mul(air_drag, ARC_LANED(air_length)(target)),
                                vd_mul(vd_splat(medium->drag), straight));
            const vd stretch =
                vd_add(one, vd_mul(x, vd_add(vd_splat(0.5), vd_mul(x, vd_splat(0.2)))));
            vd_store(NUMBER(AIM_AIR_DURATION), vd_mul(straight, stretch));
            wv_store(NUMBER(AIM_AIR_LAUNCH), ARC_AIR_BATCH, wv_scale(way, vd_div(speed, distance)));
            vd_store(NUMBER(AIM_AIR_LAST_MISS), vd_splat(DBL_MAX));
        }
    }
}

// The steps grow evenly, as drag slows the shot. `errors` gets the greatest of each lane's.
ARC_INLINE void ARC_LANED(fly_air_aims)(air_aim_block *block, uint32_t steps, double *errors) {
    const vd air_drag = vd_splat(arc_typical_air_drag(&block->model->open));
    double growths[ARC_AIR_BATCH];
    for (size_t i = 0; i < block->count; i += ARC_DOUBLE_LANES) {
        wv_store(NUMBER(ARC_AIR_POSITION), ARC_AIR_BATCH, wv_splat(dv_zero(), 3));
        wv_store(NUMBER(ARC_AIR_VELOCITY), ARC_AIR_BATCH, VECTOR(AIM_AIR_LAUNCH));
        wv_store(NUMBER(ARC_AIR_SPIN), ARC_AIR_BATCH, wv_splat(block->model->spin, 3));
        const vd time = vd_load(NUMBER(AIM_AIR_DURATION));
        const vd slowing = vd_mul(vd_mul(air_drag, vd_load(NUMBER(AIM_AIR_SPEED))), time);
        const vd mean = vd_mul(time, vd_splat(1.0 / steps));
        const vd growth = vd_div(vd_mul(vd_mul(mean, slowing), vd_splat(2.0 / steps)),
                                 vd_add(slowing, vd_splat(2)));
        vd_store(NUMBER(ARC_AIR_TIME), vd_sub(mean, vd_mul(growth, vd_splat((steps - 1) / 2.0))));
        vd_store(growths + i, growth);
        vd_store(errors + i, vd_splat(0));
    }
    const arc_air_job job = {&block->model->open, (double *)block->columns, ARC_AIR_BATCH,
                             block->count};
    for (uint32_t step = 0; step < steps; step++) {
        arc_advance_through_air(&job, block->columns[AIM_AIR_GRAVITY_SCALE], block->isa);
        for (size_t i = 0; i < block->count; i += ARC_DOUBLE_LANES) {
            vd_store(errors + i, vd_max(vd_load(errors + i), vd_load(NUMBER(ARC_AIR_ERROR))));
            vd_store(NUMBER(ARC_AIR_TIME),
                     vd_add(vd_load(NUMBER(ARC_AIR_TIME)), vd_load(growths + i)));
        }
    }
}

// A turn of the launch by e moves the end by gain (e + carry (sag . e)). The second term is there
// because a raised shot is slower later on, and so loses less to drag.
typedef struct ARC_LANED(air_response) {
    vd gain;
    wvec carry, sag;
    wvec normal; // to all such moves, which is that of the shots' front; about of length 1
} ARC_LANED(air_response);

// Without lift, the way through the air is gain * flow + drop * gravity, and drop is close to
// time (time + 2 gain) / 6. The carry is to first order in the drag.
ARC_INLINE ARC_LANED(air_response)
    ARC_LANED(air_response_of)(const air_aim_block *block, size_t i, wvec direction, vd time) {
    const wvec wind = wv_splat(block->model->open.wind, 3);
    const wvec gravity = ARC_LANED(air_gravity)(block, i);
    const wvec flow = wv_sub(VECTOR(AIM_AIR_LAUNCH), wind);
    const wvec way = wv_sub(VECTOR(ARC_AIR_POSITION), wv_scale(wind, time));
    const vd fall = vd_mul(wv_dot(gravity, flow), vd_mul(time, vd_splat(1.0 / 3)));
    const vd gain = vd_div(vd_sub(wv_dot(way, flow), vd_mul(fall, vd_mul(time, vd_splat(0.5)))),
                           vd_add(wv_dot(flow, flow), fall));
    const wvec carry = wv_scale(
        way, vd_div(vd_mul(vd_mul(vd_sub(gain, time), time), vd_splat(0.17)), wv_dot(way, way)));
    const wvec pull = wv_sub(gravity, wv_scale(direction, wv_dot(gravity, direction)));
    const wvec sag = wv_scale(pull, vd_div(vd_splat(1), vd_add(vd_splat(1), wv_dot(pull, carry))));
    return (ARC_LANED(air_response)){gain, carry, sag,
                                     wv_sub(direction, wv_scale(sag, wv_dot(direction, carry)))};
}

// A hit is the first if the shots' front has gained on the target all along. The front is slowest
// at the start or at the end, and its normal has turned from the line of sight to `normal`.
ARC_INLINE vdm ARC_LANED(is_first_air_hit)(const air_aim_block *block, size_t i, wvec normal,
                                           vd closing, vd time) {
    const wvec offset = VECTOR(AIM_AIR_OFFSET);
    const wvec sight = wv_scale(offset, vd_div(vd_splat(1), ARC_LANED(air_length)(offset)));
    const vd swerved = vd_mul(ARC_LANED(air_length)(VECTOR(AIM_AIR_SWERVE)), time);
    const vd drift = ARC_LANED(air_length)(VECTOR(AIM_AIR_DRIFT));
    const vd turned = vd_mul(drift, ARC_LANED(air_length)(wv_sub(normal, sight)));
    const vd margin = vd_mul(ARC_LANED(air_length)(VECTOR(ARC_AIR_VELOCITY)), vd_splat(0.1));
    const vd rival = vd_add(vd_add(drift, swerved), vd_splat(dv_length(block->model->open.wind)));
    return vdm_and(vd_less(vd_add(vd_add(turned, swerved), margin), closing),
                   vd_less(vd_mul(rival, vd_splat(1.25)), vd_load(NUMBER(AIM_AIR_SPEED))));
}

static air_aim_verdict ARC_LANED(improve_air_aims)(air_aim_block *block, uint32_t steps) {
    // The corners of a table make the error too erratic for two rounds' agreement to bound it.
    const vd most_error = vd_splat(block->model->open.table.count ? 1.0 / 128 : 4096);
    double errors[ARC_AIR_BATCH];
    ARC_LANED(fly_air_aims)(block, steps, errors);
    air_aim_verdict verdict = {0, 0};
    for (size_t i = 0; i < block->count; i += ARC_DOUBLE_LANES) {
        const vd time = vd_load(NUMBER(AIM_AIR_DURATION));
        const vd speed = vd_load(NUMBER(AIM_AIR_SPEED));
        const wvec launch = VECTOR(AIM_AIR_LAUNCH);
        const wvec direction = wv_scale(launch, vd_div(vd_splat(1), speed));
        const wvec miss = wv_sub(ARC_LANED(air_target)(block, i, time), VECTOR(ARC_AIR_POSITION));
        const wvec relative =
            wv_sub(VECTOR(ARC_AIR_VELOCITY),
                   wv_add_scaled(VECTOR(AIM_AIR_DRIFT), VECTOR(AIM_AIR_SWERVE), time));

        // The time takes up the miss across the front, and a turn takes up the rest.
        const ARC_LANED(air_response) response =
            ARC_LANED(air_response_of)(block, i, direction, time);
        const vd closing = wv_dot(relative, response.normal);
        const vd most_delay = vd_mul(time, vd_splat(0.25));
        const vd delay = vd_max(vd_min(vd_div(wv_dot(miss, response.normal),
                                              vd_max(closing, vd_mul(speed, vd_splat(0.05)))),
                                       most_delay),
                                vd_negate(most_delay));
        const wvec rest = wv_sub(miss, wv_scale(relative, delay));
        const wvec turn = wv_sub(rest, wv_scale(response.carry, wv_dot(response.sag, rest)));

        // A flight whose steps are far too long says nothing.
        const vdm is_telling = vd_at_most(vd_load(errors + i), vd_splat(2e6));
        const wvec turned = wv_select(
            is_telling, wv_add_scaled(launch, turn, vd_div(vd_splat(1), response.gain)), launch);
        const vd later = vd_select(is_telling, vd_add(time, delay), time);

        // Half of the promised miss, and less for a near target.
        const vd travel = vd_mul(speed, time);
        const vd allowed = vd_max(vd_mul(travel, vd_splat(5e-7)),
                                  vd_min(vd_mul(travel, vd_splat(2e-5)), vd_splat(5e-4)));
        const vd allowed_square = vd_mul(allowed, allowed);
        const vd miss_square = wv_dot(miss, miss);
        const vd last_miss = vd_load(NUMBER(AIM_AIR_LAST_MISS));
        const uint32_t hits = vdm_bits(
            vdm_and(vdm_and(vd_at_most(miss_square, allowed_square),
                            vd_at_most(last_miss, vd_mul(allowed_square, vd_splat(64 * 64)))),
                    vd_at_most(vd_load(errors + i), most_error)));
        const vd least_closing = vd_splat(steps < 32 ? -DBL_MAX : 0); // by then it is out of reach
        const uint32_t is_sound =
            vdm_bits(vdm_and(vd_less(least_closing, vd_select(is_telling, closing, speed)),
                             vd_less(later, vd_splat(1e6))));
        if (hits) {
            verdict.settled |=
                (hits & is_sound &
                 vdm_bits(ARC_LANED(is_first_air_hit)(block, i, response.normal, closing, time)))
                << i;
        }
        verdict.given_up |= ((hits | ~is_sound) & ((1u << ARC_DOUBLE_LANES) - 1)) << i;
        wv_store(NUMBER(AIM_AIR_LAUNCH), ARC_AIR_BATCH,
                 wv_scale(turned, vd_div(speed, ARC_LANED(air_length)(turned))));
        vd_store(NUMBER(AIM_AIR_DURATION), later);
        vd_store(NUMBER(AIM_AIR_LAST_MISS), miss_square);
    }
    return verdict;
}

#undef NUMBER
#undef VECTOR
