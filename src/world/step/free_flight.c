#include "world/step/free_flight.h"

#include "world/step/flight_table.h"

// The passes that few rows reach cost more than the solver does.
#define MOST_PASSES 12u
_Static_assert(MOST_PASSES < ARC_MAX_CONTACTS, "only the solver jams a projectile");

#define TABLE_PAIRS (3 * ARC_TABLE_SWEEPS)

#define ARC_KERNEL_FILE "world/step/free_flight_kernel.h"
#include "base/lanes/for_each.h"

static void read_own_values(flight_table *t, uint32_t count) {
    const arc_pool *pool = t->context->pool;
    const bool is_filtered = t->sweeps.passing_layers; // see arc_pair_queue
    for (size_t row = 0; row < count; row++) {
        const arc_pool_slot slot = arc_slot_of_entry(t->blocks, *entry_of_row(t, row));
        const bool remembers = arc_record_at(slot)->flags & ARC_REMEMBERS;
        t->radius[row] = arc_radius_at(pool, slot);
        t->time_scale[row] = arc_time_scale_at(pool, slot);
        t->sweeps.ignore[row] = arc_ignore_at(pool, slot);
        t->remembers |= (uint64_t)remembers << row;
        if ((remembers &&
             (!is_filtered || t->queue->lists[t->first_entry + row] == ARC_UNLISTED)) ||
            (double)t->time_scale[row] < ARC_LEAST_BOUNCING_SCALE) {
            leave_to_solver(t, (uint64_t)1 << row);
        }
    }
}

// Returns the rows that are not due. The kernels work on the rest of the last vector too.
ARC_INLINE uint64_t open_rows(flight_table *t, uint32_t count, uint32_t axes) {
    const arc_pool *pool = t->context->pool;
    const arc_ticks clock = pool->clock;
    const float radius = pool->rules.kind.radius;
    const float scale = pool->rules.kind.time_scale;
    const float radii[4] = {radius, radius, radius, radius};
    const float scales[4] = {scale, scale, scale, scale};
    for (size_t row = 0; row < ((count + ARC_MAX_LANES - 1) & ~(ARC_MAX_LANES - 1)); row += 4) {
        arc_copy_bytes(t->radius + row, radii, sizeof radii);
        arc_copy_bytes(t->time_scale + row, scales, sizeof scales);
        arc_fill_bytes(t->sweeps.first.slot + row, 0, 4 * sizeof(uint32_t));
        arc_fill_bytes(t->sweeps.cleared_slot + row, 0xff, 4 * sizeof(uint32_t));
        arc_fill_bytes(t->sweeps.ignore + row, 0, 4 * sizeof(arc_id));
        ARC_EACH_AXIS (axis, 3) {
            arc_fill_bytes(t->end[axis] + row, 0, 4 * sizeof(float));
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
        float *state = t->states[row] = &slot.block->columns[0][slot.index];
        ARC_EACH_AXIS (axis, axes) {
            t->end[axis][row] = state[(size_t)axis * ARC_COLUMN_SIZE];
        }
        t->records[row] = arc_record_at(slot);
        if (slot.block->newest >= clock && arc_record_at(slot)->birth == clock) {
            t->sweeps.reports_overlaps |= (uint64_t)1 << row;
        }
        open = 2 * open + (~entries[row] / ARC_QUEUED_DUE & 1);
    }
    return open;
}

// Stores rows that have bounced, and whose last sweep is clear.
ARC_INLINE void land_rows_on(flight_table *t, uint64_t rows, uint32_t axes) {
    const uint32_t bounces = t->pass_number;
    ARC_EACH_ONE (row, rows) {
        float *state = t->states[row];
        ARC_EACH_AXIS (axis, axes) {
            state[(size_t)axis * ARC_COLUMN_SIZE] = t->end[axis][row];
            state[(size_t)(axes + axis) * ARC_COLUMN_SIZE] = t->end_velocity[axis][row];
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
    const uint32_t first = arc_lowest_bit(rows) & ~(ARC_MAX_LANES - 1);
    const uint32_t members[2] = {(uint32_t)(rows >> first), (uint32_t)(rows >> first >> 32)};
    uint32_t paired[2] = {0, 0};
    uint32_t skipped[ARC_TABLE_SWEEPS];
    arc_sweep_table *sweeps = &t->sweeps;
    const uint32_t count = rows_in_use(rows >> first);
    for (size_t row = first; row < first + count; row += ARC_MAX_LANES) {
        const size_t size = ARC_MAX_LANES * sizeof(uint32_t);
        arc_copy_bytes(skipped + row, sweeps->first.slot + row, size);
        arc_copy_bytes(sweeps->cleared_slot + row, sweeps->first.slot + row, size);
        arc_copy_bytes(sweeps->cleared_part + row, sweeps->first.part + row, size);
    }
    sweeps->heeds_all = false;
    ARC_EACH_ONE (row, rows & (t->on_parts | ~t->clears)) {
        skipped[row] = ARC_SKIPS_NONE;
        sweeps->cleared_slot[row] = t->clears >> row & 1 ? sweeps->cleared_slot[row] : ARC_NO_SLOT;
    }
    const arc_pairing job = {.segments = t->staged[0] + first,
                             .stride = ARC_TABLE_SWEEPS,
                             .skipped = skipped + first,
                             .members = members,
                             .count = count,
                             .layers = sweeps->layers,
                             .lists = lists + first,
                             .paired = paired,
                             .pairs = pairs,
                             .pair_capacity = TABLE_PAIRS};
    arc_find_pairs(context->grid, context->scene, &job);
    return (paired[0] | (uint64_t)paired[1] << 32) << first;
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
        t->hopped = t->on_parts = t->quiet = t->clears = t->sweeps.reports_overlaps = 0;
        if (scene->recent.count) { // no other collider is lively
            arc_measure_lively_surfaces(t, met);
        }
        bouncers[scene->isa](t, met);
        flying = arc_report_contacts(t);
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
    t.safe_low = arc_widen_row(integration->safe_bounds.min);
    t.safe_high = arc_widen_row(integration->safe_bounds.max);
    t.rest_square = (double)integration->rest_speed * arc_abs(integration->rest_speed);
    t.blocks = blocks;
    t.queue = queue;
    t.first_entry = first;
    t.pass_number = 0;
    t.sweeps.reports_overlaps = t.remembers = 0;
    t.sweeps.heeds_all = !(context->pool->columns >> ARC_COLUMN_IGNORE & 1);
    t.takes_back_events = false;
    t.sweeps.last_moment = arc_colliders_at(context, context->slice.dt).moment;
    t.sweeps.layers = context->rules->layers;
    t.sweeps.passing_layers = context->rules->passing_layers;
    t.sweeps.drags = forces->drag > 0;
    t.sweeps.straight = !t.sweeps.drags && dv_is_zero(forces->pull);
    const uint32_t axes = integration->dimensions;
    run_passes(&t, ARC_SMALL_MODULE || axes == 3 ? open_rows(&t, count, axes)
                                                 : open_rows(&t, count, 2));
}
