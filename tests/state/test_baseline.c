// Snapshots of changes: they restore as whole ones do, and leave the fixed level out.
#include <stdlib.h>

#include "state/saves.h"
#include "support/games.h"

#define DT (1.0 / 60)
#define FRAMES 24u

// Free its bytes.
static save changes_of(const arc_world *world) {
    save saved = {NULL, 0};
    assert_status(arc_world_save_changes(world, NULL, 0, &saved.size), ARC_BUFFER_TOO_SMALL);
    saved.bytes = malloc(saved.size);
    assert_ok(arc_world_save_changes(world, saved.bytes, saved.size, &saved.size));
    return saved;
}

// The body of its scene's section.
static uint64_t scene_bytes_saved(const arc_world *world) {
    const save saved = changes_of(world);
    const uint64_t size = word_at(saved, find_section(saved, "SCEN") + 8);
    free(saved.bytes);
    return size;
}

static arc_status restore(arc_world *world, save saved) {
    return arc_world_restore(world, saved.bytes, saved.size);
}

static void play_frame(game *g) {
    for (uint32_t kind = 0; kind < GAME_KINDS; kind++) {
        arc_settings settings;
        const arc_launch launch = random_shot(g, &settings);
        assert_ok(arc_world_spawn(g->world, kind, &launch, 1, &settings, NULL));
    }
    step(g->world, DT);
    edit_game(g);
}

typedef struct moment {
    game game;
    save changes, whole;
} moment;

static moment keep_moment(const game *g) {
    return (moment){*g, changes_of(g->world), save_of(g->world)};
}

// After each rollback it goes another way for a while, and saves changes there too.
TEST(changes_restore_as_a_whole_snapshot_does) {
    static moment moments[FRAMES];
    EACH_CASE (variant, share_of(4, 60)) {
        game g = start_game(variant, ARC_ISA_BEST);
        uint64_t seed = variant;
        for (uint64_t frame = 0; frame < variant % 3; frame++) {
            play_frame(&g);
        }
        assert_ok(arc_world_set_baseline(g.world));
        for (uint32_t frame = 0; frame < FRAMES; frame++) {
            moments[frame] = keep_moment(&g);
            play_frame(&g);
        }
        for (uint32_t turn = 0; turn < 2 * FRAMES; turn++) {
            const moment *back = &moments[random_bits(&seed) % FRAMES];
            moment *replaced = &moments[random_bits(&seed) % FRAMES];
            assert_ok(restore(g.world, turn % 5 ? back->changes : back->whole));
            assert_saves_as(g.world, back->whole);
            g = back->game;
            g.seed += turn;
            for (uint32_t frame = 0; frame < turn % 3; frame++) {
                play_frame(&g);
            }
            free(replaced->changes.bytes);
            free(replaced->whole.bytes);
            *replaced = keep_moment(&g);
        }
        for (uint32_t frame = 0; frame < FRAMES; frame++) {
            free(moments[frame].changes.bytes);
            free(moments[frame].whole.bytes);
        }
        arc_world_destroy(g.world);
    }
}

typedef struct level {
    arc_world *world;
    arc_scene *scene;
    arc_id terrain, door;
} level;

// A tile map or an edited heightfield, a door, and 500 rocks.
static level load_level(uint32_t dimensions, const arc_world_options *options) {
    const arc_world_options plain = world_options(dimensions);
    level l;
    assert_ok(arc_world_create(options ? options : &plain, &l.world));
    l.scene = arc_world_scene(l.world);
    figure terrain = dimensions == 2 ? tile_map(3, 1, "####.#") : level_field(4, 4, 1);
    l.terrain = add_figure(l.scene, &terrain);
    if (dimensions == 3) {
        assert_ok(arc_scene_set_heights(l.scene, l.terrain, 1, 1, 1, &(float){2}, 1));
    }
    l.door = add_collider(l.scene, sphere_at(V(0, 9, 0), 1));
    for (int i = 0; i < 500; i++) {
        add_collider(l.scene, sphere_at(V((float)i, -5, 0), 0.4f));
    }
    assert_ok(arc_world_set_baseline(l.world));
    return l;
}

TEST(only_what_has_changed_is_saved) {
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        const level l = load_level(dimensions, NULL);
        step(l.world, DT);
        const save loaded = changes_of(l.world);
        assert_int_equal(scene_bytes_saved(l.world), 16);
        move_to(l.world, l.door, V(1, 9, 0));
        assert_int_equal(scene_bytes_saved(l.world), 16 + 136);
        if (dimensions == 2) {
            assert_ok(arc_scene_set_tiles(l.scene, l.terrain, &(arc_tile){0, 0, 0}, 1));
        } else {
            assert_ok(arc_scene_set_heights(l.scene, l.terrain, 2, 2, 1, &(float){1}, 1));
        }
        assert_int_equal(scene_bytes_saved(l.world), 16 + 2 * 136 + (dimensions == 2 ? 8 : 24));
        assert_ok(restore(l.world, loaded));
        assert_int_equal(scene_bytes_saved(l.world), 16);
        free(loaded.bytes);
        arc_world_destroy(l.world);
    }
}

TEST(a_peer_that_loaded_the_same_level_restores_them) {
    const level server = load_level(3, NULL);
    const level peer = load_level(3, NULL);
    const uint64_t loaded = hash_of(server.world);
    const save first = changes_of(server.world);
    assert_ok(arc_scene_remove(server.scene, &server.door, 1));
    step(server.world, DT);
    const save changes = changes_of(server.world);
    assert_ok(restore(peer.world, changes));
    assert_int_equal(hash_of(peer.world), hash_of(server.world));
    assert_ok(restore(peer.world, first));
    assert_int_equal(hash_of(peer.world), loaded);
    free(first.bytes);
    free(changes.bytes);
    arc_world_destroy(server.world);
    arc_world_destroy(peer.world);
}

TEST(they_need_their_baseline) {
    counting_allocator counter;
    arc_world_options options = world_options(2);
    counting_allocator_init(&counter, 0);
    options.allocator = &counter.allocator;
    const level l = load_level(2, &options);
    const save changes = changes_of(l.world);
    arc_world *bare = new_world(2);
    assert_status(arc_world_save_changes(bare, NULL, 0, &(uint32_t){0}), ARC_NO_BASELINE);
    assert_status(restore(bare, changes), ARC_NO_BASELINE);

    assert_ok(arc_scene_remove(l.scene, &l.door, 1));
    counter.refuse_at = counter.requests + 1;
    assert_status(arc_world_set_baseline(l.world), ARC_OUT_OF_MEMORY);
    assert_ok(restore(l.world, changes));
    assert_ok(arc_scene_remove(l.scene, &l.door, 1));
    const uint64_t before = hash_of(l.world);
    assert_ok(arc_world_set_baseline(l.world));
    assert_status(restore(l.world, changes), ARC_NO_BASELINE);
    assert_int_equal(hash_of(l.world), before);
    free(changes.bytes);
    arc_world_destroy(bare);
    arc_world_destroy(l.world);
    assert_int_equal(counter.bytes_held, 0);
}

TEST(forged_changes_are_refused) {
    const level l = load_level(2, NULL);
    arc_collider door = sphere_at(V(0, 9, 0), 1);
    const save bare = changes_of(l.world);
    door.material = add_material(l.scene, material_of(1, 1));
    assert_ok(arc_scene_set(l.scene, l.door, &door));
    assert_ok(arc_world_set_baseline(l.world));
    assert_ok(arc_scene_set_tiles(l.scene, l.terrain, &(arc_tile){0, 0, 0}, 1));
    const save changes = changes_of(l.world);
    const size_t body = find_section(changes, "SCEN") + 16;
    const uint64_t before = hash_of(l.world);

    // It lacks the material of a collider that it leaves out.
    set_word(bare, body + 8, word_at(changes, body + 8));
    seal(bare);
    assert_status(restore(l.world, bare), ARC_CORRUPT);

    // It has a slot that is neither listed nor in the baseline, or lists one that it does not have.
    const size_t places[] = {body, body + 48};
    for (int i = 0; i < 2; i++) {
        const uint64_t sound = word_at(changes, places[i]);
        set_word(changes, places[i], sound + 502);
        seal(changes);
        assert_status(restore(l.world, changes), ARC_CORRUPT);
        set_word(changes, places[i], sound);
    }
    assert_int_equal(hash_of(l.world), before);
    free(bare.bytes);
    free(changes.bytes);
    arc_world_destroy(l.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_restore_as_a_whole_snapshot_does),
        cmocka_unit_test(only_what_has_changed_is_saved),
        cmocka_unit_test(a_peer_that_loaded_the_same_level_restores_them),
        cmocka_unit_test(they_need_their_baseline),
        cmocka_unit_test(forged_changes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
