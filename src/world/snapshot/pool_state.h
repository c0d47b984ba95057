// A world's kinds and projectiles as a section of a snapshot. docs/snapshots.md gives the layout.
#ifndef ARC_WORLD_POOL_STATE_H
#define ARC_WORLD_POOL_STATE_H

#include "world/world.h"

void arc_pools_save_state(const arc_world *world, arc_writer *writer);

// Checks the section and sets aside the memory that restoring it needs, changing nothing that
// shows.
arc_status arc_pools_check_state(arc_world *world, arc_reader reader, uint32_t *kind_count);

void arc_pools_restore_state(arc_world *world, arc_reader reader);

#endif
