// A gun on a small planet hits a target on its far side, by the short way round and the long. It
// draws planet.svg in the current folder.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "flight.h"

static void check(arc_status status) {
    if (status != ARC_OK) {
        printf("Failed: %s.\n", arc_status_text(status));
        exit(1);
    }
}

// Returns its miss.
static float fire(arc_world *world, const arc_aim *aim, const arc_shot *shot, plot *picture) {
    arc_id id = 0;
    arc_projectile shell;
    check(arc_world_spawn(
        world, 0, &(arc_launch){.position = aim->from, .velocity = shot->velocity}, 1, NULL, &id));
    plot_path *line = plot_add_path(picture);
    snprintf(line->label, sizeof line->label, "arrives after %.1f s", shot->time);
    list_add(line->points, aim->from);
    for (int step = 0; step < 200; step++) {
        check(arc_world_step(world, shot->time / 200));
        check(arc_world_read(world, &id, 1, &shell));
        list_add(line->points, shell.position);
    }
    check(arc_world_remove(world, &id, 1));
    const float miss = hypotf(shell.position.x - aim->to.x, shell.position.y - aim->to.y);
    printf("A shell arrives after %.2f s, %.2f mm from the target.\n", shot->time, miss * 1000);
    return miss;
}

int main(void) {
    arc_field pull;
    arc_motion space;
    arc_kind shell;
    arc_collider planet;
    check(arc_field_init(&pull, sizeof pull));
    check(arc_motion_init(&space, sizeof space));
    check(arc_kind_init(&shell, sizeof shell));
    check(arc_collider_init(&planet, sizeof planet));
    planet.radius = 6;
    pull.radius = 100;
    pull.attraction = 1000;
    pull.falloff = ARC_FALLOFF_INVERSE_SQUARE;
    space.gravity = (arc_vec3){0, 0, 0};
    space.fields = &pull;
    space.field_count = 1;
    shell.motion = &space;

    arc_world *world = NULL;
    uint32_t kind = 0;
    check(arc_world_create(NULL, &world));
    check(arc_scene_add(arc_world_scene(world), &planet, 1, NULL));
    check(arc_world_add_kind(world, &shell, &kind));

    arc_aim aim;
    arc_shot shots[2];
    check(arc_aim_init(&aim, sizeof aim));
    aim.from = (arc_vec3){0, 8, 0};
    aim.to = (arc_vec3){3, -7.5f, 0};
    check(arc_aim_with_time(&aim, &space, 3, &shots[0]));
    check(arc_aim_with_time(&aim, &space, 6, &shots[1]));

    plot picture = {.title = "Round a planet",
                    .note = "The only force is a field that pulls by the inverse square.",
                    .gravity = {0, -1, 0}};
    list_add(picture.colliders, planet);
    plot_add_mark(&picture, MARK_START, aim.from, 0);
    plot_add_mark(&picture, MARK_TARGET, aim.to, 0);
    const float first = fire(world, &aim, &shots[0], &picture);
    const float second = fire(world, &aim, &shots[1], &picture);
    const bool saved = plot_save(&picture, "planet.svg");
    plot_free(&picture);
    arc_world_destroy(world);
    return !saved || fmaxf(first, second) > 0.002f;
}
