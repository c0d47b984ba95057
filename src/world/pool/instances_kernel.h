// The stage of instances.c that works on a whole block, compiled for each instruction set. `axes`,
// `coasts` and `is_full` are constants, but in the small module.

// Appends the `chosen` lanes to a column, and returns their number.
ARC_INLINE uint32_t ARC_LANED(pack_lanes)(float *to, vf values, uint32_t chosen, bool is_full) {
    if (is_full) {
        vf_store(to, values);
        return ARC_LANES;
    }
    return vi_store_chosen((uint32_t *)to, vf_as_bits(values), chosen);
}

// Returns how many the batch then has.
ARC_INLINE size_t ARC_LANED(rewind_word)(const vf *pull, vf drag, const arc_block *block,
                                         size_t word, const block_rewind *rewind,
                                         arc_instance_batch *batch, size_t kept, bool is_full,
                                         bool coasts, uint32_t axes) {
    const uint32_t members = block->alive.words[word];
    const size_t first = rewind->varies ? word * 32 : 0;
    ARC_EACH_VECTOR_OF_WORD (lane) {
        const size_t i = word * 32 + lane;
        const uint32_t alive = members >> lane & ARC_ALL_LANES;
        const vf gain = vf_load(rewind->gain + first + lane);
        uint32_t stored = 0;
        ARC_EACH_AXIS (axis, axes) {
            vf velocity = vf_load(&block->columns[axes + axis][i]);
            vf step = vf_mul(velocity, gain);
            if (!coasts) {
                step = vf_add(step, vf_mul(pull[axis], vf_load(rewind->drop + first + lane)));
                velocity =
                    vf_add(velocity, vf_mul(vf_sub(pull[axis], vf_mul(velocity, drag)), gain));
            }
            const vf position = vf_add(vf_load(&block->columns[axis][i]), step);
            ARC_LANED(pack_lanes)(batch->position[axis] + kept, position, alive, is_full);
            stored = ARC_LANED(pack_lanes)(batch->velocity[axis] + kept, velocity, alive, is_full);
        }
        kept += stored;
    }
    return kept;
}

ARC_INLINE void ARC_LANED(rewind_on)(const arc_forces *forces, const arc_block *block,
                                     uint32_t count, const block_rewind *rewind,
                                     arc_instance_batch *batch, bool coasts, uint32_t axes) {
    const arc_vec3 narrow = dv_narrow(forces->pull);
    const vf pull[3] = {vf_splat(narrow.x), vf_splat(narrow.y), vf_splat(narrow.z)};
    const vf drag = vf_splat((float)forces->drag);
    const arc_block *next = block->next;
    size_t kept = 0;
    for (size_t word = 0; word * 32 < count; word++) {
        ARC_EACH_AXIS (column, 2 * axes) {
            arc_prefetch(&next->columns[column][word * 32]);
            arc_prefetch(&next->columns[column][word * 32 + 16]);
        }
        if (!ARC_SMALL_MODULE && block->alive.words[word] == UINT32_MAX) {
            kept = ARC_LANED(rewind_word)(pull, drag, block, word, rewind, batch, kept, true,
                                          coasts, axes);
        } else if (block->alive.words[word]) {
            kept = ARC_LANED(rewind_word)(pull, drag, block, word, rewind, batch, kept, false,
                                          coasts, axes);
        }
    }
}

// Flies the block's live projectiles by the rewind's coefficients, as if each were in free flight,
// and packs them into the batch.
static void ARC_LANED(rewind_block)(const arc_pool *pool, const arc_block *block, uint32_t count,
                                    const block_rewind *rewind, arc_instance_batch *batch) {
    const arc_forces *forces = &pool->rules.contact.forces;
    const bool coasts = forces->drag == 0 && dv_is_zero(forces->pull);
    if (ARC_SMALL_MODULE) {
        ARC_LANED(rewind_on)(forces, block, count, rewind, batch, coasts, pool->dimensions);
    } else if (pool->dimensions == 3) {
        ARC_LANED(rewind_on)(forces, block, count, rewind, batch, coasts, 3);
    } else if (coasts) {
        ARC_LANED(rewind_on)(forces, block, count, rewind, batch, true, 2);
    } else {
        ARC_LANED(rewind_on)(forces, block, count, rewind, batch, false, 2);
    }
}
