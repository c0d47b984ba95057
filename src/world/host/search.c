// The stages by which a segment's first contact with the host is found and confirmed.
#include "world/host/hits.h"

// The share of a segment by which a search that is held up first moves on.
#define LEAST_HOST_STRIDE (1.0 / 64)

void arc_host_search_begin(arc_host_search *host, const arc_contact_rules *rules,
                           double stated_skin, float radius, dvec velocity, uint32_t thickness) {
    host->rules = rules;
    host->cast.radius = radius;
    host->escape = (arc_host_escape){0};
    host->stage = ARC_HOST_IDLE;
    host->stated_skin = stated_skin > 0
                            ? stated_skin
                            : arc_skin_of_thickness(thickness, rules->forces.pull, velocity);
    host->skin = host->from = 0;
    host->met_at = -1;
    host->look_back = dv_zero();
    host->passed = host->key = 0;
    host->layer = host->planes.count = host->planes.probes = 0;
    host->thickest_skin =
        stated_skin > 0 ? 0 : arc_skin_of_thickness(ARC_THICKEST, rules->forces.pull, velocity);
    host->thickness = thickness;
    host->is_trusted = host->stated_skin > 0;
    host->doubted.normal = dv_zero();
}

static void begin_stage(const arc_host_sweep_call *call, arc_host_stage stage, uint32_t layers) {
    call->host->stage = stage;
    call->host->layers = layers;
    call->host->skipped = 0;
    call->host->was_inside = false;
    call->host->escape = (arc_host_escape){0};
    arc_cast_along_segment(call);
}

// A contact on the curve is off the line that the host has seen, perhaps beyond another wall. So
// the way there is cast too.
static void begin_confirming(const arc_host_sweep_call *call) {
    arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    const arc_contact *first = &call->search->first;
    host->stage = ARC_HOST_IDLE;
    if (first->type == ARC_CONTACT_NONE ||
        sweep->passing.layers >> (first->slot == ARC_NO_SLOT
                                      ? host->layer
                                      : call->scene->bodies[first->slot].layer) &
            1) {
        return;
    }
    const dvec start = sweep->path.position;
    const dvec way = dv_sub(arc_curve_after(&sweep->path, first->fraction).position, start);
    const uint32_t solid = sweep->layers & ~sweep->passing.layers;
    if (solid && dv_largest(way) > host->skin &&
        dv_largest(dv_add_scaled(way, dv_sub(sweep->end, start), -first->fraction)) >
            host->skin / 4) {
        host->stage = ARC_HOST_CONFIRMS;
        host->passed = 0;
        host->cast =
            (arc_segment){arc_narrow_for_host(dv_add(start, host->escape.shift)),
                          arc_narrow_for_host(dv_add(start, way)), host->cast.radius, solid};
    }
}

// If that way is not clear, the segment is straightened and ends where it is blocked.
static void take_confirmation(const arc_host_sweep_call *call, const arc_host_hit *hit) {
    arc_host_search *host = call->host;
    arc_sweep *sweep = &call->search->sweep;
    const double fraction = call->search->first.fraction;
    host->stage = ARC_HOST_IDLE;
    if (!hit->key || hit->key == sweep->ignore || !(host->cast.layers >> hit->layer & 1) ||
        arc_is_blind_overlap(hit->fraction, hit->normal, arc_way_of_cast(&host->cast))) {
        return;
    }
    const dvec start = sweep->path.position;
    const dvec way = dv_sub(arc_curve_after(&sweep->path, fraction).position, start);
    arc_sweep straight = *sweep;
    straight.path = (arc_curve){.position = start, .velocity = dv_scale(way, 1 / fraction)};
    straight.end = dv_add(start, straight.path.velocity);
    const arc_contact contact = arc_refine_host_hit(host, &straight, hit);
    if (contact.type != ARC_CONTACT_NONE && contact.fraction < fraction) {
        sweep->path.velocity = straight.path.velocity;
        sweep->path.acceleration = dv_zero();
        sweep->end = straight.end;
        arc_offer_host_contact(call, hit, contact, host->skin);
    }
}

static void begin_looking_back(const arc_host_sweep_call *call) {
    arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    const uint32_t solid = sweep->layers & ~sweep->passing.layers;
    if (dv_is_zero(host->look_back) || !solid) {
        begin_confirming(call);
        return;
    }
    host->stage = ARC_HOST_LOOKS_BACK;
    host->passed = 0;
    host->cast.from = arc_narrow_for_host(dv_add(sweep->path.position, host->look_back));
    host->cast.layers = solid;
    host->look_back = dv_zero();
}

// That cast is not of the true path, so only a surface whose skin the segment starts in counts.
static void take_look_back(const arc_host_sweep_call *call, const arc_host_hit *hit) {
    const arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    if (hit->key && hit->key != sweep->ignore && host->cast.layers >> hit->layer & 1 &&
        hit->fraction > 0) {
        const double height =
            dv_dot(dv_sub(sweep->path.position, arc_point_of_hit(&host->cast, hit)),
                   arc_normal_of_hit(&host->cast, hit));
        if (arc_abs(height) < host->skin) {
            arc_offer_host_contact(call, hit, arc_refine_host_hit(host, sweep, hit), host->skin);
        }
    }
    begin_confirming(call);
}

static void begin_trial(const arc_host_sweep_call *call) {
    arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    if (host->is_trusted || dv_is_zero(host->doubted.normal)) {
        begin_looking_back(call);
        return;
    }
    host->stage = ARC_HOST_TRIES_SURFACE;
    host->cast = arc_trial_cast(&host->doubted, host->skin, host->cast.radius,
                                sweep->layers & ~sweep->passing.layers);
}

// With a thicker skin the search is made again, and can only find an earlier contact.
static void take_trial(const arc_host_sweep_call *call, const arc_host_hit *hit) {
    arc_host_search *host = call->host;
    host->doubted.normal = dv_zero();
    if (hit->key && hit->fraction > 0) {
        host->is_trusted = true;
        arc_cast_along_segment(call);
        begin_looking_back(call);
    } else {
        arc_thicken_skin(host);
        host->is_trusted = host->thickness >= ARC_THICKEST;
        begin_stage(call, ARC_HOST_FOLLOWS, call->search->sweep.layers);
    }
}

static void go_on_after_stage(const arc_host_sweep_call *call, bool held_up) {
    arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    const uint32_t passing = sweep->layers & sweep->passing.layers;
    if (host->stage == ARC_HOST_FOLLOWS && held_up && passing) {
        arc_trust_host_keys(call->memory);
        host->held_from = host->from;
        host->stride =
            arc_max((double)host->cast.radius / dv_length(dv_sub(sweep->end, sweep->path.position)),
                    LEAST_HOST_STRIDE);
        begin_stage(call, ARC_HOST_SOLIDS, sweep->layers & ~passing);
        if (host->layers) {
            return;
        }
    }
    if (host->stage == ARC_HOST_SOLIDS || (host->stage == ARC_HOST_RETRIES && held_up)) {
        host->from = (host->stage == ARC_HOST_SOLIDS ? host->held_from : host->from) + host->stride;
        host->stride *= host->stage == ARC_HOST_SOLIDS ? 1 : 2;
        host->passed = 0;
        if (host->from < call->search->first.fraction) {
            begin_stage(call, ARC_HOST_RETRIES, passing);
            return;
        }
    }
    if (host->stage != ARC_HOST_FOLLOWS) {
        host->from = host->held_from;
        host->passed = 0;
    }
    begin_trial(call);
}

bool arc_host_sweep(arc_host_search *host, const arc_scene *scene, arc_search *search,
                    arc_pierce_memory *memory, const arc_host_hit **answer) {
    const arc_host_sweep_call call = {host, scene, search, memory};
    const arc_sweep *sweep = &search->sweep;
    if (host->stage == ARC_HOST_IDLE) {
        host->skin = arc_host_skin(sweep->magnitude, host->stated_skin);
        if (!sweep->layers ||
            dv_largest(dv_sub(sweep->end, sweep->path.position)) < ARC_SHORTEST_CAST) {
            if (memory) {
                arc_trust_host_keys(memory);
            }
            return true;
        }
        begin_stage(&call, ARC_HOST_FOLLOWS, sweep->layers);
    }
    if (!*answer) {
        return false;
    }
    const arc_host_hit *hit = *answer;
    *answer = NULL;
    if (host->stage == ARC_HOST_CONFIRMS) {
        take_confirmation(&call, hit);
    } else if (host->stage == ARC_HOST_TRIES_SURFACE) {
        take_trial(&call, hit);
    } else if (host->stage == ARC_HOST_LOOKS_BACK) {
        take_look_back(&call, hit);
    } else {
        const arc_host_outcome outcome = arc_take_hit_on_segment(&call, hit);
        if (outcome != ARC_HOST_HIT_IS_SKIPPED) {
            go_on_after_stage(&call, outcome == ARC_HOST_HIT_HOLDS_UP);
        }
    }
    if (host->stage != ARC_HOST_IDLE) {
        return false;
    }
    const arc_contact *first = &search->first;
    host->met_at =
        first->slot == ARC_NO_SLOT && first->type != ARC_CONTACT_NONE ? first->fraction : -1;
    if (host->met_at >= 0 && first->type == ARC_CONTACT_TOUCH &&
        !(sweep->passing.layers >> host->layer & 1)) {
        const arc_curve there = arc_curve_after(&sweep->path, first->fraction);
        arc_remember_plane(&host->planes, (arc_host_plane){there.position, first->normal});
        host->look_back =
            dv_scale(dv_unit_or(there.velocity, dv_zero()), -ARC_SKINS_BACK * host->stated_skin);
    }
    return true;
}

void arc_host_after_contact(arc_host_search *host, bool passed, bool replanned) {
    if (passed && host->met_at >= 0) {
        host->from = host->met_at;
        arc_pass_collider(host, host->key, true);
    } else if (replanned || !passed) {
        host->from = 0;
        host->passed = 0;
    }
}
