// One feature of weapons beside another, or beside a limit.
#include <time.h>

#include "support/weapons.h"

TEST(a_beam_ends_past_a_bound_that_does_not_wrap_and_not_past_one_that_does) {
    arc_world *world = new_wrapping_world(V2(-10, -10), V2(10, 10), ARC_WRAP_X);
    const arc_beam beam = beam_of(5);
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    kind.beam = &beam;
    const arc_id id = fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), V2(1, 0));
    assert_ok(arc_world_move_beams(world, &id, &V2(12, 0), NULL, 1));
    assert_int_equal(step(world, 0.1).count, 0);
    assert_ok(arc_world_move_beams(world, &id, &V2(0, 12), NULL, 1));
    const arc_events events = step(world, 0.1);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items->type, ARC_EVENT_OUT_OF_BOUNDS);
    assert_false(is_alive(world, id));
    arc_world_destroy(world);
}

TEST(a_predicted_fault_names_the_child_that_misfired) {
    arc_world *world = new_world(2);
    const arc_trigger again = trigger_on(ARC_ON_EXPIRY, 0, NULL);
    arc_kind kind = with_trigger(kind_that(ARC_RESPONSE_STOP, 0), &again);
    kind.lifetime = 0.01;
    add_kind(world, kind, NO_GRAVITY, 0);
    arc_child children[ARC_MAX_GENERATIONS];
    event_log log;
    arc_prediction prediction;
    arc_predicted result;
    assert_ok(arc_prediction_init(&prediction, sizeof prediction));
    prediction.children = children;
    prediction.child_capacity = ARC_MAX_GENERATIONS;
    prediction.events = log.items;
    prediction.event_capacity = LOG_CAPACITY;
    assert_ok(arc_world_predict(world, &prediction, &result));
    log.count = result.event_count;
    assert_int_equal(count_of(&log, ARC_EVENT_FAULT), 1);
    assert_int_equal(event_of(&log, ARC_EVENT_FAULT, 0)->projectile, ARC_MAX_GENERATIONS);
    arc_world_destroy(world);
}

// The comet's head passes x = 10 at 0.1 s and the mine at 0.14 s. A falling rock cuts its tail at
// x = 5 at about 0.18 s.
TEST(a_shot_whose_tail_is_stopped_meets_what_its_head_had_come_to_by_then) {
    arc_world *world = new_world(2);
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0.1f);
    kind.layer = 1;
    const uint32_t mines = add_kind(world, kind, NO_GRAVITY, 0);
    kind.layer = ARC_NO_LAYER;
    kind.responses[1] = ARC_RESPONSE_PIERCE;
    kind.tail = 1;
    const arc_id comet = fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), V2(100, 0));
    const arc_id near = fire(world, mines, V2(14.2f, 0), V2(0, 0));
    const arc_id far = fire(world, mines, V2(19.5f, 0), V2(0, 0));
    const arc_id rock = add_to_world(world, sphere_at(V2(5, 8.6f), 0.5f));
    assert_int_equal(step(world, 0.1).count, 0);
    move_to(world, rock, V2(5, -1.4f));
    const event_log *log = run_for(world, 0.1, 10);
    assert_int_equal(count_of(log, ARC_EVENT_INTERCEPTED), 1);
    assert_near(event_of(log, ARC_EVENT_INTERCEPTED, 0)->time, 0.04, 1e-6);
    assert_near(event_of(log, ARC_EVENT_HIT, 0)->time, 0.08, 1e-3);
    assert_true(!is_alive(world, comet) && !is_alive(world, near) && is_alive(world, far));
    arc_world_destroy(world);
}

TEST(a_wave_and_an_orbit_are_drawn_within_their_reach_after_any_step) {
    const arc_wave wave = wave_of(1, 777);
    const arc_orbit orbit = orbit_of(5555, 1);
    for (int power = 0; power <= 10; power++) {
        const double dt = pow(7, power);
        arc_world *world = new_world(2);
        arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
        kind.wave = &wave;
        fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), V2((float)(1 / dt), 0));
        kind.wave = NULL;
        kind.orbit = &orbit;
        arc_settings settings = plain_settings();
        settings.muzzle.x = 1;
        fire_with(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), V2(0, 0), settings);
        step(world, dt);
        arc_instances layout;
        assert_ok(arc_instances_init(&layout, sizeof layout));
        layout.stride = sizeof(arc_vec3);
        for (uint32_t i = 0; i < 20; i++) {
            arc_vec3 drawn;
            layout.fraction = (float)i / 20;
            assert_ok(arc_world_write_instances(world, i % 2, &layout, &drawn, 1, &(uint32_t){0}));
            assert_true(length_of(drawn) < (i % 2 ? 1.001 : 1.42));
        }
        arc_world_destroy(world);
    }
}

TEST(a_burst_reports_a_crowd_once_each_and_nearest_first_as_its_prediction_does) {
    arc_world *world = new_world(2);
    uint64_t seed = 1;
    arc_id crowd[400];
    for (uint32_t i = 400; i-- > 0;) {
        crowd[i] = add_to_world(world, sphere_at(random_direction(&seed, 2, 2 + i), 0.1f));
    }
    arc_trigger burst = trigger_on(ARC_ON_EXPIRY, ARC_NO_KIND, NULL);
    burst.burst_radius = 301.5f;
    arc_kind kind = with_trigger(kind_that(ARC_RESPONSE_IGNORE, 0), &burst);
    kind.lifetime = 0.01;
    fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), V2(0, 0));
    arc_event predicted[LOG_CAPACITY];
    arc_prediction prediction;
    arc_predicted result;
    assert_ok(arc_prediction_init(&prediction, sizeof prediction));
    prediction.events = predicted;
    prediction.event_capacity = LOG_CAPACITY;
    assert_ok(arc_world_predict(world, &prediction, &result));
    const event_log *log = run_for(world, 0.1, 10);
    assert_int_equal(count_of(log, ARC_EVENT_BURST), 300);
    assert_int_equal(result.event_count, log->count);
    for (uint32_t i = 0; i < 300; i++) {
        assert_int_equal(log->items[i].collider, crowd[i]);
        assert_int_equal(predicted[i].collider, crowd[i]);
    }
    arc_world_destroy(world);
}

// Each piece of its sweep would be halved to the limit, since it leaps from mirror to mirror.
TEST(a_beam_that_turns_for_an_hour_among_mirrors_does_bounded_work) {
    double seconds[2];
    for (int i = 0; i < 2; i++) {
        arc_world *world = new_world(2);
        uint64_t seed = 1;
        for (uint32_t n = 0; n < 12; n++) {
            add_to_world(world, sphere_at(random_direction(&seed, 2, 3 + n % 3), 1));
        }
        arc_beam beam = beam_of(100);
        beam.interval = ARC_FOREVER;
        arc_steering steering = steering_at(0);
        steering.turn_rate = 2;
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0);
        kind.beam = &beam;
        kind.steering = &steering;
        fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), V2(1, 0));
        const clock_t start = clock();
        assert_true(step(world, i ? 3600 : 1).count > 0);
        seconds[i] = (double)(clock() - start) / CLOCKS_PER_SEC;
        arc_world_destroy(world);
    }
    assert_true(seconds[1] < 30 * seconds[0]);
}

TEST(a_tail_that_is_removed_before_the_worlds_first_step_touches_nothing) {
    arc_world *world = new_world(2);
    arc_kind kind = kind_that(ARC_RESPONSE_SENSE, 1);
    kind.tail = 1;
    add_to_world(world, sphere_at(V2(0, 0), 1));
    const arc_id id = fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), V2(1, 0));
    assert_ok(arc_world_remove(world, &id, 1));
    assert_int_equal(step(world, 0.1).count, 0);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_ends_past_a_bound_that_does_not_wrap_and_not_past_one_that_does),
        cmocka_unit_test(a_predicted_fault_names_the_child_that_misfired),
        cmocka_unit_test(a_shot_whose_tail_is_stopped_meets_what_its_head_had_come_to_by_then),
        cmocka_unit_test(a_wave_and_an_orbit_are_drawn_within_their_reach_after_any_step),
        cmocka_unit_test(
            a_burst_reports_a_crowd_once_each_and_nearest_first_as_its_prediction_does),
        cmocka_unit_test(a_beam_that_turns_for_an_hour_among_mirrors_does_bounded_work),
        cmocka_unit_test(a_tail_that_is_removed_before_the_worlds_first_step_touches_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
