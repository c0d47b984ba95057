// A world under test, and what must be true of it whatever it has been given.
#ifndef FUZZ_WORLD_SESSION_H
#define FUZZ_WORLD_SESSION_H

#include "state/format.h"
#include "world_input.h"

#define MOST_SHOTS 600u // just over a block
#define KEPT_IDS 16u

#define HOLDS(condition) ((condition) ? (void)0 : report_broken(#condition, __FILE__, __LINE__))
_Noreturn void report_broken(const char *condition, const char *file, int line);

// A weapon can fill its world, and each shot can then fly thousands of pieces in a long step. That
// is bounded, but under the sanitizers it would outlast the fuzzer's patience.
typedef enum session_arms {
    UNARMED,
    FEW_WEAPONS,     // in a world of FEW_SHOTS
    CROWD_OF_WEAPONS // with no step longer than LONGEST_CROWDED_STEP
} session_arms;

#define FEW_SHOTS 64u
#define LONGEST_CROWDED_STEP 0.25

typedef struct session {
    arc_world *world;
    arc_scene *scene;
    arc_world *twin; // on the scalar kernel; it is restored from the world before each step
    uint32_t dimensions;
    session_arms arms;

    // The latest of each, some of which are stale.
    arc_id colliders[KEPT_IDS], shots[KEPT_IDS], geometries[KEPT_IDS];
    arc_id gun;
    uint32_t collider_count, shot_count, geometry_count;
    save kept;
    save changes, whole; // taken together
    bool has_baseline;

    uint32_t refuse_in; // the world's allocator refuses the request that takes this to 0
    size_t bytes_held;
} session;

// `sort` chooses the dimensions, the kernel, the limits and any wrapping. Every session starts with
// the same geometries for its dimensions.
void open_session(session *s, uint32_t sort, session_arms arms);
void close_session(session *s);

// To the twin as well.
arc_status add_session_geometry(session *s, const arc_geometry *geometry);

// Free their bytes.
save save_world_state(const arc_world *world);
save save_world_changes(const arc_world *world);
uint64_t hash_world_state(const arc_world *world);

void check_saves_as(const arc_world *world, save expected);
void check_finite(arc_vec3 v);
void check_events(const arc_event *events, uint32_t count);

// Checks the last step's events, and every projectile as it is read and as it is drawn.
void check_what_shows(const arc_world *world, float fraction);

// Steps the world in one call and its twin as tasks. They must agree, unless a weapon reports that
// it was refused memory.
arc_status step_with_twin(session *s, double dt);

// These pick among the latest ids.
arc_id some_collider(const session *s, input *in);
arc_id some_geometry(const session *s, input *in);
arc_id some_shot(const session *s, input *in);

#endif
