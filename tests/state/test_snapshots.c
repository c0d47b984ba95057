// What restoring undoes, what it refuses, and what the state hash covers.
#include <stdlib.h>
#include <string.h>

#include "state/game.h"
#include "state/saves.h"

static game game_at(uint32_t dimensions, uint32_t volley, uint32_t frame) {
    game g = {.dimensions = dimensions, .volley = volley};
    game_start(&g, NULL);
    game_play(&g, frame);
    return g;
}

static arc_id hit_by_ray(arc_world *world, arc_vec3 from, arc_vec3 to) {
    arc_hit hit;
    assert_ok(arc_scene_cast(arc_world_scene(world), &(arc_segment){from, to, 0, ARC_ALL_LAYERS}, 1,
                             &hit));
    return hit.collider;
}

static arc_collider tile_map(arc_world *world, uint8_t second_cell) {
    const uint8_t cells[] = {1, second_cell, 0};
    arc_geometry geometry;
    assert_ok(arc_geometry_init(&geometry, sizeof geometry));
    geometry.type = ARC_GEOMETRY_TILES;
    geometry.columns = 3;
    geometry.rows = 1;
    geometry.cells = cells;
    arc_collider collider = sphere_at(V2(0, 0), 0);
    collider.shape = ARC_SHAPE_GEOMETRY;
    assert_ok(arc_scene_add_geometry(arc_world_scene(world), &geometry, &collider.geometry));
    return collider;
}

TEST(restoring_undoes_spawns_removals_ids_and_kinds) {
    arc_world *world = new_world(3);
    const uint32_t kind = add_kind(world, kind_that(ARC_RESPONSE_STOP, 0), V(0, -10, 0), 0);
    const arc_id old = fire(world, kind, V(0, 0, 0), V(1, 0, 0));
    step(world, 1);
    const save saved = save_of(world);

    const arc_id later = fire(world, kind, V(0, 0, 0), V(0, 0, 0));
    assert_ok(arc_world_remove(world, &old, 1));
    arc_kind brief = kind_that(ARC_RESPONSE_STOP, 0);
    brief.lifetime = 0.5;
    assert_ok(arc_world_set_kind(world, kind, &brief));
    const uint32_t later_kind = add_kind(world, brief, V(0, 0, 0), 0);
    const arc_id of_later_kind = fire(world, later_kind, V(0, 0, 0), V(0, 0, 0));
    assert_int_equal(step(world, 1).count, 2);

    assert_ok(arc_world_restore(world, saved.bytes, saved.size));
    arc_events events;
    assert_ok(arc_world_events(world, &events));
    assert_int_equal(events.count, 0);
    assert_int_equal(arc_world_count(world, ARC_ALL_KINDS), 1);
    assert_false(is_alive(world, later));
    assert_status(arc_world_set_kind(world, later_kind, &brief), ARC_UNKNOWN_KIND);
    step(world, 1);
    assert_vec3_near(read_one(world, old).position, 2, -20, 0, 1e-5);
    assert_near(read_one(world, old).age, 2, 1e-12);
    assert_int_equal(fire(world, kind, V(0, 0, 0), V(0, 0, 0)), later);
    assert_int_equal(add_kind(world, brief, V(0, 0, 0), 0), later_kind);
    assert_int_equal(fire(world, later_kind, V(0, 0, 0), V(0, 0, 0)), of_later_kind);
    free(saved.bytes);
    arc_world_destroy(world);
}

TEST(restoring_undoes_colliders_added_removed_moved_and_changed) {
    arc_world *world = new_world(2);
    arc_scene *scene = arc_world_scene(world);
    const arc_id tiles = add_to_world(world, tile_map(world, 0));
    const arc_id removed = add_to_world(world, sphere_at(V2(10, 0), 1));
    const arc_id moved = add_to_world(world, sphere_at(V2(20, 0), 1));
    const save saved = save_of(world);

    assert_ok(arc_scene_set_tiles(scene, tiles, (arc_tile[]){{0, 0, 0}, {1, 0, 1}}, 2));
    assert_ok(arc_scene_remove(scene, &removed, 1));
    assert_ok(arc_scene_move(scene, &(arc_move){.collider = moved, .position = {30, 0, 0}}, 1));
    add_to_world(world, sphere_at(V2(40, 0), 1));
    const arc_id last = add_to_world(world, sphere_at(V2(50, 0), 1));
    step(world, 1);

    assert_ok(arc_world_restore(world, saved.bytes, saved.size));
    const struct {
        float x;
        arc_id hit;
    } rays[] = {{0.5f, tiles}, {1.5f, 0}, {10, removed}, {20, moved}, {30, 0}, {40, 0}, {50, 0}};
    for (size_t i = 0; i < sizeof rays / sizeof *rays; i++) {
        assert_int_equal(hit_by_ray(world, V2(rays[i].x, 5), V2(rays[i].x, -5)), rays[i].hit);
    }
    assert_int_equal(arc_scene_count(scene), 3);
    assert_status(arc_scene_remove(scene, &last, 1), ARC_STALE_ID);
    assert_int_equal(add_to_world(world, sphere_at(V2(50, 0), 1)), last);
    free(saved.bytes);
    arc_world_destroy(world);
}

TEST(a_move_that_waits_for_the_next_step_is_saved) {
    arc_world *world = new_world(2);
    const arc_id paddle = add_to_world(world, box_between(V2(-5, -1), V2(-4.9f, 1)));
    fire(world, add_kind(world, kind_that(ARC_RESPONSE_STOP, 0.1f), V2(0, 0), 0), V2(0, 0),
         V2(0, 0));
    const arc_move move = {.collider = paddle, .position = {5, 0, 0}};
    assert_ok(arc_scene_move(arc_world_scene(world), &move, 1));
    const save saved = save_of(world);
    arc_world *other = new_world(2);
    assert_ok(arc_world_restore(other, saved.bytes, saved.size));
    const arc_events events = step(other, 1);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items[0].collider, paddle);
    free(saved.bytes);
    arc_world_destroy(world);
    arc_world_destroy(other);
}

TEST(geometry_is_named_by_its_content_and_must_be_there) {
    arc_world *world = new_world(2);
    add_to_world(world, tile_map(world, 0));
    const save saved = save_of(world);

    arc_world *other = new_world(2);
    add_to_world(other, tile_map(other, 1));
    const save before = save_of(other);
    assert_status(arc_world_restore(other, saved.bytes, saved.size), ARC_MISSING_DATA);
    assert_saves_as(other, before);
    tile_map(other, 0);
    assert_ok(arc_world_restore(other, saved.bytes, saved.size));
    assert_int_equal(hash_of(other), hash_of(world));
    free(saved.bytes);
    free(before.bytes);
    arc_world_destroy(world);
    arc_world_destroy(other);
}

TEST(a_big_geometry_takes_no_more_room_than_a_sphere) {
    static const float heights[100 * 100];
    arc_world *worlds[] = {new_world(3), new_world(3)};
    arc_collider collider = sphere_at(V(0, 0, 0), 1);
    add_to_world(worlds[0], collider);
    arc_geometry field;
    assert_ok(arc_geometry_init(&field, sizeof field));
    field.type = ARC_GEOMETRY_HEIGHTFIELD;
    field.columns = field.rows = 100;
    field.heights = heights;
    collider.shape = ARC_SHAPE_GEOMETRY;
    assert_ok(arc_scene_add_geometry(arc_world_scene(worlds[1]), &field, &collider.geometry));
    add_to_world(worlds[1], collider);
    uint32_t sizes[2];
    for (int i = 0; i < 2; i++) {
        assert_status(arc_world_save(worlds[i], NULL, 0, &sizes[i]), ARC_BUFFER_TOO_SMALL);
        arc_world_destroy(worlds[i]);
    }
    assert_int_equal(sizes[0], sizes[1]);
}

// Each cut is a copy of its own, so that a sanitizer sees any read past it.
TEST(every_cut_and_every_changed_byte_is_refused_with_its_cause) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        game g = game_at(dimensions, 1, 60);
        const save saved = save_of(g.world);
        game_play(&g, 10);
        const save before = save_of(g.world);
        const uint64_t shown = hash_what_shows(g.world, g.kinds, 0);
        for (uint32_t at = 0; at < saved.size; at++) {
            uint8_t *cut = malloc(at + (at == 0));
            memcpy(cut, saved.bytes, at);
            assert_status(arc_world_restore(g.world, cut, at), ARC_CUT_SHORT);
            free(cut);
            for (uint32_t bit = 0; bit <= 8; bit++) {
                const uint8_t change = (uint8_t)(bit < 8 ? 1u << bit : 0xff);
                saved.bytes[at] ^= change;
                const bool newer = at < 8 && word_at(saved, 0) >> 32 > 1;
                const arc_status cause = newer ? ARC_NEWER_FORMAT : ARC_CORRUPT;
                assert_status(arc_world_restore(g.world, saved.bytes, saved.size),
                              at < 4 ? ARC_NOT_A_SNAPSHOT : cause);
                saved.bytes[at] ^= change;
            }
        }
        assert_saves_as(g.world, before);
        assert_int_equal(hash_what_shows(g.world, g.kinds, 0), shown);
        free(saved.bytes);
        free(before.bytes);
        arc_world_destroy(g.world);
    }
}

// With the checksum put right, a change is either refused or is the snapshot of another world.
TEST(a_forged_snapshot_is_taken_whole_or_not_at_all) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        game g = game_at(dimensions, 1, 60);
        const save saved = save_of(g.world);
        const save forged = save_of(g.world);
        uint32_t taken = 0;
        for (uint32_t at = HEADER_SIZE; at < saved.size; at++) {
            forged.bytes[at] ^= (uint8_t)(at % 3 ? 1u << at / 8 % 8 : 0xff);
            seal(forged);
            const bool ok = arc_world_restore(g.world, forged.bytes, forged.size) == ARC_OK;
            assert_saves_as(g.world, ok ? forged : saved);
            assert_ok(arc_world_restore(g.world, saved.bytes, saved.size));
            forged.bytes[at] = saved.bytes[at];
            taken += ok;
        }
        assert_in_range(taken, saved.size / 10, saved.size - saved.size / 10);
        free(saved.bytes);
        free(forged.bytes);
        arc_world_destroy(g.world);
    }
}

TEST(a_world_that_cannot_hold_it_says_why) {
    const game g = game_at(3, 1, 20);
    const save saved = save_of(g.world);
    arc_world *flat = new_world(2);
    assert_status(arc_world_restore(flat, saved.bytes, saved.size), ARC_WRONG_DIMENSIONS);
    arc_world_destroy(flat);
    for (uint32_t lack = 0; lack < 2; lack++) {
        arc_world_options options = world_options(3);
        options.max_projectiles = arc_world_count(g.world, ARC_ALL_KINDS) - lack;
        arc_world *small = NULL;
        assert_ok(arc_world_create(&options, &small));
        game_share_geometries(&g, small);
        const uint64_t expected = hash_of(lack ? small : g.world);
        assert_status(arc_world_restore(small, saved.bytes, saved.size), lack ? ARC_FULL : ARC_OK);
        assert_int_equal(hash_of(small), expected);
        arc_world_destroy(small);
    }
    free(saved.bytes);
    arc_world_destroy(g.world);
}

TEST(the_buffer_may_be_unaligned_or_longer_but_not_shorter) {
    const game g = game_at(3, 100, 20);
    const save saved = save_of(g.world);
    uint8_t *buffer = calloc(saved.size + 9, 1);
    uint32_t size = 0;
    assert_status(arc_world_save(g.world, buffer, saved.size - 1, &size), ARC_BUFFER_TOO_SMALL);
    assert_int_equal(size, saved.size);
    assert_int_equal(memcmp(buffer, buffer + 1, size), 0);
    memset(buffer, 0xee, size + 9);
    assert_ok(arc_world_save(g.world, buffer + 1, size + 8, &size));
    assert_memory_equal(buffer + 1, saved.bytes, size);
    assert_int_equal(buffer[size + 1], 0xee);
    assert_ok(arc_world_restore(g.world, buffer + 1, size + 8));

    assert_status(arc_world_save(NULL, buffer, size, &size), ARC_NULL_POINTER);
    assert_status(arc_world_save(g.world, NULL, size, &size), ARC_NULL_POINTER);
    assert_status(arc_world_save(g.world, buffer, size, NULL), ARC_NULL_POINTER);
    assert_status(arc_world_restore(g.world, NULL, size), ARC_NULL_POINTER);
    assert_status(arc_world_hash(g.world, NULL), ARC_NULL_POINTER);
    free(buffer);
    free(saved.bytes);
    arc_world_destroy(g.world);
}

TEST(user_data_is_restored_but_not_hashed) {
    const game plain = game_at(2, 3, 50);
    game salted = {.dimensions = 2, .volley = 3, .user_salt = 0xabcdef0123456789};
    game_start(&salted, NULL);
    game_play(&salted, 50);
    assert_int_equal(hash_of(plain.world), hash_of(salted.world));
    assert_int_not_equal(plain.event_hash, salted.event_hash);

    const save saved = save_of(salted.world);
    game copy = salted;
    copy.world = plain.world;
    assert_ok(arc_world_restore(copy.world, saved.bytes, saved.size));
    game_play(&copy, 20);
    game_play(&salted, 20);
    assert_int_equal(copy.event_hash, salted.event_hash);
    free(saved.bytes);
    arc_world_destroy(plain.world);
    arc_world_destroy(salted.world);
}

// The two games differ in user data alone, which tells which words hold that.
TEST(the_hash_covers_every_other_word) {
    const game g = game_at(3, 1, 60);
    game salted = {.dimensions = 3, .volley = 1, .user_salt = 1};
    game_start(&salted, NULL);
    game_play(&salted, 60);
    const save saved = save_of(g.world);
    const save other = save_of(salted.world);
    const uint64_t hash = hash_of(g.world);
    for (uint32_t at = HEADER_SIZE; at < saved.size; at += 4) {
        const bool is_user = word_at(saved, at & ~7u) != word_at(other, at & ~7u);
        saved.bytes[at] ^= 1;
        seal(saved);
        if (arc_world_restore(g.world, saved.bytes, saved.size) == ARC_OK) {
            assert_int_equal(hash_of(g.world) == hash, is_user);
        }
        saved.bytes[at] ^= 1;
    }
    free(saved.bytes);
    free(other.bytes);
    arc_world_destroy(g.world);
    arc_world_destroy(salted.world);
}

// One world has holes in its storage, and settings that were given and taken back.
TEST(equal_states_save_alike_however_they_were_reached) {
    static arc_launch launches[1500];
    static arc_id ids[1500];
    arc_world *worlds[] = {new_world(3), new_world(3)};
    arc_settings settings;
    assert_ok(arc_settings_init(&settings, sizeof settings));
    settings.own = ARC_OWN_RADIUS | ARC_OWN_LIFETIME;
    settings.radius = 2;
    for (uint32_t i = 0; i < 1500; i++) {
        launches[i].velocity.x = (float)i;
    }
    for (int w = 0; w < 2; w++) {
        add_kind(worlds[w], kind_that(ARC_RESPONSE_STOP, 0), V(0, 0, 0), 0);
        assert_ok(arc_world_spawn(worlds[w], 0, launches, 1500, w ? &settings : NULL, ids));
    }
    assert_ok(arc_world_set(worlds[1], ids, 1500, NULL));
    assert_ok(arc_world_remove(worlds[0], ids + 300, 600));
    step(worlds[0], 1);
    step(worlds[1], 1);
    assert_ok(arc_world_remove(worlds[1], ids + 300, 600));
    const save saved = save_of(worlds[0]);
    assert_saves_as(worlds[1], saved);
    assert_int_equal(hash_of(worlds[0]), hash_of(worlds[1]));
    free(saved.bytes);
    arc_world_destroy(worlds[0]);
    arc_world_destroy(worlds[1]);
}

TEST(a_ball_that_rests_in_a_collider_at_birth_reports_alike_after_a_restore) {
    arc_world *worlds[2] = {new_world(3), new_world(3)};
    add_to_world(worlds[0], sphere_at(V(0, -1, 0), 0.5f));
    arc_kind ball = kind_that(ARC_RESPONSE_BOUNCE, 1);
    ball.rest_speed = 1;
    fire(worlds[0], add_kind(worlds[0], ball, V(0, -10, 0), 0), V(0, 0, 0), V(0, 0, 0));
    const arc_events first = step(worlds[0], 1e-30); // less than a tick
    assert_int_equal(first.count, 2);
    assert_int_equal(first.items[1].type, ARC_EVENT_RESTED);

    const save saved = save_of(worlds[0]);
    assert_ok(arc_world_restore(worlds[1], saved.bytes, saved.size));
    for (int turn = 0; turn < 3; turn++) {
        assert_int_equal(step(worlds[0], 0.02).count, step(worlds[1], 0.02).count);
    }
    free(saved.bytes);
    arc_world_destroy(worlds[0]);
    arc_world_destroy(worlds[1]);
}

TEST(a_ball_that_rests_on_a_negative_zero_stays_there_after_a_restore) {
    arc_world *world = new_world(3);
    arc_kind ball = kind_that(ARC_RESPONSE_BOUNCE, 1);
    ball.rest_speed = 1;
    const arc_id id = fire(world, add_kind(world, ball, V(0, 0, 0), 0), V(0, 1, 0), V(0, 0, 0));
    assert_int_equal(step(world, 0.02).items[0].type, ARC_EVENT_RESTED);
    const save saved = save_of(world);
    saved.bytes[find_section(saved, "PATT") - 6 * sizeof(float) + 3] = 0x80; // the sign of its x
    seal(saved);
    assert_ok(arc_world_restore(world, saved.bytes, saved.size));
    step(world, 0.02);
    const uint64_t straight = hash_of(world);
    assert_true(signbit(read_one(world, id).position.x));

    assert_ok(arc_world_restore(world, saved.bytes, saved.size));
    step(world, 0.02);
    assert_int_equal(hash_of(world), straight);
    free(saved.bytes);
    arc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_undoes_spawns_removals_ids_and_kinds),
        cmocka_unit_test(restoring_undoes_colliders_added_removed_moved_and_changed),
        cmocka_unit_test(a_move_that_waits_for_the_next_step_is_saved),
        cmocka_unit_test(geometry_is_named_by_its_content_and_must_be_there),
        cmocka_unit_test(a_big_geometry_takes_no_more_room_than_a_sphere),
        cmocka_unit_test(every_cut_and_every_changed_byte_is_refused_with_its_cause),
        cmocka_unit_test(a_forged_snapshot_is_taken_whole_or_not_at_all),
        cmocka_unit_test(a_world_that_cannot_hold_it_says_why),
        cmocka_unit_test(the_buffer_may_be_unaligned_or_longer_but_not_shorter),
        cmocka_unit_test(user_data_is_restored_but_not_hashed),
        cmocka_unit_test(the_hash_covers_every_other_word),
        cmocka_unit_test(equal_states_save_alike_however_they_were_reached),
        cmocka_unit_test(a_ball_that_rests_in_a_collider_at_birth_reports_alike_after_a_restore),
        cmocka_unit_test(a_ball_that_rests_on_a_negative_zero_stays_there_after_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
