// One projectile's slice, flown exactly.
#ifndef ARC_WORLD_TRAVEL_H
#define ARC_WORLD_TRAVEL_H

#include "world/trip.h"

// Flies a projectile that the kernel moved from `flown`, or with that null, one that it never had.
// Returns false, having changed nothing, if it has asked the host a question and must be flown
// again.
bool arc_travel(const arc_trip *trip, arc_pool_slot slot, const arc_kinetics *flown);

#endif
