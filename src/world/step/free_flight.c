#include "world/step/free_flight.h"

#include "base/float_mode.h"
#include "world/step/segment.h"

#define ROW_WORDS (ARC_TABLE_SWEEPS / 32)

// The passes that few rows reach cost more than the solver does.
#define MOST_PASSES 12u
_Static_assert(MOST_PASSES < ARC_MAX_CONTACTS, "only the solver jams a projectile");

typedef float float_column[ARC_TABLE_SWEEPS];

// A row for each entry of the queue from `first_entry` on. The masks have a bit for each.
typedef struct flight_table {
    arc_sweep_table sweeps;
    _Alignas(64) arc_sweep_column velocity[3], time; // at the start of the sweep
    arc_sweep_column normal[3]; // of the last contact; before the bounce, the surface's velocity
    arc_sweep_column least_hop, body_rise; // that a lively surface adds; see arc_rise_of_body
    bool any_lively;                       // in this pass; if not, those are not read
    float_column radius, time_scale;
    float_column end[3], end_velocity[3];
    float_column staged[12];
    union {
        arc_contact_vectors vectors[ARC_TABLE_SWEEPS];
        arc_padded_segment segments[ARC_TABLE_SWEEPS + ARC_MAX_LANES];
    };
    uint32_t clears[ROW_WORDS];         // its sweep misses the primitive that it leaves
    uint32_t quiet[ROW_WORDS];          // its end needs nothing more
    uint32_t skipped[ARC_TABLE_SWEEPS]; // for its segment, if it clears
    arc_record *records[ARC_TABLE_SWEEPS];
    uint32_t pass_number;   // which is how often each that still flies has bounced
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
    uint32_t chosen[ROW_WORDS]; // these and perhaps others
} flight_pass;

// What the kernels read, copied so that it cannot alias their stores.
typedef struct flight_constants {
    arc_slice slice;
    arc_forces forces;
    arc_contact_rules rules;
    arc_integration integration;
    bool is_forced;
} flight_constants;

ARC_INLINE flight_constants constants_of_table(const flight_table *t) {
    const arc_contact_rules *rules = &t->context->rules->contact;
    return (flight_constants){t->context->slice, rules->forces, *rules, *t->integration,
                              !t->sweeps.straight};
}

#define ARC_KERNEL_FILE "world/step/free_flight_kernel.h"
#include "base/lanes/for_each.h"

ARC_INLINE bool row_is(const uint32_t *mask, size_t row) { return mask[row / 32] >> row % 32 & 1; }

ARC_INLINE uint32_t *entry_of_row(const flight_table *t, size_t row) {
    return &t->queue->entries[t->first_entry + row];
}

static void leave_to_solver(flight_table *t, size_t row) {
    t->takes_back_events |= t->pass_number > 0;
    *entry_of_row(t, row) |= ARC_QUEUED_DUE;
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
            leave_to_solver(t, row);
        }
    }
}

// The kernels work on the rest of the last vector too.
ARC_INLINE void open_rows(flight_table *t, uint32_t count, flight_pass *pass, uint32_t axes) {
    const arc_pool *pool = t->context->pool;
    const arc_ticks clock = pool->clock;
    const uint32_t *entries = entry_of_row(t, 0);
    const uint16_t *lists = &t->queue->lists[t->first_entry];
    const size_t padded = (count + 7) & ~7u;
    for (size_t row = 0; row < padded; row += 8) {
        const float radius = pool->rules.kind.radius;
        const float scale = pool->rules.kind.time_scale;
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
    if (pool->columns || (double)pool->rules.kind.time_scale < ARC_LEAST_BOUNCING_SCALE) {
        read_own_values(t, count);
    }
    uint32_t opened = 0;
    for (size_t row = 0; row < count; row++) {
        const uint32_t entry = entries[row];
        const arc_pool_slot slot = arc_slot_of_entry(t->blocks, entry);
        ARC_EACH_AXIS (axis, axes) {
            t->end[axis][row] = slot.block->columns[axis][slot.index];
        }
        t->records[row] = arc_record_at(slot);
        t->sweeps.overlaps_from[row] =
            slot.block->newest >= clock && arc_record_at(slot)->birth == clock ? 0 : ARC_NO_SLOT;
        pass->lists[opened] = lists[row];
        pass->rows[opened] = (uint8_t)row;
        opened += !(entry & ARC_QUEUED_DUE);
    }
    pass->count = opened;
    for (uint32_t word = 0; word < ROW_WORDS; word++) {
        pass->chosen[word] =
            count >= 32 * word + 32 ? UINT32_MAX : (1u << (count > 32 * word ? count % 32 : 0)) - 1;
    }
}

// Stores rows that have bounced, and whose last sweep is clear.
ARC_INLINE void land_rows_on(flight_table *t, const uint8_t *rows, uint32_t count, uint32_t axes) {
    const uint32_t bounces = t->pass_number;
    const uint32_t *entries = entry_of_row(t, 0);
    arc_block *const *blocks = t->blocks;
    for (size_t i = 0; i < count; i++) {
        const size_t row = rows[i];
        if (!row_is(t->quiet, row)) {
            leave_to_solver(t, row);
            continue;
        }
        const arc_pool_slot slot = arc_slot_of_entry(blocks, entries[row]);
        ARC_EACH_AXIS (axis, axes) {
            slot.block->columns[axis][slot.index] = t->end[axis][row];
            slot.block->columns[axes + axis][slot.index] = t->end_velocity[axis][row];
        }
        t->records[row]->bounces = arc_saturated(t->records[row]->bounces + bounces);
    }
}

static void land_rows(flight_table *t, const uint8_t *rows, uint32_t count) {
    if (t->integration->dimensions == 3) {
        land_rows_on(t, rows, count, 3);
    } else {
        land_rows_on(t, rows, count, 2);
    }
}

// What the bounce needs to know of a surface that moves, or has just stopped.
ARC_OUT_OF_LINE void measure_lively_surface(flight_table *t, size_t row, const arc_body *body) {
    const arc_step_context *context = t->context;
    if (!t->any_lively) {
        t->any_lively = true;
        arc_fill_bytes(t->normal, 0, sizeof t->normal);
        arc_fill_bytes(t->least_hop, 0, sizeof t->least_hop);
        arc_fill_bytes(t->body_rise, 0, sizeof t->body_rise);
    }
    const arc_contact *contact = &t->sweeps.first[row];
    const arc_sweep sweep = arc_sweep_in_row(&t->sweeps, row);
    const dvec velocity = ARC_ROW_VECTOR(t->velocity, row);
    const arc_curve motion =
        arc_forces_launch(&context->rules->contact.forces, sweep.path.position, velocity);
    const arc_instant at = arc_instant_on(
        &sweep, &(arc_instant){t->time[row], motion.position, velocity, motion.acceleration},
        context->slice.dt, t->time_scale[row], contact->fraction);
    const arc_collider_time when = arc_colliders_at(context, at.time);
    if (arc_surface_is_lively(body, &when)) {
        const dvec surface =
            body->moving ? arc_surface_velocity(body, &when, at.position) : dv_zero();
        t->least_hop[row] =
            arc_least_hop_on_mover(body, &when, contact->normal, at.position, at.velocity, surface,
                                   -dv_dot(at.acceleration, contact->normal));
        arc_set_row_vector(t->normal, row, arc_felt_velocity(surface, t->time_scale[row]));
    }
    t->body_rise[row] = arc_rise_of_body(body, contact->normal, when.moment, t->sweeps.last_moment);
}

// Leaves in the pass the rows that have met something, and lands the others.
ARC_INLINE void find_met_rows(flight_table *t, flight_pass *pass) {
    const arc_body *bodies = t->context->scene->bodies;
    uint8_t clear[ARC_TABLE_SWEEPS] = {0};
    uint32_t met = 0;
    const uint32_t count = pass->count;
    for (uint32_t i = 0; i < count; i++) {
        const size_t row = clear[i - met] = pass->rows[met] = pass->rows[i];
        met += t->sweeps.first[row].type != ARC_CONTACT_NONE;
    }
    if (t->pass_number > 0) {
        land_rows(t, clear, count - met);
        arc_fill_bytes(pass->chosen, 0, sizeof pass->chosen);
        for (uint32_t i = 0; i < met; i++) {
            pass->chosen[pass->rows[i] / 32] |= 1u << pass->rows[i] % 32;
        }
    }
    pass->count = met;
    t->any_lively = false;
    const bool looks = t->context->scene->recent.count; // no other collider is lively
    for (uint32_t i = 0; looks && i < met; i++) {
        const arc_body *body = &bodies[t->sweeps.first[pass->rows[i]].slot];
        if (body->moving | body->was_moving) {
            measure_lively_surface(t, pass->rows[i], body);
        }
    }
}

// Raises the events of the rows that bounce cleanly or stop. It leaves in the pass those that fly
// on.
ARC_OUT_OF_LINE void report_rows(flight_table *t, flight_pass *pass, const uint32_t *hopped) {
    arc_step_context context = *t->context;
    arc_event_list events = *context.events;
    const arc_contact_rules rules = context.rules->contact;
    const arc_body *bodies = context.scene->bodies;
    const uint32_t count = pass->count;
    const uint32_t bounces = t->pass_number;
    uint32_t kept = 0;
    context.events = &events;
    if (events.capacity - events.count < count) {
        for (; pass->count; pass->count--) {
            leave_to_solver(t, pass->rows[pass->count - 1]);
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t row = pass->rows[i];
        arc_contact *contact = &t->sweeps.first[row];
        const arc_body *body = &bodies[contact->slot];
        const arc_record *record = t->records[row];
        const arc_particle counts = {.bounces = record->bounces + bounces,
                                     .pierces = record->pierces};
        const arc_response response = arc_response_to(&rules, &counts, body->layer);
        const bool flies_on = response == ARC_RESPONSE_BOUNCE && row_is(hopped, row) &&
                              arc_has_a_bounce_left(&rules, &counts);
        if (contact->type != ARC_CONTACT_TOUCH ||
            (!flies_on && (response != ARC_RESPONSE_STOP || contact->fraction == 1))) {
            leave_to_solver(t, row);
            continue;
        }
        arc_event *event = &events.items[events.count++];
        arc_write_event(&context, event, record, flies_on ? ARC_EVENT_BOUNCE : ARC_EVENT_HIT,
                        !flies_on, t->time[row], &t->vectors[row]);
        arc_name_collider(event, (arc_contact_collider){body, body->user, body->layer},
                          contact->part);
        if (body->traits & ARC_TRAIT_THIN) {
            event->point = arc_contact_point(t->sweeps.magnitude[row], contact, body,
                                             ARC_ROW_VECTOR(t->sweeps.position, row));
        }
        if (flies_on) {
            t->sweeps.overlaps_from[row] = ARC_NO_SLOT;
            t->sweeps.cleared_slot[row] = contact->slot;
            t->sweeps.cleared_part[row] = contact->part;
            t->skipped[row] = arc_has_parts(body) ? ARC_SKIPS_NONE : contact->slot;
            arc_clear_contact(contact);
            pass->rows[kept++] = (uint8_t)row;
        } else {
            arc_vacate(arc_slot_of_entry(t->blocks, *entry_of_row(t, row)));
        }
    }
    t->context->events->count = events.count;
    pass->count = kept;
}

// Leaves in the pass the rows that have pairs, and lands the others.
ARC_OUT_OF_LINE void pair_rows(flight_table *t, flight_pass *pass, arc_pair *pairs,
                               uint32_t capacity) {
    const arc_step_context *context = t->context;
    const uint32_t count = pass->count;
    for (uint32_t i = 0; i < count; i++) {
        const size_t row = pass->rows[i];
        t->segments[i] = t->segments[row];
        t->segments[i].skipped = t->skipped[row];
        if (!row_is(t->clears, row)) {
            t->segments[i].skipped = ARC_SKIPS_NONE;
            t->sweeps.cleared_slot[row] = ARC_NO_SLOT;
        }
    }
    arc_find_pairs(context->grid, context->scene,
                   &(arc_pairing){t->segments, count, context->rules->layers, pass->lists, pairs, 0,
                                  capacity, NULL});
    uint8_t clear[ARC_TABLE_SWEEPS] = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        clear[i - kept] = pass->rows[kept] = pass->rows[i];
        const uint16_t list = pass->lists[kept] = pass->lists[i];
        kept += list != ARC_NO_PAIR;
    }
    land_rows(t, clear, count - kept);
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
        kept += !(*entry_of_row(t, row) & ARC_QUEUED_DUE);
    }
    events->count = kept;
}

static void run_passes(flight_table *t, flight_pass *pass) {
    static void (*const planners[ARC_ISA_COUNT])(flight_table *, const uint32_t *, bool) =
        ARC_KERNEL_TABLE(plan_flights);
    static void (*const bouncers[ARC_ISA_COUNT])(flight_table *, const uint32_t *, uint32_t *) =
        ARC_KERNEL_TABLE(bounce_flights);
    const arc_scene *scene = t->context->scene;
    arc_event_list *events = t->context->events;
    const uint32_t first_event = events->count;
    arc_pair pairs[2 * ARC_TABLE_SWEEPS];
    planners[scene->isa](t, pass->chosen, true);
    while (pass->count && t->pass_number < MOST_PASSES) {
        const uint32_t earlier_events = events->count;
        uint32_t hopped[ROW_WORDS] = {0};
        arc_sweep_rows(scene, scene->isa, &t->sweeps, pass->rows, pass->lists, pass->count,
                       t->pass_number ? pairs : t->queue->pairs);
        find_met_rows(t, pass);
        if (pass->count) {
            bouncers[scene->isa](t, pass->chosen, hopped);
            report_rows(t, pass, hopped);
            arc_event_list_settle(events, first_event, earlier_events);
        }
        t->pass_number++;
        if (pass->count) {
            arc_fill_bytes(t->quiet, 0, sizeof t->quiet);
            arc_fill_bytes(t->clears, 0, sizeof t->clears);
            planners[scene->isa](t, pass->chosen, false);
            pair_rows(t, pass, pairs, ARC_COUNT_OF(pairs));
        }
    }
    for (uint32_t i = 0; i < pass->count; i++) {
        leave_to_solver(t, pass->rows[i]);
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
    flight_pass pass;
    t.context = context;
    t.integration = integration;
    t.blocks = blocks;
    t.queue = queue;
    t.first_entry = first;
    t.pass_number = 0;
    t.takes_back_events = false;
    t.sweeps.last_moment = arc_colliders_at(context, context->slice.dt).moment;
    t.sweeps.layers = context->rules->layers;
    t.sweeps.passing_layers = context->rules->passing_layers;
    t.sweeps.drags = forces->drag > 0;
    t.sweeps.straight = !t.sweeps.drags && dv_is_zero(forces->pull);
    if (integration->dimensions == 3) {
        open_rows(&t, count, &pass, 3);
    } else {
        open_rows(&t, count, &pass, 2);
    }
    run_passes(&t, &pass);
}
