#include "collision/scene.h"
#include "support/colliders.h"

static void assert_refused(arc_scene *scene, arc_collider bad, arc_status status) {
    const arc_collider batch[2] = {sphere_at(V(0, 0, 0), 1), bad};
    arc_id ids[2] = {5, 5};
    assert_status(arc_scene_add(scene, batch, 2, ids), status);
    assert_int_equal(arc_scene_count(scene), 0);
    assert_int_equal(ids[0], 5);
}

TEST(a_bad_collider_is_named_and_its_whole_batch_refused) {
    arc_scene *scene = new_scene(2);
    assert_refused(scene, sphere_at(V2(NAN, 0), 1), ARC_NOT_A_NUMBER);
    assert_refused(scene, sphere_at(V2(0, 0), INFINITY), ARC_INFINITE);
    assert_refused(scene, sphere_at(V2(0, 2e9f), 1), ARC_TOO_LARGE);
    assert_refused(scene, sphere_at(V2(0, 0), -1), ARC_NEGATIVE_RADIUS);
    assert_refused(scene, capsule_between(V2(0, 0), V2(1, 0), -1), ARC_NEGATIVE_RADIUS);
    assert_refused(scene, box_between(V2(1, 0), V2(0, 1)), ARC_NEGATIVE_VALUE);
    assert_refused(scene, plane_through(V2(0, 0), V(0, 0, 1)), ARC_ZERO_DIRECTION);

    const arc_collider good = sphere_at(V2(0, 0), 1);
    arc_collider bad = good;
    bad.layer = ARC_LAYER_COUNT;
    assert_refused(scene, bad, ARC_OUT_OF_RANGE);
    bad = good;
    bad.shape = 256;
    assert_refused(scene, bad, ARC_UNKNOWN_OPTION);
    bad = good;
    bad.rotation = (arc_quat){0, 0, 0, 0};
    assert_refused(scene, bad, ARC_ZERO_DIRECTION);
    bad.rotation = (arc_quat){1, 0, 0, 1};
    assert_refused(scene, bad, ARC_WRONG_DIMENSIONS);
    assert_refused(scene, (arc_collider){0}, ARC_BAD_SIZE);

    assert_status(arc_scene_add(scene, NULL, 1, NULL), ARC_NULL_POINTER);
    assert_status(arc_scene_add(NULL, &good, 1, NULL), ARC_NULL_POINTER);
    assert_status(arc_scene_add(scene, &good, ARC_MAX_COLLIDERS + 1, NULL), ARC_FULL);
    arc_scene_destroy(scene);
}

TEST(a_bad_cast_is_named_and_writes_nothing) {
    arc_scene *scene = new_scene(3);
    arc_segment segments[2] = {{V(0, 0, 0), V(1, 0, 0), 0, 1}, {V(0, 0, 0), V(1, 0, 0), -1, 1}};
    arc_hit hits[2] = {{.user = 9}};
    assert_status(arc_scene_cast(scene, segments, 2, hits), ARC_NEGATIVE_RADIUS);
    segments[1].to.z = NAN;
    assert_status(arc_scene_cast(scene, segments, 2, hits), ARC_NOT_A_NUMBER);
    assert_status(arc_scene_cast(scene, segments, 1, NULL), ARC_NULL_POINTER);
    assert_int_equal(hits[0].user, 9);
    arc_scene_destroy(scene);
}

TEST(a_removed_colliders_id_stays_stale_when_its_slot_is_used_again) {
    arc_scene *scene = new_scene(3);
    const arc_id old = add_collider(scene, sphere_at(V(0, 0, 0), 1));
    assert_ok(arc_scene_remove(scene, (arc_id[]){old, old}, 2));
    const arc_id next = add_collider(scene, sphere_at(V(0, 0, 0), 1));
    assert_int_not_equal(next, old);
    assert_status(arc_scene_remove(scene, (arc_id[]){next, old}, 2), ARC_STALE_ID);
    assert_status(arc_scene_remove(scene, (arc_id[]){0}, 1), ARC_STALE_ID);
    assert_int_equal(arc_scene_count(scene), 1);
    arc_scene_destroy(scene);
}

TEST(an_array_of_shorter_structs_is_read_at_its_own_spacing) {
    struct {
        uint32_t size;
        arc_shape shape;
        uint64_t user;
        uint32_t layer;
        arc_vec3 position;
    } old[2] = {{sizeof old[0], ARC_SHAPE_SPHERE, 1, 0, V(0, 9, 0)},
                {sizeof old[0], ARC_SHAPE_SPHERE, 2, 0, V(5, 0, 0)}};
    arc_scene *scene = new_scene(3);
    assert_ok(arc_scene_add(scene, (const void *)old, 2, NULL));
    arc_hit hit;
    assert_ok(arc_scene_cast(scene, &(arc_segment){V(0, 0, 0), V(9, 0, 0), 0, 1}, 1, &hit));
    assert_int_equal(hit.user, 2);
    assert_vec3_near(hit.point, 4.5, 0, 0, 1e-6);
    arc_scene_destroy(scene);
}

static uint32_t depth_of_tree(const arc_bvh *tree, uint32_t index) {
    const arc_node *node = &tree->nodes[index];
    if (node->leaves == 1) {
        return 0;
    }
    const uint32_t left = depth_of_tree(tree, node->children[0]);
    const uint32_t right = depth_of_tree(tree, node->children[1]);
    return 1 + (left > right ? left : right);
}

TEST(the_tree_stays_shallow_for_colliders_in_a_row_or_in_one_place) {
    for (int spread = 0; spread < 2; spread++) {
        arc_scene *scene = new_scene(2);
        for (int i = 0; i < 20000; i++) {
            add_collider(scene, sphere_at(V2((float)(i * spread), 0), 0.5f));
        }
        assert_in_range(depth_of_tree(&scene->bvh, scene->bvh.root), 15, 40);
        arc_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_collider_is_named_and_its_whole_batch_refused),
        cmocka_unit_test(a_bad_cast_is_named_and_writes_nothing),
        cmocka_unit_test(a_removed_colliders_id_stays_stale_when_its_slot_is_used_again),
        cmocka_unit_test(an_array_of_shorter_structs_is_read_at_its_own_spacing),
        cmocka_unit_test(the_tree_stays_shallow_for_colliders_in_a_row_or_in_one_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
