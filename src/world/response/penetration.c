#include "world/response/penetration.h"

#include "base/hash.h"
#include "collision/chord.h"
#include "collision/past.h"

// A sphere touches a collider before its centre goes in. It flies straight over a gap of up to this
// many radii, since across a narrower one it may never be seen to be out, and so to strike again.
#define MOST_RADII_TO_CROSS 4

#define GRAINS_PER_UNIT 16

ARC_INLINE bool can_go_into(const arc_contact_rules *rules, const arc_material *material) {
    return material && material->strength < ARC_IMPENETRABLE && rules->power > 0;
}

ARC_INLINE arc_resistance resistance_of(const arc_contact_rules *rules,
                                        const arc_material *material) {
    return (arc_resistance){(double)material->strength / (2 * rules->power),
                            (double)material->density / (2 * rules->power)};
}

// From -1 to 1, for each `axis`. It is smooth in the place, so a trace, a replica and a step of any
// length, which all strike within a hair of each other, scatter alike.
static double grain_at(uint32_t seed, uint32_t axis, dvec place) {
    const uint64_t hash = arc_hash(seed, axis);
    const dvec waves = {arc_hash_to_unit(arc_hash(hash, 0)) + 1,
                        arc_hash_to_unit(arc_hash(hash, 1)) + 1,
                        arc_hash_to_unit(arc_hash(hash, 2)) + 1};
    const double phase = GRAINS_PER_UNIT * dv_dot(waves, place) + arc_hash_to_unit(hash);
    return 4 * arc_abs(phase - arc_round(phase)) - 1;
}

// Turns its velocity relative to the surface, and keeps at least half of its rise or fall.
static void scatter(const arc_media *media, const arc_impact *impact, dvec frame,
                    arc_particle *particle) {
    const arc_material *material = impact->material;
    const dvec velocity = dv_sub(particle->velocity, frame);
    if (material->scatter == 0) {
        return;
    }
    const dvec way = dv_unit_or(velocity, dv_zero());
    const dvec grain = {
        grain_at(material->seed, 0, particle->position),
        grain_at(material->seed, 1, particle->position),
        media->scene->dimensions == 3 ? grain_at(material->seed, 2, particle->position) : 0};
    const dvec aside = dv_reject(dv_scale(grain, 1 / arc_max(dv_length(grain), 1)), way);
    const double rise = dv_dot(way, impact->normal);
    const double most = arc_min(arc_sin(material->scatter), arc_abs(rise) / 2);
    const dvec sideways = dv_reject(dv_scale(aside, arc_sin(material->scatter)), impact->normal);
    const dvec turned =
        dv_add_scaled(dv_add(way, sideways), impact->normal, most * dv_dot(aside, impact->normal));
    particle->velocity = dv_add_scaled(frame, dv_unit_or(turned, way), dv_length(velocity));
}

// A shot that would not come clear of the surface does not glance off it.
static bool ricochets(const arc_media *media, const arc_impact *impact, dvec arriving,
                      arc_particle *particle) {
    const double angle = impact->material ? impact->material->ricochet_angle : 0;
    const double closing = -dv_dot(arriving, impact->normal);
    if (angle == 0 || particle->penetrating ||
        closing > arc_sin(angle) * dv_length(arriving) * (1 + 0x1p-40)) {
        return false;
    }
    arc_particle after = *particle;
    after.in_contact = false;
    if (arc_bounce(media->rules, impact, false, &after) != ARC_BOUNCED || after.in_contact) {
        return false;
    }
    *particle = after;
    return true;
}

static void cross_surface(const arc_media *media, const arc_impact *impact, dvec frame,
                          arc_particle *particle, arc_passage_end *end) {
    const dvec arriving = dv_sub(particle->velocity, frame);
    const double speed = arc_max(dv_length(arriving), 1e-100);
    const double cosine = arc_max(arc_abs(dv_dot(arriving, impact->normal)) / speed, 0x1p-20);
    const arc_resistance resistance = resistance_of(media->rules, impact->material);
    const double thickness = (double)impact->material->thickness / cosine;
    const double most = arc_stopping_distance(resistance, speed);
    end->lodges = most <= thickness;
    end->normal = end->lodges ? impact->normal : dv_sub(dv_zero(), impact->normal);
    end->thickness = arc_min(arc_min(thickness, most), ARC_MAX_MAGNITUDE);
    const double kept = end->lodges ? 0 : arc_speed_after(resistance, speed, thickness) / speed;
    particle->velocity = dv_add_scaled(frame, arriving, kept);
}

arc_strike arc_strike_material(const arc_media *media, const arc_impact *impact,
                               const arc_contact *contact, bool may_ricochet,
                               arc_particle *particle) {
    const arc_body *body = impact->body;
    if (body &&
        arc_recalls_copy(media, body, media->rules->penetrating_layers, media->memory->count)) {
        arc_remember_key(media->memory, arc_collider_key(body->id));
        return (arc_strike){.type = ARC_STRIKE_ENTERS};
    }
    const dvec frame =
        arc_felt_velocity(arc_surface_of_impact(impact, particle), particle->time_scale);
    if (may_ricochet && contact->type == ARC_CONTACT_TOUCH &&
        ricochets(media, impact, dv_sub(particle->velocity, frame), particle)) {
        scatter(media, impact, frame, particle);
        return (arc_strike){.type = ARC_STRIKE_RICOCHETS};
    }
    if (!body || !can_go_into(media->rules, impact->material) ||
        (particle->pierces >= media->rules->max_pierces &&
         !arc_recalls_group(media, body, ARC_RESPONSE_PENETRATE))) {
        return (arc_strike){.type = ARC_STRIKE_STOPS};
    }
    arc_strike strike = {.type = ARC_STRIKE_ENTERS};
    strike.is_news = arc_enter_collider(media, body, arc_collider_key(body->id), ARC_CONTACT_TOUCH,
                                        ARC_RESPONSE_PENETRATE, &particle->pierces);
    particle->gripped = particle->resting = false;
    scatter(media, impact, frame, particle);
    if (arc_has_inside(body)) {
        particle->penetrating = true;
    } else {
        strike.type = ARC_STRIKE_CROSSES;
        strike.end = (arc_passage_end){.body = body, .part = contact->part};
        cross_surface(media, impact, frame, particle, &strike.end);
    }
    return strike;
}

// The remembered collider with that index. Null if it is not one to penetrate, or an earlier copy
// stands for it.
static const arc_body *medium_at(const arc_media *media, uint32_t index) {
    const arc_body *body = arc_body_of_key(media->scene, media->memory->keys[index]);
    const uint32_t layers = media->rules->penetrating_layers;
    return body && layers >> body->layer & 1 && !arc_recalls_copy(media, body, layers, index)
               ? body
               : NULL;
}

// A point on the surface counts as past it. The chord's distances are from the point itself.
static bool find_chord_ahead(const arc_media *media, const arc_body *body, double moment,
                             dvec point, dvec way, arc_chord *chord, bool *is_inside) {
    const double margin = arc_chord_margin(body, point);
    *is_inside = false;
    if (!arc_find_chord(media->scene, body, moment, dv_add_scaled(point, way, margin), way,
                        chord)) {
        return false;
    }
    *is_inside = chord->entry < 0;
    chord->entry += margin;
    chord->exit += margin;
    chord->change += margin;
    return true;
}

// One that has no speed through the collider lodges, whichever way it is taken to go.
ARC_INLINE dvec way_through(dvec velocity, dvec frame) {
    return dv_unit_or(dv_sub(velocity, frame), (dvec){1, 0, 0});
}

// What lies ahead of a particle that goes through the colliders in one frame.
typedef struct media_ahead {
    arc_resistance resistance;
    double distance; // to the next change
    bool is_blocked; // by a part that it cannot go into
    bool is_inside, is_about_to_be;
} media_ahead;

static media_ahead look_through_media(const arc_media *media, double moment,
                                      const arc_particle *particle, dvec way) {
    media_ahead ahead = {.distance = ARC_ENDLESS};
    for (uint32_t i = 0; i < media->memory->count; i++) {
        const arc_body *body = medium_at(media, i);
        arc_chord chord;
        bool is_inside;
        if (!body ||
            !find_chord_ahead(media, body, moment, particle->position, way, &chord, &is_inside)) {
            continue;
        }
        ahead.distance = arc_min(ahead.distance, is_inside ? chord.change : chord.entry);
        const arc_material *material = arc_material_at(media->scene, body, chord.part);
        if (!is_inside) {
            const double gap = chord.entry * arc_abs(dv_dot(way, chord.entry_normal));
            ahead.is_about_to_be |=
                gap <= MOST_RADII_TO_CROSS *
                           (particle->radius + 4 * arc_ulp(dv_largest(particle->position) +
                                                           dv_largest(particle->velocity)));
        } else if (can_go_into(media->rules, material)) {
            ahead.resistance.a += resistance_of(media->rules, material).a;
            ahead.resistance.b += resistance_of(media->rules, material).b;
        } else {
            ahead.is_blocked = true;
        }
        ahead.is_inside |= is_inside;
    }
    return ahead;
}

// It goes in the frame of the newest collider that it has gone into.
static dvec frame_of_media(const arc_media *media, const arc_collider_time *when, dvec position) {
    for (uint32_t i = media->memory->count; i-- > 0;) {
        const arc_body *body = medium_at(media, i);
        if (body) {
            arc_body room;
            body = arc_body_as_seen(media->scene, body, &room);
            return arc_surface_moves(body, when) ? arc_surface_velocity(body, when, position)
                                                 : dv_zero();
        }
    }
    return dv_zero();
}

// Sets its length and whether it lodges, and returns how long it takes of the particle's own time.
static double measure_passage(const media_ahead *ahead, double speed, double longest,
                              arc_passage *passage) {
    const double most =
        ahead->is_blocked || speed < 1e-100 ? 0 : arc_stopping_distance(ahead->resistance, speed);
    passage->resistance = ahead->resistance;
    passage->lodges = ahead->is_inside && most <= ahead->distance;
    passage->length = arc_min(most, ahead->distance);
    if (most == 0) {
        return 0;
    }
    const bool may_arrive = passage->length <= speed * longest;
    const double time =
        may_arrive ? arc_time_to_go(ahead->resistance, speed, passage->length) : DBL_MAX;
    if (time < longest) {
        return time;
    }
    passage->length = arc_min(arc_distance_in(ahead->resistance, speed, longest), passage->length);
    passage->lodges = false;
    return longest;
}

bool arc_plan_passage(const arc_media *media, const arc_collider_time *when, double longest,
                      arc_particle *particle, arc_passage *passage, arc_passage_plan *plan) {
    particle->penetrating = false;
    if (!media->memory) {
        return false;
    }
    const dvec frame = frame_of_media(media, when, particle->position);
    passage->frame = arc_felt_velocity(frame, particle->time_scale);
    const double speed = dv_length(dv_sub(particle->velocity, passage->frame));
    const dvec way = way_through(particle->velocity, passage->frame);
    const media_ahead ahead = look_through_media(media, when->moment, particle, way);
    if (!ahead.is_inside && (!ahead.is_about_to_be || speed < 1e-100)) {
        return false;
    }
    const double own_longest = longest * particle->time_scale;
    const double time = measure_passage(&ahead, speed, own_longest, passage);
    const double ulp = arc_ulp(dv_largest(particle->position) + particle->radius + passage->length);
    plan->duration = time < own_longest ? time / particle->time_scale : longest;
    plan->travel = dv_add_scaled(dv_scale(way, passage->length), frame, plan->duration);
    plan->radius = arc_max(particle->radius - 2 * ulp, ulp / 2);
    particle->penetrating = true;
    particle->in_contact = false;
    return true;
}

dvec arc_velocity_in_passage(const arc_passage *passage, dvec velocity, double fraction) {
    const double speed = dv_length(dv_sub(velocity, passage->frame));
    const double left =
        passage->lodges && fraction == 1
            ? 0
            : arc_speed_after(passage->resistance, speed, passage->length * fraction);
    return dv_add_scaled(passage->frame, way_through(velocity, passage->frame), left);
}

bool arc_next_passage_end(const arc_media *media, arc_passage_flown *flown, arc_passage_end *end) {
    const dvec way = way_through(flown->velocity, flown->passage->frame);
    const bool lodges = flown->is_whole && flown->passage->lodges;
    while (flown->next_key < media->memory->count) {
        const arc_body *body = medium_at(media, flown->next_key++);
        arc_chord chord;
        bool is_inside = false;
        if (body) {
            find_chord_ahead(media, body, flown->moments[0], flown->ends[0], way, &chord,
                             &is_inside);
        }
        if (!is_inside) {
            continue;
        }
        if (lodges) {
            *end = (arc_passage_end){body, chord.part, chord.entry_normal,
                                     flown->passage->length - chord.entry, true};
        } else {
            *end = (arc_passage_end){body, chord.exit_part, chord.exit_normal,
                                     chord.exit - chord.entry, false};
            find_chord_ahead(media, body, flown->moments[1], flown->ends[1], way, &chord,
                             &is_inside);
        }
        if (lodges || !is_inside) {
            end->thickness = arc_min(end->thickness, ARC_MAX_MAGNITUDE);
            end->normal = dv_add(end->normal, dv_zero()); // adding 0 turns -0 into 0
            return true;
        }
    }
    return false;
}
