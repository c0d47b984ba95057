// Crowds that fill the batches, against a scalar world that has no grid.
#include "support/colliders.h"
#include "support/plain_step.h"
#include "world/world.h"

#define CROWD 3000
#define STEPS 24
#define OBSTACLES 60
#define FIELD_SIDE 41
#define LEAVES 9000

typedef struct stage {
    void (*build)(arc_world *world, uint64_t *seed, arc_id *ids);
    void (*change)(arc_world *world, uint64_t *seed, const arc_id *ids, int step); // may be null
    double speed;
    float radius;
    bool packs_lists; // its grid has so many links
} stage;

static void add_room(arc_world *world) {
    for (int side = -1; side <= 1; side += 2) {
        const float s = (float)side;
        add_to_world(world, plane_through((arc_vec3){5 * s, 0, 0}, (arc_vec3){-s, 0, 0}));
        add_to_world(world, plane_through((arc_vec3){0, 5 * s, 0}, (arc_vec3){0, -s, 0}));
        add_to_world(world, plane_through((arc_vec3){0, 0, 5 * s}, (arc_vec3){0, 0, -s}));
    }
}

static void build_obstacles(arc_world *world, uint64_t *seed, arc_id *ids) {
    for (int i = 0; i < OBSTACLES; i++) {
        ids[i] = add_to_world(world, random_collider(seed, 3, 5, 0.4));
    }
}

// It keeps its id, and the grid's old proxy for it still has that id.
static void reshape_one(arc_world *world, uint64_t *seed, const arc_id *ids, int step) {
    (void)step;
    const arc_id id = ids[random_bits(seed) % OBSTACLES];
    arc_collider old;
    assert_ok(arc_collider_init(&old, sizeof old));
    assert_ok(arc_scene_read(arc_world_scene(world), id, &old));
    arc_collider other = random_collider(seed, 3, 5, 0.4);
    other.position = old.position;
    other.layer = (uint32_t)(random_bits(seed) % 2);
    assert_ok(arc_scene_set(arc_world_scene(world), id, &other));
}

// Each in its turn spins as it drifts, only drifts, stands still, and spins where it stands.
static void sway_all(arc_world *world, uint64_t *seed, const arc_id *ids, int step) {
    for (int i = 0; i < OBSTACLES; i++) {
        const int manner = (step + i) / (3 + i % 7) % 4;
        arc_collider now;
        assert_ok(arc_collider_init(&now, sizeof now));
        assert_ok(arc_scene_read(arc_world_scene(world), ids[i], &now));
        const arc_vec3 way = plus_scaled(V(1, (float)(i % 3 - 1), 0), random_in_box(seed, 0.3), 1);
        const float half_angle = 0.2f * (float)(step + i);
        const arc_move move = {
            ids[i],
            plus_scaled(now.position, way, manner < 2 ? 0.03f : 0),
            {0.6f * sinf(half_angle), 0.8f * sinf(half_angle), 0, cosf(half_angle)},
            manner % 3 ? 0 : ARC_MOVE_TURN};
        assert_ok(arc_scene_move(arc_world_scene(world), &move, manner != 2));
    }
}

// Two rough heightfields side by side, with cells of different shapes.
static void build_fields(arc_world *world, uint64_t *seed, arc_id *ids) {
    for (int n = 0; n < 2; n++) {
        float heights[FIELD_SIDE * FIELD_SIDE];
        for (int i = 0; i < FIELD_SIDE * FIELD_SIDE; i++) {
            heights[i] = (float)random_between(seed, 0, n ? 1 : 0.1);
        }
        arc_geometry field;
        assert_ok(arc_geometry_init(&field, sizeof field));
        field.type = ARC_GEOMETRY_HEIGHTFIELD;
        field.columns = field.rows = FIELD_SIDE;
        field.cell_width = 0.12f;
        field.cell_depth = n ? 0.2f : 0.26f;
        field.heights = heights;
        arc_collider ground = sphere_at((arc_vec3){n ? 0 : -5, -2, -4.5f}, 0);
        ground.shape = ARC_SHAPE_GEOMETRY;
        assert_ok(arc_scene_add_geometry(arc_world_scene(world), &field, &ground.geometry));
        ids[n] = add_to_world(world, ground);
    }
}

// Loose triangles all over the room, so that each cell lists many.
static void build_foliage(arc_world *world, uint64_t *seed, arc_id *ids) {
    static arc_vec3 points[3 * LEAVES];
    static uint32_t indices[3 * LEAVES];
    for (uint32_t i = 0; i < 3 * LEAVES; i++) {
        const arc_vec3 first = i % 3 ? points[i - i % 3] : random_in_box(seed, 4.5);
        const arc_vec3 offset = random_in_box(seed, 0.5);
        points[i] = (arc_vec3){first.x + offset.x, first.y + offset.y, first.z + offset.z};
        indices[i] = i;
    }
    arc_geometry mesh;
    assert_ok(arc_geometry_init(&mesh, sizeof mesh));
    mesh.type = ARC_GEOMETRY_MESH;
    mesh.points = points;
    mesh.point_count = 3 * LEAVES;
    mesh.indices = indices;
    mesh.triangle_count = LEAVES;
    arc_collider foliage = sphere_at((arc_vec3){0, 0, 0}, 0);
    foliage.shape = ARC_SHAPE_GEOMETRY;
    assert_ok(arc_scene_add_geometry(arc_world_scene(world), &mesh, &foliage.geometry));
    ids[0] = add_to_world(world, foliage);
}

static uint64_t play(const stage *scene, arc_isa isa, bool with_grid) {
    arc_world_options options = world_options(3);
    options.isa = isa;
    arc_world *world = NULL;
    assert_ok(arc_world_create(&options, &world));
    uint64_t seed = 5;
    arc_id ids[OBSTACLES];
    add_room(world);
    scene->build(world, &seed, ids);
    arc_kind kind = kind_that(ARC_RESPONSE_BOUNCE, scene->radius);
    kind.responses[1] = ARC_RESPONSE_IGNORE;
    add_kind(world, kind, (arc_vec3){0, -10, 0}, 0);
    for (int i = 0; i < CROWD; i++) {
        const arc_vec3 position = random_in_box(&seed, 4.5);
        const double speed = random_between(&seed, 0.2, 1) * scene->speed;
        fire(world, 0, position, random_direction(&seed, 3, speed));
    }
    uint64_t hash = 0;
    uint32_t events = 0;
    for (int i = 0; i < STEPS; i++) {
        if (scene->change) {
            scene->change(world, &seed, ids, i);
        }
        events += (with_grid ? step : step_plainly)(world, 1.0 / 60).count;
        hash = hash_what_shows(world, 1, hash);
    }
    assert_int_equal(used_grid(world), with_grid);
    assert_true(events > CROWD / 2);
    const bool has_copies = world->grid.extent.links > world->grid.unshared_links;
    assert_true(!with_grid || !scene->packs_lists || has_copies);
    arc_world_destroy(world);
    return hash;
}

static void assert_every_kernel_agrees(const stage *scene) {
    const uint64_t expected = play(scene, ARC_ISA_SCALAR, false);
    EACH_ISA (isa) {
        assert_int_equal(play(scene, isa, true), expected);
    }
}

TEST(a_collider_that_is_reshaped_is_met_as_it_now_is) {
    assert_every_kernel_agrees(&(stage){build_obstacles, reshape_one, 20, 0, false});
}

TEST(colliders_that_start_and_stop_turning_are_followed) {
    assert_every_kernel_agrees(&(stage){build_obstacles, sway_all, 20, 0, false});
}

TEST(long_steps_with_more_contacts_than_a_batch_holds_change_no_bit) {
    assert_every_kernel_agrees(&(stage){build_obstacles, NULL, 600, 0.05f, false});
}

TEST(a_heightfields_cells_give_the_triangles_that_its_walk_does) {
    assert_every_kernel_agrees(&(stage){build_fields, NULL, 20, 0, false});
    assert_every_kernel_agrees(&(stage){build_fields, NULL, 60, 0.1f, false});
}

TEST(lists_that_are_laid_out_in_rows_lose_nothing) {
    assert_every_kernel_agrees(&(stage){build_foliage, NULL, 20, 0, true});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collider_that_is_reshaped_is_met_as_it_now_is),
        cmocka_unit_test(colliders_that_start_and_stop_turning_are_followed),
        cmocka_unit_test(long_steps_with_more_contacts_than_a_batch_holds_change_no_bit),
        cmocka_unit_test(a_heightfields_cells_give_the_triangles_that_its_walk_does),
        cmocka_unit_test(lists_that_are_laid_out_in_rows_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
