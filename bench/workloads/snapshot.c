// Saves, hashes and restores a 3D world in which some projectiles end at every step, so that its
// storage has holes. A step comes between them, as in a game, and leaves the caches as it does.
#include <stdlib.h>

#include "bench.h"

#define SHOTS 100000u
#define TARGETS 1000
#define SIDE 100.0f
#define FRAMES 40
#define SAVES 8 // kept in a ring, as for a rollback
#define SAVE_BYTES (6u << 20)

static arc_vec3 random_point(uint64_t *seed, float half_side) {
    arc_vec3 point;
    point.x = random_float(seed, -half_side, half_side);
    point.y = random_float(seed, -half_side, half_side);
    point.z = random_float(seed, -half_side, half_side);
    return point;
}

static arc_world *create_range(arc_isa isa, uint64_t *seed) {
    arc_world_options options;
    require_ok(arc_world_options_init(&options, sizeof options), "set up a world");
    options.isa = isa;
    options.bounds_min = (arc_vec3){-SIDE, -SIDE, -SIDE};
    options.bounds_max = (arc_vec3){SIDE, SIDE, SIDE};
    arc_world *world = NULL;
    require_ok(arc_world_create(&options, &world), "create a world");
    for (int i = 0; i < TARGETS; i++) {
        arc_collider target;
        require_ok(arc_collider_init(&target, sizeof target), "set up a target");
        target.position = random_point(seed, SIDE);
        target.radius = 2;
        require_ok(arc_scene_add(arc_world_scene(world), &target, 1, NULL), "add a target");
    }
    arc_kind kind;
    uint32_t number = 0;
    require_ok(arc_kind_init(&kind, sizeof kind), "set up a kind");
    require_ok(arc_world_add_kind(world, &kind, &number), "add a kind");
    return world;
}

static void step_and_refill(arc_world *world, uint64_t *seed) {
    require_ok(arc_world_step(world, 1.0 / 60), "step");
    while (arc_world_count(world, 0) < SHOTS) {
        arc_launch launch = {.position = random_point(seed, SIDE), .user = *seed};
        launch.velocity = random_point(seed, 30);
        require_ok(arc_world_spawn(world, 0, &launch, 1, NULL, NULL), "spawn");
    }
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_in_ms(double ns[FRAMES]) {
    qsort(ns, FRAMES, sizeof *ns, by_value);
    return ns[FRAMES / 2] / 1e6;
}

static uint32_t measure(arc_isa isa, figure figures[MAX_FIGURES]) {
    uint64_t seed = 1;
    arc_world *world = create_range(isa, &seed);
    uint8_t *ring = allocate_zeroed(SAVES, SAVE_BYTES);
    uint64_t hashes[SAVES];
    double saving[FRAMES];
    double hashing[FRAMES];
    double restoring[FRAMES];
    uint32_t size = 0;
    for (size_t frame = 0; frame < FRAMES; frame++) {
        step_and_refill(world, &seed);
        const double start = now_in_ns();
        require_ok(arc_world_save(world, ring + frame % SAVES * SAVE_BYTES, SAVE_BYTES, &size),
                   "save");
        const double saved = now_in_ns();
        require_ok(arc_world_hash(world, &hashes[frame % SAVES]), "hash");
        saving[frame] = saved - start;
        hashing[frame] = now_in_ns() - saved;
    }
    for (size_t frame = 0; frame < FRAMES; frame++) {
        step_and_refill(world, &seed);
        const double start = now_in_ns();
        require_ok(arc_world_restore(world, ring + frame % SAVES * SAVE_BYTES, SAVE_BYTES),
                   "restore");
        restoring[frame] = now_in_ns() - start;
        uint64_t hash = 0;
        require_ok(arc_world_hash(world, &hash), "hash");
        require(hash == hashes[frame % SAVES], "restore what was saved");
    }
    free(ring);
    arc_world_destroy(world);
    figures[0] = (figure){"save_ms", median_in_ms(saving), "ms to save", NO_LIMIT};
    figures[1] =
        (figure){"restore_ms", median_in_ms(restoring), "ms to check and restore", NO_LIMIT};
    figures[2] = (figure){"hash_ms", median_in_ms(hashing), "ms for the state hash", NO_LIMIT};
    figures[3] = (figure){"megabytes", size / 1e6, "MB in a snapshot", NO_LIMIT};
    return 4;
}

const report snapshot_report = {
    .name = "snapshot",
    .summary = "100,000 projectiles and 1,000 colliders in 3D, in a ring of 8 saves; medians",
    .measure = measure,
};
