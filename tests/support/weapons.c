#include "support/weapons.h"

arc_world *new_wrapping_world(arc_vec3 low, arc_vec3 high, uint32_t wraps) {
    arc_world_options options = world_options(2);
    options.bounds_min = low;
    options.bounds_max = high;
    options.wraps = wraps;
    arc_world *world = NULL;
    assert_ok(arc_world_create(&options, &world));
    return world;
}

arc_steering steering_at(float homing_rate) {
    arc_steering steering;
    assert_ok(arc_steering_init(&steering, sizeof steering));
    steering.homing_rate = homing_rate;
    return steering;
}

arc_wave wave_of(float amplitude, float frequency) {
    arc_wave wave;
    assert_ok(arc_wave_init(&wave, sizeof wave));
    wave.amplitude = amplitude;
    wave.frequency = frequency;
    return wave;
}

arc_orbit orbit_of(float angular_speed, float radius) {
    arc_orbit orbit;
    assert_ok(arc_orbit_init(&orbit, sizeof orbit));
    orbit.angular_speed = angular_speed;
    orbit.radius = radius;
    return orbit;
}

arc_tracks no_tracks(void) {
    arc_tracks tracks;
    assert_ok(arc_tracks_init(&tracks, sizeof tracks));
    return tracks;
}

arc_beam beam_of(float length) {
    arc_beam beam;
    assert_ok(arc_beam_init(&beam, sizeof beam));
    beam.length = length;
    return beam;
}

arc_trigger trigger_on(uint32_t occasions, uint32_t child, const arc_volley *volley) {
    arc_trigger trigger;
    assert_ok(arc_trigger_init(&trigger, sizeof trigger));
    trigger.on = occasions;
    trigger.kind = child;
    trigger.volley = volley;
    return trigger;
}

arc_volley volley_of(arc_volley_shape shape, uint32_t count, float extent, float speed) {
    arc_volley volley;
    assert_ok(arc_volley_init(&volley, sizeof volley));
    volley.levels[0] = (arc_volley_level){shape, count, extent};
    volley.speed = speed;
    return volley;
}

arc_kind with_trigger(arc_kind kind, const arc_trigger *trigger) {
    kind.triggers = trigger;
    kind.trigger_count = 1;
    return kind;
}

arc_collider on_layer(arc_collider collider, uint32_t layer) {
    collider.layer = layer;
    return collider;
}

arc_settings shot_by(arc_id shooter) {
    arc_settings settings = plain_settings();
    settings.ignore = shooter;
    return settings;
}

arc_settings aimed_at(arc_id target) {
    arc_settings settings = plain_settings();
    settings.own = ARC_OWN_TARGET;
    settings.target = target;
    return settings;
}

double distance_between(arc_vec3 a, arc_vec3 b) { return length_of(plus_scaled(a, b, -1)); }

uint32_t count_of(const event_log *log, arc_event_type type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        count += log->items[i].type == type;
    }
    return count;
}

const arc_event *event_of(const event_log *log, arc_event_type type, uint32_t number) {
    for (uint32_t i = 0; i < log->count; i++) {
        if (log->items[i].type == type && number-- == 0) {
            return &log->items[i];
        }
    }
    fail_msg("too few events of type %d", type);
    return log->items;
}

uint32_t list_kind(const arc_world *world, uint32_t kind, arc_id *ids, uint32_t capacity) {
    arc_area everywhere;
    uint32_t count = 0;
    assert_ok(arc_area_init(&everywhere, sizeof everywhere));
    everywhere.kind = kind;
    everywhere.radius = 1e8f;
    assert_ok(arc_world_find(world, &everywhere, ids, capacity, &count));
    return count;
}
