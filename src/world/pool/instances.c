// Writes a kind's projectiles for drawing.
//
// The world keeps no earlier positions. To draw between two steps, a projectile is flown backwards:
// from where it is, or from its first event after the moment drawn, so the picture turns the corner
// of a bounce where the projectile did.
#include "flight/instances.h"
#include "base/check.h"
#include "base/float_mode.h"
#include "world/world.h"

#define READOUT_BATCH 64u

typedef struct readout {
    const arc_pool *pool;
    double dt;
    bool disturbed;
    double time; // the moment drawn, from the start of the last step
    const arc_event *events;
    uint32_t next_event, event_count;
} readout;

// The projectile's first event after the moment drawn, or null. Projectiles come in order.
static const arc_event *event_after_moment(readout *drawing, arc_id id) {
    for (; drawing->next_event < drawing->event_count; drawing->next_event++) {
        const arc_event *event = &drawing->events[drawing->next_event];
        if (event->projectile > id) {
            break;
        }
        if (event->projectile == id && event->time > drawing->time) {
            return event;
        }
    }
    return NULL;
}

// `elapsed` is how long it has lived since the moment drawn, in the world's time.
static void rewind_instance(readout *drawing, arc_pool_slot slot, double elapsed, double scale,
                            arc_instance *instance) {
    const arc_record *record = arc_record_at(slot);
    const arc_event *event = event_after_moment(drawing, record->id);
    if (event) {
        instance->position = event->position;
        instance->velocity = event->velocity;
        elapsed = arc_max(elapsed - (drawing->dt - event->time), 0);
    } else if (record->flags & ARC_STILL_FLAGS) {
        const bool carried = record->flags & ARC_IS_STUCK && drawing->disturbed;
        const dvec drift = carried ? dv_widen(slot.block->extras[slot.index].drift) : dv_zero();
        instance->position =
            dv_narrow(dv_add_scaled(dv_widen(instance->position), drift, -elapsed));
        return;
    }
    const arc_curve flight = arc_forces_launch(
        &drawing->pool->rules.forces, dv_widen(instance->position), dv_widen(instance->velocity));

    // Backwards, drag grows without bound. Past a few time constants the start is lost to rounding.
    const arc_curve earlier =
        arc_curve_after(&flight, -arc_min(elapsed * scale, 8 / arc_max(flight.drag, 1e-30)));
    instance->position = dv_narrow(earlier.position);
    instance->velocity = dv_narrow(earlier.velocity);
}

static arc_instance instance_at_moment(readout *drawing, arc_pool_slot slot) {
    const arc_record *record = arc_record_at(slot);
    const arc_kinetics state = arc_state_at(slot, drawing->pool->dimensions);
    const double age = (double)(drawing->pool->clock - record->birth) * (1 / ARC_TICKS_PER_SECOND);
    arc_instance instance = {state.position, state.velocity, (float)age, record->id, record->user};
    if (drawing->time < drawing->dt && age > 0 && !(record->flags & ARC_IS_LATE)) {
        const double scale = record->flags & ARC_OWN_TIME_SCALE
                                 ? slot.block->extras[slot.index].time_scale
                                 : drawing->pool->rules.kind.time_scale;
        const double elapsed = arc_min(drawing->dt - drawing->time, age / arc_max(scale, 1e-30));
        instance.age = (float)arc_max(age - elapsed * scale, 0);
        rewind_instance(drawing, slot, elapsed, scale, &instance);
    }
    return instance;
}

ARC_OUT_OF_LINE arc_status write_pool_instances(const arc_world *world, uint32_t kind,
                                                const arc_instances *given, char *buffer,
                                                uint32_t capacity, uint32_t *count) {
    ARC_TRY(arc_world_check_idle(count && (buffer || !capacity) ? world : NULL));
    if (kind >= world->pool_count) {
        return ARC_UNKNOWN_KIND;
    }
    arc_instances layout;
    ARC_TRY(arc_instances_read(given, &layout));
    const arc_pool *pool = &world->pools[kind];
    *count = pool->live;
    if (pool->live > capacity) {
        return ARC_BUFFER_TOO_SMALL;
    }

    readout drawing = {.pool = pool,
                       .dt = world->dt,
                       .disturbed = world->disturbed,
                       .time = world->dt * (double)layout.fraction,
                       .events = world->events.items,
                       .event_count = world->events.count};
    arc_instance batch[READOUT_BATCH];
    uint32_t batched = 0;
    uint32_t left = pool->live;
    for (uint32_t b = 0; left; b++) {
        ARC_EACH_BIT (index, &pool->blocks[b]->alive) {
            batch[batched++] =
                instance_at_moment(&drawing, (arc_pool_slot){pool->blocks[b], index});
            if (--left == 0 || batched == READOUT_BATCH) {
                arc_instances_write(&layout, pool->dimensions, batch, batched, buffer);
                buffer += (size_t)batched * layout.stride;
                batched = 0;
            }
        }
    }
    return ARC_OK;
}

arc_status arc_world_write_instances(const arc_world *world, uint32_t kind,
                                     const arc_instances *layout, void *buffer, uint32_t capacity,
                                     uint32_t *count) {
    ARC_RETURN_IN_DEFAULT_MODE(write_pool_instances(world, kind, layout, buffer, capacity, count));
}
