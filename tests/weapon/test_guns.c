// Emitters as guns, worlds that wrap, and clears that report.
#include "support/weapons.h"

static arc_emitter_options gun_options(arc_world *world, const arc_volley *volley,
                                       double interval) {
    arc_emitter_options options;
    assert_ok(arc_emitter_options_init(&options, sizeof options));
    options.kind = add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), NO_GRAVITY, 0);
    options.volley = volley;
    options.interval = interval;
    return options;
}

static arc_id start(arc_world *world, const arc_emitter_options *options) {
    arc_id id = 0;
    assert_ok(arc_world_start_emitter(world, options, &id));
    return id;
}

static void assert_ages(const arc_world *world, const double *ages, uint32_t count) {
    arc_id ids[16];
    assert_int_equal(list_kind(world, 0, ids, 16), count);
    for (uint32_t i = 0; i < count; i++) {
        assert_near(read_one(world, ids[i]).age, ages[i], 1e-8);
    }
}

TEST(a_ship_that_is_faster_than_its_shots_leads_with_what_they_inherit) {
    arc_world *world = new_world(2);
    const arc_volley shot = volley_of(ARC_VOLLEY_SINGLE, 1, 0, 50);
    const arc_id target = add_to_world(world, sphere_at(V2(300, 40), 0.1f));
    arc_emitter_options options = gun_options(world, &shot, 1);
    options.inherit = 1;
    options.volleys = 1;
    options.aim = ARC_EMITTER_LEAD;
    options.target = V2(300, 40);
    assert_ok(arc_world_move_emitter(world, start(world, &options), &V2(0, 0), &V2(120, 0)));
    step(world, 0.1);
    arc_id id;
    list_kind(world, 0, &id, 1);
    assert_near(distance_between(read_one(world, id).velocity, V2(120, 0)), 50, 1e-3);
    assert_int_equal(event_of(run_for(world, 5, 60), ARC_EVENT_HIT, 0)->collider, target);
    arc_world_destroy(world);
}

TEST(a_slowed_kind_is_led_by_the_longer_time_that_it_takes) {
    arc_world *world = new_world(2);
    const arc_volley shot = volley_of(ARC_VOLLEY_SINGLE, 1, 0, 20);
    arc_kind slowed = kind_that(ARC_RESPONSE_STOP, 0);
    slowed.time_scale = 0.25f;
    arc_emitter_options options = gun_options(world, &shot, 10);
    options.kind = add_kind(world, slowed, NO_GRAVITY, 0);
    options.aim = ARC_EMITTER_LEAD;
    options.target = V2(8, 0);
    options.target_velocity = V2(0, 3);
    start(world, &options);
    step(world, 2);
    arc_id id;
    list_kind(world, options.kind, &id, 1);
    assert_vec3_near(read_one(world, id).position, 8, 6, 0, 1e-3);
    arc_world_destroy(world);
}

// Whether one led shot hits a ball of radius 0.1 that starts 40 away and crosses at 6.
static bool leads_to_a_hit(arc_kind kind, arc_vec3 gravity, float speed, uint32_t dimensions) {
    arc_world *world = new_world(dimensions);
    const arc_volley shot = volley_of(ARC_VOLLEY_SINGLE, 1, 0, speed);
    arc_emitter_options options = gun_options(world, &shot, 100);
    options.kind = add_kind(world, kind, gravity, 0);
    options.aim = ARC_EMITTER_LEAD;
    options.target = V2(40, 3);
    options.target_velocity = dimensions == 3 ? V(0, 0, 6) : V2(0, 6);
    arc_move move = {.collider = add_to_world(world, sphere_at(options.target, 0.1f))};
    start(world, &options);
    bool hits = false;
    for (int frame = 1; frame < 600 && !hits; frame++) {
        move.position = plus_scaled(options.target, options.target_velocity, (float)frame / 60);
        assert_ok(arc_scene_move(arc_world_scene(world), &move, 1));
        const arc_events events = step(world, 1.0 / 60);
        hits = events.count == 1 && events.items[0].collider == move.collider;
    }
    arc_world_destroy(world);
    return hits;
}

TEST(a_lead_allows_for_a_shot_that_speeds_up_brakes_or_turns) {
    static const struct {
        float speed, acceleration, limit, turn_rate, gravity;
    } shots[] = {{2, 30, 1000, 0, 0},    {5, 40, 25, 0, 0},       {60, -40, 20, 0, 0},
                 {30, 0, 0, 0.7f, 0},    {20, 30, 60, 0, -9.81f}, {4, 40, 50, 0, -9.81f},
                 {15, 10, 40, -0.5f, -3}};
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        for (size_t i = 0; i < sizeof shots / sizeof *shots; i++) {
            arc_steering steering = steering_at(0);
            steering.acceleration = shots[i].acceleration;
            steering.turn_rate = shots[i].turn_rate;
            *(shots[i].acceleration > 0 ? &steering.max_speed : &steering.min_speed) =
                shots[i].limit;
            arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
            kind.steering = &steering;
            if (!leads_to_a_hit(kind, V2(0, shots[i].gravity), shots[i].speed, dimensions)) {
                fail_msg("shot %zu misses in %uD", i, dimensions);
            }
        }
    }
}

TEST(a_lead_allows_for_tracks) {
    static const arc_key speeds[] = {{0, 1, 0, 0}, {0.5f, 0.2f, 0, 0}, {1, 3, 0, 0}};
    static const arc_key turns[] = {{0, 1, 0, 0}, {1, 0, 0, 0}};
    arc_tracks tracks = no_tracks();
    tracks.speed = speeds;
    tracks.speed_count = 3;
    tracks.turn = turns;
    tracks.turn_count = 2;
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    kind.tracks = &tracks;
    assert_true(leads_to_a_hit(kind, NO_GRAVITY, 10, 2));
    assert_true(leads_to_a_hit(kind, NO_GRAVITY, 10, 3));
}

TEST(a_trigger_keeps_its_cooldown_whether_held_or_tapped_at_any_frame_rate) {
    EACH_RATE (rate) {
        arc_world *world = new_world(2);
        arc_emitter_options options = gun_options(world, NULL, 0.37);
        options.on_demand = 1;
        const arc_id gun = start(world, &options);
        run_for(world, 1, *rate);
        for (int n = 0; n < *rate; n++) {
            assert_ok(arc_world_fire_emitter(world, gun));
            step(world, 0);
            step(world, 1 / *rate);
        }
        assert_ok(arc_world_fire_emitter(world, gun)); // still held, so no new press
        run_for(world, 1, *rate);
        assert_ok(arc_world_fire_emitter(world, gun));
        run_for(world, 1, *rate);
        assert_ages(world, (double[]){3, 2.63, 2.26, 1}, 4);
        arc_world_destroy(world);
    }
}

static double cooldown_of(const arc_world *world, arc_id gun) {
    arc_emitter emitter;
    assert_ok(arc_world_read_emitter(world, gun, &emitter));
    return emitter.cooldown;
}

TEST(a_tap_shortly_before_a_gun_is_ready_fires_once_when_it_is) {
    for (int rate = 20; rate <= 500; rate *= 5) {
        arc_world *world = new_world(2);
        arc_emitter_options options = gun_options(world, NULL, 1.01);
        options.on_demand = 1;
        const arc_id gun = start(world, &options);
        assert_ok(arc_world_fire_emitter(world, gun));
        run_for(world, 0.9, rate);
        assert_near(cooldown_of(world, gun), 0.11, 1e-6);
        assert_ok(arc_world_fire_emitter(world, gun));
        step(world, 0.05);

        // The press outlasts a retuning and a rollback.
        assert_ok(arc_world_set_emitter(world, gun, &options));
        uint8_t bytes[2048];
        uint32_t size = 0;
        assert_ok(arc_world_save(world, bytes, sizeof bytes, &size));
        run_for(world, 1, rate);
        assert_ok(arc_world_restore(world, bytes, size));

        run_for(world, 0.75, rate);
        assert_ok(arc_world_fire_emitter(world, gun)); // 0.32 s early, which is too soon
        run_for(world, 2.3, rate);
        assert_ages(world, (double[]){4, 2.99}, 2);
        assert_near(cooldown_of(world, gun), 0, 0);
        arc_world_destroy(world);
    }
}

TEST(a_buffered_tap_is_one_volley_however_long_the_next_step) {
    arc_world *world = new_world(2);
    arc_emitter_options options = gun_options(world, NULL, 0.1);
    options.on_demand = 1;
    const arc_id gun = start(world, &options);
    for (int tap = 0; tap < 2; tap++) {
        assert_ok(arc_world_fire_emitter(world, gun));
        run_for(world, 0.04, 50);
    }
    step(world, 0.92);
    assert_ages(world, (double[]){1, 0.9}, 2);
    arc_world_destroy(world);
}

TEST(a_retuned_gun_keeps_its_beat_its_spiral_and_its_count) {
    arc_world *world = new_world(2);
    arc_volley volley = volley_of(ARC_VOLLEY_SINGLE, 1, 0, 1);
    volley.spin = 0.5f;
    arc_emitter_options options = gun_options(world, &volley, 10);
    options.volleys = 3;
    const arc_id gun = start(world, &options);
    step(world, 0.25);
    assert_ok(arc_world_read_emitter_options(world, gun, &options, &volley));
    assert_true(options.volleys == 2 && options.delay == 0 && options.interval == 10);
    options.interval = 0;
    assert_status(arc_world_set_emitter(world, gun, &options), ARC_OUT_OF_RANGE);
    options.interval = 0.4;
    volley.speed = 2;
    assert_ok(arc_world_set_emitter(world, gun, &options));
    assert_status(arc_world_fire_emitter(world, gun), ARC_WRONG_EMITTER);
    run_for(world, 1.75, 4);
    assert_ages(world, (double[]){2, 1.6, 1.2}, 3);
    assert_vec3_near(read_one(world, 3).velocity, 2 * cos(1), 2 * sin(1), 0, 1e-6);
    assert_status(arc_world_set_emitter(world, gun, &options), ARC_STALE_ID);
    arc_world_destroy(world);
}

static arc_world *wrapping_world(uint32_t wraps) {
    arc_world_options options = world_options(2);
    options.wraps = wraps;
    assert_string_equal(arc_world_options_bad_field(&options), "wraps");
    options.bounds_min = V2(0, 0);
    options.bounds_max = V2(10, 8);
    arc_world *world = NULL;
    assert_ok(arc_world_create(&options, &world));
    return world;
}

TEST(a_shot_wraps_as_often_as_it_must_and_leaves_by_a_side_that_does_not) {
    for (int rate = 1; rate < 300; rate *= 15) {
        arc_world *world = wrapping_world(3);
        const arc_id id =
            fire(world, add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, -10), 0), V2(1, 1),
                 V2(33, -13));
        const event_log *log = run_for(world, 1, rate);
        assert_int_equal(count_of(log, ARC_EVENT_WRAPPED), 6);
        assert_vec3_near(read_one(world, id).position, 4, 7, 0, 1e-4);
        assert_near(log->items[0].point.y - log->items[0].position.y, 8, 1e-5);
        arc_world_destroy(world);

        world = wrapping_world(1);
        fire(world, add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), NO_GRAVITY, 0), V2(1, 1),
             V2(33, 9));
        assert_int_equal(count_of(run_for(world, 1, rate), ARC_EVENT_OUT_OF_BOUNDS), 1);
        arc_world_destroy(world);
    }
}

TEST(a_beam_ends_past_a_side_that_does_not_wrap) {
    arc_world *world = wrapping_world(1);
    const arc_beam beam = beam_of(3);
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    kind.beam = &beam;
    add_kind(world, kind, NO_GRAVITY, 0);
    const arc_id beside = fire(world, 0, V2(11, 1), V2(1, 0));
    const arc_id above = fire(world, 0, V2(1, 9), V2(1, 0));
    step(world, 0.1);
    assert_true(is_alive(world, beside));
    assert_false(is_alive(world, above));
    arc_world_destroy(world);
}

TEST(it_is_swept_on_both_sides_of_the_seam_and_neither_it_nor_its_tail_across_the_middle) {
    arc_world *world = wrapping_world(1);
    add_to_world(world, box_between(V2(10.2f, 0), V2(10.3f, 8)));
    const arc_id beyond = add_to_world(world, sphere_at(V2(1, 4), 0.01f));
    const arc_id middle = add_to_world(world, sphere_at(V2(5, 3), 0.5f));
    arc_kind kind = kind_that(ARC_RESPONSE_PIERCE, 0);
    kind.tail = 1;
    fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(8, 4), V2(4, 0));
    move_to(world, middle, V2(5, 4));
    const event_log *log = run_for(world, 1, 1);
    assert_true(log->count == 2 && log->items[1].collider == beyond);
    assert_near(log->items[1].time, 2.99 / 4, 1e-6);
    arc_stroke strokes[ARC_MAX_LINE_POINTS];
    uint32_t count;
    double length = 0;
    assert_ok(arc_world_write_strokes(world, 0, 1, strokes, ARC_MAX_LINE_POINTS, &count));
    for (uint32_t i = 0; i < count; i++) {
        length += distance_between(strokes[i].from, strokes[i].to);
    }
    assert_near(length, 4, 1e-4);
    arc_world_destroy(world);
}

TEST(collecting_removes_all_of_an_area_and_says_what_or_else_none) {
    arc_world *world = new_world(2);
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), NO_GRAVITY, 0);
    for (int i = 0; i < 5; i++) {
        fire(world, 0, V2((float)i, 0), V2(0, 1));
    }
    arc_area area;
    arc_projectile taken[3];
    uint32_t count;
    assert_ok(arc_area_init(&area, sizeof area));
    area.radius = 2.5f;
    assert_status(arc_world_collect(world, &area, taken, 2, &count), ARC_BUFFER_TOO_SMALL);
    assert_true(count == 3 && arc_world_count(world, 0) == 5);
    assert_ok(arc_world_collect(world, &area, taken, 3, &count));
    assert_true(count == 3 && arc_world_count(world, 0) == 2 && taken[2].id == 3);
    assert_vec3_near(taken[2].position, 2, 0, 0, 0);
    assert_ok(arc_world_collect(world, &area, NULL, 0, &count));
    assert_int_equal(count, 0);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ship_that_is_faster_than_its_shots_leads_with_what_they_inherit),
        cmocka_unit_test(a_slowed_kind_is_led_by_the_longer_time_that_it_takes),
        cmocka_unit_test(a_lead_allows_for_a_shot_that_speeds_up_brakes_or_turns),
        cmocka_unit_test(a_lead_allows_for_tracks),
        cmocka_unit_test(a_trigger_keeps_its_cooldown_whether_held_or_tapped_at_any_frame_rate),
        cmocka_unit_test(a_tap_shortly_before_a_gun_is_ready_fires_once_when_it_is),
        cmocka_unit_test(a_buffered_tap_is_one_volley_however_long_the_next_step),
        cmocka_unit_test(a_retuned_gun_keeps_its_beat_its_spiral_and_its_count),
        cmocka_unit_test(a_beam_ends_past_a_side_that_does_not_wrap),
        cmocka_unit_test(a_shot_wraps_as_often_as_it_must_and_leaves_by_a_side_that_does_not),
        cmocka_unit_test(
            it_is_swept_on_both_sides_of_the_seam_and_neither_it_nor_its_tail_across_the_middle),
        cmocka_unit_test(collecting_removes_all_of_an_area_and_says_what_or_else_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
