// Friction on a ball that can roll, which acts on the slip of the point that touches. With the
// inertia I, an impulse P along the surface changes the velocity by P, the spin by P x n / (I r),
// and so the slip by P (1 + 1 / I).
#ifndef ARC_WORLD_ROLLING_H
#define ARC_WORLD_ROLLING_H

#include "base/fault.h"
#include "world/response/rules.h"

// Checks those fields of a kind or a trace.
ARC_INLINE arc_fault arc_fault_of_rolling(float inertia, float rolling_resistance) {
    ARC_TRY_FIELD(inertia, arc_check_range(inertia, inertia == 0 ? 0 : 1e-6f, 1));
    ARC_TRY_FIELD(rolling_resistance,
                  arc_check_not_negative(rolling_resistance, ARC_NEGATIVE_VALUE));
    ARC_REQUIRE_FIELD(inertia, inertia > 0 || rolling_resistance == 0, ARC_OUT_OF_RANGE);
    return ARC_NO_FAULT;
}

// The share of a slip that its velocity gives up when friction ends that slip.
ARC_INLINE double arc_rolling_share(const arc_contact_rules *rules) {
    return rules->inertia / (1 + rules->inertia);
}

// Over a surface that has the velocity `surface`.
ARC_INLINE dvec arc_slip_of(const arc_particle *particle, dvec surface, dvec normal) {
    return dv_add_scaled(dv_reject(dv_sub(particle->velocity, surface), normal),
                         dv_cross(particle->spin, normal), -particle->radius);
}

ARC_INLINE dvec arc_spin_after_impulse(const arc_contact_rules *rules, const arc_particle *particle,
                                       dvec impulse, dvec normal) {
    return dv_add_scaled(particle->spin, dv_cross(impulse, normal),
                         1 / (rules->inertia * particle->radius));
}

// Ends the slip, or as much of it as an impulse of `grip` can.
ARC_INLINE void arc_rub_ball(const arc_contact_rules *rules, dvec surface, dvec normal, double grip,
                             arc_particle *particle) {
    const dvec slip = arc_slip_of(particle, surface, normal);
    const dvec impulse =
        dv_scale(slip, -arc_min(arc_rolling_share(rules), grip / arc_max(dv_length(slip), 1e-200)));
    particle->spin = arc_spin_after_impulse(rules, particle, impulse, normal);
    particle->velocity = dv_add(particle->velocity, impulse);
}

#endif
