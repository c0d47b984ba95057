// Snapshots that release 1.0.0 wrote must open whole, and go on, in every later release.
//
// With ARC_WRITE_SNAPSHOTS set, one that is missing is written first.
#include <stdio.h>
#include <stdlib.h>

#include "compatibility/saved_game.h"

#define MOST_BYTES 16384u
#define MOST_SHOTS 64u

static uint32_t read_snapshot(uint32_t dimensions, uint8_t *bytes) {
    const char *path =
        dimensions == 2 ? SNAPSHOTS "/format-1-2d.arcs" : SNAPSHOTS "/format-1-3d.arcs";
    uint32_t size = 0;
    FILE *file = getenv("ARC_WRITE_SNAPSHOTS") ? fopen(path, "wbx") : NULL;
    if (file) {
        arc_world *world = play_saved_game(dimensions);
        assert_ok(arc_world_save(world, bytes, MOST_BYTES, &size));
        assert_int_equal(fwrite(bytes, 1, size, file), size);
        assert_int_equal(fclose(file), 0);
        arc_world_destroy(world);
    }
    file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot read %s", path);
        return 0;
    }
    size = (uint32_t)fread(bytes, 1, MOST_BYTES, file);
    assert_int_equal(fclose(file), 0);
    return size;
}

static arc_world *restore_stored(uint32_t dimensions) {
    static uint8_t bytes[MOST_BYTES];
    const uint32_t size = read_snapshot(dimensions, bytes);
    assert_memory_equal(bytes, "ARCS\1\0\0\0", 8);
    arc_world *world = new_world_for_saved_game(dimensions);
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

TEST(what_was_saved_is_there) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        arc_world *world = restore_stored(dimensions);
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

// This holds under any simulation version.
TEST(it_goes_on_as_the_game_that_was_never_saved) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        arc_world *stored = restore_stored(dimensions);
        arc_world *played = play_saved_game(dimensions);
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
        assert_int_equal(arc_world_count(stored, SAVED_VOLLEYS), 16);
        assert_int_equal(arc_world_count(stored, SAVED_BULLETS), 12);
        arc_world_destroy(stored);
        arc_world_destroy(played);
    }
}

// If this fails after a release, raise arc_simulation_version and add a row. Never change one.
TEST(its_bits_change_only_with_the_simulation_version) {
    static const uint64_t hashes_by_version[][2] = {{0xb239d63cc7a57acbu, 0x9e0b48e1b57b03cau},
                                                    {0x658cad32f6378e61u, 0xaa035c935278dad5u}};
    assert_int_equal(arc_simulation_version(),
                     sizeof hashes_by_version / sizeof *hashes_by_version);
    uint64_t hashes[2] = {0, 0};
    for (uint32_t i = 0; i < 2; i++) {
        arc_world *world = restore_stored(2 + i);
        for (int frame = 0; frame < 120; frame++) {
            step(world, 1.0 / 60);
            hashes[i] = hash_what_shows(world, SAVED_KINDS, hashes[i]);
        }
        arc_world_destroy(world);
    }
    const uint64_t *expected = hashes_by_version[arc_simulation_version() - 1];
    if (hashes[0] != expected[0] || hashes[1] != expected[1]) {
        fail_msg("the hashes are {%#llxu, %#llxu}", (unsigned long long)hashes[0],
                 (unsigned long long)hashes[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_saved_is_there),
        cmocka_unit_test(it_goes_on_as_the_game_that_was_never_saved),
        cmocka_unit_test(its_bits_change_only_with_the_simulation_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
