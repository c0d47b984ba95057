// Aiming through air: worked values, limits, shots out of reach, range, height and batches.
#include "support/airs.h"

#define DEGREES (180 / 3.14159265358979323846)

static arc_aim aim_at(arc_vec3 to) {
    arc_aim aim;
    assert_ok(arc_aim_init(&aim, sizeof aim));
    aim.to = to;
    return aim;
}

static arc_vec3 end_of_shot(const arc_motion *motion, arc_vec3 velocity, double time) {
    const true_flight end = integrate_in_fitted_steps(motion, V2(0, 0), velocity, time);
    return V((float)end.position[0], (float)end.position[1], (float)end.position[2]);
}

static void assert_lands(const arc_motion *motion, const arc_shot *shot, arc_vec3 at) {
    assert_vec3_near(end_of_shot(motion, shot->velocity, shot->time), at.x, at.y, at.z, 1e-3);
}

static arc_vec3 launch_at(double speed, double elevation, double bearing) {
    return V((float)(speed * cos(elevation) * cos(bearing)), (float)(speed * sin(elevation)),
             (float)(speed * cos(elevation) * sin(bearing)));
}

TEST(both_shots_and_the_greatest_range_are_as_worked) {
    const arc_air air = air_with_drag(0.005f);
    const arc_motion motion = motion_in(&air, 9.81f);
    const arc_aim aim = aim_at(V2(120, 0));
    arc_shot shots[2];
    uint32_t count = 0;
    assert_ok(arc_aim_all(&aim, &motion, ARC_AIM_SPEED, 60, shots, 2, &count));
    assert_int_equal(count, 2);
    assert_near(shots[0].elevation * DEGREES, 15.42926, 2e-5);
    assert_near(shots[0].time, 2.857483, 2e-6);
    assert_near(shots[1].elevation * DEGREES, 65.45273, 2e-5);
    assert_near(shots[1].time, 8.440355, 2e-6);
    assert_true(shots[0].velocity.z == 0 && shots[1].velocity.z == 0);

    arc_range range;
    assert_ok(arc_aim_farthest(&motion, &V2(1, 0), 60, 0, &range));
    assert_near(range.distance, 168.8070, 2e-4);
    assert_near(range.elevation * DEGREES, 39.081, 2e-3);
}

TEST(air_that_does_nothing_leaves_the_closed_form) {
    const arc_air air = air_with_drag(0);
    const arc_motion motions[] = {motion_in(&air, 9.81f), motion_in(NULL, 9.81f)};
    const arc_aim aim = aim_at(V(30, 2, 5));
    arc_shot shots[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(arc_aim_with_speed(&aim, &motions[i], 25, &shots[i]));
    }
    assert_memory_equal(&shots[0], &shots[1], sizeof *shots);
}

// The closed form passes a limit on elevation by a float's rounding, which a fast shot feels. So
// the least speed lies between its own, and its own within limits that are narrower by that.
static void assert_least_speed(arc_aim aim, const arc_motion *plain, float speed, float expected) {
    arc_shot narrowed = {.least_speed = expected};
    if (aim.min_elevation > -1.5 && expected > 0) {
        aim.min_elevation += 4e-7f;
        aim.max_elevation -= 4e-7f;
        assert_status(arc_aim_with_time(&aim, plain, 0, &narrowed), ARC_OUT_OF_REACH);
    }
    assert_near(speed, fminf(fmaxf(speed, expected), narrowed.least_speed), 1e-5 * fabsf(expected));
}

// The closed form is an oracle for every answer, if the air is too thin to matter.
TEST(very_thin_air_gives_the_answers_of_the_closed_form) {
    const arc_air air = air_with_drag(1e-13f);
    const case_share cases = share_of(200, 20000);
    uint32_t not_closest = 0; // the search for that shot is a local one
    EACH_CASE (i, cases) {
        uint64_t seed = case_seed(3, i);
        const uint32_t dimensions = 2 + i % 3 / 2;
        arc_motion plain = motion_in(NULL, 9.81f);
        plain.drag = random_bits(&seed) % 2 ? 0.1f : 0;
        plain.wind = random_direction(&seed, dimensions, 4);
        arc_motion thin = plain;
        thin.air = &air;
        arc_aim aim = aim_at(random_direction(&seed, dimensions, random_between(&seed, 1, 80)));
        aim.target_velocity = random_direction(&seed, dimensions, random_bits(&seed) % 2 ? 8 : 0);
        aim.shooter_velocity = random_direction(&seed, dimensions, random_bits(&seed) % 4 ? 0 : 3);
        aim.max_time = random_bits(&seed) % 2 ? 3 : 60;
        if (random_bits(&seed) % 2) {
            aim.min_elevation = (float)random_between(&seed, -1, 0.5);
            aim.max_elevation = aim.min_elevation + (float)random_between(&seed, 0.1, 1);
        }
        const arc_aim_mode mode = (arc_aim_mode)(i % 2 ? ARC_AIM_SPEED : i / 2 % 4);
        const double values[] = {random_between(&seed, 5, 35), random_between(&seed, -1.5, 1.5),
                                 random_between(&seed, 0.1, 6), random_between(&seed, 0, 30)};
        arc_shot expected[4];
        arc_shot shots[4];
        uint32_t expected_count = 0;
        uint32_t count = 0;
        const arc_status expected_status =
            arc_aim_all(&aim, &plain, mode, values[mode], expected, 4, &expected_count);
        const arc_status status = arc_aim_all(&aim, &thin, mode, values[mode], shots, 4, &count);
        if (mode == ARC_AIM_APEX && status == ARC_OK && expected_status == ARC_OUT_OF_REACH) {
            // It only grazes the target, so an apex that is a tenth of a millimetre higher hits.
            assert_ok(arc_aim_all(&aim, &plain, mode, values[mode] + 1e-4, expected, 4, &count));
            continue;
        }
        assert_status(status, expected_status);
        assert_int_equal(count, expected_count);
        for (uint32_t n = 0; n < count; n++) {
            assert_near(shots[n].time, expected[n].time, 1e-4 * expected[n].time);
        }
        assert_least_speed(aim, &plain, shots->least_speed, expected->least_speed);
        assert_true(shots->miss >= expected->miss - 1e-3);
        not_closest += shots->miss > expected->miss + 1e-3 * (1 + expected->miss);
    }
    assert_in_range(not_closest, 0, allowance(cases, 5000));
}

TEST(a_shot_out_of_reach_is_the_closest_and_names_the_least_speed) {
    const arc_air air = air_with_drag(0.005f);
    arc_motion motion = motion_in(&air, 9.81f);
    motion.wind = V2(-4, 0);
    const arc_aim aim = aim_at(V2(200, 10));
    arc_shot shot;
    assert_status(arc_aim_with_speed(&aim, &motion, 60, &shot), ARC_OUT_OF_REACH);
    assert_lands(&motion, &shot, shot.position);
    assert_near(shot.miss, length_of(plus_scaled(aim.to, shot.position, -1)), 1e-4);
    assert_true(shot.velocity.z == 0);
    for (int i = 0; i < 81; i++) {
        const arc_vec3 other = launch_at(60, shot.elevation + (i - i % 9 - 36) / 900.0, 0);
        const arc_vec3 end = end_of_shot(&motion, other, shot.time + (i % 9 - 4) * 0.05);
        assert_true(length_of(plus_scaled(aim.to, end, -1)) > shot.miss - 1e-3);
    }
    const float least = shot.least_speed;
    assert_ok(arc_aim_with_speed(&aim, &motion, least, &shot));
    assert_lands(&motion, &shot, aim.to);
    assert_status(arc_aim_with_speed(&aim, &motion, least * 0.9999f, &shot), ARC_OUT_OF_REACH);
    assert_status(arc_aim_with_angle(&aim, &motion, -0.5f, &shot), ARC_OUT_OF_REACH);
    assert_lands(&motion, &shot, aim.to);
}

TEST(limits_leave_out_shots) {
    const arc_air air = air_with_drag(0.005f);
    const arc_motion motion = motion_in(&air, 9.81f);
    arc_aim aim = aim_at(V2(120, 0));
    arc_shot shot;
    aim.min_elevation = 0.8f;
    assert_ok(arc_aim_with_speed(&aim, &motion, 60, &shot));
    assert_near(shot.time, 8.440355, 1e-5);
    aim.max_elevation = 1;
    assert_status(arc_aim_with_speed(&aim, &motion, 60, &shot), ARC_OUTSIDE_LIMITS);
    assert_ok(arc_aim_with_speed(&aim, &motion, shot.least_speed, &shot));
    assert_near(shot.elevation, 0.8, 1e-5);
    assert_lands(&motion, &shot, aim.to);

    aim = aim_at(V2(120, 0));
    aim.max_time = 2;
    assert_status(arc_aim_with_speed(&aim, &motion, 60, &shot), ARC_OUTSIDE_LIMITS);
    assert_ok(arc_aim_with_speed(&aim, &motion, shot.least_speed, &shot));
    assert_near(shot.time, 2, 1e-5);

    aim = aim_at(V2(20, -200)); // it nears its terminal 44 on the way down
    aim.max_flight_speed = 35;
    assert_status(arc_aim_with_speed(&aim, &motion, 10, &shot), ARC_OUTSIDE_LIMITS);
    aim.max_flight_speed = 45;
    assert_ok(arc_aim_with_speed(&aim, &motion, 10, &shot));
}

TEST(edge_cases_have_the_answers_of_a_vacuum) {
    const arc_air air = air_with_drag(0.01f);
    arc_motion motion = motion_in(&air, 9.81f);
    arc_shot shots[2];
    uint32_t count = 0;
    arc_aim aim = aim_at(V2(0, 0));
    assert_ok(arc_aim_all(&aim, &motion, ARC_AIM_SPEED, 20, shots, 2, &count));
    assert_true(count == 2 && shots[0].time == 0 && shots[1].time > 3);
    assert_lands(&motion, &shots[1], aim.to);

    aim = aim_at(V2(0, 30)); // the least speed is sqrt(g (e^(2 k h) - 1) / k)
    assert_ok(arc_aim_with_angle(&aim, &motion, 1.5707964f, shots));
    assert_near(shots->speed, sqrt(9.81 * expm1(0.6) / 0.01), 1e-4);
    assert_ok(arc_aim_with_apex(&aim, &motion, 30, shots));
    assert_lands(&motion, shots, aim.to);
    motion.wind = V2(3, 0);
    aim = aim_at(V2(4, 0));
    assert_ok(arc_aim_with_angle(&aim, &motion, 1.5707964f, shots));
    assert_lands(&motion, shots, aim.to);

    motion.wind = V2(0, 0);
    aim = aim_at(V2(0, -30));
    assert_ok(arc_aim_with_angle(&aim, &motion, 0.3f, shots));
    assert_near(shots->speed, 0, 1e-4);
    assert_ok(arc_aim_with_angle(&aim, &motion, 1.2f, shots));
    assert_near(shots->speed, 0, 1e-4);
    assert_ok(arc_aim_with_speed(&aim, &motion, 0, shots));
    assert_lands(&motion, shots, aim.to);
    aim = aim_at(V2(20, -30));
    assert_ok(arc_aim_with_apex(&aim, &motion, 0, shots));
    assert_near(shots->velocity.y, 0, 1e-3);
    assert_status(arc_aim_with_time(&aim, &motion, 1e8, shots), ARC_TOO_LARGE);

    motion = motion_in(&air, 0); // it takes (e^(k d) - 1) / (k v)
    aim = aim_at(V(0, 60, 80));
    assert_ok(arc_aim_all(&aim, &motion, ARC_AIM_SPEED, 50, shots, 2, &count));
    assert_int_equal(count, 1);
    assert_near(shots->time, expm1(1) / 0.5, 1e-5);
    motion.integrator = ARC_INTEGRATOR_PHYSX;
    assert_status(arc_aim_with_speed(&aim, &motion, 50, shots), ARC_NEEDS_EXACT);
}

TEST(the_farthest_shot_lands_on_its_line_and_none_lands_beyond) {
    EACH_CASE (i, share_of(20, 2000)) {
        uint64_t seed = case_seed(8, i);
        const random_flight flight = random_flight_in_air(&seed, 3);
        const arc_motion motion = motion_of_flight(&flight);
        const float speed = (float)length_of(flight.velocity) + 10;
        const float height = (float)random_between(&seed, -1, 5);
        arc_range range;
        assert_ok(arc_aim_farthest(&motion, &V(1, 0, 0), speed, height, &range));
        assert_near(length_of(range.velocity), speed, 1e-6 * speed);
        assert_vec3_near(end_of_shot(&motion, range.velocity, range.time), range.distance, -height,
                         0, fmax(1e-3, 1e-6 * speed * range.time));
        const arc_aim aim = aim_at(V2(range.distance + 1e-4f * speed * (float)range.time, -height));
        arc_shot shot;
        assert_status(arc_aim_with_speed(&aim, &motion, speed, &shot), ARC_OUT_OF_REACH);
    }
}

TEST(times_at_a_height_are_as_worked) {
    arc_air air = air_with_drag(0.02f);
    arc_motion motion = motion_in(&air, 9.81f);
    double first = 0;
    double last = 0;
    assert_ok(arc_motion_time_to_height(&motion, &V2(0, 0), -35.172488f, &first, &last));
    assert_true(first == last);
    assert_near(first, 3, 1e-6);
    assert_status(arc_motion_time_to_height(&motion, &V2(0, 20), 19, &first, &last),
                  ARC_OUT_OF_REACH); // in a vacuum it would peak at 20.4
    motion.wind = V2(0, 30);         // more than its terminal speed, so it comes back up
    assert_ok(arc_motion_time_to_height(&motion, &V2(0, -40), -5, &first, &last));
    assert_true(last > first + 1);
    assert_near(end_of_shot(&motion, V2(0, -40), last).y, -5, 1e-4);

    assert_ok(arc_air_for_ball(&air, ARC_BALL_BASEBALL));
    air.spin = V(0, 0, 209.44f);
    motion = motion_in(&air, 9.80665f);
    const arc_vec3 hit = launch_at(44.704, 29 / DEGREES, 0);
    assert_ok(arc_motion_time_to_height(&motion, &hit, -0.9144f, NULL, &last));
    assert_near(last, 5.409, 1e-3);
    assert_ok(arc_motion_time_to_height(&motion, &hit, 27.596f - 0.9144f, &first, &last));
    assert_status(arc_motion_time_to_height(&motion, &hit, 27.598f - 0.9144f, &first, &last),
                  ARC_OUT_OF_REACH);
}

#define BATCH 77

TEST(a_batch_agrees_with_single_calls_and_on_every_kernel) {
    EACH_CASE (round, share_of(4, 400)) {
        uint64_t seed = case_seed(4, round);
        const random_flight flight = random_flight_in_air(&seed, 3);
        const arc_motion motion = motion_of_flight(&flight);
        const double speed = length_of(flight.velocity);
        arc_aim aim = aim_at(V2(0, 0));
        aim.max_time = round % 2 ? 2 : ARC_MAX_MAGNITUDE;
        arc_aim_item items[BATCH];
        for (int i = 0; i < BATCH; i++) {
            items[i] = (arc_aim_item){.from = random_in_box(&seed, 2), .value = (float)speed};
            items[i].to = random_direction(&seed, 3, speed * random_between(&seed, 0, 1.5));
            items[i].gravity_scale = (float)(i % 3) / 2;
            items[i].target_velocity =
                random_direction(&seed, 3, speed * random_magnitude(&seed, 0.01, 1.5));
            items[i].target_acceleration = random_direction(&seed, 3, i % 4 ? 0 : 5);
        }
        items[5].to.x = NAN;
        items[6].value = -1;
        items[7].to = items[7].from;
        items[8].gravity_scale = 1e9f;
        arc_aim_result results[BATCH];
        assert_ok(
            arc_aim_batch(&aim, &motion, ARC_AIM_SPEED, items, BATCH, ARC_ISA_SCALAR, results));
        EACH_ISA (isa) {
            arc_aim_result others[BATCH];
            assert_ok(arc_aim_batch(&aim, &motion, ARC_AIM_SPEED, items, BATCH, isa, others));
            assert_memory_equal(others, results, sizeof results);
        }
        for (int i = 0; i < BATCH; i++) {
            arc_motion scaled = motion;
            scaled.gravity.y *= items[i].gravity_scale;
            aim.from = items[i].from;
            aim.to = items[i].to;
            aim.target_velocity = items[i].target_velocity;
            aim.target_acceleration = items[i].target_acceleration;
            arc_shot shot;
            assert_status(results[i].status,
                          arc_aim_with_speed(&aim, &scaled, items[i].value, &shot));
            if (results[i].status == ARC_OK) {
                assert_near(results[i].time, shot.time, 1e-3 * shot.time);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_shots_and_the_greatest_range_are_as_worked),
        cmocka_unit_test(air_that_does_nothing_leaves_the_closed_form),
        cmocka_unit_test(very_thin_air_gives_the_answers_of_the_closed_form),
        cmocka_unit_test(a_shot_out_of_reach_is_the_closest_and_names_the_least_speed),
        cmocka_unit_test(limits_leave_out_shots),
        cmocka_unit_test(edge_cases_have_the_answers_of_a_vacuum),
        cmocka_unit_test(the_farthest_shot_lands_on_its_line_and_none_lands_beyond),
        cmocka_unit_test(times_at_a_height_are_as_worked),
        cmocka_unit_test(a_batch_agrees_with_single_calls_and_on_every_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
