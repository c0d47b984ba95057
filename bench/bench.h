// What a workload is. To add one, write a file in workloads/ and name it in workloads.def.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "arcshot/arcshot.h"

#define MAX_CONTENDERS 10
#define FULL_TURN 6.2831853f

// The work that one run did.
typedef struct tally {
    uint64_t items; // projectile-steps, or whatever the time is divided by
    uint64_t hits;  // or whatever else shows that all contenders did the same work
} tally;

// Arcshot or a peer. Only `run` is timed, and each run goes on from where the last one ended.
typedef struct contender {
    const char *name;
    void *(*prepare)(const void *input, arc_isa isa);
    tally (*run)(void *state);
    void (*release)(void *state);
} contender;

typedef struct workload {
    const char *name;
    const char *summary;
    void *(*create_input)(void);
    void (*destroy_input)(void *input);
    const contender *contenders[MAX_CONTENDERS]; // Arcshot first, then its peers
} workload;

#define MAX_FIGURES 32
#define NO_LIMIT 0

typedef struct figure {
    const char *key; // in the JSON
    double value;
    const char *meaning;
    double limit; // the most that it should be, or NO_LIMIT; passing it does not fail the run
} figure;

// Measurements that have no peer. `measure` returns how many figures it wrote.
typedef struct report {
    const char *name;
    const char *summary;
    uint32_t (*measure)(arc_isa isa, figure figures[MAX_FIGURES]);
} report;

#define WORKLOAD(name) extern const workload name##_workload;
#define REPORT(name) extern const report name##_report;
#include "workloads.def"
#undef WORKLOAD
#undef REPORT

double now_in_ns(void);

// This thread's CPU time, which stands still while another has the core.
double cpu_time_in_ns(void);

// Ends the program with "cannot WHAT", and the reason unless that is null.
_Noreturn void give_up(const char *what, const char *reason);

static inline void require(bool condition, const char *what) {
    if (!condition) {
        give_up(what, NULL);
    }
}

static inline void require_ok(arc_status status, const char *what) {
    if (status != ARC_OK) {
        give_up(what, arc_status_text(status));
    }
}

arc_world_options world_options_for(arc_isa isa);

// Reads the last step's events, and counts those of one type.
uint32_t count_events(const arc_world *world, arc_event_type type);

// Never null.
void *allocate_zeroed(size_t count, size_t size);

typedef struct memory_use {
    size_t held, peak; // bytes
} memory_use;

// malloc and free, counted in `use`.
arc_allocator counting_allocator(memory_use *use);

// Moves `seed` on. Call it in separate statements: C does not order arguments.
float random_float(uint64_t *seed, float low, float high);

// From 0 to `count` - 1.
uint32_t random_index(uint64_t *seed, uint32_t count);

#endif
