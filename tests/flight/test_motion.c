#include "flight/free_flight.h"

TEST(drag_gives_the_worked_position) {
    arc_motion motion = motion_with_gravity(10);
    motion.drag = 0.5f;
    arc_vec3 position = {0, 0, 0};
    arc_vec3 velocity = {10, 10, 0};
    assert_ok(arc_motion_advance(&motion, 1, &position, &velocity));
    assert_vec3_near(position, 7.86939, 3.60816, 0, 1e-5);
    assert_vec3_near(velocity, 10 * exp(-0.5), 30 * exp(-0.5) - 20, 0, 1e-6);
}

TEST(flight_agrees_with_libm_at_any_drag) {
    EACH_CASE (i, share_of(20000, 1000000)) {
        uint64_t seed = case_seed(1, i);
        arc_motion motion = motion_with_gravity(0);
        motion.gravity = random_in_box(&seed, 20);
        motion.wind = random_in_box(&seed, 10);
        motion.drag = i % 8 == 0 ? 0 : (float)random_magnitude(&seed, 1e-12, 1e6);
        const double time = random_magnitude(&seed, 1e-4, 100);
        arc_vec3 position = {0, 0, 0};
        arc_vec3 velocity = random_in_box(&seed, 100);
        const point expected = travel(&motion, velocity, time);
        assert_ok(arc_motion_advance(&motion, time, &position, &velocity));
        assert_vec3_near(position, expected.x, expected.y, expected.z, 1e-7 * length_of(expected));
    }
}

TEST(the_frame_rate_does_not_matter) {
    arc_motion motion = motion_with_gravity(9.81f);
    motion.drag = 0.3f;
    motion.wind = (arc_vec3){-4, 0, 2};
    const point expected = travel(&motion, (arc_vec3){10, 10, 0}, 2);
    for (int rate = 24; rate <= 240; rate += 36) {
        arc_vec3 position = {0, 0, 0};
        arc_vec3 velocity = {10, 10, 0};
        for (int step = 0; step < 2 * rate; step++) {
            assert_ok(arc_motion_advance(&motion, 1.0 / rate, &position, &velocity));
        }
        assert_vec3_near(position, expected.x, expected.y, expected.z, 2 * rate * 1e-6);
    }
}

TEST(no_time_and_bad_input_change_nothing) {
    const arc_motion motion = motion_with_gravity(10);
    arc_motion bad = motion;
    arc_vec3 p = {1, 2, 3};
    arc_vec3 v = {4, 5, 6};
    assert_ok(arc_motion_advance(&motion, 0, &p, &v));
    assert_status(arc_motion_advance(NULL, 1, &p, &v), ARC_NULL_POINTER);
    assert_status(arc_motion_advance(&motion, 1, &p, NULL), ARC_NULL_POINTER);
    assert_status(arc_motion_advance(&motion, -1, &p, &v), ARC_NEGATIVE_STEP);
    assert_status(arc_motion_advance(&motion, NAN, &p, &v), ARC_NOT_A_NUMBER);
    assert_status(arc_motion_advance(&motion, 1, &p, &(arc_vec3){2e9f, 0, 0}), ARC_TOO_LARGE);
    bad.wind.z = INFINITY;
    assert_status(arc_motion_advance(&bad, 1, &p, &v), ARC_INFINITE);
    bad.drag = -1;
    assert_status(arc_motion_advance(&bad, 1, &p, &v), ARC_NEGATIVE_VALUE);
    bad.size = 0;
    assert_status(arc_motion_advance(&bad, 1, &p, &v), ARC_BAD_SIZE);
    assert_vec3_near(p, 1, 2, 3, 0);
    assert_vec3_near(v, 4, 5, 6, 0);
}

TEST(the_time_to_a_height_below_the_start_is_the_worked_one) {
    const arc_motion motion = motion_with_gravity(9.8f);
    const arc_vec3 velocity = {(float)(5 * cos(5 * DEGREES)), (float)(5 * sin(5 * DEGREES)), 0};
    double first;
    double last;
    assert_ok(arc_motion_time_to_height(&motion, &velocity, -1.5f, &first, &last));
    assert_near(first, 0.599535, 1e-6);
    assert_near(last, first, 0);
}

TEST(a_height_is_passed_twice_touched_or_missed) {
    const arc_motion motion = motion_with_gravity(10);
    const arc_motion weightless = motion_with_gravity(0);
    const arc_vec3 v = {3, 10, 0};
    const double rows[][3] = {{3.75, 0.5, 1.5}, {0, 0, 2}, {5, 1, 1}};
    double first;
    double last;
    for (size_t i = 0; i < 3; i++) {
        assert_ok(arc_motion_time_to_height(&motion, &v, (float)rows[i][0], &first, &last));
        assert_near(first, rows[i][1], 1e-7);
        assert_near(last, rows[i][2], 1e-7);
    }
    assert_status(arc_motion_time_to_height(&motion, &v, 5.001f, &first, NULL), ARC_OUT_OF_REACH);
    assert_status(arc_motion_time_to_height(&motion, &v, NAN, NULL, &last), ARC_NOT_A_NUMBER);
    assert_status(arc_motion_time_to_height(&motion, &v, 1, NULL, NULL), ARC_NULL_POINTER);
    assert_status(arc_motion_time_to_height(&weightless, &v, 1, &first, NULL), ARC_NEEDS_GRAVITY);
}

TEST(a_height_on_the_flight_is_found_with_drag_and_wind) {
    EACH_CASE (i, share_of(10000, 500000)) {
        uint64_t seed = case_seed(2, i);
        arc_motion motion = motion_with_gravity(0);
        motion.gravity = random_in_box(&seed, 20);
        motion.wind = random_in_box(&seed, 10);
        motion.drag = (float)random_magnitude(&seed, 1e-9, 100);
        const arc_vec3 v = random_in_box(&seed, 50);
        const float height =
            (float)height_of(&motion, travel(&motion, v, random_magnitude(&seed, 0.01, 10)));
        double times[2];
        assert_ok(arc_motion_time_to_height(&motion, &v, height, &times[0], &times[1]));
        for (int k = 0; k < 2; k++) {
            assert_near(height_of(&motion, travel(&motion, v, times[k])), height, 1e-4);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drag_gives_the_worked_position),
        cmocka_unit_test(flight_agrees_with_libm_at_any_drag),
        cmocka_unit_test(the_frame_rate_does_not_matter),
        cmocka_unit_test(no_time_and_bad_input_change_nothing),
        cmocka_unit_test(the_time_to_a_height_below_the_start_is_the_worked_one),
        cmocka_unit_test(a_height_is_passed_twice_touched_or_missed),
        cmocka_unit_test(a_height_on_the_flight_is_found_with_drag_and_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
