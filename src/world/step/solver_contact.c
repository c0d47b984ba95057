// Responds to the first contact of a projectile's segment, and raises its event.
#include "base/float_mode.h"
#include "flight/distance.h"
#include "world/response/slide.h"
#include "world/step/solver_state.h"

ARC_INLINE void spin_to(arc_solver *solver, double fraction) {
    if (ARC_FULL_BUILD && solver->spins) {
        solver->particle.spin = dv_add_scaled(
            solver->particle.spin, dv_sub(solver->end_spin, solver->particle.spin), fraction);
    }
}

// Takes the particle to `at`, which has the carrier's velocity, and leaves the solver's time as it
// is.
ARC_INLINE void move_along(const arc_step_context *context, arc_solver *solver,
                           const arc_instant *at, double fraction) {
    solver->particle.velocity = ARC_FULL_BUILD && solver->on_course
                                    ? arc_advance_on_course(context, solver, at->velocity, fraction)
                                    : at->velocity;
    solver->particle.position = at->position;
    spin_to(solver, fraction);
}

ARC_INLINE void report_contact(const arc_step_context *context, arc_solver *solver,
                               arc_event_type type, const arc_instant *at,
                               const arc_contact_collider *collider) {
    const arc_contact *contact = &solver->search.first;
    const arc_contact_vectors vectors = {
        dv_narrow(at->position), dv_narrow(at->velocity),
        arc_contact_point(solver->search.sweep.magnitude, contact, collider->body, at->position),
        dv_narrow(contact->normal)};
    arc_solver_raise(context, solver, type, at->time, &vectors, *collider, contact->part);
}

static void report_passage_end(const arc_step_context *context, arc_solver *solver,
                               const arc_instant *at, const arc_passage_end *end) {
    const arc_contact_vectors vectors = {dv_narrow(at->position), dv_narrow(at->velocity),
                                         dv_narrow(at->position), dv_narrow(end->normal)};
    solver->ended = end->lodges;
    solver->phase = end->lodges ? ARC_SOLVER_DONE : solver->phase;
    solver->passes++;
    arc_event *event = arc_solver_raise(
        context, solver, end->lodges ? ARC_EVENT_LODGED : ARC_EVENT_EXITED, at->time, &vectors,
        (arc_contact_collider){end->body, end->body->user, end->body->layer}, end->part);
    if (event) {
        event->thickness = (float)end->thickness;
    }
}

// Reports what it has come out of by `at`, where its passage ends or `is_cut` short.
static void end_passage(const arc_step_context *context, arc_solver *solver, const arc_instant *at,
                        bool is_cut) {
    const arc_media media = arc_media_of(context, solver);
    arc_passage_flown flown = {
        .passage = &solver->passage,
        .velocity = solver->particle.velocity,
        .ends = {solver->particle.position, at->position},
        .moments = {solver->search.sweep.moments[0], arc_colliders_at(context, at->time).moment},
        .is_whole = !is_cut};
    for (arc_passage_end end; !solver->ended && arc_next_passage_end(&media, &flown, &end);) {
        report_passage_end(context, solver, at, &end);
    }
}

ARC_INLINE void reach_segment_end(const arc_step_context *context, arc_solver *solver) {
    arc_particle *particle = &solver->particle;
    if (solver->flown) {
        const arc_kinetics end = arc_state_at(solver->slot, context->pool->dimensions);
        particle->position = dv_widen(end.position);
        particle->velocity = dv_widen(end.velocity);
        if (arc_pool_spins(context->pool)) {
            particle->spin = dv_widen(*arc_spin_in(ARC_COLUMN_NEXT_SPIN, solver->slot));
        }
        if (ARC_OF_WEAPON(context->rules, has_wave)) {
            solver->phase_of_wave = *arc_phase_in(ARC_COLUMN_NEXT_PHASE, solver->slot);
        }
    } else {
        const arc_instant end = arc_carried_instant(solver, 1);
        if (solver->in_passage) {
            end_passage(context, solver, &end, false);
        }
        if (solver->ended) {
            return;
        }
        move_along(context, solver, &end, 1);
        particle->velocity = solver->history.sliding ? solver->end_velocity : particle->velocity;
    }
    particle->in_contact = solver->history.sliding && (solver->history.lasts || solver->jam);
    solver->time = solver->segment_end;
    if (solver->time < solver->end_time) {
        solver->search.sweep.overlaps_from = ARC_NO_SLOT;
        solver->history.hover = 0;
        arc_plan_next(context, solver, NULL);
    } else {
        arc_solver_finish(context, solver);
    }
}

// The segment goes on as planned, and is searched again.
static void go_through(const arc_step_context *context, arc_solver *solver, const arc_instant *at,
                       const arc_contact_collider *collider, arc_response response) {
    arc_sweep *sweep = &solver->search.sweep;
    const uint32_t key = collider->body ? arc_collider_key(collider->body->id)
                                        : arc_host_collider_key(collider->user);
    const arc_media media = arc_media_of(context, solver);
    if (arc_enter_collider(&media, collider->body, key, solver->search.first.type, response,
                           &solver->particle.pierces)) {
        report_contact(context, solver, arc_event_of_passing(response), at, collider);
    }
    arc_sweep_past(solver->memory, sweep, &solver->search.first);
    solver->disturbed = true;
    sweep->layers &= ++solver->passes < ARC_MAX_PASSES ? ARC_ALL_LAYERS : ~sweep->passing.layers;
    arc_clear_contact(&solver->search.first);
}

static void stick_to(const arc_step_context *context, arc_solver *solver, const arc_body *body) {
    arc_anchor anchor;
    arc_anchor_attach(&anchor, body, &solver->search.first, arc_ulp(solver->search.sweep.magnitude),
                      arc_colliders_at(context, solver->time).moment, &solver->particle);
    if (context->hindsight) { // from here on it rides the collider as that is now
        arc_look_back(context->hindsight, solver->time, false);
    }
    const arc_collider_time end = arc_colliders_at(context, arc_max(solver->end_time, 0));
    const dvec from = solver->particle.position;
    arc_anchor_follow(&anchor, context->scene, &end, &solver->particle);
    if (ARC_OF_WEAPON(context->rules, has_fuses)) {
        arc_burn_fuses_riding(context, solver, from);
    }
    solver->anchor = anchor;
    solver->flags |= ARC_IS_STUCK;
    solver->particle.in_contact = solver->particle.gripped = solver->particle.resting = false;
    solver->particle.penetrating = false;
    if (ARC_FULL_BUILD) {
        solver->particle.spin = dv_zero();
    }
    arc_solver_finish(context, solver);
}

static void go_on_after_touch(const arc_step_context *context, arc_solver *solver,
                              const arc_body *body) {
    const arc_sweep *sweep = &solver->search.sweep;
    if (arc_note_touch(&solver->history, &solver->particle, &solver->search.first, body,
                       sweep->path.position, sweep->magnitude)) {
        arc_solver_jam(context, solver);
    } else {
        arc_plan_next(context, solver, NULL);
    }
}

// A collider that pins a projectile against what it lies on would rattle it between the two without
// end. After this many bounces that get it nowhere, the contact lasts instead.
#define MOST_BOUNCES_IN_PLACE 2

ARC_INLINE bool is_pinned(arc_solver *solver, const arc_body *body, const arc_collider_time *when) {
    const arc_sweep *sweep = &solver->search.sweep;
    const bool is_in_place =
        solver->particle.in_contact &&
        arc_got_nowhere(sweep->path.position, solver->particle.position, sweep->magnitude);
    solver->bounces_in_place = is_in_place ? solver->bounces_in_place + 1 : 0;
    return arc_surface_moves(body, when) && solver->bounces_in_place > MOST_BOUNCES_IN_PLACE;
}

ARC_INLINE arc_impact impact_of(const arc_step_context *context, const arc_solver *solver,
                                const arc_instant *at, const arc_body *body, double skin) {
    const arc_contact *contact = &solver->search.first;
    return (arc_impact){.body = body,
                        .material = arc_material_at(context->scene, body, contact->part),
                        .when = arc_colliders_at(context, solver->time),
                        .normal = contact->normal,
                        .acceleration = at->acceleration,
                        .resolution = arc_max(arc_ulp(solver->search.sweep.magnitude), skin),
                        .slack = solver->history.sliding ? solver->history.slack : 0};
}

ARC_INLINE void bounce_off(const arc_step_context *context, arc_solver *solver,
                           const arc_instant *at, const arc_contact_collider *collider,
                           double skin) {
    const arc_contact *contact = &solver->search.first;
    arc_impact impact = impact_of(context, solver, at, collider->body, skin);
    impact.slack = is_pinned(solver, collider->body, &impact.when) ? DBL_MAX : impact.slack;
    const arc_bounce_outcome outcome = arc_bounce_and_note(
        &context->rules->contact, &impact, contact, &solver->particle, &solver->history);
    if (outcome == ARC_TOUCHED) {
        go_on_after_touch(context, solver, collider->body);
        return;
    }
    solver->contacts++;
    solver->ended = outcome == ARC_SPENT;
    report_contact(context, solver, arc_is_a_bounce(outcome) ? ARC_EVENT_BOUNCE : ARC_EVENT_HIT, at,
                   collider);
    if (solver->ended) {
        solver->phase = ARC_SOLVER_DONE;
        return;
    }
    arc_plan_next(context, solver, contact);
}

static void strike_material(const arc_step_context *context, arc_solver *solver,
                            const arc_instant *at, const arc_contact_collider *collider) {
    const arc_contact *contact = &solver->search.first;
    const arc_media media = arc_media_of(context, solver);
    const arc_impact impact = impact_of(context, solver, at, collider->body, 0);
    const bool may_ricochet = !solver->jam && solver->contacts < ARC_MAX_CONTACTS;
    const arc_strike strike =
        solver->passes++ < ARC_MAX_PASSES
            ? arc_strike_material(&media, &impact, contact, may_ricochet, &solver->particle)
            : (arc_strike){.type = ARC_STRIKE_STOPS};
    const bool bounces = strike.type == ARC_STRIKE_RICOCHETS;
    solver->contacts = (uint8_t)(solver->contacts + bounces);
    solver->ended = strike.type == ARC_STRIKE_STOPS;
    if (solver->ended || bounces || strike.is_news) {
        report_contact(context, solver, bounces ? ARC_EVENT_BOUNCE : ARC_EVENT_HIT, at, collider);
    }
    if (strike.type == ARC_STRIKE_CROSSES) {
        const arc_instant after = {at->time, at->position, solver->particle.velocity, dv_zero()};
        report_passage_end(context, solver, &after, &strike.end);
    }
    if (solver->ended) {
        solver->phase = ARC_SOLVER_DONE;
    } else {
        arc_plan_next(context, solver, bounces ? contact : NULL);
    }
}

// A passage ends where the projectile comes out, so none needs to look for that on the way.
ARC_INLINE bool forgets_on_the_way(const arc_step_context *context, arc_solver *solver) {
    arc_sweep *sweep = &solver->search.sweep;
    if (!sweep->passing.count) {
        return false;
    }
    const arc_rules *rules = context->rules;
    const uint32_t inside =
        sweep->passing.layers | (solver->in_passage ? 0 : rules->contact.penetrating_layers);
    const uint32_t layers = sweep->layers & inside & rules->forgetting_layers;
    return layers && arc_forget_on_sweep(solver->memory, context->scene, sweep, layers,
                                         arc_solver_leaving_radius(context, solver),
                                         solver->search.first.fraction);
}

static void stop_or_stick(const arc_step_context *context, arc_solver *solver,
                          const arc_instant *at, const arc_contact_collider *collider,
                          arc_response response) {
    solver->ended = response == ARC_RESPONSE_STOP;
    solver->phase = ARC_SOLVER_DONE;
    report_contact(context, solver, ARC_EVENT_HIT, at, collider);
    if (!solver->ended) {
        stick_to(context, solver, collider->body);
    }
}

// Measures the way to the segment's first contact, or else its end. False if the projectile's range
// ends before that, and with it the projectile. A wave's is along its carrier, so that all the
// shots of a weapon reach as far.
ARC_OUT_OF_LINE bool reaches_contact(const arc_step_context *context, arc_solver *solver) {
    arc_curve path = solver->search.sweep.path;
    const arc_contact *contact = &solver->search.first;
    const double range = context->rules->range;
    if (ARC_FULL_BUILD && solver->on_course && !solver->orbits) {
        const double duration = (solver->segment_end - solver->time) * solver->particle.time_scale;
        path.velocity = dv_scale(solver->particle.velocity, duration);
        path.acceleration = dv_scale(solver->acceleration, duration * duration);
    }
    solver->distance =
        solver->flown && contact->type == ARC_CONTACT_NONE
            ? *arc_next_distance_at(solver->slot)
            : solver->segment_distance + arc_distance_along(&path, contact->fraction);
    if (solver->distance < range ||
        (ARC_FULL_BUILD && solver->ends_as_flown && *arc_next_distance_at(solver->slot) < range)) {
        return true;
    }
    const double fraction =
        arc_time_of_distance(&path, range - solver->segment_distance, contact->fraction);
    const arc_instant at = arc_carried_instant(solver, fraction);
    solver->distance = arc_max(range, solver->segment_distance);
    if (ARC_OF_WEAPON(context->rules, has_fuses)) {
        arc_burn_fuses(context, solver, fraction);
    }
    move_along(context, solver, &at, fraction);
    solver->time = at.time;
    solver->ended = true;
    solver->phase = ARC_SOLVER_DONE;
    arc_solver_report(context, solver, ARC_EVENT_EXPIRED);
    return false;
}

// It comes back as a new one would, and hits what it then overlaps.
static void cross_seam(const arc_step_context *context, arc_solver *solver, dvec shift) {
    const double fraction = solver->search.first.fraction;
    const arc_instant at = arc_carried_instant(solver, fraction);
    const arc_contact_vectors vectors = {
        dv_narrow(at.position), dv_narrow(arc_solver_instant(context, solver, fraction).velocity),
        dv_narrow(dv_add(at.position, shift)), dv_narrow(dv_unit_or(shift, dv_zero()))};
    if (solver->in_passage) {
        end_passage(context, solver, &at, true);
    }
    if (solver->ended) {
        return;
    }
    arc_solver_raise(context, solver, ARC_EVENT_WRAPPED, at.time, &vectors,
                     (arc_contact_collider){NULL, 0, 0}, 0);
    move_along(context, solver, &at, fraction);
    solver->particle.position = dv_add(at.position, shift);
    solver->particle.in_contact = solver->history.sliding && solver->history.lasts;
    solver->start = vectors.point;
    solver->time = at.time;
    solver->search.sweep.overlaps_from = 0;
    solver->signals++;
    arc_count_piece(solver);
    arc_plan_next(context, solver, NULL);
}

// Deals with whatever comes before the segment's first contact, or its end. False if the segment is
// over, or is to be searched again.
ARC_INLINE bool gets_to_contact(const arc_step_context *context, arc_solver *solver) {
    arc_contact *contact = &solver->search.first;
    if (ARC_FULL_BUILD && context->pool->has_struck && contact->slot != ARC_NO_SLOT &&
        arc_body_has_key(&context->scene->bodies[contact->slot],
                         arc_struck_at(context->pool, solver->slot))) {
        arc_skip_contact(&solver->search.sweep, &context->scene->bodies[contact->slot], contact);
        return false;
    }
    dvec shift;
    const bool wraps = arc_wraps_of(context->world) && arc_find_seam(context, solver, &shift);
    if (context->rules->measures && !reaches_contact(context, solver)) {
        return false;
    }
    if (ARC_OF_WEAPON(context->rules, has_fuses)) {
        arc_burn_fuses(context, solver, contact->fraction);
    }
    if (wraps) {
        cross_seam(context, solver, shift);
    }
    return !wraps;
}

void arc_solver_meet(const arc_step_context *context, arc_solver *solver,
                     const arc_host_collider *host) {
    arc_sweep *sweep = &solver->search.sweep;
    const arc_contact *contact = &solver->search.first;
    ARC_ASSERT(solver->phase == ARC_SOLVER_SWEEPS && contact->fraction >= 0 &&
               contact->fraction <= 1);
    if (forgets_on_the_way(context, solver)) {
        solver->disturbed = true;
        arc_clear_contact(&solver->search.first);
        return;
    }
    if (!gets_to_contact(context, solver)) {
        return;
    }
    if (contact->type == ARC_CONTACT_NONE) {
        reach_segment_end(context, solver);
        return;
    }
    arc_body room;
    const arc_body *body =
        contact->slot == ARC_NO_SLOT
            ? NULL
            : arc_body_as_seen(context->scene, &context->scene->bodies[contact->slot], &room);
    ARC_ASSERT(body || host);
    const arc_contact_collider collider =
        body ? (arc_contact_collider){body, body->user, body->layer}
             : (arc_contact_collider){NULL, host->key, host->layer};
    const arc_instant at = arc_solver_instant(context, solver, contact->fraction);
    const arc_response response =
        arc_response_to(&context->rules->contact, &solver->particle, collider.layer);
    const bool stalls = contact->type == ARC_CONTACT_STALL;
    const arc_media media = arc_media_of(context, solver);
    if (arc_goes_through(&media, sweep, contact, body, collider.layer, response)) {
        go_through(context, solver, &at, &collider, response);
        return;
    }
    if (solver->in_passage) {
        end_passage(context, solver, &at, true);
    }
    if (ARC_FULL_BUILD && solver->on_course) {
        arc_leave_course(context, solver, contact->fraction);
    }

    solver->time = at.time;
    solver->particle.position = at.position;
    solver->particle.velocity = at.velocity;
    spin_to(solver, contact->fraction);
    solver->disturbed = true;
    sweep->overlaps_from = arc_overlaps_after(sweep->overlaps_from, contact);
    if (response == ARC_RESPONSE_BOUNCE && !stalls && !solver->jam &&
        solver->contacts < ARC_MAX_CONTACTS) {
        bounce_off(context, solver, &at, &collider, body ? 0 : host->skin);
    } else if (solver->jam == ARC_RETREATING ||
               (response == ARC_RESPONSE_BOUNCE && !stalls && !solver->jam)) {
        arc_solver_jam(context, solver);
    } else if (stalls || response == ARC_RESPONSE_BOUNCE) {
        go_on_after_touch(context, solver, body);
    } else if (response == ARC_RESPONSE_PENETRATE) {
        strike_material(context, solver, &at, &collider);
    } else {
        stop_or_stick(context, solver, &at, &collider, response);
    }
}
