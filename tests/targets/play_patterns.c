// Emitters and BulletML, with bounces, a step that splits ticks, and a rollback.
#include "targets/scenario.h"

#define PATTERN_STEPS 90

static const char swirl_text[] =
    "<bulletml><action label='top'><repeat><times>999</times><action>"
    "<repeat><times>15 + 9 * $rank</times><action><fire><direction "
    "type='sequence'>17.3e0</direction>"
    "<bulletRef label='b'><param>$rand * 7 % 3</param></bulletRef></fire></action></repeat>"
    "<changeSpeed><speed>$rand</speed><term>4</term></changeSpeed><wait>9</wait>"
    "</action></repeat></action>"
    "<bullet label='b'><speed>1 + $1</speed><action>"
    "<changeDirection><direction type='aim'>$1 * 20</direction><term>25</term></changeDirection>"
    "<wait>$1 * 5</wait><accel><vertical>-(1 / 3)</vertical><term>11</term></accel>"
    "<wait>30</wait><fire><bullet/></fire><vanish/></action></bullet></bulletml>";

static arc_world *create_pattern_world(scenario *run, uint32_t dimensions) {
    arc_world_options options;
    EXPECT_OK(run, arc_world_options_init(&options, sizeof options));
    options.dimensions = dimensions;
    options.isa = run->isa;
    options.allocator = &run->allocator;
    arc_world *world = NULL;
    EXPECT_OK(run, arc_world_create(&options, &world));

    arc_motion motion;
    arc_kind kind;
    EXPECT_OK(run, arc_motion_init(&motion, sizeof motion));
    EXPECT_OK(run, arc_kind_init(&kind, sizeof kind));
    kind.motion = &motion;
    kind.responses[0] = ARC_RESPONSE_BOUNCE;
    uint32_t number;
    EXPECT_OK(run, arc_world_add_kind(world, &kind, &number));
    motion.gravity.y = 0;
    EXPECT_OK(run, arc_world_add_kind(world, &kind, &number));
    arc_steering rocket;
    EXPECT_OK(run, arc_steering_init(&rocket, sizeof rocket));
    rocket.acceleration = 15;
    rocket.turn_rate = 0.3f;
    kind.steering = &rocket;
    EXPECT_OK(run, arc_world_add_kind(world, &kind, &number));

    arc_collider ball;
    EXPECT_OK(run, arc_collider_init(&ball, sizeof ball));
    ball.position = (arc_vec3){3, -1, 0};
    ball.radius = 2;
    EXPECT_OK(run, arc_scene_add(arc_world_scene(world), &ball, 1, NULL));
    return world;
}

static void start_volleys(scenario *run, arc_world *world, uint32_t dimensions) {
    arc_volley volley;
    EXPECT_OK(run, arc_volley_init(&volley, sizeof volley));
    volley.speed = 20;
    volley.levels[0] =
        (arc_volley_level){dimensions == 3 ? ARC_VOLLEY_CONE : ARC_VOLLEY_FAN, 5, 0.4f};
    volley.levels[1] = (arc_volley_level){ARC_VOLLEY_STACK, 2, 3};
    volley.spin = volley.spread = 0.05f;
    volley.cone_spread = dimensions == 3 ? 0.1f : 0;
    arc_emitter_options options;
    EXPECT_OK(run, arc_emitter_options_init(&options, sizeof options));
    options.volley = &volley;
    options.aim = ARC_EMITTER_LEAD;
    options.target = pick_vector(run, 10);
    options.target_velocity = pick_vector(run, 3);
    EXPECT_OK(run, arc_world_start_emitter(world, &options, NULL));
    options.kind = 2;
    options.volleys = 2;
    EXPECT_OK(run, arc_world_start_emitter(world, &options, NULL));
}

static void start_swirl(scenario *run, arc_world *world) {
    arc_pattern *pattern = NULL;
    EXPECT_OK(run,
              arc_pattern_load(swirl_text, sizeof swirl_text - 1, &run->allocator, &pattern, NULL));
    arc_pattern_options options;
    EXPECT_OK(run, arc_pattern_options_init(&options, sizeof options));
    options.kind = 1;
    options.seed = 12345;
    options.scale = 0.07f;
    options.up = pick_vector(run, 1);
    options.target = pick_vector(run, 10);
    EXPECT_OK(run, arc_world_start_pattern(world, pattern, &options, NULL));
    arc_pattern_destroy(pattern);
}

static uint64_t step_patterns(scenario *run, arc_world *world) {
    uint32_t seen = 0;
    for (int i = 0; i < PATTERN_STEPS; i++) {
        arc_events events = {0};
        EXPECT_OK(run, arc_world_step(world, 0.011));
        EXPECT_OK(run, arc_world_events(world, &events));
        record(run, events.items, (size_t)events.count * events.stride);
        seen += events.count;
    }
    EXPECT(run, seen > 20 && arc_world_count(world, 1) > 50);
    uint64_t hash = 0;
    EXPECT_OK(run, arc_world_hash(world, &hash));
    RECORD(run, hash);
    return hash;
}

void play_patterns(scenario *run) {
    static unsigned char snapshot[1 << 17];
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        arc_world *world = create_pattern_world(run, dimensions);
        start_volleys(run, world, dimensions);
        start_swirl(run, world);
        step_patterns(run, world);
        uint32_t size = 0;
        EXPECT_OK(run, arc_world_save(world, snapshot, sizeof snapshot, &size));
        record(run, snapshot, size);
        const uint64_t ahead = step_patterns(run, world);
        EXPECT_OK(run, arc_world_restore(world, snapshot, size));
        EXPECT(run, step_patterns(run, world) == ahead);
        arc_world_destroy(world);
    }
}
