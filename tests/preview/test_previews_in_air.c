// Teleports and clear shots through air and fields.
#include "support/airs.h"

TEST(a_wind_carries_a_teleports_arc_to_where_a_shot_would_land) {
    const arc_air air = air_with_drag(0.05f);
    arc_motion motion = motion_in(&air, 10);
    motion.wind = V(0, 0, 6);
    arc_scene *scene = new_scene(3);
    add_collider(scene, plane_through(V2(0, -1), V2(0, 1)));
    arc_teleport teleport;
    assert_ok(arc_teleport_init(&teleport, sizeof teleport));
    teleport.direction = V2(0.8f, 0.6f);
    teleport.motion = &motion;
    arc_landing landing;
    assert_ok(arc_teleport_scene(scene, &teleport, &landing));
    assert_int_equal(landing.verdict, ARC_TELEPORT_VALID);
    assert_near(landing.speed, 10, 1e-6);
    const true_flight truth = integrate_finely(&motion, V2(0, 0), V2(8, 6), landing.leg.time);
    assert_true(truth.position[2] > 1);
    assert_vec3_near(landing.leg.point, truth.position[0], -1, truth.position[2], 1e-4);

    teleport.max_drop = 0.5f;
    assert_ok(arc_teleport_scene(scene, &teleport, &landing));
    assert_int_equal(landing.verdict, ARC_TELEPORT_NO_GROUND);
    motion.gravity = V2(0, 0);
    assert_status(arc_teleport_scene(scene, &teleport, &landing), ARC_NEEDS_GRAVITY);
    arc_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wind_carries_a_teleports_arc_to_where_a_shot_would_land),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
