#include "base/curve.h"
#include "support/testing.h"

static arc_curve random_curve(uint64_t *seed, double drag) {
    arc_curve curve = {.drag = drag};
    curve.position = dv_widen(random_in_box(seed, 100));
    curve.velocity = dv_widen(random_in_box(seed, 50));
    curve.acceleration = dv_widen(random_in_box(seed, 30));
    return curve;
}

static double distance(dvec a, dvec b) { return dv_length(dv_sub(a, b)); }

// The integral of (time - t)^power e^(-drag t) by Simpson's rule, which has no cancellation.
static double integrate(double drag, double time, int power) {
    const int slices = 4000;
    long double sum = 0;
    for (int i = 0; i <= slices; i++) {
        const double t = time * i / slices;
        const int weight = i == 0 || i == slices ? 1 : 2 + 2 * (i % 2);
        sum += weight * (power ? time - t : 1) * exp(-drag * t);
    }
    return (double)(sum * time / (3 * slices));
}

TEST(the_fade_matches_numerical_integration_from_tiny_drag_to_strong) {
    EACH_CASE (i, share_of(1000, 100000)) {
        uint64_t seed = case_seed(1, i);
        const double time = random_magnitude(&seed, 1e-4, 100);
        const double drag = random_magnitude(&seed, i % 2 ? 1e-14 : 0.1, 4) / time;
        const arc_fade fade = arc_fade_after(drag, time);
        assert_near(fade.decay / exp(-drag * time), 1, 1e-15);
        assert_near(fade.gain / integrate(drag, time, 0), 1, 1e-13);
        assert_near(fade.drop / integrate(drag, time, 1), 1, 1e-13);
    }
}

TEST(without_drag_a_flight_is_a_parabola) {
    const arc_curve start = {{1, 2, 3}, {4, 5, 6}, {0, -10, 0}, 0};
    const arc_curve end = arc_curve_after(&start, 2);
    assert_vec3_near(dv_narrow(end.position), 9, -8, 15, 0);
    assert_vec3_near(dv_narrow(end.velocity), 4, -15, 6, 0);
}

TEST(two_steps_end_where_one_does) {
    EACH_CASE (i, share_of(10000, 1000000)) {
        uint64_t seed = case_seed(2, i);
        const arc_curve start = random_curve(&seed, random_magnitude(&seed, 1e-9, 1e3));
        const double first = random_between(&seed, 0, 3);
        const double second = random_between(&seed, 0, 3);
        const arc_curve middle = arc_curve_after(&start, first);
        const arc_curve stepped = arc_curve_after(&middle, second);
        const arc_curve direct = arc_curve_after(&start, first + second);
        assert_near(distance(stepped.position, direct.position), 0, 1e-11);
        assert_near(distance(stepped.velocity, direct.velocity), 0, 1e-11);
    }
}

TEST(a_flight_stays_within_its_sag_of_the_chord) {
    EACH_CASE (i, share_of(10000, 1000000)) {
        uint64_t seed = case_seed(3, i);
        const arc_curve start = random_curve(&seed, i % 2 ? random_magnitude(&seed, 1e-3, 50) : 0);
        const double duration = random_magnitude(&seed, 1e-2, 5);
        const double share = random_between(&seed, 0, 1);
        const dvec chord = dv_sub(arc_curve_after(&start, duration).position, start.position);
        const dvec on_curve = arc_curve_after(&start, share * duration).position;
        assert_true(distance(on_curve, dv_add_scaled(start.position, chord, share)) <=
                    arc_curve_sag(&start, duration));
    }
}

TEST(a_product_of_rotations_applies_the_first_then_the_second) {
    const dquat about_z = dq_about((dvec){0, 0, 1}, ARC_PI / 2);
    const dquat about_x = dq_about((dvec){1, 0, 0}, ARC_PI / 2);
    const dquat both = dq_multiply(about_x, about_z);
    assert_vec3_near(dv_narrow(dq_rotate(about_z, (dvec){1, 0, 0})), 0, 1, 0, 1e-15);
    assert_vec3_near(dv_narrow(dq_rotate(both, (dvec){1, 0, 0})), 0, 0, 1, 1e-15);
    assert_vec3_near(dv_narrow(dq_rotate(dq_inverse(both), (dvec){0, 0, 1})), 1, 0, 0, 1e-15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fade_matches_numerical_integration_from_tiny_drag_to_strong),
        cmocka_unit_test(without_drag_a_flight_is_a_parabola),
        cmocka_unit_test(two_steps_end_where_one_does),
        cmocka_unit_test(a_flight_stays_within_its_sag_of_the_chord),
        cmocka_unit_test(a_product_of_rotations_applies_the_first_then_the_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
