#ifndef ARC_WORLD_GRID_TUNING_H
#define ARC_WORLD_GRID_TUNING_H

#include "world/world.h"

// Refreshes the grid, and starts or goes on with a build, to suit the slice that is about to be
// taken.
void arc_tune_grid(arc_world *world);

#endif
