#include "feel/feel_testing.h"

static arc_joint joint_of(double length, double frequency, double ratio) {
    arc_joint joint;
    assert_ok(arc_joint_init(&joint, sizeof joint));
    joint.length = (float)length;
    joint.frequency = (float)frequency;
    joint.ratio = (float)ratio;
    return joint;
}

static double apart(arc_vec3 a, arc_vec3 b) {
    return hypot(hypot((double)a.x - b.x, (double)a.y - b.y), (double)a.z - b.z);
}

// The farthest that its energy could stretch it.
static double amplitude(const arc_joint *joint, const arc_joint_end *a, const arc_joint_end *b) {
    return hypot(apart(a->position, b->position) - joint->length,
                 apart(a->velocity, b->velocity) / (TURN * joint->frequency));
}

TEST(along_its_length_it_is_an_exact_spring_about_the_centre_of_mass) {
    const arc_joint joint = joint_of(2, 1, 0.3);
    arc_joint_end a = {.velocity = {0, 1, 0}, .mass = 3};
    arc_joint_end b = {.position = {3, 0, 0}, .velocity = {0, 1, 0}, .mass = 1};
    assert_ok(arc_joint_step(&joint, &a, &b, 0.7));
    const swing truth = true_swing(TURN * TURN, 0.6 * TURN, (swing){1, 0}, 0.7);
    assert_vec3_near(a.position, 0.75 - (2 + truth.x) / 4, 0.7, 0, 1e-6);
    assert_vec3_near(b.position, 0.75 + (2 + truth.x) * 3 / 4, 0.7, 0, 1e-6);
    assert_vec3_near(a.velocity, -truth.v / 4, 1, 0, 1e-6);
}

TEST(a_swinging_end_follows_a_fine_integration_at_any_frame_rate) {
    double complex p = 1.3;
    double complex v = 4 * I;
    for (int i = 0; i < 1000000; i++) {
        const double complex along = p / cabs(p);
        v -= 1e-6 * along * (TURN * TURN * (cabs(p) - 1) + 0.2 * TURN * creal(v * conj(along)));
        p += 1e-6 * v;
    }
    const arc_joint joint = joint_of(1, 1, 0.1);
    uint64_t seed = 1;
    for (size_t i = 0; i < RATE_COUNT; i++) {
        arc_joint_end anchor = {0};
        arc_joint_end bob = {.position = {1.3f, 0, 0}, .velocity = {0, 4, 0}, .mass = 2};
        double left = 1;
        for (double dt; (dt = next_step(frame_rates[i], &left, &seed)) > 0;) {
            assert_ok(arc_joint_step(&joint, &anchor, &bob, dt));
        }
        assert_vec3_near(bob.position, creal(p), cimag(p), 0, 1e-3);
        assert_vec3_near(anchor.position, 0, 0, 0, 0);
    }
}

TEST(no_step_adds_energy) {
    EACH_CASE (i, share_of(5000, 200000)) {
        uint64_t seed = case_seed(2, i);
        const double frequency = random_magnitude(&seed, 0.1, 1000);
        const double ratio = i % 2 ? 0 : random_magnitude(&seed, 0.01, 100);
        const arc_joint joint = joint_of(i % 3, frequency, ratio);
        const double dt = random_magnitude(&seed, 1e-4, 3600);
        arc_joint_end a = {0};
        arc_joint_end b = {.position = random_in_box(&seed, i % 5), .mass = 1};
        b.velocity = random_in_box(&seed, i % 7 * 10);
        for (int step = 0; step < 10; step++) {
            const double before = amplitude(&joint, &a, &b);
            assert_ok(arc_joint_step(&joint, &a, &b, dt));
            assert_true(amplitude(&joint, &a, &b) <= before * (1 + 1e-6) + 1e-6);
        }
    }
}

TEST(fixed_ends_only_drift) {
    const arc_joint joint = joint_of(1, 5, 1);
    arc_joint_end a = {.velocity = {1, 0, 0}};
    arc_joint_end b = {.position = {0, 9, 0}};
    assert_ok(arc_joint_step(&joint, &a, &b, 2));
    assert_vec3_near(a.position, 2, 0, 0, 0);
    assert_vec3_near(b.position, 0, 9, 0, 0);
}

TEST(bad_input_changes_nothing) {
    arc_joint joint = joint_of(1, 5, 1);
    arc_joint_end ends[2] = {{.velocity = {1e9f, 0, 0}}, {.position = {0, 9, 0}, .mass = 1}};
    assert_refused(ends, arc_joint_step(&joint, &ends[0], &ends[1], 0), ARC_OK);
    assert_refused(ends, arc_joint_step(&joint, &ends[0], &ends[1], 10), ARC_TOO_LARGE);
    assert_refused(ends, arc_joint_step(&joint, &ends[0], &ends[1], -1), ARC_NEGATIVE_STEP);
    assert_refused(ends, arc_joint_step(&joint, &ends[0], NULL, 1), ARC_NULL_POINTER);
    ends[1].mass = -1;
    assert_refused(ends, arc_joint_step(&joint, &ends[0], &ends[1], 0.1), ARC_NEGATIVE_VALUE);
    joint.frequency = NAN;
    assert_refused(ends, arc_joint_step(&joint, &ends[0], &ends[1], 0.1), ARC_NOT_A_NUMBER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(along_its_length_it_is_an_exact_spring_about_the_centre_of_mass),
        cmocka_unit_test(a_swinging_end_follows_a_fine_integration_at_any_frame_rate),
        cmocka_unit_test(no_step_adds_energy),
        cmocka_unit_test(fixed_ends_only_drift),
        cmocka_unit_test(bad_input_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
