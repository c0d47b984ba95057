#include "flight/air/aim_shots.h"

#include "flight/air/aim_fan.h"
#include "flight/air/aim_gentlest.h"
#include "flight/air/aim_goal.h"
#include "flight/air/aim_scan.h"
#include "flight/air/aim_survey.h"

#define MOST_FIELD_SHOTS 32u

typedef struct air_shot_search {
    arc_air_problem problem;
    arc_air_goal goal;
    arc_shots *shots;

    // Among fields the shots come in any order, so they wait here, earliest first. In open air it
    // holds the last one.
    arc_air_shot held[MOST_FIELD_SHOTS];
    uint32_t held_count;
} air_shot_search;

static bool add_air_shot(arc_shots *shots, const arc_intercept *intercept,
                         const arc_air_shot *shot) {
    const arc_moment arrival = arc_intercept_moment(intercept, shot->time);
    return arc_shots_add(shots, intercept, &arrival, shot->launch, shot->fastest);
}

static void take_air_shot(arc_air_goal *goal, const arc_air_shot *shot) {
    air_shot_search *search = goal->context;
    const double sameness = search->problem.model->field_count ? 1e-3 : 2e-5;
    if (arc_is_among_air_shots(search->held, search->held_count, shot->launch, shot->time,
                               sameness)) {
        return;
    }
    if (!search->problem.model->field_count) {
        search->held[0] = *shot;
        search->held_count = 1;
        goal->is_done = !add_air_shot(search->shots, search->problem.intercept, shot);
        return;
    }
    uint32_t hole = search->held_count;
    search->held_count += hole < MOST_FIELD_SHOTS;
    for (; hole > 0 && search->held[hole - 1].time > shot->time; hole--) {
        if (hole < MOST_FIELD_SHOTS) {
            search->held[hole] = search->held[hole - 1];
        }
    }
    if (hole < MOST_FIELD_SHOTS) {
        search->held[hole] = *shot;
    }
}

// No shot after this time is wanted.
static double latest_wanted(const air_shot_search *search) {
    for (uint32_t i = 0; i < search->held_count && search->shots->first_is_enough; i++) {
        arc_shots first = {.first_is_enough = true};
        if (!add_air_shot(&first, search->problem.intercept, &search->held[i])) {
            return search->held[i].time;
        }
    }
    return ARC_LONGEST_FLIGHT;
}

static void hit_at_once(air_shot_search *search) {
    const arc_intercept *intercept = search->problem.intercept;
    const arc_air_goal *goal = &search->goal;
    if (dv_is_zero(intercept->offset) && (goal->mode <= ARC_AIM_ANGLE || goal->value == 0)) {
        const dvec launch = dv_scale(arc_allowed_direction(intercept, dv_zero()),
                                     goal->mode == ARC_AIM_SPEED ? goal->value : 0);
        take_air_shot(
            &search->goal,
            &(arc_air_shot){0, launch, dv_length(arc_velocity_in_world(intercept, launch))});
    }
}

// Returns the speed of the gentlest hit.
static double offer_gentlest_air_hit(air_shot_search *search) {
    arc_air_hit gentlest;
    arc_renew_air_work(&search->problem);
    if (!arc_gentlest_air_hit(&search->problem, &gentlest) || gentlest.time == 0) {
        return 0;
    }
    arc_renew_air_work(&search->problem);
    arc_offer_air_launch(&search->goal, gentlest.launch, gentlest.time);
    return dv_length(gentlest.launch);
}

static void scan_for_shots(air_shot_search *search) {
    arc_air_goal *goal = &search->goal;
    arc_air_scan scan;
    arc_begin_air_scan(&search->problem,
                       goal->mode == ARC_AIM_SPEED ? goal->value : ARC_MAX_MAGNITUDE,
                       ARC_LONGEST_FLIGHT, &scan);
    while (!goal->is_done && scan.late.time < latest_wanted(search) &&
           arc_next_air_stretch(&scan)) {
        arc_meet_goal_between(goal, &scan.early, &scan.late);
    }
}

// Returns the outcome of Newton's method from `guess`.
static arc_hit_outcome offer_hit_at_time(air_shot_search *search, dvec guess) {
    const double time = search->goal.value;
    arc_air_hit hit;
    arc_find_air_hit(&search->problem, time, guess, ARC_MAX_MAGNITUDE, ARC_TRIAL_ROUGH, &hit);
    for (int i = 0; i < 3 && hit.outcome == ARC_HIT_FOUND; i++) {
        arc_find_air_hit(&search->problem, time, hit.launch, ARC_MAX_MAGNITUDE, ARC_TRIAL_FINE,
                         &hit);
        if (hit.outcome == ARC_HIT_FOUND && arc_offer_air_launch(&search->goal, hit.launch, time)) {
            break;
        }
    }
    return hit.outcome;
}

// From a guess, then from where a scan arrives, and among fields from a fan. Returns false if the
// time is too long to fly.
static bool find_air_shot_by_time(air_shot_search *search) {
    arc_air_problem *problem = &search->problem;
    const double time = search->goal.value;
    const dvec guess = arc_guess_air_launch(problem, time);
    const arc_hit_outcome outcome = offer_hit_at_time(search, guess);
    if (search->held_count == 0 && outcome != ARC_HIT_TOO_LONG) {
        arc_air_scan scan;
        arc_begin_air_scan(problem, ARC_MAX_MAGNITUDE, time, &scan);
        bool more = true;
        while (more) {
            more = arc_next_air_stretch(&scan);
        }
        arc_renew_air_work(&search->problem);
        if (scan.late.outcome == ARC_HIT_FOUND) {
            offer_hit_at_time(search, scan.late.launch);
        }
    }
    for (uint32_t i = 1;
         i < 2 * ARC_FAN_DIRECTIONS && problem->model->field_count && search->held_count == 0;
         i += 2) {
        arc_renew_work_for_one_start(problem);
        const double speed = dv_length(guess) * (i < ARC_FAN_DIRECTIONS ? 1.5 : 4);
        offer_hit_at_time(search, dv_scale(arc_fan_direction(problem, i), speed));
    }
    return search->held_count > 0 || outcome != ARC_HIT_TOO_LONG;
}

// Starts from each launch of a fan that passes closer than one of its neighbours. Once
// there is an answer, those that pass far off are not worth their cost.
static void search_from_fan(air_shot_search *search, double speed) {
    arc_air_problem *problem = &search->problem;
    arc_renew_air_work(&search->problem);
    const double until = arc_min(1.5 * latest_wanted(search), ARC_LONGEST_FLIGHT);
    arc_pass passes[ARC_FAN_DIRECTIONS];
    for (uint32_t i = 0; i < ARC_FAN_DIRECTIONS; i++) {
        passes[i] =
            arc_closest_pass(problem, dv_scale(arc_fan_direction(problem, i), speed), until);
    }
    for (uint32_t i = 0; i < ARC_FAN_DIRECTIONS; i++) {
        const double before = passes[(i + ARC_FAN_DIRECTIONS - 1) % ARC_FAN_DIRECTIONS].distance;
        const double after = passes[(i + 1) % ARC_FAN_DIRECTIONS].distance;
        const bool is_wide = search->held_count > 0 &&
                             passes[i].distance > dv_length(problem->intercept->offset) / 2;
        if (passes[i].time > 0 && passes[i].distance <= arc_max(before, after) && !is_wide) {
            arc_renew_work_for_one_start(problem);
            arc_air_hit hit;
            arc_find_air_hit(problem, passes[i].time,
                             dv_scale(arc_fan_direction(problem, i), speed), 4 * speed,
                             ARC_TRIAL_ROUGH, &hit);
            arc_meet_goal_from(&search->goal, &hit, search->held, search->held_count);
        }
    }
}

static void find_air_shots_by_goal(air_shot_search *search) {
    const arc_air_goal *goal = &search->goal;

    // Where the launches run along the cone, as they do to a target overhead, any speed would do.
    if (goal->mode == ARC_AIM_ANGLE && goal->cone.cosine < 1e-7) {
        offer_gentlest_air_hit(search);
        if (search->held_count > 0) {
            return;
        }
    }
    scan_for_shots(search);
    if (search->problem.model->field_count) {
        const double speed =
            goal->mode == ARC_AIM_SPEED ? goal->value : 1.25 * offer_gentlest_air_hit(search);
        search_from_fan(search, speed);
    }

    // At the edge of reach the answer may lie on a limit, or at a corner of the road.
    const bool has_none =
        search->problem.model->field_count ? search->held_count == 0 : search->shots->count == 0;
    if (has_none && goal->mode != ARC_AIM_APEX &&
        (goal->came_close || search->shots->some_were_outside_limits)) {
        search->held_count = 0;
        offer_gentlest_air_hit(search);
    }
    if (search->problem.model->field_count && search->held_count == 0 &&
        goal->mode == ARC_AIM_SPEED) {
        arc_survey_launches(&search->goal, goal->value);
    }
}

arc_status arc_find_air_shots(const arc_intercept *intercept, const arc_air_model *model,
                              arc_aim_mode mode, double value, arc_shots *shots) {
    air_shot_search search = {.problem = arc_air_problem_of(intercept, model), .shots = shots};
    search.problem.wants_peak = mode == ARC_AIM_APEX;
    search.goal = arc_air_goal_of(&search.problem, mode, value);
    search.goal.take = take_air_shot;
    search.goal.context = &search;
    hit_at_once(&search);
    if (mode != ARC_AIM_TIME && !search.goal.is_done) {
        find_air_shots_by_goal(&search);
    } else if (mode == ARC_AIM_TIME && value > 0 && !find_air_shot_by_time(&search)) {
        return ARC_TOO_LARGE;
    }
    bool wanted = model->field_count > 0;
    for (uint32_t i = 0; i < search.held_count && wanted; i++) {
        wanted = add_air_shot(shots, intercept, &search.held[i]);
    }
    return arc_shots_status(shots);
}
