// Lasting contact: plans the next segment of a projectile that lies against one surface or several,
// which may be still, speeding up or turning. It slides, is carried, comes to rest or leaves.
//
// This is time stepping with implicit contacts, as rigid-body engines do it, but with each segment
// cut where something changes: where the slip stops or swings round, or a face ends. So a straight
// slide is exact in a step of any length, and a curved one is of second order.
//
// The plan is only a plan. It is swept like any other segment, so no error here lets a projectile
// through anything.
#ifndef ARC_WORLD_SLIDE_H
#define ARC_WORLD_SLIDE_H

#include "collision/manifold.h"
#include "world/response/slide_history.h"

typedef struct arc_slide_request {
    const arc_contact_rules *rules;
    const arc_scene *scene; // may be null if no support is in one
    arc_collider_time when;
    double longest;    // the segment's duration, in the world's seconds
    double resolution; // see arc_impact; at least an ULP
    arc_slide_history history;
    double rolling_share; // see arc_rolling_share; 0 unless it rolls, with `friction` as resistance
    bool starts_step;     // so the surfaces' velocities have just changed
    bool inert;           // it is jammed, and goes only where it is pushed
} arc_slide_request;

typedef enum arc_slide_type {
    ARC_SLIDE_FREE, // nothing holds it; only `radius` is set
    ARC_SLIDE_MOVES,
    ARC_SLIDE_RESTS,
    ARC_SLIDE_SQUEEZED // the surfaces close on it, and leave no way out
} arc_slide_type;

typedef struct arc_slide {
    arc_slide_type type;
    double duration;
    arc_curve motion; // in its own time; it gives the velocity on the way
    arc_curve path;   // from 0 to 1; it is `motion`, bent to keep to the surfaces
    dvec end, end_velocity;
    dvec end_over_surface; // that velocity less the main support's, if it rolls
    double radius; // to sweep with; a little less than its own, so that rounding touches nothing
    double hover;  // how far off its surfaces the path may be
    double slack;  // see arc_impact
    bool lasts;    // it is still in contact at the end
    bool gripped;
    uint32_t supports;       // arc_support_bit of each
    arc_support main;        // the one with the greatest load
    uint32_t squeezing_slot; // of a moving collider that squeezes it
} arc_slide;

// Even a point lies this many ULPs off a surface.
#define ARC_LEAST_LEVEL 2.5

ARC_INLINE double arc_ulp_at(dvec position, double radius) {
    return arc_ulp(dv_largest(position) + radius);
}

// Sets up the probe that gathers a particle's manifold. `hover` is the last slide's, if that was
// cut short.
ARC_INLINE void arc_prepare_probe(const arc_contact_rules *rules, arc_particle *particle,
                                  double hover, arc_sweep *probe) {
    particle->radius = arc_radius_in_contact(rules, particle->radius);
    const double ulp = arc_ulp_at(particle->position, particle->radius);
    probe->path = (arc_curve){.position = particle->position, .acceleration = rules->forces.pull};
    probe->end = particle->position;
    probe->radius = arc_max(particle->radius, ARC_LEAST_LEVEL * ulp) + 4 * ulp + hover;
    probe->magnitude = dv_largest(particle->position) + particle->radius;
    probe->cleared_slot = ARC_NO_SLOT;
    probe->passing.layers = 0;
}

// The part of the pull that the manifold's surfaces and their friction cannot hold.
dvec arc_unheld_pull(const arc_contact_rules *rules, const arc_scene *scene,
                     const arc_manifold *manifold);

double arc_friction_of_support(const arc_contact_rules *rules, const arc_scene *scene,
                               const arc_support *support);

// It reduces the manifold.
void arc_plan_slide(const arc_slide_request *request, const arc_particle *particle,
                    arc_manifold *manifold, arc_slide *slide);

// Sets the particle off on a plan. One that is jammed keeps its velocity for when it is free.
ARC_INLINE void arc_take_slide(const arc_slide *slide, bool jammed, arc_particle *particle,
                               arc_slide_history *history) {
    history->absorbs = 0;
    history->sliding = slide->type != ARC_SLIDE_FREE;
    particle->resting = slide->type == ARC_SLIDE_RESTS;
    if (slide->type == ARC_SLIDE_FREE) {
        particle->in_contact = particle->gripped = false;
        return;
    }
    if (!jammed && slide->type != ARC_SLIDE_SQUEEZED) {
        particle->velocity = slide->motion.velocity;
        particle->gripped = slide->gripped;
    }
    history->hover = (float)slide->hover;
    history->slack = (float)slide->slack;
    history->supports = slide->supports;
    history->lasts = slide->lasts;
}

#endif
