// Drives the solvers of queued projectiles a batch at a time. Each pass searches all of a batch's
// segments together, so that the lanes are full, and then lets each solver respond.
//
// A batch is stored only once it is done. If its events do not fit, it is dropped, and its
// projectiles are solved one at a time, which keeps the first events and tells where to stop.
#include "base/float_mode.h"
#include "collision/chord.h"
#include "world/step/free_flight.h"
#include "world/step/pipeline.h"
#include "world/step/segment.h"
#include "world/step/steady_slides.h"

#define BATCH_SOLVERS 39u
#define PASS_PAIRS 160u
#define UNDO_WORDS 192u

typedef struct solver_batch {
    const arc_step_context *context;
    uint32_t count;
    uint32_t first_event;
    uint32_t undo[UNDO_WORDS]; // the pierce memories as they were
    uint32_t undo_count;
    arc_solver solvers[BATCH_SOLVERS];
} solver_batch;

// The solvers that wait for a search, by their numbers, in order.
typedef struct solver_pass {
    uint8_t members[BATCH_SOLVERS];
    uint16_t lists[BATCH_SOLVERS];
    uint32_t count;
} solver_pass;

// Searches the members' segments among their `pairs`, and gives each solver its result.
static void solve_pass(solver_batch *batch, const solver_pass *pass, arc_pair *pairs) {
    const arc_step_context *context = batch->context;
    const uint32_t earlier_events = context->events->count;
    arc_search *searches[BATCH_SOLVERS];
    uint16_t lists[BATCH_SOLVERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < pass->count; i++) {
        arc_solver *solver = &batch->solvers[pass->members[i]];
        searches[count] = &solver->search;
        lists[count] = pass->lists[i];
        count += (uint32_t)(solver->phase == ARC_SOLVER_SWEEPS) &
                 (uint32_t)(pass->lists[i] != ARC_NO_PAIR);
    }
    if (count) {
        arc_sweep_batch(context->scene, searches, lists, count, pairs);
    }
    for (uint32_t i = 0; i < pass->count; i++) {
        arc_solver *solver = &batch->solvers[pass->members[i]];
        if (solver->phase == ARC_SOLVER_SWEEPS) {
            arc_offer_mesh_overlaps(context->scene, &solver->search.sweep, &solver->search.first);
            arc_solver_meet(context, solver, NULL);
        } else {
            arc_manifold manifold;
            arc_gather_supports(context->scene, &solver->search.sweep, pairs, pass->lists[i],
                                &manifold);
            arc_solver_support(context, solver, &manifold, 0);
        }
    }
    arc_event_list_settle(context->events, batch->first_event, earlier_events);
}

// Makes a pass of the solvers that are not done.
ARC_OUT_OF_LINE bool pair_pass(const solver_batch *batch, solver_pass *pass, arc_pair *pairs) {
    const arc_step_context *context = batch->context;
    float segments[ARC_SEGMENT_COLUMNS][BATCH_SOLVERS + ARC_MAX_LANES];
    uint32_t skipped[BATCH_SOLVERS + ARC_MAX_LANES];
    uint32_t paired[(BATCH_SOLVERS + 31) / 32] = {0};
    uint32_t count = 0;
    for (uint32_t number = 0; number < batch->count; number++) {
        pass->members[count] = (uint8_t)number;
        count += batch->solvers[number].phase != ARC_SOLVER_DONE;
    }
    if (count == 0) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        skipped[i] = arc_segment_of_solver(context->scene, &batch->solvers[pass->members[i]],
                                           &segments[0][i], ARC_COUNT_OF(segments[0]));
    }
    for (size_t column = 0; column < ARC_SEGMENT_COLUMNS; column++) {
        arc_fill_bytes(&segments[column][count], 0, ARC_MAX_LANES * sizeof(float));
    }
    arc_fill_bytes(&skipped[count], 0, ARC_MAX_LANES * sizeof(uint32_t));
    pass->count = count;
    const arc_pairing job = {.segments = segments[0],
                             .stride = ARC_COUNT_OF(segments[0]),
                             .skipped = skipped,
                             .count = count,
                             .layers = context->rules->layers,
                             .lists = pass->lists,
                             .paired = paired,
                             .pairs = pairs,
                             .pair_capacity = PASS_PAIRS};
    arc_find_pairs(context->grid, context->scene, &job);
    return true;
}

// False if there is no room left to save it.
ARC_INLINE bool save_memory(solver_batch *batch, arc_pool_slot slot) {
    if (!(arc_record_at(slot)->flags & ARC_REMEMBERS)) {
        return true;
    }
    const arc_pierce_memory *memory = arc_memory_at(slot);
    const uint32_t words = (uint32_t)(arc_memory_bytes(memory) / sizeof(uint32_t));
    if (batch->undo_count + words > UNDO_WORDS) {
        return false;
    }
    for (uint32_t i = 0; i < words; i++) {
        arc_copy_bytes(&batch->undo[batch->undo_count++],
                       (const char *)memory + i * sizeof(uint32_t), sizeof(uint32_t));
    }
    return true;
}

static void restore_memories(const solver_batch *batch) {
    const uint32_t *saved = batch->undo;
    for (uint32_t number = 0; number < batch->count; number++) {
        const arc_pool_slot slot = batch->solvers[number].slot;
        if (arc_record_at(slot)->flags & ARC_REMEMBERS) {
            arc_pierce_memory *memory = arc_memory_at(slot);
            arc_copy_bytes(memory, saved, sizeof *saved);
            arc_copy_bytes(memory, saved, arc_memory_bytes(memory));
            saved += arc_memory_bytes(memory) / sizeof *saved;
        }
    }
}

// Solves the first few of the `count` entries that are `due`, and says how many in `taken`. False
// if their events did not fit, and nothing has changed.
ARC_OUT_OF_LINE bool solve_batch(arc_pipeline *pipeline, const uint16_t *due, uint32_t count,
                                 uint32_t *taken) {
    const arc_step_context *context = pipeline->context;
    arc_flight_queue *queue = pipeline->queue;
    const arc_event_list before = *context->events;
    solver_batch batch;
    solver_pass pass;
    batch.context = context;
    batch.first_event = before.count;
    batch.count = batch.undo_count = pass.count = 0;

    for (uint32_t n = 0; !ARC_SMALL_MODULE && n < count; n++) {
        arc_prefetch(arc_record_at(arc_slot_of_entry(pipeline->blocks, queue->entries[due[n]])));
    }

    // A flown projectile's first segment has its pairs already, and so has that of one that only
    // expires, which is a part of the same. The others join the second pass.
    for (; batch.count < count; batch.count++) {
        const uint32_t i = due[batch.count];
        const arc_pool_slot slot = arc_slot_of_entry(pipeline->blocks, queue->entries[i]);
        if (!save_memory(&batch, slot)) {
            break;
        }
        const bool flown = !(queue->entries[i] & ARC_QUEUED_UNFLOWN);
        const arc_kinetics start = arc_start_in_queue(queue, i, pipeline->integration.dimensions);
        arc_solver *solver = &batch.solvers[batch.count];
        arc_solver_begin(context, solver, slot, flown ? &start : NULL,
                         queue->lists[i] == ARC_NO_PAIR);
        pass.lists[pass.count] = queue->lists[i];
        pass.members[pass.count] = (uint8_t)batch.count;
        const bool is_paired =
            flown ||
            !(context->rules->steers || arc_air_of_kind(context->rules) ||
              arc_weapon_of(context->rules) || arc_record_at(slot)->flags & ARC_APART_FLAGS);
        pass.count += is_paired && solver->phase != ARC_SOLVER_DONE;
    }
    *taken = batch.count;
    solve_pass(&batch, &pass, queue->pairs);
    arc_pair pairs[PASS_PAIRS];
    while (!context->events->dropped && pair_pass(&batch, &pass, pairs)) {
        solve_pass(&batch, &pass, pairs);
    }
    if (context->events->dropped) {
        restore_memories(&batch);
        *context->events = before;
        return false;
    }
    for (uint32_t number = 0; number < batch.count; number++) {
        arc_solver_commit(context, &batch.solvers[number]);
    }
    return true;
}

// Solves entries one at a time, or once there is no room, puts them back to wait.
static void solve_each(arc_pipeline *pipeline, const uint16_t *due, uint32_t count) {
    const arc_flight_queue *queue = pipeline->queue;
    const uint32_t dimensions = pipeline->integration.dimensions;
    for (const uint16_t *i = due; i < due + count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): a share fits the list
        const uint32_t index = queue->entries[*i] & ARC_QUEUED_INDEX;
        const arc_kinetics start = arc_start_in_queue(queue, *i, dimensions);
        const bool flown = !(queue->entries[*i] & ARC_QUEUED_UNFLOWN);
        if (pipeline->out_of_room || !arc_solve_single(pipeline, index, flown ? &start : NULL,
                                                       queue->lists[*i] == ARC_NO_PAIR)) {
            const arc_pool_slot slot = arc_slot_of_entry(pipeline->blocks, index);
            arc_set_state_at(slot, dimensions, &start);
            arc_set_bit(&slot.block->waiting, slot.index, true);
            pipeline->out_of_room = true;
        }
    }
}

// How many of `count` to take first, so that they go in even shares of at most `most`.
ARC_INLINE uint32_t even_share(uint32_t count, uint32_t most) {
    const uint32_t shares = (count + most - 1) / most;
    return (count + shares - 1) / shares;
}

// Lists the entries that are due, or with `all`, every one.
static uint32_t list_due(const arc_flight_queue *queue, bool all, uint16_t *due) {
    uint32_t count = 0;
    for (uint32_t i = 0; (all || queue->paired_may_be_due) && i < queue->paired; i++) {
        due[count] = (uint16_t)i;
        count += all || queue->entries[i] & ARC_QUEUED_DUE;
    }
    return count;
}

// The entries that are due at either end are left out.
static void fly_all_freely(arc_pipeline *pipeline) {
    arc_flight_queue *queue = pipeline->queue;
    uint32_t first = 0;
    uint32_t end = queue->paired;
    while (!ARC_SMALL_MODULE && first < end && queue->entries[first] & ARC_QUEUED_DUE) {
        first++;
    }
    while (!ARC_SMALL_MODULE && first < end && queue->entries[end - 1] & ARC_QUEUED_DUE) {
        end--;
    }
    for (uint32_t taken = 0; first < end; first += taken) {
        taken = even_share(end - first, ARC_TABLE_SWEEPS);
        arc_fly_freely(pipeline->context, &pipeline->integration, pipeline->blocks, queue, first,
                       taken);
    }
}

ARC_INLINE void end_where_flown(const arc_step_context *context, arc_pool_slot slot,
                                arc_event_type type) {
    arc_raise(context, arc_record_at(slot), type, true, context->slice.dt,
              arc_state_at(slot, context->pool->dimensions));
    arc_vacate(slot);
}

// One that has only expired or left the bounds needs no solver. Returns how many of the `due` are
// left.
static uint32_t end_lone_exits(const arc_pipeline *pipeline, uint16_t *due, uint32_t count) {
    const arc_step_context *context = pipeline->context;
    const arc_flight_queue *queue = pipeline->queue;
    const arc_event_list *events = context->events;
    uint32_t left = 0;
    for (uint32_t n = 0; n < count; n++) {
        const uint32_t i = due[left] = due[n];
        const arc_pool_slot slot = arc_slot_of_entry(pipeline->blocks, queue->entries[i]);
        const arc_kinetics end = arc_state_at(slot, queue->dimensions);
        const bool expires = arc_expires_at_end(slot);
        if (queue->lists[i] != ARC_NO_PAIR || queue->entries[i] & ARC_QUEUED_UNFLOWN ||
            arc_record_at(slot)->flags & ARC_IS_WATCHED || arc_may_start_inside(context, slot) ||
            arc_sees_the_past(context, slot) || events->count == events->capacity ||
            (expires ? context->rules->steers
                     : arc_is_in_bounds(&context->world->bounds, dv_widen(end.position)))) {
            left++;
            continue;
        }
        end_where_flown(context, slot, expires ? ARC_EVENT_EXPIRED : ARC_EVENT_OUT_OF_BOUNDS);
    }
    return left;
}

// Whether the first of the entries needs hindsight. Their `count` is cut to the run of its like.
static bool starts_with_hindsight(const arc_pipeline *pipeline, const uint16_t *due,
                                  uint32_t *count) {
    bool first = false;
    for (uint32_t n = 0; n < *count; n++) {
        const bool sees = arc_sees_the_past(
            pipeline->context,
            arc_slot_of_entry(pipeline->blocks, pipeline->queue->entries[due[n]]));
        first = n == 0 ? sees : first;
        *count = sees == first ? *count : n;
    }
    return first;
}

// The column tables know nothing of courses, fuses, growth, what a parent struck, or wrapping.
ARC_INLINE bool needs_solver_for_weapon(const arc_step_context *context) {
    const arc_weapon *weapon = arc_weapon_of(context->rules);
    return (weapon && (weapon->strays || weapon->never_sleeps)) ||
           (ARC_FULL_BUILD && context->pool->has_struck) || arc_wraps_of(context->world);
}

void arc_drain_queue(arc_pipeline *pipeline) {
    arc_flight_queue *queue = pipeline->queue;
    arc_event_list *events = pipeline->context->events;
    const uint32_t first_event = pipeline->first_event;
    uint16_t due[ARC_QUEUE_COLUMN];
    const bool all_due = pipeline->host || !pipeline->may_yield ||
                         pipeline->context->rules->measures ||
                         arc_has_air_or_inertia(pipeline->context->rules) ||
                         needs_solver_for_weapon(pipeline->context) ||
                         pipeline->context->slice.dt < ARC_BRIEFEST_TABLE;
    for (uint32_t i = 0; !ARC_SMALL_MODULE && i < queue->exits.count; i++) {
        end_where_flown(pipeline->context,
                        arc_slot_of_entry(pipeline->blocks, queue->exits.indices[i]),
                        ARC_EVENT_OUT_OF_BOUNDS);
    }
    queue->exits.count = 0;
    uint32_t earlier_events = events->count;
    if (!all_due) {
        fly_all_freely(pipeline);
        arc_event_list_settle(events, first_event, earlier_events);
    }
    uint32_t count = list_due(queue, all_due, due);
    earlier_events = events->count;
    if (!ARC_SMALL_MODULE && count && !all_due &&
        pipeline->context->rules->contact.bouncing_layers) {
        arc_slide_steadily(pipeline->context, pipeline->blocks, queue, due, count);
        count = list_due(queue, false, due);
    }
    if (!ARC_SMALL_MODULE && !all_due && !pipeline->context->rules->rests_in_the_open) {
        count = end_lone_exits(pipeline, due, count);
        arc_event_list_settle(events, first_event, earlier_events);
        earlier_events = events->count;
    }
    for (uint32_t done = 0, taken = 0; done < count; done += taken) {
        taken = even_share(count - done, BATCH_SOLVERS);
        const bool looks_back = arc_heeds_history(pipeline->context) &&
                                starts_with_hindsight(pipeline, due + done, &taken);
        pipeline->out_of_room |=
            pipeline->may_yield && events->capacity - events->count < taken && events->count;
        if (pipeline->host || looks_back || pipeline->out_of_room || events->dropped ||
            !solve_batch(pipeline, due + done, taken, &taken)) {
            solve_each(pipeline, due + done, taken);
        }
    }
    arc_event_list_settle(events, first_event, earlier_events);
    arc_drop_paired(queue);
}
