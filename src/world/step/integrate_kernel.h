// The kernel behind integrate.h, compiled for each instruction set. Its stages:
//
//   advance    moves every projectile, and notices those that are too fast for one look-up
//   look up    lists those whose cell of the grid is not empty
//   notice     adds those out of bounds, near a proxy that is in no cell, or slow enough to rest
//
// Only the coefficients and the advance reach a result. `axes` and `style` are constants, but for
// `by_cells` in the small module.

static void ARC_LANED(own_coefficients)(const arc_block *block, double dt, double drag,
                                        const arc_flight_scratch *scratch) {
    const float *scales = block->optional[ARC_COLUMN_TIME_SCALE];
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        for (uint32_t i = word * 32; block->waiting.words[word] && i < word * 32 + 32;
             i += ARC_DOUBLE_LANES) {
            const vd time = vd_mul(vd_splat(dt), vd_load_floats(scales + i));
            const wide_fade fade =
                drag > 0 ? ARC_LANED(fade_after)(vd_splat(drag), time)
                         : (wide_fade){time, time, vd_mul(vd_mul(time, time), vd_splat(0.5))};
            vd_store_floats(scratch->gains + i, fade.gain);
            vd_store_floats(scratch->drops + i, fade.drop);
        }
    }
}

ARC_INLINE vf ARC_LANED(accelerate)(const arc_integration *kind, const wide_flight *flight,
                                    vf dither, uint32_t axis, flight_style style) {
    const vf velocity = flight->velocity[axis];
    const vf kick = vf_mul(vf_splat(kind->pull[axis]), flight->gain);
    if (style.forces != FORCES_ANY || kind->drag == 0) {
        return ARC_LANED(add_dithered)(velocity, kick, dither);
    }
    const vf change = vf_sub(kick, vf_mul(velocity, vf_mul(vf_splat(kind->drag), flight->gain)));
    return ARC_LANED(without_subnormals)(ARC_LANED(add_dithered)(velocity, change, dither));
}

// Gives each projectile its own `limit_square`, in the column that its bucket will take.
static void ARC_LANED(own_limits)(const arc_integration *given, const arc_block_flight *flight,
                                  uint32_t *limits) {
    const arc_integration kind = *given;
    const arc_flight_columns own = flight->before;
    wide_service service = ARC_LANED(service_of_grid)(&kind, vf_splat(kind.gain),
                                                      vf_splat(kind.drop), vf_splat(kind.sag));
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        if (!flight->block->waiting.words[word]) {
            continue;
        }
        ARC_EACH_VECTOR_OF_WORD (lane) {
            const size_t i = word * 32 + lane;
            if (own.gains) {
                service = ARC_LANED(service_of_grid)(
                    &kind, vf_load(own.gains + i), vf_load(own.drops + i), vf_load(own.drops + i));
            }
            vi_store(limits + i, vf_as_bits(ARC_LANED(longest_served_square)(
                                     service, ARC_LANED(own_or_kinds)(own.radii, i, kind.radius))));
        }
    }
}

// Moves the `moving` lanes from index `i` on, and returns those that it does not notice. If it goes
// by cells, it leaves the bounds to its caller, and raises `furthest` to the square of each
// step plus that of its middle.
ARC_INLINE uint32_t ARC_LANED(advance_lanes)(const flight_plan *plan, const arc_integration *kind,
                                             arc_block *block, block_buckets *cells, vm moving,
                                             size_t i, vf dither, vf limit, vf *furthest,
                                             flight_style style) {
    const uint32_t axes = style.axes;
    const bool any = style.forces == FORCES_ANY;
    const arc_flight_columns columns = {{block->columns[0], block->columns[1], block->columns[2],
                                         block->columns[3], block->columns[2 * axes - 2],
                                         block->columns[2 * axes - 1]},
                                        any ? plan->gains : NULL,
                                        any ? plan->drops : NULL,
                                        NULL};
    const wide_flight flight = ARC_LANED(load_flight)(kind, &columns, i, axes);
    vf step[3];
    vf end[3];
    vf middle[3];
    ARC_EACH_AXIS (axis, axes) {
        const bool is_forced =
            any ? kind->forced[axis] : style.forces == FORCES_ALONG_Y && axis == 1;
        const vf start = flight.position[axis];
        step[axis] = ARC_LANED(step_along)(kind, &flight, axis, is_forced);
        end[axis] = ARC_LANED(add_dithered)(start, step[axis], dither);
        middle[axis] = vf_mul_add(step[axis], vf_splat(0.5f), start);
        vf_store(&plan->saved[axis][i], start);
        vf_store(&block->columns[axis][i], any ? vf_select(moving, end[axis], start) : end[axis]);
        if (is_forced) {
            const vf after = ARC_LANED(accelerate)(kind, &flight, dither, axis, style);
            vf_store(&plan->saved[axes + axis][i], flight.velocity[axis]);
            vf_store(&block->columns[axes + axis][i],
                     any ? vf_select(moving, after, flight.velocity[axis]) : after);
        }
    }
    vf square = ARC_LANED(rough_dot)(step, step, axes);
    const vm served = vf_at_most(square, limit);
    if (!style.by_cells) {
        const vm clear = vm_and(ARC_LANED(is_inside)(end, &kind->safe, axes),
                                ARC_LANED(is_outside)(end, &kind->listed, axes));
        return vm_bits(style.forces == FORCES_NONE ? clear : vm_and(clear, served));
    }
    ARC_EACH_AXIS (axis, axes) {
        square = vf_mul_add(middle[axis], middle[axis], square);
    }
    *furthest = vf_max(*furthest, square);
    const vi bucket = ARC_LANED(bucket_at)(&kind->cells, middle, axes);
    vi_store(&plan->buckets[i], bucket);
    vi_store(&cells->words[i], vi_shift_right(bucket, 5));
    return vm_bits(served);
}

// Returns whether any may have left the bounds unnoticed.
ARC_INLINE bool ARC_LANED(advance_words)(const flight_plan *plan, arc_block_flight *flight,
                                         block_buckets *cells, flight_style style) {
    arc_block *block = flight->block;
    const arc_block *next = flight->next;
    const arc_integration kind = *plan->integration; // which no store can alias
    const uint32_t *limits = plan->limits;
    vf furthest = vf_splat(0);
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++, limits += plan->limits_per_word) {
        const uint32_t members = flight->chosen.words[word];
        uint32_t quiet = 0;
        if (block->waiting.words[word]) {
            prefetch_word(next->birth_bits, word);
            ARC_EACH_AXIS (column, style.axes * (2u - style.by_cells)) {
                prefetch_word(next->columns[column], word);
            }

            // These begin the longest chains, so they go first.
            vf dithers[32 / ARC_LANES];
            ARC_EACH_VECTOR_OF_WORD (lane) {
                dithers[lane / ARC_LANES] = ARC_LANED(dither_at)(&kind, block, word * 32 + lane);
            }
            ARC_EACH_VECTOR_OF_WORD (lane) {
                quiet |= ARC_LANED(advance_lanes)(
                             plan, &kind, block, cells, vm_from_bits(members >> lane),
                             word * 32 + lane, dithers[lane / ARC_LANES],
                             vi_as_float(vi_load(limits + lane)), &furthest, style)
                         << lane;
            }
        }
        flight->noticed.words[word] = members & ~quiet;
    }
    return style.by_cells && vm_bits(vf_less(vf_splat(plan->integration->safe_square), furthest));
}

ARC_INLINE float ARC_LANED(top_speed_square)(const arc_block *block, uint32_t axes) {
    vf top = vf_splat(0);
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        if (block->alive.words[word]) {
            ARC_EACH_VECTOR_OF_WORD (lane) {
                vf velocity[3];
                ARC_EACH_AXIS (axis, axes) {
                    velocity[axis] = vf_load(&block->columns[axes + axis][word * 32 + lane]);
                }
                top = vf_max(top, ARC_LANED(rough_dot)(velocity, velocity, axes));
            }
        }
    }
    float lanes[ARC_LANES];
    vf_store(lanes, top);
    for (size_t lane = 1; lane < ARC_LANES; lane++) {
        lanes[0] = vf_max_scalar(lanes[0], lanes[lane]);
    }
    return lanes[0];
}

// Whether one look-up would serve each of a block that coasts, so that none need be tested for it.
ARC_INLINE bool ARC_LANED(all_are_served)(const arc_integration *kind, arc_block *block,
                                          uint32_t axes) {
    if (block->top_speed_square < 0) {
        block->top_speed_square = ARC_LANED(top_speed_square)(block, axes);
    }
    ARC_ASSERT(ARC_LANED(top_speed_square)(block, axes) <= block->top_speed_square);
    return block->top_speed_square <= kind->served_speed_square;
}

ARC_INLINE bool ARC_LANED(advance)(const flight_plan *plan, arc_block_flight *flight,
                                   block_buckets *cells, bool by_cells, uint32_t axes) {
    const flight_forces forces = forces_of(plan->integration, flight->is_everyone && !plan->gains);
    if (forces == FORCES_NONE &&
        (by_cells || ARC_LANED(all_are_served)(plan->integration, flight->block, axes))) {
        return ARC_LANED(advance_words)(plan, flight, cells,
                                        (flight_style){axes, FORCES_NONE, by_cells});
    }
    if (forces == FORCES_ALONG_Y) {
        return ARC_LANED(advance_words)(plan, flight, cells,
                                        (flight_style){axes, FORCES_ALONG_Y, by_cells});
    }
    return ARC_LANED(advance_words)(plan, flight, cells,
                                    (flight_style){axes, FORCES_ANY, by_cells});
}

ARC_INLINE void ARC_LANED(notice_escapes)(const arc_aabb *bounds, arc_block_flight *flight,
                                          uint32_t axes) {
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        const uint32_t members = flight->chosen.words[word];
        uint32_t inside = 0;
        if (members) {
            ARC_EACH_VECTOR_OF_WORD (lane) {
                vf end[3];
                ARC_EACH_AXIS (axis, axes) {
                    end[axis] = vf_load(&flight->block->columns[axis][word * 32 + lane]);
                }
                inside |= vm_bits(ARC_LANED(within)(end, bounds, axes)) << lane;
            }
        }
        flight->noticed.words[word] |= members & ~inside;
    }
}

ARC_INLINE void ARC_LANED(look_up_cells)(const flight_plan *plan, arc_block_flight *flight,
                                         const block_buckets *cells, uint32_t axes) {
    const uint32_t *occupied = plan->integration->grid->occupied;
    const arc_block *next = flight->next;
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        uint32_t listed = 0;
        if (flight->chosen.words[word]) {
            ARC_EACH_AXIS (axis, axes) {
                prefetch_word(next->columns[axes + axis], word);
            }
            ARC_EACH_VECTOR_OF_WORD (lane) {
                const size_t i = word * 32 + lane;
                listed |=
                    vi_test_bits(vi_gather(occupied, &cells->words[i]), vi_load(&plan->buckets[i]))
                    << lane;
            }
        }
        flight->noticed.words[word] |= listed & flight->chosen.words[word];
    }
}

ARC_INLINE void ARC_LANED(notice_others)(const arc_integration *kind, arc_block_flight *flight,
                                         uint32_t axes) {
    const arc_grid *grid = kind->grid;
    const uint32_t unbounded = grid ? grid->extent.unbounded : 0;
    for (uint32_t i = 0; i < ARC_BLOCK_SIZE; i += ARC_LANES) {
        const uint32_t members = flight->chosen.words[i / 32] >> i % 32 & ARC_ALL_LANES;
        if (!members) {
            continue;
        }
        const wide_flight before = ARC_LANED(load_flight)(kind, &flight->before, i, axes);
        wide_segment segment = ARC_LANED(segment_of_flight)(kind, &before, axes);
        uint32_t noticed =
            kind->rest_speed >= 0 ? vm_bits(ARC_LANED(may_rest)(kind, &before, axes)) : 0;
        ARC_LANED(pad_for_unbounded)(&segment, axes);
        for (uint32_t n = 0; n < unbounded; n++) {
            const arc_proxy *proxy = &grid->proxies[grid->unbounded[n]];
            noticed |=
                kind->layers & proxy->layer_bit ? ARC_LANED(nears_proxy)(&segment, proxy, axes) : 0;
        }
        flight->noticed.words[i / 32] |= (noticed & members) << i % 32;
    }
}

ARC_INLINE void ARC_LANED(advance_on)(const flight_plan *plan, arc_block_flight *flight,
                                      uint32_t axes) {
    const arc_grid *grid = plan->integration->grid;
    const bool by_cells = plan->integration->by_cells;
    block_buckets cells;
    flight->any_may_end = !by_cells || plan->integration->rest_speed >= 0;
    if (!ARC_SMALL_MODULE && !by_cells) {
        ARC_LANED(advance)(plan, flight, NULL, false, axes);
    } else if (ARC_LANED(advance)(plan, flight, &cells, by_cells, axes)) {
        flight->any_may_end = true;
        ARC_LANED(notice_escapes)(&plan->integration->safe_bounds, flight, axes);
    }
    if (by_cells) {
        ARC_LANED(look_up_cells)(plan, flight, &cells, axes);
    }
    if ((grid && grid->extent.unbounded) || plan->integration->rest_speed >= 0) {
        ARC_LANED(notice_others)(plan->integration, flight, axes);
    }
}

static void ARC_LANED(advance_block)(const arc_integration *integration,
                                     const arc_flight_scratch *scratch, arc_block_flight *flight) {
    const bool differ = flight->before.gains || flight->before.radii;
    _Alignas(64) uint32_t limits[32];
    if (differ) {
        ARC_LANED(own_limits)(integration, flight, scratch->buckets);
    }
    ARC_EACH_VECTOR_OF_WORD (lane) {
        vi_store(limits + lane, vf_as_bits(vf_splat(integration->limit_square)));
    }
    const flight_plan plan = {.integration = integration,
                              .gains = flight->before.gains,
                              .drops = flight->before.drops,
                              .saved = scratch->saved,
                              .buckets = scratch->buckets,
                              .limits = differ ? scratch->buckets : limits,
                              .limits_per_word = differ ? 32 : 0};
    if (integration->dimensions == 3) {
        ARC_LANED(advance_on)(&plan, flight, 3);
    } else {
        ARC_LANED(advance_on)(&plan, flight, 2);
    }
}
