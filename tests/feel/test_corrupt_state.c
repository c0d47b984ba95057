// State is the caller's, and may come back zeroed or overwritten. A call then refuses it and
// changes nothing, or gives finite results. The sanitizers watch these tests for overruns and
// overflows.
#include "feel/feel_testing.h"

static bool is_finite_value(arc_spring_value v) { return isfinite(v.x + v.y + v.z + v.w); }
static bool is_finite_vector(arc_vec3 v) { return isfinite(v.x + v.y + v.z); }

TEST(zeroed_state_is_refused_by_every_call) {
    const arc_spring_value one = {1, 1, 1, 1};
    arc_spring spring = {0};
    arc_clock clock = {0};
    arc_shaker shaker = {0};
    arc_slow_motion slow;
    arc_shake shake;
    assert_ok(arc_slow_motion_init(&slow, sizeof slow));
    assert_ok(arc_shake_init(&shake, sizeof shake));
    const arc_status statuses[] = {
        arc_spring_tune(&spring, ARC_TUNE_FREQUENCY, 1, 1),
        arc_spring_set_rest_distance(&spring, 1),
        arc_spring_retarget(&spring, &one),
        arc_spring_nudge(&spring, &one),
        arc_spring_hold(&spring, &one, 1),
        arc_spring_release(&spring, 1),
        arc_spring_step(&spring, 1),
        arc_spring_time_to_rest(&spring, &(double){0}),
        arc_track_bake(&spring, 0, 1, 1, NULL, 0, &(uint32_t){0}),
        arc_clock_set_scale(&clock, 1),
        arc_clock_hit_stop(&clock, 1, 1),
        arc_clock_slow(&clock, &slow, NULL),
        arc_clock_cancel(&clock, 1),
        arc_clock_pause(&clock, 1, 1),
        arc_clock_resume(&clock, 1),
        arc_clock_step(&clock, 1),
        arc_clock_read(&clock, 0, &(arc_game_time){0}),
        arc_shaker_set_strength(&shaker, 1),
        arc_shaker_start(&shaker, &shake, NULL),
        arc_shaker_stop(&shaker, 1),
        arc_shaker_step(&shaker, 1),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof statuses[0]; i++) {
        assert_status(statuses[i], ARC_BAD_STATE);
    }
}

TEST(a_corrupt_spring_is_refused_or_stays_finite) {
    uint32_t refused = 0;
    EACH_CASE (i, share_of(20000, 1000000)) {
        uint64_t seed = case_seed(1, i);
        arc_spring s;
        assert_ok(arc_spring_init(&s, (arc_spring_space)(1 + i % 6), NULL));
        assert_ok(arc_spring_retarget(&s, &(arc_spring_value){1, 2, 3, 4}));
        corrupt_word(&s, sizeof s, &seed);
        corrupt_word(&s, sizeof s, &seed);
        const arc_spring before = s;
        if (arc_spring_step(&s, random_magnitude(&seed, 1e-6, 1e9)) != ARC_OK) {
            assert_memory_equal(&s, &before, sizeof s);
            refused++;
            continue;
        }
        arc_key keys[64] = {0};
        if (i % 100 == 0 && arc_track_bake(&s, 0, 1, 0.1, keys, 64, &(uint32_t){0}) == ARC_OK) {
            assert_true(isfinite(keys[1].value + keys[1].slope_in));
        }
        arc_spring_retarget(&s, &(arc_spring_value){4, 3, 2, 1});
        assert_true(is_finite_value(s.position) && is_finite_value(s.velocity));
    }
    assert_coverage(refused > 1000);
}

TEST(a_corrupt_clock_is_refused_or_runs_forwards) {
    arc_clock start;
    arc_slow_motion slow;
    assert_ok(arc_clock_init(&start, NULL));
    assert_ok(arc_slow_motion_init(&slow, sizeof slow));
    slow.ramp_in = slow.ramp_out = 0.5;
    for (int i = 0; i < ARC_MAX_SLOW_MOTIONS; i++) {
        assert_ok(arc_clock_slow(&start, &slow, NULL));
        assert_ok(arc_clock_step(&start, 0.1));
    }
    uint32_t refused = 0;
    EACH_CASE (i, share_of(10000, 500000)) {
        uint64_t seed = case_seed(2, i);
        arc_clock clock = start;
        corrupt_word(&clock, i % 2 ? sizeof clock : 64, &seed);
        corrupt_word(&clock, sizeof clock, &seed);
        arc_clock_cancel(&clock, 1 + i % ARC_MAX_SLOW_MOTIONS);
        const arc_clock before = clock;
        if (arc_clock_step(&clock, random_magnitude(&seed, 1e-6, 1e9)) != ARC_OK) {
            assert_memory_equal(&clock, &before, sizeof clock);
            refused++;
            continue;
        }
        arc_game_time time;
        assert_ok(arc_clock_read(&clock, 0, &time));
        assert_true(time.dt >= 0 && time.scale >= 0 && time.fraction >= 0 && time.fraction < 1);
    }
    assert_coverage(refused > 1000);
}

TEST(a_corrupt_shaker_is_refused_or_stays_finite) {
    arc_shaker start;
    arc_shake shake;
    assert_ok(arc_shaker_init(&start, 1));
    assert_ok(arc_shake_init(&shake, sizeof shake));
    for (int i = 0; i < ARC_MAX_SHAKES; i++) {
        shake.type = i % 4;
        assert_ok(arc_shaker_start(&start, &shake, &(uint32_t){0}));
    }
    shake.type = ARC_SHAKE_TRAUMA;
    uint32_t refused = 0;
    EACH_CASE (i, share_of(10000, 500000)) {
        uint64_t seed = case_seed(3, i);
        arc_shaker shaker = start;
        corrupt_word(&shaker, sizeof shaker, &seed);
        corrupt_word(&shaker, sizeof shaker, &seed);
        arc_shaker_start(&shaker, &shake, NULL);
        const arc_shaker before = shaker;
        if (arc_shaker_step(&shaker, random_magnitude(&seed, 1e-6, 1e9)) != ARC_OK) {
            assert_memory_equal(&shaker, &before, sizeof shaker);
            refused++;
            continue;
        }
        assert_true(is_finite_vector(shaker.position) && is_finite_vector(shaker.rotation));
    }
    assert_coverage(refused > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zeroed_state_is_refused_by_every_call),
        cmocka_unit_test(a_corrupt_spring_is_refused_or_stays_finite),
        cmocka_unit_test(a_corrupt_clock_is_refused_or_runs_forwards),
        cmocka_unit_test(a_corrupt_shaker_is_refused_or_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
