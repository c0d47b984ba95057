#include "support/colliders.h"

static arc_hit cast(const arc_scene *scene, arc_vec3 from, arc_vec3 to, float radius) {
    arc_hit hit;
    assert_ok(arc_scene_cast(scene, &(arc_segment){from, to, radius, ARC_ALL_LAYERS}, 1, &hit));
    return hit;
}

TEST(a_hit_says_where_and_what) {
    arc_scene *scene = new_scene(3);
    arc_collider ball = sphere_at(V(5, 0, 0), 0.5f);
    ball.user = 77;
    ball.layer = 3;
    const arc_id id = add_collider(scene, ball);
    const arc_hit hit = cast(scene, V(0, 0.5f, 0), V(8, 0.5f, 0), 0.5f);
    assert_int_equal(hit.collider, id);
    assert_int_equal(hit.user, 77);
    assert_int_equal(hit.layer, 3);
    assert_near(hit.fraction, (5 - sqrt(0.75)) / 8, 1e-12);
    assert_vec3_near(hit.position, 5 - sqrt(0.75), 0.5, 0, 1e-6);
    assert_vec3_near(hit.normal, -sqrt(0.75), 0.5, 0, 1e-6);
    assert_vec3_near(hit.point, 5 - sqrt(0.75) / 2, 0.25, 0, 1e-6);

    arc_hit masked;
    assert_ok(arc_scene_cast(scene, &(arc_segment){V(0, 0, 0), V(8, 0, 0), 0, ~8u}, 1, &masked));
    assert_int_equal(masked.collider, 0);
    assert_near(masked.fraction, 1, 0);
    assert_vec3_near(masked.position, 8, 0, 0, 0);
    arc_scene_destroy(scene);
}

TEST(a_cast_from_inside_hits_at_once_and_one_leaving_a_surface_misses) {
    arc_scene *scene = new_scene(2);
    const arc_id ground = add_collider(scene, plane_through(V2(0, 0), V2(0, 3)));
    assert_int_equal(cast(scene, V2(0, -1), V2(0, 5), 0).collider, ground);
    assert_near(cast(scene, V2(0, -1), V2(0, 5), 0).fraction, 0, 0);
    assert_int_equal(cast(scene, V2(0, 0), V2(1, 5), 0).collider, 0);
    assert_int_equal(cast(scene, V2(0, 0.5f), V2(9, 0.5f), 0.5f).collider, 0);
    assert_int_equal(cast(scene, V2(0, 0), V2(1, -5), 0).collider, ground);
    arc_scene_destroy(scene);
}

TEST(a_tie_goes_to_the_lowest_slot) {
    for (int small_first = 0; small_first < 2; small_first++) {
        arc_scene *scene = new_scene(3);
        const arc_collider boxes[2] = {box_between(V(3, -90, -90), V(64, 90, 90)),
                                       box_between(V(3, -1, -1), V(4, 1, 1))};
        const arc_id first = add_collider(scene, boxes[small_first]);
        add_collider(scene, boxes[!small_first]);
        assert_int_equal(cast(scene, V(0, 0.1f, 0), V(7, 0.3f, 0.2f), 0.25f).collider, first);
        arc_scene_destroy(scene);
    }
}

TEST(a_2d_scene_ignores_z) {
    arc_scene *scene = new_scene(2);
    add_collider(scene, sphere_at(V(5, 0, 40), 1));
    const arc_hit hit = cast(scene, V(0, 0, NAN), V(10, 0, -7), 0);
    assert_vec3_near(hit.position, 4, 0, 0, 1e-6);
    arc_scene_destroy(scene);
}

#define COLLIDERS 60

// The hit must lie between the brute force's first contacts with slightly larger and slightly
// smaller colliders. A thin box has no inside, so for a point the smaller one is the box itself.
static bool check_cast(const arc_scene *scene, const arc_collider *colliders, uint32_t dimensions,
                       const reference_flight *flight) {
    const arc_vec3 from = flight->position;
    const arc_vec3 by = flight->velocity;
    const arc_hit hit =
        cast(scene, from, V(from.x + by.x, from.y + by.y, from.z + by.z), (float)flight->radius);
    double earliest = INFINITY;
    double latest = INFINITY;
    for (uint32_t i = 0; i < COLLIDERS; i++) {
        const double slack = flight->radius > 0 ? -1e-8 : 1e-12;
        earliest = fmin(earliest, reference_contact(&colliders[i], dimensions, flight, 1e-8));
        latest = fmin(latest, reference_contact(&colliders[i], dimensions, flight, slack));
    }
    const double fraction = hit.collider ? hit.fraction : INFINITY;
    assert_true(fraction >= earliest && fraction <= latest + 1e-9);
    if (hit.collider && fraction > 0) {
        const double off = 1e-3 + flight->radius;
        const double outside[3] = {hit.point.x + off * hit.normal.x,
                                   hit.point.y + off * hit.normal.y,
                                   hit.point.z + off * hit.normal.z};
        assert_near(distance_to_collider(&colliders[hit.user], dimensions, outside), off, 1e-5);
    }
    return hit.collider != 0;
}

// On a grid of 1/1024, so that adding a cast's travel to its start is exact.
static arc_vec3 on_grid(arc_vec3 v, uint32_t dimensions) {
    return V(roundf(v.x * 1024) / 1024, roundf(v.y * 1024) / 1024,
             dimensions == 3 ? roundf(v.z * 1024) / 1024 : 0);
}

TEST(casts_agree_with_a_brute_force_while_colliders_come_and_go) {
    uint32_t hits = 0;
    uint32_t casts = 0;
    EACH_CASE (round, share_of(12, 300)) {
        uint64_t seed = case_seed(1, round);
        const uint32_t dimensions = 2 + round % 2;
        const double size = dimensions == 3 ? 3 : 1;
        arc_scene *scene = new_scene(dimensions);
        arc_collider colliders[COLLIDERS];
        arc_id ids[COLLIDERS] = {0};
        for (uint32_t turn = 0; turn < COLLIDERS + 300; turn++) {
            const uint32_t i = turn < COLLIDERS ? turn : (uint32_t)(random_bits(&seed) % COLLIDERS);
            assert_ok(arc_scene_remove(scene, &ids[i], ids[i] != 0));
            colliders[i] = random_collider(&seed, dimensions, 15, size);
            if (i < 2) {
                const arc_vec3 normal = random_direction(&seed, dimensions, 14);
                colliders[i] = plane_through(V(-normal.x, -normal.y, -normal.z), normal);
            }
            colliders[i].user = i;
            ids[i] = add_collider(scene, colliders[i]);
            if (turn >= COLLIDERS) {
                reference_flight flight = {.duration = 1, .radius = turn % 2 ? 0.25 : 0};
                flight.position = on_grid(random_in_box(&seed, 12), dimensions);
                flight.velocity = on_grid(random_in_box(&seed, 10), dimensions);
                hits += check_cast(scene, colliders, dimensions, &flight);
                casts++;
            }
        }
        arc_scene_destroy(scene);
    }
    assert_coverage(hits >= casts / 4 && hits <= casts * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_says_where_and_what),
        cmocka_unit_test(a_cast_from_inside_hits_at_once_and_one_leaving_a_surface_misses),
        cmocka_unit_test(a_tie_goes_to_the_lowest_slot),
        cmocka_unit_test(a_2d_scene_ignores_z),
        cmocka_unit_test(casts_agree_with_a_brute_force_while_colliders_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
