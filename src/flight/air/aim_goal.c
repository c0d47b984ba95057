// Each goal is the root of a function of the hit, scaled so that a cubic in time
// fits it well. A stretch holds a root if its ends differ in sign. It may hold two, or a touch,
// if the cubic through its ends dips towards zero, and is then cut at the dip.
#include "flight/air/aim_goal.h"

#include "flight/air/cubic.h"

#define MOST_GOAL_STEPS 40
#define MOST_GOAL_CUTS 20

// Shares of a reading's `size`.
#define ROUGH_DOUBT 5e-3
#define TOUCHING_DOUBT 1e-4
#define FINE_DOUBT 1e-8

typedef struct goal_reading {
    double value, slope; // by the time
    double size;         // about what a change of the launch by its pace would make of the value
} goal_reading;

arc_air_goal arc_air_goal_of(arc_air_problem *problem, arc_aim_mode mode, double value) {
    return (arc_air_goal){.problem = problem,
                          .mode = mode,
                          .value = value,
                          .cone = arc_surface_at_elevation(ARC_SURFACE_CONE, problem->intercept->up,
                                                           mode == ARC_AIM_ANGLE ? value : 0, 0)};
}

static goal_reading times_time(goal_reading reading, double time) {
    return (goal_reading){reading.value * time, reading.slope * time + reading.value,
                          reading.size * time};
}

static goal_reading read_speed(double speed, const arc_air_hit *hit) {
    const goal_reading squares = {dv_dot(hit->launch, hit->launch) - speed * speed,
                                  2 * dv_dot(hit->launch, hit->tangent),
                                  (dv_length(hit->launch) + speed) * hit->pace};
    return times_time(squares, hit->time);
}

// Divides by about the launch's speed, which can grow exponentially, but by nothing that vanishes.
static goal_reading per_speed(const arc_air_goal *goal, const arc_air_hit *hit,
                              goal_reading reading) {
    const dvec gravity = goal->problem->model->open.gravity;
    const double fall_rate = dv_dot(gravity, gravity) * hit->time / 4;
    const double square = dv_dot(hit->launch, hit->launch) + fall_rate * hit->time + 1e-200;
    const double growth = (dv_dot(hit->launch, hit->tangent) + fall_rate) / square;
    const double scale = 1 / arc_sqrt(square);
    return (goal_reading){reading.value * scale, (reading.slope - reading.value * growth) * scale,
                          reading.size * scale};
}

// The level speed has a corner at the vertical, so a steep cone compares signed squares.
static goal_reading read_elevation(const arc_air_goal *goal, const arc_air_hit *hit) {
    const arc_surface *cone = &goal->cone;
    const dvec level = dv_reject(hit->launch, cone->up);
    const double rise = dv_dot(hit->launch, cone->up) * cone->cosine;
    const double rise_rate = dv_dot(hit->tangent, cone->up) * cone->cosine;
    const double run = dv_length(level) * cone->sine;
    const double run_rate = dv_dot(dv_unit_or(level, level), hit->tangent) * cone->sine;
    if (arc_abs(cone->sine) < cone->cosine) {
        return per_speed(goal, hit, (goal_reading){rise - run, rise_rate - run_rate, hit->pace});
    }
    const goal_reading squares = {rise * arc_abs(rise) - run * arc_abs(run),
                                  2 * (arc_abs(rise) * rise_rate - arc_abs(run) * run_rate),
                                  (arc_abs(rise) + arc_abs(run) + ROUGH_DOUBT * hit->pace) *
                                      hit->pace};
    return per_speed(goal, hit, per_speed(goal, hit, squares));
}

// Heights are compared as the upward speeds that reach them in a vacuum. A shot that never rises
// goes on below zero, by its own upward speed.
static goal_reading read_apex(const arc_air_goal *goal, const arc_air_hit *hit) {
    const arc_intercept *intercept = goal->problem->intercept;
    const arc_trial *trial = &hit->trial;
    const dvec up = intercept->up;
    const double gravity = dv_length(goal->problem->model->open.gravity);
    const double wanted = arc_sqrt(2 * gravity * goal->value);
    if (trial->peak <= 0) {
        return (goal_reading){dv_dot(arc_velocity_in_world(intercept, hit->launch), up) - wanted,
                              dv_dot(hit->tangent, up), hit->pace};
    }
    const double climb = trial->peak > trial->highest ? dv_dot(trial->velocity, up) : 0;
    const double peak_rate = dv_dot(trial->peak_gain, hit->tangent) +
                             climb * (1 + dv_dot(trial->acceleration, up) / gravity);
    const double reached = arc_sqrt(2 * gravity * trial->peak);
    const double correction =
        dv_dot(trial->peak_gain, dv_sub(hit->launch, hit->tried)) * gravity / reached;

    // Where lift about cancels gravity, the peak is far from linear, so the correction is in doubt.
    const double size = arc_min(hit->pace, 4 * (reached + wanted) + hit->pace / 1000);
    const double doubt = hit->is_fine ? 0 : 2 * arc_abs(correction);
    return (goal_reading){reached + correction - wanted, peak_rate * gravity / reached,
                          arc_max(size, doubt / ROUGH_DOUBT)};
}

static goal_reading read_goal(const arc_air_goal *goal, const arc_air_hit *hit) {
    if (goal->mode == ARC_AIM_SPEED) {
        return times_time(read_speed(goal->value, hit), hit->time);
    }
    return goal->mode == ARC_AIM_ANGLE ? read_elevation(goal, hit)
                                       : times_time(read_apex(goal, hit), hit->time);
}

static dvec launch_for_goal(const arc_air_goal *goal, dvec launch) {
    if (goal->mode == ARC_AIM_SPEED) {
        return dv_scale(dv_unit_or(launch, dv_perpendicular(launch)), goal->value);
    }
    if (goal->mode == ARC_AIM_ANGLE) {
        const dvec direction = arc_direction_on_cone(&goal->cone, launch);
        return dv_scale(direction, arc_max(dv_dot(launch, direction), 0));
    }
    return launch;
}

bool arc_offer_air_launch(arc_air_goal *goal, dvec launch, double time) {
    arc_air_problem *problem = goal->problem;
    launch = launch_for_goal(goal, launch);
    if (!(dv_length(launch) <= ARC_MAX_MAGNITUDE * (1 + ARC_FLOAT_SLACK))) {
        return false;
    }
    const dvec rounded =
        dv_sub(dv_widen(dv_narrow(arc_velocity_in_world(problem->intercept, launch))),
               dv_widen(problem->intercept->aim.shooter_velocity));
    arc_trial trial;
    if (!arc_fly_trial(problem, rounded, time, ARC_TRIAL_CHECK, &trial)) {
        return false;
    }
    const dvec target = arc_air_target_at(problem, time).position;
    const double allowed = arc_allowed_air_miss(problem, launch, time, target);
    const bool has_peaked =
        arc_max(trial.peak - goal->value, goal->value - trial.highest) <= allowed;
    if (!(dv_length(dv_sub(target, trial.position)) <= allowed) ||
        (goal->mode == ARC_AIM_APEX && !has_peaked)) {
        return false;
    }
    goal->taken++;
    goal->take(goal, &(arc_air_shot){time, launch, trial.fastest});
    return true;
}

// Newton's step in time.
static double delay_to_goal(goal_reading reading) {
    return arc_abs(reading.slope) > 1e-200 ? -reading.value / reading.slope : ARC_LONGEST_FLIGHT;
}

// Offers a fine hit if it is a short way along its tangent from a root.
static bool offer_if_close(arc_air_goal *goal, const arc_air_hit *hit, goal_reading reading) {
    const double delay = delay_to_goal(reading);
    if (arc_abs(delay) <= 2e-4 * hit->time &&
        dv_length(hit->tangent) * arc_abs(delay) <= 2e-4 * hit->pace) {
        return arc_offer_air_launch(goal, dv_add_scaled(hit->launch, hit->tangent, delay),
                                    hit->time + delay);
    }
    return arc_abs(reading.value) <= FINE_DOUBT * reading.size &&
           arc_offer_air_launch(goal, hit->launch, hit->time);
}

static arc_cubic goal_cubic(const arc_air_goal *goal, const arc_air_hit *early,
                            const arc_air_hit *late) {
    const goal_reading first = read_goal(goal, early);
    const goal_reading last = read_goal(goal, late);
    const double span = late->time - early->time;
    return arc_cubic_between(first.value, first.slope * span, last.value, last.slope * span);
}

static void close_in_on_root(arc_air_goal *goal, arc_air_hit early, arc_air_hit late) {
    for (int i = 0; i < MOST_GOAL_STEPS && late.time - early.time > 1e-11 * late.time; i++) {
        const arc_cubic cubic = goal_cubic(goal, &early, &late);
        const double share = i > 3 && i % 2 ? 0.5 : arc_cubic_root(&cubic);
        arc_air_hit hit;
        if (!arc_find_air_hit_between(goal->problem, &early, &late, share, &hit)) {
            return;
        }
        const goal_reading reading = read_goal(goal, &hit);
        if (offer_if_close(goal, &hit, reading)) {
            return;
        }
        *((reading.value < 0) == (cubic.terms[0] < 0) ? &early : &late) = hit;
    }
}

// The corners of a drag table ripple the elevation, so where that is nearly level, a stretch may
// span only a little of the table.
static bool may_ripple(const arc_air_goal *goal, const arc_air_hit *early,
                       const arc_air_hit *late) {
    const arc_medium *medium = &goal->problem->model->open;
    if (goal->mode != ARC_AIM_ANGLE || medium->table.count == 0) {
        return false;
    }
    const goal_reading first = read_goal(goal, early);
    const goal_reading last = read_goal(goal, late);
    const double speeds[] = {dv_length(early->launch), dv_length(late->launch)};
    const double slower = arc_min(speeds[0], speeds[1]);
    const double shares[] = {arc_abs(first.value) / first.size, arc_abs(last.value) / last.size};
    const double nearest =
        (first.value < 0) != (last.value < 0) ? 0 : arc_min(shares[0], shares[1]);
    return nearest < ROUGH_DOUBT / 8 && arc_max(shares[0], shares[1]) < 4 * ROUGH_DOUBT &&
           arc_max(speeds[0], speeds[1]) > 1.06 * slower &&
           slower * medium->mach_per_speed <
               (double)medium->table.points[medium->table.count - 1].mach;
}

// No cubic fits the elevation of a launch that turns far, as a slow one can.
static bool swings_round(const arc_air_goal *goal, dvec early, dvec late) {
    return goal->mode == ARC_AIM_ANGLE &&
           dv_dot(early, late) < 0.8 * dv_length(early) * dv_length(late);
}

// Where to cut a stretch that may hold more roots than its ends show, or 0.
static double share_to_cut(const arc_cubic *cubic, double last, int cuts) {
    const double first = cubic->terms[0];
    const double side = first < 0 ? -1 : 1;
    const double turn = arc_cubic_turn(cubic, side);
    if (turn <= 0 || turn >= 1) {
        return 0;
    }
    if ((first < 0) != (last < 0)) { // a dip on each side of the crossing can hide two more
        const double next_turn = arc_cubic_turn(cubic, -side);
        return cuts < 3 && next_turn > turn && next_turn < 1 ? (turn + next_turn) / 2 : 0;
    }
    const double dip = side * arc_cubic_at(cubic, turn);
    return 2 * dip <= arc_max(side * first, side * last) ? turn : 0;
}

static void search_stretch(arc_air_goal *goal, const arc_air_hit *early, const arc_air_hit *late,
                           int cuts) {
    if (goal->is_done) {
        return;
    }
    const arc_cubic cubic = goal_cubic(goal, early, late);
    const double first = cubic.terms[0];
    const double last = read_goal(goal, late).value;
    const bool crosses = (first < 0) != (last < 0);
    const bool is_unfit = cuts < 6 && (may_ripple(goal, early, late) ||
                                       swings_round(goal, early->launch, late->launch));
    const double turn = is_unfit ? 0.5 : share_to_cut(&cubic, last, cuts);
    if (turn == 0) {
        if (crosses) {
            close_in_on_root(goal, *early, *late);
        }
        return;
    }

    // A cubic that fits badly keeps its turn near one end, so some cuts are in half.
    const bool halves = is_unfit || (cuts > 2 && cuts % 2);
    arc_air_hit middle;
    if (!arc_find_air_hit_between(goal->problem, early, late, halves ? 0.5 : turn, &middle)) {
        return;
    }
    goal->came_close = true;
    const goal_reading reading = read_goal(goal, &middle);
    const double side = first < 0 ? -1 : 1;
    const double gap = side * reading.value;
    const double gained = arc_min(side * first, side * last) - gap;
    const bool is_at_turn =
        cuts >= MOST_GOAL_CUTS || (!halves && arc_abs(gained) <= FINE_DOUBT * reading.size);
    const uint32_t taken = goal->taken;
    if (crosses || gap < 0 || !is_at_turn) {
        search_stretch(goal, early, &middle, cuts + 1);
        search_stretch(goal, &middle, late, cuts + 1);
    }
    if (goal->taken == taken && !goal->is_done && gained >= -FINE_DOUBT * reading.size &&
        arc_abs(gap) <= TOUCHING_DOUBT * reading.size) {
        arc_offer_air_launch(goal, middle.launch, middle.time);
    }
}

void arc_meet_goal_between(arc_air_goal *goal, arc_air_hit *early, arc_air_hit *late) {
    for (int is_late = 0; is_late < 2; is_late++) {
        arc_air_hit *end = is_late ? late : early;
        const goal_reading reading = read_goal(goal, end);
        if (arc_abs(reading.value) <= ROUGH_DOUBT * reading.size) {
            arc_refine_air_hit(goal->problem, end);
            goal->came_close = true;
        }
    }
    search_stretch(goal, early, late, 0);
}

bool arc_is_among_air_shots(const arc_air_shot *shots, uint32_t count, dvec launch, double time,
                            double share) {
    for (uint32_t i = 0; i < count; i++) {
        if (arc_abs(shots[i].time - time) <= share * time &&
            dv_length(dv_sub(shots[i].launch, launch)) <= 10 * share * shots[i].fastest) {
            return true;
        }
    }
    return false;
}

void arc_meet_goal_from(arc_air_goal *goal, const arc_air_hit *start, const arc_air_shot *known,
                        uint32_t known_count) {
    arc_air_hit hit = *start;
    double longest = 0.25; // step, as a share of the time; it halves each time that they turn back
    double last_delay = 0;
    for (int i = 0; i < MOST_GOAL_STEPS / 2 && hit.outcome == ARC_HIT_FOUND; i++) {
        const goal_reading reading = read_goal(goal, &hit);
        if (hit.is_fine && offer_if_close(goal, &hit, reading)) {
            return;
        }
        const double wanted = delay_to_goal(reading);
        longest /= wanted * last_delay < 0 ? 2 : 1;
        const double most =
            arc_min(longest * hit.time, 0.2 * hit.pace / (dv_length(hit.tangent) + 1e-100));
        last_delay = arc_clamp(wanted, -most, most);
        const double time = hit.time + last_delay;
        const dvec predicted = arc_predict_air_launch(goal->problem, &hit, time);
        if (arc_is_among_air_shots(known, known_count, predicted, time, 3e-3)) {
            return;
        }
        const bool is_near = arc_abs(reading.value) <= 4 * ROUGH_DOUBT * reading.size;
        arc_find_air_hit(goal->problem, time, predicted, ARC_MAX_MAGNITUDE,
                         is_near ? ARC_TRIAL_FINE : ARC_TRIAL_ROUGH, &hit);
    }
}
