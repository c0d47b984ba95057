// Beams: their sweeps, responses, phases and lines.
#include "support/weapons.h"

enum {
    WALL,
    ENEMY,
    MIRROR,
    GRAZE
};

static arc_kind beam_kind(const arc_beam *beam, float radius) {
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, radius);
    kind.responses[ENEMY] = ARC_RESPONSE_PIERCE;
    kind.responses[MIRROR] = ARC_RESPONSE_BOUNCE;
    kind.responses[GRAZE] = ARC_RESPONSE_SENSE;
    kind.beam = beam;
    return kind;
}

static arc_id fire_beam(arc_world *world, arc_kind kind, arc_vec3 direction) {
    return fire(world, add_kind(world, kind, V2(0, -10), 0), V2(0, 0), direction);
}

static uint32_t hits_on(const event_log *log, arc_id collider) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        count += log->items[i].collider == collider;
    }
    return count;
}

TEST(a_beam_that_turns_a_right_angle_in_one_step_hits_a_small_target_in_the_middle) {
    for (uint32_t way = 0; way < 6; way++) {
        arc_world *world = new_world(2 + way % 2);
        const arc_beam beam = beam_of(100);
        arc_steering steering = steering_at(0);
        steering.turn_rate = way / 2 == 1 ? (float)(30 * PI) : 0;
        arc_kind kind = beam_kind(&beam, 0);
        kind.steering = &steering;
        const arc_id target = add_to_world(
            world, on_layer(way / 2 == 2 ? box_between(V2(49.999f, 49.999f), V2(50.001f, 50.001f))
                                         : sphere_at(V2(50, 50), 0.001f),
                            way % 2));
        add_to_world(world, on_layer(sphere_at(V2(71, 71), 0.1f), ENEMY));
        const arc_id id = fire_beam(world, kind, V2(3, 0));
        assert_ok(arc_world_move_beams(world, &id, NULL, way / 2 == 1 ? NULL : &V2(0, 7), 1));
        const arc_events events = step(world, 1.0 / 60);
        assert_true(events.count == 1 && events.items[0].collider == target &&
                    !events.items[0].ended);
        assert_near(events.items[0].time, 0.5 / 60, 1e-5);
        assert_vec3_near(events.items[0].point, 50, 50, 0, 0.01);
        assert_vec3_near(read_one(world, id).velocity, 0, 1, 0, 1e-6);
        arc_world_destroy(world);
    }
}

TEST(a_frozen_beam_hits_what_it_lies_on_and_what_crosses_it_once_until_it_thaws) {
    for (int way = 0; way < 4; way++) {
        arc_world *world = new_world(2);
        arc_beam beam = beam_of(100);
        arc_kind kind = beam_kind(&beam, 0.1f);
        kind.time_scale = way / 2 ? 1e-7f : 0;
        const arc_id still = add_to_world(world, on_layer(sphere_at(V2(5, 0), 0.5f), ENEMY));
        const arc_id runner =
            add_to_world(world, on_layer(way % 2 ? box_between(V2(9.5f, -3.5f), V2(10.5f, -2.5f))
                                                 : sphere_at(V2(10, -3), 0.5f),
                                         ENEMY));
        const arc_id id = fire_beam(world, kind, V2(1, 0));
        beam.warning = 1;
        fire_beam(world, kind, V2(1, 0)); // it never becomes active
        const event_log *log = run_for(world, 1, 60);
        assert_true(log->count == 1 && hits_on(log, still) == 1);

        move_to(world, runner, V2(10, 3));
        const arc_events events = step(world, 0.1);
        assert_true(events.count == 1 && events.items[0].collider == runner);
        assert_near(events.items[0].time, 0.04, 1e-3);

        assert_ok(arc_world_set_time_scale(world, &id, 1, 1));
        assert_int_equal(hits_on(run_for(world, 0.25, 60), still), 2);
        arc_world_destroy(world);
    }
}

TEST(a_wall_hides_what_is_behind_it_but_for_the_instant_that_the_beam_passes_a_slit) {
    for (int has_slit = 0; has_slit < 2; has_slit++) {
        arc_world *world = new_world(2);
        const arc_beam beam = beam_of(100);
        add_to_world(world, box_between(V2(10, -50), V2(10.01f, 3)));
        add_to_world(world, box_between(V2(10, has_slit ? 3.02f : 3), V2(10.01f, 50)));
        const arc_id hidden = add_to_world(world, on_layer(sphere_at(V2(20, 6), 2), ENEMY));
        const arc_id id = fire_beam(world, beam_kind(&beam, 0), V2(1, -1));
        assert_ok(arc_world_move_beams(world, &id, NULL, &V2(1, 1), 1));
        assert_int_equal(hits_on(run_for(world, 0.02, 50), hidden), has_slit);
        arc_world_destroy(world);
    }
}

TEST(it_hits_only_while_active_and_each_collider_at_its_own_interval) {
    EACH_RATE (rate) {
        arc_world *world = new_world(2);
        arc_beam beam = beam_of(100);
        beam.warning = 0.23;
        beam.fading = 0.3;
        beam.interval = 0.2;
        arc_kind kind = beam_kind(&beam, 0.5f);
        kind.lifetime = 1.4;
        const arc_id still = add_to_world(world, on_layer(sphere_at(V2(10, 0), 1), ENEMY));
        const arc_id walker =
            add_to_world(world, on_layer(box_between(V2(19, -3.5f), V2(21, -1.5f)), GRAZE));
        fire_beam(world, kind, V2(1, 0));
        uint32_t counts[2] = {0, 0};
        for (int n = 0; n < 2 * *rate; n++) {
            move_to(world, walker, V2(20, (float)(-2.5 + 2 * (n + 1) / *rate)));
            const arc_events events = step(world, 1 / *rate);
            for (uint32_t i = 0; i < events.count; i++) {
                const arc_event *event = &events.items[i];
                const bool is_still = event->collider == still;
                const double expected =
                    event->ended ? 1.4 : (is_still ? 0.23 : 0.5) + 0.2 * counts[is_still]++;
                assert_near(n / *rate + event->time, expected,
                            event->collider == walker ? 0.04 : 1e-8);
                assert_int_equal(event->type == ARC_EVENT_SENSED, event->collider == walker);
            }
        }
        assert_in_range(counts[0], 3, 4);
        assert_int_equal(counts[1], 5);
        assert_int_equal(arc_world_count(world, 0), 0);
        arc_world_destroy(world);
    }
}

TEST(it_reflects_counts_its_pierces_and_reports_a_group_once) {
    arc_world *world = new_world(2);
    const arc_beam beam = beam_of(100);
    add_to_world(world, on_layer(plane_through(V2(10, 0), V2(-1, 1)), MIRROR));
    arc_id enemies[5];
    for (int i = 0; i < 5; i++) {
        arc_collider enemy = on_layer(sphere_at(V2(10, 5 + 3 * (float)i), 1), ENEMY);
        enemy.group = i < 2;
        enemies[i] = add_to_world(world, enemy);
    }
    arc_kind kind = beam_kind(&beam, 0);
    kind.max_pierces = 2;
    kind.repeat = ARC_ONCE_PER_LIFE;
    const arc_id id = fire_beam(world, kind, V2(1, 0));
    const event_log *log = run_for(world, 1, 60);
    assert_int_equal(log->count, 4);
    assert_int_equal(log->items[0].type, ARC_EVENT_BOUNCE);
    assert_true(log->items[1].collider == enemies[0] && log->items[2].collider == enemies[2] &&
                log->items[3].collider == enemies[3]);
    arc_vec3 points[ARC_MAX_LINE_POINTS];
    uint32_t count;
    assert_ok(arc_world_read_line(world, id, 1, points, ARC_MAX_LINE_POINTS, &count));
    assert_int_equal(count, 3);
    assert_vec3_near(points[1], 10, 0, 0, 1e-5);
    assert_vec3_near(points[2], 10, 13, 0, 1e-5);
    arc_world_destroy(world);
}

TEST(a_reflected_leg_is_swept_too) {
    arc_world *world = new_world(2);
    const arc_beam beam = beam_of(100);
    add_to_world(world, on_layer(plane_through(V2(10, 0), V2(-1, 0)), MIRROR));
    const arc_id behind = add_to_world(world, on_layer(sphere_at(V2(-30, 3), 0.01f), ENEMY));
    const arc_id id = fire_beam(world, beam_kind(&beam, 0), V2(1, -1));
    assert_ok(arc_world_move_beams(world, &id, NULL, &V2(1, 1), 1));
    const event_log *log = run_for(world, 0.02, 50);
    assert_int_equal(hits_on(log, behind), 1);
    assert_near(event_of(log, ARC_EVENT_HIT, 0)->time, 0.02 * (0.5 + atan2(3, 50) / (PI / 2)),
                1e-5);
    arc_world_destroy(world);
}

// The least gap between a collider that moves by `travel` and a beam that turns and slides, and
// when it first closes to `slack`.
static double first_touch(arc_collider collider, arc_vec3 travel, double turn, double slack) {
    const arc_vec3 start = collider.position;
    for (int n = 0; n <= 1000; n++) {
        const double share = n / 1000.0;
        collider.position = plus_scaled(start, travel, share);
        double along = 0;
        while (along <= 10) {
            const double gap =
                distance_to_collider(&collider, 2,
                                     (double[]){along * cos(turn * share),
                                                2 * share + along * sin(turn * share), 0}) -
                0.1 - slack;
            if (gap <= 0) {
                return share;
            }
            along += fmax(gap, 0.002);
        }
    }
    return INFINITY;
}

TEST(its_sweep_agrees_with_a_dense_search_among_moving_shapes) {
    uint32_t hits = 0;
    EACH_CASE (trial, share_of(150, 5000)) {
        uint64_t seed = case_seed(5, trial);
        arc_world *world = new_world(2);
        const arc_beam beam = {.size = sizeof beam, .length = 10, .interval = 5};
        const arc_collider collider = on_layer(random_collider(&seed, 2, 10, 0.4), trial % 2);
        const arc_vec3 travel = random_direction(&seed, 2, 6);
        const double turn = random_between(&seed, -3, 3);
        move_to(world, add_to_world(world, collider), plus_scaled(collider.position, travel, 1));
        const arc_id id = fire_beam(world, beam_kind(&beam, 0.1f), V2(1, 0));
        assert_ok(arc_world_move_beams(world, &id, &V2(0, 2),
                                       &V2((float)cos(turn), (float)sin(turn)), 1));
        const arc_events events = step(world, 1);
        const double time = events.count ? events.items[0].time : INFINITY;
        assert_true(time >= first_touch(collider, travel, turn, 0.015) - 0.002 &&
                    time <= first_touch(collider, travel, turn, -0.03));
        hits += events.count;
        arc_world_destroy(world);
    }
    assert_coverage(hits > 20);
}

TEST(many_beams_find_the_same_hits_as_one_at_a_time) {
    uint64_t seed = 6;
    arc_world *worlds[] = {new_world(3), new_world(3)};
    const arc_beam beam = beam_of(60);
    for (int i = 0; i < 400; i++) {
        const arc_collider collider =
            on_layer(random_collider(&seed, 3, 15, i % 50 ? 1.5 : 12), ENEMY);
        add_to_world(worlds[0], collider);
        add_to_world(worlds[1], collider);
    }
    add_kind(worlds[0], beam_kind(&beam, 0.5f), NO_GRAVITY, 0);
    add_kind(worlds[1], beam_kind(&beam, 0.5f), NO_GRAVITY, 0);
    uint32_t singly = 0;
    for (int i = 0; i < 100; i++) {
        const arc_vec3 from = random_in_box(&seed, 20);
        const arc_vec3 way = random_direction(&seed, 3, 1);
        const arc_id id = fire(worlds[0], 0, from, way);
        singly += step(worlds[0], 0.01).count;
        assert_ok(arc_world_remove(worlds[0], &id, 1));
        fire(worlds[1], 0, from, way);
    }
    assert_true(singly > 100);
    assert_int_equal(step(worlds[1], 0.01).count, singly);
    arc_world_destroy(worlds[0]);
    arc_world_destroy(worlds[1]);
}

TEST(it_moves_and_turns_with_its_anchor_and_is_drawn_between_steps) {
    arc_world *world = new_world(2);
    arc_beam beam = beam_of(10);
    beam.anchor = ARC_AT_SHOOTER;
    beam.warning = 4;
    const arc_id turret = add_to_world(world, box_between(V2(-1, -1), V2(1, 1)));
    const arc_id id = fire_with(world, add_kind(world, beam_kind(&beam, 0.5f), NO_GRAVITY, 0),
                                V2(1, 0), V2(1, 0), shot_by(turret));
    move_collider(arc_world_scene(world), turret, V2(5, 0), turn_about_z(PI / 2), ARC_MOVE_TURN);
    step(world, 1);
    assert_vec3_near(read_one(world, id).position, 5, 1, 0, 1e-5);
    arc_stroke stroke;
    assert_ok(arc_world_write_strokes(world, 0, 0.5f, &stroke, 1, &(uint32_t){0}));
    assert_vec3_near(stroke.to, 3 + sqrt(50), 0.5 + sqrt(50), 0, 1e-4);
    assert_true(stroke.projectile == id && stroke.phase == ARC_BEAM_WARNING &&
                stroke.progress == 0.125f && stroke.radius == 0.5f);
    assert_ok(arc_scene_remove(arc_world_scene(world), &turret, 1));
    step(world, 1);
    assert_vec3_near(read_one(world, id).position, 5, 1, 0, 1e-5);
    arc_world_destroy(world);
}

TEST(a_homing_beam_seeks_and_an_emitter_fires_a_ring_of_them) {
    arc_world *world = new_world(2);
    const arc_beam beam = {.size = sizeof beam, .length = 50, .interval = 100};
    arc_steering steering = steering_at(1);
    steering.seek_layers = 1 << ENEMY;
    arc_kind kind = beam_kind(&beam, 0);
    kind.steering = &steering;
    add_to_world(world, on_layer(sphere_at(V2(0, 20), 0.01f), ENEMY));
    const arc_volley ring = volley_of(ARC_VOLLEY_RING, 2, 0, 1);
    arc_emitter_options options;
    assert_ok(arc_emitter_options_init(&options, sizeof options));
    options.kind = add_kind(world, kind, NO_GRAVITY, 0);
    options.volley = &ring;
    options.volleys = 1;
    options.delay = 0.13;
    assert_ok(arc_world_start_emitter(world, &options, NULL));
    const event_log *log = run_for(world, 2, 30);
    assert_int_equal(log->count, 2);
    assert_near(log->items[1].time, 0.13 + PI / 2, 0.02);
    arc_world_destroy(world);
}

TEST(what_a_beam_cannot_do_is_refused) {
    arc_world *world = new_world(2);
    const arc_beam beam = beam_of(1);
    arc_kind kind = beam_kind(&beam, 0);
    const arc_id id = fire_beam(world, kind, V2(1, 0));
    const arc_id plain = fire_beam(world, beam_kind(NULL, 0), V2(1, 0));
    assert_status(arc_world_spawn(world, 0, &(arc_launch){.user = 0}, 1, NULL, NULL),
                  ARC_ZERO_DIRECTION);
    assert_status(arc_world_redirect(world, &id, &V(0, 0, 1), 1), ARC_ZERO_DIRECTION);
    assert_status(arc_world_move_beams(world, &plain, NULL, NULL, 1), ARC_NOT_A_LINE);
    assert_status(arc_world_read_line(world, plain, 1, NULL, 0, &(uint32_t){0}), ARC_NOT_A_LINE);
    assert_status(arc_world_catch_up(world, &id, 1, 0.1, 1), ARC_NEEDS_STEP);
    kind.responses[7] = ARC_RESPONSE_STICK;
    assert_status(arc_world_set_kind(world, 0, &kind), ARC_CONFLICT);
    assert_string_equal(arc_kind_bad_field(&kind), "responses");
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_beam_that_turns_a_right_angle_in_one_step_hits_a_small_target_in_the_middle),
        cmocka_unit_test(
            a_frozen_beam_hits_what_it_lies_on_and_what_crosses_it_once_until_it_thaws),
        cmocka_unit_test(
            a_wall_hides_what_is_behind_it_but_for_the_instant_that_the_beam_passes_a_slit),
        cmocka_unit_test(it_hits_only_while_active_and_each_collider_at_its_own_interval),
        cmocka_unit_test(it_reflects_counts_its_pierces_and_reports_a_group_once),
        cmocka_unit_test(a_reflected_leg_is_swept_too),
        cmocka_unit_test(its_sweep_agrees_with_a_dense_search_among_moving_shapes),
        cmocka_unit_test(many_beams_find_the_same_hits_as_one_at_a_time),
        cmocka_unit_test(it_moves_and_turns_with_its_anchor_and_is_drawn_between_steps),
        cmocka_unit_test(a_homing_beam_seeks_and_an_emitter_fires_a_ring_of_them),
        cmocka_unit_test(what_a_beam_cannot_do_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
