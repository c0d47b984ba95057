#include "arena/arena.h"

#include <math.h>
#include <stdlib.h>

#define WALL_HALF_THICKNESS 1.0f
#define LEAST_RADIUS 0.2f
#define MOST_RADIUS 0.8f
#define LAUNCH_CLEARANCE 0.01f

#define ITEMS_PER_RUN 1000000u

// What holds a launch clear of the triangles, which stray a little from the true surface.
#define GROUND_CLEARANCE 0.1f

const arena_plan arena_plan_2d = {.dimensions = 2,
                                  .size = {100, 100, 0},
                                  .spheres = 1000,
                                  .projectiles = 100000,
                                  .least_speed = 5,
                                  .most_speed = 30};

const arena_plan arena_plan_3d = {.dimensions = 3,
                                  .size = {100, 30, 100},
                                  .gravity = {0, -9.81f, 0},
                                  .spheres = 500,
                                  .boxes = 500,
                                  .projectiles = 100000,
                                  .least_speed = 5,
                                  .most_speed = 30};

// One walled field's share of the arena's arrays.
typedef struct lot {
    arc_vec3 corner;
    arena_box *walls, *boxes;
    arena_sphere *spheres;
    arc_launch *launches;
} lot;

static arc_vec3 random_point(uint64_t *seed, const arena_plan *plan, arc_vec3 corner) {
    arc_vec3 point;
    point.x = random_float(seed, 0, plan->size.x);
    point.y = random_float(seed, 0, plan->size.y);
    point.z = plan->dimensions == 3 ? random_float(seed, 0, plan->size.z) : 0;
    return (arc_vec3){corner.x + point.x, corner.y + point.y, corner.z + point.z};
}

static arc_vec3 random_velocity(uint64_t *seed, const arena_plan *plan, float least, float most) {
    const float speed = random_float(seed, least, most);
    const float angle = random_float(seed, 0, FULL_TURN);
    const float z = plan->dimensions == 3 ? random_float(seed, -1, 1) : 0;
    const float across = speed * sqrtf(1 - z * z);
    return (arc_vec3){across * cosf(angle), across * sinf(angle), speed * z};
}

// Two thick boxes for each axis, which overlap at the corners.
static void place_walls(const lot *field, const arena_plan *plan) {
    const float size[3] = {plan->size.x, plan->size.y, plan->size.z};
    for (uint32_t wall = 0; wall < 2 * plan->dimensions; wall++) {
        float centre[3];
        float half[3];
        for (uint32_t axis = 0; axis < 3; axis++) {
            centre[axis] = size[axis] / 2;
            half[axis] = size[axis] / 2 + 2 * WALL_HALF_THICKNESS;
        }
        const uint32_t axis = wall / 2;
        centre[axis] = wall % 2 ? size[axis] + WALL_HALF_THICKNESS : -WALL_HALF_THICKNESS;
        half[axis] = WALL_HALF_THICKNESS;
        field->walls[wall] =
            (arena_box){{field->corner.x + centre[0], centre[1], field->corner.z + centre[2]},
                        {half[0], half[1], half[2]}};
    }
}

static void place_obstacles(const lot *field, const arena_plan *plan, uint64_t *seed) {
    for (uint32_t i = 0; i < plan->spheres; i++) {
        field->spheres[i].centre = random_point(seed, plan, field->corner);
        field->spheres[i].radius = random_float(seed, LEAST_RADIUS, MOST_RADIUS);
    }
    for (uint32_t i = 0; i < plan->boxes; i++) {
        field->boxes[i].centre = random_point(seed, plan, field->corner);
        field->boxes[i].half_extents.x = random_float(seed, LEAST_RADIUS, MOST_RADIUS);
        field->boxes[i].half_extents.y = random_float(seed, LEAST_RADIUS, MOST_RADIUS);
        field->boxes[i].half_extents.z = random_float(seed, LEAST_RADIUS, MOST_RADIUS);
    }
}

static bool is_in_any(const arena_box *boxes, uint32_t count, arc_vec3 point) {
    for (const arena_box *box = boxes; box < boxes + count; box++) {
        if (fabsf(point.x - box->centre.x) < box->half_extents.x + LAUNCH_CLEARANCE &&
            fabsf(point.y - box->centre.y) < box->half_extents.y + LAUNCH_CLEARANCE &&
            fabsf(point.z - box->centre.z) < box->half_extents.z + LAUNCH_CLEARANCE) {
            return true;
        }
    }
    return false;
}

static bool is_clear(const lot *field, const arena_plan *plan, arc_vec3 point) {
    for (uint32_t i = 0; i < plan->spheres; i++) {
        const arena_sphere *sphere = &field->spheres[i];
        const float x = point.x - sphere->centre.x;
        const float y = point.y - sphere->centre.y;
        const float z = point.z - sphere->centre.z;
        const float reach = sphere->radius + LAUNCH_CLEARANCE;
        if (x * x + y * y + z * z < reach * reach) {
            return false;
        }
    }
    if (plan->ground && point.y < arena_ground_height(point.x, point.z) + GROUND_CLEARANCE) {
        return false;
    }
    return !is_in_any(field->walls, 2 * plan->dimensions, point) &&
           !is_in_any(field->boxes, plan->boxes, point);
}

static void place_launches(const lot *field, const arena_plan *plan, uint64_t *seed) {
    for (uint32_t i = 0; i < plan->projectiles; i++) {
        arc_launch *launch = &field->launches[i];
        do {
            launch->position = random_point(seed, plan, field->corner);
        } while (!is_clear(field, plan, launch->position));
        launch->velocity = random_velocity(seed, plan, plan->least_speed, plan->most_speed);
        launch->user = i;
    }
}

static void place_fields(arena *all, const arena_plan *plan, uint64_t *seed) {
    for (size_t i = 0; i <= plan->more_fields; i++) {
        lot field = {.walls = all->boxes + i * 2 * plan->dimensions,
                     .boxes = all->boxes + all->wall_count + i * plan->boxes,
                     .spheres = all->spheres + i * plan->spheres,
                     .launches = all->launches + i * plan->projectiles};
        if (i > 0) {
            field.corner.x = random_float(seed, 0, plan->scatter);
            field.corner.z = random_float(seed, 0, plan->scatter);
        }
        place_walls(&field, plan);
        place_obstacles(&field, plan, seed);
        place_launches(&field, plan, seed);
    }
}

arena *arena_create(const arena_plan *plan) {
    const uint32_t fields = plan->more_fields + 1;
    arena *field = allocate_zeroed(1, sizeof *field);
    field->dimensions = plan->dimensions;
    field->size = plan->size;
    field->gravity = plan->gravity;
    field->air = plan->air;
    field->ground = plan->ground;
    field->ground_cells = plan->ground_cells;
    field->sphere_count = fields * plan->spheres;
    field->wall_count = fields * 2 * plan->dimensions;
    field->box_count = field->wall_count + fields * plan->boxes;
    field->launch_count = fields * plan->projectiles;
    field->steps_per_run = (ITEMS_PER_RUN + field->launch_count - 1) / field->launch_count;
    field->skin = 1e-4f + plan->scatter * 2e-7f;
    field->spheres = allocate_zeroed(field->sphere_count, sizeof *field->spheres);
    field->boxes = allocate_zeroed(field->box_count, sizeof *field->boxes);
    field->launches = allocate_zeroed(field->launch_count, sizeof *field->launches);

    uint64_t seed = 1;
    place_fields(field, plan, &seed);
    if (plan->most_sphere_speed > 0) {
        field->sphere_velocities = allocate_zeroed(field->sphere_count, sizeof(arc_vec3));
        for (uint32_t i = 0; i < field->sphere_count; i++) {
            field->sphere_velocities[i] = random_velocity(&seed, plan, 0, plan->most_sphere_speed);
        }
    }
    if (plan->ground) {
        arena_lay_ground(field, arena_ground_height);
    }
    return field;
}

void arena_destroy(void *input) {
    arena *field = input;
    free(field->spheres);
    free(field->sphere_velocities);
    free(field->boxes);
    free(field->launches);
    free(field->ground_points);
    free(field->ground_indices);
    free(field);
}
