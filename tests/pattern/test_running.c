// BulletML in a world: what the caller sets, what the world does to bullets, and the limits.
#include <stdlib.h>
#include <string.h>

#include "pattern/patterns.h"

#define FIRE_AT(degrees) "<fire>" DIRECTION("absolute", degrees) "<bullet/></fire>"
#define SPEED_UP(goal, term) "<changeSpeed>" SPEED(goal) TERM(term) "</changeSpeed>"

static const char *const curling =
    DOCUMENT(TOP(REPEAT("99", FIRE_WITH(TURN("relative", "$rand * 170", "25") SPEED_UP("3", "40")
                                            WAIT("30") FIRE_PLAIN) WAIT("7"))));

TEST(a_pattern_is_the_same_at_any_rate) {
    static const double rates[] = {0.5, 24, 50, 144, 240};
    arc_world *reference = world_running(curling);
    run_frames(reference, 120);
    arc_vec3 expected[31];
    const arc_projectile *bullets = expect_bullets(reference, 0, 31);
    for (int i = 0; i < 31; i++) {
        expected[i] = bullets[i].position;
    }
    for (size_t r = 0; r < 5; r++) {
        arc_world *world = world_running(curling);
        run_for(world, 2, rates[r]);
        bullets = expect_bullets(world, 0, 31);
        for (int i = 0; i < 31; i++) {
            assert_vec3_near(bullets[i].position, expected[i].x, expected[i].y, 0, 0.01);
        }
        const uint64_t hash = state_hash(world);
        step(world, 0);
        assert_true(state_hash(world) == hash);
        arc_world_destroy(world);
    }
    arc_world_destroy(reference);
}

static double value_of(const char *expression, uint64_t seed) {
    document text = {0};
    append(&text,
           DOCUMENT(TOP("<fire>" DIRECTION("absolute", "90") SPEED("%s") "<bullet/></fire>")),
           expression);
    arc_world *world = weightless_world(world_options(2), 1);
    arc_pattern_options options = own_coordinates();
    options.seed = seed;
    options.rank = 0.25;
    start_text(world, text.bytes, &options);
    run_frames(world, 1);
    const double value = expect_bullets(world, 0, 1)->velocity.x / 60;
    arc_world_destroy(world);
    free(text.bytes);
    return value;
}

TEST(expressions_follow_arithmetic) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"-(-2)", 2},
                 {"+3", 3},
                 {"7 % 4", 3},
                 {"-7 % 4", -3},
                 {"1.5e1", 15},
                 {"2 - 3 - 4", -5},
                 {"8 / 2 / 2 + 2 * 3", 8},
                 {"$10", 1},
                 {"8 * $rank", 2},
                 {"1 - ($rank - 2 * (1 + $rank))", 3.25}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_near(value_of(cases[i].text, 0), cases[i].value, 1e-5);
    }
}

TEST(rand_is_even_and_depends_on_the_seed_alone) {
    double mean = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        const double value = value_of("$rand", seed);
        assert_near(value, 0.5, 0.5);
        mean += value / 400;
    }
    assert_near(mean, 0.5, 0.05);
    assert_true(value_of("$rand", 1) == value_of("$rand", 1));
    assert_true(value_of("$rand", 1) != value_of("$rand", 2));
    assert_true(value_of("$rand - $rand", 1) != 0);
}

TEST(a_turn_leaves_the_previous_direction_alone) {
    arc_world *world = world_running(DOCUMENT(TOP(FIRE_AT("80") TURN(
        "absolute", "200", "5") "<fire>" DIRECTION("sequence", "10") "<bullet/></fire>")));
    run_frames(world, 1);
    assert_vec3_near(expect_bullets(world, 0, 2)[1].velocity, 60, 0, 0, 1e-4);
    arc_world_destroy(world);
}

TEST(references_to_nested_labels_and_top_actions_return) {
    arc_world *world = world_running(DOCUMENT(
        TOP("<action label='inner'>" FIRE_PLAIN
            "</action>" FIRE_PLAIN) "<action label='top2'><actionRef label='inner'/><actionRef "
                                    "label='top'/>" FIRE_PLAIN "</action>"));
    run_frames(world, 1);
    expect_bullets(world, 0, 6);
    arc_world_destroy(world);
}

TEST(the_caller_sets_plane_scale_position_target_kinds_and_action) {
    arc_world *world = weightless_world(world_options(3), 3);
    arc_pattern_options options = own_coordinates();
    options.up = V(0, 0, 5);
    options.right = V(-1, 0, 0.3f);
    options.scale = 0.5f;
    options.position = V(1, 2, 3);
    options.target = V(4, 50, 7);
    options.kind = 1;
    options.kinds = (uint32_t[]){2};
    options.kind_count = 1;
    options.action = "other";
    options.user = 9;
    start_text(world,
               DOCUMENT(TOP(FIRE_PLAIN) "<action label='other'>" FIRE_WITH(
                   SPEED_UP("2", "1")) "<fire><bullet label='aimed'/></fire></action>"),
               &options);
    run_frames(world, 4);
    expect_bullets(world, 0, 0);
    assert_vec3_near(expect_bullets(world, 1, 1)->position, 1 - 0.5 * (1 + 2 + 2), 2, 3, 1e-5);
    assert_vec3_near(expect_bullets(world, 2, 1)->position, 1 + 1.5 * 0.6, 2, 3 + 1.5 * 0.8, 1e-5);
    assert_int_equal(expect_bullets(world, 2, 1)->user, 9);
    arc_world_destroy(world);
}

TEST(position_target_and_rank_can_change_as_it_runs) {
    arc_world *world = weightless_world(world_options(2), 1);
    const arc_id id = start_text(
        world, DOCUMENT(TOP(WAIT("2") "<fire>" SPEED("$rank") "<bullet/></fire>")), NULL);
    run_frames(world, 2);
    assert_ok(arc_world_move_emitter(world, id, &V2(10, 10), NULL));
    assert_ok(arc_world_aim_emitter(world, id, &V2(10, 30), NULL));
    assert_ok(arc_world_rank_emitter(world, id, 0.75));
    run_frames(world, 2);
    assert_vec3_near(expect_bullets(world, 0, 1)->position, 10, 10.75, 0, 1e-5);
    assert_status(arc_world_rank_emitter(world, id, 1), ARC_STALE_ID);
    arc_world_destroy(world);
}

TEST(a_turned_pattern_turns_its_own_shots_but_not_aimed_ones_or_its_bullets) {
    const char *text =
        DOCUMENT(TOP(FIRE_AT("0") FIRE_PLAIN FIRE_AT("90") WAIT("2") "<fire>" DIRECTION(
            "sequence", "0") "<bullet><action>" FIRE_AT("0") "</action></bullet></fire>"));
    arc_world *world = weightless_world(world_options(2), 1);
    const arc_id id = start_text(world, text, NULL);
    assert_ok(arc_world_aim_emitter(world, id, &V2(0, -9), NULL));
    assert_ok(arc_world_turn_pattern(world, id, &V2(5, 0)));
    run_frames(world, 1);
    assert_status(arc_world_turn_pattern(world, id, &V2(0, 0)), ARC_ZERO_DIRECTION);
    assert_ok(arc_world_turn_pattern(world, id, &V2(0, -1)));

    static uint8_t snapshot[8192];
    uint32_t size = 0;
    assert_ok(arc_world_save(world, snapshot, sizeof snapshot, &size));
    assert_ok(arc_world_turn_pattern(world, id, &V2(0, 1)));
    assert_ok(arc_world_restore(world, snapshot, size));
    run_frames(world, 5);
    const arc_projectile *shots = expect_bullets(world, 0, 5);
    const arc_vec3 expected[] = {V2(60, 0), V2(0, -60), V2(0, -60), V2(-60, 0), V2(0, 60)};
    for (int i = 0; i < 5; i++) {
        assert_vec3_near(shots[i].velocity, expected[i].x, expected[i].y, 0, 1e-4);
    }
    arc_world_destroy(world);
}

TEST(a_paused_pattern_goes_on_from_where_it_was_even_through_a_snapshot) {
    const char *text = DOCUMENT(TOP(TURN("absolute", "90", "40") SPEED_UP("2", "30") REPEAT(
        "6", "<fire>" SPEED("0") "<bullet/></fire>" WAIT("7"))));
    arc_world *reference = weightless_world(world_options(2), 1);
    start_text(reference, text, NULL);
    run_frames(reference, 60);
    arc_projectile expected[6];
    memcpy(expected, expect_bullets(reference, 0, 6), sizeof expected);

    arc_world *world = weightless_world(world_options(2), 1);
    const arc_id id = start_text(world, text, NULL);
    run_frames(world, 10);
    assert_status(arc_world_pause_pattern(world, id, 2), ARC_UNKNOWN_OPTION);
    assert_ok(arc_world_pause_pattern(world, id, 1));
    run_frames(world, 100);
    static uint8_t snapshot[8192];
    uint32_t size = 0;
    assert_ok(arc_world_save(world, snapshot, sizeof snapshot, &size));
    assert_ok(arc_world_pause_pattern(world, id, 0));
    assert_ok(arc_world_restore(world, snapshot, size));
    run_frames(world, 300);
    expect_bullets(world, 0, 2);
    assert_ok(arc_world_pause_pattern(world, id, 0));
    run_frames(world, 50);
    const arc_projectile *shots = expect_bullets(world, 0, 6);
    assert_true(expected[5].position.x > 10);
    for (int i = 0; i < 6; i++) {
        assert_vec3_near(shots[i].position, expected[i].position.x, expected[i].position.y, 0, 0);
    }
    arc_world_destroy(world);
    arc_world_destroy(reference);
}

static arc_world *walled_world(arc_response response, const char *text) {
    arc_world *world = new_world(2);
    add_kind(world, kind_that(response, 0), V2(0, 0), 0);
    add_to_world(world, plane_through(V2(10.5f, 0), V2(-1, 0)));
    start_text(world, text, NULL);
    return world;
}

TEST(a_script_goes_on_from_a_bounce_and_ends_with_its_bullet) {
    static const char *const text = DOCUMENT(TOP(FIRE_WITH(
        SPEED_UP("3", "20") WAIT("20") "<fire>" DIRECTION("relative", "90") "<bullet/></fire>")));
    arc_world *world = walled_world(ARC_RESPONSE_BOUNCE, text);
    assert_int_equal(run_for(world, 1, 60)->count, 1);
    const arc_projectile *bullets = expect_bullets(world, 0, 2);
    assert_vec3_near(bullets[0].velocity, -180, 0, 0, 1e-3);
    assert_vec3_near(bullets[1].velocity, 0, 60, 0, 1e-3);
    arc_world_destroy(world);

    world = walled_world(ARC_RESPONSE_STICK, text);
    assert_int_equal(run_for(world, 0.25, 60)->count, 1);
    assert_int_equal(expect_bullets(world, 0, 1)->activity, ARC_STUCK);
    arc_world_destroy(world);

    world = walled_world(ARC_RESPONSE_STOP, text);
    const event_log *log = run_for(world, 1, 60);
    assert_int_equal(log->count, 1);
    assert_int_equal(log->items[0].type, ARC_EVENT_HIT);
    expect_bullets(world, 0, 0);
    arc_world_destroy(world);
}

// Removing bullets at random breaks up the rows that are steered together, and moves the rest.
TEST(removing_some_bullets_leaves_the_rest_on_their_courses) {
    static const char *const text = DOCUMENT(TOP(
        REPEAT("40", REPEAT("37", FIRE_WITH(WAIT("$rand * 9") TURN(
                                      "sequence", "$rand * 4", "30 + $rand * 50"))) WAIT("1"))));
    arc_world *whole = world_running(text);
    arc_world *thinned = world_running(text);
    uint64_t seed = 3;
    uint32_t count = 0;
    for (int frame = 0; frame < 100; frame++) {
        run_frames(whole, 1);
        run_frames(thinned, 1);
        for (int i = 0; i < 10; i++) {
            const arc_projectile *bullets = bullets_of(thinned, 0, &count);
            assert_ok(arc_world_remove(thinned, &bullets[random_bits(&seed) % count].id, 1));
        }
    }
    const arc_projectile *bullets = expect_bullets(thinned, 0, 480);
    for (uint32_t i = 0; i < 480; i++) {
        const arc_vec3 expected = read_one(whole, bullets[i].id).position;
        assert_vec3_near(bullets[i].position, expected.x, expected.y, 0, 0);
    }
    arc_world_destroy(whole);
    arc_world_destroy(thinned);
}

TEST(vanishing_raises_events_in_order) {
    arc_world *world = world_running(
        DOCUMENT(TOP(REPEAT("100", FIRE_WITH(REPEAT("2", WAIT("1 + $rand * 3")) "<vanish/>")))));
    uint32_t total = 0;
    for (int i = 0; i < 3; i++) {
        const arc_events events = step(world, 3.0 / 60);
        for (uint32_t e = 0; e < events.count; e++, total++) {
            const arc_event *event = &events.items[e];
            assert_true(event->type == ARC_EVENT_EXPIRED && event->ended);
            assert_true(e == 0 || event->projectile > event[-1].projectile);
            assert_vec3_near(event->position, 3 * i + event->time * 60 - 1, 0, 0, 1e-4);
        }
    }
    assert_int_equal(total, 100);
    arc_world_destroy(world);
}

TEST(a_pattern_stops_with_or_without_its_scripts_and_bullets) {
    const uint32_t left[] = {1 + 3 + 3, 1 + 3, 1};
    for (arc_stop_mode mode = ARC_STOP_EMITTER; mode <= ARC_STOP_BULLETS; mode++) {
        arc_world *world = weightless_world(world_options(2), 1);
        const arc_id id = start_text(world, curling, NULL);
        run_frames(world, 10);
        fire(world, 0, V2(0, 0), V2(1, 0));
        run_frames(world, 10);
        assert_ok(arc_world_stop_emitter(world, id, mode));
        run_frames(world, 100);
        expect_bullets(world, 0, left[mode]);
        arc_emitter emitter;
        assert_status(arc_world_read_emitter(world, id, &emitter), ARC_STALE_ID);
        arc_world_destroy(world);
    }
}

TEST(a_result_that_is_not_finite_stops_that_script_alone) {
    arc_world *world = world_running(DOCUMENT(
        TOP(FIRE_WITH("\n  " WAIT("1 / ($rank - 0.5)") "<vanish/>") WAIT("3") FIRE_PLAIN)));
    run_frames(world, 1);
    const arc_events events = step(world, 1.0 / 60);
    const arc_emitter_fault fault = expect_fault(world, ARC_BAD_RESULT, "finite");
    assert_int_equal(fault.cause.line, 2);
    assert_int_equal(fault.cause.column, 3);
    assert_int_equal(events.items[0].projectile, expect_bullets(world, 0, 1)->id);
    assert_int_equal(fault.projectile, events.items[0].projectile);
    run_frames(world, 2);
    expect_bullets(world, 0, 2);
    arc_world_destroy(world);
}

TEST(a_huge_count_means_for_ever) {
    arc_world *world = world_running(DOCUMENT(TOP(REPEAT(
        "1e30", FIRE_WITH(TURN("relative", "90", "1e30") WAIT("1e30") "<vanish/>") WAIT("1")))));
    assert_int_equal(run_for(world, 5, 60)->count, 0);
    assert_vec3_near(expect_bullets(world, 0, 300)->position, 299, 0, 0, 1e-3);
    arc_world_destroy(world);
}

static void expect_halt(const char *text, arc_status status, const char *limit) {
    arc_world_options options = world_options(2);
    options.max_projectiles = 200000;
    arc_world *world = weightless_world(options, 1);
    const arc_id id = start_text(world, text, NULL);
    for (int frame = 0; frame < 100 && step(world, 1.0 / 60).count == 0; frame++) {
    }
    assert_int_equal(expect_fault(world, status, limit).emitter, id);
    arc_emitter emitter;
    assert_status(arc_world_read_emitter(world, id, &emitter), ARC_STALE_ID);
    arc_world_destroy(world);
}

TEST(runaway_patterns_meet_a_named_limit) {
    expect_halt(DOCUMENT(TOP("<actionRef label='top'/>")), ARC_TOO_MUCH_WORK, "limit of 2000000");
    expect_halt(DOCUMENT(TOP(REPEAT("1e9", REPEAT("1e9", "")))), ARC_TOO_MUCH_WORK, "max_work");
    expect_halt(DOCUMENT(TOP(REPEAT("1e9", FIRE_PLAIN))), ARC_FULL, "limit of 200000 projectiles");
    expect_halt(DOCUMENT(TOP(REPEAT("2", FIRE_WITH("<actionRef label='top'/>")))),
                ARC_TOO_MANY_SCRIPTS, "limit of 100000");

    document deep = {0};
    append(&deep, "<bulletml>");
    for (int i = 0; i < 200; i++) {
        append(
            &deep,
            "<action label='top%d'><actionRef label='top%d'><param>1</param></actionRef></action>",
            i, i + 1);
    }
    append(&deep, "<action label='top200'/></bulletml>");
    expect_halt(deep.bytes, ARC_NESTED_TOO_DEEP, "limit of 256");
    free(deep.bytes);
}

TEST(recursion_that_waits_runs_for_ever_but_one_step_is_bounded) {
    arc_world *world =
        world_running(DOCUMENT(TOP(FIRE_PLAIN WAIT("1") "<actionRef label='top'/>")));
    assert_status(arc_world_step(world, ARC_MAX_PATTERN_STEP + 1), ARC_TOO_LARGE);
    assert_int_equal(step(world, ARC_MAX_PATTERN_STEP).count, 0);
    expect_bullets(world, 0, 3600);
    arc_world_destroy(world);
}

TEST(nothing_allocates_in_steady_state) {
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    arc_world_options options = world_options(2);
    options.allocator = &counter.allocator;
    arc_world *world = weightless_world(options, 1);
    for (int i = 0; i < 2; i++) {
        start_text(world,
                   DOCUMENT(TOP(REPEAT("1e6", FIRE_WITH(SPEED_UP("2", "9") WAIT("20") "<vanish/>")
                                                  WAIT("1")))),
                   NULL);
    }
    run_frames(world, 500);
    const uint32_t requests = counter.requests;
    run_frames(world, 5000);
    assert_int_equal(counter.requests, requests);
    arc_world_destroy(world);
    assert_int_equal(counter.bytes_held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pattern_is_the_same_at_any_rate),
        cmocka_unit_test(expressions_follow_arithmetic),
        cmocka_unit_test(rand_is_even_and_depends_on_the_seed_alone),
        cmocka_unit_test(a_turn_leaves_the_previous_direction_alone),
        cmocka_unit_test(references_to_nested_labels_and_top_actions_return),
        cmocka_unit_test(the_caller_sets_plane_scale_position_target_kinds_and_action),
        cmocka_unit_test(position_target_and_rank_can_change_as_it_runs),
        cmocka_unit_test(a_turned_pattern_turns_its_own_shots_but_not_aimed_ones_or_its_bullets),
        cmocka_unit_test(a_paused_pattern_goes_on_from_where_it_was_even_through_a_snapshot),
        cmocka_unit_test(a_script_goes_on_from_a_bounce_and_ends_with_its_bullet),
        cmocka_unit_test(removing_some_bullets_leaves_the_rest_on_their_courses),
        cmocka_unit_test(vanishing_raises_events_in_order),
        cmocka_unit_test(a_pattern_stops_with_or_without_its_scripts_and_bullets),
        cmocka_unit_test(a_result_that_is_not_finite_stops_that_script_alone),
        cmocka_unit_test(a_huge_count_means_for_ever),
        cmocka_unit_test(runaway_patterns_meet_a_named_limit),
        cmocka_unit_test(recursion_that_waits_runs_for_ever_but_one_step_is_bounded),
        cmocka_unit_test(nothing_allocates_in_steady_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
