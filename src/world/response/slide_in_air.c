#include "world/response/slide_in_air.h"

#include "flight/air/crossing.h"
#include "world/response/roll.h"

// A segment lasts at most these seconds, and its quadratic drag takes at most this share of the
// speed. But a step, however long, needs no more than so many segments for that.
#define LONGEST_SLIDE_IN_AIR 0.05
#define MOST_LOST_TO_AIR 0.02
#define MOST_SLIDES_IN_AIR 64

static arc_air_state air_state_of(const arc_particle *particle) {
    return (arc_air_state){particle->position, particle->velocity, particle->spin};
}

const arc_contact_rules *arc_rules_in_air(const arc_contact_rules *rules, const arc_air_model *air,
                                          const arc_particle *particle, arc_contact_rules *room) {
    arc_local_medium local;
    const arc_air_state state = air_state_of(particle);
    *room = *rules;
    room->forces = arc_linear_forces(arc_medium_at(air, particle->position, &local), &state);
    return room;
}

static dvec plan_roll_or_slide(const arc_slide_request *request, const arc_particle *particle,
                               arc_manifold *manifold, arc_slide *slide) {
    if (arc_can_roll(request->rules, particle->radius)) {
        return arc_plan_roll(request, particle, manifold, slide);
    }
    arc_plan_slide(request, particle, manifold, slide);
    return particle->spin;
}

static dvec plan_in_medium(arc_slide_request request, const arc_air_model *air,
                           const arc_particle *particle, arc_manifold *manifold, arc_slide *slide) {
    arc_local_medium local;
    const arc_medium *medium = arc_medium_at(air, particle->position, &local);
    arc_air_state state = air_state_of(particle);
    arc_contact_rules rules = *request.rules;
    rules.forces = arc_linear_forces(medium, &state);
    request.rules = &rules;
    const double own = arc_min(
        LONGEST_SLIDE_IN_AIR, MOST_LOST_TO_AIR / arc_max(rules.forces.drag - medium->drag, 1e-100));
    const double whole = request.longest;
    request.longest = arc_min(
        whole, arc_max(own / arc_max(particle->time_scale, 1e-100), whole / MOST_SLIDES_IN_AIR));
    dvec spin = plan_roll_or_slide(&request, particle, manifold, slide);
    if (slide->type == ARC_SLIDE_RESTS) {
        slide->duration = whole;
    }
    if (slide->type != ARC_SLIDE_MOVES) {
        return spin;
    }

    const double share =
        air->field_count ? arc_time_to_crossing(air, medium->within, &slide->path, 1) : 1;
    request.longest = share < 1 ? slide->duration * share : request.longest;
    state.position = arc_curve_after(&slide->path, share / 2).position;
    state.velocity = dv_add_scaled(slide->motion.velocity,
                                   dv_sub(slide->end_velocity, slide->motion.velocity), share / 2);
    rules.forces = arc_linear_forces(medium, &state);
    spin = plan_roll_or_slide(&request, particle, manifold, slide);
    return slide->type != ARC_SLIDE_MOVES || arc_can_roll(&rules, particle->radius)
               ? spin
               : dv_scale(spin,
                          arc_exp(-medium->spin_decay * slide->duration * particle->time_scale));
}

dvec arc_plan_slide_in_air(const arc_slide_request *request, const arc_air_model *air,
                           const arc_particle *particle, arc_manifold *manifold, arc_slide *slide) {
    const dvec spin = air ? plan_in_medium(*request, air, particle, manifold, slide)
                          : plan_roll_or_slide(request, particle, manifold, slide);
    return slide->type == ARC_SLIDE_RESTS ? dv_zero() : spin;
}
