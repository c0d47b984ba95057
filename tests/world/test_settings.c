// Changing one setting, and asking after ids that may have gone.
#include "support/worlds.h"

static arc_settings settings_of(const arc_world *world, arc_id id) {
    arc_settings settings = plain_settings();
    assert_ok(arc_world_read_settings(world, id, &settings));
    return settings;
}

TEST(each_call_changes_its_own_setting_and_keeps_the_rest) {
    arc_world *world = new_world(3);
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0);
    const arc_id ids[] = {fire(world, 0, V2(0, 0), V2(1, 0)), fire(world, 0, V2(0, 0), V2(1, 0))};
    arc_settings expected = plain_settings();
    for (int call = 0; call < 12; call++) {
        const float value = (float)(call + 2);
        if (call % 6 == 0) {
            assert_ok(arc_world_set_ignore(world, ids, 1, expected.ignore = (arc_id)value));
        } else if (call % 6 == 1) {
            assert_ok(arc_world_set_lifetime(world, ids, 1, expected.lifetime = value));
            expected.own |= ARC_OWN_LIFETIME;
        } else if (call % 6 == 2) {
            assert_ok(arc_world_set_radius(world, ids, 1, expected.radius = value));
            expected.own |= ARC_OWN_RADIUS;
        } else if (call % 6 == 3) {
            assert_ok(arc_world_set_time_scale(world, ids, 1, expected.time_scale = value));
            expected.own |= ARC_OWN_TIME_SCALE;
        } else if (call % 6 == 4) {
            assert_ok(arc_world_set_target(world, ids, 1, expected.target = (arc_id)value));
            expected.target_point = V2(0, 0);
            expected.own |= ARC_OWN_TARGET;
        } else {
            expected.target = ARC_TARGET_POINT;
            expected.target_point = V(value, 1, 2);
            assert_ok(arc_world_set_target_point(world, ids, 1, &expected.target_point));
        }
        const arc_settings read = settings_of(world, ids[0]);
        assert_memory_equal(&read, &expected, sizeof read);
        assert_int_equal(settings_of(world, ids[1]).own, 0);
    }
    assert_status(arc_world_set_radius(world, ids, 2, -1), ARC_NEGATIVE_RADIUS);
    assert_status(arc_world_set_radius(world, (arc_id[]){ids[1], 99}, 2, 1), ARC_STALE_ID);
    assert_int_equal(settings_of(world, ids[1]).own, 0);
    arc_world_destroy(world);
}

TEST(a_new_lifetime_keeps_the_ignored_shooter) {
    arc_world *world = new_world(2);
    arc_settings settings = plain_settings();
    settings.ignore = add_to_world(world, sphere_at(V2(0, 0), 1));
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0);
    const arc_id id = fire_with(world, 0, V2(0, 0), V2(1, 0), settings);
    assert_ok(arc_world_set_lifetime(world, &id, 1, 0.5));
    const event_log *log = run_for(world, 1, 60);
    assert_int_equal(log->count, 1);
    assert_int_equal(log->items[0].type, ARC_EVENT_EXPIRED);
    assert_near(log->items[0].time, 0.5, 1e-9);
    arc_world_destroy(world);
}

TEST(the_living_of_a_batch_can_be_told_and_removed) {
    arc_world *world = new_world(2);
    const arc_id wall = add_to_world(world, plane_through(V2(1, 0), V2(-1, 0)));
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0);
    const arc_id spent = fire(world, 0, V2(0, 0), V2(2, 0));
    const arc_id flying = fire(world, 0, V2(0, 0), V2(-2, 0));
    const arc_id spared = fire(world, 0, V2(0, 0), V2(-2, 0));
    step(world, 1);
    assert_false(arc_world_is_alive(world, spent) || arc_world_is_alive(world, UINT64_MAX) ||
                 arc_world_is_alive(NULL, flying));
    assert_true(arc_world_is_alive(world, flying));
    uint32_t removed;
    assert_ok(arc_world_remove_alive(world, (arc_id[]){spent, flying, 0, flying}, 4, &removed));
    assert_int_equal(removed, 1);
    assert_true(!arc_world_is_alive(world, flying) && arc_world_is_alive(world, spared));

    assert_true(arc_scene_has(arc_world_scene(world), wall));
    assert_ok(arc_scene_remove(arc_world_scene(world), &wall, 1));
    assert_false(arc_scene_has(arc_world_scene(world), wall) || arc_scene_has(NULL, wall));
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_call_changes_its_own_setting_and_keeps_the_rest),
        cmocka_unit_test(a_new_lifetime_keeps_the_ignored_shooter),
        cmocka_unit_test(the_living_of_a_batch_can_be_told_and_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
