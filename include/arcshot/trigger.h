// A trigger makes a projectile fire a volley of children, or burst, at some moment of its flight.
// Link an array of them from an arc_kind. The children are born at that moment, and fly the rest of
// the same step.
//
//     arc_trigger split;                    // a cluster shell
//     arc_trigger_init(&split, sizeof split);
//     split.on = ARC_ON_APEX;
//     split.ends = 1;
//     split.kind = bomblets;
//     split.volley = &ring_of_six;
//     shell.triggers = &split;
//     shell.trigger_count = 1;
#ifndef ARCSHOT_TRIGGER_H
#define ARCSHOT_TRIGGER_H

#include "arcshot/volley.h"

ARC_BEGIN_DECLARATIONS

#define ARC_MAX_TRIGGERS 8u     // of one kind
#define ARC_NO_KIND 0xffffffffu // in place of a child's kind

#define ARC_MAX_GENERATIONS 32u // of children of children; a volley past this is a fault
#define ARC_MAX_CHILDREN 65536u // born in one step; likewise

// The bits of a trigger's `on`.
enum arc_occasion_flag {
    ARC_ON_HIT = 1,       // it stops, pierces, sticks, goes in, or meets another projectile
    ARC_ON_BOUNCE = 2,    // it bounces
    ARC_ON_EXPIRY = 4,    // its lifetime or its range ends
    ARC_ON_REST = 8,      // it comes to rest
    ARC_ON_APEX = 16,     // it stops rising against its motion's gravity
    ARC_ON_SHOT_DOWN = 32 // another projectile ends it
};

// Which way a trigger's volley heads. Where there is no surface, the last two take the heading. One
// that stands still heads against its gravity, or else along x.
typedef int32_t arc_facing;
enum arc_facing_value {
    ARC_FACING_HEADING = 0,   // as the parent was flying
    ARC_FACING_NORMAL = 1,    // out of the surface that it struck, or lies on
    ARC_FACING_REFLECTION = 2 // its heading, mirrored in that surface
};

// When a projectile goes off, and what it does then. Give it any of `on`, `interval` and
// `near_layers`. Children take their parent's `user`, `ignore` and own target.
typedef struct arc_trigger {
    uint32_t size;
    uint32_t on;          // any arc_occasion_flag; default none
    double interval;      // it goes off at each multiple of this age, from 0.001; default 0, never
    uint32_t layers;      // only hits and bounces on these count; default all
    uint32_t near_layers; // it goes off once, when its centre first comes near these; default none
    float near_distance;  // how near, to a collider's surface; default 0
    uint32_t ends;        // 1 if the projectile ends as it goes off; default 0
    uint32_t generations; // only one with fewer ancestors goes off; default ARC_UNLIMITED

    float burst_radius;       // it reports each collider or group within this; default 0, none
    uint32_t burst_layers;    // on these; default all
    uint32_t blocking_layers; // unless it is behind one on these; default none

    uint32_t kind;     // of its children, which may be the parent's own; default ARC_NO_KIND
    arc_facing facing; // default ARC_FACING_HEADING
    float inherit;     // the share of the parent's velocity that is added to theirs; default 0

    // Children never meet what their parent struck if that is on these layers, or if they pierce or
    // sense it. Otherwise any that would head into it are mirrored in it. Default none.
    uint32_t through_layers;
    const arc_volley *volley; // default null: arc_volley's defaults, a single shot
    const void *reserved;
} arc_trigger;

// Fills in the defaults. `size` is sizeof *trigger.
ARC_API arc_status arc_trigger_init(arc_trigger *trigger, uint32_t size);

ARC_END_DECLARATIONS

#endif
