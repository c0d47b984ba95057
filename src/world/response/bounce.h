// The bounce rule, and the slide that a run of ever smaller bounces ends in.
#ifndef ARC_FLIGHT_BOUNCE_H
#define ARC_FLIGHT_BOUNCE_H

#include "flight/motion.h"

// A hop that takes less than this to peak is not flown, in seconds.
#define ARC_BRIEFEST_RISE 1e-3

// A closing speed below this share of the speed is only rounding.
#define ARC_LEAST_CLOSING 0x1p-20

typedef struct arc_grip {
    double restitution, friction;
} arc_grip;

// The surfaces that a projectile is sliding on.
typedef struct arc_footing {
    dvec normals[3];
    uint32_t count;
} arc_footing;

// A meeting with a surface. Velocities are relative to it.
typedef struct arc_impact {
    dvec normal;
    dvec pull;      // gravity and wind
    double spacing; // of floats hereabouts: a hop of a few of these cannot be flown
} arc_impact;

// Turns `velocity` away from the surface and brings `footing` up to date. Returns true for a
// bounce, and false for a touch too slight to report: one that only keeps a slide on its surface.
bool arc_bounce(const arc_grip *grip, const arc_impact *impact, dvec *velocity,
                arc_footing *footing);

// The acceleration with which `free` goes on for `duration`, held up by `footing` and slowed by its
// friction.
dvec arc_slide_acceleration(const arc_grip *grip, const arc_footing *footing, const arc_curve *free,
                            double duration);

#endif
