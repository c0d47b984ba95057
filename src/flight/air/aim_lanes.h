// The low shot at a given speed through open air, for a batch in lanes.
#ifndef ARC_FLIGHT_AIR_AIM_LANES_H
#define ARC_FLIGHT_AIR_AIM_LANES_H

#include "arcshot/aim.h"
#include "flight/air/runge_kutta.h"

// Takes up to ARC_AIR_BATCH items, which need not have been checked. Returns a bit for each that it
// has not settled, and whose result it has left alone.
uint32_t arc_aim_through_air_in_lanes(const arc_air_model *model, double max_time,
                                      const arc_aim_item *items, uint32_t count, arc_isa isa,
                                      arc_aim_result *results);

#endif
