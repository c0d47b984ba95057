#include "preview/passages.h"

void arc_trace_plan_passage(arc_traced_passage *traced, arc_tracer *t) {
    arc_passage_plan plan;
    traced->is_planned =
        t->particle.penetrating &&
        arc_plan_passage(&traced->media, &(arc_collider_time){.moment = 1},
                         arc_max(t->step_end - t->time, 0), &t->particle, &traced->passage, &plan);
    if (traced->is_planned) {
        arc_tracer_go_straight(t, plan.duration, plan.travel, plan.radius);
    }
}

static void close_passage_leg(arc_tracer *t, const arc_passage_end *end, arc_leg_buffer buffer) {
    const arc_touched surface = {end->body->id,
                                 end->body->user,
                                 end->body->layer,
                                 end->part,
                                 dv_narrow(t->particle.position),
                                 dv_narrow(end->normal),
                                 (float)end->thickness};
    t->leg.arrival.velocity = t->particle.velocity;
    arc_close_leg(&t->leg, end->lodges ? ARC_LEG_LODGED : ARC_LEG_EXITED, &surface, buffer);
    t->phase = end->lodges ? ARC_TRACER_DONE : t->phase;
}

void arc_trace_passage(arc_traced_passage *traced, arc_tracer *t, double time, bool is_cut,
                       arc_leg_buffer buffer) {
    const arc_state start = t->run.launch;
    const arc_state now = {arc_tracer_state(t, time).position,
                           arc_velocity_in_passage(&traced->passage, start.velocity,
                                                   is_cut ? time / t->run.duration : 1)};
    arc_tracer_arrive(t, time, now, buffer);
    arc_passage_flown flown = {.passage = &traced->passage,
                               .velocity = start.velocity,
                               .ends = {start.position, now.position},
                               .moments = {1, 1},
                               .is_whole = !is_cut};
    for (arc_passage_end end;
         t->phase != ARC_TRACER_DONE && arc_next_passage_end(&traced->media, &flown, &end);) {
        close_passage_leg(t, &end, buffer);
    }
    if (!is_cut && t->phase != ARC_TRACER_DONE) {
        arc_tracer_end_run(t, buffer);
    }
}

void arc_trace_strike(const arc_traced_passage *traced, arc_tracer *t, const arc_run_contact *met,
                      arc_leg_buffer buffer) {
    const arc_impact impact = arc_tracer_impact(t, met);
    const arc_strike strike =
        arc_strike_material(&traced->media, &impact, &met->contact, true, &t->particle);
    t->surface = met->surface;
    if (strike.type == ARC_STRIKE_STOPS) {
        arc_close_leg(&t->leg, ARC_LEG_HIT, &met->surface, buffer);
        t->phase = ARC_TRACER_DONE;
        return;
    }
    const arc_leg_end entering = strike.is_news ? ARC_LEG_ENTERED : ARC_LEG_BEND;
    arc_close_leg(&t->leg, strike.type == ARC_STRIKE_RICOCHETS ? ARC_LEG_BOUNCE : entering,
                  &met->surface, buffer);
    if (strike.type == ARC_STRIKE_CROSSES) {
        close_passage_leg(t, &strike.end, buffer);
    }
    if (t->phase != ARC_TRACER_DONE) {
        arc_tracer_plan(t);
    }
}
