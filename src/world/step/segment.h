// An instant on a projectile's segment, and the events that it raises there.
#ifndef ARC_WORLD_SEGMENT_H
#define ARC_WORLD_SEGMENT_H

#include "flight/air/flight.h"
#include "world/response/bounce.h"
#include "world/step/context.h"

// Below this time scale a projectile is as good as frozen, and could not get out of anything's way.
#define ARC_LEAST_BOUNCING_SCALE 1e-6

// The moving colliders at a time of the slice. Before it, they have not started.
ARC_INLINE arc_collider_time arc_colliders_at(const arc_step_context *context, double time) {
    const arc_slice *slice = &context->slice;
    const double since = time - context->first_moment_at;
    return since < 0 ? (arc_collider_time){.moment = slice->moment}
                     : (arc_collider_time){arc_min(slice->moment + since * slice->moment_rate, 1),
                                           slice->moment_rate, context->last_moment_rate};
}

// A projectile's free flight through the whole slice, as a sweep's path. If it has air, the slice
// is one piece of that, outside every field.
ARC_INLINE arc_curve arc_free_path_of(const arc_step_context *context, arc_pool_slot slot,
                                      arc_kinetics start) {
    const double duration = context->slice.dt * (double)arc_time_scale_at(context->pool, slot);
    const arc_air_model *air = arc_air_of_kind(context->rules);
    arc_curve motion = arc_forces_launch(&context->rules->contact.forces, dv_widen(start.position),
                                         dv_widen(start.velocity));
    if (air) {
        const arc_air_state state = {motion.position, motion.velocity,
                                     dv_widen(arc_spin_at(context->pool, slot))};
        motion.acceleration = arc_air_step(&air->open, &state, duration).bend;
        motion.drag = 0;
    }
    return arc_curve_over(&motion, duration);
}

// A projectile's share of an ULP for this slice, in units of 2^-32; see arc_dither_multiplier.
ARC_INLINE float arc_dither_of(const arc_step_context *context, const arc_record *record) {
    const uint32_t age = (uint32_t)(context->pool->clock - record->birth);
    return (float)(int32_t)(age * context->dither + ARC_DITHER_OFFSET);
}

typedef struct arc_instant {
    double time; // the world's seconds from the start of the slice
    dvec position, velocity, acceleration;
} arc_instant;

// A `fraction` of the way along a sweep, for a projectile that flies it from `start` until
// `end_time`.
ARC_INLINE arc_instant arc_instant_on(const arc_sweep *sweep, const arc_instant *start,
                                      double end_time, double time_scale, double fraction) {
    const arc_curve *path = &sweep->path;
    const double span = end_time - start->time;
    const arc_fade fade = arc_fade_after(path->drag, fraction);
    const dvec travel =
        dv_add_scaled(dv_scale(path->velocity, fraction), path->acceleration, fade.drop);
    return (arc_instant){
        fraction < 1 ? start->time + span * fraction : end_time,
        fraction < 1 ? dv_add(path->position, travel) : sweep->end,
        dv_add_scaled(start->velocity, start->acceleration, fade.gain * span * time_scale),
        dv_scale(start->acceleration, fade.decay)};
}

// An event's four, in its own order.
typedef struct arc_contact_vectors {
    arc_vec3 position, velocity, point, normal;
} arc_contact_vectors;

// Writes all of an event but what it says of a collider. Field by field: gcc clears a whole event
// with a string instruction, which costs more than the rest.
ARC_INLINE void arc_write_event(const arc_step_context *context, arc_event *event,
                                const arc_record *record, arc_event_type type, bool ended,
                                double time, const arc_contact_vectors *vectors) {
    _Static_assert(offsetof(arc_event, normal) - offsetof(arc_event, position) ==
                       offsetof(arc_contact_vectors, normal),
                   "the vectors are side by side");
    event->type = type;
    event->ended = ended;
    event->projectile = record->id;
    event->projectile_user = record->user;
    event->time = context->slice.start + time;
    arc_copy_bytes((char *)event + offsetof(arc_event, position), vectors, sizeof *vectors);
    event->kind = context->pool->number;
    event->thickness = 0;
}

// Says what a projectile's sweep goes through and leaves out. `memory` may be null. Field by field,
// or gcc goes by way of the stack, and stalls.
ARC_INLINE void arc_set_passing(arc_passing *passing, const arc_rules *rules,
                                const arc_pierce_memory *memory) {
    passing->layers = rules->passing_layers;
    passing->count = memory ? memory->count : 0;
    passing->remembering_layers = rules->remembering_layers;
    passing->keys = memory ? memory->keys : NULL;
    passing->from = 0;
}

ARC_INLINE arc_event_type arc_event_of_passing(arc_response response) {
    return response == ARC_RESPONSE_PIERCE ? ARC_EVENT_HIT : ARC_EVENT_SENSED;
}

// What a contact is with.
typedef struct arc_contact_collider {
    const arc_body *body; // null for the host's
    uint64_t user;
    uint32_t layer;
} arc_contact_collider;

ARC_INLINE void arc_name_collider(arc_event *event, arc_contact_collider collider, uint32_t part) {
    event->collider = collider.body ? collider.body->id : 0;
    event->collider_user = collider.user;
    event->layer = collider.layer;
    event->part = part;
}

// Raises an event with no collider, where a projectile has this position and velocity.
ARC_INLINE void arc_raise(const arc_step_context *context, const arc_record *record,
                          arc_event_type type, bool ended, double time, arc_kinetics state) {
    arc_event *event = arc_event_list_add(context->events);
    if (event) {
        static const arc_contact_vectors zeros = {0};
        arc_write_event(context, event, record, type, ended, time, &zeros);
        event->position = state.position;
        event->velocity = state.velocity;
        arc_name_collider(event, (arc_contact_collider){NULL, 0, 0}, 0);
    }
}

ARC_INLINE bool arc_is_in_bounds(const arc_aabb *bounds, dvec position) {
    const dvec beyond = dv_max(dv_sub(arc_widen_row(bounds->min), position),
                               dv_sub(position, arc_widen_row(bounds->max)));
    return arc_max(arc_max(beyond.x, beyond.y), beyond.z) <= 0;
}

// How far the body goes along `normal` during a sweep, or for one that turns, as good as endlessly
// far.
ARC_INLINE double arc_rise_of_body(const arc_body *body, dvec normal, double first_moment,
                                   double last_moment) {
    if (!body->moving) {
        return 0;
    }
    return body->turning ? DBL_MAX
                         : dv_dot(arc_body_travel(body), normal) * (last_moment - first_moment);
}

#endif
