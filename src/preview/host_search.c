// A run is cast as chords within the tolerance. One that hits is cast again as shorter ones, as a
// bounce would magnify its error. The contact is then where the true curve crosses the plane that
// touches the surface at that hit, which on a flat face is exact.
#include "preview/host_search.h"

#include "flight/roots.h"

// The short chords keep within this share of the tolerance, so there are 8 in a long one.
#define FINE_SHARE (1.0 / 64)

static bool is_casting_finely(const arc_chord_search *chords) {
    return chords->time < chords->fine_until;
}

// A chord of duration d strays by at most |a| d^2 / 8. An engine's chords end at its corners.
static double chord_end(const arc_tracer *t, double time, double tolerance, double until) {
    const arc_curve now = arc_curve_after(&t->run.curve, time);
    const double sag = arc_max(tolerance, dv_largest(now.position) * (double)FLT_EPSILON / 8);
    const double span = arc_min(arc_sqrt(8 * sag / (dv_length(now.acceleration) + 1e-100)),
                                arc_longest_piece(time));
    const arc_stepper *stepper = &t->rules.stepper;
    const double end =
        t->run.stepped ? arc_stepper_next_corner(stepper, time + arc_max(span - stepper->leg, 0))
                       : time + span;
    return end < until - (end - time) * 1e-6 ? end : until;
}

static double next_chord_end(const arc_chord_search *chords, const arc_tracer *t, double time) {
    return is_casting_finely(chords)
               ? chord_end(t, time, chords->tolerance * FINE_SHARE, chords->fine_until)
               : chord_end(t, time, chords->tolerance, t->run.duration);
}

// How far from a surface a cast must start, for the host's floats not to find it there again.
static double chord_skin(const arc_chord_search *chords, const arc_tracer *t, dvec position) {
    const double spacing = (dv_largest(position) + t->rules.radius) * (double)FLT_EPSILON;
    return arc_max(chords->tolerance * FINE_SHARE, 8 * spacing);
}

// The start of a run, and all of a slide, is kept off the surfaces last touched.
static arc_vec3 chord_corner(const arc_chord_search *chords, const arc_tracer *t, double time) {
    dvec corner = arc_tracer_state(t, time).position;
    if (time > 0 && !t->footing.count) {
        return dv_narrow(corner);
    }
    const double skin = chord_skin(chords, t, corner);
    for (uint32_t i = 0; i < ARC_REMEMBERED_PLANES && i < chords->plane_count; i++) {
        const arc_contact_plane *plane = &chords->planes[i];
        const double height = dv_dot(dv_sub(corner, plane->position), plane->normal);
        if (height < skin && height > -2 * skin) {
            corner = dv_add_scaled(corner, plane->normal, skin - height);
        }
    }
    return dv_narrow(corner);
}

uint32_t arc_chords_write(const arc_chord_search *chords, const arc_tracer *t,
                          arc_segment *segments, uint32_t capacity) {
    const double until = is_casting_finely(chords) ? chords->fine_until : t->run.duration;
    double time = chords->time;
    arc_vec3 from = chord_corner(chords, t, time);
    uint32_t count = 0;
    do {
        time = next_chord_end(chords, t, time);
        const arc_vec3 to = chord_corner(chords, t, time);
        segments[count++] = (arc_segment){from, to, (float)t->rules.radius, t->rules.layers};
        from = to;
    } while (time < until && count < capacity);
    return count;
}

typedef struct plane_crossing {
    const arc_tracer *tracer;
    arc_contact_plane plane;
} plane_crossing;

static double depth_behind_plane(const void *context, double time) {
    const plane_crossing *crossing = context;
    const dvec position = arc_tracer_state(crossing->tracer, time).position;
    return dv_dot(dv_sub(crossing->plane.position, position), crossing->plane.normal);
}

static double speed_into_plane(const void *context, double time) {
    const plane_crossing *crossing = context;
    return -dv_dot(arc_tracer_state(crossing->tracer, time).velocity, crossing->plane.normal);
}

// A hop starts on the plane too, so the crossing is sought from its peak on.
static double time_of_crossing(const arc_tracer *t, arc_contact_plane plane, double start,
                               double end) {
    const plane_crossing crossing = {t, plane};
    const double peak = arc_root_rising((arc_function){speed_into_plane, &crossing}, start, end);
    return arc_root_rising((arc_function){depth_behind_plane, &crossing}, peak, end);
}

// A hit on a chord as a plane. Hosts give the back of a face its front's normal, and some give a
// start inside a collider none.
static arc_contact_plane plane_of_hit(const arc_hit *hit, dvec from, dvec travel) {
    const dvec back = dv_unit_or(dv_scale(travel, -1), (dvec){0, 1, 0});
    const dvec normal = dv_unit_or(dv_widen(hit->normal), back);
    const bool reversed = hit->fraction > 0 && dv_dot(normal, travel) > 0;
    return (arc_contact_plane){dv_add_scaled(from, travel, hit->fraction),
                               reversed ? dv_scale(normal, -1) : normal};
}

// Acts on a hit of the chord that ends at `end`. False if it is no contact: a bouncing projectile
// is on its way out of a collider.
static bool take_chord_hit(arc_chord_search *chords, arc_tracer *t, const arc_hit *hit, double end,
                           arc_leg_buffer buffer) {
    const double start = chords->time;
    const dvec from = dv_widen(chord_corner(chords, t, start));
    const dvec travel = dv_sub(dv_widen(chord_corner(chords, t, end)), from);
    const arc_contact_plane plane = plane_of_hit(hit, from, travel);
    const bool bounces = t->rules.bounce_layers >> hit->layer & 1;
    if (bounces && dv_dot(plane.normal, travel) >= 0) {
        return false;
    }
    if (!is_casting_finely(chords) &&
        chord_end(t, start, chords->tolerance * FINE_SHARE, end) < end) {
        chords->fine_until = end;
        return true;
    }
    const double time =
        hit->fraction == 0 && !bounces ? start : time_of_crossing(t, plane, start, end);
    const arc_run_contact met = {
        .time = time,
        .state = arc_tracer_state(t, time),
        .surface = {hit->collider, hit->user, hit->layer, hit->part, plane.normal, t->rules.radius},
        .grain = chord_skin(chords, t, plane.position) / 4};
    chords->planes[chords->plane_count++ % ARC_REMEMBERED_PLANES] =
        (arc_contact_plane){met.state.position, plane.normal};
    chords->time = chords->fine_until = 0;
    arc_tracer_meet(t, &met, buffer);
    return true;
}

void arc_chords_answer(arc_chord_search *chords, arc_tracer *t, const arc_hit *hits, uint32_t count,
                       arc_leg_buffer buffer) {
    for (uint32_t i = 0; i < count && arc_tracer_spend(t, chords->time, buffer); i++) {
        const double end = next_chord_end(chords, t, chords->time);
        if (hits[i].collider && take_chord_hit(chords, t, &hits[i], end, buffer)) {
            return;
        }
        chords->time = end;
        if (end >= t->run.duration) {
            chords->time = chords->fine_until = 0;
            arc_tracer_run_out(t, buffer);
            return;
        }
        if (end == chords->fine_until) {
            return;
        }
    }
}
