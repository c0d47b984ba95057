// Drives a task's blocks through the stages.
#include "world/step/pipeline.h"

#include "base/float_mode.h"
#include "world/host/host.h"
#include "world/step/air_flight.h"
#include "world/step/block_ends.h"
#include "world/step/course_flight.h"
#include "world/step/due.h"
#include "world/step/segment.h"

// Chooses the waiting projectiles that are in free flight for the whole slice.
ARC_INLINE void choose_flyers(arc_block *block, arc_block_flight *flight) {
    flight->next = flight->block = block;
    flight->chosen = block->waiting;
    flight->is_everyone = block->is_plain;
    if (!block->is_plain) {
        arc_bitset others = block->alive;
        arc_remove_bits(&flight->chosen, &block->apart);
        arc_remove_bits(&flight->chosen, &block->timed);
        arc_remove_bits(&others, &flight->chosen);
        flight->is_everyone = !arc_any_bit(&others);
    }
}

ARC_INLINE uint32_t room_for_exits(const arc_pipeline *pipeline) {
    const arc_event_list *events = pipeline->context->events;
    const uint32_t room = events->capacity - events->count;
    if (ARC_SMALL_MODULE || pipeline->host || !pipeline->may_yield ||
        pipeline->context->rules->measures || arc_wraps_of(pipeline->context->world)) {
        return 0;
    }
    return room < ARC_MOST_EXITS ? room : ARC_MOST_EXITS;
}

// Moves as many of the block's waiting projectiles as the queue has room to look after, a word at a
// time. Returns whether that was all. `air` is null unless the kind has that, and `grown`, which is
// room for radii, unless it strays.
ARC_INLINE bool integrate_block(arc_pipeline *pipeline, uint32_t number, arc_air_flight *air,
                                float *grown) {
    const arc_step_context *context = pipeline->context;
    arc_block *block = pipeline->blocks[number];
    _Alignas(64) float saved[6][ARC_COLUMN_SIZE];
    _Alignas(64) float own[2][ARC_BLOCK_SIZE];
    _Alignas(64) uint32_t buckets[ARC_BLOCK_SIZE];
    arc_block_flight flight;
    arc_bitset due;
    choose_flyers(block, &flight);
    if (!ARC_SMALL_MODULE) {
        flight.next =
            number + 1 < pipeline->task->block_count ? block->next : pipeline->task->next_block;
    }
    arc_prefetch_block_state(flight.next);
    if (air) {
        arc_plan_air_flight(context, &pipeline->integration, &flight, air);
    }
    const float *radii = air ? air->radii : NULL;
    if (grown) {
        arc_plan_course_flight(context, &pipeline->integration, &flight, radii, grown);
        radii = grown;
    }
    bool any_due = (!block->is_plain || pipeline->host || context->rules->measures || air ||
                    grown || arc_any_may_start_inside(context, block)) &&
                   arc_find_due(pipeline, &flight, number, &due);
    arc_advance_block(context, &pipeline->integration,
                      &(arc_flight_scratch){saved, own[0], own[1], buckets, radii}, &flight);
    if (air) {
        arc_end_air_flight(context, &flight, air);
        arc_add_bits(&due, &air->may_end);
    }
    if (grown) {
        arc_end_course_flight(context, &pipeline->integration, &flight, &due);
    }
    any_due = air || grown ? arc_any_bit(&due) : any_due;
    pipeline->queue->exits.room = room_for_exits(pipeline);
    const uint32_t words =
        arc_queue_block(pipeline->queue, context->scene->isa, &pipeline->integration, &flight,
                        any_due ? &due : NULL, number);
    block->is_plain = false;
    if (words == ARC_BLOCK_WORDS) {
        block->waiting = (arc_bitset){{0}};
        return true;
    }
    arc_undo_advance(&pipeline->integration, &flight, words);
    arc_fill_bytes(block->waiting.words, 0, words * sizeof(uint32_t));
    return false;
}

typedef struct air_room {
    _Alignas(64) float ends[6][ARC_COLUMN_SIZE];
    float radii[ARC_COLUMN_SIZE];
} air_room;

ARC_OUT_OF_LINE bool integrate_plain_block(arc_pipeline *pipeline, uint32_t number) {
    return integrate_block(pipeline, number, NULL, NULL);
}

ARC_OUT_OF_LINE bool integrate_bending_block(arc_pipeline *pipeline, uint32_t number) {
    const arc_rules *rules = pipeline->context->rules;
    air_room room;
    arc_air_flight air = {.ends = room.ends[0], .stride = ARC_COLUMN_SIZE, .radii = room.radii};
    _Alignas(64) float grown[ARC_BLOCK_SIZE];
    return integrate_block(pipeline, number, arc_air_of_kind(rules) ? &air : NULL,
                           ARC_OF_WEAPON(rules, strays) ? grown : NULL);
}

ARC_OUT_OF_LINE void choose_flyers_in_air(const arc_pipeline *pipeline, arc_block_flight *flight) {
    air_room room;
    arc_plan_air_flight(
        pipeline->context, &pipeline->integration, flight,
        &(arc_air_flight){.ends = room.ends[0], .stride = ARC_COLUMN_SIZE, .radii = room.radii});
}

// The first round of a slice that asks the host: one cast for each projectile in free flight.
static bool ask_about_flyers(arc_pipeline *pipeline) {
    const arc_step_context *context = pipeline->context;
    arc_task *task = pipeline->task;
    for (; task->blocks_begun < task->block_count; task->blocks_begun++) {
        arc_block_flight flight;
        arc_begin_block(context, pipeline->blocks[task->blocks_begun]);
        if (ARC_OF_WEAPON(context->rules, strays)) {
            continue;
        }
        choose_flyers(pipeline->blocks[task->blocks_begun], &flight);
        if (arc_air_of_kind(context->rules)) {
            choose_flyers_in_air(pipeline, &flight);
        }
        arc_ask_about_block(context, task, task->blocks_begun * ARC_BLOCK_SIZE, flight.block,
                            &flight.chosen);
    }
    return task->cast_count > 0;
}

// Pairs the queue's newest. It is full unless there is room for as many again as that kept, and is
// then drained the next time, when its records have come into the cache.
static void thin_out_queue(arc_pipeline *pipeline) {
    arc_flight_queue *queue = pipeline->queue;
    if (queue->is_full) {
        arc_drain_queue(pipeline);
    }
    const uint32_t count = queue->paired;
    const uint32_t pairs = queue->pair_count;
    if (queue->count > count) {
        arc_pair_queue(pipeline->context, &pipeline->integration, pipeline->blocks, queue);
    }
    queue->is_full = 2 * queue->count - count > ARC_MOST_PAIRED ||
                     3 * queue->pair_count - 2 * pairs > ARC_QUEUE_PAIRS;
    queue->pair_count = queue->count ? queue->pair_count : 0;
}

static void integrate_blocks(arc_pipeline *pipeline) {
    const arc_rules *rules = pipeline->context->rules;
    const bool bends = arc_air_of_kind(rules) || ARC_OF_WEAPON(rules, strays);
    arc_task *task = pipeline->task;
    for (uint32_t b = 0; b < task->block_count && !pipeline->out_of_room; b++) {
        if (b == task->blocks_begun) {
            arc_begin_block(pipeline->context, pipeline->blocks[task->blocks_begun++]);
        }
        for (bool done = !arc_any_bit(&pipeline->blocks[b]->waiting);
             !done && !pipeline->out_of_room;) {
            // What does not fit is moved twice, so room is made early if it may not.
            done =
                bends ? integrate_bending_block(pipeline, b) : integrate_plain_block(pipeline, b);
            if (!done || pipeline->queue->last_picked * 9 / 8 > arc_queue_room(pipeline->queue)) {
                thin_out_queue(pipeline);
            }
        }
    }
    thin_out_queue(pipeline);
    if (pipeline->queue->count || pipeline->queue->exits.count) {
        arc_drain_queue(pipeline);
    }
}

arc_task_progress arc_run_pipeline(const arc_step_context *context, arc_task *task,
                                   arc_flight_queue *queue, bool may_yield) {
    const arc_host *host = &context->world->host;
    arc_pipeline pipeline;
    pipeline.context = context;
    pipeline.task = task;
    pipeline.queue = queue;
    pipeline.blocks = context->pool->blocks + task->first_block;
    pipeline.host = host->ready ? &host->queues[task->number] : NULL;
    pipeline.may_yield = may_yield;
    pipeline.out_of_room = false;
    arc_plan_integration(context, &pipeline.integration);
    arc_open_queue(queue, context);

    if (context->asks_host && task->blocks_begun == 0 && ask_about_flyers(&pipeline)) {
        return ARC_TASK_ASKED_HOST;
    }
    if (pipeline.host) {
        arc_resume_parked(&pipeline);
    }
    pipeline.first_event = context->events->count;
    integrate_blocks(&pipeline);
    if (pipeline.out_of_room) {
        return ARC_TASK_NEEDS_ROOM;
    }
    if (pipeline.host && pipeline.host->parked_count) {
        return ARC_TASK_ASKED_HOST;
    }
    for (uint32_t b = 0; b < task->block_count; b++) {
        arc_end_block(context, pipeline.blocks[b]);
    }
    return ARC_TASK_DONE;
}

void arc_fly_lone_projectile(const arc_step_context *context, arc_block *block) {
    const arc_pool_slot slot = {block, 0};
    arc_integration integration;
    arc_plan_integration(context, &integration);
    arc_block_flight flight;
    float own[2][32];
    uint32_t buckets[32];
    block->asleep.words[0] = 0;
    arc_begin_block(context, block);
    choose_flyers(block, &flight);

    float in_air[7][32];
    arc_air_flight air = {.ends = in_air[0], .stride = 32, .radii = in_air[6]};
    const bool has_air = arc_air_of_kind(context->rules);
    if (has_air) {
        arc_plan_air_flight(context, &integration, &flight, &air);
    }
    const bool strays = ARC_OF_WEAPON(context->rules, strays);
    if (strays) {
        arc_plan_course_flight(context, &integration, &flight, NULL, air.radii);
    }
    if (context->rules->measures) {
        arc_measure_flights(context, &flight, &(arc_bitset){{0}});
    }

    // The rest of the block's own columns serve as the kernel's room.
    const arc_kinetics start = arc_state_at(slot, context->pool->dimensions);
    arc_advance_block(context, &integration,
                      &(arc_flight_scratch){(float(*)[ARC_COLUMN_SIZE]) & block->columns[0][32],
                                            own[0], own[1], buckets, NULL},
                      &flight);
    if (has_air) {
        arc_end_air_flight(context, &flight, &air);
    }
    if (strays) {
        arc_end_course_flight(context, &integration, &flight, &(arc_bitset){{0}});
    }
    arc_solver solver;
    arc_hindsight hindsight;
    const arc_step_context *own_context = arc_open_hindsight(context, slot, &hindsight);
    arc_solver_begin(own_context, &solver, slot, flight.chosen.words[0] ? &start : NULL, false);
    arc_drive_solver(own_context, &solver);
    arc_solver_commit(context, &solver);
    arc_end_block(context, block);
}
