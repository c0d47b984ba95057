// How arena3d scales: over two threads, to a million projectiles, and in memory.
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

#include "arena/arena.h"

#define TURNS 60
#define STEPS_PER_TURN 20

// A job system of one more thread, which spins as a game's workers do within a frame.
typedef struct crew {
    _Alignas(64) atomic_uint round; // odd while there are tasks
    uint32_t task_count;
    arc_world *world;
    atomic_bool dismissed;
} crew;

// Each takes half, so that the same projectiles stay in the same core's cache.
static void run_half(const crew *both, uint32_t worker) {
    const uint32_t middle = both->task_count / 2; // the last task is the short one
    for (uint32_t task = worker ? middle : 0; task < (worker ? both->task_count : middle); task++) {
        require_ok(arc_world_run_task(both->world, task), "run a task");
    }
}

static void *work(void *shared) {
    crew *both = shared;
    while (!atomic_load(&both->dismissed)) {
        if (atomic_load(&both->round) % 2) {
            run_half(both, 1);
            atomic_fetch_add(&both->round, 1);
        }
    }
    return NULL;
}

static void step_together(crew *both) {
    require_ok(arc_world_begin(both->world, ARENA_STEP, 0), "begin a step");
    while (arc_world_next_round(both->world, &both->task_count) == ARC_OK && both->task_count) {
        atomic_fetch_add(&both->round, 1);
        run_half(both, 0);
        while (atomic_load(&both->round) % 2) {
        }
    }
    require_ok(arc_world_end(both->world), "end a step");
}

// The least time for each projectile in any of a turn's steps.
static double time_turn(arc_world *world, bool together) {
    crew both = {.world = world};
    pthread_t helper;
    require(!together || pthread_create(&helper, NULL, work, &both) == 0, "start a thread");
    double least = INFINITY;
    for (int step = 0; step < STEPS_PER_TURN; step++) {
        const double start = now_in_ns();
        if (together) {
            step_together(&both);
        } else {
            require_ok(arc_world_step(world, ARENA_STEP), "step");
        }
        require(count_events(world, ARC_EVENT_BOUNCE) > 0, "see any bounce");
        least = fmin(least, (now_in_ns() - start) / arc_world_count(world, ARC_ALL_KINDS));
    }
    if (together) {
        atomic_store(&both.dismissed, true);
        pthread_join(helper, NULL);
    }
    return least;
}

static arc_world *create_world(arc_isa isa, uint32_t projectiles, memory_use *use) {
    arena_plan plan = arena_plan_3d;
    plan.projectiles = projectiles;
    arena *field = arena_create(&plan);
    const arc_allocator counting = counting_allocator(use);
    arc_world_options options = world_options_for(isa);
    options.allocator = &counting;
    arc_world *world = arena_world_create(field, &options, NULL);
    arena_destroy(field);
    return world;
}

static uint32_t measure(arc_isa isa, figure figures[MAX_FIGURES]) {
    memory_use use[2] = {0};
    arc_world *usual = create_world(isa, 100000, &use[0]);
    arc_world *huge = create_world(isa, 1000000, &use[1]);
    const double bytes = (double)(use[1].held - use[0].held) / 900000;
    double alone = INFINITY;
    double together = INFINITY;
    double million = INFINITY;
    for (int turn = 0; turn < TURNS; turn++) {
        alone = fmin(alone, time_turn(usual, false));
        together = fmin(together, time_turn(usual, true));
        million = fmin(million, time_turn(huge, false));
    }
    figures[0] = (figure){"two_workers", alone / together, "times as fast on two threads as on one",
                          NO_LIMIT};
    figures[1] = (figure){"million", million / alone,
                          "times as long for each of 1,000,000 as of 100,000", NO_LIMIT};
    figures[2] = (figure){"bytes", bytes, "bytes for each projectile", NO_LIMIT};
    figures[3] = (figure){"world_mb", (double)use[0].held / 1e6,
                          "MB for the world of 100,000, with its index and events", NO_LIMIT};
    figures[4] = (figure){"million_mb", (double)use[1].held / 1e6, "MB for the world of 1,000,000",
                          NO_LIMIT};
    arc_world_destroy(usual);
    arc_world_destroy(huge);
    return 5;
}

const report scaling_report = {
    "scaling", "arena3d on two threads, with a million points, and in memory", measure};
