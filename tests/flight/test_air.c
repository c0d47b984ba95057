// Flight through air and fields, with no world.
#include "support/airs.h"

static arc_vec3 fly_for(const arc_motion *motion, double time, arc_vec3 from, arc_vec3 *velocity) {
    assert_ok(arc_motion_advance(motion, time, &from, velocity));
    return from;
}

TEST(quadratic_drag_gives_the_worked_values) {
    arc_air air = air_with_drag(0.001f);
    arc_motion motion = motion_in(&air, 0);
    arc_vec3 velocity = V2(900, 0);
    assert_vec3_near(fly_for(&motion, 2, V2(0, 0), &velocity), 1029.6194, 0, 0, 2e-4);
    assert_near(velocity.x, 321.42857, 1e-4);

    air.air_drag = 0.02f;
    motion = motion_in(&air, 9.81f);
    velocity = V2(0, 0);
    assert_vec3_near(fly_for(&motion, 3, V2(0, 0), &velocity), 0, -35.172488, 0, 1e-5);
    assert_near(velocity.y, -19.245151, 1e-5);

    air.air_drag = 0.005f;
    motion.wind = V(-5, 0, 3);
    velocity = V2(40, 30);
    assert_vec3_near(fly_for(&motion, 4, V2(0, 0), &velocity), 105.33238, 19.59190, 3.64451, 3e-5);
}

TEST(spin_gives_the_worked_values) {
    arc_air air = air_with_drag(0.013f);
    air.lift = 0.005f;
    air.spin = V(0, 60, 0);
    const arc_motion motion = motion_in(&air, 9.81f);
    arc_vec3 velocity = V2(25, 6);
    assert_vec3_near(fly_for(&motion, 1, V2(0, 0), &velocity), 21.31690, 0.71323, -3.06781, 2e-5);
}

TEST(a_baseball_carries_as_far_as_worked) {
    arc_air air = air_with_drag(0);
    assert_ok(arc_air_for_ball(&air, ARC_BALL_BASEBALL));
    air.spin = V(0, 0, 209.44f);
    const arc_motion motion = motion_in(&air, 9.80665f);
    const double angle = 29 * acos(-1) / 180;
    arc_vec3 velocity = V2((float)(44.704 * cos(angle)), (float)(44.704 * sin(angle)));
    const arc_vec3 near = fly_for(&motion, 5.409, V2(0, 0.9144f), &velocity);
    assert_near(near.y / velocity.y, 0, 1e-3);
    assert_near(near.x - near.y / velocity.y * velocity.x, 124.806, 0.01);
}

TEST(any_air_agrees_with_a_fine_integration) {
    EACH_CASE (i, share_of(60, 6000)) {
        uint64_t seed = case_seed(5, i);
        const random_flight flight = random_flight_in_air(&seed, 3);
        const arc_motion motion = motion_of_flight(&flight);
        arc_vec3 velocity = flight.velocity;
        const arc_vec3 end = fly_for(&motion, flight.time, V2(0, 0), &velocity);
        const true_flight truth = integrate_finely(&motion, V2(0, 0), flight.velocity, flight.time);
        assert_vec3_near(end, truth.position[0], truth.position[1], truth.position[2],
                         2e-6 * truth.distance);
    }
}

TEST(a_field_acts_from_its_surface) {
    arc_field water = field_between(V(10, -5, -5), V(12, 5, 5));
    water.drag = 3;
    arc_motion motion = motion_in(NULL, 0);
    motion.fields = &water;
    motion.field_count = 1;
    arc_vec3 velocity = V2(100, 0);
    const double inside = -log(1 - 3 * 2 / 100.0) / 3;
    assert_near(fly_for(&motion, 1, V2(0, 0), &velocity).x, 12 + 94 * (0.9 - inside), 1e-4);
    assert_near(velocity.x, 94, 1e-4);

    water.drag = 0;
    water.time_scale = 0.1f;
    velocity = V2(100, 0);
    assert_near(fly_for(&motion, 1, V2(0, 0), &velocity).x, 12 + 100 * (0.9 - 0.2), 2e-4);
}

TEST(fields_act_in_order_of_priority) {
    arc_field fields[3] = {field_between(V(-99, -99, -99), V(99, 99, 99))};
    fields[1] = fields[2] = fields[0];
    fields[0].gravity = V2(1, 0);
    fields[0].priority = 2;
    fields[1].gravity = V(0, 0, 4);
    fields[1].replaces = ARC_REPLACES_GRAVITY;
    fields[2].attraction = 50;
    fields[2].priority = -1;
    arc_motion motion = motion_in(NULL, 9.81f);
    motion.fields = fields;
    motion.field_count = 3;
    arc_vec3 velocity = V2(0, 0);
    assert_vec3_near(fly_for(&motion, 2, V2(1, 1), &velocity), 3, 1, 8, 1e-6);
}

TEST(an_orbit_keeps_its_period_and_its_radius) {
    const arc_field planet = planet_of(1000, 50);
    arc_motion motion = motion_in(NULL, 0);
    motion.fields = &planet;
    motion.field_count = 1;
    arc_vec3 velocity = V2(0, 10);
    assert_vec3_near(fly_for(&motion, 6.283185, V2(10, 0), &velocity), 10, 0, 0, 1e-4);
    velocity = V2(0, 10);
    assert_near(length_of(fly_for(&motion, 628.3185, V2(10, 0), &velocity)), 10, 1e-4);
}

TEST(a_shot_falls_through_an_attractors_centre_and_rises_as_high) {
    const arc_field planet = planet_of(1000, 50);
    arc_motion motion = motion_in(NULL, 0);
    motion.fields = &planet;
    motion.field_count = 1;
    arc_vec3 velocity = V2(0, 0);
    assert_vec3_near(fly_for(&motion, 3, V2(0, 0), &velocity), 0, 0, 0, 0);
    assert_near(fly_for(&motion, 2.2221, V2(10, 0), &velocity).x, -10, 1e-3);
}

TEST(an_endless_fall_ends_at_the_terminal_speed) {
    const arc_air air = air_with_drag(1e6f);
    const arc_motion motion = motion_in(&air, 4);
    arc_vec3 velocity = V2(0, 0);
    assert_near(fly_for(&motion, 1e6, V2(0, 0), &velocity).y, -2000, 0.01);
    assert_near(velocity.y, -0.002, 1e-8);
}

TEST(lift_closes_a_circle_at_a_speed_where_the_table_has_no_drag) {
    arc_air air = air_with_drag(1);
    air.table = ARC_DRAG_OWN;
    air.points = (const arc_drag_point[]){{0, 1}, {0.02f, 0}};
    air.point_count = 2;
    air.lift = 1.0f / 128;
    air.spin = V(0, 0, 4);
    const arc_motion motion = motion_in(&air, 0);
    arc_vec3 velocity = V2(1e4f, 0);
    const double half_turn = 32 * 3.141592653589793;
    assert_vec3_near(fly_for(&motion, half_turn, V2(0, 0), &velocity), 0, 64e4, 0, 1);
    assert_vec3_near(velocity, -1e4, 0, 0, 0.01);
}

TEST(a_flight_that_is_too_long_to_follow_its_lift_is_refused) {
    arc_air air = air_with_drag(1e6f);
    air.lift = 1;
    air.spin = V(0, 0, 4);
    const arc_motion motion = motion_in(&air, 4);
    arc_vec3 position = V2(1, 2);
    arc_vec3 velocity = V2(0, 0);
    assert_status(arc_motion_advance(&motion, 1e6, &position, &velocity), ARC_TOO_LARGE);
    assert_vec3_near(position, 1, 2, 0, 0);
}

static void assert_refused(const arc_motion *motion, arc_status status, const char *field) {
    arc_vec3 position = V2(1, 2);
    arc_vec3 velocity = V2(3, 4);
    assert_status(arc_motion_advance(motion, 1, &position, &velocity), status);
    assert_string_equal(arc_motion_bad_field(motion), field);
    assert_vec3_near(position, 1, 2, 0, 0);
}

TEST(bad_air_and_fields_are_named) {
    arc_air air = air_with_drag(0.01f);
    arc_motion motion = motion_in(&air, 9.81f);
    motion.integrator = ARC_INTEGRATOR_PHYSX;
    assert_refused(&motion, ARC_NEEDS_EXACT, "integrator");
    motion.integrator = ARC_INTEGRATOR_EXACT;
    air.points = (arc_drag_point[]){{0, 1}, {2, 1}, {1, 1}};
    air.point_count = 3;
    assert_refused(&motion, ARC_NOT_SORTED, "points");
    air.point_count = 2;
    air.table = ARC_DRAG_G1;
    assert_refused(&motion, ARC_OUT_OF_RANGE, "point_count");
    assert_status(arc_air_for_ball(&air, 4), ARC_UNKNOWN_OPTION);
    assert_status(arc_air_for_bullet(&air, ARC_DRAG_G7, 0, 1), ARC_OUT_OF_RANGE);
    air = air_with_drag(0);
    air.saturation = 2;
    assert_refused(&motion, ARC_OUT_OF_RANGE, "radius");

    arc_field field = planet_of(1, 0);
    motion = motion_in(NULL, 0);
    motion.field_count = 1;
    assert_refused(&motion, ARC_NULL_POINTER, "fields");
    motion.fields = &field;
    assert_refused(&motion, ARC_OUT_OF_RANGE, "radius");
    motion.field_count = ARC_MAX_FIELDS + 1;
    assert_refused(&motion, ARC_TOO_LARGE, "field_count");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quadratic_drag_gives_the_worked_values),
        cmocka_unit_test(spin_gives_the_worked_values),
        cmocka_unit_test(a_baseball_carries_as_far_as_worked),
        cmocka_unit_test(any_air_agrees_with_a_fine_integration),
        cmocka_unit_test(a_field_acts_from_its_surface),
        cmocka_unit_test(fields_act_in_order_of_priority),
        cmocka_unit_test(an_orbit_keeps_its_period_and_its_radius),
        cmocka_unit_test(a_shot_falls_through_an_attractors_centre_and_rises_as_high),
        cmocka_unit_test(an_endless_fall_ends_at_the_terminal_speed),
        cmocka_unit_test(lift_closes_a_circle_at_a_speed_where_the_table_has_no_drag),
        cmocka_unit_test(a_flight_that_is_too_long_to_follow_its_lift_is_refused),
        cmocka_unit_test(bad_air_and_fields_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
