#include "flight/intercept_hull.h"

arc_surface arc_surface_at_elevation(arc_surface_kind kind, dvec up, double elevation,
                                     double speed) {
    arc_surface surface = {kind, up, speed, elevation > 0 ? 1 : -1, 0};
    if (arc_abs(elevation) < ARC_PI / 2) {
        arc_sin_cos(elevation, &surface.sine, &surface.cosine);
    }
    return surface;
}

// A cone's gap falls by this for each unit of height.
static double cone_lean(const arc_surface *cone) {
    return cone->sine < 0 ? -cone->cosine : cone->cosine;
}

// From the ring to the point, outwards in x and upwards in y.
static dvec ring_to_point(const arc_surface *ring, arc_hull_point p) {
    const double radius = ring->speed * p.gain;
    return (dvec){dv_length(dv_reject(p.reach, ring->up)) - radius * ring->cosine,
                  dv_dot(p.reach, ring->up) - radius * ring->sine, 0};
}

static double gap_of_point(const arc_surface *s, arc_hull_point p) {
    switch (s->kind) {
    case ARC_SURFACE_SPHERE:
        return dv_length(p.reach) - s->speed * p.gain;
    case ARC_SURFACE_CONE:
        return dv_length(dv_reject(p.reach, s->up)) * arc_abs(s->sine) -
               dv_dot(p.reach, s->up) * cone_lean(s);
    case ARC_SURFACE_PLANE:
        return dv_dot(p.reach, s->up) - s->speed * p.gain;
    default:
        return dv_length(ring_to_point(s, p));
    }
}

static arc_hull_point point_of_moment(const arc_moment *moment) {
    return (arc_hull_point){moment->reach, moment->flight.gain};
}

double arc_surface_gap(const arc_surface *surface, const arc_moment *moment) {
    return gap_of_point(surface, point_of_moment(moment));
}

// normal . reach - per_gain gain - per_level |level part of reach|, which is concave.
typedef struct gap_tangent {
    dvec normal;
    double per_gain, per_level;
} gap_tangent;

// Equals the gap at `p`, and is nowhere above it.
static gap_tangent tangent_at_point(const arc_surface *s, arc_hull_point p) {
    if (s->kind == ARC_SURFACE_SPHERE) {
        return (gap_tangent){dv_unit_or(p.reach, dv_zero()), s->speed, 0};
    }
    if (s->kind == ARC_SURFACE_PLANE) {
        return (gap_tangent){s->up, s->speed, 0};
    }
    const dvec bearing = arc_bearing_of(p.reach, s->up, dv_zero());
    if (s->kind == ARC_SURFACE_CONE) {
        return (gap_tangent){
            dv_add_scaled(dv_scale(bearing, arc_abs(s->sine)), s->up, -cone_lean(s)), 0, 0};
    }
    const dvec away = dv_unit_or(ring_to_point(s, p), dv_zero());
    return (gap_tangent){dv_add_scaled(dv_scale(bearing, arc_max(away.x, 0)), s->up, away.y),
                         s->speed * (away.x * s->cosine + away.y * s->sine), arc_max(-away.x, 0)};
}

static double hull_slack(const arc_hull *hull, const arc_surface *surface) {
    return hull->noise + ARC_DOUBLE_SLACK * arc_abs(surface->speed) * hull->points[1].gain;
}

static bool tangent_at_least(const arc_hull *hull, dvec up, gap_tangent tangent, double least) {
    for (uint32_t i = 0; i < hull->count; i++) {
        const arc_hull_point p = hull->points[i];
        const double level = tangent.per_level > 0 ? dv_length(dv_reject(p.reach, up)) : 0;
        const double bound =
            dv_dot(tangent.normal, p.reach) - tangent.per_gain * p.gain - tangent.per_level * level;
        if (bound < least) {
            return false;
        }
    }
    return true;
}

bool arc_hull_gap_at_least(const arc_hull *hull, const arc_surface *surface, double gap) {
    const double least = gap - 2 * hull_slack(hull, surface);
    return tangent_at_least(hull, surface->up, tangent_at_point(surface, hull->points[0]), least) ||
           tangent_at_least(hull, surface->up, tangent_at_point(surface, hull->points[1]), least);
}

bool arc_hull_gap_at_most(const arc_hull *hull, const arc_surface *surface, double gap) {
    const double most = gap + hull_slack(hull, surface);
    for (uint32_t i = 0; i < hull->count; i++) {
        if (gap_of_point(surface, hull->points[i]) > most) {
            return false;
        }
    }
    return surface->kind != ARC_SURFACE_RING; // whose gap is not convex
}

static arc_hull_point point_moved(arc_hull_point p, arc_hull_point way, double share) {
    return (arc_hull_point){dv_add_scaled(p.reach, way.reach, share), p.gain + way.gain * share};
}

// Grows the hull by `way` times `share`, forwards and backwards.
static void smear_hull(arc_hull *hull, arc_hull_point way, double share) {
    for (uint32_t i = 0; i < hull->count; i++) {
        hull->points[hull->count + i] = point_moved(hull->points[i], way, share);
        hull->points[i] = point_moved(hull->points[i], way, -share);
    }
    hull->count *= 2;
}

// A curve of constant second derivative X'' lies in the triangle of its ends and the point
// X'' duration^2 / 4 behind its chord's middle. Here X'' moves along a line as the flight's bend
// fades, so one such point for each end of that line encloses it.
void arc_hull_between(const arc_intercept *intercept, const arc_moment *early,
                      const arc_moment *late, arc_hull *hull) {
    const arc_stepper *s = &intercept->stepper;
    const double duration = late->time - early->time;
    const double behind = -duration * duration / 4;
    const arc_hull_point first = point_of_moment(early);
    const arc_hull_point last = point_of_moment(late);
    const arc_hull_point middle = {dv_scale(dv_add(first.reach, last.reach), 0.5),
                                   (first.gain + last.gain) / 2};
    const arc_hull_point swerve = {dv_widen(intercept->aim.target_acceleration), 0};
    hull->noise = late->noise;
    hull->points[0] = first;
    hull->points[1] = last;
    hull->points[2] = point_moved(middle, swerve, behind);
    hull->count = 3;
    if (late->time <= arc_stepper_next_corner(s, early->time) && !arc_stepper_is_exact(s)) {
        return; // within one leg, the flight is straight
    }

    const arc_bend rates = arc_stepper_bend(s);
    const dvec carried = dv_scale(dv_widen(intercept->aim.shooter_velocity), -rates.gain);
    const arc_hull_point bend = {dv_add_scaled(carried, s->forces.pull, -rates.drop), rates.gain};
    const double most_bend = early->flight.decay / s->lead;
    const double least_bend = late->flight.decay / s->lead * s->keep;
    hull->points[3] = point_moved(hull->points[2], bend, behind * least_bend);
    hull->points[2] = point_moved(hull->points[2], bend, behind * most_bend);
    hull->count = 4;

    // An engine cuts across the smooth curve from one period's end to the next, and sub-steps
    // within a period sag from that chord.
    const double sag = s->period * s->period / 8;
    if (!arc_stepper_is_exact(s)) {
        smear_hull(hull, bend, sag * most_bend);
    }
    if (s->legs > 1) {
        smear_hull(hull, (arc_hull_point){s->forces.pull, 0}, sag);
    }
}
