// What a projectile does on meeting a collider, and the events that say so.
#include "collision/shapes/geometry.h"
#include "world/journey.h"

void arc_report(const arc_journey *j, arc_event_type type, const arc_instant *at,
                const arc_encounter *meeting) {
    static const arc_body nobody = {0};
    arc_event *event = arc_trip_add_event(j->trip, type, &j->record, at->time);
    if (!event) {
        return;
    }
    event->ended = j->ended;
    event->position = dv_narrow(at->position);
    event->velocity = dv_narrow(at->velocity);
    if (!meeting) {
        event->point = event->normal = (arc_vec3){0, 0, 0};
        arc_event_set_collider(event, &nobody, 0);
        return;
    }
    const arc_contact *contact = &meeting->contact;
    event->point = dv_narrow(dv_add_scaled(at->position, contact->normal, -contact->distance));
    event->normal = dv_narrow(dv_add(contact->normal, dv_zero())); // adding 0 turns -0 into 0
    arc_event_set_collider(event, meeting->body ? meeting->body : &nobody, contact->part);
    if (!meeting->body) {
        event->collider_user = meeting->key;
        event->layer = meeting->layer;
    }
}

// How a surface moves under the projectile, in the projectile's own time.
typedef struct surface_motion {
    dvec velocity;
    double least_leaving; // a turning surface would catch up with anything slower at once
} surface_motion;

static surface_motion motion_of_surface(const arc_journey *j, const arc_encounter *meeting) {
    const arc_body *body = meeting->body;
    if (!arc_moves_in_slice(j, body) || j->now.time < 0) {
        return (surface_motion){dv_zero(), 0};
    }
    const arc_body_motion motion = arc_motion_of_body(body);
    const double rate = j->trip->slice.moment_rate / j->scale;
    const dvec arm =
        dv_sub(j->now.position, arc_body_centre_at(body, &motion, arc_moment_at(j, j->now.time)));
    const dvec spin = dv_scale(motion.axis, motion.angle * rate);
    const dvec velocity = dv_add_scaled(dv_cross(spin, arm), motion.travel, rate);
    surface_motion surface = {
        dv_min(dv_max(velocity, dv_splat(-ARC_MAX_MAGNITUDE)), dv_splat(ARC_MAX_MAGNITUDE)), 0};
    if (body->shape != ARC_SHAPE_SPHERE) {
        const double tilt = dv_length(dv_cross(spin, meeting->contact.normal));
        const double slip = dv_length(dv_sub(j->now.velocity, surface.velocity));
        const double bend = tilt * (2 * slip + dv_length(spin) * dv_length(arm));
        surface.least_leaving =
            arc_min(bend * (j->end_time - j->now.time) * j->scale / 8, ARC_MAX_MAGNITUDE);
    }
    return surface;
}

// A run of touches on one surface takes one place, so that the other side of a wedge keeps its own.
static void remember_touch(arc_journey *j, arc_touch touch) {
    const arc_touch *last = &j->touches[(j->touch_count - 1) % ARC_REMEMBERED_TOUCHES];
    j->touch_count += !j->touch_count || dv_dot(last->normal, touch.normal) < 1 - 1e-9;
    j->touches[(j->touch_count - 1) % ARC_REMEMBERED_TOUCHES] = touch;
}

static void bounce_off(arc_journey *j, const arc_encounter *meeting) {
    const arc_rules *rules = j->rules;
    const dvec normal = meeting->contact.normal;
    const surface_motion surface = motion_of_surface(j, meeting);
    const bool moves = dv_largest(surface.velocity) > 0;
    const arc_impact impact = {normal, rules->forces.pull, j->spacing};
    dvec velocity = moves ? dv_sub(j->now.velocity, surface.velocity) : j->now.velocity;
    const bool overtaken = -dv_dot(velocity, normal) < 2 * surface.least_leaving;
    if (arc_bounce(&rules->grip, &impact, &velocity, &j->footing) && !overtaken) {
        if (j->record.bounces >= rules->kind.max_bounces) {
            arc_end_journey(j, ARC_EVENT_HIT, meeting);
            return;
        }
        arc_count_up(&j->record.bounces);
        arc_report(j, ARC_EVENT_BOUNCE, &j->now, meeting);
    } else if (meeting->contact.type == ARC_CONTACT_OVERLAP) {
        arc_report(j, ARC_EVENT_HIT, &j->now, meeting);
    }
    if (surface.least_leaving > 0) {
        velocity = dv_add_scaled(velocity, normal,
                                 arc_max(surface.least_leaving - dv_dot(velocity, normal), 0));
    }
    j->now.velocity = moves ? dv_add(velocity, surface.velocity) : velocity;
    j->surface_velocity = surface.velocity;
    j->surface_body = meeting->body;
    j->clearance = meeting->contact.distance;
    const dvec carried = dv_scale(surface.velocity, (j->end_time - j->now.time) * j->scale);
    remember_touch(j, (arc_touch){dv_add(j->now.position, carried), normal});

    // It may be too slow to leave ground of up to 60 degrees, and then only finds a float to lie
    // on.
    const double rest_speed = rules->kind.rest_speed;
    j->record.flags &= ~(uint32_t)ARC_IS_RESTING;
    j->coasting = !moves && dv_dot(velocity, velocity) < rest_speed * rest_speed &&
                  -2 * dv_dot(impact.pull, normal) >= dv_length(impact.pull);
    if (j->coasting) {
        j->now.velocity = dv_zero();
    }
}

bool arc_follow_anchor(arc_journey *j) {
    arc_extra *extra = &j->extra;
    if (!extra->anchor) {
        return true;
    }
    const arc_body *body = arc_scene_find(&j->trip->world->scene, extra->anchor);
    arc_primitive primitive;
    if (!body || (body->tiles && !arc_geometry_primitive(body->geometry, body->tiles,
                                                         extra->anchor_part, &primitive))) {
        return false;
    }
    const arc_body_motion motion = arc_motion_of_body(body);
    const double moment = arc_moment_at(j, j->end_time);
    const dquat rotation = arc_body_rotation_at(body, &motion, moment);
    const dvec position =
        dv_widen(dv_narrow(dv_add(arc_body_centre_at(body, &motion, moment),
                                  dq_rotate(rotation, dv_widen(extra->hold_position)))));
    const double elapsed = arc_max(j->end_time - j->now.time, 1e-9);
    extra->drift = dv_narrow(body->moving ? dv_scale(dv_sub(position, j->now.position), 1 / elapsed)
                                          : dv_zero());
    j->now =
        (arc_instant){j->end_time, position, dq_rotate(rotation, dv_widen(extra->hold_velocity))};
    return true;
}

static void stick_to(arc_journey *j, const arc_encounter *meeting) {
    arc_report(j, ARC_EVENT_HIT, &j->now, meeting);
    arc_extra *extra = arc_journey_extra(j);
    const arc_body *body = meeting->body;
    j->record.flags = (j->record.flags & ~(uint32_t)ARC_IS_RESTING) | ARC_IS_STUCK;
    extra->anchor = body ? body->id : 0;
    extra->anchor_part = meeting->contact.part;
    extra->drift = (arc_vec3){0, 0, 0};

    // It is held a little off the surface, so that rounding leaves it on its own side.
    j->now.position = dv_add_scaled(j->now.position, meeting->contact.normal, j->spacing);
    if (body) {
        const arc_body_motion motion = arc_motion_of_body(body);
        const double moment = arc_moment_at(j, j->now.time);
        const dquat inverse = dq_inverse(arc_body_rotation_at(body, &motion, moment));
        const dvec margin = dv_scale(meeting->contact.normal, arc_ulp(arc_body_magnitude(body)));
        const dvec arm =
            dv_sub(dv_add(j->now.position, margin), arc_body_centre_at(body, &motion, moment));
        extra->hold_position = dv_narrow(dq_rotate(inverse, arm));
        extra->hold_velocity = dv_narrow(dq_rotate(inverse, j->now.velocity));
        arc_follow_anchor(j);
    }
}

// The leg goes on as planned.
static void pass_through(arc_journey *j, const arc_encounter *meeting, bool pierces) {
    const arc_instant at = arc_leg_at(j, meeting->contact.fraction);
    if (pierces) {
        arc_count_up(&j->record.pierces);
    }
    arc_report(j, pierces ? ARC_EVENT_HIT : ARC_EVENT_SENSED, &at, meeting);
    arc_remember_passing(j, meeting);
    j->sweep.passed_until = arc_max(j->sweep.passed_until, meeting->contact.fraction - 0x1p-30);
    if (!meeting->body) {
        j->host_from = meeting->contact.fraction;
        j->host_passed = meeting->key;
    }
}

bool arc_meet(arc_journey *j, const arc_encounter *meeting) {
    const arc_contact *contact = &meeting->contact;
    const arc_response response = j->rules->kind.responses[meeting->layer];
    const bool pierces =
        response == ARC_RESPONSE_PIERCE && j->record.pierces < j->rules->kind.max_pierces;
    if (contact->type != ARC_CONTACT_STALL && (pierces || response == ARC_RESPONSE_SENSE)) {
        pass_through(j, meeting, pierces);
        return false;
    }

    j->now = arc_leg_at(j, contact->fraction);
    if (contact->fraction > 0 || !meeting->body) {
        j->overlaps_from = ARC_NO_SLOT;
    } else if (contact->type == ARC_CONTACT_OVERLAP) {
        j->overlaps_from = contact->slot + 1;
    }
    if (contact->type == ARC_CONTACT_STALL) {
        return true;
    }
    if (response == ARC_RESPONSE_BOUNCE) {
        bounce_off(j, meeting);
    } else if (response == ARC_RESPONSE_STICK) {
        stick_to(j, meeting);
    } else {
        arc_end_journey(j, ARC_EVENT_HIT, meeting);
    }
    return true;
}
