#include "feel/feel_testing.h"

static double sample(const arc_key *keys, uint32_t count, arc_playback playback, double time) {
    float value = NAN;
    assert_ok(arc_track_sample(keys, count, playback, time, &value));
    return value;
}

// t^3, from 1 to 3.
static const arc_key cube[] = {{1, 1, 3, 3}, {1.5f, 3.375f, 6.75f, 6.75f}, {3, 27, 27, 27}};

TEST(keys_on_a_cubic_give_that_cubic) {
    for (int i = 0; i <= 100; i++) {
        const double time = 1 + i / 50.0;
        assert_near(sample(cube, 3, ARC_PLAY_ONCE, time), pow(time, 3), 1e-5);
    }
}

TEST(playback_holds_loops_or_turns_back) {
    assert_near(sample(cube, 3, ARC_PLAY_ONCE, -5), 1, 0);
    assert_near(sample(cube, 3, ARC_PLAY_ONCE, 5), 27, 0);
    assert_near(sample(cube, 3, ARC_PLAY_LOOP, 36001.1), 1.331, 1e-6);
    assert_near(sample(cube, 3, ARC_PLAY_LOOP, 0.5), 15.625, 1e-6);
    assert_near(sample(cube, 3, ARC_PLAY_BACK_AND_FORTH, 3.5), 15.625, 1e-6);
    assert_near(sample(cube, 3, ARC_PLAY_BACK_AND_FORTH, 0.5), 3.375, 1e-6);
    assert_near(sample(cube, 1, ARC_PLAY_LOOP, 7), 1, 0);
}

TEST(two_keys_at_one_time_make_a_jump) {
    const arc_key blink[] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {1, 5, 0, 0}, {2, 5, 0, 0}};
    assert_near(sample(blink, 4, ARC_PLAY_ONCE, 0.9999), 0, 0);
    assert_near(sample(blink, 4, ARC_PLAY_ONCE, 1), 5, 0);
}

TEST(a_baked_track_stays_within_its_tolerance_and_ends_on_the_target) {
    static arc_key keys[ARC_MAX_KEYS];
    EACH_CASE (i, share_of(200, 5000)) {
        uint64_t seed = case_seed(1, i);
        const double frequency = random_magnitude(&seed, 0.3, 20);
        const double ratio = random_magnitude(&seed, 0.05, 100);
        const double tolerance = random_magnitude(&seed, 1e-5, 0.1);
        const swing start = {1, i % 2 ? 0 : random_between(&seed, -10, 10) * frequency};
        const arc_spring s = spring_from(start, ARC_TUNE_FREQUENCY, frequency, ratio);
        uint32_t count = 0;
        assert_ok(arc_track_bake(&s, 0, 1e6, tolerance, keys, ARC_MAX_KEYS, &count));
        assert_true(keys[0].value == 1 && keys[count - 1].value == 0);
        for (int probe = 0; probe < 300; probe++) {
            const double share = probe % 2 ? probe / 290.0 : random_magnitude(&seed, 1e-7, 1);
            const double time = share * keys[count - 1].time;
            assert_near(sample(keys, count, ARC_PLAY_ONCE, time),
                        true_swing(s.stiffness, s.damping, start, time).x, tolerance);
        }
    }
}

TEST(a_rotation_bakes_into_few_keys) {
    arc_spring s;
    assert_ok(arc_spring_init(&s, ARC_SPRING_ROTATION, NULL));
    assert_ok(arc_spring_retarget(&s, &(arc_spring_value){1, 0, 0, 1}));
    assert_ok(arc_spring_nudge(&s, &(arc_spring_value){.y = 20}));
    arc_key keys[40];
    uint32_t count = 0;
    assert_ok(arc_track_bake(&s, 3, 1, 1e-3, keys, 40, &count));
    assert_true(keys[count - 1].time == 1);
    for (int frame = 0; frame < 240; frame++) {
        assert_near(sample(keys, count, ARC_PLAY_ONCE, frame / 240.0), s.position.w, 1e-3);
        assert_ok(arc_spring_step(&s, 1.0 / 240));
    }
}

TEST(bad_input_changes_nothing) {
    arc_key keys[2] = {{1, 0, 0, 0}, {0, 0, 0, 0}};
    float value = 7;
    assert_refused(value, arc_track_sample(keys, 2, 0, 0, &value), ARC_KEYS_OUT_OF_ORDER);
    assert_refused(value, arc_track_sample(keys, 0, 0, 0, &value), ARC_OUT_OF_RANGE);
    assert_refused(value, arc_track_sample(keys, 1, 3, 0, &value), ARC_UNKNOWN_OPTION);
    assert_refused(value, arc_track_sample(keys, 1, 0, NAN, &value), ARC_NOT_A_NUMBER);

    const arc_spring s = spring_from((swing){1, 0}, ARC_TUNE_FREQUENCY, 2, 0);
    uint32_t count = 0;
    assert_refused(keys, arc_track_bake(&s, 0, 1, 0.01, keys, 2, &count), ARC_BUFFER_TOO_SMALL);
    assert_in_range(count, 5, 15);
    assert_refused(keys, arc_track_bake(&s, 0, 1e9, 0.01, keys, 2, &count), ARC_TOO_MANY_KEYS);
    assert_refused(keys, arc_track_bake(&s, 0, 1, 1e-12, keys, 2, &count), ARC_TOO_MANY_KEYS);
    assert_refused(keys, arc_track_bake(&s, 4, 1, 0.01, keys, 2, &count), ARC_OUT_OF_RANGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_on_a_cubic_give_that_cubic),
        cmocka_unit_test(playback_holds_loops_or_turns_back),
        cmocka_unit_test(two_keys_at_one_time_make_a_jump),
        cmocka_unit_test(a_baked_track_stays_within_its_tolerance_and_ends_on_the_target),
        cmocka_unit_test(a_rotation_bakes_into_few_keys),
        cmocka_unit_test(bad_input_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
