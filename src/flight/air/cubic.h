// Hermite's cubic: the one with given values and slopes at 0 and at 1.
#ifndef ARC_FLIGHT_AIR_CUBIC_H
#define ARC_FLIGHT_AIR_CUBIC_H

#include "base/maths.h"

typedef struct arc_cubic {
    double terms[4]; // the constant first
} arc_cubic;

ARC_INLINE arc_cubic arc_cubic_between(double start, double start_slope, double end,
                                       double end_slope) {
    const double rise = end - start;
    return (arc_cubic){{start, start_slope, 3 * rise - 2 * start_slope - end_slope,
                        start_slope + end_slope - 2 * rise}};
}

ARC_INLINE double arc_cubic_at(const arc_cubic *cubic, double x) {
    return ARC_SUM_SERIES(cubic->terms, x);
}

// Where it has its minimum for a `sign` of 1, or its maximum for -1. It is 0 or 1 if that is not
// between them.
ARC_INLINE double arc_cubic_turn(const arc_cubic *cubic, double sign) {
    const double slope = sign * cubic->terms[1];
    const double bend = sign * cubic->terms[2];
    const double twist = sign * cubic->terms[3];
    const double discriminant = bend * bend - 3 * twist * slope;
    if (!(discriminant > 0) || (bend <= 0 && twist == 0)) {
        return 0;
    }
    const double root = arc_sqrt(discriminant); // each form is free of cancellation
    return arc_clamp(bend > 0 ? -slope / (bend + root) : (root - bend) / (3 * twist), 0, 1);
}

// A root between 0 and 1, at which the cubic has opposite signs.
ARC_INLINE double arc_cubic_root(const arc_cubic *cubic) {
    double low = 0;
    double width = 1;
    for (int i = 0; i < 32; i++) {
        width /= 2;
        low += (arc_cubic_at(cubic, low + width) < 0) == (cubic->terms[0] < 0) ? width : 0;
    }
    return low + width / 2;
}

#endif
