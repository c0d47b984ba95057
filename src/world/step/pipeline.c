// The stages that work on whole blocks.
#include "world/step/pipeline.h"

#include "base/float_mode.h"
#include "world/host/host.h"
#include "world/step/segment.h"
#include "world/step/sleep.h"
#include "world/step/steering.h"

// Notes who is born or dies within the slice, and brings `soonest` up to date.
static void find_timed(const arc_step_context *context, arc_block *block) {
    const arc_pool *pool = context->pool;
    const float *scales = arc_column_of(pool, block, ARC_COLUMN_TIME_SCALE);
    const arc_ticks most_span =
        scales ? (arc_ticks)arc_min(
                     (double)context->slice.span * (double)pool->largest_own_time_scale + 2,
                     (double)ARC_MAX_TICKS)
               : 0;
    const arc_ticks latest = pool->clock + (most_span > context->span ? most_span : context->span);
    block->timed = block->late;
    if (block->soonest > latest) {
        return;
    }
    arc_index_list indices;
    const uint32_t count = arc_list_bits(&block->alive, indices);
    arc_ticks soonest = INT64_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {block, indices[i]};
        const arc_ticks death = arc_record_at(slot)->birth + arc_lifetime_at(pool, slot);
        const bool dies = death <= latest &&
                          (!scales || death <= pool->clock + arc_scaled_span(&context->slice,
                                                                             scales[slot.index]));
        block->timed.words[slot.index / 32] |= (uint32_t)dies << slot.index % 32;
        soonest = death < soonest && !dies ? death : soonest;
    }
    block->soonest = soonest;
}

static void begin_block(const arc_step_context *context, arc_block *block) {
    find_timed(context, block);
    block->waiting = block->alive;
    if (block->has_flags) {
        if (arc_any_bit(&block->asleep)) {
            arc_wake_near_changes(context->world, context->pool, block);
        }
        for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
            // The host's colliders may have changed anywhere.
            block->asleep.words[word] &=
                (context->asks_host ? block->stuck.words[word] : UINT32_MAX) &
                block->alive.words[word] & ~block->timed.words[word];
            block->waiting.words[word] &= ~block->asleep.words[word];
        }
    }
    if (context->rules->steers) {
        for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
            block->steered.words[word] =
                block->waiting.words[word] & ~block->stuck.words[word] & ~block->timed.words[word];
        }
        arc_steer_block(context, block, &block->steered);
    }
}

// An age is read off the pool's clock, so a projectile with a time scale of its own has its birth
// moved.
static void age_by_own_time(const arc_step_context *context, arc_block *block,
                            const float *scales) {
    const double seconds = arc_ticks_to_seconds(context->slice.span);
    arc_index_list indices;
    const uint32_t count = arc_list_bits(&block->alive, indices);
    arc_ticks least = 0;
    arc_ticks most = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[i];
        const arc_ticks own = scales[index] == 1
                                  ? context->slice.span
                                  : arc_ticks_from_seconds(seconds * (double)scales[index]);
        const arc_ticks shift = context->span - own;
        block->birth_bits[index] = (uint32_t)(block->records[index].birth += shift);
        least = shift < least ? shift : least;
        most = shift > most ? shift : most;
    }
    block->soonest = block->soonest < -ARC_MAX_TICKS ? block->soonest : block->soonest + least;
    block->newest = block->newest > ARC_MAX_TICKS ? block->newest : block->newest + most;
}

static void end_block(const arc_step_context *context, arc_block *block) {
    if (context->rules->steers) {
        for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
            block->steered.words[word] &= block->alive.words[word] & ~block->stuck.words[word];
        }
        arc_steer_block(context, block, &block->steered);
    }
    const float *scales = arc_column_of(context->pool, block, ARC_COLUMN_TIME_SCALE);
    if (scales) {
        age_by_own_time(context, block, scales);
    }
}

// Chooses the waiting projectiles that are in free flight for the whole slice.
ARC_INLINE void choose_flyers(const arc_step_context *context, arc_block *block,
                              arc_block_flight *flight) {
    uint32_t others = 0;
    flight->block = block;
    flight->own = NULL;
    flight->radii = arc_column_of(context->pool, block, ARC_COLUMN_RADIUS);
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        flight->chosen.words[word] =
            block->waiting.words[word] & ~block->apart.words[word] & ~block->timed.words[word];
        others |= flight->chosen.words[word] ^ block->alive.words[word];
    }
    flight->is_everyone = !others;
}

// A watched projectile in free flight forgets here what it has left, as its solver would. It is due
// only if its memory needs more than that.
static void keep_up_memories(const arc_step_context *context, const arc_block_flight *flight,
                             arc_bitset *due) {
    const arc_pool *pool = context->pool;
    arc_bitset watched;
    arc_index_list indices;
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        watched.words[word] = flight->block->watched.words[word] & flight->chosen.words[word];
    }
    const uint32_t count = arc_list_bits(&watched, indices);
    for (uint32_t i = 0; i < count; i++) {
        arc_prefetch(arc_record_at((arc_pool_slot){flight->block, indices[i]}));
        arc_prefetch(arc_memory_at((arc_pool_slot){flight->block, indices[i]}));
    }
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {flight->block, indices[i]};
        const uint32_t flags = arc_record_at(slot)->flags;
        arc_pierce_memory *memory = arc_memory_at(slot);
        if (!(flags & ARC_REMEMBERS) || pool->rules.kind.repeat != ARC_ONCE_PER_ENTRY ||
            !arc_remembers_only_convex(memory, context->scene)) {
            arc_set_bit(due, slot.index, true);
            continue;
        }
        const arc_kinetics state = arc_state_at(slot, pool->dimensions);
        const double travel = dv_largest(dv_widen(state.velocity)) * context->slice.dt *
                              (double)arc_time_scale_at(pool, slot);
        arc_forget_left_behind(
            memory, context->scene, dv_widen(state.position),
            arc_leaving_radius(dv_widen(state.position), arc_radius_at(pool, slot), travel),
            arc_colliders_at(context, 0).moment);
        if (memory->count == 0) {
            arc_set_flags_at(slot, arc_flags_for_memory(flags, memory, true));
        }
    }
}

static void pick_from_block(const arc_pipeline *pipeline, const arc_block_flight *flight,
                            uint32_t number, arc_block_picks *picks) {
    const arc_block *block = flight->block;
    arc_bitset picked;
    arc_classify_block(pipeline->context->scene->isa, &pipeline->integration, flight, &picked,
                       &picks->due);
    if (pipeline->host) {
        arc_mark_host_hits(pipeline->host, number * ARC_BLOCK_SIZE, &picks->due);
    }
    if (block->has_flags) {
        keep_up_memories(pipeline->context, flight, &picks->due);
    }
    uint32_t due = 0;
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        picks->due.words[word] =
            (picks->due.words[word] | ~flight->chosen.words[word]) & block->waiting.words[word];
        picked.words[word] |= picks->due.words[word];
        due |= picks->due.words[word];
    }
    picks->any_due = due;
    arc_list_picks(pipeline->context->scene->isa, &picked, picks);
}

// Moves as many of the block's waiting projectiles as the queue has room to look after, a word at a
// time. Returns whether that was all.
ARC_OUT_OF_LINE bool integrate_block(arc_pipeline *pipeline, uint32_t number) {
    const arc_step_context *context = pipeline->context;
    arc_block *block = pipeline->blocks[number];
    arc_block_flight flight;
    arc_own_coefficients own;
    arc_block_picks picks;
    choose_flyers(context, block, &flight);
    if (arc_column_of(context->pool, block, ARC_COLUMN_TIME_SCALE)) {
        arc_own_coefficients_of(context, &flight, &own);
        flight.own = &own;
    }
    pick_from_block(pipeline, &flight, number, &picks);

    const uint32_t room = arc_queue_room(&pipeline->queue);
    const uint32_t end_word = picks.count > room ? picks.indices[room] / 32 : ARC_BLOCK_WORDS;
    uint32_t count = picks.count > room ? room : picks.count;
    while (count && picks.indices[count - 1] / 32 >= end_word) {
        count--;
    }
    arc_queue_picks(&pipeline->queue, context->scene->isa, &pipeline->integration, &flight, &picks,
                    count, number);
    arc_advance_block(context->scene->isa, &pipeline->integration, &flight, 0, end_word);
    arc_fill_bytes(block->waiting.words, 0, end_word * sizeof(uint32_t));
    pipeline->last_picked = picks.count;
    return end_word == ARC_BLOCK_WORDS;
}

// The first round of a slice that asks the host: one cast for each projectile in free flight.
static bool ask_about_flyers(arc_pipeline *pipeline) {
    const arc_step_context *context = pipeline->context;
    arc_task *task = pipeline->task;
    for (; task->blocks_begun < task->block_count; task->blocks_begun++) {
        arc_block_flight flight;
        begin_block(context, pipeline->blocks[task->blocks_begun]);
        choose_flyers(context, pipeline->blocks[task->blocks_begun], &flight);
        arc_ask_about_block(context, task, task->blocks_begun * ARC_BLOCK_SIZE, flight.block,
                            &flight.chosen);
    }
    return task->cast_count > 0;
}

// Pairs the queue's newest, and drains it unless there is room for as many again as that kept.
static void thin_out_queue(arc_pipeline *pipeline, bool drains) {
    arc_flight_queue *queue = &pipeline->queue;
    const uint32_t count = queue->paired;
    const uint32_t pairs = queue->pair_count;
    if (queue->count > count) {
        arc_pair_queue(pipeline->context, &pipeline->integration, pipeline->blocks, queue);
    }
    const bool is_full = 2 * queue->count - count > ARC_TABLE_SWEEPS ||
                         3 * queue->pair_count - 2 * pairs > ARC_QUEUE_PAIRS;
    if (queue->count == 0) {
        queue->pair_count = 0;
    } else if (drains || is_full) {
        arc_drain_queue(pipeline);
    }
}

static void integrate_blocks(arc_pipeline *pipeline) {
    arc_task *task = pipeline->task;
    for (uint32_t b = 0; b < task->block_count && !pipeline->out_of_room; b++) {
        if (b == task->blocks_begun) {
            begin_block(pipeline->context, pipeline->blocks[task->blocks_begun++]);
        }
        while (!pipeline->out_of_room && arc_any_bit(&pipeline->blocks[b]->waiting)) {
            // A block that does not fit is classified twice, so room is made early if it may not.
            if (!integrate_block(pipeline, b) ||
                pipeline->last_picked * 9 / 8 > arc_queue_room(&pipeline->queue)) {
                thin_out_queue(pipeline, false);
            }
        }
    }
    thin_out_queue(pipeline, true);
}

arc_task_progress arc_run_pipeline(const arc_step_context *context, arc_task *task,
                                   bool may_yield) {
    const arc_host *host = &context->world->host;
    arc_pipeline pipeline;
    pipeline.context = context;
    pipeline.task = task;
    pipeline.blocks = context->pool->blocks + task->first_block;
    pipeline.host = host->ready ? &host->queues[task->number] : NULL;
    pipeline.may_yield = may_yield;
    pipeline.out_of_room = false;
    pipeline.integration = arc_integration_of(context);
    pipeline.queue.count = pipeline.queue.paired = pipeline.queue.pair_count = 0;
    pipeline.queue.any_due = false;
    pipeline.queue.varies = context->pool->columns & (ARC_OWN_RADIUS | ARC_OWN_TIME_SCALE);

    if (context->asks_host && task->blocks_begun == 0 && ask_about_flyers(&pipeline)) {
        return ARC_TASK_ASKED_HOST;
    }
    if (pipeline.host) {
        arc_resume_parked(&pipeline);
    }
    integrate_blocks(&pipeline);
    if (pipeline.out_of_room) {
        return ARC_TASK_NEEDS_ROOM;
    }
    if (pipeline.host && pipeline.host->parked_count) {
        return ARC_TASK_ASKED_HOST;
    }
    for (uint32_t b = 0; b < task->block_count; b++) {
        end_block(context, pipeline.blocks[b]);
    }
    return ARC_TASK_DONE;
}

void arc_fly_lone_projectile(const arc_step_context *context, arc_block *block) {
    const arc_pool_slot slot = {block, 0};
    const arc_integration integration = arc_integration_of(context);
    arc_block_flight flight;
    arc_own_coefficients own;
    block->asleep.words[0] = 0;
    begin_block(context, block);
    choose_flyers(context, block, &flight);
    if (arc_column_of(context->pool, block, ARC_COLUMN_TIME_SCALE)) {
        arc_own_coefficients_of(context, &flight, &own);
        flight.own = &own;
    }
    const arc_kinetics start = arc_state_at(slot, context->pool->dimensions);
    arc_advance_block(context->scene->isa, &integration, &flight, 0, 1);
    arc_solver solver;
    arc_solver_begin(context, &solver, slot, flight.chosen.words[0] ? &start : NULL, false);
    arc_drive_solver(context, &solver);
    arc_solver_commit(context, &solver);
    end_block(context, block);
}
