// The standard drag tables.
#ifndef ARC_FLIGHT_DRAG_TABLES_H
#define ARC_FLIGHT_DRAG_TABLES_H

#include "arcshot/air.h"

typedef struct arc_drag_rows {
    const arc_drag_point *points;
    uint32_t count; // 0 for a coefficient that is always 1
} arc_drag_rows;

// `air` has been checked.
arc_drag_rows arc_drag_rows_of(const arc_air *air);

#endif
