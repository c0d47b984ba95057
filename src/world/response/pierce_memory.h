// A projectile's memory of what it has pierced or sensed, which keeps it from reporting that again,
// and of what is passing over it after a squeeze. A collider is forgotten when the projectile is
// out of it, unless that is reported once per life.
#ifndef ARC_WORLD_PIERCE_MEMORY_H
#define ARC_WORLD_PIERCE_MEMORY_H

#include "arcshot/kind.h"
#include "collision/sweep.h"

typedef struct arc_pierce_memory {
    uint16_t count;

    // It may be inside colliders that it has had no room for. So an overlap is no news, and only a
    // way in is reported. The second says that this was still so in the step in hand.
    bool overflowed, overflows;
    uint32_t keys[ARC_MAX_REMEMBERED]; // oldest first
} arc_pierce_memory;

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

// Whether a projectile goes through the collider of a contact, to which it has that `response`.
ARC_INLINE bool arc_goes_through(const arc_pierce_memory *memory, const arc_sweep *sweep,
                                 const arc_contact *contact, uint32_t layer,
                                 arc_response response) {
    return sweep->passing.layers >> layer & 1 && contact->type != ARC_CONTACT_STALL &&
           (response != ARC_RESPONSE_STOP || arc_is_old_news(memory, contact->type));
}

// It takes the place of the oldest if there is no room.
void arc_remember_key(arc_pierce_memory *memory, uint32_t key);

// Counts and remembers a collider that a projectile pierces or senses. Returns whether that is
// news, and so raises an event.
ARC_INLINE bool arc_enter_collider(arc_pierce_memory *memory, uint32_t key, arc_contact_type type,
                                   arc_response response, uint32_t *pierces) {
    const bool is_news = !arc_is_old_news(memory, type);
    *pierces += is_news && response == ARC_RESPONSE_PIERCE;
    if (is_news || memory->count < ARC_MAX_REMEMBERED) {
        arc_remember_key(memory, key);
    } else {
        memory->overflows = true;
    }
    return is_news;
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

// Forgets the scene's colliders on `layers` that a sphere is out of. Returns whether all that are
// left are convex colliders of the scene's, which one sweep can enter only once.
bool arc_forget_left_behind(arc_pierce_memory *memory, const arc_scene *scene, const dvec *position,
                            double radius, double moment, uint32_t layers);

// A collider of many parts can be entered twice in one sweep. This forgets the first that is left
// before the fraction `until`, and returns whether there was one. The sweep is then searched again.
bool arc_forget_on_sweep(arc_pierce_memory *memory, const arc_scene *scene, arc_sweep *sweep,
                         double radius, double until);

// The host's colliders cannot be tested for overlap. So each is doubted at the start of a step, and
// forgotten at its end unless the host has reported it again.
void arc_doubt_host_keys(arc_pierce_memory *memory);
void arc_trust_host_keys(arc_pierce_memory *memory);
bool arc_recalls_host_key(arc_pierce_memory *memory, uint64_t name);
void arc_forget_doubted_keys(arc_pierce_memory *memory);

#endif
