// Balls with inertia: skidding, rolling, and spin in bounces.
#include "support/airs.h"

#define RADIUS 0.25f

static const double rates[] = {24, 60, 240, 1};

static arc_kind solid_ball(float friction) {
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, RADIUS);
    kind.restitution = 0;
    kind.friction = friction;
    kind.inertia = 0.4f;
    return kind;
}

// The ground goes down towards +x, and the ball starts on it with its centre at the origin.
static arc_world *world_with_slope(uint32_t dimensions, double degrees, arc_kind kind) {
    const double angle = degrees * acos(-1) / 180;
    const arc_vec3 normal = V2((float)sin(angle), (float)cos(angle));
    arc_world *world = new_world(dimensions);
    add_to_world(world, plane_through(plus_scaled(V2(0, 0), normal, -RADIUS * 1.000001), normal));
    add_kind(world, kind, V2(0, -9.81f), 0);
    return world;
}

static arc_vec3 spin_of(const arc_world *world, arc_id id) {
    arc_vec3 spin;
    assert_ok(arc_world_read_spin(world, &id, 1, &spin));
    return spin;
}

static arc_leg last_leg(const arc_world *world, arc_vec3 from, arc_vec3 velocity, double time) {
    static arc_leg legs[2048];
    arc_trace trace;
    assert_ok(arc_trace_init(&trace, sizeof trace));
    trace.from = from;
    trace.velocity = velocity;
    trace.time = time;
    uint32_t count = 0;
    assert_ok(arc_world_trace(world, 0, &trace, legs, 2048, &count));
    return legs[count - 1];
}

TEST(a_solid_ball_rolls_down_a_slope_as_worked) {
    for (uint32_t i = 0; i < 8; i++) {
        arc_world *world = world_with_slope(2 + i / 4, 20, solid_ball(0.5f));
        const arc_id ball = fire(world, 0, V2(0, 0), V2(0, 0));
        assert_near(length_of(last_leg(world, V2(0, 0), V2(0, 0), 2).position), 4.793168, 1e-4);
        run_for(world, 2, rates[i % 4]);
        assert_near(length_of(read_one(world, ball).position), 4.793168, 1e-4);
        assert_vec3_near(spin_of(world, ball), 0, 0, -4.793168 / RADIUS, 1e-3);
        arc_world_destroy(world);
    }
}

TEST(a_ball_skids_on_a_slope_too_steep_to_roll_on) {
    arc_world *world = world_with_slope(3, 60, solid_ball(0.2f));
    const arc_id ball = fire(world, 0, V2(0, 0), V2(0, 0));
    run_for(world, 1, 60);
    assert_near(length_of(read_one(world, ball).velocity), 9.81 * (sqrt(0.75) - 0.1), 1e-3);
    assert_near(spin_of(world, ball).z, -0.981 / 0.4 / RADIUS, 1e-2);
    arc_world_destroy(world);
}

TEST(a_slid_ball_skids_and_then_rolls_as_worked) {
    for (size_t i = 0; i < 4; i++) {
        arc_world *world = world_with_slope(3, 0, solid_ball(0.2f));
        const arc_id ball = fire(world, 0, V2(0, 0), V(0, 0, 7));
        run_for(world, 1, rates[i]);
        assert_near(read_one(world, ball).velocity.z, 7 - 1.962, 1e-4);
        run_for(world, 2, rates[i]);
        assert_near(read_one(world, ball).velocity.z, 5, 1e-4);
        assert_near(read_one(world, ball).position.z, 15 + 1.019368, 1e-3);
        assert_vec3_near(spin_of(world, ball), 5 / RADIUS, 0, 0, 1e-3);
        arc_world_destroy(world);
    }
}

TEST(rolling_resistance_stops_a_ball_and_holds_it_on_a_gentle_slope) {
    arc_kind kind = solid_ball(0.5f);
    kind.rolling_resistance = 0.1f;
    for (size_t i = 0; i < 4; i++) {
        arc_world *world = world_with_slope(2, 0, kind);
        arc_settings rolling = plain_settings();
        rolling.own = ARC_OWN_SPIN;
        rolling.spin = V(0, 0, -2 / RADIUS);
        const arc_id ball = fire_with(world, 0, V2(0, 0), V2(2, 0), rolling);
        run_for(world, 4, rates[i]);
        assert_int_equal(read_one(world, ball).activity, ARC_RESTING);
        assert_near(read_one(world, ball).position.x, 1.4 * 4 / (2 * 0.981), 1e-3);
        assert_vec3_near(spin_of(world, ball), 0, 0, 0, 0);

        // Spun where it lies, it sets off with two sevenths of its rim's speed.
        assert_ok(arc_world_set_spin(world, &ball, &(arc_vec3){0, 0, 7 / RADIUS}, 1));
        run_for(world, 1, rates[i]);
        assert_near(read_one(world, ball).velocity.x, -2 + 0.981 / 1.4 * (1 - 2 / 4.905), 1e-3);
        arc_world_destroy(world);
    }
    for (int degrees = 5; degrees <= 6; degrees++) { // the limit is 5.71
        arc_world *world = world_with_slope(2, degrees, kind);
        const arc_id ball = fire(world, 0, V2(0, 0), V2(0, 0));
        run_for(world, 1, 60);
        assert_int_equal(read_one(world, ball).activity, degrees == 5 ? ARC_RESTING : ARC_FLYING);
        arc_world_destroy(world);
    }
}

TEST(backspin_turns_a_bounce_back) {
    arc_kind kind = solid_ball(1);
    kind.restitution = 0.5f;
    arc_world *world = world_with_slope(2, 0, kind);
    arc_settings backspin = plain_settings();
    backspin.own = ARC_OWN_SPIN;
    backspin.spin = V(0, 0, 12 / RADIUS);
    const arc_id ball = fire_with(world, 0, V2(0, 0.01f), V2(2, -10), backspin);
    assert_int_equal(step(world, 0.01).count, 1);
    assert_near(read_one(world, ball).velocity.x, -2, 1e-5);
    assert_near(spin_of(world, ball).z, 2 / RADIUS, 1e-4);
    arc_world_destroy(world);
}

// It gains the speed of its fall, less what goes into its spin.
TEST(a_ball_that_rolls_off_a_dome_keeps_its_energy) {
    for (size_t i = 0; i < 3; i++) {
        arc_world *world = new_world(3);
        add_to_world(world, sphere_at(V2(0, -10), 10 - RADIUS));
        add_kind(world, solid_ball(2), V2(0, -9.81f), 0);
        const arc_id ball = fire(world, 0, V2(0.998334f, -0.04995f), V2(0, 0));
        run_for(world, 2.5, rates[i]);
        const arc_projectile now = read_one(world, ball);
        assert_true(now.position.y < -0.8f);
        assert_near(length_of(now.velocity), sqrt(2 * 9.81 * (-0.04995 - now.position.y) / 1.4),
                    0.01);
        arc_world_destroy(world);
    }
}

TEST(a_belt_that_starts_takes_a_ball_along_at_two_sevenths_of_its_speed) {
    arc_world *world = new_world(2);
    const arc_id belt = add_to_world(world, box_between(V2(-50, -1 - RADIUS), V2(50, -RADIUS)));
    add_kind(world, solid_ball(0.5f), V2(0, -9.81f), 0);
    const arc_id ball = fire(world, 0, V2(0, 0.001f), V2(0, 0));
    run_for(world, 0.5, 60);
    for (int i = 1; i <= 120; i++) {
        move_to(world, belt, V2(3.5f * (float)i / 60, -0.5f - RADIUS));
        assert_int_equal(step(world, 1.0 / 60).count, 0);
    }
    assert_near(read_one(world, ball).velocity.x, 1, 1e-3);
    arc_world_destroy(world);
}

TEST(the_drawn_transform_turns_as_the_ball_rolls) {
    arc_world *world = world_with_slope(2, 20, solid_ball(0.5f));
    fire(world, 0, V2(0, 0), V2(0, 0));
    run_for(world, 2, 60);
    arc_instances layout;
    assert_ok(arc_instances_init(&layout, sizeof layout));
    float matrix[16];
    layout.stride = sizeof matrix;
    layout.position_offset = ARC_NO_FIELD;
    layout.transform_offset = 0;
    for (int i = 0; i < 2; i++) {
        layout.transform_format = i ? ARC_TRANSFORM_GODOT_2D : ARC_TRANSFORM_UNITY;
        layout.fraction = i ? 0.5f : 1;
        uint32_t count = 0;
        assert_ok(arc_world_write_instances(world, 0, &layout, matrix, 1, &count));
        const double distance = 4.793168 * pow(1 - i / 240.0, 2);
        assert_near(matrix[0], cos(distance / RADIUS), 2e-3);
        assert_near(matrix[i ? 4 : 1], -sin(distance / RADIUS), 2e-3);
        assert_near(matrix[i ? 3 : 12], distance * cos(acos(-1) / 9), 1e-3);
    }
    arc_world_destroy(world);
}

TEST(a_resistance_with_no_inertia_is_refused) {
    arc_world *world = new_world(3);
    arc_kind kind = solid_ball(1);
    kind.inertia = 0;
    kind.rolling_resistance = 0.1f;
    uint32_t number = 0;
    assert_status(arc_world_add_kind(world, &kind, &number), ARC_OUT_OF_RANGE);
    assert_string_equal(arc_kind_bad_field(&kind), "inertia");
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_ball_rolls_down_a_slope_as_worked),
        cmocka_unit_test(a_ball_skids_on_a_slope_too_steep_to_roll_on),
        cmocka_unit_test(a_slid_ball_skids_and_then_rolls_as_worked),
        cmocka_unit_test(rolling_resistance_stops_a_ball_and_holds_it_on_a_gentle_slope),
        cmocka_unit_test(backspin_turns_a_bounce_back),
        cmocka_unit_test(a_ball_that_rolls_off_a_dome_keeps_its_energy),
        cmocka_unit_test(a_belt_that_starts_takes_a_ball_along_at_two_sevenths_of_its_speed),
        cmocka_unit_test(the_drawn_transform_turns_as_the_ball_rolls),
        cmocka_unit_test(a_resistance_with_no_inertia_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
