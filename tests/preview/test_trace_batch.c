// A batch culls and lands in lanes. Whatever it does, it must give a single trace's bits.
#include "preview/previews.h"

#define LAUNCHES 203 // no whole number of blocks or lanes

typedef struct batch {
    arc_vec3 starts[LAUNCHES], velocities[LAUNCHES];
    uint32_t hits;
} batch;

static void check_batch(const arc_scene *scene, arc_trace trace, batch *b) {
    static arc_leg alone[LAUNCHES];
    for (int i = 0; i < LAUNCHES; i++) {
        trace.from = b->starts[i];
        trace.velocity = b->velocities[i];
        alone[i] = trace_in(scene, &trace)->last;
        b->hits += alone[i].end == ARC_LEG_HIT;
    }
    for (arc_isa isa = 0; isa < ARC_ISA_COUNT; isa++) {
        static arc_leg legs[LAUNCHES];
        for (size_t i = 0; i < sizeof legs; i++) {
            ((unsigned char *)legs)[i] = 0xab;
        }
        const arc_status status =
            arc_trace_batch(scene, &trace, b->starts, b->velocities, LAUNCHES, isa, legs);
        assert_status(status, arc_isa_supported(isa) ? ARC_OK : ARC_UNSUPPORTED_ISA);
        if (status == ARC_OK) {
            assert_memory_equal(legs, alone, sizeof legs);
        }
    }
}

static bool by_chance(uint64_t *seed, uint64_t one_in) { return random_bits(seed) % one_in == 0; }

static arc_scene *random_scene(uint64_t *seed, uint32_t dimensions, double unit) {
    arc_scene *scene = new_scene(dimensions);
    const uint32_t count = (uint32_t)random_magnitude(seed, 0.7, 600);
    for (uint32_t i = 0; i < count; i++) {
        const double size = unit * random_magnitude(seed, 0.1, 4);
        arc_collider collider = random_collider(seed, dimensions, 20 * unit, size);
        if (!by_chance(seed, 8)) {
            collider.rotation = turn_about_z(0);
        }
        collider.layer = (uint32_t)(random_bits(seed) % 4);
        collider.user = i;
        add_collider(scene, collider);
    }
    const float far = (float)(25 * unit);
    const arc_collider floor = box_between(V(-3 * far, -2 * far, -far), V(3 * far, -far, far));
    for (uint64_t copies = random_bits(seed) % 3; copies > 0; copies--) { // two make a tie
        add_collider(scene, floor);
    }
    if (by_chance(seed, 8)) {
        add_collider(scene, plane_through(V(far, 0, 0), V(-1, 0.2f, 0)));
    }
    return scene;
}

static arc_motion random_fall(uint64_t *seed, double unit) {
    arc_motion motion = falling(V2(0, by_chance(seed, 10) ? 0 : (float)(-9.81 * unit)), 0);
    if (by_chance(seed, 4)) {
        motion.gravity = random_direction(seed, 3, 10 * unit);
    }
    if (by_chance(seed, 4)) {
        motion.drag = (float)random_magnitude(seed, 1e-4, 50);
        motion.wind = random_in_box(seed, 5 * unit);
    } else if (by_chance(seed, 20)) {
        motion.integrator = ARC_INTEGRATOR_GODOT;
    }
    return motion;
}

TEST(a_batch_has_the_bits_of_single_traces_on_every_kernel) {
    static batch b;
    const case_share rounds = share_of(150, 5000);
    EACH_CASE (round, rounds) {
        uint64_t seed = case_seed(1, round);
        const uint32_t dimensions = round % 4 ? 3 : 2;
        const double unit = round % 3 ? 1 : random_magnitude(&seed, 1e-4, 1e4);
        arc_scene *scene = random_scene(&seed, dimensions, unit);
        const arc_motion motion = random_fall(&seed, unit);
        arc_trace trace = trace_of(&motion, V2(0, 0), V2(0, 0));
        trace.time = random_magnitude(&seed, 0.3, 20);
        trace.radius = round % 2 ? 0 : (float)(unit * random_magnitude(&seed, 0.01, 2));
        trace.layers = by_chance(&seed, 3) ? 5 : ARC_ALL_LAYERS;
        trace.bounce_layers = by_chance(&seed, 5) ? 4 : 0;
        trace.max_bounces = 3;
        trace.ignore = add_collider(scene, sphere_at(V2(0, 0), (float)(6 * unit)));
        for (int i = 0; i < LAUNCHES; i++) {
            b.starts[i] = random_in_box(&seed, 24 * unit);
            const double speed = unit * random_magnitude(&seed, 0.1, 200);
            b.velocities[i] = i % 9 ? random_direction(&seed, 3, speed) : V2(0, (float)speed);
        }
        check_batch(scene, trace, &b);
        arc_scene_destroy(scene);
    }
    assert_coverage(b.hits >= rounds.count * LAUNCHES / 4 &&
                    b.hits <= rounds.count * LAUNCHES * 9 / 10);
}

// Each shot peaks within a hair of a ceiling, or passes an edge by one, where culling is tightest.
TEST(a_batch_keeps_every_graze) {
    uint64_t seed = 2;
    static batch b;
    arc_scene *scene = new_scene(3);
    add_collider(scene, box_between(V(5, 5, -1), V(50, 6, 1)));
    add_collider(scene, box_between(V(-50, -1, -1), V(-10, 0, 1)));
    for (int round = 0; round < 8; round++) {
        const arc_motion motion = falling(V2(0, -10), round % 2 ? 0 : (float)round / 4 + 0.01f);
        for (int i = 0; i < LAUNCHES; i++) {
            const float hair = (float)random_magnitude(&seed, 1e-7, 1e-2) * (i % 2 ? 1.0f : -1.0f);
            arc_aim aim;
            assert_ok(arc_aim_init(&aim, sizeof aim));
            aim.to = i % 4 < 2 ? V2(30, 0) : V2(-50 + hair, 0);
            arc_shot shot;
            assert_ok(arc_aim_with_apex(&aim, &motion, 5 + hair, &shot));
            b.velocities[i] = shot.velocity;
        }
        check_batch(scene, trace_of(&motion, V2(0, 0), V2(0, 0)), &b);
    }
    assert_in_range(b.hits, 3 * LAUNCHES, 5 * LAUNCHES);
    arc_scene_destroy(scene);
}

TEST(a_ball_that_skims_an_edge_is_judged_as_it_is_alone) {
    static batch b;
    arc_scene *scene = new_scene(3);
    add_collider(scene, box_between(V(5, 5, -1), V(50, 6, 1)));
    for (int i = 0; i < LAUNCHES; i++) { // each peaks under the edge, 5 above its start
        b.starts[i] = V2(0, -0.25f + (float)(i - 50) * 3e-8f);
        b.velocities[i] = V2(5, 10);
    }
    const arc_motion motion = falling(V2(0, -10), 0);
    arc_trace trace = trace_of(&motion, V2(0, 0), V2(0, 0));
    trace.radius = 0.25f;
    check_batch(scene, trace, &b);
    assert_in_range(b.hits, 1, LAUNCHES - 50);
    arc_scene_destroy(scene);
}

TEST(flights_past_more_colliders_than_can_be_listed_still_find_the_first) {
    static batch b;
    arc_scene *scene = new_scene(3);
    for (int i = 0; i < 700; i++) {
        add_collider(scene, sphere_at(V2(0, (float)(i - 700)), 0.4f));
    }
    for (int i = 0; i < LAUNCHES; i++) {
        b.starts[i] = V2((float)i / 600, -(float)i - 0.5f);
    }
    check_batch(scene, trace_of(NULL, V2(0, 0), V2(0, 0)), &b);
    assert_int_equal(b.hits, LAUNCHES);
    arc_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_has_the_bits_of_single_traces_on_every_kernel),
        cmocka_unit_test(a_batch_keeps_every_graze),
        cmocka_unit_test(a_ball_that_skims_an_edge_is_judged_as_it_is_alone),
        cmocka_unit_test(flights_past_more_colliders_than_can_be_listed_still_find_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
