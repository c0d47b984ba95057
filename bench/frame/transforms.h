// The matrices that engines draw with, as the peers write them. A model's x axis points along its
// heading, as it does by default in Arcshot.
#ifndef BENCH_FRAME_TRANSFORMS_H
#define BENCH_FRAME_TRANSFORMS_H

#include <math.h>

#include "bench.h"

typedef struct godot_transform {
    float rows[2][4];
} godot_transform;

typedef struct unity_transform {
    float columns[4][4];
} unity_transform;

// The heading has length 1.
static inline godot_transform godot_transform_at(float x, float y, float heading_x,
                                                 float heading_y) {
    return (godot_transform){{{heading_x, -heading_y, 0, x}, {heading_y, heading_x, 0, y}}};
}

// The z axis stays level. With no velocity across the ground, the model is not turned.
static inline unity_transform unity_transform_at(arc_vec3 position, arc_vec3 velocity) {
    const float level_square = velocity.x * velocity.x + velocity.z * velocity.z;
    arc_vec3 ahead = {1, 0, 0};
    arc_vec3 side = {0, 0, 1};
    if (level_square > 0) {
        const float per_speed = 1 / sqrtf(level_square + velocity.y * velocity.y);
        const float per_level = 1 / sqrtf(level_square);
        ahead = (arc_vec3){velocity.x * per_speed, velocity.y * per_speed, velocity.z * per_speed};
        side = (arc_vec3){-velocity.z * per_level, 0, velocity.x * per_level};
    }
    return (unity_transform){
        {{ahead.x, ahead.y, ahead.z, 0},
         {-side.z * ahead.y, side.z * ahead.x - side.x * ahead.z, side.x * ahead.y, 0},
         {side.x, 0, side.z, 0},
         {position.x, position.y, position.z, 1}}};
}

#endif
