// The step in parts, for a game with a job system, or with colliders in its own physics engine.
//
//     arc_world_begin(world, dt, ARC_STEP_HOST_CASTS);
//     while (arc_world_next_round(world, &tasks) == ARC_OK && tasks > 0) {
//         ... arc_world_run_task(world, i) for each i below `tasks`, on any threads; then wait ...
//         arc_world_casts(world, &casts);                 // only with ARC_STEP_HOST_CASTS
//         ... cast each with your own physics ...
//         arc_world_answer(world, hits, casts.count);
//     }
//     arc_world_end(world);
//
// The result is that of arc_world_step, whatever the number of threads and the order of the tasks.
// All but arc_world_begin can return ARC_NOT_STEPPING.
#ifndef ARCSHOT_STEP_H
#define ARCSHOT_STEP_H

#include "arcshot/world.h"

ARC_BEGIN_DECLARATIONS

// The bits of a step's `flags`.
enum arc_step_flag {
    ARC_STEP_HOST_CASTS = 1 // the host has colliders besides the scene's
};

// A segment for the host to cast against its own colliders, each of which it names by a key.
typedef struct arc_host_cast {
    arc_segment segment;      // what to cast
    arc_id projectile;        // whose step it is
    uint64_t projectile_user; // that projectile's user data
    uint64_t ignore; // leave out the collider with this key: the projectile's `ignore`, or 0
    uint64_t passed; // leave out this one too, which it has just gone into; or 0
} arc_host_cast;

// A view of casts that the world owns, until the next round.
typedef struct arc_host_casts {
    const arc_host_cast *items; // by projectile id
    uint32_t count;             // in `items`
    uint32_t stride;            // bytes from one to the next
} arc_host_casts;

// The first thing that one of those casts met.
typedef struct arc_host_hit {
    uint64_t key;    // 0 for a miss, when the rest is not read
    float fraction;  // of the way along the segment, 0 to 1
    arc_vec3 normal; // out of the collider, of any length; it may be 0 only if `fraction` is
    uint32_t layer;  // 0 to 31
    uint32_t part;   // yours; comes back in the event
} arc_host_hit;

// Starts a step of `dt` seconds, with any arc_step_flag. Can return ARC_BUSY.
ARC_API arc_status arc_world_begin(arc_world *world, double dt, uint32_t flags);

// Starts a round and gives its number of tasks, which is 0 once the step is done. Casts that were
// not answered count as misses. After ARC_OUT_OF_MEMORY, call it again or end the step.
ARC_API arc_status arc_world_next_round(arc_world *world, uint32_t *task_count);

// Runs one task of the round. Different tasks may run at once. It never allocates.
ARC_API arc_status arc_world_run_task(arc_world *world, uint32_t task);

// The casts that the round's tasks asked for, by projectile id. Call it once they have all run.
ARC_API arc_status arc_world_casts(arc_world *world, arc_host_casts *casts);

// Gives 1 if the round's cast for a projectile should leave out the collider with this key, and
// otherwise 0. That is its `ignore`, its `passed`, and any other collider that it has gone into
// along the way. Once arc_world_casts has returned, any threads may call it.
ARC_API int32_t arc_world_leaves_out(const arc_world *world, arc_id projectile, uint64_t key);

// Answers all of those casts, in their order. ARC_OUT_OF_RANGE if `count` is not their number. Can
// also return ARC_OUT_OF_MEMORY.
ARC_API arc_status arc_world_answer(arc_world *world, const arc_host_hit *hits, uint32_t count);

// Ends the step. Any work that is left is done here, without the host's colliders. Can return
// ARC_EVENTS_DROPPED, as arc_world_step can.
ARC_API arc_status arc_world_end(arc_world *world);

ARC_END_DECLARATIONS

#endif
