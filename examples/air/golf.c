// A golf shot with backspin and sidespin curves, lands, and rolls out on the green. Its preview
// ends where the ball does. It draws golf.svg in the current folder.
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

static uint32_t add_ball(arc_world *world, arc_vec3 spin) {
    arc_air air;
    arc_motion motion;
    arc_kind ball;
    check(arc_air_init(&air, sizeof air));
    check(arc_motion_init(&motion, sizeof motion));
    check(arc_kind_init(&ball, sizeof ball));
    check(arc_air_for_ball(&air, ARC_BALL_GOLF));
    air.spin = spin;
    motion.air = &air;
    ball.motion = &motion;
    ball.radius = air.radius;
    ball.responses[0] = ARC_RESPONSE_BOUNCE;
    ball.restitution = 0.3f;
    ball.friction = 0.8f;
    ball.inertia = 0.4f;
    ball.rolling_resistance = 0.2f;
    uint32_t kind = 0;
    check(arc_world_add_kind(world, &ball, &kind));
    return kind;
}

// Returns how far the ball rests from the end of its preview.
static float play(arc_world *world, const char *name, arc_vec3 spin, plot *picture) {
    const uint32_t kind = add_ball(world, spin);
    const arc_launch stroke = {.position = {0, 0.03f, 0}, .velocity = {26, 21, 0}};
    static arc_leg legs[256];
    uint32_t count = 0;
    arc_trace preview;
    check(arc_trace_init(&preview, sizeof preview));
    preview.from = stroke.position;
    preview.velocity = stroke.velocity;
    preview.time = 30;
    check(arc_world_trace(world, kind, &preview, legs, COUNT_OF(legs), &count));

    arc_id id = 0;
    arc_projectile ball = {0};
    check(arc_world_spawn(world, kind, &stroke, 1, NULL, &id));
    while (ball.activity != ARC_RESTING && ball.age < preview.time) {
        check(arc_world_step(world, 1.0 / 60));
        check(arc_world_read(world, &id, 1, &ball));
    }
    printf("The %s rests after %.1f s, %.1f m on and %.1f m to the right.\n", name, ball.age,
           ball.position.x, ball.position.z);

    plot_path *line = plot_add_path(picture);
    snprintf(line->label, sizeof line->label, "%s", name);
    draw_legs(line, legs, count);
    const arc_leg *landing = legs;
    while (landing->end == ARC_LEG_BEND) {
        landing++;
    }
    plot_add_mark(picture, MARK_HIT, landing->position, 0);
    plot_add_mark(picture, MARK_END, ball.position, 0);
    return hypotf(ball.position.x - legs[count - 1].position.x,
                  ball.position.z - legs[count - 1].position.z);
}

int main(void) {
    plot picture = {.title = "Golf",
                    .note = "One stroke with two spins. Each ball curves, lands, and rolls out.",
                    .three_d = true,
                    .gravity = {0, -1, 0}};
    arc_world *world = NULL;
    arc_collider green;
    check(arc_world_create(NULL, &world));
    check(arc_collider_init(&green, sizeof green));
    green.shape = ARC_SHAPE_PLANE;
    check(arc_scene_add(arc_world_scene(world), &green, 1, NULL));
    list_add(picture.colliders, green);
    plot_add_mark(&picture, MARK_START, green.position, 0);

    const float fade = play(world, "fade", (arc_vec3){0, -260, 860}, &picture);
    const float draw = play(world, "draw", (arc_vec3){0, 170, 520}, &picture);
    const bool saved = plot_save(&picture, "golf.svg");
    plot_free(&picture);
    arc_world_destroy(world);
    return !saved || fmaxf(fade, draw) > 0.02f;
}
