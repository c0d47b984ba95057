#include "world/step/free_flight.h"

#include "base/float_mode.h"
#include "base/lanes/vectors.h"
#include "collision/batch_sweep.h"
#include "world/step/segment.h"

#define ROW_WORDS (ARC_TABLE_SWEEPS / 32)

// The passes that few rows reach cost more than the solver does.
#define MOST_PASSES 12u
_Static_assert(MOST_PASSES < ARC_MAX_CONTACTS, "only the solver jams a projectile");

typedef float float_column[ARC_TABLE_SWEEPS];

typedef enum row_fate {
    ROW_UNTOUCHED, // the block has its end
    ROW_BOUNCED,
    ROW_ENDED,
    ROW_DUE
} row_fate;

// A row for each entry of the queue from `first_entry` on.
typedef struct flight_table {
    arc_sweep_table sweeps;
    _Alignas(64) arc_sweep_column velocity[3], time; // at the start of the sweep
    arc_sweep_column normal[3], body_rise;           // of the last contact
    float_column radius, time_scale;
    float_column end[3], end_velocity[3];
    float_column middle[3], half[3], pad; // see arc_padded_segment
    uint32_t clears[ROW_WORDS]; // a bit for each sweep that misses the primitive that it leaves
    uint32_t quiet[ROW_WORDS];
    arc_record *records[ARC_TABLE_SWEEPS];
    uint8_t fates[ARC_TABLE_SWEEPS], bounces[ARC_TABLE_SWEEPS];
    bool takes_back_events; // of a row that turned out to be due

    const arc_step_context *context;
    const arc_integration *integration;
    arc_block *const *blocks;
    arc_flight_queue *queue;
    uint32_t first_entry;
} flight_table;

// The rows that are still in flight.
typedef struct flight_pass {
    uint8_t rows[ARC_TABLE_SWEEPS];
    uint16_t lists[ARC_TABLE_SWEEPS];
    uint32_t count;
    uint32_t chosen[ROW_WORDS]; // a bit for each of them
} flight_pass;

#define ARC_KERNEL_FILE "world/step/free_flight_kernel.h"
#include "base/lanes/for_each.h"

ARC_INLINE void add_to_pass(flight_pass *pass, uint32_t *count, size_t row) {
    pass->rows[(*count)++] = (uint8_t)row;
    pass->chosen[row / 32] |= 1u << row % 32;
}

ARC_INLINE void open_rows(flight_table *t, uint32_t count, flight_pass *pass, uint32_t axes) {
    const arc_pool *pool = t->context->pool;
    const arc_flight_queue *queue = t->queue;
    uint32_t opened = 0;
    for (size_t row = 0; row < count; row++) {
        const uint32_t entry = queue->entries[t->first_entry + row];
        const arc_pool_slot slot = arc_slot_of_entry(t->blocks, entry);
        ARC_EACH_AXIS (axis, axes) {
            t->end[axis][row] = slot.block->columns[axis][slot.index];
        }
        t->radius[row] = arc_radius_at(pool, slot);
        t->time_scale[row] = arc_time_scale_at(pool, slot);
        t->records[row] = arc_record_at(slot);
        if (entry & ARC_QUEUED_DUE || t->records[row]->flags & ARC_REMEMBERS ||
            (double)t->time_scale[row] < ARC_LEAST_BOUNCING_SCALE) {
            t->fates[row] = ROW_DUE;
            continue;
        }
        t->sweeps.ignore[row] = arc_ignore_at(pool, slot);
        t->sweeps.overlaps_from[row] = t->records[row]->birth == pool->clock ? 0 : ARC_NO_SLOT;
        t->sweeps.cleared_slot[row] = ARC_NO_SLOT;
        arc_clear_contact(&t->sweeps.first[row]);
        pass->lists[opened] = queue->lists[t->first_entry + row];
        add_to_pass(pass, &opened, row);
    }
    pass->count = opened;
    for (size_t row = count; row % (ARC_MAX_LANES / 2); row++) { // the rest of the last vector
        t->end[0][row] = t->end[1][row] = t->end[2][row] = t->radius[row] = t->time_scale[row] = 0;
    }
}

ARC_INLINE void leave_to_solver(flight_table *t, size_t row) {
    t->takes_back_events |= t->fates[row] == ROW_BOUNCED;
    t->fates[row] = ROW_DUE;
}

// The row's sweep is clear.
ARC_INLINE void land_row(flight_table *t, size_t row) {
    if (t->fates[row] == ROW_BOUNCED && !(t->quiet[row / 32] >> row % 32 & 1)) {
        leave_to_solver(t, row);
    }
}

// Responds to the row's contact. Returns whether it flies on.
ARC_INLINE bool respond_in_row(flight_table *t, const arc_step_context *context, size_t row) {
    const arc_contact_rules *rules = &context->rules->contact;
    arc_contact *contact = &t->sweeps.first[row];
    const arc_body *body = &context->scene->bodies[contact->slot];
    const arc_record *record = t->records[row];
    arc_sweep sweep = arc_sweep_in_row(&t->sweeps, row);
    sweep.end = (dvec){t->end[0][row], t->end[1][row], t->end[2][row]};
    const dvec velocity = ARC_ROW_VECTOR(t->velocity, row);
    const arc_instant start = {
        t->time[row], sweep.path.position, velocity,
        arc_forces_launch(&rules->forces, sweep.path.position, velocity).acceleration};
    const arc_instant at =
        arc_instant_on(&sweep, &start, context->slice.dt, t->time_scale[row], contact->fraction);
    arc_particle particle = {.position = at.position,
                             .velocity = at.velocity,
                             .radius = t->radius[row],
                             .time_scale = t->time_scale[row],
                             .bounces = (uint32_t)record->bounces + t->bounces[row],
                             .pierces = record->pierces};
    const arc_response response = arc_response_to(rules, &particle, body->layer);
    const arc_impact impact = {.body = body,
                               .when = arc_colliders_at(context, at.time),
                               .normal = contact->normal,
                               .acceleration = at.acceleration,
                               .resolution = arc_ulp(sweep.magnitude)};
    const bool ends = response == ARC_RESPONSE_STOP;
    if (contact->type != ARC_CONTACT_TOUCH || context->events->count == context->events->capacity ||
        (!ends &&
         (response != ARC_RESPONSE_BOUNCE ||
          arc_bounce(rules, &impact, false, &particle) != ARC_BOUNCED || particle.in_contact))) {
        leave_to_solver(t, row);
        return false;
    }
    arc_describe_contact(
        arc_raise(context, record, ends ? ARC_EVENT_HIT : ARC_EVENT_BOUNCE, ends, &at), &sweep,
        contact, (arc_contact_collider){body, body->user, body->layer}, at.position);
    t->fates[row] = ends ? ROW_ENDED : ROW_BOUNCED;
    t->bounces[row]++;
    t->time[row] = at.time;
    t->body_rise[row] =
        arc_rise_of_body(body, contact->normal, impact.when.moment, t->sweeps.last_moment);
    arc_set_row_vector(t->sweeps.position, row, at.position);
    arc_set_row_vector(t->velocity, row, particle.velocity);
    arc_set_row_vector(t->normal, row, contact->normal);
    t->sweeps.overlaps_from[row] = arc_overlaps_after(&sweep, contact);
    t->sweeps.cleared_slot[row] = contact->slot;
    t->sweeps.cleared_part[row] = contact->part;
    arc_clear_contact(contact);
    return !ends;
}

// Leaves in the pass the rows that have bounced.
ARC_OUT_OF_LINE void respond_to_pass(flight_table *t, flight_pass *pass) {
    const arc_step_context context = *t->context;
    const uint32_t count = pass->count;
    uint32_t met = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const size_t row = pass->rows[met] = pass->rows[i];
        const bool meets = t->sweeps.first[row].type != ARC_CONTACT_NONE;
        if (!(t->quiet[row / 32] >> row % 32 & 1) && !meets) {
            land_row(t, row);
        }
        met += meets;
    }
    arc_fill_bytes(pass->chosen, 0, sizeof pass->chosen);
    for (uint32_t i = 0; i < met; i++) {
        const size_t row = pass->rows[i];
        if (respond_in_row(t, &context, row)) {
            add_to_pass(pass, &kept, row);
        }
    }
    pass->count = kept;
}

// Leaves in the pass the rows that have pairs.
ARC_OUT_OF_LINE void pair_rows(flight_table *t, flight_pass *pass, arc_pair *pairs,
                               uint32_t capacity) {
    const arc_step_context *context = t->context;
    const arc_body *bodies = context->scene->bodies;
    const uint32_t count = pass->count;
    arc_padded_segment segments[ARC_TABLE_SWEEPS + ARC_MAX_LANES];
    for (uint32_t i = 0; i < count; i++) {
        const size_t row = pass->rows[i];
        const uint32_t left = t->sweeps.cleared_slot[row];
        const bool clears = t->clears[row / 32] >> row % 32 & 1;
        t->sweeps.cleared_slot[row] = clears ? left : ARC_NO_SLOT;
        segments[i] = (arc_padded_segment){
            t->middle[0][row], t->middle[1][row],
            t->half[0][row],   t->half[1][row],
            t->middle[2][row], t->half[2][row],
            t->pad[row],       clears && !arc_has_parts(&bodies[left]) ? left : ARC_SKIPS_NONE};
    }
    arc_find_pairs(
        context->grid, context->scene,
        &(arc_pairing){segments, count, context->rules->layers, pass->lists, pairs, 0, capacity});
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const size_t row = pass->rows[kept] = pass->rows[i];
        const bool paired = (pass->lists[kept] = pass->lists[i]) != ARC_NO_PAIR;
        if (!(t->quiet[row / 32] >> row % 32 & 1) && !paired) {
            land_row(t, row);
        }
        kept += paired;
    }
    pass->count = kept;
}

// The events from `first` on are in the order of their rows.
static void take_back_events(const flight_table *t, uint32_t first) {
    arc_event_list *events = t->context->events;
    uint32_t kept = first;
    for (uint32_t i = first, row = 0; i < events->count; i++) {
        while (t->records[row]->id != events->items[i].projectile) {
            row++;
        }
        events->items[kept] = events->items[i];
        kept += t->fates[row] != ROW_DUE;
    }
    events->count = kept;
}

ARC_INLINE void store_rows(const flight_table *t, uint32_t count, uint32_t axes) {
    for (size_t row = 0; row < count; row++) {
        uint16_t *entry = &t->queue->entries[t->first_entry + row];
        const arc_pool_slot slot = arc_slot_of_entry(t->blocks, *entry);
        if (t->fates[row] == ROW_BOUNCED) {
            ARC_EACH_AXIS (axis, axes) {
                slot.block->columns[axis][slot.index] = t->end[axis][row];
                slot.block->columns[axes + axis][slot.index] = t->end_velocity[axis][row];
            }
            t->records[row]->bounces =
                arc_saturated((uint32_t)t->records[row]->bounces + t->bounces[row]);
        } else if (t->fates[row] == ROW_ENDED) {
            arc_vacate(slot);
        } else if (t->fates[row] == ROW_DUE) {
            *entry |= ARC_QUEUED_DUE;
        }
    }
}

void arc_fly_freely(const arc_step_context *context, const arc_integration *integration,
                    arc_block *const *blocks, arc_flight_queue *queue, uint32_t first,
                    uint32_t count) {
    static void (*const planners[ARC_ISA_COUNT])(flight_table *, const uint32_t *, bool) =
        ARC_KERNEL_TABLE(plan_flights);
    const arc_isa isa = context->scene->isa;
    const uint32_t first_event = context->events->count;
    flight_table t;
    flight_pass pass;
    arc_pair later_pairs[2 * ARC_TABLE_SWEEPS];
    t.context = context;
    t.integration = integration;
    t.blocks = blocks;
    t.queue = queue;
    t.first_entry = first;
    t.takes_back_events = false;
    t.sweeps.last_moment = arc_colliders_at(context, context->slice.dt).moment;
    t.sweeps.layers = context->rules->layers;
    t.sweeps.passing_layers = context->rules->passing_layers;
    arc_fill_bytes(t.fates, ROW_UNTOUCHED, sizeof t.fates);
    arc_fill_bytes(t.bounces, 0, sizeof t.bounces);
    arc_fill_bytes(t.quiet, 0xff, sizeof t.quiet);
    arc_fill_bytes(t.clears, 0, sizeof t.clears);
    arc_fill_bytes(pass.chosen, 0, sizeof pass.chosen);
    if (integration->dimensions == 3) {
        open_rows(&t, count, &pass, 3);
    } else {
        arc_fill_bytes(t.end[2], 0, sizeof t.end[2]);
        open_rows(&t, count, &pass, 2);
    }
    planners[isa](&t, pass.chosen, true);
    for (uint32_t number = 0; pass.count && number < MOST_PASSES; number++) {
        const uint32_t earlier_events = context->events->count;
        arc_sweep_rows(context->scene, isa, &t.sweeps, pass.rows, pass.lists, pass.count,
                       number ? later_pairs : queue->pairs);
        respond_to_pass(&t, &pass);
        arc_event_list_settle(context->events, first_event, earlier_events);
        if (pass.count) {
            planners[isa](&t, pass.chosen, false);
            pair_rows(&t, &pass, later_pairs, ARC_COUNT_OF(later_pairs));
        }
    }
    for (uint32_t i = 0; i < pass.count; i++) {
        leave_to_solver(&t, pass.rows[i]);
    }
    if (t.takes_back_events) {
        take_back_events(&t, first_event);
    }
    if (integration->dimensions == 3) {
        store_rows(&t, count, 3);
    } else {
        store_rows(&t, count, 2);
    }
}
