// A task's casts for the host. Each task writes its own from its first slot on.
#include "world/host/host.h"
#include "world/step/solver_state.h"

ARC_INLINE arc_host_cast *add_cast(const arc_step_context *context, arc_task *task,
                                   arc_pool_slot slot, uint32_t asker) {
    const arc_host *host = &context->world->host;
    const uint32_t number = task->first_slot + task->cast_count++;
    arc_host_cast *cast = &host->casts[number];
    host->askers[number] = asker;
    cast->projectile = arc_record_at(slot)->id;
    cast->projectile_user = arc_record_at(slot)->user;
    cast->ignore = arc_ignore_at(context->pool, slot);
    cast->passed = 0;
    return cast;
}

void arc_ask_about_block(const arc_step_context *context, arc_task *task, uint32_t index,
                         arc_block *block, const arc_bitset *chosen) {
    const arc_pool *pool = context->pool;
    const arc_forces *forces = &context->rules->contact.forces;
    const uint32_t layers = context->rules->layers;
    arc_index_list indices;
    const uint32_t count = layers ? arc_list_bits(chosen, indices) : 0;
    float scale = -1;
    arc_fade fade = {0};
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {block, indices[i]};
        if (arc_time_scale_at(pool, slot) != scale) {
            scale = arc_time_scale_at(pool, slot);
            fade = arc_fade_after(forces->drag, context->slice.dt * (double)scale);
        }
        const arc_kinetics state = arc_state_at(slot, pool->dimensions);
        const dvec from = dv_widen(state.position);
        const dvec to = dv_add_scaled(dv_add_scaled(from, dv_widen(state.velocity), fade.gain),
                                      forces->pull, fade.drop);
        arc_host_cast *cast = add_cast(context, task, slot, index + slot.index);
        cast->segment.layers = (double)scale < ARC_LEAST_BOUNCING_SCALE
                                   ? layers & ~context->rules->contact.bouncing_layers
                                   : layers;
        task->cast_count -= !arc_host_first_cast(from, to, arc_radius_at(pool, slot),
                                                 context->world->host_skin, &cast->segment);
    }
}

void arc_ask_for_parked(const arc_step_context *context, arc_task *task,
                        const arc_host_queue *queue, uint32_t number) {
    arc_parked_solver *parked = &queue->parked[number];
    arc_host_cast *cast = add_cast(context, task, parked->solver.slot, ARC_PARKED_ASKER + number);
    cast->segment = parked->host.cast;
    cast->passed = parked->host.passed;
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
