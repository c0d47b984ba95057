#include "flight/stepping.h"

TEST(each_engine_gives_its_worked_position_in_metres_and_in_pixels) {
    static const double ends[ARC_INTEGRATOR_COUNT][2] = {
        {7.86939, 3.60816}, {7.82088, 3.50622}, {7.82088, 3.50622}, {7.83922, 3.51767},
        {7.86182, 3.57476}, {7.82088, 3.46264}, {7.91762, 3.62785}, {7.16359, 3.04309}};
    for (int i = 0; i < 2 * ARC_INTEGRATOR_COUNT; i++) {
        const arc_integrator engine = i / 2;
        const float x = i % 2 ? 100 : 1;
        const float y = i % 2 ? -100 : 1;
        const arc_motion motion = engine_motion(engine, 0.02, 0.5f, 10 * y);
        arc_vec3 position = {0, 0, 0};
        arc_vec3 velocity = {10 * x, 10 * y, 0};
        assert_ok(arc_motion_advance(&motion, 1, &position, &velocity));
        assert_vec3_near(position, ends[engine][0] * x, ends[engine][1] * y, 0, 2e-5 * x);
    }
}

TEST(the_closed_form_agrees_with_stepping_at_any_damping_and_time) {
    EACH_CASE (i, share_of(7000, 200000)) {
        uint64_t seed = case_seed(1, i);
        arc_motion m = engine_motion(1 + (arc_integrator)(i % 7), 0, 0, 9.81f);
        m.step = random_magnitude(&seed, 0.004, 0.1);
        m.substeps = 1 + (uint32_t)(random_bits(&seed) % 6);
        const double most = m.integrator == ARC_INTEGRATOR_BULLET ? 0.99 : 9.9;
        m.drag = i % 5 == 0 ? 0 : (float)random_magnitude(&seed, i % 2 ? 1e-14 : 0.01, most);
        m.wind.x = 3;
        const double time = random_magnitude(&seed, 1e-3, 10);
        const double x = stepped_travel(&m, 20, 3.0 * m.drag, time);
        const double y = stepped_travel(&m, 30, m.gravity.y, time);
        arc_vec3 position = {0, 0, 0};
        arc_vec3 velocity = {20, 30, 0};
        assert_ok(arc_motion_advance(&m, time, &position, &velocity));
        assert_vec3_near(position, x, y, 0, 1e-7 * hypot(x, y));
    }
}

TEST(whole_steps_add_up_and_give_the_engines_velocity) {
    for (arc_integrator engine = 1; engine < ARC_INTEGRATOR_COUNT; engine++) {
        const arc_motion motion = engine_motion(engine, 0.02, 0.5f, 10);
        stepped_body body = {0, 10, 0};
        while (body.legs < round(0.6 / leg_time(&motion))) {
            step_leg(&motion, -10, &body);
        }
        arc_vec3 position = {0, 0, 0};
        arc_vec3 velocity = {0, 10, 0};
        for (int call = 0; call < 10; call++) {
            assert_ok(arc_motion_advance(&motion, 0.06f, &position, &velocity));
        }
        assert_near(position.y, body.position, 1e-5);
        assert_near(velocity.y, body.velocity, 1e-5);
    }
}

static arc_status advance(arc_motion motion) {
    return arc_motion_advance(&motion, 1, &(arc_vec3){0, 0, 0}, &(arc_vec3){1, 0, 0});
}

TEST(a_bad_engine_gets_a_status_that_names_the_cause) {
    assert_status(advance(engine_motion(ARC_INTEGRATOR_PHYSX, 0.02, 50, 1)), ARC_DAMPED_TO_REST);
    assert_status(advance(engine_motion(ARC_INTEGRATOR_GODOT, 0.02, 80, 1)), ARC_DAMPED_TO_REST);
    assert_status(advance(engine_motion(ARC_INTEGRATOR_BULLET, 0.02, 1, 1)), ARC_DAMPED_TO_REST);
    assert_ok(advance(engine_motion(ARC_INTEGRATOR_BOX2D_2, 0.02, 80, 1)));
    assert_status(advance(engine_motion(ARC_INTEGRATOR_COUNT, 0.02, 0, 1)), ARC_UNKNOWN_OPTION);
    assert_status(advance(engine_motion(ARC_INTEGRATOR_JOLT, -1, 0, 1)), ARC_NEGATIVE_STEP);
    assert_status(advance(engine_motion(ARC_INTEGRATOR_JOLT, 0, 0, 1)), ARC_OUT_OF_RANGE);
    assert_status(advance(engine_motion(ARC_INTEGRATOR_JOLT, NAN, 0, 1)), ARC_NOT_A_NUMBER);
    arc_motion undivided = engine_motion(ARC_INTEGRATOR_RAPIER, 0.02, 0, 1);
    undivided.substeps = 0;
    assert_status(advance(undivided), ARC_OUT_OF_RANGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_engine_gives_its_worked_position_in_metres_and_in_pixels),
        cmocka_unit_test(the_closed_form_agrees_with_stepping_at_any_damping_and_time),
        cmocka_unit_test(whole_steps_add_up_and_give_the_engines_velocity),
        cmocka_unit_test(a_bad_engine_gets_a_status_that_names_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
