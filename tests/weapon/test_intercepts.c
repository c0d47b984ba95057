// Projectiles that shoot others down.
#include "support/weapons.h"

#define MISSILES 5

static uint32_t add_target(arc_world *world, arc_kind kind, arc_vec3 gravity) {
    kind.layer = MISSILES;
    return add_kind(world, kind, gravity, 0);
}

TEST(two_shots_that_cross_at_900_metres_a_second_meet_and_a_near_miss_does_not) {
    for (int misses = 0; misses < 2; misses++) {
        EACH_RATE (rate) {
            arc_world *world = new_world(3);
            const uint32_t rounds =
                add_kind(world, kind_that(ARC_RESPONSE_STOP, 0.01f), V2(0, -9.81f), 0);
            const uint32_t missiles =
                add_target(world, kind_that(ARC_RESPONSE_STOP, 0.04f), NO_GRAVITY);
            const float drop = 4.905f * 0.37f * 0.37f;
            const arc_id round =
                fire(world, rounds, V(-333, drop + (misses ? 0.06f : 0), 0), V(900, 0, 0));
            const arc_id missile = fire(world, missiles, V(0, 0, -333), V(0, 0, 900));
            const event_log *log = run_for(world, 1, *rate);
            assert_int_equal(log->count, misses ? 0 : 2);
            assert_int_equal(arc_world_count(world, ARC_ALL_KINDS), misses ? 2 : 0);
            if (!misses) {
                assert_true(event_of(log, ARC_EVENT_INTERCEPTED, 0)->collider == missile &&
                            log->items[0].ended);
                assert_true(event_of(log, ARC_EVENT_SHOT_DOWN, 0)->collider == round &&
                            log->items[1].ended);
                assert_near(log->items[1].time, 0.37 - 0.05 / (900 * sqrt(2)), 1e-6);
                assert_vec3_near(log->items[1].velocity, 0, 0, 900, 0.05);
            }
            arc_world_destroy(world);
        }
    }
}

TEST(the_earliest_meeting_wins_and_what_would_have_followed_it_does_not_happen) {
    arc_world *world = new_world(2);
    add_to_world(world, plane_through(V2(0, -8), V2(0, 1)));
    const uint32_t rounds = add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), NO_GRAVITY, 0);
    const arc_volley ring = volley_of(ARC_VOLLEY_RING, 3, 0, 0.1f);
    const arc_trigger triggers[] = {trigger_on(ARC_ON_HIT, rounds, NULL),
                                    trigger_on(ARC_ON_SHOT_DOWN, rounds, &ring)};
    arc_kind missile = with_trigger(kind_that(ARC_RESPONSE_STOP, 0.1f), triggers);
    missile.trigger_count = 2;
    fire(world, add_target(world, missile, NO_GRAVITY), V2(0, 0), V2(0, -10));
    const arc_id late = fire(world, rounds, V2(-6, -6), V2(10, 0));
    const arc_id early = fire(world, rounds, V2(3, -3), V2(-10, 0));
    const event_log *log = run_for(world, 1, 1);
    assert_int_equal(count_of(log, ARC_EVENT_HIT), 0);
    assert_int_equal(event_of(log, ARC_EVENT_TRIGGERED, 0)->part, 1);
    assert_true(is_alive(world, late) && !is_alive(world, early));
    assert_int_equal(arc_world_count(world, rounds), 4);
    arc_world_destroy(world);
}

TEST(two_that_wrap_hundreds_of_times_in_one_step_meet_on_time) {
    arc_world *world = new_wrapping_world(V2(-20, -0.7f), V2(20, 1.3f), ARC_WRAP_Y);
    const arc_kind ball = kind_that(ARC_RESPONSE_STOP, 0.1f);
    fire(world, add_kind(world, ball, NO_GRAVITY, 0), V2(-10, 0), V2(1, 40));
    fire(world, add_target(world, ball, NO_GRAVITY), V2(10, 0), V2(-1, 40));
    const arc_events events = step(world, 12);
    assert_int_equal(events.count, 2 * 198 + 2);
    assert_int_equal(events.items[events.count - 1].type, ARC_EVENT_SHOT_DOWN);
    assert_near(events.items[events.count - 1].time, 9.9, 1e-3);
    assert_int_equal(arc_world_count(world, ARC_ALL_KINDS), 0);
    arc_world_destroy(world);
}

TEST(a_wall_that_comes_first_saves_the_target_and_a_bounce_off_it_does_not) {
    for (arc_response response = ARC_RESPONSE_STOP; response <= ARC_RESPONSE_BOUNCE; response++) {
        arc_world *world = new_world(2);
        add_to_world(world, box_between(V2(5, -9), V2(5, 9)));
        const uint32_t missiles =
            add_target(world, kind_that(ARC_RESPONSE_IGNORE, 0.1f), NO_GRAVITY);
        const arc_id beyond = fire(world, missiles, V2(7, 7), V2(0, 0));
        const arc_id before = fire(world, missiles, V2(2, 8), V2(0, 0));
        fire(world, add_kind(world, kind_that(response, 0), NO_GRAVITY, 0), V2(0, 0), V2(10, 10));
        step(world, 1);
        assert_true(is_alive(world, beyond));
        assert_int_equal(is_alive(world, before), response == ARC_RESPONSE_STOP);
        arc_world_destroy(world);
    }
}

TEST(
    a_piercing_orbit_clears_all_that_it_meets_a_sensor_reports_once_and_a_shooters_own_are_spared) {
    arc_world *world = new_world(2);
    const uint32_t missiles = add_target(world, kind_that(ARC_RESPONSE_STOP, 0.05f), NO_GRAVITY);
    for (int i = 1; i < 6; i++) {
        fire_with(world, missiles, V2(3 * cosf((float)i), 3 * sinf((float)i)), V2(0, 0),
                  shot_by(i == 3 ? 7 : 8));
    }
    const arc_orbit orbit = orbit_of(6, 3);
    for (arc_response response = ARC_RESPONSE_SENSE; response >= ARC_RESPONSE_PIERCE;
         response -= 2) {
        arc_kind book = kind_that(response, 0.05f);
        book.orbit = &orbit;
        book.lifetime = 1;
        arc_settings settings = shot_by(7);
        settings.muzzle = V2(3, 0);
        fire_with(world, add_kind(world, book, NO_GRAVITY, 0), V2(0, 0), V2(0, 0), settings);
        assert_int_equal(count_of(run_for(world, 1, response == ARC_RESPONSE_SENSE ? 240 : 10),
                                  ARC_EVENT_INTERCEPTED),
                         4);
        assert_int_equal(arc_world_count(world, missiles), response == ARC_RESPONSE_SENSE ? 5 : 1);
    }
    arc_world_destroy(world);
}

TEST(two_kinds_that_are_each_others_targets_both_fall_and_a_fragment_can_shoot_one_down_at_once) {
    arc_world *world = new_world(2);
    const uint32_t red = add_target(world, kind_that(ARC_RESPONSE_PIERCE, 0.1f), NO_GRAVITY);
    const uint32_t blue = add_target(world, kind_that(ARC_RESPONSE_STOP, 0.1f), NO_GRAVITY);
    fire(world, red, V2(-1, 0), V2(5, 0));
    fire(world, blue, V2(1, 0), V2(-5, 0));
    assert_int_equal(count_of(run_for(world, 1, 1), ARC_EVENT_SHOT_DOWN), 2);

    const arc_volley dart = volley_of(ARC_VOLLEY_SINGLE, 1, 0, 10);
    const arc_trigger trigger = trigger_on(ARC_ON_EXPIRY, blue, &dart);
    arc_kind shell = with_trigger(kind_that(ARC_RESPONSE_IGNORE, 0), &trigger);
    shell.lifetime = 0.3;
    fire(world, add_kind(world, shell, NO_GRAVITY, 0), V2(0, 0), V2(10, 0));
    fire(world, red, V2(6, -6), V2(0, 10));
    assert_int_equal(count_of(run_for(world, 1, 1), ARC_EVENT_SHOT_DOWN), 2);
    assert_int_equal(arc_world_count(world, ARC_ALL_KINDS), 0);
    arc_world_destroy(world);
}

TEST(a_crowd_agrees_with_a_test_of_every_pair) {
    uint64_t seed = 1;
    arc_world *world = new_world(3);
    add_kind(world, kind_that(ARC_RESPONSE_SENSE, 0.2f), NO_GRAVITY, 0);
    add_target(world, kind_that(ARC_RESPONSE_IGNORE, 0.3f), NO_GRAVITY);
    static arc_launch shots[2][300];
    for (uint32_t i = 0; i < 600; i++) {
        arc_launch *shot = &shots[i % 2][i / 2];
        shot->position = random_in_box(&seed, 10);
        shot->velocity = random_direction(&seed, 3, i % 25 ? 4 : 100);
        fire(world, i % 2, shot->position, shot->velocity);
    }
    uint32_t expected = 0;
    for (uint32_t i = 0; i < 300 * 300; i++) {
        const arc_vec3 from =
            plus_scaled(shots[0][i % 300].position, shots[1][i / 300].position, -1);
        const arc_vec3 to = plus_scaled(plus_scaled(from, shots[0][i % 300].velocity, 1),
                                        shots[1][i / 300].velocity, -1);
        expected += length_of(from) > 0.5 &&
                    distance_to_segment((double[]){from.x, from.y, from.z},
                                        (double[]){to.x, to.y, to.z}, (double[]){0, 0, 0}) <= 0.5;
    }
    assert_true(expected > 20);
    assert_int_equal(run_for(world, 1, 4)->count, expected);
    arc_world_destroy(world);
}

#define CROWD 1500u

// Every one of them gets to the origin after about 0.01 s.
static void converge(arc_world *world, uint32_t kind, uint32_t count, uint64_t *seed) {
    for (uint32_t i = 0; i < count; i++) {
        const arc_vec3 from = random_direction(seed, 3, (float)random_between(seed, 1, 2));
        fire(world, kind, from, V(-100 * from.x, -100 * from.y, -100 * from.z));
    }
}

static uint32_t count_events(const arc_events *events, arc_event_type type, uint32_t kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < events->count; i++) {
        count += events->items[i].type == type && events->items[i].kind == kind;
    }
    return count;
}

TEST(two_crowds_that_meet_at_a_point_are_paired_off_alike_everywhere_in_little_memory) {
    for (int has_fuse = 0; has_fuse < 2; has_fuse++) {
        uint64_t first_hash = 0;
        EACH_ISA (isa) {
            counting_allocator counter;
            counting_allocator_init(&counter, 0);
            arc_world_options options = world_options(3);
            options.isa = isa;
            options.allocator = &counter.allocator;
            arc_world *world = NULL;
            assert_ok(arc_world_create(&options, &world));
            arc_trigger fuse = trigger_on(ARC_ON_HIT, ARC_NO_KIND, NULL);
            fuse.ends = 1;
            const arc_kind round = has_fuse
                                       ? with_trigger(kind_that(ARC_RESPONSE_PIERCE, 0.05f), &fuse)
                                       : kind_that(ARC_RESPONSE_STOP, 0.05f);
            const uint32_t rounds = add_kind(world, round, NO_GRAVITY, 0);
            const uint32_t missiles =
                add_target(world, kind_that(ARC_RESPONSE_STOP, 0.05f), NO_GRAVITY);
            uint64_t seed = 5;
            converge(world, rounds, CROWD, &seed);
            converge(world, missiles, CROWD + 7, &seed);
            const arc_events events = step(world, 1.0 / 60);
            assert_int_equal(count_events(&events, ARC_EVENT_INTERCEPTED, rounds), CROWD);
            assert_int_equal(count_events(&events, ARC_EVENT_SHOT_DOWN, missiles), CROWD);
            assert_true(arc_world_count(world, rounds) == 0 &&
                        arc_world_count(world, missiles) == 7);
            assert_true(counter.bytes_held < (size_t)CROWD * CROWD * 4); // a pair takes 16 bytes
            const uint64_t hash = hash_what_shows(world, 2, 0);
            first_hash = isa == ARC_ISA_SCALAR ? hash : first_hash;
            assert_int_equal(hash, first_hash);
            arc_world_destroy(world);
        }
    }
}

// The lance is paired with every missile, and is then shot down before it can reach any.
TEST(in_a_crowd_a_shot_that_falls_early_leaves_its_targets_to_others_and_a_sensor_still_reports) {
    arc_world *world = new_world(3);
    arc_kind lance = kind_that(ARC_RESPONSE_PIERCE, 0.05f);
    lance.layer = MISSILES + 1;
    arc_kind missile = kind_that(ARC_RESPONSE_IGNORE, 0.05f);
    arc_kind round = missile;
    arc_kind flak = missile;
    arc_kind radar = kind_that(ARC_RESPONSE_IGNORE, 0.5f);
    round.responses[MISSILES] = flak.responses[MISSILES + 1] = ARC_RESPONSE_STOP;
    radar.responses[MISSILES] = ARC_RESPONSE_SENSE;
    fire(world, add_kind(world, lance, NO_GRAVITY, 0), V(-9, 0, 0), V(900, 0, 0));
    fire(world, add_kind(world, flak, NO_GRAVITY, 0), V(-8, 0, 0), V(0, 0, 0));
    const uint32_t radars = add_kind(world, radar, NO_GRAVITY, 0);
    const uint32_t rounds = add_kind(world, round, NO_GRAVITY, 0);
    const uint32_t missiles = add_target(world, missile, NO_GRAVITY);
    fire(world, radars, V(0, 0, 0), V(0, 0, 0));
    for (int i = 0; i < 300; i++) {
        fire(world, rounds, V(0, 2, 0), V(0, -200, 0));
        fire(world, missiles, V(0, 0, 2), V(0, 0, -200));
    }
    const arc_events events = step(world, 1.0 / 60);
    assert_int_equal(count_events(&events, ARC_EVENT_INTERCEPTED, radars), 300);
    assert_int_equal(count_events(&events, ARC_EVENT_INTERCEPTED, rounds), 300);
    assert_int_equal(count_events(&events, ARC_EVENT_SHOT_DOWN, missiles), 300);
    assert_int_equal(arc_world_count(world, ARC_ALL_KINDS), 1);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_shots_that_cross_at_900_metres_a_second_meet_and_a_near_miss_does_not),
        cmocka_unit_test(the_earliest_meeting_wins_and_what_would_have_followed_it_does_not_happen),
        cmocka_unit_test(two_that_wrap_hundreds_of_times_in_one_step_meet_on_time),
        cmocka_unit_test(a_wall_that_comes_first_saves_the_target_and_a_bounce_off_it_does_not),
        cmocka_unit_test(
            a_piercing_orbit_clears_all_that_it_meets_a_sensor_reports_once_and_a_shooters_own_are_spared),
        cmocka_unit_test(
            two_kinds_that_are_each_others_targets_both_fall_and_a_fragment_can_shoot_one_down_at_once),
        cmocka_unit_test(a_crowd_agrees_with_a_test_of_every_pair),
        cmocka_unit_test(
            two_crowds_that_meet_at_a_point_are_paired_off_alike_everywhere_in_little_memory),
        cmocka_unit_test(
            in_a_crowd_a_shot_that_falls_early_leaves_its_targets_to_others_and_a_sensor_still_reports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
