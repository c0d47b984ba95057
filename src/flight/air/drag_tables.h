// The standard drag tables.
#ifndef ARC_FLIGHT_DRAG_TABLES_H
#define ARC_FLIGHT_DRAG_TABLES_H

#include "arcshot/air.h"
#include "base/platform.h"

typedef struct arc_drag_rows {
    const arc_drag_point *points;
    uint32_t count; // 0 for a coefficient that is always 1
} arc_drag_rows;

// The last row at or below that Mach number, or else the first.
ARC_INLINE uint32_t arc_drag_row_at(arc_drag_rows table, double mach) {
    uint32_t low = 0;
    for (uint32_t left = table.count; left > 1; left -= left / 2) {
        low += (double)table.points[low + left / 2].mach <= mach ? left / 2 : 0;
    }
    return low;
}

// `air` has been checked.
arc_drag_rows arc_drag_rows_of(const arc_air *air);

#endif
