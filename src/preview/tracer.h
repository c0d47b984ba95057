// The rules of a trace, apart from finding contacts. A tracer plans a run: a stretch of flight that
// only a contact can change. A scene or the host searches the run, and then says that it met
// something or that it ran out, and the tracer plans the next. Runs on one curve make one leg.
#ifndef ARC_PREVIEW_TRACER_H
#define ARC_PREVIEW_TRACER_H

#include "arcshot/trace.h"
#include "flight/integrator.h"
#include "world/response/bounce.h"

// The caller's arc_trace, checked and widened, less its launch.
typedef struct arc_trace_rules {
    arc_stepper stepper;
    arc_grip grip;
    double radius, time, rest_speed, slide_step;
    arc_id ignore;
    uint32_t layers, bounce_layers, max_bounces;
    uint32_t dimensions;
} arc_trace_rules;

// What was touched.
typedef struct arc_touched {
    arc_id collider;
    uint64_t user;
    uint32_t layer, part;
    dvec normal;
    double distance; // from the centre
} arc_touched;

typedef struct arc_run_contact {
    double time; // from the start of the run
    arc_state state;
    arc_touched surface;
    double grain; // the least distance that the finder of contacts can tell
    bool overlap; // the run started inside it
} arc_run_contact;

typedef struct arc_run {
    arc_state launch;
    arc_curve curve; // for an engine's run, the smooth curve through its steps
    double start, end, duration;
    bool stepped; // by an engine
} arc_run;

typedef struct arc_leg_buffer {
    arc_leg *legs;
    uint32_t capacity;
} arc_leg_buffer;

typedef struct arc_tracer {
    arc_trace_rules rules;
    arc_run run;

    // Where the last run ended.
    double time;
    arc_state state;
    arc_footing footing;
    arc_touched surface;
    double grain;
    bool grounded; // a step of a slide has just ended, so the ground must be found again
    bool settling; // and if it is, the projectile is at rest

    // The leg that the runs so far have left open.
    arc_curve leg_curve;
    double leg_start;
    dvec leg_arrival; // its velocity at `time`
    bool leg_sliding;

    uint32_t bounces, contacts_in_place, pieces, leg_count;
    bool done, too_long;
    arc_leg last_leg;
} arc_tracer;

// Checks `given`, and copies it at its full size. A space of 2 `dimensions` has no z.
arc_status arc_trace_read(const arc_trace *given, uint32_t dimensions, arc_trace *trace,
                          arc_trace_rules *rules);

// The rules of a default arc_trace with this `motion`, which may be null.
arc_status arc_trace_rules_for_first_hit(const arc_motion *motion, uint32_t dimensions,
                                         arc_trace_rules *rules);

// Plans the first run, by the tracer's `rules`, which are filled in.
void arc_tracer_launch(arc_tracer *tracer, arc_state launch);

// The state `time` into the run. An engine's velocity is that of the step under way.
arc_state arc_tracer_state(const arc_tracer *tracer, double time);

// These end the run in hand, and write any legs that are then complete.
void arc_tracer_meet(arc_tracer *tracer, const arc_run_contact *met, arc_leg_buffer buffer);
void arc_tracer_run_out(arc_tracer *tracer, arc_leg_buffer buffer);

// Counts a piece of the run that starts at `time`. If it is one too many, the trace ends there, and
// this returns false.
bool arc_tracer_spend(arc_tracer *tracer, double time, arc_leg_buffer buffer);

// A slice of a run in a scene turns by about this many radians, but lasts at least these seconds.
#define ARC_SLICE_TURN 0.5
#define ARC_BRIEFEST_SLICE 0.25

// Tolerances grow with a piece's length, so one that starts `time` into a run lasts at most this.
ARC_INLINE double arc_longest_piece(double time) { return 1 + 4 * time; }

// The status of a finished trace whose legs went to a buffer of `capacity`.
ARC_INLINE arc_status arc_tracer_status(const arc_tracer *tracer, uint32_t capacity) {
    if (tracer->leg_count > capacity) {
        return ARC_BUFFER_TOO_SMALL;
    }
    return tracer->too_long ? ARC_TRACE_TOO_LONG : ARC_OK;
}

// Searches a scene until the trace is done.
void arc_tracer_search(arc_tracer *tracer, const arc_scene *scene, arc_leg_buffer buffer);

#endif
