// The last resort among fields. Flights that pass close to an attractor or graze a field part so
// quickly that a hit can lie between two launches of the fan, or far from its plane.
#ifndef ARC_FLIGHT_AIR_AIM_SURVEY_H
#define ARC_FLIGHT_AIR_AIM_SURVEY_H

#include "flight/air/aim_goal.h"

// Flies many launches of this speed, and brings the nearest closer, until the goal takes one.
void arc_survey_launches(arc_air_goal *goal, double speed);

#endif
