// Restoring a world, for the layer that knows what may attach to one.
#ifndef ARC_WORLD_SNAPSHOT_H
#define ARC_WORLD_SNAPSHOT_H

#include "arcshot/snapshot.h"
#include "world/hooks.h"

// arc_world_restore. It calls `attach` if the snapshot has an
// attachment's state.
arc_status arc_restore_snapshot(arc_world *world, const uint8_t *bytes, uint32_t size,
                                arc_attacher *attach);

#endif
