// Projectiles that the step may take short cuts with: those that coast far from any collider, and
// those whose lives end just as a step does.
#include "support/worlds.h"

#define DT (1.0 / 60)
#define DRIFTERS 600

// Slow shots drift far from a small ball, for long enough that the world has tuned itself to them.
static arc_world *new_quiet_world(arc_isa isa, arc_id *ids) {
    arc_world_options options = world_options(2);
    options.isa = isa;
    arc_world *world;
    assert_ok(arc_world_create(&options, &world));
    add_to_world(world, sphere_at(V2(0, 0), 0.5f));
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V2(0, 0), 0);
    for (uint32_t i = 0; i < DRIFTERS; i++) {
        ids[i] = fire(world, 0, V2(-50 - (float)i, 0), V2(-1, 0));
    }
    assert_int_equal(run_for(world, 1, 60)->count, 0);
    return world;
}

static void assert_next_step_hits(arc_world *world, arc_id id) {
    const arc_events events = step(world, DT);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items[0].projectile, id);
    assert_near(events.items[0].point.x, -0.5, 1e-3);
    arc_world_destroy(world);
}

TEST(one_that_is_made_fast_among_slow_ones_does_not_tunnel) {
    const arc_vec3 fast = V2(60000, 0);
    arc_id ids[DRIFTERS];
    EACH_ISA (isa) {
        arc_world *world = new_quiet_world(isa, ids);
        assert_ok(arc_world_redirect(world, &ids[7], &fast, 1));
        assert_next_step_hits(world, ids[7]);

        world = new_quiet_world(isa, ids);
        assert_next_step_hits(world, fire(world, 0, V2(-100, 0), fast));
    }
}

static arc_world *new_homing_world(double lifetime, float homing_rate) {
    arc_world *world = new_world(2);
    arc_steering steering;
    assert_ok(arc_steering_init(&steering, sizeof steering));
    steering.homing_rate = homing_rate;
    steering.target = ARC_TARGET_POINT;
    steering.target_point = V2(0, 100);
    arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
    kind.lifetime = lifetime;
    kind.steering = homing_rate > 0 ? &steering : NULL;
    add_kind(world, kind, V2(0, -10), 0);
    return world;
}

TEST(a_life_that_ends_with_a_step_ends_where_a_longer_one_has_got_to) {
    for (int homes = 0; homes < 2; homes++) {
        arc_world *mortal = new_homing_world(0.5, (float)homes);
        arc_world *lasting = new_homing_world(9, (float)homes);
        fire(mortal, 0, V2(0, 0), V2(20, 0));
        const arc_id id = fire(lasting, 0, V2(0, 0), V2(20, 0));
        run_for(lasting, 0.5, 60);
        const arc_projectile twin = read_one(lasting, id);
        const event_log *log = run_for(mortal, 0.5, 60);
        assert_int_equal(log->count, 1);
        assert_int_equal(log->items[0].type, ARC_EVENT_EXPIRED);
        assert_near(log->items[0].time, 0.5, 1e-9);
        assert_vec3_near(log->items[0].position, twin.position.x, twin.position.y, 0, 0);
        assert_vec3_near(log->items[0].velocity, twin.velocity.x, twin.velocity.y, 0, 0);
        arc_world_destroy(mortal);
        arc_world_destroy(lasting);
    }
}

TEST(a_wall_in_the_last_step_of_a_life_is_still_hit) {
    arc_world *world = new_homing_world(0.5, 0);
    add_to_world(world, plane_through(V2(9.9f, 0), V2(-1, 0)));
    fire(world, 0, V2(0, 0), V2(20, 0));
    const event_log *log = run_for(world, 1, 60);
    assert_int_equal(log->count, 1);
    assert_int_equal(log->items[0].type, ARC_EVENT_HIT);
    assert_near(log->items[0].time, 0.495, 1e-6);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_that_is_made_fast_among_slow_ones_does_not_tunnel),
        cmocka_unit_test(a_life_that_ends_with_a_step_ends_where_a_longer_one_has_got_to),
        cmocka_unit_test(a_wall_in_the_last_step_of_a_life_is_still_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
