#include "support/games.h"

#include "support/airs.h"

static uint32_t pick(game *g, uint32_t count) { return (uint32_t)(random_bits(&g->seed) % count); }

static void place_collider(game *g, uint32_t i) {
    figure f = random_figure(&g->seed, g->dimensions, g->spread, i == 50 ? 9 : 1);
    f.collider.position.x += g->far_off * (float)(i % 2);
    f.collider.layer = pick(g, 6) | (i % 13 == 7 ? ARC_NO_LAYER : 0);
    f.collider.user = i;
    f.collider.material = pick(g, 4);
    f.collider.group = pick(g, 3) ? 0 : 1 + i % 4;
    f.collider.scenery = i % 4 == 3;
    f.collider.one_way = pick(g, 16) == 0;
    g->ids[i] = add_figure(arc_world_scene(g->world), &f);
    g->positions[i] = f.collider.position;
    g->has_tiles[i] = f.geometry.type == ARC_GEOMETRY_TILES;
}

// One game in four has air, fields and rolling.
static void add_kind_in_air(game *g, arc_kind kind, float gravity) {
    random_flight flight = random_flight_in_air(&g->seed, g->dimensions);
    arc_field fields[2] = {field_between(V(-4, -3, -9), V(2, 1, 9)), planet_of(40, 3)};
    fields[0].rotation = turn_about_z(0.4);
    fields[0].time_scale = 0.5f * (float)pick(g, 4);
    fields[0].density = 30;
    fields[0].gravity = V2(0, 14);
    fields[1].centre = V2(3, 2);
    arc_motion motion = motion_of_flight(&flight);
    motion.gravity = V2(0, gravity);
    motion.air = pick(g, 4) ? motion.air : NULL;
    motion.fields = fields;
    motion.field_count = pick(g, 3);
    kind.inertia = 0.4f * (float)pick(g, 2);
    kind.friction = 0.3f;
    kind.rolling_resistance = kind.inertia / 8;
    add_kind_in(g->world, kind, &motion);
}

// Kinds 0 and 1 are the plainest that bounce and stop. The rest have a response to each layer.
static void add_game_kind(game *g, uint32_t number, bool has_air) {
    arc_kind kind = kind_that(number ? ARC_RESPONSE_STOP : ARC_RESPONSE_BOUNCE, 0);
    for (uint32_t layer = 0; number >= 2 && layer < 6; layer++) {
        kind.responses[layer] = number == 2 ? ARC_RESPONSE_BOUNCE : (int32_t)(layer + number) % 7;
    }
    kind.responses[number % 6] = number < 3 ? ARC_RESPONSE_IGNORE : kind.responses[number % 6];
    kind.radius = 0.05f * (float)pick(g, 4);
    kind.restitution = pick(g, 2) ? 0.6f : 1;
    kind.friction = pick(g, 4) ? 0 : 0.3f;
    kind.rest_speed = number < 2 || pick(g, 4) ? 0 : 1;
    kind.max_bounces = pick(g, 4) ? ARC_UNLIMITED : 3;
    kind.max_pierces = pick(g, 2) ? ARC_UNLIMITED : 1;
    kind.repeat = (arc_repeat)pick(g, 2);
    kind.squeeze = (arc_squeeze)(number % 2);
    kind.ignoring = (arc_ignoring)(number % 3 == 1);
    kind.time_scale = pick(g, 4) ? 1 : 0.7f;
    kind.lifetime = 0.5;

    arc_steering steering;
    assert_ok(arc_steering_init(&steering, sizeof steering));
    steering.acceleration = 30 * ((float)pick(g, 3) - 1);
    steering.max_speed = 25;
    steering.turn_rate = number == 5 ? 3 : 0;
    steering.turn_axis = V(1, 2, 3);
    steering.homing_rate = number > 5 ? 6 : 0;
    steering.target = number == 6 ? ARC_TARGET_POINT : g->ids[0];
    kind.steering = number >= 5 ? &steering : NULL;
    const float gravity = pick(g, 2) ? -10 : 0;
    if (has_air) {
        add_kind_in_air(g, kind, gravity);
    } else {
        add_kind(g->world, kind, V2(0, gravity), number == 0 || pick(g, 3) ? 0 : 0.4f);
    }
}

static void add_game_materials(arc_scene *scene) {
    for (uint32_t i = 0; i < 3; i++) {
        arc_material material = material_of(150 * (float)i, i == 1 ? 0 : 0.5f);
        material.restitution = i ? 1 : 0.8f;
        material.friction = (float)i;
        material.ricochet_angle = 0.3f * (float)i;
        material.thickness = 0.1f;
        add_material(scene, material);
    }
}

game start_game(uint64_t variant, arc_isa isa) {
    const uint32_t movers[] = {0, 6, 6, 0, GAME_COLLIDERS};
    game g = {.seed = variant,
              .dimensions = 2 + (uint32_t)variant % 2,
              .spread = variant % 2 ? 7 : 18,
              .far_off = variant % 3 == 2 ? 5000.0f : 0,
              .movers = movers[variant % 5]};
    arc_world_options options = world_options(g.dimensions);
    options.isa = isa;
    options.bounds_max.y = (float)g.spread + 2;
    assert_ok(arc_world_create(&options, &g.world));
    add_game_materials(arc_world_scene(g.world));
    add_to_world(g.world, plane_through(V2(0, (float)-g.spread), V2(g.far_off > 0 ? 0 : 0.1f, 1)));
    for (uint32_t i = 0; i < GAME_COLLIDERS; i++) {
        place_collider(&g, i);
    }
    for (uint32_t number = 0; number < GAME_KINDS; number++) {
        add_game_kind(&g, number, variant % 8 == 3 || variant % 8 == 4);
    }
    return g;
}

void edit_game(game *g) {
    arc_scene *scene = arc_world_scene(g->world);
    if (pick(g, 2)) {
        const uint32_t i = pick(g, GAME_COLLIDERS);
        assert_ok(arc_scene_remove(scene, &g->ids[i], 1));
        place_collider(g, i);
    }
    for (uint32_t i = 0; i < GAME_COLLIDERS; i++) {
        if (i < g->movers || (g->movers && pick(g, 200) == 0)) {
            const double distance = pick(g, 30) ? 0.1 : 4;
            const uint32_t jump = pick(g, 20) ? 0 : ARC_MOVE_JUMP;
            g->positions[i] = plus_scaled(g->positions[i], random_in_box(&g->seed, 1), distance);
            move_collider(scene, g->ids[i], g->positions[i],
                          random_turn(&g->seed, g->dimensions, 0.2),
                          (i % 3 ? 0 : ARC_MOVE_TURN) | jump);
        }
        if (g->has_tiles[i] && pick(g, 20) == 0) {
            const uint32_t bits = pick(g, 8);
            const arc_tile tile = {bits & 1, bits >> 1 & 1, bits >> 2};
            assert_ok(arc_scene_set_tiles(scene, g->ids[i], &tile, 1));
        }
    }
}

arc_launch random_shot(game *g, arc_settings *settings) {
    arc_launch launch = {.position = random_in_box(&g->seed, g->spread)};
    launch.position.x += g->far_off * (float)pick(g, 2);
    const double speed = pick(g, 1500) ? random_between(&g->seed, 0, 30) : 900;
    launch.velocity = random_direction(&g->seed, g->dimensions, speed);
    *settings = plain_settings();
    if (pick(g, 8) == 0) {
        settings->own = pick(g, 16);
        settings->ignore = pick(g, 2) ? g->ids[pick(g, GAME_COLLIDERS)] : pick(g, 3);
        settings->age = pick(g, 2) * 0.02;
        settings->lifetime = 0.31;
        settings->radius = 0.3f;
        settings->time_scale = 0.75f * (float)pick(g, 3);
        settings->target = g->ids[pick(g, GAME_COLLIDERS)];
    }
    return launch;
}
