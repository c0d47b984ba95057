// A float step of free flight in lanes, as the kernels that move and cull projectiles share it.
#ifndef ARC_WORLD_FLIGHT_LANES_H
#define ARC_WORLD_FLIGHT_LANES_H

#include "collision/broad_phase/culling.h"
#include "world/step/integrate.h"

// A segment's pad allows this share of its length, and of its radius, for rounding.
#define ARC_PAD_FOR_ROUNDING (2 * ARC_CULL_MARGIN)

#if ARC_SMALL_MODULE
#define EACH_VECTOR_OF_WORD(lane) for (uint32_t lane = 0; (lane) < 32; (lane) += ARC_LANES)
#else
#define EACH_VECTOR_OF_WORD(lane)                                                                  \
    ARC_UNROLLED for (uint32_t lane = 0; (lane) < 32; (lane) += ARC_LANES)
#endif

#define ARC_KERNEL_FILE "world/step/flight_lanes_kernel.h"
#include "base/lanes/for_each.h"

#endif
