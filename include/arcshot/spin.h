// The spin of live projectiles, in radians a second about the world's axes; in 2D, about z. It
// starts as that of the kind's air, or of the spawn's settings. Air turns it into lift, and if the
// kind has an `inertia`, friction trades it for speed.
#ifndef ARCSHOT_SPIN_H
#define ARCSHOT_SPIN_H

#include "arcshot/world.h"

ARC_BEGIN_DECLARATIONS

// Gives each one's spin. Can return ARC_STALE_ID.
ARC_API arc_status arc_world_read_spin(const arc_world *world, const arc_id *ids, uint32_t count,
                                       arc_vec3 *spins);

// Gives each a new spin, which wakes one that is resting. Can return ARC_STALE_ID or
// ARC_OUT_OF_MEMORY.
ARC_API arc_status arc_world_set_spin(arc_world *world, const arc_id *ids, const arc_vec3 *spins,
                                      uint32_t count);

ARC_END_DECLARATIONS

#endif
