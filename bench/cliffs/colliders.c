// Features of the obstacles: they move, turn, are pierced or sensed, or are polygons.
#include <math.h>

#include "arena/shot.h"
#include "cliffs/trial.h"

#define LEAST_SPIN 1.0f // radians a second
#define POLYGON_SIDES 6

static void move_and_step(trial *t) {
    arena_move_colliders(arc_world_scene(t->world), &t->field, t->colliders, t->moves);
    trial_step(t);
}

// Only a bounce off a moving surface changes a point's speed in arena2d.
static bool changes_speed(const trial *t, const arc_projectile *before,
                          const arc_projectile *after) {
    (void)t;
    return fabsf(dot(after->velocity, after->velocity) / dot(before->velocity, before->velocity) -
                 1) > 1e-3f;
}

static bool are_batted(const trial *t, const observation *seen) {
    return share_of_projectiles(t, seen, changes_speed) > 0.01;
}

const feature moving_feature = {
    .key = "moving",
    .meaning = "times plain 2D, with every circle moving",
    .dimensions = 2,
    .limit = 3,
    .step = move_and_step,
    .is_exercised = are_batted,
};

// Each box spins about a diagonal, at one of three rates.
static void turn_and_step(trial *t) {
    arc_quat turns[3];
    for (uint32_t i = 0; i < 3; i++) {
        const float half_angle = LEAST_SPIN * (float)((i + 1) * (t->steps + 1) * ARENA_STEP / 2);
        const float part = sinf(half_angle) / sqrtf(3);
        turns[i] = (arc_quat){i == 0 ? -part : part, i == 1 ? -part : part, part, cosf(half_angle)};
    }
    const arena *field = &t->field;
    uint32_t count = 0;
    for (uint32_t i = field->wall_count; i < field->box_count; i++) {
        t->moves[count++] =
            (arc_move){t->colliders[i], field->boxes[i].centre, turns[i % 3], ARC_MOVE_TURN};
    }
    require_ok(arc_scene_move(arc_world_scene(t->world), t->moves, count), "turn the boxes");
    trial_step(t);
}

static bool is_off_a_tilted_box(const trial *t, const arc_event *bounce) {
    const arc_vec3 n = bounce->normal;
    return bounce->collider_user < t->field.box_count &&
           fmaxf(fabsf(n.x), fmaxf(fabsf(n.y), fabsf(n.z))) < 0.999f;
}

static bool meet_turned_boxes(const trial *t, const observation *seen) {
    return share_of_bounces(t, seen, is_off_a_tilted_box) > 0.3;
}

const feature turning_feature = {
    .key = "turning",
    .meaning = "times plain 3D, with 500 boxes turning",
    .dimensions = 3,
    .limit = 3,
    .step = turn_and_step,
    .is_exercised = meet_turned_boxes,
};

static void describe_piercing(trial *t, blueprint *plan) {
    (void)t;
    plan->kind.responses[ARENA_OBSTACLE_LAYER] = ARC_RESPONSE_PIERCE;
}

static void describe_sensing(trial *t, blueprint *plan) {
    (void)t;
    plan->kind.responses[ARENA_OBSTACLE_LAYER] = ARC_RESPONSE_SENSE;
}

// About 3 in 100 enter a circle in each step.
static bool pass_through(const trial *t, const observation *seen, arc_event_type reported) {
    return count_obstacle_events(seen, reported) > t->field.launch_count / 100 &&
           count_obstacle_events(seen, ARC_EVENT_BOUNCE) == 0;
}

static bool pierce(const trial *t, const observation *seen) {
    return pass_through(t, seen, ARC_EVENT_HIT);
}
static bool sense(const trial *t, const observation *seen) {
    return pass_through(t, seen, ARC_EVENT_SENSED);
}

const feature piercing_feature = {
    .key = "piercing",
    .meaning = "times plain 2D, when piercing the circles",
    .dimensions = 2,
    .limit = 3,
    .describe = describe_piercing,
    .is_exercised = pierce,
};
const feature sensing_feature = {
    .key = "sensing",
    .meaning = "times plain 2D, when sensing the circles",
    .dimensions = 2,
    .limit = 3,
    .describe = describe_sensing,
    .is_exercised = sense,
};

// Each is inscribed in its circle, so no launch starts inside one.
static void describe_polygons(trial *t, blueprint *plan) {
    uint64_t seed = 3;
    for (uint32_t i = 0; i < t->field.sphere_count; i++) {
        arc_collider *collider = &plan->colliders[t->field.box_count + i];
        const float first_angle = random_float(&seed, 0, FULL_TURN);
        arc_vec3 corners[POLYGON_SIDES];
        for (int corner = 0; corner < POLYGON_SIDES; corner++) {
            const float angle = first_angle + FULL_TURN * (float)corner / POLYGON_SIDES;
            corners[corner] =
                (arc_vec3){collider->radius * cosf(angle), collider->radius * sinf(angle), 0};
        }
        arc_geometry polygon;
        require_ok(arc_geometry_init(&polygon, sizeof polygon), "describe a polygon");
        polygon.points = corners;
        polygon.point_count = POLYGON_SIDES;
        collider->shape = ARC_SHAPE_GEOMETRY;
        require_ok(arc_scene_add_geometry(arc_world_scene(t->world), &polygon, &collider->geometry),
                   "add a polygon");
    }
}

static bool is_off_an_edge(const trial *t, const arc_event *bounce) {
    const arena_sphere *circle = &t->field.spheres[bounce->collider_user - t->field.box_count];
    const float apothem = circle->radius * cosf(FULL_TURN / POLYGON_SIDES / 2);
    return fabsf(dot(add_scaled(bounce->point, circle->centre, -1), bounce->normal) - apothem) <
           1e-3f;
}

static bool meet_polygons(const trial *t, const observation *seen) {
    return share_of_bounces(t, seen, is_off_an_edge) > 0.9;
}

const feature polygons_feature = {
    .key = "polygons",
    .meaning = "times plain 2D, with hexagons in place of the circles",
    .dimensions = 2,
    .limit = 3,
    .describe = describe_polygons,
    .is_exercised = meet_polygons,
};
