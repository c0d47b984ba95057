#include "world/response/pierce_memory.h"

#include "base/hash.h"
#include "collision/manifold.h"

// The scene's keys leave the top bit clear.
#define HOST_KEY 0x80000000u
#define DOUBTED_KEY 0x40000000u

// For the way out of one tile map, in one sweep.
#define MOST_LOOKS 1024

uint32_t arc_host_collider_key(uint64_t name) {
    return HOST_KEY | (uint32_t)(arc_hash(0, name) >> 34);
}

static void forget_key(arc_pierce_memory *memory, uint32_t index) {
    memory->count--;
    for (uint32_t i = index; i < memory->count; i++) {
        memory->keys[i] = memory->keys[i + 1];
    }
}

void arc_remember_key(arc_pierce_memory *memory, uint32_t key) {
    if (memory->count == ARC_MAX_REMEMBERED) {
        memory->overflows = true;
        forget_key(memory, 0);
    }
    memory->keys[memory->count++] = key;
}

// Null for one of the host's, or one that has been removed.
ARC_INLINE const arc_body *body_of_key(const arc_scene *scene, uint32_t key) {
    const uint32_t slot = arc_slot_of(key);
    const arc_body *body = slot < scene->slot_count ? &scene->bodies[slot] : NULL;
    return body && body->id && arc_collider_key(body->id) == key ? body : NULL;
}

ARC_INLINE bool sphere_is_inside_convex(const arc_scene *scene, const arc_body *body, dvec position,
                                        double radius, double moment) {
    arc_support nearest;
    if (body->shape == ARC_SHAPE_SPHERE) {
        nearest.distance =
            dv_length(dv_sub(position, arc_body_centre_at(body, moment))) - (double)body->radius;
    } else {
        arc_measure_support(scene, arc_slot_of(body->id), 0, moment, position, dv_zero(), &nearest);
    }
    return nearest.distance <
           arc_max(radius, 2 * ARC_STANDOFF * arc_contact_tolerance(dv_largest(position), body));
}

static bool sphere_is_inside_parts(const arc_scene *scene, const arc_body *body, dvec position,
                                   double radius, double moment) {
    const uint32_t slot = arc_slot_of(body->id);
    arc_sweep probe = {.path = {.position = position}};
    arc_sweep_prepare(&probe, radius, ARC_ALL_LAYERS);
    probe.passing.layers = ARC_ALL_LAYERS;
    probe.moments[0] = probe.moments[1] = moment;
    arc_contact contact;
    arc_clear_contact(&contact);
    arc_sweep_body(scene, &probe, ARC_WHOLE_SWEEP, slot, ARC_EVERY_PART, &contact);
    return contact.type != ARC_CONTACT_NONE;
}

bool arc_forget_left_behind(arc_pierce_memory *memory, const arc_scene *scene, const dvec *position,
                            double radius, double moment, uint32_t layers) {
    uint32_t kept = 0;
    bool all_convex = true;
    for (uint32_t i = 0, count = memory->count; i < count; i++) {
        const uint32_t key = memory->keys[kept] = memory->keys[i];
        const arc_body *body = body_of_key(scene, key);
        if (body && !(layers >> body->layer & 1)) {
            kept++;
        } else if (body && !arc_has_parts(body)) {
            kept += sphere_is_inside_convex(scene, body, *position, radius, moment);
        } else if (key & HOST_KEY ||
                   (body && sphere_is_inside_parts(scene, body, *position, radius, moment))) {
            kept++;
            all_convex = false;
        }
    }
    memory->count = (uint16_t)kept;
    return all_convex;
}

// The first fraction of the sweep before `until` at which it is seen to be out of a body, or
// `until`. It looks every half tile, or for a thin surface after its own width and then ever
// further on.
static double find_way_out(const arc_scene *scene, const arc_sweep *sweep, const arc_body *body,
                           double radius, double until) {
    const double share = sweep->moments[1] - sweep->moments[0];
    const double carried =
        dv_length(arc_body_travel(body)) + dv_length(arc_body_turn(body)) * (double)body->extent;
    const double length = dv_length(sweep->path.velocity) + dv_length(sweep->path.acceleration) +
                          share * carried + 1e-30;
    const arc_stored_geometry *shape = body->geometry;
    double stride =
        body->tiles
            ? arc_max(arc_min(shape->cell_width, shape->cell_depth) / 2 / length, 1.0 / MOST_LOOKS)
            : arc_max(2.5 * radius / length, 0x1p-24);
    for (double fraction = arc_fraction_of_order(sweep->passing.from) + stride; fraction < until;) {
        const dvec position = arc_curve_after(&sweep->path, fraction).position;
        if (!sphere_is_inside_parts(scene, body, position, radius,
                                    sweep->moments[0] + share * fraction)) {
            return fraction;
        }
        fraction += stride;
        stride *= body->tiles ? 1 : 2;
    }
    return until;
}

bool arc_forget_on_sweep(arc_pierce_memory *memory, const arc_scene *scene, arc_sweep *sweep,
                         double radius, double until) {
    uint32_t first_left = memory->count;
    for (uint32_t i = 0; i < memory->count; i++) {
        const arc_body *body = body_of_key(scene, memory->keys[i]);
        if (body && arc_has_parts(body) && sweep->passing.layers >> body->layer & 1) {
            const double out = find_way_out(scene, sweep, body, radius, until);
            first_left = out < until ? i : first_left;
            until = out;
        }
    }
    if (first_left == memory->count) {
        return false;
    }
    forget_key(memory, first_left);
    sweep->passing.count = memory->count;
    sweep->passing.from = arc_contact_order(until, false, 0);
    return true;
}

void arc_doubt_host_keys(arc_pierce_memory *memory) {
    for (uint32_t i = 0; i < memory->count; i++) {
        memory->keys[i] |= memory->keys[i] & HOST_KEY ? DOUBTED_KEY : 0;
    }
}

void arc_trust_host_keys(arc_pierce_memory *memory) {
    for (uint32_t i = 0; i < memory->count; i++) {
        memory->keys[i] &= memory->keys[i] & HOST_KEY ? ~DOUBTED_KEY : UINT32_MAX;
    }
}

bool arc_recalls_host_key(arc_pierce_memory *memory, uint64_t name) {
    const uint32_t key = arc_host_collider_key(name);
    for (uint32_t i = 0; i < memory->count; i++) {
        if ((memory->keys[i] & ~DOUBTED_KEY) == key) {
            memory->keys[i] = key;
            return true;
        }
    }
    return false;
}

void arc_forget_doubted_keys(arc_pierce_memory *memory) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < memory->count; i++) {
        const uint32_t key = memory->keys[kept] = memory->keys[i];
        kept += (key & (HOST_KEY | DOUBTED_KEY)) != (HOST_KEY | DOUBTED_KEY);
    }
    memory->count = (uint16_t)kept;
}
