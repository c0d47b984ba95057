// Sweeping a leg against the host's colliders, by asking it to cast straight segments.
//
// A journey that needs an answer which it lacks leaves a question and is dropped. In the next round
// it is made again from its start, and takes its answers in the order in which it asked.
#include "world/journey.h"

// The host works in floats, so a projectile keeps this many spacings off its surfaces.
#define HOST_SKIN 16

// Hits that turn out not to count, in one search.
#define MOST_SKIPPED_HITS 16

// The share of a chord by which a search that is held up first moves on.
#define LEAST_HOST_STRIDE (1.0 / 64)

// Null for a miss, and while waiting.
static const arc_host_hit *ask_host(arc_journey *j, dvec from, dvec to, uint32_t layers,
                                    uint64_t passed) {
    const arc_host *host = &j->trip->world->host;
    if (j->next_answer) {
        const arc_answer *answer = &host->answers[j->next_answer];
        j->last_answer = j->next_answer;
        j->next_answer = answer->next;
        return answer->hit.key ? &answer->hit : NULL;
    }
    if (!j->waiting) {
        const dvec most = dv_splat(ARC_MAX_MAGNITUDE);
        const dvec least = dv_splat(-ARC_MAX_MAGNITUDE);
        const uint32_t number = j->trip->task->first_place + j->trip->task->cast_count++;
        host->questions[number] = (arc_question){j->place, j->last_answer};
        host->casts[number] = (arc_host_cast){
            .segment = {dv_narrow(dv_min(dv_max(from, least), most)),
                        dv_narrow(dv_min(dv_max(to, least), most)), (float)j->radius, layers},
            .projectile = j->record.id,
            .projectile_user = j->record.user,
            .ignore = j->ignore,
            .passed = passed};
        j->waiting = true;
    }
    return NULL;
}

static arc_encounter meeting_with_host(const arc_journey *j, const arc_host_hit *hit,
                                       arc_contact contact, double skin) {
    contact.slot = ARC_NO_SLOT;
    contact.part = hit->part;
    contact.normal = dv_unit_or(dv_widen(hit->normal), (dvec){0, 1, 0});
    contact.distance = j->radius + skin;
    return (arc_encounter){contact, NULL, hit->key, hit->layer};
}

// Refines a hit at `point` on the true curve, taking the surface to be flat there.
static arc_contact refine_host_hit(const arc_sweep *sweep, const arc_host_hit *hit, dvec point,
                                   double skin) {
    const dvec normal = dv_unit_or(dv_widen(hit->normal), (dvec){0, 1, 0});
    return arc_sweep_plane(sweep, dv_add_scaled(point, normal, skin), normal);
}

// Follows the chord from `host_from`, past the hits that do not count, to the first that does. A
// cast leaves out only one of those, so it can be `held_up` where the projectile is in two at once.
static arc_encounter follow_host_chord(arc_journey *j, const arc_sweep *sweep, double skin,
                                       uint32_t layers, bool *held_up) {
    const dvec start = sweep->path.position;
    const dvec chord = dv_sub(sweep->end, start);
    const double length = dv_length(chord);
    const dvec to =
        dv_add_scaled(sweep->end, chord, skin / length); // so it never ends within the skin
    bool was_inside = false;
    *held_up = false;
    for (int skipped = 1; layers && !*held_up; skipped++) {
        const dvec from = dv_add_scaled(start, chord, j->host_from);
        const arc_host_hit *hit = ask_host(j, from, to, layers, j->host_passed);
        if (!hit) {
            break;
        }
        const dvec point = dv_add_scaled(from, dv_sub(to, from), hit->fraction);
        const double along = dv_length(dv_sub(point, start)) / length;
        const uint32_t layer = 1u << hit->layer;
        const bool counts = layers & layer && hit->key != j->ignore && hit->key != j->host_passed;
        if (counts && !(sweep->passing_layers & layer)) {
            const bool at_spawn = hit->fraction == 0 && along == 0 && sweep->overlaps_from == 0;
            const arc_contact contact = at_spawn ? (arc_contact){.type = ARC_CONTACT_OVERLAP}
                                                 : refine_host_hit(sweep, hit, point, skin);
            if (contact.type != ARC_CONTACT_NONE || hit->fraction > 0) {
                return meeting_with_host(j, hit, contact, skin);
            }
        } else if (along > 1) {
            break;
        } else if (counts && !arc_recalls_host_key(j, hit->key)) {
            return meeting_with_host(
                j, hit, (arc_contact){.type = ARC_CONTACT_TOUCH, .fraction = along}, 0);
        }

        // A host that cannot leave a collider out gets its whole layer left out.
        layers &= hit->key == j->host_passed ? ~layer : ARC_ALL_LAYERS;
        j->host_from = arc_min(along, 1);
        j->host_passed = hit->key;
        *held_up = skipped == MOST_SKIPPED_HITS || (was_inside && hit->fraction == 0);
        was_inside = hit->fraction == 0;
    }
    return (arc_encounter){.contact = ARC_NO_CONTACT};
}

// Where the search is held up, the solid layers get a cast of their own, and the rest are tried
// again from further and further on.
static arc_encounter search_host_chord(arc_journey *j, const arc_sweep *sweep, double skin) {
    bool held_up;
    const arc_encounter plain = follow_host_chord(j, sweep, skin, sweep->layers, &held_up);
    const uint32_t passing = sweep->layers & sweep->passing_layers;
    if (!held_up || !passing) {
        return plain;
    }
    arc_trust_host_keys(j);
    const double from = j->host_from;
    arc_encounter first = follow_host_chord(j, sweep, skin, sweep->layers & ~passing, &held_up);
    double stride =
        arc_max(j->radius / dv_length(dv_sub(sweep->end, sweep->path.position)), LEAST_HOST_STRIDE);
    held_up = true;
    for (double at = from + stride; held_up && at < first.contact.fraction;) {
        j->host_from = at;
        j->host_passed = 0;
        const arc_encounter found = follow_host_chord(j, sweep, skin, passing, &held_up);
        first = found.contact.fraction < first.contact.fraction ? found : first;
        at = j->host_from + stride;
        stride *= 2;
    }
    j->host_from = from;
    j->host_passed = 0;
    return first;
}

// A contact on the curve is off the chord that the host has seen, perhaps beyond another wall. If
// the way there is not clear, the leg is straightened and ends where that way is blocked.
static void confirm_with_host(arc_journey *j, arc_sweep *sweep, double skin, arc_encounter *first) {
    const double fraction = first->contact.fraction;
    const dvec start = sweep->path.position;
    const dvec way = dv_sub(arc_curve_after(&sweep->path, fraction).position, start);
    if (dv_largest(way) <= skin ||
        dv_largest(dv_add_scaled(way, dv_sub(sweep->end, start), -fraction)) <= skin / 4) {
        return;
    }
    const uint32_t solid = sweep->layers & ~sweep->passing_layers;
    const arc_host_hit *hit = ask_host(j, start, dv_add(start, way), solid, 0);
    if (!hit || hit->key == j->ignore || !(solid >> hit->layer & 1)) {
        return;
    }
    arc_sweep straight = *sweep;
    straight.path = (arc_curve){.position = start, .velocity = dv_scale(way, 1 / fraction)};
    straight.end = dv_add(start, straight.path.velocity);
    const arc_contact contact =
        refine_host_hit(&straight, hit, dv_add_scaled(start, way, hit->fraction), skin);
    if (contact.type != ARC_CONTACT_NONE && contact.fraction < fraction) {
        *sweep = straight;
        *first = meeting_with_host(j, hit, contact, skin);
    }
}

void arc_consult_host(arc_journey *j, arc_sweep *sweep, arc_encounter *first) {
    if (dv_largest(dv_sub(sweep->end, sweep->path.position)) < 1e-15) {
        arc_trust_host_keys(j);
        return;
    }
    const double skin = HOST_SKIN * arc_ulp(sweep->magnitude);
    const arc_encounter found = search_host_chord(j, sweep, skin);
    if (found.contact.type != ARC_CONTACT_NONE &&
        (first->contact.type == ARC_CONTACT_NONE ||
         found.contact.fraction < first->contact.fraction)) {
        *first = found;
    }
    if (first->contact.type != ARC_CONTACT_NONE && !(sweep->passing_layers >> first->layer & 1)) {
        confirm_with_host(j, sweep, skin, first);
    }
}
