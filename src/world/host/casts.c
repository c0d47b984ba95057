// A task's casts for the host. Each task writes its own from its first slot on.
#include "world/host/host.h"
#include "world/step/segment.h"

ARC_INLINE void name_asker(const arc_pool *pool, arc_pool_slot slot, uint64_t passed,
                           arc_host_cast *cast) {
    cast->projectile = arc_record_at(slot)->id;
    cast->projectile_user = arc_record_at(slot)->user;
    cast->ignore = arc_ignore_at(pool, slot);
    cast->passed = passed;
}

void arc_ask_about_block(const arc_step_context *context, arc_task *task, uint32_t index,
                         arc_block *block, const arc_bitset *chosen) {
    const arc_pool pool = *context->pool;
    const arc_host *host = &context->world->host;
    const arc_forces forces = pool.rules.contact.forces;
    const double stated_skin = context->world->host_skin;
    arc_host_cast *casts = host->casts + task->first_slot;
    uint32_t *askers = host->askers + task->first_slot;
    arc_index_list indices;
    const uint32_t count = pool.rules.layers ? arc_list_bits(chosen, indices) : 0;
    uint32_t asked = task->cast_count;
    uint32_t layers = 0;
    float scale = -1;
    arc_fade fade = {0};
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {block, indices[i]};
        if (arc_time_scale_at(&pool, slot) != scale) {
            scale = arc_time_scale_at(&pool, slot);
            fade = arc_fade_after(forces.drag, context->slice.dt * (double)scale);
            layers = pool.rules.layers &
                     ~((double)scale < ARC_LEAST_BOUNCING_SCALE ? pool.rules.contact.bouncing_layers
                                                                : 0);
        }
        const arc_kinetics state = arc_state_at(slot, pool.dimensions);
        const dvec from = dv_widen(state.position);
        dvec to = dv_add_scaled(dv_add_scaled(from, dv_widen(state.velocity), fade.gain),
                                forces.pull, fade.drop);
        if (arc_air_of_kind(&pool.rules)) {
            const arc_curve path = arc_free_path_of(context, slot, state);
            to = arc_curve_after(&path, 1).position;
        }
        arc_host_cast *cast = &casts[asked];
        askers[asked] = index + slot.index;
        name_asker(&pool, slot, 0, cast);
        cast->segment.layers = layers;
        const double skin =
            stated_skin > 0 ? stated_skin
                            : arc_skin_of_thickness(arc_thickness_in(arc_record_at(slot)->flags),
                                                    forces.pull, dv_widen(state.velocity));
        if (arc_host_first_cast(from, to, arc_radius_at(&pool, slot), skin, &cast->segment)) {
            asked++;
        }
    }
    task->cast_count = asked;
}

void arc_ask_for_parked(const arc_step_context *context, arc_task *task,
                        const arc_host_queue *queue, uint32_t number) {
    arc_parked_solver *parked = &queue->parked[number];
    const arc_host *host = &context->world->host;
    const uint32_t index = task->first_slot + task->cast_count++;
    host->askers[index] = ARC_PARKED_ASKER + number;
    host->casts[index].segment = parked->host.cast;
    name_asker(context->pool, parked->solver.slot, parked->host.passed, &host->casts[index]);
    parked->answer.key = 0;
}

// How many of the first round's hits are for projectiles before `index`.
static uint32_t hits_before(const arc_host_queue *queue, uint32_t index) {
    uint32_t low = 0;
    for (uint32_t count = queue->first_hit_count; count > 0; count /= 2) {
        low += queue->first_hits[low + count / 2].index < index ? count - count / 2 : 0;
    }
    return low;
}

void arc_mark_host_hits(const arc_host_queue *queue, uint32_t index, arc_bitset *hits) {
    for (uint32_t i = hits_before(queue, index);
         i < queue->first_hit_count && queue->first_hits[i].index < index + ARC_BLOCK_SIZE; i++) {
        arc_set_bit(hits, queue->first_hits[i].index - index, true);
    }
}

const arc_host_hit *arc_first_answer(const arc_host_queue *queue, uint32_t index) {
    static const arc_host_hit miss = {0};
    const uint32_t i = hits_before(queue, index);
    return i < queue->first_hit_count && queue->first_hits[i].index == index
               ? &queue->first_hits[i].hit
               : &miss;
}
