// A host may answer a cast that starts close to a surface with an overlap that has no real normal.
// A bounce needs one, so the cast is made again from starts that are further and further away: off
// the surfaces, back along the way, and on along it, in turn.
#ifndef ARC_WORLD_HOST_ESCAPE_H
#define ARC_WORLD_HOST_ESCAPE_H

#include "world/host/planes.h"

// A few millimetres, in any unit: how far the pull takes a projectile in 30 ms, or with no pull,
// how far it flies in 1. Once a host that states no skin has reported an overlap with a collider
// that a projectile bounces off, the projectile keeps this skin for the rest of its life.
ARC_INLINE double arc_thick_skin(dvec pull, dvec velocity) {
    return dv_is_zero(pull) ? dv_length(velocity) * 1e-3 : dv_length(pull) * 0.03 * 0.03 / 2;
}

typedef struct arc_host_escape {
    dvec shift;     // of the cast's start
    bool is_lift;   // it is off the surfaces, rather than along the way
    uint32_t tries; // so far
} arc_host_escape;

// Chooses the next start for a cast along `way`. False, with no shift, once none is left.
bool arc_try_next_escape(arc_host_escape *escape, const arc_host_planes *planes, dvec pull,
                         dvec way, double skin);

#endif
