// Newton's method, with each step halved until it lessens the miss.
#include "flight/air/aim_hit.h"

#define MOST_HIT_TRIALS 40
#define MOST_HALVINGS 6

// The last step of Newton's is not flown. It may be this share of the pace, and leaves an error of
// about its square. Among fields the derivatives are less exact.
#define LAST_ROUGH_STEP 2e-2
#define LAST_FINE_STEP 1e-4
#define LAST_FINE_STEP_AMONG_FIELDS 1e-5

// Under quadratic drag k, a launch at u goes log(1 + k u t) / k. So a change of a fast launch's
// speed is made in that logarithm, in which the flight is close to linear.
static dvec changed_launch(const arc_air_problem *problem, const arc_air_hit *hit, dvec launch,
                           dvec change) {
    const arc_medium *medium = &problem->model->open;
    const dvec flow = arc_flow_of_launch(problem, launch);
    const double airspeed = dv_length(flow);
    const double knee = 1 / (arc_typical_air_drag(medium) * hit->time + 1e-100) +
                        dv_length(dv_sub(hit->trial.velocity, medium->wind)) / 2;
    if (airspeed <= knee) {
        return dv_add(launch, change);
    }
    const dvec along = dv_scale(flow, 1 / airspeed);
    const double growth = arc_clamp(dv_dot(change, along) / (airspeed + knee), -3, 3);
    const dvec direction = dv_unit_or(dv_add(flow, dv_reject(change, along)), along);
    const double wanted = (airspeed + knee) * arc_exp(growth) - knee;
    return dv_add_scaled(dv_sub(launch, flow), direction, wanted);
}

static dvec no_faster_than(dvec launch, double top_speed) {
    const double speed = dv_length(launch);
    return speed > top_speed ? dv_scale(launch, top_speed / speed) : launch;
}

// The speed of a shot that was dropped this long ago, or a little more.
static double speed_of_fall(const arc_medium *medium, double time) {
    const double gravity = dv_length(medium->gravity);
    const double drag = medium->drag;
    const double rate =
        (drag + arc_sqrt(drag * drag + 4 * arc_typical_air_drag(medium) * gravity)) / 2;
    return gravity * (rate * time > 1 ? 1 / rate : time);
}

double arc_allowed_air_miss(const arc_air_problem *problem, dvec launch, double time, dvec target) {
    const double speed = dv_length(arc_velocity_in_world(problem->intercept, launch));
    const arc_medium *medium = &problem->model->open;
    const double reach = dv_length(target) + dv_length(problem->intercept->offset) +
                         (dv_length(medium->wind) + speed_of_fall(medium, time)) * time;
    const double if_near = (problem->model->field_count ? 1e-4 : 2 * ARC_FLOAT_SLACK) * reach;
    return arc_max(2 * ARC_FLOAT_SLACK * arc_min(speed * time, 4 * reach), arc_min(if_near, 5e-4));
}

void arc_set_hit_tangent(arc_air_problem *problem, arc_air_hit *hit) {
    const dvec velocity = arc_air_target_at(problem, hit->time).velocity;
    hit->tangent = arc_amounts_of(hit->trial.gains, dv_sub(velocity, hit->trial.velocity));
}

// Takes `hit->trial` as the best so far, and judges Newton's step from it.
static arc_hit_outcome judge_trial(const arc_air_problem *problem, dvec target, double top_speed,
                                   int steps, arc_air_hit *hit) {
    const dvec miss = dv_sub(target, hit->trial.position);
    const dvec change = arc_amounts_of(hit->trial.gains, miss);
    hit->launch = dv_add(hit->tried, change);
    hit->pace = dv_length(arc_flow_of_launch(problem, hit->tried)) +
                dv_length(dv_sub(hit->trial.velocity, problem->model->open.wind));
    const bool has_fields = problem->model->field_count > 0;
    const double fine_step = has_fields ? LAST_FINE_STEP_AMONG_FIELDS : LAST_FINE_STEP;
    if (dv_length(change) <= (hit->is_fine ? fine_step : LAST_ROUGH_STEP) * hit->pace) {
        return ARC_HIT_FOUND;
    }
    if (dv_length(miss) <= arc_allowed_air_miss(problem, hit->tried, hit->time, target) / 8) {
        hit->launch = hit->tried;
        return ARC_HIT_FOUND;
    }

    // The ends of the launches up to one speed fill a convex set, or nearly. A step that leads out
    // from its surface shows that the target is beyond a tangent plane.
    const dvec along = dv_unit_or(hit->tried, dv_zero());
    const bool leads_out = dv_length(hit->tried) >= 0.999 * top_speed && dv_dot(change, along) > 0;
    const bool is_facing = dv_dot(dv_unit_or(hit->launch, along), along) > 0.98;
    return leads_out && (is_facing || steps >= 4) ? ARC_HIT_TOO_FAST : ARC_HIT_LOST;
}

void arc_find_air_hit(arc_air_problem *problem, double time, dvec guess, double top_speed,
                      arc_trial_grade grade, arc_air_hit *hit) {
    const dvec target = arc_air_target_at(problem, time).position;
    *hit =
        (arc_air_hit){.outcome = ARC_HIT_LOST, .is_fine = grade != ARC_TRIAL_ROUGH, .time = time};
    double least_miss = DBL_MAX;
    double share = 1;
    for (int i = 0; i < MOST_HIT_TRIALS && share * (1 << MOST_HALVINGS) >= 1; i++) {
        arc_trial trial;
        guess = no_faster_than(guess, top_speed);
        const bool flown = arc_fly_trial(problem, guess, time, grade, &trial);
        if (!flown && i == 0) {
            hit->outcome = ARC_HIT_TOO_LONG;
            return;
        }
        const double miss = flown ? dv_length(dv_sub(target, trial.position)) : DBL_MAX;
        share /= 2;
        if (miss < least_miss) {
            least_miss = miss;
            share = arc_min(4 * share, 1);
            hit->trial = trial;
            hit->tried = guess;
        }
        hit->outcome = judge_trial(problem, target, top_speed, i, hit);
        if (hit->outcome != ARC_HIT_LOST) {
            arc_set_hit_tangent(problem, hit);
            return;
        }
        guess = changed_launch(problem, hit, hit->tried,
                               dv_scale(dv_sub(hit->launch, hit->tried), share));
    }
}

// A straight flight through the air, to a point above the target by the fall of a dropped shot.
dvec arc_guess_air_launch(arc_air_problem *problem, double time) {
    const arc_medium *medium = &problem->model->open;
    const double air_drag = arc_typical_air_drag(medium);
    const double settling = medium->drag + arc_sqrt(air_drag * dv_length(medium->gravity)) / 2;
    const dvec carried = dv_add_scaled(dv_scale(medium->wind, time), medium->gravity,
                                       arc_fade_after(settling, time).drop);
    const dvec way = dv_sub(arc_air_target_at(problem, time).position, carried);
    const double slowing = arc_clamp(air_drag * dv_length(way), 1e-9, 3);
    const double gain = arc_max(arc_fade_after(medium->drag, time).gain, 1e-100);
    return dv_sub(dv_scale(way, arc_expm1(slowing) / slowing / gain),
                  arc_flow_of_launch(problem, dv_zero()));
}

// While the launch is slowing, it is its product with the time that is close to linear.
dvec arc_predict_air_launch(const arc_air_problem *problem, const arc_air_hit *hit, double time) {
    const dvec change = dv_scale(hit->tangent, time - hit->time);
    return dv_dot(hit->tangent, arc_flow_of_launch(problem, hit->launch)) > 0
               ? changed_launch(problem, hit, hit->launch, change)
               : dv_add_scaled(hit->launch, change, hit->time / time);
}

bool arc_find_air_hit_between(arc_air_problem *problem, const arc_air_hit *early,
                              const arc_air_hit *late, double share, arc_air_hit *hit) {
    const double span = late->time - early->time;
    const double time = early->time + share * span;
    dvec product = dv_zero(); // of the launch and the time, by Hermite's cubic
    for (int is_late = 0; is_late < 2; is_late++) {
        const arc_air_hit *end = is_late ? late : early;
        const double away = is_late ? 1 - share : share;
        const double weight = (1 - away) * (1 - away);
        const dvec rate = dv_add_scaled(end->launch, end->tangent, end->time);
        product = dv_add_scaled(product, end->launch, end->time * weight * (1 + 2 * away));
        product = dv_add_scaled(product, rate, (time - end->time) * weight);
    }
    arc_find_air_hit(problem, time, dv_scale(product, 1 / time), ARC_MAX_MAGNITUDE, ARC_TRIAL_FINE,
                     hit);
    return hit->outcome == ARC_HIT_FOUND;
}

void arc_refine_air_hit(arc_air_problem *problem, arc_air_hit *hit) {
    if (!hit->is_fine) {
        arc_air_hit fine;
        arc_find_air_hit(problem, hit->time, hit->launch, ARC_MAX_MAGNITUDE, ARC_TRIAL_FINE, &fine);
        *hit = fine.outcome == ARC_HIT_FOUND ? fine : *hit;
    }
}
