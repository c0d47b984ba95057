#include "preview/trace_rules.h"

#include "base/check.h"
#include "base/linked_options.h"

#define LEAST_SLIDE_STEP 1e-6

static const arc_trace default_trace = {.size = sizeof(arc_trace),
                                        .time = 10,
                                        .layers = ARC_ALL_LAYERS,
                                        .max_bounces = ARC_UNLIMITED,
                                        .restitution = 1,
                                        .slide_step = 1.0 / 60};

arc_status arc_trace_init(arc_trace *trace, uint32_t size) {
    return arc_options_init(trace, size, &default_trace);
}

arc_status arc_trace_read(const arc_trace *given, uint32_t dimensions, arc_trace *trace,
                          arc_trace_rules *rules) {
    ARC_TRY(arc_linked_options_read(trace, given, &default_trace, offsetof(arc_trace, motion)));
    trace->from = arc_flatten(trace->from, dimensions);
    trace->velocity = arc_flatten(trace->velocity, dimensions);
    ARC_TRY(arc_check_vector(trace->from));
    ARC_TRY(arc_check_vector(trace->velocity));
    ARC_TRY(arc_check_not_negative(trace->radius, ARC_NEGATIVE_RADIUS));
    ARC_TRY(arc_check_not_negative(trace->time, ARC_NEGATIVE_VALUE));
    ARC_TRY(arc_check_range(trace->restitution, 0, 1));
    ARC_TRY(arc_check_not_negative(trace->friction, ARC_NEGATIVE_VALUE));
    ARC_TRY(arc_check_not_negative(trace->rest_speed, ARC_NEGATIVE_VALUE));
    ARC_TRY(arc_check_range(trace->slide_step, LEAST_SLIDE_STEP, ARC_MAX_MAGNITUDE));

    arc_motion motion;
    ARC_TRY(arc_motion_read(trace->motion, &motion));
    motion.gravity = arc_flatten(motion.gravity, dimensions);
    motion.wind = arc_flatten(motion.wind, dimensions);
    *rules = (arc_trace_rules){.contact = {.restitution = trace->restitution,
                                           .friction = trace->friction,
                                           .rest_speed = trace->rest_speed,
                                           .max_bounces = trace->max_bounces,
                                           .bouncing_layers = trace->bounce_layers},
                               .radius = trace->radius,
                               .time = trace->time,
                               .slide_step = trace->slide_step,
                               .ignore = trace->ignore,
                               .layers = trace->layers,
                               .dimensions = dimensions};
    return arc_stepper_from_motion(&motion, &rules->stepper);
}

arc_status arc_trace_rules_for_first_hit(const arc_motion *motion, uint32_t dimensions,
                                         arc_trace_rules *rules) {
    arc_trace given = default_trace;
    given.motion = motion;
    arc_trace trace;
    return arc_trace_read(&given, dimensions, &trace, rules);
}
