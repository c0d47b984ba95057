#include "world/response/lift.h"

#include "collision/sweep.h"
#include "world/response/slide.h"

// On a slope steeper than has this cosine, the lift leaves the rest to the next manifold.
#define LEAST_UPRIGHT 0.25

// Casts a point from the particle along `way`, past all of the body. False if it misses.
static bool find_terrain_along(const arc_scene *scene, const arc_body *body,
                               const arc_particle *particle, dvec way, arc_support *found) {
    const dvec offset = dv_sub(arc_body_centre_at(body, 0), particle->position);
    const double length = 2 * (dv_length(offset) + (double)body->extent);
    arc_sweep ray = {.path = {.position = particle->position, .velocity = dv_scale(way, length)}};
    arc_contact contact;
    arc_sweep_prepare(&ray, 0, ARC_ALL_LAYERS);
    ray.moments[0] = ray.moments[1] = 0;
    arc_clear_contact(&contact);
    arc_sweep_body(scene, &ray, ARC_WHOLE_SWEEP, arc_slot_of(body->id), ARC_EVERY_PART, &contact);
    if (contact.type == ARC_CONTACT_NONE) {
        return false;
    }
    *found = (arc_support){.normal = contact.normal, .distance = contact.fraction * length};
    return true;
}

bool arc_lift_onto_terrain(const arc_scene *scene, const arc_sweep *probe,
                           const arc_manifold *manifold, arc_particle *particle) {
    const dvec down = dv_unit_or(probe->path.acceleration, dv_zero());
    const dvec up = dv_scale(down, -1);
    for (uint32_t i = 0; i < manifold->count; i++) {
        if (dv_dot(manifold->supports[i].normal, up) > 0) {
            return false;
        }
    }
    arc_support nearest = {.distance = DBL_MAX};
    for (uint32_t i = 0; !dv_is_zero(up) && i < scene->recent.count; i++) {
        const arc_body *body = &scene->bodies[scene->recent.slots[i]];
        arc_support found;
        if (!(body->dirty & ARC_DIRTY_APPEARED) || !body->id || !arc_sweep_heeds(probe, body)) {
            continue;
        }
        if (find_terrain_along(scene, body, particle, down, &found)) {
            return false;
        }

        // The list's order is not saved, so a tie must not depend on it.
        if (find_terrain_along(scene, body, particle, up, &found)) {
            found.slot = arc_slot_of(body->id);
            const bool is_nearer =
                found.distance < nearest.distance ||
                (found.distance == nearest.distance && found.slot < nearest.slot);
            nearest = is_nearer ? found : nearest;
        }
    }
    if (nearest.distance == DBL_MAX) {
        return false;
    }
    const dvec surface = dv_add_scaled(particle->position, up, nearest.distance);
    const double level =
        arc_max(particle->radius, ARC_LEAST_LEVEL * arc_ulp_at(surface, particle->radius));
    const double upright = arc_max(arc_abs(dv_dot(nearest.normal, up)), LEAST_UPRIGHT);
    particle->position = dv_widen(dv_narrow(dv_add_scaled(surface, up, level / upright)));
    return true;
}
