#include "world/step/due.h"

#include "base/assert.h"
#include "flight/distance.h"
#include "world/host/host.h"
#include "world/step/segment.h"

// Lists the watched among `members`, and starts their memories towards the cache.
ARC_INLINE uint32_t list_watched(const arc_pool *pool, arc_block *block, const arc_bitset *members,
                                 arc_index_list indices) {
    const arc_pierce_memory *memories = arc_column_of(pool, block, ARC_COLUMN_MEMORY);
    arc_bitset watched = block->watched;
    arc_keep_bits(&watched, members);
    const uint32_t count = arc_list_bits(&watched, indices);
    for (uint32_t i = 0; i < count; i++) {
        arc_prefetch(&memories[indices[i]]);
    }
    return count;
}

// A watched projectile in free flight forgets here what it has left, as its solver would. It is due
// only if its memory needs more than that, or a course may take it out of a collider and back in.
static void keep_up_memories(const arc_step_context *context, const arc_block_flight *flight,
                             arc_bitset *due) {
    const arc_pool *pool = context->pool;
    const double moment = arc_colliders_at(context, 0).moment;
    arc_index_list indices;
    const uint32_t count = list_watched(pool, flight->block, &flight->chosen, indices);
    uint32_t freed = 0; // of every collider
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {flight->block, indices[i]};
        arc_pierce_memory *memory = arc_memory_at(slot);
        ARC_ASSERT(arc_record_at(slot)->flags & ARC_REMEMBERS);
        if (!pool->rules.forgets_on_leaving || memory->overflowed ||
            ARC_OF_WEAPON(&pool->rules, strays) || arc_bit_is_set(due, slot.index)) {
            arc_set_bit(due, slot.index, true);
            continue;
        }
        const arc_kinetics state = arc_state_at(slot, pool->dimensions);
        const double travel = dv_largest(dv_widen(state.velocity)) * context->slice.dt *
                              (double)arc_time_scale_at(pool, slot);
        const dvec position = dv_widen(state.position);
        const arc_sphere_at sphere = {
            position, arc_leaving_radius(position, arc_radius_at(pool, slot), travel), moment};
        if (!arc_forget_left_behind(memory, context->scene, &sphere, ARC_ALL_LAYERS, true)) {
            arc_set_bit(due, slot.index, true);
        }
        indices[freed] = (uint16_t)slot.index;
        freed += memory->count == 0;
        arc_prefetch(arc_record_at((arc_pool_slot){flight->block, memory->count ? 0 : slot.index}));
    }
    for (uint32_t i = 0; i < freed; i++) {
        const arc_pool_slot slot = {flight->block, indices[i]};
        arc_set_flags_at(
            slot, arc_flags_for_memory(arc_record_at(slot)->flags, arc_memory_at(slot), true));
    }
}

static void find_inside(const arc_step_context *context, const arc_block_flight *flight,
                        arc_bitset *due) {
    arc_index_list indices;
    const uint32_t count = arc_list_bits(&flight->chosen, indices);
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {flight->block, indices[i]};
        if (arc_may_start_inside(context, slot) ||
            (arc_sees_the_past(context, slot) &&
             (context->rules->contact.bouncing_layers ||
              arc_flies_near_the_past(context, slot,
                                      arc_state_at(slot, context->pool->dimensions))))) {
            arc_set_bit(due, slot.index, true);
        }
    }
}

void arc_measure_flights(const arc_step_context *context, const arc_block_flight *flight,
                         arc_bitset *due) {
    arc_index_list indices;
    const uint32_t count = arc_list_bits(&flight->chosen, indices);
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {flight->block, indices[i]};
        const arc_curve path =
            arc_free_path_of(context, slot, arc_state_at(slot, context->pool->dimensions));
        const double next = *arc_next_distance_at(slot) =
            arc_distance_at(context->pool, slot) + arc_distance_along(&path, 1);
        if (next >= context->rules->range) {
            arc_set_bit(due, slot.index, true);
        }
    }
}

bool arc_find_due(const arc_pipeline *pipeline, const arc_block_flight *flight, uint32_t number,
                  arc_bitset *due) {
    const arc_block *block = flight->block;
    *due = block->waiting;
    arc_remove_bits(due, &flight->chosen);
    if (block->any_expire) {
        arc_add_bits(due, &block->expiring);
        arc_keep_bits(due, &block->waiting);
    }
    if (pipeline->host) {
        arc_mark_host_hits(pipeline->host, number * ARC_BLOCK_SIZE, due);
        if (pipeline->context->asks_host && ARC_OF_WEAPON(pipeline->context->rules, strays)) {
            *due = block->waiting; // each asks about its own path
        }
        arc_keep_bits(due, &block->waiting);
    }
    if (pipeline->context->rules->measures) {
        arc_measure_flights(pipeline->context, flight, due);
    }
    if (arc_any_may_start_inside(pipeline->context, block)) {
        find_inside(pipeline->context, flight, due);
    }
    if (block->has_flags && arc_any_bit(&block->watched)) {
        keep_up_memories(pipeline->context, flight, due);
        if (!ARC_SMALL_MODULE && number + 1 < pipeline->task->block_count) {
            arc_block *next = pipeline->blocks[number + 1];
            arc_index_list indices;
            list_watched(pipeline->context->pool, next, &next->alive, indices);
        }
    }
    return arc_any_bit(due);
}
