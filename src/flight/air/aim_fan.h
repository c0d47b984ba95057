// Launches to start a search from, and how close each comes. Among fields several launches may hit
// at one time, as they do each way round a planet, and a scan follows only one of them.
#ifndef ARC_FLIGHT_AIR_AIM_FAN_H
#define ARC_FLIGHT_AIR_AIM_FAN_H

#include "flight/air/aim_trial.h"

#define ARC_FAN_DIRECTIONS 24u

// They go round the plane of the line of sight and the first attractor, or else of gravity. The
// first is the line of sight, and a fraction gives a direction in between.
dvec arc_fan_direction(const arc_air_problem *problem, double index);

typedef struct arc_pass {
    double time, distance;
} arc_pass;

// When a launch is nearest to the target, up to `until`. Where it passes twice, the later must be
// clearly nearer. A shot that never gains on the target gives time 0.
arc_pass arc_closest_pass(arc_air_problem *problem, dvec launch, double until);

#endif
