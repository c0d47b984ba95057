#include "world/host/hits.h"

#include "collision/narrow_phase/pair.h"

// Hits that turn out not to count, in one stage.
#define MOST_SKIPPED_HITS 16

void arc_thicken_skin(arc_host_search *host) {
    if (host->thickest_skin > 0 && host->thickness < ARC_THICKEST) {
        host->stated_skin = ++host->thickness < ARC_THICKEST ? ARC_USUAL_SKIN : host->thickest_skin;
        host->skin = arc_max(host->skin, host->stated_skin);
    }
}

bool arc_pass_collider(arc_host_search *host, uint64_t key, bool is_entered) {
    host->entered_count = host->passed ? host->entered_count : 0;
    const bool is_listed =
        is_entered && host->entered_count < ARC_MAX_REMEMBERED && !arc_has_entered(host, key);
    if (is_listed) {
        host->entered[host->entered_count++] = key;
    }
    host->passed = key;
    return is_listed;
}

void arc_cast_along_segment(const arc_host_sweep_call *call) {
    arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    arc_host_first_cast(sweep->path.position, sweep->end, (double)host->cast.radius,
                        host->stated_skin, &host->cast);
    const dvec way = dv_sub(sweep->end, sweep->path.position);
    const dvec shift = host->escape.shift;
    host->cast.from =
        arc_narrow_for_host(dv_add(dv_add_scaled(sweep->path.position, way, host->from), shift));

    // A slide keeps its height over the surface, so its end needs the lift too.
    if (host->escape.is_lift && host->planes.count &&
        arc_abs(dv_dot(way, shift)) < host->skin * dv_length(shift)) {
        host->cast.to = arc_narrow_for_host(dv_add(dv_widen(host->cast.to), shift));
    }
    host->cast.layers = host->layers;
}

void arc_offer_host_contact(const arc_host_sweep_call *call, const arc_host_hit *hit,
                            arc_contact contact, double skin) {
    arc_contact *first = &call->search->first;
    if (contact.type == ARC_CONTACT_NONE ||
        (first->type != ARC_CONTACT_NONE && first->fraction <= contact.fraction)) {
        return;
    }
    *first = (arc_contact){.fraction = contact.fraction,
                           .normal = dv_add(arc_normal_of_hit(&call->host->cast, hit), dv_zero()),
                           .distance = (double)call->host->cast.radius + skin,
                           .slot = ARC_NO_SLOT,
                           .part = hit->part,
                           .type = contact.type};
    call->host->key = hit->key;
    call->host->layer = hit->layer;
}

arc_contact arc_refine_host_hit(const arc_host_search *host, const arc_sweep *sweep,
                                const arc_host_hit *hit) {
    const dvec normal = arc_normal_of_hit(&host->cast, hit);
    const dvec point = dv_add_scaled(arc_point_of_hit(&host->cast, hit), normal, host->skin);
    const double first = dv_dot(dv_sub(sweep->path.position, point), normal);
    const double last = dv_dot(dv_sub(sweep->end, point), normal);
    arc_contact contact = {.type = ARC_CONTACT_NONE};
    const bool keeps_its_depth = first < 0 && arc_abs(last - first) < host->skin / 1024;
    if ((arc_max(arc_abs(first), arc_abs(last)) > host->skin / 2 && !keeps_its_depth) ||
        arc_find_plane(&host->planes, normal) == host->planes.count) {
        arc_sweep_plane(sweep, point, normal, &contact);
    }
    return contact;
}

// Whether the hit is a blind or a second overlap with a collider that it bounces off, and a new
// cast is ready. The last is from the true start again, and its answer is taken as it comes.
static bool escapes_overlap(const arc_host_sweep_call *call, const arc_host_hit *hit) {
    arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    const bool was_shifted = !dv_is_zero(host->escape.shift);
    if (!(host->rules->bouncing_layers >> hit->layer & 1) || hit->fraction > 0) {
        return false;
    }
    const bool is_blind = arc_is_blind_overlap(0, hit->normal, arc_way_of_cast(&host->cast));
    if (is_blind || sweep->overlaps_from != 0) {
        arc_thicken_skin(host);
    }
    if (!is_blind && !was_shifted && !host->was_inside) {
        return false;
    }
    if (!arc_try_next_escape(&host->escape, &host->planes, host->rules->forces.pull,
                             dv_sub(sweep->end, sweep->path.position), host->skin) &&
        !was_shifted) {
        return false;
    }
    arc_cast_along_segment(call);
    return true;
}

// A shifted cast may start beyond a thin wall that the projectile is leaving, and hit its back.
static bool is_behind_start(const arc_host_sweep_call *call, const arc_host_hit *hit) {
    const arc_host_search *host = call->host;
    const dvec offset =
        dv_sub(arc_point_of_hit(&host->cast, hit), call->search->sweep.path.position);
    return !dv_is_zero(host->escape.shift) && dv_dot(offset, arc_normal_of_hit(&host->cast, hit)) >
                                                  (double)host->cast.radius + 2 * host->skin;
}

// No cast starts where a projectile stops or sticks, so that contact is on the surface itself.
// False if the segment ends within the skin, short of it.
static bool ends_on_surface(const arc_host_sweep_call *call, const arc_host_hit *hit) {
    const arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    if (host->rules->bouncing_layers >> hit->layer & 1) {
        return false;
    }
    const double skin = arc_host_skin(sweep->magnitude, 0);
    const dvec normal = arc_normal_of_hit(&host->cast, hit);
    arc_contact contact;
    arc_sweep_plane(sweep, dv_add_scaled(arc_point_of_hit(&host->cast, hit), normal, skin), normal,
                    &contact);
    arc_offer_host_contact(call, hit, contact, skin);
    return contact.type != ARC_CONTACT_NONE;
}

static void doubt_if_near(const arc_host_sweep_call *call, const arc_host_hit *hit) {
    arc_host_search *host = call->host;
    const dvec normal = arc_normal_of_hit(&host->cast, hit);
    const dvec point = dv_add_scaled(arc_point_of_hit(&host->cast, hit), normal, host->skin);
    if (arc_ends_near_surface(dv_dot(dv_sub(call->search->sweep.end, point), normal) + host->skin,
                              host->rules->bouncing_layers >> hit->layer & 1)) {
        host->doubted = (arc_host_plane){point, normal};
    }
}

// False if it is only a surface that the segment starts against, and does not go into.
static bool takes_solid_hit(const arc_host_sweep_call *call, const arc_host_hit *hit,
                            bool at_spawn) {
    if (!at_spawn && ends_on_surface(call, hit)) {
        return true;
    }
    if (!at_spawn) {
        doubt_if_near(call, hit);
    }
    const arc_contact contact = at_spawn
                                    ? (arc_contact){.type = ARC_CONTACT_OVERLAP}
                                    : arc_refine_host_hit(call->host, &call->search->sweep, hit);
    arc_offer_host_contact(call, hit, contact, call->host->skin);
    return contact.type != ARC_CONTACT_NONE || hit->fraction > 0;
}

arc_host_outcome arc_take_hit_on_segment(const arc_host_sweep_call *call, const arc_host_hit *hit) {
    arc_host_search *host = call->host;
    const arc_sweep *sweep = &call->search->sweep;
    if (!hit->key) {
        return ARC_HOST_HIT_ENDS_STAGE;
    }
    const dvec start = sweep->path.position;
    const double gone = (host->from == 0 && hit->fraction == 0) || is_behind_start(call, hit)
                            ? 0
                            : dv_length(dv_sub(arc_point_of_hit(&host->cast, hit), start));
    const double along = gone / dv_length(dv_sub(sweep->end, start));
    const uint32_t layer = 1u << hit->layer;
    const bool counts =
        host->layers & layer && hit->key != sweep->ignore && hit->key != host->passed;
    const bool is_solid = !(sweep->passing.layers & layer);
    if (counts && escapes_overlap(call, hit)) {
        return ARC_HOST_HIT_IS_SKIPPED;
    }
    if (counts && is_solid && !is_behind_start(call, hit)) {
        if (takes_solid_hit(call, hit, along == 0 && sweep->overlaps_from == 0)) {
            return ARC_HOST_HIT_ENDS_STAGE;
        }
    } else if (along > 1) {
        return ARC_HOST_HIT_ENDS_STAGE;
    } else if (counts && !is_solid && !arc_recalls_host_key(call->memory, hit->key)) {
        arc_offer_host_contact(call, hit,
                               (arc_contact){.type = ARC_CONTACT_TOUCH, .fraction = along}, 0);
        return ARC_HOST_HIT_ENDS_STAGE;
    }

    // A host that cannot leave a collider out gets its whole layer left out.
    host->layers &= hit->key == host->passed ? ~layer : ARC_ALL_LAYERS;
    host->from = arc_min(along, 1);
    host->escape.shift = dv_zero();
    const bool held_up =
        !arc_pass_collider(host, hit->key, !is_solid) &&
        (++host->skipped == MOST_SKIPPED_HITS || (host->was_inside && hit->fraction == 0));
    host->was_inside = hit->fraction == 0;
    if (held_up || !host->layers) {
        return held_up ? ARC_HOST_HIT_HOLDS_UP : ARC_HOST_HIT_ENDS_STAGE;
    }
    arc_cast_along_segment(call);
    return ARC_HOST_HIT_IS_SKIPPED;
}
