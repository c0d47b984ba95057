#include "support/plain_step.h"

#include "world/world.h"

arc_events step_plainly(arc_world *world, double dt) {
    for (const arc_pool *pool = world->pools; pool < world->pools + world->pool_count; pool++) {
        for (uint32_t b = 0; b < pool->block_count; b++) {
            pool->blocks[b]->asleep = (arc_bitset){{0}};
        }
    }
    arc_events events;
    assert_ok(arc_world_begin(world, dt, 0));
    world->grid.overwhelmed = true;
    assert_ok(arc_world_end(world));
    assert_ok(arc_world_events(world, &events));
    return events;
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
