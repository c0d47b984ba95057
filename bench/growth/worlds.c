// Small worlds, as a server has for its rooms: ten projectiles and five spheres within six walls.
#include <stdlib.h>

#include "growth/growth.h"

#define STEPS 60u

static arena *create_room(void) {
    arena_plan plan = arena_plan_3d;
    plan.size = (arc_vec3){20, 20, 20};
    plan.spheres = 5;
    plan.boxes = 0;
    plan.projectiles = 10;
    return arena_create(&plan);
}

// The worlds take turns at each step.
double time_worlds(uint32_t count, const arc_world_options *options) {
    arena *room = create_room();
    arc_world **worlds = allocate_zeroed(count, sizeof(arc_world *));
    for (uint32_t i = 0; i < count; i++) {
        worlds[i] = arena_world_create(room, options, NULL);
    }

    const double start = cpu_time_in_ns();
    uint32_t bounces = 0;
    for (uint32_t step = 0; step < STEPS; step++) {
        for (uint32_t i = 0; i < count; i++) {
            require_ok(arc_world_step(worlds[i], ARENA_STEP), "step");
            bounces += count_events(worlds[i], ARC_EVENT_BOUNCE);
        }
    }
    const double ns = cpu_time_in_ns() - start;

    require(bounces >= count, "see a bounce in each world");
    for (uint32_t i = 0; i < count; i++) {
        arc_world_destroy(worlds[i]);
    }
    free(worlds);
    arena_destroy(room);
    return ns;
}

size_t measure_small_world(arc_isa isa) {
    memory_use use = {0};
    const arc_allocator counting = counting_allocator(&use);
    arc_world_options options = world_options_for(isa);
    options.allocator = &counting;
    arena *room = create_room();
    arc_world *world = arena_world_create(room, &options, NULL);
    time_world_steps(world, STEPS, ARC_EVENT_BOUNCE);
    const size_t held = use.held;
    arc_world_destroy(world);
    arena_destroy(room);
    return held;
}
