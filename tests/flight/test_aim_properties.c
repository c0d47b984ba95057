// Seeded shots are flown by independent code, and aiming must find a way back to where they went.
#include "flight/free_flight.h"

typedef struct trial {
    arc_motion motion;
    arc_aim aim;
    arc_vec3 velocity; // passes through the target, but for the target's rounding
    double time;
} trial;

static bool one_in(uint64_t *seed, uint64_t n) { return random_bits(seed) % n == 0; }

// Mostly ordinary, and sometimes zero, tiny or huge.
static float random_strength(uint64_t *seed, double low, double high) {
    if (one_in(seed, 6)) {
        return 0;
    }
    return (float)(one_in(seed, 3) ? random_magnitude(seed, 1e-12, 1e4)
                                   : random_magnitude(seed, low, high));
}

static arc_vec3 random_heading(uint64_t *seed, double length) {
    if (one_in(seed, 5)) {
        return (arc_vec3){0, (float)(one_in(seed, 2) ? length : -length), 0};
    }
    return random_direction(seed, one_in(seed, 2) ? 2 : 3, length);
}

static trial random_trial(uint64_t *seed) {
    trial t = {.motion = motion_with_gravity(random_strength(seed, 1, 1000))};
    if (one_in(seed, 4)) {
        t.motion.gravity = random_heading(seed, t.motion.gravity.y);
    }
    t.motion.drag = one_in(seed, 4) ? 0 : random_strength(seed, 0.01, 5);
    t.motion.wind = random_heading(seed, one_in(seed, 2) ? 0 : random_magnitude(seed, 0.1, 50));
    t.velocity = random_heading(seed, random_magnitude(seed, 0.01, 1e4));
    t.time = random_magnitude(seed, 0.001, 100);
    const point moved = travel(&t.motion, t.velocity, t.time);
    t.aim = aim_at((float)moved.x, (float)moved.y, (float)moved.z);
    return t;
}

// The speed that arrives at `time`.
static double speed_needed(const trial *t, double time) {
    const double coast = travel_on_axis(1, 0, 0, t->motion.drag, time);
    return miss_of(&t->aim, &t->motion, (arc_vec3){0, 0, 0}, time) / coast;
}

static uint32_t solve(const trial *t, arc_aim_mode mode, double value, arc_shot shots[2]) {
    uint32_t count = 0;
    const arc_status status = arc_aim_all(&t->aim, &t->motion, mode, value, shots, 2, &count);
    assert_status(status, count > 0 ? ARC_OK : ARC_OUT_OF_REACH);
    for (uint32_t i = 0; i < count; i++) {
        assert_hits(&t->aim, &t->motion, &shots[i]);
    }
    assert_true(count < 2 || shots[0].time <= shots[1].time);
    return count;
}

static double elevation_of(const arc_motion *motion, point v) {
    const point g = widen(motion->gravity);
    const point across = {v.y * g.z - v.z * g.y, v.z * g.x - v.x * g.z, v.x * g.y - v.y * g.x};
    return atan2(height_of(motion, v), length_of(across) / length_of(g));
}

static bool has_gravity(const trial *t) { return length_of(widen(t->motion.gravity)) > 0; }

TEST(a_speed_that_reaches_is_never_refused) {
    EACH_CASE (i, share_of(50000, 1000000)) {
        uint64_t seed = case_seed(1, i);
        const trial t = random_trial(&seed);
        const double speed = speed_needed(&t, t.time) * (1 + 1e-6);
        arc_shot shots[2];
        const uint32_t count = solve(&t, ARC_AIM_SPEED, speed, shots);
        assert_true(count > 0);
        for (uint32_t k = 0; k < count; k++) {
            assert_near(length_of(widen(shots[k].velocity)), speed, 2e-7 * speed);
        }
        assert_true(shots[0].time <= t.time * (1 + 1e-6));
        assert_true(count == 1 || shots[1].time >= t.time * (1 - 1e-6));
    }
}

TEST(the_least_speed_reaches_and_nothing_comes_closer_than_the_closest_shot) {
    uint32_t refused = 0;
    EACH_CASE (i, share_of(10000, 300000)) {
        uint64_t seed = case_seed(2, i);
        const trial t = random_trial(&seed);
        const double speed = length_of(widen(t.velocity)) * random_between(&seed, 0, 0.5);
        arc_shot shots[2];
        if (solve(&t, ARC_AIM_SPEED, speed, shots) > 0) {
            continue;
        }
        refused++;
        const arc_shot closest = shots[0];
        const double slack = 1e-6 * (length_of(widen(t.aim.to)) + speed * fmin(closest.time, 1e3));
        assert_near(miss_of(&t.aim, &t.motion, closest.velocity, closest.time), closest.miss,
                    slack);
        for (int k = 0; k < 20; k++) {
            const double time = k < 10 ? closest.time * random_between(&seed, 0.9, 1)
                                       : t.time * random_magnitude(&seed, 0.01, 100);
            const double needed = time > 0 ? speed_needed(&t, time) : INFINITY;
            const double coast = travel_on_axis(1, 0, 0, t.motion.drag, time);
            assert_true(closest.least_speed <= needed * (1 + 1e-6));
            assert_true(time == 0 || closest.miss <= (needed - speed) * coast + slack);
        }
        assert_true(solve(&t, ARC_AIM_SPEED, closest.least_speed, shots) > 0);
        assert_true(solve(&t, ARC_AIM_SPEED, closest.least_speed * (1 - 1e-5), shots) == 0);
    }
    assert_coverage(refused > 1000);
}

TEST(an_angle_that_reaches_is_never_refused) {
    EACH_CASE (i, share_of(50000, 1000000)) {
        uint64_t seed = case_seed(3, i);
        const trial t = random_trial(&seed);
        if (!has_gravity(&t)) {
            continue;
        }
        const point fallen = travel(&t.motion, (arc_vec3){0, 0, 0}, t.time);
        const point launch = {t.aim.to.x - fallen.x, t.aim.to.y - fallen.y, t.aim.to.z - fallen.z};
        const double elevation = elevation_of(&t.motion, launch);
        arc_shot shots[2];
        const uint32_t count = solve(&t, ARC_AIM_ANGLE, elevation, shots);
        const double lift = elevation - elevation_of(&t.motion, widen(t.aim.to));
        assert_true(count > 0 || fabs(lift) < 1e-7); // else it is the line of sight
        for (uint32_t k = 0; k < count; k++) {
            if (shots[k].speed > 0) {
                assert_near(elevation_of(&t.motion, widen(shots[k].velocity)), elevation, 2e-7);
            }
        }
    }
}

TEST(any_time_has_its_shot) {
    EACH_CASE (i, share_of(20000, 1000000)) {
        uint64_t seed = case_seed(4, i);
        trial t = random_trial(&seed);
        t.aim.from = random_in_box(&seed, 100);
        arc_shot shots[2];
        assert_int_equal(solve(&t, ARC_AIM_TIME, t.time, shots), 1);
        assert_true(shots[0].time == t.time);
    }
}

// The greatest height within `duration`, by ternary search.
static double peak_of(const arc_motion *motion, arc_vec3 velocity, double duration) {
    double low = 0;
    double high = duration;
    for (int i = 0; i < 90; i++) {
        const double a = low + (high - low) / 3;
        const double b = high - (high - low) / 3;
        if (height_of(motion, travel(motion, velocity, a)) <
            height_of(motion, travel(motion, velocity, b))) {
            low = a;
        } else {
            high = b;
        }
    }
    return height_of(motion, travel(motion, velocity, low));
}

TEST(a_shot_peaks_at_the_apex_asked_for) {
    EACH_CASE (i, share_of(3000, 100000)) {
        uint64_t seed = case_seed(5, i);
        const trial t = random_trial(&seed);
        const double height =
            has_gravity(&t) ? fmax(height_of(&t.motion, widen(t.aim.to)), 0) + t.time : 0;
        // Skipped: shots that never come down, or not within the longest flight.
        if (!has_gravity(&t) || height_of(&t.motion, travel(&t.motion, (arc_vec3){0, 0, 0}, 4e8)) >
                                    -height - length_of(widen(t.aim.to))) {
            continue;
        }
        arc_shot shots[2];
        if (solve(&t, ARC_AIM_APEX, height, shots) == 0) {
            // Only a wind that has years to blow can need more than the greatest speed.
            assert_true(t.motion.drag * length_of(widen(t.motion.wind)) > 1);
            assert_true(length_of(widen(t.motion.gravity)) < 0.1 * t.motion.drag * t.motion.drag);
            continue;
        }
        const double coast = travel_on_axis(1, 0, 0, t.motion.drag, shots[0].time);
        assert_near(peak_of(&t.motion, shots[0].velocity, shots[0].time), height,
                    1e-6 * (height + shots[0].speed * coast));
    }
}

TEST(the_greatest_range_is_the_edge_of_reach) {
    EACH_CASE (i, share_of(5000, 200000)) {
        uint64_t seed = case_seed(6, i);
        trial t = {.motion = motion_with_gravity((float)random_magnitude(&seed, 5, 30))};
        t.motion.drag = one_in(&seed, 4) ? 0 : (float)random_magnitude(&seed, 1e-6, 0.5);
        t.motion.wind = random_in_box(&seed, 3);
        const float speed = (float)random_between(&seed, 10, 100);
        const float height = (float)random_between(&seed, -0.5, 10);
        arc_range range;
        assert_ok(arc_aim_farthest(&t.motion, &(arc_vec3){1, 0, 0}, speed, height, &range));
        t.aim = aim_at(range.distance, -height, 0);
        assert_near(miss_of(&t.aim, &t.motion, range.velocity, range.time), 0, 1e-3);
        assert_near(length_of(widen(range.velocity)), speed, 1e-5);

        arc_shot shots[2];
        t.aim.to.x = range.distance * 1.0001f;
        assert_int_equal(solve(&t, ARC_AIM_SPEED, speed, shots), 0);
    }
}

TEST(vertical_shots_work_under_slanted_gravity) {
    EACH_CASE (i, share_of(5000, 200000)) {
        uint64_t seed = case_seed(8, i);
        trial t = {.motion = motion_with_gravity(0)};
        t.motion.gravity = random_direction(&seed, 3, 10);
        t.motion.drag = i % 2 ? 0 : (float)random_magnitude(&seed, 1e-6, 1);
        const arc_vec3 g = t.motion.gravity;
        const float height = (float)random_between(&seed, -10, 10);
        t.aim = aim_at(-g.x * height, -g.y * height, -g.z * height);
        arc_shot shots[2];
        assert_true(solve(&t, ARC_AIM_ANGLE, 90 * DEGREES, shots) > 0);
        assert_true(solve(&t, ARC_AIM_APEX, fmax(10.0 * height, 0), shots) > 0);
        assert_true(solve(&t, ARC_AIM_SPEED, 200, shots) == 2);
    }
}

static float random_extreme(uint64_t *seed) {
    static const float sizes[] = {0, 0, 1e-44f, 1e-30f, 1e-9f, 1, 1, 1e4f, 1e9f};
    return sizes[random_bits(seed) % 9];
}

static arc_vec3 random_extreme_vector(uint64_t *seed) {
    float v[3];
    for (int i = 0; i < 3; i++) {
        v[i] = random_extreme(seed);
        v[i] *= one_in(seed, 2) ? 1.0f : -1.0f;
    }
    return (arc_vec3){v[0], v[1], v[2]};
}

TEST(extreme_input_gives_finite_answers) {
    EACH_CASE (i, share_of(40000, 1000000)) {
        uint64_t seed = case_seed(7, i);
        arc_motion motion = motion_with_gravity(0);
        arc_aim aim = aim_at(0, 0, 0);
        motion.gravity = random_extreme_vector(&seed);
        motion.wind = random_extreme_vector(&seed);
        motion.drag = random_extreme(&seed);
        aim.to = random_extreme_vector(&seed);
        const arc_aim_mode mode = (arc_aim_mode)(i % 4);
        const double value =
            mode == ARC_AIM_ANGLE ? ((int)(i % 5) - 2) * 45 * DEGREES : random_extreme(&seed);
        arc_shot shots[2] = {0};
        uint32_t count = 0;
        const arc_status status = arc_aim_all(&aim, &motion, mode, value, shots, 2, &count);
        assert_true(status == ARC_OK || status == ARC_OUT_OF_REACH || status == ARC_NEEDS_GRAVITY);
        for (uint32_t k = 0; k < 2; k++) {
            const arc_shot *s = &shots[k];
            assert_true(isfinite(s->time + length_of(widen(s->velocity)) + s->speed + s->elevation +
                                 length_of(widen(s->position)) + s->miss + s->least_speed));
            if (k < count) {
                assert_hits(&aim, &motion, s);
            }
        }
        if (status == ARC_OUT_OF_REACH && shots[0].least_speed <= ARC_MAX_MAGNITUDE) {
            assert_ok(arc_aim_with_speed(&aim, &motion, shots[0].least_speed, &shots[0]));
        }

        arc_range range = {0};
        double times[2] = {0};
        arc_aim_farthest(&motion, &motion.wind, fabsf(aim.to.x), aim.to.y, &range);
        arc_motion_time_to_height(&motion, &aim.to, aim.to.z, &times[0], &times[1]);
        assert_true(isfinite(range.time + range.distance + range.elevation +
                             length_of(widen(range.velocity)) + times[0] + times[1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_speed_that_reaches_is_never_refused),
        cmocka_unit_test(the_least_speed_reaches_and_nothing_comes_closer_than_the_closest_shot),
        cmocka_unit_test(an_angle_that_reaches_is_never_refused),
        cmocka_unit_test(any_time_has_its_shot),
        cmocka_unit_test(a_shot_peaks_at_the_apex_asked_for),
        cmocka_unit_test(the_greatest_range_is_the_edge_of_reach),
        cmocka_unit_test(vertical_shots_work_under_slanted_gravity),
        cmocka_unit_test(extreme_input_gives_finite_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
