#include "flight.h"

#include <math.h>
#include <stdlib.h>

#define MOST_STEPS_IN_ROUTE 2000
#define MOST_HITS_DRAWN 200

// A quotient that rounding has put just above a whole number gets no extra step.
double count_steps(double time, double dt) { return ceil(time / dt * (1 - 1e-12)); }

// Returns whether the projectile is gone.
static bool note_event(flight *record, arc_event event, double step_start) {
    event.time += step_start;
    record->last = (waypoint){event.time, event.position, event.velocity};
    list_add(record->route, record->last);
    switch (event.type) {
    case ARC_EVENT_HIT:
    case ARC_EVENT_BOUNCE:
        list_add(record->hits, event);
        record->end = event.ended ? END_STOPPED : END_FLYING;
        break;
    case ARC_EVENT_EXITED:
        list_add(record->exits, event);
        break;
    case ARC_EVENT_LODGED:
        record->end = END_LODGED;
        break;
    case ARC_EVENT_RESTED:
        record->end = END_RESTING;
        break;
    case ARC_EVENT_OUT_OF_BOUNDS:
        record->end = END_OUT_OF_BOUNDS;
        break;
    case ARC_EVENT_JAMMED:
        record->jammed_steps++;
        break;
    default:
        break;
    }
    return event.ended;
}

// Sets `*id` to 0 if the projectile is gone.
static arc_status record_step(arc_world *world, arc_id *id, double start, double dt,
                              flight *record) {
    arc_events events;
    arc_status status = arc_world_step(world, dt);
    if (status != ARC_OK) {
        return status;
    }
    arc_world_events(world, &events);
    for (uint32_t i = 0; i < events.count; i++) {
        *id = note_event(record, events.items[i], start) ? 0 : *id;
    }
    if (*id) {
        arc_projectile now = {0};
        status = arc_world_read(world, id, 1, &now);
        record->last = (waypoint){start + dt, now.position, now.velocity};
    }
    return record->hits.count > MAX_HITS ? ARC_FULL : status;
}

arc_status record_flight(arc_world *world, uint32_t kind, const arc_launch *launch, double time,
                         double dt, flight *record) {
    arc_id id = 0;
    arc_status status = arc_world_spawn(world, kind, launch, 1, NULL, &id);
    record->last = (waypoint){0, launch->position, launch->velocity};

    const uint64_t steps = (uint64_t)count_steps(time, dt);
    const uint64_t route_stride = steps / MOST_STEPS_IN_ROUTE + 1;
    for (uint64_t step = 0; step < steps && id && status == ARC_OK; step++) {
        if (step % route_stride == 0) {
            list_add(record->route, record->last);
        }
        const double start = (double)step * dt;
        status = record_step(world, &id, start, step + 1 < steps ? dt : time - start, record);
    }
    list_add(record->route, record->last);
    return status;
}

static void note_leg(flight *record, const arc_leg *leg) {
    static const flight_end ends[] = {[ARC_LEG_HIT] = END_STOPPED,
                                      [ARC_LEG_RESTED] = END_RESTING,
                                      [ARC_LEG_JAMMED] = END_JAMMED,
                                      [ARC_LEG_LODGED] = END_LODGED};
    record->last = (waypoint){leg->time, leg->position, leg->velocity};
    record->end = ends[leg->end];
    const arc_event event = {.type = leg->end == ARC_LEG_EXITED ? ARC_EVENT_EXITED : ARC_EVENT_HIT,
                             .collider_user = leg->user,
                             .time = leg->time,
                             .position = leg->position,
                             .velocity = leg->velocity,
                             .normal = leg->normal,
                             .thickness = leg->thickness};
    if (leg->end == ARC_LEG_HIT || leg->end == ARC_LEG_BOUNCE || leg->end == ARC_LEG_ENTERED) {
        list_add(record->hits, event);
    } else if (leg->end == ARC_LEG_EXITED) {
        list_add(record->exits, event);
    }
}

arc_status record_trace(const arc_scene *scene, const arc_trace *trace, flight *record) {
    uint32_t count = 0;
    arc_status status = arc_trace_scene(scene, trace, NULL, 0, &count);
    if (status != ARC_BUFFER_TOO_SMALL || count > MAX_HITS) {
        return count > MAX_HITS ? ARC_TRACE_TOO_LONG : status;
    }
    record->legs.items = calloc(count, sizeof *record->legs.items);
    if (!record->legs.items) {
        return ARC_OUT_OF_MEMORY;
    }
    status = arc_trace_scene(scene, trace, record->legs.items, count, &count);
    record->legs.count = count;
    for (uint32_t i = 0; i < count; i++) {
        note_leg(record, &record->legs.items[i]);
    }
    if (record->end == END_RESTING) { // as a world's projectile does, until the time is up
        record->last.time = trace->time;
    }
    return status;
}

void flight_free(flight *record) {
    free(record->legs.items);
    free(record->hits.items);
    free(record->exits.items);
    free(record->route.items);
}

static float distance(arc_vec3 a, arc_vec3 b) {
    return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z);
}

void draw_free_flight(plot_path *path, const arc_motion *motion, arc_vec3 from, arc_vec3 velocity,
                      double time, int pieces) {
    // Strong drag does all its bending early, so there the points crowd towards the start.
    const double air_rate =
        motion->air ? motion->air->air_drag * distance(velocity, motion->wind) : 0;
    const double crowding = 1 + log10(fmax((motion->drag + air_rate) * time, 1));
    for (int i = 0; i <= pieces; i++) {
        arc_vec3 position = from;
        arc_vec3 heading = velocity;
        arc_motion_advance(motion, time * pow((double)i / pieces, crowding), &position, &heading);
        list_add(path->points, position);
    }
}

// The motion of a flight that is under way, with what is left of its spin in `air`.
static arc_motion motion_after(const arc_motion *at_launch, double time, arc_air *air) {
    arc_motion motion = *at_launch;
    if (motion.air) {
        *air = *motion.air;
        const float left = (float)exp(-air->spin_decay * time);
        air->spin = (arc_vec3){air->spin.x * left, air->spin.y * left, air->spin.z * left};
        motion.air = air;
    }
    return motion;
}

// Just one free flight joins two waypoints in the time between them. If it does not arrive with the
// velocity that was seen, the projectile slid or lay still, and a straight line is drawn.
static void draw_leg(plot_path *path, const arc_motion *at_launch, waypoint from, waypoint to) {
    arc_air air;
    const arc_motion later = motion_after(at_launch, from.time, &air);
    const arc_motion *motion = &later;
    arc_aim aim;
    arc_aim_init(&aim, sizeof aim);
    aim.from = from.position;
    aim.to = to.position;
    arc_shot shot;
    if (arc_aim_with_time(&aim, motion, to.time - from.time, &shot) == ARC_OK) {
        arc_vec3 position = from.position;
        arc_vec3 arrival = shot.velocity;
        arc_motion_advance(motion, shot.time, &position, &arrival);
        const float change = distance(shot.velocity, arrival);
        if (distance(arrival, to.velocity) < change / 20) {
            const float bend = change / (shot.speed + distance(arrival, (arc_vec3){0, 0, 0}));
            draw_free_flight(path, motion, from.position, shot.velocity, shot.time,
                             1 + (int)(64 * bend));
        }
    }
    list_add(path->points, to.position);
}

void draw_legs(plot_path *path, const arc_leg *legs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        // This tolerance gives a leg some 50 points, whatever its size.
        const arc_leg *leg = &legs[i];
        const double span = fmin(leg->time - leg->start_time, 2 / fmax(leg->drag, 1e-9));
        const double bend = distance(leg->start_acceleration, (arc_vec3){0, 0, 0}) * span * span;
        const float tolerance = (float)fmin(fmax(bend / 20000, 1e-30), ARC_MAX_MAGNITUDE);
        arc_vec3 points[256] = {leg->start_position, leg->position};
        uint32_t written = 0;
        if (arc_draw_line(leg, 1, tolerance, points, COUNT_OF(points), &written) != ARC_OK) {
            written = 2; // it leaves the library's range, and is drawn straight
        }
        for (uint32_t k = 0; k < written; k++) {
            list_add(path->points, points[k]);
        }
    }
}

size_t draw_flight(plot_path *path, const arc_motion *motion, const flight *record) {
    const bool whole = record->hits.count <= MOST_HITS_DRAWN;
    const double until = whole ? INFINITY : record->hits.items[MOST_HITS_DRAWN - 1].time;
    const waypoint *route = record->route.items;
    if (record->route.count > 0) {
        list_add(path->points, route[0].position);
    }
    for (size_t i = 0; i < record->legs.count && record->legs.items[i].time <= until; i++) {
        draw_legs(path, &record->legs.items[i], 1);
    }
    for (size_t i = 1; i < record->route.count && route[i].time <= until; i++) {
        draw_leg(path, motion, route[i - 1], route[i]);
    }
    return whole ? record->hits.count : MOST_HITS_DRAWN;
}
