// Small balls on the floor of arena3d: sliding, at rest, or stuck to it.
#include <math.h>

#include "arena/shot.h"
#include "cliffs/trial.h"

#define BALL_RADIUS 0.1f
#define DROP 0.001f
#define DISTANT_HEIGHT 500.0f

// Drops a ball below each launch, where no obstacle is in the way. A sliding ball keeps its
// launch's speed.
static void spawn_on_floor(trial *t, bool sliding) {
    for (uint32_t i = 0; i < t->field.launch_count; i++) {
        arc_launch launch = t->field.launches[i];
        launch.position.y = BALL_RADIUS + DROP;
        const arc_vec3 level = {launch.velocity.x, 0, launch.velocity.z};
        const float stretch = sqrtf(dot(launch.velocity, launch.velocity) / dot(level, level));
        launch.velocity = add_scaled((arc_vec3){0}, level, sliding ? stretch : 0);

        arc_neighbour nearest;
        uint32_t overlaps = 0;
        const arc_status status =
            arc_scene_nearby(arc_world_scene(t->world), &launch.position, BALL_RADIUS,
                             ARC_ALL_LAYERS, &nearest, 1, &overlaps);
        require(status == ARC_OK || status == ARC_BUFFER_TOO_SMALL, "look for obstacles");
        if (overlaps == 0) {
            trial_spawn(t, &launch, 1, NULL);
        }
    }
}

static void spawn_sliding(trial *t) { spawn_on_floor(t, true); }
static void spawn_still(trial *t) { spawn_on_floor(t, false); }

static void describe_sliding(trial *t, blueprint *plan) {
    (void)t;
    plan->kind.radius = BALL_RADIUS;
    plan->kind.restitution = 0.3f;
    plan->kind.friction = 0.05f;
}

static bool slides(const trial *t, const arc_projectile *before, const arc_projectile *after) {
    (void)t;
    const arc_vec3 travel = add_scaled(after->position, before->position, -1);
    const bool on_floor =
        fabsf(after->position.y - BALL_RADIUS) < DROP / 2 && fabsf(after->velocity.y) < 1e-3f;
    const bool rubbed =
        dot(after->velocity, after->velocity) < dot(before->velocity, before->velocity);
    return after->activity == ARC_FLYING && on_floor && rubbed && dot(travel, travel) > 1e-4f;
}

// An obstacle knocks a few into the air.
static bool are_sliding(const trial *t, const observation *seen) {
    return share_of_projectiles(t, seen, slides) > 0.9;
}

const feature sliding_feature = {
    .key = "sliding",
    .meaning = "times plain 3D, when sliding on the floor",
    .dimensions = 3,
    .limit = 20,
    .describe = describe_sliding,
    .spawn = spawn_sliding,
    .is_exercised = are_sliding,
};

static arc_vec3 distant_place(uint32_t steps) {
    return (arc_vec3){0.1f * (float)steps, DISTANT_HEIGHT, 0};
}

static void describe_resting(trial *t, blueprint *plan) {
    plan->kind.radius = BALL_RADIUS;
    plan->kind.restitution = 0;
    plan->kind.friction = 1;
    plan->kind.rest_speed = 0.1f;
    arc_collider sphere;
    require_ok(arc_collider_init(&sphere, sizeof sphere), "describe a collider");
    sphere.position = distant_place(0);
    sphere.layer = ARENA_OBSTACLE_LAYER;
    require_ok(arc_scene_add(arc_world_scene(t->world), &sphere, 1, &t->distant_collider),
               "add a collider");
}

static void describe_stuck(trial *t, blueprint *plan) {
    describe_resting(t, plan);
    plan->kind.responses[ARENA_WALL_LAYER] = ARC_RESPONSE_STICK;
    plan->kind.responses[ARENA_OBSTACLE_LAYER] = ARC_RESPONSE_STICK;
}

static void move_distant_and_step(trial *t) {
    const arc_move move = {.collider = t->distant_collider,
                           .position = distant_place(t->steps + 1)};
    require_ok(arc_scene_move(arc_world_scene(t->world), &move, 1), "move a collider");
    trial_step(t);
}

static bool stay(const trial *t, const observation *seen, arc_activity activity) {
    uint32_t staying = 0;
    for (uint32_t i = 0; i < t->tracked_count; i++) {
        staying += seen->before[i].activity == activity && seen->after[i].activity == activity;
    }
    arc_collider sphere;
    require_ok(arc_collider_init(&sphere, sizeof sphere), "describe a collider");
    require_ok(arc_scene_read(arc_world_scene(t->world), t->distant_collider, &sphere),
               "read a collider");
    return staying > 0.999 * t->tracked_count && sphere.position.x == distant_place(t->steps).x;
}

static bool are_resting(const trial *t, const observation *seen) {
    return stay(t, seen, ARC_RESTING);
}
static bool are_stuck(const trial *t, const observation *seen) { return stay(t, seen, ARC_STUCK); }

const feature resting_feature = {
    .key = "resting",
    .meaning = "times plain 3D, at rest, while a distant collider moves",
    .dimensions = 3,
    .limit = 0.3,
    .describe = describe_resting,
    .spawn = spawn_still,
    .step = move_distant_and_step,
    .is_exercised = are_resting,
};
const feature stuck_feature = {
    .key = "stuck",
    .meaning = "times plain 3D, when stuck, while a distant collider moves",
    .dimensions = 3,
    .limit = 0.3,
    .describe = describe_stuck,
    .spawn = spawn_still,
    .step = move_distant_and_step,
    .is_exercised = are_stuck,
};
