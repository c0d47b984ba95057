// A kind's rules as words of a snapshot. docs/snapshots.md gives the layout.
#ifndef ARC_WORLD_KIND_STATE_H
#define ARC_WORLD_KIND_STATE_H

#include "base/bytes.h"
#include "world/kind.h"

void arc_put_rules(arc_writer *writer, const arc_rules *rules);

// Can return ARC_CORRUPT.
arc_status arc_get_rules(arc_reader *reader, uint32_t dimensions, arc_rules *rules);

#endif
