// Aiming through fields. A shot is judged by arc_motion_advance, which test_air.c checks in turn.
#include "support/airs.h"

#define HALF_TURN 3.14159265358979323846

static arc_aim aim_between(arc_vec3 from, arc_vec3 to) {
    arc_aim aim;
    assert_ok(arc_aim_init(&aim, sizeof aim));
    aim.from = from;
    aim.to = to;
    return aim;
}

static arc_motion motion_among(const arc_field *fields, uint32_t count, float gravity) {
    arc_motion motion = motion_in(NULL, gravity);
    motion.fields = fields;
    motion.field_count = count;
    return motion;
}

static arc_vec3 flown_to(const arc_motion *motion, arc_vec3 from, arc_vec3 velocity, double time) {
    assert_ok(arc_motion_advance(motion, time, &from, &velocity));
    return from;
}

static void assert_hits(const arc_aim *aim, const arc_motion *motion, const arc_shot *shot) {
    const arc_vec3 end = flown_to(motion, aim->from, shot->velocity, shot->time);
    assert_near(length_of(plus_scaled(end, aim->to, -1)), 0,
                fmax(1e-3, 1e-6 * shot->speed * shot->time));
}

static bool has_time(const arc_shot *shots, uint32_t count, double time, double tolerance) {
    bool has = false;
    for (uint32_t i = 0; i < count; i++) {
        has |= fabs(shots[i].time - time) < tolerance;
    }
    return has;
}

// At a speed of 10 the orbit at 10 is a circle, with a period of 2 pi.
TEST(a_shot_goes_either_way_round_a_planet) {
    const arc_field planet = planet_of(1000, 500);
    const arc_motion motion = motion_among(&planet, 1, 0);
    const double angles[] = {1, 2.5, HALF_TURN};
    for (int i = 0; i < 3; i++) {
        const arc_aim aim = aim_between(
            V2(10, 0), V2((float)(10 * cos(angles[i])), i < 2 ? (float)(10 * sin(angles[i])) : 0));
        arc_shot shots[32];
        uint32_t count = 0;
        assert_ok(arc_aim_all(&aim, &motion, ARC_AIM_SPEED, 10, shots, 32, &count));
        const double tolerance =
            i < 2 ? 1e-4 : 2e-3; // the far side is the edge of reach, where time is loose
        assert_true(has_time(shots, count, angles[i], tolerance));
        assert_true(has_time(shots, count, 2 * HALF_TURN - angles[i], tolerance));
        for (uint32_t n = 0; n < count; n++) {
            assert_hits(&aim, &motion, &shots[n]);
            assert_true(shots[n].velocity.z == 0 && (n == 0 || shots[n - 1].time <= shots[n].time));
        }
        assert_ok(arc_aim_with_time(&aim, &motion, 4, shots));
        assert_hits(&aim, &motion, shots);
    }
}

TEST(a_shot_at_an_attractors_centre_hits_it) {
    const arc_field planet = planet_of(1000, 500);
    const arc_motion motion = motion_among(&planet, 1, 0);
    const arc_aim aim = aim_between(V(6, 8, 0), V2(0, 0));
    arc_shot shot;
    assert_ok(arc_aim_with_speed(&aim, &motion, 10, &shot));
    assert_hits(&aim, &motion, &shot);
}

TEST(every_mode_goes_through_water) {
    arc_field water = field_between(V(10, -20, -20), V(60, 0, 20));
    water.drag = 2;
    water.gravity = V2(0, 6);
    const arc_motion motion = motion_among(&water, 1, 9.81f);
    const arc_aim aim = aim_between(V2(0, 2), V(30, -3, 4));
    const double values[] = {25, 0.6, 2.5, 8};
    arc_shot shots[32];
    for (arc_aim_mode mode = ARC_AIM_SPEED; mode <= ARC_AIM_APEX; mode++) {
        uint32_t count = 0;
        assert_ok(arc_aim_all(&aim, &motion, mode, values[mode], shots, 32, &count));
        for (uint32_t n = 0; n < count; n++) {
            assert_hits(&aim, &motion, &shots[n]);
        }
    }
    assert_near(shots->velocity.y, sqrt(2 * 9.81 * 8), 1e-3);
    assert_status(arc_aim_with_speed(&aim, &motion, 10, shots), ARC_OUT_OF_REACH);
    assert_true(shots->miss > 1);
    assert_ok(arc_aim_with_speed(&aim, &motion, shots->least_speed * 1.001f, shots));
}

TEST(a_rectangle_is_aimed_through_as_a_deep_box_is) {
    arc_field pond = field_between(V(10, -20, -20), V(60, 0, 20));
    pond.drag = 2;
    const arc_motion motion = motion_among(&pond, 1, 9.81f);
    const arc_aim aim = aim_between(V2(0, 2), V2(30, -3));
    arc_shot deep;
    arc_shot flat;
    assert_ok(arc_aim_with_speed(&aim, &motion, 25, &deep));
    pond.half_extents.z = 0;
    assert_ok(arc_aim_with_speed(&aim, &motion, 25, &flat));
    assert_near(flat.time, deep.time, 1e-4);
}

TEST(a_slow_field_delays_a_shot) {
    arc_field slow = field_between(V(10, -50, -50), V(12, 50, 50));
    slow.time_scale = 0.1f;
    arc_motion motion = motion_among(&slow, 1, 0);
    const arc_aim aim = aim_between(V2(0, 0), V2(30, 0));
    arc_shot shot;
    assert_ok(arc_aim_with_speed(&aim, &motion, 20, &shot));
    assert_near(shot.time, (28 + 2 * 10) / 20.0, 1e-4);

    motion.gravity = V2(0, -10); // at 45 degrees, as the path is the same
    arc_range range;
    assert_ok(arc_aim_farthest(&motion, &V2(1, 0), 20, 0, &range));
    assert_near(range.distance, 40, 1e-2);
    double last = 0;
    assert_ok(arc_motion_time_to_height(&motion, &V2(10, 10), 0, NULL, &last));
    assert_near(last, 2 + 0.2 * 9, 1e-4);
}

static arc_field random_field(uint64_t *seed) {
    arc_field field = planet_of(0, (float)random_between(seed, 3, 15));
    field.centre = random_in_box(seed, 15);
    field.half_extents = random_bits(seed) % 2 ? V(8, 3, 8) : V2(0, 0);
    const uint64_t sort = random_bits(seed) % 4;
    field.drag = sort == 0 ? 1.5f : 0;
    field.gravity.y = sort == 1 ? 15 : 0;
    field.time_scale = sort == 2 ? 0.3f : 1;
    field.attraction = sort == 3 ? 300 : 0;
    field.core_radius = 2;
    return field;
}

// A third are orbits. The target is where a shot ends, so it can be reached.
static void try_reachable_target(uint32_t number) {
    uint64_t seed = case_seed(11, number);
    arc_field fields[2] = {planet_of(1000, 500)};
    const bool is_orbit = number % 3 == 0;
    for (int n = 0; n < 2 && !is_orbit; n++) {
        fields[n] = random_field(&seed);
    }
    const arc_motion motion = motion_among(fields, is_orbit ? 1 : 2, is_orbit ? 0 : 9.81f);
    const arc_vec3 from = random_direction(&seed, 3, 10);
    const float speed = (float)random_between(&seed, 7, is_orbit ? 13 : 25);
    const arc_vec3 velocity = random_direction(&seed, 3, speed);
    const arc_aim aim =
        aim_between(from, flown_to(&motion, from, velocity, random_between(&seed, 0.3, 4)));
    arc_shot shot;
    if (arc_aim_with_speed(&aim, &motion, speed, &shot) != ARC_OK) {
        fail_msg("case %u is refused", number);
    }
    assert_hits(&aim, &motion, &shot);
}

TEST(reachable_targets_among_fields_are_found) {
    EACH_CASE (number, share_of(60, 3000)) {
        try_reachable_target(number);
    }
}

TEST(so_are_those_that_the_fan_misses) {
    try_reachable_target(1152); // through an attractor's core
    try_reachable_target(2008); // between two attractors, far from the fan's plane
    try_reachable_target(662);  // at the edge of reach, in a field's drag
}

// Beside the slab there is room to fly round it, but a game in 2D has no use for that.
TEST(a_flat_aim_stays_flat_where_only_depth_would_reach) {
    arc_field fields[2] = {field_between(V(4, -500, -1), V(6, 500, 1)), planet_of(100, 500)};
    fields[0].drag = 100;
    fields[1].centre = V2(5, 0);
    const arc_motion motion = motion_among(fields, 2, 0);
    arc_shot shot;
    arc_aim aim = aim_between(V(0, 0, 0.5f), V(10, 0, 0.5f));
    assert_ok(arc_aim_with_speed(&aim, &motion, 5, &shot));
    aim = aim_between(V2(0, 0), V2(10, 0));
    assert_status(arc_aim_with_speed(&aim, &motion, 5, &shot), ARC_OUT_OF_REACH);
    assert_true(shot.velocity.z == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_goes_either_way_round_a_planet),
        cmocka_unit_test(a_shot_at_an_attractors_centre_hits_it),
        cmocka_unit_test(every_mode_goes_through_water),
        cmocka_unit_test(a_rectangle_is_aimed_through_as_a_deep_box_is),
        cmocka_unit_test(a_slow_field_delays_a_shot),
        cmocka_unit_test(reachable_targets_among_fields_are_found),
        cmocka_unit_test(so_are_those_that_the_fan_misses),
        cmocka_unit_test(a_flat_aim_stays_flat_where_only_depth_would_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
