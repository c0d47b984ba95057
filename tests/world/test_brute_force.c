// Steps against a brute force, and the index and the kernels against their absence.
#include "base/check.h"
#include "collision/sweep.h"
#include "support/games.h"
#include "support/plain_step.h"

#define COLLIDERS 40
#define SHOTS 600

typedef struct trial {
    uint32_t dimensions;
    arc_collider colliders[COLLIDERS];
    reference_flight flights[SHOTS];
} trial;

// The contact must lie between the brute force's with slightly larger and smaller colliders.
static void check_first_contact(const trial *t, uint32_t shot, double time) {
    const reference_flight *flight = &t->flights[shot];
    double earliest = INFINITY;
    double latest = INFINITY;
    for (uint32_t i = 0; i < COLLIDERS; i++) {
        earliest = fmin(earliest, reference_contact(&t->colliders[i], t->dimensions, flight, 2e-5));
        latest = fmin(latest, reference_contact(&t->colliders[i], t->dimensions, flight, -2e-5));
    }
    assert_true(time >= earliest && time <= latest);
}

static uint32_t run_trial(uint64_t *seed, uint32_t round) {
    static trial t;
    t.dimensions = 2 + round % 2;
    const arc_vec3 gravity = random_direction(seed, t.dimensions, round / 2 % 2 ? 30 : 0);
    const float drag = round / 4 % 2 ? 2.0f : 0;
    const float radius = round % 3 ? 0.125f : 0.001f;
    const double dt = round % 5 ? 0.05 : 0.7;
    arc_world *world = new_world(t.dimensions);
    for (uint32_t i = 0; i < COLLIDERS; i++) {
        t.colliders[i] = random_collider(seed, t.dimensions, 8, t.dimensions == 3 ? 2 : 0.8);
        add_to_world(world, t.colliders[i]);
    }
    const uint32_t kind = add_kind(world, kind_that(ARC_RESPONSE_STOP, radius), gravity, drag);
    for (uint32_t i = 0; i < SHOTS; i++) {
        reference_flight *flight = &t.flights[i];
        *flight =
            (reference_flight){.gravity = gravity, .drag = drag, .radius = radius, .duration = dt};
        flight->position = random_in_box(seed, 8);
        flight->velocity = random_direction(seed, t.dimensions, random_magnitude(seed, 1, 40));
        const arc_launch launch = {flight->position, flight->velocity, i};
        assert_ok(arc_world_spawn(world, kind, &launch, 1, NULL, NULL));
    }

    const arc_events events = step(world, dt);
    uint32_t next = 0;
    for (uint32_t i = 0; i < SHOTS; i++) {
        const bool hit = next < events.count && events.items[next].projectile_user == i;
        check_first_contact(&t, i, hit ? events.items[next++].time : INFINITY);
    }
    arc_world_destroy(world);
    return next;
}

TEST(a_steps_first_contacts_agree_with_a_brute_force_on_the_true_curve) {
    const case_share rounds = share_of(24, 600);
    uint32_t hits = 0;
    EACH_CASE (round, rounds) {
        uint64_t seed = case_seed(2, round);
        hits += run_trial(&seed, round);
    }
    assert_coverage(hits >= rounds.count * SHOTS / 10 && hits <= rounds.count * SHOTS * 3 / 5);
}

#define TURNS 40

// What a game showed after each step, and how much of the library it reached.
typedef struct game_record {
    uint64_t hashes[TURNS];
    uint32_t events[ARC_EVENT_LODGED + 1];
    uint32_t steps_with_grid;
} game_record;

static game_record play_game(uint64_t variant, arc_isa isa, bool with_grid) {
    game_record record = {0};
    game g = start_game(variant, isa);
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        edit_game(&g);
        for (uint32_t i = 0; i < (turn ? 100 : 2000); i++) {
            arc_settings settings;
            const arc_launch shot = random_shot(&g, &settings);
            fire_with(g.world, i % GAME_KINDS, shot.position, shot.velocity, settings);
        }
        const arc_events events =
            (with_grid ? step : step_plainly)(g.world, turn % 16 == 15 ? 0.1 : 1.0 / 60);
        for (uint32_t i = 0; i < events.count; i++) {
            record.events[events.items[i].type]++;
        }
        record.hashes[turn] = hash_what_shows(g.world, GAME_KINDS, 0);
        record.steps_with_grid += used_grid(g.world);
    }
    arc_world_destroy(g.world);
    return record;
}

TEST(neither_the_grid_nor_the_kernel_changes_a_bit) {
    uint32_t steps = 0;
    uint32_t steps_with_grid = 0;
    EACH_CASE (variant, share_of(10, 300)) {
        const game_record plain = play_game(variant, ARC_ISA_SCALAR, false);
        assert_int_equal(plain.steps_with_grid, 0);
        assert_true(plain.events[ARC_EVENT_HIT] > 100 && plain.events[ARC_EVENT_BOUNCE] > 100 &&
                    plain.events[ARC_EVENT_SENSED] > 10 && plain.events[ARC_EVENT_EXPIRED] > 100);
        EACH_ISA (isa) {
            const game_record fast = play_game(variant, isa, true);
            for (uint32_t turn = 0; turn < TURNS; turn++) {
                if (fast.hashes[turn] != plain.hashes[turn]) {
                    fail_msg("game %d differs on %s at step %u", (int)variant, arc_isa_name(isa),
                             turn);
                }
            }
            steps += TURNS;
            steps_with_grid += fast.steps_with_grid;
        }
    }
    assert_coverage(steps_with_grid >= steps / 2 && steps_with_grid <= steps);
}

static arc_contact sweep_every_part_in_turn(const arc_scene *scene, const arc_sweep *sweep) {
    arc_contact first = {0};
    arc_clear_contact(&first);
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        const arc_body *body = &scene->bodies[slot];
        const uint32_t parts = body->geometry ? body->geometry->part_count : body->id != 0;
        for (uint32_t part = 0; part < parts; part++) {
            arc_sweep_body(scene, sweep, ARC_WHOLE_SWEEP, &scene->bodies[slot], part, &first);
        }
    }
    return first;
}

// The games above are held to the trees, and this holds the trees and the walks over cells to no
// index at all.
TEST(the_trees_change_no_bit_of_a_sweep) {
    uint32_t hits = 0;
    uint32_t sweeps = 0;
    EACH_CASE (variant, share_of(10, 300)) {
        game g = start_game(variant, ARC_ISA_SCALAR);
        const arc_scene *scene = arc_world_scene(g.world);
        for (uint32_t i = 0; i < 1000; i++, sweeps++) {
            if (i % 20 == 0) {
                step(g.world, 1.0 / 60);
                edit_game(&g);
            }
            arc_settings unused;
            const arc_launch shot = random_shot(&g, &unused);
            const arc_curve flight = {dv_widen(arc_flatten(shot.position, g.dimensions)),
                                      dv_widen(shot.velocity),
                                      {0, i % 2 ? -30 : 0, 0},
                                      i % 3};
            arc_sweep sweep = {.path = arc_curve_over(&flight, random_magnitude(&g.seed, 0.01, 1))};
            arc_sweep_prepare(&sweep, 0.1 * (i % 5), ARC_ALL_LAYERS);
            sweep.moments[0] = i % 7 / 8.0;
            arc_contact found = {0};
            arc_clear_contact(&found);
            arc_sweep_scene(scene, &sweep, &found);
            const arc_contact expected = sweep_every_part_in_turn(scene, &sweep);
            assert_true(found.type == expected.type && found.slot == expected.slot &&
                        found.part == expected.part && found.fraction == expected.fraction);
            assert_memory_equal(&found.normal, &expected.normal, sizeof found.normal);
            hits += found.type != ARC_CONTACT_NONE;
        }
        arc_world_destroy(g.world);
    }
    assert_coverage(hits >= sweeps / 10 && hits <= sweeps * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steps_first_contacts_agree_with_a_brute_force_on_the_true_curve),
        cmocka_unit_test(neither_the_grid_nor_the_kernel_changes_a_bit),
        cmocka_unit_test(the_trees_change_no_bit_of_a_sweep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
