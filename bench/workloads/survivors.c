// The script of the survivors game. Each volley is a fan from a random place in the field.
#include <math.h>
#include <stdlib.h>

#include "survivors/survivors.h"

#define FAN_SPACING 0.1f // radians

static volley random_volley(uint64_t *seed, weapon fired_by) {
    volley fan = {.fired_by = fired_by, .radius = SHOT_RADIUS};
    if (fired_by == PIERCING) {
        fan.radius = random_float(seed, SHOT_RADIUS, MOST_SHOT_RADIUS);
    }
    const float x = random_float(seed, 0, FIELD_SIDE);
    const float y = random_float(seed, 0, FIELD_SIDE);
    const float first_angle = random_float(seed, 0, FULL_TURN);
    for (uint32_t i = 0; i < VOLLEY_SHOTS; i++) {
        const float angle = first_angle + FAN_SPACING * (float)i;
        fan.launches[i].position = (arc_vec3){x, y, 0};
        fan.launches[i].velocity =
            (arc_vec3){SHOT_SPEED * cosf(angle), SHOT_SPEED * sinf(angle), 0};
        fan.targets[i] = (uint16_t)random_index(seed, ENEMIES);
    }
    return fan;
}

static void *create_input(void) {
    survivors_script *script = allocate_zeroed(1, sizeof *script);
    script->horde = arena_create(&(arena_plan){.dimensions = 2,
                                               .size = {FIELD_SIDE, FIELD_SIDE, 0},
                                               .spheres = ENEMIES,
                                               .most_sphere_speed = MOST_ENEMY_SPEED,
                                               .projectiles = 1});
    script->horde->box_count = script->horde->wall_count = 0;
    for (uint32_t i = 0; i < ENEMIES; i++) {
        script->horde->spheres[i].radius = ENEMY_RADIUS;
    }
    uint64_t seed = 2;
    for (uint32_t i = 0; i < SCRIPT_VOLLEYS; i++) {
        script->volleys[i] = random_volley(&seed, (weapon)(i % WEAPON_COUNT));
    }
    return script;
}

static void destroy_input(void *input) {
    survivors_script *script = input;
    arena_destroy(script->horde);
    free(script);
}

const workload survivors_workload = {
    .name = "survivors",
    .summary = "whole frames: 198 shots a frame stop, pierce or home among 1,500 moving enemies",
    .create_input = create_input,
    .destroy_input = destroy_input,
    .contenders = {&survivors_arcshot, &survivors_grid},
};
