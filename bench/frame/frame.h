// What the whole-frame workloads share. Their input is a script that loops, so that no contender is
// timed on random numbers. An item is one projectile drawn in one frame.
#ifndef BENCH_FRAME_FRAME_H
#define BENCH_FRAME_FRAME_H

#include "arena/arena.h"

#define FRAME_STEP ((float)ARENA_STEP)

// Projectiles are drawn this far through the last step, which is this many seconds before its end.
#define DRAW_FRACTION 0.5f
#define DRAW_DELAY ((1 - DRAW_FRACTION) * FRAME_STEP)

// Every shot lives this long, so the population is steady after the warm-up.
#define SHOT_LIFE_FRAMES 120
#define SHOT_LIFETIME (SHOT_LIFE_FRAMES * ARENA_STEP)
#define WARM_UP_FRAMES 180
#define FRAMES_PER_RUN 20

// Plays one frame, and adds its work to `done`.
typedef void frame_function(void *game, tally *done);

tally play_frames(frame_function *play, void *game, uint32_t count);

arc_world *frame_world_create(uint32_t dimensions, arc_isa isa);

// Writes a kind's transforms, for Godot in 2D or for Unity in 3D, and returns how many.
uint32_t draw_kind(const arc_world *world, uint32_t kind, uint32_t dimensions, void *transforms,
                   uint32_t capacity);

#endif
