// A wave is a few hundred projectiles that the first stage noticed, gathered from any of a task's
// blocks so that the later stages fill their lanes. It flies them a leg at a time:
//
//   sift.c       pairs each leg with the primitives that it may touch
//   shortcut.c   solves those pairs exactly; each bounce makes a leg for the next turn
//   landing.c    writes the results back, and raises the events in order
//
// Nothing changes before the landing. So whatever proves too hard for the lanes is just marked, and
// travel.h flies it from its start.
#ifndef ARC_WORLD_WAVE_H
#define ARC_WORLD_WAVE_H

#include "world/step/integrate.h"

#define ARC_WAVE_FLIGHTS 512u
#define ARC_WAVE_CONTACTS 256u
#define ARC_WAVE_TURNS 8u // a projectile with more legs than this is hard

// Leg n is flight n's first. After those, leg ARC_WAVE_FLIGHTS + n follows contact n.
#define ARC_WAVE_LEGS (ARC_WAVE_FLIGHTS + ARC_WAVE_CONTACTS)
#define ARC_PADDED_CONTACTS (ARC_WAVE_CONTACTS + ARC_MAX_LANES)

typedef struct arc_leg_marks {
    uint32_t words[ARC_WAVE_LEGS / 32];
} arc_leg_marks;

// The legs that are flown in one turn. `first` is a multiple of ARC_MAX_LANES.
typedef struct arc_turn {
    uint32_t first, end;
    arc_pace pace; // from the second half of a leg's row to its chord
} arc_turn;

// A leg, and a primitive that it may touch.
typedef struct arc_nominee {
    arc_id collider; // the proxy's
    uint32_t leg, proxy, part;
} arc_nominee;

typedef struct arc_nominees {
    uint32_t count;
    arc_nominee items[ARC_WAVE_CONTACTS];
} arc_nominees;

// What an event says of a contact, in the event's own order.
typedef struct arc_sight {
    arc_vec3 position, velocity, point, normal;
} arc_sight;

typedef struct arc_contacts {
    _Alignas(64) double time[ARC_PADDED_CONTACTS], fraction[ARC_PADDED_CONTACTS];
    double position[3][ARC_PADDED_CONTACTS], velocity[3][ARC_PADDED_CONTACTS]; // after a bounce
    arc_sight sights[ARC_PADDED_CONTACTS];
    float endings[8 * ARC_PADDED_CONTACTS]; // rows: the state at the end of the leg that follows
    uint32_t proxies[ARC_PADDED_CONTACTS], slots[ARC_PADDED_CONTACTS], parts[ARC_PADDED_CONTACTS];
    uint32_t count;
} arc_contacts;

typedef struct arc_wave {
    // Rows: a first leg's position and velocity, and a later leg's position and chord.
    _Alignas(64) float legs[8 * (ARC_WAVE_LEGS + ARC_MAX_LANES)];
    arc_contacts contacts;

    arc_trip trip;
    arc_stride stride;
    arc_block *const *blocks;
    bool may_yield;
    bool out_of_room, asked_host; // either leaves some projectiles waiting
    bool overflowed;              // it has too many contacts, and must be flown in parts

    uint32_t flight_count;
    uint32_t places[ARC_WAVE_FLIGHTS + ARC_MAX_LANES]; // counted from the first of `blocks`
    arc_leg_marks unflown;                             // the first stage never had these
    arc_leg_marks slow;                                // or found that they may have come to rest

    uint16_t next_leg[ARC_WAVE_LEGS]; // 0 unless it ends on a contact
    arc_leg_marks live;               // those that are to be flown
    arc_leg_marks hard;
    arc_leg_marks eventful; // hard, ended on a contact, or out of bounds

    arc_nominees candidates[ARC_PRIMITIVE_POLYGON]; // by type
} arc_wave;

// Flies and lands all the flights, and leaves the wave empty.
void arc_wave_fly(arc_wave *wave);

// The stages.
void arc_wave_sift(arc_wave *wave, const arc_turn *turn);
void arc_wave_solve(arc_wave *wave, const arc_turn *turn);
void arc_wave_land(arc_wave *wave);

// Whether this kind of projectile, in this world, has any contact solved in lanes.
bool arc_shortcuts_apply(const arc_trip *trip);

ARC_INLINE bool arc_leg_is(const arc_leg_marks *marks, uint32_t leg) {
    return marks->words[leg / 32] >> leg % 32 & 1;
}

ARC_INLINE void arc_mark_leg(arc_leg_marks *marks, uint32_t leg) {
    marks->words[leg / 32] |= 1u << leg % 32;
}

// `legs` has a bit for each leg from `first` on, within one word.
ARC_INLINE void arc_give_up_on(arc_wave *wave, uint32_t first, uint32_t legs) {
    wave->hard.words[first / 32] |= legs << first % 32;
    wave->eventful.words[first / 32] |= legs << first % 32;
}

ARC_INLINE arc_pool_slot arc_wave_spot(const arc_wave *wave, uint32_t flight) {
    const uint32_t place = wave->places[flight];
    return (arc_pool_slot){wave->blocks[place / ARC_BLOCK_SIZE], place % ARC_BLOCK_SIZE};
}

ARC_INLINE arc_kinetics arc_state_in_row(const float *rows, uint32_t number, uint32_t dimensions) {
    const float *row = rows + number * ARC_STATE_FLOATS(dimensions);
    return dimensions == 3 ? (arc_kinetics){{row[0], row[1], row[2]}, {row[3], row[4], row[5]}}
                           : (arc_kinetics){{row[0], row[1], 0}, {row[2], row[3], 0}};
}

#endif
