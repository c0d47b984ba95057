// More projectiles, more kinds of them, and more queries among them.
#include <math.h>

#include "growth/growth.h"

#define STEPS 30u
#define PROJECTILES_PER_KIND 100u

#define PROJECTILES_PER_QUERY 100u
#define QUERY_FRAMES 3
#define QUERY_RADIUS 2.0f
#define MOST_FOUND 256u

// Times the spawns and the steps, in arena3d.
static double time_pools(uint32_t kinds, uint32_t each, const arc_world_options *options) {
    arena_plan plan = arena_plan_3d;
    plan.projectiles = kinds * each;
    arena *field = arena_create(&plan);
    arc_world *world = NULL;
    require_ok(arc_world_create(options, &world), "create the world");
    arena_add_colliders(arc_world_scene(world), field, NULL);
    arc_kind kind;
    arc_motion motion;
    arena_describe_kind(field, &kind, &motion);

    const double start = cpu_time_in_ns();
    for (size_t i = 0; i < kinds; i++) {
        uint32_t number = 0;
        require_ok(arc_world_add_kind(world, &kind, &number), "add a kind");
        require_ok(arc_world_spawn(world, number, field->launches + i * each, each, NULL, NULL),
                   "spawn");
    }
    double ns = cpu_time_in_ns() - start;
    ns += time_world_steps(world, STEPS, ARC_EVENT_BOUNCE);

    arc_world_destroy(world);
    arena_destroy(field);
    return ns;
}

double time_projectiles(uint32_t count, const arc_world_options *options) {
    return time_pools(1, count, options);
}
double time_kinds(uint32_t count, const arc_world_options *options) {
    return time_pools(count, PROJECTILES_PER_KIND, options);
}

// An empty arena2d with one projectile to each unit of area. Only the queries are timed, but a step
// comes before each batch, so that an index has to be brought up to date.
double time_area_queries(uint32_t count, const arc_world_options *options) {
    arena_plan plan = arena_plan_2d;
    plan.spheres = 0;
    plan.projectiles = count * PROJECTILES_PER_QUERY;
    plan.size.x = plan.size.y = sqrtf((float)plan.projectiles);
    arena *field = arena_create(&plan);
    arc_world *world = arena_world_create(field, options, NULL);
    arc_area area;
    require_ok(arc_area_init(&area, sizeof area), "describe an area");
    area.radius = QUERY_RADIUS;

    double ns = 0;
    uint32_t total = 0;
    for (int frame = 0; frame < QUERY_FRAMES; frame++) {
        require_ok(arc_world_step(world, ARENA_STEP), "step");
        const double start = cpu_time_in_ns();
        for (uint32_t i = 0; i < count; i++) {
            arc_id ids[MOST_FOUND];
            uint32_t found = 0;
            area.centre = field->launches[i].position;
            require_ok(arc_world_find(world, &area, ids, MOST_FOUND, &found), "find");
            total += found;
        }
        ns += cpu_time_in_ns() - start;
    }

    const double expected =
        FULL_TURN / 2 * QUERY_RADIUS * QUERY_RADIUS * QUERY_FRAMES * (double)count;
    require(fabs(total / expected - 1) < 0.2, "find as many as the density gives");
    arc_world_destroy(world);
    arena_destroy(field);
    return ns;
}
