// What beams and tails hit follows from a world's state, and not from how it came to be in it.
#include "support/weapons.h"

#define MOVERS 30

static void restore_into(arc_world *twin, const arc_world *world) {
    static uint8_t bytes[1 << 16];
    uint32_t size;
    assert_ok(arc_world_save(world, bytes, sizeof bytes, &size));
    assert_ok(arc_world_restore(twin, bytes, size));
}

// The first is a beam that turns so slowly that its hit on a still target is found with no halving,
// unless something else that it passes calls for that.
static void add_lines(arc_world *world, uint32_t count) {
    arc_beam beam = beam_of(12);
    beam.interval = 0.04;
    arc_steering steering = steering_at(0);
    steering.turn_rate = 0.01f;
    arc_kind kind = kind_that(ARC_RESPONSE_SENSE, 0.05f);
    kind.steering = &steering;
    kind.beam = &beam;
    const uint32_t lasers = add_kind(world, kind, NO_GRAVITY, 0);
    kind.beam = NULL;
    kind.tail = 1;
    kind.radius = 0;
    const uint32_t comets = add_kind(world, kind, NO_GRAVITY, 0);
    for (uint32_t i = 0; i < count; i++) {
        fire(world, i % 2 ? comets : lasers, V2(-5, (float)i), V2(5, 0));
    }
}

// Before each step, the twin is restored from the world: afresh, or after it has had a crowd of
// colliders. Returns how many events they agreed on.
static uint32_t play_twins(uint64_t seed, uint32_t lines, uint32_t crowd) {
    arc_world *world = new_world(2);
    arc_id ids[MOVERS];
    arc_vec3 places[MOVERS];
    arc_vec3 travels[MOVERS];
    add_lines(world, lines);
    add_to_world(world, sphere_at(V2(-4, 0), 0.3f));
    for (uint32_t i = 0; i < MOVERS; i++) {
        places[i] = random_direction(&seed, 2, random_between(&seed, 0, 5));
        travels[i] = random_direction(&seed, 2, random_between(&seed, 0, 0.6));
        ids[i] = add_to_world(world, sphere_at(places[i], 0.3f));
    }
    uint32_t total = 0;
    for (uint32_t turn = 0; turn < 24; turn++) {
        for (uint32_t i = 0; i < MOVERS; i++) {
            places[i] = plus_scaled(places[i], travels[i], turn / 6 % 2 ? -1 : 1);
            move_to(world, ids[i], places[i]);
        }
        arc_world *twin = new_world(2);
        for (uint32_t i = 0; i < crowd; i++) {
            add_to_world(twin, sphere_at(V2((float)i, 0), 1));
        }
        restore_into(twin, world);
        total += step(world, 1.0 / 24).count;
        step(twin, 1.0 / 24);
        assert_int_equal(hash_what_shows(twin, 2, 0), hash_what_shows(world, 2, 0));
        arc_world_destroy(twin);
    }
    arc_world_destroy(world);
    return total;
}

TEST(the_room_that_the_tree_leaves_ahead_of_a_moving_collider_changes_no_hit) {
    uint32_t events = 0;
    EACH_CASE (seed, share_of(12, 200)) {
        events += play_twins(seed, 1, 0);
    }
    assert_coverage(events > 100);
}

TEST(nor_do_colliders_that_a_rollback_has_taken_away) {
    uint32_t events = 0;
    EACH_CASE (seed, share_of(6, 200)) {
        events += play_twins(seed, 2, 60);
    }
    assert_coverage(events > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_room_that_the_tree_leaves_ahead_of_a_moving_collider_changes_no_hit),
        cmocka_unit_test(nor_do_colliders_that_a_rollback_has_taken_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
