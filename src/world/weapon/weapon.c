// Checking and copying what a kind links.
#include "world/weapon/weapon.h"

#include "base/keys.h"
#include "base/linked_options.h"
#include "flight/motion.h"
#include "flight/volley.h"
#include "world/weapon/tracks.h"

static const arc_wave default_wave = {
    .size = sizeof(arc_wave), .amplitude = 1, .frequency = 1, .axis = {0, 0, 1}};

static const arc_orbit default_orbit = {.size = sizeof(arc_orbit),
                                        .angular_speed = 1,
                                        .duration = ARC_FOREVER,
                                        .radius = ARC_MAX_MAGNITUDE,
                                        .axis = {0, 0, 1}};

static const arc_tracks default_tracks = {.size = sizeof(arc_tracks)};

static const arc_beam default_beam = {.size = sizeof(arc_beam), .length = 1000, .interval = 0.1};

static const arc_trigger default_trigger = {.size = sizeof(arc_trigger),
                                            .layers = ARC_ALL_LAYERS,
                                            .generations = ARC_UNLIMITED,
                                            .burst_layers = ARC_ALL_LAYERS,
                                            .kind = ARC_NO_KIND};

arc_status arc_wave_init(arc_wave *wave, uint32_t size) {
    return arc_options_init(wave, size, &default_wave);
}

arc_status arc_orbit_init(arc_orbit *orbit, uint32_t size) {
    return arc_options_init(orbit, size, &default_orbit);
}

arc_status arc_tracks_init(arc_tracks *tracks, uint32_t size) {
    return arc_options_init(tracks, size, &default_tracks);
}

arc_status arc_beam_init(arc_beam *beam, uint32_t size) {
    return arc_options_init(beam, size, &default_beam);
}

arc_status arc_trigger_init(arc_trigger *trigger, uint32_t size) {
    return arc_options_init(trigger, size, &default_trigger);
}

arc_fault arc_fault_of_guidance(const arc_steering *steering) {
    ARC_REQUIRE_FIELD(leads, steering->leads <= 1, ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(homing_delay, arc_check_not_negative(steering->homing_delay, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(homing_time, arc_check_not_negative(steering->homing_time, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(seek_range, arc_check_not_negative(steering->seek_range, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(seek_cone, arc_check_range(steering->seek_cone, 0, (float)(2 * ARC_PI)));
    ARC_REQUIRE_FIELD(homing_rate, steering->homing_rate > 0 || !arc_has_guidance(steering),
                      ARC_CONFLICT);
    ARC_REQUIRE_FIELD(seek_layers,
                      steering->seek_layers || (steering->seek_range == ARC_MAX_MAGNITUDE &&
                                                steering->seek_cone == (float)(2 * ARC_PI)),
                      ARC_CONFLICT);
    return ARC_NO_FAULT;
}

static arc_fault fault_of_wave(const void *given) {
    const arc_wave *wave = given;
    ARC_TRY_FIELD(amplitude, arc_check_number(wave->amplitude));
    ARC_TRY_FIELD(frequency, arc_check_range(wave->frequency, 0, ARC_MAX_FREQUENCY));
    ARC_TRY_FIELD(helix, arc_check_number(wave->helix));
    ARC_TRY_FIELD(phase_step, arc_check_number(wave->phase_step));
    ARC_TRY_FIELD(axis, arc_check_direction(wave->axis));
    return ARC_NO_FAULT;
}

static arc_fault fault_of_orbit(const void *given) {
    const arc_orbit *orbit = given;
    const double fastest = 2 * ARC_PI * (double)ARC_MAX_FREQUENCY;
    ARC_TRY_FIELD(angular_speed, arc_check_range(orbit->angular_speed, -fastest, fastest));
    ARC_TRY_FIELD(duration, arc_check_not_negative(orbit->duration, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(radius, arc_check_not_negative(orbit->radius, ARC_NEGATIVE_RADIUS));
    ARC_REQUIRE_FIELD(anchor, (uint32_t)orbit->anchor <= ARC_AT_TARGET, ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(axis, arc_check_direction(orbit->axis));
    return ARC_NO_FAULT;
}

static arc_status check_kind_track(const arc_key *keys, uint32_t count) {
    if (count > ARC_MAX_KIND_KEYS) {
        return ARC_TOO_MANY_KEYS;
    }
    return keys || !count ? arc_check_keys(keys, count) : ARC_NULL_POINTER;
}

static arc_fault fault_of_tracks(const void *given) {
    const arc_tracks *tracks = given;
    ARC_TRY_FIELD(speed, check_kind_track(tracks->speed, tracks->speed_count));
    ARC_TRY_FIELD(turn, check_kind_track(tracks->turn, tracks->turn_count));
    ARC_TRY_FIELD(radius, check_kind_track(tracks->radius, tracks->radius_count));
    for (uint32_t i = 0; i < tracks->radius_count; i++) {
        ARC_REQUIRE_FIELD(radius, tracks->radius[i].value >= 0, ARC_NEGATIVE_RADIUS);
    }
    return ARC_NO_FAULT;
}

static arc_fault fault_of_beam(const void *given) {
    const arc_beam *beam = given;
    ARC_TRY_FIELD(length, arc_check_not_negative(beam->length, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(warning, arc_check_not_negative(beam->warning, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(fading, arc_check_not_negative(beam->fading, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(interval, arc_check_range(beam->interval, ARC_LEAST_REPEAT, ARC_FOREVER));
    ARC_REQUIRE_FIELD(anchor, (uint32_t)beam->anchor <= ARC_AT_TARGET, ARC_UNKNOWN_OPTION);
    return ARC_NO_FAULT;
}

static arc_fault fault_of_trigger(const void *given) {
    const arc_trigger *trigger = given;
    ARC_REQUIRE_FIELD(on, trigger->on < 2 * ARC_ON_SHOT_DOWN, ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(interval,
                  trigger->interval == 0
                      ? ARC_OK
                      : arc_check_range(trigger->interval, ARC_LEAST_REPEAT, ARC_FOREVER));
    ARC_TRY_FIELD(near_distance,
                  arc_check_not_negative(trigger->near_distance, ARC_NEGATIVE_VALUE));
    ARC_REQUIRE_FIELD(ends, trigger->ends <= 1, ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(burst_radius, arc_check_not_negative(trigger->burst_radius, ARC_NEGATIVE_RADIUS));
    ARC_REQUIRE_FIELD(facing, (uint32_t)trigger->facing <= ARC_FACING_REFLECTION,
                      ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(inherit, arc_check_number(trigger->inherit));
    ARC_REQUIRE_FIELD(near_layers, trigger->near_layers || trigger->near_distance == 0,
                      ARC_CONFLICT);
    ARC_REQUIRE_FIELD(on, trigger->on || trigger->interval > 0 || trigger->near_layers,
                      ARC_CONFLICT);
    const bool shapes_children = trigger->volley || trigger->facing != ARC_FACING_HEADING ||
                                 trigger->inherit != 0 || trigger->through_layers;
    ARC_REQUIRE_FIELD(kind, trigger->kind != ARC_NO_KIND || !shapes_children, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(burst_radius,
                      trigger->burst_radius > 0 ||
                          (trigger->burst_layers == ARC_ALL_LAYERS && !trigger->blocking_layers),
                      ARC_CONFLICT);
    ARC_REQUIRE_FIELD(
        layers, trigger->layers == ARC_ALL_LAYERS || trigger->on & (ARC_ON_HIT | ARC_ON_BOUNCE),
        ARC_CONFLICT);
    return arc_fault_of_volley(trigger->volley);
}

const char *arc_wave_bad_field(const arc_wave *options) {
    return arc_find_fault(options, &default_wave, 0, fault_of_wave).field;
}

const char *arc_orbit_bad_field(const arc_orbit *options) {
    return arc_find_fault(options, &default_orbit, 0, fault_of_orbit).field;
}

const char *arc_tracks_bad_field(const arc_tracks *options) {
    return arc_find_fault(options, &default_tracks, offsetof(arc_tracks, speed), fault_of_tracks)
        .field;
}

const char *arc_beam_bad_field(const arc_beam *options) {
    return arc_find_fault(options, &default_beam, 0, fault_of_beam).field;
}

const char *arc_trigger_bad_field(const arc_trigger *options) {
    return arc_find_fault(options, &default_trigger, offsetof(arc_trigger, volley),
                          fault_of_trigger)
        .field;
}

// Copies a struct that may be null, and checks it. `pointers` is as for arc_find_fault.
static arc_fault read_part(void *copy, const void *given, const void *defaults, size_t pointers,
                           arc_fault_finder *find) {
    ARC_TRY_FIELDS(arc_find_fault(given, defaults, pointers, find));
    ARC_TRY_FIELD(size, arc_options_read(copy, given ? given : defaults, defaults));
    return ARC_NO_FAULT;
}

static arc_fault read_course(const arc_kind *kind, uint32_t dimensions, arc_weapon *weapon) {
    arc_tracks *tracks = &weapon->given_tracks;
    ARC_TRY_FIELDS(read_part(&weapon->wave, kind->wave, &default_wave, 0, fault_of_wave));
    ARC_TRY_FIELDS(read_part(&weapon->orbit, kind->orbit, &default_orbit, 0, fault_of_orbit));
    ARC_TRY_FIELDS(read_part(tracks, kind->tracks, &default_tracks, offsetof(arc_tracks, speed),
                             fault_of_tracks));
    if (dimensions == 2) {
        ARC_REQUIRE_FIELD(helix, weapon->wave.helix == 0, ARC_WRONG_DIMENSIONS);
        weapon->wave.axis = weapon->orbit.axis = default_wave.axis;
    }
    weapon->orbit.reserved = 0;
    weapon->orbit_ticks = arc_ticks_from_seconds(weapon->orbit.duration);
    tracks->reserved = NULL;
    weapon->wave_axis = dv_unit_or(dv_widen(weapon->wave.axis), (dvec){0, 0, 1});
    weapon->orbit_axis = dv_unit_or(dv_widen(weapon->orbit.axis), (dvec){0, 0, 1});
    arc_fill_track(&weapon->tracks[ARC_TRACK_SPEED], tracks->speed, tracks->speed_count);
    arc_fill_track(&weapon->tracks[ARC_TRACK_TURN], tracks->turn, tracks->turn_count);
    arc_fill_track(&weapon->tracks[ARC_TRACK_RADIUS], tracks->radius, tracks->radius_count);
    weapon->largest_radius = arc_top_of_track(&weapon->tracks[ARC_TRACK_RADIUS]);
    return ARC_NO_FAULT;
}

static arc_fault read_triggers(const arc_kind *kind, uint32_t dimensions, arc_weapon *weapon) {
    ARC_REQUIRE_FIELD(trigger_count, kind->trigger_count <= ARC_MAX_TRIGGERS, ARC_TOO_LARGE);
    ARC_REQUIRE_FIELD(triggers, kind->triggers || !kind->trigger_count, ARC_NULL_POINTER);
    weapon->trigger_count = kind->trigger_count;
    for (uint32_t i = 0; i < kind->trigger_count; i++) {
        arc_trigger *trigger = &weapon->triggers[i];
        const void *given = (const char *)kind->triggers + (size_t)i * kind->triggers->size;
        uint32_t size;
        arc_copy_bytes(&size, given, sizeof size);
        ARC_REQUIRE_FIELD(size, size == kind->triggers->size, ARC_BAD_SIZE);
        ARC_TRY_FIELDS(read_part(trigger, given, &default_trigger, offsetof(arc_trigger, volley),
                                 fault_of_trigger));
        ARC_TRY_FIELD(volley, arc_volley_read(trigger->volley, &weapon->volleys[i]));
        ARC_REQUIRE_FIELD(volley, dimensions == 3 || arc_volley_is_flat(&weapon->volleys[i]),
                          ARC_WRONG_DIMENSIONS);
        trigger->reserved = NULL;
        weapon->intervals[i] = arc_ticks_from_seconds(trigger->interval);
        weapon->has_apex |= (trigger->on & ARC_ON_APEX) != 0;
        weapon->has_fuses |= weapon->has_apex || trigger->interval > 0 || trigger->near_layers;
        weapon->never_sleeps |= trigger->interval > 0 || trigger->near_layers;
        weapon->near_layers |= trigger->near_layers;
        weapon->near_distance = (float)arc_max(weapon->near_distance, trigger->near_distance);
    }
    return ARC_NO_FAULT;
}

// A beam does not fly, so it refuses whatever only a flight could honour.
static arc_fault fault_of_beam_kind(const arc_kind *kind, const arc_motion *motion,
                                    const arc_steering *steering, const arc_weapon *weapon) {
    for (int layer = 0; layer < ARC_LAYER_COUNT; layer++) {
        ARC_REQUIRE_FIELD(responses,
                          kind->responses[layer] != ARC_RESPONSE_STICK &&
                              kind->responses[layer] != ARC_RESPONSE_PENETRATE,
                          ARC_CONFLICT);
    }
    for (uint32_t i = 0; i < weapon->trigger_count; i++) {
        ARC_REQUIRE_FIELD(triggers,
                          !weapon->has_fuses &&
                              !(weapon->triggers[i].on & (ARC_ON_REST | ARC_ON_SHOT_DOWN)),
                          ARC_CONFLICT);
    }
    ARC_REQUIRE_FIELD(wave, !kind->wave, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(orbit, !kind->orbit, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(speed, !weapon->given_tracks.speed_count, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(tail, kind->tail == 0, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(layer, kind->layer == ARC_NO_LAYER, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(range, kind->range == ARC_MAX_MAGNITUDE, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(measures, !kind->measures, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(inertia, kind->inertia == 0, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(ignoring, kind->ignoring == ARC_IGNORE_FOR_LIFE, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(acceleration, steering->acceleration == 0, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(leads, !steering->leads, ARC_CONFLICT);
    ARC_REQUIRE_FIELD(motion, !arc_has_air_or_fields(motion), ARC_CONFLICT);
    return ARC_NO_FAULT;
}

static arc_fault fault_of_combination(const arc_kind *kind, const arc_motion *motion,
                                      const arc_steering *steering, const arc_weapon *weapon) {
    ARC_REQUIRE_FIELD(acceleration,
                      steering->acceleration == 0 || !weapon->given_tracks.speed_count,
                      ARC_CONFLICT);
    ARC_REQUIRE_FIELD(gravity, !weapon->has_apex || !dv_is_zero(dv_widen(motion->gravity)),
                      ARC_CONFLICT);
    ARC_REQUIRE_FIELD(
        ignoring, kind->ignoring == ARC_IGNORE_FOR_LIFE || weapon->orbit.anchor != ARC_AT_SHOOTER,
        ARC_CONFLICT);
    for (uint32_t i = 0; i < weapon->trigger_count; i++) {
        ARC_REQUIRE_FIELD(
            layer, kind->layer != ARC_NO_LAYER || !(weapon->triggers[i].on & ARC_ON_SHOT_DOWN),
            ARC_CONFLICT);
    }
    return weapon->is_beam ? fault_of_beam_kind(kind, motion, steering, weapon) : ARC_NO_FAULT;
}

arc_fault arc_read_weapon(const arc_kind *kind, const arc_motion *motion,
                          const arc_steering *steering, uint32_t dimensions, arc_weapon *weapon) {
    arc_fill_bytes(weapon, 0, sizeof *weapon);
    weapon->has_wave = kind->wave;
    weapon->has_orbit = kind->orbit;
    weapon->has_tracks = kind->tracks;
    weapon->is_beam = kind->beam;
    ARC_TRY_FIELDS(read_course(kind, dimensions, weapon));
    ARC_TRY_FIELDS(read_triggers(kind, dimensions, weapon));
    ARC_TRY_FIELDS(read_part(&weapon->beam, kind->beam, &default_beam, 0, fault_of_beam));
    weapon->beam.reserved = 0;
    weapon->seeks = steering->seek_layers;
    weapon->guides = steering->leads || steering->homing_delay > 0 ||
                     steering->homing_time < ARC_MAX_MAGNITUDE ||
                     weapon->given_tracks.speed_count || weapon->given_tracks.turn_count;
    weapon->strays = weapon->has_wave || weapon->has_orbit || weapon->has_fuses;
    weapon->never_sleeps |= weapon->given_tracks.radius_count > 0;
    weapon->acts_after_flight =
        kind->trigger_count || kind->beam || kind->tail > 0 || kind->layer != ARC_NO_LAYER;
    return fault_of_combination(kind, motion, steering, weapon);
}

void arc_link_weapon(arc_weapon *weapon, arc_kind *kind) {
    const arc_key **links[ARC_TRACK_COUNT] = {
        &weapon->given_tracks.speed, &weapon->given_tracks.turn, &weapon->given_tracks.radius};
    for (int name = 0; name < ARC_TRACK_COUNT; name++) {
        *links[name] = weapon->tracks[name].count ? weapon->tracks[name].keys : NULL;
    }
    for (uint32_t i = 0; i < weapon->trigger_count; i++) {
        weapon->triggers[i].volley =
            weapon->triggers[i].kind == ARC_NO_KIND ? NULL : &weapon->volleys[i];
    }
    kind->triggers = weapon->trigger_count ? weapon->triggers : NULL;
    kind->wave = weapon->has_wave ? &weapon->wave : NULL;
    kind->orbit = weapon->has_orbit ? &weapon->orbit : NULL;
    kind->tracks = weapon->has_tracks ? &weapon->given_tracks : NULL;
    kind->beam = weapon->is_beam ? &weapon->beam : NULL;
}

arc_status arc_check_children(const arc_weapon *weapon, uint32_t kind_count) {
    for (uint32_t i = 0; i < weapon->trigger_count; i++) {
        if (weapon->triggers[i].kind != ARC_NO_KIND && weapon->triggers[i].kind >= kind_count) {
            return ARC_UNKNOWN_KIND;
        }
    }
    return ARC_OK;
}
