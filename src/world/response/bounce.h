// What a projectile does at the instant of a contact: the only copy of each rule.
#ifndef ARC_WORLD_BOUNCE_H
#define ARC_WORLD_BOUNCE_H

#include "arcshot/kind.h"
#include "world/response/surface.h"

// A hop that takes less than this to peak is not flown, in seconds.
#define ARC_BRIEFEST_RISE 1e-3

// A closing speed below this share of the speed is only rounding.
#define ARC_LEAST_CLOSING 0x1p-20

// The response to a collider on `layer`. The contact after the last allowed pierce stops it.
ARC_INLINE arc_response arc_response_to(const arc_contact_rules *rules,
                                        const arc_particle *particle, uint32_t layer) {
    if (rules->bouncing_layers >> layer & 1) {
        return ARC_RESPONSE_BOUNCE;
    }
    if (rules->piercing_layers >> layer & 1 && particle->pierces < rules->max_pierces) {
        return ARC_RESPONSE_PIERCE;
    }
    if (rules->sensing_layers >> layer & 1) {
        return ARC_RESPONSE_SENSE;
    }
    return rules->sticking_layers >> layer & 1 ? ARC_RESPONSE_STICK : ARC_RESPONSE_STOP;
}

// A contact with a surface that a projectile bounces off.
typedef struct arc_impact {
    const arc_body *body; // null for the host's
    arc_collider_time when;
    dvec normal;
    dvec acceleration; // the projectile's, on arrival
    double resolution; // a hop of a few of these cannot be flown: an ULP, or a host's skin
    double slack;      // a closing speed this low is an error of the slide that led here
} arc_impact;

// The part of arc_least_hop that is for a surface whose velocity is changing, or that turns.
double arc_least_hop_on_mover(const arc_body *body, arc_collider_time when, dvec normal,
                              dvec position, dvec velocity, double pressing);

// Below restitution 1 a ball makes endless bounces in a finite time. They are cut off at this speed
// along the normal, where a hop would be too brief to see or too low to represent, and the contact
// lasts. On a still surface that does not involve the step, so the same bounces happen at any frame
// rate. `pressing` is the acceleration into the surface.
ARC_INLINE double arc_least_hop(const arc_impact *impact, const arc_particle *particle,
                                double pressing) {
    double speed = impact->slack;
    if (pressing > 0) {
        speed = arc_max(speed, arc_max(pressing * ARC_BRIEFEST_RISE,
                                       arc_sqrt(8 * pressing * impact->resolution)));
    }
    return arc_surface_is_lively(impact->body, &impact->when)
               ? arc_max(speed, arc_least_hop_on_mover(impact->body, impact->when, impact->normal,
                                                       particle->position, particle->velocity,
                                                       arc_max(pressing, 0)))
               : speed;
}

// `v`, made shorter by `amount` but never reversed, as Coulomb friction does.
ARC_INLINE dvec arc_shortened(dvec v, double amount) {
    const double length = dv_length(v);
    return length > amount ? dv_scale(v, 1 - amount / length) : dv_zero();
}

typedef enum arc_bounce_outcome {
    ARC_TOUCHED, // too slightly to report; the contact lasts
    ARC_LEAVES,  // it is on its way out of a collider that it starts in, which is reported
    ARC_LANDED,  // a bounce, after which the contact lasts
    ARC_BOUNCED,
    ARC_SPENT // it has no bounce left, and stops; nothing is changed
} arc_bounce_outcome;

ARC_INLINE bool arc_is_a_bounce(arc_bounce_outcome outcome) {
    return outcome == ARC_LANDED || outcome == ARC_BOUNCED;
}

// Turns the particle's velocity away from the surface, and counts the bounce.
ARC_INLINE arc_bounce_outcome arc_bounce(const arc_contact_rules *rules, const arc_impact *impact,
                                         bool overlaps, arc_particle *particle) {
    const dvec normal = impact->normal;
    const bool moves = arc_surface_moves(impact->body, &impact->when);
    const dvec surface = moves ? arc_felt_velocity(arc_surface_velocity(impact->body, &impact->when,
                                                                        particle->position),
                                                   particle->time_scale)
                               : dv_zero();
    dvec velocity = dv_sub(particle->velocity, surface);
    const double closing = -dv_dot(velocity, normal);
    const double least_hop = arc_least_hop(impact, particle, -dv_dot(impact->acceleration, normal));
    const bool counts = closing > arc_max(least_hop, dv_largest(velocity) * ARC_LEAST_CLOSING);
    if (counts && particle->bounces >= rules->max_bounces) {
        return ARC_SPENT;
    }
    const bool hops = counts && closing * rules->restitution > least_hop;
    if (closing > 0) {
        const double leaving = hops ? closing * rules->restitution : 0;
        velocity = dv_add_scaled(velocity, normal, closing);
        if (rules->friction > 0) {
            velocity = arc_shortened(velocity, rules->friction * (closing + leaving));
        }
        velocity = dv_add_scaled(velocity, normal, leaving);
        particle->velocity = dv_add(velocity, surface);
    }
    particle->bounces += counts;
    particle->gripped = particle->gripped && !counts;
    particle->resting = false;

    // One that is slow enough may rest where it is, if the surface can hold it.
    particle->in_contact |= (!hops && (counts || !overlaps)) ||
                            dv_dot(velocity, velocity) < rules->rest_speed * rules->rest_speed;
    if (!counts) {
        return overlaps ? ARC_LEAVES : ARC_TOUCHED;
    }
    return hops ? ARC_BOUNCED : ARC_LANDED;
}

// With nothing pulling on it, a projectile rests in the open once it is slow enough.
ARC_INLINE bool arc_is_weightless(const arc_contact_rules *rules) {
    return dv_is_zero(rules->forces.pull);
}

// The second term is what rounding leaves of a standstill on a surface.
ARC_INLINE bool arc_is_slow_enough_to_rest(const arc_contact_rules *rules, dvec velocity) {
    const double limit = rules->rest_speed + dv_largest(rules->forces.pull) * 1e-9;
    return dv_dot(velocity, velocity) <= limit * limit;
}

#endif
