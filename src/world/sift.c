// Pairs a turn's legs with the primitives that they may touch. The grid gives each leg its lists,
// the lists are taken apart into pairs, and the kernel tests those against their proxies.
#include "collision/shapes/geometry.h"
#include "world/chords.h"
#include "world/wave.h"

#define PAIR_ROOM 512u

// More proxies than this do not stay in the cache, and are worth fetching ahead.
#define CACHED_PROXIES 4096u

_Static_assert(PAIR_ROOM >= ARC_WAVE_FLIGHTS && PAIR_ROOM >= ARC_MAX_PROBES * ARC_MAX_LANES,
               "the places of a turn's legs, or of a vector of long ones, fit");

typedef struct leg_list {
    uint32_t legs[ARC_WAVE_FLIGHTS + ARC_MAX_LANES];
    uint32_t count;
} leg_list;

// Legs, each with a place in the grid, with the list there, or with one proxy.
typedef struct leg_pairs {
    _Alignas(64) uint32_t legs[PAIR_ROOM + ARC_MAX_LANES];
    uint32_t lists[PAIR_ROOM + ARC_MAX_LANES];
    uint32_t count;
} leg_pairs;

typedef struct sifting {
    leg_pairs lone, linked;
    leg_pairs fields;  // those of level heightfields
    leg_pairs members; // of the clusters among those
    arc_wave *wave;
    const arc_turn *turn;
    leg_list all, lengthy; // the turn's legs, and those that need several look-ups
    uint32_t next_lengthy;
    uint32_t newest[ARC_WAVE_LEGS]; // each leg's last candidate, which a long one finds again
    uint32_t solvable_types;        // primitives of the types below this are solved in lanes
    uint32_t room;                  // for candidates
} sifting;

#define FIELD_ROOM 256u

// A chord whose box covers more cells than this is left to travel.h, which walks along it.
#define MOST_FIELD_CELLS 64

typedef struct field_frame {
    arc_id collider;
    uint32_t proxy, columns, rows;
    const float *heights;
    float corner[3], scale[3];
    float margin;
} field_frame;

// Legs, each with a cell, whose column and row are the bits of floats.
typedef struct field_cells {
    uint32_t legs[FIELD_ROOM + ARC_MAX_LANES];
    uint32_t columns[FIELD_ROOM + ARC_MAX_LANES], rows[FIELD_ROOM + ARC_MAX_LANES];
    uint32_t count;
} field_cells;

// Gives up on the `members` of a vector of legs that are `too_hard`, and returns the others.
ARC_INLINE uint32_t give_up_on_some(arc_wave *wave, const uint32_t *legs, uint32_t members,
                                    uint32_t too_hard) {
    for (uint32_t bits = members & too_hard; bits; bits &= bits - 1) {
        arc_give_up_on(wave, legs[arc_lowest_bit(bits)], 1);
    }
    return members & ~too_hard;
}

// Most legs after a bounce find nothing in their cell but what they bounced off.
ARC_INLINE void drop_lone_origins(const arc_wave *wave, leg_pairs *pairs) {
    const uint32_t field_count = wave->stride.grid->field_count;
    const uint32_t count = pairs->count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t origin = wave->contacts.proxies[pairs->legs[i] - ARC_WAVE_FLIGHTS];
        pairs->lists[i] |=
            0 - ((uint32_t)(pairs->lists[i] == origin) & (uint32_t)(origin >= field_count));
    }
}

ARC_INLINE void nominate(sifting *s, arc_wave *wave, arc_nominee nominee, uint32_t primitive) {
    const uint32_t origin = nominee.leg - ARC_WAVE_FLIGHTS;
    if (nominee.leg >= ARC_WAVE_FLIGHTS && wave->contacts.proxies[origin] == nominee.proxy &&
        wave->contacts.parts[origin] == nominee.part) {
        return; // a plain bounce never meets the same primitive again
    }
    if (primitive >= s->solvable_types) {
        arc_give_up_on(wave, nominee.leg, 1);
    } else if (s->room == 0) {
        wave->overflowed = true;
    } else {
        arc_nominees *list = &wave->candidates[primitive];
        list->items[list->count++] = nominee;
        s->room--;
    }
}

#define ARC_KERNEL_FILE "world/sift_kernel.h"
#include "base/lanes/for_each.h"
#define ARC_KERNEL_FILE "world/field_kernel.h"
#include "base/lanes/for_each.h"

typedef void field_function(sifting *, const field_frame *, leg_list *);

typedef void probe_function(sifting *);
typedef void sift_function(sifting *, leg_pairs *);

static void drain_pairs(sifting *s, leg_pairs *pairs);

ARC_INLINE void open_cluster(sifting *s, uint32_t leg, const arc_proxy *cluster) {
    leg_pairs *members = &s->members;
    if (members->count + ARC_MAX_CLUSTER > PAIR_ROOM) {
        drain_pairs(s, members);
    }
    ARC_UNROLLED for (uint32_t i = 0; i < ARC_MAX_CLUSTER; i++) {
        members->legs[members->count + i] = leg;
        members->lists[members->count + i] = cluster->part + i;
    }
    members->count += cluster->members;
}

// Takes the first field's legs out of the queue and sifts them, until none is left.
static void drain_fields(sifting *s) {
    static field_function *const kernels[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(sift_field);
    const arc_world *world = s->wave->trip.world;
    leg_pairs *queue = &s->fields;
    while (queue->count) {
        const uint32_t number = queue->lists[0];
        leg_list list;
        uint32_t others = 0;
        list.count = 0;
        for (uint32_t i = 0; i < queue->count; i++) {
            const uint32_t proxy = queue->lists[i];
            list.legs[list.count] = queue->legs[others] = queue->legs[i];
            queue->lists[others] = proxy;
            list.count += proxy == number;
            others += proxy != number;
        }
        queue->count = others;

        const arc_body *body = arc_grid_body(s->wave->stride.grid, &world->scene, number);
        if (body && s->wave->stride.layers >> body->layer & 1) {
            const arc_stored_geometry *data = body->geometry;
            const field_frame field = {
                body->id,
                number,
                data->columns,
                data->rows,
                data->heights,
                {body->position.x, body->position.y, body->position.z},
                {(float)(1 / data->cell_width), 1, (float)(1 / data->cell_depth)},
                (float)(arc_body_magnitude(body) * ARC_CULL_MARGIN)};
            kernels[world->isa](s, &field, &list);
        }
    }
}

// A cluster's members are never clusters, so this calls itself once at most.
// NOLINTNEXTLINE(misc-no-recursion)
static void drain_pairs(sifting *s, leg_pairs *pairs) {
    static sift_function *const kernels[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(sift_pairs);
    if (pairs->count == 0) {
        return;
    }
    if (s->fields.count + pairs->count > PAIR_ROOM) {
        drain_fields(s);
    }
    kernels[s->wave->trip.world->isa](s, pairs);
    arc_wave *wave = s->wave;
    const arc_proxy *proxies = wave->stride.grid->proxies;
    const arc_body *bodies = wave->trip.world->scene.bodies;
    const uint32_t layers = wave->stride.layers;
    const uint32_t count = pairs->count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t number = pairs->lists[i];
        const uint32_t leg = pairs->legs[i];
        const arc_proxy *proxy = &proxies[number];
        if (!(layers >> proxy->layer & 1) || s->newest[leg] == number) {
            continue;
        }
        s->newest[leg] = number;
        if (proxy->members) {
            open_cluster(s, leg, proxy);
        } else {
            const uint32_t part = proxy->part == ARC_EVERY_PART ? 0 : proxy->part;
            arc_prefetch(&bodies[arc_slot_of(proxy->collider)]);
            nominate(s, wave, (arc_nominee){proxy->collider, leg, number, part}, proxy->primitive);
        }
    }
    pairs->count = 0;
}

// Takes one link off every list at a time, so that their cache misses overlap.
static void unlink_lists(sifting *s, uint32_t *legs, uint32_t *lists, uint32_t left) {
    const arc_link *links = s->wave->stride.grid->links;
    leg_pairs *lone = &s->lone;
    while (left) {
        if (lone->count + 2 * left > PAIR_ROOM) {
            drain_pairs(s, lone);
        }
        arc_link fetched[PAIR_ROOM / 2];
        for (uint32_t i = 0; i < left; i++) {
            fetched[i] = links[lists[i] - ARC_LINKED];
        }
        uint32_t count = lone->count;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < left; i++) {
            const uint32_t leg = legs[i];
            const arc_link link = fetched[i];
            const uint32_t goes_on = link.rest / ARC_LINKED;
            lone->legs[count] = lone->legs[count + 1] = legs[kept] = leg;
            lone->lists[count] = link.proxy;
            lone->lists[count + 1] = lists[kept] = link.rest;
            count += 2 - goes_on;
            kept += goes_on;
        }
        lone->count = count;
        left = kept;
    }
}

static void drain_lists(sifting *s) {
    for (uint32_t first = 0; first < s->linked.count; first += PAIR_ROOM / 2) {
        const uint32_t left = s->linked.count - first;
        unlink_lists(s, s->linked.legs + first, s->linked.lists + first,
                     left < PAIR_ROOM / 2 ? left : PAIR_ROOM / 2);
    }
    drain_pairs(s, &s->lone);
}

static void pair_with_everywhere(sifting *s) {
    const arc_grid *grid = s->wave->stride.grid;
    for (uint32_t n = 0; n < grid->extent.everywhere; n++) {
        for (uint32_t i = 0; i < s->all.count; i++) {
            s->lone.legs[i] = s->all.legs[i];
            s->lone.lists[i] = grid->everywhere[n];
        }
        s->lone.count = s->all.count;
        drain_pairs(s, &s->lone);
    }
}

void arc_wave_sift(arc_wave *wave, const arc_turn *turn) {
    static probe_function *const placers[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(place_legs);
    static probe_function *const probers[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(probe_legs);
    for (size_t type = 0; type < ARC_COUNT_OF(wave->candidates); type++) {
        wave->candidates[type].count = 0;
    }

    sifting s;
    s.wave = wave;
    s.turn = turn;
    s.next_lengthy = s.members.count = s.fields.count = 0;
    s.solvable_types = arc_shortcuts_apply(&wave->trip) ? ARC_COUNT_OF(wave->candidates) : 0;
    s.room = ARC_WAVE_CONTACTS - wave->contacts.count;
    placers[wave->trip.world->isa](&s);
    if (s.all.count == 0) {
        return;
    }
    do {
        probers[wave->trip.world->isa](&s);
        drain_lists(&s);
    } while (s.next_lengthy < s.lengthy.count && !wave->overflowed);
    pair_with_everywhere(&s);
    drain_pairs(&s, &s.members);
    drain_fields(&s);
}
