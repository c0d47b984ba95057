// A ball ricochets in a level that Arcshot knows nothing of. The game answers the world's casts
// with its own physics, which here is a corridor of two walls and a door.
#include <stdio.h>
#include <stdlib.h>

#include "arcshot/arcshot.h"

#define MOST_PROJECTILES 16

enum layer {
    WALL_LAYER,
    DOOR_LAYER
};

// Everything behind the line normal . point = offset is solid. A wall's key is its index plus 1.
static const struct wall {
    const char *name;
    arc_vec3 normal;
    float offset;
    uint32_t layer;
} walls[] = {{"floor", {0, 1, 0}, 0, WALL_LAYER},
             {"ceiling", {0, -1, 0}, -2, WALL_LAYER},
             {"door", {-1, 0, 0}, -10, DOOR_LAYER}};

static void check(arc_status status) {
    if (status != ARC_OK) {
        printf("Failed: %s.\n", arc_status_text(status));
        exit(1);
    }
}

static float height_over(const struct wall *wall, arc_vec3 point) {
    return wall->normal.x * point.x + wall->normal.y * point.y - wall->offset;
}

// In an engine, this is its sphere cast with a layer mask and a filter.
static arc_host_hit cast_in_level(const arc_world *world, const arc_host_cast *cast) {
    arc_host_hit first = {.key = 0, .fraction = 1};
    for (uint64_t key = 1; key <= sizeof walls / sizeof *walls; key++) {
        const struct wall *wall = &walls[key - 1];
        const float before = height_over(wall, cast->segment.from) - cast->segment.radius;
        const float after = height_over(wall, cast->segment.to) - cast->segment.radius;
        const int wanted = cast->segment.layers >> wall->layer & 1 &&
                           !arc_world_leaves_out(world, cast->projectile, key);
        if (wanted && before >= 0 && after < 0 && before / (before - after) < first.fraction) {
            first = (arc_host_hit){key, before / (before - after), wall->normal, wall->layer, 0};
        }
    }
    return first;
}

// A round has at most one cast for each projectile. The travel left after a bounce is cast in the
// next round.
static void step_in_level(arc_world *world, double dt) {
    check(arc_world_begin(world, dt, ARC_STEP_HOST_CASTS));
    uint32_t tasks = 0;
    while (arc_world_next_round(world, &tasks) == ARC_OK && tasks > 0) {
        for (uint32_t task = 0; task < tasks; task++) {
            check(arc_world_run_task(world, task));
        }
        arc_host_casts casts;
        check(arc_world_casts(world, &casts));
        arc_host_hit hits[MOST_PROJECTILES];
        for (uint32_t i = 0; i < casts.count; i++) {
            hits[i] = cast_in_level(world, &casts.items[i]);
        }
        check(arc_world_answer(world, hits, casts.count));
    }
    check(arc_world_end(world));
}

int main(void) {
    arc_world_options options;
    arc_world_options_init(&options, sizeof options);
    options.dimensions = 2;
    options.max_projectiles = MOST_PROJECTILES;
    arc_world *world = NULL;
    check(arc_world_create(&options, &world));

    arc_kind kind;
    arc_kind_init(&kind, sizeof kind);
    kind.radius = 0.1f;
    kind.responses[WALL_LAYER] = ARC_RESPONSE_BOUNCE;
    uint32_t balls = 0;
    check(arc_world_add_kind(world, &kind, &balls));
    const arc_launch launch = {.position = {0, 1, 0}, .velocity = {200, 150, 0}};
    check(arc_world_spawn(world, balls, &launch, 1, NULL, NULL));

    uint32_t last_layer = WALL_LAYER;
    for (int frame = 0; frame < 60; frame++) {
        step_in_level(world, 1.0 / 60);
        arc_events events;
        check(arc_world_events(world, &events));
        for (uint32_t i = 0; i < events.count; i++) {
            const arc_event *event = &events.items[i];
            printf("Frame %d: it %s the %s at x %.2f.\n", frame,
                   event->ended ? "stops at" : "bounces off", walls[event->collider_user - 1].name,
                   event->point.x);
            last_layer = event->layer;
        }
    }
    arc_world_destroy(world);
    return last_layer == DOOR_LAYER ? 0 : 1;
}
