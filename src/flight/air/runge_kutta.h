// One classical Runge-Kutta step through a medium, for a batch of shots in lanes. This is the only
// copy of the air's forces. Every instruction set gives the same bits.
#ifndef ARC_FLIGHT_RUNGE_KUTTA_H
#define ARC_FLIGHT_RUNGE_KUTTA_H

#include "flight/air/medium.h"

// A vector takes three columns.
enum arc_air_column {
    // Given, and left as they are.
    ARC_AIR_POSITION = 0, // read only if there are attractors
    ARC_AIR_VELOCITY = 3,
    ARC_AIR_SPIN = 6,
    ARC_AIR_TIME = 9, // the step's length

    // Results. The parabola that leaves at the shot's velocity with the acceleration BEND ends
    // where the step does.
    ARC_AIR_BEND = 10,
    ARC_AIR_KICK = 13,      // the change of velocity
    ARC_AIR_SPIN_KEPT = 16, // the share of the spin that is left
    ARC_AIR_ERROR = 17,     // at most 1 if the step is short enough; NaN if it is far too long
    ARC_AIR_STAGES = 18,    // the four accelerations, of which the first is at the start

    // Working memory.
    ARC_AIR_SPIN_RATE = 30,
    ARC_AIR_HALF_KEPT = 31,
    ARC_AIR_COLUMNS = 32
};

#define ARC_AIR_BATCH 32u

typedef struct arc_air_job {
    const arc_medium *medium;
    double *columns; // ARC_AIR_COLUMNS of them
    size_t stride;   // from one to the next
    uint32_t count;  // up to ARC_AIR_BATCH. The rest of the last vector must be given numbers too.
} arc_air_job;

void arc_take_air_steps(const arc_air_job *job, arc_isa isa);
void arc_take_one_air_step(const arc_medium *medium, double columns[ARC_AIR_COLUMNS]);

// Takes the steps, and moves POSITION and VELOCITY on to their ends, and SPIN if it has a force.
// `gravity_scales` is null, or one more column, which multiplies the medium's gravity.
void arc_advance_through_air(const arc_air_job *job, const double *gravity_scales, arc_isa isa);

#endif
