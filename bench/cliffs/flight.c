// Plain bouncing points, and features of their flight: drag and short lives.
#include <math.h>

#include "cliffs/trial.h"

#define DRAG 0.1f
#define LIFE_STEPS 30u

static bool some_bounce(const trial *t, const observation *seen) {
    return t->bounces > 0 && count_obstacle_events(seen, ARC_EVENT_BOUNCE) > 0;
}

const feature plain_2d_feature = {
    .key = "plain_2d_ns",
    .meaning = "ns for a plain point's step in arena2d",
    .dimensions = 2,
    .is_exercised = some_bounce,
};
const feature plain_3d_feature = {
    .key = "plain_3d_ns",
    .meaning = "ns for a plain point's step in arena3d",
    .dimensions = 3,
    .is_exercised = some_bounce,
};

static void describe_drag(trial *t, blueprint *plan) {
    (void)t;
    plan->motion.drag = DRAG;
}

static bool is_slowed(const trial *t, const arc_projectile *before, const arc_projectile *after) {
    (void)t;
    return fabs(after->velocity.x / before->velocity.x - exp(-DRAG * ARENA_STEP)) < 1e-5;
}

static bool feel_drag(const trial *t, const observation *seen) {
    return share_of_projectiles(t, seen, is_slowed) > 0.9 && some_bounce(t, seen);
}

const feature drag_feature = {
    .key = "drag",
    .meaning = "times plain 3D, with drag",
    .dimensions = 3,
    .limit = 3,
    .describe = describe_drag,
    .is_exercised = feel_drag,
};

static void describe_short_lives(trial *t, blueprint *plan) {
    (void)t;
    plan->kind.lifetime = LIFE_STEPS * ARENA_STEP;
}

static uint32_t births_per_step(const trial *t) { return t->field.launch_count / LIFE_STEPS; }

static void respawn_and_step(trial *t) {
    const uint32_t births = births_per_step(t);
    const arc_launch *launches = t->field.launches + (size_t)(t->steps % LIFE_STEPS) * births;
    require_ok(arc_world_spawn(t->world, t->kind, launches, births, NULL, NULL), "spawn");
    trial_step(t);
}

static void spawn_generations(trial *t) {
    for (uint32_t i = 0; i < LIFE_STEPS; i++) {
        respawn_and_step(t);
    }
}

static bool one_generation_expires(const trial *t, const observation *seen) {
    return count_events(t->world, ARC_EVENT_EXPIRED) == births_per_step(t) && some_bounce(t, seen);
}

const feature short_lives_feature = {
    .key = "short_lives",
    .meaning = "times plain 3D, with lives of 0.5 s and respawning",
    .dimensions = 3,
    .limit = 3,
    .describe = describe_short_lives,
    .spawn = spawn_generations,
    .step = respawn_and_step,
    .is_exercised = one_generation_expires,
};
