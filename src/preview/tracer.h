// A trace, apart from finding contacts. A tracer plans a run: a stretch of flight that only a
// contact can change. A scene or the host searches the run, and then says that it met something or
// that it ran out, and the tracer plans the next by the world's own response rules.
#ifndef ARC_PREVIEW_TRACER_H
#define ARC_PREVIEW_TRACER_H

#include "collision/manifold.h"
#include "preview/legs.h"
#include "preview/trace_rules.h"
#include "world/response/slide_history.h"

typedef struct arc_run_contact {
    double time; // from the start of the run
    arc_state state;
    arc_contact contact; // its slot is ARC_NO_SLOT for the host's
    arc_touched surface;
    double grain; // the least distance that the finder of contacts can tell
} arc_run_contact;

typedef struct arc_run {
    arc_state launch;
    arc_curve curve;   // for an engine's run, the smooth curve through its steps
    dvec acceleration; // a slide's velocity follows this, as its curve is bent to keep to the
                       // surfaces
    double start, end, duration;
    double radius;     // to search with
    bool stepped;      // by an engine
    bool in_air;       // it is a piece of flight/air/flight.h, with `acceleration` as its bend
    dvec end_velocity; // of that piece
    dvec end_spin;
} arc_run;

typedef enum arc_tracer_phase {
    ARC_TRACER_DONE,
    ARC_TRACER_SWEEPS, // it waits for arc_tracer_meet or arc_tracer_run_out
    ARC_TRACER_PROBES  // it is in contact, and waits for arc_tracer_support
} arc_tracer_phase;

typedef struct arc_tracer {
    arc_trace_rules rules;
    const arc_scene *scene; // null for the host's colliders
    arc_tracer_phase phase;
    arc_run run;

    // Where the last run ended.
    double time;
    double life_left, latest; // of its own time; and of the trace's, before fields moved its death
    arc_particle particle;
    arc_slide_history history;
    arc_touched surface; // the last that it touched
    double grain;
    double step_start, step_end; // of the step that it is in; slides and steering go by steps

    arc_open_leg leg;
    uint32_t contacts_in_place, pieces;
    uint32_t slides; // planned in this step
    bool too_long;
} arc_tracer;

// Plans the first run, by the tracer's `rules` and `scene`, which are filled in.
void arc_tracer_launch(arc_tracer *tracer, arc_state launch);

// The state `time` into the run. An engine's velocity is that of the step under way.
arc_state arc_tracer_state(const arc_tracer *tracer, double time);

// These go on to the next phase, and write any legs that are then complete. `skin` is the host's,
// or 0.
void arc_tracer_meet(arc_tracer *tracer, const arc_run_contact *met, arc_leg_buffer buffer);
void arc_tracer_run_out(arc_tracer *tracer, arc_leg_buffer buffer);
void arc_tracer_support(arc_tracer *tracer, arc_manifold *manifold, double skin,
                        arc_leg_buffer buffer);

// The steps of those first two, for a search that does more between them. The first takes the
// tracer `time` into its run. The next two go on from a contact there, or from the run's end.
void arc_tracer_arrive(arc_tracer *tracer, double time, arc_state state, arc_leg_buffer buffer);
void arc_tracer_respond(arc_tracer *tracer, const arc_run_contact *met, arc_leg_buffer buffer);
void arc_tracer_end_run(arc_tracer *tracer, arc_leg_buffer buffer);

// These are for passages.c. The last replaces whatever is planned with a straight run.
arc_impact arc_tracer_impact(const arc_tracer *tracer, const arc_run_contact *met);
void arc_tracer_plan(arc_tracer *tracer);
void arc_tracer_go_straight(arc_tracer *tracer, double duration, dvec travel, double radius);

// Counts a piece of the run that starts at `time`. If it is one too many, the trace ends there, and
// this returns false.
bool arc_tracer_spend(arc_tracer *tracer, double time, arc_leg_buffer buffer);

// Tolerances grow with a piece's length, so one that starts `time` into a run lasts at most this.
ARC_INLINE double arc_longest_piece(double time) { return 1 + 4 * time; }

// The status of a finished trace whose legs went to a buffer of `capacity`.
ARC_INLINE arc_status arc_tracer_status(const arc_tracer *tracer, uint32_t capacity) {
    if (tracer->leg.closed > capacity) {
        return ARC_BUFFER_TOO_SMALL;
    }
    return tracer->too_long ? ARC_TRACE_TOO_LONG : ARC_OK;
}

#endif
