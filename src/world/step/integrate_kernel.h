// The kernels behind integrate.h, compiled for each instruction set. Only the coefficients and the
// advance reach a result. `axes`, `forces` and `lookup` are always constants.

static void ARC_LANED(own_coefficients)(const arc_bitset *chosen, const float *scales, double dt,
                                        double drag, arc_own_coefficients *own) {
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        for (uint32_t i = word * 32; chosen->words[word] && i < word * 32 + 32;
             i += ARC_DOUBLE_LANES) {
            const vd time = vd_mul(vd_splat(dt), vd_load_floats(scales + i));
            const wide_fade fade =
                drag > 0 ? ARC_LANED(fade_after)(vd_splat(drag), time)
                         : (wide_fade){time, time, vd_mul(vd_mul(time, time), vd_splat(0.5))};
            vd_store_floats(own->gain + i, fade.gain);
            vd_store_floats(own->drop + i, fade.drop);
        }
    }
}

// Loads the column, or splats the kind's value.
ARC_INLINE vf ARC_LANED(own_or_kinds)(const float *column, size_t i, float of_kind,
                                      flight_forces forces) {
    return forces == FORCES_ANY && column ? vf_load(column + i) : vf_splat(of_kind);
}

ARC_INLINE bool ARC_LANED(is_forced)(const flight_plan *plan, uint32_t axis, flight_forces forces) {
    return forces == FORCES_ANY ? plan->integration.forced[axis]
                                : forces == FORCES_ALONG_Y && axis == 1;
}

ARC_INLINE vf ARC_LANED(step_along)(const flight_plan *plan, vf velocity, size_t i, uint32_t axis,
                                    flight_forces forces) {
    const arc_integration *kind = &plan->integration;
    const vf step = vf_mul(velocity, ARC_LANED(own_or_kinds)(plan->gains, i, kind->gain, forces));
    const vf drop = ARC_LANED(own_or_kinds)(plan->drops, i, kind->drop, forces);
    return ARC_LANED(is_forced)(plan, axis, forces)
               ? vf_add(step, vf_mul(vf_splat(kind->pull[axis]), drop))
               : step;
}

// The segments of the lanes from index `i` on. `columns` are a block's, or the queue's, `stride`
// apart.
ARC_INLINE wide_segment ARC_LANED(segment_at)(const flight_plan *plan, const float *columns,
                                              size_t stride, size_t i, uint32_t axes) {
    const arc_integration *kind = &plan->integration;
    wide_segment segment;
    vf velocity[3];
    segment.middle[2] = segment.half[2] = vf_splat(0);
    ARC_EACH_AXIS (axis, axes) {
        velocity[axis] = vf_load(columns + (axes + axis) * stride + i);
        segment.half[axis] = vf_mul(
            ARC_LANED(step_along)(plan, velocity[axis], i, axis, FORCES_ANY), vf_splat(0.5f));
        segment.middle[axis] = vf_add(vf_load(columns + axis * stride + i), segment.half[axis]);
    }
    const vf radius = ARC_LANED(own_or_kinds)(plan->radii, i, kind->radius, FORCES_ANY);
    const vf acceleration = vf_add(vf_splat(kind->pull_size),
                                   vf_mul(ARC_LANED(norm1)(velocity, axes), vf_splat(kind->drag)));
    const vf sag =
        vf_mul(acceleration, ARC_LANED(own_or_kinds)(plan->drops, i, kind->sag, FORCES_ANY));
    const vf rounding = vf_mul(vf_add(ARC_LANED(norm1)(segment.half, axes), radius),
                               vf_splat((float)PAD_FOR_ROUNDING));
    segment.pad = vf_add(vf_add(radius, sag), rounding);
    return segment;
}

// Returns the lanes from index `i` on that are not near, as far as it can tell without the cells,
// and sets `safe` to those that end well within the bounds.
ARC_INLINE uint32_t ARC_LANED(classify_lanes)(const flight_plan *plan, const arc_block *block,
                                              size_t i, block_buckets *cells, uint32_t *safe,
                                              uint32_t axes, flight_forces forces,
                                              flight_lookup lookup) {
    vf step[3];
    vf end[3];
    vf twice_middle[3];
    ARC_EACH_AXIS (axis, axes) {
        const vf start = vf_load(&block->columns[axis][i]);
        step[axis] =
            ARC_LANED(step_along)(plan, vf_load(&block->columns[axes + axis][i]), i, axis, forces);
        end[axis] = vf_add(start, step[axis]);
        twice_middle[axis] = vf_add(start, end[axis]);
    }
    *safe = vm_bits(ARC_LANED(within)(end, &plan->integration.safe_bounds, axes));
    if (lookup == LOOK_NOWHERE) {
        return ARC_ALL_LANES;
    }
    vf limit = vf_splat(plan->integration.limit_square);
    if (forces == FORCES_ANY && (plan->gains || plan->radii)) {
        const vf pad = ARC_LANED(segment_at)(plan, block->columns[0], ARC_COLUMN_SIZE, i, axes).pad;
        const vf room = vf_mul(vf_sub(vf_splat(plan->reach), pad), vf_splat(2));
        limit = vf_mul(room, vf_abs(room));
    }
    const uint32_t served = vm_bits(vf_at_most(ARC_LANED(dot)(step, step, axes), limit));
    if (lookup == LOOK_AT_BOUNDS) {
        return served & ~vm_bits(ARC_LANED(within)(twice_middle, &plan->listed, axes));
    }
    const vi bucket = ARC_LANED(bucket_at)(&plan->cells, twice_middle, axes);
    vi_store(&cells->buckets[i], bucket);
    vi_store(&cells->words[i], vi_shift_right(bucket, 5));
    return served;
}

ARC_INLINE void ARC_LANED(classify_words)(const flight_plan *plan, const arc_block_flight *flight,
                                          block_buckets *cells, arc_bitset *near, arc_bitset *due,
                                          uint32_t axes, flight_forces forces,
                                          flight_lookup lookup) {
    const arc_block *block = flight->block;
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        const uint32_t members = flight->chosen.words[word];
        uint32_t clear = 0;
        uint32_t safe = 0;
        if (members) {
            ARC_EACH_AXIS (axis, axes) {
                prefetch_word(block->next->columns[axis], word);
            }
            EACH_VECTOR_OF_WORD (lane) {
                uint32_t inside;
                clear |= ARC_LANED(classify_lanes)(plan, block, word * 32 + lane, cells, &inside,
                                                   axes, forces, lookup)
                         << lane;
                safe |= inside << lane;
            }
        }
        near->words[word] = members & ~clear;
        due->words[word] = members & ~safe;
    }
}

ARC_INLINE void ARC_LANED(classify_by)(const flight_plan *plan, const arc_block_flight *flight,
                                       block_buckets *cells, arc_bitset *near, arc_bitset *due,
                                       uint32_t axes, flight_lookup lookup) {
    const flight_forces forces = forces_of(&plan->integration, !plan->gains && !plan->radii);
    if (forces == FORCES_NONE && lookup != LOOK_NOWHERE) {
        ARC_LANED(classify_words)(plan, flight, cells, near, due, axes, FORCES_NONE, lookup);
    } else if (forces == FORCES_ALONG_Y && lookup != LOOK_NOWHERE) {
        ARC_LANED(classify_words)(plan, flight, cells, near, due, axes, FORCES_ALONG_Y, lookup);
    } else {
        ARC_LANED(classify_words)(plan, flight, cells, near, due, axes, FORCES_ANY, lookup);
    }
}

ARC_INLINE void ARC_LANED(look_up_cells)(const arc_grid *grid, const arc_bitset *chosen,
                                         const block_buckets *cells, arc_bitset *near) {
    const uint32_t *occupied = grid->occupied;
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        uint32_t listed = 0;
        if (chosen->words[word]) {
            EACH_VECTOR_OF_WORD (lane) {
                const size_t i = word * 32 + lane;
                listed |=
                    vi_test_bits(vi_gather(occupied, &cells->words[i]), vi_load(&cells->buckets[i]))
                    << lane;
            }
        }
        near->words[word] |= listed & chosen->words[word];
    }
}

// Tests the planes and giants, and looks for those that drag or braking may bring to rest.
ARC_INLINE void ARC_LANED(classify_further)(const flight_plan *plan, const arc_block_flight *flight,
                                            arc_bitset *near, arc_bitset *due, uint32_t axes) {
    const arc_integration *kind = &plan->integration;
    const arc_grid *grid = kind->grid;
    const uint32_t unbounded = grid ? grid->extent.unbounded : 0;
    const arc_block *block = flight->block;
    for (uint32_t i = 0; i < ARC_BLOCK_SIZE; i += ARC_LANES) {
        const uint32_t members = flight->chosen.words[i / 32] >> i % 32 & ARC_ALL_LANES;
        if (members && unbounded) {
            wide_segment segment =
                ARC_LANED(segment_at)(plan, block->columns[0], ARC_COLUMN_SIZE, i, axes);
            ARC_LANED(pad_for_unbounded)(&segment, axes);
            uint32_t close = 0;
            for (uint32_t n = 0; n < unbounded; n++) {
                const arc_proxy *proxy = &grid->proxies[grid->unbounded[n]];
                close |= kind->layers & proxy->layer_bit
                             ? ARC_LANED(nears_proxy)(&segment, proxy, axes)
                             : 0;
            }
            near->words[i / 32] |= (close & members) << i % 32;
        }
        if (members && kind->rest_speed >= 0) {
            const vf gain = ARC_LANED(own_or_kinds)(plan->gains, i, kind->gain, FORCES_ANY);
            const vf kept =
                vf_max(vf_sub(vf_splat(0.9999f), vf_mul(gain, vf_splat(kind->drag))), vf_splat(0));
            vf velocity[3];
            ARC_EACH_AXIS (axis, axes) {
                velocity[axis] = vf_mul(vf_load(&block->columns[axes + axis][i]), kept);
            }
            const vm slow = vf_at_most(ARC_LANED(dot)(velocity, velocity, axes),
                                       vf_splat(kind->rest_speed * kind->rest_speed));
            due->words[i / 32] |= (vm_bits(slow) & members) << i % 32;
        }
    }
}

ARC_INLINE void ARC_LANED(classify_on)(const arc_integration *integration,
                                       const arc_block_flight *flight, arc_bitset *near,
                                       arc_bitset *due, uint32_t axes) {
    const arc_grid *grid = integration->grid;
    const flight_lookup lookup = lookup_of(grid);
    flight_plan plan = plan_flight(integration, flight);
    if (lookup == LOOK_IN_CELLS) {
        block_buckets cells;
        plan_lookup(&plan, grid);
        ARC_LANED(classify_by)(&plan, flight, &cells, near, due, axes, LOOK_IN_CELLS);
        ARC_LANED(look_up_cells)(grid, &flight->chosen, &cells, near);
        for (size_t word = 0; grid->cells.bucket_mask >= CACHED_BUCKETS && word < ARC_BLOCK_WORDS;
             word += 2) {
            for (uint64_t bits = near->words[word] | (uint64_t)near->words[word + 1] << 32; bits;
                 bits &= bits - 1) {
                arc_prefetch_far(&grid->heads[cells.buckets[word * 32 + arc_lowest_bit(bits)]]);
            }
        }
    } else if (lookup == LOOK_AT_BOUNDS) {
        plan_lookup(&plan, grid);
        ARC_LANED(classify_by)(&plan, flight, NULL, near, due, axes, LOOK_AT_BOUNDS);
    } else {
        ARC_LANED(classify_by)(&plan, flight, NULL, near, due, axes, LOOK_NOWHERE);
    }
    if ((grid && grid->extent.unbounded) || integration->rest_speed >= 0) {
        ARC_LANED(classify_further)(&plan, flight, near, due, axes);
    }
}

static void ARC_LANED(classify_block)(const arc_integration *integration,
                                      const arc_block_flight *flight, arc_bitset *near,
                                      arc_bitset *due) {
    if (integration->dimensions == 3) {
        ARC_LANED(classify_on)(integration, flight, near, due, 3);
    } else {
        ARC_LANED(classify_on)(integration, flight, near, due, 2);
    }
}

// value + change, rounded up or down so that the errors of many steps cancel. A sum that needs no
// rounding gets none. See arc_dither_multiplier.
ARC_INLINE vf ARC_LANED(add_dithered)(vf value, vf change, vf dither) {
    const vf sum = vf_add(value, change);
    const vf lost = vf_sub(change, vf_sub(sum, value));
    const vf power = vi_as_float(
        vi_and(vf_as_bits(vf_mul(sum, vf_splat(ARC_DITHER_SHRINK))), vi_splat(ARC_EXPONENT_BITS)));
    return vf_add(sum, vf_add(lost, vf_mul(power, dither)));
}

ARC_INLINE vf ARC_LANED(accelerate)(const flight_plan *plan, vf velocity, size_t i, vf dither,
                                    uint32_t axis, flight_forces forces) {
    const arc_integration *kind = &plan->integration;
    const vf gain = ARC_LANED(own_or_kinds)(plan->gains, i, kind->gain, forces);
    const vf kick = vf_mul(vf_splat(kind->pull[axis]), gain);
    if (forces != FORCES_ANY || kind->drag == 0) {
        return ARC_LANED(add_dithered)(velocity, kick, dither);
    }
    const vf change = vf_sub(kick, vf_mul(velocity, vf_mul(vf_splat(kind->drag), gain)));
    const vf after = ARC_LANED(add_dithered)(velocity, change, dither);
    return vf_select(vf_less(vf_abs(after), vf_splat(ARC_LEAST_SPEED)), vf_splat(0), after);
}

ARC_INLINE void ARC_LANED(advance_lanes)(const flight_plan *plan, arc_block *block, vm moving,
                                         size_t i, uint32_t axes, flight_forces forces) {
    const arc_integration *kind = &plan->integration;
    const vi phase = vi_add(vi_mul(vi_load(&block->birth_bits[i]), vi_splat(0 - kind->dither)),
                            vi_splat(kind->clock * kind->dither));
    const vf dither = vf_mul(vi_to_float(phase), vf_splat(ARC_DITHER_SCALE));
    ARC_EACH_AXIS (axis, axes) {
        float *positions = &block->columns[axis][i];
        float *velocities = &block->columns[axes + axis][i];
        const vf start = vf_load(positions);
        const vf velocity = vf_load(velocities);
        const vf end = ARC_LANED(add_dithered)(
            start, ARC_LANED(step_along)(plan, velocity, i, axis, forces), dither);
        vf_store(positions, forces == FORCES_ANY ? vf_select(moving, end, start) : end);
        if (ARC_LANED(is_forced)(plan, axis, forces)) {
            const vf after = ARC_LANED(accelerate)(plan, velocity, i, dither, axis, forces);
            vf_store(velocities, forces == FORCES_ANY ? vf_select(moving, after, velocity) : after);
        }
    }
}

ARC_INLINE void ARC_LANED(advance_words)(const flight_plan *plan, const arc_block_flight *flight,
                                         size_t first_word, size_t end_word, uint32_t axes,
                                         flight_forces forces) {
    arc_block *block = flight->block;
    const arc_block *next = block->next;
    for (size_t word = first_word; word < end_word; word++) {
        const uint32_t members = flight->chosen.words[word];
        if (members) {
            prefetch_word(next->birth_bits, word);
            ARC_EACH_AXIS (axis, axes) {
                prefetch_word(next->columns[axes + axis], word);
            }
            EACH_VECTOR_OF_WORD (lane) {
                ARC_LANED(advance_lanes)(plan, block, vm_from_bits(members >> lane),
                                         word * 32 + lane, axes, forces);
            }
        }
    }
}

ARC_INLINE void ARC_LANED(advance_on)(const flight_plan *plan, const arc_block_flight *flight,
                                      uint32_t first_word, uint32_t end_word, uint32_t axes) {
    const flight_forces forces = forces_of(&plan->integration, flight->is_everyone && !plan->gains);
    if (forces == FORCES_NONE) {
        ARC_LANED(advance_words)(plan, flight, first_word, end_word, axes, FORCES_NONE);
    } else if (forces == FORCES_ALONG_Y) {
        ARC_LANED(advance_words)(plan, flight, first_word, end_word, axes, FORCES_ALONG_Y);
    } else {
        ARC_LANED(advance_words)(plan, flight, first_word, end_word, axes, FORCES_ANY);
    }
}

static void ARC_LANED(advance_block)(const arc_integration *integration,
                                     const arc_block_flight *flight, uint32_t first_word,
                                     uint32_t end_word) {
    const flight_plan plan = plan_flight(integration, flight);
    if (integration->dimensions == 3) {
        ARC_LANED(advance_on)(&plan, flight, first_word, end_word, 3);
    } else {
        ARC_LANED(advance_on)(&plan, flight, first_word, end_word, 2);
    }
}

ARC_INLINE void ARC_LANED(write_segments)(const flight_plan *plan, arc_flight_columns flights,
                                          arc_padded_segment *segments, uint32_t axes) {
    const size_t stride = sizeof *segments / sizeof(uint32_t);
    for (uint32_t i = 0; i < flights.count; i += ARC_LANES) {
        const wide_segment segment =
            ARC_LANED(segment_at)(plan, flights.start, flights.stride, i, axes);
        const vf flat[4] = {segment.middle[0], segment.middle[1], segment.half[0], segment.half[1]};
        const vf rest[4] = {segment.middle[2], segment.half[2], segment.pad,
                            vi_as_float(vi_splat(ARC_SKIPS_NONE))};
        vf_store_rows((float *)(segments + i), stride, flat);
        vf_store_rows((float *)(segments + i) + 4, stride, rest);
    }
}

static void ARC_LANED(segments_of_flights)(const arc_integration *integration,
                                           const arc_flight_columns *flights,
                                           arc_padded_segment *segments) {
    flight_plan plan = {.integration = *integration};
    for (size_t column = 0; column < 6; column++) {
        vf_store(flights->start + column * flights->stride + flights->count, vf_splat(0));
    }
    if (flights->own) {
        for (size_t column = 0; column < 3; column++) {
            vf_store(flights->own + column * flights->own_stride + flights->count, vf_splat(0));
        }
        plan.gains = flights->own;
        plan.drops = flights->own + flights->own_stride;
        plan.radii = flights->own + 2 * flights->own_stride;
    }
    if (integration->dimensions == 3) {
        ARC_LANED(write_segments)(&plan, *flights, segments, 3);
    } else {
        ARC_LANED(write_segments)(&plan, *flights, segments, 2);
    }
}
