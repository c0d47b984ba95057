// More colliders, with the same projectiles. The time includes building the world.
#include <math.h>
#include <stdlib.h>

#include "growth/growth.h"

// Few, so that the colliders take most of the time and memory.
#define PROJECTILES 1000u
#define STEPS 60u

#define PLANE_PROJECTILES 10000u
#define PLANE_STEPS 10u

// arena3d with spheres alone, widened to keep its density of obstacles.
static arena *create_spheres(uint32_t count) {
    arena_plan plan = arena_plan_3d;
    const float widening = sqrtf((float)count / (float)(plan.spheres + plan.boxes));
    plan.size.x *= widening;
    plan.size.z *= widening;
    plan.spheres = count;
    plan.boxes = 0;
    plan.most_sphere_speed = 5;
    plan.projectiles = PROJECTILES;
    return arena_create(&plan);
}

static double time_colliders(uint32_t count, const arc_world_options *options, bool moving) {
    arena *field = create_spheres(count);
    arc_id *ids = allocate_zeroed(field->box_count + count, sizeof *ids);
    arc_move *moves = allocate_zeroed(count, sizeof *moves);
    uint32_t bounces = 0;

    const double start = cpu_time_in_ns();
    arc_world *world = arena_world_create(field, options, ids);
    for (uint32_t step = 0; step < STEPS; step++) {
        if (moving) {
            arena_move_colliders(arc_world_scene(world), field, ids, moves);
        }
        require_ok(arc_world_step(world, ARENA_STEP), "step");
        bounces += count_events(world, ARC_EVENT_BOUNCE);
    }
    const double ns = cpu_time_in_ns() - start;

    require(bounces > 0, "see any bounce");
    arc_world_destroy(world);
    arena_destroy(field);
    free(ids);
    free(moves);
    return ns;
}

double time_still_colliders(uint32_t count, const arc_world_options *options) {
    return time_colliders(count, options, false);
}
double time_moving_colliders(uint32_t count, const arc_world_options *options) {
    return time_colliders(count, options, true);
}

// Upright planes that face inwards, round the circle through the field's corners.
static void add_planes(arc_scene *scene, const arena *field, uint32_t count) {
    const float radius = hypotf(field->size.x, field->size.z) / 2;
    arc_collider plane;
    require_ok(arc_collider_init(&plane, sizeof plane), "describe a plane");
    plane.shape = ARC_SHAPE_PLANE;
    for (uint32_t i = 0; i < count; i++) {
        const float angle = FULL_TURN * (float)i / (float)count;
        plane.normal = (arc_vec3){cosf(angle), 0, sinf(angle)};
        plane.position = (arc_vec3){field->size.x / 2 - radius * plane.normal.x, 0,
                                    field->size.z / 2 - radius * plane.normal.z};
        require_ok(arc_scene_add(scene, &plane, 1, NULL), "add a plane");
    }
}

double time_planes(uint32_t count, const arc_world_options *options) {
    arena_plan plan = arena_plan_3d;
    plan.spheres = plan.boxes = 0;
    plan.gravity = (arc_vec3){0, 0, 0};
    plan.projectiles = PLANE_PROJECTILES;
    arena *field = arena_create(&plan);
    field->box_count = field->wall_count = 0;

    const double start = cpu_time_in_ns();
    arc_world *world = arena_world_create(field, options, NULL);
    add_planes(arc_world_scene(world), field, count);
    double ns = cpu_time_in_ns() - start;
    ns += time_world_steps(world, PLANE_STEPS, ARC_EVENT_BOUNCE);

    arc_world_destroy(world);
    arena_destroy(field);
    return ns;
}
