// A survivors game in pixels: three weapons fire volleys into a horde that drifts over a field.
#ifndef BENCH_SURVIVORS_SURVIVORS_H
#define BENCH_SURVIVORS_SURVIVORS_H

#include "frame/frame.h"

#define FIELD_SIDE 8000
#define ENEMIES 1500u
#define ENEMY_RADIUS 12.0f
#define MOST_ENEMY_SPEED 120.0f

#define VOLLEYS_PER_FRAME 22u
#define VOLLEY_SHOTS 9u
#define SCRIPT_VOLLEYS (240 * VOLLEYS_PER_FRAME)
#define MOST_SHOTS (VOLLEYS_PER_FRAME * VOLLEY_SHOTS * (SHOT_LIFE_FRAMES + 1))

#define SHOT_SPEED 400.0f
#define SHOT_RADIUS 4.0f
#define MOST_SHOT_RADIUS 10.0f
#define PIERCES 3u       // the enemy after these stops the shot
#define HOMING_RATE 4.0f // radians a second

typedef enum weapon {
    STOPPING,
    PIERCING,
    HOMING,
    WEAPON_COUNT
} weapon;

typedef struct volley {
    weapon fired_by;
    float radius; // SHOT_RADIUS unless it pierces
    arc_launch launches[VOLLEY_SHOTS];
    uint16_t targets[VOLLEY_SHOTS]; // the enemy that each shot chases, if it homes
} volley;

typedef struct survivors_script {
    arena *horde; // only its spheres are used
    volley volleys[SCRIPT_VOLLEYS];
} survivors_script;

extern const contender survivors_arcshot, survivors_grid;

#endif
