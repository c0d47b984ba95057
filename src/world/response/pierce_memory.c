// A projectile's memory of what it has pierced or sensed, which keeps it from reporting that again.
// Once per entry, a collider is forgotten when the projectile is out of it.
#include "base/hash.h"
#include "collision/shapes/geometry.h"
#include "world/journey.h"

// The scene's keys leave the top bit clear. The host's colliders cannot be tested for overlap, so
// one is doubted at the start of a slice, and forgotten unless the host reports it again within it.
#define HOST_KEY 0x80000000u
#define DOUBTED_KEY 0x40000000u

// For the way out of one tile map, on one leg.
#define MOST_LOOKS 1024

static uint32_t short_host_key(uint64_t key) {
    return HOST_KEY | (uint32_t)(arc_hash(0, key) >> 34);
}

static bool forgets(const arc_journey *j) { return j->rules->kind.repeat == ARC_ONCE_PER_ENTRY; }

void arc_remember_passing(arc_journey *j, const arc_encounter *meeting) {
    arc_extra *extra = arc_journey_extra(j);
    if (extra->passed_count == ARC_MAX_REMEMBERED) {
        arc_move_bytes(extra->passed, extra->passed + 1, --extra->passed_count * sizeof(uint32_t));
    }
    extra->passed[extra->passed_count++] =
        meeting->body ? arc_collider_key(meeting->body->id) : short_host_key(meeting->key);
}

// Null for one of the host's, or one that has been removed.
static const arc_body *body_of_key(const arc_journey *j, uint32_t key) {
    const arc_scene *scene = &j->trip->world->scene;
    const uint32_t slot = arc_slot_of(key);
    const arc_body *body = slot < scene->slot_count ? &scene->bodies[slot] : NULL;
    return body && body->id && arc_collider_key(body->id) == key ? body : NULL;
}

// The margin keeps one that has only just touched, or skims along, from entering twice.
static double radius_for_leaving(const arc_journey *j) {
    const double reach = dv_largest(j->now.position) + j->radius +
                         dv_largest(j->now.velocity) * j->trip->slice.dt * j->scale;
    return j->radius + 4 * arc_ulp(reach);
}

static bool is_inside_at(const arc_journey *j, const arc_body *body, const arc_instant *at) {
    if (!body) {
        return false;
    }
    arc_sweep probe = {.path = {.position = at->position}};
    arc_sweep_prepare(&probe, radius_for_leaving(j), ARC_ALL_LAYERS);
    probe.passing_layers = ARC_ALL_LAYERS;
    probe.moments[0] = probe.moments[1] = arc_moment_at(j, at->time);
    arc_contact contact = ARC_NO_CONTACT;
    arc_sweep_body(&j->trip->world->scene, &probe, arc_slot_of(body->id), ARC_EVERY_PART, &contact);
    return contact.type != ARC_CONTACT_NONE;
}

// The first fraction of the leg before `until` at which it is seen to be out of a body, or `until`.
// It looks every half tile, or for a thin surface after its own width and then ever further on.
static double find_way_out(const arc_journey *j, const arc_body *body, double until) {
    const arc_body_motion motion = arc_motion_of_body(body);
    const double share = j->sweep.moments[1] - j->sweep.moments[0];
    const double carried = dv_length(motion.travel) + motion.angle * (double)body->extent;
    const double length = dv_length(j->sweep.path.velocity) +
                          dv_length(j->sweep.path.acceleration) + share * carried + 1e-30;
    const arc_stored_geometry *shape = body->geometry;
    double stride =
        body->tiles
            ? arc_max(arc_min(shape->cell_width, shape->cell_depth) / 2 / length, 1.0 / MOST_LOOKS)
            : arc_max(2.5 * radius_for_leaving(j) / length, 0x1p-24);
    for (double fraction = j->sweep.passed_until + stride; fraction < until;) {
        const arc_instant at = arc_leg_at(j, fraction);
        if (!is_inside_at(j, body, &at)) {
            return fraction;
        }
        fraction += stride;
        stride *= body->tiles ? 1 : 2;
    }
    return until;
}

bool arc_forget_on_leg(arc_journey *j, double until) {
    const uint32_t count =
        forgets(j) && j->sweep.layers & j->sweep.passing_layers ? arc_passed_count(j) : 0;
    uint32_t first_left = count;
    for (uint32_t i = 0; i < count; i++) {
        const arc_body *body = body_of_key(j, j->extra.passed[i]);
        if (body && body->geometry && body->geometry->part_count > 1) {
            const double out = find_way_out(j, body, until);
            first_left = out < until ? i : first_left;
            until = out;
        }
    }
    if (first_left == count) {
        return false;
    }
    uint32_t *key = &j->extra.passed[first_left];
    arc_move_bytes(key, key + 1, (--j->extra.passed_count - first_left) * sizeof *key);
    j->sweep.passed_until = until;
    return true;
}

void arc_forget_left_behind(arc_journey *j) {
    const uint32_t count = forgets(j) ? arc_passed_count(j) : 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t key = j->extra.passed[i];
        j->extra.passed[kept] = key;
        kept += key & HOST_KEY || is_inside_at(j, body_of_key(j, key), &j->now);
        j->extra.passed_count = kept;
    }
}

void arc_doubt_host_keys(arc_journey *j) {
    for (uint32_t i = 0; forgets(j) && i < arc_passed_count(j); i++) {
        j->extra.passed[i] |= j->extra.passed[i] & HOST_KEY ? DOUBTED_KEY : 0;
    }
}

void arc_trust_host_keys(arc_journey *j) {
    for (uint32_t i = 0; i < arc_passed_count(j); i++) {
        j->extra.passed[i] &= j->extra.passed[i] & HOST_KEY ? ~DOUBTED_KEY : UINT32_MAX;
    }
}

bool arc_recalls_host_key(arc_journey *j, uint64_t key) {
    for (uint32_t i = 0; i < arc_passed_count(j); i++) {
        if ((j->extra.passed[i] & ~DOUBTED_KEY) == short_host_key(key)) {
            j->extra.passed[i] &= ~DOUBTED_KEY;
            return true;
        }
    }
    return false;
}

void arc_settle_memory(arc_journey *j) {
    const uint32_t count = forgets(j) ? arc_passed_count(j) : 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t key = j->extra.passed[i];
        j->extra.passed[kept] = key;
        kept += (key & (HOST_KEY | DOUBTED_KEY)) != (HOST_KEY | DOUBTED_KEY) &&
                !(j->record.flags & ARC_IS_STUCK);
        j->extra.passed_count = kept;
    }
    j->record.flags = (j->record.flags & ~(uint32_t)ARC_IS_INSIDE) | (kept ? ARC_IS_INSIDE : 0);
}
