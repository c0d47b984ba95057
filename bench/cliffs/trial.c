#include "cliffs/trial.h"

#include <stdlib.h>

#define WARM_UP_STEPS 8
#define TIMED_STEPS 8

void trial_spawn(trial *t, const arc_launch *launches, uint32_t count,
                 const arc_settings *settings) {
    require_ok(arc_world_spawn(t->world, t->kind, launches, count, settings,
                               t->tracked + t->tracked_count),
               "spawn");
    t->tracked_count += count;
}

void trial_step(trial *t) {
    require_ok(arc_world_step(t->world, ARENA_STEP), "step");
    t->bounces = count_events(t->world, ARC_EVENT_BOUNCE);
    t->steps++;
}

// Returns the time of the part that the feature is judged on.
static double play_frame(trial *t) {
    double start = cpu_time_in_ns();
    (t->tried->step ? t->tried->step : trial_step)(t);
    if (t->tried->draw) {
        start = cpu_time_in_ns();
        t->tried->draw(t);
    }
    return cpu_time_in_ns() - start;
}

static void build_world(trial *t, arc_isa isa) {
    arc_world_options options = world_options_for(isa);
    options.dimensions = t->field.dimensions;
    require_ok(arc_world_create(&options, &t->world), "create the world");

    blueprint plan = {.colliders = arena_describe_colliders(&t->field)};
    arena_describe_kind(&t->field, &plan.kind, &plan.motion);
    require_ok(arc_steering_init(&plan.steering, sizeof plan.steering), "describe the steering");
    if (t->tried->describe) {
        t->tried->describe(t, &plan);
    }
    require_ok(arc_scene_add(arc_world_scene(t->world), plan.colliders,
                             t->field.box_count + t->field.sphere_count, t->colliders),
               "add the colliders");
    require_ok(arc_world_add_kind(t->world, &plan.kind, &t->kind), "add the kind");
    free(plan.colliders);
}

trial *trial_create(const feature *tried, const arena *field, arc_isa isa) {
    trial *t = allocate_zeroed(1, sizeof *t);
    t->tried = tried;
    t->field = arena_copy(field);
    t->colliders = allocate_zeroed(field->box_count + field->sphere_count, sizeof *t->colliders);
    t->moves = allocate_zeroed(field->box_count + field->sphere_count, sizeof *t->moves);
    t->tracked = allocate_zeroed(field->launch_count, sizeof *t->tracked);
    build_world(t, isa);
    if (tried->spawn) {
        tried->spawn(t);
    } else {
        trial_spawn(t, field->launches, field->launch_count, NULL);
    }
    for (int i = 0; i < WARM_UP_STEPS; i++) {
        play_frame(t);
    }
    return t;
}

void trial_destroy(trial *t) {
    arc_world_destroy(t->world);
    arena_release_copy(&t->field);
    free(t->colliders);
    free(t->moves);
    free(t->tracked);
    free(t->buffer);
    free(t);
}

double trial_time(trial *t) {
    play_frame(t); // the caches are full of another trial's data
    double ns = 0;
    for (int i = 0; i < TIMED_STEPS; i++) {
        ns += play_frame(t);
    }
    return ns / TIMED_STEPS / arc_world_count(t->world, ARC_ALL_KINDS);
}

// One that has ended, as a crushed one has, is left as zeros.
static arc_projectile *read_tracked(const trial *t) {
    arc_projectile *all = allocate_zeroed(t->tracked_count, sizeof *all);
    for (uint32_t i = 0; i < t->tracked_count; i++) {
        const arc_status status = arc_world_read(t->world, &t->tracked[i], 1, &all[i]);
        require_ok(status == ARC_STALE_ID ? ARC_OK : status, "read a projectile");
    }
    return all;
}

void trial_check(trial *t) {
    arc_projectile *before = read_tracked(t);
    play_frame(t);
    arc_projectile *after = read_tracked(t);
    observation seen = {.before = before, .after = after};
    require_ok(arc_world_events(t->world, &seen.events), "read the events");
    const bool populous = arc_world_count(t->world, ARC_ALL_KINDS) > 0.95 * t->field.launch_count;
    if (!populous || !t->tried->is_exercised(t, &seen)) {
        give_up("see this feature at work", t->tried->key);
    }
    free(before);
    free(after);
}

double share_of_projectiles(const trial *t, const observation *seen,
                            bool (*test)(const trial *t, const arc_projectile *before,
                                         const arc_projectile *after)) {
    uint32_t passed = 0;
    for (uint32_t i = 0; i < t->tracked_count; i++) {
        passed += seen->after[i].id != 0 && test(t, &seen->before[i], &seen->after[i]);
    }
    return passed > 0 ? (double)passed / t->tracked_count : 0;
}

static bool is_obstacle_event(const arc_event *event, arc_event_type type) {
    return event->type == type && event->layer == ARENA_OBSTACLE_LAYER;
}

uint32_t count_obstacle_events(const observation *seen, arc_event_type type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < seen->events.count; i++) {
        count += is_obstacle_event(&seen->events.items[i], type);
    }
    return count;
}

double share_of_bounces(const trial *t, const observation *seen,
                        bool (*test)(const trial *t, const arc_event *bounce)) {
    uint32_t passed = 0;
    for (uint32_t i = 0; i < seen->events.count; i++) {
        const arc_event *event = &seen->events.items[i];
        passed += is_obstacle_event(event, ARC_EVENT_BOUNCE) && test(t, event);
    }
    return passed > 0 ? (double)passed / count_obstacle_events(seen, ARC_EVENT_BOUNCE) : 0;
}
