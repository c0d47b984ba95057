// What each feature costs, as a multiple of plain bouncing points in the same arena. The trials
// take turns, and the best turn of each counts. Each is checked before the first turn and after the
// last.
#include <math.h>

#include "cliffs/trial.h"

#define TURNS 5
#define PLAIN_TRIALS 2

static const feature *const features[] = {
    &plain_2d_feature,    &plain_3d_feature,      &drag_feature,          &ignoring_feature,
    &short_lives_feature, &moving_feature,        &turning_feature,       &piercing_feature,
    &sensing_feature,     &polygons_feature,      &own_radius_feature,    &own_time_scale_feature,
    &own_target_feature,  &host_casts_feature,    &sliding_feature,       &resting_feature,
    &stuck_feature,       &transforms_2d_feature, &transforms_3d_feature,
};

#define FEATURE_COUNT (sizeof features / sizeof features[0])
_Static_assert(FEATURE_COUNT <= MAX_FIGURES, "each feature has a figure");

static uint32_t measure(arc_isa isa, figure figures[MAX_FIGURES]) {
    arena_plan flat = arena_plan_2d;
    flat.most_sphere_speed = 5; // for the one trial that moves them
    arena *fields[PLAIN_TRIALS] = {arena_create(&flat), arena_create(&arena_plan_3d)};
    trial *trials[FEATURE_COUNT];
    double best[FEATURE_COUNT];
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        trials[i] = trial_create(features[i], fields[features[i]->dimensions - 2], isa);
        trial_check(trials[i]);
        best[i] = INFINITY;
    }
    for (int turn = 0; turn < TURNS; turn++) {
        for (size_t i = 0; i < FEATURE_COUNT; i++) {
            best[i] = fmin(best[i], trial_time(trials[i]));
        }
    }
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const feature *tried = features[i];
        const double unit = i < PLAIN_TRIALS ? 1 : best[tried->dimensions - 2];
        figures[i] = (figure){tried->key, best[i] / unit, tried->meaning, tried->limit};
        trial_check(trials[i]);
        trial_destroy(trials[i]);
    }
    arena_destroy(fields[0]);
    arena_destroy(fields[1]);
    return FEATURE_COUNT;
}

const report cliffs_report = {
    "cliffs", "what each feature costs, against 100,000 plain bouncing points", measure};
