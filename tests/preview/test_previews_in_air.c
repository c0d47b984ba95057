// Teleports, clear shots and emitters' lead through air and fields.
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

TEST(a_clear_shot_goes_over_a_wall_and_through_the_air_to_its_target) {
    const arc_air air = air_with_drag(0.005f);
    const arc_motion motion = motion_in(&air, 9.81f);
    arc_scene *scene = new_scene(3);
    add_collider(scene, box_between(V(59, -1, -9), V(61, 30, 9)));
    arc_aim aim;
    arc_clear_shot search;
    arc_clearance clearance;
    assert_ok(arc_aim_init(&aim, sizeof aim));
    assert_ok(arc_clear_shot_init(&search, sizeof search));
    aim.to = V2(120, 0);
    search.speed = 60;
    assert_ok(arc_clear_shot_scene(scene, &aim, &motion, &search, &clearance));
    assert_near(clearance.shot.time, 8.440355, 1e-4);
    assert_vec3_near(clearance.leg.position, 120, 0, 0, 2e-3);
    arc_scene_destroy(scene);
}

TEST(an_emitter_leads_its_target_through_the_air) {
    const arc_air air = air_with_drag(0.005f);
    const arc_motion motion = motion_in(&air, 9.81f);
    arc_world *world = new_world(3);
    arc_volley volley;
    arc_emitter_options gun;
    assert_ok(arc_volley_init(&volley, sizeof volley));
    assert_ok(arc_emitter_options_init(&gun, sizeof gun));
    volley.speed = 60;
    gun.volley = &volley;
    gun.kind = add_kind_in(world, kind_that(ARC_RESPONSE_STOP, 0), &motion);
    gun.aim = ARC_EMITTER_LEAD;
    gun.target = V2(120, 0);
    add_to_world(world, sphere_at(gun.target, 0.01f));
    assert_ok(arc_world_start_emitter(world, &gun, NULL));
    const event_log *log = run_for(world, 3, 60);
    assert_true(log->count > 0);
    assert_near(log->items[0].time, 2.857483, 1e-3);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wind_carries_a_teleports_arc_to_where_a_shot_would_land),
        cmocka_unit_test(a_clear_shot_goes_over_a_wall_and_through_the_air_to_its_target),
        cmocka_unit_test(an_emitter_leads_its_target_through_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
