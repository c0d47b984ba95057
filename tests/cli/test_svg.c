// Reads pictures as a person would: by the ticks on their axes.
#include "cli/run.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_POINTS 4096

typedef struct tick {
    double pixel, value;
} tick;

typedef struct picture {
    int views, colliders, paths, hits, numbers, legend_entries;
    tick ticks[2][2]; // the first two on the x and y axes
    int tick_counts[2];
    tick *awaiting_value;
    double points[MOST_POINTS][2]; // of the first path, in pixels
    int point_count;
} picture;

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static void read_points(picture *p, const char *text) {
    for (; *text && p->point_count < MOST_POINTS; p->point_count++) {
        for (int axis = 0; axis < 2; axis++) {
            char *end = NULL;
            p->points[p->point_count][axis] = strtod(text, &end);
            text = end + 1;
        }
    }
}

static void on_element(void *context, const char *name, const char **attributes) {
    picture *p = context;
    for (const char **pair = attributes; *pair; pair += 2) {
        assert_true(!strstr(pair[1], "nan") && !strstr(pair[1], "inf"));
    }
    const char *role = attribute(attributes, "class");
    p->views += strcmp(role, "view") == 0;
    p->colliders += strcmp(role, "collider") == 0;
    p->hits += strcmp(role, "hit") == 0;
    p->numbers += strcmp(role, "number") == 0;
    p->legend_entries += strcmp(role, "legend") == 0;
    if (strcmp(name, "polyline") == 0 && strcmp(role, "path") == 0 && p->paths++ == 0) {
        read_points(p, attribute(attributes, "points"));
    }
    const int axis = strcmp(attribute(attributes, "text-anchor"), "end") == 0;
    if (strcmp(role, "tick") == 0 && p->tick_counts[axis] < 2) {
        p->awaiting_value = &p->ticks[axis][p->tick_counts[axis]++];
        const double to_baseline = axis ? 4 : 0;
        p->awaiting_value->pixel =
            strtod(attribute(attributes, axis ? "y" : "x"), NULL) - to_baseline;
    }
}

static void on_text(void *context, const char *text, int length) {
    picture *p = context;
    if (p->awaiting_value) {
        char number[32];
        snprintf(number, sizeof number, "%.*s", length, text);
        p->awaiting_value->value = strtod(number, NULL);
        p->awaiting_value = NULL;
    }
}

static const picture *draw(const char *arguments, int status) {
    char text[1024];
    static picture p;
    snprintf(text, sizeof text, "%s --svg picture.svg", arguments);
    assert_int_equal(run(text)->status, status);
    const char *svg = take_file("picture.svg");

    p = (picture){0};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &p);
    XML_SetStartElementHandler(parser, on_element);
    XML_SetCharacterDataHandler(parser, on_text);
    assert_int_equal(XML_Parse(parser, svg, (int)strlen(svg), true), XML_STATUS_OK);
    XML_ParserFree(parser);
    return &p;
}

static double units_per_pixel(const picture *p, int axis) {
    const tick *t = p->ticks[axis];
    assert_int_equal(p->tick_counts[axis], 2);
    return (t[1].value - t[0].value) / (t[1].pixel - t[0].pixel);
}

static double read_off(const picture *p, int index, int axis) {
    const tick first = p->ticks[axis][0];
    return first.value + (p->points[index][axis] - first.pixel) * units_per_pixel(p, axis);
}

TEST(aimed_arcs_are_drawn_to_one_scale) {
    const picture *p = draw("aim --to 8,0 --speed 10 --gravity 0,-10", 0);
    assert_true(p->views == 1 && p->paths == 2 && p->legend_entries == 4 && p->point_count > 50);
    assert_near(units_per_pixel(p, 0) / units_per_pixel(p, 1), -1, 0.005);
    for (int i = 0; i < p->point_count; i++) {
        const double x = read_off(p, i, 0);
        assert_near(read_off(p, i, 1), x / 2 - x * x / 16, 0.02);
    }
}

TEST(gravity_points_down_the_page) {
    assert_true(units_per_pixel(draw("aim --to 800,0 --speed 1000 --gravity 0,980", 0), 1) > 0);
}

TEST(the_true_arc_is_drawn_through_its_bounces_in_one_long_step) {
    const picture *p = draw("fly --velocity 2,10 --gravity 0,-10 --time 7 --dt 7 --bounce 1 "
                            "--collider plane:0,0:0,1",
                            0);
    assert_true(p->colliders == 1 && p->hits == 3 && p->numbers == 3 && p->point_count > 100);
    for (int i = 0; i < p->point_count; i++) {
        const double since_bounce = fmod(fabs(read_off(p, i, 0)) / 2, 2);
        assert_near(read_off(p, i, 1), 10 * since_bounce - 5 * since_bounce * since_bounce, 0.1);
    }
}

// Lift alone turns the heading at lift * spin. As the spin fades, the turn so far is
// 2 (1 - e^(-t / 2)) radians, at a steady speed of 10.
static double distance_from_the_fading_turn(double x, double y) {
    const double dt = 0.002;
    double least = INFINITY;
    for (int step = 0; step < 2000; step++) {
        const double heading = 2 * (1 - exp(-(step + 0.5) * dt / 2));
        least = fmin(least, hypot(x, y));
        x -= 10 * cos(heading) * dt;
        y -= 10 * sin(heading) * dt;
    }
    return least;
}

TEST(a_flight_through_air_is_drawn_on_its_true_curve) {
    const char *const commands[] = {"trace", "fly --dt 2"};
    for (int command = 0; command < 2; command++) {
        char line[256];
        snprintf(line, sizeof line,
                 "%s --velocity 10,0 --gravity 0,0 --time 4 --lift 0.01 "
                 "--spin 0,0,100 --spin-decay 0.5",
                 commands[command]);
        const picture *p = draw(line, 0);
        assert_int_equal(p->views, 1);
        for (int i = 1; i < p->point_count; i++) {
            const double x = (read_off(p, i - 1, 0) + read_off(p, i, 0)) / 2;
            const double y = (read_off(p, i - 1, 1) + read_off(p, i, 1)) / 2;
            assert_near(distance_from_the_fading_turn(x, y), 0, 0.05);
        }
        assert_true(read_off(p, p->point_count - 1, 1) > 30);
    }
}

TEST(a_3d_flight_has_two_views_of_every_shape) {
    const picture *p = draw("fly --velocity 5,5,1 --time 2 --collider sphere:3,4,0:1 "
                            "--collider box:4,-3,0:5,-2,1 --collider capsule:0,2,0:1,3,1:0.2 "
                            "--collider plane:20,0,0:-1,0,0",
                            0);
    assert_true(p->views == 2 && p->colliders == 8 && p->paths == 2);
}

TEST(odd_flights_still_make_a_sound_picture) {
    assert_int_equal(draw("fly --velocity 0,0 --time 0", 0)->paths, 1);
    assert_int_equal(draw("aim --to 0,0 --time 0", 0)->paths, 1);
    assert_int_equal(draw("aim --to 1e9,0 --speed 1", 1)->paths, 1);
    assert_int_equal(draw("aim --from 1e9,0 --to 1e9,1e-30 --apex 1e-20", 0)->paths, 1);
    const picture *p = draw("fly --from 0.5,0 --velocity 500,1 --gravity 0,0 --time 10 --bounce 1 "
                            "--collider plane:0,0:1,0 --collider plane:1,0:-1,0",
                            0);
    assert_true(p->hits == 200 && p->numbers <= 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aimed_arcs_are_drawn_to_one_scale),
        cmocka_unit_test(gravity_points_down_the_page),
        cmocka_unit_test(the_true_arc_is_drawn_through_its_bounces_in_one_long_step),
        cmocka_unit_test(a_flight_through_air_is_drawn_on_its_true_curve),
        cmocka_unit_test(a_3d_flight_has_two_views_of_every_shape),
        cmocka_unit_test(odd_flights_still_make_a_sound_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
