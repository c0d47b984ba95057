// More emitters, in an empty 2D world. Each fires ten bullets a second, which live for two.
#include <stdlib.h>

#include "growth/growth.h"

#define INTERVAL 0.1
#define LIFETIME 2
#define BULLETS_EACH 20
#define WARM_UP_STEPS 130u
#define STEPS 60u
#define SPREAD 500

// Runs until the first bullets have expired.
static arc_world *create_firing_world(uint32_t count, const arc_world_options *options,
                                      arc_id *ids) {
    arc_world_options flat = *options;
    flat.dimensions = 2;
    arc_world *world = NULL;
    require_ok(arc_world_create(&flat, &world), "create the world");
    arc_kind kind;
    require_ok(arc_kind_init(&kind, sizeof kind), "describe the kind");
    kind.lifetime = LIFETIME;
    arc_emitter_options emitter;
    require_ok(arc_emitter_options_init(&emitter, sizeof emitter), "describe an emitter");
    require_ok(arc_world_add_kind(world, &kind, &emitter.kind), "add the kind");
    emitter.interval = INTERVAL;

    uint64_t seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        emitter.position.x = random_float(&seed, -SPREAD, SPREAD);
        emitter.position.y = random_float(&seed, -SPREAD, SPREAD);
        emitter.delay = random_float(&seed, 0, (float)INTERVAL);
        require_ok(arc_world_start_emitter(world, &emitter, ids ? &ids[i] : NULL),
                   "start an emitter");
    }
    time_world_steps(world, WARM_UP_STEPS, ARC_EVENT_EXPIRED);
    require(arc_world_count(world, ARC_ALL_KINDS) >= (BULLETS_EACH - 1) * count,
            "keep the emitters firing");
    return world;
}

double time_running_emitters(uint32_t count, const arc_world_options *options) {
    arc_world *world = create_firing_world(count, options, NULL);
    const double ns = time_world_steps(world, STEPS, ARC_EVENT_EXPIRED);
    arc_world_destroy(world);
    return ns;
}

// The next step is timed too, in case it is left to do the removals.
double time_stopping_emitters(uint32_t count, const arc_world_options *options) {
    arc_id *ids = allocate_zeroed(count, sizeof *ids);
    arc_world *world = create_firing_world(count, options, ids);
    const double start = cpu_time_in_ns();
    for (uint32_t i = 0; i < count; i++) {
        require_ok(arc_world_stop_emitter(world, ids[i], ARC_STOP_BULLETS), "stop an emitter");
    }
    require_ok(arc_world_step(world, ARENA_STEP), "step");
    const double ns = cpu_time_in_ns() - start;
    require(arc_world_count(world, ARC_ALL_KINDS) == 0, "remove every bullet");
    arc_world_destroy(world);
    free(ids);
    return ns;
}
