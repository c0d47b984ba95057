// Sleep, and the lanes that take steady slides, against a step that has neither.
#include "support/plain_step.h"
#include "world/world.h"

#define BALLS 700
#define CRATES 12

typedef struct yard {
    arc_world *world;
    arc_id crates[CRATES];
    uint64_t seed;
} yard;

// Balls and darts lie on a floor, a ramp and some crates, or are about to.
static yard open_yard(uint32_t dimensions, arc_isa isa) {
    yard y = {.seed = 3};
    arc_world_options options = world_options(dimensions);
    options.isa = isa;
    assert_ok(arc_world_create(&options, &y.world));
    add_to_world(y.world, plane_through(V(0, 0, 0), V(0, 1, 0)));
    add_to_world(y.world, plane_through(V(15, 0, 0), V(-0.4f, 1, 0)));
    for (int i = 0; i < CRATES; i++) {
        const float x = (float)(3 * i - 20);
        y.crates[i] = add_to_world(y.world, box_between(V(x, 0, -3), V(x + 1, 0.4f, 3)));
    }
    arc_kind ball = kind_that(ARC_RESPONSE_BOUNCE, 0.1f);
    ball.restitution = 0.2f;
    ball.friction = 0.35f;
    add_kind(y.world, ball, V(0, -10, 0), 0);
    add_kind(y.world, kind_that(ARC_RESPONSE_STICK, 0), V(0, -10, 0), 0.1f);
    for (uint32_t i = 0; i < BALLS; i++) {
        arc_vec3 position = random_in_box(&y.seed, 3);
        position.x *= 7;
        position.y = position.x > 14 ? 3 : 0.6f;
        fire(y.world, i % 8 == 0, position, random_direction(&y.seed, dimensions, 3));
    }
    return y;
}

static void disturb(yard *y, int frame) {
    arc_scene *scene = arc_world_scene(y->world);
    const arc_id crate = y->crates[frame / 8 % CRATES];
    arc_collider collider;
    assert_ok(arc_collider_init(&collider, sizeof collider));
    if (frame < 70 || arc_scene_read(scene, crate, &collider) != ARC_OK) {
        return;
    }
    if (frame % 40 == 39) {
        assert_ok(arc_scene_remove(scene, &crate, 1));
    } else if (frame % 40 == 20) {
        add_collider(scene, sphere_at(V((float)random_between(&y->seed, -20, 20), 0, 0), 0.5f));
    } else if (frame % 8 < 5) {
        move_to(y->world, crate, plus_scaled(collider.position, V(1, 0.2f, 0), 0.03));
    }
}

static uint64_t play(uint32_t dimensions, arc_isa isa, bool plainly) {
    yard y = open_yard(dimensions, isa);
    uint64_t hash = 0;
    for (int frame = 0; frame < 170; frame++) {
        disturb(&y, frame);
        (plainly ? step_plainly : step)(y.world, 1.0 / 30);
        hash = hash_what_shows(y.world, 2, hash);
    }
    assert_true(plainly || count_asleep(y.world) > BALLS / 2);
    arc_world_destroy(y.world);
    return hash;
}

TEST(sleep_and_lanes_change_no_bit) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        const uint64_t expected = play(dimensions, ARC_ISA_SCALAR, true);
        for (arc_isa isa = ARC_ISA_SCALAR; isa < ARC_ISA_COUNT; isa++) {
            assert_true(!arc_isa_supported(isa) || play(dimensions, isa, false) == expected);
        }
    }
}

// An emitter that runs a pattern cuts a long step into slices.
TEST(one_that_falls_asleep_within_a_step_is_still_met_by_a_mover) {
    static const char idle[] = "<bulletml><action label='top'><wait>999</wait></action></bulletml>";
    arc_world *world = new_world(2);
    add_to_world(world, plane_through(V2(0, 0), V2(0, 1)));
    const arc_id plough = add_to_world(world, box_between(V2(-11, 0), V2(-10, 1)));
    arc_kind ball = kind_that(ARC_RESPONSE_BOUNCE, 0.1f);
    ball.restitution = 0;
    ball.friction = 0.9f;
    const arc_id id = fire(world, add_kind(world, ball, V2(0, -10), 0), V2(0, 0.11f), V2(0, 0));
    arc_pattern *pattern = NULL;
    arc_id emitter = 0;
    assert_ok(arc_pattern_load(idle, sizeof idle - 1, NULL, &pattern, NULL));
    assert_ok(arc_world_start_pattern(world, pattern, NULL, &emitter));
    move_to(world, plough, V2(1.5f, 0.5f));
    step(world, 1);
    assert_true(read_one(world, id).position.x > 2.09f);
    arc_pattern_destroy(pattern);
    arc_world_destroy(world);
}

TEST(a_distant_mover_wakes_nothing) {
    yard y = open_yard(3, ARC_ISA_BEST);
    const arc_id bird = add_to_world(y.world, sphere_at(V(0, 50, 0), 1));
    for (int frame = 0; frame < 600; frame++) {
        step(y.world, 1.0 / 30);
    }
    const uint32_t asleep = count_asleep(y.world);
    assert_int_equal(asleep, BALLS);
    move_to(y.world, bird, V(1, 50, 0));
    uint32_t tasks = 0;
    assert_ok(arc_world_begin(y.world, 1.0 / 30, 0));
    assert_ok(arc_world_next_round(y.world, &tasks));
    assert_int_equal(count_asleep(y.world), asleep);
    assert_ok(arc_world_end(y.world));
    arc_world_destroy(y.world);
}

TEST(a_mover_wakes_only_those_that_meet_its_layer) {
    arc_world *world = new_world(2);
    arc_scene *scene = arc_world_scene(world);
    add_to_world(world, plane_through(V2(0, 0), V2(0, 1)));
    arc_collider foot = sphere_at(V2(-1, 0.1f), 0.2f);
    foot.layer = 1;
    const arc_id walker = add_to_world(world, foot);
    arc_kind ball = kind_that(ARC_RESPONSE_BOUNCE, 0.1f);
    ball.responses[1] = ARC_RESPONSE_IGNORE;
    const arc_id id = fire(world, add_kind(world, ball, V2(0, -10), 0), V2(0, 0.1f), V2(0, 0));
    run_for(world, 1, 60);
    assert_int_equal(count_asleep(world), 1);

    move_to(world, walker, V2(1, 0.1f));
    assert_ok(arc_world_begin(world, 1.0 / 60, 0));
    uint32_t tasks = 0;
    assert_ok(arc_world_next_round(world, &tasks));
    assert_int_equal(world->wake_map.proxy_count, 0);
    assert_ok(arc_world_end(world));
    assert_true(read_one(world, id).position.x == 0);

    foot.layer = 0;
    foot.position = V2(1, 0.1f);
    assert_ok(arc_scene_set(scene, walker, &foot));
    run_for(world, 0.1, 60);
    move_to(world, walker, V2(-1, 0.1f));
    step(world, 1.0 / 60);
    assert_true(read_one(world, id).position.x < -1);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleep_and_lanes_change_no_bit),
        cmocka_unit_test(one_that_falls_asleep_within_a_step_is_still_met_by_a_mover),
        cmocka_unit_test(a_distant_mover_wakes_nothing),
        cmocka_unit_test(a_mover_wakes_only_those_that_meet_its_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
