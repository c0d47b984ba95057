// Worlds, traces and predictions through air and fields.
#include "support/airs.h"
#include "support/figures.h"
#include "support/weapons.h"

#define MOST_LEGS 4096

static const double rates[] = {24, 60, 240, 1.0 / 8};

static arc_leg legs[MOST_LEGS];

static uint32_t trace_kind(const arc_world *world, uint32_t kind, arc_vec3 from,
                           arc_vec3 velocity) {
    arc_trace trace;
    assert_ok(arc_trace_init(&trace, sizeof trace));
    trace.from = from;
    trace.velocity = velocity;
    uint32_t count = 0;
    assert_ok(arc_world_trace(world, kind, &trace, legs, MOST_LEGS, &count));
    return count;
}

static arc_vec3 narrowed(const double v[3]) { return V((float)v[0], (float)v[1], (float)v[2]); }

static double miss_of(arc_vec3 position, const true_flight *truth) {
    return length_of(plus_scaled(position, narrowed(truth->position), -1));
}

// A small ball lies at the true flight's end, which meets it at up to 45 degrees.
TEST(a_trace_and_flights_at_any_rate_land_within_a_millimetre_in_a_hundred_metres) {
    EACH_CASE (i, share_of(80, 4000)) {
        uint64_t seed = case_seed(11, i);
        const uint32_t dimensions = 2 + i % 2;
        const random_flight flight = random_flight_in_air(&seed, dimensions);
        const arc_motion motion = motion_of_flight(&flight);
        const true_flight truth = integrate_finely(&motion, V2(0, 0), flight.velocity, flight.time);
        const arc_vec3 arrival = narrowed(truth.velocity);
        const double speed = length_of(arrival);
        const arc_vec3 normal = plus_scaled(plus_scaled(V2(0, 0), arrival, -1 / speed),
                                            random_direction(&seed, dimensions, 0.7), 1);
        arc_world *world = new_world(dimensions);
        const arc_collider ball = sphere_at(
            plus_scaled(narrowed(truth.position), normal, -0.0625 / length_of(normal)), 0.0625f);
        add_to_world(world, ball);
        const uint32_t kind = add_kind_in(world, kind_that(ARC_RESPONSE_STOP, 0), &motion);
        const double bound = 1e-5 * truth.distance;
        const arc_leg *last = &legs[trace_kind(world, kind, V2(0, 0), flight.velocity) - 1];
        if (last->time < flight.time - 1e-3) { // it came by the ball before
            arc_world_destroy(world);
            continue;
        }
        assert_int_equal(last->end, ARC_LEG_HIT);
        assert_near(miss_of(last->position, &truth), 0, bound);
        for (size_t rate = 0; rate < 4; rate++) {
            fire(world, kind, V2(0, 0), flight.velocity);
            const event_log *log = run_for(world, 8, rates[rate]);
            assert_int_equal(log->count, 1);
            assert_near(miss_of(log->items[0].position, &truth), 0, bound);
            assert_near(log->items[0].time, flight.time, 3e-5 * truth.distance / speed);
            assert_vec3_near(log->items[0].velocity, arrival.x, arrival.y, arrival.z,
                             1e-4 * length_of(flight.velocity));
        }
        arc_world_destroy(world);
    }
}

TEST(a_drawn_line_follows_the_true_curve) {
    arc_air air = air_with_drag(0);
    assert_ok(arc_air_for_ball(&air, ARC_BALL_GOLF));
    air.spin = V(0, 90, 280);
    const arc_motion motion = motion_in(&air, 9.81f);
    arc_world *world = new_world(3);
    add_to_world(world, plane_through(V2(0, -0.1f), V2(0, 1)));
    const uint32_t count = trace_kind(
        world, add_kind_in(world, kind_that(ARC_RESPONSE_STOP, 0), &motion), V2(0, 0), V2(72, 14));
    assert_in_range(count, 4, 32);
    for (uint32_t i = 0; i < count; i++) {
        const double time = (legs[i].time - legs[i].start_time) * 2 / 3;
        const true_flight truth =
            integrate_finely(&motion, V2(0, 0), V2(72, 14), legs[i].start_time + time);
        const arc_vec3 drawn =
            plus_scaled(plus_scaled(legs[i].start_position, legs[i].start_velocity, time),
                        legs[i].start_acceleration, time * time / 2);
        assert_near(miss_of(drawn, &truth), 0,
                    length_of(plus_scaled(legs[i].position, legs[i].start_position, -1)) / 1000);
    }
    arc_world_destroy(world);
}

TEST(an_orbit_holds_for_a_hundred_turns) {
    const arc_field planet = planet_of(1000, 50);
    arc_motion motion = motion_in(NULL, 0);
    motion.fields = &planet;
    motion.field_count = 1;
    for (size_t rate = 0; rate < 2; rate++) {
        arc_world *world = new_world(2);
        const arc_id moon =
            fire(world, add_kind_in(world, kind_that(ARC_RESPONSE_STOP, 0), &motion), V2(10, 0),
                 V2(0, 10));
        run_for(world, 628, rates[rate]);
        assert_near(length_of(read_one(world, moon).position), 10, 0.01);
        arc_world_destroy(world);
    }
}

TEST(a_ball_comes_to_rest_on_its_planet) {
    const arc_field planet = planet_of(1000, 50);
    arc_motion motion = motion_in(NULL, 0);
    motion.fields = &planet;
    motion.field_count = 1;
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0.25f);
    kind.restitution = kind.friction = 0.3f;
    kind.rest_speed = 0.05f;
    for (size_t rate = 0; rate < 4; rate++) {
        arc_world *world = new_world(3);
        add_to_world(world, sphere_at(V2(0, 0), 10));
        const uint32_t number = add_kind_in(world, kind, &motion);
        const arc_leg *last = &legs[trace_kind(world, number, V2(12, 0), V(0, 5, 3)) - 1];
        const arc_id ball = fire(world, number, V2(12, 0), V(0, 5, 3));
        run_for(world, 8, rates[rate]);
        const arc_projectile now = read_one(world, ball);
        assert_int_equal(last->end, ARC_LEG_RESTED);
        assert_int_equal(now.activity, ARC_RESTING);
        assert_near(length_of(now.position), 10.25, 1e-4);
        assert_vec3_near(now.position, last->position.x, last->position.y, last->position.z, 0.01);
        arc_world_destroy(world);
    }
}

TEST(a_thin_sheet_of_water_slows_a_bullet_alike_at_any_rate) {
    const arc_air air = air_with_drag(0.001f);
    arc_field water = field_between(V(100, -5, -5), V(100.25f, 5, 5));
    water.density = 800;
    arc_motion motion = motion_in(&air, 0);
    motion.fields = &water;
    motion.field_count = 1;
    arc_world *world = new_world(3);
    add_to_world(world, plane_through(V2(200, 0), V2(-1, 0)));
    const uint32_t kind = add_kind_in(world, kind_that(ARC_RESPONSE_STOP, 0), &motion);
    const double speed = 900 * exp(-0.001 * (199.75 + 800 * 0.25));
    assert_near(legs[trace_kind(world, kind, V2(0, 0), V2(900, 0)) - 1].velocity.x, speed, 0.1);
    for (size_t rate = 0; rate < 4; rate++) {
        fire(world, kind, V2(0, 0), V2(900, 0));
        assert_near(run_for(world, 8, rates[rate])->items[0].velocity.x, speed, 0.1);
    }
    arc_world_destroy(world);
}

TEST(a_slow_field_slows_flight_and_ageing_alike) {
    arc_field slow = field_between(V(1, -5, -5), V(3, 5, 5));
    slow.time_scale = 0.1f;
    arc_motion motion = motion_in(NULL, 0);
    motion.fields = &slow;
    motion.field_count = 1;
    for (int dies_inside = 0; dies_inside < 2; dies_inside++) {
        arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
        kind.lifetime = dies_inside ? 0.2 : 0.5;
        const double death = dies_inside ? 1.1 : 2.3;
        arc_world *world = new_world(2);
        const uint32_t number = add_kind_in(world, kind, &motion);
        const arc_leg *last = &legs[trace_kind(world, number, V2(0, 0), V2(10, 0)) - 1];
        assert_near(last->time, death, 1e-5);
        assert_near(last->position.x, 10 * kind.lifetime, 1e-5);
        for (size_t rate = 0; rate < 4; rate++) {
            fire(world, number, V2(0, 0), V2(10, 0));
            const event_log *log = run_for(world, 8, rates[rate]);
            assert_int_equal(log->count, 1);
            assert_near(log->items[0].time, death, 1e-4);
            assert_near(log->items[0].position.x, 10 * kind.lifetime, 1e-4);
        }
        arc_world_destroy(world);
    }
}

// A circle of radius 5 in a field that covers half of it stays that circle, and takes 3 times as
// long over that half.
TEST(a_slow_field_slows_steering_too) {
    arc_field slow = field_between(V(-20, 5, -5), V(20, 20, 5));
    slow.time_scale = 1.0f / 3;
    arc_motion motion = motion_in(NULL, 0);
    motion.fields = &slow;
    motion.field_count = 1;
    arc_steering steering = steering_at(0);
    arc_tracks tracks = no_tracks();
    const arc_key turn = {0, 2, 0, 0};
    for (int is_tracked = 0; is_tracked < 2; is_tracked++) {
        steering.turn_rate = is_tracked ? 0 : 2;
        tracks.turn = &turn;
        tracks.turn_count = 1;
        arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
        kind.steering = &steering;
        kind.tracks = is_tracked ? &tracks : NULL;
        kind.lifetime = 0.75 * PI - 0.5; // one radian short of leaving the field
        const double angle = 2 * kind.lifetime;
        arc_world *world = new_world(2);
        const uint32_t number = add_kind_in(world, kind, &motion);
        if (!is_tracked) {
            const arc_leg *last = &legs[trace_kind(world, number, V2(0, 0), V2(10, 0)) - 1];
            assert_vec3_near(last->position, 5 * sin(angle), 5 - 5 * cos(angle), 0, 0.1);
        }
        fire(world, number, V2(0, 0), V2(10, 0));
        const arc_event *end = event_of(run_for(world, 8, 240), ARC_EVENT_EXPIRED, 0);
        assert_near(end->time, PI / 4 + 3 * (kind.lifetime - PI / 4), 0.01);
        assert_vec3_near(end->position, 5 * sin(angle), 5 - 5 * cos(angle), 0, 0.03);
        assert_vec3_near(end->velocity, 10 * cos(angle), 10 * sin(angle), 0, 0.06);
        arc_world_destroy(world);
    }
}

TEST(a_wind_blows_a_resting_ball_away_once_it_beats_the_friction) {
    const arc_air air = air_with_drag(0.05f);
    arc_motion motion = motion_in(&air, 10);
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, 0.1f);
    kind.restitution = 0;
    kind.friction = 0.5f;
    kind.motion = &motion;
    motion.wind = V2(9.9f, 0);
    arc_world *world = new_world(2);
    add_to_world(world, plane_through(V2(0, 0), V2(0, 1)));
    const arc_id ball = fire(world, add_kind_in(world, kind, &motion), V2(0, 0.11f), V2(0, 0));
    run_for(world, 3, 60);
    assert_int_equal(read_one(world, ball).activity, ARC_RESTING);
    motion.wind = V2(14, 0);
    assert_ok(arc_world_set_kind(world, 0, &kind));
    run_for(world, 20, 60);
    assert_near(read_one(world, ball).velocity.x, 4, 1e-3);
    arc_world_destroy(world);
}

TEST(a_world_keeps_its_own_copy_of_air_and_fields_and_saves_it) {
    arc_drag_point points[2] = {{0, 1}, {0.2f, 3}};
    arc_air air = air_with_drag(0.01f);
    air.points = points;
    air.point_count = 2;
    air.lift = 0.01f;
    air.spin = V(1, 2, 30);
    arc_field field = planet_of(90, 4);
    arc_motion motion = motion_in(&air, 9.81f);
    motion.fields = &field;
    motion.field_count = 1;
    arc_vec3 end = V2(-6, 1);
    arc_vec3 velocity = V2(20, 2);
    assert_ok(arc_motion_advance(&motion, 1, &end, &velocity));

    arc_world *worlds[2] = {new_world(3), new_world(3)};
    const arc_id shot =
        fire(worlds[0], add_kind_in(worlds[0], kind_that(ARC_RESPONSE_STOP, 0), &motion), V2(-6, 1),
             V2(20, 2));
    points[0].coefficient = air.lift = field.attraction = 99;
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    arc_steering steering = {.size = sizeof steering};
    assert_ok(arc_world_read_kind(worlds[0], 0, &kind, &motion, &steering));
    assert_ok(arc_world_set_kind(worlds[0], 0, &kind));
    run_for(worlds[0], 0.25, 60);
    uint8_t bytes[2048];
    uint32_t size = 0;
    assert_ok(arc_world_save(worlds[0], bytes, sizeof bytes, &size));
    assert_ok(arc_world_restore(worlds[1], bytes, size));
    assert_ok(arc_world_shift(worlds[1], &(arc_vec3){8, 0, 0}));
    for (int i = 0; i < 2; i++) {
        run_for(worlds[i], 0.75, 60);
        assert_vec3_near(read_one(worlds[i], shot).position, end.x + 8.0 * i, end.y, end.z, 2e-4);
        arc_world_destroy(worlds[i]);
    }
}

TEST(a_spawn_or_a_call_gives_a_projectile_a_spin_of_its_own) {
    arc_air air = air_with_drag(0.013f);
    air.lift = 0.005f;
    const arc_motion motion = motion_in(&air, 9.81f);
    arc_world *world = new_world(3);
    const uint32_t kind = add_kind_in(world, kind_that(ARC_RESPONSE_STOP, 0), &motion);
    arc_settings settings = plain_settings();
    settings.own = ARC_OWN_SPIN;
    settings.spin = V(0, 60, 0);
    const arc_id ids[3] = {fire(world, kind, V2(0, 0), V2(25, 6)),
                           fire_with(world, kind, V2(0, 0), V2(25, 6), settings),
                           fire(world, kind, V2(0, 0), V2(25, 6))};
    assert_ok(arc_world_set_spin(world, &ids[2], &(arc_vec3){0, -60, 0}, 1));
    assert_status(arc_world_set_spin(world, ids, &(arc_vec3){NAN, 0, 0}, 1), ARC_NOT_A_NUMBER);
    assert_status(arc_world_set(world, ids, 1, &settings), ARC_UNKNOWN_OPTION);
    run_for(world, 1, 60);
    arc_vec3 spins[3];
    assert_ok(arc_world_read_spin(world, ids, 3, spins));
    assert_true(spins[0].y == 0 && spins[1].y == 60 && spins[2].y == -60);
    assert_near(read_one(world, ids[0]).position.z, 0, 0);
    assert_vec3_near(read_one(world, ids[1]).position, 21.31690, 0.71323, -3.06781, 1e-4);
    assert_vec3_near(read_one(world, ids[2]).position, 21.31690, 0.71323, 3.06781, 1e-4);
    arc_world_destroy(world);
}

TEST(a_query_needs_none_of_the_air_and_fields_that_it_began_with) {
    arc_drag_point points[2] = {{0, 1}, {0.2f, 3}};
    arc_air air = air_with_drag(0.01f);
    air.points = points;
    air.point_count = 2;
    arc_field fields[1] = {planet_of(90, 4)};
    arc_motion motion = motion_in(&air, 9.81f);
    motion.fields = fields;
    motion.field_count = 1;
    arc_trace trace;
    assert_ok(arc_trace_init(&trace, sizeof trace));
    trace.motion = &motion;
    trace.from = V2(-6, 1);
    trace.velocity = V2(20, 2);
    arc_scene *scene = new_scene(3);
    add_collider(scene, plane_through(V2(0, -9), V2(0, 1)));
    uint32_t count = 0;
    assert_ok(arc_trace_scene(scene, &trace, legs, MOST_LEGS, &count));
    const arc_vec3 landing = legs[count - 1].point;

    arc_query queries[2];
    assert_ok(arc_query_begin_trace(&queries[0], &trace, 0.01f));
    arc_query *query = &queries[1];
    *query = queries[0];
    queries[0] = (arc_query){0};
    points[0].coefficient = fields[0].attraction = 9;
    for (arc_segment segment; arc_query_segments(query, &segment, 1, &count) == ARC_OK && count;) {
        arc_hit hit;
        assert_ok(arc_scene_cast(scene, &segment, 1, &hit));
        assert_ok(arc_query_answer(query, &hit, 1, legs, MOST_LEGS));
    }
    assert_ok(arc_query_end_trace(query, &count));
    assert_vec3_near(legs[count - 1].point, landing.x, landing.y, landing.z, 1e-4);
    arc_scene_destroy(scene);
}

TEST(nothing_escapes_from_a_room_of_thin_walls) {
    EACH_CASE (trial, share_of(12, 1200)) {
        uint64_t seed = case_seed(2, trial);
        const random_flight flight = random_flight_in_air(&seed, 3);
        arc_field fields[2] = {field_between(V(-9, -9, -9), V(9, -3, 0)), planet_of(200, 4)};
        fields[0].density = 800;
        fields[0].time_scale = 2;
        fields[1].centre = V(5, 0, 0);
        arc_motion motion = motion_of_flight(&flight);
        motion.fields = fields;
        motion.field_count = trial % 3;
        arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, trial % 4 ? 0.05f : 0);
        kind.restitution = (float)random_between(&seed, 0, 1);
        kind.friction = 0.5f;
        kind.inertia = trial % 2 ? 0.4f : 0;
        arc_world *world = new_world(3);
        figure room = block_between(ARC_GEOMETRY_MESH, V(-5, -5, -5), V(5, 5, 5));
        add_figure(arc_world_scene(world), &room);
        add_kind_in(world, kind, &motion);
        arc_id ids[32];
        for (int i = 0; i < 32; i++) {
            const arc_vec3 from = random_in_box(&seed, 4);
            ids[i] = fire(world, 0, from, random_direction(&seed, 3, length_of(flight.velocity)));
        }
        for (int turn = 0; turn < 100; turn++) {
            step(world, 1 / rates[trial % 2]);
            for (int i = 0; i < 32; i++) {
                const arc_vec3 at = read_one(world, ids[i]).position;
                assert_true(fmaxf(fmaxf(fabsf(at.x), fabsf(at.y)), fabsf(at.z)) <
                            5 - kind.radius * 0.99);
            }
        }
        arc_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_trace_and_flights_at_any_rate_land_within_a_millimetre_in_a_hundred_metres),
        cmocka_unit_test(a_drawn_line_follows_the_true_curve),
        cmocka_unit_test(an_orbit_holds_for_a_hundred_turns),
        cmocka_unit_test(a_ball_comes_to_rest_on_its_planet),
        cmocka_unit_test(a_thin_sheet_of_water_slows_a_bullet_alike_at_any_rate),
        cmocka_unit_test(a_slow_field_slows_flight_and_ageing_alike),
        cmocka_unit_test(a_slow_field_slows_steering_too),
        cmocka_unit_test(a_wind_blows_a_resting_ball_away_once_it_beats_the_friction),
        cmocka_unit_test(a_world_keeps_its_own_copy_of_air_and_fields_and_saves_it),
        cmocka_unit_test(a_spawn_or_a_call_gives_a_projectile_a_spin_of_its_own),
        cmocka_unit_test(a_query_needs_none_of_the_air_and_fields_that_it_began_with),
        cmocka_unit_test(nothing_escapes_from_a_room_of_thin_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
