// The calls that change or read back what is already there: in a running world, and in the feel.
#include "targets/scenario.h"

#define SHOTS 40u
#define MOST_LEGS 16u

typedef struct yard {
    arc_world *world;
    arc_id wall, gun, shots[SHOTS];
} yard;

static void open_yard(scenario *run, yard *y) {
    arc_world_options options;
    EXPECT_OK(run, arc_world_options_init(&options, sizeof options));
    options.isa = run->isa;
    options.allocator = &run->allocator;
    EXPECT_OK(run, arc_world_create(&options, &y->world));

    arc_kind kind;
    uint32_t number;
    EXPECT_OK(run, arc_kind_init(&kind, sizeof kind));
    kind.responses[0] = ARC_RESPONSE_BOUNCE;
    EXPECT_OK(run, arc_world_add_kind(y->world, &kind, &number));

    arc_collider wall;
    EXPECT_OK(run, arc_collider_init(&wall, sizeof wall));
    EXPECT_OK(run, arc_scene_add(arc_world_scene(y->world), &wall, 1, &y->wall));

    arc_volley volley;
    arc_launch launches[SHOTS] = {0};
    const arc_vec3 from = {0, 3, 0};
    const arc_vec3 down = {0, -1, 0};
    EXPECT_OK(run, arc_volley_init(&volley, sizeof volley));
    volley.levels[0] = (arc_volley_level){ARC_VOLLEY_RING, SHOTS / 4, 0};
    volley.levels[1] = (arc_volley_level){ARC_VOLLEY_LINE, 4, 0.7f};
    volley.roll = volley.speed_spread = 0.3f;
    EXPECT_OK(run, arc_volley_launches(&volley, &from, &down, 7, launches, SHOTS, &number));
    RECORD(run, launches);
    EXPECT_OK(run, arc_world_spawn(y->world, 0, launches, SHOTS, NULL, y->shots));

    arc_emitter_options gun;
    EXPECT_OK(run, arc_emitter_options_init(&gun, sizeof gun));
    gun.aim = ARC_EMITTER_DIRECT;
    EXPECT_OK(run, arc_world_start_emitter(y->world, &gun, &y->gun));
}

static void edit_yard(scenario *run, const yard *y, uint32_t round) {
    arc_scene *scene = arc_world_scene(y->world);
    arc_collider wall;
    EXPECT_OK(run, arc_collider_init(&wall, sizeof wall));
    EXPECT_OK(run, arc_scene_read(scene, y->wall, &wall));
    wall.shape = (arc_shape)(round % 3);
    wall.rotation.x = pick_thousandths(run, -1000, 1000);
    EXPECT_OK(run, arc_scene_set(scene, y->wall, &wall));
    EXPECT_OK(run, arc_scene_read(scene, y->wall, &wall));
    RECORD(run, wall);

    arc_kind kind;
    arc_motion motion;
    arc_steering steering;
    EXPECT_OK(run, arc_kind_init(&kind, sizeof kind));
    EXPECT_OK(run, arc_motion_init(&motion, sizeof motion));
    EXPECT_OK(run, arc_steering_init(&steering, sizeof steering));
    EXPECT_OK(run, arc_world_read_kind(y->world, 0, &kind, &motion, &steering));
    motion.drag = pick_thousandths(run, 0, 500);
    EXPECT_OK(run, arc_world_set_kind(y->world, 0, &kind));

    arc_settings settings;
    EXPECT_OK(run, arc_settings_init(&settings, sizeof settings));
    settings.own = ARC_OWN_RADIUS | ARC_OWN_TIME_SCALE;
    settings.radius = pick_thousandths(run, 0, 200);
    settings.time_scale = pick_thousandths(run, 500, 2000);
    const arc_vec3 place = pick_vector(run, 3);
    const arc_vec3 drift = pick_vector(run, 1);
    EXPECT_OK(run, arc_world_set(y->world, &y->shots[round], 1, &settings));
    EXPECT_OK(run, arc_world_set_lifetime(y->world, &y->shots[round], 1, 0.5));
    EXPECT_OK(run, arc_world_place(y->world, &y->shots[round], &place, 1));
    EXPECT_OK(run, arc_world_move_emitter(y->world, y->gun, &place, &drift));
    EXPECT_OK(run, arc_world_aim_emitter(y->world, y->gun, &drift, &place));
}

static void read_yard(scenario *run, const yard *y) {
    uint64_t hash = 0;
    arc_emitter gun = {0};
    EXPECT_OK(run, arc_world_hash(y->world, &hash));
    EXPECT_OK(run, arc_world_read_emitter(y->world, y->gun, &gun));
    RECORD(run, hash);
    RECORD(run, gun);

    arc_area area;
    arc_id found[2 * SHOTS] = {0};
    uint32_t count;
    EXPECT_OK(run, arc_area_init(&area, sizeof area));
    area.radius = 3;
    EXPECT_OK(run, arc_world_find(y->world, &area, found, 2 * SHOTS, &count));
    RECORD(run, found);

    const arc_vec3 centres[] = {pick_vector(run, 3), {0, 3, 0}};
    const float radii[] = {2, 0.5f};
    uint32_t counts[2] = {0};
    EXPECT_OK(run,
              arc_world_find_batch(y->world, &area, centres, radii, 2, found, 2 * SHOTS, counts));
    RECORD(run, found);
    RECORD(run, counts);

    arc_trace trace;
    arc_leg legs[MOST_LEGS] = {0};
    EXPECT_OK(run, arc_trace_init(&trace, sizeof trace));
    trace.from = (arc_vec3){0.1f, 2, 0.2f};
    trace.max_bounces = 3;
    EXPECT_OK(run, arc_world_trace(y->world, 0, &trace, legs, MOST_LEGS, &count));
    RECORD(run, legs);
}

// A foot passes over some of the shots as they lie on the ground, which then rises through them.
static void tread_on_shots(scenario *run, const yard *y) {
    arc_scene *scene = arc_world_scene(y->world);
    arc_kind kind;
    EXPECT_OK(run, arc_kind_init(&kind, sizeof kind));
    kind.responses[0] = ARC_RESPONSE_BOUNCE;
    kind.radius = 0.1f;
    kind.restitution = 0.2f;
    kind.friction = 2;
    kind.squeeze = ARC_SQUEEZE_PASSES;
    EXPECT_OK(run, arc_world_set_kind(y->world, 0, &kind));

    arc_geometry field;
    arc_collider ground;
    arc_collider foot;
    arc_id ids[2];
    EXPECT_OK(run, arc_geometry_init(&field, sizeof field));
    EXPECT_OK(run, arc_collider_init(&ground, sizeof ground));
    EXPECT_OK(run, arc_collider_init(&foot, sizeof foot));
    field.type = ARC_GEOMETRY_HEIGHTFIELD;
    field.columns = field.rows = 2;
    field.cell_width = field.cell_depth = 40;
    field.heights = (const float[]){0, 0.3f, 0.1f, 0.2f};
    ground.shape = ARC_SHAPE_GEOMETRY;
    ground.position = (arc_vec3){-20, -1, -20};
    foot.shape = ARC_SHAPE_BOX;
    foot.half_extents = (arc_vec3){9, 0.5f, 3};
    foot.position.y = 9;
    EXPECT_OK(run, arc_scene_add_geometry(scene, &field, &ground.geometry));
    EXPECT_OK(run, arc_scene_add(scene, &ground, 1, &ids[0]));
    EXPECT_OK(run, arc_scene_add(scene, &foot, 1, &ids[1]));
    for (uint32_t round = 0; round < 40; round++) {
        const arc_move move = {.collider = ids[1], .position = {0, 9 - 0.25f * (float)round, 0}};
        EXPECT_OK(run, arc_scene_move(scene, &move, 1));
        EXPECT_OK(run, arc_world_step(y->world, 0.09));
    }
    ground.position.y += 0.5f;
    EXPECT_OK(run, arc_scene_set(scene, ids[0], &ground));
    EXPECT_OK(run, arc_world_step(y->world, 0.09));
    read_yard(run, y);

    uint32_t removed;
    EXPECT_OK(run, arc_world_remove_alive(y->world, y->shots, SHOTS, &removed));
    RECORD(run, removed);
}

void play_edits(scenario *run) {
    yard trodden = {0};
    open_yard(run, &trodden);
    tread_on_shots(run, &trodden);
    arc_world_destroy(trodden.world);

    yard y = {0};
    open_yard(run, &y);
    for (uint32_t round = 0; round < 12; round++) {
        edit_yard(run, &y, round);
        EXPECT_OK(run, arc_world_step(y.world, 0.09));
        read_yard(run, &y);
    }
    arc_area bomb;
    const arc_vec3 centres[] = {{0, 0, 0}, {2, -3, 0}};
    uint32_t counts[2] = {0};
    EXPECT_OK(run, arc_area_init(&bomb, sizeof bomb));
    bomb.radius = 4;
    EXPECT_OK(run, arc_world_clear_batch(y.world, &bomb, centres, NULL, 2, counts));
    RECORD(run, counts);
    arc_world_destroy(y.world);
}

static void play_held_spring(scenario *run, arc_spring_space space) {
    const arc_spring_value dragged = {0.3, -0.2, 0.7, 1};
    arc_spring spring = {0};
    double time = 0;
    EXPECT_OK(run, arc_spring_init(&spring, space, NULL));
    EXPECT_OK(run, arc_spring_set_rest_distance(&spring, 1e-3));
    EXPECT_OK(run, arc_spring_hold(&spring, &dragged, 0.02));
    EXPECT_OK(run, arc_spring_release(&spring, 0.6));
    EXPECT_OK(run, arc_spring_time_to_rest(&spring, &time));
    RECORD(run, spring);
    RECORD(run, time);
}

static void play_cancelled_requests(scenario *run) {
    arc_clock clock = {0};
    arc_slow_motion slow;
    uint32_t id = 0;
    EXPECT_OK(run, arc_clock_init(&clock, NULL));
    EXPECT_OK(run, arc_slow_motion_init(&slow, sizeof slow));
    slow.ramp_in = slow.ramp_out = 0.3;
    EXPECT_OK(run, arc_clock_set_scale(&clock, 1.7));
    EXPECT_OK(run, arc_clock_slow(&clock, &slow, &id));
    EXPECT_OK(run, arc_clock_pause(&clock, 2, 5));
    EXPECT_OK(run, arc_clock_step(&clock, 0.11));
    EXPECT_OK(run, arc_clock_resume(&clock, 5));
    EXPECT_OK(run, arc_clock_cancel(&clock, id));
    EXPECT_OK(run, arc_clock_step(&clock, 0.07));
    RECORD(run, clock);

    arc_shaker shaker = {0};
    arc_shake shake;
    EXPECT_OK(run, arc_shaker_init(&shaker, 3));
    EXPECT_OK(run, arc_shake_init(&shake, sizeof shake));
    shake.type = ARC_SHAKE_HELD;
    EXPECT_OK(run, arc_shaker_set_strength(&shaker, 0.7f));
    EXPECT_OK(run, arc_shaker_start(&shaker, &shake, &id));
    EXPECT_OK(run, arc_shaker_stop(&shaker, id));
    EXPECT_OK(run, arc_shaker_step(&shaker, 0.13));
    RECORD(run, shaker);
}

static void play_samples(scenario *run) {
    arc_path_options options;
    arc_path path = {0};
    arc_vec3 sampled[2] = {0};
    float length = 0;
    EXPECT_OK(run, arc_path_options_init(&options, sizeof options));
    options.to = pick_vector(run, 10);
    EXPECT_OK(run, arc_path_start(&options, &path));
    EXPECT_OK(run, arc_path_sample(&path, 0.37f, &sampled[0], &sampled[1]));
    EXPECT_OK(run, arc_path_length(&path, &length));
    RECORD(run, length);

    arc_vec3 dots[5] = {0};
    uint32_t count;
    EXPECT_OK(run, arc_draw_dots(sampled, 2, 0, dots, 5, &count));
    RECORD(run, dots);

    arc_motion motion;
    double times[2] = {0};
    const arc_vec3 launch = {3, 9, 1};
    EXPECT_OK(run, arc_motion_init(&motion, sizeof motion));
    motion.drag = pick_thousandths(run, 0, 500);
    EXPECT_OK(run, arc_motion_time_to_height(&motion, &launch, 1, &times[0], &times[1]));
    RECORD(run, times);
}

void play_controls(scenario *run) {
    for (arc_spring_space space = ARC_SPRING_1D; space <= ARC_SPRING_ROTATION; space++) {
        play_held_spring(run, space);
        play_samples(run);
    }
    play_cancelled_requests(run);
}
