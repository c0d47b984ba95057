#include "cli/run.h"

#include <stdio.h>

#define YARD 0.9144
#define FOOT 0.3048
#define INCH 0.0254

static const char *const commands[] = {"fly", "trace"};

static const cJSON *throw_by(int command, const char *flags) {
    char line[512];
    snprintf(line, sizeof line, "%s %s", commands[command], flags);
    return run_json(line, 0);
}

TEST(quadratic_drag_gives_the_worked_values) {
    for (int command = 0; command < 2; command++) {
        const cJSON *json =
            throw_by(command, "--velocity 900,0 --gravity 0,0 --air-drag 0.001 --time 2");
        assert_vec3_near(vector_at(json, "position"), 1029.6194, 0, 0, 1e-2);
        assert_vec3_near(vector_at(json, "velocity"), 321.42857, 0, 0, 1e-2);
        json = throw_by(command, "--velocity 40,30,0 --air-drag 0.005 --wind -5,0,3 --time 4");
        assert_vec3_near(vector_at(json, "position"), 105.33238, 19.59190, 3.64451, 1e-3);
        assert_int_equal(count_at(json, "hits"), 0);
    }
}

// The other vectors have two components, so only the spin asks for a third dimension.
TEST(sidespin_curves_a_shot_out_of_its_plane) {
    for (int command = 0; command < 2; command++) {
        const cJSON *json =
            throw_by(command, "--velocity 25,6 --air-drag 0.013 --lift 0.005 --spin 0,60 --time 1");
        assert_vec3_near(vector_at(json, "position"), 21.31690, 0.71323, -3.06781, 3e-4);
    }
}

#define FLY_BALL                                                                                   \
    "--from 0,0.9144 --velocity 39.098999,21.672929 --gravity 0,-9.80665 --spin 0,0,209.44 "       \
    "--time 9 --collider plane:0,0:0,1 "

TEST(a_baseball_carries_as_far_as_the_worked_one) {
    for (int command = 0; command < 2; command++) {
        const cJSON *json = throw_by(command, FLY_BALL "--ball baseball");
        assert_vec3_near(vector_at(json, "position"), 124.806, 0, 0, 2e-2);
        assert_near(number_at(json, "time"), 5.409, 1e-3);
    }
}

TEST(each_flag_replaces_its_part_of_a_preset) {
    const arc_vec3 golf =
        vector_at(throw_by(0, FLY_BALL "--ball golf --radius 0.021335"), "position");
    const cJSON *json = throw_by(0, FLY_BALL "--ball tennis --radius 0.021335 --air-drag 0.004209 "
                                             "--spin-drag 0.005182 --lift 0.001209 "
                                             "--saturation 7.197 --spin-decay 0.04");
    assert_vec3_near(vector_at(json, "position"), golf.x, golf.y, 0, 0);
}

// gehtsoft's table for G1 0.365 at 2,600 ft/s, zeroed at 100 yd with the sight 2.5 in high.
TEST(a_rifle_aimed_at_100_yards_drops_as_its_table_says) {
    const char *rifle = "--from 0,-0.0635 --gravity 0,-9.80665 --bullet g1:0.365 --density 0.99504";
    char line[256];
    snprintf(line, sizeof line, "aim %s --to 91.44,0 --speed 792.48", rifle);
    const arc_vec3 launch = vector_at(item_at(run_json(line, 0), "shots", 0), "velocity");
    snprintf(line, sizeof line, "%s --velocity %.9g,%.9g --time 3 --collider plane:%g,0:-1,0",
             rifle, launch.x, launch.y, 1000 * YARD);
    for (int command = 0; command < 2; command++) {
        const cJSON *json = throw_by(command, line);
        const arc_vec3 arrival = vector_at(json, "velocity");
        assert_near(vector_at(json, "position").y / INCH, -534.8, 1.047); // 0.1 MOA
        assert_near(hypotf(arrival.x, arrival.y) / FOOT, 984.7, 984.7 * 0.0015);
        assert_near(number_at(json, "time"), 2.018, 3e-3);
    }
}

TEST(aim_finds_both_worked_arcs) {
    const cJSON *json = run_json("aim --to 120,0 --speed 60 --air-drag 0.005", 0);
    assert_int_equal(count_at(json, "shots"), 2);
    assert_near(number_at(item_at(json, "shots", 0), "elevation"), 15.42926, 1e-3);
    assert_near(number_at(item_at(json, "shots", 0), "time"), 2.857483, 1e-4);
    assert_near(number_at(item_at(json, "shots", 1), "elevation"), 65.45273, 1e-3);
    assert_near(number_at(item_at(json, "shots", 1), "time"), 8.440355, 1e-4);
    assert_string_equal(
        string_at(run_json("aim --to 169,0 --speed 60 --air-drag 0.005", 1), "status"),
        "unreachable");
}

TEST(a_curving_shot_that_is_aimed_lands_when_flown) {
    const char *air = "--air-drag 0.01 --lift 0.02 --saturation 9 --spin-drag 0.01 --radius 0.11 "
                      "--spin 0,50,10 --spin-decay 0.1";
    char line[256];
    snprintf(line, sizeof line, "aim %s --to 25,2,1 --speed 26", air);
    const cJSON *shot = item_at(run_json(line, 0), "shots", 0);
    const arc_vec3 v = vector_at(shot, "velocity");
    snprintf(line, sizeof line, "%s --velocity %.9g,%.9g,%.9g --time %.17g", air, v.x, v.y, v.z,
             number_at(shot, "time"));
    for (int command = 0; command < 2; command++) {
        assert_vec3_near(vector_at(throw_by(command, line), "position"), 25, 2, 1, 3e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quadratic_drag_gives_the_worked_values),
        cmocka_unit_test(sidespin_curves_a_shot_out_of_its_plane),
        cmocka_unit_test(a_baseball_carries_as_far_as_the_worked_one),
        cmocka_unit_test(each_flag_replaces_its_part_of_a_preset),
        cmocka_unit_test(a_rifle_aimed_at_100_yards_drops_as_its_table_says),
        cmocka_unit_test(aim_finds_both_worked_arcs),
        cmocka_unit_test(a_curving_shot_that_is_aimed_lands_when_flown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
