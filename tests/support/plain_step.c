#include "support/plain_step.h"

#include "world/world.h"

static arc_events step_with_no_grid(arc_world *world, double dt, uint32_t flags) {
    for (const arc_pool *pool = world->pools; pool < world->pools + world->pool_count; pool++) {
        for (uint32_t b = 0; b < pool->block_count; b++) {
            pool->blocks[b]->asleep = (arc_bitset){{0}};
        }
    }
    arc_events events;
    assert_ok(arc_world_begin(world, dt, flags));
    world->grid.overwhelmed = true;
    for (uint32_t tasks = flags; tasks;) {
        assert_ok(arc_world_next_round(world, &tasks));
        for (uint32_t task = 0; task < tasks; task++) {
            assert_ok(arc_world_run_task(world, task));
        }
    }
    assert_ok(arc_world_end(world));
    assert_ok(arc_world_events(world, &events));
    return events;
}

arc_events step_plainly(arc_world *world, double dt) { return step_with_no_grid(world, dt, 0); }

// A step that asks the host uses no table, and this host has nothing to hit.
arc_events step_by_solvers(arc_world *world, double dt) {
    return step_with_no_grid(world, dt, ARC_STEP_HOST_CASTS);
}

bool used_grid(const arc_world *world) { return world->grid.has_cells && !world->grid.overwhelmed; }

uint32_t count_asleep(const arc_world *world) {
    uint32_t count = 0;
    for (const arc_pool *pool = world->pools; pool < world->pools + world->pool_count; pool++) {
        for (uint32_t b = 0; b < pool->block_count; b++) {
            ARC_EACH_BIT (index, &pool->blocks[b]->asleep) {
                count += arc_bit_is_set(&pool->blocks[b]->alive, index);
            }
        }
    }
    return count;
}
