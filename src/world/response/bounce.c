#include "world/response/bounce.h"

#include "world/response/rolling.h"

double arc_least_hop(const arc_impact *impact, const arc_particle *particle, double pressing) {
    const double speed = arc_max(impact->slack, least_hop_scalar(pressing, impact->resolution));
    if (!arc_surface_is_lively(impact->body, &impact->when)) {
        return speed;
    }
    return arc_max(speed,
                   arc_least_hop_on_mover(impact->body, &impact->when, impact->normal,
                                          particle->position, particle->velocity,
                                          arc_surface_of_impact(impact, particle), pressing));
}

arc_bounce_outcome arc_bounce(const arc_contact_rules *rules, const arc_impact *impact,
                              bool overlaps, arc_particle *particle) {
    const dvec surface =
        arc_felt_velocity(arc_surface_of_impact(impact, particle), particle->time_scale);
    const double least_hop =
        arc_least_hop(impact, particle, -dv_dot(impact->acceleration, impact->normal));
    const double friction = arc_friction_on(rules, impact->material);
    const bool rolls = arc_can_roll(rules, particle->radius);
    const wide_bounce_scalar bounce =
        bounce_scalar(arc_restitution_on(rules, impact->material), rolls ? 0 : friction,
                      rules->rest_speed, arc_to_lane(particle->velocity), arc_to_lane(surface),
                      arc_to_lane(impact->normal), least_hop);
    if (bounce.counts && !arc_has_a_bounce_left(rules, particle)) {
        return ARC_SPENT;
    }
    const dvec arriving = particle->velocity;
    particle->velocity = arc_from_lane(bounce.velocity);
    if (rolls) {
        const double load =
            arc_max(dv_dot(dv_sub(particle->velocity, arriving), impact->normal), 0);
        arc_rub_ball(rules, surface, impact->normal, friction * load, particle);
    }
    particle->bounces += bounce.counts;
    particle->gripped = particle->gripped && !bounce.counts;
    particle->resting = false;
    particle->in_contact |= (!bounce.hops && (bounce.counts || !overlaps)) || bounce.may_rest;
    if (!bounce.counts) {
        return overlaps ? ARC_LEAVES : ARC_TOUCHED;
    }
    return bounce.hops ? ARC_BOUNCED : ARC_LANDED;
}
