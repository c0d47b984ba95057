#include "feel/feel_testing.h"

#define AT(...) (&(arc_spring_value){.x = __VA_ARGS__})

static double position_after(arc_spring spring, double time) {
    assert_ok(arc_spring_step(&spring, time));
    return spring.position.x;
}

static void run_at_rate(arc_spring *spring, int rate, double time) {
    uint64_t seed = 1;
    for (double dt; (dt = next_step(rate, &time, &seed)) > 0;) {
        assert_ok(arc_spring_step(spring, dt));
    }
}

// From 0 to 1,000, with a share at the critical ratio and a hair to either side of it.
static double pick_ratio(uint64_t *seed) {
    const double near = random_magnitude(seed, 1e-15, 1e-2);
    const double choices[] = {0, 1, 1 - near, 1 + near, 1000, random_magnitude(seed, 1e-3, 1e3)};
    const uint64_t choice = random_bits(seed) % 10;
    return choices[choice < 5 ? choice : 5];
}

TEST(the_worked_values_hold) {
    const swing start = {1, 0};
    assert_near(position_after(spring_from(start, ARC_TUNE_STIFFNESS, 100, 20), 0.5), 0.0404277,
                1e-7);
    assert_near(position_after(spring_from(start, ARC_TUNE_STIFFNESS, 1, 1e4), 1e4), 0.367879,
                1e-6);
}

TEST(it_agrees_with_the_true_solution_and_gains_no_energy) {
    EACH_CASE (i, share_of(20000, 1000000)) {
        uint64_t seed = case_seed(2, i);
        const double frequency = random_magnitude(&seed, 0.01, 100);
        const double ratio = pick_ratio(&seed);
        const double dt = random_magnitude(&seed, 1e-6, 3600);
        swing start = {random_magnitude(&seed, 1e-6, 1e5), 0};
        start.v = random_between(&seed, -1, 1) * start.x * TURN * frequency;
        arc_spring s = spring_from(start, ARC_TUNE_FREQUENCY, frequency, ratio);
        const double rate = TURN * frequency;
        for (int step = 1; step <= 4; step++) {
            const double energy = hypot(s.position.x, s.velocity.x / rate);
            assert_ok(arc_spring_step(&s, dt));
            const swing truth = true_swing(rate * rate, 2 * ratio * rate, start, step * dt);
            assert_near(s.position.x, truth.x, 1e-5 * start.x);
            assert_near(s.velocity.x, truth.v, 1e-5 * start.x * rate);
            assert_true(hypot(s.position.x, s.velocity.x / rate) <= energy * (1 + 1e-14));
        }
    }
}

TEST(a_million_microseconds_make_a_second_even_far_from_the_origin) {
    arc_spring s = spring_from((swing){1e8 + 1, 0}, ARC_TUNE_STIFFNESS, 1, 2000);
    assert_ok(arc_spring_retarget(&s, AT(1e8)));
    for (int i = 0; i < 1000000; i++) {
        assert_ok(arc_spring_step(&s, 1e-6));
    }
    assert_near(s.position.x - 1e8, true_swing(1, 2000, (swing){1, 0}, 1).x, 1e-7);
}

TEST(it_rests_exactly_at_the_time_it_gives_at_any_frame_rate) {
    EACH_CASE (i, share_of(200, 5000)) {
        uint64_t seed = case_seed(3, i);
        const double ratio = i % 50 ? random_magnitude(&seed, 0.05, 10) : 1000;
        arc_spring s = spring_from((swing){5, 40}, ARC_TUNE_FREQUENCY, 1 + ratio, ratio);
        assert_ok(arc_spring_retarget(&s, AT(0.1)));
        assert_ok(arc_spring_set_rest_distance(&s, i % 3 ? 0 : 0.01));
        double time = 0;
        assert_ok(arc_spring_time_to_rest(&s, &time));
        run_at_rate(&s, frame_rates[i % RATE_COUNT], time * 0.999);
        assert_false(s.resting);
        run_at_rate(&s, frame_rates[i % RATE_COUNT], time * 0.002);
        assert_true(s.resting && s.position.x == 0.1 && s.velocity.x == 0);
    }
}

TEST(repeating_its_settings_each_frame_does_not_keep_it_awake) {
    arc_spring s = spring_from((swing){1, 0}, ARC_TUNE_FREQUENCY, 2, 0.5);
    for (int frame = 0; frame < 180; frame++) {
        assert_ok(arc_spring_tune(&s, ARC_TUNE_FREQUENCY, 2, 0.5));
        assert_ok(arc_spring_retarget(&s, AT(0)));
        assert_ok(arc_spring_nudge(&s, AT(0)));
        assert_ok(arc_spring_release(&s, 1));
        assert_ok(arc_spring_step(&s, 1.0 / 60));
    }
    assert_true(s.resting);
}

TEST(without_damping_or_stiffness_it_never_settles) {
    double time = 0;
    arc_spring s = spring_from((swing){1, 0}, ARC_TUNE_FREQUENCY, 2, 0);
    assert_status(arc_spring_time_to_rest(&s, &time), ARC_NEVER_SETTLES);
    s = spring_from((swing){1, 6}, ARC_TUNE_STIFFNESS, 0, 2);
    assert_status(arc_spring_time_to_rest(&s, &time), ARC_NEVER_SETTLES);
    assert_near(position_after(s, 100), 4, 1e-12);
    assert_near(position_after(spring_from((swing){1, 6}, ARC_TUNE_STIFFNESS, 0, 0), 2), 13, 0);
}

TEST(every_space_gives_the_same_at_any_frame_rate) {
    for (arc_spring_space space = ARC_SPRING_1D; space <= ARC_SPRING_ROTATION; space++) {
        arc_spring ends[RATE_COUNT];
        for (size_t i = 0; i < RATE_COUNT; i++) {
            arc_spring *s = &ends[i];
            assert_ok(arc_spring_init(s, space, NULL));
            assert_ok(arc_spring_retarget(s, AT(1, .y = 2, .z = -1, .w = 0.5)));
            run_at_rate(s, frame_rates[i], 0.25);
            assert_ok(arc_spring_nudge(s, AT(150, .y = -90))); // far enough to pass half a turn
            run_at_rate(s, frame_rates[i], 0.5);
            assert_near(s->position.x, ends[0].position.x, 1e-9);
            assert_near(s->position.w, ends[0].position.w, 1e-9);
            assert_near(s->velocity.y, ends[0].velocity.y, 1e-9);
        }
        assert_int_equal(ends[0].position.z != 0,
                         space >= ARC_SPRING_3D && space != ARC_SPRING_ANGLE);
    }
}

TEST(it_is_still_exact_after_ten_hours) {
    arc_spring s = spring_from((swing){1, 0}, ARC_TUNE_FREQUENCY, 1.3, 0);
    for (int frame = 0; frame < 36000 * 24; frame++) {
        assert_ok(arc_spring_step(&s, 1.0 / 24));
    }
    for (int frame = 0; frame < 240; frame++) {
        assert_near(s.position.x, cos(TURN * 1.3 * (36000 + frame / 240.0)), 1e-8);
        assert_ok(arc_spring_step(&s, 1.0 / 240));
    }
}

TEST(the_classic_spring_swings_and_fades_as_the_recipe_does) {
    // Each frame of the recipe obeys x2 = 1.81 x1 - 0.9 x0.
    arc_spring s;
    assert_ok(arc_spring_init(&s, ARC_SPRING_1D, AT(1)));
    assert_ok(arc_spring_retarget(&s, AT(0)));
    for (int frame = 0; frame < 60; frame++) {
        assert_near(position_after(s, (frame + 2) / 60.0),
                    1.81 * position_after(s, (frame + 1) / 60.0) -
                        0.9 * position_after(s, frame / 60.0),
                    1e-6);
    }
}

TEST(each_tuning_means_what_it_says) {
    const swing start = {1, 0};
    assert_near(position_after(spring_from(start, ARC_TUNE_DURATION, 0.8, 1), 0.4), -1, 1e-12);
    arc_spring s = spring_from(start, ARC_TUNE_DURATION, TURN, -0.5);
    assert_near(s.damping, 4, 1e-12);

    s = spring_from(start, ARC_TUNE_HALF_LIFE, 0.3, 5);
    assert_near(position_after(s, 1.3) / position_after(s, 1), 0.5, 1e-9);
    s = spring_from(start, ARC_TUNE_HALF_LIFE, 0.3, 0.1);
    const double period = TURN / sqrt(s.stiffness * (1 - 0.1 * 0.1));
    assert_near(position_after(s, period), exp2(-period / 0.3), 1e-9);
}

TEST(easing_halves_the_distance_and_never_overshoots) {
    arc_spring s = spring_from((swing){8, -500}, ARC_TUNE_EASE, 0.1, 0);
    assert_near(position_after(s, 0.3), 1, 1e-12);
    assert_ok(arc_spring_retarget(&s, AT(7.9))); // just ahead of it, at full speed
    for (int frame = 0; frame < 180; frame++) {
        assert_ok(arc_spring_step(&s, 1.0 / 60));
        assert_true(s.position.x >= 7.9);
    }
    assert_true(s.resting);
}

TEST(angles_and_rotations_take_the_short_way) {
    arc_spring angle;
    assert_ok(arc_spring_init(&angle, ARC_SPRING_ANGLE, AT(3)));
    assert_ok(arc_spring_retarget(&angle, AT(-3)));
    arc_spring rotation;
    assert_ok(arc_spring_init(&rotation, ARC_SPRING_ROTATION, AT(0, .z = sin(1.5), .w = cos(1.5))));
    assert_ok(arc_spring_retarget(&rotation, AT(0, .z = -2 * sin(1.5), .w = 2 * cos(1.5))));
    for (int frame = 1; frame < 60; frame++) {
        assert_ok(arc_spring_step(&angle, 1.0 / 60));
        assert_ok(arc_spring_step(&rotation, 1.0 / 60));
        const swing start = {6 - TURN, 0};
        const double truth = true_swing(angle.stiffness, angle.damping, start, frame / 60.0).x - 3;
        assert_near(angle.position.x, truth, 1e-9);
        assert_near(rotation.position.z, sin(truth / 2), 1e-9);
        assert_near(rotation.position.w, cos(truth / 2), 1e-9);
    }
    assert_ok(arc_spring_step(&rotation, 60));
    assert_memory_equal(&rotation.position.z, &rotation.target.z, 2 * sizeof(double));
}

TEST(a_held_spring_stays_put_and_is_released_with_a_share_of_the_drag) {
    arc_spring s;
    assert_ok(arc_spring_init(&s, ARC_SPRING_2D, NULL));
    assert_ok(arc_spring_hold(&s, AT(5, .y = 1), 0.1));
    assert_true(s.velocity.x == 0);
    assert_ok(arc_spring_hold(&s, AT(6, .y = 1), 0.1));
    assert_true(position_after(s, 10) == 6);
    arc_spring dropped = s;
    assert_ok(arc_spring_release(&dropped, 0));
    assert_ok(arc_spring_release(&s, 1));
    assert_near(position_after(dropped, 0.1),
                true_swing(s.stiffness, s.damping, (swing){6, 0}, 0.1).x, 1e-12);
    assert_near(position_after(s, 0.1), true_swing(s.stiffness, s.damping, (swing){6, 10}, 0.1).x,
                1e-12);
}

TEST(bad_input_changes_nothing) {
    arc_spring s = spring_from((swing){1, 2}, ARC_TUNE_FREQUENCY, 2, 0.5);
    assert_refused(s, arc_spring_step(&s, 0), ARC_OK);
    assert_refused(s, arc_spring_step(&s, -1), ARC_NEGATIVE_STEP);
    assert_refused(s, arc_spring_step(&s, NAN), ARC_NOT_A_NUMBER);
    assert_refused(s, arc_spring_init(&s, 0, NULL), ARC_UNKNOWN_OPTION);
    assert_refused(s, arc_spring_init(&s, ARC_SPRING_ROTATION, AT(0)), ARC_ZERO_DIRECTION);
    assert_refused(s, arc_spring_tune(&s, 5, 1, 1), ARC_UNKNOWN_OPTION);
    assert_refused(s, arc_spring_tune(&s, ARC_TUNE_FREQUENCY, 1, -1), ARC_NEGATIVE_VALUE);
    assert_refused(s, arc_spring_tune(&s, ARC_TUNE_FREQUENCY, 1e6, 1), ARC_TOO_LARGE);
    assert_refused(s, arc_spring_tune(&s, ARC_TUNE_HALF_LIFE, 0, 1), ARC_OUT_OF_RANGE);
    assert_refused(s, arc_spring_tune(&s, ARC_TUNE_EASE, 1e-320, 0), ARC_TOO_LARGE);
    assert_refused(s, arc_spring_tune(&s, ARC_TUNE_DURATION, 1, -1), ARC_OUT_OF_RANGE);
    assert_refused(s, arc_spring_retarget(&s, AT(INFINITY)), ARC_INFINITE);
    assert_refused(s, arc_spring_nudge(&s, NULL), ARC_NULL_POINTER);
    assert_refused(s, arc_spring_hold(&s, AT(2e9), 0), ARC_TOO_LARGE);
    assert_refused(s, arc_spring_release(&s, 2), ARC_OUT_OF_RANGE);
    assert_refused(s, arc_spring_set_rest_distance(&s, -1), ARC_NEGATIVE_VALUE);
    assert_status(arc_spring_step(NULL, 1), ARC_NULL_POINTER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_values_hold),
        cmocka_unit_test(it_agrees_with_the_true_solution_and_gains_no_energy),
        cmocka_unit_test(a_million_microseconds_make_a_second_even_far_from_the_origin),
        cmocka_unit_test(it_rests_exactly_at_the_time_it_gives_at_any_frame_rate),
        cmocka_unit_test(repeating_its_settings_each_frame_does_not_keep_it_awake),
        cmocka_unit_test(without_damping_or_stiffness_it_never_settles),
        cmocka_unit_test(every_space_gives_the_same_at_any_frame_rate),
        cmocka_unit_test(it_is_still_exact_after_ten_hours),
        cmocka_unit_test(the_classic_spring_swings_and_fades_as_the_recipe_does),
        cmocka_unit_test(each_tuning_means_what_it_says),
        cmocka_unit_test(easing_halves_the_distance_and_never_overshoots),
        cmocka_unit_test(angles_and_rotations_take_the_short_way),
        cmocka_unit_test(a_held_spring_stays_put_and_is_released_with_a_share_of_the_drag),
        cmocka_unit_test(bad_input_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
