// A ceiling is a plane that lies over a square of a level heightfield and a border round it. A long
// segment that stays above the one under its midpoint needs no look at the cells that it crosses.
#ifndef ARC_COLLISION_CEILINGS_H
#define ARC_COLLISION_CEILINGS_H

#include "collision/shapes/geometry.h"

// It is measured from the first corner of its square, in cells.
typedef struct arc_ceiling {
    float height, slopes[2], unused;
} arc_ceiling;

typedef struct arc_ceiling_layout {
    uint32_t side, border;  // in cells
    uint32_t columns, rows; // 0 if the segments are too short to gain
} arc_ceiling_layout;

// For segments that reach about `travel` from their midpoints.
arc_ceiling_layout arc_lay_out_ceilings(const arc_stored_geometry *field, double travel);

// `ceilings` has room for one row.
void arc_fit_ceilings(const arc_stored_geometry *field, const arc_ceiling_layout *layout,
                      uint32_t row, arc_ceiling *ceilings);

#endif
