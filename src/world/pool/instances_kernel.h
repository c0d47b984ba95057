// The stages of instances.c that work on a whole block, compiled for each instruction set.

// Flies every projectile of the block by the rewind's coefficients, as if each were in free flight.
static void ARC_LANED(rewind_block)(const arc_pool *pool, const arc_block *block, uint32_t count,
                                    const block_rewind *rewind, arc_instance_batch *batch) {
    const arc_forces *forces = &pool->rules.contact.forces;
    const arc_vec3 narrow = dv_narrow(forces->pull);
    const float pulls[3] = {narrow.x, narrow.y, narrow.z};
    const vf drag = vf_splat((float)forces->drag);
    const size_t mask = rewind->varies ? SIZE_MAX : 0;
    for (uint32_t axis = 0; axis < 3 && axis < pool->dimensions; axis++) {
        const vf pull = vf_splat(pulls[axis]);
        const float *positions = block->columns[axis];
        const float *velocities = block->columns[pool->dimensions + axis];
        const size_t ahead = (uintptr_t)block->next - (uintptr_t)block;
        for (size_t i = 0; i < count; i += ARC_LANES) {
            arc_prefetch_beyond((i & ARC_LANES ? positions : velocities) + i, ahead);
            const vf velocity = vf_load(velocities + i);
            const vf gain = vf_load(rewind->gain + (i & mask));
            const vf step =
                vf_add(vf_mul(velocity, gain), vf_mul(pull, vf_load(rewind->drop + (i & mask))));
            vf_store(&batch->position[axis][i], vf_add(vf_load(positions + i), step));
            vf_store(&batch->velocity[axis][i],
                     vf_add(velocity, vf_mul(vf_sub(pull, vf_mul(velocity, drag)), gain)));
        }
    }
}

static void ARC_LANED(close_holes)(const arc_bitset *alive, uint32_t count, uint32_t dimensions,
                                   arc_instance_batch *batch) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        const uint32_t lanes = alive->words[i / 32] >> i % 32 & ARC_ALL_LANES;
        uint32_t stored = 0;
        ARC_EACH_AXIS (axis, 3) {
            if (axis < dimensions) {
                ARC_LANED(pack_floats)(batch->position[axis], kept, i, lanes);
                stored = ARC_LANED(pack_floats)(batch->velocity[axis], kept, i, lanes);
            }
        }
        kept += stored;
    }
}
