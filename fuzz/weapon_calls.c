#include "weapon_calls.h"

#include <string.h>

#include "weapon_input.h"

#define MOST_COLLECTED 4u

arc_status handle_weapons(session *s, input *in) {
    arc_id ids[2];
    arc_vec3 starts[2];
    arc_vec3 directions[2];
    const uint32_t count = 1 + take_below(in, 2);
    const uint32_t choice = take_below(in, 4);
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = some_shot(s, in);
        starts[i] = take_vector(in);
        directions[i] = take_vector(in);
    }
    return choice ? arc_world_move_beams(s->world, ids, choice & 1 ? starts : NULL,
                                         choice & 2 ? directions : NULL, count)
                  : arc_world_release(s->world, ids, count);
}

arc_status collect_area(session *s, input *in) {
    const arc_area area = take_area(in);
    const uint32_t before = arc_world_count(s->world, ARC_ALL_KINDS);
    arc_projectile items[MOST_COLLECTED];
    uint32_t count = 0;
    const arc_status status = arc_world_collect(s->world, &area, items, MOST_COLLECTED, &count);
    for (uint32_t i = 0; status == ARC_OK && i < count; i++) {
        HOLDS(!arc_world_is_alive(s->world, items[i].id));
        check_finite(items[i].position);
        check_finite(items[i].velocity);
    }
    HOLDS(status != ARC_OK || arc_world_count(s->world, ARC_ALL_KINDS) == before - count);
    return status;
}

// A session has one at a time.
arc_status start_gun(session *s, input *in) {
    arc_volley volley;
    const arc_emitter_options gun = take_gun(in, s->dimensions, some_collider(s, in), &volley);
    const arc_id old = s->gun;
    const arc_status status = arc_world_start_emitter(s->world, &gun, &s->gun);
    if (status == ARC_OK && old != s->gun) {
        arc_world_stop_emitter(s->world, old, (arc_stop_mode)take_below(in, 3));
    }
    return status;
}

// What is read from a gun can be set, unless what its shots stay with has gone, and leaves its
// count of volleys as it was.
static void set_gun_as_read(session *s) {
    arc_emitter_options gun;
    arc_volley volley;
    arc_emitter_options_init(&gun, sizeof gun);
    arc_volley_init(&volley, sizeof volley);
    if (arc_world_read_emitter_options(s->world, s->gun, &gun, &volley) == ARC_OK) {
        const uint32_t volleys = gun.volleys;
        const arc_status status = arc_world_set_emitter(s->world, s->gun, &gun);
        HOLDS(status == ARC_OK || status == ARC_STALE_ID);
        HOLDS(arc_world_read_emitter_options(s->world, s->gun, &gun, &volley) == ARC_OK);
        HOLDS(gun.volleys == volleys);
    }
}

arc_status handle_gun(session *s, input *in) {
    const uint32_t choice = take_below(in, 4);
    if (choice == 0) {
        return arc_world_fire_emitter(s->world, s->gun);
    }
    if (choice == 1) {
        const arc_vec3 position = take_vector(in);
        const arc_vec3 velocity = take_vector(in);
        return arc_world_move_emitter(s->world, s->gun, &position, &velocity);
    }
    if (choice == 2) {
        set_gun_as_read(s);
        return ARC_OK;
    }
    arc_volley volley;
    const arc_emitter_options gun = take_gun(in, s->dimensions, some_collider(s, in), &volley);
    return arc_world_set_emitter(s->world, s->gun, &gun);
}

static arc_id fire_new_kind(session *s, const arc_kind *kind, arc_id shooter) {
    const arc_launch launch = {{14, 14, 0}, {3, 1, 0}, 0};
    arc_settings settings;
    uint32_t number = 0;
    arc_id id = 0;
    arc_settings_init(&settings, sizeof settings);
    settings.ignore = shooter;
    HOLDS(arc_world_add_kind(s->world, kind, &number) == ARC_OK);
    HOLDS(arc_world_spawn(s->world, number, &launch, 1, &settings, &id) == ARC_OK);
    return id;
}

void arm_session(session *s) {
    static const arc_key keys[] = {{0, 1, 0, 0}, {1, 0.5f, 0, 0}};
    arc_collider collider;
    arc_id shooter = 0;
    arc_collider_init(&collider, sizeof collider);
    collider.layer = 3;
    collider.position = (arc_vec3){13, 14, 0};
    HOLDS(arc_scene_add(s->scene, &collider, 1, &shooter) == ARC_OK);
    collider.position.x = 15;
    HOLDS(arc_scene_add(s->scene, &collider, 1, NULL) == ARC_OK);

    arc_kind kind;
    arc_steering steering;
    weapon_parts parts;
    arc_trigger *trigger = parts.triggers;
    arc_kind_init(&kind, sizeof kind);
    arc_steering_init(&steering, sizeof steering);
    arc_trigger_init(trigger, sizeof *trigger);
    arc_wave_init(&parts.wave, sizeof parts.wave);
    arc_orbit_init(&parts.orbit, sizeof parts.orbit);
    arc_tracks_init(&parts.tracks, sizeof parts.tracks);
    arc_beam_init(&parts.beam, sizeof parts.beam);
    memset(kind.responses, 0, sizeof kind.responses);
    kind.responses[3] = ARC_RESPONSE_PIERCE;
    kind.radius = 0.5f;
    kind.steering = &steering;
    steering.homing_rate = 1;
    steering.seek_layers = 1 << 3;
    parts.beam.anchor = parts.orbit.anchor = ARC_AT_SHOOTER;
    kind.beam = &parts.beam;
    const arc_id beam = fire_new_kind(s, &kind, shooter);

    kind.beam = NULL;
    kind.orbit = &parts.orbit;
    kind.tail = 0.2f;
    kind.layer = 3;
    fire_new_kind(s, &kind, shooter);

    trigger->on = ARC_ON_HIT | ARC_ON_APEX;
    trigger->interval = 0.03;
    trigger->burst_radius = 1;
    trigger->generations = 1;
    trigger->kind = arc_world_kind_count(s->world);
    parts.tracks.speed = parts.tracks.turn = parts.tracks.radius = keys;
    parts.tracks.speed_count = parts.tracks.turn_count = parts.tracks.radius_count = 2;
    steering.leads = 1;
    kind.orbit = NULL;
    kind.tail = 0;
    kind.wave = &parts.wave;
    kind.tracks = &parts.tracks;
    kind.triggers = trigger;
    kind.trigger_count = 1;
    fire_new_kind(s, &kind, shooter);

    arc_world_step(s->world, 0.04);
    HOLDS(arc_world_count(s->world, trigger->kind) > 1);
    HOLDS(arc_world_move_beams(s->world, &beam, &collider.position, &collider.position, 1) ==
          ARC_OK);
}
