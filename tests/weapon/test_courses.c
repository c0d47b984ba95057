// Waves, orbits and tracks over age.
#include "support/weapons.h"

static uint32_t add_waving(arc_world *world, arc_response response, arc_wave wave) {
    arc_kind kind = kind_that(response, 0.05f);
    kind.wave = &wave;
    return add_kind(world, kind, NO_GRAVITY, 0);
}

static uint32_t add_orbiting(arc_world *world, arc_response response, arc_orbit orbit) {
    arc_kind kind = kind_that(response, 0.05f);
    kind.orbit = &orbit;
    return add_kind(world, kind, V2(0, -10), 0);
}

TEST(a_volley_of_helices_winds_about_one_line_at_any_frame_rate) {
    EACH_RATE (rate) {
        arc_world *world = new_world(3);
        arc_wave wave = wave_of(2, 1.3f);
        wave.helix = 0.5f;
        wave.phase_step = 2;
        arc_settings settings = plain_settings();
        settings.phase = 0.4f;
        const arc_launch launches[3] = {
            {.velocity = {10, 0, 0}}, {.velocity = {10, 0, 0}}, {.velocity = {10, 0, 0}}};
        arc_id ids[3];
        assert_ok(arc_world_spawn(world, add_waving(world, ARC_RESPONSE_STOP, wave), launches, 3,
                                  &settings, ids));
        run_for(world, 3, *rate);
        for (int i = 0; i < 3; i++) {
            const double spin = 2 * PI * (double)1.3f;
            const double angle = 0.4 + 2 * i + spin * 3;
            assert_vec3_near(read_one(world, ids[i]).position, 30, 2 * sin(angle), 0.5 * cos(angle),
                             5e-4);
            assert_vec3_near(read_one(world, ids[i]).velocity, 10, 2 * spin * cos(angle),
                             -0.5 * spin * sin(angle), 5e-3);
        }
        arc_world_destroy(world);
    }
}

// A course that a test knows in closed form.
typedef struct known_course {
    bool orbits;
    double size, rate, speed, drift;
} known_course;

static void place_on_course(const known_course *course, double time, double at[3]) {
    const double arm = fmin(course->speed * time, course->size);
    at[0] = course->orbits ? course->drift * time + arm * cos(course->rate * time)
                           : course->speed * time;
    at[1] =
        course->orbits ? arm * sin(course->rate * time) : course->size * sin(course->rate * time);
    at[2] = 0;
}

// By 40,000 samples of a second, or infinity.
static double first_contact(const known_course *course, const arc_collider *collider,
                            double slack) {
    for (int n = 0; n <= 40000; n++) {
        double at[3];
        place_on_course(course, n / 40000.0, at);
        if (distance_to_collider(collider, 2, at) <= 0.05 + slack) {
            return n / 40000.0;
        }
    }
    return INFINITY;
}

static double fly_known_course(const known_course *course, arc_collider collider, double rate) {
    arc_world *world = new_world(2);
    add_to_world(world, collider);
    const arc_id owner = add_to_world(world, sphere_at(V2(0, 0), 0.1f));
    arc_orbit orbit = orbit_of((float)course->rate, (float)course->size);
    orbit.anchor = ARC_AT_SHOOTER;
    const uint32_t kind =
        course->orbits ? add_orbiting(world, ARC_RESPONSE_STOP, orbit)
                       : add_waving(world, ARC_RESPONSE_STOP,
                                    wave_of((float)course->size, (float)(course->rate / (2 * PI))));
    fire_with(world, kind, V2(0, 0), V2((float)course->speed, 0), shot_by(owner));
    double time = INFINITY;
    for (int n = 0; n < rate && time > 1; n++) {
        move_to(world, owner, V2((float)(course->drift * (n + 1) / rate), 0));
        const arc_events events = step(world, 1 / rate);
        time = events.count ? n / rate + events.items[0].time : time;
    }
    arc_world_destroy(world);
    return time;
}

TEST(the_real_path_of_a_wave_or_an_orbit_is_swept_as_a_dense_search_finds) {
    uint32_t hits = 0;
    const case_share trials = share_of(60, 3000);
    EACH_CASE (trial, trials) {
        uint64_t seed = case_seed(1, trial);
        known_course course = {trial % 2, 0, 0, 0, 0};
        course.size = random_between(&seed, 1, 4);
        course.rate = random_between(&seed, 3, 40);
        course.speed = random_between(&seed, 5, 20);
        course.drift = random_between(&seed, -5, 5);
        double at[3];
        place_on_course(&course, random_between(&seed, 0.2, 1), at);
        arc_collider collider = random_collider(&seed, 2, 0.4, 0.15);
        collider.position = plus_scaled(collider.position, V2((float)at[0], (float)at[1]), 1);
        const double earliest = first_contact(&course, &collider, 0.002) - 5e-5;
        const double latest = first_contact(&course, &collider, -0.002);
        for (int rate = 2; rate < 300; rate *= 11) {
            const double time = fly_known_course(&course, collider, rate);
            assert_true(time >= earliest && time <= latest);
        }
        hits += latest <= 1;
    }
    assert_coverage(hits >= trials.count / 4 && hits <= trials.count - 3);
}

TEST(a_bounce_mirrors_a_wave) {
    EACH_RATE (rate) {
        arc_world *world = new_world(2);
        arc_world *open = new_world(2);
        add_to_world(world, plane_through(V2(10, 0), V2(-1, 0)));
        const arc_id id = fire(world, add_waving(world, ARC_RESPONSE_BOUNCE, wave_of(0.3f, 2)),
                               V2(0, 0), V2(9, 4));
        fire(open, add_waving(open, ARC_RESPONSE_BOUNCE, wave_of(0.3f, 2)), V2(0, 0), V2(9, 4));
        assert_int_equal(run_for(world, 2, *rate)->count, 1);
        run_for(open, 2, *rate);
        const arc_projectile free_one = read_one(open, id);
        assert_vec3_near(read_one(world, id).position, 19.9 - free_one.position.x,
                         free_one.position.y, 0, 1e-3);
        arc_world_destroy(world);
        arc_world_destroy(open);
    }
}

TEST(waves_and_orbits_never_leave_a_closed_room) {
    EACH_CASE (trial, share_of(8, 200)) {
        uint64_t seed = case_seed(2, trial);
        const uint32_t dimensions = 2 + trial % 2;
        arc_world *world = new_world(dimensions);
        for (uint32_t side = 0; side < 2 * dimensions; side++) {
            float low[3] = {-3, -3, -3};
            float high[3] = {3, 3, 3};
            low[side / 2] = high[side / 2] = side % 2 ? 2 : -2;
            add_to_world(world,
                         box_between(V(low[0], low[1], low[2]), V(high[0], high[1], high[2])));
        }
        arc_wave wave = wave_of(1, (float)random_between(&seed, 0.5, 5));
        wave.helix = dimensions == 3 ? 0.5f : 0;
        const arc_orbit orbit = orbit_of(7, 5);
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, trial / 2 % 2 ? 0.1f : 0);
        kind.wave = &wave;
        kind.orbit = trial / 4 % 2 ? &orbit : NULL;
        kind.restitution = (float)random_between(&seed, 0, 1);
        kind.friction = 0.3f;
        add_kind(world, kind, V2(0, trial % 3 ? -10 : 0), 0);
        arc_id ids[20];
        for (int i = 0; i < 20; i++) {
            ids[i] = fire(world, 0, V2(0, 0), random_direction(&seed, dimensions, 10));
        }
        for (int n = 0; n < 120; n++) {
            step(world, 1.0 / 30);
        }
        for (int i = 0; i < 20; i++) {
            const arc_projectile ball = read_one(world, ids[i]);
            assert_vec3_near(ball.position, 0, 0, 0, 3.47);
            assert_true(fmaxf(fmaxf(fabsf(ball.position.x), fabsf(ball.position.y)),
                              fabsf(ball.position.z)) <= 2);
            assert_true(length_of(ball.velocity) < 200);
        }
        arc_world_destroy(world);
    }
}

TEST(an_orbit_leaves_on_the_tangent_when_its_time_is_up_and_then_falls) {
    EACH_RATE (rate) {
        arc_world *world = new_world(2);
        arc_orbit orbit = orbit_of(3, 2);
        orbit.duration = 1.37;
        const arc_id id =
            fire(world, add_orbiting(world, ARC_RESPONSE_STOP, orbit), V2(5, 5), V2(8, 0));
        run_for(world, 1, *rate);
        assert_vec3_near(read_one(world, id).position, 5 + 2 * cos(3), 5 + 2 * sin(3), 0, 1e-4);
        assert_vec3_near(read_one(world, id).velocity, -6 * sin(3), 6 * cos(3), 0, 3e-4);
        run_for(world, 1, *rate);
        const double angle = 3 * 1.37;
        assert_vec3_near(read_one(world, id).position, 5 + 2 * cos(angle) - 6 * 0.63 * sin(angle),
                         5 + 2 * sin(angle) + 6 * 0.63 * cos(angle) - 5 * 0.63 * 0.63, 0, 3e-4);
        arc_world_destroy(world);
    }
}

TEST(one_that_starts_outside_its_radius_closes_in) {
    arc_world *world = new_world(2);
    arc_settings settings = plain_settings();
    settings.muzzle = V2(10, 0);
    const arc_id id = fire_with(world, add_orbiting(world, ARC_RESPONSE_STOP, orbit_of(1, 3)),
                                V2(0, 0), V2(-4, 0), settings);
    run_for(world, 1, 60);
    assert_vec3_near(read_one(world, id).position, 6 * cos(1), 6 * sin(1), 0, 1e-4);
    run_for(world, 600, 10);
    assert_near(length_of(read_one(world, id).position), 3, 1e-3);
    arc_world_destroy(world);
}

TEST(it_jumps_with_its_centre_and_is_released_by_a_call_or_the_loss_of_that) {
    for (int removes = 0; removes < 2; removes++) {
        arc_world *world = new_world(2);
        arc_orbit orbit = orbit_of((float)PI, 1);
        orbit.anchor = ARC_AT_SHOOTER;
        const uint32_t kind = add_orbiting(world, ARC_RESPONSE_STOP, orbit);
        arc_collider body = sphere_at(V2(0, 0), 0.5f);
        body.group = 9;
        const arc_id owner = add_to_world(world, body);
        add_to_world(world, box_between(V2(40, -9), V2(41, 9)));
        assert_status(arc_world_spawn(world, kind, &(arc_launch){.user = 0}, 1, NULL, NULL),
                      ARC_STALE_ID);
        const arc_id id = fire_with(world, kind, V2(1, 0), V2(0, 0), shot_by(9));
        move_collider(arc_world_scene(world), owner, V2(100, 0), NO_TURN, ARC_MOVE_JUMP);
        assert_int_equal(run_for(world, 0.5, 60)->count, 0);
        assert_vec3_near(read_one(world, id).position, 100, 1, 0, 1e-4);
        assert_ok(removes ? arc_scene_remove(arc_world_scene(world), &owner, 1)
                          : arc_world_release(world, &id, 1));
        run_for(world, 1, 60);
        assert_vec3_near(read_one(world, id).position, 100 - PI, 1 - 5, 0, 1e-3);
        arc_world_destroy(world);
    }
}

TEST(instances_between_steps_are_on_the_course) {
    for (int orbits = 0; orbits < 2; orbits++) {
        const known_course course = {orbits, 2, 9, 10, orbits ? 3 : 0};
        arc_world *world = new_world(2);
        const arc_id owner = add_to_world(world, sphere_at(V2(0, 0), 0.1f));
        arc_orbit orbit = orbit_of(9, 2);
        orbit.anchor = ARC_AT_SHOOTER;
        fire_with(world,
                  orbits ? add_orbiting(world, ARC_RESPONSE_STOP, orbit)
                         : add_waving(world, ARC_RESPONSE_STOP, wave_of(2, (float)(4.5 / PI))),
                  V2(0, 0), V2(10, 0), shot_by(owner));
        for (int n = 1; n <= 5; n++) {
            move_to(world, owner, V2(0.3f * (float)n, 0));
            step(world, 0.1);
        }
        arc_vec3 drawn[2];
        arc_instances layout;
        assert_ok(arc_instances_init(&layout, sizeof layout));
        layout.stride = sizeof drawn;
        layout.heading_offset = sizeof *drawn;
        layout.fraction = 0.25f;
        assert_ok(arc_world_write_instances(world, 0, &layout, drawn, 1, &(uint32_t){0}));
        double at[2][3];
        place_on_course(&course, 0.425, at[0]);
        place_on_course(&course, 0.425001, at[1]);
        const double heading = atan2(at[1][1] - at[0][1], at[1][0] - at[0][0]);
        assert_vec3_near(drawn[0], at[0][0], at[0][1], 0, 1e-4);
        assert_vec3_near(drawn[1], cos(heading), sin(heading), 0, 1e-4);
        arc_world_destroy(world);
    }
}

static arc_id fire_tracked(arc_world *world, arc_response response, arc_tracks tracks,
                           arc_vec3 velocity) {
    arc_kind kind = kind_that(response, 0);
    kind.tracks = &tracks;
    return fire(world, add_kind(world, kind, NO_GRAVITY, 0), V2(0, 0), velocity);
}

TEST(a_speed_track_stops_a_shot_and_sends_it_back_the_way_that_it_came) {
    static const arc_key keys[] = {{0, 1, 0, -1}, {1, 0, -1, 0}, {1.5f, 0, 0, 0}, {1.5f, -2, 0, 0}};
    EACH_RATE (rate) {
        arc_world *world = new_world(2);
        arc_tracks tracks = no_tracks();
        tracks.speed = keys;
        tracks.speed_count = 4;
        const arc_id id = fire_tracked(world, ARC_RESPONSE_STOP, tracks, V2(6, 8));
        run_for(world, 1, *rate);
        assert_vec3_near(read_one(world, id).position, 3, 4, 0, 1e-4);
        run_for(world, 1, *rate);
        assert_vec3_near(read_one(world, id).position, -3, -4, 0, 2e-4);
        assert_vec3_near(read_one(world, id).velocity, -12, -16, 0, 2e-4);
        arc_world_destroy(world);
    }
}

TEST(a_turn_track_turns_by_its_area) {
    static const arc_key keys[] = {{0.13f, 0, 0, 0}, {0.83f, 3, 0, 0}, {0.83f, 0, 0, 0}};
    EACH_RATE (rate) {
        arc_world *world = new_world(2);
        arc_tracks tracks = no_tracks();
        tracks.turn = keys;
        tracks.turn_count = 3;
        const arc_id id = fire_tracked(world, ARC_RESPONSE_STOP, tracks, V2(1, 0));
        run_for(world, 1, *rate);
        assert_vec3_near(read_one(world, id).velocity, cos(1.05), sin(1.05), 0, 1e-5);
        arc_world_destroy(world);
    }
}

TEST(a_radius_track_makes_a_shock_wave_that_hits_what_it_grows_into) {
    static const arc_key keys[] = {{0, 0, 10, 10}, {1, 10, 10, 10}};
    for (arc_response response = ARC_RESPONSE_STOP; response <= ARC_RESPONSE_PIERCE;
         response += 2) {
        arc_world *world = new_world(2);
        add_to_world(world, sphere_at(V2(4.05f, 0), 1));
        add_to_world(world, sphere_at(V2(0, 8.05f), 1));
        arc_tracks tracks = no_tracks();
        tracks.radius = keys;
        tracks.radius_count = 2;
        fire_tracked(world, response, tracks, V2(0, 0));
        const event_log *log = run_for(world, 2, 100);
        assert_int_equal(log->count, response == ARC_RESPONSE_STOP ? 1 : 2);
        assert_near(log->items[0].time, 0.305, 0.01);
        arc_world_destroy(world);
    }
}

TEST(what_could_not_act_is_refused) {
    arc_world *world = new_world(2);
    arc_wave wave = wave_of(1, 1);
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    arc_settings settings = plain_settings();
    settings.phase = 1;
    assert_status(arc_world_spawn(world, add_kind(world, kind, NO_GRAVITY, 0),
                                  &(arc_launch){.user = 0}, 1, &settings, NULL),
                  ARC_CONFLICT);
    wave.helix = 1;
    kind.wave = &wave;
    assert_status(arc_world_set_kind(world, 0, &kind), ARC_WRONG_DIMENSIONS);
    arc_tracks tracks = no_tracks();
    tracks.turn = (const arc_key[]){{1, 0, 0, 0}, {0, 0, 0, 0}};
    tracks.turn_count = 2;
    kind.tracks = &tracks;
    assert_status(arc_world_set_kind(world, 0, &kind), ARC_KEYS_OUT_OF_ORDER);
    assert_string_equal(arc_kind_bad_field(&kind), "turn");
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_volley_of_helices_winds_about_one_line_at_any_frame_rate),
        cmocka_unit_test(the_real_path_of_a_wave_or_an_orbit_is_swept_as_a_dense_search_finds),
        cmocka_unit_test(a_bounce_mirrors_a_wave),
        cmocka_unit_test(waves_and_orbits_never_leave_a_closed_room),
        cmocka_unit_test(an_orbit_leaves_on_the_tangent_when_its_time_is_up_and_then_falls),
        cmocka_unit_test(one_that_starts_outside_its_radius_closes_in),
        cmocka_unit_test(it_jumps_with_its_centre_and_is_released_by_a_call_or_the_loss_of_that),
        cmocka_unit_test(instances_between_steps_are_on_the_course),
        cmocka_unit_test(a_speed_track_stops_a_shot_and_sends_it_back_the_way_that_it_came),
        cmocka_unit_test(a_turn_track_turns_by_its_area),
        cmocka_unit_test(a_radius_track_makes_a_shock_wave_that_hits_what_it_grows_into),
        cmocka_unit_test(what_could_not_act_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
