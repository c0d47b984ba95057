// Finds a run's slow steps. The same run is repeated and each step keeps its least time, so a step
// counts as slow only if it is slow every time.
#ifndef BENCH_STEP_TIMES_H
#define BENCH_STEP_TIMES_H

#include "bench.h"

#define STEP_REPEATS 3

typedef struct step_times {
    double *least_ns;
    uint32_t count;
} step_times;

// In milliseconds.
typedef struct step_summary {
    double median, p99, worst;
    double limit; // for the worst: 5 times the median, or 2 ms where that is more
} step_summary;

step_times step_times_create(uint32_t count);

// Call this before each repeat. It gives freed pages back to the system, so that a later repeat
// pays for the same page faults as the first.
void release_free_pages(void);

void step_times_record(step_times *times, uint32_t step, double ns);

// Frees the times.
step_summary step_times_finish(step_times *times);

#endif
