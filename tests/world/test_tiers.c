// The step's short cuts for common cases give the bits of its general solver.
#include "support/plain_step.h"
#include "world/world.h"

#define STEPS 60
#define SHOTS_PER_STEP 120
#define MOST_ENEMIES 150
#define KINDS 5
#define EVENT_TYPES 16

typedef struct game {
    uint32_t dimensions, enemies;
    float enemy_spread; // either side of the origin; shots start within 10
    arc_vec3 bounds_min, bounds_max;
    bool own_radii;
    uint32_t least_events[EVENT_TYPES];
} game;

static void add_weapons(arc_world *world) {
    for (uint32_t number = 0; number < KINDS; number++) {
        static const arc_response responses[KINDS] = {ARC_RESPONSE_STOP, ARC_RESPONSE_PIERCE,
                                                      ARC_RESPONSE_PIERCE, ARC_RESPONSE_SENSE,
                                                      ARC_RESPONSE_BOUNCE};
        arc_kind kind = kind_that(responses[number], number ? 0.05f : 0);
        kind.lifetime = 0.41;
        kind.max_pierces = 2;
        kind.repeat = number == 1 ? ARC_ONCE_PER_LIFE : ARC_ONCE_PER_ENTRY;
        kind.responses[1] = number == 2 ? ARC_RESPONSE_BOUNCE : responses[number];
        add_kind(world, kind, (arc_vec3){0, number == 3 ? -10 : 0, 0}, 0);
    }
}

static void fire_some(arc_world *world, const game *played, uint64_t *seed) {
    for (int i = 0; i < SHOTS_PER_STEP; i++) {
        arc_settings settings = plain_settings();
        settings.own = played->own_radii && i % 2 ? ARC_OWN_RADIUS : 0;
        settings.radius = (float)random_between(seed, 0, 0.2);
        const arc_vec3 position = random_in_box(seed, 10);
        const double speed = random_between(seed, 2, 15);
        fire_with(world, (uint32_t)i % KINDS, position,
                  random_direction(seed, played->dimensions, speed), settings);
    }
}

static uint64_t play(const game *played, arc_isa isa,
                     arc_events (*take_step)(arc_world *, double)) {
    arc_world_options options = world_options(played->dimensions);
    options.isa = isa;
    options.bounds_min = played->bounds_min;
    options.bounds_max = played->bounds_max;
    arc_world *world = NULL;
    assert_ok(arc_world_create(&options, &world));
    add_weapons(world);
    uint64_t seed = 9;
    arc_id enemies[MOST_ENEMIES];
    arc_vec3 places[MOST_ENEMIES];
    for (uint32_t i = 0; i < played->enemies; i++) {
        places[i] = random_in_box(&seed, played->enemy_spread);
        arc_collider enemy = sphere_at(places[i], played->dimensions == 3 ? 0.9f : 0.3f);
        enemy.shape = i % 5 ? ARC_SHAPE_SPHERE : ARC_SHAPE_BOX;
        enemy.half_extents = (arc_vec3){0.3f, 0.2f, 0.6f};
        enemy.layer = i % 3 == 0;
        enemies[i] = add_to_world(world, enemy);
    }
    uint64_t hash = 0;
    uint32_t seen[EVENT_TYPES] = {0};
    for (int n = 0; n < STEPS; n++) {
        fire_some(world, played, &seed);
        for (uint32_t i = 0; i < played->enemies; i += 2) {
            places[i].x += (n < STEPS / 2 ? 0.004f : -0.01f) * (float)(i % 7);
            move_to(world, enemies[i], places[i]);
        }
        const arc_events events = take_step(world, 1.0 / 60);
        for (uint32_t i = 0; i < events.count; i++) {
            seen[events.items[i].type]++;
        }
        hash = hash_what_shows(world, KINDS, hash);
    }
    for (int type = 0; type < EVENT_TYPES; type++) {
        assert_true(seen[type] >= played->least_events[type]);
    }
    assert_int_equal(used_grid(world), take_step == step);
    assert_true(take_step != step || world->grid.seldom_entered == (played->enemy_spread < 2));
    arc_world_destroy(world);
    return hash;
}

static void assert_tiers_agree(const game *played) {
    const uint64_t expected = play(played, ARC_ISA_SCALAR, step_by_solvers);
    EACH_ISA (isa) {
        assert_int_equal(play(played, isa, step), expected);
    }
}

TEST(stops_pierces_and_expiries_in_a_moving_crowd) {
    for (uint32_t variant = 0; variant < 4; variant++) {
        assert_tiers_agree(&(game){.dimensions = 2 + variant % 2,
                                   .enemies = MOST_ENEMIES,
                                   .enemy_spread = 10,
                                   .bounds_min = {-11, -11, -11},
                                   .bounds_max = {11, 11, 11},
                                   .own_radii = variant / 2,
                                   .least_events = {[ARC_EVENT_HIT] = 500,
                                                    [ARC_EVENT_SENSED] = 200,
                                                    [ARC_EVENT_BOUNCE] = 200,
                                                    [ARC_EVENT_EXPIRED] = 1000,
                                                    [ARC_EVENT_OUT_OF_BOUNDS] = 100}});
    }
}

// The bounds are close on every side; close on the high sides alone; and among the enemies.
TEST(exits_from_a_world_whose_colliders_few_come_near) {
    const float lows[] = {-10, -ARC_MAX_MAGNITUDE, -10};
    const float highs[] = {10, 10, 0.2f};
    for (uint32_t variant = 0; variant < 6; variant++) {
        const float low = lows[variant / 2];
        assert_tiers_agree(
            &(game){.dimensions = 2 + variant % 2,
                    .enemies = 6,
                    .enemy_spread = 0.5f,
                    .bounds_min = {low, low, low},
                    .bounds_max = {highs[variant / 2], 10, 10},
                    .least_events = {[ARC_EVENT_HIT] = 1, [ARC_EVENT_OUT_OF_BOUNDS] = 300}});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stops_pierces_and_expiries_in_a_moving_crowd),
        cmocka_unit_test(exits_from_a_world_whose_colliders_few_come_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
