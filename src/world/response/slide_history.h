// What a projectile's slides and slight touches leave for the next slide's plan. It starts zeroed
// at each step, so no snapshot holds one.
#ifndef ARC_WORLD_SLIDE_HISTORY_H
#define ARC_WORLD_SLIDE_HISTORY_H

#include "world/response/bounce.h"

// Touches that get a projectile nowhere, in one step, before it is jammed.
#define ARC_MOST_IDLE_TOUCHES 24u

// Likewise its segments. A long step over rough ground takes a few for each seam.
#define ARC_MOST_SEGMENTS 2048u

#define ARC_MOST_CAUTION 64u

typedef struct arc_slide_history {
    float hover, slack; // of the last slide; see arc_slide
    uint32_t supports;  // likewise
    float absorbs;      // after a landing, it bounces off nothing that it closes on this slowly
    uint8_t caution;    // how often plans have run into their own supports
    uint8_t idle_touches;
    bool sliding, lasts; // the segment in hand is a slide; and is still in contact at its end
} arc_slide_history;

// A rough name for a primitive, to tell whether a contact is with a support.
ARC_INLINE uint32_t arc_support_bit(uint32_t slot, uint32_t part) {
    return 1u << (slot * 7 + part) % 32;
}

// A landing in a wedge turns the projectile into the other side, and that is part of the same
// impact. A faster approach than the landing could have caused is an impact of its own.
#define ARC_LANDING_LEVERAGE 4

// arc_bounce, with what it leaves for the next plan.
ARC_INLINE arc_bounce_outcome arc_bounce_and_note(const arc_contact_rules *rules,
                                                  const arc_impact *impact,
                                                  const arc_contact *contact,
                                                  arc_particle *particle,
                                                  arc_slide_history *history) {
    const dvec arriving = particle->velocity;
    const arc_bounce_outcome outcome =
        arc_bounce(rules, impact, contact->type == ARC_CONTACT_OVERLAP, particle);
    const double change = dv_largest(dv_sub(particle->velocity, arriving));
    const bool lands = outcome == ARC_TOUCHED || outcome == ARC_LANDED;
    history->absorbs = lands ? (float)arc_min(ARC_LANDING_LEVERAGE * change, (double)FLT_MAX) : 0;

    // A point meets a surface a little way off it, so the next probe must reach that far.
    if (particle->in_contact) {
        history->hover = (float)arc_max(history->hover, contact->distance - particle->radius);
    }
    return outcome;
}

ARC_INLINE bool arc_got_nowhere(dvec from, dvec to, double magnitude) {
    return dv_largest(dv_sub(to, from)) < 8 * arc_ulp(magnitude);
}

// After a touch too slight to report, or a stall, on a segment that began at `from`. One with a
// support means that a slide's plan was too bold. `body` is null for the host's. Returns whether
// the particle is jammed.
ARC_INLINE bool arc_note_touch(arc_slide_history *history, arc_particle *particle,
                               const arc_contact *contact, const arc_body *body, dvec from,
                               double magnitude) {
    if (contact->fraction < 0x1p-10 || arc_got_nowhere(from, particle->position, magnitude)) {
        history->idle_touches++;
    }

    // Two triangles share an edge, so a touch that repeats may be with a support by another name.
    const bool is_support = history->supports & arc_support_bit(contact->slot, contact->part) ||
                            history->idle_touches > 2;
    if (history->sliding && is_support && history->caution < ARC_MOST_CAUTION) {
        history->caution++;
    }
    particle->in_contact = true;

    // One that started exactly on the surface may have been taken a hair past it.
    const double hair = body ? ARC_STANDOFF / 2.0 * arc_contact_tolerance(magnitude, body) : 0;
    if (arc_abs(contact->distance) < hair) {
        particle->position = dv_add_scaled(particle->position, contact->normal, hair);
    }
    return history->idle_touches > ARC_MOST_IDLE_TOUCHES;
}

#endif
