// The slices of trace_scene.c and the advances of scene/approach.c, operation for operation, in
// lanes of doubles; see base/lanes/lanes.h. A sphere is a box of no size, rounded. Each stage is a
// long chain, so all the groups of lanes take it in turn and their chains overlap.

#define lane_state ARC_LANED(lane_state)

#define LANDING_GROUP_BITS ((1u << ARC_DOUBLE_LANES) - 1)

typedef struct lane_state {
    vd position[3], velocity[3];
} lane_state;

ARC_INLINE vd ARC_LANED(largest_of)(const vd v[3]) {
    return vd_max(vd_max(vd_abs(v[0]), vd_abs(v[1])), vd_abs(v[2]));
}

ARC_INLINE vd ARC_LANED(dot_of)(const vd a[3], const vd b[3]) {
    return vd_add(vd_add(vd_mul(a[0], b[0]), vd_mul(a[1], b[1])), vd_mul(a[2], b[2]));
}

// As arc_curve_after.
ARC_INLINE lane_state ARC_LANED(state_after)(const lane_state *start, const vd pull[3], vd time) {
    const vd drop = vd_mul(vd_mul(time, time), vd_splat(0.5));
    lane_state now;
    ARC_EACH_AXIS (axis, 3) {
        const vd travel = vd_add(vd_mul(start->velocity[axis], time), vd_mul(pull[axis], drop));
        now.position[axis] = vd_add(start->position[axis], travel);
        now.velocity[axis] = vd_add(start->velocity[axis], vd_mul(pull[axis], time));
    }
    return now;
}

// The flights at the starts of their slices.
ARC_INLINE lane_state ARC_LANED(slice_start)(const landing_block *block, uint32_t first,
                                             vd pull[3]) {
    lane_state launch;
    ARC_EACH_AXIS (axis, 3) {
        launch.position[axis] = vd_load_floats(block->from[axis] + first);
        launch.velocity[axis] = vd_load_floats(block->launch[axis] + first);
        pull[axis] = vd_splat(block->pull[axis]);
    }
    return ARC_LANED(state_after)(&launch, pull, vd_load(block->start + first));
}

// Moves on to the next slice, and returns the lanes whose prospect lies later still.
ARC_INLINE uint32_t ARC_LANED(seek_slice)(landing_block *block, uint32_t first, vd per_turn) {
    const vd start = vd_load(block->start + first);
    vd velocity[3];
    ARC_EACH_AXIS (axis, 3) {
        velocity[axis] = vd_add(vd_load_floats(block->launch[axis] + first),
                                vd_mul(vd_splat(block->pull[axis]), start));
    }
    const vd turning =
        vd_div(vd_mul(vd_splat(ARC_SLICE_TURN), ARC_LANED(largest_of)(velocity)), per_turn);
    const vd briefest = vd_add(vd_splat(ARC_BRIEFEST_SLICE), vd_mul(start, vd_splat(0.125)));
    const vd longest = vd_add(vd_splat(1), vd_mul(start, vd_splat(4)));
    const vd whole = vd_splat(block->time);
    const vd end = vd_min(vd_add(start, vd_min(vd_max(turning, briefest), longest)), whole);
    const vdm later = vd_less(end, vd_min(vd_load_floats(block->early + first), whole));
    vd_store(block->start + first, vd_select(later, end, start));
    vd_store(block->end + first, end);
    return vdm_bits(later);
}

// As arc_sweep_prepare and arc_sweep_body.
ARC_INLINE void ARC_LANED(enter_slice)(landing_block *block, uint32_t first) {
    vd pull[3];
    lane_state path = ARC_LANED(slice_start)(block, first, pull);
    const vd duration = vd_sub(vd_load(block->end + first), vd_load(block->start + first));
    vd centre[3];
    ARC_EACH_AXIS (axis, 3) {
        path.velocity[axis] = vd_mul(path.velocity[axis], duration);
        pull[axis] = vd_mul(pull[axis], vd_mul(duration, duration));
        centre[axis] = vd_load_floats(block->centre[axis] + first);
        vd_store(block->at[axis] + first, vd_sub(path.position[axis], centre[axis]));
        vd_store(block->travel[axis] + first, path.velocity[axis]);
    }
    const lane_state end = ARC_LANED(state_after)(&path, pull, vd_splat(1));
    const vd radius = vd_splat(block->radius);
    const vd magnitude = vd_add(
        vd_max(ARC_LANED(largest_of)(path.position), ARC_LANED(largest_of)(end.position)), radius);
    const vd bulk = vd_add(ARC_LANED(largest_of)(centre), vd_load_floats(block->extent + first));
    const vd tolerance =
        vd_max(vd_mul(magnitude, vd_splat(ARC_SWEEP_TOLERANCE)),
               vd_add(vd_mul(bulk, vd_splat(ARC_BODY_TOLERANCE)), vd_splat(ARC_LEAST_TOLERANCE)));
    const vd reach = vd_max(vd_add(radius, vd_load_floats(block->rounding + first)),
                            vd_mul(vd_splat(ARC_STANDOFF), tolerance));
    vd_store(block->tolerance + first, tolerance);
    vd_store(block->level + first, vd_sub(reach, vd_add(tolerance, tolerance)));
    vd_store(block->fraction + first, vd_splat(0));
}

// Measures the gap from each path to its body, and returns the path's velocity and pull there.
ARC_INLINE lane_state ARC_LANED(measure_gap)(landing_block *block, uint32_t first, vd pull[3]) {
    const vd duration = vd_sub(vd_load(block->end + first), vd_load(block->start + first));
    lane_state path;
    ARC_EACH_AXIS (axis, 3) {
        path.position[axis] = vd_load(block->at[axis] + first);
        path.velocity[axis] = vd_load(block->travel[axis] + first);
        pull[axis] = vd_mul(vd_splat(block->pull[axis]), vd_mul(duration, duration));
    }
    const lane_state now = ARC_LANED(state_after)(&path, pull, vd_load(block->fraction + first));
    vd offset[3];
    ARC_EACH_AXIS (axis, 3) {
        const vd half = vd_load_floats(block->half[axis] + first);
        const vd nearest = vd_min(vd_max(now.position[axis], vd_sub(vd_splat(0), half)), half);
        offset[axis] = vd_sub(now.position[axis], nearest);
    }
    const vd distance = vd_sqrt(ARC_LANED(dot_of)(offset, offset));
    vd_store(block->distance + first, distance);
    ARC_EACH_AXIS (axis, 3) {
        vd_store(block->normal[axis] + first,
                 vd_div(offset[axis], vd_max(distance, vd_splat(1e-100))));
    }
    return now;
}

// One advance. A lane that has touched keeps its fraction, so it touches in the same way again.
// Returns the lanes that go on.
ARC_INLINE uint32_t ARC_LANED(advance_once)(landing_block *block, uint32_t first, bool at_start,
                                            uint32_t open) {
    vd pull[3];
    const lane_state now = ARC_LANED(measure_gap)(block, first, pull);
    const vd normal[3] = {vd_load(block->normal[0] + first), vd_load(block->normal[1] + first),
                          vd_load(block->normal[2] + first)};
    const vd zero = vd_splat(0);
    const vd tolerance = vd_load(block->tolerance + first);
    const vd distance = vd_load(block->distance + first);
    const vd height = vd_sub(distance, vd_load(block->level + first));
    const vd rate = ARC_LANED(dot_of)(normal, now.velocity);
    const vd bend = ARC_LANED(dot_of)(normal, pull);
    const vdm touched =
        vdm_and(vd_at_most(height, tolerance), vd_less(rate, vd_mul(vd_splat(-4), tolerance)));

    const vd gap = vd_max(height, tolerance);
    const vd discriminant = vd_sub(vd_mul(rate, rate), vd_mul(vd_add(bend, bend), gap));
    const vdm never = vdm_or(vd_less(discriminant, zero),
                             vdm_and(vd_at_most(zero, rate), vd_at_most(zero, bend)));
    const vd root = vd_sqrt(vd_max(discriminant, zero));
    const vdm closing = vd_less(rate, zero);
    const vd step = vd_div(vd_select(closing, vd_add(gap, gap), vd_add(root, rate)),
                           vd_select(closing, vd_sub(root, rate), vd_sub(zero, bend)));
    const vd fraction = vd_load(block->fraction + first);
    const vd next = vd_add(fraction, step);
    const vdm stays = vdm_or(vdm_or(touched, never), vd_less(vd_splat(1), next));
    vd_store(block->fraction + first, vd_select(stays, fraction, next));

    // The rules for a start on or in the body, and for a ball that grazes, are left to the tracer.
    // The test for a graze is twice as wide as is_graze's.
    const double spacings = block->radius > 0 ? 4 * arc_ulp(1) / ARC_SWEEP_TOLERANCE : 0;
    const vdm grazes = vd_less(vd_mul(vd_mul(rate, rate), vd_load(block->level + first)),
                               vd_mul(vd_mul(tolerance, vd_splat(spacings)),
                                      ARC_LANED(dot_of)(now.velocity, now.velocity)));
    const vdm too_near = at_start ? vd_at_most(height, vd_mul(vd_splat(4), tolerance))
                                  : vd_at_most(distance, vd_splat(1e-100));
    const vdm odd = vdm_or(too_near, vdm_and(touched, grazes));
    const vd end = vd_load(block->end + first);
    const vdm outlasts = vdm_and(vd_at_most(end, vd_load_floats(block->late + first)),
                                 vd_less(end, vd_splat(block->time)));
    const uint32_t plain = open & ~vdm_bits(odd);
    const uint32_t missed = plain & vdm_bits(stays) & ~vdm_bits(touched);
    block->hit |= (uint64_t)(plain & vdm_bits(touched)) << first;
    block->again |= (uint64_t)(missed & vdm_bits(outlasts)) << first;
    block->unsure |= (uint64_t)(open & ~plain) << first;
    return open & ~vdm_bits(vdm_or(stays, odd));
}

// As run_contact_of and close_leg.
ARC_INLINE void ARC_LANED(describe_landing)(landing_block *block, uint32_t first) {
    const vd zero = vd_splat(0);
    vd pull[3];
    const lane_state slice = ARC_LANED(slice_start)(block, first, pull);
    const vd start = vd_load(block->start + first);
    const vd elapsed =
        vd_mul(vd_sub(vd_load(block->end + first), start), vd_load(block->fraction + first));
    const lane_state now = ARC_LANED(state_after)(&slice, pull, elapsed);
    vd_store(block->when + first, vd_min(vd_add(start, elapsed), vd_splat(block->time)));

    const vd tolerance = vd_load(block->tolerance + first);
    const vd distance =
        vd_sub(vd_load(block->distance + first), vd_load_floats(block->rounding + first));
    const vd kept = vd_max(vd_splat(block->radius), vd_mul(vd_splat(ARC_STANDOFF), tolerance));
    const vd lift = vd_min(vd_max(vd_sub(kept, distance), zero), vd_mul(vd_splat(4), tolerance));
    const vd inwards = vd_mul(vd_add(distance, lift), vd_splat(-1));
    ARC_EACH_AXIS (axis, 3) {
        const vd normal = vd_load(block->normal[axis] + first);
        const vd position = vd_add(now.position[axis], vd_mul(normal, lift));
        vd_store_floats(block->position[axis] + first, position);
        vd_store_floats(block->velocity[axis] + first, now.velocity[axis]);
        vd_store_floats(block->point[axis] + first, vd_add(position, vd_mul(normal, inwards)));
        vd_store_floats(block->outward[axis] + first, vd_add(normal, zero));
    }
}

static void ARC_LANED(land_in_lanes)(landing_block *block) {
    const uint32_t count = block->count;
    for (uint32_t lane = count; lane % ARC_DOUBLE_LANES != 0; lane++) {
        clear_landing_lane(block, lane);
    }
    for (uint32_t first = 0; first < count; first += ARC_DOUBLE_LANES) {
        vd_store(block->start + first, vd_splat(0));
    }
    const dvec pull = {block->pull[0], block->pull[1], block->pull[2]};
    const vd per_turn = vd_splat(dv_largest(pull) + 1e-100);
    uint64_t later = 1;
    for (uint32_t slice = 0; slice < LANDING_MOST_SLICES && later != 0; slice++) {
        later = 0;
        for (uint32_t first = 0; first < count; first += ARC_DOUBLE_LANES) {
            later |= (uint64_t)ARC_LANED(seek_slice)(block, first, per_turn) << first;
        }
    }
    for (uint32_t first = 0; first < count; first += ARC_DOUBLE_LANES) {
        ARC_LANED(enter_slice)(block, first);
    }

    block->hit = block->again = 0;
    block->unsure = later;
    uint64_t open = (UINT64_MAX >> (LANDING_BLOCK - count)) & ~later;
    for (uint32_t advance = 0; advance < LANDING_MOST_ADVANCES && open != 0; advance++) {
        uint64_t still_open = 0;
        for (uint32_t first = 0; first < count; first += ARC_DOUBLE_LANES) {
            const uint32_t lanes = (uint32_t)(open >> first) & LANDING_GROUP_BITS;
            if (lanes != 0) {
                still_open |= (uint64_t)ARC_LANED(advance_once)(block, first, advance == 0, lanes)
                              << first;
            }
        }
        open = still_open;
    }
    block->unsure |= open;
    for (uint32_t first = 0; first < count; first += ARC_DOUBLE_LANES) {
        ARC_LANED(describe_landing)(block, first);
    }
}
