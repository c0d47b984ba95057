// The Levenberg-Marquardt method, on a launch's direction and the time.
#include "flight/air/aim_near_miss.h"

#define MOST_CLOSING_STEPS 48

static bool fly_near_miss(arc_air_problem *problem, double speed, arc_trial_grade grade,
                          arc_near_miss *shot) {
    const arc_state target = arc_air_target_at(problem, shot->time);
    const bool flown =
        arc_fly_trial(problem, dv_scale(shot->direction, speed), shot->time, grade, &shot->trial);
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
static arc_near_miss next_near_miss(const arc_intercept *intercept, const arc_near_miss *shot,
                                    double speed, double damping, double *foreseen) {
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
    return (arc_near_miss){.direction = arc_allowed_direction(intercept, way),
                           .time = arc_min(shot->time * (1 + amounts.z), aim->max_time)};
}

bool arc_bring_closer(arc_air_problem *problem, double speed, arc_trial_grade grade,
                      arc_near_miss *shot) {
    if (!fly_near_miss(problem, speed, grade, shot)) {
        return false;
    }
    const double least_gain = grade == ARC_TRIAL_ROUGH ? 1e-4 : 1e-8; // as a share of the distance
    double damping = dv_length(shot->miss) * dv_length(shot->trial.position) + 1e-60;
    for (int i = 0; i < MOST_CLOSING_STEPS; i++) {
        const double miss = dv_length(shot->miss);
        double foreseen = 0;
        arc_near_miss next = next_near_miss(problem->intercept, shot, speed, damping, &foreseen);
        if (!(miss - foreseen > least_gain * dv_length(shot->trial.position))) {
            break;
        }
        const double gained =
            fly_near_miss(problem, speed, grade, &next) ? miss - dv_length(next.miss) : 0;
        *shot = gained > 0 ? next : *shot;

        // Along a parabola, a step of just the right length gains half of what was foreseen.
        damping *= arc_clamp(2 * (1 - gained / (miss - foreseen)), 0.25, 4);
    }
    return true;
}
