// The kernel behind fly.h, compiled for each instruction set. Its stages:
//
//   advance   moves every projectile, and notices those that are too fast or out of bounds
//   look up   notices those whose cell of the grid is not empty
//   skirt     notices those near a proxy that is in no cell
//
// Only the advance's arithmetic reaches a result. `axes` and `style` are always constants.

// What the advance reads, copied so that it cannot alias the stores.
#define advance_plan ARC_LANED(advance_plan)
typedef struct advance_plan {
    arc_stride stride;
    arc_cells cells; // these two are for the sum of a step's ends
    arc_aabb listed;
} advance_plan;

ARC_INLINE vf ARC_LANED(accelerate)(const arc_stride *stride, vf velocity, uint32_t axis) {
    const vf after = vf_add(
        velocity, vf_sub(vf_splat(stride->kick[axis]), vf_mul(velocity, vf_splat(stride->loss))));
    return stride->loss > 0
               ? vf_select(vf_less(vf_abs(after), vf_splat(ARC_LEAST_SPEED)), vf_splat(0), after)
               : after;
}

// Moves one axis of the lanes from index `i` on, and returns their step.
ARC_INLINE vf ARC_LANED(advance_axis)(const arc_stride *stride, vm moving, size_t i, uint32_t axis,
                                      arc_block *block, arc_flown *flown, advance_style style,
                                      vf *start) {
    float *positions = &block->columns[axis][i];
    float *velocities = &block->columns[style.axes + axis][i];
    const vf velocity = vf_load(velocities);
    vf step = vf_mul(velocity, vf_splat(stride->pace.gain));
    *start = vf_load(positions);
    vf_store(&flown->start[axis][i], *start);
    if (style.forces == FORCES_ANY ? stride->pace.forced[axis]
                                   : style.forces == FORCES_ALONG_Y && axis == 1) {
        step = vf_add(step, vf_splat(stride->pace.shift[axis]));
        vf_store(&flown->start[style.axes + axis][i], velocity);
        vf_store(velocities,
                 style.forces == FORCES_ANY
                     ? vf_select(moving, ARC_LANED(accelerate)(stride, velocity, axis), velocity)
                     : vf_add(velocity, vf_splat(stride->kick[axis])));
    }
    const vf end = vf_add(*start, step);
    vf_store(positions, style.forces == FORCES_ANY ? vf_select(moving, end, *start) : end);
    return step;
}

// Moves the `moving` lanes from index `i` on, and returns those that it does not notice.
ARC_INLINE uint32_t ARC_LANED(advance_lanes)(const advance_plan *plan, vm moving, size_t i,
                                             arc_block *block, arc_flown *flown,
                                             block_places *cells, advance_style style) {
    const arc_stride *stride = &plan->stride;
    const uint32_t axes = style.axes;
    vf step[3];
    vf end[3];
    vf twice_middle[3];
    ARC_EACH_AXIS (axis, axes) {
        vf start;
        step[axis] = ARC_LANED(advance_axis)(stride, moving, i, axis, block, flown, style, &start);
        end[axis] = vf_add(start, step[axis]);
        twice_middle[axis] = vf_add(start, end[axis]);
    }
    const vm served = vf_at_most(ARC_LANED(dot)(step, step, axes), vf_splat(stride->limit_square));
    const uint32_t quiet = vm_bits(vm_and(served, ARC_LANED(within)(end, &stride->bounds, axes)));
    if (!style.by_cells) {
        return quiet & ~vm_bits(ARC_LANED(within)(twice_middle, &plan->listed, axes));
    }
    const vi place = ARC_LANED(place_in_grid)(&plan->cells, twice_middle, axes);
    vi_store(&cells->places[i], place);
    vi_store(&cells->words[i], vi_shift_right(place, 5));
    return quiet;
}

ARC_INLINE void ARC_LANED(advance_words)(const advance_plan *plan, const arc_bitset *chosen,
                                         arc_block *block, arc_flown *flown, arc_bitset *marks,
                                         block_places *cells, advance_style style) {
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        const uint32_t members = chosen->words[word];
        uint32_t quiet = 0;
        prefetch_word(block->next, word, 0, style.by_cells ? style.axes : 2 * style.axes);
        if (members) {
            EACH_VECTOR_OF_WORD (lane) {
                quiet |= ARC_LANED(advance_lanes)(plan, vm_from_bits(members >> lane),
                                                  word * 32 + lane, block, flown, cells, style)
                         << lane;
            }
        }
        marks->words[word] = members & ~quiet;
    }
}

ARC_INLINE void ARC_LANED(advance)(const advance_plan *plan, const arc_roster *roster,
                                   arc_block *block, arc_flown *flown, arc_bitset *marks,
                                   block_places *cells, bool by_cells, uint32_t axes) {
    const arc_bitset *chosen = &roster->chosen;
    const block_forces forces = forces_of(&plan->stride, roster);
    if (forces == FORCES_NONE) {
        ARC_LANED(advance_words)(plan, chosen, block, flown, marks, cells,
                                 (advance_style){axes, FORCES_NONE, by_cells});
    } else if (forces == FORCES_ALONG_Y) {
        ARC_LANED(advance_words)(plan, chosen, block, flown, marks, cells,
                                 (advance_style){axes, FORCES_ALONG_Y, by_cells});
    } else {
        ARC_LANED(advance_words)(plan, chosen, block, flown, marks, cells,
                                 (advance_style){axes, FORCES_ANY, by_cells});
    }
}

ARC_INLINE void ARC_LANED(look_up)(const arc_grid *grid, const arc_bitset *chosen,
                                   const arc_block *block, const block_places *cells,
                                   arc_bitset *marks, uint32_t axes) {
    const uint32_t *occupied = grid->occupied;
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        uint32_t listed = 0;
        prefetch_word(block->next, word, axes, 2 * axes);
        if (chosen->words[word]) {
            EACH_VECTOR_OF_WORD (lane) {
                const size_t i = word * 32 + lane;
                listed |=
                    vi_test_bits(vi_gather(occupied, &cells->words[i]), vi_load(&cells->places[i]))
                    << lane;
            }
        }
        marks->words[word] |= listed & chosen->words[word];
    }
}

// The chord's own box against the proxy's, and its ends against the slab.
ARC_INLINE vm ARC_LANED(skirts)(const arc_proxy *proxy, const chord_lanes *chord, vf pad,
                                uint32_t axes) {
    vf middle[3];
    vf normal[3];
    vm close = vm_from_bits(ARC_ALL_LANES);
    ARC_EACH_AXIS (axis, axes) {
        const vf span = vf_add(vf_abs(chord->half[axis]), vf_add(vf_splat(proxy->half[axis]), pad));
        middle[axis] = vf_sub(chord->middle[axis], vf_splat(proxy->centre[axis]));
        normal[axis] = vf_splat(proxy->normal[axis]);
        close = vm_and(close, vf_at_most(vf_abs(middle[axis]), span));
    }
    const vf height = ARC_LANED(dot)(middle, normal, axes);
    const vf spread = vf_add(vf_abs(ARC_LANED(dot)(chord->half, normal, axes)), pad);
    return vm_and(close, vm_and(vf_at_most(vf_sub(height, spread), vf_splat(proxy->high)),
                                vf_at_most(vf_splat(proxy->low), vf_add(height, spread))));
}

ARC_INLINE void ARC_LANED(skirt)(const arc_stride *stride, const arc_bitset *chosen,
                                 const arc_block *block, const arc_flown *flown, arc_bitset *marks,
                                 uint32_t axes) {
    const arc_grid *grid = stride->grid;
    for (uint32_t i = 0; i < ARC_BLOCK_SIZE; i += ARC_LANES) {
        const uint32_t members = chosen->words[i / 32] >> i % 32 & ARC_ALL_LANES;
        if (!members) {
            continue;
        }
        chord_lanes chord;
        ARC_EACH_AXIS (axis, axes) {
            const vf start = vf_load(&flown->start[axis][i]);
            ARC_LANED(set_chord)(&chord, axis, start,
                                 vf_sub(vf_load(&block->columns[axis][i]), start));
        }
        const vf pad = ARC_LANED(pad_of)(stride, &chord, axes);
        uint32_t near = 0;
        for (uint32_t n = 0; n < grid->extent.everywhere; n++) {
            const arc_proxy *proxy = &grid->proxies[grid->everywhere[n]];
            if (stride->layers >> proxy->layer & 1) {
                near |= vm_bits(ARC_LANED(skirts)(proxy, &chord, pad, axes));
            }
        }
        marks->words[i / 32] |= (near & members) << i % 32;
    }
}

ARC_INLINE void ARC_LANED(find_slow)(const arc_stride *stride, const arc_bitset *chosen,
                                     const arc_block *block, arc_flown *flown, uint32_t axes) {
    for (uint32_t i = 0; i < ARC_BLOCK_SIZE; i += ARC_LANES) {
        vf velocity[3];
        ARC_EACH_AXIS (axis, axes) {
            velocity[axis] = vf_load(&block->columns[axes + axis][i]);
        }
        const vm slow =
            vf_at_most(ARC_LANED(dot)(velocity, velocity, axes), vf_splat(stride->rest_square));
        flown->slow.words[i / 32] |= vm_bits(slow) << i % 32 & chosen->words[i / 32];
    }
}

ARC_INLINE void ARC_LANED(list_noticed)(const arc_bitset *marks, arc_flown *flown) {
    uint32_t count = 0;
    vi index = vi_load(arc_lane_numbers);
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        const uint32_t noticed = marks->words[word];
        EACH_VECTOR_OF_WORD (lane) {
            count +=
                vi_store_chosen(&flown->noticed[count], index, noticed >> lane & ARC_ALL_LANES);
            index = vi_add(index, vi_splat(ARC_LANES));
        }
    }
    flown->noticed_count = count;
}

ARC_INLINE void ARC_LANED(fly_on_axes)(const arc_stride *stride, const arc_roster *roster,
                                       arc_block *block, arc_flown *flown, uint32_t axes) {
    const arc_grid *grid = stride->grid;
    const arc_bitset *chosen = &roster->chosen;

    block_places cells;
    arc_bitset noticed;
    const bool by_cells = grid && !grid->seldom_entered;
    if (by_cells) {
        const advance_plan plan = {*stride, .cells = halved_cells(grid)};
        ARC_LANED(advance)(&plan, roster, block, flown, &noticed, &cells, true, axes);
        ARC_LANED(look_up)(grid, chosen, block, &cells, &noticed, axes);
    } else {
        const advance_plan plan = {*stride, .listed = doubled_bounds(grid)};
        ARC_LANED(advance)(&plan, roster, block, flown, &noticed, NULL, false, axes);
    }
    if (grid && grid->extent.everywhere) {
        ARC_LANED(skirt)(stride, chosen, block, flown, &noticed, axes);
    }
    flown->slow = (arc_bitset){{0}};
    if (stride->rest_square >= 0) {
        ARC_LANED(find_slow)(stride, chosen, block, flown, axes);
        add_marks(&noticed, &flown->slow);
    }
    if (!roster->is_everyone) {
        add_marks(&noticed, &roster->unflown);
    }
    if (!by_cells) {
        list_the_few(&noticed, flown);
        return;
    }
    ARC_LANED(list_noticed)(&noticed, flown);
    if (grid->cells.place_mask >= CACHED_PLACES && !arc_any_bit(&roster->unflown)) {
        for (uint32_t i = 0; i < flown->noticed_count; i++) {
            arc_prefetch_far(&grid->heads[cells.places[flown->noticed[i]]]);
        }
    }
}

static void ARC_LANED(fly_block)(const arc_stride *stride, const arc_roster *roster,
                                 arc_block *block, arc_flown *flown) {
    if (stride->dimensions == 3) {
        ARC_LANED(fly_on_axes)(stride, roster, block, flown, 3);
    } else {
        ARC_LANED(fly_on_axes)(stride, roster, block, flown, 2);
    }
}

#undef advance_plan
