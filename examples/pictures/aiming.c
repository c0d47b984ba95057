// Draws turret.svg, mortar.svg and rifle.svg, for docs/images, into the current folder.
#include <stdio.h>
#include <stdlib.h>

#include "plot/chart.h"
#include "plot/plot.h"

static void must(arc_status status) {
    if (status != ARC_OK) {
        fprintf(stderr, "%s\n", arc_status_text(status));
        exit(1);
    }
}

static plot_path *add_path(plot *picture, const char *label, bool dashed) {
    plot_path *path = plot_add_path(picture);
    snprintf(path->label, sizeof path->label, "%s", label);
    path->dashed = dashed;
    return path;
}

// Returns where the flight ends.
static arc_vec3 add_flight(plot_path *path, const arc_motion *motion, arc_vec3 from,
                           const arc_shot *shot) {
    arc_vec3 position = from;
    for (int i = 0; i <= 60; i++) {
        arc_vec3 velocity = shot->velocity;
        position = from;
        must(arc_motion_advance(motion, shot->time * i / 60, &position, &velocity));
        list_add(path->points, position);
    }
    return position;
}

static bool save(plot *picture, const char *name) {
    picture->gravity = (arc_vec3){0, -1, 0};
    const bool saved = plot_save(picture, name);
    plot_free(picture);
    return saved;
}

static bool draw_turret(void) {
    plot picture = {.title = "A turret leads a target along its road",
                    .note = "Both shots leave now, at speed 17. The target walks at speed 6.",
                    .three_d = true};
    const arc_vec3 road[] = {{26, 0, -4}, {22, 0, -4}, {22, 0, 3}, {12, 0, 3}, {12, 0, 9}};
    arc_motion motion;
    arc_aim aim;
    must(arc_motion_init(&motion, sizeof motion));
    must(arc_aim_init(&aim, sizeof aim));
    aim.from = (arc_vec3){0, 3, 0};
    aim.to = road[0];
    aim.waypoints = road + 1;
    aim.waypoint_count = 4;
    aim.waypoint_speed = 6;
    for (aim.choice = ARC_AIM_LOW; aim.choice <= ARC_AIM_HIGH; aim.choice++) {
        arc_shot shot;
        must(arc_aim_with_speed(&aim, &motion, 17, &shot));
        plot_path *path = add_path(&picture, aim.choice ? "high shot" : "low shot", false);
        plot_add_mark(&picture, MARK_HIT, add_flight(path, &motion, aim.from, &shot), 0);
    }
    plot_path *way = add_path(&picture, "the road", true);
    for (size_t i = 0; i < COUNT_OF(road); i++) {
        list_add(way->points, road[i]);
    }
    plot_add_mark(&picture, MARK_START, aim.from, 0);
    plot_add_mark(&picture, MARK_TARGET, aim.to, 0);
    return save(&picture, "turret.svg");
}

static bool draw_mortar(void) {
    plot picture = {.title = "A mortar shell as a rigid body",
                    .note = "Both shots fly for 4 s by PhysX's rule, at 50 Hz with damping 0.2."};
    arc_motion textbook;
    arc_aim aim;
    must(arc_motion_init(&textbook, sizeof textbook));
    must(arc_aim_init(&aim, sizeof aim));
    aim.to = (arc_vec3){50, 0, 0};
    arc_motion engine = textbook;
    engine.integrator = ARC_INTEGRATOR_PHYSX;
    engine.step = 0.02;
    engine.drag = 0.2f;

    arc_shot shot;
    must(arc_aim_with_time(&aim, &engine, 4, &shot));
    add_flight(add_path(&picture, "aimed for the engine", false), &engine, aim.from, &shot);
    must(arc_aim_with_time(&aim, &textbook, 4, &shot));
    plot_path *naive = add_path(&picture, "aimed by the textbook", true);
    plot_add_mark(&picture, MARK_END, add_flight(naive, &engine, aim.from, &shot), 0);
    plot_add_mark(&picture, MARK_START, aim.from, 0);
    plot_add_mark(&picture, MARK_TARGET, aim.to, 0);
    return save(&picture, "mortar.svg");
}

static bool draw_rifle(void) {
    const float inch = 0.0254f;
    const float foot = 12 * inch;
    const float yard = 3 * foot;
    static chart picture = {
        .title = "A rifle zeroed at 100 yards",
        .note = "The bullet is G1 0.365 at 2,600 ft/s, under a sight 2.5 in high.",
        .duration = 1000,
        .unit = "yards",
        .panels = {{.name = "height, in", .level_name = "line of sight"},
                   {.name = "downrange, ft/s", .level_name = "speed of sound", .level = 1116.4}}};
    arc_air air;
    arc_motion motion;
    arc_aim aim;
    must(arc_air_init(&air, sizeof air));
    must(arc_air_for_bullet(&air, ARC_DRAG_G1, 0.365f, 1));
    must(arc_motion_init(&motion, sizeof motion));
    must(arc_aim_init(&aim, sizeof aim));
    motion.air = &air;
    aim.from.y = -2.5f * inch;
    aim.to.x = 100 * yard;
    arc_shot shot;
    must(arc_aim_with_speed(&aim, &motion, 2600 * foot, &shot));
    arc_vec3 position = aim.from;
    for (int i = 0; i < CHART_SAMPLES; i++) {
        const double range = picture.duration * yard * i / (CHART_SAMPLES - 1);
        must(arc_motion_advance(&motion, (range - position.x) / shot.velocity.x, &position,
                                &shot.velocity));
        picture.panels[0].values[i] = position.y / inch;
        picture.panels[1].values[i] = shot.velocity.x / foot;
    }
    return chart_save(&picture, "rifle.svg");
}

int main(void) { return draw_turret() && draw_mortar() && draw_rifle() ? 0 : 1; }
