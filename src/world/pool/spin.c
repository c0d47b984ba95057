// Reading and changing the spin of live projectiles.
#include "arcshot/spin.h"

#include "base/check.h"
#include "base/float_mode.h"
#include "flight/air/options.h"
#include "world/pool/spawn.h"

arc_status arc_world_read_spin(const arc_world *world, const arc_id *ids, uint32_t count,
                               arc_vec3 *spins) {
    ARC_TRY(spins || !count ? arc_check_projectile_ids(world, ids, count) : ARC_NULL_POINTER);
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool *pool = arc_world_pool_of(world, ids[i]);
        spins[i] = arc_spin_at(pool, arc_pool_find(pool, ids[i]));
    }
    return ARC_OK;
}

ARC_OUT_OF_LINE arc_status set_spins(arc_world *world, const arc_id *ids, const arc_vec3 *spins,
                                     uint32_t count) {
    ARC_TRY(spins || !count ? arc_check_projectile_ids(world, ids, count) : ARC_NULL_POINTER);
    for (uint32_t i = 0; i < count; i++) {
        ARC_TRY(arc_check_vector(arc_flatten_spin(spins[i], world->scene.dimensions)));
        ARC_TRY(arc_world_make_room(world, arc_world_pool_of(world, ids[i]), 0, ARC_SPIN_COLUMNS));
    }
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = arc_pool_find(arc_world_pool_of(world, ids[i]), ids[i]);
        const uint32_t flags = arc_record_at(slot)->flags;
        *arc_spin_in(ARC_COLUMN_SPIN, slot) = arc_flatten_spin(spins[i], world->scene.dimensions);
        arc_set_flags_at(slot,
                         flags & ARC_IS_RESTING ? flags - ARC_IS_RESTING + ARC_IN_CONTACT : flags);
    }
    return ARC_OK;
}

arc_status arc_world_set_spin(arc_world *world, const arc_id *ids, const arc_vec3 *spins,
                              uint32_t count) {
    ARC_RETURN_IN_DEFAULT_MODE(set_spins(world, ids, spins, count));
}
