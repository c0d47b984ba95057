// A projectile that is resting or stuck falls asleep once a step has left it exactly as it was.
// Steps then skip it until the scene changes near it.
//
// Sleep is no part of a world's state. Waking one for nothing only costs time, since that step too
// leaves it bit-identical. So the map may be coarse, and a restored world starts awake.
#ifndef ARC_WORLD_SLEEP_H
#define ARC_WORLD_SLEEP_H

#include "world/world.h"

// Maps the scene's recent changes for a slice, if anything is asleep.
void arc_map_changes(arc_world *world);

// Wakes the block's sleeping projectiles near those changes.
void arc_wake_near_changes(const arc_world *world, const arc_pool *pool, arc_block *block);

#endif
