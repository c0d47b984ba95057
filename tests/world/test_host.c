// Host collision, with a scene of its own playing the host.
#include "support/airs.h"
#include "support/figures.h"

#define MOST_CASTS 1024

// As a host written for 1.0.0 does, it leaves out only the two keys that a cast names.
static bool knows_only_passed;

// A collider's key is its id. As an engine's filter would, this looks past those left out, which it
// does by taking them away for the cast.
static arc_host_hit cast_in_host(const arc_world *world, arc_scene *host,
                                 const arc_host_cast *cast) {
    arc_hit hit;
    assert_ok(arc_scene_cast(host, &cast->segment, 1, &hit));
    if (hit.collider &&
        (knows_only_passed ? hit.collider == cast->ignore || hit.collider == cast->passed
                           : arc_world_leaves_out(world, cast->projectile, hit.collider))) {
        const arc_vec3 home = V2((float)hit.user, 0);
        move_collider(host, hit.collider, V2(1e6f, 0), NO_TURN, 0);
        const arc_host_hit next = cast_in_host(world, host, cast);
        move_collider(host, hit.collider, home, NO_TURN, 0);
        return next;
    }
    return (arc_host_hit){hit.collider, (float)hit.fraction, hit.normal, hit.layer, hit.part};
}

// One that can be left out must stand on the x axis, at its user value.
static arc_id add_ball(arc_scene *host, uint32_t x, uint32_t layer) {
    arc_collider ball = sphere_at(V2((float)x, 0), 0.75f);
    ball.user = x;
    ball.layer = layer;
    return add_collider(host, ball);
}

static arc_events step_with_host(arc_world *world, arc_scene *host, double dt) {
    static arc_host_hit hits[MOST_CASTS];
    assert_ok(arc_world_begin(world, dt, ARC_STEP_HOST_CASTS));
    for (uint32_t tasks = 1; tasks;) {
        assert_ok(arc_world_next_round(world, &tasks));
        for (uint32_t task = 0; task < tasks; task++) {
            assert_ok(arc_world_run_task(world, task));
        }
        arc_host_casts casts;
        assert_ok(arc_world_casts(world, &casts));
        assert_in_range(casts.count, 0, MOST_CASTS);
        for (uint32_t i = 0; i < casts.count; i++) {
            assert_true(i == 0 || casts.items[i - 1].projectile < casts.items[i].projectile);
            hits[i] = cast_in_host(world, host, &casts.items[i]);
        }
        assert_ok(arc_world_answer(world, hits, casts.count));
    }
    assert_ok(arc_world_end(world));
    arc_events events;
    assert_ok(arc_world_events(world, &events));
    return events;
}

static const event_log *run_with_host(arc_world *world, arc_scene *host, int seconds, int rate) {
    static event_log log;
    log.count = 0;
    for (int turn = 0; turn < seconds * rate; turn++) {
        const arc_events events = step_with_host(world, host, 1.0 / rate);
        assert_in_range(log.count + events.count, 0, LOG_CAPACITY);
        for (uint32_t i = 0; i < events.count; i++) {
            log.items[log.count] = events.items[i];
            log.items[log.count++].time += (double)turn / rate;
        }
    }
    return &log;
}

static const int rates[] = {1, 24, 60, 240};
#define RATES (sizeof rates / sizeof *rates)

TEST(a_ball_bounces_between_the_hosts_wall_and_the_scenes) {
    for (size_t r = 0; r < RATES; r++) {
        arc_world *world = new_world(3);
        arc_scene *host = new_scene(3);
        arc_collider wall = box_between(V(5, -9, -9), V(5, 9, 9));
        wall.layer = 3;
        const arc_id key = add_collider(host, wall);
        const arc_id own = add_to_world(world, plane_through(V2(0, 0), V2(1, 0)));
        add_kind(world, kind_that(ARC_RESPONSE_BOUNCE, 0.5f), V2(0, -2), 0);
        const arc_id id = fire(world, 0, V2(1.5f, 0), V2(24, 0));
        const event_log *log = run_with_host(world, host, 1, rates[r]);
        assert_int_equal(log->count, 6);
        for (uint32_t i = 0; i < 6; i++) {
            const arc_event *event = &log->items[i];
            assert_near(event->time, (3 + 4 * i) / 24.0, 1e-4);
            assert_near(event->point.x, i % 2 ? 0 : 5, 1e-4);
            assert_true(i % 2
                            ? event->collider == own
                            : !event->collider && event->collider_user == key && event->layer == 3);
        }
        assert_vec3_near(read_one(world, id).position, 1.5, -1, 0, 2e-3);
        arc_world_destroy(world);
        arc_scene_destroy(host);
    }
}

// In one step of a second, the straight line between the lob's ends is far below the beam.
TEST(a_lob_hits_the_hosts_ceiling_at_any_frame_rate) {
    arc_scene *host = new_scene(2);
    arc_collider beam = box_between(V(-10, 1.2f, 0), V(10, 2, 0));
    add_collider(host, beam);
    for (size_t i = 0; i < RATES; i++) {
        arc_world *world = new_world(2);
        fire(world, add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, -10), 0), V2(0, 0),
             V2(1, 5));
        const event_log *log = run_with_host(world, host, 1, rates[i]);
        assert_int_equal(log->count, 1);
        assert_near(log->items[0].position.x, 0.4, 1e-3);
        arc_world_destroy(world);
    }
    arc_scene_destroy(host);
}

TEST(the_hosts_colliders_are_ignored_pierced_sensed_and_stuck_to) {
    for (size_t r = 0; r < RATES; r++) {
        arc_world *world = new_world(2);
        arc_scene *host = new_scene(2);
        arc_settings settings = plain_settings();
        settings.ignore = add_ball(host, 0, 0);
        const arc_id keys[] = {add_ball(host, 2, 1), add_ball(host, 3, 1), add_ball(host, 4, 2),
                               add_ball(host, 6, 1), add_ball(host, 9, 0)};
        add_ball(host, 7, 3);
        arc_kind kind = kind_that(ARC_RESPONSE_STICK, 0.1f);
        kind.responses[1] = ARC_RESPONSE_PIERCE;
        kind.responses[2] = ARC_RESPONSE_SENSE;
        kind.responses[3] = ARC_RESPONSE_IGNORE;
        add_kind(world, kind, V2(0, 0), 0);
        const arc_id id = fire_with(world, 0, V2(0, 0), V2(10, 0), settings);
        const event_log *log = run_with_host(world, host, 2, rates[r]);
        const double centres[] = {2, 3, 4, 6, 9};
        assert_int_equal(log->count, 5);
        for (uint32_t i = 0; i < 5; i++) {
            assert_int_equal(log->items[i].collider_user, keys[i]);
            assert_int_equal(log->items[i].type, i == 2 ? ARC_EVENT_SENSED : ARC_EVENT_HIT);
            // In the longest step it gets to the third from within two, and is only seen in it.
            const double late = r == 0 && i == 2 ? 0.085 : 0;
            assert_near(log->items[i].time, (centres[i] - 0.85) / 10 + late, late + 1e-4);
        }
        assert_int_equal(read_one(world, id).activity, ARC_STUCK);
        assert_vec3_near(read_one(world, id).position, 8.15, 0, 0, 1e-3);
        arc_world_destroy(world);
        arc_scene_destroy(host);
    }
}

// A small sensor lies within many large ones, and the shot crosses it in less than a step.
TEST(each_of_the_hosts_nested_sensors_is_reported_once_and_on_time) {
    enum {
        NESTED = 20
    };
    for (size_t r = 0; r < RATES; r++) {
        arc_world *world = new_world(2);
        arc_scene *host = new_scene(2);
        for (uint32_t i = 0; i < NESTED; i++) {
            arc_collider ball = sphere_at(V2(30, 0), i + 1 < NESTED ? 25.0f - (float)i : 0.01f);
            ball.user = 30;
            add_collider(host, ball);
        }
        const uint32_t kind = add_kind(world, kind_that(ARC_RESPONSE_SENSE, 0), V2(0, 0), 0);
        fire(world, kind, V2(0, 0), V2(47, 0));
        fire(world, kind, V2(0, 90), V2(47, 0));
        const event_log *log = run_with_host(world, host, 2, rates[r]);
        assert_int_equal(log->count, NESTED);
        for (uint32_t i = 0; i < NESTED; i++) {
            assert_near(log->items[i].time, (i + 1 < NESTED ? 5 + i : 29.99) / 47, 1e-4);
        }
        arc_world_destroy(world);
        arc_scene_destroy(host);
    }
}

TEST(a_wall_within_the_hosts_overlapping_sensors_still_stops_a_shot) {
    for (size_t turn = 0; turn < 2 * RATES; turn++) {
        const size_t r = turn / 2;
        knows_only_passed = turn % 2 == 0;
        arc_world *world = new_world(2);
        arc_scene *host = new_scene(2);
        for (int i = 0; i < 3; i++) {
            add_ball(host, 3, 1);
        }
        const arc_id wall = add_collider(host, box_between(V2(3, -9), V2(3, 9)));
        arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0.1f);
        kind.responses[1] = ARC_RESPONSE_SENSE;
        fire(world, add_kind(world, kind, V2(0, 0), 0), V2(0, 0), V2(10, 0));
        const event_log *log = run_with_host(world, host, 1, rates[r]);
        assert_in_range(log->count, knows_only_passed ? 3 : 4, 4);
        assert_int_equal(log->items[log->count - 1].collider_user, wall);
        assert_near(log->items[log->count - 1].time, 0.29, 1e-4);
        arc_world_destroy(world);
        arc_scene_destroy(host);
    }
}

TEST(a_grenade_slides_to_rest_on_the_hosts_ground_and_falls_when_that_goes) {
    for (size_t variant = 2; variant < 2 * RATES; variant++) {
        arc_world *world = new_world(3);
        arc_scene *host = new_scene(3);
        const arc_id ground = add_collider(host, plane_through(V2(0, 0), V2(0, 1)));
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, variant % 2 ? 0.1f : 0);
        kind.restitution = 0.5f;
        kind.friction = 0.2f;
        add_kind(world, kind, V2(0, -10), 0);
        arc_world *twin = new_world(3);
        add_to_world(twin, plane_through(V2(0, 0), V2(0, 1)));
        add_kind(twin, kind, V2(0, -10), 0);
        const arc_id id = fire(world, 0, V2(0, 1), V2(5, 0));
        fire(twin, 0, V2(0, 1), V2(5, 0));

        const int rate = rates[variant / 2];
        const uint32_t events = run_with_host(world, host, 4, rate)->count;
        assert_near(events, run_for(twin, 4, rate)->count, 3);
        assert_int_equal(read_one(world, id).activity, ARC_RESTING);
        assert_vec3_near(read_one(world, id).position, read_one(twin, id).position.x, kind.radius,
                         0, 0.01);
        assert_ok(arc_scene_remove(host, &ground, 1));
        run_with_host(world, host, 1, 24);
        assert_near(read_one(world, id).position.y, kind.radius - 5, 1e-3);
        arc_world_destroy(world);
        arc_world_destroy(twin);
        arc_scene_destroy(host);
    }
}

TEST(nothing_escapes_from_the_hosts_room) {
    for (uint32_t variant = 0; variant < 8; variant++) {
        const uint32_t dimensions = 2 + variant % 2;
        arc_world *world = new_world(dimensions);
        arc_scene *host = new_scene(dimensions);
        for (uint32_t side = 0; side < 2 * dimensions; side++) {
            const float at = side % 2 ? 5 : -5;
            const uint32_t axis = side / 2;
            add_collider(
                host, box_between(V(axis == 0 ? at : -6, axis == 1 ? at : -6, axis == 2 ? at : -6),
                                  V(axis == 0 ? at : 6, axis == 1 ? at : 6, axis == 2 ? at : 6)));
        }
        const arc_collider boulder = sphere_at(V2(2, -4), 1.5f);
        add_collider(host, boulder);
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, variant & 2 ? 0.1f : 0);
        kind.restitution = variant & 4 ? 0.5f : 1;
        kind.friction = variant & 4 ? 0.1f : 0;
        add_kind(world, kind, V2(0, -10), 0);
        arc_id ids[MOST_CASTS];
        uint32_t count = 0;
        EACH_CASE (number, share_of(100, MOST_CASTS)) {
            uint64_t seed = case_seed(variant, number);
            const arc_vec3 at = random_in_box(&seed, 2);
            const double speed = random_magnitude(&seed, 0.1, 2000);
            ids[count++] = fire(world, 0, at, random_direction(&seed, dimensions, speed));
        }
        for (int turn = 0; turn < 400; turn++) {
            step_with_host(world, host, 1.0 / 60);
            for (uint32_t i = 0; i < count; i++) {
                const arc_vec3 p = read_one(world, ids[i]).position;
                const double at[3] = {p.x, p.y, p.z};
                const double room = fmin(-distance_to_box((double[]){5, 5, 5}, dimensions, at),
                                         distance_to_collider(&boulder, dimensions, at));
                assert_near(fmin(room - kind.radius, 0), 0, 1e-4);
            }
        }
        arc_world_destroy(world);
        arc_scene_destroy(host);
    }
}

TEST(a_bad_answer_is_named_and_may_be_given_again) {
    arc_world *world = new_world(2);
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0);
    fire(world, 0, V2(0, 0), V2(8, 0));
    const arc_host_hit good = {.key = 5, .fraction = 0.5f, .normal = V2(-3, 0), .part = 6};
    assert_status(arc_world_answer(world, &good, 1), ARC_NOT_STEPPING);
    assert_status(arc_world_begin(world, 1, 2), ARC_UNKNOWN_OPTION);
    assert_ok(arc_world_begin(world, 1, ARC_STEP_HOST_CASTS));
    uint32_t tasks;
    assert_ok(arc_world_next_round(world, &tasks));
    assert_ok(arc_world_run_task(world, 0));
    arc_host_casts casts;
    assert_ok(arc_world_casts(world, &casts));
    const float halfway = casts.items->segment.to.x / 2;

    arc_host_hit bad[4] = {good, good, good, good};
    bad[0].fraction = 1.5f;
    bad[1].fraction = NAN;
    bad[2].normal = V(0, 0, 1);
    bad[3].layer = 32;
    const arc_status statuses[] = {ARC_OUT_OF_RANGE, ARC_NOT_A_NUMBER, ARC_ZERO_DIRECTION,
                                   ARC_OUT_OF_RANGE};
    for (int i = 0; i < 4; i++) {
        assert_status(arc_world_answer(world, &bad[i], 1), statuses[i]);
    }
    assert_status(arc_world_answer(world, &good, 0), ARC_OUT_OF_RANGE);
    assert_status(arc_world_answer(world, NULL, 1), ARC_NULL_POINTER);
    assert_ok(arc_world_answer(world, &good, 1));
    assert_ok(arc_world_next_round(world, &tasks));
    assert_ok(arc_world_run_task(world, 0));
    assert_ok(arc_world_end(world));
    arc_events events;
    assert_ok(arc_world_events(world, &events));
    assert_true(events.count == 1 && events.items[0].collider_user == 5 &&
                events.items[0].part == 6);
    assert_vec3_near(events.items[0].point, halfway, 0, 0, 1e-4);
    assert_vec3_near(events.items[0].normal, -1, 0, 0, 0);
    arc_world_destroy(world);
}

// The host's skin ends the hops a little sooner, and rolling resistance starts then.
TEST(a_golf_ball_rolls_out_on_a_hosts_ground_as_on_a_scenes) {
    arc_air air = air_with_drag(0);
    assert_ok(arc_air_for_ball(&air, ARC_BALL_GOLF));
    air.spin = V(0, 100, 500);
    const arc_motion motion = motion_in(&air, 9.81f);
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, air.radius);
    kind.restitution = 0.3f;
    kind.friction = 0.8f;
    kind.inertia = 0.4f;
    kind.rolling_resistance = 0.2f;
    arc_world *worlds[2] = {new_world(3), new_world(3)};
    add_to_world(worlds[0], plane_through(V2(0, -1), V2(0, 1)));
    arc_id ball = 0;
    for (int i = 0; i < 2; i++) {
        ball = fire(worlds[i], add_kind_in(worlds[i], kind, &motion), V2(0, 0), V2(20, 12));
    }
    for (int turn = 0; turn < 15 * 60; turn++) {
        step(worlds[0], 1.0 / 60);
        step_with_host(worlds[1], arc_world_scene(worlds[0]), 1.0 / 60);
    }
    const arc_vec3 end = read_one(worlds[0], ball).position;
    assert_int_equal(read_one(worlds[1], ball).activity, ARC_RESTING);
    assert_vec3_near(read_one(worlds[1], ball).position, end.x, end.y, end.z, 0.1);
    arc_world_destroy(worlds[0]);
    arc_world_destroy(worlds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_bounces_between_the_hosts_wall_and_the_scenes),
        cmocka_unit_test(a_lob_hits_the_hosts_ceiling_at_any_frame_rate),
        cmocka_unit_test(the_hosts_colliders_are_ignored_pierced_sensed_and_stuck_to),
        cmocka_unit_test(each_of_the_hosts_nested_sensors_is_reported_once_and_on_time),
        cmocka_unit_test(a_wall_within_the_hosts_overlapping_sensors_still_stops_a_shot),
        cmocka_unit_test(a_grenade_slides_to_rest_on_the_hosts_ground_and_falls_when_that_goes),
        cmocka_unit_test(nothing_escapes_from_the_hosts_room),
        cmocka_unit_test(a_bad_answer_is_named_and_may_be_given_again),
        cmocka_unit_test(a_golf_ball_rolls_out_on_a_hosts_ground_as_on_a_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
