#include <string.h>

#include "support/colliders.h"

#define DEGREES (3.14159265358979323846 / 180)

// Every worked value is checked in metres with y up, and in pixels with y down.
typedef struct units {
    float x, y;
} units;
static const units both[] = {{1, 1}, {100, -100}};

#define FOR_BOTH(u) for (const units *(u) = both; (u) < both + 2; (u)++)
#define assert_at(u, point, px, py)                                                                \
    assert_vec3_near(point, (px) * (u)->x, (py) * (u)->y, 0, 1e-5 * (u)->x)

static arc_vec3 in(const units *u, float x, float y) { return V2(x * u->x, y * u->y); }

static arc_path_options arrow_to(const units *u, float x, float y) {
    arc_path_options options;
    assert_ok(arc_path_options_init(&options, sizeof options));
    options.to = in(u, x, y);
    options.speed *= u->x;
    options.arrow.distance *= u->x;
    options.arrow.up = in(u, 0, 1);
    return options;
}

static arc_path started(arc_path_options options) {
    arc_path path;
    assert_ok(arc_path_start(&options, &path));
    return path;
}

static uint32_t advance(arc_path *path, double dt) {
    uint32_t arrivals = 9;
    assert_ok(arc_path_step(path, 1, dt, NULL, &arrivals));
    return arrivals;
}

static double apart(arc_vec3 a, arc_vec3 b) {
    return hypot(hypot((double)a.x - b.x, (double)a.y - b.y), (double)a.z - b.z);
}

TEST(the_classic_arrow_has_the_worked_values) {
    FOR_BOTH(u) {
        arc_path path = started(arrow_to(u, 10, 0));
        assert_at(u, path.handles[0], 5, 5.958768);
        assert_int_equal(advance(&path, 0.5), 0);
        assert_at(u, path.position, 2.5, 2.234538);
        assert_near(path.progress, 0.25, 0);
        assert_near(path.duration, 2, 1e-12);
        assert_at(u, started(arrow_to(u, 2.5f, 0)).handles[0], 1.25, 0.517767);
        assert_at(u, started(arrow_to(u, -5, 0)).handles[0], -2.5, 2.5);
        assert_at(u, started(arrow_to(u, 2, 5)).handles[0], 1, 3.628963);
        assert_at(u, started(arrow_to(u, 0, -6)).handles[0], 0, -3);
    }
}

TEST(constant_speed_has_the_worked_values) {
    FOR_BOTH(u) {
        arc_path_options options = arrow_to(u, 10, 0);
        options.pacing = ARC_PACING_CONSTANT;
        arc_path path = started(options);
        float length;
        assert_ok(arc_path_length(&path, &length));
        assert_near(length / u->x, 12.018939, 2e-6);
        assert_near(path.duration, 2.403788, 1e-6);

        options.shape = ARC_PATH_QUADRATIC;
        options.handles[0] = in(u, 5, 10);
        path = started(options);
        assert_ok(arc_path_length(&path, &length));
        assert_near(length / u->x, 14.78943, 1e-5);
        advance(&path, path.duration / 4);
        assert_at(u, path.position, 1.94631, 3.13499);
    }
}

TEST(a_cubic_at_constant_speed_covers_equal_lengths_in_equal_times) {
    EACH_CASE (i, share_of(100, 5000)) {
        uint64_t seed = case_seed(1, i);
        arc_path_options options = arrow_to(both, 0, 0);
        options.shape = ARC_PATH_CUBIC;
        options.pacing = ARC_PACING_CONSTANT;
        options.to = random_in_box(&seed, 10);
        options.handles[0] = random_in_box(&seed, 10);
        options.handles[1] = random_in_box(&seed, 10);
        arc_path path = started(options);
        for (int tenth = 0; tenth < 10; tenth++) {
            double covered = 0;
            for (int step = 0; step < 400; step++) { // a chord across a cusp loses its whole step
                const arc_vec3 before = path.position;
                advance(&path, path.duration / 4000);
                covered += apart(before, path.position);
            }
            assert_near(covered / (path.duration / 10), 5, 0.02);
        }
    }
}

TEST(full_easing_is_smoothstep) {
    arc_path_options options = arrow_to(both, 0, 8);
    options.pacing = ARC_PACING_TIMED;
    options.duration = 4;
    options.ease_in = options.ease_out = 1;
    arc_path path = started(options);
    advance(&path, 1);
    assert_at(both, path.position, 0, 8 * (3.0 / 16 - 2.0 / 64));
    options.ease_out = 0;
    path = started(options);
    advance(&path, 2);
    assert_at(both, path.position, 0, 3);
}

TEST(arrival_is_reported_once_exactly_on_the_target) {
    const int rates[] = {24, 60, 240};
    for (size_t i = 0; i < 3; i++) {
        arc_path path = started(arrow_to(both, 6, 8));
        for (int step = 1; step <= 3 * rates[i]; step++) {
            assert_int_equal(advance(&path, 1.0 / rates[i]), step == 2 * rates[i]);
            assert_int_equal(advance(&path, 0), 0);
        }
        assert_vec3_near(path.position, 6, 8, 0, 0);
    }
}

TEST(no_length_arrives_at_once) {
    for (arc_path_pacing pacing = 0; pacing <= ARC_PACING_TIMED; pacing++) {
        arc_path_options options = arrow_to(both, 3, 4);
        options.from = options.to;
        options.pacing = pacing;
        options.heading = ARC_HEADING_TARGET;
        arc_path path = started(options);
        assert_near(path.progress, 1, 0);
        assert_int_equal(advance(&path, 1e-6), 1);
        assert_vec3_near(path.position, 3, 4, 0, 0);
        assert_vec3_near(path.heading, 0, 0, 0, 0);
    }
}

// The target runs off faster than the arrow, and is lost after a second.
static arc_path chase(arc_path_shape shape, int rate, int steps) {
    arc_path_options options = arrow_to(both, 10, 0);
    options.shape = shape;
    options.handles[0] = V2(2, 5);
    options.handles[1] = V2(9, 5);
    options.heading = ARC_HEADING_TARGET;
    arc_path path = started(options);
    for (int step = 1; step <= steps; step++) {
        if (step <= rate) {
            assert_ok(arc_path_retarget(&path, &V2(10 + 8.0f * (float)step / (float)rate, 0), 1));
        }
        advance(&path, 1.0 / rate);
    }
    return path;
}

TEST(tracking_is_the_same_at_any_rate_and_ends_at_the_last_known_place) {
    for (arc_path_shape shape = 0; shape <= ARC_PATH_CUBIC; shape++) {
        const arc_path slow = chase(shape, 24, 18);
        const arc_path fast = chase(shape, 240, 180);
        assert_near(apart(slow.position, fast.position), 0, 1e-4);
        assert_near(apart(slow.heading, fast.heading), 0, 1e-4);
        arc_path done = chase(shape, 60, 120);
        assert_true(done.arrived);
        assert_ok(arc_path_retarget(&done, &V2(0, 0), 1));
        assert_vec3_near(done.position, 18, 0, 0, 0);
    }
}

TEST(the_heading_is_the_tangent_or_turns_to_the_target_by_halves) {
    arc_path_options options = arrow_to(both, 10, 0);
    arc_path path = started(options);
    assert_at(both, path.heading, cos(50 * DEGREES), sin(50 * DEGREES));
    advance(&path, 1);
    assert_at(both, path.heading, 1, 0);

    options.heading = ARC_HEADING_TARGET;
    options.half_life = 0.25f;
    path = started(options);
    advance(&path, 0.5);
    const double before = atan2(5.958768, 10);
    assert_at(both, path.heading, cos(before), sin(before));
    advance(&path, 0.5);
    const double sight = atan2(-5.958768 / 2, 5);
    const double turned = sight + (before - sight) / 4;
    assert_at(both, path.heading, cos(turned), sin(turned));
}

TEST(a_handle_on_its_end_still_gives_a_heading) {
    arc_path_options options = arrow_to(both, 0, 4);
    options.shape = ARC_PATH_CUBIC;
    options.handles[1] = options.to;
    arc_path path = started(options);
    assert_at(both, path.heading, 0, 1);
    advance(&path, 9);
    assert_at(both, path.heading, 0, 1);
}

TEST(a_batch_lists_its_arrivals_and_draws_the_rest) {
    enum {
        COUNT = 200
    };
    arc_path paths[COUNT];
    for (int i = 0; i < COUNT; i++) {
        paths[i] = started(arrow_to(both, i % 2 ? 10 : 1, 0));
        paths[i].user = 1000 + (uint64_t)i;
    }
    uint32_t arrivals[COUNT];
    uint32_t count;
    assert_ok(arc_path_step(paths, COUNT, 1, arrivals, &count));
    assert_int_equal(count, COUNT / 2);
    assert_int_equal(arrivals[7], 14);

    struct sprite {
        uint64_t id, user;
        arc_vec3 position;
        float age;
    } sprites[COUNT / 2] = {0};
    arc_instances layout;
    assert_ok(arc_instances_init(&layout, sizeof layout));
    layout.stride = sizeof *sprites;
    layout.id_offset = offsetof(struct sprite, id);
    layout.user_offset = offsetof(struct sprite, user);
    layout.position_offset = offsetof(struct sprite, position);
    layout.age_offset = offsetof(struct sprite, age);
    layout.fraction = 0.5f;
    assert_status(arc_path_write_instances(paths, COUNT, 3, &layout, sprites, 99, &count),
                  ARC_BUFFER_TOO_SMALL);
    assert_int_equal(count, 100);
    assert_int_equal(sprites[0].user, 0);
    assert_ok(arc_path_write_instances(paths, COUNT, 3, &layout, sprites, 100, &count));
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(sprites[i].id, 2 * i + 1);
        assert_int_equal(sprites[i].user, 1001 + 2 * i);
        assert_at(both, sprites[i].position, 2.5, 2.234538);
        assert_near(sprites[i].age, 0.5, 0);
    }
}

TEST(bad_input_changes_no_path) {
    arc_path paths[2] = {started(arrow_to(both, 1, 0)), started(arrow_to(both, 2, 0))};
    arc_path before[2];
    memcpy(before, paths, sizeof paths);
    const arc_vec3 targets[2] = {{1, 1, 1}, {NAN, 0, 0}};
    assert_status(arc_path_retarget(paths, targets, 2), ARC_NOT_A_NUMBER);
    assert_status(arc_path_step(paths, 2, -1, NULL, NULL), ARC_NEGATIVE_STEP);
    assert_status(arc_path_step(NULL, 2, 1, NULL, NULL), ARC_NULL_POINTER);
    arc_path_options options = arrow_to(both, 10, 0);
    options.speed = 0;
    assert_status(arc_path_start(&options, paths), ARC_OUT_OF_RANGE);
    options.speed = 1e-20f;
    assert_status(arc_path_start(&options, paths), ARC_TOO_LARGE);
    options.arrow.up = V2(0, 0);
    assert_status(arc_path_start(&options, paths), ARC_ZERO_DIRECTION);
    options.pacing = 3;
    assert_status(arc_path_start(&options, paths), ARC_UNKNOWN_OPTION);
    assert_memory_equal(paths, before, sizeof paths);
    paths[1].to.x = INFINITY;
    assert_status(arc_path_step(paths, 2, 1, NULL, NULL), ARC_INFINITE);
    assert_memory_equal(paths, before, sizeof *paths);
}

static arc_status fit(const units *u, float x, float y, double degrees, arc_parabola_base base,
                      arc_parabola *parabola) {
    const arc_vec3 to = in(u, x, y);
    const arc_vec3 up = in(u, 0, 1);
    return arc_parabola_through(&V2(0, 0), &to, &up, (float)(degrees * DEGREES), base, parabola);
}

TEST(the_parabola_has_the_worked_values_and_flies_as_a_path) {
    FOR_BOTH(u) {
        for (int side = -1; side <= 1; side += 2) {
            arc_parabola parabola;
            assert_ok(fit(u, 10.0f * (float)side, 0, 60, ARC_ABOVE_LEVEL, &parabola));
            assert_near(parabola.a * u->x, -0.173205, 1e-6);
            assert_near(parabola.b, 1.732051, 1e-6);
            assert_at(u, parabola.apex, 5.0 * side, 4.330127);

            arc_path_options options = arrow_to(u, 10.0f * (float)side, 0);
            options.shape = ARC_PATH_QUADRATIC;
            options.handles[0] = parabola.handle;
            const arc_path path = started(options);
            arc_vec3 position;
            assert_ok(arc_path_sample(&path, 0.25f, &position, NULL));
            assert_at(u, position, 2.5 * side, -0.1732051 * 2.5 * 2.5 + 1.732051 * 2.5);
        }
    }
}

TEST(a_parabola_can_be_lifted_above_the_line_of_sight_but_not_sag) {
    arc_parabola parabola;
    assert_ok(fit(both, 10, 10, 15, ARC_ABOVE_SIGHT, &parabola));
    assert_near(parabola.b, sqrt(3), 1e-6);
    assert_at(both, parabola.apex, 10, 10);
    assert_ok(fit(both, 10, -10, 0, ARC_ABOVE_SIGHT, &parabola));
    assert_near(parabola.a, 0, 1e-12);
    assert_at(both, parabola.apex, 0, 0);
    assert_status(fit(both, 10, 10, 30, ARC_ABOVE_LEVEL, &parabola), ARC_OUT_OF_REACH);
    assert_status(fit(both, 10, 10, 50, ARC_ABOVE_SIGHT, &parabola), ARC_VERTICAL);
    assert_status(fit(both, 0, -5, 30, ARC_ABOVE_LEVEL, &parabola), ARC_VERTICAL);
    assert_status(fit(both, 0, 0, 30, ARC_ABOVE_LEVEL, &parabola), ARC_VERTICAL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_classic_arrow_has_the_worked_values),
        cmocka_unit_test(constant_speed_has_the_worked_values),
        cmocka_unit_test(a_cubic_at_constant_speed_covers_equal_lengths_in_equal_times),
        cmocka_unit_test(full_easing_is_smoothstep),
        cmocka_unit_test(arrival_is_reported_once_exactly_on_the_target),
        cmocka_unit_test(no_length_arrives_at_once),
        cmocka_unit_test(tracking_is_the_same_at_any_rate_and_ends_at_the_last_known_place),
        cmocka_unit_test(the_heading_is_the_tangent_or_turns_to_the_target_by_halves),
        cmocka_unit_test(a_handle_on_its_end_still_gives_a_heading),
        cmocka_unit_test(a_batch_lists_its_arrivals_and_draws_the_rest),
        cmocka_unit_test(bad_input_changes_no_path),
        cmocka_unit_test(the_parabola_has_the_worked_values_and_flies_as_a_path),
        cmocka_unit_test(a_parabola_can_be_lifted_above_the_line_of_sight_but_not_sag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
