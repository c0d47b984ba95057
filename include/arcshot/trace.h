// Follows a shot along its true curve, to its first hit or through its bounces, before it is fired.
//
//     arc_trace trace;
//     arc_trace_init(&trace, sizeof trace);
//     trace.from = muzzle;
//     trace.velocity = shot.velocity;
//
//     arc_leg leg;
//     arc_trace_scene(scene, &trace, &leg, 1, &count);
//     if (leg.end == ARC_LEG_HIT)
//         show_marker(leg.point, leg.normal);
//
// draw.h turns legs into lines, and query.h traces with your own raycasts in place of a scene.
#ifndef ARCSHOT_TRACE_H
#define ARCSHOT_TRACE_H

#include "arcshot/kind.h"

ARC_BEGIN_DECLARATIONS

// The most sweeps or segments in one trace. Each bounce, engine step and slide step takes a few.
#define ARC_MAX_TRACE_PIECES 2097152u

// A shot to follow. The fields that an arc_kind has too mean the same as there.
typedef struct arc_trace {
    uint32_t size;
    float radius;             // default 0, a point
    arc_vec3 from;            // default the origin
    arc_vec3 velocity;        // at launch; default none
    double time;              // the most seconds to follow it; default 10
    arc_id ignore;            // a collider or a group that it goes through; default none
    uint32_t layers;          // bit n lets it hit layer n; default all
    uint32_t bounce_layers;   // it bounces off these, and the others stop it; default none
    uint32_t max_bounces;     // the contact after these stops it; default ARC_UNLIMITED
    float restitution;        // 0 to 1; default 1
    float friction;           // default 0
    float rest_speed;         // default 0
    double slide_step;        // slides and steering go as with this step, from 1e-6; default 1/60
    const arc_motion *motion; // default null: arc_motion's defaults
    const void *reserved;
    uint32_t penetrate_layers; // it meets these as ARC_RESPONSE_PENETRATE does; default none
    uint32_t max_pierces;      // the collider after these stops it; default ARC_UNLIMITED
    float power;               // default 1
    arc_ignoring ignoring;     // default ARC_IGNORE_FOR_LIFE
    double lag;                // the layers in history.h stand as they did this long ago; default 0
    float inertia;             // it rolls only with a radius; default 0
    float rolling_resistance;  // default 0
} arc_trace;

// How a leg ends.
typedef int32_t arc_leg_end;
enum arc_leg_end_value {
    ARC_LEG_FLYING = 0,  // the time is up; for a first leg, a plain miss
    ARC_LEG_HIT = 1,     // met a collider and did not bounce
    ARC_LEG_BOUNCE = 2,  // the next leg leaves the surface
    ARC_LEG_BEND = 3,    // a slide began, ended or changed course, or steering, air or a field did
    ARC_LEG_RESTED = 4,  // came to rest, so the trace ends here
    ARC_LEG_JAMMED = 5,  // its contacts got it nowhere, so the trace ends here
    ARC_LEG_ENTERED = 6, // hit a collider, and the next leg penetrates it
    ARC_LEG_EXITED = 7,  // came out of one
    ARC_LEG_LODGED = 8   // stopped inside one, so the trace ends here
};

// A smooth stretch of a flight, and what ends it. The fields about the collider are 0 unless that
// is on or in one.
typedef struct arc_leg {
    arc_leg_end end;   // how it ends
    uint32_t sliding;  // 1 if it runs along a surface
    arc_id collider;   // what it met
    uint64_t user;     // the collider's
    double time;       // seconds from the launch to the leg's end
    arc_vec3 position; // of the centre, there
    arc_vec3 velocity; // on arrival, before any bounce
    arc_vec3 point;    // on the collider's surface
    arc_vec3 normal;   // out of the collider, with length 1
    uint32_t layer;    // the collider's
    uint32_t part;     // the tile, edge or triangle; 0 for a shape of one piece

    // The way there. The acceleration fades as e^(-drag t). For an engine's flight this is the
    // smooth curve through the ends of its steps.
    double start_time;
    arc_vec3 start_position, start_velocity, start_acceleration; // at `start_time`
    float drag;                                                  // 1/s

    float thickness; // as in arc_event
    uint32_t reserved[3];
} arc_leg;

// Fills in the defaults. `size` is sizeof *trace.
ARC_API arc_status arc_trace_init(arc_trace *trace, uint32_t size);

// Writes the flight's legs in order; there is one unless it bounces, penetrates or has air or
// fields. `count` gets how many there are, even with ARC_BUFFER_TOO_SMALL, which writes those that
// fit. If all fit, ARC_TRACE_TOO_LONG says that ARC_MAX_TRACE_PIECES cut the last one short, still
// flying. Can also return ARC_DAMPED_TO_REST or ARC_TOO_OLD.
ARC_API arc_status arc_trace_scene(const arc_scene *scene, const arc_trace *trace, arc_leg *legs,
                                   uint32_t capacity, uint32_t *count);

// Traces `count` launches in place of the trace's own, and writes the last leg of each, even with
// ARC_TRACE_TOO_LONG. Every `isa` gives a single trace's bits. Can return ARC_UNSUPPORTED_ISA.
ARC_API arc_status arc_trace_batch(const arc_scene *scene, const arc_trace *trace,
                                   const arc_vec3 *starts, const arc_vec3 *velocities,
                                   uint32_t count, arc_isa isa, arc_leg *last_legs);

ARC_END_DECLARATIONS

#endif
