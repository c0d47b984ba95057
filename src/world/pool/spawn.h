// Spawning and changing projectiles from within the library, where the input is already checked.
#ifndef ARC_WORLD_SPAWN_H
#define ARC_WORLD_SPAWN_H

#include "world/world.h"

// Checks `given`, which may be null, and copies it at its full size.
arc_status arc_settings_read(const arc_settings *given, uint32_t dimensions,
                             arc_settings *settings);

// Writes the fields of an extra that settings decide, and returns the flags that go with them.
uint32_t arc_settings_apply(const arc_settings *settings, arc_extra *extra);

arc_status arc_launch_check(const arc_launch *launch, uint32_t dimensions);

// Appends projectiles to a pool that has room for them. `ids` may be null.
void arc_pool_launch(arc_pool *pool, const arc_launch *launches, uint32_t count,
                     const arc_settings *settings, arc_id *ids);

// arc_world_spawn without its checks of the input, so mid-step too. `settings` is at full size.
arc_status arc_world_launch(arc_world *world, arc_pool *pool, const arc_launch *launches,
                            uint32_t count, const arc_settings *settings, arc_id *ids);

// Sets a velocity, and frees the projectile if it is resting or stuck.
void arc_redirect_at(arc_pool_slot slot, uint32_t dimensions, arc_vec3 velocity);

ARC_INLINE void arc_world_vacate(arc_world *world, arc_pool *pool, arc_pool_slot slot) {
    arc_vacate(slot);
    pool->live--;
    world->live--;
}

#endif
