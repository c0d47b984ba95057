// Single shots whose outcome is known from geometry.
#include "support/worlds.h"

static const double rates[] = {24, 60, 240};
#define RATES (sizeof rates / sizeof *rates)
#define NO_GRAVITY V(0, 0, 0)
#define GRAVITY V(0, -9.81f, 0)

static arc_id fire_ball(arc_world *world, float radius, arc_vec3 position, arc_vec3 velocity) {
    const uint32_t kind = add_kind(world, kind_that(ARC_RESPONSE_BOUNCE, radius), NO_GRAVITY, 0);
    return fire(world, kind, position, velocity);
}

static arc_world *world_with_ground(uint32_t dimensions) {
    arc_world *world = new_world(dimensions);
    add_to_world(world, plane_through(V(0, 0, 0), V(0, 1, 0)));
    return world;
}

TEST(a_fast_bullet_stops_at_a_wall_of_no_thickness) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        arc_world *world = new_world(dimensions);
        arc_collider wall = box_between(V(5, -1, -1), V(5, 1, 1));
        wall.user = 8;
        wall.layer = 4;
        const arc_id wall_id = add_to_world(world, wall);
        add_kind(world, kind_that(ARC_RESPONSE_IGNORE, 0), NO_GRAVITY, 0);
        const uint32_t kind = add_kind(world, kind_that(ARC_RESPONSE_STOP, 0.05f), NO_GRAVITY, 0);
        arc_id id;
        assert_ok(
            arc_world_spawn(world, kind, &(arc_launch){V2(0, 0), V2(1000, 0), 7}, 1, NULL, &id));

        const arc_events events = step(world, 1.0 / 60);
        assert_int_equal(events.count, 1);
        const arc_event *hit = events.items;
        assert_true(hit->type == ARC_EVENT_HIT && hit->ended && !is_alive(world, id));
        assert_true(hit->projectile == id && hit->projectile_user == 7 && hit->kind == kind);
        assert_true(hit->collider == wall_id && hit->collider_user == 8 && hit->layer == 4);
        assert_near(hit->time, 0.00495, 1e-9);
        assert_vec3_near(hit->position, 4.95, 0, 0, 1e-6);
        assert_vec3_near(hit->point, 5, 0, 0, 1e-6);
        assert_vec3_near(hit->normal, -1, 0, 0, 0);
        assert_vec3_near(hit->velocity, 1000, 0, 0, 0);
        arc_world_destroy(world);
    }
}

TEST(a_seam_between_two_boxes_gives_one_true_bounce) {
    for (uint32_t variant = 0; variant < 4 * RATES; variant++) {
        const float radius = variant % 2 ? 0.5f : 0;
        const arc_collider halves[2] = {box_between(V2(-10, -1), V2(1, 0)),
                                        box_between(V2(1, -1), V2(30, 0))};
        arc_world *world = new_world(2);
        add_to_world(world, halves[variant / 2 % 2]);
        add_to_world(world, halves[!(variant / 2 % 2)]);
        const arc_id id = fire_ball(world, radius, V2(0, 1 + radius), V2(1, -1));
        assert_int_equal(run_for(world, 2, rates[variant / 4])->count, 1);
        assert_vec3_near(read_one(world, id).position, 2, 1 + radius, 0, 1e-4);
        arc_world_destroy(world);
    }
}

TEST(a_ball_that_skims_a_floor_meets_no_seam) {
    arc_world *world = new_world(2);
    add_to_world(world, box_between(V2(-1, -1), V2(1, 0)));
    add_to_world(world, box_between(V2(1, -1), V2(9, 0)));
    const arc_id id = fire_ball(world, 0.5f, V2(0, 0.5f), V2(3, 0));
    assert_int_equal(run_for(world, 1, 60)->count, 0);
    assert_vec3_near(read_one(world, id).velocity, 3, 0, 0, 0);
    arc_world_destroy(world);
}

TEST(a_corner_sends_a_ball_straight_back) {
    for (uint32_t r = 0; r < RATES; r++) {
        arc_world *world = new_world(2);
        add_to_world(world, box_between(V2(10, 0), V2(11, 10)));
        add_to_world(world, box_between(V2(0, 10), V2(10, 11)));
        const arc_id id = fire_ball(world, 0.5f, V2(9, 9), V2(2, 2));
        assert_int_equal(run_for(world, 1, rates[r])->count, 2);
        assert_vec3_near(read_one(world, id).position, 8, 8, 0, 2e-4);
        assert_vec3_near(read_one(world, id).velocity, -2, -2, 0, 1e-6);
        arc_world_destroy(world);
    }
}

TEST(the_travel_left_after_a_bounce_is_kept) {
    arc_world *world = new_world(2);
    add_to_world(world, plane_through(V2(300, 0), V2(-1, 0)));
    const arc_id id = fire_ball(world, 0, V2(299, 0), V2(40, 0));
    step(world, 1);
    assert_vec3_near(read_one(world, id).position, 261, 0, 0, 1e-4);
    arc_world_destroy(world);
}

TEST(a_ball_glances_off_a_circle) {
    arc_world *world = new_world(2);
    add_to_world(world, sphere_at(V2(5, 0), 0.5f));
    const arc_id id = fire_ball(world, 0.5f, V2(0, 0.5f), V2(4, 0));
    const event_log *log = run_for(world, 2, 60);
    assert_int_equal(log->count, 1);
    assert_near(log->items[0].time, 1.033494, 2e-6);
    assert_vec3_near(read_one(world, id).velocity, -2, 3.464102, 0, 1e-5);
    arc_world_destroy(world);
}

TEST(a_slow_ball_does_not_stick) {
    arc_world *world = world_with_ground(3);
    const arc_id id = fire_ball(world, 0.5f, V2(0, 1), V2(0, -0.5f));
    assert_int_equal(run_for(world, 2, 60)->count, 1);
    assert_vec3_near(read_one(world, id).position, 0, 1, 0, 1e-5);
    assert_vec3_near(read_one(world, id).velocity, 0, 0.5, 0, 0);
    arc_world_destroy(world);
}

TEST(a_spawn_inside_a_collider_is_a_point_blank_hit) {
    const arc_collider shapes[] = {sphere_at(V2(0, 0), 1), box_between(V(-1, -2, -2), V(1, 2, 2)),
                                   capsule_between(V2(0, -1), V2(0, 1), 1),
                                   plane_through(V2(1, 0), V2(1, 0))};
    for (uint32_t i = 0; i < 4; i++) {
        arc_world *world = new_world(3);
        add_to_world(world, shapes[i]);
        const arc_id leaving = fire_ball(world, 0.1f, V2(0.5f, 0), V2(2, 0));
        const arc_id entering = fire(world, 0, V2(0.5f, 0), V2(-2, 0));
        const arc_id central = fire(world, 0, V2(0, 0), V2(0, 0));
        fire(world, add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), GRAVITY, 0), V2(0.5f, 0),
             V2(2, 0));

        const event_log *log = run_for(world, 1, 60);
        const arc_event_type types[] = {ARC_EVENT_HIT, ARC_EVENT_BOUNCE, ARC_EVENT_HIT,
                                        ARC_EVENT_HIT};
        assert_int_equal(log->count, 4);
        for (uint32_t e = 0; e < 4; e++) {
            const arc_vec3 normal = log->items[e].normal;
            assert_int_equal(log->items[e].type, types[e]);
            assert_int_equal(log->items[e].ended, e == 3);
            assert_near(log->items[e].time, 0, 0);
            assert_near(hypotf(normal.x, normal.y), 1, 1e-6);
        }
        assert_vec3_near(read_one(world, leaving).position, 2.5, 0, 0, 1e-5);
        assert_vec3_near(read_one(world, entering).position, 2.5, 0, 0, 1e-5);
        assert_vec3_near(read_one(world, central).position, 0, 0, 0, 0);
        arc_world_destroy(world);
    }
}

TEST(a_shot_from_the_ground_lands_where_the_true_curve_does_at_any_rate) {
    const double all_rates[] = {1.0 / 3, 24, 60, 240};
    for (uint32_t r = 0; r < 4; r++) {
        arc_world *world = world_with_ground(3);
        const uint32_t kind = add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, -10), 0);
        fire(world, kind, V2(0, 1.5f), V2(10, 0));
        fire(world, kind, V2(0, 0), V2(5, 10));
        const event_log *log = run_for(world, 3, all_rates[r]);
        assert_int_equal(log->count, 2);
        assert_near(log->items[0].time, 0.547723, 1e-5);
        assert_vec3_near(log->items[0].position, 5.477226, 0, 0, 1e-4);
        assert_vec3_near(log->items[1].position, 10, 0, 0, 3e-4);
        arc_world_destroy(world);
    }
}

TEST(a_ball_keeps_its_height_through_a_hundred_bounces) {
    for (uint32_t r = 0; r < RATES; r++) {
        arc_world *world = world_with_ground(3);
        const uint32_t kind = add_kind(world, kind_that(ARC_RESPONSE_BOUNCE, 0.1f), GRAVITY, 0);
        const arc_id id = fire(world, kind, V2(0, 1.1f), V2(0, 0));
        assert_int_equal(run_for(world, 90.5, rates[r])->count, 100);
        const arc_projectile ball = read_one(world, id);
        const double peak = ball.position.y - 0.1 + ball.velocity.y * ball.velocity.y / (2 * 9.81);
        assert_near(peak, 1, 0.005);
        arc_world_destroy(world);
    }
}

TEST(a_lossy_ball_rests_and_stays_until_its_floor_goes) {
    const float restitutions[] = {0, 0.5f, 0.9f};
    for (uint32_t variant = 0; variant < 3 * RATES; variant++) {
        arc_world *world = new_world(3);
        const arc_id ground = add_to_world(world, plane_through(V2(0, 0), V2(0, 1)));
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0.1f);
        kind.restitution = restitutions[variant % 3];
        const arc_id id = fire(world, add_kind(world, kind, GRAVITY, 0), V2(0, 1.1f), V2(0, 0));

        const event_log *log = run_for(world, 10, rates[variant / 3]);
        const double e = kind.restitution;
        for (uint32_t i = 0; i + 1 < log->count; i++) {
            assert_int_equal(log->items[i].type, ARC_EVENT_BOUNCE);
        }
        assert_int_equal(log->items[log->count - 1].type, ARC_EVENT_RESTED);
        assert_near(log->items[log->count - 1].time, sqrt(2 / 9.81) * (1 + e) / (1 - e), 0.06);

        add_to_world(world, sphere_at(V2(9, 9), 1));
        assert_int_equal(run_for(world, 5, 60)->count, 0);
        assert_vec3_near(read_one(world, id).position, 0, 0.1, 0, 1e-6);
        assert_vec3_near(read_one(world, id).velocity, 0, 0, 0, 0);

        assert_ok(arc_scene_remove(arc_world_scene(world), &ground, 1));
        run_for(world, 1, 60);
        assert_vec3_near(read_one(world, id).position, 0, 0.1 - 9.81 / 2, 0, 1e-4);
        arc_world_destroy(world);
    }
}

TEST(a_slide_follows_coulombs_law) {
    const double slope = 0.4;
    const float frictions[] = {0, 0.2f, 0.5f};
    for (uint32_t variant = 0; variant < 3 * RATES; variant++) {
        arc_world *world = new_world(2);
        const arc_vec3 normal = V2((float)sin(slope), (float)cos(slope));
        add_to_world(world, plane_through(V2(0, 0), normal));
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 1);
        kind.restitution = 0.5f;
        kind.friction = frictions[variant % 3];
        const arc_id id = fire(world, add_kind(world, kind, GRAVITY, 0), normal, V2(0, 0));

        const double run = 2 * 9.81 * fmax(sin(slope) - kind.friction * cos(slope), 0);
        assert_int_equal(run_for(world, 2, rates[variant / 3])->count, run == 0);
        assert_vec3_near(read_one(world, id).position, normal.x + run * cos(slope),
                         normal.y - run * sin(slope), 0, 1e-3);
        arc_world_destroy(world);
    }
}

TEST(a_ball_settles_in_a_groove) {
    const float steepness[] = {0.3f, 1, 5};
    for (uint32_t variant = 0; variant < 3 * RATES; variant++) {
        const float rise = steepness[variant % 3];
        arc_world *world = new_world(3);
        add_to_world(world, plane_through(V2(0, 0), V2(rise, 1)));
        add_to_world(world, plane_through(V2(0, 0), V2(-rise, 1)));
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0.1f);
        kind.restitution = 0.3f;
        const arc_id id = fire(world, add_kind(world, kind, GRAVITY, 0), V2(0.1f, 2), V(0, 0, 1));

        const event_log *log = run_for(world, 30, rates[variant / 3]);
        for (uint32_t i = 0; i < log->count; i++) {
            assert_int_equal(log->items[i].type, ARC_EVENT_BOUNCE);
        }
        assert_int_equal(run_for(world, 1, rates[variant / 3])->count, 0);
        assert_vec3_near(read_one(world, id).position, 0, 0.1 * hypot(rise, 1), 31, 1e-2);
        assert_vec3_near(read_one(world, id).velocity, 0, 0, 1, 1e-4);
        arc_world_destroy(world);
    }
}

TEST(the_contact_after_the_last_allowed_bounce_stops_it) {
    arc_world *world = world_with_ground(2);
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0);
    kind.max_bounces = 2;
    fire(world, add_kind(world, kind, GRAVITY, 0), V2(0, 1), V2(1, 0));
    const event_log *log = run_for(world, 5, 60);
    assert_int_equal(log->count, 3);
    assert_int_equal(log->items[1].type, ARC_EVENT_BOUNCE);
    assert_true(log->items[2].type == ARC_EVENT_HIT && log->items[2].ended);
    arc_world_destroy(world);
}

TEST(past_the_cap_on_contacts_the_rest_of_the_travel_is_dropped_and_reported) {
    arc_world *world = world_with_ground(2);
    add_to_world(world, plane_through(V2(0, 1), V2(0, -1)));
    const arc_id id = fire_ball(world, 0, V2(0, 0.5f), V2(1, 1000));
    const arc_events events = step(world, 1);
    assert_int_equal(events.count, ARC_MAX_CONTACTS + 1);
    assert_int_equal(events.items[ARC_MAX_CONTACTS].type, ARC_EVENT_JAMMED);
    assert_vec3_near(read_one(world, id).position, (ARC_MAX_CONTACTS + 0.5) / 1000, 1, 0, 1e-3);
    arc_world_destroy(world);
}

TEST(layers_and_the_shooter_are_passed_through) {
    arc_world *world = new_world(2);
    arc_collider ghost = sphere_at(V2(3, 0), 1);
    ghost.layer = 31;
    const arc_id shooter = add_to_world(world, sphere_at(V2(0, 0), 1));
    add_to_world(world, ghost);
    const arc_id target = add_to_world(world, sphere_at(V2(6, 0), 1));
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    kind.responses[31] = ARC_RESPONSE_IGNORE;
    arc_settings spawn;
    assert_ok(arc_settings_init(&spawn, sizeof spawn));
    spawn.ignore = shooter;
    assert_ok(arc_world_spawn(world, add_kind(world, kind, NO_GRAVITY, 0),
                              &(arc_launch){V2(0, 0), V2(10, 0), 0}, 1, &spawn, NULL));
    const event_log *log = run_for(world, 1, 60);
    assert_int_equal(log->count, 1);
    assert_int_equal(log->items[0].collider, target);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_bullet_stops_at_a_wall_of_no_thickness),
        cmocka_unit_test(a_seam_between_two_boxes_gives_one_true_bounce),
        cmocka_unit_test(a_ball_that_skims_a_floor_meets_no_seam),
        cmocka_unit_test(a_corner_sends_a_ball_straight_back),
        cmocka_unit_test(the_travel_left_after_a_bounce_is_kept),
        cmocka_unit_test(a_ball_glances_off_a_circle),
        cmocka_unit_test(a_slow_ball_does_not_stick),
        cmocka_unit_test(a_spawn_inside_a_collider_is_a_point_blank_hit),
        cmocka_unit_test(a_shot_from_the_ground_lands_where_the_true_curve_does_at_any_rate),
        cmocka_unit_test(a_ball_keeps_its_height_through_a_hundred_bounces),
        cmocka_unit_test(a_lossy_ball_rests_and_stays_until_its_floor_goes),
        cmocka_unit_test(a_slide_follows_coulombs_law),
        cmocka_unit_test(a_ball_settles_in_a_groove),
        cmocka_unit_test(the_contact_after_the_last_allowed_bounce_stops_it),
        cmocka_unit_test(past_the_cap_on_contacts_the_rest_of_the_travel_is_dropped_and_reported),
        cmocka_unit_test(layers_and_the_shooter_are_passed_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
