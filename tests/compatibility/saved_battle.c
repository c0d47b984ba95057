#include "compatibility/saved_battle.h"

#include "support/airs.h"
#include "support/weapons.h"

enum battle_layer {
    LEVEL,
    WALLS,
    PLAYERS,
    FOES,
    MISSILES
};

static arc_pattern *load_drizzle(void) {
    static const char drizzle[] =
        "<bulletml><action label='top'><repeat><times>6</times><action><fire>"
        "<direction type='sequence'>25</direction><bullet/></fire><wait>11</wait>"
        "</action></repeat></action></bulletml>";
    arc_pattern *pattern = NULL;
    assert_ok(arc_pattern_load(drizzle, sizeof drizzle - 1, NULL, &pattern, NULL));
    return pattern;
}

static void add_level(arc_world *world) {
    arc_scene *scene = arc_world_scene(world);
    arc_material planks = material_of(200, 0.5f);
    planks.friction = 0.6f;
    planks.ricochet_angle = 0.2f;
    const uint32_t material = add_material(scene, planks);

    arc_geometry field;
    assert_ok(arc_geometry_init(&field, sizeof field));
    field.type = ARC_GEOMETRY_HEIGHTFIELD;
    field.columns = field.rows = 3;
    field.cell_width = field.cell_depth = 40;
    field.heights = (const float[9]){0};
    arc_collider ground = sphere_at(V(-40, 0, -40), 0);
    ground.shape = ARC_SHAPE_GEOMETRY;
    assert_ok(arc_scene_add_geometry(scene, &field, &ground.geometry));
    add_collider(scene, ground);

    arc_collider wall = on_layer(box_between(V(10, 0, 19), V(14, 9, 21)), WALLS);
    wall.material = material;
    add_collider(scene, wall);
    arc_collider ledge = cylinder_at(V(-20, 6, -20), 2, 0.25f);
    ledge.one_way = 1;
    add_collider(scene, ledge);
    add_collider(scene, on_layer(sphere_at(V(0, 5, 0), 0.5f), PLAYERS));
    arc_collider runner = on_layer(capsule_between(V(6, 4, 0), V(6, 6, 0), 0.5f), FOES);
    runner.group = 7;
    add_collider(scene, runner);
}

arc_world *new_world_for_saved_battle(uint32_t dimensions) {
    arc_world_options options = world_options(dimensions);
    options.bounds_min.x = -30;
    options.bounds_max.x = 30;
    options.wraps = ARC_WRAP_X;
    arc_world *world = NULL;
    assert_ok(arc_world_create(&options, &world));
    add_level(world);
    arc_pattern *pattern = load_drizzle();
    assert_ok(arc_world_add_pattern(world, pattern));
    arc_pattern_destroy(pattern);
    step(world, 1.0 / 60);
    assert_ok(arc_world_set_baseline(world));
    return world;
}

static arc_kind weapon_that(arc_response response) {
    arc_kind kind = kind_that(response, 0.1f);
    kind.lifetime = 1.9;
    kind.responses[PLAYERS] = kind.responses[MISSILES] = ARC_RESPONSE_IGNORE;
    return kind;
}

static void add_weapons(arc_world *world) {
    const arc_wave wave = wave_of(0.3f, 2);
    arc_kind shard = weapon_that(ARC_RESPONSE_STOP);
    shard.wave = &wave;
    add_kind(world, shard, NO_GRAVITY, 0);

    const arc_volley ring = volley_of(ARC_VOLLEY_RING, 3, 0, 4);
    arc_trigger split = trigger_on(ARC_ON_APEX, BATTLE_SHARDS, &ring);
    split.interval = 0.41;
    add_kind(world, with_trigger(weapon_that(ARC_RESPONSE_STOP), &split), V(0, -10, 0), 0);

    arc_steering seeker = steering_at(1);
    seeker.leads = 1;
    seeker.seek_layers = 1u << FOES;
    arc_kind missile = weapon_that(ARC_RESPONSE_STOP);
    missile.steering = &seeker;
    missile.layer = MISSILES;
    add_kind(world, missile, NO_GRAVITY, 0);

    arc_orbit orbit = orbit_of(3, 2);
    orbit.anchor = ARC_AT_SHOOTER;
    arc_kind book = weapon_that(ARC_RESPONSE_PIERCE);
    book.orbit = &orbit;
    book.tail = 0.1f;
    add_kind(world, book, NO_GRAVITY, 0);

    arc_beam beam = beam_of(12);
    beam.interval = 0.33;
    arc_kind laser = weapon_that(ARC_RESPONSE_PIERCE);
    laser.beam = &beam;
    add_kind(world, laser, NO_GRAVITY, 0);

    static const arc_key turning_back[] = {{0, 1, -2, -2}, {1, -1, -2, -2}};
    arc_tracks tracks = no_tracks();
    tracks.speed = turning_back;
    tracks.speed_count = 2;
    arc_kind boomerang = weapon_that(ARC_RESPONSE_STOP);
    boomerang.tracks = &tracks;
    add_kind(world, boomerang, NO_GRAVITY, 0);
}

static void add_rounds_and_balls(arc_world *world) {
    arc_air air = air_with_drag(0);
    assert_ok(arc_air_for_bullet(&air, ARC_DRAG_G7, 0.3f, 1));
    arc_motion motion = motion_in(&air, 0);
    arc_kind round = weapon_that(ARC_RESPONSE_STOP);
    round.responses[WALLS] = ARC_RESPONSE_PENETRATE;
    round.power = 20;
    round.range = 55;
    round.ignoring = ARC_IGNORE_UNTIL_CLEAR;
    add_kind_in(world, round, &motion);

    assert_ok(arc_air_for_ball(&air, ARC_BALL_FOOTBALL));
    air.spin = V(0, 20, 0);
    arc_field updraught = field_between(V(-15, 10, 5), V(-5, 30, 15));
    updraught.gravity = V(0, 8, 0);
    motion = motion_in(&air, 10);
    motion.fields = &updraught;
    motion.field_count = 1;
    arc_kind ball = weapon_that(ARC_RESPONSE_BOUNCE);
    ball.inertia = 0.4f;
    ball.rolling_resistance = 0.02f;
    add_kind_in(world, ball, &motion);
}

static void start_emitters(arc_world *world) {
    arc_emitter_options options;
    assert_ok(arc_emitter_options_init(&options, sizeof options));
    options.kind = BATTLE_BOOMERANGS;
    options.position = V(0, 12, -9);
    options.interval = 0.55;
    options.muzzle = 0.5;
    options.inherit = 0.5f;
    options.on_demand = 1;
    arc_id id = 0;
    assert_ok(arc_world_start_emitter(world, &options, &id));
    assert_ok(arc_world_fire_emitter(world, id));

    arc_pattern_options boss;
    assert_ok(arc_pattern_options_init(&boss, sizeof boss));
    boss.kind = BATTLE_SHARDS;
    boss.position = V(0, 30, 30);
    boss.scale = 0.05f;
    arc_pattern *pattern = load_drizzle();
    assert_ok(arc_world_start_pattern(world, pattern, &boss, &id));
    assert_ok(arc_world_turn_pattern(world, id, &V(1, 1, 0)));
    assert_ok(arc_world_start_pattern(world, pattern, &boss, &id));
    assert_ok(arc_world_pause_pattern(world, id, 1));
    arc_pattern_destroy(pattern);
}

arc_world *play_saved_battle(uint32_t dimensions) {
    arc_world *world = new_world_for_saved_battle(dimensions);
    arc_scene *scene = arc_world_scene(world);
    arc_id colliders[BATTLE_COLLIDERS];
    uint32_t count = 0;
    assert_ok(arc_scene_list(scene, colliders, BATTLE_COLLIDERS, &count));
    assert_ok(arc_scene_set_heights(scene, colliders[BATTLE_GROUND], 2, 2, 1, &(float){-3}, 1));
    assert_ok(arc_world_keep_history(world, 1u << FOES, 0.1));
    add_weapons(world);
    add_rounds_and_balls(world);
    start_emitters(world);

    arc_settings own = shot_by(colliders[BATTLE_PLAYER]);
    fire(world, BATTLE_SHELLS, V(20, 15, -20), V(0, 9, 0));
    fire(world, BATTLE_MISSILES, V(6, 20, 25), V(3, -2, -4));
    fire_with(world, BATTLE_BOOKS, V(2, 5, 0), V(0, 0, 0), own);
    const arc_id laser = fire(world, BATTLE_LASERS, V(1, 5, 0), V(1, 0, 0));
    fire(world, BATTLE_BALLS, V(-16, 20, 10), V(6, 0, 0));
    own.lag = 0.05;
    fire_with(world, BATTLE_ROUNDS, V(0, 5, 20), V(24, 0, 0), own); // is in the wall at the save
    for (int frame = 1; frame <= 30; frame++) {
        move_to(world, colliders[BATTLE_RUNNER], V(0.01f * (float)frame, 0, 0));
        step(world, 1.0 / 60);
    }
    assert_ok(arc_world_move_beams(world, &laser, NULL, &V(1, 0.02f, 0), 1));
    return world;
}
