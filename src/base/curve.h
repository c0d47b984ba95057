// The exact solution of a = gravity - drag (v - wind). The acceleration keeps its direction and
// fades as e^(-drag t), so from any point of a flight
//
//     a(t) = a0 decay(t)        v(t) = v0 + a0 gain(t)        p(t) = p0 + v0 t + a0 drop(t)
//
// Without drag, decay is 1, gain is t and drop is t^2 / 2.
#ifndef ARC_BASE_CURVE_H
#define ARC_BASE_CURVE_H

#include "base/vector.h"

typedef struct arc_fade {
    double decay; // e^(-drag t)
    double gain;  // its integral from 0, which equals t - drag * drop
    double drop;  // the integral of that
} arc_fade;

// The closed forms cancel as x = drag t nears 0. drop = t^2 (1/2! - x/3! + x^2/4! - ...) does not.
#define ARC_FADE_SERIES_LIMIT 0.25
static const double arc_drop_terms[] = {
    1.0 / 2,     -1.0 / 6,      1.0 / 24,      -1.0 / 120,      1.0 / 720,       -1.0 / 5040,
    1.0 / 40320, -1.0 / 362880, 1.0 / 3628800, -1.0 / 39916800, 1.0 / 479001600, -1.0 / 6227020800};

arc_fade arc_fade_with_drag(double drag, double time);

ARC_INLINE arc_fade arc_fade_after(double drag, double time) {
    return drag == 0 ? (arc_fade){1, time, time * time / 2} : arc_fade_with_drag(drag, time);
}

// A flight from one instant on.
typedef struct arc_curve {
    dvec position, velocity, acceleration;
    double drag;
} arc_curve;

// The same flight, `time` later.
ARC_INLINE arc_curve arc_curve_after(const arc_curve *curve, double time) {
    const arc_fade fade = arc_fade_after(curve->drag, time);
    const dvec travel =
        dv_add_scaled(dv_scale(curve->velocity, time), curve->acceleration, fade.drop);
    return (arc_curve){dv_add(curve->position, travel),
                       dv_add_scaled(curve->velocity, curve->acceleration, fade.gain),
                       dv_scale(curve->acceleration, fade.decay), curve->drag};
}

// How far the flight can stray, within `duration`, from a point moving evenly between its ends.
ARC_INLINE double arc_curve_sag(const arc_curve *curve, double duration) {
    const dvec a = dv_abs(curve->acceleration);
    return (a.x + a.y + a.z) * duration * duration / 8;
}

#endif
