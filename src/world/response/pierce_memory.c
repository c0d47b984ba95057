#include "world/response/pierce_memory.h"

#include "base/hash.h"
#include "collision/chord.h"

// The scene's keys leave the top bit clear.
#define HOST_KEY 0x80000000u
#define DOUBTED_KEY 0x40000000u

// For the way out of one collider in one sweep. After so many, strides only grow.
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

bool arc_recalls_copy(const arc_media *media, const arc_body *body, uint32_t layers,
                      uint32_t count) {
    const arc_body *present = &media->scene->bodies[arc_slot_of(body->id)]; // not as it was seen
    for (uint32_t i = 0; i < count; i++) {
        const arc_body *other = arc_body_of_key(media->scene, media->memory->keys[i]);
        if (other && layers >> other->layer & 1 && arc_are_copies(present, other)) {
            return true;
        }
    }
    return false;
}

bool arc_forget_left_behind(arc_pierce_memory *memory, const arc_scene *scene,
                            const arc_sphere_at *sphere, uint32_t layers, bool groups) {
    uint32_t kept = 0;
    bool all_convex = true;
    for (uint32_t i = 0, count = memory->count; i < count; i++) {
        const uint32_t key = memory->keys[kept] = memory->keys[i];
        const arc_body *body = arc_body_of_key(scene, key);
        if (body && !(layers >> body->layer & 1)) {
            kept++;
        } else if (body && !arc_has_parts(body)) {
            kept += arc_is_in_convex(scene, body, sphere);
        } else if (key & HOST_KEY || (body && arc_is_in_parts(scene, body, sphere))) {
            kept++;
            all_convex = false;
        } else if (key < ARC_MAX_COLLIDERS) {
            kept += !groups || arc_is_amid_group(scene, key & ARC_MAX_GROUP, sphere);
        }
    }
    memory->count = (uint16_t)kept;
    return all_convex;
}

// The first fraction of the sweep before `until` at which it is seen to be out of a body, or
// `until`. Its strides grow, but stop where the centre comes out of a solid, and there start again.
static double find_way_out(const arc_scene *scene, const arc_sweep *sweep, const arc_body *body,
                           double radius, double until) {
    const double share = sweep->moments[1] - sweep->moments[0];
    const dvec travel = arc_body_travel(body);
    const double carried =
        dv_length(travel) + dv_length(arc_body_turn(body)) * (double)body->extent;
    const double length = dv_length(sweep->path.velocity) + dv_length(sweep->path.acceleration) +
                          share * carried + 1e-30;
    const arc_stored_geometry *shape = body->geometry;
    const double longest =
        body->tiles
            ? arc_max(arc_min(shape->cell_width, shape->cell_depth) / 2 / length, 1.0 / MOST_LOOKS)
            : 1;
    const double shortest = arc_min(arc_max(radius / 2 / length, 0x1p-24), longest);
    double stride = shortest;
    double fraction = arc_fraction_of_order(sweep->passing.from) + stride;
    for (uint32_t looks = 0; fraction < until; looks++) {
        const arc_curve now = arc_curve_after(&sweep->path, fraction);
        const arc_sphere_at sphere = {now.position, radius, sweep->moments[0] + share * fraction};
        const dvec way = dv_unit_or(dv_add_scaled(now.velocity, travel, -share), (dvec){1, 0, 0});
        arc_chord chord;
        const bool is_within =
            arc_find_chord(scene, body, sphere.moment, now.position, way, &chord) &&
            chord.entry < 0;
        if (!is_within && !arc_is_in_parts(scene, body, &sphere)) {
            return fraction;
        }
        stride = is_within ? 8 * stride : arc_min(1.25 * stride, longest);
        if (is_within && chord.exit < stride * length && looks < MOST_LOOKS) {
            fraction += chord.exit / length;
            stride = shortest;
        }
        fraction += stride;
    }
    return until;
}

bool arc_forget_on_sweep(arc_pierce_memory *memory, const arc_scene *scene, arc_sweep *sweep,
                         uint32_t layers, double radius, double until) {
    const arc_body *first_left = NULL;
    for (uint32_t i = 0; i < memory->count; i++) {
        const arc_body *body = arc_body_of_key(scene, memory->keys[i]);
        if (body && arc_has_parts(body) && layers >> body->layer & 1) {
            const double out = find_way_out(scene, sweep, body, radius, until);
            first_left = out < until ? body : first_left;
            until = out;
        }
    }
    if (!first_left) {
        return false;
    }
    for (uint32_t i = memory->count; i-- > 0;) {
        const arc_body *body = arc_body_of_key(scene, memory->keys[i]);
        if (body && layers >> body->layer & 1 && arc_are_copies(body, first_left)) {
            forget_key(memory, i);
        }
    }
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
