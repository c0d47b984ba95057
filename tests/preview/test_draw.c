#include "preview/previews.h"

#define ROOM 2048

// An L of lengths 3 and 4, whose corner is given twice.
static const arc_vec3 corner[] = {{0, 0, 0}, {3, 0, 0}, {3, 0, 0}, {3, 4, 0}};

static double distance_to_line(const arc_vec3 *line, uint32_t count, const double point[3]) {
    double least = INFINITY;
    for (uint32_t i = 0; i + 1 < count; i++) {
        const arc_collider edge = capsule_between(line[i], line[i + 1], 0);
        least = fmin(least, distance_to_collider(&edge, 3, point));
    }
    return least;
}

TEST(a_line_keeps_to_its_tolerance_without_waste) {
    arc_scene *scene = new_scene(3);
    EACH_CASE (i, share_of(100, 5000)) {
        uint64_t seed = case_seed(1, i);
        const float drag = i % 4 ? (float)random_magnitude(&seed, 0.01, 30) : 0;
        const float tolerance = (float)random_magnitude(&seed, 1e-3, 0.5);
        const arc_motion motion = falling(V2(0, -10), drag);
        arc_trace trace = trace_of(&motion, V2(0, 0), random_direction(&seed, 3, 20));
        trace.time = 3;
        const arc_leg leg = trace_in(scene, &trace)->last;
        arc_vec3 line[ROOM];
        uint32_t count = 0;
        assert_ok(arc_draw_line(&leg, 1, tolerance, line, ROOM, &count));
        assert_near(apart(line[0], trace.from) + apart(line[count - 1], leg.position), 0, 0);
        assert_true(drag > 0 || count <= 3 * sqrt(10.0 / 8 / tolerance) + 2);
        const reference_flight flight = {trace.from, trace.velocity, motion.gravity, drag, 0, 3};
        for (int sample = 0; sample <= 150; sample++) {
            double point[3];
            reference_position(&flight, 3 * pow(sample / 150.0, 2), point);
            assert_near(distance_to_line(line, count, point), 0, tolerance + 1e-5);
        }
    }
    arc_scene_destroy(scene);
}

TEST(a_line_has_a_corner_at_each_bounce) {
    arc_scene *scene = scene_with_floor();
    arc_trace trace = trace_of(NULL, V2(0, 1), V2(2, 0));
    trace.bounce_layers = 1;
    trace.max_bounces = 3;
    const traced *got = trace_in(scene, &trace);
    arc_vec3 line[ROOM];
    uint32_t count = 0;
    assert_ok(arc_draw_line(got->legs, got->count, 0.01f, line, ROOM, &count));
    uint32_t corners = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners += fabsf(line[i].y) < 1e-6f;
    }
    assert_int_equal(corners, 4);
    arc_scene_destroy(scene);
}

TEST(dots_are_evenly_spaced_and_reach_the_end) {
    arc_vec3 dots[8];
    uint32_t count = 0;
    assert_ok(arc_draw_dots(corner, 4, 2, dots, 8, &count));
    assert_int_equal(count, 5);
    assert_vec3_near(dots[2], 3, 1, 0, 1e-6);
    assert_vec3_near(dots[4], 3, 4, 0, 0);
    assert_ok(arc_draw_dots(corner, 4, 3.5f, dots, 8, &count));
    assert_int_equal(count, 3);
    assert_ok(arc_draw_dots(corner, 4, 0, dots, 8, &count));
    assert_int_equal(count, 8);
    assert_vec3_near(dots[5], 3, 2, 0, 1e-6);
    assert_ok(arc_draw_dots(corner, 1, 0, dots, 8, &count));
    assert_vec3_near(dots[5], 0, 0, 0, 0);
}

TEST(dashes_are_clipped_and_go_round_corners) {
    arc_dash dashes[8];
    uint32_t count = 0;
    assert_ok(arc_draw_dashes(corner, 4, 2, 1, -0.5, dashes, 8, &count));
    const double expected[4][5] = {
        {0, 0, 1.5, 0, 0}, {2.5, 0, 3, 0, 0}, {3, 0, 3, 1.5, 1}, {3, 2.5, 3, 4, 0}};
    assert_int_equal(count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_vec3_near(dashes[i].from, expected[i][0], expected[i][1], 0, 1e-6);
        assert_vec3_near(dashes[i].to, expected[i][2], expected[i][3], 0, 1e-6);
        assert_near(dashes[i].distance, expected[i][0] + expected[i][1], 1e-6);
        assert_near(dashes[i].continues, expected[i][4], 0);
    }
}

// Each place is inked just when the unwrapped phase says so, through several wraps, on both sides
// of zero and after days of scrolling.
TEST(dashes_are_continuous_across_the_wrap) {
    for (int frame = -400; frame < 800; frame++) {
        const double phase = frame / 128.0 + (frame < 400 ? 0 : 7.5e5);
        arc_dash dashes[32];
        uint32_t count = 0;
        assert_ok(arc_draw_dashes(corner, 4, 0.5f, 0.25f, phase, dashes, 32, &count));
        for (int place = 0; place < 7 * 128; place++) {
            const double distance = (place + 0.5) / 128;
            int inked = 0;
            for (uint32_t i = 0; i < count; i++) {
                inked += distance > dashes[i].from.x + dashes[i].from.y &&
                         distance < dashes[i].to.x + dashes[i].to.y;
            }
            assert_int_equal(inked, fmod(distance - phase + 1.5e6, 0.75) < 0.5);
        }
    }
}

TEST(a_flat_ribbon_keeps_its_width_round_a_corner) {
    const arc_vec3 line[] = {corner[0], corner[1], corner[3]};
    arc_ribbon_vertex strip[6];
    uint32_t count = 0;
    assert_ok(arc_draw_ribbon(line, 3, 1, ARC_CAMERA_ALONG, &V(0, 0, -1), strip, 6, &count));
    const double expected[6][3] = {{0, -0.5, 0},  {0, 0.5, 0}, {3.5, -0.5, 3},
                                   {2.5, 0.5, 3}, {3.5, 4, 7}, {2.5, 4, 7}};
    for (uint32_t i = 0; i < 6; i++) {
        assert_vec3_near(strip[i].position, expected[i][0], expected[i][1], 0, 1e-6);
        assert_near(strip[i].distance, expected[i][2], 1e-6);
        assert_near(strip[i].side, i % 2, 0);
    }
}

TEST(a_ribbon_seen_from_the_hand_does_not_twist) {
    arc_scene *scene = scene_with_floor();
    const arc_trace trace = trace_of(NULL, V2(0, 1), V2(5, 6));
    arc_vec3 line[ROOM];
    arc_ribbon_vertex strip[ROOM];
    uint32_t count = 0;
    assert_ok(arc_draw_line(&trace_in(scene, &trace)->last, 1, 0.002f, line, ROOM, &count));
    assert_ok(
        arc_draw_ribbon(line, count, 0.2f, ARC_CAMERA_AT, &V2(-0.3f, 1.6f), strip, ROOM, &count));
    assert_near(fabsf(strip[0].position.z), 0.1, 1e-6);
    for (uint32_t i = 0; i < count; i++) {
        assert_vec3_near(strip[i].position, line[i / 2].x, line[i / 2].y, strip[i % 2].position.z,
                         1e-6);
    }
    arc_scene_destroy(scene);
}

TEST(a_marker_lies_on_the_surface) {
    const arc_vec3 normals[] = {{0, 1, 0}, {0, -1, 0}, {0.6f, 0, 0.8f}};
    arc_leg leg = {.collider = 1, .point = {1, 2, 3}};
    arc_vec3 position;
    arc_quat rotation;
    for (int i = 0; i < 3; i++) {
        const arc_vec3 n = leg.normal = normals[i];
        arc_vec3 turned;
        assert_ok(arc_draw_marker(&leg, &V2(0, 2), 0.5f, &position, &rotation));
        assert_ok(arc_vector_rotate(&V2(0, 1), &rotation, &turned));
        assert_vec3_near(turned, n.x, n.y, n.z, 1e-6);
        assert_vec3_near(position, 1 + n.x / 2, 2 + n.y / 2, 3 + n.z / 2, 1e-6);
    }
    leg.collider = 0;
    assert_status(arc_draw_marker(&leg, &V2(0, 1), 0, &position, &rotation), ARC_NO_HIT);
}

TEST(a_short_buffer_is_left_alone_and_learns_the_count) {
    const arc_leg leg = {.time = 2, .start_acceleration = {0, -10, 0}};
    arc_vec3 point = {9, 9, 9};
    arc_dash dash = {.distance = 9};
    arc_ribbon_vertex vertex = {.side = 9};
    uint32_t count = 0;
    assert_status(arc_draw_line(&leg, 1, 0.1f, &point, 1, &count), ARC_BUFFER_TOO_SMALL);
    assert_int_equal(count, 9);
    assert_status(arc_draw_dots(corner, 4, 1, &point, 1, &count), ARC_BUFFER_TOO_SMALL);
    assert_int_equal(count, 8);
    assert_status(arc_draw_dashes(corner, 4, 1, 1, 0, &dash, 1, &count), ARC_BUFFER_TOO_SMALL);
    assert_int_equal(count, 4);
    assert_status(arc_draw_ribbon(corner, 4, 1, ARC_CAMERA_AT, &point, &vertex, 1, &count),
                  ARC_BUFFER_TOO_SMALL);
    assert_int_equal(count, 8);
    assert_true(point.x == 9 && dash.distance == 9 && vertex.side == 9);

    assert_status(arc_draw_line(&leg, 1, 1e-30f, NULL, 0, &count), ARC_TOO_LARGE);
    assert_status(arc_draw_dots(corner, 4, 1e-30f, NULL, 0, &count), ARC_TOO_LARGE);
    assert_status(arc_draw_dashes(corner, 4, 1e-30f, 0, 0, NULL, 0, &count), ARC_TOO_LARGE);
    assert_status(arc_draw_dashes(corner, 4, 0, 1, 0, NULL, 0, &count), ARC_OUT_OF_RANGE);
    assert_status(arc_draw_dashes(corner, 4, 1, 1, NAN, NULL, 0, &count), ARC_NOT_A_NUMBER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_keeps_to_its_tolerance_without_waste),
        cmocka_unit_test(a_line_has_a_corner_at_each_bounce),
        cmocka_unit_test(dots_are_evenly_spaced_and_reach_the_end),
        cmocka_unit_test(dashes_are_clipped_and_go_round_corners),
        cmocka_unit_test(dashes_are_continuous_across_the_wrap),
        cmocka_unit_test(a_flat_ribbon_keeps_its_width_round_a_corner),
        cmocka_unit_test(a_ribbon_seen_from_the_hand_does_not_twist),
        cmocka_unit_test(a_marker_lies_on_the_surface),
        cmocka_unit_test(a_short_buffer_is_left_alone_and_learns_the_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
