// The speed is least where it turns, where the target does, on a limit, or at the end of the scan.
#include "flight/air/aim_gentlest.h"

#include "flight/air/aim_goal.h"
#include "flight/air/aim_scan.h"
#include "flight/air/cubic.h"

#define MOST_TURN_STEPS 12

typedef struct gentlest_search {
    arc_air_problem *problem;
    arc_air_hit *best; // a fine hit, or none
    arc_air_hit rough; // the best end of a stretch
} gentlest_search;

static double speed_of_hit(const arc_air_hit *hit) {
    return hit->outcome == ARC_HIT_FOUND ? dv_length(hit->launch) : ARC_NO_COST;
}

static void keep_gentler_hit(const gentlest_search *search, const arc_air_hit *hit,
                             arc_air_hit *best) {
    if (speed_of_hit(hit) < speed_of_hit(best) &&
        arc_elevation_is_allowed(search->problem->intercept, hit->launch)) {
        *best = *hit;
    }
}

static void take_shot_on_limit(arc_air_goal *goal, const arc_air_shot *shot) {
    const gentlest_search *search = goal->context;
    arc_air_hit hit;
    arc_find_air_hit(search->problem, shot->time, shot->launch, ARC_MAX_MAGNITUDE, ARC_TRIAL_FINE,
                     &hit);
    hit.launch = shot->launch;
    keep_gentler_hit(search, &hit, search->best);
}

// Half the slope of the speed's square.
static double speed_trend(const arc_air_hit *hit) { return dv_dot(hit->launch, hit->tangent); }

static void find_turn_of_speed(const gentlest_search *search, arc_air_hit early, arc_air_hit late) {
    for (int i = 0; i < MOST_TURN_STEPS; i++) {
        const double span = late.time - early.time;
        const arc_cubic square =
            arc_cubic_between(dv_dot(early.launch, early.launch), 2 * span * speed_trend(&early),
                              dv_dot(late.launch, late.launch), 2 * span * speed_trend(&late));
        arc_air_hit hit;
        if (!arc_find_air_hit_between(search->problem, &early, &late, arc_cubic_turn(&square, 1),
                                      &hit)) {
            return;
        }
        keep_gentler_hit(search, &hit, search->best);

        // What is left to gain, if the square is a parabola.
        const double bend = (speed_trend(&late) - speed_trend(&early)) / span;
        const double gain = speed_trend(&hit) * speed_trend(&hit) / bend;
        if (!(gain > 1e-9 * dv_dot(hit.launch, hit.launch) + 1e-16 * hit.pace * hit.pace) ||
            hit.time <= early.time || hit.time >= late.time) {
            return;
        }
        *(speed_trend(&hit) < 0 ? &early : &late) = hit;
    }
}

// A launch can turn far at nearly one speed, which can then dip between two ends that hide it.
static bool may_hide_dip(const gentlest_search *search, const arc_air_hit *early,
                         const arc_air_hit *late) {
    const double speeds[] = {speed_of_hit(early), speed_of_hit(late)};
    return arc_min(speeds[0], speeds[1]) <= 1.02 * speed_of_hit(&search->rough) &&
           dv_dot(early->launch, late->launch) < 0.95 * speeds[0] * speeds[1];
}

static void search_for_gentlest(gentlest_search *search, arc_air_hit *early, arc_air_hit *late,
                                int cuts) {
    arc_air_problem *problem = search->problem;
    keep_gentler_hit(search, early, &search->rough);
    keep_gentler_hit(search, late, &search->rough);

    // A rough hit next to the turn could put it in the wrong stretch.
    const bool may_be_best = speed_of_hit(late) <= speed_of_hit(&search->rough) + late->pace / 50;
    const bool is_level = arc_abs(speed_trend(late)) * late->time <= late->pace * late->pace / 50;
    if (may_be_best && (is_level || late->time >= problem->course.end)) {
        arc_refine_air_hit(problem, late);
        keep_gentler_hit(search, late, search->best);
    }
    arc_air_hit middle;
    if (cuts < 3 && may_hide_dip(search, early, late) &&
        arc_find_air_hit_between(problem, early, late, 0.5, &middle)) {
        search_for_gentlest(search, early, &middle, cuts + 1);
        search_for_gentlest(search, &middle, late, cuts + 1);
    } else if (speed_trend(early) < 0 && speed_trend(late) > 0) {
        find_turn_of_speed(search, *early, *late);
    }
}

bool arc_gentlest_air_hit(arc_air_problem *problem, arc_air_hit *gentlest) {
    const arc_aim *aim = &problem->intercept->aim;
    if (dv_is_zero(problem->intercept->offset)) {
        *gentlest = (arc_air_hit){.outcome = ARC_HIT_FOUND};
        return true;
    }
    *gentlest = (arc_air_hit){.outcome = ARC_HIT_LOST};
    gentlest_search search = {problem, gentlest, *gentlest};
    const float limits[] = {aim->min_elevation, aim->max_elevation};
    arc_air_scan scan;
    arc_begin_air_scan(problem, ARC_MAX_MAGNITUDE, aim->max_time, &scan);
    while (arc_next_air_stretch(&scan)) {
        search_for_gentlest(&search, &scan.early, &scan.late, 0);
        for (size_t i = 0; i < 2; i++) {
            if (arc_absf(limits[i]) < ARC_RIGHT_ANGLE || limits[0] == limits[1]) {
                arc_air_goal goal = arc_air_goal_of(problem, ARC_AIM_ANGLE, limits[i]);
                goal.take = take_shot_on_limit;
                goal.context = &search;
                arc_meet_goal_between(&goal, &scan.early, &scan.late);
            }
        }
        scan.speed =
            arc_min(scan.speed, arc_min(speed_of_hit(&search.rough), speed_of_hit(gentlest)));
    }
    if (speed_of_hit(&search.rough) < speed_of_hit(gentlest)) {
        arc_renew_air_work(problem);
        arc_refine_air_hit(problem, &search.rough);
        if (search.rough.is_fine) {
            keep_gentler_hit(&search, &search.rough, gentlest);
        }
    }
    return gentlest->outcome == ARC_HIT_FOUND;
}
