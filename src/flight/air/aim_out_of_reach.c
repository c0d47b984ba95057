// The closest shot starts as the best of a few launches, and is then brought closer.
#include "flight/air/aim_out_of_reach.h"

#include "flight/air/aim_fan.h"
#include "flight/air/aim_gentlest.h"
#include "flight/air/aim_near_miss.h"

#define TIMED_STARTS 10u

// First the gentlest hit's direction, then those that would hit at a range of times, then a fan.
static dvec starting_direction(arc_air_problem *problem, double speed, dvec gentlest,
                               uint32_t index) {
    if (index == 0) {
        return gentlest;
    }
    if (index >= TIMED_STARTS) {
        return arc_fan_direction(problem, index - TIMED_STARTS);
    }
    const arc_intercept *intercept = problem->intercept;
    const double gravity = dv_length(problem->model->open.gravity);
    const double distance = dv_length(intercept->offset);
    const double longest = gravity > 0 ? 3 * (speed + arc_sqrt(gravity * distance)) / gravity
                                       : 4 * distance / (speed + 1e-9);
    const double share = (double)index / (TIMED_STARTS - 1);
    return arc_guess_air_launch(problem, arc_min(longest, intercept->aim.max_time) * share * share);
}

static arc_shot closest_air_shot(arc_air_problem *problem, double speed, dvec gentlest) {
    const arc_intercept *intercept = problem->intercept;
    arc_near_miss best = {.direction = arc_allowed_direction(intercept, intercept->offset)};
    double least = dv_length(intercept->offset);
    const uint32_t starts = TIMED_STARTS + (problem->model->field_count ? ARC_FAN_DIRECTIONS : 1);
    for (uint32_t i = 0; i < starts; i++) {
        const dvec direction =
            arc_allowed_direction(intercept, starting_direction(problem, speed, gentlest, i));
        const arc_pass pass =
            arc_closest_pass(problem, dv_scale(direction, speed), intercept->aim.max_time);
        if (pass.distance < least) {
            least = pass.distance;
            best = (arc_near_miss){.direction = direction, .time = pass.time};
        }
    }
    if (!(best.time > 0 && arc_bring_closer(problem, speed, ARC_TRIAL_FINE, &best))) {
        best = (arc_near_miss){.direction = best.direction, .miss = intercept->offset};
    }
    const arc_moment arrival = arc_intercept_moment(intercept, best.time);
    arc_shot shot = arc_shot_from_launch(intercept, &arrival, dv_scale(best.direction, speed));
    shot.position = dv_narrow(dv_add(dv_widen(intercept->aim.from), best.trial.position));
    shot.miss = (float)dv_length(best.miss);
    return shot;
}

arc_shot arc_air_shot_out_of_reach(const arc_intercept *intercept, const arc_air_model *model,
                                   arc_aim_mode mode, double value) {
    arc_air_problem problem = arc_air_problem_of(intercept, model);
    arc_air_hit gentlest;
    const bool reaches = arc_gentlest_air_hit(&problem, &gentlest);
    arc_renew_air_work(&problem);
    const arc_moment arrival = arc_intercept_moment(intercept, gentlest.time);
    arc_shot shot =
        mode != ARC_AIM_SPEED && reaches
            ? arc_shot_from_launch(intercept, &arrival, gentlest.launch)
            : closest_air_shot(&problem, mode == ARC_AIM_SPEED ? value : 0, gentlest.launch);
    shot.least_speed =
        reaches ? arc_float_at_least(dv_length(gentlest.launch)) : ARC_NO_SPEED_REACHES;
    return shot;
}
