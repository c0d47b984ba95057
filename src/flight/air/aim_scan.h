// Follows the launch that hits as its flight time grows. It comes as a series of stretches, each
// short enough for a cubic through its ends to stand for it, and each on one course of the target.
#ifndef ARC_FLIGHT_AIR_AIM_SCAN_H
#define ARC_FLIGHT_AIR_AIM_SCAN_H

#include "flight/air/aim_hit.h"

typedef struct arc_air_scan {
    arc_air_problem *problem;
    double speed; // times that need more may be skipped; the caller may lower it
    double until;
    arc_air_hit early, late; // the stretch; the caller may refine them
    double step;
    uint32_t escapes, losses;
} arc_air_scan;

// Starts at the earliest time at which a launch of `speed` could hit.
void arc_begin_air_scan(arc_air_problem *problem, double speed, double until, arc_air_scan *scan);

// Returns false if there are no more.
bool arc_next_air_stretch(arc_air_scan *scan);

#endif
