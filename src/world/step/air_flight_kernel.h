// The kernels behind air_flight.h, compiled for each instruction set.

ARC_INLINE void ARC_LANED(load_air_word)(air_word *word) {
    const arc_pool *pool = word->context->pool;
    const float *scales = arc_column_of(pool, word->block, ARC_COLUMN_TIME_SCALE);
    const vd dt = vd_splat(word->context->slice.dt);
    for (size_t i = 0; i < ARC_AIR_BATCH; i += ARC_DOUBLE_LANES) {
        for (size_t axis = 0; axis < pool->dimensions; axis++) {
            vd_store(
                &word->columns[ARC_AIR_VELOCITY + axis][i],
                vd_load_floats(&word->block->columns[pool->dimensions + axis][word->first + i]));
        }
        vd_store(&word->columns[ARC_AIR_TIME][i],
                 vd_mul(dt, scales ? vd_load_floats(scales + word->first + i)
                                   : vd_splat(pool->rules.kind.time_scale)));
    }
}

// Returns those whose step was short enough.
ARC_INLINE uint32_t ARC_LANED(narrow_air_steps)(air_word *word) {
    uint32_t accepted = 0;
    for (size_t i = 0; i < ARC_AIR_BATCH; i += ARC_DOUBLE_LANES) {
        const vd time = vd_load(&word->columns[ARC_AIR_TIME][i]);
        const vd drop = vd_mul(vd_mul(time, time), vd_splat(0.5));
        vd stray = vd_splat(0);
        ARC_EACH_AXIS (axis, 3) {
            const vd bent = vd_mul(vd_load(&word->columns[ARC_AIR_BEND + axis][i]), drop);
            vd_store_floats(
                &word->changes[axis][i],
                vd_add(vd_mul(vd_load(&word->columns[ARC_AIR_VELOCITY + axis][i]), time), bent));
            vd_store_floats(&word->changes[3 + axis][i],
                            vd_load(&word->columns[ARC_AIR_KICK + axis][i]));
            stray = vd_add(stray, vd_abs(bent));
        }
        vd_store_floats(&word->strays[i], stray);
        accepted |= vdm_bits(vd_at_most(vd_load(&word->columns[ARC_AIR_ERROR][i]), vd_splat(1)))
                    << i;
    }
    return accepted;
}

// The lanes whose way from `start` to `end`, and `stray` about that, is outside every field's box.
ARC_INLINE uint32_t ARC_LANED(clear_of_fields)(const air_word *word, const vf *start, const vf *end,
                                               vf stray) {
    uint32_t clear = ARC_ALL_LANES;
    for (uint32_t n = 0; n < word->context->rules->air->field_count; n++) {
        const arc_aabb *bounds = &word->field_bounds[n];
        uint32_t apart = 0;
        ARC_EACH_AXIS (axis, 3) {
            apart |= vm_bits(vm_or(
                vf_less(vf_add(vf_max(start[axis], end[axis]), stray), vf_splat(bounds->min[axis])),
                vf_less(vf_splat(bounds->max[axis]),
                        vf_sub(vf_min(start[axis], end[axis]), stray))));
        }
        clear &= apart;
    }
    return clear;
}

// Returns those of the `chosen` that it has flown.
static uint32_t ARC_LANED(fly_word_through_air)(air_word *word, uint32_t chosen,
                                                arc_air_flight *air) {
    const arc_step_context *context = word->context;
    const arc_integration *kind = word->integration;
    const arc_block *block = word->block;
    const uint32_t axes = kind->dimensions;
    const float *radii = arc_column_of(context->pool, block, ARC_COLUMN_RADIUS);
    ARC_LANED(load_air_word)(word);
    arc_take_air_steps(
        &(arc_air_job){&context->rules->air->open, word->columns[0], ARC_AIR_BATCH, ARC_AIR_BATCH},
        context->scene->isa);
    chosen &= ARC_LANED(narrow_air_steps)(word);

    uint32_t flown = 0;
    uint32_t may_end = 0;
    for (uint32_t lane = 0; lane < 32; lane += ARC_LANES) {
        const size_t i = word->first + lane;
        const vf zero = vf_splat(0);
        const vf dither = ARC_LANED(dither_at)(kind, block, i);
        vf start[3] = {zero, zero, zero};
        vf end[3] = {zero, zero, zero};
        vf speed_square = zero;
        ARC_EACH_AXIS (axis, 3) {
            if (axis < axes) {
                start[axis] = vf_load(&block->columns[axis][i]);
                end[axis] = ARC_LANED(add_dithered)(start[axis],
                                                    vf_load(&word->changes[axis][lane]), dither);
                const vf velocity = ARC_LANED(without_subnormals)(
                    ARC_LANED(add_dithered)(vf_load(&block->columns[axes + axis][i]),
                                            vf_load(&word->changes[3 + axis][lane]), dither));
                vf_store(air->ends + axis * air->stride + i, end[axis]);
                vf_store(air->ends + (axes + axis) * air->stride + i, velocity);
                speed_square = vf_add(speed_square, vf_mul(velocity, velocity));
            }
        }
        const vf stray = vf_mul(vf_load(&word->strays[lane]), vf_splat(1.001f));
        const uint32_t members =
            chosen >> lane & ARC_LANED(clear_of_fields)(word, start, end, stray);
        vf_store(air->radii + i, vf_add(ARC_LANED(own_or_kinds)(radii, i, kind->radius),
                                        vf_select(vm_from_bits(members), stray, zero)));
        const uint32_t goes_on = vm_bits(
            vm_and(ARC_LANED(within)(end, &word->safe_bounds, 3),
                   vf_less(vf_splat(kind->rest_speed * arc_absf(kind->rest_speed)), speed_square)));
        flown |= members << lane;
        may_end |= (members & ~goes_on) << lane;
    }
    air->may_end.words[word->first / 32] = may_end;
    return flown;
}

static void ARC_LANED(take_air_ends)(const arc_block_flight *flight, const arc_air_flight *air,
                                     uint32_t dimensions) {
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        const uint32_t members = flight->chosen.words[word];
        for (size_t column = 0; members && column < (size_t)2 * dimensions; column++) {
            float *to = &flight->block->columns[column][word * 32];
            const float *from = air->ends + column * air->stride + word * 32;
            ARC_EACH_VECTOR_OF_WORD (lane) {
                vf_store(to + lane, vf_select(vm_from_bits(members >> lane), vf_load(from + lane),
                                              vf_load(to + lane)));
            }
        }
    }
}
