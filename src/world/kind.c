#include "world/kind.h"

#include "base/check.h"
#include "base/linked_options.h"

static arc_kind default_kind(void) {
    arc_kind kind = {.size = sizeof kind,
                     .lifetime = ARC_FOREVER,
                     .restitution = 1,
                     .max_bounces = ARC_UNLIMITED,
                     .max_pierces = ARC_UNLIMITED,
                     .time_scale = 1};
    for (int layer = 0; layer < ARC_LAYER_COUNT; layer++) {
        kind.responses[layer] = ARC_RESPONSE_STOP;
    }
    return kind;
}

arc_status arc_kind_init(arc_kind *kind, uint32_t size) {
    const arc_kind defaults = default_kind();
    return arc_options_init(kind, size, &defaults);
}

static const arc_steering default_steering = {
    .size = sizeof(arc_steering), .max_speed = ARC_MAX_MAGNITUDE, .turn_axis = {0, 0, 1}};

arc_status arc_steering_init(arc_steering *steering, uint32_t size) {
    return arc_options_init(steering, size, &default_steering);
}

static arc_status read_steering(const arc_steering *given, uint32_t dimensions,
                                arc_steering *steering) {
    ARC_TRY(arc_options_read(steering, given ? given : &default_steering, &default_steering));
    steering->turn_axis = dimensions == 3 ? steering->turn_axis : default_steering.turn_axis;
    steering->target_point = arc_flatten(steering->target_point, dimensions);
    ARC_TRY(arc_check_number(steering->acceleration));
    ARC_TRY(arc_check_not_negative(steering->min_speed, ARC_NEGATIVE_VALUE));
    ARC_TRY(arc_check_range(steering->max_speed, steering->min_speed, ARC_MAX_MAGNITUDE));
    ARC_TRY(arc_check_number(steering->turn_rate));
    ARC_TRY(arc_check_direction(steering->turn_axis));
    ARC_TRY(arc_check_not_negative(steering->homing_rate, ARC_NEGATIVE_VALUE));
    return arc_check_vector(steering->target_point);
}

static arc_status check_contact_count(uint32_t count) {
    return count < UINT16_MAX || count == ARC_UNLIMITED ? ARC_OK : ARC_OUT_OF_RANGE;
}

static arc_status check_kind(const arc_kind *kind) {
    ARC_TRY(arc_check_not_negative(kind->radius, ARC_NEGATIVE_RADIUS));
    ARC_TRY(arc_check_not_negative(kind->lifetime, ARC_NEGATIVE_VALUE));
    ARC_TRY(arc_check_range(kind->restitution, 0, 1));
    ARC_TRY(arc_check_not_negative(kind->friction, ARC_NEGATIVE_VALUE));
    ARC_TRY(arc_check_not_negative(kind->rest_speed, ARC_NEGATIVE_VALUE));
    for (int layer = 0; layer < ARC_LAYER_COUNT; layer++) {
        if ((uint32_t)kind->responses[layer] > ARC_RESPONSE_SENSE) {
            return ARC_UNKNOWN_OPTION;
        }
    }
    if ((uint32_t)kind->repeat > ARC_ONCE_PER_LIFE) {
        return ARC_UNKNOWN_OPTION;
    }
    ARC_TRY(arc_check_range(kind->time_scale, 0, ARC_MAX_TIME_SCALE));
    ARC_TRY(check_contact_count(kind->max_pierces));
    return check_contact_count(kind->max_bounces);
}

static uint32_t layers_with(const arc_kind *kind, arc_response response) {
    uint32_t layers = 0;
    for (int layer = 0; layer < ARC_LAYER_COUNT; layer++) {
        layers |= (uint32_t)(kind->responses[layer] == response) << layer;
    }
    return layers;
}

static arc_contact_rules contact_rules_of(const arc_kind *kind, const arc_motion *motion) {
    arc_forces forces = arc_motion_forces(motion);
    forces.pull = dv_add(forces.pull, dv_zero()); // no -0, which drag of 0 would flip
    return (arc_contact_rules){.forces = forces,
                               .restitution = kind->restitution,
                               .friction = kind->friction,
                               .rest_speed = kind->rest_speed,
                               .max_bounces = kind->max_bounces,
                               .max_pierces = kind->max_pierces,
                               .bouncing_layers = layers_with(kind, ARC_RESPONSE_BOUNCE),
                               .piercing_layers = layers_with(kind, ARC_RESPONSE_PIERCE),
                               .sensing_layers = layers_with(kind, ARC_RESPONSE_SENSE),
                               .sticking_layers = layers_with(kind, ARC_RESPONSE_STICK)};
}

arc_status arc_rules_from_kind(const arc_kind *kind, uint32_t dimensions, arc_rules *rules) {
    const arc_kind defaults = default_kind();
    *rules = (arc_rules){0};
    ARC_TRY(arc_linked_options_read(&rules->kind, kind, &defaults, offsetof(arc_kind, motion)));
    ARC_TRY(check_kind(&rules->kind));
    ARC_TRY(arc_motion_read(rules->kind.motion, &rules->motion));
    ARC_TRY(read_steering(rules->kind.steering, dimensions, &rules->steering));
    rules->kind.motion = NULL;
    rules->kind.steering = NULL;
    rules->motion.gravity = arc_flatten(rules->motion.gravity, dimensions);
    rules->motion.wind = arc_flatten(rules->motion.wind, dimensions);

    rules->contact = contact_rules_of(&rules->kind, &rules->motion);
    rules->lifetime = arc_lifetime_ticks(rules->kind.lifetime);
    rules->layers = ~layers_with(&rules->kind, ARC_RESPONSE_IGNORE);
    rules->passing_layers = rules->contact.piercing_layers | rules->contact.sensing_layers;
    const arc_steering *steering = &rules->steering;
    rules->steers =
        steering->acceleration != 0 || steering->turn_rate != 0 || steering->homing_rate > 0;
    rules->rests_in_the_open = dv_is_zero(rules->contact.forces.pull) &&
                               (rules->kind.rest_speed > 0 || steering->acceleration < 0);
    return ARC_OK;
}

arc_motion arc_rules_motion(const arc_rules *rules) {
    arc_motion motion;
    arc_motion_init(&motion, sizeof motion);
    motion.gravity = rules->motion.gravity;
    motion.drag = rules->motion.drag;
    motion.wind = rules->motion.wind;
    return motion;
}
