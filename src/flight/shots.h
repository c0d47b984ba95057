// The shots that answer an intercept, and what to say when there are none.
#ifndef ARC_FLIGHT_SHOTS_H
#define ARC_FLIGHT_SHOTS_H

#include "flight/shot_list.h"

// Checks `value` as the mode's. Can return ARC_NEEDS_GRAVITY.
arc_status arc_check_aim_value(const arc_intercept *intercept, arc_aim_mode mode, double value);

// Returns ARC_OK, ARC_OUT_OF_REACH or ARC_OUTSIDE_LIMITS; or in air, ARC_TOO_LARGE for a given time
// that is too long to integrate.
arc_status arc_find_shots(const arc_intercept *intercept, arc_aim_mode mode, double value,
                          arc_shots *shots);

// The hit of the least speed, within the limits on elevation and time. Its cost is that speed. The
// flight has a closed form.
arc_best arc_gentlest_hit(const arc_intercept *intercept);

// The shot that goes with a status of no answer; see arcshot/aim.h.
arc_shot arc_shot_out_of_reach(const arc_intercept *intercept, arc_aim_mode mode, double value);

#endif
