// Settings that differ from each projectile to the next. They follow from its user data, which is
// its launch's index, so that a check can work them out again.
#include <math.h>

#include "arena/shot.h"
#include "cliffs/trial.h"

#define HOMING_RATE 1.0f

// How many projectiles are sent at the sphere that they ignore, in a check.
#define PROBES 50u

static float value_for(uint64_t user, float low, float high) {
    uint64_t seed = user;
    return random_float(&seed, low, high);
}

static float radius_for(uint64_t user) { return value_for(user, 0.01f, 0.1f); }
static float time_scale_for(uint64_t user) { return value_for(user, 0.5f, 1.5f); }

static const arena_sphere *sphere_for(const trial *t, uint64_t user) {
    return &t->field.spheres[user % t->field.sphere_count];
}

static arc_id sphere_id_for(const trial *t, uint64_t user) {
    return t->colliders[t->field.box_count + user % t->field.sphere_count];
}

// `own` is an arc_own_flag, or 0 for an ignored collider.
static void spawn_each(trial *t, uint32_t own) {
    arc_settings settings;
    require_ok(arc_settings_init(&settings, sizeof settings), "describe a projectile");
    settings.own = own;
    for (uint32_t i = 0; i < t->field.launch_count; i++) {
        if (own == ARC_OWN_RADIUS) {
            settings.radius = radius_for(i);
        } else if (own == ARC_OWN_TIME_SCALE) {
            settings.time_scale = time_scale_for(i);
        } else if (own == ARC_OWN_TARGET) {
            settings.target = sphere_id_for(t, i);
        } else {
            settings.ignore = sphere_id_for(t, i);
        }
        trial_spawn(t, &t->field.launches[i], 1, &settings);
    }
}

static void spawn_ignoring(trial *t) { spawn_each(t, 0); }
static void spawn_with_radii(trial *t) { spawn_each(t, ARC_OWN_RADIUS); }
static void spawn_with_time_scales(trial *t) { spawn_each(t, ARC_OWN_TIME_SCALE); }
static void spawn_with_targets(trial *t) { spawn_each(t, ARC_OWN_TARGET); }

// Few meet their own sphere by chance, so some are sent into it.
static bool ignore_their_spheres(const trial *t, const observation *seen) {
    const bool others_bounce = count_obstacle_events(seen, ARC_EVENT_BOUNCE) > 0;
    const arc_vec3 inward = {10, 0, 0};
    for (uint32_t i = 0; i < PROBES; i++) {
        const arena_sphere *sphere = sphere_for(t, i);
        const arc_vec3 outside =
            add_scaled(sphere->centre, (arc_vec3){-1, 0, 0}, sphere->radius + 0.01f);
        require_ok(arc_world_place(t->world, &t->tracked[i], &outside, 1), "place a probe");
        require_ok(arc_world_redirect(t->world, &t->tracked[i], &inward, 1), "aim a probe");
    }
    require_ok(arc_world_step(t->world, ARENA_STEP), "step");
    uint32_t inside = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        arc_projectile probe;
        require_ok(arc_world_read(t->world, &t->tracked[i], 1, &probe), "read a probe");
        const arena_sphere *sphere = sphere_for(t, i);
        const arc_vec3 offset = add_scaled(probe.position, sphere->centre, -1);
        inside += dot(offset, offset) < sphere->radius * sphere->radius;
    }
    return others_bounce && inside > 0.9 * PROBES;
}

const feature ignoring_feature = {
    .key = "ignoring",
    .meaning = "times plain 3D, with an ignored collider each",
    .dimensions = 3,
    .limit = 3,
    .spawn = spawn_ignoring,
    .is_exercised = ignore_their_spheres,
};

static bool is_at_its_radius(const trial *t, const arc_event *bounce) {
    (void)t;
    const arc_vec3 offset = add_scaled(bounce->position, bounce->point, -1);
    return fabsf(sqrtf(dot(offset, offset)) - radius_for(bounce->projectile_user)) < 1e-3f;
}

static bool have_their_radii(const trial *t, const observation *seen) {
    return share_of_bounces(t, seen, is_at_its_radius) > 0.9;
}

const feature own_radius_feature = {
    .key = "own_radius",
    .meaning = "times plain 3D, with a radius each",
    .dimensions = 3,
    .limit = 3,
    .spawn = spawn_with_radii,
    .is_exercised = have_their_radii,
};

static bool flies_at_its_rate(const trial *t, const arc_projectile *before,
                              const arc_projectile *after) {
    const double seconds = (after->velocity.y - before->velocity.y) / t->field.gravity.y;
    return fabs(seconds / ARENA_STEP - time_scale_for(after->user)) < 1e-3;
}

static bool have_their_time_scales(const trial *t, const observation *seen) {
    return share_of_projectiles(t, seen, flies_at_its_rate) > 0.9;
}

const feature own_time_scale_feature = {
    .key = "own_time_scale",
    .meaning = "times plain 3D, with a time scale each",
    .dimensions = 3,
    .limit = 3,
    .spawn = spawn_with_time_scales,
    .is_exercised = have_their_time_scales,
};

static void describe_homing(trial *t, blueprint *plan) {
    (void)t;
    plan->steering.homing_rate = HOMING_RATE;
    plan->kind.steering = &plan->steering;
}

// Whether the change of velocity that gravity leaves over points to the target's side.
static bool turns_to_its_target(const trial *t, const arc_projectile *before,
                                const arc_projectile *after) {
    const arc_vec3 heading = before->velocity;
    const arc_vec3 turn =
        add_scaled(add_scaled(after->velocity, heading, -1), t->field.gravity, (float)-ARENA_STEP);
    const arc_vec3 line = add_scaled(sphere_for(t, before->user)->centre, before->position, -1);
    const arc_vec3 side = add_scaled(line, heading, -dot(line, heading) / dot(heading, heading));
    return dot(turn, side) > 0.99f * sqrtf(dot(turn, turn) * dot(side, side));
}

// The rest are on course already, or too near to turn.
static bool home_on_their_targets(const trial *t, const observation *seen) {
    return share_of_projectiles(t, seen, turns_to_its_target) > 0.5;
}

const feature own_target_feature = {
    .key = "own_target",
    .meaning = "times plain 3D, with a homing target each",
    .dimensions = 3,
    .limit = 6,
    .describe = describe_homing,
    .spawn = spawn_with_targets,
    .is_exercised = home_on_their_targets,
};
