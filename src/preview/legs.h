// Joins the runs of a trace into legs. Runs on one curve make one leg.
#ifndef ARC_PREVIEW_LEGS_H
#define ARC_PREVIEW_LEGS_H

#include "arcshot/trace.h"
#include "flight/integrator.h"

typedef struct arc_leg_buffer {
    arc_leg *legs;
    uint32_t capacity;
} arc_leg_buffer;

// What a leg ends on.
typedef struct arc_touched {
    arc_id collider;
    uint64_t user;
    uint32_t layer, part;
    arc_vec3 point, normal;
    float thickness;
} arc_touched;

// The leg that the runs so far have left open.
typedef struct arc_open_leg {
    arc_curve curve;
    double start, end;
    arc_state arrival;
    bool sliding;
    uint32_t closed; // legs before it
    arc_leg last;    // of those
} arc_open_leg;

ARC_INLINE void arc_begin_legs(arc_open_leg *leg, arc_state launch) {
    leg->curve = (arc_curve){.position = launch.position};
    leg->start = leg->end = 0;
    leg->arrival = launch;
    leg->sliding = false;
    leg->closed = 0;
}

// A run from the open leg's end.
typedef struct arc_leg_run {
    const arc_curve *curve;
    double end;
    arc_state arrival;
    double grain;          // the least distance that the finder of contacts can tell
    bool sliding, steered; // or in air
} arc_leg_run;

// Adds the run to the open leg if one curve will do for both, and else to a new one.
void arc_extend_leg(arc_open_leg *leg, const arc_leg_run *run, arc_leg_buffer buffer);

// Writes a leg that follows `curve` from `start` to `end`. Field by field: gcc clears a whole leg
// with a string instruction, which costs more than the rest.
ARC_INLINE void arc_write_leg(arc_leg *leg, arc_leg_end how, const arc_curve *curve, double start,
                              double end, const arc_state *arrival, const arc_touched *surface) {
    leg->end = how;
    leg->sliding = 0;
    leg->collider = surface->collider;
    leg->user = surface->user;
    leg->time = end;
    leg->position = dv_narrow(arrival->position);
    leg->velocity = dv_narrow(arrival->velocity);
    leg->point = surface->point;
    leg->normal = surface->normal;
    leg->layer = surface->layer;
    leg->part = surface->part;
    leg->start_time = start;
    leg->start_position = dv_narrow(curve->position);
    leg->start_velocity = dv_narrow(curve->velocity);
    leg->start_acceleration = dv_narrow(curve->acceleration);
    leg->drag = (float)curve->drag;
    leg->thickness = surface->thickness;
    arc_fill_bytes(leg->reserved, 0, sizeof leg->reserved);
}

// `surface` may be null.
void arc_close_leg(arc_open_leg *leg, arc_leg_end how, const arc_touched *surface,
                   arc_leg_buffer buffer);

#endif
