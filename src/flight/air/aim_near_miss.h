// A launch of a given speed, turned until it passes as near to the target as it can.
#ifndef ARC_FLIGHT_AIR_AIM_NEAR_MISS_H
#define ARC_FLIGHT_AIR_AIM_NEAR_MISS_H

#include "flight/air/aim_trial.h"

typedef struct arc_near_miss {
    dvec direction;
    double time;
    dvec miss; // from the shot to the target
    dvec closing;
    arc_trial trial;
} arc_near_miss;

// Starts from the shot's direction and time, and finds a local best within the aim's limits.
// Returns false if the first flight takes too many pieces.
bool arc_bring_closer(arc_air_problem *problem, double speed, arc_trial_grade grade,
                      arc_near_miss *shot);

#endif
