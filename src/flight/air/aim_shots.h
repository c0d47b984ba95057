// The four modes of aiming, through air and fields. aim_trial.h has the plan.
#ifndef ARC_FLIGHT_AIR_AIM_SHOTS_H
#define ARC_FLIGHT_AIR_AIM_SHOTS_H

#include "flight/air/medium.h"
#include "flight/shot_list.h"

// As arc_find_shots.
arc_status arc_find_air_shots(const arc_intercept *intercept, const arc_air_model *model,
                              arc_aim_mode mode, double value, arc_shots *shots);

#endif
