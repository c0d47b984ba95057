// A trace that takes its rules from a kind, so that a preview cannot drift from the shot.
#include "arcshot/prediction.h"
#include "base/check.h"
#include "base/float_mode.h"
#include "base/linked_options.h"
#include "world/world.h"

ARC_OUT_OF_LINE arc_status trace_as_kind(const arc_world *world, uint32_t kind,
                                         const arc_trace *given, arc_leg *legs, uint32_t capacity,
                                         uint32_t *count) {
    ARC_TRY(arc_world_check_idle(world));
    if (kind >= world->pool_count) {
        return ARC_UNKNOWN_KIND;
    }
    arc_trace defaults;
    arc_trace trace;
    arc_trace_init(&defaults, sizeof defaults);
    ARC_TRY(arc_linked_options_read(&trace, given, &defaults, offsetof(arc_trace, motion)));
    ARC_TRY(arc_check_not_negative(trace.time, ARC_NEGATIVE_VALUE));

    const arc_rules *rules = &world->pools[kind].rules;
    const arc_motion motion = arc_rules_motion(rules);
    trace.motion = &motion;
    trace.radius = rules->kind.radius;
    trace.restitution = rules->kind.restitution;
    trace.friction = rules->kind.friction;
    trace.rest_speed = rules->kind.rest_speed;
    trace.bounce_layers = rules->bouncing_layers;
    trace.layers &= rules->layers & ~rules->passing_layers;
    trace.time = arc_min(trace.time, rules->kind.lifetime);
    if (rules->kind.max_bounces < trace.max_bounces) {
        trace.max_bounces = rules->kind.max_bounces;
    }
    return arc_trace_scene(&world->scene, &trace, legs, capacity, count);
}

arc_status arc_world_trace(const arc_world *world, uint32_t kind, const arc_trace *trace,
                           arc_leg *legs, uint32_t capacity, uint32_t *count) {
    ARC_RETURN_IN_DEFAULT_MODE(trace_as_kind(world, kind, trace, legs, capacity, count));
}
