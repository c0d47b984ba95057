// An emitter fires into a world as the world steps: volleys at an interval, or a BulletML pattern.
// Its bullets are projectiles like any other, and it is part of snapshots and of the state hash.
//
//     arc_pattern_options options;
//     arc_pattern_options_init(&options, sizeof options);
//     options.kind = bullets;
//     options.position = boss;
//     arc_world_start_pattern(world, pattern, &options, &id);
//
//     arc_world_aim_emitter(world, id, &player, NULL);   // each frame
//     arc_world_step(world, dt);
//
// An emitter's id goes stale once it has nothing left to do. Any call here that changes a world can
// return ARC_BUSY during a step.
#ifndef ARCSHOT_EMITTER_H
#define ARCSHOT_EMITTER_H

#include "arcshot/pattern.h"
#include "arcshot/volley.h"

ARC_BEGIN_DECLARATIONS

#define ARC_MAX_EMITTERS 65536u   // in one world at once
#define ARC_MAX_FAULTS 64u        // reported in one step; at most half are ARC_BAD_RESULT
#define ARC_MIN_INTERVAL 0.0001   // seconds between volleys
#define ARC_MAX_SCRIPT_STACK 256  // a script's open repeats, references and parameters, together
#define ARC_MAX_PATTERN_STEP 60.0 // seconds; while a pattern runs, a longer step is ARC_TOO_LARGE
#define ARC_MAX_PATTERN_WORK 1000000000u // the most that `max_work` may be

// Which way an emitter heads.
typedef int32_t arc_emitter_aim;
enum arc_emitter_aim_value {
    ARC_EMITTER_FIXED = 0,  // along its direction
    ARC_EMITTER_DIRECT = 1, // straight at the target
    ARC_EMITTER_LEAD = 2 // so as to hit the moving target under the kind's motion, or come closest
};

// How an emitter fires its volleys.
typedef struct arc_emitter_options {
    uint32_t size;
    uint32_t kind;            // default 0
    uint64_t user;            // given to each bullet
    arc_id ignore;            // a collider that its bullets never hit; default none
    double interval;          // seconds from one volley to the next; default 0.1
    double delay;             // seconds to the first; default 0
    uint32_t volleys;         // default ARC_UNLIMITED
    arc_emitter_aim aim;      // default ARC_EMITTER_FIXED
    arc_vec3 position;        // default the origin
    arc_vec3 direction;       // also taken where the target gives none; default (1, 0, 0)
    arc_vec3 target;          // default the origin
    arc_vec3 target_velocity; // default none
    const arc_volley *volley; // default null: arc_volley's defaults, a single shot
    const void *reserved;
    double muzzle;      // a volley is swept this far along its heading before it leaves; default 0
    float inherit;      // the share of its own velocity that is added to its bullets'; default 0
    uint32_t on_demand; // 1 if it fires only as gun.h tells it to; default 0
} arc_emitter_options;

// How a BulletML pattern is placed in a world and run.
typedef struct arc_pattern_options {
    uint32_t size;
    uint32_t kind;     // of the bullets that `kinds` does not cover; default 0
    uint64_t user;     // given to each bullet
    arc_id ignore;     // a collider that its bullets never hit; default none
    uint64_t seed;     // of $rand; default 0
    double rank;       // $rank, 0 to 1; default 0.5
    double fixed_rand; // from 0 to 1, it is what every $rand gives; default -1, for random
    arc_vec3 position; // default the origin
    arc_vec3 target;   // default the origin
    arc_vec3 up;       // where BulletML's direction 0 points; default (0, 1, 0)
    arc_vec3 right;    // the side that its direction 90 points to; default (1, 0, 0)
    float scale;       // the game's units in one of BulletML's, above 0; default 1

    // Passing one of these limits stops the pattern's scripts, with a fault.
    uint32_t max_scripts; // running at once; default 100,000
    uint32_t max_work; // commands and operands in one tick, in all its scripts; default 2,000,000

    uint32_t kind_count;   // in `kinds`; default 0
    const uint32_t *kinds; // a kind for each bullet label, as arc_pattern_bullet_label counts them
    const char *action;    // the label of the action to run; default null: every top action
} arc_pattern_options;

// How much to stop. Each includes the one before.
typedef int32_t arc_stop_mode;
enum arc_stop_mode_value {
    ARC_STOP_EMITTER = 0, // it fires no more, and its bullets go on with their own scripts
    ARC_STOP_SCRIPTS = 1, // its bullets lose their scripts, and fly on as they are
    ARC_STOP_BULLETS = 2  // its bullets are removed, with no event
};

// A running emitter, as read.
typedef struct arc_emitter {
    arc_id id;         // as its start gave it
    uint64_t user;     // given to each bullet
    uint64_t fired;    // bullets so far, those fired by bullets included
    arc_vec3 position; // with whatever its own script has moved it
    arc_vec3 target;   // where its target is now
    uint32_t firing;   // 0 once only its bullets' scripts are left
    uint32_t scripts;  // running
    double cooldown;   // seconds until it can fire its next volley; 0 for a pattern
    uint32_t reserved[2];
} arc_emitter;

// Why an emitter or a script stopped, or a volley was lost.
typedef struct arc_emitter_fault {
    arc_id emitter;         // the one at fault; 0 for a trigger
    arc_id projectile;      // whose script it was; 0 for the emitter's own
    arc_pattern_note cause; // its line and column are 0 if no command is to blame
} arc_emitter_fault;

// These fill in the defaults. `size` is the struct's sizeof.
ARC_API arc_status arc_emitter_options_init(arc_emitter_options *options, uint32_t size);
ARC_API arc_status arc_pattern_options_init(arc_pattern_options *options, uint32_t size);

// The next two can return ARC_UNKNOWN_KIND, ARC_WRONG_DIMENSIONS, ARC_FULL or ARC_OUT_OF_MEMORY.
// `id` may be null.

// Starts firing volleys. Each is born at its own time within a step, whatever the step's length.
ARC_API arc_status arc_world_start_emitter(arc_world *world, const arc_emitter_options *options,
                                           arc_id *id);

// Starts a pattern at the world's next BulletML tick, which is now if no other is running.
// `options` may be null. Can also return ARC_NO_TOP_ACTION, ARC_UNKNOWN_LABEL or
// ARC_TOO_MANY_SCRIPTS.
ARC_API arc_status arc_world_start_pattern(arc_world *world, const arc_pattern *pattern,
                                           const arc_pattern_options *options, arc_id *id);

// Gives a world its own copy of a pattern, as starting one does. A snapshot holds only a pattern's
// hash, so a world that has never run it needs this first. Can return ARC_OUT_OF_MEMORY.
ARC_API arc_status arc_world_add_pattern(arc_world *world, const arc_pattern *pattern);

// The next five can return ARC_STALE_ID.

// Places an emitter or its target, which then goes on at `velocity`; null for none.
ARC_API arc_status arc_world_move_emitter(arc_world *world, arc_id id, const arc_vec3 *position,
                                          const arc_vec3 *velocity);
ARC_API arc_status arc_world_aim_emitter(arc_world *world, arc_id id, const arc_vec3 *target,
                                         const arc_vec3 *velocity);

// Sets the direction of an emitter of volleys. A pattern has no use for one.
ARC_API arc_status arc_world_turn_emitter(arc_world *world, arc_id id, const arc_vec3 *direction);

// Sets a pattern's $rank, 0 to 1. An emitter of volleys has no use for one.
ARC_API arc_status arc_world_rank_emitter(arc_world *world, arc_id id, double rank);

// Gives an emitter's place and its counts.
ARC_API arc_status arc_world_read_emitter(const arc_world *world, arc_id id, arc_emitter *emitter);

// Stops an emitter. One that has ended may still be named, to remove its bullets; only an id that
// the world never gave is ARC_STALE_ID.
ARC_API arc_status arc_world_stop_emitter(arc_world *world, arc_id id, arc_stop_mode mode);

// Each fault raises an ARC_EVENT_FAULT, whose `projectile` is 0 if it is the emitter's own. This
// gives the last step's in words, by the event's `part`, which for emitters counts from 0. For any
// other index it returns ARC_OUT_OF_RANGE.
ARC_API arc_status arc_world_emitter_fault(const arc_world *world, uint32_t index,
                                           arc_emitter_fault *fault);

ARC_END_DECLARATIONS

#endif
