// Directions that are spread evenly, for a search to start from.
#ifndef ARC_FLIGHT_SPREAD_DIRECTIONS_H
#define ARC_FLIGHT_SPREAD_DIRECTIONS_H

#include "base/vector.h"

#define ARC_GOLDEN_ANGLE 2.399963229728653

// One of `count`, round the circle in 2D, or over the sphere as a Fibonacci lattice.
ARC_INLINE dvec arc_spread_direction(uint32_t dimensions, uint32_t index, uint32_t count) {
    const bool is_flat = dimensions == 2;
    const double z = is_flat ? 0 : 1 - (2 * index + 1.0) / count;
    double sine;
    double cosine;
    arc_sin_cos(index * (is_flat ? 2 * ARC_PI / count : ARC_GOLDEN_ANGLE), &sine, &cosine);
    const double across = arc_sqrt(1 - z * z);
    return (dvec){across * cosine, across * sine, z};
}

#endif
