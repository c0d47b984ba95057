#include "world/step/free_flight.h"

#include "base/float_mode.h"
#include "world/step/flight_table.h"

// The passes that few rows reach cost more than the solver does.
#define MOST_PASSES 12u
_Static_assert(MOST_PASSES < ARC_MAX_CONTACTS, "only the solver jams a projectile");

#define TABLE_PAIRS (3 * ARC_TABLE_SWEEPS)

#define ARC_KERNEL_FILE "world/step/free_flight_kernel.h"
#include "base/lanes/for_each.h"

ARC_INLINE uint32_t *entry_of_row(const flight_table *t, size_t row) {
    return &t->queue->entries[t->first_entry + row];
}

static void leave_to_solver(flight_table *t, uint64_t rows) {
    t->takes_back_events |= t->pass_number > 0;
    ARC_EACH_ONE (row, rows) {
        *entry_of_row(t, row) |= ARC_QUEUED_DUE;
    }
}

static void read_own_values(flight_table *t, uint32_t count) {
    const arc_pool *pool = t->context->pool;
    for (size_t row = 0; row < count; row++) {
        const arc_pool_slot slot = arc_slot_of_entry(t->blocks, *entry_of_row(t, row));
        t->radius[row] = arc_radius_at(pool, slot);
        t->time_scale[row] = arc_time_scale_at(pool, slot);
        t->sweeps.ignore[row] = arc_ignore_at(pool, slot);
        if (arc_record_at(slot)->flags & ARC_REMEMBERS ||
            (double)t->time_scale[row] < ARC_LEAST_BOUNCING_SCALE) {
            *entry_of_row(t, row) |= ARC_QUEUED_DUE;
        }
    }
}

// Returns the rows that are not due. The kernels work on the rest of the last vector too.
ARC_INLINE uint64_t open_rows(flight_table *t, uint32_t count, uint32_t axes) {
    const arc_pool *pool = t->context->pool;
    const arc_ticks clock = pool->clock;
    const float radius = pool->rules.kind.radius;
    const float scale = pool->rules.kind.time_scale;
    for (size_t row = 0; row < count; row += 8) {
        arc_copy_bytes(t->radius + row,
                       (float[8]){radius, radius, radius, radius, radius, radius, radius, radius},
                       8 * sizeof(float));
        arc_copy_bytes(t->time_scale + row,
                       (float[8]){scale, scale, scale, scale, scale, scale, scale, scale},
                       8 * sizeof(float));
        arc_fill_bytes(t->sweeps.ignore + row, 0, 8 * sizeof(arc_id));
        arc_fill_bytes(t->sweeps.cleared_slot + row, 0xff, 8 * sizeof(uint32_t));
        ARC_EACH_AXIS (axis, 3) {
            arc_fill_bytes(t->end[axis] + row, 0, 8 * sizeof(float));
        }
        ARC_UNROLLED for (size_t lane = 0; lane < 8; lane++) {
            static const arc_contact none = {
                .order = UINT64_MAX, .fraction = 1, .slot = ARC_NO_SLOT};
            t->sweeps.first[row + lane] = none;
        }
    }
    if (pool->columns || (double)scale < ARC_LEAST_BOUNCING_SCALE) {
        read_own_values(t, count);
    }
    const uint32_t *entries = entry_of_row(t, 0);
    arc_block *const *blocks = t->blocks;
    uint64_t open = 0;
    for (size_t row = count; row-- > 0;) {
        const arc_pool_slot slot = arc_slot_of_entry(blocks, entries[row]);
        ARC_EACH_AXIS (axis, axes) {
            t->end[axis][row] = slot.block->columns[axis][slot.index];
        }
        t->records[row] = arc_record_at(slot);
        if (slot.block->newest >= clock && arc_record_at(slot)->birth == clock) {
            t->sweeps.reports_overlaps |= (uint64_t)1 << row;
        }
        open = 2 * open + !(entries[row] & ARC_QUEUED_DUE);
    }
    return open;
}

// Stores rows that have bounced, and whose last sweep is clear.
ARC_INLINE void land_rows_on(flight_table *t, uint64_t rows, uint32_t axes) {
    const uint32_t bounces = t->pass_number;
    const uint32_t *entries = entry_of_row(t, 0);
    arc_block *const *blocks = t->blocks;
    ARC_EACH_ONE (row, rows) {
        const arc_pool_slot slot = arc_slot_of_entry(blocks, entries[row]);
        ARC_EACH_AXIS (axis, axes) {
            slot.block->columns[axis][slot.index] = t->end[axis][row];
            slot.block->columns[axes + axis][slot.index] = t->end_velocity[axis][row];
        }
        t->records[row]->bounces = arc_saturated(t->records[row]->bounces + bounces);
    }
}

static void land_rows(flight_table *t, uint64_t rows) {
    if (rows & ~t->quiet) {
        leave_to_solver(t, rows & ~t->quiet);
    }
    if (t->integration->dimensions == 3) {
        land_rows_on(t, rows & t->quiet, 3);
    } else {
        land_rows_on(t, rows & t->quiet, 2);
    }
}

// Raises the events of the `met` rows that bounce cleanly or stop, and returns those that fly on.
ARC_OUT_OF_LINE uint64_t report_rows(flight_table *t, uint64_t met) {
    const arc_step_context context = *t->context;
    const arc_contact_rules rules = t->rules;
    const arc_body *bodies = context.scene->bodies;
    const uint32_t bounces = t->pass_number;
    const uint64_t hopped = t->hopped;
    arc_event *event = context.events->items + context.events->count;
    const arc_event *end = context.events->items + context.events->capacity;
    uint64_t ended = 0;
    uint64_t due = 0;
    ARC_EACH_ONE (row, met) {
        arc_contact *contact = &t->sweeps.first[row];
        const arc_body *body = &bodies[contact->slot];
        const arc_record *record = t->records[row];
        const arc_particle counts = {.bounces = record->bounces + bounces,
                                     .pierces = record->pierces};
        const arc_response response = arc_response_to(&rules, &counts, body->layer);
        const bool flies_on = response == ARC_RESPONSE_BOUNCE && hopped >> row & 1 &&
                              arc_has_a_bounce_left(&rules, &counts);
        if (contact->type != ARC_CONTACT_TOUCH || event == end ||
            (!flies_on && (response != ARC_RESPONSE_STOP || contact->fraction == 1))) {
            due |= (uint64_t)1 << row;
            continue;
        }
        arc_write_event(&context, event, record, flies_on ? ARC_EVENT_BOUNCE : ARC_EVENT_HIT,
                        !flies_on, t->time[row], &t->vectors[row]);
        arc_name_collider(event, (arc_contact_collider){body, body->user, body->layer},
                          contact->part);
        t->skipped[row] = t->sweeps.cleared_slot[row] = contact->slot;
        t->sweeps.cleared_part[row] = contact->part;
        if (body->traits & (ARC_TRAIT_THIN | ARC_TRAIT_PARTS)) {
            event->point = arc_contact_point(t->sweeps.magnitude[row], contact, body,
                                             ARC_ROW_VECTOR(t->sweeps.position, row));
            t->skipped[row] = arc_has_parts(body) ? ARC_SKIPS_NONE : contact->slot;
        }
        if (!flies_on) {
            arc_vacate(arc_slot_of_entry(t->blocks, *entry_of_row(t, row)));
            ended |= (uint64_t)1 << row;
        }
        arc_clear_contact(contact);
        event++;
    }
    context.events->count = (uint32_t)(event - context.events->items);
    if (due) {
        leave_to_solver(t, due);
    }
    return met & ~(due | ended);
}

// One more than the last of them, or a few more.
ARC_INLINE uint32_t rows_in_use(uint64_t rows) {
    uint32_t count = 0;
    for (; rows; rows >>= 8) {
        count += 8;
    }
    return count;
}

// Returns those of the rows that have pairs.
static uint64_t pair_rows(flight_table *t, uint64_t rows, uint16_t *lists, arc_pair *pairs) {
    const arc_step_context *context = t->context;
    const uint32_t members[2] = {(uint32_t)rows, (uint32_t)(rows >> 32)};
    uint32_t paired[2] = {0, 0};
    ARC_EACH_ONE (row, rows & ~t->clears) {
        t->skipped[row] = ARC_SKIPS_NONE;
        t->sweeps.cleared_slot[row] = ARC_NO_SLOT;
    }
    const uint32_t count = rows_in_use(rows);
    const arc_pairing job = {
        t->staged[0], ARC_TABLE_SWEEPS, t->skipped, members, count,      t->sweeps.layers,
        lists,        paired,           pairs,      0,       TABLE_PAIRS};
    arc_find_pairs(context->grid, context->scene, &job);
    return paired[0] | (uint64_t)paired[1] << 32;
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
        kept += !(*entry_of_row(t, row) & ARC_QUEUED_DUE);
    }
    events->count = kept;
}

static void run_passes(flight_table *t, uint64_t flying) {
    static void (*const planners[ARC_ISA_COUNT])(flight_table *, uint64_t, bool) =
        ARC_KERNEL_TABLE(plan_flights);
    static void (*const bouncers[ARC_ISA_COUNT])(flight_table *, uint64_t) =
        ARC_KERNEL_TABLE(bounce_flights);
    const arc_scene *scene = t->context->scene;
    arc_event_list *events = t->context->events;
    const uint32_t first_event = events->count;
    uint16_t lists[ARC_TABLE_SWEEPS];
    arc_pair pairs[TABLE_PAIRS];
    planners[scene->isa](t, flying, true);
    uint64_t met = arc_sweep_rows(scene, scene->isa, &t->sweeps, flying,
                                  t->queue->lists + t->first_entry, t->queue->pairs);
    while (met && t->pass_number < MOST_PASSES) {
        const uint32_t earlier_events = events->count;
        t->any_lively = false;
        t->hopped = t->quiet = t->clears = t->sweeps.reports_overlaps = 0;
        if (scene->recent.count) { // no other collider is lively
            arc_measure_lively_surfaces(t, met);
        }
        bouncers[scene->isa](t, met);
        flying = report_rows(t, met);
        arc_event_list_settle(events, first_event, earlier_events);
        t->pass_number++;
        met = 0;
        if (flying) {
            planners[scene->isa](t, flying, false);
            const uint64_t paired = pair_rows(t, flying, lists, pairs);
            met = paired ? arc_sweep_rows(scene, scene->isa, &t->sweeps, paired, lists, pairs) : 0;
            land_rows(t, flying & ~met);
        }
    }
    if (met) {
        leave_to_solver(t, met);
    }
    if (t->takes_back_events) {
        take_back_events(t, first_event);
    }
}

void arc_fly_freely(const arc_step_context *context, const arc_integration *integration,
                    arc_block *const *blocks, arc_flight_queue *queue, uint32_t first,
                    uint32_t count) {
    const arc_forces *forces = &context->rules->contact.forces;
    flight_table t;
    t.context = context;
    t.integration = integration;
    t.slice = context->slice;
    t.rules = context->rules->contact;
    t.blocks = blocks;
    t.queue = queue;
    t.first_entry = first;
    t.pass_number = 0;
    t.sweeps.reports_overlaps = 0;
    t.takes_back_events = false;
    t.sweeps.last_moment = arc_colliders_at(context, context->slice.dt).moment;
    t.sweeps.layers = context->rules->layers;
    t.sweeps.passing_layers = context->rules->passing_layers;
    t.sweeps.drags = forces->drag > 0;
    t.sweeps.straight = !t.sweeps.drags && dv_is_zero(forces->pull);
    run_passes(&t,
               integration->dimensions == 3 ? open_rows(&t, count, 3) : open_rows(&t, count, 2));
}
