// Children, bursts and fuses.
#include <string.h>

#include "support/weapons.h"

#define EARTH V2(0, -10)

static uint32_t add_fragments(arc_world *world, arc_response response, float radius) {
    return add_kind(world, kind_that(response, radius), NO_GRAVITY, 0);
}

typedef struct worked_birth {
    uint32_t on;
    double interval;
    double near_distance;
    double time; // of a shell that leaves (0, 2) at (7, 9), between a floor and a wall at x = 30
    double x, y;
} worked_birth;

TEST(children_are_born_at_the_same_place_and_time_at_any_frame_rate) {
    const double lands = (9 + sqrt(81 + 40)) / 10;
    const worked_birth births[] = {
        {ARC_ON_APEX, 0, 0, 0.9, 6.3, 6.05},
        {ARC_ON_BOUNCE, 0, 0, lands, 7 * lands, 0},
        {0, 1.37, 0, 1.37, 9.59, 2 + 9 * 1.37 - 5 * 1.37 * 1.37},
        {0, 0, 22.3, 1.1, 7.7, 5.85},
        {ARC_ON_EXPIRY, 0, 0, 2.37, 7 * 2.37, 11 * 0.37 - 5 * 0.37 * 0.37}};
    for (size_t b = 0; b < sizeof births / sizeof *births; b++) {
        EACH_RATE (rate) {
            arc_world *world = new_world(2);
            add_to_world(world, plane_through(V2(0, 0), V2(0, 1)));
            add_to_world(world, on_layer(plane_through(V2(30, 0), V2(-1, 0)), 1));
            const arc_volley ring = volley_of(ARC_VOLLEY_RING, 4, 0, 3);
            arc_trigger trigger =
                trigger_on(births[b].on, add_fragments(world, ARC_RESPONSE_IGNORE, 0), &ring);
            trigger.interval = births[b].interval;
            trigger.near_distance = (float)births[b].near_distance;
            trigger.near_layers = births[b].near_distance > 0 ? 2 : 0;
            trigger.ends = 1;
            arc_kind shell = with_trigger(kind_that(ARC_RESPONSE_BOUNCE, 0), &trigger);
            shell.lifetime = 2.37;
            const arc_id id = fire(world, add_kind(world, shell, EARTH, 0), V2(0, 2), V2(7, 9));
            const event_log *log = run_for(world, 3, *rate);
            assert_int_equal(count_of(log, ARC_EVENT_TRIGGERED), 1);
            assert_near(event_of(log, ARC_EVENT_TRIGGERED, 0)->time, births[b].time, 2e-5);
            assert_true(log->items[log->count - 1].ended && !is_alive(world, id));
            arc_id children[4];
            assert_int_equal(list_kind(world, 0, children, 4), 4);
            for (int i = 0; i < 4; i++) {
                const arc_projectile child = read_one(world, children[i]);
                assert_near(child.age, 3 - births[b].time, 2e-5);
                assert_vec3_near(plus_scaled(child.position, child.velocity, -child.age),
                                 births[b].x, births[b].y, 0, 3e-4);
            }
            arc_world_destroy(world);
        }
    }
}

TEST(children_hit_things_in_the_step_that_bears_them_and_among_moving_colliders) {
    arc_world *world = new_world(2);
    const arc_id target = add_to_world(world, sphere_at(V2(20, -10), 0.1f));
    const arc_volley dart = volley_of(ARC_VOLLEY_SINGLE, 1, 0, 40);
    const arc_trigger trigger =
        trigger_on(ARC_ON_EXPIRY, add_fragments(world, ARC_RESPONSE_STOP, 0), &dart);
    arc_kind shell = with_trigger(kind_that(ARC_RESPONSE_STOP, 0), &trigger);
    shell.lifetime = 0.25;
    fire(world, add_kind(world, shell, NO_GRAVITY, 0), V2(0, 0), V2(40, 0));
    move_to(world, target, V2(20, 10));
    const event_log *log = run_for(world, 1, 1);
    assert_int_equal(event_of(log, ARC_EVENT_HIT, 0)->collider, target);
    assert_near(event_of(log, ARC_EVENT_HIT, 0)->time, 0.5 - 0.1 / sqrt(2000), 1e-6);
    assert_int_equal(arc_world_count(world, ARC_ALL_KINDS), 0);
    arc_world_destroy(world);
}

TEST(they_face_as_told_and_inherit_velocity_user_owner_and_target) {
    const arc_vec3 expected[] = {V2(3 + 1.5f, 4 - 2), V2(1.5f, 5 - 2), V2(3 + 1.5f, 4 - 2)};
    for (arc_facing facing = ARC_FACING_HEADING; facing <= ARC_FACING_REFLECTION; facing++) {
        arc_world *world = new_world(2);
        const arc_id floor = add_to_world(world, plane_through(V2(0, 0), V2(0, 1)));
        const arc_volley dart = volley_of(ARC_VOLLEY_SINGLE, 1, 0, 5);
        arc_trigger trigger =
            trigger_on(ARC_ON_HIT, add_fragments(world, ARC_RESPONSE_STOP, 0), &dart);
        trigger.facing = facing;
        trigger.inherit = 0.5f;
        arc_settings settings = aimed_at(floor);
        settings.ignore = 77;
        const uint32_t kind =
            add_kind(world, with_trigger(kind_that(ARC_RESPONSE_STOP, 0), &trigger), NO_GRAVITY, 0);
        assert_ok(arc_world_spawn(world, kind, &(arc_launch){V2(0, 1), V2(3, -4), 1234}, 1,
                                  &settings, NULL));
        step(world, 1);
        arc_id child;
        assert_int_equal(list_kind(world, 0, &child, 1), 1);
        assert_vec3_near(read_one(world, child).velocity, expected[facing].x,
                         facing ? expected[facing].y : 6, 0, 1e-5);
        assert_int_equal(read_one(world, child).user, 1234);
        assert_ok(arc_world_read_settings(world, child, &settings));
        assert_true(settings.ignore == 77 && settings.target == floor);
        arc_world_destroy(world);
    }
}

TEST(fragments_neither_hit_nor_pass_the_surface_that_their_parent_struck) {
    EACH_CASE (trial, share_of(100, 3000)) {
        uint64_t seed = case_seed(1, trial);
        arc_world *world = new_world(3);
        arc_collider wall = box_between(V(-50, 0, -50), V(50, 0, 50));
        wall.position = random_in_box(&seed, 100);
        wall.rotation = random_turn(&seed, 3, 0.5);
        add_to_world(world, wall);
        arc_volley ball = volley_of(ARC_VOLLEY_RING, 16, 0, 10);
        ball.cone_spread = 6;
        const arc_trigger trigger = trigger_on(
            ARC_ON_HIT, add_fragments(world, ARC_RESPONSE_STOP, 0.2f * (float)(trial % 3)), &ball);
        const uint32_t kind = add_kind(
            world, with_trigger(kind_that(ARC_RESPONSE_STOP, 0.1f * (float)(trial % 2)), &trigger),
            NO_GRAVITY, 0);
        fire(world, kind, plus_scaled(wall.position, V2(0, 1), 10),
             plus_scaled(V2(0, -30), random_in_box(&seed, 5), 1));
        const event_log *log = run_for(world, 1, 30);
        assert_int_equal(count_of(log, ARC_EVENT_HIT), 1);
        arc_id children[16];
        assert_int_equal(list_kind(world, 0, children, 16), 16);
        for (int i = 0; i < 16; i++) {
            const arc_vec3 at = read_one(world, children[i]).position;
            double local[3];
            to_collider_frame(&wall, 3, (double[]){at.x, at.y, at.z}, local);
            assert_true(local[1] > 0);
        }
        arc_world_destroy(world);
    }
}

TEST(a_split_shot_goes_through_the_body_that_it_struck_and_hits_the_next) {
    for (arc_response response = ARC_RESPONSE_STOP; response <= ARC_RESPONSE_PIERCE;
         response += 2) {
        arc_world *world = new_world(2);
        arc_collider part = sphere_at(V2(5, 0), 1);
        part.group = 4;
        add_to_world(world, part);
        part.position = V2(6.5f, 0);
        add_to_world(world, part);
        const arc_id next = add_to_world(world, sphere_at(V2(12, 0), 1));
        const arc_volley dart = volley_of(ARC_VOLLEY_SINGLE, 1, 0, 20);
        arc_trigger trigger = trigger_on(ARC_ON_HIT, add_fragments(world, response, 0.05f), &dart);
        trigger.through_layers = response == ARC_RESPONSE_STOP;
        fire(world,
             add_kind(world, with_trigger(kind_that(ARC_RESPONSE_STOP, 0.5f), &trigger), NO_GRAVITY,
                      0),
             V2(0, 0), V2(20, 0));
        const event_log *log = run_for(world, 1, 60);
        assert_int_equal(count_of(log, ARC_EVENT_HIT), 2);
        assert_int_equal(event_of(log, ARC_EVENT_HIT, 1)->collider, next);
        arc_world_destroy(world);
    }
}

TEST(a_grenade_at_rest_fires_out_of_the_slope_that_it_lies_on) {
    arc_world *world = new_world(2);
    add_to_world(world, plane_through(V2(0, 0), V2(0.28f, 0.96f)));
    const arc_volley dart = volley_of(ARC_VOLLEY_SINGLE, 1, 0, 25);
    arc_trigger trigger =
        trigger_on(ARC_ON_REST, add_fragments(world, ARC_RESPONSE_STOP, 0.5f), &dart);
    trigger.facing = ARC_FACING_NORMAL;
    arc_kind grenade = with_trigger(kind_that(ARC_RESPONSE_BOUNCE, 0.1f), &trigger);
    grenade.restitution = 0.2f;
    grenade.friction = 1;
    fire(world, add_kind(world, grenade, EARTH, 0), V2(0, 1), V2(0, 0));
    run_for(world, 3, 60);
    arc_id child;
    assert_int_equal(list_kind(world, 0, &child, 1), 1);
    assert_vec3_near(read_one(world, child).velocity, 7, 24, 0, 1e-3);
    arc_world_destroy(world);
}

TEST(a_burst_reports_what_is_in_its_radius_and_in_sight_at_its_own_time) {
    arc_world *world = new_world(2);
    add_to_world(world, on_layer(box_between(V2(-2.2f, -5), V2(-2, 5)), 1));
    add_to_world(world, sphere_at(V2(-4, 0), 0.5f));
    add_to_world(world, sphere_at(V2(0, 6), 0.5f));
    const arc_id passer = add_to_world(world, sphere_at(V2(1, -20), 0.5f));
    for (int i = 0; i < 150; i++) {
        add_to_world(world, sphere_at(V2(2 + 0.01f * (float)i, 0), 0.1f));
    }
    arc_trigger trigger = trigger_on(ARC_ON_EXPIRY, ARC_NO_KIND, NULL);
    trigger.burst_radius = 5;
    trigger.burst_layers = 1;
    trigger.blocking_layers = 2;
    arc_kind bomb = with_trigger(kind_that(ARC_RESPONSE_IGNORE, 0), &trigger);
    bomb.lifetime = 0.5;
    fire(world, add_kind(world, bomb, NO_GRAVITY, 0), V2(0, 0), V2(0, 0));
    move_to(world, passer, V2(1, 20));
    const event_log *log = run_for(world, 1, 1);
    assert_int_equal(count_of(log, ARC_EVENT_BURST), 151);
    assert_int_equal(log->items[0].collider, passer);
    for (uint32_t i = 1; i < 151; i++) {
        assert_vec3_near(log->items[i].point, 1.89 + 0.01 * i, 0, 0, 1e-5);
    }
    assert_int_equal(log->items[152].type, ARC_EVENT_EXPIRED);
    arc_world_destroy(world);
}

TEST(a_mine_goes_off_when_something_runs_past_and_a_pulse_keeps_time_when_stuck_or_resting) {
    for (arc_response response = ARC_RESPONSE_BOUNCE; response <= ARC_RESPONSE_STICK;
         response += 2) {
        EACH_RATE (rate) {
            arc_world *world = new_world(2);
            add_to_world(world, plane_through(V2(0, 0), V2(0, 1)));
            const arc_id runner = add_to_world(world, on_layer(sphere_at(V2(-100, 1.6f), 0.5f), 1));
            arc_trigger triggers[] = {trigger_on(0, ARC_NO_KIND, NULL),
                                      trigger_on(0, ARC_NO_KIND, NULL)};
            triggers[0].interval = 0.25;
            triggers[1].near_layers = 2;
            triggers[1].near_distance = 2;
            arc_kind mine = with_trigger(kind_that(response, 0.1f), triggers);
            mine.trigger_count = 2;
            mine.restitution = 0;
            fire(world, add_kind(world, mine, EARTH, 0), V2(0, 0.5f), V2(0, 0));
            const event_log *log = run_for(world, 2, *rate);
            assert_int_equal(count_of(log, ARC_EVENT_TRIGGERED), 8);
            for (uint32_t i = 0; i < 8; i++) {
                assert_near(event_of(log, ARC_EVENT_TRIGGERED, i)->time, 0.25 * (i + 1), 1e-8);
            }
            move_to(world, runner, V2(100, 1.6f));
            log = run_for(world, 1 / *rate, *rate);
            assert_true(log->count == 1 && log->items[0].part == 1 &&
                        log->items[0].collider == runner);
            assert_near(log->items[0].time * *rate, 0.49, 1e-5);
            arc_world_destroy(world);
        }
    }
}

static void assert_misfire(arc_world *world, arc_status cause, const char *words) {
    const arc_events events = step(world, 1.0 / 60);
    arc_emitter_fault fault;
    assert_int_equal(events.items[0].type, ARC_EVENT_FAULT);
    assert_ok(arc_world_emitter_fault(world, events.items[0].part, &fault));
    assert_int_equal(fault.cause.status, cause);
    assert_non_null(strstr(fault.cause.text, words));
    assert_int_equal(arc_world_count(world, ARC_ALL_KINDS), 0);
}

TEST(a_kind_that_fires_itself_without_end_is_stopped_within_the_step) {
    for (uint32_t shots = 1; shots <= 8; shots *= 8) {
        arc_world *world = new_world(2);
        const arc_volley ring = volley_of(ARC_VOLLEY_RING, shots, 0, 1);
        const arc_trigger trigger = trigger_on(ARC_ON_EXPIRY, 0, &ring);
        arc_kind kind = with_trigger(kind_that(ARC_RESPONSE_STOP, 0), &trigger);
        kind.lifetime = 0;
        fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), V2(1, 0));
        assert_misfire(world, shots == 1 ? ARC_NESTED_TOO_DEEP : ARC_TOO_MANY_CHILDREN,
                       shots == 1 ? "32 generations" : "65536 children");
        arc_world_destroy(world);
    }
}

TEST(generations_end_a_splitting_kind_with_no_fault_whatever_events_are_kept) {
    arc_world_options options = world_options(2);
    options.max_events = 0;
    arc_world *world = NULL;
    assert_ok(arc_world_create(&options, &world));
    const arc_volley pair = volley_of(ARC_VOLLEY_FAN, 2, 1, 1);
    arc_trigger trigger = trigger_on(0, 0, &pair);
    trigger.interval = 0.1;
    trigger.ends = 1;
    trigger.generations = 3;
    fire(world,
         add_kind(world, with_trigger(kind_that(ARC_RESPONSE_STOP, 0), &trigger), NO_GRAVITY, 0),
         V2(0, 0), V2(1, 0));
    assert_status(arc_world_step(world, 1), ARC_EVENTS_DROPPED);
    assert_int_equal(arc_world_count(world, 0), 8);
    arc_world_destroy(world);
}

#define STEPS 80
#define FAMILY 20

// A waving shell splits at its apex, and its bomblets, which bounce, split again as they expire.
static uint32_t add_cluster(arc_world *world) {
    arc_volley volley = volley_of(ARC_VOLLEY_FAN, 4, 2, 6);
    volley.spread = volley.speed_spread = 0.5f;
    arc_wave wave = wave_of(0.3f, 2);
    wave.phase_step = 1;
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0.1f);
    kind.wave = &wave;
    arc_trigger trigger = trigger_on(ARC_ON_EXPIRY, add_kind(world, kind, EARTH, 0), &volley);
    kind = with_trigger(kind_that(ARC_RESPONSE_BOUNCE, 0.05f), &trigger);
    kind.lifetime = 1;
    trigger = trigger_on(ARC_ON_APEX, add_kind(world, kind, EARTH, 0.2f), &volley);
    trigger.ends = 1;
    kind = with_trigger(kind_that(ARC_RESPONSE_STOP, 0), &trigger);
    kind.wave = &wave;
    return add_kind(world, kind, EARTH, 0);
}

TEST(a_prediction_shows_the_children_and_their_flights_bit_for_bit) {
    arc_world *world = new_world(2);
    add_to_world(world, plane_through(V2(0, 0), V2(0, 1)));
    static arc_vec3 positions[FAMILY + 1][STEPS];
    arc_child children[FAMILY];
    arc_event events[128];
    arc_prediction prediction;
    arc_predicted result;
    assert_ok(arc_prediction_init(&prediction, sizeof prediction));
    prediction.kind = add_cluster(world);
    prediction.launch = (arc_launch){V2(0, 1), V2(4, 5.3f), 0};
    prediction.dt = 1.0 / 32;
    prediction.steps = STEPS;
    prediction.positions = positions[0];
    prediction.events = events;
    prediction.event_capacity = 128;
    prediction.children = children;
    prediction.child_capacity = 3;
    assert_status(arc_world_predict(world, &prediction, &result), ARC_BUFFER_TOO_SMALL);
    prediction.child_capacity = FAMILY;
    assert_ok(arc_world_predict(world, &prediction, &result));
    assert_int_equal(result.child_count, FAMILY);

    fire(world, prediction.kind, prediction.launch.position, prediction.launch.velocity);
    uint32_t event_count = 0;
    for (uint32_t n = 0; n < STEPS; n++) {
        event_count += step(world, prediction.dt).count;
        arc_id ids[FAMILY];
        const uint32_t count =
            list_kind(world, 1, ids, FAMILY) ? 4 : list_kind(world, 0, ids, FAMILY);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t index = count == 4 ? i : 4 + i;
            const arc_vec3 at = read_one(world, ids[i]).position;
            assert_in_range(n - children[index].first_step, 0, children[index].steps - 1);
            assert_memory_equal(&at, &positions[index + 1][n - children[index].first_step],
                                sizeof at);
            assert_int_equal(children[index].parent, count == 4 ? 0 : 1 + i / 4);
        }
    }
    assert_int_equal(event_count, result.event_count);
    assert_int_equal(arc_world_count(world, 0), 16);
    arc_world_destroy(world);
}

TEST(a_bad_trigger_is_refused_by_name_and_an_unknown_child_by_its_status) {
    arc_world *world = new_world(2);
    const arc_volley cone = volley_of(ARC_VOLLEY_CONE, 4, 1, 1);
    arc_trigger trigger = trigger_on(0, 0, NULL);
    const arc_kind kind = with_trigger(kind_that(ARC_RESPONSE_STOP, 0), &trigger);
    uint32_t number;
    assert_status(arc_world_add_kind(world, &kind, &number), ARC_CONFLICT);
    assert_string_equal(arc_kind_bad_field(&kind), "on");
    trigger = trigger_on(ARC_ON_HIT, 1, NULL);
    assert_status(arc_world_add_kind(world, &kind, &number), ARC_UNKNOWN_KIND);
    trigger = trigger_on(ARC_ON_HIT, 0, &cone);
    assert_status(arc_world_add_kind(world, &kind, &number), ARC_WRONG_DIMENSIONS);
    trigger = trigger_on(ARC_ON_SHOT_DOWN, 0, NULL);
    assert_string_equal(arc_kind_bad_field(&kind), "layer");
    trigger = trigger_on(ARC_ON_HIT, ARC_NO_KIND, NULL);
    trigger.inherit = 1;
    assert_string_equal(arc_kind_bad_field(&kind), "kind");
    trigger = trigger_on(ARC_ON_HIT, 0, NULL);
    trigger.blocking_layers = 1;
    assert_string_equal(arc_kind_bad_field(&kind), "burst_radius");
    trigger = trigger_on(ARC_ON_EXPIRY, 0, NULL);
    trigger.layers = 1;
    assert_string_equal(arc_kind_bad_field(&kind), "layers");
    assert_int_equal(arc_world_kind_count(world), 0);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_are_born_at_the_same_place_and_time_at_any_frame_rate),
        cmocka_unit_test(
            children_hit_things_in_the_step_that_bears_them_and_among_moving_colliders),
        cmocka_unit_test(they_face_as_told_and_inherit_velocity_user_owner_and_target),
        cmocka_unit_test(fragments_neither_hit_nor_pass_the_surface_that_their_parent_struck),
        cmocka_unit_test(a_split_shot_goes_through_the_body_that_it_struck_and_hits_the_next),
        cmocka_unit_test(a_grenade_at_rest_fires_out_of_the_slope_that_it_lies_on),
        cmocka_unit_test(a_burst_reports_what_is_in_its_radius_and_in_sight_at_its_own_time),
        cmocka_unit_test(
            a_mine_goes_off_when_something_runs_past_and_a_pulse_keeps_time_when_stuck_or_resting),
        cmocka_unit_test(a_kind_that_fires_itself_without_end_is_stopped_within_the_step),
        cmocka_unit_test(generations_end_a_splitting_kind_with_no_fault_whatever_events_are_kept),
        cmocka_unit_test(a_prediction_shows_the_children_and_their_flights_bit_for_bit),
        cmocka_unit_test(a_bad_trigger_is_refused_by_name_and_an_unknown_child_by_its_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
