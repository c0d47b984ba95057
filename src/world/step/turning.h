// The spin of a block's projectiles from one slice to the next, and how far it has turned them.
#ifndef ARC_WORLD_TURNING_H
#define ARC_WORLD_TURNING_H

#include "world/step/context.h"

// These are for a pool that spins. Between them, the slice writes the next spins alone.
void arc_begin_turning(const arc_step_context *context, arc_block *block);
void arc_end_turning(const arc_step_context *context, arc_block *block);

// `orientation` after that `spin` has turned it for a `time`, which may be negative.
ARC_INLINE dquat arc_turned_by(dquat orientation, dvec spin, double time) {
    return dq_multiply(
        dq_about(dv_unit_or(spin, dv_zero()), arc_clamp(dv_length(spin) * time, -1e6, 1e6)),
        orientation);
}

#endif
