// Lift and fields can take a shot through a height any number of times. So the flight is walked
// until it cannot return, and each piece is cut where its height turns.
#include "flight/air/heights.h"

#include "flight/aim.h"
#include "flight/air/flight.h"
#include "flight/air/options.h"

typedef struct height_walk {
    arc_air_walk walk;
    dvec up;
    double height;
    double first, last; // negative until it has been there
} height_walk;

static double height_past_goal(const void *context, double time) {
    const height_walk *search = context;
    return dv_dot(arc_air_state_at(&search->walk, time).position, search->up) - search->height;
}

static void note_time_at_height(height_walk *search, double time) {
    search->first = search->first < 0 ? time : search->first;
    search->last = time;
}

static void search_last_piece(height_walk *search) {
    const arc_air_walk *walk = &search->walk;
    const double climb = dv_dot(walk->parabola.velocity, search->up);
    const double bend = dv_dot(walk->parabola.acceleration, search->up);
    const bool turns = climb * (climb + bend * (walk->time - walk->time_before)) < 0;
    const arc_function past = {height_past_goal, search};
    const arc_sample start = {walk->time_before,
                              dv_dot(walk->before.position, search->up) - search->height};
    const arc_sample end = {walk->time, dv_dot(walk->state.position, search->up) - search->height};
    const arc_sample cuts[] = {
        start, turns ? arc_sample_at(past, walk->time_before - climb / bend) : start, end};
    double times[2];
    const uint32_t count = arc_roots_between(past, cuts, ARC_COUNT_OF(cuts), times);
    for (uint32_t i = 0; i < count; i++) {
        note_time_at_height(search, times[i]);
    }
    if (turns && count == 0 &&
        arc_abs(cuts[1].value) <= ARC_FLOAT_SLACK * arc_abs(search->height)) {
        note_time_at_height(search, cuts[1].time); // the apex just touches it
    } else if (end.value == 0) {
        note_time_at_height(search, end.time);
    }
}

// The heights between which the goal and all the fields lie.
static void span_of_fields(const height_walk *search, double *low, double *high) {
    const arc_air_model *model = search->walk.model;
    *low = *high = search->height;
    for (uint32_t i = 0; i < model->field_count; i++) {
        const arc_field field = arc_field_at(model->fields, i, model->dimensions);
        const dvec up = dq_rotate(dq_inverse(dq_widen(field.rotation)), search->up);
        const double half = dv_dot(dv_abs(up), dv_widen(field.half_extents)) + (double)field.radius;
        const double middle = dv_dot(dv_widen(field.centre), search->up);
        *low = arc_min(*low, middle - half);
        *high = arc_max(*high, middle + half);
    }
}

// Air only takes energy away, unless it blows upwards. In that case the shot must have settled.
static bool cannot_return(const height_walk *search, double low, double high) {
    const arc_air_walk *walk = &search->walk;
    const arc_medium *open = &walk->model->open;
    const double gravity = dv_length(open->gravity);
    const double height = dv_dot(walk->state.position, search->up);
    const double climb = dv_dot(walk->state.velocity, search->up);
    const dvec flow = dv_sub(walk->state.velocity, open->wind);
    if (dv_dot(open->wind, search->up) <= 0 && height + dv_dot(flow, flow) / (2 * gravity) < low) {
        return true;
    }
    const bool has_settled = dv_length(walk->parabola.acceleration) <= 1e-5 * gravity;
    return has_settled && (climb > 0 ? height > high : height < low);
}

arc_status arc_air_time_to_height(const arc_air_model *model, dvec up, dvec velocity, double height,
                                  double *first, double *last) {
    const double at_once = height == 0 ? 0 : -1;
    height_walk search = {arc_begin_air_walk(model, dv_zero(), velocity, 64), up, height, at_once,
                          at_once};
    double low = 0;
    double high = 0;
    span_of_fields(&search, &low, &high);
    bool is_over = false;
    while (!is_over && (last || search.first < 0)) {
        if (search.walk.pieces == ARC_MOST_AIR_PIECES) {
            return ARC_TOO_LARGE;
        }
        arc_walk_air(&search.walk, ARC_LONGEST_FLIGHT);
        search_last_piece(&search);
        is_over = search.walk.time >= ARC_LONGEST_FLIGHT || cannot_return(&search, low, high);
    }
    if (search.first < 0) {
        return ARC_OUT_OF_REACH;
    }
    if (first) {
        *first = search.first;
    }
    if (last) {
        *last = search.last;
    }
    return ARC_OK;
}
