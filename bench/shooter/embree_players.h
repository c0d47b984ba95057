// The shooter's capsules as a dynamic Embree scene. A ray's id names the capsule that it ignores.
// Rays meet the capsules where the frame ends, which is less work than Arcshot's sweep.
#ifndef BENCH_SHOOTER_EMBREE_PLAYERS_H
#define BENCH_SHOOTER_EMBREE_PLAYERS_H

#include "arena/embree_scene.h"
#include "shooter/shooter.h"

// Embree keeps pointers into this, so it must not move.
typedef struct embree_players {
    RTCScene scene;
    _Alignas(16) arena_sphere ends[CAPSULES][2]; // Embree loads each as an aligned vector
    uint32_t first_ends[CAPSULES];
} embree_players;

// Native capsules are round linear curves, rebuilt in each frame. User geometry is refitted.
void embree_players_init(embree_players *players, RTCDevice device, embree_shapes shapes);

void embree_players_move(embree_players *players, const capsule_size *sizes,
                         const capsule_pose *poses);

#endif
