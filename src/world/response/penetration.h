// Penetration: what a shot does on striking a material, and its way through.
//
// A shot remembers each collider that it goes into, so sweeps leave that out. While its centre is
// within any, it flies *passages*: straight segments, free of the pull, on which their resistances
// add up. Each is planned afresh from the colliders' chords, and swept like any other segment.
// Copies of a collider on other layers add nothing.
#ifndef ARC_WORLD_PENETRATION_H
#define ARC_WORLD_PENETRATION_H

#include "world/response/bounce.h"
#include "world/response/pierce_memory.h"
#include "world/response/resistance.h"

// Where a shot has come out of a collider, or has lodged in it.
typedef struct arc_passage_end {
    const arc_body *body;
    uint32_t part;
    dvec normal; // out of the collider: there, or for one that lodges where it went in
    double thickness;
    bool lodges;
} arc_passage_end;

typedef enum arc_strike_type {
    ARC_STRIKE_STOPS, // nothing is changed
    ARC_STRIKE_RICOCHETS,
    ARC_STRIKE_ENTERS,
    ARC_STRIKE_CROSSES // a surface with no inside, and at once comes out or lodges
} arc_strike_type;

typedef struct arc_strike {
    arc_strike_type type;
    bool is_news;        // it is a hit to report; see arc_enter_collider
    arc_passage_end end; // if it crosses
} arc_strike;

// Acts on a contact with a layer that the particle penetrates.
arc_strike arc_strike_material(const arc_media *media, const arc_impact *impact,
                               const arc_contact *contact, bool may_ricochet,
                               arc_particle *particle);

typedef struct arc_passage {
    dvec frame; // the velocity of the collider, as the particle takes it
    arc_resistance resistance;
    double length; // through the collider
    bool lodges;   // at the end
} arc_passage;

// A passage as a segment to sweep. It goes at an even speed, so only its end is exactly on time.
typedef struct arc_passage_plan {
    double duration; // in the world's seconds
    dvec travel;
    double radius; // a little less than its own, so that it does not trip on a floor that it skims
} arc_passage_plan;

// Plans a passage of at most `longest` seconds. False if the particle is in nothing, and is then no
// longer `penetrating`. The memory may be null.
bool arc_plan_passage(const arc_media *media, const arc_collider_time *when, double longest,
                      arc_particle *particle, arc_passage *passage, arc_passage_plan *plan);

// A `fraction` of the way along a passage that began with `velocity`.
dvec arc_velocity_in_passage(const arc_passage *passage, dvec velocity, double fraction);

// As much of a passage as was flown.
typedef struct arc_passage_flown {
    const arc_passage *passage;
    dvec velocity; // at the start
    dvec ends[2];
    double moments[2];
    bool is_whole;
    uint32_t next_key; // 0 at first
} arc_passage_flown;

// Gives each collider that it has left in turn, or the one that it has lodged in. False once there
// are no more.
bool arc_next_passage_end(const arc_media *media, arc_passage_flown *flown, arc_passage_end *end);

#endif
