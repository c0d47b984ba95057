// A projectile's extra: all that a snapshot holds of it besides its record, position and velocity.
// docs/snapshots.md gives the layout.
#ifndef ARC_WORLD_EXTRA_STATE_H
#define ARC_WORLD_EXTRA_STATE_H

#include "base/bytes.h"
#include "world/pool/pool.h"

// Bounces off moving colliders can take a velocity past what a caller may give, and a point of a
// turned collider is further from its centre than any coordinate of it.
#define ARC_MOST_SAVED_MAGNITUDE 1e24f

// Puts the projectile's extra, if it has one, and returns its flags as they are saved.
uint32_t arc_put_extra(arc_writer *writer, const arc_pool *pool, arc_pool_slot slot);

// Checks saved flags, and any extra that they announce. It adds the columns that those need to the
// pool's `columns`. False if no world would have written them.
bool arc_check_extra(arc_reader *reader, arc_pool *saved, uint32_t flags);

// Gives a projectile those flags and that extra. Its slot holds its kind's values so far.
void arc_restore_extra(arc_reader *reader, arc_pool *pool, arc_pool_slot slot, uint32_t flags);

#endif
