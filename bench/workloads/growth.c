// How time and memory grow for ten times the job. The two sizes take turns, and the best time of
// each counts. Memory is the most that the library held at once.
#include <math.h>

#include "growth/growth.h"

#define TURNS 15
#define FACTOR 10
#define MOST_GROWTH 12
#define MOST_SMALL_WORLD_KB 150

typedef struct subject {
    growth_job *job;
    uint32_t count; // in the smaller job
    const char *time_key, *memory_key, *meaning;
} subject;

#define SUBJECT(key, job, count, larger)                                                           \
    {job, count, key "_time", key "_memory", "times the time for " larger}

static const subject subjects[] = {
    SUBJECT("projectiles", time_projectiles, 20000, "200,000 projectiles"),
    SUBJECT("still_colliders", time_still_colliders, 2000, "20,000 still colliders"),
    SUBJECT("moving_colliders", time_moving_colliders, 2000, "20,000 moving colliders"),
    SUBJECT("planes", time_planes, 10, "100 planes"),
    SUBJECT("kinds", time_kinds, 100, "1,000 kinds of 100 projectiles"),
    SUBJECT("emitters", time_running_emitters, 1000, "10,000 running emitters"),
    SUBJECT("stopping", time_stopping_emitters, 500, "stopping 5,000 emitters with their bullets"),
    SUBJECT("worlds", time_worlds, 50, "500 worlds of ten projectiles"),
    SUBJECT("queries", time_area_queries, 100, "1,000 area queries among 100,000 projectiles"),
};

#define SUBJECT_COUNT (sizeof subjects / sizeof subjects[0])
_Static_assert(2 * SUBJECT_COUNT + 4 <= MAX_FIGURES, "the figures fit");

static void compare_sizes(const subject *grown, arc_isa isa, figure figures[2]) {
    double best[2] = {INFINITY, INFINITY};
    memory_use use[2] = {0};
    for (int turn = 0; turn < TURNS; turn++) {
        for (int large = 0; large < 2; large++) {
            const arc_allocator counting = counting_allocator(&use[large]);
            arc_world_options options = world_options_for(isa);
            options.allocator = &counting;
            release_free_pages();
            best[large] =
                fmin(best[large], grown->job(grown->count * (large ? FACTOR : 1), &options));
        }
    }
    figures[0] = (figure){grown->time_key, best[1] / best[0], grown->meaning, MOST_GROWTH};
    figures[1] = (figure){grown->memory_key, (double)use[1].peak / (double)use[0].peak,
                          "times the memory", MOST_GROWTH};
}

static uint32_t measure(arc_isa isa, figure figures[MAX_FIGURES]) {
    uint32_t count = 0;
    for (size_t i = 0; i < SUBJECT_COUNT; i++, count += 2) {
        compare_sizes(&subjects[i], isa, &figures[count]);
    }
    figures[count++] = (figure){"small_world_kb", (double)measure_small_world(isa) / 1e3,
                                "KB held by a world of ten projectiles", MOST_SMALL_WORLD_KB};
    const step_summary level = time_large_level(isa);
    figures[count++] =
        (figure){"level_median_ms", level.median,
                 "ms for the median step of 10,000 projectiles over a million triangles", NO_LIMIT};
    figures[count++] =
        (figure){"level_worst_ms", level.worst, "ms for the worst after the first", level.limit};
    figures[count++] = (figure){"level_worst", level.worst / level.median, "times the median",
                                level.limit / level.median};
    return count;
}

const report growth_report = {
    "growth",
    "each job against a tenth of it, a small world's memory, and a large level's worst step",
    measure};
