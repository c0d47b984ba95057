// The whole problem of aiming: any target, any integrator and a moving shooter. A launcher's
// velocity v hits at time t if v gain(t) = reach(t), where
//
//     reach(t) = target(t) - inherited gain(t) - pull drop(t)
//
// So the point (reach, gain) draws a curve as time passes, and each way of aiming asks where that
// curve crosses a surface, or comes nearest to it.
#ifndef ARC_FLIGHT_INTERCEPT_H
#define ARC_FLIGHT_INTERCEPT_H

#include "flight/aim.h"
#include "flight/integrator.h"

typedef struct arc_intercept {
    arc_aim aim;
    arc_stepper stepper;
    dvec offset;       // from the start to the target, at the launch
    dvec up;           // zero without gravity
    arc_motion motion; // `stepper` has all of it but its air and fields
} arc_intercept;

// A stretch of the target's way, over which its acceleration is all that turns it.
typedef struct arc_course {
    double start, end;
    dvec offset, velocity; // of its walk along the road, at `start`
    uint32_t waypoint;     // the one that it is walking to
} arc_course;

// The intercept at one flight time.
typedef struct arc_moment {
    double time;
    dvec target; // from the start
    dvec reach;
    arc_affine flight;
    double noise; // how far rounding may have moved `reach`
} arc_moment;

// No limits, and a still target at the start.
extern const arc_aim arc_default_aim;

// Checks the caller's structs and copies them.
arc_status arc_intercept_read(const arc_aim *aim, const arc_motion *motion,
                              arc_intercept *intercept);

arc_course arc_first_course(const arc_intercept *intercept);

// Moves `course` on to the next one, or returns false if it lasts to the longest flight.
bool arc_next_course(const arc_intercept *intercept, arc_course *course);

arc_moment arc_moment_on(const arc_intercept *intercept, const arc_course *course, double time);

// The same, after finding the course.
arc_moment arc_intercept_moment(const arc_intercept *intercept, double time);

// Whether arc_problem describes it: a still target, a still shooter and the exact curve.
bool arc_intercept_is_still(const arc_intercept *intercept);

ARC_INLINE arc_problem arc_still_problem(const arc_intercept *intercept) {
    return (arc_problem){intercept->offset, intercept->stepper.forces, intercept->up};
}

ARC_INLINE bool arc_elevation_is_limited(const arc_aim *aim) {
    return aim->min_elevation > arc_default_aim.min_elevation ||
           aim->max_elevation < arc_default_aim.max_elevation;
}

// The limit on time, with room for its rounding to a float.
ARC_INLINE double arc_latest_arrival(const arc_aim *aim) {
    return aim->max_time * (1 + ARC_FLOAT_SLACK);
}

// A launch of no speed has any elevation.
bool arc_elevation_is_allowed(const arc_intercept *intercept, dvec launch);

#endif
