// A large level that never changes. Index work that is put off shows as one slow step, long after
// the first.
#include "growth/growth.h"

// 1,002,528 triangles, the size of those in the mesh workload.
#define CELLS 708u
#define SIDE 316.0f

#define PROJECTILES 10000u
#define STEPS 600u

step_summary time_large_level(arc_isa isa) {
    arena_plan plan = arena_plan_3d;
    plan.size = (arc_vec3){SIDE, 15, SIDE};
    plan.spheres = plan.boxes = 0;
    plan.ground = ARENA_MESH;
    plan.ground_cells = CELLS;
    plan.projectiles = PROJECTILES;
    arena *field = arena_create(&plan);
    const arc_world_options options = world_options_for(isa);

    step_times times = step_times_create(STEPS);
    for (int repeat = 0; repeat < STEP_REPEATS; repeat++) {
        release_free_pages();
        arc_world *world = arena_world_create(field, &options, NULL);
        require_ok(arc_world_step(world, ARENA_STEP), "step");
        for (uint32_t step = 0; step < STEPS; step++) {
            step_times_record(&times, step, time_world_steps(world, 1, ARC_EVENT_BOUNCE));
        }
        arc_world_destroy(world);
    }
    arena_destroy(field);
    return step_times_finish(&times);
}
