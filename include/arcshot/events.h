// What happened in a step. Events are ordered by projectile id, which is by kind and then oldest
// first, and each projectile's are ordered by time.
#ifndef ARCSHOT_EVENTS_H
#define ARCSHOT_EVENTS_H

#include "arcshot/base.h"

ARC_BEGIN_DECLARATIONS

// What happened to a projectile.
typedef int32_t arc_event_type;
enum arc_event_type_value {
    ARC_EVENT_HIT = 0,           // met a collider and did not bounce
    ARC_EVENT_BOUNCE = 1,        // bounced off a collider
    ARC_EVENT_RESTED = 2,        // came to rest
    ARC_EVENT_EXPIRED = 3,       // its lifetime or range ended, or its script said <vanish>
    ARC_EVENT_OUT_OF_BOUNDS = 4, // ended the step outside the world's bounds
    ARC_EVENT_JAMMED = 5,  // got nowhere or made ARC_MAX_CONTACTS bounces; the step's travel ends
    ARC_EVENT_SENSED = 6,  // entered a collider that it senses
    ARC_EVENT_CRUSHED = 7, // colliders closed on it and left no way out; follows a jam
    ARC_EVENT_FAULT = 8,   // of an emitter, a script or a trigger; see arc_world_emitter_fault
    ARC_EVENT_EXITED = 9,  // came out of a collider that it penetrated
    ARC_EVENT_LODGED = 10, // stopped inside one
    ARC_EVENT_TRIGGERED = 11,   // its trigger with the index `part` went off
    ARC_EVENT_BURST = 12,       // its burst reached a collider; `position` is the burst's centre
    ARC_EVENT_INTERCEPTED = 13, // met a projectile, which `collider` and `collider_user` name
    ARC_EVENT_SHOT_DOWN = 14,   // was ended by one, named likewise
    ARC_EVENT_WRAPPED = 15      // left the world's bounds at `position`, and came back at `point`
};

// One thing that happened. The fields about the collider are 0 where there is none. For one of the
// host's own (step.h), `collider` is 0 and `collider_user` is its key.
typedef struct arc_event {
    arc_event_type type;      // what happened
    uint32_t ended;           // 1 if the projectile is gone, and its id stale
    arc_id projectile;        // to which
    arc_id collider;          // what it met
    uint64_t projectile_user; // the projectile's user data
    uint64_t collider_user;   // the collider's user data
    double time; // seconds from the start of the step; negative within the age it spawned with
    arc_vec3 position; // of the projectile's centre
    arc_vec3 velocity; // on arrival, before any bounce
    arc_vec3 point;    // on the collider's surface
    arc_vec3 normal;   // out of the collider, with length 1
    uint32_t kind;     // the projectile's
    uint32_t layer;    // the collider's
    uint32_t part;     // the tile, edge or triangle; 0 for a shape of one piece
    float thickness;   // of the collider along its way, up to where it exited or lodged; else 0
} arc_event;

// More about an event of a projectile whose kind `measures`.
typedef struct arc_event_details {
    arc_id stuck_to; // the scene's collider that it followed as it expired or left the bounds, or 0
    float age;       // seconds of its own time
    float distance;  // that it had flown, along its path
    uint32_t reserved[4];
} arc_event_details;

// A view of events that the world owns. In C, `items[i]` is the i-th: an event never grows.
typedef struct arc_events {
    const arc_event *items; // in order
    uint32_t count;         // in `items`
    uint32_t stride;        // bytes from one to the next
    uint32_t dropped;       // how many more there were; see ARC_EVENTS_DROPPED
    uint32_t reserved;
} arc_events;

ARC_END_DECLARATIONS

#endif
