// The library's own functions against libm in long double, to the bounds that maths.h states.
#include <float.h>

#include "base/maths.h"
#include "support/testing.h"

#define CASES share_of(200000, 20000000)

static double random_signed(uint64_t *seed, double low, double high) {
    const double magnitude = random_magnitude(seed, low, high);
    return random_bits(seed) & 1 ? -magnitude : magnitude;
}

static void check_ulps(const char *name, double argument, double value, long double exact,
                       double bound) {
    // Where long double is double, the reference has an error of its own.
    const double allowed = bound + (LDBL_MANT_DIG > DBL_MANT_DIG ? 0 : 1);
    const double size = fabs((double)exact);
    const double ulps = (double)(fabsl(value - exact) / (nextafter(size, INFINITY) - size));
    if (!(ulps <= allowed)) {
        fail_msg("%s(%a) is off by %.2f ulps", name, argument, ulps);
    }
}

TEST(sine_and_cosine_hold_their_bound_up_to_three_billion) {
    EACH_CASE (i, CASES) {
        uint64_t seed = case_seed(1, i);
        const double any = i % 2 ? random_signed(&seed, 1e-9, 3e9) : random_between(&seed, -7, 7);
        const double angle = i % 5 ? any : round(any / (ARC_PI / 4)) * (ARC_PI / 4);
        assert_near((double)(arc_sin(angle) - sinl(angle)), 0, 3e-16);
        assert_near((double)(arc_cos(angle) - cosl(angle)), 0, 3e-16);
    }
}

TEST(sine_and_cosine_stay_finite_for_any_angle) {
    const double angles[] = {1e10, -1e18, DBL_MAX, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < ARC_COUNT_OF(angles); i++) {
        assert_near(hypot(arc_sin(angles[i]), arc_cos(angles[i])), 1, 1e-12);
    }
}

TEST(atan2_is_within_four_ulps) {
    EACH_CASE (i, CASES) {
        uint64_t seed = case_seed(2, i);
        const double range = i % 2 ? 4 : 1e30;
        const double y = random_signed(&seed, 1 / range, range);
        const double x = random_signed(&seed, 1 / range, range);
        check_ulps("atan2", y / x, arc_atan2(y, x), atan2l(y, x), 4);
    }
}

TEST(atan2_is_exact_on_the_axes_and_ignores_the_sign_of_zero) {
    assert_near(arc_atan2(0, 0), 0, 0);
    assert_near(arc_atan2(-0.0, -0.0), 0, 0);
    assert_near(arc_atan2(-0.0, -1), ARC_PI, 0);
    assert_near(arc_atan2(-3, 0), -ARC_PI / 2, 0);
    assert_near(arc_atan2(2, 2), ARC_PI / 4, 0);
}

TEST(exp_is_within_two_ulps_and_expm1_within_four) {
    EACH_CASE (i, CASES) {
        uint64_t seed = case_seed(3, i);
        const double x = i % 2 ? random_signed(&seed, 1e-20, 708) : random_between(&seed, -2, 2);
        check_ulps("exp", x, arc_exp(x), expl(x), 2);
        check_ulps("expm1", x, arc_expm1(x), expm1l(x), 4);
    }
}

TEST(exp_is_never_subnormal_or_infinite) {
    assert_near(arc_exp(0), 1, 0);
    assert_true(isnormal(arc_exp(-708)));
    assert_near(arc_exp(-708.001), 0, 0);
    assert_near(arc_exp(-INFINITY), 0, 0);
    assert_near(arc_exp(INFINITY), exp(709), 1e-15 * exp(709));
}

TEST(log_is_within_three_ulps_and_log1p_within_four) {
    EACH_CASE (i, CASES) {
        uint64_t seed = case_seed(4, i);
        const double x =
            i % 2 ? random_magnitude(&seed, 1e-307, 1e308) : random_between(&seed, 0.1, 4);
        const double small = random_signed(&seed, 1e-20, 0.999);
        check_ulps("log", x, arc_log(x), logl(x), 3);
        check_ulps("log1p", x, arc_log1p(x), log1pl(x), 4);
        check_ulps("log1p", small, arc_log1p(small), log1pl(small), 4);
    }
}

TEST(log_takes_anything_too_small_as_the_least_normal) {
    assert_near(arc_log(1), 0, 0);
    assert_near(arc_log(0), log(DBL_MIN), 1e-12);
    assert_near(arc_log(-5), log(DBL_MIN), 1e-12);
    assert_near(arc_log1p(-1), log(DBL_MIN), 1e-12);
}

TEST(round_floor_and_sqrt_are_exact) {
    EACH_CASE (i, CASES) {
        uint64_t seed = case_seed(5, i);
        const double any = random_signed(&seed, 1e-3, 1e18);
        const double x = i % 2 ? any : floor(any) + 0.5;
        assert_near(arc_round(x), rint(x), 0);
        assert_near(arc_floor(x), floor(x), 0);
        assert_near(arc_sqrt(fabs(x)), sqrt(fabs(x)), 0);
    }
}

TEST(clamp_turns_nan_into_the_lower_limit) { assert_near(arc_clamp(NAN, -2, 3), -2, 0); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_hold_their_bound_up_to_three_billion),
        cmocka_unit_test(sine_and_cosine_stay_finite_for_any_angle),
        cmocka_unit_test(atan2_is_within_four_ulps),
        cmocka_unit_test(atan2_is_exact_on_the_axes_and_ignores_the_sign_of_zero),
        cmocka_unit_test(exp_is_within_two_ulps_and_expm1_within_four),
        cmocka_unit_test(exp_is_never_subnormal_or_infinite),
        cmocka_unit_test(log_is_within_three_ulps_and_log1p_within_four),
        cmocka_unit_test(log_takes_anything_too_small_as_the_least_normal),
        cmocka_unit_test(round_floor_and_sqrt_are_exact),
        cmocka_unit_test(clamp_turns_nan_into_the_lower_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
