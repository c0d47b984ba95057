// A trial is arena2d or arena3d with one feature turned on.
#ifndef BENCH_CLIFFS_TRIAL_H
#define BENCH_CLIFFS_TRIAL_H

#include "arena/arena.h"

typedef struct trial trial;

// What a trial's world is made from. `kind` points at `motion`.
typedef struct blueprint {
    arc_collider *colliders; // the boxes and then the spheres
    arc_kind kind;
    arc_motion motion;
    arc_steering steering;
} blueprint;

// One untimed step: the tracked projectiles on each side of it, and its events.
typedef struct observation {
    const arc_projectile *before, *after;
    arc_events events;
} observation;

// Any hook but the last may be null, for what plain bouncing points do.
typedef struct feature {
    const char *key, *meaning;
    uint32_t dimensions;
    double limit;
    void (*describe)(trial *t, blueprint *plan);
    void (*spawn)(trial *t);
    void (*step)(trial *t);
    void (*draw)(trial *t); // follows the step, and is timed in its place
    bool (*is_exercised)(const trial *t, const observation *seen);
} feature;

struct trial {
    const feature *tried;
    arena field;
    arc_world *world;
    uint32_t kind;
    uint32_t steps;   // so far
    uint32_t bounces; // in the last step
    arc_id *colliders;
    arc_move *moves; // room for one for each collider
    arc_id *tracked; // the projectiles that an observation reads
    uint32_t tracked_count;
    arc_id distant_collider;
    void *buffer;   // the feature's own; freed with the trial
    uint32_t casts; // that the host was asked for in the last step
};

// Builds the world, and warms it up.
trial *trial_create(const feature *tried, const arena *field, arc_isa isa);
void trial_destroy(trial *t);

// The CPU time for one projectile's step, in nanoseconds, over a few steps.
double trial_time(trial *t);

// Takes one more step, and ends the program unless that shows the feature at work.
void trial_check(trial *t);

// For the hooks. The first spawns tracked projectiles, and the second steps and reads the events.
void trial_spawn(trial *t, const arc_launch *launches, uint32_t count,
                 const arc_settings *settings);
void trial_step(trial *t);

// The share of the tracked projectiles, or of the bounces off obstacles, that pass a test.
double share_of_projectiles(const trial *t, const observation *seen,
                            bool (*test)(const trial *t, const arc_projectile *before,
                                         const arc_projectile *after));
double share_of_bounces(const trial *t, const observation *seen,
                        bool (*test)(const trial *t, const arc_event *bounce));

uint32_t count_obstacle_events(const observation *seen, arc_event_type type);

// flight.c
extern const feature plain_2d_feature, plain_3d_feature, drag_feature, short_lives_feature;

// colliders.c
extern const feature moving_feature, turning_feature, piercing_feature, sensing_feature,
    polygons_feature;

// settings.c
extern const feature ignoring_feature, own_radius_feature, own_time_scale_feature,
    own_target_feature;

// floor.c
extern const feature sliding_feature, resting_feature, stuck_feature;

// host.c
extern const feature host_casts_feature, transforms_2d_feature, transforms_3d_feature;

#endif
