// One sweep and one primitive: setting the pair up for time_of_impact.h, and turning the kernel's
// result into a contact. A batch and a single sweep share both.
#ifndef ARC_COLLISION_PAIR_H
#define ARC_COLLISION_PAIR_H

#include "collision/narrow_phase/contact.h"
#include "collision/narrow_phase/time_of_impact.h"

// A sweep that starts this many ULPs deep has an overlap to report.
#define ARC_OVERLAP_ULPS 3

ARC_INLINE bool arc_moves_in_sweep(const arc_body *body, const arc_sweep *sweep) {
    return body->moving && sweep->moments[0] < 1;
}

// Rotates the pair's path into the body's frame, and sets its turn. Returns whether it has one.
bool arc_pair_rotate(double *pair, size_t stride, double first_moment, double last_moment,
                     const arc_body *body);

// Writes all of a pair's numbers but its primitive's. Returns whether the body turns meanwhile.
ARC_INLINE bool arc_pair_enter_frame(double *pair, size_t stride, const arc_sweep *sweep,
                                     const arc_body *body, bool straight) {
    dvec centre = dv_widen(body->position);
    dvec velocity = sweep->path.velocity;
    double magnitude = sweep->magnitude;
    if (arc_moves_in_sweep(body, sweep)) {
        centre = arc_body_centre_at(body, sweep->moments[0]);
        velocity =
            dv_add_scaled(velocity, arc_body_travel(body), sweep->moments[0] - sweep->moments[1]);
        magnitude += dv_largest(dv_widen(body->start.position));
    }
    arc_toi_put(pair, stride, ARC_TOI_POSITION, dv_sub(sweep->path.position, centre));
    arc_toi_put(pair, stride, ARC_TOI_VELOCITY, velocity);

    const double tolerance = arc_contact_tolerance(magnitude, body);
    const double standoff = ARC_STANDOFF * tolerance;
    const double depth = arc_slot_of(body->id) >= sweep->overlaps_from
                             ? ARC_OVERLAP_ULPS * arc_ulp(sweep->magnitude) + standoff
                             : DBL_MAX;
    pair[ARC_TOI_REACH * stride] = arc_max(sweep->radius + (double)body->radius, standoff);
    pair[ARC_TOI_TOLERANCE * stride] = tolerance;
    pair[ARC_TOI_OVERLAP_DEPTH * stride] = sweep->passing.layers >> body->layer & 1 ? 0 : depth;
    if (straight) {
        return false;
    }
    arc_toi_put(pair, stride, ARC_TOI_ACCELERATION, sweep->path.acceleration);
    pair[ARC_TOI_DRAG * stride] = sweep->path.drag;
    pair[ARC_TOI_ANGLE * stride] = 0;
    arc_toi_put(pair, stride, ARC_TOI_AXIS, dv_zero());
    return arc_body_is_rotated_at(body, sweep->moments[0]) &&
           arc_pair_rotate(pair, stride, sweep->moments[0], sweep->moments[1], body);
}

// Whether the pair has the closed form; see arc_toi_job.
ARC_INLINE bool arc_pair_is_straight(const arc_sweep *sweep, arc_primitive_type type) {
    return type == ARC_PRIMITIVE_POINT && dv_is_zero(sweep->path.acceleration);
}

// The kernel's result for one lane, in the primitive's frame and with no order, slot or part.
ARC_INLINE void arc_pair_result(const arc_toi_job *job, uint32_t lane, arc_contact *contact) {
    const double *pair = job->columns + lane;
    const uint32_t touched = job->touched >> lane & 1;
    contact->type = (arc_contact_type)(touched * ARC_CONTACT_TOUCH +
                                       (job->overlapped >> lane & 1) * ARC_CONTACT_OVERLAP +
                                       (job->stalled >> lane & 1) * ARC_CONTACT_STALL);
    contact->on_edge = touched & job->on_edge >> lane;
    contact->fraction = pair[ARC_TOI_FRACTION * job->stride];
    contact->distance = pair[ARC_TOI_DISTANCE * job->stride];
    contact->normal = arc_toi_get(pair, job->stride, ARC_TOI_NORMAL);
}

// A sphere of fewer ULPs than this could slip into a crack if it were allowed to graze.
#define ARC_LEAST_GRAZING_RADIUS 16

// A floor of many primitives is level only to an ULP, and so is a ball that skims it. So a sphere
// may graze an edge that deep with no contact.
ARC_INLINE double arc_graze_depth(const arc_sweep *sweep, const arc_body *body) {
    const double ulp = arc_ulp(sweep->magnitude);
    const bool passes = sweep->passing.layers >> body->layer & 1;
    return !passes && sweep->radius >= ARC_LEAST_GRAZING_RADIUS * ulp ? ulp : 0;
}

// Decides a lane whose start is ambiguous, or that may only graze an edge, by solving it again.
void arc_pair_review(const arc_toi_job *job, uint32_t lane, double graze_depth,
                     arc_contact *contact);

// The lanes that may have a contact.
ARC_INLINE uint32_t arc_pairs_of_interest(const arc_toi_job *job) {
    return job->touched | job->overlapped | job->stalled | job->ambiguous;
}

// Replaces `first` with the contact of one of those lanes, if that comes before it.
ARC_INLINE void arc_pair_offer(const arc_toi_job *job, uint32_t lane, const arc_sweep *sweep,
                               const arc_body *body, uint32_t part, arc_contact *first) {
    arc_contact contact;
    arc_pair_result(job, lane, &contact);
    if (((job->touched & job->on_edge) | job->ambiguous) >> lane & 1) {
        arc_contact reviewed;
        arc_pair_review(job, lane, arc_graze_depth(sweep, body), &reviewed);
        contact = reviewed;
        if (contact.type == ARC_CONTACT_NONE) {
            return;
        }
    }
    const uint32_t slot = arc_slot_of(body->id);
    const uint64_t order = arc_contact_order(contact.fraction, contact.on_edge, slot);
    if (order > first->order || (order == first->order && part >= first->part) ||
        (order < sweep->passing.from && sweep->passing.layers >> body->layer & 1)) {
        return;
    }
    if (arc_body_is_rotated_at(body, sweep->moments[0])) {
        contact.normal = dq_rotate(arc_body_rotation_at(body, sweep->moments[0]), contact.normal);
    }
    first->order = order;
    first->fraction = contact.fraction;
    first->normal = dv_add(contact.normal, dv_zero()); // adding 0 turns -0 into 0
    first->distance = contact.distance - (double)body->radius;
    first->slot = slot;
    first->part = part;
    first->type = contact.type;
    first->on_edge = contact.on_edge;
}

// The contact of a sweep's centre with a plane that is in no scene.
void arc_sweep_plane(const arc_sweep *sweep, dvec point, dvec normal, arc_contact *contact);

#endif
