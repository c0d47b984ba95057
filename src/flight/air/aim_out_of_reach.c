// The closest shot starts as the best of a few launches. The Levenberg-Marquardt method then turns
// it and moves its time, to make the miss least.
#include "flight/air/aim_out_of_reach.h"

#include "flight/air/aim_fan.h"
#include "flight/air/aim_gentlest.h"

#define MOST_CLOSING_STEPS 48
#define TIMED_STARTS 10u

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

static dvec sum_of_amounts(const dvec parts[3], dvec amounts) {
    return dv_add_scaled(dv_add_scaled(dv_scale(parts[0], amounts.x), parts[1], amounts.y),
                         parts[2], amounts.z);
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

// The same within bounds. An amount that passes one is held there, and the others are found again.
static dvec bounded_amounts(const dvec moves[3], dvec miss, double damping, dvec least, dvec most) {
    dvec loose[3] = {moves[0], moves[1], moves[2]};
    dvec held = dv_zero();
    dvec amounts = dv_zero();
    for (int i = 0; i < 3; i++) {
        const dvec rest = dv_sub(miss, sum_of_amounts(moves, held));
        const dvec wanted = dv_add(held, damped_amounts(loose, rest, damping));
        amounts = dv_min(dv_max(wanted, least), most);
        if (amounts.x != wanted.x) {
            held.x = amounts.x;
            loose[0] = dv_zero();
        } else if (amounts.z != wanted.z) {
            held.z = amounts.z;
            loose[2] = dv_zero();
        } else {
            break;
        }
    }
    return amounts;
}

// The unknowns are the elevation, the bearing and the time's logarithm. `foreseen` gets the miss
// that the step should leave.
static near_miss next_near_miss(const arc_intercept *intercept, const near_miss *shot, double speed,
                                double damping, double *foreseen) {
    const dvec direction = shot->direction;
    const dvec raise = arc_bearing_of(intercept->up, direction, dv_perpendicular(direction));
    const dvec aside = dv_cross(direction, raise);
    const dvec moves[3] = {sum_of_amounts(shot->trial.gains, dv_scale(raise, speed)),
                           sum_of_amounts(shot->trial.gains, dv_scale(aside, speed)),
                           dv_scale(shot->closing, shot->time)};
    const arc_aim *aim = &intercept->aim;
    const double elevation = arc_elevation_of(direction, intercept->up);
    const dvec least = {aim->min_elevation > -ARC_RIGHT_ANGLE ? aim->min_elevation - elevation : -1,
                        -1, -0.5};
    const dvec most = {aim->max_elevation < ARC_RIGHT_ANGLE ? aim->max_elevation - elevation : 1, 1,
                       arc_min(aim->max_time / shot->time - 1, 1)};
    const dvec amounts = bounded_amounts(moves, shot->miss, damping, least, most);
    *foreseen = dv_length(dv_sub(shot->miss, sum_of_amounts(moves, amounts)));
    const dvec way = dv_add_scaled(dv_add_scaled(direction, raise, amounts.x), aside, amounts.y);
    return (near_miss){.direction = arc_allowed_direction(intercept, way),
                       .time = arc_min(shot->time * (1 + amounts.z), aim->max_time)};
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
    near_miss best = {.direction = arc_allowed_direction(intercept, intercept->offset)};
    double least = dv_length(intercept->offset);
    const uint32_t starts = TIMED_STARTS + (problem->model->field_count ? ARC_FAN_DIRECTIONS : 1);
    for (uint32_t i = 0; i < starts; i++) {
        const dvec direction =
            arc_allowed_direction(intercept, starting_direction(problem, speed, gentlest, i));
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
