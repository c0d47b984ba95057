// Polygons, chains, tile maps, heightfields and meshes: casts, neighbours and edits.
#include "support/figures.h"

#define FIGURES 16

typedef struct gallery {
    arc_scene *scene;
    uint32_t dimensions;
    figure figures[FIGURES];
    arc_id ids[FIGURES];
} gallery;

static arc_hit cast(const arc_scene *scene, arc_vec3 from, arc_vec3 to, float radius) {
    arc_hit hit;
    assert_ok(arc_scene_cast(scene, &(arc_segment){from, to, radius, ARC_ALL_LAYERS}, 1, &hit));
    return hit;
}

// Replaces one figure, moves another, and flips a cell of each tile map.
static void rearrange(gallery *g, uint64_t *seed, uint32_t replaced) {
    assert_ok(arc_scene_remove(g->scene, &g->ids[replaced], g->ids[replaced] != 0));
    figure *f = &g->figures[replaced];
    *f = random_figure(seed, g->dimensions, 8, g->dimensions == 3 ? 4 : 2);
    f->collider.user = replaced;
    f->collider.layer = replaced % 2;
    g->ids[replaced] = add_figure(g->scene, f);

    arc_collider *moved = &g->figures[replaced / 2].collider;
    moved->position = random_in_box(seed, 8);
    moved->rotation = random_turn(seed, g->dimensions, 3);
    move_collider(g->scene, g->ids[replaced / 2], moved->position, moved->rotation, ARC_MOVE_TURN);

    for (uint32_t i = 0; i <= replaced; i++) {
        f = &g->figures[i];
        if (f->geometry.type == ARC_GEOMETRY_TILES) {
            const uint32_t cell = (uint32_t)(random_bits(seed) % part_count(f));
            f->cells[cell] = !f->cells[cell];
            const uint32_t columns = f->geometry.columns;
            const arc_tile tile = {cell % columns, cell / columns, f->cells[cell]};
            assert_ok(arc_scene_set_tiles(g->scene, g->ids[i], &tile, 1));
        }
    }
}

// Returns the sum of the checks' results, for each gallery.
static double in_changing_galleries(uint32_t (*check)(const gallery *, uint64_t *)) {
    static gallery g;
    uint32_t found = 0;
    const case_share rounds = share_of(10, 300);
    EACH_CASE (round, rounds) {
        uint64_t seed = case_seed(7, round);
        g = (gallery){.scene = new_scene(2 + round % 2), .dimensions = 2 + round % 2};
        for (uint32_t turn = 0; turn < FIGURES + 200; turn++) {
            rearrange(&g, &seed, turn % FIGURES);
            found += turn >= FIGURES ? check(&g, &seed) : 0;
        }
        arc_scene_destroy(g.scene);
    }
    return (double)found / rounds.count;
}

// The fraction at which a segment first comes within `reach` of a figure, give or take 1e-10.
static double march(const gallery *g, const figure *f, arc_vec3 from, arc_vec3 to, double reach) {
    const double by[3] = {(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
    for (double t = 0; t <= 1;) {
        const double at[3] = {from.x + t * by[0], from.y + t * by[1], from.z + t * by[2]};
        const double gap = distance_to_figure(f, g->dimensions, at) - reach;
        if (gap <= 1e-10) {
            return t;
        }
        t += gap / sqrt(dot3(by, by));
    }
    return INFINITY;
}

static uint32_t check_cast(const gallery *g, uint64_t *seed) {
    const arc_vec3 from = random_in_box(seed, 10);
    const arc_vec3 to = random_in_box(seed, 10);
    const float radius = random_bits(seed) % 2 ? 0.25f : 0;
    double earliest = INFINITY;
    double latest = INFINITY;
    for (uint32_t i = 0; i < FIGURES; i++) {
        earliest = fmin(earliest, march(g, &g->figures[i], from, to, radius + 1e-8));
        latest = fmin(latest, march(g, &g->figures[i], from, to, fmax(radius - 1e-8, 0)));
    }
    const arc_hit hit = cast(g->scene, from, to, radius);
    const double fraction = hit.collider ? hit.fraction : INFINITY;

    // The march stops 1e-10 short, which a glancing cast takes long to close.
    const double closing = fabs(dot3((double[]){hit.normal.x, hit.normal.y, hit.normal.z},
                                     (double[]){to.x - from.x, to.y - from.y, to.z - from.z}));
    const double short_by = closing > 0 ? fmax(1e-10 / closing, 1e-9) : 1e-9;
    assert_true(fraction >= earliest && fraction <= latest + short_by);
    if (hit.collider && fraction > 0) {
        const arc_vec3 out = plus_scaled(hit.point, hit.normal, 0.5);
        assert_near(distance_to_part(&g->figures[hit.user], g->dimensions, hit.part,
                                     (double[]){out.x, out.y, out.z}),
                    0.5, 1e-5);
        assert_near(length_of(plus_scaled(hit.position, hit.point, -1)), radius, 1e-5);
    }
    return hit.collider != 0;
}

TEST(casts_agree_with_a_brute_force_while_figures_and_cells_change) {
    const double hits = in_changing_galleries(check_cast);
    assert_coverage(hits >= 50 && hits <= 180);
}

static uint32_t check_neighbours(const gallery *g, uint64_t *seed) {
    arc_vec3 centre = random_in_box(seed, 10);
    centre.z = g->dimensions == 3 ? centre.z : 0;
    const float radius = (float)random_between(seed, 0, 8);
    const uint32_t layers = 1 + (uint32_t)(random_bits(seed) % 3);
    double distances[FIGURES];
    uint32_t expected = 0;
    for (uint32_t i = 0; i < FIGURES; i++) {
        distances[i] = distance_to_figure(&g->figures[i], g->dimensions,
                                          (double[]){centre.x, centre.y, centre.z});
        expected += distances[i] <= radius && layers >> i % 2 & 1;
    }
    arc_neighbour all[FIGURES];
    uint32_t count;
    assert_ok(arc_scene_nearby(g->scene, &centre, radius, layers, all, FIGURES, &count));
    assert_int_equal(count, expected);
    for (uint32_t i = 0; i < count; i++) {
        const arc_neighbour *n = &all[i];
        assert_true(n->collider == g->ids[n->user] && layers >> n->layer & 1);
        assert_true(i == 0 || n->distance >= all[i - 1].distance);
        assert_near(n->distance, fmax(distances[n->user], 0), 1e-5);
        assert_near(distance_to_part(&g->figures[n->user], g->dimensions, n->part,
                                     (double[]){n->point.x, n->point.y, n->point.z}),
                    0, 1e-5);
        assert_vec3_near(plus_scaled(n->point, n->normal, distances[n->user]), centre.x, centre.y,
                         centre.z, 1e-5);
    }
    arc_neighbour few[3];
    assert_status(arc_scene_nearby(g->scene, &centre, radius, layers, few, 3, &count),
                  expected > 3 ? ARC_BUFFER_TOO_SMALL : ARC_OK);
    assert_int_equal(count, expected);
    assert_memory_equal(few, all, (count < 3 ? count : 3) * sizeof *few);
    return count;
}

TEST(a_splash_lists_what_a_brute_force_finds_nearest_first) {
    const double neighbours = in_changing_galleries(check_neighbours);
    assert_coverage(neighbours >= 100 && neighbours <= 1000);
}

TEST(a_ray_through_a_shared_edge_or_corner_meets_a_face_there) {
    const figure field = level_field(5, 5, 0.5f);
    figure grounds[2] = {field, mesh_of_field(&field)};
    for (int i = 0; i < 2; i++) {
        arc_scene *scene = new_scene(3);
        add_figure(scene, &grounds[i]);
        for (uint32_t place = 0; place < 49; place++) {
            const uint32_t row = place / 7 + 1;
            const arc_vec3 at = V(0.25f * (float)(place % 7 + 1), 0, 0.25f * (float)row);
            const float slant = (float)(place % 3);
            const arc_vec3 way = V(0.5f * slant, place % 2 ? 1 : -1, 0.25f * slant);
            const arc_hit hit = cast(scene, plus_scaled(at, way, 1), plus_scaled(at, way, -1), 0);
            uint32_t lowest = 0;
            while (distance_to_part(&field, 3, lowest, (double[]){at.x, 0, at.z}) > 1e-9) {
                lowest++;
            }
            assert_near(hit.fraction, 0.5, 1e-9);
            assert_true(slant > 0 || hit.part == lowest);
            assert_near(distance_to_part(&field, 3, hit.part, (double[]){at.x, 0, at.z}), 0, 1e-9);
            assert_vec3_near(hit.normal, 0, way.y, 0, 1e-6);
        }
        arc_scene_destroy(scene);
    }
}

TEST(a_ray_at_a_seam_between_tiles_or_edges_meets_the_face) {
    figure floors[2] = {
        tile_map(4, 1, "####"),
        figure_of_points(ARC_GEOMETRY_CHAIN, (arc_vec3[]){V2(0, 1), V2(2, 1), V2(4, 1)}, 3)};
    for (int i = 0; i < 2; i++) {
        arc_scene *scene = new_scene(2);
        add_figure(scene, &floors[i]);
        for (int slant = -3; slant <= 3; slant++) {
            const arc_hit hit = cast(scene, V2(2 - (float)slant, 2), V2(2 + (float)slant, 0), 0);
            assert_vec3_near(hit.point, 2, 1, 0, 1e-6);
            assert_vec3_near(hit.normal, 0, 1, 0, 1e-6);
        }
        arc_scene_destroy(scene);
    }
}

TEST(colliders_share_a_geometry_by_its_content_but_keep_their_own_cells) {
    arc_scene *scene = new_scene(2);
    figure first = tile_map(2, 1, "#.");
    figure second = first;
    figure other = tile_map(2, 1, ".#");
    second.collider.position.y = 5;
    other.collider.position.y = 10;
    const arc_id ids[2] = {add_figure(scene, &first), add_figure(scene, &second)};
    add_figure(scene, &other);
    const arc_id name = first.collider.geometry;
    assert_true(name == second.collider.geometry && name != other.collider.geometry);

    assert_ok(arc_scene_set_tiles(scene, ids[0], (arc_tile[]){{0, 0, 0}, {1, 0, 1}}, 2));
    assert_near(cast(scene, V2(-1, 0.5f), V2(3, 0.5f), 0).point.x, 1, 1e-6);
    assert_near(cast(scene, V2(-1, 5.5f), V2(3, 5.5f), 0).point.x, 0, 1e-6);
    assert_status(arc_scene_set_tiles(scene, ids[0], (arc_tile[]){{0, 0, 1}, {2, 0, 1}}, 2),
                  ARC_OUT_OF_RANGE);
    assert_status(arc_scene_set_tiles(scene, ids[0], NULL, 1), ARC_NULL_POINTER);
    assert_int_equal(cast(scene, V2(-1, 0.5f), V2(3, 0.5f), 0).part, 1);

    assert_status(arc_scene_remove_geometry(scene, name), ARC_IN_USE);
    assert_ok(arc_scene_remove(scene, ids, 2));
    assert_status(arc_scene_set_tiles(scene, ids[0], &(arc_tile){0}, 1), ARC_STALE_ID);
    assert_ok(arc_scene_remove_geometry(scene, name));
    assert_status(arc_scene_remove_geometry(scene, name), ARC_MISSING_DATA);
    assert_status(arc_scene_add(scene, &first.collider, 1, NULL), ARC_MISSING_DATA);
    assert_int_equal(cast(scene, V2(-1, 10.5f), V2(3, 10.5f), 0).part, 1);
    arc_scene_destroy(scene);
}

#define assert_refused(dimensions, original, change, status)                                       \
    do {                                                                                           \
        arc_scene *scene = new_scene(dimensions);                                                  \
        figure f = (original);                                                                     \
        arc_geometry g = f.geometry;                                                               \
        g.points = f.points, g.indices = f.indices, g.heights = f.heights;                         \
        arc_id name = 0;                                                                           \
        (change);                                                                                  \
        assert_status(arc_scene_add_geometry(scene, &g, &name), status);                           \
        assert_int_equal(name, 0);                                                                 \
        arc_scene_destroy(scene);                                                                  \
    } while (0)

TEST(a_bad_geometry_is_named) {
    const arc_vec3 corners[] = {V2(0, 0), V2(2, 0), V2(2, 2), V2(0, 2)};
    const figure square = figure_of_points(ARC_GEOMETRY_POLYGON, corners, 4);
    const figure field = level_field(3, 3, 1);
    const figure mesh = mesh_of_field(&field);
    assert_refused(3, square, (void)0, ARC_WRONG_DIMENSIONS);
    assert_refused(2, mesh, (void)0, ARC_WRONG_DIMENSIONS);
    assert_refused(2, square, g.size = 0, ARC_BAD_SIZE);
    assert_refused(2, square, g.type = ARC_GEOMETRY_SOLID_MESH + 1, ARC_UNKNOWN_OPTION);
    assert_refused(2, square, g.points = NULL, ARC_NULL_POINTER);
    assert_refused(2, square, g.point_count = 2, ARC_OUT_OF_RANGE);
    assert_refused(2, square, g.point_count = ARC_MAX_POLYGON_POINTS + 1, ARC_TOO_LARGE);
    assert_refused(2, square, f.points[2] = V2(0.5f, 0.5f), ARC_NOT_CONVEX);
    assert_refused(2, square, f.points[2] = f.points[1], ARC_NOT_CONVEX);
    assert_refused(2, square, f.points[3].x = NAN, ARC_NOT_A_NUMBER);
    assert_refused(2, figure_of_points(ARC_GEOMETRY_CHAIN, corners, 1), (void)0, ARC_OUT_OF_RANGE);
    assert_refused(2, tile_map(1, 1, "#"), g.rows = 0, ARC_OUT_OF_RANGE);
    assert_refused(2, tile_map(1, 1, "#"), g.rows = g.columns = 65536, ARC_TOO_LARGE);
    assert_refused(2, tile_map(1, 1, "#"), g.cell_width = 0, ARC_OUT_OF_RANGE);
    assert_refused(3, field, g.columns = 1, ARC_OUT_OF_RANGE);
    assert_refused(3, field, g.cell_depth = 9e8f, ARC_TOO_LARGE);
    assert_refused(3, field, g.heights = NULL, ARC_NULL_POINTER);
    assert_refused(3, field, f.heights[8] = INFINITY, ARC_INFINITE);
    assert_refused(3, mesh, f.indices[23] = 9, ARC_OUT_OF_RANGE);
    assert_refused(3, mesh, g.indices = NULL, ARC_NULL_POINTER);
    assert_refused(3, mesh, g.triangle_count = ARC_MAX_PARTS + 1, ARC_TOO_LARGE);
}

TEST(a_bad_move_or_splash_is_named_and_changes_nothing) {
    arc_scene *scene = new_scene(2);
    const arc_id id = add_collider(scene, sphere_at(V2(5, 0), 1));
    const struct {
        arc_move move;
        arc_status status;
    } cases[] = {{{id + 1, V2(0, 0), NO_TURN, 0}, ARC_STALE_ID},
                 {{id, V2(NAN, 0), NO_TURN, 0}, ARC_NOT_A_NUMBER},
                 {{id, V2(2e9f, 0), NO_TURN, 0}, ARC_TOO_LARGE},
                 {{id, V2(0, 0), NO_TURN, 4}, ARC_UNKNOWN_OPTION},
                 {{id, V2(0, 0), {0, 0, 0, 0}, ARC_MOVE_TURN}, ARC_ZERO_DIRECTION},
                 {{id, V2(0, 0), {1, 0, 0, 1}, ARC_MOVE_TURN}, ARC_WRONG_DIMENSIONS}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const arc_move moves[2] = {{.collider = id, .position = V2(7, 0)}, cases[i].move};
        assert_status(arc_scene_move(scene, moves, 2), cases[i].status);
        assert_near(cast(scene, V2(0, 0), V2(9, 0), 0).point.x, 4, 1e-6);
    }
    assert_status(arc_scene_move(scene, NULL, 1), ARC_NULL_POINTER);
    assert_status(arc_scene_set_tiles(scene, id, &(arc_tile){0}, 1), ARC_OUT_OF_RANGE);

    uint32_t count = 9;
    assert_status(arc_scene_nearby(scene, NULL, 1, 1, NULL, 0, &count), ARC_NULL_POINTER);
    assert_status(arc_scene_nearby(scene, &V2(0, 0), 1, 1, NULL, 1, &count), ARC_NULL_POINTER);
    assert_status(arc_scene_nearby(scene, &V2(0, 0), -1, 1, NULL, 0, &count), ARC_NEGATIVE_RADIUS);
    assert_status(arc_scene_nearby(scene, &V2(0, NAN), 1, 1, NULL, 0, &count), ARC_NOT_A_NUMBER);
    assert_int_equal(count, 9);
    add_collider(scene, plane_through(V2(0, -3), V2(0, 1)));
    assert_status(arc_scene_nearby(scene, &V2(0, 0), 4, 1, NULL, 0, &count), ARC_BUFFER_TOO_SMALL);
    assert_int_equal(count, 2);
    arc_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casts_agree_with_a_brute_force_while_figures_and_cells_change),
        cmocka_unit_test(a_splash_lists_what_a_brute_force_finds_nearest_first),
        cmocka_unit_test(a_ray_through_a_shared_edge_or_corner_meets_a_face_there),
        cmocka_unit_test(a_ray_at_a_seam_between_tiles_or_edges_meets_the_face),
        cmocka_unit_test(colliders_share_a_geometry_by_its_content_but_keep_their_own_cells),
        cmocka_unit_test(a_bad_geometry_is_named),
        cmocka_unit_test(a_bad_move_or_splash_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
