// Launches that reach a point by way of bounces.
#include "support/airs.h"

static arc_trace bouncing_from(arc_vec3 from, const arc_motion *motion) {
    arc_trace trace;
    assert_ok(arc_trace_init(&trace, sizeof trace));
    trace.from = from;
    trace.bounce_layers = ARC_ALL_LAYERS;
    trace.motion = motion;
    return trace;
}

TEST(a_floor_gives_the_direct_shot_and_then_the_worked_one) {
    const arc_motion motion = motion_in(NULL, 0);
    const arc_trace trace = bouncing_from(V2(0, 1), &motion);
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        arc_scene *scene = new_scene(dimensions);
        add_collider(scene, plane_through(V2(0, 0), V2(0, 1)));
        arc_bank_shot shots[4];
        uint32_t count = 0;
        assert_ok(arc_bank_shots(scene, &trace, &V2(4, 1), sqrtf(5), 1, shots, 4, &count));
        assert_int_equal(count, 2);
        assert_true(shots[0].bounces == 0 && shots[1].bounces == 1);
        assert_vec3_near(shots[1].velocity, 2, -1, 0, 1e-5);
        assert_near(shots[1].time, 2, 1e-5);
        assert_status(arc_bank_shots(scene, &trace, &V2(4, 1), 3, 1, shots, 1, &count),
                      ARC_BUFFER_TOO_SMALL);
        assert_status(arc_bank_shots(scene, &trace, &V2(4, -1), 3, 1, shots, 4, &count),
                      ARC_OUT_OF_REACH);
        assert_int_equal(count, 0);
        assert_status(arc_bank_shots(scene, &trace, &V2(4, 1), 3, 9, shots, 4, &count),
                      ARC_TOO_LARGE);
        arc_scene_destroy(scene);
    }
}

// Each image of the target in the walls is one shot.
TEST(a_table_has_a_shot_for_each_mirror_image) {
    const arc_motion motion = motion_in(NULL, 0);
    const arc_trace trace = bouncing_from(V2(0.7f, 0.4f), &motion);
    arc_scene *scene = new_scene(2);
    for (int side = 0; side < 2; side++) {
        add_collider(scene, plane_through(V2(2.5f * (float)side, 0), V2(side ? -1 : 1, 0)));
        add_collider(scene, plane_through(V2(0, 1.25f * (float)side), V2(0, side ? -1 : 1)));
    }
    arc_bank_shot shots[ARC_MAX_BANK_SHOTS];
    uint32_t count = 0;
    assert_ok(
        arc_bank_shots(scene, &trace, &V2(1.9f, 0.95f), 4, 3, shots, ARC_MAX_BANK_SHOTS, &count));
    assert_int_equal(count, 1 + 4 + 8 + 12);
    arc_scene_destroy(scene);
}

static arc_leg last_leg_of(const arc_scene *scene, arc_trace trace, arc_vec3 velocity,
                           double time) {
    arc_leg last;
    trace.time = time;
    assert_ok(arc_trace_batch(scene, &trace, &trace.from, &velocity, 1, ARC_ISA_BEST, &last));
    return last;
}

// Each target is where some launch is after its bounces, and each shot is traced again.
TEST(a_point_that_a_launch_reaches_gets_shots_that_reach_it) {
    const case_share trials = share_of(8, 400);
    uint32_t found = 0;
    EACH_CASE (i, trials) {
        uint64_t seed = case_seed(3, i);
        const uint32_t dimensions = i % 4 ? 2 : 3;
        const arc_air air = air_with_drag(0.02f);
        const arc_motion motion = motion_in(i % 4 == 1 ? &air : NULL, 9.81f);
        arc_trace trace = bouncing_from(V2(0, 3), &motion);
        trace.restitution = 0.8f;
        trace.time = 1.5;
        trace.max_bounces = 2;
        arc_scene *scene = new_scene(dimensions);
        add_collider(scene, plane_through(V2(0, 0), V2(0, 1)));
        add_collider(scene, box_between(V(4, 0, -9), V(5, 9, 9)));
        add_collider(scene, sphere_at(V2(-5, 3), 3));
        const arc_vec3 velocity = random_direction(&seed, dimensions, 12);
        const arc_leg end = last_leg_of(scene, trace, velocity, 1);
        const arc_vec3 target = end.position;
        arc_bank_shot shots[ARC_MAX_BANK_SHOTS];
        uint32_t count = 0;
        assert_ok(arc_bank_shots(scene, &trace, &target, 12, 2, shots, ARC_MAX_BANK_SHOTS, &count));
        uint32_t matches = 0; // a bit for each number of bounces, as a corner can have two shots
        for (uint32_t n = 0; n < count; n++) {
            assert_vec3_near(last_leg_of(scene, trace, shots[n].velocity, shots[n].time).position,
                             target.x, target.y, target.z, 1e-3);
            if (length_of(plus_scaled(shots[n].velocity, velocity, -1)) < 0.05 &&
                fabs(shots[n].time - end.time) < 0.01) {
                assert_false(matches >> shots[n].bounces & 1);
                matches |= 1u << shots[n].bounces;
            }
        }
        found += matches != 0;
        arc_scene_destroy(scene);
    }
    assert_in_range(trials.count - found, 0, allowance(trials, 50));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_gives_the_direct_shot_and_then_the_worked_one),
        cmocka_unit_test(a_table_has_a_shot_for_each_mirror_image),
        cmocka_unit_test(a_point_that_a_launch_reaches_gets_shots_that_reach_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
