#include "step_times.h"

#include <math.h>
#include <stdlib.h>
#if defined(__GLIBC__)
#include <malloc.h>
#endif

#define MOST_MEDIANS 5
#define HARMLESS_MS 2

step_times step_times_create(uint32_t count) {
    const step_times times = {allocate_zeroed(count, sizeof(double)), count};
    for (uint32_t i = 0; i < count; i++) {
        times.least_ns[i] = INFINITY;
    }
    return times;
}

void release_free_pages(void) {
#if defined(__GLIBC__)
    malloc_trim(0);
#endif
}

void step_times_record(step_times *times, uint32_t step, double ns) {
    times->least_ns[step] = fmin(times->least_ns[step], ns);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

step_summary step_times_finish(step_times *times) {
    double *sorted = times->least_ns;
    qsort(sorted, times->count, sizeof *sorted, by_value);
    step_summary summary = {.median = sorted[times->count / 2] / 1e6,
                            .p99 = sorted[times->count * 99 / 100] / 1e6,
                            .worst = sorted[times->count - 1] / 1e6};
    summary.limit = fmax(MOST_MEDIANS * summary.median, HARMLESS_MS);
    free(sorted);
    return summary;
}
