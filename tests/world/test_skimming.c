// Fast shots that skim rough ground, against a step that has no grid. Each step crosses several of
// a heightfield's cells, so the broad phase first tests it against a ceiling over them.
#include "support/plain_step.h"
#include "world/world.h"

#define SIDE 90u
#define SHOTS 1500u

typedef struct land {
    float cell_width, cell_depth, roughness, slope, radius;
    arc_vec3 corner;
    double most_cells;   // that a step crosses,
    uint32_t long_every; // but for one shot in so many
} land;

static float heights[SIDE * SIDE];

// Smooth hills on a slope, with a spike here and there.
static arc_world *lay_out_land(const land *plan, arc_isa isa, uint64_t *seed) {
    for (uint32_t row = 0; row < SIDE; row++) {
        for (uint32_t column = 0; column < SIDE; column++) {
            const double spike = random_bits(seed) % 40 ? 0 : random_between(seed, -2, 4);
            heights[row * SIDE + column] =
                plan->slope * (float)column +
                plan->roughness * (float)(sin(0.3 * column) * cos(0.2 * row) + spike);
        }
    }
    arc_world_options options = world_options(3);
    options.isa = isa;
    arc_world *world = NULL;
    assert_ok(arc_world_create(&options, &world));
    arc_geometry field;
    assert_ok(arc_geometry_init(&field, sizeof field));
    field.type = ARC_GEOMETRY_HEIGHTFIELD;
    field.columns = field.rows = SIDE;
    field.cell_width = plan->cell_width;
    field.cell_depth = plan->cell_depth;
    field.heights = heights;
    arc_collider ground = sphere_at(plan->corner, 0);
    ground.shape = ARC_SHAPE_GEOMETRY;
    assert_ok(arc_scene_add_geometry(arc_world_scene(world), &field, &ground.geometry));
    add_to_world(world, ground);
    return world;
}

// Some start beyond the edges, and some cross more cells than a ceiling covers.
static void fire_across(arc_world *world, const land *plan, uint64_t *seed) {
    for (uint32_t i = 0; i < SHOTS; i++) {
        const double column = random_between(seed, -5, SIDE + 5);
        const double row = random_between(seed, -5, SIDE + 5);
        const double height =
            (double)plan->slope * column + (double)plan->roughness * random_between(seed, 0, 4);
        const arc_vec3 way = random_direction(
            seed, 2, 60 * random_between(seed, 2, i % plan->long_every ? plan->most_cells : 16));
        const arc_vec3 offset = {(float)column * plan->cell_width, (float)height + plan->radius,
                                 (float)row * plan->cell_depth};
        fire(world, 0, plus_scaled(plan->corner, offset, 1),
             V(way.x * plan->cell_width,
               way.x * plan->slope + plan->roughness * (float)random_between(seed, -40, 10),
               way.y * plan->cell_depth));
    }
}

static uint64_t play(const land *plan, arc_isa isa, bool plainly) {
    uint64_t seed = 5;
    arc_world *world = lay_out_land(plan, isa, &seed);
    add_kind(world, kind_that(ARC_RESPONSE_STOP, plan->radius), V(0, -10, 0), 0);
    uint64_t hash = 0;
    uint32_t hits = 0;
    for (int frame = 0; frame < 12; frame++) {
        if (frame % 4 == 0) {
            fire_across(world, plan, &seed);
        }
        hits += (plainly ? step_plainly : step)(world, 1.0 / 60).count;
        hash = hash_what_shows(world, 1, hash);
    }
    assert_true(plainly || (used_grid(world) && world->grid.ceiling_count > 0));
    assert_in_range(hits, SHOTS / 2, 5 * SHOTS / 2);
    arc_world_destroy(world);
    return hash;
}

// Level ground leaves a ceiling no slack, unless it covers a spike.
static uint64_t graze_spikes(bool plainly) {
    uint64_t seed = 9;
    arc_world *world = lay_out_land(&(land){.cell_width = 1, .cell_depth = 1}, ARC_ISA_BEST, &seed);
    arc_id ground = 0;
    uint32_t count = 0;
    assert_ok(arc_scene_list(arc_world_scene(world), &ground, 1, &count));
    for (uint32_t i = 0; i < 64; i++) {
        assert_ok(arc_scene_set_heights(arc_world_scene(world), ground, 5 + i % 8 * 11,
                                        5 + i / 8 * 11, 1, &(float){1}, 1));
    }
    add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V(0, 0, 0), 0);
    uint64_t hash = 0;
    for (int frame = 0; frame < 30; frame++) {
        for (uint32_t i = 0; i < SHOTS / 4; i++) {
            const arc_vec3 place = plus_scaled(V(45, 0, 45), random_in_box(&seed, 40), 1);
            const arc_vec3 way = random_direction(&seed, 2, 60 * 3.8);
            fire(world, 0, V(place.x, 0.02f, place.z), V(way.x, 0, way.y));
        }
        (plainly ? step_plainly : step)(world, 1.0 / 60);
        hash = hash_what_shows(world, 1, hash);
    }
    assert_true(plainly || world->grid.ceiling_count > 0);
    arc_world_destroy(world);
    return hash;
}

TEST(a_ceiling_covers_the_spikes_at_its_rim) {
    assert_true(graze_spikes(false) == graze_spikes(true));
}

TEST(a_ceiling_over_the_ground_drops_no_hit) {
    static const land plans[] = {{1, 1, 0.5f, 0, 0, {0, 0, 0}, 7, 8},
                                 {4, 2.5f, 0.1f, 0.8f, 0.3f, {-100, 7, 50}, 7, 8},
                                 {0.25f, 0.5f, 0.01f, -0.4f, 0, {9000, -300, -9000}, 7, 8},
                                 {1, 1, 0.5f, 0, 0, {0, 0, 0}, 3.5, 100},
                                 {1, 1, 0.5f, 0, 0, {0, 0, 0}, 16, 100},
                                 {4, 2.5f, 0.1f, 0.8f, 0.3f, {-100, 7, 50}, 3, 100},
                                 {0.25f, 0.5f, 0.01f, -0.4f, 0, {9000, -300, -9000}, 4, 100}};
    for (size_t i = 0; i < sizeof plans / sizeof *plans; i++) {
        const uint64_t expected = play(&plans[i], ARC_ISA_SCALAR, true);
        for (arc_isa isa = ARC_ISA_SCALAR; isa < ARC_ISA_COUNT; isa++) {
            assert_true(!arc_isa_supported(isa) || play(&plans[i], isa, false) == expected);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ceiling_covers_the_spikes_at_its_rim),
        cmocka_unit_test(a_ceiling_over_the_ground_drops_no_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
