// The separation of points from primitives in lanes, for the kernels that need it.
#ifndef ARC_COLLISION_SEPARATION_LANES_H
#define ARC_COLLISION_SEPARATION_LANES_H

#include "base/lanes/vectors.h"
#include "collision/narrow_phase/separation.h"

#define ARC_KERNEL_FILE "collision/narrow_phase/separation_kernel.h"
#include "base/lanes/for_each.h"

#endif
