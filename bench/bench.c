#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double read_clock(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double now_in_ns(void) { return read_clock(CLOCK_MONOTONIC); }
double cpu_time_in_ns(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

void give_up(const char *what, const char *reason) {
    fprintf(stderr, "arcshot-bench: cannot %s%s%s\n", what, reason ? ": " : "",
            reason ? reason : "");
    exit(EXIT_FAILURE);
}

void *allocate_zeroed(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    require(memory != NULL, "allocate memory");
    return memory;
}

static void *allocate_counted(void *context, size_t size) {
    memory_use *use = context;
    use->held += size;
    use->peak = use->held > use->peak ? use->held : use->peak;
    return malloc(size);
}

static void release_counted(void *context, void *memory, size_t size) {
    memory_use *use = context;
    use->held -= size;
    free(memory);
}

arc_allocator counting_allocator(memory_use *use) {
    return (arc_allocator){
        .allocate = allocate_counted, .release = release_counted, .context = use};
}

float random_float(uint64_t *seed, float low, float high) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * ((float)(*seed >> 40) * 0x1p-24f);
}

uint32_t random_index(uint64_t *seed, uint32_t count) {
    return (uint32_t)((double)random_float(seed, 0, 1) * count);
}

arc_world_options world_options_for(arc_isa isa) {
    arc_world_options options;
    require_ok(arc_world_options_init(&options, sizeof options), "describe the world");
    options.isa = isa;
    return options;
}

uint32_t count_events(const arc_world *world, arc_event_type type) {
    arc_events events;
    require_ok(arc_world_events(world, &events), "read the events");
    uint32_t count = 0;
    for (uint32_t i = 0; i < events.count; i++) {
        count += events.items[i].type == type;
    }
    return count;
}
