// The hit of the least speed.
#ifndef ARC_FLIGHT_AIR_AIM_GENTLEST_H
#define ARC_FLIGHT_AIR_AIM_GENTLEST_H

#include "flight/air/aim_hit.h"

// It keeps to the limits on elevation and time. Returns false if no speed does.
bool arc_gentlest_air_hit(arc_air_problem *problem, arc_air_hit *gentlest);

#endif
