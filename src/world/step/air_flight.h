// Flight through air for a whole block at once. Each projectile takes one Runge-Kutta step. To the
// stages that follow, it coasts, with its radius grown by as far as it strays from that; then it is
// put where the air took it. One for which the step is too long, or that is near a field, is left
// to the solver.
#ifndef ARC_WORLD_AIR_FLIGHT_H
#define ARC_WORLD_AIR_FLIGHT_H

#include "world/step/integrate.h"

// A block that has only its first word in use needs only that much of each column.
typedef struct arc_air_flight {
    float *ends;        // three columns of positions, and three of velocities
    size_t stride;      // from one to the next
    float *radii;       // for the broad phase
    arc_bitset may_end; // by leaving the bounds or coming to rest
} arc_air_flight;

// Fills in `air` and the next spins, and drops from the chosen those that it leaves to the solver.
void arc_plan_air_flight(const arc_step_context *context, const arc_integration *integration,
                         arc_block_flight *flight, arc_air_flight *air);

// Puts the chosen at their ends, after arc_advance_block.
void arc_end_air_flight(const arc_step_context *context, const arc_block_flight *flight,
                        const arc_air_flight *air);

#endif
