// Every sort of weapon at once: rollback, and that nothing but the state changes a result.
#include <stdlib.h>

#include "support/arsenal.h"
#include "support/plain_step.h"

#define TURNS 90

static uint64_t hash_of(const arc_world *world) {
    uint64_t hash = 0;
    assert_ok(arc_world_hash(world, &hash));
    return hash;
}

static void *save(const arc_world *world, uint32_t *size) {
    assert_status(arc_world_save(world, NULL, 0, size), ARC_BUFFER_TOO_SMALL);
    void *bytes = malloc(*size);
    assert_ok(arc_world_save(world, bytes, *size, size));
    return bytes;
}

static void assert_same_worlds(const arc_world *a, const arc_world *b) {
    assert_int_equal(hash_what_shows(a, ARSENAL_KINDS, 0), hash_what_shows(b, ARSENAL_KINDS, 0));
    assert_int_equal(hash_of(a), hash_of(b));
}

TEST(events_are_in_order_and_only_a_projectiles_last_ends_it) {
    uint32_t seen = 0;
    EACH_CASE (variant, share_of(4, 40)) {
        const arsenal game = start_arsenal(variant, ARC_ISA_BEST, NULL);
        for (uint32_t turn = 0; turn < TURNS; turn++) {
            const double dt = play_arsenal(&game, turn);
            const arc_events events = step(game.world, dt);
            for (uint32_t i = 0; i < events.count; i++) {
                const arc_event *event = &events.items[i];
                const bool is_last =
                    i + 1 == events.count || event[1].projectile != event->projectile;
                seen |= 1u << event->type;
                assert_true(event->time <= dt + 1e-9);
                assert_true(is_last
                                ? i + 1 == events.count || event[1].projectile > event->projectile
                                : event[1].time >= event->time - 1e-9);
                assert_int_equal(event->ended, is_last && !is_alive(game.world, event->projectile));
            }
        }
        arc_world_destroy(game.world);
    }
    assert_coverage(seen >> ARC_EVENT_TRIGGERED == 31);
    assert_false(seen >> ARC_EVENT_FAULT & 1);
}

TEST(rollback_ends_on_the_straight_runs_hash) {
    EACH_CASE (variant, share_of(4, 40)) {
        const arsenal straight = start_arsenal(variant, ARC_ISA_BEST, NULL);
        arsenal rolled = start_arsenal(variant, ARC_ISA_BEST, NULL);
        for (uint32_t turn = 0; turn < TURNS; turn++) {
            const double dt = play_arsenal(&rolled, turn);
            if (turn % 6 == 5) { // it goes astray, and comes back in the same world or in a new one
                uint32_t size;
                void *bytes = save(rolled.world, &size);
                for (uint32_t ahead = 0; ahead < 3; ahead++) {
                    step(rolled.world, play_arsenal(&rolled, 500 + turn + ahead));
                }
                if (turn % 12 == 5) {
                    arc_world_destroy(rolled.world);
                    rolled.world = new_world(rolled.dimensions);
                }
                assert_ok(arc_world_restore(rolled.world, bytes, size));
                void *again = save(rolled.world, &size);
                assert_memory_equal(bytes, again, size);
                free(again);
                free(bytes);
            }
            step(rolled.world, dt);
            step(straight.world, play_arsenal(&straight, turn));
            assert_same_worlds(straight.world, rolled.world);
        }
        arc_world_destroy(straight.world);
        arc_world_destroy(rolled.world);
    }
}

TEST(every_instruction_set_gives_the_same_bits) {
    EACH_CASE (variant, share_of(2, 20)) {
        uint64_t expected = 0;
        EACH_ISA (isa) {
            const arsenal game = start_arsenal(variant, isa, NULL);
            uint64_t hash = 0;
            for (uint32_t turn = 0; turn < TURNS / 2; turn++) {
                step(game.world, play_arsenal(&game, turn));
                hash = hash_what_shows(game.world, ARSENAL_KINDS, hash ^ hash_of(game.world));
            }
            expected = isa == ARC_ISA_SCALAR ? hash : expected;
            assert_int_equal(hash, expected);
            arc_world_destroy(game.world);
        }
    }
}

TEST(the_grid_sleep_the_tables_and_a_host_with_nothing_change_no_bit) {
    EACH_CASE (variant, share_of(4, 40)) {
        const arsenal usual = start_arsenal(variant, ARC_ISA_BEST, NULL);
        const arsenal plain = start_arsenal(variant, ARC_ISA_BEST, NULL);
        for (uint32_t turn = 0; turn < TURNS; turn++) {
            step(usual.world, play_arsenal(&usual, turn));
            (turn % 2 ? step_by_solvers : step_plainly)(plain.world, play_arsenal(&plain, turn));
            assert_same_worlds(usual.world, plain.world);
        }
        assert_true(used_grid(usual.world));
        arc_world_destroy(usual.world);
        arc_world_destroy(plain.world);
    }
}

TEST(a_kind_that_is_read_back_and_set_changes_nothing) {
    const arsenal game = start_arsenal(1, ARC_ISA_BEST, NULL);
    for (uint32_t turn = 0; turn < 30; turn++) {
        step(game.world, play_arsenal(&game, turn));
    }
    const uint64_t before = hash_of(game.world);
    for (uint32_t number = 0; number < ARSENAL_KINDS; number++) {
        arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
        arc_steering steering = steering_at(0);
        arc_motion motion;
        assert_ok(arc_motion_init(&motion, sizeof motion));
        assert_ok(arc_world_read_kind(game.world, number, &kind, &motion, &steering));
        assert_ok(arc_world_set_kind(game.world, number, &kind));
    }
    assert_int_equal(hash_of(game.world), before);
    arc_world_destroy(game.world);
}

TEST(any_kind_can_become_any_other_in_flight) {
    for (uint32_t shift = 1; shift < ARSENAL_KINDS; shift += case_count(3, 1)) {
        const arsenal game = start_arsenal(shift, ARC_ISA_BEST, NULL);
        const arsenal models = start_arsenal(shift, ARC_ISA_BEST, NULL);
        for (uint32_t turn = 0; turn < 20; turn++) {
            step(game.world, play_arsenal(&game, turn));
        }
        for (uint32_t number = 0; number < ARSENAL_KINDS; number++) {
            arc_kind kind = kind_that(ARC_RESPONSE_STOP, 0);
            arc_steering steering = steering_at(0);
            arc_motion motion;
            assert_ok(arc_motion_init(&motion, sizeof motion));
            assert_ok(arc_world_read_kind(models.world, (number + shift) % ARSENAL_KINDS, &kind,
                                          &motion, &steering));
            assert_ok(arc_world_set_kind(game.world, number, &kind));
        }
        uint32_t size;
        void *bytes = save(game.world, &size);
        assert_ok(arc_world_restore(models.world, bytes, size));
        for (uint32_t turn = 0; turn < 5; turn++) {
            step(game.world, 0.01);
            step(models.world, 0.01);
            assert_same_worlds(game.world, models.world);
        }
        free(bytes);
        arc_world_destroy(game.world);
        arc_world_destroy(models.world);
    }
}

TEST(a_refused_allocation_in_a_step_is_reported_or_changes_nothing) {
    const uint32_t turns = 12;
    const arsenal reference = start_arsenal(0, ARC_ISA_BEST, NULL);
    uint64_t hashes[12];
    for (uint32_t turn = 0; turn < turns; turn++) {
        step(reference.world, play_arsenal(&reference, turn));
        hashes[turn] = hash_of(reference.world);
    }
    arc_world_destroy(reference.world);
    for (uint32_t refusal = 1, is_reached = 1; is_reached; refusal++) {
        counting_allocator counter;
        counting_allocator_init(&counter, 0);
        const arsenal game = start_arsenal(0, ARC_ISA_BEST, &counter.allocator);
        uint32_t in_steps = 0;
        bool is_reported = false;
        for (uint32_t turn = 0; turn < turns; turn++) {
            counter.refuse_at = 0;
            const double dt = play_arsenal(&game, turn);
            const uint32_t before = counter.requests;
            counter.refuse_at = refusal > in_steps ? before + refusal - in_steps : 0;
            is_reported |= arc_world_step(game.world, dt) == ARC_EVENTS_DROPPED;
            in_steps += counter.requests - before;
            arc_events events;
            assert_ok(arc_world_events(game.world, &events));
            is_reported |= events.count && events.items[0].type == ARC_EVENT_FAULT;
            assert_true(is_reported || hash_of(game.world) == hashes[turn]);
        }
        is_reached = in_steps >= refusal;
        arc_world_destroy(game.world);
        assert_int_equal(counter.bytes_held, 0);
    }
}

TEST(a_shift_of_the_origin_takes_orbits_beams_and_tails_along) {
    const arsenal game = start_arsenal(0, ARC_ISA_BEST, NULL);
    for (uint32_t turn = 0; turn < 30; turn++) {
        step(game.world, play_arsenal(&game, turn));
    }
    uint32_t size;
    void *bytes = save(game.world, &size);
    arc_world *shifted = new_world(2);
    assert_ok(arc_world_restore(shifted, bytes, size));
    assert_ok(arc_world_shift(shifted, &V2(64, -32)));
    step(game.world, 1e-3);
    step(shifted, 1e-3);
    for (uint32_t kind = 5; kind <= 7; kind++) {
        static arc_stroke strokes[2][2048];
        uint32_t counts[2];
        assert_ok(arc_world_write_strokes(game.world, kind, 0.5f, strokes[0], 2048, &counts[0]));
        assert_ok(arc_world_write_strokes(shifted, kind, 0.5f, strokes[1], 2048, &counts[1]));
        assert_true(counts[0] > 0 && counts[0] == counts[1]);
        for (uint32_t i = 0; i < counts[0]; i++) {
            assert_vec3_near(strokes[1][i].to, strokes[0][i].to.x + 64, strokes[0][i].to.y - 32, 0,
                             0.01);
        }
    }
    free(bytes);
    arc_world_destroy(shifted);
    arc_world_destroy(game.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_are_in_order_and_only_a_projectiles_last_ends_it),
        cmocka_unit_test(rollback_ends_on_the_straight_runs_hash),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(the_grid_sleep_the_tables_and_a_host_with_nothing_change_no_bit),
        cmocka_unit_test(a_kind_that_is_read_back_and_set_changes_nothing),
        cmocka_unit_test(any_kind_can_become_any_other_in_flight),
        cmocka_unit_test(a_refused_allocation_in_a_step_is_reported_or_changes_nothing),
        cmocka_unit_test(a_shift_of_the_origin_takes_orbits_beams_and_tails_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
