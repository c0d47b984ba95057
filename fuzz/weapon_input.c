#include "weapon_input.h"

static void take_volley(input *in, uint32_t dimensions, arc_volley *volley) {
    uint64_t given = take_bytes(in, 1) << 1;
    arc_volley_init(volley, sizeof *volley);
    for (uint32_t i = take_below(in, 3); i-- > 0;) {
        volley->levels[i].shape = (arc_volley_shape)take_below(in, 6);
        volley->levels[i].count = 1 + take_below(in, 3);
        volley->levels[i].extent = take_size(in);
    }
    MAYBE(volley->speed, 8 * take_size(in));
    MAYBE(volley->spin, take_number(in));
    MAYBE(volley->spread, take_size(in));
    MAYBE(volley->speed_spread, take_size(in));
    if (dimensions == 3) {
        MAYBE(volley->axis, take_vector(in));
        MAYBE(volley->cone_spread, take_size(in));
    }
}

static void take_trigger(input *in, uint32_t kind_count, arc_trigger *trigger) {
    uint64_t given = take_bytes(in, 2) << 1;
    arc_trigger_init(trigger, sizeof *trigger);
    trigger->on = take_below(in, 2 * ARC_ON_SHOT_DOWN);
    trigger->kind = take_below(in, kind_count + 1);
    trigger->kind = trigger->kind < kind_count ? trigger->kind : ARC_NO_KIND;
    MAYBE(trigger->interval, take_step(in));
    MAYBE(trigger->layers,
          trigger->on & (ARC_ON_HIT | ARC_ON_BOUNCE) ? take_below(in, 8) : ARC_ALL_LAYERS);
    MAYBE(trigger->near_layers, take_below(in, 8));
    MAYBE(trigger->near_distance, trigger->near_layers ? take_size(in) : 0);
    MAYBE(trigger->ends, 1);
    MAYBE(trigger->generations, take_below(in, 4));
    MAYBE(trigger->burst_radius, 4 * take_size(in));
    MAYBE(trigger->blocking_layers, trigger->burst_radius > 0 ? take_below(in, 8) : 0);
    if (trigger->kind != ARC_NO_KIND) {
        MAYBE(trigger->facing, (arc_facing)take_below(in, 3));
        MAYBE(trigger->inherit, take_size(in));
        MAYBE(trigger->through_layers, take_below(in, 8));
    }
}

static uint32_t take_triggers(input *in, uint32_t dimensions, uint32_t kind_count,
                              weapon_parts *parts) {
    const uint32_t count = 1 + take_below(in, MOST_TRIGGERS);
    for (uint32_t i = 0; i < count; i++) {
        take_trigger(in, kind_count, &parts->triggers[i]);
        if (parts->triggers[i].kind != ARC_NO_KIND) {
            take_volley(in, dimensions, &parts->volleys[i]);
            parts->triggers[i].volley = &parts->volleys[i];
        }
    }
    return count;
}

static const arc_wave *take_wave(input *in, uint32_t dimensions, arc_wave *wave) {
    uint64_t given = take_bytes(in, 1) << 1;
    arc_wave_init(wave, sizeof *wave);
    MAYBE(wave->amplitude, take_number(in));
    MAYBE(wave->frequency, 8 * take_size(in));
    MAYBE(wave->helix, dimensions == 3 ? take_number(in) : 0);
    MAYBE(wave->phase_step, take_number(in));
    MAYBE(wave->axis, take_vector(in));
    return wave;
}

static const arc_orbit *take_orbit(input *in, arc_orbit *orbit) {
    uint64_t given = take_bytes(in, 1) << 1;
    arc_orbit_init(orbit, sizeof *orbit);
    MAYBE(orbit->angular_speed, take_number(in));
    MAYBE(orbit->duration, take_step(in));
    MAYBE(orbit->radius, take_size(in));
    MAYBE(orbit->anchor, (arc_attachment)take_below(in, 3));
    MAYBE(orbit->axis, take_vector(in));
    return orbit;
}

static uint32_t take_keys(input *in, float (*take_value)(input *), arc_key *keys) {
    const uint32_t count = 1 + take_below(in, MOST_KEYS);
    for (uint32_t i = 0; i < count; i++) {
        keys[i].time = (i ? keys[i - 1].time : 0) + take_size(in) / 4;
        keys[i].value = take_value(in);
        keys[i].slope_in = keys[i].slope_out = take_number(in);
    }
    return count;
}

static const arc_tracks *take_tracks(input *in, weapon_parts *parts) {
    uint64_t given = take_bytes(in, 1) << 1;
    arc_tracks *tracks = &parts->tracks;
    arc_tracks_init(tracks, sizeof *tracks);
    tracks->speed = parts->keys[0];
    tracks->turn = parts->keys[1];
    tracks->radius = parts->keys[2];
    MAYBE(tracks->speed_count, take_keys(in, take_number, parts->keys[0]));
    MAYBE(tracks->turn_count, take_keys(in, take_number, parts->keys[1]));
    MAYBE(tracks->radius_count, take_keys(in, take_size, parts->keys[2]));
    return tracks;
}

static const arc_beam *take_beam(input *in, arc_beam *beam) {
    uint64_t given = take_bytes(in, 1) << 1;
    arc_beam_init(beam, sizeof *beam);
    MAYBE(beam->length, 16 * take_size(in));
    MAYBE(beam->warning, take_step(in));
    MAYBE(beam->fading, take_step(in));
    MAYBE(beam->interval, take_step(in));
    MAYBE(beam->anchor, (arc_attachment)take_below(in, 3));
    return beam;
}

static void take_guidance(input *in, arc_steering *steering) {
    uint64_t given = take_bytes(in, 1) << 1;
    steering->homing_rate = 4 * take_size(in);
    MAYBE(steering->leads, 1);
    MAYBE(steering->homing_delay, (float)take_step(in));
    MAYBE(steering->homing_time, take_size(in));
    MAYBE(steering->seek_layers, take_below(in, 8));
    if (steering->seek_layers) {
        MAYBE(steering->seek_range, 8 * take_size(in));
        MAYBE(steering->seek_cone, 2 * take_size(in));
        MAYBE(steering->target, 0);
    }
}

static void drop_what_a_beam_refuses(arc_kind *kind, kind_parts *plain, weapon_parts *parts) {
    for (int layer = 0; layer < 3; layer++) {
        const arc_response response = kind->responses[layer];
        const bool flies = response == ARC_RESPONSE_STICK || response == ARC_RESPONSE_PENETRATE;
        kind->responses[layer] = flies ? ARC_RESPONSE_PIERCE : response;
    }
    for (arc_trigger *trigger = parts->triggers; trigger < parts->triggers + MOST_TRIGGERS;
         trigger++) {
        trigger->on &= ARC_ON_HIT | ARC_ON_BOUNCE | ARC_ON_EXPIRY;
        trigger->interval = 0;
        trigger->near_layers = 0;
        trigger->near_distance = 0;
    }
    kind->wave = NULL;
    kind->orbit = NULL;
    kind->layer = ARC_NO_LAYER;
    kind->range = ARC_MAX_MAGNITUDE;
    kind->ignoring = ARC_IGNORE_FOR_LIFE;
    kind->tail = kind->inertia = kind->rolling_resistance = plain->steering.acceleration = 0;
    kind->measures = parts->tracks.speed_count = plain->steering.leads = 0;
    plain->motion.air = NULL;
    plain->motion.field_count = 0;
}

void take_weapon(input *in, uint32_t dimensions, uint32_t kind_count, arc_kind *kind,
                 kind_parts *plain, weapon_parts *parts) {
    uint64_t given = take_bytes(in, 1) << 1;
    *parts = (weapon_parts){0};
    kind->triggers = parts->triggers;
    MAYBE(kind->trigger_count, take_triggers(in, dimensions, kind_count, parts));
    MAYBE(kind->wave, take_wave(in, dimensions, &parts->wave));
    MAYBE(kind->orbit, take_orbit(in, &parts->orbit));
    MAYBE(kind->tracks, take_tracks(in, parts));
    MAYBE(kind->tail, take_size(in) / 4);
    MAYBE(kind->layer, take_below(in, 3));
    if (take_below(in, 3) == 1) {
        take_guidance(in, &plain->steering);
        kind->steering = &plain->steering;
    }
    if (take_below(in, 4) == 1) {
        kind->beam = take_beam(in, &parts->beam);
        drop_what_a_beam_refuses(kind, plain, parts);
    }
    for (uint32_t i = 0; kind->layer == ARC_NO_LAYER && i < MOST_TRIGGERS; i++) {
        parts->triggers[i].on &= ~(uint32_t)ARC_ON_SHOT_DOWN;
    }
    plain->steering.acceleration = parts->tracks.speed_count ? 0 : plain->steering.acceleration;
    kind->ignoring = parts->orbit.anchor == ARC_AT_SHOOTER ? ARC_IGNORE_FOR_LIFE : kind->ignoring;
}

arc_emitter_options take_gun(input *in, uint32_t dimensions, arc_id ignore, arc_volley *volley) {
    uint64_t given = take_bytes(in, 2) << 1;
    arc_emitter_options gun;
    arc_emitter_options_init(&gun, sizeof gun);
    take_volley(in, dimensions, volley);
    gun.volley = volley;
    gun.kind = take_below(in, 4);
    gun.position = take_vector(in);
    MAYBE(gun.ignore, ignore);
    MAYBE(gun.interval, take_step(in));
    MAYBE(gun.delay, take_step(in));
    MAYBE(gun.volleys, take_below(in, 4));
    MAYBE(gun.aim, (arc_emitter_aim)take_below(in, 2));
    MAYBE(gun.direction, take_vector(in));
    MAYBE(gun.muzzle, take_size(in));
    MAYBE(gun.inherit, take_number(in));
    MAYBE(gun.on_demand, 1);
    return gun;
}
