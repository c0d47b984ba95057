// Terrain that rises through a projectile that lay on it, as the rim of a crater does, lifts it.
#ifndef ARC_WORLD_LIFT_H
#define ARC_WORLD_LIFT_H

#include "collision/manifold.h"
#include "world/response/rules.h"

// For a particle that was in contact when the last step ended, and the `manifold` that `probe` has
// now gathered. If nothing there bears it, and a terrain that has just appeared is above it and
// nowhere below, this puts it on top of that and returns true.
bool arc_lift_onto_terrain(const arc_scene *scene, const arc_sweep *probe,
                           const arc_manifold *manifold, arc_particle *particle);

#endif
