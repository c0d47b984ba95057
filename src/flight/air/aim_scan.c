// Each hit is predicted from the last, and the step is sized by how wrong that was. Drag puts many
// times beyond any speed of interest. There the scan knows only a plane that parts the target from
// every shot, and it goes on by conservative advancement until the target comes within that plane
// or has left for good.
#include "flight/air/aim_scan.h"

#define MOST_SCAN_TRIES 4096 // for one stretch
#define MOST_LOSSES 24

// As shares of the pace.
#define USUAL_SURPRISE 0.08
#define MOST_SURPRISE 0.25

#define SHORTEST_STEP 1e-5 // as a share of the time

// The top speed is three times that of interest, so that a hit of interest is never the neighbour
// of one that is too fast. This share of it lies between the two.
#define SHARE_OF_INTEREST 0.4

static double top_speed_of(const arc_air_scan *scan) {
    const arc_air_problem *problem = scan->problem;
    const double spare = dv_length(arc_flow_of_launch(problem, dv_zero())) +
                         dv_length(problem->model->open.gravity) / 8 + 1e-9;
    return arc_min(3 * scan->speed + spare, ARC_MAX_MAGNITUDE);
}

// When rate t + acceleration t^2 / 2 first reaches `distance`, or the longest flight.
static double time_to_close(double distance, double rate, double acceleration) {
    const double square = rate * rate + 2 * acceleration * distance;
    const double mean_rate = (rate + arc_sqrt(arc_max(square, 0))) / 2;
    return mean_rate * ARC_LONGEST_FLIGHT > distance ? distance / mean_rate : ARC_LONGEST_FLIGHT;
}

// Air only ever lessens the airspeed. With no bound on the speed, the scan starts where the launch
// is within a float's rounding of the line of sight.
static double earliest_arrival(const arc_air_problem *problem, double speed) {
    const arc_aim *aim = &problem->intercept->aim;
    const arc_medium *medium = &problem->model->open;
    const double distance = dv_length(problem->intercept->offset);
    const double drift = dv_length(arc_flow_of_launch(problem, dv_zero())) +
                         dv_length(medium->wind) + dv_length(dv_widen(aim->target_velocity)) +
                         (double)aim->waypoint_speed;
    const double pull = dv_length(medium->gravity) + dv_length(dv_widen(aim->target_acceleration));
    if (distance == 0) {
        return 1e-6;
    }
    const double soonest = 0.9 * time_to_close(distance, speed + drift, pull);
    if (speed < ARC_MAX_MAGNITUDE) {
        return problem->model->field_count ? soonest / 4 : soonest;
    }
    const double turning = medium->lift * dv_length(problem->model->spin) * distance;
    const double straight = time_to_close(ARC_FLOAT_SLACK * distance, drift + turning, pull);
    return arc_max(soonest, arc_min(straight, 1e-3));
}

static void start_afresh(arc_air_scan *scan, double time) {
    arc_find_air_hit(scan->problem, time, arc_guess_air_launch(scan->problem, time),
                     top_speed_of(scan), ARC_TRIAL_ROUGH, &scan->late);
    scan->step = time / 2;
}

static bool is_of_interest(const arc_air_scan *scan, const arc_air_hit *hit) {
    return hit->outcome == ARC_HIT_FOUND &&
           dv_length(hit->launch) < SHARE_OF_INTEREST * top_speed_of(scan);
}

void arc_begin_air_scan(arc_air_problem *problem, double speed, double until, arc_air_scan *scan) {
    *scan = (arc_air_scan){.problem = problem, .speed = speed, .until = until};
    start_afresh(scan, arc_max(arc_min(earliest_arrival(problem, speed), until / 2), 1e-30));

    // A field can hurry a shot along.
    for (int i = 0; i < 8 && problem->model->field_count && speed < ARC_MAX_MAGNITUDE &&
                    is_of_interest(scan, &scan->late) && !dv_is_zero(problem->intercept->offset);
         i++) {
        start_afresh(scan, scan->late.time / 4);
    }
}

// Whether the target can no longer come back to the plane whose outward normal is given.
static bool has_escaped(const arc_air_problem *problem, const arc_trial *trial, dvec normal,
                        dvec target_velocity) {
    const arc_medium *medium = &problem->model->open;
    const arc_aim *aim = &problem->intercept->aim;
    const bool falls_away = dv_dot(medium->gravity, normal) <= 0 && medium->lift == 0 &&
                            dv_dot(dv_sub(target_velocity, medium->wind), normal) >= 0;
    const bool has_settled = dv_length(trial->acceleration) <= 0.02 * dv_length(medium->gravity);
    return dv_dot(dv_sub(target_velocity, trial->velocity), normal) >= 0 &&
           dv_dot(dv_widen(aim->target_acceleration), normal) >= 0 &&
           dv_is_zero(problem->course.velocity) && (falls_away || has_settled);
}

// The step from a hit that is too fast.
static double step_while_too_fast(arc_air_scan *scan) {
    arc_air_problem *problem = scan->problem;
    const arc_air_hit *hit = &scan->late;
    const dvec *gains = hit->trial.gains;
    const dvec along = dv_unit_or(hit->tried, dv_zero());
    const dvec across = dv_add_scaled(dv_add_scaled(dv_scale(dv_cross(gains[1], gains[2]), along.x),
                                                    dv_cross(gains[2], gains[0]), along.y),
                                      dv_cross(gains[0], gains[1]), along.z);
    const dvec normal = dv_unit_or(across, along);
    const dvec normal_gain = {dv_dot(normal, gains[0]), dv_dot(normal, gains[1]),
                              dv_dot(normal, gains[2])};

    const arc_state target = arc_air_target_at(problem, hit->time);
    const double gap = dv_dot(dv_sub(target.position, hit->trial.position), normal) +
                       dv_dot(normal_gain, hit->tried) * (1 - SHARE_OF_INTEREST) * 0.8;
    const dvec closing = dv_sub(hit->trial.velocity, target.velocity);
    const dvec swerve = dv_widen(problem->intercept->aim.target_acceleration);
    const double gaining =
        arc_max(dv_dot(hit->trial.acceleration, normal), 0) + arc_max(-dv_dot(swerve, normal), 0);
    scan->escapes =
        has_escaped(problem, &hit->trial, normal, target.velocity) ? scan->escapes + 1 : 0;
    return arc_clamp(time_to_close(arc_abs(gap), dv_dot(closing, normal), gaining),
                     SHORTEST_STEP * hit->time, hit->time);
}

// Puts the problem on the course that goes on from the last hit. Returns false if there is none.
static bool take_next_course(arc_air_scan *scan) {
    arc_air_problem *problem = scan->problem;
    (void)arc_air_target_at(problem, scan->late.time);
    while (problem->course.end <= scan->late.time) {
        if (!arc_next_course(problem->intercept, &problem->course)) {
            return false;
        }
        arc_set_hit_tangent(problem, &scan->late);
    }
    return true;
}

// How far a hit is from its prediction. A change of outcome is a surprise if it skips past hits of
// interest.
static double surprise_of(const arc_air_scan *scan, const arc_air_hit *next, dvec predicted) {
    const arc_air_hit *last = &scan->late;
    if (next->outcome == ARC_HIT_LOST) {
        return 1;
    }
    if (last->outcome == ARC_HIT_FOUND && next->outcome == ARC_HIT_FOUND) {
        return dv_length(dv_sub(next->launch, predicted)) / (next->pace + 1e-100);
    }
    const bool was_coming =
        last->outcome == ARC_HIT_FOUND && dv_dot(last->launch, last->tangent) < 0;
    return was_coming || is_of_interest(scan, last) || is_of_interest(scan, next)
               ? 4 * USUAL_SURPRISE
               : USUAL_SURPRISE;
}

// Moves `late` on to a hit, or to one that is too fast. Returns whether that joins the last.
static bool take_scan_step(arc_air_scan *scan) {
    arc_air_problem *problem = scan->problem;
    const arc_air_hit *last = &scan->late;
    const double end = arc_min(problem->course.end, scan->until);
    double step = last->outcome == ARC_HIT_FOUND ? scan->step : step_while_too_fast(scan);
    const double shortest = (problem->model->field_count ? 1e-2 : SHORTEST_STEP) * last->time;
    arc_air_hit next;
    double surprise = 0;
    do {
        const double time = arc_min(last->time + step, end);
        const dvec predicted = last->outcome == ARC_HIT_FOUND
                                   ? arc_predict_air_launch(problem, last, time)
                                   : last->launch;
        arc_find_air_hit(problem, time, predicted, top_speed_of(scan), ARC_TRIAL_ROUGH, &next);
        surprise = next.outcome == ARC_HIT_TOO_LONG ? 0 : surprise_of(scan, &next, predicted);
        step =
            (time - last->time) * arc_clamp(arc_sqrt(USUAL_SURPRISE / (surprise + 1e-9)), 0.25, 4);
    } while (surprise > MOST_SURPRISE && step > shortest);
    scan->early = *last;
    scan->late = next;
    scan->step = arc_clamp(step, shortest, 3 * next.time);
    return scan->early.outcome == ARC_HIT_FOUND && next.outcome == ARC_HIT_FOUND;
}

bool arc_next_air_stretch(arc_air_scan *scan) {
    const uint32_t most_escapes = scan->problem->model->field_count ? 4 : 2;
    for (int i = 0; i < MOST_SCAN_TRIES; i++) {
        if (scan->late.outcome == ARC_HIT_TOO_LONG || scan->late.time >= scan->until ||
            scan->escapes >= most_escapes || scan->losses >= MOST_LOSSES ||
            !take_next_course(scan)) {
            return false;
        }
        if (scan->late.outcome == ARC_HIT_LOST) {
            scan->losses++;
            start_afresh(scan, arc_min(1.2 * scan->late.time, scan->until));
        } else if (take_scan_step(scan)) {
            scan->escapes = 0;
            return true;
        }
    }
    return false;
}
