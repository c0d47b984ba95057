// Jobs that can be made larger, to see how their time and memory grow.
#ifndef BENCH_GROWTH_GROWTH_H
#define BENCH_GROWTH_GROWTH_H

#include "arena/arena.h"
#include "step_times.h"

// Builds a job with `count` of the thing that grows, runs it and frees it. Every world is made with
// `options`. Returns the CPU time of the part that is judged, in nanoseconds.
typedef double growth_job(uint32_t count, const arc_world_options *options);

// Takes the steps and reads their events, of which some must be of type `expected`. Returns the
// time.
double time_world_steps(arc_world *world, uint32_t steps, arc_event_type expected);

// scenes.c
growth_job time_still_colliders, time_moving_colliders, time_planes;

// pools.c
growth_job time_projectiles, time_kinds, time_area_queries;

// emitters.c
growth_job time_running_emitters, time_stopping_emitters;

// worlds.c
growth_job time_worlds;

// The bytes that a world of ten projectiles holds after a second.
size_t measure_small_world(arc_isa isa);

// level.c: the steps after the first, for 10,000 projectiles over a million triangles.
step_summary time_large_level(arc_isa isa);

#endif
