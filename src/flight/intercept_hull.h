// Proofs that a piece of an intercept's curve stays clear of a surface. The piece lies within the
// convex hull of a few points. A convex function is greatest at one of those, and so is least at
// one a tangent that lies under it. Both bounds tighten with the square of the piece's duration.
#ifndef ARC_FLIGHT_INTERCEPT_HULL_H
#define ARC_FLIGHT_INTERCEPT_HULL_H

#include "flight/intercept.h"

typedef struct arc_hull_point {
    dvec reach;
    double gain;
} arc_hull_point;

typedef enum arc_surface_kind {
    ARC_SURFACE_SPHERE, // the launches of one speed
    ARC_SURFACE_CONE,   // of one elevation; its inside is the narrow side
    ARC_SURFACE_PLANE,  // of one upward speed
    ARC_SURFACE_RING    // of one speed and one elevation; it has no inside
} arc_surface_kind;

typedef struct arc_surface {
    arc_surface_kind kind;
    dvec up;
    double speed;
    double sine, cosine; // of the elevation
} arc_surface;

typedef struct arc_hull {
    arc_hull_point points[16]; // the piece's two ends come first
    uint32_t count;
    double noise;
} arc_hull;

arc_surface arc_surface_at_elevation(arc_surface_kind kind, dvec up, double elevation,
                                     double speed);

// How far the target is outside the surface; negative inside.
double arc_surface_gap(const arc_surface *surface, const arc_moment *moment);

// How far rounding may have moved that gap.
ARC_INLINE double arc_gap_noise(const arc_surface *surface, const arc_moment *moment) {
    return moment->noise + ARC_DOUBLE_SLACK * arc_abs(surface->speed) * moment->flight.gain;
}

// Encloses the curve between two moments on one course.
void arc_hull_between(const arc_intercept *intercept, const arc_moment *early,
                      const arc_moment *late, arc_hull *hull);

// True only if the gap is, but for rounding, at least or at most `gap` throughout.
bool arc_hull_gap_at_least(const arc_hull *hull, const arc_surface *surface, double gap);
bool arc_hull_gap_at_most(const arc_hull *hull, const arc_surface *surface, double gap);

#endif
