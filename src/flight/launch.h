// From a launcher's own velocity to a shot, within its limits on elevation.
#ifndef ARC_FLIGHT_LAUNCH_H
#define ARC_FLIGHT_LAUNCH_H

#include "flight/intercept_search.h"

// With the shooter's velocity added.
dvec arc_velocity_in_world(const arc_intercept *intercept, dvec launch);

// `launch` is the launcher's own velocity. The shot's position is the target's.
arc_shot arc_shot_from_launch(const arc_intercept *intercept, const arc_moment *arrival,
                              dvec launch);

// A launch gets half of the promised miss, and less for a near target. Rounding to float gets the
// rest.
bool arc_launch_hits(const arc_intercept *intercept, const arc_moment *arrival, dvec launch);

// The direction at the surface's elevation that is nearest to `way`.
dvec arc_direction_on_cone(const arc_surface *cone, dvec way);

// The same among all the elevations that are allowed. For no `way`, it opposes the pull.
dvec arc_allowed_direction(const arc_intercept *intercept, dvec way);

// `x` is not negative.
ARC_INLINE float arc_float_at_least(double x) {
    const float nearest = (float)x;
    return nearest >= x ? nearest : arc_float_from_bits(arc_float_bits(nearest) + 1);
}

#endif
