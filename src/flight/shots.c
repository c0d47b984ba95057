// The four modes. Each is a surface for the intercept to cross, and a rule that turns a crossing
// into a launch. A still problem goes to its own solvers, which know where its two answers lie.
#include "flight/shots.h"

#include "base/check.h"
#include "flight/air/aim_shots.h"

// A line has no inside to cross into, so a vertical shot's cone is given this much width.
#define SLIMMEST_CONE 1e-7

typedef struct shot_search {
    const arc_intercept *intercept;
    arc_surface surface;
    arc_shots *shots;
} shot_search;

arc_status arc_check_aim_value(const arc_intercept *intercept, arc_aim_mode mode, double value) {
    if (mode < ARC_AIM_SPEED || mode > ARC_AIM_APEX) {
        return ARC_UNKNOWN_OPTION;
    }
    ARC_TRY(mode == ARC_AIM_ANGLE ? arc_check_range(value, -ARC_RIGHT_ANGLE, ARC_RIGHT_ANGLE)
                                  : arc_check_not_negative(value, ARC_NEGATIVE_VALUE));
    const bool needs_up = mode == ARC_AIM_ANGLE || mode == ARC_AIM_APEX;
    return needs_up && dv_largest(intercept->up) == 0 ? ARC_NEEDS_GRAVITY : ARC_OK;
}

// Adds a hit if it keeps to the limits, and returns whether later ones are wanted.
static bool add_hit(const shot_search *search, const arc_moment *arrival, dvec launch) {
    const arc_intercept *intercept = search->intercept;
    if (arrival->time == 0) { // at no distance, any direction hits
        launch = dv_scale(arc_allowed_direction(intercept, launch), dv_length(launch));
    }

    // The velocity moves along a line, so the flight is fastest at one of its ends.
    const dvec leaving = arc_velocity_in_world(intercept, launch);
    const dvec arriving = dv_add_scaled(dv_scale(leaving, arrival->flight.decay),
                                        intercept->stepper.forces.pull, arrival->flight.push);
    return arc_shots_add(search->shots, intercept, arrival, launch,
                         arc_max(dv_length(leaving), dv_length(arriving)));
}

// The same for a launch that may miss.
static bool offer_launch(const shot_search *search, const arc_moment *arrival, dvec launch) {
    const bool hits = arc_within_limit(dv_length(launch), ARC_MAX_MAGNITUDE) &&
                      arc_launch_hits(search->intercept, arrival, launch);
    return !hits || add_hit(search, arrival, launch);
}

// Passing through the slimmest cone, or touching a plane and then crossing it, is one shot.
static bool repeats_last_shot(const shot_search *search, const arc_moment *arrival, dvec launch) {
    const arc_shot *last = &search->shots->last;
    const dvec change =
        dv_sub(arc_velocity_in_world(search->intercept, launch), dv_widen(last->velocity));
    return search->shots->count > 0 && arc_abs(arrival->time - last->time) <= 1e-4 * last->time &&
           dv_length(change) <= 1e-4 * last->speed + 8 * arrival->noise / arc_max(last->time, 1e-9);
}

static dvec launch_that_supplies(dvec reach, const arc_moment *arrival) {
    return dv_scale(reach, 1 / arc_max(arrival->flight.gain, 1e-100)); // too fast, but finite
}

// Returns whether later shots are wanted.
static bool hit_at_once_if_there(const shot_search *search, double speed) {
    if (dv_largest(search->intercept->offset) > 0) {
        return true;
    }
    const arc_moment start = arc_intercept_moment(search->intercept, 0);
    return add_hit(search, &start,
                   dv_scale(arc_allowed_direction(search->intercept, dv_zero()), speed));
}

static bool offer_on_sphere(void *context, const arc_moment *arrival) {
    const shot_search *search = context;
    const dvec direction = dv_unit_or(arrival->reach, search->intercept->up);
    return offer_launch(search, arrival, dv_scale(direction, search->surface.speed));
}

static void find_by_speed(shot_search *search, double speed) {
    search->surface = (arc_surface){.kind = ARC_SURFACE_SPHERE, .speed = speed};
    if (hit_at_once_if_there(search, speed)) {
        arc_find_crossings(search->intercept, &search->surface, 0,
                           (arc_crossing_visitor){offer_on_sphere, search});
    }
}

// At the edge of reach the target only touches the sphere, or crosses it on a limit.
static void find_at_edge_of_reach(shot_search *search, double speed) {
    const arc_best gentlest = arc_gentlest_hit(search->intercept);
    if (gentlest.cost == ARC_NO_COST) {
        return;
    }
    const arc_moment *arrival = &gentlest.moment;
    const double excess = arc_abs(gentlest.cost - speed);

    // Measured against its own travel, a shot that never gains on its target would seem to arrive.
    const double travel = speed * arrival->flight.gain;
    const double distance = dv_length(search->intercept->offset);
    const double scale = speed >= gentlest.cost ? travel : arc_min(travel, distance);

    // A moment's noise is a generous bound, which for a target that falls far would hide a miss.
    const double noise = arrival->noise / 8 + 16 * ARC_DOUBLE_SLACK * distance;
    if (excess * arrival->flight.gain <= ARC_FLOAT_SLACK * scale + noise) {
        const double kept = excess <= ARC_FLOAT_SLACK * speed ? gentlest.cost : speed;
        offer_launch(search, arrival,
                     dv_scale(arc_allowed_direction(search->intercept, arrival->reach), kept));
    }
}

// Aiming along the line of sight takes endless speed. A float's rounding of the angle should not
// turn that into a shot at some huge one.
static bool is_along_line_of_sight(const shot_search *search, const arc_moment *arrival) {
    const dvec offset = search->intercept->offset;
    const double distance = dv_length(offset);
    const arc_moment start = {.reach = offset};
    return arc_abs(arc_surface_gap(&search->surface, &start)) < FLT_EPSILON * distance &&
           dv_length(dv_sub(arrival->reach, offset)) < 1e-5 * distance;
}

static bool offer_on_cone(void *context, const arc_moment *arrival) {
    const shot_search *search = context;
    const dvec direction = arc_direction_on_cone(&search->surface, arrival->reach);
    const double travel = dv_dot(arrival->reach, direction);
    const dvec launch = launch_that_supplies(
        dv_scale(direction, travel > 2 * arrival->noise ? travel : 0), arrival);
    return is_along_line_of_sight(search, arrival) || repeats_last_shot(search, arrival, launch) ||
           offer_launch(search, arrival, launch);
}

static void offer_gentlest_on_cone(shot_search *search) {
    const arc_best gentlest = arc_gentlest_hit(search->intercept);
    if (gentlest.cost < ARC_NO_COST) {
        offer_on_cone(search, &gentlest.moment);
    }
}

static void find_by_angle(shot_search *search, double elevation) {
    const arc_intercept *intercept = search->intercept;
    const arc_shots *shots = search->shots;
    search->surface = arc_surface_at_elevation(ARC_SURFACE_CONE, intercept->up, elevation, 0);
    if (dv_largest(intercept->offset) == 0 && !hit_at_once_if_there(search, 0)) {
        return;
    }
    // Where the reach runs along the cone, as it does to a target overhead, any speed would do.
    const bool vertical = search->surface.cosine < SLIMMEST_CONE;
    if (vertical && shots->count == 0) {
        offer_gentlest_on_cone(search);
        if (shots->count > 0) {
            return;
        }
    }
    arc_surface crossed = search->surface;
    crossed.cosine = arc_max(crossed.cosine, SLIMMEST_CONE);
    arc_find_crossings(intercept, &crossed, 0, (arc_crossing_visitor){offer_on_cone, search});

    if (shots->count == 0 && !vertical) {
        offer_gentlest_on_cone(search);
    }
    if (shots->count == 0) { // it may still touch
        arc_best nearest = {.cost = ARC_NO_COST};
        arc_find_least_gap(intercept, &search->surface, &nearest);
        offer_on_cone(search, &nearest.moment);
    }
}

static void find_by_time(shot_search *search, double time) {
    const arc_moment arrival = arc_intercept_moment(search->intercept, time);
    offer_launch(search, &arrival, launch_that_supplies(arrival.reach, &arrival));
}

static bool offer_on_plane(void *context, const arc_moment *arrival) {
    const shot_search *search = context;
    const dvec up = search->surface.up;
    const dvec level = launch_that_supplies(dv_reject(arrival->reach, up), arrival);
    const dvec launch = dv_add_scaled(level, up, search->surface.speed);
    return repeats_last_shot(search, arrival, launch) || offer_launch(search, arrival, launch);
}

// The shot that peaks at a height is the gentlest that gets there.
static arc_best climb_to_height(const arc_intercept *intercept, double height, double weight) {
    arc_intercept upwards = {.aim = arc_default_aim,
                             .stepper = intercept->stepper,
                             .offset = {0, height, 0},
                             .up = {0, 1, 0}};
    upwards.stepper.forces.pull = (dvec){0, -weight, 0};
    return arc_gentlest_hit(&upwards);
}

static void find_by_apex(shot_search *search, double height) {
    const arc_intercept *intercept = search->intercept;
    const double weight = -dv_dot(intercept->stepper.forces.pull, intercept->up);
    if (weight <= 0) {
        return; // an updraught lifts the shot for ever
    }
    const arc_best climb = climb_to_height(intercept, height, weight);
    const double inherited = dv_dot(dv_widen(intercept->aim.shooter_velocity), intercept->up);
    search->surface = (arc_surface){
        .kind = ARC_SURFACE_PLANE, .up = intercept->up, .speed = climb.cost - inherited};

    const arc_moment apex = arc_intercept_moment(intercept, climb.moment.time);
    const bool may_touch =
        arc_surface_gap(&search->surface, &apex) >= -arc_gap_noise(&search->surface, &apex);
    if (!may_touch || offer_on_plane(search, &apex)) {
        arc_find_crossings(intercept, &search->surface, apex.time,
                           (arc_crossing_visitor){offer_on_plane, search});
    }
}

static void find_for_still_problem(const shot_search *search, arc_aim_mode mode, double value) {
    static void (*const solvers[])(const arc_problem *, double,
                                   arc_solutions *) = {[ARC_AIM_SPEED] = arc_solve_speed,
                                                       [ARC_AIM_ANGLE] = arc_solve_angle,
                                                       [ARC_AIM_TIME] = arc_solve_time,
                                                       [ARC_AIM_APEX] = arc_solve_apex};
    const arc_problem problem = arc_still_problem(search->intercept);
    arc_solutions found = {.count = 0};
    solvers[mode](&problem, value, &found);
    bool wanted = true;
    for (uint32_t i = 0; i < found.count && wanted; i++) {
        const arc_moment arrival = arc_intercept_moment(search->intercept, found.items[i].time);
        wanted = add_hit(search, &arrival, found.items[i].velocity);
    }
}

arc_status arc_find_shots(const arc_intercept *intercept, arc_aim_mode mode, double value,
                          arc_shots *shots) {
    static void (*const finders[])(shot_search *, double) = {[ARC_AIM_SPEED] = find_by_speed,
                                                             [ARC_AIM_ANGLE] = find_by_angle,
                                                             [ARC_AIM_TIME] = find_by_time,
                                                             [ARC_AIM_APEX] = find_by_apex};
    arc_air_model model;
    if (arc_read_air_model(&intercept->motion, 3, &model)) {
        return arc_find_air_shots(intercept, &model, mode, value, shots);
    }
    shot_search search = {.intercept = intercept, .shots = shots};
    const bool still = arc_intercept_is_still(intercept);
    if (still) {
        find_for_still_problem(&search, mode, value);
    } else {
        finders[mode](&search, value);
    }
    if (shots->count == 0 && mode == ARC_AIM_SPEED && (!still || shots->some_were_outside_limits)) {
        find_at_edge_of_reach(&search, value);
    }
    return arc_shots_status(shots);
}
