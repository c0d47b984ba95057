#include "flight/air/flight.h"

#include "flight/air/crossing.h"
#include "flight/air/runge_kutta.h"

#define MOST_TRIES 64
#define MOST_CUTS 2

// About the share by which the forces can change in a piece whose error is just allowed.
#define USUAL_CHANGE 0.05

static dvec vector_at(const double *columns) { return (dvec){columns[0], columns[1], columns[2]}; }

static void put_vector(double *columns, dvec v) {
    columns[0] = v.x;
    columns[1] = v.y;
    columns[2] = v.z;
}

// `error` gets the square of its error, over that of the most allowed.
static arc_air_piece try_air_step(const arc_medium *medium, const arc_air_state *start,
                                  double duration, double *error) {
    double columns[ARC_AIR_COLUMNS];
    put_vector(columns + ARC_AIR_POSITION, start->position);
    put_vector(columns + ARC_AIR_VELOCITY, start->velocity);
    put_vector(columns + ARC_AIR_SPIN, start->spin);
    columns[ARC_AIR_TIME] = duration;
    arc_take_one_air_step(medium, columns);
    const dvec bend = vector_at(columns + ARC_AIR_BEND);
    const dvec travel = dv_scale(dv_add_scaled(start->velocity, bend, duration / 2), duration);
    *error = columns[ARC_AIR_ERROR];
    return (arc_air_piece){duration,
                           bend,
                           {dv_add(start->position, travel),
                            dv_add(start->velocity, vector_at(columns + ARC_AIR_KICK)),
                            dv_scale(start->spin, columns[ARC_AIR_SPIN_KEPT])}};
}

arc_air_piece arc_air_step(const arc_medium *medium, const arc_air_state *start, double duration) {
    double error;
    return try_air_step(medium, start, duration, &error);
}

// The stages could all miss an attractor that the shot passes between them.
static double longest_near_attractors(const arc_medium *medium, const arc_air_state *start,
                                      double longest) {
    for (uint32_t i = 0; i < medium->attractor_count; i++) {
        const arc_attractor *attractor = &medium->attractors[i];
        const double distance =
            arc_max(dv_length(dv_sub(dv_widen(attractor->centre), start->position)),
                    attractor->core_radius);
        longest =
            arc_min(longest, 4 * USUAL_CHANGE * distance / (dv_length(start->velocity) + 1e-100));
    }
    return longest;
}

// No more than a table's coefficient at that airspeed, nor than the least of the standard tables.
static double low_coefficient(const arc_medium *medium, double airspeed) {
    const arc_drag_rows but_last = {medium->table.points, medium->table.count - 1};
    const arc_drag_point *point =
        &but_last.points[arc_drag_row_at(but_last, airspeed * medium->mach_per_speed)];
    return arc_min(0.1, arc_min(point->coefficient, point[but_last.count > 0].coefficient));
}

// A first guess. It errs on the long side, since a try that is too long tells by how much.
static double likely_duration(const arc_medium *medium, const arc_air_state *start) {
    const double airspeed = dv_length(dv_sub(start->velocity, medium->wind));
    const double quadratic =
        medium->air_drag * (medium->table.count ? low_coefficient(medium, airspeed) : 1);
    const double rate = quadratic * airspeed +
                        arc_sqrt(quadratic * dv_length(medium->gravity)) / 8 + medium->drag / 2;
    return USUAL_CHANGE / (rate + 1e-100);
}

arc_air_piece arc_next_air_piece(const arc_air_model *model, const arc_medium *medium,
                                 const arc_air_state *start, double longest, double strictness) {
    double duration =
        longest_near_attractors(medium, start, arc_min(longest, likely_duration(medium, start)));
    double error = 0;
    arc_air_piece piece = try_air_step(medium, start, duration, &error);
    for (int tries = 1; !(error * strictness * strictness <= 1); tries++) {
        if (tries == MOST_TRIES) {
            return arc_rough_air_piece(medium, start, duration);
        }

        // The error grows as the square of the step at least, so `error` as its fourth power.
        const double excess = arc_sqrt(arc_sqrt(error * strictness * strictness));
        duration *= excess < 8 ? 0.9 / excess : 0.1;
        piece = try_air_step(medium, start, duration, &error);
    }

    // A parabola is exact only at its ends, so a piece that is cut may still end too far in.
    for (int cuts = 0; model->field_count && cuts < MOST_CUTS; cuts++) {
        const arc_curve parabola = {start->position, start->velocity, piece.bend, 0};
        const double clear = arc_time_to_crossing(model, medium->within, &parabola, piece.duration);
        if (!(clear < piece.duration)) {
            break;
        }
        piece = arc_air_step(medium, start, clear);
    }
    return piece;
}

arc_forces arc_linear_forces(const arc_medium *medium, const arc_air_state *state) {
    const dvec acceleration = arc_air_step(medium, state, 0).bend;

    // Lift is square to the flow, and attraction is the same at any speed.
    arc_medium still = *medium;
    still.gravity = dv_zero();
    still.attractor_count = 0;
    const dvec flow = dv_sub(state->velocity, medium->wind);
    const double square = dv_dot(flow, flow);
    const double drag =
        square > 1e-100 ? arc_max(-dv_dot(arc_air_step(&still, state, 0).bend, flow) / square, 0)
                        : medium->drag;
    return (arc_forces){dv_add(dv_add_scaled(acceleration, state->velocity, drag), dv_zero()),
                        drag};
}

// The backward Euler method, with the drag's rate found by iteration, and with no lift.
arc_air_piece arc_rough_air_piece(const arc_medium *medium, const arc_air_state *start,
                                  double duration) {
    arc_medium plain = *medium;
    plain.lift = 0;
    arc_air_state end = {start->position, medium->wind,
                         dv_scale(start->spin, arc_exp(-medium->spin_decay * duration))};
    const dvec unhindered = dv_add_scaled(dv_sub(start->velocity, medium->wind),
                                          arc_air_step(&plain, &end, 0).bend, duration);
    double kept = 1;
    for (int i = 0; i < 32; i++) {
        end.velocity = dv_add_scaled(medium->wind, unhindered, kept);
        kept = arc_sqrt(kept / (1 + arc_linear_forces(&plain, &end).drag * duration));
    }
    const dvec travel = dv_scale(end.velocity, duration);
    end.position = dv_add(start->position, travel);
    return (arc_air_piece){
        duration, dv_scale(dv_sub(end.velocity, start->velocity), 2 / arc_max(duration, 1e-100)),
        end};
}

void arc_walk_air(arc_air_walk *walk, double until) {
    arc_local_medium local;
    const arc_medium *medium = arc_medium_at(walk->model, walk->state.position, &local);
    const double scale = medium->time_scale;
    const double longest = (until - walk->time) * scale;
    const arc_air_piece piece =
        walk->pieces++ < ARC_MOST_AIR_PIECES
            ? arc_next_air_piece(walk->model, medium, &walk->state, longest, walk->strictness)
            : arc_rough_air_piece(medium, &walk->state, longest);
    walk->before = walk->state;
    walk->time_before = walk->time;
    walk->parabola = (arc_curve){walk->state.position, dv_scale(walk->state.velocity, scale),
                                 dv_scale(piece.bend, scale * scale), 0};
    walk->state = piece.end;
    walk->time =
        piece.duration < longest ? arc_min(walk->time + piece.duration / scale, until) : until;
}

arc_air_state arc_air_state_at(const arc_air_walk *walk, double time) {
    arc_local_medium local;
    const arc_medium *medium = arc_medium_at(walk->model, walk->before.position, &local);
    const double duration = (time - walk->time_before) * medium->time_scale;
    return walk->pieces <= ARC_MOST_AIR_PIECES
               ? arc_air_step(medium, &walk->before, duration).end
               : arc_rough_air_piece(medium, &walk->before, duration).end;
}
