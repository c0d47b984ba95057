#include "preview/previews.h"

TEST(the_ground_is_hit_at_the_worked_values_in_metres_and_in_pixels) {
    for (int pixels = 0; pixels < 2; pixels++) {
        const float unit = pixels ? 100 : 1;
        const float up = pixels ? -1 : 1;
        arc_scene *scene = new_scene(pixels ? 2 : 3);
        arc_collider ground = plane_through(V2(0, 0), V2(0, up));
        ground.user = 7;
        ground.layer = 3;
        const arc_id id = add_collider(scene, ground);
        const arc_motion motion = falling(V2(0, -10 * unit * up), 0);
        const arc_trace trace = trace_of(&motion, V2(0, 1.5f * unit * up), V2(10 * unit, 0));
        for (int host = 0; host < 2; host++) {
            const traced *got =
                host ? trace_by_host(scene, &trace, unit / 100) : trace_in(scene, &trace);
            const arc_leg leg = got->last;
            assert_int_equal(got->count, 1);
            assert_int_equal(leg.end, ARC_LEG_HIT);
            assert_true(leg.collider == id && leg.user == 7 && leg.layer == 3);
            assert_near(leg.time, 0.547723, 1e-6);
            assert_vec3_near(leg.point, 5.477226 * unit, 0, 0, 1e-6 * unit);
            assert_vec3_near(leg.normal, 0, up, 0, 0);
            assert_vec3_near(leg.velocity, 10 * unit, -5.477226 * unit * up, 0, 1e-6 * unit);
        }
        arc_scene_destroy(scene);
    }
}

TEST(other_layers_and_the_ignored_collider_are_a_plain_miss) {
    arc_scene *scene = new_scene(3);
    arc_collider ground = plane_through(V2(0, 0), V2(0, 1));
    ground.layer = 5;
    add_collider(scene, ground);
    const arc_motion motion = falling(V2(0, -10), 0);
    arc_trace trace = trace_of(&motion, V2(0, 2), V2(3, 0));
    trace.ignore = add_collider(scene, sphere_at(trace.from, 1));
    trace.layers = ~(1u << 5);
    trace.time = 2;
    const arc_leg miss = trace_in(scene, &trace)->last;
    assert_int_equal(miss.end, ARC_LEG_FLYING);
    assert_int_equal(miss.collider, 0);
    assert_vec3_near(miss.position, 6, -18, 0, 1e-6);
    trace.ignore = 0;
    assert_near(trace_in(scene, &trace)->last.time, 0, 0);
    arc_scene_destroy(scene);
}

static double gap_at(const arc_collider *collider, const reference_flight *flight, double time) {
    double position[3];
    reference_position(flight, time, position);
    return distance_to_collider(collider, 3, position) - flight->radius;
}

// Samples the flight densely, and narrows each dip between samples down to its bottom, so that no
// graze is stepped over. Returns when the gap first falls to `level` after `from`, or infinity.
static double brute_force(const arc_collider *collider, const reference_flight *flight, double from,
                          double level) {
    const double step = (flight->duration - from) / 600;
    for (int i = 0; i < 600; i++) {
        double low = from + i * step;
        double high = low + step;
        if (gap_at(collider, flight, low) > 1) {
            continue;
        }
        for (int narrowing = 0; narrowing < 40; narrowing++) {
            const double third = (high - low) / 3;
            const bool falls =
                gap_at(collider, flight, low + third) > gap_at(collider, flight, high - third);
            low += falls ? third : 0;
            high -= falls ? 0 : third;
        }
        if (gap_at(collider, flight, high) <= level) {
            low = from + i * step;
            for (int halving = 0; halving < 50; halving++) {
                const double middle = (low + high) / 2;
                *(gap_at(collider, flight, middle) > level ? &low : &high) = middle;
            }
            return high;
        }
    }
    return INFINITY;
}

// A box of no thickness has no inside, so the contact is sought just outside. A touch within 0.01
// mm of tangent may count as a miss, and a trace that went on is then held to the next contact.
static double true_contact(const arc_collider *collider, const reference_flight *flight,
                           double traced_time) {
    const double first = brute_force(collider, flight, 0, 1e-9);
    const double between = (first + traced_time) / 2;
    const bool grazed = first < traced_time && gap_at(collider, flight, between) > 1e-9 &&
                        brute_force(collider, flight, 0, -1e-5) > between;
    return grazed ? brute_force(collider, flight, between, 1e-9) : first;
}

static reference_flight random_flight(uint64_t *seed) {
    reference_flight flight = {.gravity = {0, -9.81f, 0}, .duration = 3};
    flight.position = random_in_box(seed, 30);
    flight.velocity = random_direction(seed, 3, random_between(seed, 1, 15));
    flight.drag = random_bits(seed) % 2 ? (float)random_magnitude(seed, 1e-3, 2) : 0;
    flight.radius = random_bits(seed) % 2 ? (float)random_between(seed, 0, 0.3) : 0;
    return flight;
}

// A box with an edge, a capsule or a sphere, which the flight enters or clears by a hair.
static arc_collider grazed_by(const reference_flight *flight, uint64_t *seed) {
    const double time = random_between(seed, 0.8, 2.8);
    const double hair = random_magnitude(seed, 1e-6, 1e-2);
    const double clearance = flight->radius + (random_bits(seed) % 2 ? hair : -hair);
    double at[3];
    double soon[3];
    reference_position(flight, time, at);
    reference_position(flight, time + 1e-6, soon);
    const double dx = soon[0] - at[0];
    const double dy = soon[1] - at[1];
    const double across = (dx < 0 ? -1 : 1) / hypot(dx, dy);
    const uint64_t shape = random_bits(seed) % 3;
    const double reach = clearance + (shape ? 0.25 : 0);
    const arc_vec3 p =
        V((float)(at[0] + dy * across * reach), (float)(at[1] - dx * across * reach), (float)at[2]);
    if (shape == 0) {
        const float left = dx * dy > 0 ? 0 : 1;
        return box_between(V(p.x - left, p.y - 1, p.z - 1), V(p.x + 1 - left, p.y, p.z + 1));
    }
    return shape == 1 ? sphere_at(p, 0.25f)
                      : capsule_between(V(p.x, p.y, p.z - 1), V(p.x, p.y, p.z + 1), 0.25f);
}

static arc_collider in_the_way_of(const reference_flight *flight, uint64_t *seed) {
    arc_collider collider = random_collider(seed, 3, 1, 1);
    double at[3];
    reference_position(flight, random_between(seed, 1, 3), at);
    collider.position.x += (float)at[0];
    collider.position.y += (float)at[1];
    collider.position.z += (float)at[2];
    return collider;
}

TEST(it_agrees_with_a_brute_force_on_grazes_too) {
    uint32_t hits = 0;
    uint32_t misses = 0;
    const case_share cases = share_of(1200, 100000);
    EACH_CASE (i, cases) {
        uint64_t seed = case_seed(1, i);
        const reference_flight flight = random_flight(&seed);
        const arc_collider collider =
            i % 4 ? grazed_by(&flight, &seed) : in_the_way_of(&flight, &seed);
        arc_scene *scene = new_scene(3);
        add_collider(scene, collider);
        const arc_motion motion = falling(flight.gravity, (float)flight.drag);
        arc_trace trace = trace_of(&motion, flight.position, flight.velocity);
        trace.radius = (float)flight.radius;
        trace.time = flight.duration;
        const arc_leg leg = trace_in(scene, &trace)->last;
        arc_scene_destroy(scene);

        const double time = true_contact(&collider, &flight, leg.time);
        if (leg.end == ARC_LEG_FLYING) {
            assert_true(isinf(brute_force(&collider, &flight, 0, -1e-5)));
            misses++;
        } else if (isinf(time)) {
            assert_near(gap_at(&collider, &flight, leg.time), 0, 1e-9);
        } else {
            double at[3];
            reference_position(&flight, time, at);
            assert_vec3_near(leg.position, at[0], at[1], at[2], 1e-4 / sqrt(3));
            hits++;
        }
    }
    assert_coverage(hits > cases.count / 4 && misses > cases.count / 5);
}

// It cuts the edge by 0.002 mm on the way up, and comes down on the top at under 1 degree.
TEST(a_ball_that_grazes_an_edge_lands_exactly_on_the_face_beyond) {
    arc_scene *scene = new_scene(3);
    add_collider(scene, box_between(V(60, -1, -1), V(70, 0, 1)));
    const double radius = 0.25;
    const double rise = 0.25 / 20;
    const double height = (radius - 2e-6) * sqrt(1 + rise * rise); // of the tangent, over the edge
    const arc_motion motion = falling(V2(0, -10), 0);
    const arc_vec3 from = V2(59, (float)(height - 0.05 * 0.25 - 5 * 0.05 * 0.05));
    arc_trace trace = trace_of(&motion, from, V2(20, 0.75f));
    trace.radius = (float)radius;
    const arc_leg leg = trace_in(scene, &trace)->last;
    const double time = (0.75 + sqrt(0.75 * 0.75 - 20 * (radius - from.y))) / 10;
    assert_vec3_near(leg.position, 59 + 20 * time, radius, 0, 1e-5);
    arc_scene_destroy(scene);
}

TEST(an_aimed_shot_its_trace_and_its_flight_land_together) {
    EACH_CASE (i, share_of(300, 20000)) {
        uint64_t seed = case_seed(2, i);
        const float drag = i % 2 ? (float)random_between(&seed, 0, 0.3) : 0;
        const arc_motion motion = falling(V2(0, -9.81f), drag);
        arc_aim aim;
        assert_ok(arc_aim_init(&aim, sizeof aim));
        aim.from = random_in_box(&seed, 20);
        aim.to = random_in_box(&seed, 20);
        aim.to.y = aim.from.y - (float)random_between(&seed, 0, 5);
        arc_shot shot;
        assert_ok(arc_aim_with_time(&aim, &motion, random_between(&seed, 1.5, 3), &shot));

        arc_world *world = new_world(3);
        add_to_world(world, box_between(V(aim.to.x - 1, aim.to.y - 1, aim.to.z - 1),
                                        V(aim.to.x + 1, aim.to.y, aim.to.z + 1)));
        aim.from.y += 1e-3f; // in case the box lies under the start
        assert_ok(arc_aim_with_time(&aim, &motion, shot.time, &shot));
        const arc_trace trace = trace_of(&motion, aim.from, shot.velocity);
        const arc_leg leg = trace_in(arc_world_scene(world), &trace)->last;
        const arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
        fire(world, add_kind(world, kind, motion.gravity, drag), aim.from, shot.velocity);
        const event_log *log = run_for(world, 4, 60);
        assert_int_equal(log->count, 1);
        assert_near(apart(leg.point, aim.to), 0, 1e-3);
        assert_near(apart(leg.point, log->items[0].point), 0, 1e-3);
        assert_near(apart(aim.to, log->items[0].point), 0, 1e-3);
        arc_world_destroy(world);
    }
}

// The worked positions after 50 steps of 0.02, with a wall put there.
TEST(every_engine_is_followed_to_its_worked_position) {
    const double worked[ARC_INTEGRATOR_COUNT][2] = {[ARC_INTEGRATOR_EXACT] = {7.86939, 3.60816},
                                                    [ARC_INTEGRATOR_PHYSX] = {7.82088, 3.50622},
                                                    [ARC_INTEGRATOR_JOLT] = {7.82088, 3.50622},
                                                    [ARC_INTEGRATOR_BOX2D_2] = {7.83922, 3.51767},
                                                    [ARC_INTEGRATOR_BOX2D_3] = {7.86182, 3.57476},
                                                    [ARC_INTEGRATOR_GODOT] = {7.82088, 3.46264},
                                                    [ARC_INTEGRATOR_RAPIER] = {7.91762, 3.62785},
                                                    [ARC_INTEGRATOR_BULLET] = {7.16359, 3.04309}};
    for (arc_integrator engine = 0; engine < ARC_INTEGRATOR_COUNT; engine++) {
        arc_scene *scene = new_scene(3);
        add_collider(scene, plane_through(V2((float)worked[engine][0], 0), V2(-1, 0)));
        arc_motion motion = falling(V2(0, -10), 0.5f);
        motion.integrator = engine;
        motion.step = 0.02;
        const arc_trace trace = trace_of(&motion, V2(0, 0), V2(10, 10));
        for (int host = 0; host < 2; host++) {
            const arc_leg leg =
                (host ? trace_by_host(scene, &trace, 0.05f) : trace_in(scene, &trace))->last;
            assert_near(leg.time, 1, 1e-5);
            assert_vec3_near(leg.position, worked[engine][0], worked[engine][1], 0, 2e-5);

            // The leg's smooth curve passes through the same place.
            const double drop = (1 + expm1(-(double)leg.drag) / leg.drag) / leg.drag;
            assert_near(leg.start_velocity.y + leg.start_acceleration.y * drop, worked[engine][1],
                        2e-5);
        }
        arc_scene_destroy(scene);
    }
}

TEST(many_launches_give_what_each_gives_alone) {
    arc_scene *scene = scene_with_floor();
    arc_trace trace = trace_of(NULL, V2(0, 0), V2(0, 0));
    trace.bounce_layers = ARC_ALL_LAYERS;
    trace.max_bounces = 2;
    const arc_vec3 starts[] = {{0, 1, 0}, {5, 2, 1}, {0, 1e4f, 0}};
    arc_vec3 velocities[] = {{1, 2, 3}, {-4, 0, 0}, {0, 0, 0}};
    arc_leg legs[3];
    assert_ok(arc_trace_batch(scene, &trace, starts, velocities, 3, ARC_ISA_BEST, legs));
    velocities[2].x = NAN;
    assert_status(arc_trace_batch(scene, &trace, starts, velocities, 3, ARC_ISA_BEST, legs),
                  ARC_NOT_A_NUMBER);
    velocities[2].x = 0;
    for (int i = 0; i < 3; i++) {
        trace.from = starts[i];
        trace.velocity = velocities[i];
        assert_memory_equal(&legs[i], &trace_in(scene, &trace)->last, sizeof *legs);
    }
    arc_scene_destroy(scene);
}

TEST(a_short_buffer_is_not_overrun_and_learns_the_count) {
    arc_scene *scene = scene_with_floor();
    arc_trace trace = trace_of(NULL, V2(0, 1), V2(1, 0));
    trace.bounce_layers = ARC_ALL_LAYERS;
    trace.max_bounces = 4;
    for (int host = 0; host < 2; host++) {
        arc_leg legs[3] = {[2] = {.user = 99}};
        uint32_t count = 0;
        arc_query query;
        assert_ok(arc_query_begin_trace(&query, &trace, 0.01f));
        play_host(scene, &query, 16, legs, host ? 2 : 0);
        assert_status(host ? arc_query_end_trace(&query, &count)
                           : arc_trace_scene(scene, &trace, legs, 2, &count),
                      ARC_BUFFER_TOO_SMALL);
        assert_int_equal(count, 5);
        assert_int_equal(legs[1].end, ARC_LEG_BOUNCE);
        assert_int_equal(legs[2].user, 99);
    }
    arc_scene_destroy(scene);
}

TEST(bad_input_is_named) {
    arc_scene *scene = scene_with_floor();
    arc_motion motion = falling(V2(0, -10), 100);
    arc_trace trace = trace_of(&motion, V2(0, 1), V2(1, 0));
    uint32_t count = 77;
    arc_leg leg;
    motion.integrator = ARC_INTEGRATOR_PHYSX;
    assert_status(arc_trace_scene(scene, &trace, &leg, 1, &count), ARC_DAMPED_TO_REST);
    trace.restitution = 2;
    assert_status(arc_trace_scene(scene, &trace, &leg, 1, &count), ARC_OUT_OF_RANGE);
    trace.radius = -1;
    assert_status(arc_trace_scene(scene, &trace, &leg, 1, &count), ARC_NEGATIVE_RADIUS);
    trace.from.x = INFINITY;
    assert_status(arc_trace_scene(scene, &trace, &leg, 1, &count), ARC_INFINITE);
    assert_status(arc_trace_scene(NULL, &trace, &leg, 1, &count), ARC_NULL_POINTER);
    assert_int_equal(count, 77);
    arc_scene_destroy(scene);
}

static float extreme(uint64_t *seed) {
    const double magnitude = random_magnitude(seed, random_bits(seed) % 2 ? 1e-3 : 1e-40, 1e9);
    return random_bits(seed) % 4 ? (float)magnitude : 0;
}

TEST(extreme_numbers_give_finite_legs) {
    EACH_CASE (i, share_of(1500, 30000)) {
        uint64_t seed = case_seed(3, i);
        arc_scene *scene = scene_with_floor();
        add_collider(scene, random_collider(&seed, 3, 2, 2));
        arc_motion motion = falling(random_direction(&seed, 3, 1), 0);
        motion.gravity.y = -extreme(&seed);
        motion.drag = extreme(&seed);
        motion.wind.x = extreme(&seed);
        arc_trace trace = trace_of(&motion, random_in_box(&seed, 3), V2(0, 0));
        const float speed = extreme(&seed);
        trace.velocity = random_direction(&seed, 3, speed);
        trace.radius = extreme(&seed);
        trace.time = extreme(&seed);
        trace.slide_step = fmax(trace.time / 50, 1e-6);
        trace.bounce_layers = i % 2;
        trace.max_bounces = 50;
        trace.restitution = (float)random_between(&seed, 0, 1);
        trace.friction = extreme(&seed);
        arc_leg leg;
        assert_ok(
            arc_trace_batch(scene, &trace, &trace.from, &trace.velocity, 1, ARC_ISA_BEST, &leg));
        assert_true(isfinite(apart(leg.position, leg.velocity) + apart(leg.point, leg.normal) +
                             apart(leg.start_velocity, leg.start_acceleration) + leg.time));
        arc_scene_destroy(scene);
    }
}

// Drag takes the acceleration down through the smallest doubles, while the ball is in the floor.
TEST(a_pull_that_has_all_but_faded_does_not_stall_a_trace) {
    arc_scene *scene = scene_with_floor();
    for (int i = 0; i < 200; i++) {
        const arc_motion motion = falling(V2(0, 0), 80 + (float)i / 4);
        arc_trace trace = trace_of(&motion, V2(0, 0), V2(0, 1e-20f));
        trace.radius = 1e5f;
        trace.time = 20;
        trace.bounce_layers = ARC_ALL_LAYERS;
        const arc_leg leg = trace_in(scene, &trace)->last;
        assert_int_equal(leg.end, ARC_LEG_FLYING);
        assert_near(leg.time, 20, 0);
    }
    arc_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_is_hit_at_the_worked_values_in_metres_and_in_pixels),
        cmocka_unit_test(other_layers_and_the_ignored_collider_are_a_plain_miss),
        cmocka_unit_test(it_agrees_with_a_brute_force_on_grazes_too),
        cmocka_unit_test(a_ball_that_grazes_an_edge_lands_exactly_on_the_face_beyond),
        cmocka_unit_test(an_aimed_shot_its_trace_and_its_flight_land_together),
        cmocka_unit_test(every_engine_is_followed_to_its_worked_position),
        cmocka_unit_test(many_launches_give_what_each_gives_alone),
        cmocka_unit_test(a_short_buffer_is_not_overrun_and_learns_the_count),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(extreme_numbers_give_finite_legs),
        cmocka_unit_test(a_pull_that_has_all_but_faded_does_not_stall_a_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
