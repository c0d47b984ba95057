// Coulomb friction over one segment of lasting contact.
#ifndef ARC_WORLD_FRICTION_H
#define ARC_WORLD_FRICTION_H

#include "world/response/bounce.h"

// A slip that stops sooner than this is taken to have stopped, in seconds.
#define ARC_BRIEFEST_SLIP 1e-4

// The slip may swing by about this many radians in a segment.
#define ARC_MOST_SWING 0.25

#define ARC_KERNEL_FILE "world/response/friction_kernel.h"
#include "base/lanes/for_each.h"

#endif
