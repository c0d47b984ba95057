#include "support/arsenal.h"

enum {
    WALL,
    ENEMY,
    PLAYER,
    MISSILES
};
enum {
    SHARD,
    SPARK,
    BOMBLET,
    SHELL,
    MISSILE,
    BOOK,
    LASER,
    COMET,
    BOOMERANG,
    NOVA,
    MINE,
    DART,
    CORKSCREW,
    FLAK
};

static arc_kind arsenal_kind(arc_response walls, arc_response enemies, float radius,
                             double lifetime) {
    arc_kind kind = kind_that(ARC_RESPONSE_IGNORE, radius);
    kind.responses[WALL] = walls;
    kind.responses[ENEMY] = enemies;
    kind.lifetime = lifetime;
    return kind;
}

static void add_explosives(arc_world *world) {
    const arc_wave wave = wave_of(0.4f, 3);
    arc_kind kind = arsenal_kind(ARC_RESPONSE_BOUNCE, ARC_RESPONSE_PIERCE, 0.1f, 0.7);
    kind.wave = &wave;
    kind.range = 7;
    add_kind(world, kind, NO_GRAVITY, 0);
    add_kind(world, arsenal_kind(ARC_RESPONSE_STOP, ARC_RESPONSE_STOP, 0, 0.25), V2(0, -10), 0.5f);

    arc_volley volley = volley_of(ARC_VOLLEY_FAN, 3, 1, 12);
    volley.spread = 0.4f;
    arc_trigger trigger = trigger_on(ARC_ON_HIT | ARC_ON_EXPIRY | ARC_ON_REST, SPARK, &volley);
    trigger.burst_radius = 4;
    trigger.blocking_layers = 1 << WALL;
    trigger.through_layers = 1 << ENEMY;
    trigger.facing = ARC_FACING_REFLECTION;
    kind = with_trigger(arsenal_kind(ARC_RESPONSE_BOUNCE, ARC_RESPONSE_STOP, 0.15f, 0.9), &trigger);
    kind.restitution = 0.3f;
    kind.friction = 0.8f;
    kind.rest_speed = 0.5f;
    add_kind(world, kind, V2(0, -20), 0);

    trigger = trigger_on(ARC_ON_APEX | ARC_ON_BOUNCE, BOMBLET, &volley);
    trigger.ends = 1;
    trigger.inherit = 0.5f;
    add_kind(world,
             with_trigger(arsenal_kind(ARC_RESPONSE_BOUNCE, ARC_RESPONSE_SENSE, 0.2f, 2), &trigger),
             V2(0, -20), 0.1f);

    arc_steering steering = steering_at(5);
    steering.leads = 1;
    steering.homing_delay = 0.1f;
    steering.seek_layers = 1 << ENEMY;
    steering.seek_cone = 3;
    trigger = trigger_on(ARC_ON_SHOT_DOWN, SHARD, &volley);
    trigger.near_layers = 1 << ENEMY;
    trigger.near_distance = 1;
    trigger.ends = 1;
    kind = with_trigger(arsenal_kind(ARC_RESPONSE_STOP, ARC_RESPONSE_STOP, 0.5f, 1.5), &trigger);
    kind.steering = &steering;
    kind.layer = MISSILES;
    add_kind(world, kind, V2(0, -3), 0);
}

static void add_lines(arc_world *world) {
    arc_orbit orbit = orbit_of(5, 3);
    orbit.anchor = ARC_AT_SHOOTER;
    orbit.duration = 0.8;
    arc_kind kind = arsenal_kind(ARC_RESPONSE_BOUNCE, ARC_RESPONSE_PIERCE, 0.3f, 1.3);
    kind.responses[MISSILES] = ARC_RESPONSE_PIERCE;
    kind.orbit = &orbit;
    kind.tail = 0.2f;
    add_kind(world, kind, V2(0, -5), 0);

    arc_beam beam = beam_of(30);
    beam.warning = beam.fading = 0.1;
    beam.anchor = ARC_AT_SHOOTER;
    arc_steering steering = steering_at(0);
    steering.turn_rate = 2;
    arc_trigger trigger = trigger_on(ARC_ON_HIT, SPARK, NULL);
    trigger.facing = ARC_FACING_NORMAL;
    kind =
        with_trigger(arsenal_kind(ARC_RESPONSE_BOUNCE, ARC_RESPONSE_PIERCE, 0.1f, 0.9), &trigger);
    kind.beam = &beam;
    kind.steering = &steering;
    kind.max_bounces = 2;
    add_kind(world, kind, NO_GRAVITY, 0);

    kind = arsenal_kind(ARC_RESPONSE_BOUNCE, ARC_RESPONSE_SENSE, 0.1f, 1.5);
    kind.steering = &steering;
    kind.tail = 0.6f;
    kind.measures = 1;
    add_kind(world, kind, NO_GRAVITY, 0);
}

static void add_oddities(arc_world *world, uint32_t dimensions) {
    static const arc_key falling[] = {{0, 1, -2, -2}, {1, -1, -2, -2}};
    static const arc_key rising[] = {{0, 0.1f, 0, 4}, {0.5f, 2, 0, 0}};
    arc_tracks tracks = no_tracks();
    tracks.speed = tracks.turn = falling;
    tracks.speed_count = tracks.turn_count = 2;
    arc_kind kind = arsenal_kind(ARC_RESPONSE_BOUNCE, ARC_RESPONSE_PIERCE, 0.2f, 1.2);
    kind.tracks = &tracks;
    add_kind(world, kind, NO_GRAVITY, 0);

    tracks = no_tracks();
    tracks.radius = rising;
    tracks.radius_count = 2;
    kind = arsenal_kind(ARC_RESPONSE_IGNORE, ARC_RESPONSE_PIERCE, 0, 0.5);
    kind.tracks = &tracks;
    add_kind(world, kind, NO_GRAVITY, 4);

    arc_trigger triggers[] = {trigger_on(0, ARC_NO_KIND, NULL), trigger_on(0, NOVA, NULL)};
    triggers[0].interval = 0.3;
    triggers[0].burst_radius = 3;
    triggers[1].near_layers = 1 << ENEMY;
    triggers[1].near_distance = 1.5f;
    kind = with_trigger(arsenal_kind(ARC_RESPONSE_STICK, ARC_RESPONSE_STICK, 0.1f, 2), triggers);
    kind.trigger_count = 2;
    add_kind(world, kind, V2(0, -20), 0);

    kind = arsenal_kind(ARC_RESPONSE_STOP, ARC_RESPONSE_STOP, 0.3f, 1);
    kind.responses[MISSILES] = ARC_RESPONSE_STOP;
    add_kind(world, kind, NO_GRAVITY, 0);

    arc_air air;
    arc_motion motion;
    assert_ok(arc_air_init(&air, sizeof air));
    assert_ok(arc_motion_init(&motion, sizeof motion));
    air.air_drag = 0.02f;
    motion.air = &air;
    arc_wave wave = wave_of(0.3f, 2);
    wave.helix = dimensions == 3 ? 0.3f : 0;
    wave.phase_step = 2;
    kind = arsenal_kind(ARC_RESPONSE_BOUNCE, ARC_RESPONSE_STOP, 0.1f, 1.5);
    kind.restitution = 0.4f;
    kind.wave = &wave;
    kind.motion = &motion;
    assert_ok(arc_world_add_kind(world, &kind, &(uint32_t){0}));

    const arc_orbit spiral = orbit_of(-2, 9);
    kind = arsenal_kind(ARC_RESPONSE_STOP, ARC_RESPONSE_SENSE, 0.1f, 1.5);
    kind.responses[MISSILES] = ARC_RESPONSE_SENSE;
    kind.orbit = &spiral;
    add_kind(world, kind, NO_GRAVITY, 0);
}

// Each body swings about a place of its own.
static arc_vec3 place_in_arsenal(const arsenal *game, uint32_t body, uint32_t turn) {
    uint64_t seed = game->variant * 1000 + body;
    const arc_vec3 home = random_direction(&seed, game->dimensions, 3 + body % 10);
    return plus_scaled(home, random_direction(&seed, game->dimensions, 2), sin(turn * 0.08 + body));
}

static arc_id start_gun(const arsenal *game, uint32_t kind, uint32_t on_demand) {
    arc_volley volley = volley_of(ARC_VOLLEY_RING, 3, 0, 8);
    arc_emitter_options options;
    arc_id id = 0;
    assert_ok(arc_emitter_options_init(&options, sizeof options));
    volley.spin = 0.3f;
    options.kind = kind;
    options.volley = &volley;
    options.interval = 0.07;
    options.inherit = 0.5f;
    options.on_demand = on_demand;
    assert_ok(arc_world_start_emitter(game->world, &options, &id));
    return id;
}

arsenal start_arsenal(uint64_t variant, arc_isa isa, const arc_allocator *allocator) {
    arsenal game = {.variant = variant, .dimensions = 2 + variant % 2};
    arc_world_options options = world_options(game.dimensions);
    options.isa = isa;
    options.allocator = allocator;
    options.bounds_min = V(-17, -40, -40);
    options.bounds_max = V(17, 40, 40);
    options.wraps = variant / 2 % 2;
    assert_ok(arc_world_create(&options, &game.world));
    uint64_t seed = variant;
    add_to_world(game.world, plane_through(V2(0, -12), V2(0, 1)));
    for (uint32_t i = 0; i < 12; i++) {
        add_to_world(game.world, random_collider(&seed, game.dimensions, 15, 1.5));
    }
    for (uint32_t i = 0; i < ARSENAL_ENEMIES; i++) {
        arc_collider enemy = on_layer(i % 3 ? sphere_at(V2(0, 0), 0.6f)
                                            : random_collider(&seed, game.dimensions, 0, 0.7),
                                      ENEMY);
        enemy.position = place_in_arsenal(&game, i, 0);
        enemy.group = i < 8 ? 1 + i / 2 : 0;
        game.enemies[i] = add_to_world(game.world, enemy);
    }
    game.player = add_to_world(game.world, on_layer(sphere_at(V2(0, 0), 0.5f), PLAYER));
    add_explosives(game.world);
    add_lines(game.world);
    add_oddities(game.world, game.dimensions);
    game.gun = start_gun(&game, DART, 1);
    game.spiral = start_gun(&game, FLAK, 0);
    return game;
}

static void handle_weapons(const arsenal *game, uint32_t turn, uint64_t *seed) {
    arc_id ids[256];
    const arc_vec3 way = random_direction(seed, game->dimensions, 5);
    if (turn % 7 == 0 && list_kind(game->world, LASER, ids, 256)) {
        assert_ok(arc_world_move_beams(game->world, ids, NULL, &way, 1));
    }
    if (turn % 11 == 0 && list_kind(game->world, BOOK, ids, 256)) {
        assert_ok(arc_world_release(game->world, ids, 1));
    }
    if (turn % 5 < 3) {
        assert_ok(arc_world_move_emitter(game->world, game->gun, &way, &way));
        assert_ok(arc_world_fire_emitter(game->world, game->gun));
    }
    if (turn % 13 == 0) {
        arc_emitter_options options;
        arc_volley volley = volley_of(ARC_VOLLEY_SINGLE, 1, 0, 1);
        assert_ok(arc_emitter_options_init(&options, sizeof options));
        assert_ok(arc_world_read_emitter_options(game->world, game->spiral, &options, &volley));
        options.interval = random_between(seed, 0.03, 0.2);
        assert_ok(arc_world_set_emitter(game->world, game->spiral, &options));
    }
}

double play_arsenal(const arsenal *game, uint32_t turn) {
    uint64_t seed = game->variant << 32 | turn;
    for (uint32_t i = 0; i < ARSENAL_ENEMIES; i++) {
        move_collider(arc_world_scene(game->world), game->enemies[i],
                      place_in_arsenal(game, i, turn), turn_about_z(turn * 0.05),
                      i % 3 ? 0 : ARC_MOVE_TURN);
    }
    const arc_vec3 player = place_in_arsenal(game, 100, turn + turn / 40 * 30);
    move_collider(arc_world_scene(game->world), game->player, player, NO_TURN,
                  turn % 40 ? 0 : ARC_MOVE_JUMP);
    for (uint32_t kind = turn % 2; kind < ARSENAL_KINDS; kind += 2) {
        const bool is_players = kind == BOOK || kind == LASER;
        arc_settings settings = shot_by(is_players ? game->player : 0);
        const arc_vec3 from = is_players ? player : random_direction(&seed, game->dimensions, 6);
        settings.own = random_bits(&seed) % 4 ? 0 : ARC_OWN_TIME_SCALE;
        settings.time_scale = 0.7f;
        settings.age = random_bits(&seed) % 4 ? 0 : 0.013;
        if (kind != LASER || turn % 8 == 0) {
            fire_with(game->world, kind, from, random_direction(&seed, game->dimensions, 12),
                      settings);
        }
    }
    handle_weapons(game, turn, &seed);
    return turn % 9 == 0 ? 1.0 / 24 : 1.0 / 60;
}
