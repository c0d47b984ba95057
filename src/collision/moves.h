// Moving colliders. A world's next step sweeps each from its `start` to where it was put.
#ifndef ARC_COLLISION_MOVES_H
#define ARC_COLLISION_MOVES_H

#include "collision/scene.h"

// For poses that have been checked. A null `start` makes the body jump.
void arc_scene_place_body(arc_scene *scene, uint32_t slot, const arc_pose *start,
                          const arc_pose *end);

// After a step of `dt` seconds: every moving body has arrived.
void arc_scene_finish_moves(arc_scene *scene, double dt);

#endif
