// Settings of single projectiles, and redirecting, finding and clearing them.
#include "support/worlds.h"

static arc_world *world_with_wall(arc_response response, arc_id *wall) {
    arc_world *world = new_world(2);
    *wall = add_to_world(world, box_between(V2(5, -9), V2(5, 9)));
    add_kind(world, kind_that(response, 0.5f), V2(0, 0), 0);
    return world;
}

TEST(settings_replace_the_kinds_at_a_spawn_or_later) {
    for (int later = 0; later < 2; later++) {
        arc_id wall;
        arc_world *world = world_with_wall(ARC_RESPONSE_STOP, &wall);
        arc_settings settings = plain_settings();
        settings.lifetime = 0.3;
        settings.radius = 2;
        settings.time_scale = 0.5f;
        const uint32_t owned[] = {0, ARC_OWN_LIFETIME, ARC_OWN_RADIUS, ARC_OWN_TIME_SCALE,
                                  ARC_OWN_LIFETIME | ARC_OWN_TIME_SCALE};
        const double ends[2][5] = {{0.45, 0.3, 0.3, 0.9, 0.6}, {0.35, 0.2, 0.2, 0.7, 0.4}};
        for (int i = 0; i < 5; i++) {
            settings.own = owned[i];
            const arc_id id =
                fire_with(world, 0, V2(0, 0), V2(10, 0), later ? plain_settings() : settings);
            run_for(world, 0.1 * later, 60);
            assert_ok(arc_world_set(world, &id, (uint32_t)later, &settings));
            const event_log *log = run_for(world, 1, 60);
            assert_int_equal(log->count, 1);
            assert_int_equal(log->items[0].type, owned[i] & 1 ? ARC_EVENT_EXPIRED : ARC_EVENT_HIT);
            assert_near(log->items[0].time, ends[later][i], 1e-5);
        }
        arc_world_destroy(world);
    }
}

TEST(a_frozen_projectile_neither_moves_nor_ages_until_it_is_let_go) {
    arc_world *world = new_world(3);
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    kind.time_scale = 2;
    const arc_id id = fire(world, add_kind(world, kind, V2(0, -10), 0), V2(0, 0), V2(1, 0));
    arc_settings settings = plain_settings();
    settings.own = ARC_OWN_TIME_SCALE;
    settings.time_scale = 0;
    step(world, 0.25);
    assert_ok(arc_world_set(world, &id, 1, &settings));
    run_for(world, 1, 60);
    assert_near(read_one(world, id).age, 0.5, 0);
    assert_vec3_near(read_one(world, id).position, 0.5, -1.25, 0, 0);
    assert_ok(arc_world_set(world, &id, 1, NULL));
    step(world, 0.25);
    assert_near(read_one(world, id).age, 1, 0);
    assert_vec3_near(read_one(world, id).position, 1, -5, 0, 1e-6);
    arc_world_destroy(world);
}

TEST(an_age_is_flown_and_swept) {
    arc_id wall;
    arc_world *world = world_with_wall(ARC_RESPONSE_BOUNCE, &wall);
    arc_settings settings = plain_settings();
    settings.age = 0.75;
    const arc_id id = fire_with(world, 0, V2(0, 0), V2(10, 0), settings);
    move_to(world, wall, V2(9, 0)); // it had not moved yet when the shot reached it
    const arc_events events = step(world, 0.25);
    assert_int_equal(events.count, 1);
    assert_near(events.items[0].time, -0.3, 1e-6);
    assert_near(read_one(world, id).age, 1, 1e-9);
    assert_vec3_near(read_one(world, id).position, -1, 0, 0, 1e-5);

    settings.own = ARC_OWN_LIFETIME;
    settings.lifetime = 0.25;
    fire_with(world, 0, V2(0, 0), V2(10, 0), settings);
    const arc_event expiry = step(world, 0.25).items[0];
    assert_int_equal(expiry.type, ARC_EVENT_EXPIRED);
    assert_near(expiry.time, -0.5, 1e-9);
    assert_vec3_near(expiry.position, 2.5, 0, 0, 1e-6);
    arc_world_destroy(world);
}

TEST(a_parry_sends_a_shot_back_at_its_shooter) {
    arc_world *world = new_world(2);
    arc_settings settings = plain_settings();
    const arc_id shooter = settings.ignore = add_to_world(world, sphere_at(V2(0, 0), 1));
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0);
    const arc_id id = fire_with(world, 0, V2(0, 0), V2(5, 0), settings);
    assert_int_equal(run_for(world, 1, 60)->count, 0);
    assert_ok(arc_world_redirect(world, &id, &V2(-8, 0), 1));
    assert_ok(arc_world_set(world, &id, 1, NULL));
    const event_log *log = run_for(world, 1, 60);
    assert_true(log->count == 1 && log->items[0].collider == shooter);
    assert_near(log->items[0].time, 0.5, 1e-5);
    arc_world_destroy(world);
}

TEST(a_redirect_wakes_one_that_rests) {
    arc_world *world = new_world(2);
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    kind.rest_speed = 1;
    const arc_id id = fire(world, add_kind(world, kind, V2(0, 0), 2), V2(0, 0), V2(9, 0));
    assert_int_equal(run_for(world, 2, 240)->count, 1);
    assert_near(read_one(world, id).position.x, 4, 0.01);
    assert_ok(arc_world_redirect(world, &id, &V2(0, 9), 1));
    assert_int_equal(run_for(world, 2, 240)->count, 1);
    assert_vec3_near(read_one(world, id).position, 4, 4, 0, 0.01);
    arc_world_destroy(world);
}

#define CROWD 1500

TEST(finding_and_clearing_agree_with_a_brute_force) {
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 12; round++) {
        const uint32_t dimensions = 2 + round % 2;
        arc_world *world = new_world(dimensions);
        arc_area area;
        assert_ok(arc_area_init(&area, sizeof area));
        area.centre = random_in_box(&seed, 3);
        area.half_extents = round % 3 ? V(1, 2, 3) : V(0, 0, 0);
        area.radius = round % 3 == 1 ? 0 : 3;
        area.kind = round < 6 ? ARC_ALL_KINDS : 1;
        const arc_collider box = box_between(plus_scaled(area.centre, area.half_extents, -1),
                                             plus_scaled(area.centre, area.half_extents, 1));
        add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0);
        add_kind(world, kind_that(ARC_RESPONSE_STOP, 0.5f), V2(0, 0), 0);
        arc_id expected[CROWD];
        uint32_t inside = 0;
        for (uint32_t i = 0; i < CROWD; i++) {
            const uint32_t kind = i >= CROWD / 2;
            arc_settings settings = plain_settings();
            settings.own = i % 5 ? 0 : ARC_OWN_RADIUS;
            settings.radius = 2;
            const arc_vec3 at = random_in_box(&seed, 8);
            expected[inside] = fire_with(world, kind, at, V2(0, 0), settings);
            inside += (round < 6 || kind == 1) &&
                      distance_to_collider(&box, dimensions, (double[]){at.x, at.y, at.z}) <=
                          area.radius + (settings.own ? 2 : 0.5 * kind);
        }
        arc_id found[CROWD];
        uint32_t count;
        assert_status(arc_world_find(world, &area, found, 2, &count), ARC_BUFFER_TOO_SMALL);
        assert_int_equal(count, inside);
        assert_ok(arc_world_find(world, &area, found, CROWD, &count));
        assert_memory_equal(found, expected, inside * sizeof *found);
        assert_ok(arc_world_clear(world, &area, &count));
        assert_true(count == inside && !is_alive(world, expected[0]));
        assert_int_equal(step(world, 1).count, 0);
        assert_int_equal(arc_world_count(world, ARC_ALL_KINDS), CROWD - inside);
        assert_ok(arc_world_find(world, &area, NULL, 0, &count));
        arc_world_destroy(world);
    }
}

// Each makes one change to good input, and tries every call that takes it.
#define assert_settings_refused(change, status)                                                    \
    do {                                                                                           \
        arc_settings s = plain_settings();                                                         \
        (change);                                                                                  \
        assert_status(arc_world_spawn(world, 0, &(arc_launch){0}, 1, &s, NULL), status);           \
        assert_status(arc_world_set(world, ids, 1, &s), status);                                   \
    } while (0)

#define assert_area_refused(change, status)                                                        \
    do {                                                                                           \
        arc_area a = {.size = sizeof a, .radius = 9};                                              \
        (change);                                                                                  \
        assert_status(arc_world_find(world, &a, NULL, 0, &(uint32_t){0}), status);                 \
        assert_status(arc_world_clear(world, &a, NULL), status);                                   \
    } while (0)

#define assert_kind_refused(change, status)                                                        \
    do {                                                                                           \
        arc_kind k = kind_that(ARC_RESPONSE_STOP, 0);                                              \
        arc_steering s;                                                                            \
        assert_ok(arc_steering_init(&s, sizeof s));                                                \
        k.steering = &s;                                                                           \
        (change);                                                                                  \
        assert_status(arc_world_add_kind(world, &k, &(uint32_t){0}), status);                      \
        assert_status(arc_world_set_kind(world, 0, &k), status);                                   \
    } while (0)

TEST(bad_input_gets_its_status_and_changes_nothing) {
    arc_world *world = new_world(3);
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0);
    const arc_id ids[3] = {fire(world, 0, V2(0, 0), V2(1, 0)), fire(world, 0, V2(0, 0), V2(1, 0)),
                           99};
    uint64_t hashes[2];
    assert_ok(arc_world_hash(world, &hashes[0]));

    assert_settings_refused(s.size = 0, ARC_BAD_SIZE);
    assert_settings_refused(s.own = 2 * ARC_OWN_SPIN, ARC_UNKNOWN_OPTION);
    assert_settings_refused(s.age = -1, ARC_NEGATIVE_VALUE);
    assert_settings_refused(s.lifetime = NAN, ARC_NOT_A_NUMBER);
    assert_settings_refused(s.radius = -1, ARC_NEGATIVE_RADIUS);
    assert_settings_refused(s.time_scale = 1001, ARC_OUT_OF_RANGE);
    assert_settings_refused(s.target_point.z = INFINITY, ARC_INFINITE);
    assert_area_refused(a.size = 0, ARC_BAD_SIZE);
    assert_area_refused(a.kind = 1, ARC_UNKNOWN_KIND);
    assert_area_refused(a.centre.x = NAN, ARC_NOT_A_NUMBER);
    assert_area_refused(a.half_extents.y = -1, ARC_NEGATIVE_VALUE);
    assert_area_refused(a.radius = -1, ARC_NEGATIVE_RADIUS);
    assert_kind_refused(k.repeat = 2, ARC_UNKNOWN_OPTION);
    assert_kind_refused(k.responses[31] = ARC_RESPONSE_PENETRATE + 1, ARC_UNKNOWN_OPTION);
    assert_kind_refused(k.max_pierces = 65535, ARC_OUT_OF_RANGE);
    assert_kind_refused(k.time_scale = -1, ARC_OUT_OF_RANGE);
    assert_kind_refused(s.size = 0, ARC_BAD_SIZE);
    assert_kind_refused(s.acceleration = NAN, ARC_NOT_A_NUMBER);
    assert_kind_refused(s.min_speed = -1, ARC_NEGATIVE_VALUE);
    assert_kind_refused((s.min_speed = 2, s.max_speed = 1), ARC_OUT_OF_RANGE);
    assert_kind_refused(s.turn_axis.z = 0, ARC_ZERO_DIRECTION);
    assert_kind_refused(s.homing_rate = -1, ARC_NEGATIVE_VALUE);
    assert_kind_refused(s.target_point.x = 2e9f, ARC_TOO_LARGE);

    const arc_vec3 velocities[3] = {V2(7, 0), V2(NAN, 0), V2(0, 0)};
    assert_status(arc_world_redirect(world, ids, velocities, 2), ARC_NOT_A_NUMBER);
    assert_status(arc_world_redirect(world, ids, velocities, 3), ARC_STALE_ID);
    assert_status(arc_world_redirect(world, ids, NULL, 1), ARC_NULL_POINTER);
    assert_status(arc_world_set(world, ids, 3, NULL), ARC_STALE_ID);
    assert_status(arc_world_set(world, NULL, 1, NULL), ARC_NULL_POINTER);
    assert_status(arc_world_clear(world, NULL, NULL), ARC_NULL_POINTER);
    assert_status(arc_world_find(NULL, NULL, NULL, 0, &(uint32_t){0}), ARC_NULL_POINTER);

    assert_ok(arc_world_hash(world, &hashes[1]));
    assert_int_equal(hashes[0], hashes[1]);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_replace_the_kinds_at_a_spawn_or_later),
        cmocka_unit_test(a_frozen_projectile_neither_moves_nor_ages_until_it_is_let_go),
        cmocka_unit_test(an_age_is_flown_and_swept),
        cmocka_unit_test(a_parry_sends_a_shot_back_at_its_shooter),
        cmocka_unit_test(a_redirect_wakes_one_that_rests),
        cmocka_unit_test(finding_and_clearing_agree_with_a_brute_force),
        cmocka_unit_test(bad_input_gets_its_status_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
