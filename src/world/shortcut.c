// Most contacts are plain: a stop or a clean bounce, without drag, on a primitive that does not
// turn. The vector kernels solve these in lanes, by the very operations that travel.c would
// perform.
//
// A scalar world takes no shortcuts, so every comparison of kernels checks that the two agree.
#include "base/lanes/vectors.h"
#include "collision/shapes/geometry.h"
#include "world/chords.h"
#include "world/wave.h"

#define BATCH_SIZE 32u

// A contact that needs more than this is a graze, and not plain.
#define MOST_PLAIN_ADVANCES 12

// A leg must last this long, in seconds, for its acceleration not to underflow.
#define BRIEFEST_LEG 1e-30

typedef float float_column[BATCH_SIZE];
typedef double double_column[BATCH_SIZE];

// Some candidates of one type, with a column for each number. They become the wave's contacts from
// `first` on.
typedef struct contact_batch {
    // The leg. A first one starts from floats, and a later one from a contact.
    _Alignas(64) float_column start[6], end[3];
    double_column exact_start[6], start_time;

    // The collider, and the primitive's `a`, `b` and `c`.
    float_column centre_radius[4], size_extent[4], origin[4], rotation[4];
    double_column corners[9];

    // The contact, in full and then as arc_sight has it, and what follows if it is a bounce.
    double_column spacing, arrival[3], normal[3];
    float_column sight[12], ending[6];

    uint32_t legs[BATCH_SIZE + ARC_MAX_LANES];
    uint32_t first, count;
    arc_primitive_type type;
    bool later; // these are not first legs

    bool moving, rotated; // some of the colliders are

    // A bit for each member.
    uint32_t bouncing;                 // off its collider's layer
    uint32_t missed, touched, bounced; // with neither of the first two, it is not plain
} contact_batch;

static const double double_lane_numbers[ARC_MAX_LANES / 2] = {0, 1, 2, 3, 4, 5, 6, 7};

#define ARC_KERNEL_FILE "world/contact_kernel.h"
#include "base/lanes/for_each.h"
#define ARC_KERNEL_FILE "world/shortcut_kernel.h"
#include "base/lanes/for_each.h"

typedef void shortcut_function(arc_wave *, contact_batch *);

bool arc_shortcuts_apply(const arc_trip *trip) {
    const arc_rules *rules = &trip->pool->rules;
    return trip->world->isa != ARC_ISA_SCALAR && rules->forces.drag == 0 &&
           rules->kind.time_scale > 1e-3f && trip->slice.dt > 1e3 * BRIEFEST_LEG;
}

ARC_INLINE void set_corner(contact_batch *batch, size_t corner, size_t member, dvec point) {
    batch->corners[3 * corner][member] = point.x;
    batch->corners[3 * corner + 1][member] = point.y;
    batch->corners[3 * corner + 2][member] = point.z;
}

// False for a tile that has gone.
ARC_INLINE bool enrol_primitive(contact_batch *batch, size_t member, const arc_body *body,
                                uint32_t part, uint32_t dimensions) {
    arc_primitive primitive;
    if (body->shape != ARC_SHAPE_GEOMETRY) {
        primitive = arc_primitive_of(body, dimensions);
    } else if (!arc_geometry_primitive(body->geometry, body->tiles, part, &primitive)) {
        return false;
    }
    set_corner(batch, 0, member, primitive.a);
    set_corner(batch, 1, member, primitive.b);
    if (batch->type == ARC_PRIMITIVE_TRIANGLE) {
        set_corner(batch, 2, member, primitive.c);
    }
    return true;
}

static void enrol_later_legs(contact_batch *batch, const arc_contacts *contacts) {
    for (uint32_t member = 0; member < batch->count; member++) {
        const uint32_t from = batch->legs[member] - ARC_WAVE_FLIGHTS;
        batch->start_time[member] = contacts->time[from];
        ARC_UNROLLED for (int axis = 0; axis < 3; axis++) {
            batch->exact_start[axis][member] = contacts->position[axis][from];
            batch->exact_start[3 + axis][member] = contacts->velocity[axis][from];
        }
    }
}

// Fills the batch from the candidates at `next` on, and returns where it stopped. A sphere
// `has_primitive` in its body alone.
ARC_INLINE uint32_t enrol_candidates(arc_wave *wave, contact_batch *batch, uint32_t next,
                                     bool has_primitive) {
    const arc_nominees *list = &wave->candidates[batch->type];
    const arc_nominee *candidate = list->items + next;
    const arc_nominee *end =
        list->items + (list->count - next < BATCH_SIZE ? list->count : next + BATCH_SIZE);
    const arc_body *bodies = wave->trip.world->scene.bodies;
    const uint32_t settled = wave->stride.grid->settled_extent.proxies;
    const uint32_t bouncing_layers = wave->trip.pool->rules.bouncing_layers;
    arc_contacts *contacts = &wave->contacts;
    const size_t first = contacts->count;
    bool moving = false;
    bool rotated = false;
    uint32_t bouncing = 0;
    size_t member = 0;
    for (; candidate < end; candidate++) {
        const arc_body *body = &bodies[arc_slot_of(candidate->collider)];
        if (!arc_proxy_is_current(candidate->collider, candidate->proxy < settled, body) ||
            (has_primitive &&
             !enrol_primitive(batch, member, body, candidate->part, wave->stride.dimensions))) {
            continue;
        }
        if (body->turning) {
            arc_give_up_on(wave, candidate->leg, 1);
            continue;
        }
        batch->legs[member] = candidate->leg;
        contacts->proxies[first + member] = candidate->proxy;
        contacts->slots[first + member] = arc_slot_of(body->id);
        contacts->parts[first + member] = candidate->part;
        moving |= body->moving;
        rotated |= body->rotated;
        bouncing |= (bouncing_layers >> body->layer & 1) << member++;
    }
    batch->first = contacts->count;
    batch->count = (uint32_t)member;
    batch->moving = moving;
    batch->rotated = rotated;
    batch->bouncing = bouncing;
    contacts->count += batch->count;
    if (batch->later) {
        enrol_later_legs(batch, contacts);
    }
    return (uint32_t)(end - list->items);
}

// Ends each leg on the first of its contacts, unless there is a tie. If that is a plain bounce, the
// next leg is live.
static void choose_contacts(arc_wave *wave, const contact_batch *batch) {
    const uint32_t members = UINT32_MAX >> (32 - batch->count);
    for (uint32_t bits = members & ~batch->missed & ~batch->touched; bits; bits &= bits - 1) {
        arc_give_up_on(wave, batch->legs[arc_lowest_bit(bits)], 1);
    }
    for (uint32_t bits = members & batch->touched; bits; bits &= bits - 1) {
        const uint32_t member = arc_lowest_bit(bits);
        const uint32_t leg = batch->legs[member];
        const uint32_t next = ARC_WAVE_FLIGHTS + batch->first + member;
        const uint32_t rival = wave->next_leg[leg];
        if (rival) {
            const arc_contacts *all = &wave->contacts;
            const uint32_t ours = next - ARC_WAVE_FLIGHTS;
            const uint32_t theirs = rival - ARC_WAVE_FLIGHTS;
            const double lead = all->fraction[theirs] - all->fraction[ours];
            const bool same =
                all->slots[theirs] == all->slots[ours] && all->parts[theirs] == all->parts[ours];
            arc_give_up_on(wave, leg, !same && arc_abs(lead) < 2 * ARC_TIE_WIDTH);
            if (lead <= 0) {
                continue;
            }
            wave->live.words[rival / 32] &= ~(1u << rival % 32);
        }
        wave->next_leg[leg] = (uint16_t)next;
        wave->next_leg[next] = 0;
        wave->live.words[next / 32] |= ((batch->bounced & batch->bouncing) >> member & 1)
                                       << next % 32;
        arc_mark_leg(&wave->eventful, leg);
        if (!batch->later) {
            arc_prefetch(arc_record_at(arc_wave_spot(wave, leg)));
        }
    }
}

// A mesh's corners are two cache misses away. In a loop of their own, those overlap.
static void prefetch_corners(const arc_wave *wave, const arc_nominees *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        const arc_body *body =
            arc_grid_body(wave->stride.grid, &wave->trip.world->scene, list->items[i].proxy);
        const arc_stored_geometry *mesh = body ? body->geometry : NULL;
        for (size_t corner = 0; mesh && mesh->indices && corner < 3; corner++) {
            arc_prefetch(&mesh->points[mesh->indices[3 * (size_t)list->items[i].part + corner]]);
        }
    }
}

void arc_wave_solve(arc_wave *wave, const arc_turn *turn) {
    static shortcut_function *const kernels[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(solve_batch);
    contact_batch batch;
    prefetch_corners(wave, &wave->candidates[ARC_PRIMITIVE_TRIANGLE]);
    batch.later = turn->first >= ARC_WAVE_FLIGHTS;
    for (uint32_t type = 0; type < ARC_COUNT_OF(wave->candidates); type++) {
        batch.type = (arc_primitive_type)type;
        for (uint32_t next = 0; next < wave->candidates[type].count;) {
            next = type == ARC_PRIMITIVE_POINT ? enrol_candidates(wave, &batch, next, false)
                                               : enrol_candidates(wave, &batch, next, true);
            if (batch.count) {
                kernels[wave->trip.world->isa](wave, &batch);
                choose_contacts(wave, &batch);
            }
        }
    }
}
