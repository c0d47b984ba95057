// Chords in lanes of floats, and what the kernels of a step ask about them.
#ifndef ARC_WORLD_CHORDS_H
#define ARC_WORLD_CHORDS_H

#include "base/lanes/lanes.h"
#include "world/step/integrate.h"

#define ARC_KERNEL_FILE "world/chords_kernel.h"
#include "base/lanes/for_each.h"

#endif
