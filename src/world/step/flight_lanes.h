// A float step of free flight in lanes, as the kernels that move and cull projectiles share it.
#ifndef ARC_WORLD_FLIGHT_LANES_H
#define ARC_WORLD_FLIGHT_LANES_H

#include "collision/broad_phase/culling.h"
#include "world/step/integrate.h"

// A segment's pad allows this share of its length, and of its radius, for rounding.
#define ARC_PAD_FOR_ROUNDING (2 * ARC_CULL_MARGIN)

#define ARC_KERNEL_FILE "world/step/flight_lanes_kernel.h"
#include "base/lanes/for_each.h"

#endif
