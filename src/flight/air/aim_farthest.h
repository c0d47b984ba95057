// The greatest range through air and fields.
#ifndef ARC_FLIGHT_AIR_AIM_FARTHEST_H
#define ARC_FLIGHT_AIR_AIM_FARTHEST_H

#include "arcshot/aim.h"
#include "flight/air/medium.h"

// As arc_aim_farthest. `ahead` is a level unit vector.
arc_status arc_find_air_range(const arc_motion *motion, const arc_air_model *model, dvec ahead,
                              double speed, double height, arc_range *range);

#endif
