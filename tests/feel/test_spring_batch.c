#include <float.h>

#include "feel/feel_testing.h"

#define SPRINGS 1303 // no whole number of blocks, and enough for them to be aligned

typedef struct springs {
    float x[SPRINGS], v[SPRINGS], target[SPRINGS], frequency[SPRINGS], ratio[SPRINGS];
} springs;

static void scatter(springs *s, uint64_t *seed) {
    for (int i = 0; i < SPRINGS; i++) {
        s->frequency[i] = i % 97 ? (float)random_magnitude(seed, 0.05, 60) : 0;
        s->ratio[i] = i % 7 < 2 ? (float)(i % 7) : (float)random_magnitude(seed, 0.01, 1000);
        s->target[i] = (float)random_between(seed, -1, 1);
        s->x[i] = s->target[i] + (float)random_between(seed, 1, 2);
        s->v[i] = (float)(random_between(seed, -1, 1) * TURN * s->frequency[i]);
    }
}

static arc_status step(springs *s, arc_isa isa, uint32_t first, uint32_t count, double dt) {
    arc_spring_batch batch;
    assert_ok(arc_spring_batch_init(&batch, sizeof batch));
    batch.isa = isa;
    return arc_spring_batch_step(&batch, s->x + first, s->v + first, s->target + first,
                                 s->frequency + first, s->ratio + first, count, dt);
}

static void assert_true_after(const springs *start, const springs *s, double time, double within) {
    for (int i = 0; i < SPRINGS; i++) {
        const double rate = TURN * s->frequency[i];
        const swing from = {(double)start->x[i] - s->target[i], start->v[i]};
        const swing truth = true_swing(rate * rate, 2 * rate * s->ratio[i], from, time);
        const double slack = s->x[i] == s->target[i] && s->v[i] == 0 ? 1e-4 + within : within;
        assert_near((double)s->x[i] - s->target[i], truth.x, slack);
        assert_near(s->v[i], truth.v, slack * rate);
    }
}

TEST(one_step_of_any_length_agrees_with_the_true_solution) {
    EACH_CASE (i, share_of(100, 3000)) {
        uint64_t seed = case_seed(1, i);
        springs start;
        scatter(&start, &seed);
        springs s = start;
        const double dt = random_magnitude(&seed, 1e-6, 3600);
        assert_ok(step(&s, ARC_ISA_BEST, 0, SPRINGS, dt));
        assert_true_after(&start, &s, dt, 5e-6);
    }
}

TEST(the_frame_rate_matters_only_to_rounding) {
    uint64_t seed = 2;
    springs start;
    scatter(&start, &seed);
    for (size_t i = 0; i < RATE_COUNT; i++) {
        springs s = start;
        double left = 0.5;
        for (double dt; (dt = next_step(frame_rates[i], &left, &seed)) > 0;) {
            assert_ok(step(&s, ARC_ISA_BEST, 0, SPRINGS, dt));
        }
        assert_true_after(&start, &s, 0.5, 1e-4);
    }
}

static void follow(springs *s, arc_isa isa, const float *last_targets, double dt) {
    arc_spring_batch batch;
    assert_ok(arc_spring_batch_init(&batch, sizeof batch));
    batch.isa = isa;
    assert_ok(arc_spring_batch_follow(&batch, s->x, s->v, last_targets, s->target, s->frequency,
                                      s->ratio, SPRINGS, dt));
}

// Seen from a target at a steady speed, a spring swings about a point that lags behind it.
TEST(following_a_steady_target_agrees_with_the_true_solution_in_every_kernel) {
    EACH_CASE (trial, share_of(20, 1000)) {
        uint64_t seed = case_seed(9, trial);
        springs start;
        scatter(&start, &seed);
        const double dt = random_magnitude(&seed, 1e-3, 10);
        springs moved = start;
        for (int i = 0; i < SPRINGS; i++) {
            moved.target[i] += (float)random_between(&seed, -1, 1);
        }
        springs s = moved;
        follow(&s, ARC_ISA_SCALAR, start.target, dt);
        for (int i = 0; i < SPRINGS; i++) {
            const double rate = TURN * s.frequency[i];
            const double speed = ((double)s.target[i] - start.target[i]) / dt;
            const double lag = rate > 0 ? 2 * s.ratio[i] * speed / rate : 0;
            const swing from = {(double)start.x[i] - start.target[i] + lag, start.v[i] - speed};
            const swing truth = true_swing(rate * rate, 2 * rate * s.ratio[i], from, dt);
            const double within = s.x[i] == s.target[i] && s.v[i] == 0 ? 1.2e-4 : 2e-5;
            assert_near((double)s.x[i] - s.target[i], truth.x - lag, within);
            assert_near(s.v[i], truth.v + speed, within * rate + 1e-12);
        }
        EACH_ISA (isa) {
            springs wide = moved;
            follow(&wide, isa, start.target, dt);
            assert_memory_equal(&wide, &s, sizeof s);
        }
    }
}

TEST(every_kernel_and_every_split_gives_the_same_bits) {
    uint64_t seed = 3;
    for (arc_isa isa = ARC_ISA_SCALAR; isa < ARC_ISA_COUNT; isa++) {
        springs whole;
        scatter(&whole, &seed);
        springs split = whole;
        for (int frame = 0; frame < 200 && arc_isa_supported(isa); frame++) {
            const double dt = random_magnitude(&seed, 1e-3, 0.3);
            const uint32_t cut = (uint32_t)(random_bits(&seed) % SPRINGS);
            assert_ok(step(&whole, ARC_ISA_SCALAR, 0, SPRINGS, dt));
            assert_ok(step(&split, isa, 0, cut, dt));
            assert_ok(step(&split, isa, cut, SPRINGS - cut, dt));
            assert_memory_equal(&whole, &split, sizeof whole);
        }
    }
}

TEST(damped_springs_rest_exactly_even_where_floats_are_coarse) {
    uint64_t seed = 4;
    springs s;
    for (int i = 0; i < SPRINGS; i++) {
        s.frequency[i] = (float)random_between(&seed, 1, 10);
        s.ratio[i] = (float)random_magnitude(&seed, 0.1, 4);
        s.target[i] = (float)random_magnitude(&seed, 1e-3, 1e6) * (i % 2 ? 1.0f : -1.0f);
        s.x[i] = s.target[i] + 10;
        s.v[i] = 0;
    }
    for (int frame = 0; frame < 240 * 25; frame++) {
        assert_ok(step(&s, ARC_ISA_BEST, 0, SPRINGS, 1.0 / 240));
    }
    for (int i = 0; i < SPRINGS; i++) {
        assert_true(s.x[i] == s.target[i] && s.v[i] == 0);
    }
}

TEST(one_bad_number_anywhere_refuses_the_whole_batch) {
    const float faults[] = {NAN, -INFINITY, 2e9f, -1};
    const arc_status statuses[] = {ARC_NOT_A_NUMBER, ARC_INFINITE, ARC_TOO_LARGE,
                                   ARC_NEGATIVE_VALUE};
    uint64_t seed = 5;
    springs s;
    float *const columns[] = {s.x, s.v, s.target, s.frequency, s.ratio};
    for (int i = 0; i < 400; i++) {
        const int column = i % 5;
        const int fault = i / 5 % (column < 3 ? 3 : 4);
        scatter(&s, &seed);
        columns[column][i < 20 ? SPRINGS - 1 : random_bits(&seed) % SPRINGS] = faults[fault];
        assert_refused(s, step(&s, ARC_ISA_BEST, 0, SPRINGS, 0.1), statuses[fault]);
    }
    scatter(&s, &seed);
    assert_refused(s, step(&s, ARC_ISA_BEST, 0, SPRINGS, 0), ARC_OK);
    assert_refused(s, step(&s, ARC_ISA_BEST, 0, SPRINGS, -1), ARC_NEGATIVE_STEP);
    assert_refused(s, step(&s, 99, 0, SPRINGS, 1), ARC_UNKNOWN_OPTION);
    assert_status(arc_spring_batch_step(NULL, s.x, s.v, NULL, s.x, s.x, 1, 1), ARC_NULL_POINTER);
}

TEST(any_alignment_gives_the_same_bits_and_finds_a_fault_at_either_end) {
    uint64_t seed = 6;
    springs start;
    scatter(&start, &seed);
    springs singly = start;
    for (uint32_t i = 0; i < SPRINGS; i++) {
        assert_ok(step(&singly, ARC_ISA_BEST, i, 1, 0.02));
    }
    for (uint32_t first = 0; first < 16; first++) {
        springs s = start;
        assert_ok(step(&s, ARC_ISA_BEST, first, SPRINGS - first, 0.02));
        assert_ok(step(&s, ARC_ISA_BEST, 0, first, 0.02));
        assert_memory_equal(&s, &singly, sizeof s);
        for (uint32_t i = 0; i < 160; i++) {
            s = start;
            s.ratio[i < 80 ? first + i : SPRINGS - 160 + i] = NAN;
            assert_refused(s, step(&s, ARC_ISA_BEST, first, SPRINGS - first, 1), ARC_NOT_A_NUMBER);
        }
    }
}

TEST(extreme_settings_give_finite_results) {
    const float extremes[] = {0, 1e-38f, 1e-9f, 1, 1e9f};
    const double steps[] = {1e-300, 1e-12, 1, 1e9};
    for (size_t k = 0; k < 4; k++) {
        springs s;
        for (int i = 0; i < SPRINGS; i++) {
            s.frequency[i] = extremes[i % 5];
            s.ratio[i] = extremes[i / 5 % 5];
            s.x[i] = extremes[i / 25 % 5];
            s.v[i] = extremes[i / 125 % 5];
            s.target[i] = i < 625 ? -1e9f : 0;
        }
        assert_ok(step(&s, ARC_ISA_BEST, 0, SPRINGS, steps[k]));
        for (int i = 0; i < SPRINGS; i++) {
            assert_true(isfinite(s.x[i]) && isfinite(s.v[i]));
        }
    }
}

static double amplitude_of(const springs *s, int i) {
    return hypot((double)s->x[i] - s->target[i], s->v[i] / (TURN * s->frequency[i]));
}

TEST(no_step_adds_energy_beyond_rounding) {
    EACH_CASE (round, share_of(100, 3000)) {
        uint64_t seed = case_seed(7, round);
        springs start;
        scatter(&start, &seed);
        springs s = start;
        assert_ok(step(&s, ARC_ISA_BEST, 0, SPRINGS, random_magnitude(&seed, 1e-6, 3600)));
        for (int i = 0; i < SPRINGS; i++) {
            assert_true(s.frequency[i] == 0 ||
                        amplitude_of(&s, i) <= amplitude_of(&start, i) * (1 + 16 * FLT_EPSILON));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_step_of_any_length_agrees_with_the_true_solution),
        cmocka_unit_test(the_frame_rate_matters_only_to_rounding),
        cmocka_unit_test(following_a_steady_target_agrees_with_the_true_solution_in_every_kernel),
        cmocka_unit_test(every_kernel_and_every_split_gives_the_same_bits),
        cmocka_unit_test(damped_springs_rest_exactly_even_where_floats_are_coarse),
        cmocka_unit_test(one_bad_number_anywhere_refuses_the_whole_batch),
        cmocka_unit_test(any_alignment_gives_the_same_bits_and_finds_a_fault_at_either_end),
        cmocka_unit_test(extreme_settings_give_finite_results),
        cmocka_unit_test(no_step_adds_energy_beyond_rounding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
