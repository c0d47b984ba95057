// Worked values and edge cases for moving targets, engines and limits.
#include "flight/intercepting.h"

typedef struct answer {
    arc_status status;
    uint32_t count;
    arc_shot shots[8];
} answer;

static answer solve(arc_aim aim, arc_motion motion, arc_aim_mode mode, double value) {
    answer a = {0};
    a.status = arc_aim_all(&aim, &motion, mode, value, a.shots, 8, &a.count);
    for (uint32_t i = 0; i < a.count; i++) {
        const arc_shot *shot = &a.shots[i];
        assert_near(intercept_miss(&aim, &motion, shot->velocity, shot->time), 0, 1e-3);
    }
    return a;
}

static arc_aim moving(float x, float y, float vx, float vy) {
    arc_aim aim = aim_at(x, y, 0);
    aim.target_velocity = (arc_vec3){vx, vy, 0};
    return aim;
}

// In these, `x` and `y` are the units in a metre along each axis.
static void check_still_values(float x, float y) {
    const arc_motion m = motion_with_gravity(10 * y);
    answer a = solve(aim_at(8 * x, 0, 0), m, ARC_AIM_SPEED, 10 * x);
    assert_near(a.shots[0].elevation / DEGREES, 26.56505, 1e-5);
    assert_near(a.shots[1].elevation / DEGREES, 63.43495, 1e-5);
    a = solve(aim_at(10 * x, 0, 0), m, ARC_AIM_SPEED, 10 * x);
    assert_int_equal(a.count, 1);
    assert_near(a.shots[0].elevation / DEGREES, 45, 1e-5);
    a = solve(aim_at(11 * x, 0, 0), m, ARC_AIM_SPEED, 10 * x);
    assert_near(a.shots[0].least_speed / x, 10.48809, 1e-5);
    a = solve(aim_at(-10 * x, 0, 0), m, ARC_AIM_ANGLE, 60 * DEGREES);
    assert_near(a.shots[0].speed / x, 10.745699, 2e-6);
    assert_near(a.shots[0].time, 1.861210, 1e-6);
    a = solve(aim_at(10 * x, 10 * y, 0), m, ARC_AIM_ANGLE, 30 * DEGREES);
    assert_status(a.status, ARC_OUT_OF_REACH);
    a = solve(aim_at(10 * x, 0, 0), m, ARC_AIM_APEX, 5 * x);
    assert_vec3_near(a.shots[0].velocity, 5 * x, 10 * y, 0, 1e-6 * x);

    arc_range range;
    assert_ok(arc_aim_farthest(&m, &(arc_vec3){1, 0, 0}, 10 * x, 10 * x, &range));
    assert_near(range.distance / x, 17.320508, 2e-6);
    const arc_motion lighter = motion_with_gravity(9.8f * y);
    const arc_vec3 v = {(float)(5 * cos(5 * DEGREES)) * x, (float)(5 * sin(5 * DEGREES)) * y, 0};
    double time = 0;
    assert_ok(arc_motion_time_to_height(&lighter, &v, -1.5f * x, &time, NULL));
    assert_near(time, 0.599535, 1e-6);
}

static void check_moving_values(float x, float y) {
    const arc_motion weightless = motion_with_gravity(0);
    answer a = solve(moving(10 * x, 0, -3 * x, 4 * y), weightless, ARC_AIM_SPEED, 5 * x);
    assert_int_equal(a.count, 1);
    assert_near(a.shots[0].time, 5.0 / 3, 1e-12);
    assert_vec3_near(a.shots[0].velocity, 3 * x, 4 * y, 0, 1e-6 * x);
    assert_vec3_near(a.shots[0].position, 5 * x, 20.0 / 3 * y, 0, 1e-6 * x);
    a = solve(moving(100 * x, 0, -10 * x, 0), weightless, ARC_AIM_SPEED, 20 * x);
    assert_near(a.shots[0].time, 10.0 / 3, 1e-12);
}

static void check_engine_values(float x, float y) {
    arc_motion m = engine_motion(ARC_INTEGRATOR_PHYSX, 0.02, 1, 9.81f * y);
    answer a = solve(aim_at(10 * x, 0, 0), m, ARC_AIM_TIME, 1);
    assert_vec3_near(a.shots[0].velocity, 16.04844 * x, 5.81484 * y, 0, 1e-5 * x);
    arc_vec3 textbook_end = {0, 0, 0};
    assert_ok(arc_motion_advance(&m, 1, &textbook_end, &(arc_vec3){10 * x, 4.905f * y, 0}));
    assert_vec3_near(textbook_end, 6.23 * x, -0.57 * y, 0, 0.007 * x);

    m.drag = 0;
    a = solve(aim_at(x, 0, 0), m, ARC_AIM_APEX, 0.4 * x);
    assert_near(a.shots[0].velocity.y / y, 2.900071, 1e-6);
    m = engine_motion(ARC_INTEGRATOR_GODOT, 1.0 / 60, 0.1f, 9.8f * y);
    a = solve(aim_at(20 * x, 0, 0), m, ARC_AIM_TIME, 2);
    assert_vec3_near(a.shots[0].velocity, 11.04341 * x, 10.22541 * y, 0, 1e-5 * x);
}

TEST(the_worked_values_hold_in_metres) {
    check_still_values(1, 1);
    check_moving_values(1, 1);
    check_engine_values(1, 1);
}

TEST(the_worked_values_hold_in_pixels_with_y_down) {
    check_still_values(100, -100);
    check_moving_values(100, -100);
    check_engine_values(100, -100);
}

TEST(a_target_that_outruns_the_shot_is_out_of_reach) {
    const arc_motion m = motion_with_gravity(0);
    assert_status(solve(moving(10, 0, 5, 0), m, ARC_AIM_SPEED, 5).status, ARC_OUT_OF_REACH);
    const answer a = solve(moving(10, 3, -20, 0), m, ARC_AIM_SPEED, 1);
    assert_status(a.status, ARC_OUT_OF_REACH);
    assert_near(a.shots[0].least_speed, 20 * 3 / sqrt(109),
                1e-6); // its speed across the sight line
    assert_int_equal(solve(moving(10, 3, -20, 0), m, ARC_AIM_SPEED, 6).count, 2);
}

TEST(a_falling_target_is_hit_by_aiming_straight_at_it) {
    const arc_motion m = motion_with_gravity(10);
    arc_aim aim = aim_at(30, 40, 0);
    aim.target_acceleration = m.gravity;
    const answer a = solve(aim, m, ARC_AIM_SPEED, 10);
    assert_int_equal(a.count, 1);
    assert_vec3_near(a.shots[0].velocity, 6, 8, 0, 1e-6);
}

TEST(a_target_that_falls_beside_the_shot_is_not_followed_into_the_rounding) {
    const arc_motion m = engine_motion(ARC_INTEGRATOR_BOX2D_2, 0.02, 0, 10);
    arc_aim aim = aim_at(0, 250, 0);
    aim.target_acceleration = m.gravity;
    const answer a = solve(aim, m, ARC_AIM_ANGLE, 90 * DEGREES); // which flies it
    assert_int_equal(a.count, 1);
    assert_near(a.shots[0].time, sqrt(2 * 2e10 / 10), 1e-6);
}

TEST(a_diving_target_can_be_hit_four_times) {
    // Its reach is 10 - 30 t + 5 t^2 upwards, which must equal 5 t or -5 t.
    const answer a = solve(moving(0, 10, 0, -30), motion_with_gravity(10), ARC_AIM_SPEED, 5);
    assert_int_equal(a.count, 4);
    const double times[] = {3.5 - sqrt(10.25), 2.5 - sqrt(4.25), 2.5 + sqrt(4.25),
                            3.5 + sqrt(10.25)};
    for (int i = 0; i < 4; i++) {
        assert_near(a.shots[i].time, times[i], 1e-11);
    }
}

TEST(a_vertical_shot_meets_a_target_as_it_passes_overhead) {
    const answer a =
        solve(moving(-10, 20, 5, 0), motion_with_gravity(10), ARC_AIM_ANGLE, 90 * DEGREES);
    assert_int_equal(a.count, 1);
    assert_vec3_near(a.shots[0].velocity, 0, 20, 0, 1e-4);
}

TEST(every_engine_takes_the_edge_cases_of_a_still_target) {
    for (arc_integrator engine = 1; engine < ARC_INTEGRATOR_COUNT; engine++) {
        const arc_motion m = engine_motion(engine, 0.02, 0.3f, 10);
        for (arc_aim_mode mode = ARC_AIM_SPEED; mode <= ARC_AIM_APEX; mode++) {
            const answer a = solve(aim_at(0, 0, 0), m, mode, 0);
            assert_int_equal(a.count, 1);
            assert_near(a.shots[0].time, 0, 0);
        }
        for (int degrees = -90; degrees <= 90; degrees += 45) {
            const answer drop = solve(aim_at(0, -5, 0), m, ARC_AIM_ANGLE, degrees * DEGREES);
            assert_int_equal(drop.count, 1);
            assert_near(drop.shots[0].speed, 0, 1e-9);
        }
        assert_int_equal(solve(aim_at(0, 0, 0), m, ARC_AIM_SPEED, 10).count, 2);
        assert_int_equal(solve(aim_at(0, -5, 0), m, ARC_AIM_SPEED, 0).count, 1);
        assert_int_equal(solve(aim_at(0, 5, 0), m, ARC_AIM_ANGLE, 90 * DEGREES).count, 1);
        assert_int_equal(solve(aim_at(10, 5, 0), m, ARC_AIM_APEX, 5).count, 1);
        assert_int_equal(solve(aim_at(10, 5.001f, 0), m, ARC_AIM_APEX, 5).count, 0);
        assert_int_equal(solve(aim_at(10, 10, 0), m, ARC_AIM_ANGLE, (float)(45 * DEGREES)).count,
                         0);
    }
}

TEST(range_and_height_follow_the_engine) {
    for (arc_integrator engine = 1; engine < ARC_INTEGRATOR_COUNT; engine++) {
        const arc_motion m = engine_motion(engine, 0.02, 0.3f, 10);
        arc_range range;
        assert_ok(arc_aim_farthest(&m, &(arc_vec3){1, 0, 0}, 20, 3, &range));
        assert_near(stepped_travel(&m, range.velocity.x, 0, range.time), range.distance, 1e-5);
        assert_int_equal(solve(aim_at(range.distance + 0.002f, -3, 0), m, ARC_AIM_SPEED, 20).count,
                         0);
        double times[2];
        assert_ok(arc_motion_time_to_height(&m, &range.velocity, 1, &times[0], &times[1]));
        assert_true(times[0] < times[1]);
        assert_near(stepped_travel(&m, range.velocity.y, -10, times[0]), 1, 1e-9);
        assert_near(stepped_travel(&m, range.velocity.y, -10, times[1]), 1, 1e-9);
    }
}

TEST(a_target_on_a_road_turns_its_corners_and_waits_at_the_end) {
    const arc_vec3 road[] = {{10, 0, 0}, {10, 0, 0}, {10, 0, 10}};
    const arc_motion m = motion_with_gravity(10);
    arc_aim aim = aim_at(4, 0, 0);
    aim.waypoints = road;
    aim.waypoint_count = 3;
    aim.waypoint_speed = 2;
    assert_vec3_near(solve(aim, m, ARC_AIM_TIME, 5).shots[0].position, 10, 0, 4, 1e-6);
    assert_vec3_near(solve(aim, m, ARC_AIM_TIME, 50).shots[0].position, 10, 0, 10, 1e-6);
    const answer at_corner = solve(aim, m, ARC_AIM_SPEED, hypot(10.0 / 3, 15));
    assert_int_equal(at_corner.count, 2);
    assert_near(at_corner.shots[1].time, 3, 1e-11);
}

TEST(a_shot_inherits_the_shooters_velocity) {
    arc_aim aim = moving(8, 0, 30, 0);
    aim.shooter_velocity = aim.target_velocity;
    const answer a = solve(aim, motion_with_gravity(10), ARC_AIM_SPEED, 10);
    assert_near(a.shots[0].elevation / DEGREES, 26.56505, 1e-5);
    assert_near(a.shots[0].speed, 10, 1e-6);
    assert_vec3_near(a.shots[0].velocity, 30 + sqrt(80), sqrt(20), 0, 1e-5);
}

TEST(limits_leave_shots_out_and_say_so) {
    const arc_motion m = motion_with_gravity(10);
    arc_aim aim = aim_at(8, 0, 0);
    aim.min_elevation = (float)(45 * DEGREES);
    arc_shot shot;
    assert_ok(arc_aim_with_speed(&aim, &m, 10, &shot));
    assert_near(shot.elevation / DEGREES, 63.43495, 1e-5);
    aim.min_elevation = (float)(75 * DEGREES);
    assert_status(arc_aim_with_speed(&aim, &m, 10, &shot), ARC_OUTSIDE_LIMITS);
    assert_near(shot.least_speed, sqrt(160), 1e-5);
    assert_near(shot.elevation / DEGREES, 75, 1e-5);
    assert_ok(arc_aim_with_speed(&aim, &m, shot.least_speed, &shot));
    aim.min_elevation = -1;
    aim.max_elevation = -0.5f;
    assert_status(arc_aim_with_speed(&aim, &m, 10, &shot), ARC_OUTSIDE_LIMITS);
    assert_near(shot.least_speed, ARC_NO_SPEED_REACHES, 0);

    aim = aim_at(8, 0, 0);
    aim.max_time = 1;
    assert_int_equal(solve(aim, m, ARC_AIM_SPEED, 10).count, 1);
    aim = aim_at(10, -15, 0); // by apex 5, it leaves at 10.5 and arrives at 20.3
    aim.max_speed = 10;
    assert_status(solve(aim, m, ARC_AIM_APEX, 5).status, ARC_OUTSIDE_LIMITS);
    aim.max_speed = 11;
    assert_ok(solve(aim, m, ARC_AIM_APEX, 5).status);
    aim.max_flight_speed = 20;
    assert_status(solve(aim, m, ARC_AIM_APEX, 5).status, ARC_OUTSIDE_LIMITS);
}

#define assert_refuses(field, value, expected)                                                     \
    do {                                                                                           \
        arc_aim aim = aim_at(8, 0, 0);                                                             \
        aim.max_elevation = 1;                                                                     \
        aim.field = (value);                                                                       \
        assert_status(solve(aim, m, ARC_AIM_TIME, 1).status, expected);                            \
    } while (0)

TEST(bad_targets_and_limits_get_their_statuses) {
    arc_motion m = motion_with_gravity(10);
    assert_refuses(target_velocity.x, NAN, ARC_NOT_A_NUMBER);
    assert_refuses(target_acceleration.y, INFINITY, ARC_INFINITE);
    assert_refuses(shooter_velocity.z, 2e9f, ARC_TOO_LARGE);
    assert_refuses(min_elevation, 1.1f, ARC_OUT_OF_RANGE);
    assert_refuses(max_time, -1, ARC_NEGATIVE_VALUE);
    assert_refuses(max_speed, -1, ARC_NEGATIVE_VALUE);
    assert_refuses(max_flight_speed, NAN, ARC_NOT_A_NUMBER);
    assert_refuses(waypoint_speed, -1, ARC_NEGATIVE_VALUE);
    assert_refuses(waypoint_count, 1, ARC_NULL_POINTER);
    assert_refuses(waypoint_count, ARC_MAX_WAYPOINTS + 1, ARC_TOO_LARGE);
    m = motion_with_gravity(0);
    assert_refuses(max_time, 5, ARC_NEEDS_GRAVITY);
    m = engine_motion(ARC_INTEGRATOR_JOLT, 0.02, 50, 10);
    assert_refuses(max_time, 5, ARC_DAMPED_TO_REST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_values_hold_in_metres),
        cmocka_unit_test(the_worked_values_hold_in_pixels_with_y_down),
        cmocka_unit_test(a_target_that_outruns_the_shot_is_out_of_reach),
        cmocka_unit_test(a_falling_target_is_hit_by_aiming_straight_at_it),
        cmocka_unit_test(a_target_that_falls_beside_the_shot_is_not_followed_into_the_rounding),
        cmocka_unit_test(a_diving_target_can_be_hit_four_times),
        cmocka_unit_test(a_vertical_shot_meets_a_target_as_it_passes_overhead),
        cmocka_unit_test(every_engine_takes_the_edge_cases_of_a_still_target),
        cmocka_unit_test(range_and_height_follow_the_engine),
        cmocka_unit_test(a_target_on_a_road_turns_its_corners_and_waits_at_the_end),
        cmocka_unit_test(a_shot_inherits_the_shooters_velocity),
        cmocka_unit_test(limits_leave_shots_out_and_say_so),
        cmocka_unit_test(bad_targets_and_limits_get_their_statuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
