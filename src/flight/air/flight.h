// A flight through air and fields, as a series of pieces. Each is one Runge-Kutta step, as long as
// its error allows, and ends at any field's surface. A parabola joins its ends and stays close to
// the true curve, so that whatever sweeps, casts or draws a curve can take a piece as it is.
#ifndef ARC_FLIGHT_AIR_FLIGHT_H
#define ARC_FLIGHT_AIR_FLIGHT_H

#include "flight/air/medium.h"

// Velocity and spin are per second of the shot's own time, as are the times below.
typedef struct arc_air_state {
    dvec position, velocity, spin;
} arc_air_state;

typedef struct arc_air_piece {
    double duration;
    dvec bend; // the parabola's acceleration; it leaves at the shot's velocity
    arc_air_state end;
} arc_air_piece;

// One step of just this length, whatever its error. It gives the state within a piece.
arc_air_piece arc_air_step(const arc_medium *medium, const arc_air_state *start, double duration);

// The next piece, of `longest` seconds at most. `medium` is the model's at the start. A
// `strictness` of 1 keeps to 1 mm per 100 m, and 8 makes the pieces about half as long.
arc_air_piece arc_next_air_piece(const arc_air_model *model, const arc_medium *medium,
                                 const arc_air_state *start, double longest, double strictness);

// Takes all of `duration` at once, stably but only to first order. It is for a flight that has used
// up its pieces. Its `bend` gives the right end, and nothing more.
arc_air_piece arc_rough_air_piece(const arc_medium *medium, const arc_air_state *start,
                                  double duration);

// The velocity a `share` of the way through a piece that began at `start`, from the cubic through
// its ends.
ARC_INLINE dvec arc_velocity_in_piece(dvec start, dvec end, dvec bend, double duration,
                                      double share) {
    const dvec cubic = dv_add_scaled(start, dv_sub(end, start), share * (3 * share - 2));
    return share < 1 ? dv_add_scaled(cubic, bend, 3 * share * (1 - share) * duration) : end;
}

// A contact is found on a piece's parabola. One that is a good part of a whole flight needs this
// strictness for that to be within the bound.
#define ARC_STRICTNESS_OF_LONG_PIECES 16

// The forces at one state, as those of a flight that has a closed form.
arc_forces arc_linear_forces(const arc_medium *medium, const arc_air_state *state);

#define ARC_MOST_AIR_PIECES 524288u

// Goes along a flight. Its times are the world's, which fields may scale.
typedef struct arc_air_walk {
    const arc_air_model *model;
    double strictness;
    arc_air_state state; // now
    double time;
    uint32_t pieces;

    // The last piece: its start, and its parabola in the world's time.
    arc_air_state before;
    double time_before;
    arc_curve parabola;
} arc_air_walk;

// Launches with the model's spin, at time 0.
ARC_INLINE arc_air_walk arc_begin_air_walk(const arc_air_model *model, dvec position, dvec velocity,
                                           double strictness) {
    return (arc_air_walk){
        .model = model, .strictness = strictness, .state = {position, velocity, model->spin}};
}

// Takes one piece, which ends no later than `until`. After ARC_MOST_AIR_PIECES, it is a rough one.
void arc_walk_air(arc_air_walk *walk, double until);

// The state at a `time` within the last piece.
arc_air_state arc_air_state_at(const arc_air_walk *walk, double time);

#endif
