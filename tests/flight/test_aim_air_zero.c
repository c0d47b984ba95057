// Zeroed rifles, against a published table and against js-ballistics.
#include "flight/ballistics_tables.h"
#include "support/airs.h"

#define INCH 0.0254
#define FOOT 0.3048
#define YARD 0.9144
#define MINUTE_OF_ANGLE (3.14159265358979323846 / 180 / 60)
#define STANDARD_GRAVITY 9.80665f

static arc_air air_of_rifle(const rifle *gun) {
    arc_air air = air_with_drag(0);
    assert_ok(arc_air_for_bullet(&air, gun->table, (float)gun->coefficient, (float)gun->density));
    air.speed_of_sound = (float)gun->speed_of_sound;
    return air;
}

static float zeroed(const rifle *gun, const arc_motion *motion) {
    float elevation = 0;
    assert_ok(arc_zero_elevation(motion, &V2(1, 0), (float)gun->speed, (float)gun->sight_height,
                                 (float)gun->zero, &elevation));
    return elevation;
}

static table_row row_at(const rifle *gun, double range, double *time) {
    const arc_air air = air_of_rifle(gun);
    const arc_motion motion = motion_in(&air, STANDARD_GRAVITY);
    const double elevation = zeroed(gun, &motion);
    arc_vec3 position = V2(0, (float)-gun->sight_height);
    arc_vec3 velocity =
        V2((float)(gun->speed * cos(elevation)), (float)(gun->speed * sin(elevation)));
    *time = 0;
    while (position.x < range - 1e-3) { // it only slows, so no step goes too far
        const double step = (range - position.x) / velocity.x;
        assert_ok(arc_motion_advance(&motion, step, &position, &velocity));
        *time += step;
    }
    return (table_row){range, position.y, length_of(velocity)};
}

// The figures are from gehtsoft's published table.
TEST(a_g1_bullet_follows_the_published_table) {
    const rifle gun = {.table = ARC_DRAG_G1,
                       .coefficient = 0.365,
                       .density = 0.99504,
                       .speed_of_sound = 340.29,
                       .speed = 2600 * FOOT,
                       .sight_height = 2.5 * INCH,
                       .zero = 100 * YARD};
    const double published[][4] = {{500, -68.8, 1537.5, 0.753}, {1000, -534.8, 984.7, 2.018}};
    for (int i = 0; i < 2; i++) {
        double time = 0;
        const table_row row = row_at(&gun, published[i][0] * YARD, &time);
        assert_near(row.height, published[i][1] * INCH, 0.1 * MINUTE_OF_ANGLE * row.range);
        assert_near(row.speed, published[i][2] * FOOT, 0.0015 * row.speed);
        assert_near(time, published[i][3], 0.002);
    }
}

TEST(g1_and_g7_bullets_agree_with_js_ballistics) {
    double worst_angle = 0;
    double worst_speed = 0;
    for (size_t n = 0; n < sizeof oracle_rifles / sizeof *oracle_rifles; n++) {
        const rifle *gun = &oracle_rifles[n];
        const arc_air air = air_of_rifle(gun);
        const arc_motion motion = motion_in(&air, STANDARD_GRAVITY);
        assert_near(zeroed(gun, &motion), gun->elevation, 0.01 * MINUTE_OF_ANGLE);
        for (int i = 0; i < 10; i++) {
            const table_row expected = gun->rows[i];
            assert_near(expected.range, (i + 1) * 100 * YARD, 0.01);
            double time = 0;
            const table_row row = row_at(gun, expected.range, &time);
            worst_angle = fmax(worst_angle, fabs(row.height - expected.height) / row.range);
            worst_speed = fmax(worst_speed, fabs(row.speed / expected.speed - 1));
        }
    }
    print_message("the worst are %.3f MOA and %.3f%% of speed\n", worst_angle / MINUTE_OF_ANGLE,
                  100 * worst_speed);
    assert_near(worst_angle / MINUTE_OF_ANGLE, 0, 0.1);
    assert_near(worst_speed, 0, 0.0015);
}

TEST(zeroing_needs_no_air_and_follows_a_slope) {
    const arc_motion motion = motion_in(NULL, 10);
    float elevation = 0;
    assert_ok(arc_zero_elevation(&motion, &V(0, 0, -3), 50, 0, 125, &elevation));
    assert_near(elevation, asin(0.5) / 2, 1e-6); // sin(2 a) = g range / speed^2

    // Up a slope s, range = 2 speed^2 sin(a) cos(a + s) / (g cos(s)^2).
    const double range = 2 * 2500 * sin(0.1) * cos(0.1 + atan(0.75)) / (10 * 0.64);
    assert_ok(arc_zero_elevation(&motion, &V2(4, 3), 50, 0, (float)range, &elevation));
    assert_near(elevation, 0.1, 1e-6);
}

TEST(zeroing_names_what_is_wrong) {
    const arc_air air = air_with_drag(0.01f);
    const arc_motion motion = motion_in(&air, 10);
    const arc_motion weightless = motion_in(&air, 0);
    float elevation = 7;
    assert_status(arc_zero_elevation(&motion, &V2(1, 0), 50, 0, 200, &elevation), ARC_OUT_OF_REACH);
    assert_status(arc_zero_elevation(&motion, &V2(0, 1), 50, 0, 20, &elevation),
                  ARC_ZERO_DIRECTION);
    assert_status(arc_zero_elevation(&motion, &V2(1, 0), 50, 0, -1, &elevation),
                  ARC_NEGATIVE_VALUE);
    assert_status(arc_zero_elevation(&weightless, &V2(1, 0), 50, 0, 20, &elevation),
                  ARC_NEEDS_GRAVITY);
    assert_true(elevation == 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_g1_bullet_follows_the_published_table),
        cmocka_unit_test(g1_and_g7_bullets_agree_with_js_ballistics),
        cmocka_unit_test(zeroing_needs_no_air_and_follows_a_slope),
        cmocka_unit_test(zeroing_names_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
