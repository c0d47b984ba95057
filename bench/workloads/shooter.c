// The script of the shooter: its hills, and the grenades that lie on them.
#include <math.h>
#include <stdlib.h>

#include "shooter/shooter.h"

#define MAP_SIDE 2000.0f
#define MAP_CELLS 512u

// Grenades lie in the middle of the map, as the players do.
#define GRENADE_MARGIN 600.0f

// More than the triangles stray from the true surface.
#define GRENADE_DROP 0.1f

float shooter_ground_height(float x, float z) {
    return 8 * sinf(0.007f * x) * cosf(0.009f * z) + 1.5f * sinf(0.031f * x + 0.019f * z) +
           0.3f * sinf(0.17f * x) * sinf(0.13f * z);
}

static void *create_input(void) {
    shooter_script *script = allocate_zeroed(1, sizeof *script);
    script->hills = (arena){.dimensions = 3,
                            .size = {MAP_SIDE, 0, MAP_SIDE},
                            .gravity = arena_plan_3d.gravity,
                            .ground = ARENA_HEIGHTFIELD,
                            .ground_cells = MAP_CELLS};
    arena_lay_ground(&script->hills, shooter_ground_height);
    uint64_t seed = 1;
    shooter_animate_players(script, &seed);
    for (uint32_t i = 0; i < GRENADES; i++) {
        const float x = random_float(&seed, GRENADE_MARGIN, MAP_SIDE - GRENADE_MARGIN);
        const float z = random_float(&seed, GRENADE_MARGIN, MAP_SIDE - GRENADE_MARGIN);
        script->grenades[i].position =
            (arc_vec3){x, shooter_ground_height(x, z) + GRENADE_RADIUS + GRENADE_DROP, z};
    }
    return script;
}

static void destroy_input(void *input) {
    shooter_script *script = input;
    free(script->hills.ground_points);
    free(script->hills.ground_indices);
    free(script);
}

const workload shooter_workload = {
    .name = "shooter",
    .summary =
        "whole frames: 48 players of 10 capsules fire over 2 km of hills, among 2,000 grenades",
    .create_input = create_input,
    .destroy_input = destroy_input,
    .contenders = {&shooter_arcshot, &shooter_embree[0], &shooter_embree[1], &shooter_embree[2],
                   &shooter_embree[3], &shooter_embree[4], &shooter_embree[5]},
};
