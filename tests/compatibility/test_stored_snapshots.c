// Snapshots that a release wrote must open whole, and go on, in every later release.
//
// With ARC_WRITE_SNAPSHOTS set, one that is missing is written first.
#include <stdio.h>
#include <stdlib.h>

#include "compatibility/saved_battle.h"
#include "compatibility/saved_game.h"

#define MOST_BYTES 16384u
#define MOST_SHOTS 64u

typedef struct stored_game {
    const char *path;
    uint32_t dimensions;
    arc_world *(*new_world)(uint32_t dimensions);
    arc_world *(*play)(uint32_t dimensions);
    arc_status (*save)(const arc_world *, void *, uint32_t, uint32_t *);

    // Of its first two seconds, by simulation version; 0 for one that is older than it. If one
    // fails after a release, raise arc_simulation_version and add another. Never change one.
    uint64_t hashes[2];
} stored_game;

enum {
    GAME_2D,
    GAME_3D,
    BATTLE,
    BATTLE_CHANGES,
    STORED_GAMES
};

static const stored_game games[STORED_GAMES] = {{SNAPSHOTS "/format-1-2d.arcs",
                                                 2,
                                                 new_world_for_saved_game,
                                                 play_saved_game,
                                                 arc_world_save,
                                                 {0xb239d63cc7a57acbu, 0x658cad32f6378e61u}},
                                                {SNAPSHOTS "/format-1-3d.arcs",
                                                 3,
                                                 new_world_for_saved_game,
                                                 play_saved_game,
                                                 arc_world_save,
                                                 {0x9e0b48e1b57b03cau, 0xaa035c935278dad5u}},
                                                {SNAPSHOTS "/sections-2.arcs",
                                                 3,
                                                 new_world_for_saved_battle,
                                                 play_saved_battle,
                                                 arc_world_save,
                                                 {0, 0x801e66f285583820u}},
                                                {SNAPSHOTS "/sections-2-changes.arcs",
                                                 3,
                                                 new_world_for_saved_battle,
                                                 play_saved_battle,
                                                 arc_world_save_changes,
                                                 {0, 0x801e66f285583820u}}};

static uint32_t read_snapshot(const stored_game *game, uint8_t *bytes) {
    uint32_t size = 0;
    FILE *file = getenv("ARC_WRITE_SNAPSHOTS") ? fopen(game->path, "wbx") : NULL;
    if (file) {
        arc_world *world = game->play(game->dimensions);
        assert_ok(game->save(world, bytes, MOST_BYTES, &size));
        assert_int_equal(fwrite(bytes, 1, size, file), size);
        assert_int_equal(fclose(file), 0);
        arc_world_destroy(world);
    }
    file = fopen(game->path, "rb");
    if (!file) {
        fail_msg("cannot read %s", game->path);
        return 0;
    }
    size = (uint32_t)fread(bytes, 1, MOST_BYTES, file);
    assert_int_equal(fclose(file), 0);
    return size;
}

static arc_world *restore_stored(const stored_game *game) {
    static uint8_t bytes[MOST_BYTES];
    const uint32_t size = read_snapshot(game, bytes);
    assert_memory_equal(bytes, "ARCS\1\0\0\0", 8);
    arc_world *world = game->new_world(game->dimensions);
    assert_ok(arc_world_restore(world, bytes, size));
    return world;
}

static uint32_t read_all(const arc_world *world, uint32_t kind, arc_projectile *shots) {
    const arc_area everywhere = {.size = sizeof everywhere, .kind = kind, .radius = 1000};
    arc_id ids[MOST_SHOTS];
    uint32_t count = 0;
    assert_ok(arc_world_find(world, &everywhere, ids, MOST_SHOTS, &count));
    assert_ok(arc_world_read(world, ids, count, shots));
    return count;
}

TEST(what_the_game_saved_is_there) {
    for (uint32_t i = GAME_2D; i <= GAME_3D; i++) {
        arc_world *world = restore_stored(&games[i]);
        assert_int_equal(arc_world_kind_count(world), SAVED_KINDS);
        assert_int_equal(arc_world_count(world, SAVED_VOLLEYS), 4);
        assert_int_equal(arc_world_count(world, SAVED_BULLETS), 5);
        arc_id colliders[3];
        uint32_t count = 0;
        assert_ok(arc_scene_list(arc_world_scene(world), colliders, 3, &count));

        arc_projectile shots[MOST_SHOTS];
        assert_int_equal(read_all(world, SAVED_BALLS, shots), 3);
        assert_int_equal(shots[0].activity, ARC_RESTING);
        assert_int_equal(shots[1].pierces, 1);
        arc_settings own = plain_settings();
        assert_ok(arc_world_read_settings(world, shots[2].id, &own));
        assert_true(own.lifetime == 0.75 && own.radius == 0.25f && own.time_scale == 0.5f);
        assert_int_equal(own.ignore, colliders[2]);

        // The next step turns the paddle under one dart, and flies the other's late start.
        step(world, 0.1);
        assert_int_equal(read_all(world, SAVED_DARTS, shots), 2);
        assert_int_equal(shots[0].stuck_to, colliders[1]);
        assert_vec3_near(shots[0].position, 10.5 - 0.5 * sin(0.25), 5.5 + 0.5 * cos(0.25), 0, 1e-3);
        assert_vec3_near(shots[1].position, -3, 5, 0, 1e-5);
        arc_world_destroy(world);
    }
}

static void check_battles_level(arc_scene *scene) {
    arc_id ids[BATTLE_COLLIDERS];
    uint32_t count = 0;
    assert_ok(arc_scene_list(scene, ids, BATTLE_COLLIDERS, &count));
    float height = 0;
    assert_ok(arc_scene_read_heights(scene, ids[BATTLE_GROUND], 2, 2, 1, &height, 1));
    assert_true(height == -3);
    assert_int_equal(arc_scene_material_at(scene, ids[BATTLE_WALL], 0), 1);
    arc_collider collider = sphere_at(V(0, 0, 0), 0);
    assert_ok(arc_scene_read(scene, ids[BATTLE_LEDGE], &collider));
    assert_true(collider.one_way && collider.shape == ARC_SHAPE_CYLINDER);

    // The runner's near side is at 5.8, and was at 5.77 three steps ago.
    arc_hit hit;
    const arc_segment ray = {.from = {3, 5, 0}, .to = {9, 5, 0}, .layers = ARC_ALL_LAYERS};
    assert_ok(arc_scene_cast_past(scene, 0.05, 0, &ray, 1, &hit));
    assert_near(hit.point.x, 5.77, 1e-4);
    assert_ok(arc_scene_read(scene, hit.collider, &collider));
    assert_int_equal(collider.group, 7);
}

TEST(what_the_battle_saved_is_there) {
    static const uint32_t counts[BATTLE_KINDS] = {6, 1, 1, 1, 1, 1, 1, 1};
    for (uint32_t i = BATTLE; i <= BATTLE_CHANGES; i++) {
        arc_world *world = restore_stored(&games[i]);
        check_battles_level(arc_world_scene(world));
        for (uint32_t kind = 0; kind < BATTLE_KINDS; kind++) {
            assert_int_equal(arc_world_count(world, kind), counts[kind]);
        }
        arc_projectile shots[MOST_SHOTS];
        read_all(world, BATTLE_ROUNDS, shots);
        assert_near(shots[0].position.x, 12, 1.9);
        assert_near(shots[0].distance, shots[0].position.x, 1e-3);
        read_all(world, BATTLE_BALLS, shots);
        arc_vec3 spin;
        assert_ok(arc_world_read_spin(world, &shots[0].id, 1, &spin));
        assert_near(spin.y, 19, 1);
        arc_world_destroy(world);
    }
}

// This holds under any simulation version.
TEST(each_goes_on_as_the_game_that_was_never_saved) {
    for (const stored_game *game = games; game < games + STORED_GAMES; game++) {
        arc_world *stored = restore_stored(game);
        arc_world *played = game->play(game->dimensions);
        for (int frame = 0; frame < 120; frame++) {
            assert_int_equal(step(stored, 1.0 / 60).count, step(played, 1.0 / 60).count);
            arc_projectile shots[MOST_SHOTS];
            const uint32_t count = read_all(played, ARC_ALL_KINDS, shots);
            assert_int_equal(arc_world_count(stored, ARC_ALL_KINDS), count);
            for (uint32_t i = 0; i < count; i++) {
                const arc_vec3 at = shots[i].position;
                assert_vec3_near(read_one(stored, shots[i].id).position, at.x, at.y, at.z, 1e-3);
            }
        }
        if (game->play == play_saved_game) {
            assert_int_equal(arc_world_count(stored, SAVED_VOLLEYS), 16);
            assert_int_equal(arc_world_count(stored, SAVED_BULLETS), 12);
        }
        arc_world_destroy(stored);
        arc_world_destroy(played);
    }
}

TEST(their_bits_change_only_with_the_simulation_version) {
    assert_int_equal(arc_simulation_version(), sizeof games->hashes / sizeof *games->hashes);
    for (const stored_game *game = games; game < games + STORED_GAMES; game++) {
        arc_world *world = restore_stored(game);
        uint64_t hash = 0;
        for (int frame = 0; frame < 120; frame++) {
            step(world, 1.0 / 60);
            hash = hash_what_shows(world, arc_world_kind_count(world), hash);
        }
        arc_world_destroy(world);
        if (hash != game->hashes[arc_simulation_version() - 1]) {
            fail_msg("the hash of %s is %#llxu", game->path, (unsigned long long)hash);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_game_saved_is_there),
        cmocka_unit_test(what_the_battle_saved_is_there),
        cmocka_unit_test(each_goes_on_as_the_game_that_was_never_saved),
        cmocka_unit_test(their_bits_change_only_with_the_simulation_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
