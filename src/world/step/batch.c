// Solves queued projectiles a batch at a time. Each pass searches all of a batch's segments
// together, so that the lanes are full, and then lets each solver respond.
//
// A batch is stored only once it is done. If its events do not fit, it is dropped, and its
// projectiles are solved one at a time, which keeps the first events and tells where to stop.
#include "base/assert.h"
#include "base/float_mode.h"
#include "world/step/pipeline.h"

#define BATCH_SOLVERS 64u
#define BATCH_EVENTS 768u
#define QUEUE_PAIRS 512u
#define PASS_PAIRS 192u
#define UNDO_WORDS 192u

typedef struct queue_pairs {
    uint16_t lists[ARC_MAX_SEGMENTS];
    arc_pair pairs[QUEUE_PAIRS];
} queue_pairs;

typedef struct solver_batch {
    arc_step_context context; // with the batch's own view of the events
    arc_event_list events;
    uint32_t count;
    uint32_t events_owned;
    uint8_t owners[BATCH_EVENTS]; // the solver that raised each event
    uint32_t undo[UNDO_WORDS];    // the pierce memories as they were
    uint32_t undo_count;
    arc_solver solvers[BATCH_SOLVERS];
} solver_batch;

// The solvers that wait for a search, by their numbers.
typedef struct solver_pass {
    uint8_t members[BATCH_SOLVERS];
    uint16_t lists[BATCH_SOLVERS];
    uint32_t count;
} solver_pass;

ARC_INLINE arc_kinetics start_in_queue(const arc_flight_queue *queue, uint32_t i,
                                       uint32_t dimensions) {
    const float(*c)[ARC_QUEUE_COLUMN] = queue->start;
    return dimensions == 3
               ? (arc_kinetics){{c[0][i], c[1][i], c[2][i]}, {c[3][i], c[4][i], c[5][i]}}
               : (arc_kinetics){{c[0][i], c[1][i], 0}, {c[2][i], c[3][i], 0}};
}

// After a solver has had its turn: notes its events, and keeps it for the next pass unless it is
// done.
ARC_INLINE void note_turn(solver_batch *batch, uint32_t number, solver_pass *next) {
    uint32_t owned = batch->events_owned;
    batch->owners[owned < BATCH_EVENTS ? owned : 0] =
        owned < BATCH_EVENTS ? (uint8_t)number : batch->owners[0];
    for (owned++; owned < batch->events.count; owned++) {
        batch->owners[owned] = (uint8_t)number;
    }
    batch->events_owned = batch->events.count;
    next->members[next->count] = (uint8_t)number;
    next->count += batch->solvers[number].phase != ARC_SOLVER_DONE;
}

// Searches the members' segments among their `pairs`, and gives each solver its result.
static void solve_pass(solver_batch *batch, const solver_pass *pass, arc_pair *pairs,
                       solver_pass *next) {
    const arc_step_context *context = &batch->context;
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
        arc_sweep_batch(context->scene, context->scene->isa, searches, lists, count, pairs);
    }
    for (uint32_t i = 0; i < pass->count; i++) {
        arc_solver *solver = &batch->solvers[pass->members[i]];
        if (solver->phase == ARC_SOLVER_SWEEPS) {
            arc_solver_meet(context, solver, NULL);
        } else {
            arc_manifold manifold;
            arc_gather_supports(context->scene, &solver->search.sweep, pairs, pass->lists[i],
                                &manifold);
            arc_solver_support(context, solver, &manifold, 0);
        }
        note_turn(batch, pass->members[i], next);
    }
}

ARC_OUT_OF_LINE void pair_pass(const solver_batch *batch, solver_pass *pass, arc_pair *pairs) {
    const arc_step_context *context = &batch->context;
    arc_padded_segment segments[BATCH_SOLVERS + ARC_MAX_LANES];
    for (uint32_t i = 0; i < pass->count; i++) {
        arc_segment_of_solver(context->scene, &batch->solvers[pass->members[i]], &segments[i]);
    }
    arc_find_pairs(context->grid, context->scene,
                   &(arc_pairing){segments, pass->count, context->rules->layers, pass->lists, pairs,
                                  PASS_PAIRS});
}

// Puts the events in the order of their solvers. Each moves once, round the cycles of that order.
ARC_OUT_OF_LINE void sort_batch_events(solver_batch *batch) {
    const uint32_t count = batch->events.count;
    uint16_t ends[BATCH_SOLVERS + 1] = {0};
    uint32_t disorder = 0;
    for (uint32_t i = 0; i < count; i++) {
        ends[batch->owners[i] + 1]++;
        disorder |= i && batch->owners[i - 1] > batch->owners[i];
    }
    if (!disorder) {
        return;
    }
    for (uint32_t number = 1; number < batch->count; number++) {
        ends[number] += ends[number - 1];
    }
    uint16_t sources[BATCH_EVENTS];
    for (uint32_t i = 0; i < count; i++) {
        sources[ends[batch->owners[i]]++] = (uint16_t)i;
    }
    arc_event *events = batch->events.items;
    for (uint32_t first = 0; first < count; first++) {
        if (sources[first] == first) { // NOLINT(clang-analyzer-core.UndefinedBinaryOperatorResult)
            continue;
        }
        const arc_event held = events[first];
        uint32_t hole = first;
        for (uint32_t source = sources[hole]; source != first; source = sources[hole]) {
            events[hole] = events[source];
            sources[hole] = (uint16_t)hole;
            hole = source;
        }
        events[hole] = held;
        sources[hole] = (uint16_t)hole;
    }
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

static void open_batch(const arc_pipeline *pipeline, solver_batch *batch) {
    const arc_event_list *events = pipeline->context->events;
    const uint32_t room = events->capacity - events->count;
    batch->context = *pipeline->context;
    batch->context.events = &batch->events;
    batch->events = (arc_event_list){room ? events->items + events->count : NULL, 0,
                                     room < BATCH_EVENTS ? room : BATCH_EVENTS, 0};
    batch->count = batch->events_owned = batch->undo_count = 0;
}

// Solves the first few of the `count` entries that are `picked`, and says how many in `taken`.
// False if their events did not fit, and nothing has changed.
ARC_OUT_OF_LINE bool solve_batch(arc_pipeline *pipeline, queue_pairs *first, const uint16_t *picked,
                                 uint32_t count, uint32_t *taken) {
    const arc_flight_queue *queue = &pipeline->queue;
    const uint32_t dimensions = pipeline->integration.dimensions;
    solver_batch batch;
    solver_pass passes[2];
    open_batch(pipeline, &batch);
    passes[0].count = passes[1].count = 0;

    // A flown projectile's first segment has its pairs already. The others join the second pass.
    for (; batch.count < count; batch.count++) {
        const uint32_t i = picked[batch.count];
        const arc_pool_slot slot = arc_slot_in_task(pipeline, queue->entries[i] & ARC_QUEUED_INDEX);
        if (!save_memory(&batch, slot)) {
            break;
        }
        const bool flown = !(queue->entries[i] & ARC_QUEUED_UNFLOWN);
        const arc_kinetics start = start_in_queue(queue, i, dimensions);
        arc_solver_begin(&batch.context, &batch.solvers[batch.count], slot, flown ? &start : NULL,
                         first->lists[i] == ARC_NO_PAIR);
        passes[0].lists[passes[0].count] = first->lists[i];
        note_turn(&batch, batch.count, &passes[!flown]);
    }
    *taken = batch.count;
    solve_pass(&batch, &passes[0], first->pairs, &passes[1]);
    for (uint32_t now = 1; passes[now].count && !batch.events.dropped; now = !now) {
        arc_pair pairs[PASS_PAIRS];
        passes[!now].count = 0;
        pair_pass(&batch, &passes[now], pairs);
        solve_pass(&batch, &passes[now], pairs, &passes[!now]);
    }
    if (batch.events.dropped) {
        restore_memories(&batch);
        return false;
    }
    sort_batch_events(&batch);
    pipeline->context->events->count += batch.events.count;
    for (uint32_t number = 0; number < batch.count; number++) {
        arc_solver_commit(&batch.context, &batch.solvers[number]);
    }
    return true;
}

ARC_OUT_OF_LINE void pair_queue(arc_pipeline *pipeline, queue_pairs *first) {
    const arc_step_context *context = pipeline->context;
    arc_flight_queue *queue = &pipeline->queue;
    arc_padded_segment segments[ARC_MAX_SEGMENTS + ARC_MAX_LANES];
    uint32_t all = ARC_QUEUED_UNFLOWN;
    for (uint32_t i = 0; i < queue->count && all; i++) {
        all &= queue->entries[i];
    }
    if (!all) {
        arc_segments_of_queue(context->scene->isa, &pipeline->integration, queue, segments);
    }
    arc_find_pairs(context->grid, context->scene,
                   &(arc_pairing){segments, queue->count, all ? 0 : context->rules->layers,
                                  first->lists, first->pairs, QUEUE_PAIRS});
}

// Solves entries one at a time, or once there is no room, puts them back to wait.
static void solve_each(arc_pipeline *pipeline, const queue_pairs *first, const uint16_t *picked,
                       uint32_t count) {
    const arc_flight_queue *queue = &pipeline->queue;
    const uint32_t dimensions = pipeline->integration.dimensions;
    for (const uint16_t *i = picked; i < picked + count; i++) {
        const uint32_t index = queue->entries[*i] & ARC_QUEUED_INDEX;
        const arc_kinetics start = start_in_queue(queue, *i, dimensions);
        const bool flown = !(queue->entries[*i] & ARC_QUEUED_UNFLOWN);
        if (pipeline->out_of_room || !arc_solve_single(pipeline, index, flown ? &start : NULL,
                                                       first->lists[*i] == ARC_NO_PAIR)) {
            const arc_pool_slot slot = arc_slot_in_task(pipeline, index);
            arc_set_state_at(slot, dimensions, &start);
            arc_set_bit(&slot.block->waiting, slot.index, true);
            pipeline->out_of_room = true;
        }
    }
}

void arc_drain_queue(arc_pipeline *pipeline) {
    arc_flight_queue *queue = &pipeline->queue;
    if (queue->count == 0) {
        return;
    }
    queue_pairs first;
    uint16_t picked[ARC_MAX_SEGMENTS + 1];
    uint32_t count = 0;
    pair_queue(pipeline, &first);
    for (uint32_t i = 0; i < queue->count; i++) {
        picked[count] = (uint16_t)i;
        count += (uint32_t)(first.lists[i] != ARC_NO_PAIR) |
                 (uint32_t)((queue->entries[i] & ARC_QUEUED_DUE) != 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        arc_prefetch(arc_record_at(
            arc_slot_in_task(pipeline, queue->entries[picked[i]] & ARC_QUEUED_INDEX)));
    }
    for (uint32_t done = 0, taken = 0; done < count; done += taken) {
        const uint32_t batches = (count - done + BATCH_SOLVERS - 1) / BATCH_SOLVERS;
        const arc_event_list *events = pipeline->context->events;
        taken = (count - done + batches - 1) / batches;
        pipeline->out_of_room |=
            pipeline->may_yield && events->capacity - events->count < taken && events->count;
        if (pipeline->host || pipeline->out_of_room || events->dropped ||
            !solve_batch(pipeline, &first, picked + done, taken, &taken)) {
            solve_each(pipeline, &first, picked + done, taken);
        }
    }
    queue->count = 0;
}
