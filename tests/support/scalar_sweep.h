// Conservative advancement in plain scalar code, with distance functions of its own: an oracle for
// the library's time-of-impact kernel.
#ifndef TESTS_SUPPORT_SCALAR_SWEEP_H
#define TESTS_SUPPORT_SCALAR_SWEEP_H

#include "base/curve.h"
#include "collision/narrow_phase/separation.h"

// As the columns of the same names in time_of_impact.h.
typedef struct scalar_sweep {
    arc_curve path;
    dvec axis;
    double angle, reach, tolerance, overlap_depth;
} scalar_sweep;

typedef enum scalar_outcome {
    MISSES,
    TOUCHES,
    OVERLAPS,
    STALLS
} scalar_outcome;

typedef struct scalar_contact {
    scalar_outcome outcome;
    double fraction;
    arc_separation separation;
} scalar_contact;

scalar_contact sweep_scalar(const arc_primitive *primitive, const scalar_sweep *sweep);

#endif
