// What a projectile does at the instant of a contact: the only copy of each rule.
#ifndef ARC_WORLD_BOUNCE_H
#define ARC_WORLD_BOUNCE_H

#include "arcshot/kind.h"
#include "base/lanes/vectors.h"
#include "world/response/surface.h"

// A hop that takes less than this to peak is not flown, in seconds.
#define ARC_BRIEFEST_RISE 1e-3

// A longer step than this says too little of how a collider's velocity changes, in seconds.
#define ARC_LONGEST_TELLING_STEP 0.05

// A closing speed below this share of the speed is only rounding.
#define ARC_LEAST_CLOSING 0x1p-20

#define ARC_KERNEL_FILE "world/response/bounce_kernel.h"
#include "base/lanes/for_each.h"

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
    if (rules->penetrating_layers >> layer & 1) {
        return ARC_RESPONSE_PENETRATE;
    }
    return rules->sticking_layers >> layer & 1 ? ARC_RESPONSE_STICK : ARC_RESPONSE_STOP;
}

// A contact with a surface that a projectile bounces off.
typedef struct arc_impact {
    const arc_body *body;         // null for the host's
    const arc_material *material; // may be null
    arc_collider_time when;
    dvec normal;
    dvec acceleration; // the projectile's, on arrival
    double resolution; // a hop of a few of these cannot be flown: an ULP, or a host's skin
    double slack;      // a closing speed this low is an error of the slide that led here
} arc_impact;

ARC_INLINE dvec arc_surface_of_impact(const arc_impact *impact, const arc_particle *particle) {
    return arc_surface_moves(impact->body, &impact->when)
               ? arc_surface_velocity(impact->body, &impact->when, particle->position)
               : dv_zero();
}

// The part of arc_least_hop that is for a lively surface, which has the velocity `surface` at the
// projectile's `position`.
ARC_INLINE double arc_least_hop_on_mover(const arc_body *body, const arc_collider_time *when,
                                         dvec normal, dvec position, dvec velocity, dvec surface,
                                         double pressing) {
    const double speed = dv_dot(surface, normal);
    const double change =
        arc_abs(speed - dv_dot(arc_last_surface_velocity(body, when, position), normal));
    pressing = arc_max(pressing, 0);

    // A collider that speeds up evenly does so in a jolt at each step, and its poses are rounded. A
    // hop that slow is the jolt's doing. A change too great to be even is a blow.
    const double rate = when->rate + when->last_rate;
    const double step = arc_min(1 / rate, ARC_LONGEST_TELLING_STEP);
    const double jolt = arc_min(2 * change, arc_max(2 * pressing * step, arc_abs(speed) / 8));
    const double rounding = arc_min(2 * arc_ulp(arc_body_magnitude(body)) * rate, 2 * change);
    double least = arc_max(jolt, rounding);

    // A surface that turns towards the projectile presses it as gravity would.
    if (body->turning && when->rate > 0 && body->shape != ARC_SHAPE_SPHERE) {
        const dvec spin = dv_scale(arc_body_turn(body), when->rate);
        const dvec tilt = dv_cross(spin, normal);
        const dvec arm = dv_sub(position, arc_body_centre_at(body, when->moment));
        const dvec relative = dv_add_scaled(velocity, arc_body_travel(body), -when->rate);
        const double closing = -2 * dv_dot(tilt, relative) - dv_dot(dv_cross(spin, tilt), arm);
        least = arc_max(least, (pressing + closing) * arc_min(ARC_BRIEFEST_RISE, step / 16));
    }
    return arc_min(least, ARC_MAX_MAGNITUDE);
}

// The speed along the normal below which a contact lasts; see the kernel's least_hop.
double arc_least_hop(const arc_impact *impact, const arc_particle *particle, double pressing);

ARC_INLINE dvec arc_shortened(dvec v, double amount) {
    return arc_from_lane(shortened_scalar(arc_to_lane(v), amount));
}

ARC_INLINE bool arc_has_a_bounce_left(const arc_contact_rules *rules,
                                      const arc_particle *particle) {
    return particle->bounces < rules->max_bounces;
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
arc_bounce_outcome arc_bounce(const arc_contact_rules *rules, const arc_impact *impact,
                              bool overlaps, arc_particle *particle);

// With nothing pulling on it, a projectile rests in the open once it is slow enough, or has braked
// to a stop. `steering` may be null.
ARC_INLINE bool arc_rests_in_the_open(const arc_contact_rules *rules,
                                      const arc_steering *steering) {
    return dv_is_zero(rules->forces.pull) &&
           (rules->rest_speed > 0 || (steering && steering->acceleration < 0));
}

// The second term is what rounding leaves of a standstill on a surface.
ARC_INLINE double arc_resting_speed(const arc_contact_rules *rules) {
    return rules->rest_speed + dv_largest(rules->forces.pull) * 1e-9;
}

ARC_INLINE bool arc_is_slow_enough_to_rest(const arc_contact_rules *rules, dvec velocity) {
    return dv_dot(velocity, velocity) <= arc_resting_speed(rules) * arc_resting_speed(rules);
}

#endif
