// The kernel behind steering.h, compiled for each instruction set. Its results are kept, so each
// lane is guarded against division by 0. `axes` and `only_homes` are always constants.

#define STEERING_PARAMETER(column)                                                                 \
    vf_load(job->parameters + (column) * job->stride +                                             \
            (i & ((column) < STEER_TARGET ? job->turn_mask : job->target_mask)))

// Stores the sine of twice an angle in a column, and its versine in the next.
static void ARC_LANED(set_turn)(float *column, size_t stride, const vd *half_angle) {
    vd sine;
    vd cosine;
    ARC_LANED(sin_cos)(*half_angle, &sine, &cosine);
    vd_store_floats(column, vd_mul(vd_add(sine, sine), cosine));
    vd_store_floats(column + stride, vd_mul(vd_add(sine, sine), sine));
}

// Fills in the parameters that follow from a step's `duration`, for the double lanes from `i` on.
ARC_INLINE void ARC_LANED(set_turns)(const steering_job *job, size_t i, vd duration) {
    const arc_steering *steering = job->steering;
    const vd half = vd_mul(duration, vd_splat(0.5));
    const bool is_guided = ARC_FULL_BUILD && job->turns_by;
    float *parameters = job->parameters + i;
    vd_store_floats(parameters + STEER_SPEED_GAIN * job->stride,
                    vd_mul(vd_splat(steering->acceleration), half));
    if (job->turns) {
        const vd angle = is_guided ? vd_mul(vd_load(job->turns_by + i), vd_splat(0.5))
                                   : vd_mul(vd_splat((double)steering->turn_rate / 2), half);
        ARC_LANED(set_turn)(parameters + STEER_TURN_SINE * job->stride, job->stride, &angle);
    }
    if (job->homes) {
        const vd angle = vd_min(vd_mul(vd_splat((double)steering->homing_rate / 2),
                                       is_guided ? vd_load(job->homing_times + i) : half),
                                vd_splat(ARC_PI / 2));
        ARC_LANED(set_turn)(parameters + STEER_HOMING_SINE * job->stride, job->stride, &angle);
    }
}

// The turn's axis times `v`. In 2D that axis is z.
ARC_INLINE void ARC_LANED(across_axis)(const steering_job *job, const vf *v, vf *across,
                                       uint32_t axes) {
    if (axes == 2) {
        across[0] = vf_sub(vf_splat(0), v[1]);
        across[1] = v[0];
        return;
    }
    ARC_EACH_AXIS (axis, 3) {
        const uint32_t a = (axis + 1) % 3;
        const uint32_t b = (axis + 2) % 3;
        across[axis] = vf_sub(vf_mul(vf_splat(job->turn_axis[a]), v[b]),
                              vf_mul(vf_splat(job->turn_axis[b]), v[a]));
    }
}

// Rodrigues' rotation formula.
ARC_INLINE void ARC_LANED(turn_lanes)(const steering_job *job, size_t i, vf *velocity,
                                      uint32_t axes) {
    vf once[3];
    vf twice[3];
    ARC_LANED(across_axis)(job, velocity, once, axes);
    ARC_LANED(across_axis)(job, once, twice, axes);
    ARC_EACH_AXIS (axis, axes) {
        velocity[axis] = vf_add(
            velocity[axis], vf_add(vf_mul(once[axis], STEERING_PARAMETER(STEER_TURN_SINE)),
                                   vf_mul(twice[axis], STEERING_PARAMETER(STEER_TURN_VERSINE))));
    }
}

// Sets `side` to the velocity turned a right angle towards `wanted`, times `sine`. Returns the dot
// product of `wanted` with the first. With the target dead ahead or astern, any side will do.
ARC_INLINE vf ARC_LANED(side_towards)(const vf *velocity, vf speed_square, const vf *wanted,
                                      vf sine, vf *side, uint32_t axes) {
    const vf zero = vf_splat(0);
    if (axes == 2) {
        const vf cross = vf_sub(vf_mul(velocity[0], wanted[1]), vf_mul(velocity[1], wanted[0]));
        const vf leftwards = vf_select(vf_less(cross, zero), vf_sub(zero, sine), sine);
        side[0] = vf_mul(velocity[1], vf_sub(zero, leftwards));
        side[1] = vf_mul(velocity[0], leftwards);
        return vf_abs(cross);
    }
    const vf share =
        vf_div(ARC_LANED(dot)(velocity, wanted, 3), vf_max(speed_square, vf_splat(1e-30f)));
    ARC_EACH_AXIS (axis, 3) {
        side[axis] = vf_sub(wanted[axis], vf_mul(velocity[axis], share));
    }
    const vm in_line = vf_at_most(ARC_LANED(dot)(side, side, 3),
                                  vf_mul(ARC_LANED(dot)(wanted, wanted, 3), vf_splat(1e-11f)));
    const vm upright =
        vf_at_most(ARC_LANED(dot)(velocity, velocity, 2), vf_mul(speed_square, vf_splat(1e-12f)));
    const vf any_side[3] = {vf_select(upright, velocity[2], vf_sub(zero, velocity[1])), velocity[0],
                            zero};
    ARC_EACH_AXIS (axis, 3) {
        side[axis] = vf_select(in_line, any_side[axis], side[axis]);
    }
    const vf least = vf_max(vf_mul(speed_square, vf_splat(1e-36f)), vf_splat(1e-36f));
    const vf scale = vf_sqrt(vf_div(speed_square, vf_max(ARC_LANED(dot)(side, side, 3), least)));
    ARC_EACH_AXIS (axis, 3) {
        side[axis] = vf_mul(side[axis], scale);
    }
    const vf across = vf_select(in_line, zero, ARC_LANED(dot)(side, wanted, 3));
    ARC_EACH_AXIS (axis, 3) {
        side[axis] = vf_mul(side[axis], sine);
    }
    return across;
}

// Turns `heading`, which is the velocity, towards the target, by no more than is allowed. Its
// length is kept, unless the job accelerates. Every test is homogeneous, so nothing needs to be
// normalised first.
ARC_INLINE void ARC_LANED(home_lanes)(const steering_job *job, size_t i, const vf *position,
                                      vf speed_square, vf *heading, uint32_t axes) {
    const vf zero = vf_splat(0);
    const vm has_target = vf_less(STEERING_PARAMETER(STEER_TARGET), vf_splat(NO_TARGET));
    vf wanted[3];
    ARC_EACH_AXIS (axis, axes) {
        wanted[axis] = vf_select(
            has_target, vf_sub(STEERING_PARAMETER(STEER_TARGET + axis), position[axis]), zero);
    }
    vf side[3];
    const vf distance_square = ARC_LANED(dot)(wanted, wanted, axes);
    const vf along = ARC_LANED(dot)(wanted, heading, axes);
    const vf sine = STEERING_PARAMETER(STEER_HOMING_SINE);
    const vf across = ARC_LANED(side_towards)(heading, speed_square, wanted, sine, side, axes);

    // The sine of what the turn would leave is sharper than a cosine when the angles are small.
    const vf versine = STEERING_PARAMETER(STEER_HOMING_VERSINE);
    const vf cosine = vf_sub(vf_splat(1), versine);
    const vm arrives = vm_and(vf_at_most(vf_mul(across, cosine), vf_mul(along, sine)),
                              vm_or(vf_less(zero, along), vf_less(cosine, vf_splat(0.001f))));
    const vm crowded =
        vf_less(distance_square, vf_mul(speed_square, vf_splat(job->crowding_square)));
    const vf least = vf_max(vf_mul(speed_square, vf_splat(1e-30f)), vf_splat(1e-30f));
    const vm holds =
        vm_or(vm_and(crowded, vf_less(along, zero)), vf_at_most(distance_square, least));
    const vf scale = job->accelerates
                         ? vf_splat(1)
                         : vf_sqrt(vf_div(speed_square, vf_max(distance_square, least)));
    ARC_EACH_AXIS (axis, axes) {
        const vf turned = vf_add(heading[axis], vf_sub(side[axis], vf_mul(heading[axis], versine)));
        heading[axis] = vf_select(holds, heading[axis],
                                  vf_select(arrives, vf_mul(wanted[axis], scale), turned));
    }
}

// Changes the `members` lanes.
ARC_INLINE void ARC_LANED(steer_lanes)(const steering_job *job, size_t i, const vf *position,
                                       vf *velocity, vm members, uint32_t axes) {
    const vf before = ARC_LANED(dot)(velocity, velocity, axes);
    const vm steerable = vm_and(
        members, vm_and(vf_less(vf_splat(1e-24f), before), vf_less(before, vf_splat(1e36f))));
    vf heading[3];
    ARC_EACH_AXIS (axis, axes) {
        heading[axis] = velocity[axis];
    }
    if (job->turns) {
        ARC_LANED(turn_lanes)(job, i, heading, axes);
    }
    if (job->homes) {
        ARC_LANED(home_lanes)(job, i, position, before, heading, axes);
    }
    if (job->accelerates) {
        // The limits end the change; they do not pull back a speed that is already past them.
        const vf square = vf_max(ARC_LANED(dot)(heading, heading, axes), vf_splat(1e-30f));
        const vf speed = vf_sqrt(before);
        const vf least = vf_min(vf_splat(job->steering->min_speed), speed);
        const vf most = vf_max(vf_splat(job->steering->max_speed), speed);
        const vf scale =
            vf_div(vf_min(vf_max(vf_add(speed, STEERING_PARAMETER(STEER_SPEED_GAIN)), least), most),
                   vf_sqrt(square));
        ARC_EACH_AXIS (axis, axes) {
            heading[axis] = vf_mul(heading[axis], scale);
        }
    }
    ARC_EACH_AXIS (axis, axes) {
        velocity[axis] = vf_select(steerable, heading[axis], velocity[axis]);
    }
}

ARC_INLINE void ARC_LANED(steer_run)(const steering_job *given, arc_block *block,
                                     const arc_bitset *chosen, uint32_t first, uint32_t count,
                                     bool only_homes, uint32_t axes) {
    steering_job copy = *given; // which no store can alias
    const steering_job *job = &copy;
    copy.stride = STEERED_AT_ONCE;
    if (only_homes) {
        copy.turns = copy.accelerates = 0;
        copy.homes = 1;
        copy.turn_mask = 0;
    }
    for (size_t i = first; i < first + count; i += ARC_LANES) {
        vf position[3];
        vf velocity[3];
        ARC_EACH_AXIS (axis, axes) {
            position[axis] = vf_load(&block->columns[axis][i]);
            velocity[axis] = vf_load(&block->columns[axes + axis][i]);
        }
        ARC_LANED(steer_lanes)(
            job, i - first, position, velocity,
            vm_from_bits(only_homes ? ARC_ALL_LANES : chosen->words[i / 32] >> i % 32), axes);
        ARC_EACH_AXIS (axis, axes) {
            vf_store(&block->columns[axes + axis][i], velocity[axis]);
        }
    }
}

// Steers one projectile, in the first lane, and returns its velocity.
static arc_vec3 ARC_LANED(steer_one)(const arc_steering *steering, const float *target,
                                     double duration, arc_kinetics state, uint32_t axes,
                                     const arc_guidance *guidance) {
    float parameters[STEER_COLUMNS][ARC_LANES] = {0};
    double guided[2][ARC_DOUBLE_LANES] = {0};
    steering_job job = plan_steering(steering, parameters[0], ARC_LANES);
    if (ARC_FULL_BUILD && guidance) {
        guided[0][0] = guidance->turn;
        guided[1][0] = guidance->homing_time;
        job.turns = 1;
        job.turns_by = guided[0];
        job.homing_times = guided[1];
    }
    ARC_LANED(set_turns)(&job, 0, vd_splat(duration));
    const vf position[3] = {vf_splat(state.position.x), vf_splat(state.position.y),
                            vf_splat(state.position.z)};
    vf velocity[3] = {vf_splat(state.velocity.x), vf_splat(state.velocity.y),
                      vf_splat(state.velocity.z)};
    ARC_EACH_AXIS (axis, 3) {
        parameters[STEER_TARGET + axis][0] = target[axis];
    }
    if (axes == 3) {
        ARC_LANED(steer_lanes)(&job, 0, position, velocity, vm_from_bits(1), 3);
    } else {
        ARC_LANED(steer_lanes)(&job, 0, position, velocity, vm_from_bits(1), 2);
    }
    ARC_EACH_AXIS (axis, 3) {
        vf_store(parameters[axis], velocity[axis]);
    }
    return (arc_vec3){parameters[0][0], parameters[1][0], parameters[2][0]};
}

// locate_target for `count` projectiles from `first` on, each with a target in the pool's column.
ARC_INLINE void ARC_LANED(locate_own_targets)(const arc_step_context *context,
                                              const arc_block *block, uint32_t first,
                                              uint32_t count, float *parameters) {
    static const arc_body_origin nobody = {{0, 0, 0}, 0};
    const arc_id *targets = (const arc_id *)block->optional[ARC_COLUMN_TARGET] + first;
    const uint32_t slot_count = context->scene->slot_count;
    const float *origins = (const float *)(slot_count ? context->scene->origins : &nobody);
    uint32_t offsets[STEERED_AT_ONCE];     // in floats, of the origins
    uint32_t generations[STEERED_AT_ONCE]; // 0 where the id can name no collider
    uint32_t points = 0;
    for (size_t i = 0; i < count; i += ARC_LANES) {
        vi low;
        vi high;
        vi_load_halves(targets + i, &low, &high);
        const vi slot = vi_and(low, vi_splat(ARC_MAX_COLLIDERS - 1));
        const vm valid = vm_and(vi_less(slot, vi_splat(slot_count)),
                                vi_equal(vi_shift_right(high, ARC_SLOT_BITS), vi_splat(0)));
        const vi generation =
            vi_or(vi_shift_right(low, ARC_SLOT_BITS), vi_shift_left(high, 32 - ARC_SLOT_BITS));
        vi_store(offsets + i,
                 vf_as_bits(vf_select(valid, vi_as_float(vi_shift_left(slot, 2)), vf_splat(0))));
        vi_store(generations + i,
                 vf_as_bits(vf_select(valid, vi_as_float(generation), vf_splat(0))));
        points |= vm_bits(vi_equal(low, vi_splat(ARC_TARGET_POINT)));
    }
    for (size_t i = 0; i < count; i += ARC_LANES) {
        vf origin[4];
        vf_load_rows(origins, 1, offsets + i, origin);
        const vi generation = vi_load(generations + i);
        const vf none = vf_splat(NO_TARGET);
        origin[0] = vf_select(vi_equal(generation, vf_as_bits(origin[3])), origin[0], none);
        origin[0] = vf_select(vi_equal(generation, vi_splat(0)), none, origin[0]);
        ARC_EACH_AXIS (axis, 3) {
            vf_store(parameters + (size_t)(STEER_TARGET + axis) * STEERED_AT_ONCE + i,
                     origin[axis]);
        }
    }
    for (uint32_t i = 0; points && i < count; i++) {
        if (targets[i] == ARC_TARGET_POINT) {
            locate_target_point(context, block, first + i, parameters + i);
        }
    }
}

// Gives the first vector the kind's parameters.
ARC_INLINE void ARC_LANED(splat_parameters)(const arc_step_context *context,
                                            const steering_job *job) {
    const arc_steering *steering = job->steering;
    for (size_t column = 0; column < STEER_TARGET; column++) {
        job->parameters[column * job->stride] = 0;
    }
    ARC_LANED(set_turns)(job, 0,
                         vd_splat(context->slice.dt * (double)context->rules->kind.time_scale));
    locate_target(context->scene, steering->target, &steering->target_point, job->parameters,
                  job->stride);
    for (size_t column = 0; column < STEER_COLUMNS; column++) {
        float *values = job->parameters + column * job->stride;
        vf_store(values, vf_splat(values[0]));
    }
}

// Gives each of a run its turns, if they can differ. `scales` may be null, for the kind's.
ARC_INLINE void ARC_LANED(set_own_turns)(const arc_step_context *context, const steering_job *job,
                                         const float *scales, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; job->turn_mask && i < count; i += ARC_DOUBLE_LANES) {
        const vd scale =
            scales ? vd_load_floats(scales + first + i) : vd_splat(context->rules->kind.time_scale);
        ARC_LANED(set_turns)(job, i, vd_mul(vd_splat(context->slice.dt), scale));
    }
}

static void ARC_LANED(steer_block)(const arc_step_context *context, arc_block *block,
                                   const arc_bitset *chosen, bool is_second) {
    guided_run guided;
    const bool guides = ARC_OF_WEAPON(context->rules, guides);
    _Alignas(64) float parameters[STEER_COLUMNS * STEERED_AT_ONCE];
    steering_job job = plan_steering(&context->rules->steering, parameters, STEERED_AT_ONCE);
    float scales_in_fields[STEERED_AT_ONCE];
    const bool has_fields = arc_fields_scale_time(context->rules);
    const float *scales =
        has_fields ? scales_in_fields : arc_column_of(context->pool, block, ARC_COLUMN_TIME_SCALE);
    const bool own_targets =
        job.homes && !guides && arc_column_of(context->pool, block, ARC_COLUMN_TARGET);
    const uint32_t end = end_of_chosen(chosen);
    ARC_LANED(splat_parameters)(context, &job);
    job.turn_mask = scales || guides ? SIZE_MAX : 0;
    job.target_mask = own_targets || guides ? SIZE_MAX : 0;
    if (guides) {
        job.turns = 1;
        job.turns_by = guided.turns;
        job.homing_times = guided.homing_times;
    }

    // That loop steers the holes too.
    arc_bitset others = block->alive;
    arc_remove_bits(&others, chosen);
    const bool only_homes = !ARC_SMALL_MODULE && !(job.turns || job.accelerates || scales) &&
                            job.homes && !arc_any_bit(&others);
    for (uint32_t first = arc_next_bit(chosen, 0) / 32 * 32; first < end;
         first += STEERED_AT_ONCE) {
        const uint32_t count = end - first < STEERED_AT_ONCE ? end - first : STEERED_AT_ONCE;
        if (guides) {
            guide_run(context, block, chosen, first, count, is_second, &guided, parameters);
        }
        if (has_fields) {
            find_scales_in_fields(context, block, chosen, first, count, scales_in_fields);
        }
        ARC_LANED(set_own_turns)(context, &job, scales, has_fields ? 0 : first, count);
        if (own_targets) {
            ARC_LANED(locate_own_targets)(context, block, first, count, parameters);
        }
        if (context->pool->dimensions == 3) {
            ARC_LANED(steer_run)(&job, block, chosen, first, count, false, 3);
        } else if (only_homes) {
            ARC_LANED(steer_run)(&job, block, chosen, first, count, true, 2);
        } else {
            ARC_LANED(steer_run)(&job, block, chosen, first, count, false, 2);
        }
    }
}

#undef STEERING_PARAMETER
