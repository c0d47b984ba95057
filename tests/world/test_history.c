// Lag compensation: casts, traces and projectiles that meet colliders as they were.
#include <stdlib.h>

#include "support/figures.h"
#include "support/worlds.h"

#define KEPT 1u // the layer
#define RUN_SPEED 6.0f

static arc_world *world_with_history(uint32_t dimensions) {
    arc_world *world = new_world(dimensions);
    assert_ok(arc_world_keep_history(world, 1u << KEPT, 0.25));
    return world;
}

static uint8_t *save(const arc_world *world, uint32_t *size) {
    assert_status(arc_world_save(world, NULL, 0, size), ARC_BUFFER_TOO_SMALL);
    uint8_t *bytes = malloc(*size);
    assert_ok(arc_world_save(world, bytes, *size, size));
    return bytes;
}

#define BODIES 24
#define STEPS 20

// Half of the colliders are kept, and those wander, turn, and now and then are replaced.
static void check_casts_against_snapshots(uint64_t seed) {
    const uint32_t dimensions = 2 + seed % 2;
    arc_world *world = world_with_history(dimensions);
    arc_world *then = new_world(dimensions);
    arc_scene *scene = arc_world_scene(world);
    arc_collider colliders[BODIES];
    arc_id ids[BODIES];
    uint8_t *snapshots[STEPS];
    uint32_t sizes[STEPS];
    double lengths[STEPS];
    for (uint32_t n = 0; n < STEPS; n++) {
        for (uint32_t i = 0; i < BODIES; i++) {
            if (n == 0 || (i == 2 * n - STEPS + 1 && i > 8)) {
                colliders[i] = random_collider(&seed, dimensions, 6, 1);
                colliders[i].layer = i % 2;
                ids[i] = add_collider(scene, colliders[i]); // any that was there stays behind
            } else if (i % 2 == KEPT) {
                colliders[i].position =
                    plus_scaled(colliders[i].position, random_direction(&seed, dimensions, 1), 0.4);
                move_collider(scene, ids[i], colliders[i].position,
                              random_turn(&seed, dimensions, 1), ARC_MOVE_TURN);
            }
        }
        lengths[n] = 1.0 / (n % 3 ? 60 : 50);
        step(world, lengths[n]);
        snapshots[n] = save(world, &sizes[n]);
    }
    double lag = 0;
    uint32_t kept_hits = 0;
    for (uint32_t n = STEPS - 1; n > STEPS - 15; n--) {
        assert_ok(arc_world_restore(then, snapshots[n], sizes[n]));
        for (int i = 0; i < 40; i++) {
            const arc_segment cast = {random_direction(&seed, dimensions, 8),
                                      random_direction(&seed, dimensions, 4), i % 2 ? 0.2f : 0,
                                      ARC_ALL_LAYERS};
            arc_hit past;
            arc_hit saved;
            assert_ok(arc_scene_cast_past(scene, lag, 0, &cast, 1, &past));
            assert_ok(arc_scene_cast(arc_world_scene(then), &cast, 1, &saved));
            assert_memory_equal(&past, &saved, sizeof past);
            kept_hits += past.collider && past.layer == KEPT;
        }
        lag += lengths[n];
    }
    assert_true(kept_hits > 5);
    for (uint32_t n = 0; n < STEPS; n++) {
        free(snapshots[n]);
    }
    arc_world_destroy(then);
    arc_world_destroy(world);
}

TEST(a_cast_into_the_past_equals_a_cast_in_a_snapshot_of_that_step) {
    EACH_CASE (i, share_of(20, 2000)) {
        check_casts_against_snapshots(i + 1);
    }
}

// A runner crosses the line of fire, 30 m down range, at time 1.
typedef struct range {
    arc_world *world;
    arc_id runner;
    double rate, time;
} range;

static arc_vec3 runner_at(double time) { return V(30, 0, RUN_SPEED * (float)(time - 1)); }

static range open_range(double rate, uint32_t material) {
    range r = {new_world(3), 0, rate, 0};
    arc_collider runner = sphere_at(runner_at(0), 0.2f);
    runner.layer = KEPT;
    runner.material = material ? add_material(arc_world_scene(r.world), material_of(1e5f, 0)) : 0;
    r.runner = add_to_world(r.world, runner);
    assert_ok(arc_world_keep_history(r.world, 1u << KEPT, 0.25));
    return r;
}

// Returns the first event, with its time counted from the start; its `projectile` is 0 for none.
static arc_event run_until(range *r, double time) {
    arc_event first = {0};
    while (r->time < time - 1e-9) {
        move_to(r->world, r->runner, runner_at(r->time + 1 / r->rate));
        const arc_events events = step(r->world, 1 / r->rate);
        if (events.count && !first.projectile) {
            first = events.items[0];
            first.time += r->time;
        }
        r->time += 1 / r->rate;
    }
    return first;
}

// The shooter leads the runner that he sees by the round's 0.1 s of flight, and allows for its
// drop. The server hears of it 120 ms later.
static arc_id fire_late(range *r, arc_response response, double age, double lag) {
    arc_settings settings = plain_settings();
    settings.age = age;
    settings.lag = lag;
    run_until(r, 1.02);
    const uint32_t kind = add_kind(r->world, kind_that(response, 0), V(0, -10, 0), 0);
    return fire_with(r->world, kind, V(0, 0, 0), V(300, 0.5f, 0), settings);
}

TEST(a_late_shot_hits_the_runner_that_its_shooter_saw) {
    const double rates[] = {50, 100, 250};
    for (int trial = 0; trial < 6; trial++) {
        const bool catches_up = trial % 2;
        range r = open_range(rates[trial / 2], 0);
        fire_late(&r, ARC_RESPONSE_STOP, catches_up ? 0.12 : 0, catches_up ? 0 : 0.12);
        const arc_event hit = run_until(&r, 1.3);
        assert_true(hit.collider == r.runner);
        assert_near(hit.time, (catches_up ? 0.9 : 1.02) + 29.8 / 300, 1e-6);
        assert_near(hit.position.x, 29.8, 1e-3);
        arc_world_destroy(r.world);
    }
    range r = open_range(50, 0);
    fire_late(&r, ARC_RESPONSE_STOP, 0, 0);
    assert_true(run_until(&r, 1.3).projectile == 0);
    arc_world_destroy(r.world);
}

TEST(it_does_not_hit_one_who_has_teleported_or_gone) {
    for (int trial = 0; trial < 6; trial++) {
        range r = open_range(50, 0);
        arc_scene *scene = arc_world_scene(r.world);
        fire_late(&r, ARC_RESPONSE_STOP, trial % 2 ? 0.12 : 0, trial % 2 ? 0 : 0.12);
        arc_collider elsewhere = sphere_at(V(30, 0, 5), 0.2f);
        elsewhere.layer = KEPT;
        if (trial / 2 == 0) {
            move_collider(scene, r.runner, elsewhere.position, NO_TURN, ARC_MOVE_JUMP);
        } else if (trial / 2 == 1) {
            assert_ok(arc_scene_set(scene, r.runner, &elsewhere));
        } else { // and another takes his slot, right in the line of fire
            assert_ok(arc_scene_remove(scene, &r.runner, 1));
            elsewhere.position = V(20, 0, 0);
            add_collider(scene, elsewhere);
        }
        assert_int_equal(run_for(r.world, 0.3, 50)->count, 0);
        arc_world_destroy(r.world);
    }
}

TEST(other_layers_are_met_as_they_are_now) {
    range r = open_range(50, 0);
    const arc_id door = add_to_world(r.world, box_between(V(10, -1, 4), V(11, 1, 6)));
    fire_late(&r, ARC_RESPONSE_STOP, 0, 0.12);
    move_to(r.world, door, V(10.5f, 0, 0));
    assert_true(run_until(&r, 1.3).collider == door);
    arc_world_destroy(r.world);
}

TEST(every_response_works_in_the_past) {
    for (int catches_up = 0; catches_up < 2; catches_up++) {
        range r = open_range(50, 1);
        arc_id id = fire_late(&r, ARC_RESPONSE_STICK, catches_up * 0.12, !catches_up * 0.12);
        run_until(&r, 1.3);
        assert_vec3_near(read_one(r.world, id).position, 29.8, 0, runner_at(1.3).z, 0.01);
        arc_world_destroy(r.world);

        r = open_range(50, 1);
        id = fire_late(&r, ARC_RESPONSE_PENETRATE, catches_up * 0.12, !catches_up * 0.12);
        run_until(&r, 1.3);
        assert_near(read_one(r.world, id).velocity.x, sqrt(300 * 300 - 1e5 * 0.4), 0.1);
        assert_int_equal(read_one(r.world, id).pierces, 1);
        arc_world_destroy(r.world);

        r = open_range(50, 1);
        id = fire_late(&r, ARC_RESPONSE_BOUNCE, catches_up * 0.12, !catches_up * 0.12);
        run_until(&r, 1.3);
        assert_near(read_one(r.world, id).velocity.x, -300, 1);
        arc_world_destroy(r.world);
    }
}

TEST(a_trace_and_a_prediction_see_the_past_too) {
    range r = open_range(50, 0);
    const arc_id id = fire_late(&r, ARC_RESPONSE_STOP, 0.12, 0);
    arc_trace trace;
    arc_leg leg;
    uint32_t count;
    assert_ok(arc_trace_init(&trace, sizeof trace));
    trace.velocity = V(300, 0.5f, 0);
    trace.lag = 0.02;
    assert_ok(arc_world_trace(r.world, 0, &trace, &leg, 1, &count));
    assert_vec3_near(leg.position, 29.8, 0, 0, 1e-3);

    arc_settings settings = plain_settings();
    settings.age = 0.12;
    arc_event foreseen;
    arc_prediction prediction;
    arc_predicted predicted;
    assert_ok(arc_prediction_init(&prediction, sizeof prediction));
    prediction.launch.velocity = trace.velocity;
    prediction.settings = &settings;
    prediction.dt = 0.02;
    prediction.events = &foreseen;
    prediction.event_capacity = 1;
    assert_ok(arc_world_predict(r.world, &prediction, &predicted));
    foreseen.projectile = id;
    assert_memory_equal(step(r.world, 0.02).items, &foreseen, sizeof foreseen);
    arc_world_destroy(r.world);
}

TEST(a_lag_changes_no_bit_of_a_flight_that_meets_nothing) {
    range r = open_range(60, 0);
    run_until(&r, 1);
    const uint32_t kind = add_kind(r.world, kind_that(ARC_RESPONSE_BOUNCE, 0), V(0, -1, 0), 0.3f);
    arc_settings settings = plain_settings();
    settings.lag = 0.11;
    const arc_id late = fire_with(r.world, kind, V(30, 0.6f, 0), V(0, 0.5f, 5), settings);
    const arc_id prompt = fire(r.world, kind, V(30, 0.6f, 0), V(0, 0.5f, 5));
    assert_true(run_until(&r, 2).projectile == 0);
    const arc_projectile ends[2] = {read_one(r.world, late), read_one(r.world, prompt)};
    assert_memory_equal(&ends[0].position, &ends[1].position, 2 * sizeof(arc_vec3));
    arc_world_destroy(r.world);
}

// Two worlds have the same moves, the second `delay` steps later. Shots with that lag in the first
// must do what plain shots do in the second. Returns how many events there were.
static uint32_t check_lag_against_a_late_world(uint64_t seed) {
    enum {
        DELAY = 7,
        TURNS = 30,
        SHOTS = 30
    };
    const uint32_t dimensions = 2 + seed % 2;
    arc_world *worlds[2] = {world_with_history(dimensions), new_world(dimensions)};
    arc_move moves[TURNS][BODIES];
    for (uint32_t i = 0; i < BODIES; i++) {
        arc_collider collider = random_collider(&seed, dimensions, 8, 1);
        const arc_vec3 velocity = random_direction(&seed, dimensions, 0.3);
        collider.layer = KEPT;
        add_to_world(worlds[0], collider);
        const arc_id id = add_to_world(worlds[1], collider);
        for (uint32_t n = 0; n < TURNS; n++) {
            moves[n][i] = (arc_move){id, plus_scaled(collider.position, velocity, n),
                                     random_turn(&seed, dimensions, 0.3), ARC_MOVE_TURN};
        }
    }
    arc_settings settings[2] = {plain_settings(), plain_settings()};
    settings[0].lag = (double)DELAY / 60;
    uint32_t compared = 0;
    for (uint32_t n = 0; n < TURNS; n++) {
        arc_events events[2];
        for (uint32_t w = 0; w < 2; w++) {
            uint64_t shots = seed;
            for (int i = 0; n == 0 && i < 2; i++) {
                add_kind(worlds[w], kind_that(i ? ARC_RESPONSE_PIERCE : ARC_RESPONSE_STOP, 0.05f),
                         V2(0, -10), 0.2f);
            }
            for (uint32_t i = 0; n == DELAY + 2 && i < SHOTS; i++) {
                const arc_vec3 from = random_direction(&shots, dimensions, 14);
                fire_with(worlds[w], i % 2, from,
                          plus_scaled(random_direction(&shots, dimensions, 20), from, -5),
                          settings[w]);
            }
            if (n >= w * DELAY) {
                assert_ok(arc_scene_move(arc_world_scene(worlds[w]), moves[n - w * DELAY], BODIES));
            }
            events[w] = step(worlds[w], 1.0 / 60);
        }
        assert_int_equal(events[0].count, events[1].count);
        for (uint32_t i = 0; i < events[0].count; i++, compared++) {
            assert_true(events[0].items[i].collider == events[1].items[i].collider);
            assert_near(events[0].items[i].time, events[1].items[i].time, 1e-6);
        }
    }
    arc_world_destroy(worlds[0]);
    arc_world_destroy(worlds[1]);
    return compared;
}

TEST(a_shot_with_a_lag_does_what_a_plain_one_does_in_a_world_that_runs_that_late) {
    uint32_t events = 0;
    EACH_CASE (i, share_of(30, 3000)) {
        events += check_lag_against_a_late_world(i + 1);
    }
    assert_coverage(events > 300);
}

// The host has a wall at x = `wall`, and nothing else.
static arc_events step_beside_wall(arc_world *world, double dt, float wall) {
    assert_ok(arc_world_begin(world, dt, ARC_STEP_HOST_CASTS));
    for (uint32_t tasks; arc_world_next_round(world, &tasks) == ARC_OK && tasks;) {
        arc_host_casts casts;
        assert_ok(arc_world_run_task(world, 0));
        assert_ok(arc_world_casts(world, &casts));
        if (casts.count) {
            const arc_segment *cast = &casts.items->segment;
            const float fraction = (wall - cast->from.x) / (cast->to.x - cast->from.x);
            const arc_host_hit hit = {fraction >= 0 && fraction <= 1, fraction, {-1, 0, 0}, 0, 0};
            assert_ok(arc_world_answer(world, &hit, 1));
        }
    }
    arc_events events;
    assert_ok(arc_world_end(world));
    assert_ok(arc_world_events(world, &events));
    return events;
}

TEST(a_late_shot_meets_the_hosts_colliders_too) {
    for (int trial = 0; trial < 4; trial++) {
        const float wall = trial % 2 ? 29 : 31;
        range r = open_range(50, 0);
        fire_late(&r, ARC_RESPONSE_STOP, trial / 2 ? 0.12 : 0, trial / 2 ? 0 : 0.12);
        arc_events events = {0};
        for (int turn = 1; turn < 9 && !events.count; turn++) {
            move_to(r.world, r.runner, runner_at(r.time + turn / 32.0));
            events = step_beside_wall(r.world, 1 / 32.0, wall);
        }
        assert_int_equal(events.count, 1);
        assert_near(events.items[0].point.x, fmin(wall, 29.8), 1e-3);
        arc_world_destroy(r.world);
    }
}

TEST(a_history_moves_with_the_origin) {
    range r = open_range(50, 0);
    run_until(&r, 1.1);
    assert_ok(arc_world_shift(r.world, &V(-500, 0, 8)));
    const arc_segment cast = {V(-500, 0, 8), V(0, 0, 8), 0, ARC_ALL_LAYERS};
    arc_hit hit;
    assert_ok(arc_scene_cast_past(arc_world_scene(r.world), 0.1, 0, &cast, 1, &hit));
    assert_vec3_near(hit.point, -470.2, 0, 8, 1e-4);
    arc_world_destroy(r.world);
}

TEST(history_and_lag_roll_back) {
    range r = open_range(50, 0);
    fire_late(&r, ARC_RESPONSE_STOP, 0, 0.12);
    uint32_t size;
    uint8_t *bytes = save(r.world, &size);
    range other = r;
    other.world = new_world(3);
    assert_ok(arc_world_restore(other.world, bytes, size));
    const arc_event hits[2] = {run_until(&r, 1.3), run_until(&other, 1.3)};
    assert_true(hits[0].collider == r.runner);
    assert_memory_equal(&hits[0], &hits[1], sizeof *hits);
    uint64_t hashes[2];
    assert_ok(arc_world_hash(r.world, &hashes[0]));
    assert_ok(arc_world_hash(other.world, &hashes[1]));
    assert_true(hashes[0] == hashes[1]);
    free(bytes);
    arc_world_destroy(other.world);
    arc_world_destroy(r.world);
}

TEST(a_time_that_is_too_old_is_refused_and_changes_nothing) {
    range r = open_range(50, 0);
    const uint32_t kind = add_kind(r.world, kind_that(ARC_RESPONSE_STOP, 0), V(0, 0, 0), 0);
    const arc_segment cast = {V(0, 0, -6), V(60, 0, -6), 0, ARC_ALL_LAYERS};
    const arc_launch launch = {0};
    arc_hit hit = {.part = 7};
    arc_settings settings = plain_settings();
    settings.age = 0.2;
    settings.lag = 0.06;
    run_until(&r, 0.1);
    assert_status(arc_world_spawn(r.world, kind, &launch, 1, &settings, NULL), ARC_TOO_OLD);
    assert_status(arc_scene_cast_past(arc_world_scene(r.world), 0.26, 0, &cast, 1, &hit),
                  ARC_TOO_OLD);
    assert_status(arc_world_keep_history(r.world, 1, 11), ARC_OUT_OF_RANGE);
    assert_int_equal(arc_world_count(r.world, ARC_ALL_KINDS), 0);
    assert_int_equal(hit.part, 7);

    // Within the span, but before the history began, he stands where he was then.
    assert_ok(arc_scene_cast_past(arc_world_scene(r.world), 0.25, 0, &cast, 1, &hit));
    assert_vec3_near(hit.point, 29.8, 0, -6, 1e-5);
    assert_ok(arc_world_keep_history(r.world, 0, 1));
    assert_status(arc_scene_cast_past(arc_world_scene(r.world), 0.01, 0, &cast, 1, &hit),
                  ARC_TOO_OLD);
    arc_world_destroy(r.world);
}

TEST(very_short_steps_share_frames) {
    range r = open_range(20000, 0);
    run_until(&r, 1.1);
    const arc_segment cast = {V(0, 0, 0), V(60, 0, 0), 0, ARC_ALL_LAYERS};
    arc_hit hit;
    assert_ok(arc_scene_cast_past(arc_world_scene(r.world), 0.1, 0, &cast, 1, &hit));
    assert_vec3_near(hit.normal, -1, 0, 0, 1e-4);
    uint32_t size;
    uint8_t *bytes = save(r.world, &size);
    assert_in_range(size, 0, 70000);
    assert_ok(arc_world_restore(r.world, bytes, size));
    free(bytes);
    arc_world_destroy(r.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cast_into_the_past_equals_a_cast_in_a_snapshot_of_that_step),
        cmocka_unit_test(a_late_shot_hits_the_runner_that_its_shooter_saw),
        cmocka_unit_test(it_does_not_hit_one_who_has_teleported_or_gone),
        cmocka_unit_test(other_layers_are_met_as_they_are_now),
        cmocka_unit_test(every_response_works_in_the_past),
        cmocka_unit_test(a_trace_and_a_prediction_see_the_past_too),
        cmocka_unit_test(a_lag_changes_no_bit_of_a_flight_that_meets_nothing),
        cmocka_unit_test(
            a_shot_with_a_lag_does_what_a_plain_one_does_in_a_world_that_runs_that_late),
        cmocka_unit_test(a_late_shot_meets_the_hosts_colliders_too),
        cmocka_unit_test(a_history_moves_with_the_origin),
        cmocka_unit_test(history_and_lag_roll_back),
        cmocka_unit_test(a_time_that_is_too_old_is_refused_and_changes_nothing),
        cmocka_unit_test(very_short_steps_share_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
