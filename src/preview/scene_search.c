#include "preview/scene_search.h"

#include "base/check.h"
#include "base/float_mode.h"
#include "collision/chord.h"
#include "collision/past.h"
#include "flight/distance.h"
#include "preview/passages.h"
#include "world/response/slide.h"

// A stretch of a piece turns by about this many radians, but lasts at least these seconds.
#define STRETCH_TURN 0.5
#define BRIEFEST_STRETCH 0.25

typedef struct scene_search {
    arc_tracer *tracer;
    arc_leg_buffer buffer;
    arc_search search;
    arc_pierce_memory memory;
    arc_traced_passage inside;
    arc_id ignore;
    double range_left;
    uint32_t overlaps_from; // see arc_sweep
} scene_search;

// The piece that starts at `time`, and its curve. An engine's run has one for each of its steps.
static arc_run_piece piece_of_run(const arc_tracer *t, double time, arc_curve *curve) {
    const arc_run *run = &t->run;
    if (run->stepped) {
        const arc_state now = arc_tracer_state(t, time);
        *curve = (arc_curve){.position = now.position, .velocity = now.velocity};
        return (arc_run_piece){
            time, arc_min(arc_stepper_next_corner(&t->rules.stepper, time), run->duration)};
    }
    *curve = arc_curve_after(&run->curve, time);
    return (arc_run_piece){time, arc_min(time + arc_longest_piece(time), run->duration)};
}

// The BVH is searched a stretch at a time, so that each keeps near the line between its ends.
static void sweep_piece(const arc_scene *scene, arc_run_piece piece, arc_search *search) {
    const double duration = piece.end - piece.start;
    arc_sweep_planes(scene, &search->sweep, &search->first);
    for (arc_stretch stretch = {0, 0}; stretch.last < arc_limit_after(&search->first);) {
        const arc_curve now = arc_curve_after(&search->sweep.path, stretch.last);
        const double turning =
            STRETCH_TURN * dv_largest(now.velocity) / (dv_largest(now.acceleration) + 1e-100);
        const double briefest = (BRIEFEST_STRETCH + arc_time_in_piece(piece, stretch.last) / 8) /
                                arc_max(duration, 1e-100);
        stretch =
            (arc_stretch){stretch.last, arc_min(stretch.last + arc_max(turning, briefest), 1)};
        arc_sweep_bvh(scene, &search->sweep, stretch, &search->first);
    }
    arc_offer_mesh_overlaps(scene, &search->sweep, &search->first);
}

// Forgets what the shot has left, at the start of a sweep or a probe. Returns the radius by which
// that is judged.
static double recall_colliders(scene_search *s) {
    const arc_tracer *t = s->tracer;
    const arc_contact_rules *rules = &t->rules.contact;
    arc_sweep *sweep = &s->search.sweep;
    const arc_sphere_at sphere = {
        sweep->path.position,
        arc_leaving_radius(sweep->path.position, t->rules.radius,
                           dv_largest(t->particle.velocity) * t->rules.slide_step),
        1};
    arc_forget_left_behind(&s->memory, t->scene, &sphere,
                           t->rules.forgets_on_leaving ? ARC_ALL_LAYERS : rules->penetrating_layers,
                           t->rules.forgets_on_leaving);
    arc_note_overflow(&s->memory);
    if (t->rules.ignores_until_clear && s->ignore &&
        arc_is_clear_of(t->scene, s->ignore, &sphere)) {
        s->ignore = 0;
    }
    sweep->ignore = s->ignore;
    sweep->passing =
        (arc_passing){.layers = rules->piercing_layers,
                      .remembering_layers = rules->piercing_layers | rules->penetrating_layers,
                      .count = s->memory.count,
                      .keys = s->memory.keys};
    return sphere.radius;
}

// Sweeps on through whatever the projectile pierces, to its first other contact.
static void sweep_and_pierce(scene_search *s, arc_run_piece piece) {
    arc_tracer *t = s->tracer;
    arc_sweep *sweep = &s->search.sweep;
    arc_contact *contact = &s->search.first;
    const arc_media media = {t->scene, &t->rules.contact, &s->memory};
    const double leaving = recall_colliders(s);
    const uint32_t forgetting =
        (t->rules.forgets_on_leaving ? t->rules.contact.piercing_layers : 0) |
        (s->inside.is_planned ? 0 : t->rules.contact.penetrating_layers);
    for (;; arc_clear_contact(contact)) {
        sweep_piece(t->scene, piece, &s->search);
        if (arc_forget_on_sweep(&s->memory, t->scene, sweep, forgetting, leaving,
                                contact->fraction)) {
            continue;
        }
        if (contact->type == ARC_CONTACT_NONE) {
            return;
        }
        const arc_body *body = &t->scene->bodies[contact->slot];
        const arc_response response = arc_response_to(&t->rules.contact, &t->particle, body->layer);
        if (!arc_goes_through(&media, sweep, contact, body, body->layer, response)) {
            return;
        }
        arc_enter_collider(&media, body, arc_collider_key(body->id), contact->type, response,
                           &t->particle.pierces);
        arc_sweep_past(&s->memory, sweep, contact);
    }
}

static void meet_in_scene(scene_search *s, arc_run_piece piece, const arc_curve *curve) {
    arc_tracer *t = s->tracer;
    arc_run_contact met = {.time = arc_time_in_piece(piece, s->search.first.fraction),
                           .contact = s->search.first};
    met.state = arc_tracer_state(t, met.time);
    met.state.velocity = t->run.stepped ? curve->velocity : met.state.velocity;
    met.surface =
        arc_touched_in_scene(t->scene, &s->search.sweep, &s->search.first, met.state.position);
    met.grain = arc_ulp_at(met.state.position, t->rules.radius);
    t->grain = met.grain;
    if (s->inside.is_planned) {
        arc_trace_passage(&s->inside, t, met.time, true, s->buffer);
    } else {
        arc_tracer_arrive(t, met.time, met.state, s->buffer);
    }
    if (t->rules.contact.penetrating_layers >> met.surface.layer & 1 &&
        met.contact.type != ARC_CONTACT_STALL) {
        arc_trace_strike(&s->inside, t, &met, s->buffer);
    } else {
        arc_tracer_respond(t, &met, s->buffer);
    }
}

// False if the shot's range ends before the piece's first contact, and with it the trace.
static bool lasts_to_contact(scene_search *s, arc_run_piece piece) {
    arc_tracer *t = s->tracer;
    const arc_curve *path = &s->search.sweep.path;
    const double left = s->range_left;
    s->range_left -= arc_distance_along(path, s->search.first.fraction);
    if (s->range_left > 0) {
        return true;
    }
    const double time =
        arc_time_in_piece(piece, arc_time_of_distance(path, left, s->search.first.fraction));
    if (s->inside.is_planned) {
        arc_trace_passage(&s->inside, t, time, true, s->buffer);
    } else {
        arc_tracer_arrive(t, time, arc_tracer_state(t, time), s->buffer);
    }
    t->rules.time = t->time;
    arc_tracer_end_run(t, s->buffer);
    return false;
}

static void search_run(scene_search *s) {
    arc_tracer *t = s->tracer;
    for (double time = 0; arc_tracer_spend(t, time, s->buffer);) {
        arc_curve curve;
        const arc_run_piece piece = piece_of_run(t, time, &curve);
        arc_prepare_piece(&t->rules, &curve, piece, t->run.radius, &s->search.sweep);
        arc_clear_contact(&s->search.first);
        s->search.sweep.overlaps_from = s->overlaps_from;
        if (arc_trace_remembers(&t->rules)) {
            sweep_and_pierce(s, piece);
        } else {
            sweep_piece(t->scene, piece, &s->search);
        }
        if (s->range_left < DBL_MAX && !lasts_to_contact(s, piece)) {
            return;
        }
        const arc_contact *contact = &s->search.first;
        s->overlaps_from = arc_overlaps_after(s->overlaps_from, contact);
        if (contact->type == ARC_CONTACT_STALL && !t->history.sliding) {
            time = arc_time_in_piece(piece, contact->fraction);
        } else if (contact->type != ARC_CONTACT_NONE) {
            meet_in_scene(s, piece, &curve);
            return;
        } else if (piece.end < t->run.duration) {
            time = piece.end;
        } else if (s->inside.is_planned) {
            arc_trace_passage(&s->inside, t, t->run.duration, false, s->buffer);
            return;
        } else {
            arc_tracer_run_out(t, s->buffer);
            return;
        }
    }
}

static void probe_scene(scene_search *s) {
    arc_tracer *t = s->tracer;
    arc_sweep *probe = &s->search.sweep;
    arc_manifold manifold;
    arc_prepare_probe(&t->rules.contact, &t->particle, t->history.hover, probe);
    probe->moments[0] = probe->moments[1] = 1;
    probe->layers = t->rules.layers & t->rules.contact.bouncing_layers;
    recall_colliders(s);
    arc_gather_supports(t->scene, probe, NULL, ARC_UNLISTED, &manifold);
    arc_tracer_support(t, &manifold, 0, s->buffer);
}

void arc_tracer_search(arc_tracer *tracer, arc_leg_buffer buffer) {
    scene_search s;
    s.tracer = tracer;
    s.buffer = buffer;
    s.memory.count = 0;
    s.memory.overflowed = s.memory.overflows = false;
    s.inside.media = (arc_media){tracer->scene, &tracer->rules.contact, &s.memory};
    s.ignore = tracer->rules.ignore;
    s.overlaps_from = 0;
    s.range_left = tracer->rules.range;
    while (tracer->phase != ARC_TRACER_DONE) {
        arc_trace_plan_passage(&s.inside, tracer);
        if (tracer->phase == ARC_TRACER_PROBES) {
            probe_scene(&s);
        } else {
            search_run(&s);
        }
    }
}

arc_status arc_trace_with(arc_tracer *tracer, const arc_scene *scene, const arc_trace *trace,
                          arc_leg_buffer buffer, uint32_t *count) {
    if (!count || (buffer.capacity && !buffer.legs)) {
        return ARC_NULL_POINTER;
    }
    ARC_TRY(arc_check_lag(&scene->history, trace->lag));
    arc_view view;
    tracer->scene = arc_view_still(scene, arc_ticks_from_seconds(trace->lag), 1, &view);
    arc_tracer_launch(tracer, (arc_state){dv_widen(trace->from), dv_widen(trace->velocity)});
    arc_tracer_search(tracer, buffer);
    tracer->scene = scene;
    *count = tracer->leg.closed;
    return arc_tracer_status(tracer, buffer.capacity);
}

ARC_OUT_OF_LINE arc_status trace_in_scene(const arc_scene *scene, const arc_trace *given,
                                          arc_leg *legs, uint32_t capacity, uint32_t *count) {
    if (!scene) {
        return ARC_NULL_POINTER;
    }
    arc_trace trace;
    arc_tracer tracer;
    ARC_TRY(arc_trace_read(given, scene->dimensions, &trace, &tracer.rules));
    return arc_trace_with(&tracer, scene, &trace, (arc_leg_buffer){legs, capacity}, count);
}

arc_status arc_trace_scene(const arc_scene *scene, const arc_trace *trace, arc_leg *legs,
                           uint32_t capacity, uint32_t *count) {
    ARC_RETURN_IN_DEFAULT_MODE(trace_in_scene(scene, trace, legs, capacity, count));
}
