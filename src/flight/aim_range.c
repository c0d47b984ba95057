// The greatest range. Seen along the heading, every landing point is the same target, and that flat
// problem's low and high shots bound the flight time. In between, the speed left over goes along
// the heading, and the distance has one peak.
#include "base/check.h"
#include "base/float_mode.h"
#include "flight/air/aim_farthest.h"
#include "flight/shots.h"

typedef struct range_search {
    arc_intercept across; // with the heading's part taken out
    double pull_along;
    double speed;
} range_search;

// How far the launch carries the shot along the heading.
static double reach_along_heading(const range_search *search, const arc_moment *arrival) {
    const double radius = search->speed * arrival->flight.gain;
    return arc_sqrt(arc_max(radius * radius - dv_dot(arrival->reach, arrival->reach), 0));
}

// Has the sign of the rate at which the distance, reach_along + pull_along drop, shrinks.
static double range_loss_trend(const void *context, double time) {
    const range_search *search = context;
    const arc_moment arrival = arc_intercept_moment(&search->across, time);
    const arc_affine flight = arrival.flight;
    const double push_per_gain = flight.gain > 0 ? flight.push / flight.gain : 1;
    const double helped = dv_dot(arrival.reach, search->across.stepper.forces.pull) +
                          search->pull_along * reach_along_heading(search, &arrival);
    return -helped * push_per_gain - search->speed * search->speed * flight.decay;
}

static arc_status solve_range(const range_search *search, dvec heading, arc_range *range) {
    arc_shots bounds = {.all = NULL};
    ARC_TRY(arc_find_shots(&search->across, ARC_AIM_SPEED, search->speed, &bounds));
    const double last = bounds.count > 1 ? bounds.last.time : ARC_LONGEST_FLIGHT;
    const double time =
        arc_root_rising((arc_function){range_loss_trend, search}, bounds.first.time, last);

    const arc_moment arrival = arc_intercept_moment(&search->across, time);
    const double along = reach_along_heading(search, &arrival);
    const dvec direction = dv_unit_or(dv_add_scaled(arrival.reach, heading, along), heading);
    *range = (arc_range){.time = time,
                         .velocity = dv_narrow(dv_scale(direction, search->speed)),
                         .elevation = arc_elevation_of(direction, search->across.up),
                         .distance = (float)(along + search->pull_along * arrival.flight.drop)};
    return ARC_OK;
}

ARC_OUT_OF_LINE arc_status find_greatest_range(const arc_motion *given, const arc_vec3 *heading,
                                               float speed, float height, arc_range *range) {
    if (!given || !heading || !range) {
        return ARC_NULL_POINTER;
    }
    arc_motion motion;
    ARC_TRY(arc_motion_read(given, &motion));
    ARC_TRY(arc_check_direction(*heading));
    ARC_TRY(arc_check_not_negative(speed, ARC_NEGATIVE_VALUE));
    ARC_TRY(arc_check_number(height));
    const dvec up = arc_motion_up(&motion);
    if (dv_largest(up) == 0) {
        return ARC_NEEDS_GRAVITY;
    }
    const dvec level = dv_reject(dv_unit_or(dv_widen(*heading), up), up);
    if (dv_length(level) <= ARC_FLOAT_SLACK) {
        return ARC_ZERO_DIRECTION;
    }

    const dvec ahead = dv_unit_or(level, level);
    arc_air_model model;
    if (arc_read_air_model(&motion, 3, &model)) {
        return arc_find_air_range(&motion, &model, ahead, speed, height, range);
    }
    range_search search = {
        {.aim = arc_default_aim, .offset = dv_scale(up, -height), .up = up}, 0, speed};
    ARC_TRY(arc_stepper_from_motion(&motion, &search.across.stepper));
    dvec *pull = &search.across.stepper.forces.pull;
    search.pull_along = dv_dot(*pull, ahead);
    *pull = dv_reject(*pull, ahead);
    return solve_range(&search, ahead, range);
}

arc_status arc_aim_farthest(const arc_motion *motion, const arc_vec3 *heading, float speed,
                            float height, arc_range *range) {
    ARC_RETURN_IN_DEFAULT_MODE(find_greatest_range(motion, heading, speed, height, range));
}
