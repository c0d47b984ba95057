#include "flight/air/aim_fan.h"

#include "flight/air/flight.h"
#include "flight/air/options.h"

#define MOST_PASS_PIECES 1024

dvec arc_fan_direction(const arc_air_problem *problem, double index) {
    const arc_air_model *model = problem->model;
    dvec away = problem->intercept->up;
    for (uint32_t i = model->field_count; i > 0; i--) {
        const arc_field field = arc_field_at(model->fields, i - 1, model->dimensions);
        if (field.attraction != 0) {
            away = dv_sub(dv_widen(problem->intercept->aim.from), dv_widen(field.centre));
        }
    }
    const dvec ahead = dv_unit_or(problem->intercept->offset, dv_perpendicular(away));
    const dvec aside = arc_bearing_of(away, ahead, dv_perpendicular(ahead));
    double sine;
    double cosine;
    arc_sin_cos(2 * ARC_PI * index / ARC_FAN_DIRECTIONS, &sine, &cosine);
    return dv_add_scaled(dv_scale(ahead, cosine), aside, sine);
}

// The shot as the target sees it, at a time within the walk's last piece.
static arc_state seen_from_target(arc_air_problem *problem, const arc_air_walk *walk, double time) {
    const arc_curve shot = arc_curve_after(&walk->parabola, time - walk->time_before);
    const arc_state target = arc_air_target_at(problem, time);
    const dvec from = dv_widen(problem->intercept->aim.from);
    return (arc_state){dv_sub(dv_sub(shot.position, from), target.position),
                       dv_sub(shot.velocity, target.velocity)};
}

typedef struct pass_search {
    arc_air_problem *problem;
    const arc_air_walk *walk;
} pass_search;

static double parting_rate(const void *context, double time) {
    const pass_search *search = context;
    const arc_state seen = seen_from_target(search->problem, search->walk, time);
    return dv_dot(seen.position, seen.velocity);
}

// Whether the shot is leaving, and nothing is turning it back.
static bool is_leaving(const arc_air_problem *problem, const arc_air_walk *walk, arc_state seen) {
    const dvec swerve =
        dv_sub(walk->parabola.acceleration, dv_widen(problem->intercept->aim.target_acceleration));
    const double slack = dv_length(problem->model->open.gravity) * dv_length(seen.position) / 100;
    return dv_dot(seen.position, seen.velocity) > 0 && dv_dot(seen.position, swerve) >= -slack &&
           dv_is_zero(problem->course.velocity);
}

arc_pass arc_closest_pass(arc_air_problem *problem, dvec launch, double until) {
    const arc_intercept *intercept = problem->intercept;
    arc_air_walk walk = arc_begin_air_walk(problem->model, dv_widen(intercept->aim.from),
                                           arc_velocity_in_world(intercept, launch), 0.25);
    const double distance = dv_length(intercept->offset);
    const double spare = problem->model->field_count ? 4 * distance : 0;
    const pass_search search = {problem, &walk};
    arc_pass closest = {0, distance};

    // A piece with little drag could be long enough to hold two passes.
    double longest = (distance / (dv_length(launch) + 1e-9) + 1e-3) / 4;
    longest = arc_min(longest, 1);
    for (int i = 0; i < MOST_PASS_PIECES && walk.time < until && problem->pieces_left > 0; i++) {
        problem->pieces_left--;
        arc_walk_air(&walk, arc_min(1.25 * walk.time + longest, until));
        const arc_state seen = seen_from_target(problem, &walk, walk.time);
        const bool is_parting = dv_dot(seen.position, seen.velocity) > 0;
        const bool is_last = walk.time >= until || i + 1 == MOST_PASS_PIECES;
        if ((is_parting || is_last) && parting_rate(&search, walk.time_before) <= 0) {
            const double time =
                arc_root_rising((arc_function){parting_rate, &search}, walk.time_before, walk.time);
            const double gap = dv_length(seen_from_target(problem, &walk, time).position);
            closest = gap < 0.99 * closest.distance || (closest.time == 0 && gap < distance)
                          ? (arc_pass){time, gap}
                          : closest;
        }
        if (dv_length(seen.position) > 2 * closest.distance + spare &&
            is_leaving(problem, &walk, seen)) {
            break;
        }
    }
    return closest;
}
