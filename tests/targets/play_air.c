// Air, fields and rolling, in flight, previews and aiming.
#include "targets/scenario.h"

#define MOST_LEGS 256u
#define KINDS 3u

typedef struct weather {
    arc_air air;
    arc_field fields[2];
    arc_motion motion;
} weather;

// A bullet, a ball, and a ball among fields.
static void pick_weather(scenario *run, uint32_t sort, weather *w) {
    EXPECT_OK(run, arc_air_init(&w->air, sizeof w->air));
    EXPECT_OK(run, arc_motion_init(&w->motion, sizeof w->motion));
    EXPECT_OK(run, sort ? arc_air_for_ball(&w->air, ARC_BALL_GOLF)
                        : arc_air_for_bullet(&w->air, ARC_DRAG_G7, 0.2f, 1));
    for (uint32_t i = 0; i < 2; i++) {
        EXPECT_OK(run, arc_field_init(&w->fields[i], sizeof w->fields[i]));
        w->fields[i].centre = pick_vector(run, 3);
        w->fields[i].radius = 3;
    }
    w->fields[0].half_extents.x = 2;
    w->fields[0].rotation.z = 0.3f;
    w->fields[0].density = 40;
    w->fields[0].time_scale = 0.5f;
    w->fields[1].attraction = 20;
    w->fields[1].falloff = ARC_FALLOFF_INVERSE_SQUARE;
    w->air.spin = pick_vector(run, 150);
    w->motion.wind = pick_vector(run, 5);
    w->motion.air = &w->air;
    w->motion.fields = w->fields;
    w->motion.field_count = sort == 2 ? 2 : 0;
}

static arc_world *make_range(scenario *run) {
    arc_world_options options;
    arc_collider colliders[2];
    arc_world *world = NULL;
    EXPECT_OK(run, arc_world_options_init(&options, sizeof options));
    options.isa = run->isa;
    options.allocator = &run->allocator;
    EXPECT_OK(run, arc_world_create(&options, &world));
    EXPECT_OK(run, arc_collider_init(&colliders[0], sizeof colliders[0]));
    colliders[0].position.y = -5;
    colliders[0].radius = 3;
    colliders[1] = colliders[0];
    colliders[1].shape = ARC_SHAPE_PLANE;
    EXPECT_OK(run, arc_scene_add(arc_world_scene(world), colliders, 2, NULL));
    return world;
}

static void add_kind_and_aim(scenario *run, arc_world *world, uint32_t sort) {
    weather w;
    arc_kind kind;
    uint32_t number = 0;
    pick_weather(run, sort, &w);
    EXPECT_OK(run, arc_kind_init(&kind, sizeof kind));
    kind.motion = &w.motion;
    kind.responses[0] = ARC_RESPONSE_BOUNCE;
    kind.radius = 0.1f;
    kind.restitution = 0.2f;
    kind.friction = 0.4f;
    kind.inertia = sort ? 0.4f : 0;
    kind.rolling_resistance = sort ? 0.1f : 0;
    EXPECT_OK(run, arc_world_add_kind(world, &kind, &number));

    arc_aim aim;
    arc_shot shot = {0};
    EXPECT_OK(run, arc_aim_init(&aim, sizeof aim));
    aim.to = pick_vector(run, 8);
    aim.target_velocity = pick_vector(run, 2);
    EXPECT_OK(run, arc_aim_with_speed(&aim, &w.motion, sort ? 30 : 400, &shot));
    RECORD(run, shot);
}

static void preview_kind(scenario *run, const arc_world *world, uint32_t kind) {
    static arc_leg legs[MOST_LEGS];
    arc_trace trace;
    uint32_t count = 0;
    EXPECT_OK(run, arc_trace_init(&trace, sizeof trace));
    trace.velocity = pick_vector(run, 6);
    trace.time = 2;
    EXPECT_OK(run, arc_world_trace(world, kind, &trace, legs, MOST_LEGS, &count));
    record(run, legs, (count < MOST_LEGS ? count : 0) * sizeof *legs);
}

static void draw_kind(scenario *run, const arc_world *world, uint32_t kind) {
    static float transforms[64][16];
    arc_instances layout;
    uint32_t count = 0;
    EXPECT_OK(run, arc_instances_init(&layout, sizeof layout));
    layout.stride = sizeof transforms[0];
    layout.position_offset = ARC_NO_FIELD;
    layout.transform_offset = 0;
    layout.fraction = 0.5f;
    EXPECT_OK(run, arc_world_write_instances(world, kind, &layout, transforms, 64, &count));
    record(run, transforms, count * sizeof *transforms);
}

void play_air(scenario *run) {
    arc_world *world = make_range(run);
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        add_kind_and_aim(run, world, kind);
        preview_kind(run, world, kind);
        for (uint32_t i = 0; i < 12; i++) {
            arc_launch launch = {.position = pick_vector(run, 2)};
            launch.velocity = pick_vector(run, kind ? 6 : 300);
            EXPECT_OK(run, arc_world_spawn(world, kind, &launch, 1, NULL, NULL));
        }
    }
    for (uint32_t round = 0; round < 40; round++) {
        arc_events events = {0};
        uint64_t hash = 0;
        EXPECT_OK(run, arc_world_step(world, round % 8 ? 0.04 : 0.2));
        EXPECT_OK(run, arc_world_events(world, &events));
        EXPECT_OK(run, arc_world_hash(world, &hash));
        RECORD(run, hash);
        record(run, events.items, events.count * sizeof *events.items);
    }
    draw_kind(run, world, 2);
    arc_world_destroy(world);
}
