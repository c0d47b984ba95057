// What to say when no shot through air and fields answers an aim.
#ifndef ARC_FLIGHT_AIR_AIM_OUT_OF_REACH_H
#define ARC_FLIGHT_AIR_AIM_OUT_OF_REACH_H

#include "flight/air/medium.h"
#include "flight/intercept.h"

// As arc_shot_out_of_reach.
arc_shot arc_air_shot_out_of_reach(const arc_intercept *intercept, const arc_air_model *model,
                                   arc_aim_mode mode, double value);

#endif
