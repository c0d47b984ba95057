// Aiming at a still target along the exact curve; intercept.h has the general case. After a time t
// a shot launched at v has moved by
//
//     v gain(t) + pull drop(t)
//
// so it hits at t if v = reach(t) / gain(t), where reach(t) = offset - pull drop(t) is the part of
// the way that the launch must supply. Each mode is thus a search in t alone.
#ifndef ARC_FLIGHT_AIM_H
#define ARC_FLIGHT_AIM_H

#include "arcshot/aim.h"
#include "flight/motion.h"
#include "flight/roots.h"

// A relative error that a few roundings of the caller's floats explain, and one that rounding in
// our own doubles does.
#define ARC_FLOAT_SLACK 2.5e-7
#define ARC_DOUBLE_SLACK 1e-14

#define ARC_RIGHT_ANGLE ((float)(ARC_PI / 2)) // as a float, which is a little more

#define ARC_MOST_SOLUTIONS 2

typedef struct arc_problem {
    dvec offset; // from the start to the target
    arc_forces forces;
    dvec up; // zero without gravity
} arc_problem;

// The problem at one flight time.
typedef struct arc_arrival {
    dvec reach;
    arc_fade fade;
} arc_arrival;

typedef struct arc_solution {
    double time;
    dvec velocity;
} arc_solution;

// Earliest first.
typedef struct arc_solutions {
    arc_solution items[ARC_MOST_SOLUTIONS];
    uint32_t count;
} arc_solutions;

ARC_INLINE arc_arrival arc_arrival_at(const arc_problem *problem, double time) {
    const arc_fade fade = arc_fade_after(problem->forces.drag, time);
    return (arc_arrival){dv_add_scaled(problem->offset, problem->forces.pull, -fade.drop), fade};
}

ARC_INLINE bool arc_target_is_at_start(const arc_problem *problem) {
    return dv_largest(problem->offset) == 0;
}

// Radians above the horizontal.
ARC_INLINE float arc_elevation_of(dvec velocity, dvec up) {
    return (float)arc_atan2(dv_dot(velocity, up), dv_length(dv_reject(velocity, up)));
}

// The level unit vector towards `way`, or `fallback` if that is vertical. Rounding leaves some of
// a vertical way in its level part, and less again when that is levelled.
ARC_INLINE dvec arc_bearing_of(dvec way, dvec up, dvec fallback) {
    const dvec level = dv_reject(dv_reject(way, up), up);
    return dv_largest(level) > 1e-20 * dv_largest(way) ? dv_unit_or(level, fallback) : fallback;
}

// From a solution's position at its time to the target.
ARC_INLINE dvec arc_shortfall_of(const arc_problem *problem, arc_solution solution) {
    const arc_arrival arrival = arc_arrival_at(problem, solution.time);
    return dv_add_scaled(arrival.reach, solution.velocity, -arrival.fade.gain);
}

// Adds `candidate` if its speed and time are within the limits and it hits.
ARC_INLINE void arc_solutions_offer(arc_solutions *found, const arc_problem *problem,
                                    arc_solution candidate) {
    const double speed = dv_length(candidate.velocity);
    if (!(speed <= ARC_MAX_MAGNITUDE * (1 + ARC_DOUBLE_SLACK)) ||
        candidate.time > ARC_LONGEST_FLIGHT) {
        return;
    }
    // Half of the promised miss, and less for a near target. Rounding to float gets the rest.
    const double allowed = arc_max(2 * ARC_FLOAT_SLACK * speed * candidate.time,
                                   arc_min(2 * ARC_FLOAT_SLACK * dv_length(problem->offset), 5e-4));
    if (dv_length(arc_shortfall_of(problem, candidate)) <= allowed) {
        found->items[found->count++] = candidate;
    }
}

// Each adds its shots to `found`, which starts empty. Angle and apex need gravity.
void arc_solve_speed(const arc_problem *problem, double speed, arc_solutions *found);
void arc_solve_angle(const arc_problem *problem, double elevation, arc_solutions *found);
void arc_solve_time(const arc_problem *problem, double time, arc_solutions *found);
void arc_solve_apex(const arc_problem *problem, double height, arc_solutions *found);

// The shot that hits with the least speed.
arc_solution arc_gentlest_shot(const arc_problem *problem);

// The shot of a speed too low to hit that comes closest.
arc_solution arc_closest_shot(const arc_problem *problem, double speed);

// The shots of one speed fill a sphere, of radius speed * gain. This is the rate of change of
// reach^2 - radius^2 over 2 gain, which only ever rises.
ARC_INLINE double arc_escape_rate(const arc_problem *problem, double speed, arc_arrival arrival) {
    return -dv_dot(arrival.reach, problem->forces.pull) - speed * speed * arrival.fade.decay;
}

#endif
