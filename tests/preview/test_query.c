#include "preview/previews.h"

#define COLLIDERS 60

// How deep the flight goes into a collider soon after `time`.
static double depth_of_visit(const arc_collider *collider, const reference_flight *flight,
                             double time) {
    double depth = 0;
    for (int i = 0; i < 2000; i++) {
        double position[3];
        reference_position(flight, time + i * 2e-4, position);
        depth = fmax(depth, flight->radius - distance_to_collider(collider, 3, position));
    }
    return depth;
}

TEST(a_first_hit_is_the_scenes_own_unless_it_is_a_graze_within_the_tolerance) {
    uint64_t seed = 1;
    arc_scene *scene = new_scene(3);
    arc_collider colliders[COLLIDERS];
    for (uint32_t i = 0; i < COLLIDERS; i++) {
        colliders[i] = random_collider(&seed, 3, 10, 2);
        colliders[i].half_extents.y += 0.1f;
        colliders[i].user = i;
        add_collider(scene, colliders[i]);
    }
    uint32_t hits = 0;
    uint32_t grazes = 0;
    const case_share cases = share_of(5000, 300000);
    EACH_CASE (i, cases) {
        seed = case_seed(1, i);
        const float tolerance = (float)random_magnitude(&seed, 1e-3, 0.05);
        const arc_motion motion = falling(V2(0, -9.81f), i % 2 ? 0.5f : 0);
        arc_trace trace = trace_of(&motion, random_in_box(&seed, 8), V2(0, 0));
        trace.velocity = random_direction(&seed, 3, 10);
        trace.radius = i % 3 ? 0 : 0.2f;
        trace.time = 3;
        const arc_leg own = trace_in(scene, &trace)->last;
        const arc_leg host = trace_by_host(scene, &trace, tolerance)->last;
        if (own.collider == host.collider && apart(own.position, host.position) <= tolerance) {
            hits += own.collider != 0;
            continue;
        }
        grazes++;
        if (own.collider && host.collider && apart(own.position, host.position) <= tolerance) {
            // Two colliders meet here, and the host's must be one of them.
            const double at[3] = {host.position.x, host.position.y, host.position.z};
            assert_near(distance_to_collider(&colliders[host.user], 3, at), trace.radius,
                        tolerance);
            continue;
        }
        const reference_flight flight = {trace.from,  trace.velocity, motion.gravity,
                                         motion.drag, trace.radius,   3};
        const arc_leg *earlier = own.time < host.time ? &own : &host;
        assert_near(depth_of_visit(&colliders[earlier->user], &flight, earlier->time), 0,
                    tolerance);
    }
    assert_coverage(hits > cases.count / 5);
    assert_true(grazes < allowance(cases, 100));
    arc_scene_destroy(scene);
}

TEST(bounces_and_slides_in_a_room_end_within_the_tolerance) {
    arc_scene *scene = new_scene(3);
    add_collider(scene, box_between(V(-50, 0, -50), V(50, 0, 50)));
    add_collider(scene, box_between(V(4, 0, -50), V(5, 20, 50)));
    add_collider(scene, plane_through(V(-4, 0, 0), V(1, 0, 0.2f)));
    EACH_CASE (i, share_of(200, 5000)) {
        uint64_t seed = case_seed(2, i);
        arc_trace trace = trace_of(NULL, V2(0, 1.5f), random_direction(&seed, 3, 9));
        trace.radius = i % 2 ? 0.1f : 0;
        trace.bounce_layers = ARC_ALL_LAYERS;
        trace.restitution = (float)random_between(&seed, 0.1, 0.7);
        trace.friction = 0.3f;
        const traced *own = trace_in(scene, &trace);
        const traced *host = trace_by_host(scene, &trace, 0.01f);
        assert_int_equal(host->last.end, ARC_LEG_RESTED);
        assert_near(apart(own->legs[1].position, host->legs[1].position), 0, 0.01);
        assert_near(apart(own->last.position, host->last.position), 0, 0.01);
        assert_true(host->count < 2 * own->count + 8);
    }
    arc_scene_destroy(scene);
}

TEST(a_bounce_off_a_sphere_lands_within_the_tolerance) {
    arc_scene *scene = scene_with_floor();
    add_collider(scene, sphere_at(V2(5, 0), 2));
    for (int i = 0; i < 50; i++) {
        arc_trace trace = trace_of(NULL, V2(0, 3), V2(5 + 0.05f * (float)i, 2));
        trace.bounce_layers = ARC_ALL_LAYERS;
        trace.restitution = 0.8f;
        trace.max_bounces = 1;
        assert_true(trace_in(scene, &trace)->legs[0].position.y > 0.5f);
        assert_near(apart(trace_in(scene, &trace)->last.position,
                          trace_by_host(scene, &trace, 0.02f)->last.position),
                    0, 0.02);
    }
    arc_scene_destroy(scene);
}

TEST(the_answer_does_not_depend_on_how_many_are_cast_at_once) {
    arc_scene *scene = scene_with_floor();
    arc_trace trace = trace_of(NULL, V2(0, 1), V2(5, 5));
    trace.bounce_layers = ARC_ALL_LAYERS;
    trace.max_bounces = 2;
    arc_leg legs[3];
    arc_query query;
    assert_ok(arc_query_begin_trace(&query, &trace, 0.02f));
    assert_in_range(play_host(scene, &query, 1, legs, 3), 30, 60);
    assert_memory_equal(legs, trace_by_host(scene, &trace, 0.02f)->legs, sizeof legs);
    arc_scene_destroy(scene);
}

TEST(calls_out_of_turn_and_bad_hits_change_nothing) {
    arc_query query = {0};
    arc_segment segment;
    uint32_t count = 0;
    assert_status(arc_query_segments(&query, &segment, 1, &count), ARC_OUT_OF_TURN);
    const arc_trace trace = trace_of(NULL, V2(0, 1), V2(5, 5));
    assert_status(arc_query_begin_trace(&query, &trace, 0), ARC_OUT_OF_RANGE);
    assert_ok(arc_query_begin_trace(&query, &trace, 0.01f));
    const arc_query before = query;
    assert_status(arc_query_segments(&query, NULL, 0, &count), ARC_BUFFER_TOO_SMALL);
    assert_status(arc_query_end_trace(&query, &count), ARC_OUT_OF_TURN);
    arc_hit hit = {.collider = 1, .fraction = NAN};
    assert_status(arc_query_answer(&query, &hit, 1, NULL, 0), ARC_NOT_A_NUMBER);
    hit = (arc_hit){.collider = 1, .layer = 32};
    assert_status(arc_query_answer(&query, &hit, 1, NULL, 0), ARC_OUT_OF_RANGE);
    assert_memory_equal(&query, &before, sizeof query);

    // A start inside a collider, for which this host has no normal.
    hit.layer = 0;
    arc_leg leg;
    assert_ok(arc_query_answer(&query, &hit, 1, &leg, 1));
    assert_ok(arc_query_answer(&query, &hit, 1, &leg, 1));
    assert_ok(arc_query_end_trace(&query, &count));
    assert_near(leg.time, 0, 0);
    assert_vec3_near(leg.normal, -sqrt(0.5), -sqrt(0.5), 0, 0.01);
    assert_status(arc_query_answer(&query, &hit, 1, &leg, 1), ARC_OUT_OF_TURN);
    arc_landing landing;
    assert_status(arc_query_end_teleport(&query, &landing), ARC_OUT_OF_TURN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_hit_is_the_scenes_own_unless_it_is_a_graze_within_the_tolerance),
        cmocka_unit_test(bounces_and_slides_in_a_room_end_within_the_tolerance),
        cmocka_unit_test(a_bounce_off_a_sphere_lands_within_the_tolerance),
        cmocka_unit_test(the_answer_does_not_depend_on_how_many_are_cast_at_once),
        cmocka_unit_test(calls_out_of_turn_and_bad_hits_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
