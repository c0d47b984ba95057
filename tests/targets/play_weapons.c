// Guidance, triggers, courses, beams, tails, shooting down, guns and wrapping.
#include "targets/scenario.h"

#define ENEMIES 6u
#define MOST_ITEMS 256u
#define PREDICTED_STEPS 12u
#define MOST_CHILDREN 8u

enum weapon_layer {
    WALLS,
    FOES,
    PLAYER,
    MISSILES
};

enum weapon_kind {
    SHARD,
    SHELL,
    MISSILE,
    BOOK,
    LASER,
    BOOMERANG,
    FLAK,
    WEAPON_KINDS
};

typedef struct battle {
    arc_world *world;
    arc_id enemies[ENEMIES], player, gun, pattern, newest[WEAPON_KINDS];
    uint32_t types_seen;
} battle;

// What a kind links.
typedef struct weapon {
    arc_kind kind;
    arc_steering steering;
    arc_trigger triggers[2];
    arc_volley volley;
    arc_wave wave;
    arc_orbit orbit;
    arc_tracks tracks;
    arc_beam beam;
} weapon;

static void open_weapon(scenario *run, weapon *w) {
    EXPECT_OK(run, arc_kind_init(&w->kind, sizeof w->kind));
    EXPECT_OK(run, arc_steering_init(&w->steering, sizeof w->steering));
    EXPECT_OK(run, arc_trigger_init(&w->triggers[0], sizeof w->triggers[0]));
    EXPECT_OK(run, arc_volley_init(&w->volley, sizeof w->volley));
    EXPECT_OK(run, arc_wave_init(&w->wave, sizeof w->wave));
    EXPECT_OK(run, arc_orbit_init(&w->orbit, sizeof w->orbit));
    EXPECT_OK(run, arc_tracks_init(&w->tracks, sizeof w->tracks));
    EXPECT_OK(run, arc_beam_init(&w->beam, sizeof w->beam));
    w->kind.steering = &w->steering;
    w->kind.triggers = w->triggers;
    w->kind.radius = 0.2f;
    w->kind.lifetime = 0.8;
    w->kind.responses[WALLS] = ARC_RESPONSE_BOUNCE;
    w->kind.responses[FOES] = ARC_RESPONSE_PIERCE;
    w->kind.responses[PLAYER] = w->kind.responses[MISSILES] = ARC_RESPONSE_IGNORE;
    w->volley.levels[0] = (arc_volley_level){ARC_VOLLEY_FAN, 2, 1};
    w->volley.speed = 9;
    w->volley.spread = 0.3f;
    w->triggers[1] = w->triggers[0];
    w->triggers[0].kind = SHARD;
    w->triggers[0].volley = &w->volley;
}

static void make_shard(weapon *w, uint32_t dimensions) {
    w->wave.amplitude = 0.3f;
    w->wave.frequency = 3;
    w->wave.helix = dimensions == 3 ? 0.2f : 0;
    w->wave.phase_step = 2;
    w->kind.wave = &w->wave;
    w->kind.lifetime = 0.4;
}

static void make_shell(weapon *w) {
    w->triggers[0].on = ARC_ON_APEX | ARC_ON_BOUNCE | ARC_ON_EXPIRY;
    w->triggers[0].facing = ARC_FACING_REFLECTION;
    w->triggers[0].inherit = 0.5f;
    w->triggers[1].interval = 0.25;
    w->triggers[1].burst_radius = 4;
    w->triggers[1].blocking_layers = 1 << WALLS;
    w->kind.trigger_count = 2;
}

static void make_missile(weapon *w) {
    w->steering.homing_rate = 4;
    w->steering.leads = 1;
    w->steering.homing_delay = 0.05f;
    w->steering.seek_layers = 1 << FOES;
    w->steering.seek_cone = 4;
    w->triggers[0].on = ARC_ON_SHOT_DOWN;
    w->triggers[0].near_layers = 1 << FOES;
    w->triggers[0].near_distance = 0.5f;
    w->triggers[0].ends = 1;
    w->kind.trigger_count = 1;
    w->kind.layer = MISSILES;
}

static void make_book(weapon *w) {
    w->orbit.angular_speed = 6;
    w->orbit.radius = 2;
    w->orbit.anchor = ARC_AT_SHOOTER;
    w->orbit.duration = 0.6;
    w->kind.orbit = &w->orbit;
    w->kind.tail = 0.2f;
}

static void make_laser(weapon *w) {
    w->beam.length = 15;
    w->beam.warning = w->beam.fading = 0.1;
    w->beam.anchor = ARC_AT_SHOOTER;
    w->steering.turn_rate = 2;
    w->kind.beam = &w->beam;
    w->kind.max_bounces = 1;
}

static void make_boomerang(weapon *w) {
    static const arc_key falling[] = {{0, 1, -3, -3}, {0.7f, -1, -3, -3}};
    static const arc_key rising[] = {{0, 0.1f, 0, 1}, {0.5f, 0.6f, 0, 0}};
    w->tracks.speed = w->tracks.turn = falling;
    w->tracks.radius = rising;
    w->tracks.speed_count = w->tracks.turn_count = w->tracks.radius_count = 2;
    w->kind.tracks = &w->tracks;
    w->kind.tail = 0.3f;
}

static void make_flak(weapon *w) {
    w->kind.responses[MISSILES] = ARC_RESPONSE_STOP;
    w->kind.radius = 1;
}

static void add_weapons(scenario *run, arc_world *world, uint32_t dimensions) {
    weapon all[WEAPON_KINDS];
    for (uint32_t i = 0; i < WEAPON_KINDS; i++) {
        open_weapon(run, &all[i]);
    }
    make_shard(&all[SHARD], dimensions);
    make_shell(&all[SHELL]);
    make_missile(&all[MISSILE]);
    make_book(&all[BOOK]);
    make_laser(&all[LASER]);
    make_boomerang(&all[BOOMERANG]);
    make_flak(&all[FLAK]);
    for (uint32_t i = 0, number = 0; i < WEAPON_KINDS; i++) {
        EXPECT_OK(run, arc_world_add_kind(world, &all[i].kind, &number));
    }
}

static arc_id start_turned_pattern(scenario *run, arc_world *world) {
    static const char text[] =
        "<bulletml><action label='top'><fire><bullet/></fire><fire><direction "
        "type='absolute'>30</direction><bullet/></fire></action></bulletml>";
    arc_pattern *pattern = NULL;
    arc_pattern_options options;
    arc_id id = 0;
    EXPECT_OK(run, arc_pattern_load(text, sizeof text - 1, &run->allocator, &pattern, NULL));
    EXPECT_OK(run, arc_pattern_options_init(&options, sizeof options));
    options.kind = FLAK;
    options.scale = 0.1f;
    EXPECT_OK(run, arc_world_start_pattern(world, pattern, &options, &id));
    EXPECT_OK(run, arc_world_turn_pattern(world, id, &(arc_vec3){3, -1, 0}));
    arc_pattern_destroy(pattern);
    return id;
}

static void open_battle(scenario *run, uint32_t dimensions, battle *b) {
    arc_world_options options;
    EXPECT_OK(run, arc_world_options_init(&options, sizeof options));
    options.dimensions = dimensions;
    options.isa = run->isa;
    options.allocator = &run->allocator;
    options.bounds_min.x = -6;
    options.bounds_max.x = 6;
    options.wraps = ARC_WRAP_X;
    EXPECT_OK(run, arc_world_create(&options, &b->world));

    arc_scene *scene = arc_world_scene(b->world);
    arc_collider collider;
    EXPECT_OK(run, arc_collider_init(&collider, sizeof collider));
    collider.layer = PLAYER;
    EXPECT_OK(run, arc_scene_add(scene, &collider, 1, &b->player));
    for (uint32_t i = 0; i < ENEMIES; i++) {
        collider.layer = i == 1 ? ARC_NO_LAYER : FOES;
        collider.shape = i % 3 ? ARC_SHAPE_SPHERE : ARC_SHAPE_BOX;
        collider.position = pick_vector(run, 4);
        EXPECT_OK(run, arc_scene_add(scene, &collider, 1, &b->enemies[i]));
    }
    collider.layer = WALLS;
    collider.shape = ARC_SHAPE_PLANE;
    collider.position = (arc_vec3){0, -4, 0};
    EXPECT_OK(run, arc_scene_add(scene, &collider, 1, NULL));
    add_weapons(run, b->world, dimensions);

    arc_emitter_options gun;
    EXPECT_OK(run, arc_emitter_options_init(&gun, sizeof gun));
    gun.kind = FLAK;
    gun.inherit = 0.5f;
    gun.on_demand = 1;
    EXPECT_OK(run, arc_world_start_emitter(b->world, &gun, &b->gun));
    b->pattern = start_turned_pattern(run, b->world);
}

static void move_and_fire(scenario *run, battle *b, uint32_t round) {
    arc_move moves[2] = {{.collider = b->player, .rotation.w = 1},
                         {.collider = b->enemies[round % ENEMIES], .rotation.w = 1}};
    moves[0].position = pick_vector(run, 1);
    moves[1].position = pick_vector(run, 4);
    EXPECT_OK(run, arc_scene_move(arc_world_scene(b->world), moves, 2));
    for (uint32_t kind = SHELL; round % 4 == 0 && kind < FLAK; kind++) {
        arc_settings settings;
        arc_launch launch = {.position = pick_vector(run, 2)};
        launch.velocity = pick_vector(run, 9);
        EXPECT_OK(run, arc_settings_init(&settings, sizeof settings));
        settings.ignore = b->player;
        EXPECT_OK(run, arc_world_spawn(b->world, kind, &launch, 1, &settings, &b->newest[kind]));
    }
}

static void handle_weapons(scenario *run, const battle *b, uint32_t round) {
    const arc_vec3 way = pick_vector(run, 3);
    EXPECT_OK(run, arc_world_move_emitter(b->world, b->gun, &way, &way));
    EXPECT_OK(run, arc_world_fire_emitter(b->world, b->gun));
    if (round % 8 == 3) {
        EXPECT_OK(run, arc_world_move_beams(b->world, &b->newest[LASER], NULL, &way, 1));
        EXPECT_OK(run, arc_world_release(b->world, &b->newest[BOOK], 1));
    }
    if (round < 2) {
        EXPECT_OK(run, arc_world_pause_pattern(b->world, b->pattern, round == 0));
    }
    if (round == 5) {
        arc_emitter_options gun;
        arc_volley volley;
        EXPECT_OK(run, arc_emitter_options_init(&gun, sizeof gun));
        EXPECT_OK(run, arc_volley_init(&volley, sizeof volley));
        EXPECT_OK(run, arc_world_read_emitter_options(b->world, b->gun, &gun, &volley));
        gun.interval = 0.07;
        volley.speed = 8;
        EXPECT_OK(run, arc_world_set_emitter(b->world, b->gun, &gun));
    }
}

static void record_step(scenario *run, battle *b, double dt) {
    arc_events events = {0};
    uint64_t hash = 0;
    EXPECT_OK(run, arc_world_step(b->world, dt));
    EXPECT_OK(run, arc_world_events(b->world, &events));
    EXPECT_OK(run, arc_world_hash(b->world, &hash));
    RECORD(run, hash);
    record(run, events.items, events.count * sizeof *events.items);
    for (uint32_t i = 0; i < events.count; i++) {
        b->types_seen |= 1u << events.items[i].type;
    }
}

static void draw_weapons(scenario *run, const battle *b) {
    static arc_stroke strokes[MOST_ITEMS];
    static arc_vec3 points[MOST_ITEMS];
    arc_instances layout;
    uint32_t count = 0;
    EXPECT_OK(run, arc_instances_init(&layout, sizeof layout));
    layout.stride = sizeof *points;
    layout.fraction = 0.25f;
    for (uint32_t kind = 0; kind < WEAPON_KINDS; kind++) {
        EXPECT_OK(run,
                  arc_world_write_instances(b->world, kind, &layout, points, MOST_ITEMS, &count));
        record(run, points, count * sizeof *points);
    }
    for (uint32_t kind = BOOK; kind <= BOOMERANG; kind++) {
        EXPECT_OK(run, arc_world_write_strokes(b->world, kind, 0.25f, strokes, MOST_ITEMS, &count));
        EXPECT(run, count > 0);
        record(run, strokes, count * sizeof *strokes);
    }
    EXPECT_OK(run, arc_world_read_line(b->world, b->newest[LASER], 1, points, MOST_ITEMS, &count));
    record(run, points, count * sizeof *points);
}

static void predict_shell(scenario *run, const arc_world *world) {
    arc_vec3 positions[1 + MOST_CHILDREN][PREDICTED_STEPS];
    arc_child children[MOST_CHILDREN];
    arc_prediction prediction;
    arc_predicted result = {0};
    EXPECT_OK(run, arc_prediction_init(&prediction, sizeof prediction));
    prediction.kind = SHELL;
    prediction.launch.velocity = (arc_vec3){4, 1, 0};
    prediction.steps = PREDICTED_STEPS;
    prediction.positions = positions[0];
    prediction.children = children;
    prediction.child_capacity = MOST_CHILDREN;
    EXPECT_OK(run, arc_world_predict(world, &prediction, &result));
    EXPECT(run, result.child_count > 0);
    RECORD(run, result);
    for (uint32_t i = 0; i < result.child_count && i < MOST_CHILDREN; i++) {
        record(run, &children[i], offsetof(arc_child, opaque));
        record(run, positions[i + 1], children[i].steps * sizeof(arc_vec3));
    }
}

static void collect_all(scenario *run, arc_world *world) {
    static arc_projectile items[MOST_ITEMS];
    arc_area area;
    uint32_t count = 0;
    EXPECT_OK(run, arc_area_init(&area, sizeof area));
    area.radius = 100;
    EXPECT_OK(run, arc_world_collect(world, &area, items, MOST_ITEMS, &count));
    record(run, items, (count < MOST_ITEMS ? count : 0) * sizeof *items);
}

void play_weapons(scenario *run) {
    uint32_t types_seen = 0;
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        battle b = {0};
        open_battle(run, dimensions, &b);
        for (uint32_t round = 0; round < 24; round++) {
            move_and_fire(run, &b, round);
            handle_weapons(run, &b, round);
            record_step(run, &b, round % 8 ? 0.04 : 0.1);
        }
        draw_weapons(run, &b);
        predict_shell(run, b.world);
        collect_all(run, b.world);
        types_seen |= b.types_seen;
        arc_world_destroy(b.world);
    }
    EXPECT(run, types_seen >> ARC_EVENT_TRIGGERED == 31);
}
