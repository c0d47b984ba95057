#include "world/host/search.h"

#include "collision/narrow_phase/pair.h"

// Hits that turn out not to count, in one stage.
#define MOST_SKIPPED_HITS 16

// The share of a segment by which a search that is held up first moves on.
#define LEAST_HOST_STRIDE (1.0 / 64)

void arc_host_search_begin(arc_host_search *host, double stated_skin) {
    host->stage = ARC_HOST_IDLE;
    host->stated_skin = stated_skin;
    host->skin = host->from = 0;
    host->met_at = -1;
    host->passed = host->key = 0;
    host->layer = host->planes.count = host->planes.probes = 0;
}

// What one call works with.
typedef struct host_sweep {
    arc_host_search *host;
    const arc_scene *scene;
    arc_search *search;
    arc_pierce_memory *memory;
    double radius;
} host_sweep;

ARC_INLINE dvec point_of_hit(const arc_segment *cast, const arc_host_hit *hit) {
    return dv_add_scaled(dv_widen(cast->from), dv_sub(dv_widen(cast->to), dv_widen(cast->from)),
                         hit->fraction);
}

ARC_INLINE dvec normal_of_hit(const arc_host_hit *hit) {
    return dv_unit_or(dv_widen(hit->normal), (dvec){0, 1, 0});
}

static void cast_along_segment(const host_sweep *call) {
    arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    arc_host_first_cast(sweep->path.position, sweep->end, call->radius, host->stated_skin,
                        &host->cast);
    host->cast.from = arc_narrow_for_host(
        dv_add_scaled(sweep->path.position, dv_sub(sweep->end, sweep->path.position), host->from));
    host->cast.layers = host->layers;
}

static void begin_stage(const host_sweep *call, arc_host_stage stage, uint32_t layers) {
    call->host->stage = stage;
    call->host->layers = layers;
    call->host->skipped = 0;
    call->host->was_inside = false;
    cast_along_segment(call);
}

static void offer_host_contact(const host_sweep *call, const arc_host_hit *hit, arc_contact contact,
                               double skin) {
    arc_contact *first = &call->search->first;
    if (contact.type == ARC_CONTACT_NONE ||
        (first->type != ARC_CONTACT_NONE && first->fraction <= contact.fraction)) {
        return;
    }
    *first = (arc_contact){.fraction = contact.fraction,
                           .normal = dv_add(normal_of_hit(hit), dv_zero()),
                           .distance = call->radius + skin,
                           .slot = ARC_NO_SLOT,
                           .part = hit->part,
                           .type = contact.type};
    call->host->key = hit->key;
    call->host->layer = hit->layer;
}

// Refines a hit on the true curve, taking the surface to be flat there.
static arc_contact refine_host_hit(const arc_host_search *host, const arc_sweep *sweep,
                                   const arc_host_hit *hit) {
    const dvec normal = normal_of_hit(hit);
    arc_contact contact;
    arc_sweep_plane(sweep, dv_add_scaled(point_of_hit(&host->cast, hit), normal, host->skin),
                    normal, &contact);
    return contact;
}

typedef enum hit_outcome {
    HIT_ENDS_STAGE,
    HIT_IS_SKIPPED,
    HIT_HOLDS_UP // a cast leaves out only one collider, so it cannot get past two that it is inside
} hit_outcome;

static hit_outcome take_hit_on_segment(const host_sweep *call, const arc_host_hit *hit) {
    arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    if (!hit->key) {
        return HIT_ENDS_STAGE;
    }
    const dvec start = sweep->path.position;
    const double gone = host->from == 0 && hit->fraction == 0
                            ? 0
                            : dv_length(dv_sub(point_of_hit(&host->cast, hit), start));
    const double along = gone / dv_length(dv_sub(sweep->end, start));
    const uint32_t layer = 1u << hit->layer;
    const bool counts =
        host->layers & layer && hit->key != sweep->ignore && hit->key != host->passed;
    if (counts && !(sweep->passing.layers & layer)) {
        const bool at_spawn = along == 0 && sweep->overlaps_from == 0;
        const arc_contact contact = at_spawn ? (arc_contact){.type = ARC_CONTACT_OVERLAP}
                                             : refine_host_hit(host, sweep, hit);
        if (contact.type != ARC_CONTACT_NONE || hit->fraction > 0) {
            offer_host_contact(call, hit, contact, host->skin);
            return HIT_ENDS_STAGE;
        }
    } else if (along > 1) {
        return HIT_ENDS_STAGE;
    } else if (counts && !arc_recalls_host_key(call->memory, hit->key)) {
        offer_host_contact(call, hit, (arc_contact){.type = ARC_CONTACT_TOUCH, .fraction = along},
                           0);
        return HIT_ENDS_STAGE;
    }

    // A host that cannot leave a collider out gets its whole layer left out.
    host->layers &= hit->key == host->passed ? ~layer : ARC_ALL_LAYERS;
    host->from = arc_min(along, 1);
    host->passed = hit->key;
    const bool held_up =
        ++host->skipped == MOST_SKIPPED_HITS || (host->was_inside && hit->fraction == 0);
    host->was_inside = hit->fraction == 0;
    if (held_up || !host->layers) {
        return held_up ? HIT_HOLDS_UP : HIT_ENDS_STAGE;
    }
    cast_along_segment(call);
    return HIT_IS_SKIPPED;
}

// A contact on the curve is off the line that the host has seen, perhaps beyond another wall. So
// the way there is cast too.
static void begin_confirming(const host_sweep *call) {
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
            (arc_segment){arc_narrow_for_host(start), arc_narrow_for_host(dv_add(start, way)),
                          (float)call->radius, solid};
    }
}

// If that way is not clear, the segment is straightened and ends where it is blocked.
static void take_confirmation(const host_sweep *call, const arc_host_hit *hit) {
    arc_host_search *host = call->host;
    arc_sweep *sweep = &call->search->sweep;
    const double fraction = call->search->first.fraction;
    host->stage = ARC_HOST_IDLE;
    if (!hit->key || hit->key == sweep->ignore || !(host->cast.layers >> hit->layer & 1)) {
        return;
    }
    const dvec start = sweep->path.position;
    const dvec way = dv_sub(arc_curve_after(&sweep->path, fraction).position, start);
    arc_sweep straight = *sweep;
    straight.path = (arc_curve){.position = start, .velocity = dv_scale(way, 1 / fraction)};
    straight.end = dv_add(start, straight.path.velocity);
    const arc_contact contact = refine_host_hit(host, &straight, hit);
    if (contact.type != ARC_CONTACT_NONE && contact.fraction < fraction) {
        sweep->path.velocity = straight.path.velocity;
        sweep->path.acceleration = dv_zero();
        sweep->end = straight.end;
        offer_host_contact(call, hit, contact, host->skin);
    }
}

static void go_on_after_stage(const host_sweep *call, bool held_up) {
    arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    const uint32_t passing = sweep->layers & sweep->passing.layers;
    if (host->stage == ARC_HOST_FOLLOWS && held_up && passing) {
        arc_trust_host_keys(call->memory);
        host->held_from = host->from;
        host->stride = arc_max(call->radius / dv_length(dv_sub(sweep->end, sweep->path.position)),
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
    begin_confirming(call);
}

bool arc_host_sweep(arc_host_search *host, const arc_scene *scene, arc_search *search,
                    double radius, arc_pierce_memory *memory, const arc_host_hit **answer) {
    const host_sweep call = {host, scene, search, memory, radius};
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
    } else {
        const hit_outcome outcome = take_hit_on_segment(&call, hit);
        if (outcome != HIT_IS_SKIPPED) {
            go_on_after_stage(&call, outcome == HIT_HOLDS_UP);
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
        arc_remember_plane(&host->planes,
                           (arc_host_plane){arc_curve_after(&sweep->path, first->fraction).position,
                                            first->normal});
    }
    return true;
}

void arc_host_after_contact(arc_host_search *host, bool passed, bool replanned) {
    if (passed && host->met_at >= 0) {
        host->from = host->met_at;
        host->passed = host->key;
    } else if (replanned || !passed) {
        host->from = 0;
        host->passed = 0;
    }
}

bool arc_host_probe(arc_host_search *host, const arc_contact_rules *rules,
                    const arc_particle *particle, const arc_sweep *probe, arc_manifold *manifold,
                    const arc_host_hit **answer) {
    host->skin = arc_host_skin(probe->magnitude, host->stated_skin);
    bool found = true;
    if (host->stage == ARC_HOST_PROBES) {
        const arc_host_hit *hit = *answer;
        *answer = NULL;
        host->stage = ARC_HOST_IDLE;
        found = hit->key && hit->key != probe->ignore && probe->layers >> hit->layer & 1;
        if (found) {
            const dvec normal = normal_of_hit(hit);
            arc_remember_plane(
                &host->planes,
                (arc_host_plane){dv_add_scaled(point_of_hit(&host->cast, hit), normal, host->skin),
                                 normal});
        }
    }
    arc_add_host_supports(&host->planes, particle, probe, host->skin, manifold);
    const dvec way = found && probe->layers
                         ? arc_next_host_probe(&host->planes, rules, particle, manifold, host->skin)
                         : dv_zero();
    if (dv_is_zero(way)) {
        return true;
    }
    host->stage = ARC_HOST_PROBES;
    host->passed = 0;
    host->cast = (arc_segment){arc_narrow_for_host(particle->position),
                               arc_narrow_for_host(dv_add(particle->position, way)),
                               (float)particle->radius, probe->layers};
    return false;
}
