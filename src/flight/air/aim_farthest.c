// The farthest point of the ground is the one whose least speed is the speed given. The square of
// that speed is linear in the distance in a vacuum and convex with drag, which suits Newton's
// method. A bracket guards it.
#include "flight/air/aim_farthest.h"

#include "base/check.h"
#include "flight/air/aim_gentlest.h"

#define MOST_RANGE_STEPS 48
#define MOST_RANGE_PIECES 1048576u

// Where along the ground a shot at 45 degrees is after about its time of flight. `stride` gets a
// distance of the same scale that is not zero.
static double likely_range(const arc_intercept *intercept, const arc_air_model *model, dvec ahead,
                           double speed, double *stride) {
    const double gravity = dv_length(model->open.gravity);
    const double settling = model->open.drag + arc_sqrt(model->open.air_drag * gravity);
    const double fall = arc_sqrt(2 * dv_length(intercept->offset) / gravity);
    const double time = arc_min(speed / gravity + fall, 2 / (settling + 1e-9));
    arc_air_problem problem = arc_air_problem_of(intercept, model);
    arc_trial trial;
    (void)arc_fly_trial(&problem, dv_scale(dv_add(ahead, intercept->up), 0.7 * speed), time,
                        ARC_TRIAL_ROUGH, &trial);
    *stride = dv_length(trial.position) / 2 + 1e-9;
    return dv_dot(trial.position, ahead);
}

// The far edge of reach lies between `within` and `beyond`.
typedef struct range_bracket {
    double within, beyond;
    double stride; // by which it is sought while one of them is unknown
} range_bracket;

// `newton` is where Newton's method leads from `distance`, which is one end of the bracket.
static double next_distance(range_bracket *bracket, double distance, double newton) {
    if (newton > bracket->within && newton < bracket->beyond &&
        arc_abs(newton - distance) <= 4 * bracket->stride) {
        return newton;
    }
    if (bracket->within > -DBL_MAX && bracket->beyond < DBL_MAX) {
        return (bracket->within + bracket->beyond) / 2;
    }
    const double step = distance == bracket->within ? bracket->stride : -bracket->stride;
    bracket->stride *= 2;
    return distance + step;
}

arc_status arc_find_air_range(const arc_motion *motion, const arc_air_model *model, dvec ahead,
                              double speed, double height, arc_range *range) {
    const dvec up = arc_motion_up(motion);
    arc_intercept intercept = {.aim = arc_default_aim, .offset = dv_scale(up, -height), .up = up};
    ARC_TRY(arc_stepper_from_motion(motion, &intercept.stepper));
    range_bracket bracket = {-DBL_MAX, DBL_MAX, 0};
    double distance = likely_range(&intercept, model, ahead, speed, &bracket.stride);
    arc_status status = ARC_OUT_OF_REACH;
    arc_range best = {0};
    uint32_t pieces = 0;
    for (int i = 0; i < MOST_RANGE_STEPS && bracket.beyond > bracket.within + 1e-9 * bracket.stride;
         i++) {
        if (pieces > MOST_RANGE_PIECES) {
            return ARC_TOO_LARGE;
        }
        intercept.offset = dv_add_scaled(dv_scale(up, -height), ahead, distance);
        arc_air_problem problem = arc_air_problem_of(&intercept, model);
        arc_air_hit hit;
        const bool hits = arc_gentlest_air_hit(&problem, &hit);
        pieces += problem.pieces_flown;
        const double excess = dv_dot(hit.launch, hit.launch) - speed * speed;
        const double slope = 2 * dv_dot(hit.launch, arc_amounts_of(hit.trial.gains, ahead));
        const double slack = 1e-7 * (speed + 1e-7 * hit.pace) * (speed + hit.pace);
        if (hits && excess <= slack) {
            const double most = arc_min(speed / (dv_length(hit.launch) + 1e-100), 1);
            best = (arc_range){.time = hit.time,
                               .velocity = dv_narrow(dv_scale(hit.launch, most)),
                               .elevation = arc_elevation_of(hit.launch, up),
                               .distance = (float)distance};
            status = ARC_OK;
            if (excess >= -slack && (slope >= 0 || speed == 0)) {
                break;
            }
        }
        *(!hits || (excess > 0 && slope > 0) ? &bracket.beyond : &bracket.within) = distance;
        distance = next_distance(&bracket, distance,
                                 hits && slope > 0 ? distance - excess / slope : DBL_MAX);
    }
    if (status == ARC_OK) {
        *range = best;
    }
    return status;
}
