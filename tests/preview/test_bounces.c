#include "preview/previews.h"

static arc_trace bouncing(const arc_motion *motion, arc_vec3 from, arc_vec3 velocity,
                          float restitution, float friction) {
    arc_trace trace = trace_of(motion, from, velocity);
    trace.bounce_layers = ARC_ALL_LAYERS;
    trace.restitution = restitution;
    trace.friction = friction;
    return trace;
}

// Flies the trace's shot in the world, and compares its bounces and its end. Returns the last leg.
static arc_leg compare_with_world(arc_world *world, const arc_trace *trace, double tolerance) {
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, trace->radius);
    kind.restitution = trace->restitution;
    kind.friction = trace->friction;
    kind.rest_speed = trace->rest_speed;
    const uint32_t number = add_kind(world, kind, trace->motion->gravity, trace->motion->drag);
    const arc_id id = fire(world, number, trace->from, trace->velocity);
    const event_log *log = run_for(world, trace->time, 60);
    const traced *got = trace_in(arc_world_scene(world), trace);
    for (uint32_t i = 0; i < 3 && i + 1 < got->count && got->legs[i].end == ARC_LEG_BOUNCE; i++) {
        assert_int_equal(log->items[i].type, ARC_EVENT_BOUNCE);
        assert_near(apart(got->legs[i].position, log->items[i].position), 0, tolerance);
    }
    const bool rested = log->count && log->items[log->count - 1].type == ARC_EVENT_RESTED;
    assert_int_equal(got->last.end, rested ? ARC_LEG_RESTED : ARC_LEG_FLYING);
    assert_near(apart(got->last.position, read_one(world, id).position), 0, tolerance);
    assert_ok(arc_world_remove(world, &id, 1));
    return got->last;
}

TEST(a_ball_glances_off_a_circle_at_the_worked_values) {
    arc_scene *scene = new_scene(2);
    add_collider(scene, sphere_at(V2(5, 0), 0.5f));
    const arc_motion motion = falling(V2(0, 0), 0);
    arc_trace trace = bouncing(&motion, V2(0, 0.5f), V2(4, 0), 1, 0);
    trace.radius = 0.5f;
    const traced *got = trace_in(scene, &trace);
    assert_int_equal(got->count, 2);
    assert_near(got->legs[0].time, 1.033494, 1e-6);
    assert_vec3_near(got->last.velocity, -2, 3.464102, 0, 1e-6);
    arc_scene_destroy(scene);
}

TEST(lossy_bounces_end_in_the_slide_or_the_rest_of_a_world) {
    uint32_t rests = 0;
    const case_share cases = share_of(200, 1000);
    arc_world *world = new_world(3);
    add_to_world(world, plane_through(V(0, 0, 0), V(0.1f, 1, 0)));
    add_to_world(world, plane_through(V(8, 0, 0), V(-1, 0, 0)));
    EACH_CASE (i, cases) {
        uint64_t seed = case_seed(1, i);
        const arc_motion motion = falling(V2(0, -9.81f), i % 3 ? 0 : 0.4f);
        const float restitution = (float)random_between(&seed, 0, 0.6);
        const float friction = i % 4 ? (float)random_between(&seed, 0.2, 0.8) : 0;
        arc_trace trace =
            bouncing(&motion, V2(0, 2), random_direction(&seed, 3, 6), restitution, friction);
        trace.radius = i % 2 ? 0.2f : 0;
        trace.time = 5;
        rests += compare_with_world(world, &trace, 5e-3).end == ARC_LEG_RESTED;
    }
    assert_coverage(rests > cases.count / 2 && rests < cases.count);
    arc_world_destroy(world);
}

TEST(a_slide_is_one_leg_and_goes_over_a_ledge) {
    arc_world *world = new_world(3);
    add_to_world(world, box_between(V(-1, -1, -1), V(3, 0, 1)));
    add_to_world(world, plane_through(V2(0, -2), V2(0, 1)));
    const arc_motion motion = falling(V2(0, -10), 0);
    arc_trace trace = bouncing(&motion, V2(0, 0), V2(5, 0), 0, 0.2f);
    trace.time = 3;
    assert_int_equal(compare_with_world(world, &trace, 1e-3).end, ARC_LEG_RESTED);
    const traced *got = trace_in(arc_world_scene(world), &trace);
    assert_true(got->count <= 4 && got->legs[0].sliding && !got->legs[1].sliding);
    assert_int_equal(got->legs[0].end, ARC_LEG_BEND);
    assert_vec3_near(got->legs[0].start_acceleration, -2, 0, 0, 1e-5);
    assert_vec3_near(got->legs[0].position, 3, 0, 0, 5.0 / 60);
    arc_world_destroy(world);
}

TEST(a_ball_settles_in_a_groove) {
    arc_world *world = new_world(3);
    add_to_world(world, plane_through(V2(0, 0), V2(1, 1)));
    add_to_world(world, plane_through(V2(0, 0), V2(-1, 1)));
    const arc_motion motion = falling(V2(0, -10), 0);
    arc_trace trace = bouncing(&motion, V2(0.5f, 2), V2(0, 0), 0.3f, 0.1f);
    trace.radius = 0.25f;
    assert_vec3_near(compare_with_world(world, &trace, 1e-3).position, 0, 0.25 * sqrt(2), 0, 1e-4);
    const arc_leg by_host = trace_by_host(arc_world_scene(world), &trace, 0.01f)->last;
    assert_int_equal(by_host.end, ARC_LEG_RESTED);
    assert_vec3_near(by_host.position, 0, 0.25 * sqrt(2), 0, 0.01);
    arc_world_destroy(world);
}

TEST(a_rest_speed_stops_it_on_the_ground_and_in_the_open) {
    arc_world *world = new_world(3);
    add_to_world(world, plane_through(V2(0, 0), V2(0, 1)));
    arc_motion motion = falling(V2(0, -10), 1);
    arc_trace trace = bouncing(&motion, V2(0, 1), V2(3, 0), 0.5f, 0);
    trace.rest_speed = 0.5f;
    assert_int_equal(compare_with_world(world, &trace, 1e-3).end, ARC_LEG_RESTED);
    motion.gravity.y = 0;
    assert_vec3_near(compare_with_world(world, &trace, 1e-3).position, 2.5, 1, 0, 0.01);
    arc_world_destroy(world);
}

TEST(a_long_slide_does_not_sink_through_a_floor_of_no_thickness) {
    arc_scene *scene = new_scene(3);
    add_collider(scene, box_between(V(-100, 0, -100), V(100, 0, 100)));
    arc_trace trace = bouncing(NULL, V2(0, 1), V2(0.1f, 0), 0.2f, 0);
    trace.time = 600;
    assert_vec3_near(trace_in(scene, &trace)->last.position, 60, 0, 0, 1e-4);
    arc_scene_destroy(scene);
}

TEST(every_engine_bounces_down_to_a_rest) {
    arc_scene *scene = scene_with_floor();
    for (arc_integrator engine = 0; engine < ARC_INTEGRATOR_COUNT; engine++) {
        arc_motion motion = falling(V2(0, -10), 0);
        motion.integrator = engine;
        const arc_trace trace = bouncing(&motion, V2(0, 1), V2(5, 0), 0.5f, 0.25f);
        for (int host = 0; host < 2; host++) {
            const traced *got =
                host ? trace_by_host(scene, &trace, 0.01f) : trace_in(scene, &trace);
            assert_int_equal(got->last.end, ARC_LEG_RESTED);
            assert_near(got->last.time, 5 / (0.25 * 10),
                        0.05); // friction takes the weight's impulse
            assert_near(got->last.position.y, 0, 1e-5);
        }
    }
    arc_scene_destroy(scene);
}

TEST(a_start_inside_is_reported_once) {
    arc_scene *scene = new_scene(3);
    add_collider(scene, sphere_at(V2(0, 0), 1));
    const arc_motion motion = falling(V2(0, 0), 0);
    const arc_trace trace = bouncing(&motion, V2(0.5f, 0), V2(1, 0), 1, 0);
    const traced *got = trace_in(scene, &trace);
    assert_int_equal(got->count, 2);
    assert_int_equal(got->legs[0].end, ARC_LEG_HIT);
    assert_vec3_near(got->last.position, 10.5, 0, 0, 1e-6);
    assert_vec3_near(trace_by_host(scene, &trace, 0.01f)->last.position, 10.5, 0, 0, 1e-6);
    arc_scene_destroy(scene);
}

TEST(no_trace_is_endless) {
    arc_scene *scene = scene_with_floor();
    add_collider(scene, plane_through(V2(0, 1), V2(0, -1)));
    const arc_motion motion = falling(V2(0, 0), 0);
    arc_trace trace = bouncing(&motion, V2(0, 0.5f), V2(0, 1), 1, 0);
    trace.radius = 0.5f;
    assert_int_equal(trace_in(scene, &trace)->last.end, ARC_LEG_JAMMED);

    trace.radius = 0;
    trace.time = ARC_FOREVER;
    arc_leg leg;
    assert_status(
        arc_trace_batch(scene, &trace, &trace.from, &trace.velocity, 1, ARC_ISA_BEST, &leg),
        ARC_TRACE_TOO_LONG);
    assert_in_range((uint64_t)leg.time, ARC_MAX_TRACE_PIECES / 4, ARC_MAX_TRACE_PIECES);
    arc_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_glances_off_a_circle_at_the_worked_values),
        cmocka_unit_test(lossy_bounces_end_in_the_slide_or_the_rest_of_a_world),
        cmocka_unit_test(a_slide_is_one_leg_and_goes_over_a_ledge),
        cmocka_unit_test(a_ball_settles_in_a_groove),
        cmocka_unit_test(a_rest_speed_stops_it_on_the_ground_and_in_the_open),
        cmocka_unit_test(a_long_slide_does_not_sink_through_a_floor_of_no_thickness),
        cmocka_unit_test(every_engine_bounces_down_to_a_rest),
        cmocka_unit_test(a_start_inside_is_reported_once),
        cmocka_unit_test(no_trace_is_endless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
