// Aiming where the flight has no closed form, by the shooting method: fly a launch, see how its end
// moves with it, and correct it. The parts, each of which uses those before it:
//
//     aim_trial      one flight, and its derivatives by the launch
//     aim_hit        the launch that hits at one time, by Newton's method
//     aim_scan       that launch followed through time, by continuation
//     aim_goal       the times at which it has a given speed, elevation or apex
//     aim_gentlest   the time at which it is slowest
//     aim_fan        other launches to start from, among fields
//     aim_near_miss  the launch of a given speed that passes nearest
//     aim_survey     many more launches, if the fan finds nothing
//     aim_shots      the four modes
#ifndef ARC_FLIGHT_AIR_AIM_TRIAL_H
#define ARC_FLIGHT_AIR_AIM_TRIAL_H

#include "flight/air/medium.h"
#include "flight/launch.h"

typedef struct arc_air_problem {
    const arc_intercept *intercept;
    const arc_air_model *model;
    arc_isa isa;
    arc_course course;     // the target's, at the time that was last asked for
    bool wants_peak;       // in each trial
    int32_t pieces_left;   // for all flights together, which bounds every search
    uint32_t pieces_flown; // in trials
} arc_air_problem;

arc_air_problem arc_air_problem_of(const arc_intercept *intercept, const arc_air_model *model);

// Each stage of a search has its own allowance, so that one cannot starve the next.
ARC_INLINE void arc_renew_air_work(arc_air_problem *problem) {
    problem->pieces_left = problem->model->field_count ? 65536 : 262144; // those cost more
}

// A fan has many.
ARC_INLINE void arc_renew_work_for_one_start(arc_air_problem *problem) {
    arc_renew_air_work(problem);
    problem->pieces_left /= 4;
}

// Positions are from the start.
arc_state arc_air_target_at(arc_air_problem *problem, double time);

// A launcher's velocity as the open air feels it.
ARC_INLINE dvec arc_flow_of_launch(const arc_air_problem *problem, dvec launch) {
    return dv_sub(dv_add(launch, dv_widen(problem->intercept->aim.shooter_velocity)),
                  problem->model->open.wind);
}

// For guesses.
ARC_INLINE double arc_typical_air_drag(const arc_medium *medium) {
    const arc_drag_rows table = medium->table;
    return medium->air_drag * (table.count ? (double)table.points[table.count / 2].coefficient : 1);
}

typedef enum arc_trial_grade {
    ARC_TRIAL_ROUGH, // good to about 1e-4 of its length
    ARC_TRIAL_FINE,  // to well within the promised miss
    ARC_TRIAL_CHECK  // as fine, but it need not have derivatives
} arc_trial_grade;

typedef struct arc_trial {
    dvec position, velocity, acceleration; // at the end
    dvec gains[3];                         // the position's derivatives by the launch's x, y and z
    double fastest;

    // With `wants_peak`: the greatest height so far, and the one that it is heading for. That is
    // the same, unless the shot is still climbing, when it adds the rest of the climb in a vacuum.
    double highest, peak;
    dvec peak_gain;
} arc_trial;

// `launch` is the launcher's own velocity. Returns false if the flight takes too many pieces.
bool arc_fly_trial(arc_air_problem *problem, dvec launch, double time, arc_trial_grade grade,
                   arc_trial *trial);

// The amounts of three vectors that add up to `sum`, by Cramer's rule. Of a trial's gains, that is
// the change of launch that moves its end by `sum`.
ARC_INLINE dvec arc_amounts_of(const dvec parts[3], dvec sum) {
    const dvec across = dv_cross(parts[1], parts[2]);
    const double volume = dv_dot(parts[0], across);
    const dvec volumes = {dv_dot(sum, across), dv_dot(sum, dv_cross(parts[2], parts[0])),
                          dv_dot(sum, dv_cross(parts[0], parts[1]))};
    return dv_scale(volumes, 1 / (arc_abs(volume) > 1e-100 ? volume : 1e-100));
}

#endif
