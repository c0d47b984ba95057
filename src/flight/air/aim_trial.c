// The derivatives are differences from three more flights, each nudged along one axis. In open air
// all four take the same steps in lanes, so that the differences hold no noise from the choice of
// steps. Among fields each must stop at its own crossings, so they are walked one by one.
#include "flight/air/aim_trial.h"

#include "flight/air/cubic.h"
#include "flight/air/flight.h"
#include "flight/air/runge_kutta.h"

#define TRIAL_FLIGHTS 4u
#define TRIAL_STRIDE ((size_t)ARC_MAX_LANES / 2)

#define PIECES_IN_ROUGH_TRIAL 2048
#define PIECES_IN_FINE_TRIAL 32768

arc_air_problem arc_air_problem_of(const arc_intercept *intercept, const arc_air_model *model) {
    arc_air_problem problem = {.intercept = intercept,
                               .model = model,
                               .isa = arc_isa_best(),
                               .course = arc_first_course(intercept)};
    arc_renew_air_work(&problem);
    return problem;
}

arc_state arc_air_target_at(arc_air_problem *problem, double time) {
    const arc_intercept *intercept = problem->intercept;
    arc_course *course = &problem->course;
    if (time < course->start) {
        *course = arc_first_course(intercept);
    }
    bool more = true;
    while (more && course->end < time) {
        more = arc_next_course(intercept, course);
    }
    const dvec drift = dv_add_scaled(dv_widen(intercept->aim.target_velocity),
                                     dv_widen(intercept->aim.target_acceleration), time);
    return (arc_state){arc_moment_on(intercept, course, time).target,
                       dv_add(course->velocity, drift)};
}

typedef struct trial_flight {
    arc_state state; // from the start, in the world's time
    double highest;
} trial_flight;

// Moves a flight on by one piece. A summit within it is that of the cubic through its ends.
static void extend_flight(trial_flight *flight, dvec up, arc_state end, double duration) {
    const double start = dv_dot(flight->state.position, up);
    const double rise = dv_dot(end.position, up) - start;
    const double leaving = dv_dot(flight->state.velocity, up) * duration;
    const double arriving = dv_dot(end.velocity, up) * duration;
    flight->state = end;
    flight->highest = arc_max(flight->highest, start + rise);
    if (leaving > 0 && arriving < 0) {
        const arc_cubic cubic = arc_cubic_between(start, leaving, start + rise, arriving);
        flight->highest =
            arc_max(flight->highest, arc_cubic_at(&cubic, arc_cubic_turn(&cubic, -1)));
    }
}

static dvec lane_vector(const double *columns, size_t column, size_t lane) {
    const double *x = columns + column * TRIAL_STRIDE + lane;
    return (dvec){x[0], x[TRIAL_STRIDE], x[2 * TRIAL_STRIDE]};
}

static void set_lane_vector(double *columns, size_t column, size_t lane, dvec v) {
    double *x = columns + column * TRIAL_STRIDE + lane;
    x[0] = v.x;
    x[TRIAL_STRIDE] = v.y;
    x[2 * TRIAL_STRIDE] = v.z;
}

static arc_state lane_state(const double *columns, size_t lane) {
    return (arc_state){lane_vector(columns, ARC_AIR_POSITION, lane),
                       lane_vector(columns, ARC_AIR_VELOCITY, lane)};
}

// At terminal velocity a step has no error however long it is, but a nudge would grow in it.
static double longest_stable_step(const arc_medium *medium, dvec velocity, dvec acceleration) {
    const dvec flow = dv_sub(velocity, medium->wind);
    const dvec by_air = dv_sub(acceleration, medium->gravity);
    return 0.7 * arc_sqrt((dv_dot(flow, flow) + 1e-200) / (dv_dot(by_air, by_air) + 1e-250));
}

// The corners of a drag table cost the method two of its orders.
static double open_air_strictness(const arc_medium *medium, arc_trial_grade grade) {
    if (grade == ARC_TRIAL_ROUGH) {
        return medium->table.count ? 1.0 / 128 : 1.0 / 64;
    }
    return medium->table.count ? 64 : 1;
}

static int32_t pieces_for_trial(const arc_air_problem *problem, arc_trial_grade grade) {
    const int32_t most = grade == ARC_TRIAL_ROUGH ? PIECES_IN_ROUGH_TRIAL : PIECES_IN_FINE_TRIAL;
    return problem->pieces_left < most ? problem->pieces_left : most;
}

static bool fly_in_open_air(arc_air_problem *problem, double time, arc_trial_grade grade,
                            trial_flight *flights, arc_trial *trial) {
    const arc_medium *medium = &problem->model->open;
    double columns[ARC_AIR_COLUMNS * TRIAL_STRIDE];
    double before[ARC_AIR_TIME * TRIAL_STRIDE];
    for (size_t lane = 0; lane < TRIAL_STRIDE; lane++) {
        set_lane_vector(columns, ARC_AIR_POSITION, lane, dv_zero());
        set_lane_vector(columns, ARC_AIR_VELOCITY, lane,
                        flights[lane % TRIAL_FLIGHTS].state.velocity);
        set_lane_vector(columns, ARC_AIR_SPIN, lane, problem->model->spin);
    }
    const arc_air_job job = {medium, columns, TRIAL_STRIDE, TRIAL_FLIGHTS};
    const double strictness = open_air_strictness(medium, grade);
    const double airspeed = dv_length(dv_sub(flights->state.velocity, medium->wind));
    double step = 0.3 / (medium->air_drag * airspeed + medium->drag + 1e-100);
    double left = time;
    for (int32_t pieces = pieces_for_trial(problem, grade); pieces > 0; pieces--) {
        problem->pieces_left--;
        problem->pieces_flown++;
        step = arc_min(step, left);
        for (size_t lane = 0; lane < TRIAL_STRIDE; lane++) {
            columns[ARC_AIR_TIME * TRIAL_STRIDE + lane] = step;
        }
        arc_copy_bytes(before, columns, sizeof before);
        arc_advance_through_air(&job, NULL, problem->isa);
        const double excess =
            arc_sqrt(arc_sqrt(columns[ARC_AIR_ERROR * TRIAL_STRIDE]) * strictness);
        if (!(excess <= 1)) {
            arc_copy_bytes(columns, before, sizeof before);
            step *= excess < 8 ? 0.8 / excess : 0.1;
            continue;
        }
        for (size_t i = 0; i < TRIAL_FLIGHTS && problem->wants_peak; i++) {
            extend_flight(&flights[i], problem->intercept->up, lane_state(columns, i), step);
        }
        const dvec velocity = lane_vector(columns, ARC_AIR_VELOCITY, 0);
        trial->acceleration = lane_vector(columns, ARC_AIR_STAGES + 9, 0);
        trial->fastest = arc_max(trial->fastest, dv_length(velocity));
        left -= step;
        if (left <= 0) {
            for (size_t i = 0; i < TRIAL_FLIGHTS; i++) {
                flights[i].state = lane_state(columns, i);
            }
            return true;
        }
        step = arc_min(step * 0.85 / arc_max(excess, 0.3),
                       longest_stable_step(medium, velocity, trial->acceleration));
    }
    return false;
}

// A fine walk is the one that arc_motion_advance takes.
static bool walk_among_fields(arc_air_problem *problem, double time, arc_trial_grade grade,
                              trial_flight *flight, arc_trial *trial) {
    const dvec from = dv_widen(problem->intercept->aim.from);
    arc_air_walk walk = arc_begin_air_walk(problem->model, from, flight->state.velocity,
                                           grade == ARC_TRIAL_ROUGH ? 0.25 : 64);
    for (int32_t pieces = pieces_for_trial(problem, grade); walk.time < time; pieces--) {
        if (pieces <= 0) {
            return false;
        }
        problem->pieces_left--;
        problem->pieces_flown++;
        arc_walk_air(&walk, time);
        const double duration = walk.time - walk.time_before;
        const arc_curve *piece = &walk.parabola;
        flight->state.velocity = piece->velocity;
        extend_flight(flight, problem->intercept->up,
                      (arc_state){dv_sub(walk.state.position, from),
                                  dv_add_scaled(piece->velocity, piece->acceleration, duration)},
                      duration);
        trial->acceleration = piece->acceleration;
        trial->fastest = arc_max(trial->fastest, dv_length(walk.state.velocity));
    }
    return true;
}

// The derivatives need less care than the flight itself, so a fine trial walks that once more.
static bool walk_all_flights(arc_air_problem *problem, double time, arc_trial_grade grade,
                             trial_flight *flights, trial_flight *fine, arc_trial *trial) {
    arc_trial nudged = {.fastest = 0};
    for (size_t i = 0; i < TRIAL_FLIGHTS && grade != ARC_TRIAL_CHECK; i++) {
        if (!walk_among_fields(problem, time, ARC_TRIAL_ROUGH, &flights[i], i ? &nudged : trial)) {
            return false;
        }
    }
    return grade == ARC_TRIAL_ROUGH || walk_among_fields(problem, time, grade, fine, trial);
}

static double peak_of_flight(const arc_air_problem *problem, const trial_flight *flight) {
    if (!problem->wants_peak) {
        return 0;
    }
    const dvec up = problem->intercept->up;
    const double climb = arc_max(dv_dot(flight->state.velocity, up), 0);
    return arc_max(flight->highest,
                   dv_dot(flight->state.position, up) +
                       climb * climb / (2 * dv_length(problem->model->open.gravity)));
}

static void take_differences(const arc_air_problem *problem, const trial_flight *flights,
                             double nudge, arc_trial *trial) {
    double peaks[3];
    for (size_t axis = 0; axis < 3; axis++) {
        const trial_flight *nudged = &flights[1 + axis];
        trial->gains[axis] =
            dv_scale(dv_sub(nudged->state.position, flights->state.position), 1 / nudge);
        peaks[axis] = (peak_of_flight(problem, nudged) - peak_of_flight(problem, flights)) / nudge;
    }
    trial->peak_gain = (dvec){peaks[0], peaks[1], peaks[2]};

    // A flight in 2D is symmetric about its plane. The nudge's square must not lead out of it.
    if (flights->state.position.z == 0 && trial->gains[0].z == 0 && trial->gains[1].z == 0) {
        trial->gains[2].x = trial->gains[2].y = 0;
    }
}

bool arc_fly_trial(arc_air_problem *problem, dvec launch, double time, arc_trial_grade grade,
                   arc_trial *trial) {
    const arc_air_model *model = problem->model;
    const dvec velocity = arc_velocity_in_world(problem->intercept, launch);
    const double pace = dv_length(velocity) + dv_length(model->open.wind) +
                        dv_length(model->open.gravity) * arc_min(time, 1) / 8 +
                        dv_length(problem->intercept->offset) / arc_max(time, 1) / 64 + 1e-30;
    const double nudge = pace * (model->field_count ? 2e-4 : 1e-7);
    trial_flight flights[TRIAL_FLIGHTS] = {{{dv_zero(), velocity}, 0},
                                           {{dv_zero(), dv_add(velocity, (dvec){nudge, 0, 0})}, 0},
                                           {{dv_zero(), dv_add(velocity, (dvec){0, nudge, 0})}, 0},
                                           {{dv_zero(), dv_add(velocity, (dvec){0, 0, nudge})}, 0}};
    *trial = (arc_trial){.fastest = dv_length(velocity)};
    trial_flight fine = flights[0];
    if (model->field_count ? !walk_all_flights(problem, time, grade, flights, &fine, trial)
                           : !fly_in_open_air(problem, time, grade, flights, trial)) {
        return false;
    }
    const trial_flight *flight = model->field_count && grade != ARC_TRIAL_ROUGH ? &fine : flights;
    trial->position = flight->state.position;
    trial->velocity = flight->state.velocity;
    trial->highest = flight->highest;
    trial->peak = peak_of_flight(problem, flight);
    take_differences(problem, flights, nudge, trial);
    return true;
}
