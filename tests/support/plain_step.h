// A step with none of the library's short cuts, to hold the usual step to.
#ifndef TESTS_SUPPORT_PLAIN_STEP_H
#define TESTS_SUPPORT_PLAIN_STEP_H

#include "support/worlds.h"

// No projectile sleeps, and each is swept through the scene's BVH, a pair at a time.
arc_events step_plainly(arc_world *world, double dt);

// The same, and the general solver takes every projectile that is near anything.
arc_events step_by_solvers(arc_world *world, double dt);

// Whether the last step looked its projectiles up in a grid's cells.
bool used_grid(const arc_world *world);

uint32_t count_asleep(const arc_world *world);

#endif
