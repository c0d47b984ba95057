#include "world/response/roll.h"

#include "world/response/constraints.h"
#include "world/response/rolling.h"

// A skid that would end within this many seconds ends at once, and none is planned for less.
#define BRIEFEST_SKID 1e-4

// The slip may turn by about this many radians in a segment.
#define MOST_SKID_SWING 0.03

// How the surfaces bear a ball, as if it stood still on them.
typedef struct bearing {
    dvec normal, surface; // of the one with the greatest load, and its velocity
    dvec free;            // the acceleration that they leave
    double load, grip;    // the acceleration that they hold, and the most that friction can give
} bearing;

static bearing find_bearing(const arc_slide_request *request, const arc_particle *particle,
                            const arc_manifold *manifold) {
    const arc_contact_rules *rules = request->rules;
    arc_constraints planes = {.count = manifold->count};
    for (uint32_t i = 0; i < manifold->count; i++) {
        planes.normals[i] = manifold->supports[i].normal;
    }
    arc_projection pressed;
    arc_project(&planes, dv_add_scaled(rules->forces.pull, particle->velocity, -rules->forces.drag),
                DBL_MAX, &pressed);
    bearing found = {.free = pressed.result};
    double heaviest = 0;
    ARC_EACH_ONE (i, pressed.active) {
        const arc_support *support = &manifold->supports[i];
        const arc_body *body =
            support->slot == ARC_NO_SLOT ? NULL : &request->scene->bodies[support->slot];
        found.load += pressed.loads[i];
        found.grip += arc_friction_of_support(rules, request->scene, support) * pressed.loads[i];
        if (pressed.loads[i] > heaviest) {
            heaviest = pressed.loads[i];
            found.normal = support->normal;
            found.surface = arc_surface_moves(body, &request->when)
                                ? arc_felt_velocity(arc_surface_velocity(body, &request->when,
                                                                         particle->position),
                                                    particle->time_scale)
                                : dv_zero();
        }
    }
    return found;
}

// `friction` is the steady acceleration that the surface gives it.
static dvec plan_skid(arc_slide_request request, const arc_particle *particle, const bearing *on,
                      dvec friction, double longest, arc_manifold *manifold, arc_slide *slide) {
    arc_contact_rules rules = *request.rules;
    rules.friction = rules.rest_speed = 0;
    rules.forces.pull = dv_add(rules.forces.pull, friction);
    request.rules = &rules;
    request.longest = arc_min(request.longest, longest / arc_max(particle->time_scale, 1e-100));
    arc_particle skidding = *particle;
    skidding.gripped = false;
    arc_plan_slide(&request, &skidding, manifold, slide);
    return slide->type == ARC_SLIDE_MOVES && slide->lasts
               ? arc_spin_after_impulse(&rules, particle,
                                        dv_scale(friction, slide->duration * particle->time_scale),
                                        on->normal)
               : particle->spin;
}

// Until the slip stops or has swung too far.
static double duration_of_skid(const bearing *on, dvec slip, double share) {
    const double speed = dv_length(slip);
    const dvec way = dv_scale(slip, 1 / speed);
    const double slowing = on->grip / share - dv_dot(on->free, way);
    const double swing = dv_length(dv_reject(on->free, way)) / MOST_SKID_SWING;
    return arc_max(speed / arc_max(arc_max(slowing, swing), 1e-100), BRIEFEST_SKID);
}

// Its spin about the normal has no part in the slip, and only the rolling resistance slows that.
static dvec plan_pure_roll(arc_slide_request request, const arc_particle *particle,
                           const bearing *on, arc_manifold *manifold, arc_slide *slide) {
    arc_contact_rules rules = *request.rules;
    arc_particle rolling = *particle;
    arc_rub_ball(&rules, on->surface, on->normal, DBL_MAX, &rolling);
    rules.friction = arc_min(rules.rolling_resistance, rules.friction);
    request.rules = &rules;
    request.rolling_share = arc_rolling_share(&rules);
    arc_plan_slide(&request, &rolling, manifold, slide);
    if (slide->type != ARC_SLIDE_MOVES || !slide->lasts) {
        return particle->spin;
    }
    const dvec axis = dv_unit_or(dv_cross(on->normal, slide->end_over_surface), dv_zero());
    const double braking = rules.friction * on->load * slide->duration * particle->time_scale /
                           (rules.inertia * particle->radius);
    return dv_add_scaled(
        arc_shortened(dv_scale(on->normal, dv_dot(particle->spin, on->normal)), braking), axis,
        dv_length(slide->end_over_surface) / particle->radius);
}

dvec arc_plan_roll(const arc_slide_request *request, const arc_particle *particle,
                   arc_manifold *manifold, arc_slide *slide) {
    arc_manifold_reduce(manifold, 2 * arc_ulp_at(particle->position, particle->radius));
    const bearing on = find_bearing(request, particle, manifold);
    if (on.grip <= 0 || request->inert) {
        arc_plan_slide(request, particle, manifold, slide);
        return particle->spin;
    }
    const double share = arc_rolling_share(request->rules);
    const dvec slip = arc_slip_of(particle, on.surface, on.normal);
    if (dv_length(slip) * share > on.grip * BRIEFEST_SKID) {
        return plan_skid(*request, particle, &on, dv_scale(slip, -on.grip / dv_length(slip)),
                         duration_of_skid(&on, slip, share), manifold, slide);
    }
    if (dv_length(on.free) * share > on.grip) { // too steep to roll on
        return plan_skid(*request, particle, &on, dv_scale(on.free, -on.grip / dv_length(on.free)),
                         DBL_MAX, manifold, slide);
    }
    return plan_pure_roll(*request, particle, &on, manifold, slide);
}
