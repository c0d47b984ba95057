// The shots that a search has found, less those outside the aim's limits.
#ifndef ARC_FLIGHT_SHOT_LIST_H
#define ARC_FLIGHT_SHOT_LIST_H

#include "flight/launch.h"

// Takes the shots as they are found, earliest first. It starts zeroed but for the first two fields.
typedef struct arc_shots {
    bool first_is_enough;
    arc_shot *all; // null, or room for every one
    arc_shot first, last;
    uint32_t count;
    bool some_were_outside_limits;
} arc_shots;

ARC_INLINE bool arc_within_limit(double value, float limit) {
    return value <= limit * (1 + ARC_FLOAT_SLACK);
}

// Adds a hit if it keeps to the limits, and returns whether later ones are wanted. `fastest` is the
// greatest speed of its flight.
ARC_INLINE bool arc_shots_add(arc_shots *shots, const arc_intercept *intercept,
                              const arc_moment *arrival, dvec launch, double fastest) {
    const arc_aim *aim = &intercept->aim;
    const bool keeps_to_limits = arrival->time <= arc_latest_arrival(aim) &&
                                 arc_within_limit(dv_length(launch), aim->max_speed) &&
                                 (aim->max_flight_speed == ARC_MAX_MAGNITUDE ||
                                  arc_within_limit(fastest, aim->max_flight_speed)) &&
                                 arc_elevation_is_allowed(intercept, launch);
    if (!keeps_to_limits) {
        shots->some_were_outside_limits = true;
        return arrival->time < arc_latest_arrival(aim);
    }
    shots->last = arc_shot_from_launch(intercept, arrival, launch);
    shots->first = shots->count == 0 ? shots->last : shots->first;
    if (shots->all) {
        shots->all[shots->count] = shots->last;
    }
    shots->count++;
    return !shots->first_is_enough;
}

ARC_INLINE arc_status arc_shots_status(const arc_shots *shots) {
    if (shots->count > 0) {
        return ARC_OK;
    }
    return shots->some_were_outside_limits ? ARC_OUTSIDE_LIMITS : ARC_OUT_OF_REACH;
}

#endif
