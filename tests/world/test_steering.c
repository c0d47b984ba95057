// Acceleration, braking, turning and homing.
#include "support/worlds.h"

static const double rates[] = {24, 60, 240};
#define RATES (sizeof rates / sizeof *rates)

static arc_steering no_steering(void) {
    arc_steering steering;
    assert_ok(arc_steering_init(&steering, sizeof steering));
    return steering;
}

static uint32_t add_steered(arc_world *world, arc_steering steering) {
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    kind.steering = &steering;
    return add_kind(world, kind, V2(0, 0), 0);
}

TEST(a_rocket_gains_speed_up_to_its_limit) {
    for (size_t r = 0; r < RATES; r++) {
        arc_world *world = new_world(3);
        arc_steering steering = no_steering();
        steering.acceleration = 10;
        steering.max_speed = 15;
        const arc_id id = fire(world, add_steered(world, steering), V2(0, 0), V(0, 3, 4));
        const arc_id faster = fire(world, 0, V2(0, 0), V2(20, 0));
        run_for(world, 0.5, rates[r]);
        assert_vec3_near(read_one(world, id).position, 0, 0.6 * 3.75, 0.8 * 3.75, 1e-4);
        run_for(world, 1.5, rates[r]);
        assert_vec3_near(read_one(world, id).position, 0, 0.6 * 25, 0.8 * 25, 1e-3);
        assert_vec3_near(read_one(world, id).velocity, 0, 9, 12, 1e-4);
        assert_vec3_near(read_one(world, faster).velocity, 20, 0, 0, 1e-4);
        arc_world_destroy(world);
    }
}

TEST(braking_ends_at_the_least_speed_or_at_rest_in_the_open) {
    for (size_t r = 0; r < RATES; r++) {
        arc_world *world = new_world(2);
        arc_steering steering = no_steering();
        steering.acceleration = -10;
        const arc_id mine = fire(world, add_steered(world, steering), V2(0, 0), V2(10, 0));
        steering.min_speed = 5;
        const arc_id slowed = fire(world, add_steered(world, steering), V2(0, 0), V2(10, 0));
        const event_log *log = run_for(world, 2, rates[r]);
        assert_true(log->count == 1 && log->items[0].type == ARC_EVENT_RESTED);
        assert_near(log->items[0].time, 1, 1.01 / rates[r]);
        assert_int_equal(read_one(world, mine).activity, ARC_RESTING);
        assert_vec3_near(read_one(world, mine).position, 5, 0, 0, 1e-3);
        assert_vec3_near(read_one(world, slowed).position, 3.75 + 7.5, 0, 0, 1e-3);
        arc_world_destroy(world);
    }
}

TEST(a_turn_rate_flies_a_circle) {
    for (size_t variant = 0; variant < 2 * RATES; variant++) {
        const double rate = rates[variant / 2];
        arc_world *world = new_world(2 + variant % 2);
        arc_steering steering = no_steering();
        steering.turn_rate = 2;
        steering.turn_axis = V(0, -5, 0); // from x towards z, but not in 2D
        const arc_id id = fire(world, add_steered(world, steering), V2(0, 0), V2(6, 0));
        run_for(world, 1, rate);
        const arc_projectile p = read_one(world, id);
        const double up = variant % 2 ? 0 : 1;
        const double side = 3 - 3 * cos(2);
        assert_vec3_near(p.velocity, 6 * cos(2), 6 * sin(2) * up, 6 * sin(2) * (1 - up), 1e-4);
        assert_vec3_near(p.position, 3 * sin(2), side * up, side * (1 - up),
                         1e-4 + 1 / rate / rate);
        arc_world_destroy(world);
    }
}

TEST(homing_turns_no_faster_than_its_rate_and_keeps_its_speed) {
    arc_world *world = new_world(3);
    arc_steering steering = no_steering();
    steering.homing_rate = 1;
    steering.target = ARC_TARGET_POINT;
    steering.target_point = V(0, 0, 1e6f);
    const arc_id id = fire(world, add_steered(world, steering), V2(0, 0), V2(5, 0));
    run_for(world, 1, 60);
    assert_vec3_near(read_one(world, id).velocity, 5 * cos(1), 0, 5 * sin(1), 1e-3);
    run_for(world, 1, 60);
    assert_vec3_near(read_one(world, id).velocity, 0, 0, 5, 1e-3);
    arc_world_destroy(world);
}

// The turning circle has a radius of 2.5, and the target one of 0.1.
TEST(a_missile_reaches_its_target_from_anywhere_and_does_not_orbit) {
    for (size_t variant = 0; variant < 4 * RATES; variant++) {
        const uint32_t dimensions = 2 + variant % 2;
        arc_world *world = new_world(dimensions);
        arc_steering steering = no_steering();
        steering.homing_rate = 4;
        steering.acceleration = variant & 2 ? 5 : 0;
        steering.max_speed = 20;
        steering.target = add_to_world(world, sphere_at(V2(0, 0), 0.1f));
        add_steered(world, steering);
        fire(world, 0, V2(1, 0), V2(10, 0));
        fire(world, 0, V2(0, 2.5f), V2(10, 0));
        fire(world, 0, V(0, 0, 9), V(0, 0, 10));
        EACH_CASE (i, share_of(500, 50000)) {
            uint64_t seed = case_seed((uint32_t)variant, i);
            const arc_vec3 position = random_in_box(&seed, i % 2 ? 3 : 10);
            fire(world, 0, position, random_direction(&seed, dimensions, 10));
        }
        for (int turn = 0; turn < 5 * (int)rates[variant / 4]; turn++) {
            step(world, 1 / rates[variant / 4]);
        }
        assert_int_equal(arc_world_count(world, 0), 0);
        arc_world_destroy(world);
    }
}

TEST(a_missile_follows_its_own_moving_target_and_flies_on_when_that_goes) {
    arc_world *world = new_world(2);
    arc_steering steering = no_steering();
    steering.homing_rate = 5;
    steering.target = add_to_world(world, sphere_at(V2(10, -10), 0.5f));
    add_steered(world, steering);
    arc_settings settings = plain_settings();
    settings.own = ARC_OWN_TARGET;
    const arc_id runner = settings.target = add_to_world(world, sphere_at(V2(10, 10), 0.5f));
    const arc_id ids[2] = {fire(world, 0, V2(0, 0), V2(10, 0)),
                           fire_with(world, 0, V2(0, 0), V2(10, 0), settings)};
    for (int turn = 0; is_alive(world, ids[0]) || is_alive(world, ids[1]); turn++) {
        assert_in_range(turn, 0, 180);
        move_to(world, runner, V2(10 - (float)turn / 12, 10));
        const arc_events events = step(world, 1.0 / 60);
        for (uint32_t i = 0; i < events.count; i++) {
            assert_int_equal(events.items[i].collider,
                             events.items[i].projectile == ids[1] ? runner : steering.target);
        }
    }

    const arc_id orphan = fire_with(world, 0, V2(0, 0), V2(10, 0), settings);
    assert_ok(arc_scene_remove(arc_world_scene(world), &runner, 1));
    run_for(world, 1, 60);
    assert_vec3_near(read_one(world, orphan).position, 10, 0, 0, 1e-4);
    arc_world_destroy(world);
}

TEST(steering_runs_on_a_projectiles_own_clock_and_through_its_age) {
    arc_world *world = new_world(2);
    arc_steering steering = no_steering();
    steering.acceleration = 4;
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    kind.steering = &steering;
    kind.lifetime = 1.25;
    add_kind(world, kind, V2(0, 0), 0);
    arc_settings settings = plain_settings();
    settings.own = ARC_OWN_TIME_SCALE;
    settings.time_scale = 0.5f;
    settings.age = 0.5;
    fire(world, 0, V2(0, 0), V2(1, 0));
    const arc_id slow = fire_with(world, 0, V2(0, 0), V2(1, 0), settings);
    step(world, 1);
    assert_near(read_one(world, slow).position.x, 0.75 + 2 * 0.75 * 0.75, 1e-5);
    // Within a step the flight is a chord of the steered curve, which it leaves by a dt^2 / 8.
    assert_near(run_for(world, 0.5, 50)->items[0].position.x, 1.25 + 2 * 1.25 * 1.25,
                1e-5 + 4.0 / 50 / 50 / 8);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rocket_gains_speed_up_to_its_limit),
        cmocka_unit_test(braking_ends_at_the_least_speed_or_at_rest_in_the_open),
        cmocka_unit_test(a_turn_rate_flies_a_circle),
        cmocka_unit_test(homing_turns_no_faster_than_its_rate_and_keeps_its_speed),
        cmocka_unit_test(a_missile_reaches_its_target_from_anywhere_and_does_not_orbit),
        cmocka_unit_test(a_missile_follows_its_own_moving_target_and_flies_on_when_that_goes),
        cmocka_unit_test(steering_runs_on_a_projectiles_own_clock_and_through_its_age),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
