// A projectile's memory of what it has pierced or sensed, which keeps it from reporting that again,
// and of what is passing over it after a squeeze. A collider is forgotten when the projectile is
// out of it, unless that is reported once per life.
#ifndef ARC_WORLD_PIERCE_MEMORY_H
#define ARC_WORLD_PIERCE_MEMORY_H

#include "arcshot/kind.h"
#include "collision/containment.h"
#include "collision/sweep.h"
#include "world/response/rules.h"

typedef struct arc_pierce_memory {
    uint16_t count;

    // It may be inside colliders that it has had no room for. So an overlap is no news, and only a
    // way in is reported. The second says that this was still so in the step in hand.
    bool overflowed, overflows;
    uint32_t keys[ARC_MAX_REMEMBERED]; // oldest first
} arc_pierce_memory;

// What a projectile goes through, and by which rules.
typedef struct arc_media {
    const arc_scene *scene;
    const arc_contact_rules *rules;
    arc_pierce_memory *memory;
} arc_media;

ARC_INLINE size_t arc_memory_bytes(const arc_pierce_memory *memory) {
    return offsetof(arc_pierce_memory, keys) + memory->count * sizeof(uint32_t);
}

// The key of one of the host's colliders.
uint32_t arc_host_collider_key(uint64_t name);

// At the start of a step. One that is not `in_use` holds nothing of this projectile's.
ARC_INLINE void arc_open_memory(arc_pierce_memory *memory, bool in_use) {
    if (!in_use) {
        memory->count = 0;
        memory->overflowed = false;
    }
    memory->overflows = false;
}

// Before each new sweep.
ARC_INLINE void arc_note_overflow(arc_pierce_memory *memory) {
    memory->overflowed |= memory->overflows;
}

// Whether a contact with a collider that it goes through is one that it may have reported before.
ARC_INLINE bool arc_is_old_news(const arc_pierce_memory *memory, arc_contact_type type) {
    return memory->overflowed && type == ARC_CONTACT_OVERLAP;
}

// A group is remembered by its number, which no collider's key is. Sensing it and hitting it are
// remembered apart, so that a graze does not hide a hit.
ARC_INLINE uint32_t arc_group_key(uint32_t group, arc_response response) {
    _Static_assert(2 * ARC_MAX_GROUP < ARC_MAX_COLLIDERS, "a group has two keys");
    return response == ARC_RESPONSE_SENSE ? group + ARC_MAX_GROUP + 1 : group;
}

// Whether a copy of the body on one of `layers` is among the first `count` keys.
bool arc_recalls_copy(const arc_media *media, const arc_body *body, uint32_t layers,
                      uint32_t count);

// Whether it has reported another part of the body's group, or of scenery a copy, with such a
// response. `body` is null for the host's.
ARC_INLINE bool arc_recalls_group(const arc_media *media, const arc_body *body,
                                  arc_response response) {
    const arc_pierce_memory *memory = media->memory;
    const uint32_t group = body ? arc_group_of(body) : 0;
    if (group && arc_is_scenery(body)) {
        const arc_contact_rules *rules = media->rules;
        const uint32_t alike = response == ARC_RESPONSE_SENSE
                                   ? rules->sensing_layers
                                   : rules->piercing_layers | rules->penetrating_layers;
        return arc_recalls_copy(media, body, alike, memory->count);
    }
    bool recalls = false;
    for (uint32_t i = 0; group && i < memory->count; i++) {
        recalls |= memory->keys[i] == arc_group_key(group, response);
    }
    return recalls;
}

// Whether a projectile goes through the collider of a contact, to which it has that `response`.
ARC_INLINE bool arc_goes_through(const arc_media *media, const arc_sweep *sweep,
                                 const arc_contact *contact, const arc_body *body, uint32_t layer,
                                 arc_response response) {
    return sweep->passing.layers >> layer & 1 && contact->type != ARC_CONTACT_STALL &&
           (response != ARC_RESPONSE_STOP || arc_is_old_news(media->memory, contact->type) ||
            arc_recalls_group(media, body, response));
}

// It takes the place of the oldest if there is no room.
void arc_remember_key(arc_pierce_memory *memory, uint32_t key);

// Counts and remembers a collider that a projectile pierces, penetrates or senses, by its `key`.
// Returns whether that is news, and so raises an event.
ARC_INLINE bool arc_enter_collider(const arc_media *media, const arc_body *body, uint32_t key,
                                   arc_contact_type type, arc_response response,
                                   uint32_t *pierces) {
    arc_pierce_memory *memory = media->memory;
    const bool is_news =
        !arc_is_old_news(memory, type) && !arc_recalls_group(media, body, response);
    *pierces += is_news && response != ARC_RESPONSE_SENSE;
    if (!arc_is_old_news(memory, type) || memory->count < ARC_MAX_REMEMBERED) {
        arc_remember_key(memory, key);
    } else {
        memory->overflows = true;
    }
    if (is_news && body && arc_group_of(body) && !arc_is_scenery(body)) {
        arc_remember_key(memory, arc_group_key(arc_group_of(body), response));
    }
    return is_news;
}

// The body that a key names. Null for a group, one of the host's, or one that has been removed.
ARC_INLINE const arc_body *arc_body_of_key(const arc_scene *scene, uint32_t key) {
    const uint32_t slot = arc_slot_of(key);
    const arc_body *body = slot < scene->slot_count ? &scene->bodies[slot] : NULL;
    return body && body->id && arc_collider_key(body->id) == key ? body : NULL;
}

// Has the sweep go on through a contact, so that searching it again finds the next.
ARC_INLINE void arc_sweep_past(const arc_pierce_memory *memory, arc_sweep *sweep,
                               const arc_contact *contact) {
    if (contact->slot != ARC_NO_SLOT) {
        sweep->passing.from = contact->order + 1;
    }
    sweep->passing.count = memory->count;
}

// A projectile is out of a collider once a sphere of this radius is. The margin keeps one that has
// only just touched, or skims along, from entering twice.
ARC_INLINE double arc_leaving_radius(dvec position, double radius, double travel) {
    return radius + 4 * arc_ulp(dv_largest(position) + radius + travel);
}

// Forgets the scene's colliders on `layers` that a sphere is out of, and with `groups`, the groups.
// Returns whether each that is left can be entered only once in a sweep.
bool arc_forget_left_behind(arc_pierce_memory *memory, const arc_scene *scene,
                            const arc_sphere_at *sphere, uint32_t layers, bool groups);

// A collider of many parts can be entered twice in one sweep. Of those on `layers`, this forgets
// the first that is left before the fraction `until`, with its copies, and returns whether there
// was one. The sweep is then searched again.
bool arc_forget_on_sweep(arc_pierce_memory *memory, const arc_scene *scene, arc_sweep *sweep,
                         uint32_t layers, double radius, double until);

// The host's colliders cannot be tested for overlap. So each is doubted at the start of a step, and
// forgotten at its end unless the host has reported it again.
void arc_doubt_host_keys(arc_pierce_memory *memory);
void arc_trust_host_keys(arc_pierce_memory *memory);
bool arc_recalls_host_key(arc_pierce_memory *memory, uint64_t name);
void arc_forget_doubted_keys(arc_pierce_memory *memory);

#endif
