// When a flight through air and fields is at a given height.
#ifndef ARC_FLIGHT_AIR_HEIGHTS_H
#define ARC_FLIGHT_AIR_HEIGHTS_H

#include "flight/air/medium.h"

// As arc_motion_time_to_height, for a launch from the origin.
arc_status arc_air_time_to_height(const arc_air_model *model, dvec up, dvec velocity, double height,
                                  double *first, double *last);

#endif
