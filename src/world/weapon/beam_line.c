#include "world/weapon/beam_line.h"

#include "collision/chord.h"
#include "world/step/segment.h"

typedef struct beam_cast {
    const arc_scene *scene;
    const arc_rules *rules;
    uint32_t struck;
    arc_particle particle; // for its count of pierces
    arc_pierce_memory memory;
} beam_cast;

// Finds the first contact that the beam does not go through.
static void cast_leg(beam_cast *cast, arc_sweep *sweep, arc_contact *contact) {
    const arc_media media = {cast->scene, &cast->rules->contact, &cast->memory};
    arc_set_passing(&sweep->passing, cast->rules, &cast->memory);
    for (;;) {
        arc_clear_contact(contact);
        arc_sweep_past_key(cast->scene, sweep, cast->struck, contact);
        arc_offer_mesh_overlaps(cast->scene, sweep, contact);
        if (contact->type == ARC_CONTACT_NONE) {
            return;
        }
        const arc_body *body = &cast->scene->bodies[contact->slot];
        const arc_response response =
            arc_response_to(&cast->rules->contact, &cast->particle, body->layer);
        if (!arc_goes_through(&media, sweep, contact, body, body->layer, response)) {
            return;
        }
        arc_enter_collider(&media, body, arc_collider_key(body->id), ARC_CONTACT_TOUCH, response,
                           &cast->particle.pierces);
        arc_sweep_past(&cast->memory, sweep, contact);
    }
}

void arc_cast_beam(const arc_scene *scene, const arc_pool *pool, arc_pool_slot slot, dvec start,
                   dvec direction, double moment, arc_beam_line *line) {
    const arc_rules *rules = &pool->rules;
    beam_cast cast = {.scene = scene, .rules = rules, .struck = arc_struck_at(pool, slot)};
    double left = rules->weapon->beam.length;
    line->points[0] = start;
    line->count = 0;
    for (bool goes_on = true; goes_on;) {
        const uint32_t leg = line->count++;
        arc_sweep sweep = {
            .path = {.position = line->points[leg], .velocity = dv_scale(direction, left)}};
        arc_contact contact;
        arc_sweep_prepare(&sweep, arc_radius_at(pool, slot), arc_layers_that_shape_beams(rules));
        sweep.moments[0] = sweep.moments[1] = moment;
        sweep.ignore = arc_ignore_at(pool, slot);
        sweep.overlaps_from = leg ? ARC_NO_SLOT : 0;
        cast_leg(&cast, &sweep, &contact);
        line->points[leg + 1] =
            dv_add_scaled(sweep.path.position, sweep.path.velocity, contact.fraction);
        line->slots[leg] = contact.slot;
        line->parts[leg] = contact.type == ARC_CONTACT_NONE ? 0 : contact.part;
        goes_on = contact.type == ARC_CONTACT_TOUCH &&
                  rules->contact.bouncing_layers >> scene->bodies[contact.slot].layer & 1 &&
                  leg < rules->contact.max_bounces && line->count < ARC_MAX_BEAM_LEGS;
        if (goes_on) {
            direction = dv_add_scaled(direction, contact.normal,
                                      -2 * arc_min(dv_dot(direction, contact.normal), 0));
            left *= 1 - contact.fraction;
        }
    }
}

dvec arc_turn_towards(dvec direction, dvec goal, dvec axis, double share, double most) {
    const dvec across = dv_reject(goal, direction);
    const double angle = arc_atan2(dv_length(across), dv_dot(goal, direction));
    if (share >= 1 && angle <= most) {
        return goal;
    }
    const dvec any_side = dv_unit_or(dv_cross(axis, direction), dv_perpendicular(direction));
    double sine;
    double cosine;
    arc_sin_cos(arc_min(angle * share, most), &sine, &cosine);
    return dv_add_scaled(
        dv_scale(direction, cosine),
        dv_length(across) > 1e-7 || angle < 1 ? dv_unit_or(across, any_side) : any_side, sine);
}
