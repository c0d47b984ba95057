// The slow steps of arena3d: as it is, with bursts of spawns, and while colliders are added.
#include "arena/arena.h"
#include "step_times.h"

#define WARM_UP 10
#define STEPS 1000

// A burst comes on one step in twenty, so the 99th percentile is a step with a burst.
#define BURST 10000u
#define STEPS_PER_BURST 20

// The scene goes from 1,000 colliders to 3,000.
#define COLLIDERS_PER_STEP 2

typedef enum disturbance {
    CALM,
    BURSTS,
    BUILDING
} disturbance;

// Each lives until just before the next.
static void spawn_burst(arc_world *world, const arena *field) {
    arc_settings settings;
    require_ok(arc_settings_init(&settings, sizeof settings), "describe a burst");
    settings.own = ARC_OWN_LIFETIME;
    settings.lifetime = (STEPS_PER_BURST - 1.5) * ARENA_STEP;
    require_ok(arc_world_spawn(world, 0, field->launches, BURST, &settings, NULL), "spawn a burst");
}

static void add_colliders(arc_world *world, const arena *field, uint64_t *seed) {
    arc_collider collider;
    require_ok(arc_collider_init(&collider, sizeof collider), "describe a collider");
    for (int i = 0; i < COLLIDERS_PER_STEP; i++) {
        collider.position.x = random_float(seed, 0, field->size.x);
        collider.position.y = random_float(seed, 0, field->size.y);
        collider.position.z = random_float(seed, 0, field->size.z);
        require_ok(arc_scene_add(arc_world_scene(world), &collider, 1, NULL), "add a collider");
    }
}

// Each time is of a step and the edits before it.
static void time_run(const arena *field, arc_isa isa, disturbance kind, step_times *times) {
    const arc_world_options options = world_options_for(isa);
    arc_world *world = arena_world_create(field, &options, NULL);
    uint64_t seed = 2;
    for (int step = -WARM_UP; step < STEPS; step++) {
        const double start = cpu_time_in_ns();
        if (kind == BURSTS && step % STEPS_PER_BURST == 0) {
            spawn_burst(world, field);
        } else if (kind == BUILDING && step >= 0) {
            add_colliders(world, field, &seed);
        }
        require_ok(arc_world_step(world, ARENA_STEP), "step");
        require(count_events(world, ARC_EVENT_BOUNCE) > 0, "see any bounce");
        if (step >= 0) {
            step_times_record(times, (uint32_t)step, cpu_time_in_ns() - start);
        }
    }
    arc_world_destroy(world);
}

static step_summary time_steps(const arena *field, arc_isa isa, disturbance kind) {
    step_times times = step_times_create(STEPS);
    for (int repeat = 0; repeat < STEP_REPEATS; repeat++) {
        release_free_pages();
        time_run(field, isa, kind, &times);
    }
    return step_times_finish(&times);
}

static uint32_t measure(arc_isa isa, figure figures[MAX_FIGURES]) {
    arena *field = arena_create(&arena_plan_3d);
    const step_summary calm = time_steps(field, isa, CALM);
    const step_summary bursts = time_steps(field, isa, BURSTS);
    const step_summary building = time_steps(field, isa, BUILDING);
    arena_destroy(field);
    figures[0] = (figure){"median_ms", calm.median, "ms for the median step", NO_LIMIT};
    figures[1] = (figure){"p99_ms", calm.p99, "ms at the 99th percentile", NO_LIMIT};
    figures[2] =
        (figure){"burst_p99_ms", bursts.p99, "ms there, with bursts of 10,000 spawns", NO_LIMIT};
    figures[3] = (figure){"burst_worst_ms", bursts.worst, "ms at worst", bursts.limit};
    figures[4] = (figure){"adding_p99_ms", building.p99,
                          "ms there, with 2 colliders added at each step", NO_LIMIT};
    figures[5] = (figure){"adding_worst_ms", building.worst, "ms at worst", building.limit};
    return 6;
}

const report spikes_report = {"spikes", "the slow steps among 1,000 of arena3d", measure};
