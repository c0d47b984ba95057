// Hands a bank's planned velocities to its bullets, a row of neighbours at a time. It is compiled
// once for each instruction set, and does what arc_runner_velocity and steer_alone do.

// `chosen` counts from `lane`, which is the bullet at `bullet_slot`. Returns those that it has left
// alone, because the world has changed their velocity or the new one is too great.
ARC_INLINE uint32_t ARC_LANED(steer_row)(arc_bank *bank, uint32_t lane, uint32_t chosen,
                                         arc_pool_slot bullet_slot, const arc_runner *runner,
                                         const arc_velocities *planned, uint32_t axes) {
    const float x_stride[3] = {runner->x_stride.x, runner->x_stride.y, runner->x_stride.z};
    const float y_stride[3] = {runner->y_stride.x, runner->y_stride.y, runner->y_stride.z};
    const vf most = vf_splat(runner->top_speed * runner->top_speed);
    uint32_t left_alone = chosen;
    arc_note_new_velocity(bullet_slot.block);
    for (uint32_t i = 0; (uint64_t)chosen >> i; i += ARC_LANES) {
        const vf x = vf_load(planned->x + lane + i);
        const vf y = vf_load(planned->y + lane + i);
        vm plain = vm_and(vm_from_bits(chosen >> i & ARC_ALL_LANES),
                          vf_at_most(vf_add(vf_mul(x, x), vf_mul(y, y)), most));
        vf found[3];
        vf known[3];
        ARC_EACH_AXIS (axis, axes) {
            found[axis] = vf_load(bullet_slot.block->columns[axes + axis] + bullet_slot.index + i);
            known[axis] = vf_load(bank->velocity[axis] + lane + i);
            plain = vm_and(plain, vi_equal(vf_as_bits(found[axis]), vf_as_bits(known[axis])));
        }
        ARC_EACH_AXIS (axis, axes) {
            const vf sum =
                vf_add(vf_mul(vf_splat(x_stride[axis]), x), vf_mul(vf_splat(y_stride[axis]), y));
            const vf fresh = vf_add(sum, vf_splat(0));
            vf_store(bullet_slot.block->columns[axes + axis] + bullet_slot.index + i,
                     vf_select(plain, fresh, found[axis]));
            vf_store(bank->velocity[axis] + lane + i, vf_select(plain, fresh, known[axis]));
        }
        left_alone &= ~(vm_bits(plain) << i);
    }
    return left_alone;
}

static void ARC_LANED(steer_script_bank)(arc_emitters *emitters, uint32_t number, uint32_t chosen,
                                         const arc_velocities *planned) {
    const arc_bank_entry *entry = &emitters->scripts.banks.items[number];
    arc_bank *bank = entry->bank;
    while (chosen) {
        const uint32_t lane = arc_lowest_bit(chosen);
        const arc_pool_slot bullet_slot = arc_bullet_find(emitters, &bank->bullets[lane]);
        if (!bullet_slot.block) {
            chosen &= chosen - 1;
            continue;
        }
        const uint32_t row =
            chosen >> lane & UINT32_MAX >> (32 - length_of_row(emitters, entry, lane, bullet_slot));
        const uint32_t plain = row & plain_bullets_from(bullet_slot);
        const arc_runner *runner = &emitters->sources.items[bank->bullets[lane].source].runner;
        uint32_t rest = row & ~plain;
        rest |= emitters->world->scene.dimensions == 2
                    ? ARC_LANED(steer_row)(bank, lane, plain, bullet_slot, runner, planned, 2)
                    : ARC_LANED(steer_row)(bank, lane, plain, bullet_slot, runner, planned, 3);
        for (; rest; rest &= rest - 1) {
            steer_alone(emitters, number * ARC_BANK_SIZE + lane + arc_lowest_bit(rest));
        }
        chosen &= ~(row << lane);
    }
}
