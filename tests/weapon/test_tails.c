// Tails: what they touch, and their lines.
#include "support/weapons.h"

static arc_id fire_tailed(arc_world *world, arc_response response, float tail, float turn_rate) {
    arc_steering steering = steering_at(0);
    steering.turn_rate = turn_rate;
    arc_kind kind = kind_that(response, 0.1f);
    kind.responses[1] = ARC_RESPONSE_BOUNCE;
    kind.tail = tail;
    kind.steering = &steering;
    return fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), V2(10, 0));
}

// When a collider that moves at `velocity` first comes within `slack` of half a second of a shot's
// path.
static double first_touch(arc_collider collider, arc_vec3 velocity, double turn_rate,
                          double slack) {
    const arc_vec3 start = collider.position;
    for (int n = 0; n <= 2000; n++) {
        const double now = n / 2000.0;
        collider.position = plus_scaled(start, velocity, now);
        double then = now;
        while (then >= fmax(now - 0.5, 0)) {
            const double at[3] = {10 * sin(turn_rate * then) / turn_rate,
                                  10 * (1 - cos(turn_rate * then)) / turn_rate, 0};
            const double gap = distance_to_collider(&collider, 2, at) - 0.1 - slack;
            if (gap <= 0) {
                return now;
            }
            then -= fmax(gap, 0.002) / 10;
        }
    }
    return INFINITY;
}

TEST(a_tail_agrees_with_a_dense_search_straight_or_curved_at_any_frame_rate) {
    uint32_t hits = 0;
    EACH_CASE (trial, share_of(60, 3000)) {
        uint64_t seed = case_seed(1, trial);
        const double turn_rate = trial % 2 ? random_between(&seed, 0.5, 3) : 1e-6;
        const arc_vec3 velocity = random_direction(&seed, 2, trial % 3 ? 6 : 200);
        arc_collider collider = random_collider(&seed, 2, 3, 0.2);
        collider.position = plus_scaled(plus_scaled(collider.position, V2(4, 1), 1), velocity,
                                        -random_between(&seed, 0.4, 0.9));
        const double earliest =
            first_touch(collider, velocity, turn_rate, trial % 3 ? 0.04 : 0.1) - 0.001;
        const double latest = first_touch(collider, velocity, turn_rate, -0.03);
        hits += latest <= 1;
        EACH_RATE (rate) {
            arc_world *world = new_world(2);
            const arc_id id = add_to_world(world, collider);
            fire_tailed(world, trial % 4 < 2 ? ARC_RESPONSE_SENSE : ARC_RESPONSE_STOP, 0.5f,
                        (float)turn_rate);
            double time = INFINITY;
            for (int n = 0; n < *rate && time > 1; n++) {
                move_to(world, id, plus_scaled(collider.position, velocity, (n + 1) / *rate));
                const arc_events events = step(world, 1 / *rate);
                time = events.count ? n / *rate + events.items[0].time : time;
            }
            assert_true(time >= earliest && time <= latest);
            arc_world_destroy(world);
        }
    }
    assert_coverage(hits > 15);
}

TEST(head_and_tail_report_a_collider_once_until_it_has_left_both) {
    arc_world *world = new_world(2);
    const arc_id enemy = add_to_world(world, sphere_at(V2(2, 0), 0.5f));
    const arc_id id = fire_tailed(world, ARC_RESPONSE_PIERCE, 2, 0);
    assert_int_equal(run_for(world, 1, 60)->count, 1);
    move_to(world, enemy, V2(3, 2));
    assert_int_equal(run_for(world, 0.1, 60)->count, 0);
    move_to(world, enemy, V2(3, -2));
    const event_log *log = run_for(world, 0.1, 60);
    assert_true(log->count == 1 && log->items[0].type == ARC_EVENT_HIT);
    assert_vec3_near(log->items[0].velocity, 10, 0, 0, 1e-3);
    assert_int_equal(read_one(world, id).pierces, 2);
    move_collider(arc_world_scene(world), enemy, V2(8, 0), NO_TURN, ARC_MOVE_JUMP);
    assert_int_equal(run_for(world, 3, 60)->count, 1);
    arc_world_destroy(world);
}

TEST(a_crowd_larger_than_its_memory_is_still_reported_once_each) {
    arc_world *world = new_world(2);
    for (int i = 0; i < 100; i++) {
        add_to_world(world, sphere_at(V2(1 + 0.1f * (float)i, 0), 0.2f));
    }
    fire_tailed(world, ARC_RESPONSE_SENSE, 2, 0);
    assert_int_equal(run_for(world, 4, 60)->count, 100);
    arc_world_destroy(world);
}

#define CROWD 150
#define CROWD_TAILS 40

// With `spare` colliders far away, the tails are too few for an index, and so are not screened.
static uint64_t hash_of_tails_in_a_crowd(uint64_t seed, uint32_t spare, uint32_t *hits) {
    const uint32_t dimensions = seed % 2 ? 2 : 3;
    const double rate = seed % 3 ? 60 : 144;
    arc_world *world = new_world(dimensions);
    arc_id ids[CROWD];
    arc_vec3 places[CROWD];
    for (uint32_t i = 0; i < CROWD; i++) {
        arc_collider collider =
            on_layer(random_collider(&seed, dimensions, 12, i % 40 ? 0.6 : 9), i % 3);
        collider.shape = i % 4 ? ARC_SHAPE_SPHERE : collider.shape;
        places[i] = collider.position;
        ids[i] = add_to_world(world, collider);
    }
    for (uint32_t i = 0; i < spare; i++) {
        add_to_world(world, on_layer(sphere_at(V2(1000, (float)i), 0.1f), 9));
    }
    arc_steering steering = steering_at(0);
    steering.turn_rate = 2;
    arc_kind kind = kind_that(ARC_RESPONSE_PIERCE, 0.1f);
    kind.responses[1] = ARC_RESPONSE_SENSE;
    kind.responses[2] = ARC_RESPONSE_IGNORE;
    kind.tail = 0.4f;
    kind.steering = &steering;
    add_kind(world, kind, NO_GRAVITY, 0);
    for (uint32_t i = 0; i < CROWD_TAILS; i++) {
        arc_vec3 from = random_in_box(&seed, 8);
        from.z = dimensions == 3 ? from.z : 0;
        fire(world, 0, from, random_direction(&seed, dimensions, 1 + i % 20));
    }
    uint64_t hash = 0;
    for (int n = 0; n < rate; n++) {
        for (uint32_t i = 0; i < CROWD; i += i % 8 ? 1 : 2) {
            places[i] = plus_scaled(places[i], random_direction(&seed, dimensions, 8), 1 / rate);
            move_to(world, ids[i], places[i]);
        }
        *hits += step(world, 1 / rate).count;
        hash = hash_what_shows(world, 1, hash);
    }
    arc_world_destroy(world);
    return hash;
}

TEST(screening_a_batch_of_tails_changes_no_event) {
    uint32_t hits = 0;
    EACH_CASE (i, share_of(6, 600)) {
        assert_int_equal(hash_of_tails_in_a_crowd(i + 1, 0, &hits),
                         hash_of_tails_in_a_crowd(i + 1, 2000, &hits));
    }
    assert_coverage(hits > 1000);
}

TEST(nor_does_it_where_a_large_collider_just_misses_a_tail) {
    uint32_t hits = 0;
    assert_int_equal(hash_of_tails_in_a_crowd(269, 0, &hits),
                     hash_of_tails_in_a_crowd(269, 2000, &hits));
}

TEST(its_line_is_as_long_as_its_time_and_turns_the_corner_of_a_bounce) {
    for (int rate = 1; rate < 300; rate *= 15) {
        arc_world *world = new_world(2);
        add_to_world(world, on_layer(plane_through(V2(7.13f + 0.1f * sqrtf(2), 0), V2(-1, 1)), 1));
        const arc_id id = fire_tailed(world, ARC_RESPONSE_STOP, 0.5f, 0);
        run_for(world, 1, rate);
        arc_vec3 points[ARC_MAX_LINE_POINTS];
        arc_stroke strokes[ARC_MAX_LINE_POINTS];
        uint32_t count;
        assert_ok(arc_world_read_line(world, id, 1, points, ARC_MAX_LINE_POINTS, &count));
        assert_vec3_near(points[0], 5, 0, 0, 1e-4);
        assert_vec3_near(points[count - 1], 7.13, 2.87, 0, 1e-4);
        assert_ok(arc_world_write_strokes(world, 0, 1, strokes, ARC_MAX_LINE_POINTS, &count));
        double length = 0;
        for (uint32_t i = 0; i < count; i++) {
            assert_near(strokes[i].progress, length / 5, 1e-4);
            assert_int_equal(strokes[i].continues, i > 0);
            length += distance_between(strokes[i].from, strokes[i].to);
        }
        assert_near(length, 5, 1e-4);
        arc_world_destroy(world);
    }
}

TEST(a_waves_tail_lies_on_the_wave) {
    arc_world *world = new_world(2);
    const arc_wave wave = wave_of(1, 2);
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    kind.wave = &wave;
    kind.tail = 0.5f;
    const arc_id id = fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), V2(10, 0));
    run_for(world, 1, 24);
    arc_vec3 points[ARC_MAX_LINE_POINTS];
    uint32_t count;
    assert_ok(arc_world_read_line(world, id, 1, points, ARC_MAX_LINE_POINTS, &count));
    assert_int_equal(count, 21);
    for (uint32_t i = 0; i < count; i++) {
        assert_near(points[i].y, sin(0.4 * PI * points[i].x), 1e-3);
    }
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tail_agrees_with_a_dense_search_straight_or_curved_at_any_frame_rate),
        cmocka_unit_test(head_and_tail_report_a_collider_once_until_it_has_left_both),
        cmocka_unit_test(a_crowd_larger_than_its_memory_is_still_reported_once_each),
        cmocka_unit_test(screening_a_batch_of_tails_changes_no_event),
        cmocka_unit_test(nor_does_it_where_a_large_collider_just_misses_a_tail),
        cmocka_unit_test(its_line_is_as_long_as_its_time_and_turns_the_corner_of_a_bounce),
        cmocka_unit_test(a_waves_tail_lies_on_the_wave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
