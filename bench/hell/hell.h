// A bullet hell in pixels: rings of straight bullets, a ship with a hull and a graze ring, and
// small blasts that clear bullets. A graze, a strike on the hull and a cleared bullet each count as
// a hit.
#ifndef BENCH_HELL_HELL_H
#define BENCH_HELL_HELL_H

#include "frame/frame.h"

#define HELL_SCRIPT_FRAMES 240u
#define RINGS_PER_FRAME 12u
#define RING_BULLETS 41u
#define MOST_BULLETS (RINGS_PER_FRAME * RING_BULLETS * (SHOT_LIFE_FRAMES + 1))
#define BULLET_RADIUS 3.0f

#define HULL_RADIUS 3.0f
#define GRAZE_RADIUS 24.0f // a bullet grazes once in its life

#define CLEARS_PER_FRAME 20u
#define CLEAR_RADIUS 8.0f

typedef struct bullet_ring {
    float speed;
    arc_launch launches[RING_BULLETS];
} bullet_ring;

typedef struct hell_frame {
    bullet_ring rings[RINGS_PER_FRAME];
    arc_vec3 ship_from, ship_to;
    arc_vec3 clears[CLEARS_PER_FRAME]; // made after the step
} hell_frame;

// The input is an array of HELL_SCRIPT_FRAMES frames.
extern const contender hell_arcshot, hell_plain_loop, hell_fused_loop;

#endif
