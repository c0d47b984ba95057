#include "growth/growth.h"

double time_world_steps(arc_world *world, uint32_t steps, arc_event_type expected) {
    const double start = cpu_time_in_ns();
    uint32_t seen = 0;
    for (uint32_t i = 0; i < steps; i++) {
        require_ok(arc_world_step(world, ARENA_STEP), "step");
        seen += count_events(world, expected);
    }
    const double ns = cpu_time_in_ns() - start;
    require(seen > 0, "see the events that the job should raise");
    return ns;
}
