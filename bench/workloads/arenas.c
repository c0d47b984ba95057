// The workloads in which points bounce around an arena.
#include "arena/arena.h"

static void *create_2d(void) { return arena_create(&arena_plan_2d); }
static void *create_3d(void) { return arena_create(&arena_plan_3d); }

static void *create_ground(arena_ground ground) {
    arena_plan plan = arena_plan_3d;
    plan.spheres = plan.boxes = 0;
    plan.ground = ground;
    plan.ground_cells = 224;
    return arena_create(&plan);
}

static void *create_terrain(void) { return create_ground(ARENA_HEIGHTFIELD); }
static void *create_mesh(void) { return create_ground(ARENA_MESH); }

static void *create_crowd(void) {
    arena_plan plan = arena_plan_2d;
    plan.most_sphere_speed = 5;
    return arena_create(&plan);
}

static void *create_rifle(void) {
    arena_plan plan = arena_plan_3d;
    plan.least_speed = 300;
    plan.most_speed = 900;
    return arena_create(&plan);
}

static void *create_air(void) {
    static arc_air air;
    require_ok(arc_air_init(&air, sizeof air), "describe the air");
    require_ok(arc_air_for_ball(&air, ARC_BALL_BASEBALL), "describe the ball");
    air.spin = (arc_vec3){60, 150, -90};
    arena_plan plan = arena_plan_3d;
    plan.air = &air;
    return arena_create(&plan);
}

static void *create_sparse(void) {
    arena_plan plan = arena_plan_3d;
    plan.projectiles = 10000;
    plan.more_fields = 9;
    plan.scatter = 10000;
    return arena_create(&plan);
}

static void *create_few(void) {
    arena_plan plan = arena_plan_2d;
    plan.projectiles = 100;
    return arena_create(&plan);
}

#define ARENA_WORKLOAD(title, create, description, ...)                                            \
    const workload title##_workload = {                                                            \
        #title, description, create, arena_destroy, {&arena_arcshot, __VA_ARGS__}}

ARENA_WORKLOAD(arena2d, create_2d,
               "100,000 points bounce among 1,000 circles in a walled 100 x 100 field",
               ARENA_EMBREE_NATIVE, ARENA_EMBREE_USER, &arena_chipmunk);
ARENA_WORKLOAD(arena3d, create_3d,
               "100,000 points fall and bounce among 500 spheres and 500 boxes in 100 x 30 x 100",
               ARENA_EMBREE_NATIVE, ARENA_EMBREE_USER);
ARENA_WORKLOAD(terrain, create_terrain, "arena3d's points and walls, over a 224 x 224 heightfield",
               ARENA_EMBREE_NATIVE);
ARENA_WORKLOAD(mesh, create_mesh, "that terrain as 100,352 triangles", ARENA_EMBREE_NATIVE);
ARENA_WORKLOAD(crowd, create_crowd, "arena2d with every circle moving at up to 5",
               ARENA_EMBREE_USER);
ARENA_WORKLOAD(rifle, create_rifle, "arena3d at speeds of 300 to 900", ARENA_EMBREE_NATIVE,
               ARENA_EMBREE_USER);
ARENA_WORKLOAD(air, create_air, "arena3d with a spinning baseball's drag and lift",
               ARENA_EMBREE_NATIVE, ARENA_EMBREE_USER);
ARENA_WORKLOAD(sparse, create_sparse,
               "ten arena3d fields scattered over 10 km, with 10,000 points in each",
               ARENA_EMBREE_NATIVE, ARENA_EMBREE_USER);
ARENA_WORKLOAD(few, create_few, "arena2d with 100 points", ARENA_EMBREE_NATIVE, ARENA_EMBREE_USER,
               &arena_chipmunk);
