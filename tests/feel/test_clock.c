#include "feel/feel_testing.h"

static arc_clock clock_at(double scale) {
    arc_clock clock;
    assert_ok(arc_clock_init(&clock, NULL));
    assert_ok(arc_clock_set_scale(&clock, scale));
    return clock;
}

static arc_game_time read_channel(const arc_clock *clock, uint32_t channel) {
    arc_game_time time;
    assert_ok(arc_clock_read(clock, channel, &time));
    return time;
}

static arc_slow_motion slow_of(double scale, double ramp_in, double duration, double ramp_out) {
    arc_slow_motion slow;
    assert_ok(arc_slow_motion_init(&slow, sizeof slow));
    slow.scale = scale;
    slow.ramp_in = ramp_in;
    slow.duration = duration;
    slow.ramp_out = ramp_out;
    return slow;
}

static arc_slow_motion random_slow(uint64_t *seed) {
    double n[5];
    for (int i = 0; i < 5; i++) {
        n[i] = fmax(random_between(seed, -0.2, 0.5), 0);
    }
    arc_slow_motion slow = slow_of(n[0], n[1], n[2], n[3]);
    slow.delay = n[4];
    return slow;
}

TEST(overlapping_hit_stops_keep_the_base_scale) {
    arc_clock clock = clock_at(0.5);
    assert_ok(arc_clock_hit_stop(&clock, ARC_ALL_CHANNELS, 0.1));
    assert_ok(arc_clock_step(&clock, 0.05));
    assert_ok(arc_clock_hit_stop(&clock, ARC_ALL_CHANNELS, 0.15));
    assert_ok(arc_clock_hit_stop(&clock, ARC_ALL_CHANNELS, 0.01));
    assert_near(read_channel(&clock, 0).scale, 0, 0);
    assert_ok(arc_clock_step(&clock, 0.25));
    assert_near(read_channel(&clock, 0).time, 0.05, 0);
    assert_near(read_channel(&clock, 0).dt, 0.05, 0);
    assert_near(read_channel(&clock, 0).scale, 0.5, 0);
}

TEST(a_request_holds_only_its_channels) {
    arc_clock clock = clock_at(1);
    arc_slow_motion slow = slow_of(0.5, 0, 1, 0);
    slow.channels = 1u << 31;
    assert_ok(arc_clock_slow(&clock, &slow, NULL));
    assert_ok(arc_clock_hit_stop(&clock, 1u << 1 | 1u << 31, 0.25));
    assert_ok(arc_clock_pause(&clock, 1u << 2, 0));
    assert_ok(arc_clock_step(&clock, 1));
    assert_near(read_channel(&clock, 0).time, 1, 0);
    assert_near(read_channel(&clock, 1).time, 0.75, 0);
    assert_near(read_channel(&clock, 2).time, 0, 0);
    assert_near(read_channel(&clock, 31).time, 0.375, 0);
}

static double lowest_scale(const arc_slow_motion *slows, int count, double time) {
    double lowest = 1;
    for (const arc_slow_motion *s = slows; s < slows + count; s++) {
        const double since = time - s->delay;
        const double until = s->ramp_in + s->duration + s->ramp_out - since;
        if (since > 0 && until > 0) {
            const double depth = fmin(1, fmin(since / s->ramp_in, until / s->ramp_out));
            lowest = fmin(lowest, 1 + (s->scale - 1) * depth);
        }
    }
    return lowest;
}

TEST(crossing_ramps_match_a_fine_sum_at_any_frame_rate) {
    EACH_CASE (i, share_of(40, 1000)) {
        uint64_t seed = case_seed(1, i);
        arc_clock start = clock_at(1.5);
        arc_slow_motion slows[5];
        for (int k = 0; k < 5; k++) {
            slows[k] = random_slow(&seed);
            assert_ok(arc_clock_slow(&start, &slows[k], NULL));
        }
        double truth = 0;
        for (int k = 0; k < 100000; k++) {
            truth += 1.5e-5 * lowest_scale(slows, 5, (k + 0.5) * 1e-5);
        }
        arc_clock at_once = start;
        assert_ok(arc_clock_step(&at_once, 1));
        assert_near(read_channel(&at_once, 0).time, truth, 3e-5);
        assert_near(read_channel(&at_once, 0).scale, 1.5 * lowest_scale(slows, 5, 1), 1e-5);
        for (size_t k = 0; k < RATE_COUNT; k++) {
            arc_clock clock = start;
            double left = 1;
            for (double dt; (dt = next_step(frame_rates[k], &left, &seed)) > 0;) {
                assert_ok(arc_clock_step(&clock, dt));
            }
            assert_near(read_channel(&clock, 0).time, read_channel(&at_once, 0).time, 2e-8);
        }
    }
}

TEST(a_cancelled_request_ramps_out_from_where_it_is) {
    arc_clock clock = clock_at(1);
    const arc_slow_motion slow = slow_of(0, 1, ARC_FOREVER, 2);
    uint32_t id = 0;
    assert_ok(arc_clock_slow(&clock, &slow, &id));
    assert_ok(arc_clock_step(&clock, 0.5));
    assert_ok(arc_clock_cancel(&clock, id));
    assert_near(read_channel(&clock, 0).scale, 0.5, 1e-9);
    assert_ok(arc_clock_step(&clock, 1));
    assert_near(read_channel(&clock, 0).dt, 0.75, 1e-9);
    assert_near(read_channel(&clock, 0).scale, 1, 0);
    assert_status(arc_clock_cancel(&clock, id), ARC_STALE_ID);
}

static void make_random_request(arc_clock *clock, double *base, uint64_t *seed) {
    const uint32_t channels = (uint32_t)random_bits(seed);
    const uint32_t number = (uint32_t)(random_bits(seed) % 4);
    const arc_slow_motion slow = random_slow(seed);
    arc_status status = ARC_OK;
    switch (random_bits(seed) % 7) {
    case 0:
        status = arc_clock_hit_stop(clock, channels, slow.duration);
        break;
    case 1:
        status = arc_clock_slow(clock, &slow, NULL);
        break;
    case 2:
        status = arc_clock_cancel(clock, number);
        break;
    case 3:
        status = arc_clock_pause(clock, channels, number);
        break;
    case 4:
        status = arc_clock_resume(clock, number);
        break;
    case 5:
        *base = (number + 1) / 2.0;
        status = arc_clock_set_scale(clock, *base);
        break;
    default:
        status = arc_clock_step(clock, slow.delay);
    }
    assert_true(status == ARC_OK || status == ARC_STALE_ID);
}

TEST(no_order_of_requests_leaves_it_stuck_or_loses_the_base_scale) {
    EACH_CASE (i, share_of(2000, 100000)) {
        uint64_t seed = case_seed(2, i);
        double base = 0.5;
        arc_clock clock = clock_at(base);
        for (int k = 0; k < 30; k++) {
            make_random_request(&clock, &base, &seed);
        }
        for (uint32_t reason = 0; reason < 4; reason++) {
            assert_ok(arc_clock_resume(&clock, reason));
        }
        assert_ok(arc_clock_step(&clock, 2)); // longer than any request
        assert_ok(arc_clock_step(&clock, 1));
        const arc_game_time time = read_channel(&clock, i % ARC_CHANNEL_COUNT);
        assert_near(time.scale, base, 0);
        assert_near(time.dt, base, 2e-9);
    }
}

TEST(it_stays_paused_while_any_reason_is_left) {
    arc_clock clock = clock_at(1);
    assert_ok(arc_clock_pause(&clock, ARC_ALL_CHANNELS, 0));
    assert_ok(arc_clock_pause(&clock, ARC_ALL_CHANNELS, 31));
    assert_ok(arc_clock_resume(&clock, 0));
    assert_near(read_channel(&clock, 5).scale, 0, 0);
    assert_ok(arc_clock_resume(&clock, 31));
    assert_near(read_channel(&clock, 5).scale, 1, 0);
}

TEST(fixed_steps_are_never_skipped_or_doubled_even_after_ten_hours) {
    arc_clock clock = clock_at(1);
    assert_ok(arc_clock_step(&clock, 36000));
    assert_int_equal(read_channel(&clock, 0).steps, 8);
    assert_int_equal(read_channel(&clock, 0).dropped, 36000 * 60 - 8);
    for (int frame = 1; frame <= 2400; frame++) {
        assert_ok(arc_clock_step(&clock, 1.0 / 240));
        const arc_game_time time = read_channel(&clock, 0);
        assert_int_equal(time.steps, frame % 4 == 0);
        assert_near(time.fraction, frame % 4 / 4.0, 0);
        assert_near(time.dt, 1.0 / 240, 0);
    }
}

TEST(bad_input_changes_nothing) {
    arc_clock clock = clock_at(1000);
    arc_slow_motion slow = slow_of(0.5, 0, 1, 0);
    for (int i = 0; i < ARC_MAX_SLOW_MOTIONS; i++) {
        assert_ok(arc_clock_slow(&clock, &slow, NULL));
    }
    assert_refused(clock, arc_clock_slow(&clock, &slow, NULL), ARC_FULL);
    slow.scale = 2;
    assert_refused(clock, arc_clock_slow(&clock, &slow, NULL), ARC_OUT_OF_RANGE);
    assert_refused(clock, arc_clock_step(&clock, 0), ARC_OK);
    assert_refused(clock, arc_clock_step(&clock, -1), ARC_NEGATIVE_STEP);
    assert_refused(clock, arc_clock_step(&clock, 1e9), ARC_TOO_LARGE);
    assert_refused(clock, arc_clock_hit_stop(&clock, 1, NAN), ARC_NOT_A_NUMBER);
    assert_refused(clock, arc_clock_set_scale(&clock, -1), ARC_OUT_OF_RANGE);
    assert_refused(clock, arc_clock_pause(&clock, 1, 32), ARC_OUT_OF_RANGE);
    assert_refused(clock, arc_clock_cancel(&clock, 0), ARC_STALE_ID);
    assert_refused(clock, arc_clock_read(&clock, 32, &(arc_game_time){0}), ARC_OUT_OF_RANGE);
    const arc_clock_options no_step = {sizeof no_step, 1, 0};
    assert_refused(clock, arc_clock_init(&clock, &no_step), ARC_OUT_OF_RANGE);
}

TEST(slow_motion_and_hit_stops_run_the_same_after_ten_hours) {
    const arc_slow_motion slow = slow_of(0.1, 0.3, 0.1, 0.4);
    arc_clock clocks[2] = {clock_at(0.7), clock_at(0.7)};
    assert_ok(arc_clock_step(&clocks[1], 36000 / 0.7));
    for (int i = 0; i < 2; i++) {
        assert_ok(arc_clock_slow(&clocks[i], &slow, NULL));
        assert_ok(arc_clock_hit_stop(&clocks[i], ARC_ALL_CHANNELS, 0.03));
    }
    for (int frame = 0; frame < 240; frame++) {
        assert_ok(arc_clock_step(&clocks[0], 1.0 / 240));
        assert_ok(arc_clock_step(&clocks[1], 1.0 / 240));
        assert_near(read_channel(&clocks[1], 0).dt, read_channel(&clocks[0], 0).dt, 2e-9);
    }
    assert_near(read_channel(&clocks[1], 0).time, 36000 + 0.7 * (0.97 - 0.405 + 0.00135), 1e-8);
}

TEST(the_fixed_step_and_its_cap_can_be_chosen) {
    arc_clock_options options;
    assert_ok(arc_clock_options_init(&options, sizeof options));
    options.fixed_step = 0.02;
    options.max_steps = 3;
    arc_clock clock;
    assert_ok(arc_clock_init(&clock, &options));
    assert_ok(arc_clock_step(&clock, 0.105));
    const arc_game_time time = read_channel(&clock, 0);
    assert_true(time.steps == 3 && time.dropped == 2);
    assert_near(time.fraction, 0.25, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlapping_hit_stops_keep_the_base_scale),
        cmocka_unit_test(a_request_holds_only_its_channels),
        cmocka_unit_test(crossing_ramps_match_a_fine_sum_at_any_frame_rate),
        cmocka_unit_test(a_cancelled_request_ramps_out_from_where_it_is),
        cmocka_unit_test(no_order_of_requests_leaves_it_stuck_or_loses_the_base_scale),
        cmocka_unit_test(it_stays_paused_while_any_reason_is_left),
        cmocka_unit_test(fixed_steps_are_never_skipped_or_doubled_even_after_ten_hours),
        cmocka_unit_test(bad_input_changes_nothing),
        cmocka_unit_test(slow_motion_and_hit_stops_run_the_same_after_ten_hours),
        cmocka_unit_test(the_fixed_step_and_its_cap_can_be_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
