// The kernels behind course_flight.h, compiled for each instruction set. `axes` is always a
// constant.

ARC_INLINE vf ARC_LANED(own_duration)(const course_plan *plan, size_t i) {
    return vf_mul(vf_splat(plan->dt), ARC_LANED(own_or_kinds)(plan->scales, i, plan->scale));
}

// Gives each one's offset from its centre, and returns the lanes that are in orbit.
ARC_INLINE vm ARC_LANED(load_arms)(const arc_block *block, const float *const *positions, size_t i,
                                   vf *arm, uint32_t axes) {
    vf centre[4];
    vf_load_rows((const float *)block->optional[ARC_COLUMN_CENTRE] + 4 * i, 4, arc_lane_numbers,
                 centre);
    ARC_EACH_AXIS (axis, axes) {
        arm[axis] = vf_sub(vf_load(positions[axis] + i), centre[axis]);
    }
    return vf_less(vf_splat(0), centre[3]);
}

// Gives how far each in orbit can stray, and returns those that may settle at their radius in the
// slice.
ARC_INLINE vm ARC_LANED(stray_in_orbit)(const course_plan *plan, const arc_block *block, size_t i,
                                        vf duration, vf *stray, uint32_t axes) {
    const float *const positions[3] = {block->columns[0], block->columns[1], block->columns[2]};
    vf arm[3];
    vf velocity[3];
    const vm orbits = ARC_LANED(load_arms)(block, positions, i, arm, axes);
    ARC_EACH_AXIS (axis, axes) {
        velocity[axis] = vf_load(&block->columns[axes + axis][i]);
    }
    const vf speed_square = ARC_LANED(dot)(velocity, velocity, axes);
    const vf distance = vf_sqrt(ARC_LANED(dot)(arm, arm, axes));
    const vf travel = vf_mul(ARC_LANED(norm1)(velocity, axes), duration);
    const vf angle = vf_mul(vf_splat(arc_absf(plan->shape.orbit_turns) * 6.35f), duration);
    const vf unforced = vf_mul(duration, vf_add(vf_mul(vf_splat(plan->pull), duration),
                                                vf_mul(vf_splat(plan->drag), travel)));
    *stray = vf_select(
        orbits, vf_add(vf_mul(vf_add(distance, travel), vf_min(angle, vf_splat(2.02f))), unforced),
        *stray);

    const vf gap = vf_sub(distance, vf_splat(plan->orbit_radius));
    const vf outward = vf_add(ARC_LANED(dot)(arm, velocity, axes), vf_mul(speed_square, duration));
    const vm settles = vm_or(vf_at_most(vf_abs(gap), travel),
                             vm_and(vf_less(vf_splat(0), gap), vf_at_most(vf_splat(0), outward)));
    return vm_and(orbits, vm_and(settles, vf_less(vf_splat(0), speed_square)));
}

ARC_INLINE void ARC_LANED(grow_radii_on)(course_plan plan, arc_block_flight *flight,
                                         const float *plain, float *radii, uint32_t axes) {
    const float reach = (arc_absf(plan.shape.amplitude) + arc_absf(plan.shape.helix)) * 1.01f;
    const float fastest = vf_max_scalar(plan.shape.frequency,
                                        plan.shape.orbits ? arc_absf(plan.shape.orbit_turns) : 0);
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        uint32_t left = 0;
        if (!flight->block->waiting.words[word]) {
            continue;
        }
        ARC_EACH_VECTOR_OF_WORD (lane) {
            const size_t i = word * 32 + lane;
            const vf duration = ARC_LANED(own_duration)(&plan, i);
            vf stray = vf_mul(
                vf_splat(reach),
                vf_min(vf_mul(vf_splat(plan.shape.frequency * 6.2832f), duration), vf_splat(2)));
            vm leaves = vf_less(vf_splat(MOST_TURNS_IN_SLICE), vf_mul(vf_splat(fastest), duration));
            if (plan.shape.orbits) {
                leaves = vm_or(leaves, ARC_LANED(stray_in_orbit)(&plan, flight->block, i, duration,
                                                                 &stray, axes));
            }
            const vf radius = ARC_LANED(own_or_kinds)(plain, i, plan.integration->radius);
            vf_store(radii + i, vf_add(vf_add(radius, vf_splat(plan.near_distance)),
                                       vf_min(stray, vf_splat(1e18f))));
            left |= vm_bits(leaves) << lane;
        }
        left &= flight->chosen.words[word];
        flight->chosen.words[word] &= ~left;
        flight->is_everyone &= !left;
    }
}

static void ARC_LANED(grow_radii)(const course_plan *plan, arc_block_flight *flight,
                                  const float *plain, float *radii) {
    if (plan->integration->dimensions == 3) {
        ARC_LANED(grow_radii_on)(*plan, flight, plain, radii, 3);
    } else if (!ARC_SMALL_MODULE && !plan->scales && plan->shape.waves != plan->shape.orbits) {
        if (plan->shape.waves) {
            ARC_LANED(grow_radii_on)(with_one_course(plan, true), flight, plain, radii, 2);
        } else {
            ARC_LANED(grow_radii_on)(with_one_course(plan, false), flight, plain, radii, 2);
        }
    } else {
        ARC_LANED(grow_radii_on)(*plan, flight, plain, radii, 2);
    }
}

// Moves those of the `members` that are in orbit from where they began, and returns which they are.
ARC_INLINE uint32_t ARC_LANED(orbit_lanes)(const course_plan *plan, const arc_block_flight *flight,
                                           size_t i, uint32_t members, vf sine, vf versine,
                                           vf dither, uint32_t axes) {
    const float *const *start = flight->before.start;
    const vf duration = ARC_LANED(own_duration)(plan, i);
    vf arm[3];
    vf velocity[3];
    vf swept[3];
    vf turned[3];
    const vm orbits =
        vm_and(ARC_LANED(load_arms)(flight->block, start, i, arm, axes), vm_from_bits(members));
    if (plan->scales) {
        ARC_LANED(turn_of_orbit)(&plan->shape, duration, &sine, &versine);
    }
    ARC_EACH_AXIS (axis, axes) {
        velocity[axis] = vf_load(start[axes + axis] + i);
        arm[axis] = vf_add(arm[axis], vf_mul(velocity[axis], duration));
    }
    ARC_LANED(change_by_turn)(&plan->shape, arm, sine, versine, swept, axes);
    ARC_LANED(change_by_turn)(&plan->shape, velocity, sine, versine, turned, axes);
    ARC_EACH_AXIS (axis, axes) {
        float *positions = &flight->block->columns[axis][i];
        float *velocities = &flight->block->columns[axes + axis][i];
        const vf travel = vf_add(vf_mul(velocity[axis], duration), swept[axis]);
        vf_store(positions,
                 vf_select(orbits,
                           ARC_LANED(add_dithered)(vf_load(start[axis] + i), travel, dither),
                           vf_load(positions)));
        vf_store(velocities,
                 vf_select(orbits, vf_add(velocity[axis], turned[axis]), vf_load(velocities)));
    }
    return vm_bits(orbits);
}

ARC_INLINE void ARC_LANED(wave_lanes)(const course_plan *plan, const arc_block_flight *flight,
                                      size_t i, vm members, vf dither, uint32_t axes) {
    const arc_pool_slot slot = {flight->block, (uint32_t)i};
    const vf from = vf_load(arc_phase_in(ARC_COLUMN_PHASE, slot));
    const vf to = ARC_LANED(part_of_turn)(
        vf_add(from, vf_mul(vf_splat(plan->shape.frequency), ARC_LANED(own_duration)(plan, i))));
    float *next = arc_phase_in(ARC_COLUMN_NEXT_PHASE, slot);
    vf velocity[3];
    vf change[3];
    ARC_EACH_AXIS (axis, axes) {
        velocity[axis] = vf_load(flight->before.start[axes + axis] + i);
    }
    ARC_LANED(travel_of_wave)(&plan->shape, velocity, from, to, change, axes);
    vf_store(next, vf_select(members, to, vf_load(next)));
    ARC_EACH_AXIS (axis, axes) {
        float *positions = &flight->block->columns[axis][i];
        const vf carried = vf_load(positions);
        vf_store(
            positions,
            vf_select(members, ARC_LANED(add_dithered)(carried, change[axis], dither), carried));
    }
}

ARC_INLINE void ARC_LANED(follow_course_on)(course_plan plan, const arc_block_flight *flight,
                                            arc_bitset *due, uint32_t axes) {
    const arc_integration kind = *plan.integration;
    vf sine;
    vf versine;
    ARC_LANED(turn_of_orbit)(&plan.shape, vf_mul(vf_splat(plan.dt), vf_splat(plan.scale)), &sine,
                             &versine);
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        const uint32_t members = flight->chosen.words[word];
        uint32_t inside = 0;
        if (!members) {
            continue;
        }
        ARC_EACH_VECTOR_OF_WORD (lane) {
            const size_t i = word * 32 + lane;
            const vf dither = ARC_LANED(dither_at)(&kind, flight->block, i);
            uint32_t free = members >> lane;
            vf end[3];
            if (plan.shape.orbits) {
                free &=
                    ~ARC_LANED(orbit_lanes)(&plan, flight, i, free, sine, versine, dither, axes);
            }
            if (plan.shape.waves) {
                ARC_LANED(wave_lanes)(&plan, flight, i, vm_from_bits(free), dither, axes);
            }
            ARC_EACH_AXIS (axis, axes) {
                end[axis] = vf_load(&flight->block->columns[axis][i]);
            }
            inside |= vm_bits(ARC_LANED(within)(end, &kind.safe_bounds, axes)) << lane;
        }
        due->words[word] |= members & ~inside;
    }
}

static void ARC_LANED(follow_course)(const course_plan *plan, const arc_block_flight *flight,
                                     arc_bitset *due) {
    if (plan->integration->dimensions == 3) {
        ARC_LANED(follow_course_on)(*plan, flight, due, 3);
    } else if (!ARC_SMALL_MODULE && !plan->scales && plan->shape.waves != plan->shape.orbits) {
        if (plan->shape.waves) {
            ARC_LANED(follow_course_on)(with_one_course(plan, true), flight, due, 2);
        } else {
            ARC_LANED(follow_course_on)(with_one_course(plan, false), flight, due, 2);
        }
    } else {
        ARC_LANED(follow_course_on)(*plan, flight, due, 2);
    }
}
