// The closest shot starts as the best of a few launches. The Levenberg-Marquardt method then turns
// it and moves its time, to make the miss least.
#include "flight/air/aim_out_of_reach.h"

#include "flight/air/aim_fan.h"
#include "flight/air/aim_gentlest.h"

#define MOST_CLOSING_STEPS 48

typedef struct near_miss {
    dvec direction;
    double time;
    dvec miss; // from the shot to the target
    dvec closing;
    arc_trial trial;
} near_miss;

static bool fly_near_miss(arc_air_problem *problem, double speed, near_miss *shot) {
    const arc_state target = arc_air_target_at(problem, shot->time);
    const bool flown = arc_fly_trial(problem, dv_scale(shot->direction, speed), shot->time,
                                     ARC_TRIAL_FINE, &shot->trial);
    shot->miss = dv_sub(target.position, shot->trial.position);
    shot->closing = dv_sub(shot->trial.velocity, target.velocity);
    return flown;
}

static dvec end_moved_by(const arc_trial *trial, dvec change) {
    return dv_add_scaled(
        dv_add_scaled(dv_scale(trial->gains[0], change.x), trial->gains[1], change.y),
        trial->gains[2], change.z);
}

// The amounts of three `moves` whose sum is nearest to `miss`, each at the cost of `damping` times
// its square.
static dvec damped_amounts(const dvec moves[3], dvec miss, double damping) {
    dvec rows[3];
    for (size_t i = 0; i < 3; i++) {
        rows[i] = (dvec){dv_dot(moves[i], moves[0]) + (i == 0 ? damping : 0),
                         dv_dot(moves[i], moves[1]) + (i == 1 ? damping : 0),
                         dv_dot(moves[i], moves[2]) + (i == 2 ? damping : 0)};
    }
    return arc_amounts_of(
        rows, (dvec){dv_dot(moves[0], miss), dv_dot(moves[1], miss), dv_dot(moves[2], miss)});
}

// The unknowns are the elevation, the bearing and the time's logarithm. One that is against its
// limit is held there. `foreseen` gets the miss that the step should leave.
static near_miss next_near_miss(const arc_intercept *intercept, const near_miss *shot, double speed,
                                double damping, double *foreseen) {
    const dvec direction = shot->direction;
    const dvec raise = arc_bearing_of(intercept->up, direction, dv_perpendicular(direction));
    const dvec aside = dv_cross(direction, raise);
    dvec moves[3] = {end_moved_by(&shot->trial, dv_scale(raise, speed)),
                     end_moved_by(&shot->trial, dv_scale(aside, speed)),
                     dv_scale(shot->closing, shot->time)};
    dvec amounts = damped_amounts(moves, shot->miss, damping);
    for (int i = 0; i < 2; i++) {
        if (!arc_elevation_is_allowed(
                intercept, dv_add_scaled(direction, raise, amounts.x < 0 ? -1e-5 : 1e-5))) {
            moves[0] = dv_zero();
        }
        if (shot->time >= intercept->aim.max_time && amounts.z > 0) {
            moves[2] = dv_zero();
        }
        amounts = damped_amounts(moves, shot->miss, damping);
    }
    const dvec moved = dv_add_scaled(
        dv_add_scaled(dv_scale(moves[0], amounts.x), moves[1], amounts.y), moves[2], amounts.z);
    *foreseen = dv_length(dv_sub(shot->miss, moved));
    const dvec way = dv_add_scaled(dv_add_scaled(direction, raise, amounts.x), aside, amounts.y);
    return (near_miss){
        .direction = arc_allowed_direction(intercept, way),
        .time = arc_min(shot->time * (1 + arc_clamp(amounts.z, -0.5, 1)), intercept->aim.max_time)};
}

static void bring_closer(arc_air_problem *problem, double speed, near_miss *shot) {
    double damping = dv_length(shot->miss) * dv_length(shot->trial.position) + 1e-60;
    for (int i = 0; i < MOST_CLOSING_STEPS; i++) {
        const double miss = dv_length(shot->miss);
        double foreseen = 0;
        near_miss next = next_near_miss(problem->intercept, shot, speed, damping, &foreseen);
        if (!(miss - foreseen > 1e-8 * dv_length(shot->trial.position))) {
            return;
        }
        const double gained =
            fly_near_miss(problem, speed, &next) ? miss - dv_length(next.miss) : 0;
        *shot = gained > 0 ? next : *shot;

        // Along a parabola, a step of just the right length gains half of what was foreseen.
        damping *= arc_clamp(2 * (1 - gained / (miss - foreseen)), 0.25, 4);
    }
}

// `hint` is a direction worth trying, or zero.
static arc_shot closest_air_shot(arc_air_problem *problem, double speed, dvec hint) {
    const arc_intercept *intercept = problem->intercept;
    near_miss best = {.direction = arc_allowed_direction(intercept, intercept->offset)};
    double least = dv_length(intercept->offset);
    const uint32_t spacing = problem->model->field_count ? 1 : ARC_FAN_DIRECTIONS / 8;
    for (uint32_t i = 0; i <= ARC_FAN_DIRECTIONS; i += spacing) {
        const dvec direction = arc_allowed_direction(
            intercept, i < ARC_FAN_DIRECTIONS ? arc_fan_direction(problem, i) : hint);
        const arc_pass pass =
            arc_closest_pass(problem, dv_scale(direction, speed), intercept->aim.max_time);
        if (pass.distance < least) {
            least = pass.distance;
            best = (near_miss){.direction = direction, .time = pass.time};
        }
    }
    if (best.time > 0 && fly_near_miss(problem, speed, &best)) {
        bring_closer(problem, speed, &best);
    } else {
        best = (near_miss){.direction = best.direction, .miss = intercept->offset};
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
