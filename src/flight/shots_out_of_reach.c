// The least speed that reaches, and the shot that comes closest. Under limits on elevation, each is
// the best of three: that strictly between the limits, and that on each of them.
#include "flight/air/aim_out_of_reach.h"
#include "flight/shots.h"

static bool is_still_and_unlimited(const arc_intercept *intercept) {
    return arc_intercept_is_still(intercept) && !arc_elevation_is_limited(&intercept->aim) &&
           intercept->aim.max_time == ARC_MAX_MAGNITUDE;
}

typedef struct limit_search {
    const arc_intercept *intercept;
    arc_best *best;
} limit_search;

static bool keep_if_gentler(void *context, const arc_moment *arrival) {
    const limit_search *search = context;
    if (arrival->time > arc_latest_arrival(&search->intercept->aim)) {
        return false;
    }
    const double speed = dv_length(arrival->reach) / arc_max(arrival->flight.gain, 1e-100);

    // Where the reach is lost in its noise, it can seem to cross a cone that it is far from.
    if (speed < search->best->cost &&
        arc_launch_hits(
            search->intercept, arrival,
            dv_scale(arc_allowed_direction(search->intercept, arrival->reach), speed))) {
        *search->best = (arc_best){speed, *arrival};
    }
    return true;
}

arc_best arc_gentlest_hit(const arc_intercept *intercept) {
    if (dv_largest(intercept->offset) == 0) {
        return (arc_best){0, arc_intercept_moment(intercept, 0)};
    }
    if (is_still_and_unlimited(intercept)) {
        const arc_problem problem = arc_still_problem(intercept);
        const arc_solution gentlest = arc_gentlest_shot(&problem);
        return (arc_best){dv_length(gentlest.velocity),
                          arc_intercept_moment(intercept, gentlest.time)};
    }
    arc_best best = {ARC_NO_COST, arc_intercept_moment(intercept, 0)};
    const float limits[] = {intercept->aim.min_elevation, intercept->aim.max_elevation};
    for (size_t i = 0; i < 2 && arc_elevation_is_limited(&intercept->aim); i++) {
        const arc_surface cone =
            arc_surface_at_elevation(ARC_SURFACE_CONE, intercept->up, limits[i], 0);
        limit_search search = {intercept, &best};
        arc_find_crossings(intercept, &cone, 0, (arc_crossing_visitor){keep_if_gentler, &search});
    }
    arc_find_least_speed(intercept, &best);
    return best;
}

static arc_moment closest_approach(const arc_intercept *intercept, double speed) {
    if (is_still_and_unlimited(intercept)) {
        const arc_problem problem = arc_still_problem(intercept);
        return arc_intercept_moment(intercept, arc_closest_shot(&problem, speed).time);
    }
    arc_best best = {dv_length(intercept->offset), arc_intercept_moment(intercept, 0)};
    const float limits[] = {intercept->aim.min_elevation, intercept->aim.max_elevation};
    for (size_t i = 0; i < 2 && arc_elevation_is_limited(&intercept->aim); i++) {
        const arc_surface ring =
            arc_surface_at_elevation(ARC_SURFACE_RING, intercept->up, limits[i], speed);
        arc_find_least_gap(intercept, &ring, &best);
    }
    arc_find_least_miss(intercept, speed, &best);
    return best.moment;
}

static arc_shot shot_towards(const arc_intercept *intercept, const arc_moment *arrival,
                             double speed) {
    const dvec launch = dv_scale(arc_allowed_direction(intercept, arrival->reach), speed);
    return arc_shot_from_launch(intercept, arrival, launch);
}

static arc_shot closest_shot_of_speed(const arc_intercept *intercept, double speed) {
    const arc_moment arrival = closest_approach(intercept, speed);
    const dvec shortfall =
        dv_add_scaled(arrival.reach, arc_allowed_direction(intercept, arrival.reach),
                      -speed * arrival.flight.gain);
    arc_shot shot = shot_towards(intercept, &arrival, speed);
    shot.position =
        dv_narrow(dv_sub(dv_add(dv_widen(intercept->aim.from), arrival.target), shortfall));
    shot.miss = (float)dv_length(shortfall);
    return shot;
}

arc_shot arc_shot_out_of_reach(const arc_intercept *intercept, arc_aim_mode mode, double value) {
    arc_air_model model;
    if (arc_read_air_model(&intercept->motion, 3, &model)) {
        return arc_air_shot_out_of_reach(intercept, &model, mode, value);
    }
    const arc_best gentlest = arc_gentlest_hit(intercept);
    const bool reaches = gentlest.cost < ARC_NO_COST;
    arc_shot shot = mode != ARC_AIM_SPEED && reaches
                        ? shot_towards(intercept, &gentlest.moment, gentlest.cost)
                        : closest_shot_of_speed(intercept, mode == ARC_AIM_SPEED ? value : 0);
    shot.least_speed = reaches ? arc_float_at_least(gentlest.cost) : ARC_NO_SPEED_REACHES;
    return shot;
}
