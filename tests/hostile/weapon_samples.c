// Good weapons, as arguments and as the first kind of a stage's world.
#include "hostile/stage.h"
#include "support/weapons.h"

#define TRIGGERS 2u

bool is_left_unlinked(const stage *s, const char *pointer) {
    static const char *const linked[] = {[NO_WEAPON] = " ",
                                         [SHELL] = " triggers wave tracks children ",
                                         [ORBITER] = " triggers wave orbit children ",
                                         [BEAM] = " triggers tracks beam "};
    return is_among(pointer, " triggers wave orbit tracks beam children ") &&
           !is_among(pointer, linked[s->weapon]);
}

// A beam that whirls among mirrors takes a good part of a second, so only a full run has those.
arc_kind good_weapon(const stage *s) {
    const bool bounces = s->weapon == ORBITER || (s->weapon == BEAM && case_count(0, 1));
    arc_kind kind = kind_that(bounces ? ARC_RESPONSE_BOUNCE : ARC_RESPONSE_PIERCE, 0.05f);
    kind.trigger_count = TRIGGERS;
    kind.restitution = 0.5f;
    kind.max_bounces = s->weapon == BEAM ? 2 : ARC_UNLIMITED;
    kind.lifetime = s->weapon == BEAM ? 2 : ARC_FOREVER;
    kind.tail = s->weapon == BEAM ? 0 : 0.1f;
    kind.layer = s->weapon == BEAM ? ARC_NO_LAYER : 1;
    return kind;
}

arc_steering good_guidance(const stage *s) {
    arc_steering steering = steering_at(1);
    steering.turn_rate = 1;
    steering.leads = s->weapon != BEAM;
    steering.homing_delay = 0.01f;
    steering.seek_layers = 1;
    steering.seek_cone = 5;
    steering.target = s->weapon == SHELL ? 0 : s->colliders[1];
    return steering;
}

// Its children are of the stage's second kind.
static arc_trigger good_trigger(const stage *s, uint32_t index) {
    arc_trigger trigger = trigger_on(index ? ARC_ON_EXPIRY : ARC_ON_HIT | ARC_ON_BOUNCE, 1, NULL);
    trigger.burst_radius = 2;
    trigger.blocking_layers = index;
    trigger.inherit = 0.5f;
    trigger.facing = index ? ARC_FACING_NORMAL : ARC_FACING_REFLECTION;
    if (index && s->weapon != BEAM) {
        trigger.on |= ARC_ON_APEX | ARC_ON_REST;
        trigger.interval = 0.04;
        trigger.near_layers = 1;
        trigger.near_distance = 0.1f;
    }
    return trigger;
}

static arc_wave good_wave(const stage *s) {
    arc_wave wave = wave_of(0.1f, 3);
    wave.helix = s->dimensions == 3 ? 0.1f : 0;
    wave.phase_step = 1;
    return wave;
}

static arc_orbit good_orbit(void) {
    arc_orbit orbit = orbit_of(3, 4);
    orbit.anchor = ARC_AT_TARGET;
    orbit.duration = 1;
    return orbit;
}

static arc_tracks good_tracks(const stage *s) {
    arc_tracks tracks = no_tracks();
    tracks.speed_count = s->weapon == BEAM ? 0 : 2;
    tracks.turn_count = tracks.radius_count = 2;
    return tracks;
}

static arc_beam good_beam(void) {
    arc_beam beam = beam_of(10);
    beam.interval = 0.02;
    beam.anchor = ARC_AT_TARGET;
    return beam;
}

bool write_weapon_sample(const stage *s, const variable *what, uint32_t index, void *to) {
    GIVE(arc_trigger, good_trigger(s, index))
    GIVE(arc_wave, good_wave(s))
    GIVE(arc_orbit, good_orbit())
    GIVE(arc_tracks, good_tracks(s))
    GIVE(arc_beam, good_beam())
    return false;
}

void arm_stage(const stage *s) {
    static const arc_key keys[] = {{0, 1, 0, 0}, {1, 0.5f, 0, 0}};
    static const arc_key radii[] = {{0, 0.05f, 0, 0}, {1, 0.1f, 0, 0}};
    const arc_trigger triggers[TRIGGERS] = {good_trigger(s, 0), good_trigger(s, 1)};
    const arc_steering steering = good_guidance(s);
    const arc_wave wave = good_wave(s);
    const arc_orbit orbit = good_orbit();
    const arc_beam beam = good_beam();
    arc_tracks tracks = good_tracks(s);
    tracks.speed = tracks.turn = keys;
    tracks.radius = radii;
    arc_kind kind = good_weapon(s);
    kind.steering = &steering;
    kind.triggers = triggers;
    kind.wave = is_left_unlinked(s, "wave") ? NULL : &wave;
    kind.orbit = is_left_unlinked(s, "orbit") ? NULL : &orbit;
    kind.tracks = is_left_unlinked(s, "tracks") ? NULL : &tracks;
    kind.beam = is_left_unlinked(s, "beam") ? NULL : &beam;
    assert_ok(arc_world_set_kind(s->world, 0, &kind));
}
