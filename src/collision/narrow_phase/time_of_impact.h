// The time of impact of spheres on curved paths with convex primitives: one kernel, for a single
// pair or for a batch of one type.
#ifndef ARC_COLLISION_TIME_OF_IMPACT_H
#define ARC_COLLISION_TIME_OF_IMPACT_H

#include "collision/narrow_phase/separation.h"

// The numbers of one pair, in the frame that its primitive has at the start. Time runs from 0 to 1.
// Each is a column of a batch, or an element of an array for a single pair.
enum arc_toi_column {
    ARC_TOI_POSITION = 0, // the path, as an arc_curve
    ARC_TOI_VELOCITY = 3,
    ARC_TOI_ACCELERATION = 6,
    ARC_TOI_DRAG = 9,
    ARC_TOI_REACH = 10,         // contact is at this distance from the primitive,
    ARC_TOI_TOLERANCE = 11,     // give or take this
    ARC_TOI_OVERLAP_DEPTH = 12, // a deeper start is a contact, whichever way the path leads
    ARC_TOI_ANGLE = 13,         // by which the primitive turns meanwhile,
    ARC_TOI_AXIS = 14,          // about this
    ARC_TOI_CORNERS = 17,       // its `a`, `b` and `c`

    // The results.
    ARC_TOI_FRACTION = 26,
    ARC_TOI_DISTANCE = 27,
    ARC_TOI_NORMAL = 28,
    ARC_TOI_LEVEL = 31, // the kernel's own
    ARC_TOI_COLUMNS = 32
};

#define ARC_TOI_BATCH 32u

// A start within this many tolerances of the primitive itself may be on either side of it.
#define ARC_AMBIGUOUS_START 16

typedef struct arc_toi_job {
    double *columns;
    size_t stride; // from one column to the next
    const arc_stored_geometry **polygons;
    uint32_t count; // at most ARC_TOI_BATCH, and the columns have room for whole vectors
    arc_primitive_type type;
    uint32_t dimensions;
    bool straight;     // all are spheres on straight paths, which have a closed form
    bool drags, turns; // some do; if none turns, the angles and axes are not read
    bool is_padded;    // the lanes after the last pair hold sound numbers already
    double limit;      // a later contact is of no interest

    // A bit for each pair. One in none of the first three misses.
    uint32_t touched, overlapped;
    uint32_t stalled; // its path hugs the surface; it is clear as far as its fraction
    uint32_t on_edge, ambiguous;
} arc_toi_job;

// A pair's result depends on neither the others nor `isa`. A single pair takes ARC_ISA_SCALAR.
void arc_time_of_impact(arc_toi_job *job, arc_isa isa);

ARC_INLINE void arc_toi_put(double *pair, size_t stride, size_t column, dvec v) {
    pair[column * stride] = v.x;
    pair[(column + 1) * stride] = v.y;
    pair[(column + 2) * stride] = v.z;
}

ARC_INLINE dvec arc_toi_get(const double *pair, size_t stride, size_t column) {
    return (dvec){pair[column * stride], pair[(column + 1) * stride], pair[(column + 2) * stride]};
}

ARC_INLINE void arc_toi_put_primitive(double *pair, size_t stride, const arc_primitive *primitive) {
    arc_put_corners(pair + ARC_TOI_CORNERS * stride, stride, primitive);
}

#endif
