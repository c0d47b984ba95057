// Below restitution 1 a ball makes endless bounces in a finite time. They are cut off when a hop
// would be too brief to see or too low to represent, and the ball slides. Neither test involves the
// step, so the same bounces happen at any frame rate.
#include "world/response/bounce.h"

// The part of `v` along the line where two surfaces meet.
static dvec along_crease(dvec v, dvec normal_a, dvec normal_b) {
    const dvec crease = dv_cross(normal_a, normal_b);
    const double square = dv_dot(crease, crease);
    return square > 1e-12 ? dv_scale(crease, dv_dot(v, crease) / square) : dv_reject(v, normal_a);
}

static bool goes_into_none(dvec v, const arc_footing *footing, double slack) {
    bool clear = true;
    for (uint32_t i = 0; i < footing->count; i++) {
        clear = clear && dv_dot(v, footing->normals[i]) >= -slack;
    }
    return clear;
}

// The nearest vector to `v` that goes into none of the surfaces.
static dvec held_up(dvec v, const arc_footing *footing) {
    const double slack = dv_largest(v) * 1e-12;
    if (goes_into_none(v, footing, slack)) {
        return v;
    }
    for (uint32_t i = 0; i < footing->count; i++) {
        const dvec along = dv_reject(v, footing->normals[i]);
        if (dv_dot(v, footing->normals[i]) < 0 && goes_into_none(along, footing, slack)) {
            return along;
        }
    }
    dvec best = dv_zero();
    for (uint32_t i = 1; i < footing->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const dvec along = along_crease(v, footing->normals[i], footing->normals[j]);
            if (dv_dot(along, along) > dv_dot(best, best) &&
                goes_into_none(along, footing, slack)) {
                best = along;
            }
        }
    }
    return best;
}

// `v`, made shorter by `amount` but never reversed.
static dvec shortened(dvec v, double amount) {
    const double length = dv_length(v);
    return length > amount ? dv_scale(v, 1 - amount / length) : dv_zero();
}

// Adds a surface to the footing. An old one stays if keeping to it too would cost less than
// `slight` in speed, which is how a ball settles in a groove.
static void gain_footing(arc_footing *footing, dvec normal, dvec *velocity, double slight) {
    arc_footing kept = {{normal}, 1};
    for (uint32_t i = 0; i < footing->count && kept.count < 3; i++) {
        const dvec old = footing->normals[i];
        const dvec along = kept.count == 1 ? along_crease(*velocity, normal, old) : dv_zero();
        const bool distinct = dv_dot(old, normal) < 1 - 1e-12;
        const bool goes_into_old = kept.count == 1 && dv_dot(*velocity, old) < 0;
        if (distinct && (goes_into_old || dv_length(dv_sub(along, *velocity)) <= slight)) {
            *velocity = along;
            kept.normals[kept.count++] = old;
        }
    }
    *footing = kept;
}

bool arc_bounce(const arc_grip *grip, const arc_impact *impact, dvec *velocity,
                arc_footing *footing) {
    const dvec normal = impact->normal;
    const double closing = -dv_dot(*velocity, normal);
    double pressing = -dv_dot(impact->pull, normal);
    if (footing->count) {
        pressing = arc_max(pressing, -dv_dot(held_up(impact->pull, footing), normal));
    }
    const double slight = pressing > 0 ? arc_max(pressing * ARC_BRIEFEST_RISE,
                                                 arc_sqrt(8 * pressing * impact->spacing))
                                       : 0;
    const bool reported = closing > arc_max(slight, dv_largest(*velocity) * ARC_LEAST_CLOSING);

    const double leaving = closing > 0 ? closing * grip->restitution : -closing;
    const bool slides = pressing > 0 && leaving <= slight;
    dvec along = dv_add_scaled(*velocity, normal, closing);
    if (grip->friction > 0 && closing > 0) {
        along = shortened(along, grip->friction * (slides ? closing : closing + leaving));
    }
    if (slides) {
        *velocity = along;
        gain_footing(footing, normal, velocity, slight);
    } else {
        *velocity = dv_add_scaled(along, normal, leaving);
        footing->count = closing > 0 ? 0 : footing->count;
    }
    return reported;
}

dvec arc_slide_acceleration(const arc_grip *grip, const arc_footing *footing, const arc_curve *free,
                            double duration) {
    const dvec sliding = held_up(free->acceleration, footing);
    const double gain = arc_fade_after(free->drag, duration).gain;
    if (grip->friction == 0 || gain < 1e-30) {
        return sliding;
    }
    // Friction is taken off the final velocity, so that it can stop a slide but not turn it back.
    const double load = dv_length(dv_sub(free->acceleration, sliding));
    const dvec final =
        shortened(dv_add_scaled(free->velocity, sliding, gain), grip->friction * load * gain);
    return dv_scale(dv_sub(final, free->velocity), 1 / gain);
}
