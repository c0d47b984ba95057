// Air and fields for tests, and a fine integration of them in double that shares only the drag
// tables' numbers with the library.
#ifndef TESTS_SUPPORT_AIRS_H
#define TESTS_SUPPORT_AIRS_H

#include "support/worlds.h"

arc_air air_with_drag(float air_drag);

// Gravity is along -y. `air` may be null.
arc_motion motion_in(const arc_air *air, float gravity);

arc_field field_between(arc_vec3 low, arc_vec3 high);

// It pulls towards the origin by the inverse square, out to `reach`.
arc_field planet_of(float attraction, float reach);

// A bullet, a spinning ball or a shell, in a wind.
typedef struct random_flight {
    arc_air air;
    arc_vec3 wind, velocity;
    float drag;
    double time;
} random_flight;

random_flight random_flight_in_air(uint64_t *seed, uint32_t dimensions);

// It points at the flight's air.
arc_motion motion_of_flight(const random_flight *flight);

uint32_t add_kind_in(arc_world *world, arc_kind kind, const arc_motion *motion);

typedef struct true_flight {
    double position[3], velocity[3], spin[3];
    double distance; // along its path
    double highest;  // the greatest y so far
} true_flight;

// Leaves out the motion's fields.
true_flight integrate_finely(const arc_motion *motion, arc_vec3 from, arc_vec3 velocity,
                             double time);

// The same in fewer steps, and for flights of any length or speed.
true_flight integrate_in_fitted_steps(const arc_motion *motion, arc_vec3 from, arc_vec3 velocity,
                                      double time);

#endif
