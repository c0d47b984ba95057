// What a world holds for its emitters. It is made when the first one starts.
#ifndef ARC_PATTERN_EMITTERS_H
#define ARC_PATTERN_EMITTERS_H

#include "base/check.h"
#include "base/fault.h"
#include "flight/volley.h"
#include "pattern/run/scripts.h"
#include "world/world.h"

// An emitter's id is a serial number above its slot.
#define ARC_SOURCE_SLOT_BITS 16

// BulletML ticks 60 times a second. "Tick" means that here, and "time" counts arc_ticks.
#define ARC_TICK_RATE 60
#define ARC_TICK_TIME ((arc_ticks)ARC_TICKS_PER_SECOND / ARC_TICK_RATE)

// A point that goes on at a steady velocity from where it was last placed.
typedef struct arc_moving_point {
    arc_vec3 position, velocity;
    arc_ticks since;
} arc_moving_point;

// The part of an emitter that fires volleys.
typedef struct arc_gun {
    arc_volley volley;
    arc_vec3 direction;
    arc_emitter_aim aim;
    arc_ticks interval, next_time;
    uint64_t next_volley;
    uint32_t volleys;
    float muzzle, inherit;
    arc_ticks idle; // by which its next volley is more than an interval after its last
    bool on_demand;
    bool is_pulled;   // until the end of the next step
    bool was_pulled;  // in the last step, so another pull is no new press
    bool is_buffered; // a press has yet to fire
} arc_gun;

// The part of an emitter that runs a pattern.
typedef struct arc_runner {
    const arc_pattern *pattern; // null in an emitter of volleys
    double rank, fixed_rand;
    arc_vec3 given_up, given_right;
    float scale;
    float turn; // of its own shots, in BulletML's degrees
    uint32_t max_scripts, max_work;

    // The emitter's own scripts, which all act on one body. It moves like a bullet.
    arc_script_queue tops;
    double now[ARC_SCRIPT_CHANNELS];
    double offset_x, offset_y;
    bool is_paused;

    // These follow from the rest.
    dvec right, down;            // BulletML's axes in the game's space, with length 1
    arc_vec3 x_stride, y_stride; // the velocities of one unit a tick along them
    float top_speed;             // in units a tick, the most that a world takes
    uint32_t scripts, unborn;

    int64_t work_tick, work_left; // these matter only within a tick
    bool halted;                  // until arc_runners_sweep
} arc_runner;

typedef ARC_ARRAY_OF(uint32_t) arc_kind_list;

typedef struct arc_source {
    arc_id id; // 0 in a free slot
    uint64_t user, fired;
    arc_id ignore;
    uint32_t kind;
    arc_moving_point position, target;
    arc_gun gun;
    arc_runner runner;
    arc_kind_list kinds;              // by bullet label; the slot keeps this memory for good
    const arc_pattern *saved_pattern; // this slot's in the snapshot that is being read
} arc_source;

// A bullet that has been fired in this tick, and is born at its end.
typedef struct arc_unborn {
    double direction, speed;
    arc_vec3 position;
    uint32_t kind, source;
    uint32_t script; // its slot, or ARC_NO_INDEX
} arc_unborn;

// Projectiles with consecutive ids from one emitter. So bullets need no mark of their own.
typedef struct arc_bullet_range {
    arc_id source;
    arc_id first, end;
    uint32_t next; // in its chain
} arc_bullet_range;

// A bullet that has vanished in this tick. Its slot still holds its last state.
typedef struct arc_vanished {
    arc_id id;
    arc_pool_slot bullet_slot;
} arc_vanished;

typedef struct arc_known_pattern {
    uint64_t hash;
    arc_pattern *pattern;
} arc_known_pattern;

typedef struct arc_emitters {
    arc_world *world;
    const arc_allocator *allocator;
    ARC_ARRAY_OF(arc_known_pattern) patterns;
    ARC_ARRAY_OF(arc_source) sources;
    uint32_t first_free; // no free slot is lower
    uint64_t started;
    arc_ticks time; // at the start of the slice in hand, or of the next
    arc_ticks step_start, step_end;

    uint32_t runners;    // running
    int64_t tick;        // the last that has run, counting from 1
    arc_ticks tick_left; // the time until the next
    arc_scripts scripts;
    ARC_ARRAY_OF(arc_unborn) unborn;
    ARC_ARRAY_OF(arc_vanished) vanished;
    ARC_ARRAY_OF(arc_id) claimed; // while a snapshot is checked: a hash set of the scripts' bullets
    ARC_ARRAY_OF(arc_event) vanish_events; // their events
    arc_bullet_ref last_found;             // a bullet's neighbour is often looked for next
    bool any_halted;

    ARC_ARRAY_OF(arc_bullet_range) ranges;
    uint32_t ranges_kept;          // by the last pruning
    ARC_ARRAY_OF(uint32_t) chains; // a hash table of them by source, with room for as many
    uint32_t chained_ranges;

    arc_emitter_fault faults[ARC_MAX_FAULTS];
    uint32_t fault_count;
} arc_emitters;

ARC_INLINE dvec arc_moving_point_at(const arc_moving_point *point, arc_ticks time) {
    const dvec position = dv_widen(point->position);
    const bool still = point->velocity.x == 0 && point->velocity.y == 0 && point->velocity.z == 0;
    return still ? position
                 : dv_add_scaled(position, dv_widen(point->velocity),
                                 arc_ticks_to_seconds(time - point->since));
}

// Where an emitter is now, with whatever its own scripts have moved it.
ARC_INLINE dvec arc_source_position(const arc_emitters *emitters, const arc_source *source) {
    const arc_runner *runner = &source->runner;
    const dvec offset =
        dv_add_scaled(dv_scale(runner->right, runner->offset_x), runner->down, runner->offset_y);
    return dv_add_scaled(arc_moving_point_at(&source->position, emitters->time), offset,
                         runner->scale);
}

ARC_INLINE void arc_source_clear(arc_emitters *emitters, arc_source *source) {
    const uint32_t slot = (uint32_t)(source - emitters->sources.items);
    emitters->first_free = slot < emitters->first_free ? slot : emitters->first_free;
    *source = (arc_source){.kinds = {source->kinds.items, 0, source->kinds.capacity}};
}

// Null if the world has never had an emitter or a pattern.
ARC_INLINE arc_emitters *arc_emitters_of(const arc_world *world) { return world->attachment; }

// attach.c

// An arc_attacher.
arc_status arc_world_attach(arc_world *world);

// emitters.c

// The world's copy of the pattern with that hash, or null.
const arc_pattern *arc_emitters_pattern(const arc_emitters *emitters, uint64_t hash);

// Makes sure that there is a slot with that number.
arc_status arc_emitters_reserve_source(arc_emitters *emitters, uint32_t slot);

// Checks a runner's plane and scale, and works out what follows from them.
arc_status arc_runner_set_plane(arc_runner *runner, uint32_t dimensions);
arc_fault arc_fault_of_plane(arc_vec3 up, arc_vec3 right, float scale);

// reports.c

// `place` is null if no command is to blame, and `bullet` is 0 for the emitter itself.
void arc_report_fault(arc_emitters *emitters, const arc_source *source, arc_status status,
                      const arc_text_place *place, arc_id bullet);

// Reports a fault that stops all of a runner's scripts, once arc_runners_sweep has run.
void arc_runner_halt(arc_emitters *emitters, arc_source *source, arc_status status,
                     const arc_text_place *place, arc_id bullet);

// Raises the events of the bullets that have vanished in this tick.
void arc_report_vanished(arc_emitters *emitters);

// start.c. Checks the caller's options, and gives an emitter of volleys whose `next_time` counts
// from now.
arc_status arc_read_gun(const arc_world *world, const arc_emitter_options *given,
                        arc_source *source);

// control.c. The emitter with that id, in an idle world. Can return ARC_STALE_ID.
arc_status arc_find_source(const arc_world *world, arc_id id, arc_source **source);

// gun.c

// Fires the volleys that fall within the next `length` of time.
void arc_gun_fire(arc_emitters *emitters, arc_source *source, arc_ticks length);

// run/tick.c

// Runs one tick of every script.
void arc_runners_tick(arc_emitters *emitters);

// Ends its own scripts, and if `halts`, its bullets' too. Those are dropped by the next sweep, so
// that stopping many emitters takes one pass over the scripts.
void arc_runner_stop(arc_emitters *emitters, arc_source *source, bool halts);

// Drops the scripts and unborn bullets of the halted runners, and ends the runners with nothing
// left.
void arc_runners_sweep(arc_emitters *emitters);

// run/births.c

// Spawns the unborn bullets, at the end of the tick.
void arc_runners_give_birth(arc_emitters *emitters);

#endif
