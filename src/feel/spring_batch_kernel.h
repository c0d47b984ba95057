// The batch's step, compiled for each instruction set; see base/lanes/lanes.h.
//
// A step of length h multiplies (x, v h) by exp(M), where M = [0 1; -K -C], K = stiffness h^2 and
// C = damping h. That is found from the (4, 4) Pade approximant,
//
//     exp(M) = 1 + 40 M (42 + M^2) / D(M),      D(M) = M^4 - 20 M^3 + 180 M^2 - 840 M + 1680
//
// which adds no energy, and errs by a few millionths while 2 K + C is at most 17/8. Any polynomial
// in M is just two numbers, as M^2 = -K - C M. There is no root, sine or exponential, and there are
// no cases, so springs that ring and springs that creep run together.

#define EACH_SPRING_VECTOR(i)                                                                      \
    ARC_UNROLLED for (uint32_t i = 0; (i) < SPRING_BLOCK; (i) += ARC_LANES)

// True if every number is surely fit; a sum carries any NaN along. It runs backwards, so the step
// starts on what is freshest in the cache.
static bool ARC_LANED(screen_springs)(const spring_columns *all, uint32_t count) {
    const spring_columns c = *all;
    vm fit = vm_from_bits(ARC_ALL_LANES);
    vi signs = vi_splat(0);
    for (size_t i = count; i > 0;) {
        i -= ARC_LANES;
        const vf frequency = vf_load(c.frequencies + i);
        const vf ratio = vf_load(c.ratios + i);
        const vf state =
            vf_add(vf_abs(vf_load(c.positions + i)), vf_abs(vf_load(c.velocities + i)));
        const vf settings = vf_add(vf_abs(vf_load(c.targets + i)), vf_add(frequency, ratio));
        fit = vm_and(fit, vf_at_most(vf_add(state, settings), vf_splat(ARC_MAX_MAGNITUDE)));
        signs = vi_or(signs, vi_or(vf_as_bits(frequency), vf_as_bits(ratio)));
    }
    return vm_bits(vm_and(fit, vi_equal(vi_shift_right(signs, 31), vi_splat(0)))) == ARC_ALL_LANES;
}

// Returns the springs that are too quick for a step this long.
ARC_INLINE uint64_t ARC_LANED(scale_springs)(const spring_columns *block, float h,
                                             spring_work *work) {
    uint64_t fit = 0;
    EACH_SPRING_VECTOR(i) {
        const vf rate = vf_mul(vf_load(block->frequencies + i), vf_splat((float)(2 * ARC_PI)));
        const vf stiffness = vf_mul(rate, rate);
        const vf damping = vf_mul(vf_add(rate, rate), vf_load(block->ratios + i));
        const vf k = vf_mul(stiffness, vf_splat(h * h));
        const vf c = vf_mul(damping, vf_splat(h));
        vf_store(work->stiffness + i, stiffness);
        vf_store(work->damping + i, damping);
        vf_store(work->k + i, k);
        vf_store(work->c + i, c);
        fit |= (uint64_t)vm_bits(vf_at_most(vf_add(vf_add(k, k), c), vf_splat(2.125f))) << i;
    }
    return ~fit;
}

// D(M) = d0 - d1 M, by Horner's rule.
ARC_INLINE void ARC_LANED(expand_spring_divisors)(spring_work *work) {
    EACH_SPRING_VECTOR(i) {
        const vf k = vf_load(work->k + i);
        const vf c = vf_load(work->c + i);
        const vf cubic = vf_add(vf_splat(20), c);
        const vf square = vf_add(vf_sub(vf_splat(180), k), vf_mul(c, cubic));
        vf_store(work->d0 + i, vf_sub(vf_splat(1680), vf_mul(k, square)));
        vf_store(work->d1 + i, vf_add(vf_sub(vf_splat(840), vf_mul(k, cubic)), vf_mul(c, square)));
    }
}

// Dividing by D(M) is multiplying by its adjugate, over its determinant.
ARC_INLINE void ARC_LANED(divide_spring_factors)(float h, spring_work *work) {
    EACH_SPRING_VECTOR(i) {
        const vf k = vf_load(work->k + i);
        const vf c = vf_load(work->c + i);
        const vf d0 = vf_load(work->d0 + i);
        const vf d1 = vf_load(work->d1 + i);
        const vf c_d0 = vf_mul(c, d0);
        const vf mixed = vf_add(c_d0, vf_mul(k, d1));
        const vf scale = vf_div(vf_splat(40), vf_add(vf_mul(d0, d0), vf_mul(d1, mixed)));
        const vf top = vf_sub(vf_splat(42), k);
        const vf kick = vf_mul(vf_add(vf_mul(top, d0), vf_mul(c, mixed)), vf_splat(h));
        const vf slack = vf_mul(vf_sub(vf_mul(top, d1), c_d0), k);
        vf_store(work->kick + i, vf_mul(kick, scale));
        vf_store(work->slack + i, vf_mul(slack, scale));
    }
}

ARC_INLINE uint64_t ARC_LANED(find_spring_factors)(const spring_columns *block, float h,
                                                   spring_work *work) {
    const uint64_t quick = ARC_LANED(scale_springs)(block, h, work);
    ARC_LANED(expand_spring_divisors)(work);
    ARC_LANED(divide_spring_factors)(h, work);
    return quick;
}

// Squares each step's matrix, which gives a step twice as long.
ARC_INLINE void ARC_LANED(double_spring_steps)(spring_work *work) {
    EACH_SPRING_VECTOR(i) {
        const vf kick = vf_load(work->kick + i);
        const vf slack = vf_load(work->slack + i);
        const vf spare = vf_sub(vf_splat(2), slack);
        const vf loss = vf_add(slack, vf_mul(vf_load(work->damping + i), kick));
        const vf pull = vf_mul(vf_load(work->stiffness + i), kick);
        vf_store(work->kick + i, vf_mul(kick, vf_sub(spare, loss)));
        vf_store(work->slack + i, vf_add(vf_mul(slack, spare), vf_mul(pull, kick)));
    }
}

// Quick springs take four quarter steps. Those that are quicker still leave the lanes.
static void ARC_LANED(mend_quick_springs)(const spring_columns *block, uint64_t quick, double dt,
                                          spring_work *work) {
    _Alignas(64) spring_work quarters;
    const uint64_t quicker = ARC_LANED(find_spring_factors)(block, (float)(dt / 4), &quarters);
    ARC_LANED(double_spring_steps)(&quarters);
    ARC_LANED(double_spring_steps)(&quarters);
    EACH_SPRING_VECTOR(i) {
        const vm chosen = vm_from_bits((uint32_t)(quick >> i) & ARC_ALL_LANES);
        vf_store(work->kick + i,
                 vf_select(chosen, vf_load(quarters.kick + i), vf_load(work->kick + i)));
        vf_store(work->slack + i,
                 vf_select(chosen, vf_load(quarters.slack + i), vf_load(work->slack + i)));
    }
    solve_springs_exactly(block, quicker, dt, work);
}

ARC_INLINE void ARC_LANED(move_springs)(const spring_columns *block, spring_work *work) {
    EACH_SPRING_VECTOR(i) {
        const vf kick = vf_load(work->kick + i);
        const vf slack = vf_load(work->slack + i);
        const vf x = vf_sub(vf_load(block->positions + i), vf_load(block->targets + i));
        const vf v = vf_load(block->velocities + i);
        const vf force =
            vf_add(vf_mul(vf_load(work->stiffness + i), x), vf_mul(vf_load(work->damping + i), v));
        vf_store(work->x + i, vf_add(x, vf_sub(vf_mul(kick, v), vf_mul(slack, x))));
        vf_store(work->v + i, vf_sub(v, vf_add(vf_mul(kick, force), vf_mul(slack, v))));
    }
}

// Turns the response to a target's jump into that to its steady travel; see swing_after_ramp.
ARC_INLINE void ARC_LANED(ramp_springs)(const spring_columns *block, float h, spring_work *work) {
    const vf per_step = vf_splat(1 / h);
    EACH_SPRING_VECTOR(i) {
        const vf travel = vf_sub(vf_load(block->targets + i), vf_load(block->last_targets + i));
        const vf kick = vf_load(work->kick + i);
        const vf slack = vf_load(work->slack + i);
        const vf stiffness = vf_load(work->stiffness + i);
        const vf lag = vf_mul(vf_div(slack, vf_max(stiffness, vf_splat(SPRING_LEAST_STIFFNESS))),
                              vf_load(work->damping + i));
        const vf ramp = vf_sub(vf_splat(1), vf_mul(vf_add(kick, lag), per_step));
        const vf push = vf_sub(vf_mul(slack, per_step), vf_mul(stiffness, kick));
        vf_store(work->x + i, vf_add(vf_load(work->x + i), vf_mul(travel, vf_sub(ramp, slack))));
        vf_store(work->v + i, vf_add(vf_load(work->v + i), vf_mul(travel, push)));
    }
}

// Near its target, a slow spring moves less in a step than a float can show, and would stall there.
// So a damped one is drawn in by half a spacing, which makes its position round towards the target.
ARC_INLINE vf ARC_LANED(draw_offset_in)(vf offset, vf target, vf damping) {
    const vf half_spacing = vf_mul(vf_abs(target), vf_min(damping, vf_splat(0x1.1p-24f)));
    const vf inwards = vf_min(vf_max(offset, vf_sub(vf_splat(0), half_spacing)), half_spacing);
    return vf_sub(offset, inwards);
}

ARC_INLINE void ARC_LANED(settle_springs)(const spring_columns *block, const spring_work *work,
                                          float rest_square) {
    EACH_SPRING_VECTOR(i) {
        const vf target = vf_load(block->targets + i);
        const vf x = vf_load(work->x + i);
        const vf v = vf_load(work->v + i);
        const vf room = vf_sub(vf_splat(rest_square), vf_mul(x, x));
        const vm spent = vf_less(vf_mul(v, v), vf_mul(vf_load(work->stiffness + i), room));
        const vf offset = ARC_LANED(draw_offset_in)(x, target, vf_load(work->damping + i));
        vf_store(block->positions + i, vf_select(spent, target, vf_add(target, offset)));
        vf_store(block->velocities + i, vf_select(spent, vf_splat(0), v));
    }
}

static void ARC_LANED(step_springs)(const spring_columns *all, uint32_t count, double dt,
                                    float rest_square) {
    for (size_t first = 0; first < count; first += SPRING_BLOCK) {
        const spring_columns block = spring_columns_from(all, first);
        _Alignas(64) spring_work work;
        const uint64_t quick = ARC_LANED(find_spring_factors)(&block, (float)dt, &work);
        if (quick) {
            ARC_LANED(mend_quick_springs)(&block, quick, dt, &work);
        }
        ARC_LANED(move_springs)(&block, &work);
        if (springs_follow(&block) && dt >= SPRING_SHORTEST_RAMP) {
            ARC_LANED(ramp_springs)(&block, (float)dt, &work);
        }
        ARC_LANED(settle_springs)(&block, &work, rest_square);
    }
}
