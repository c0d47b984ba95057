// The launches go round the fan's plane in fine steps, and then over the whole sphere.
#include "flight/air/aim_survey.h"

#include "flight/air/aim_fan.h"
#include "flight/air/aim_near_miss.h"
#include "flight/spread_directions.h"

#define SURVEY_DIRECTIONS 192u
#define SURVEY_STARTS 12u

// As a share of the speed times the time. A greater miss is not worth flying finely.
#define PROMISING_MISS 0.02

static dvec survey_direction_in_air(const arc_air_problem *problem, bool is_sphere,
                                    uint32_t index) {
    return is_sphere
               ? arc_spread_direction(3, index, SURVEY_DIRECTIONS)
               : arc_fan_direction(problem, (double)index * ARC_FAN_DIRECTIONS / SURVEY_DIRECTIONS);
}

// Round the plane, only a launch that passes closer than both of its neighbours is a start.
static void keep_dips(arc_pass *passes) {
    const double first = passes[0].distance;
    double before = passes[SURVEY_DIRECTIONS - 1].distance;
    for (uint32_t i = 0; i < SURVEY_DIRECTIONS; i++) {
        const double after = i + 1 < SURVEY_DIRECTIONS ? passes[i + 1].distance : first;
        passes[i].time = passes[i].distance <= arc_min(before, after) ? passes[i].time : 0;
        before = passes[i].distance;
    }
}

// Returns SURVEY_DIRECTIONS if no pass has a time.
static uint32_t nearest_pass(const arc_pass *passes) {
    uint32_t nearest = SURVEY_DIRECTIONS;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < SURVEY_DIRECTIONS; i++) {
        if (passes[i].time > 0 && passes[i].distance < least) {
            nearest = i;
            least = passes[i].distance;
        }
    }
    return nearest;
}

static void follow_near_miss(arc_air_goal *goal, double speed, arc_near_miss shot) {
    arc_air_problem *problem = goal->problem;
    arc_renew_work_for_one_start(problem);
    if (!arc_bring_closer(problem, speed, ARC_TRIAL_ROUGH, &shot) ||
        dv_length(shot.miss) > PROMISING_MISS * speed * shot.time) {
        return;
    }
    arc_renew_air_work(problem);
    if (arc_bring_closer(problem, speed, ARC_TRIAL_FINE, &shot)) {
        arc_renew_work_for_one_start(problem);
        arc_offer_air_launch(goal, dv_scale(shot.direction, speed), shot.time);
    }
}

static void survey_ring_or_sphere_in_air(arc_air_goal *goal, double speed, bool is_sphere) {
    arc_air_problem *problem = goal->problem;
    const arc_intercept *intercept = problem->intercept;
    arc_pass passes[SURVEY_DIRECTIONS];
    for (uint32_t i = 0; i < SURVEY_DIRECTIONS; i++) {
        arc_renew_work_for_one_start(problem);
        passes[i] = arc_closest_pass(
            problem, dv_scale(survey_direction_in_air(problem, is_sphere, i), speed),
            intercept->aim.max_time);
    }
    if (!is_sphere) {
        keep_dips(passes);
    }
    const uint32_t taken = goal->taken;
    for (uint32_t start = 0; start < SURVEY_STARTS && goal->taken == taken; start++) {
        const uint32_t i = nearest_pass(passes);
        if (i == SURVEY_DIRECTIONS) {
            return;
        }
        const dvec direction =
            arc_allowed_direction(intercept, survey_direction_in_air(problem, is_sphere, i));
        follow_near_miss(goal, speed,
                         (arc_near_miss){.direction = direction, .time = passes[i].time});
        passes[i].time = 0;
    }
}

// An aim in 2D has its fan in the plane z = 0, which its shots must not leave.
static bool is_aim_flat(const arc_air_problem *problem) {
    return problem->intercept->aim.from.z == 0 && arc_fan_direction(problem, 0).z == 0 &&
           arc_fan_direction(problem, 1).z == 0;
}

void arc_survey_launches(arc_air_goal *goal, double speed) {
    const uint32_t taken = goal->taken;
    survey_ring_or_sphere_in_air(goal, speed, false);
    if (goal->taken == taken && !is_aim_flat(goal->problem)) {
        survey_ring_or_sphere_in_air(goal, speed, true);
    }
}
