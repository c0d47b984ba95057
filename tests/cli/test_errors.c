#include "cli/run.h"

#define AIM "aim --to 8,0 --speed 10 "
#define FLY "fly --velocity 1,1 --time 1 "

static void assert_fails(const char *arguments, int status, const char *flag, const char *cause) {
    const outcome *result = run(arguments);
    assert_contains(result->err, flag);
    assert_contains(result->err, cause);
    assert_int_equal(result->status, status);
    assert_string_equal(result->out, "");
}

TEST(a_bad_value_names_its_flag_and_the_cause) {
    assert_fails("aim --to nan,0 --speed 1", 2, "--to", "not a number");
    assert_fails("aim --to 1,0 --speed inf", 2, "--speed", "finite");
    assert_fails("aim --to 1,0 --speed 1e999", 2, "--speed", "finite");
    assert_fails("aim --to 1,0 --speed 2e9", 2, "--speed", "too large");
    assert_fails("aim --to 1,0 --speed 5x", 2, "--speed", "expected a number");
    assert_fails("aim --to 1,0 --speed=", 2, "--speed", "expected a number");
    assert_fails("aim --to 1,0 --time -1", 2, "--time", "negative");
    assert_fails("aim --to 1,0 --angle 91", 2, "--angle", "-90 to 90");
    assert_fails("aim --to 1,0 --apex 1 --gravity 0,0", 2, "--apex", "--gravity");
    assert_fails(AIM "--from 1", 2, "--from", "x,y");
    assert_fails(AIM "--wind 1,2,3,4", 2, "--wind", "x,y");
    assert_fails(AIM "--gravity 1,,2", 2, "--gravity", "x,y");
    assert_fails(AIM "--drag -1", 2, "--drag", "negative");
    assert_fails(AIM "--isa mmx", 2, "--isa", "scalar");
    assert_fails(FLY "--dt -0.1", 2, "--dt", "negative");
    assert_fails(FLY "--dt 0", 2, "--dt", "above 0");
    assert_fails(FLY "--radius -1", 2, "--radius", "negative");
    assert_fails(FLY "--bounce 1.5", 2, "--bounce", "0 to 1");
}

TEST(a_malformed_collider_says_what_was_expected) {
    assert_fails(FLY "--collider cone:0,0:1", 2, "--collider", "plane:POINT:NORMAL");
    assert_fails(FLY "--collider sphere:0,0", 2, "--collider", "sphere:CENTRE:RADIUS");
    assert_fails(FLY "--collider sphere:0,0:1:2", 2, "--collider", "sphere:CENTRE:RADIUS");
    assert_fails(FLY "--collider sphere:0,nan:1", 2, "--collider", "not a number");
    assert_fails(FLY "--collider capsule:0,0:1,1:-1", 2, "--collider", "negative");
    assert_fails(FLY "--collider box:1,1:0,2", 2, "--collider", "MIN");
    assert_fails(FLY "--collider plane:0,0:0,0", 2, "--collider", "normal");
}

TEST(a_missing_repeated_or_unknown_flag_is_named) {
    assert_fails("aim --speed 1", 2, "--to", "missing");
    assert_fails("aim --to 1,0", 2, "--speed", "--apex");
    assert_fails(AIM "--time 1", 2, "--speed and --time", "only one");
    assert_fails(AIM "--to 1,1", 2, "--to", "twice");
    assert_fails(AIM "--drag", 2, "--drag", "needs a value");
    assert_fails(AIM "--svg --json", 2, "--svg", "needs a value");
    assert_fails(AIM "--json=1", 2, "--json", "no value");
    assert_fails(AIM "--spee 1", 2, "--spee", "no such flag");
    assert_fails("fly --velocity 1,1", 2, "--time", "missing");
    assert_fails(FLY "--engine exact", 2, "--engine", "no such flag");
    assert_fails(FLY "--ricochet 10", 2, "--ricochet", "needs --bounce");
    assert_fails(FLY "--resistance 1,0 --bounce 1", 2, "--resistance", "needs --ricochet");
    assert_fails(FLY "--resistance 1", 2, "--resistance", "STRENGTH,DENSITY");
    assert_fails("throw", 2, "throw", "not a command");
    assert_fails("", 2, "usage", "aim");
}

TEST(air_that_makes_no_sense_is_refused) {
    assert_fails(AIM "--ball cricket", 2, "--ball \"cricket\"",
                 "golf, baseball, football or tennis");
    assert_fails(AIM "--bullet g5:0.3", 2, "--bullet", "g1:BC or g7:BC");
    assert_fails(AIM "--bullet g1", 2, "--bullet", "g1:BC or g7:BC");
    assert_fails(AIM "--bullet g7:0", 2, "--bullet", "above 0");
    assert_fails(AIM "--bullet g7:1e-20", 2, "--bullet", "too large");
    assert_fails(AIM "--bullet g7:0.2 --air-drag 1", 2, "--bullet and --air-drag", "only one");
    assert_fails(AIM "--bullet g7:0.2 --ball golf", 2, "--bullet and --ball", "only one");
    assert_fails(AIM "--air-drag 1 --engine jolt", 2, "--engine jolt", "cannot have air");
    assert_fails(AIM "--air-drag 1 --radius 1", 2, "--radius", "needs --saturation");
    assert_fails("trace --velocity 1,1 --time 1 --ball golf --engine godot", 2, "--engine godot",
                 "cannot have air");
    assert_fails(FLY "--air-drag -1", 2, "--air-drag", "negative");
    assert_fails(FLY "--ball golf --density 0.9", 2, "--density", "needs --bullet");
    assert_fails(FLY "--spin 0,0,9", 2, "--spin", "needs --lift");
    assert_fails(FLY "--spin-decay 1", 2, "--spin-decay", "needs --lift");
    assert_fails(FLY "--saturation 1", 2, "--saturation", "needs --lift");
    assert_fails(FLY "--lift 1 --saturation 1", 2, "--saturation", "needs a --radius");
    assert_fails(FLY "--spin-drag 1", 2, "--spin-drag", "needs a --radius");
    assert_fails(FLY "--ball golf --radius 0", 2, "--ball", "needs a --radius");
}

TEST(a_flight_past_a_limit_is_refused) {
    assert_fails("fly --velocity 1,1 --time 1e9", 2, "--time", "10000000 steps");
    assert_fails(FLY "--dt 1e-320", 2, "--dt", "10000000 steps");
    assert_fails("fly --from 0.5,0 --velocity 3000,0 --gravity 0,0 --time 1e4 --bounce 1 "
                 "--collider plane:0,0:1,0 --collider plane:1,0:-1,0",
                 2, "--time", "1000000 hits");
}

TEST(an_unwritable_picture_is_a_bad_file) {
    assert_fails(AIM "--svg no/such/folder.svg", 1, "--svg", "no/such/folder.svg");
    assert_fails(FLY "--json --svg .", 1, "--svg", "cannot write");
}

TEST(help_and_version_succeed) {
    const char *const calls[][2] = {{"--help", "fly"},
                                    {"aim --help", "--apex H"},
                                    {"fly --time 1 -h", "capsule:A:B:RADIUS"},
                                    {"--version", arc_isa_name(arc_isa_best())}};
    for (size_t i = 0; i < 4; i++) {
        const outcome *result = run(calls[i][0]);
        assert_int_equal(result->status, 0);
        assert_contains(result->out, calls[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_value_names_its_flag_and_the_cause),
        cmocka_unit_test(a_malformed_collider_says_what_was_expected),
        cmocka_unit_test(a_missing_repeated_or_unknown_flag_is_named),
        cmocka_unit_test(air_that_makes_no_sense_is_refused),
        cmocka_unit_test(a_flight_past_a_limit_is_refused),
        cmocka_unit_test(an_unwritable_picture_is_a_bad_file),
        cmocka_unit_test(help_and_version_succeed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
