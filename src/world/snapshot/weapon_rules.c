#include "world/snapshot/weapon_rules.h"

// These stretches of the structs are saved as their 32-bit numbers, in order.
#define SAVED_GUIDANCE_BYTES 24u
#define SAVED_WAVE_BYTES 32u
#define SAVED_TRIGGER_BYTES 48u
#define SAVED_VOLLEY_BYTES 88u
_Static_assert(sizeof(arc_steering) - offsetof(arc_steering, leads) == SAVED_GUIDANCE_BYTES &&
                   sizeof(arc_wave) == SAVED_WAVE_BYTES &&
                   offsetof(arc_trigger, volley) - offsetof(arc_trigger, layers) ==
                       SAVED_TRIGGER_BYTES &&
                   offsetof(arc_volley, seed) == SAVED_VOLLEY_BYTES && sizeof(arc_key) == 16,
               "a new member needs a new version of the section");

#define BYTES_FROM(pointer, type, member) ((char *)(pointer) + offsetof(type, member))

enum saved_part {
    SAVED_WAVE = 1,
    SAVED_ORBIT = 2,
    SAVED_TRACKS = 4,
    SAVED_BEAM = 8
};

static void put_course(arc_writer *writer, const arc_weapon *weapon) {
    const arc_orbit *orbit = &weapon->orbit;
    if (weapon->has_wave) {
        arc_put_numbers(writer, &weapon->wave, SAVED_WAVE_BYTES);
    }
    if (weapon->has_orbit) {
        arc_put_double(writer, orbit->duration);
        arc_put_pair(writer, arc_float_bits(orbit->radius), (uint32_t)orbit->anchor);
        arc_put_row(writer, orbit->axis, orbit->angular_speed);
    }
    for (int name = 0; weapon->has_tracks && name < ARC_TRACK_COUNT; name++) {
        arc_put(writer, weapon->tracks[name].count);
        arc_put_numbers(writer, weapon->tracks[name].keys,
                        weapon->tracks[name].count * sizeof(arc_key));
    }
}

static void get_course(arc_reader *reader, arc_weapon *parts) {
    arc_orbit *orbit = &parts->orbit;
    uint32_t *const counts[ARC_TRACK_COUNT] = {&parts->given_tracks.speed_count,
                                               &parts->given_tracks.turn_count,
                                               &parts->given_tracks.radius_count};
    uint32_t pair[2];
    if (parts->has_wave) {
        arc_get_numbers(reader, &parts->wave, SAVED_WAVE_BYTES);
    }
    if (parts->has_orbit) {
        orbit->duration = arc_get_double(reader);
        arc_get_pair(reader, &pair[0], &pair[1]);
        orbit->radius = arc_float_from_bits(pair[0]);
        orbit->anchor = (arc_attachment)pair[1];
        orbit->angular_speed = arc_get_row(reader, &orbit->axis);
    }
    for (int name = 0; parts->has_tracks && name < ARC_TRACK_COUNT; name++) {
        const uint64_t count = arc_get(reader);
        reader->spoiled |= count > ARC_MAX_KIND_KEYS;
        *counts[name] = parts->tracks[name].count = reader->spoiled ? 0 : (uint32_t)count;
        arc_get_numbers(reader, parts->tracks[name].keys, *counts[name] * sizeof(arc_key));
    }
    parts->wave.size = sizeof parts->wave;
    orbit->size = sizeof *orbit;
    parts->given_tracks.size = sizeof parts->given_tracks;
}

void arc_put_weapon(arc_writer *writer, const arc_rules *rules) {
    const arc_weapon *weapon = rules->weapon;
    const arc_beam *beam = &weapon->beam;
    arc_put_numbers(writer, BYTES_FROM(&rules->steering, arc_steering, leads),
                    SAVED_GUIDANCE_BYTES);
    arc_put_pair(writer, arc_float_bits(rules->kind.tail), rules->kind.layer);
    arc_put_pair(writer,
                 (uint32_t)(weapon->has_wave * SAVED_WAVE | weapon->has_orbit * SAVED_ORBIT |
                            weapon->has_tracks * SAVED_TRACKS | weapon->is_beam * SAVED_BEAM),
                 weapon->trigger_count);
    put_course(writer, weapon);
    if (weapon->is_beam) {
        arc_put_pair(writer, arc_float_bits(beam->length), (uint32_t)beam->anchor);
        arc_put_double(writer, beam->warning);
        arc_put_double(writer, beam->fading);
        arc_put_double(writer, beam->interval);
    }
    for (const arc_trigger *trigger = weapon->triggers;
         trigger < weapon->triggers + weapon->trigger_count; trigger++) {
        arc_put(writer, trigger->on);
        arc_put_double(writer, trigger->interval);
        arc_put_numbers(writer, BYTES_FROM(trigger, arc_trigger, layers), SAVED_TRIGGER_BYTES);
        if (trigger->volley) {
            arc_put_numbers(writer, trigger->volley, SAVED_VOLLEY_BYTES);
            arc_put(writer, trigger->volley->seed);
        }
    }
}

static void get_trigger(arc_reader *reader, arc_trigger *trigger, arc_volley *volley) {
    trigger->size = sizeof *trigger;
    trigger->on = (uint32_t)arc_get(reader);
    trigger->interval = arc_get_double(reader);
    arc_get_numbers(reader, BYTES_FROM(trigger, arc_trigger, layers), SAVED_TRIGGER_BYTES);
    if (trigger->kind != ARC_NO_KIND) {
        arc_get_numbers(reader, volley, SAVED_VOLLEY_BYTES);
        volley->size = sizeof *volley;
        volley->seed = arc_get(reader);
    }
}

void arc_get_weapon(arc_reader *reader, arc_kind *kind, arc_steering *steering, arc_weapon *parts) {
    arc_beam *beam = &parts->beam;
    uint32_t pair[2];
    arc_fill_bytes(parts, 0, sizeof *parts);
    arc_get_numbers(reader, BYTES_FROM(steering, arc_steering, leads), SAVED_GUIDANCE_BYTES);
    arc_get_pair(reader, &pair[0], &kind->layer);
    kind->tail = arc_float_from_bits(pair[0]);
    arc_get_pair(reader, &pair[0], &pair[1]);
    parts->has_wave = pair[0] & SAVED_WAVE;
    parts->has_orbit = pair[0] & SAVED_ORBIT;
    parts->has_tracks = pair[0] & SAVED_TRACKS;
    parts->is_beam = pair[0] & SAVED_BEAM;
    reader->spoiled |= pair[1] > ARC_MAX_TRIGGERS;
    kind->trigger_count = parts->trigger_count = reader->spoiled ? 0 : pair[1];
    get_course(reader, parts);
    if (parts->is_beam) {
        arc_get_pair(reader, &pair[0], &pair[1]);
        *beam = (arc_beam){.size = sizeof *beam,
                           .length = arc_float_from_bits(pair[0]),
                           .anchor = (arc_attachment)pair[1]};
        beam->warning = arc_get_double(reader);
        beam->fading = arc_get_double(reader);
        beam->interval = arc_get_double(reader);
    }
    for (uint32_t i = 0; i < parts->trigger_count; i++) {
        get_trigger(reader, &parts->triggers[i], &parts->volleys[i]);
    }
    arc_link_weapon(parts, kind);
}
