// The grid gives each segment its lists of proxies, the lists are taken apart into candidates, and
// the kernels test those against their proxies. Each stage is a loop of its own over many segments,
// so that its cache misses overlap and the next stage's lanes are full.
#include "collision/broad_phase/pairs.h"

#include "base/assert.h"
#include "base/float_mode.h"
#include "collision/broad_phase/culling.h"
#include "collision/broad_phase/geometry_walk.h"
#include "collision/broad_phase/mesh_bvh.h"

#define QUEUE_ROOM ARC_MAX_SEGMENTS
#define ROW_FLOATS 8u
#define PROXY_FLOAT_BITS 4
#define PROXY_FLOATS (1u << PROXY_FLOAT_BITS)
_Static_assert(PROXY_FLOATS * sizeof(float) == sizeof(arc_proxy), "a proxy is a cache line");

// A segment whose box covers more cells of a heightfield than this walks along them instead.
#define MOST_FIELD_CELLS 24

// A ceiling's slope, over this share of a cell, covers the rounding of its height.
#define SLOPE_MARGIN 0x1p-12f

// Up to this many lists are quicker to walk one by one.
#define FEW_LISTS 16u

// Segments, each with a bucket, with the list there, or with one proxy.
typedef struct candidate_queue {
    uint32_t segments[QUEUE_ROOM + ARC_MAX_LANES];
    uint32_t items[QUEUE_ROOM + ARC_MAX_LANES];
    uint32_t count;
} candidate_queue;

typedef struct pair_finder {
    const arc_grid *grid;
    const arc_scene *scene;
    arc_pairing job;
    uint32_t pair_count;
    const arc_proxy *visited; // the geometry that is being walked
    uint32_t visited_segment;
    candidate_queue lists, fields;
    candidate_queue proxies, near, accepted; // yet to be tested; by their boxes alone; not at all

    // Once it `has_rows`, the segments as two rows of four floats: x and y of the middle and the
    // half, and then their z and the pad.
    bool has_rows;
    float rows[ARC_MAX_SEGMENTS][ROW_FLOATS];

    // Each segment's last proxy, which a long one finds again.
    uint32_t newest[ARC_MAX_SEGMENTS + ARC_MAX_LANES];
} pair_finder;

ARC_INLINE void unlist_segment(pair_finder *finder, uint32_t segment) {
    finder->job.lists[segment] = ARC_UNLISTED;
    finder->job.paired[segment / 32] |= 1u << segment % 32;
}

ARC_INLINE void put_pair(arc_pair *pair, const arc_proxy *proxy, uint32_t part, uint16_t next) {
    pair->slot = proxy->slot;
    pair->part = part;
    pair->next = next;
    pair->primitive = proxy->primitive;
}

// `count` pairs are in use. Returns how many then are.
ARC_INLINE uint32_t append_pair(const arc_pairing *job, uint32_t count, size_t segment,
                                const arc_proxy *proxy, uint32_t part) {
    const uint16_t list = job->lists[segment];
    job->paired[segment / 32] |= 1u << segment % 32;
    if (list == ARC_UNLISTED || count == job->pair_capacity) {
        job->lists[segment] = ARC_UNLISTED;
        return count;
    }
    put_pair(&job->pairs[count], proxy, part, list);
    job->lists[segment] = (uint16_t)count;
    return count + 1;
}

ARC_INLINE void add_pair(pair_finder *finder, uint32_t segment, const arc_proxy *proxy,
                         uint32_t part) {
    finder->pair_count = append_pair(&finder->job, finder->pair_count, segment, proxy, part);
}

static double add_visited_part(void *context, uint32_t part) {
    pair_finder *finder = context;
    const arc_body *body = &finder->scene->bodies[finder->visited->slot];
    if (!body->tiles || body->tiles[part / 32] >> part % 32 & 1) {
        add_pair(finder, finder->visited_segment, finder->visited, part);
    }
    if (body->geometry->indices) {
        arc_prefetch(&body->geometry->indices[3 * (size_t)part]);
    }
    return finder->job.lists[finder->visited_segment] == ARC_UNLISTED ? -1 : 1;
}

static void pair_with_geometry(pair_finder *finder, uint32_t number, const arc_proxy *proxy) {
    const arc_body *body = &finder->scene->bodies[proxy->slot];
    const float *segment = finder->job.segments + number;
    const size_t stride = finder->job.stride;
    dvec middle =
        dv_sub((dvec){segment[0], segment[stride], segment[2 * stride]}, dv_widen(body->position));
    dvec half = {segment[3 * stride], segment[4 * stride], segment[5 * stride]};
    if (body->rotated) {
        const dquat inverse = dq_inverse(dq_widen(body->rotation));
        middle = dq_rotate(inverse, middle);
        half = dq_rotate(inverse, half);
    }
    finder->visited_segment = number;
    finder->visited = proxy;
    const double pad = (double)segment[ARC_SEGMENT_PAD * stride] +
                       arc_body_magnitude(body) * ARC_CULL_MARGIN + 1e-15;
    arc_geometry_walk(
        body->geometry, proxy->part, finder->scene->isa,
        &(arc_walk){dv_sub(middle, half), dv_add(middle, half), pad, 1, add_visited_part, finder});
}

ARC_INLINE bool is_void(const pair_finder *finder, uint32_t number) {
    return number < finder->grid->first_body &&
           finder->scene->bodies[finder->grid->proxies[number].slot].dirty & ARC_DIRTY_UNSETTLED;
}

// The first `count` of the queue are the proxies of geometries, or of their parts.
static void accept_parts(pair_finder *finder, const candidate_queue *queue, uint32_t count) {
    const arc_proxy *proxies = finder->grid->proxies;
    for (uint32_t i = 0; i < count; i++) {
        const arc_proxy *proxy = &proxies[queue->items[i]];
        const arc_mesh_node *nodes = is_void(finder, queue->items[i])
                                         ? NULL
                                         : finder->scene->bodies[proxy->slot].geometry->nodes;
        for (size_t at = 0; nodes && proxy->type == ARC_PROXY_GEOMETRY && at < sizeof *nodes;
             at += 64) {
            arc_prefetch((const char *)&nodes[proxy->part] + at);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const arc_proxy *proxy = &proxies[queue->items[i]];
        if (is_void(finder, queue->items[i])) {
            continue;
        }
        if (proxy->type == ARC_PROXY_GEOMETRY) {
            pair_with_geometry(finder, queue->segments[i], proxy);
        } else {
            add_pair(finder, queue->segments[i], proxy, proxy->part);
        }
    }
}

// Makes pairs of the accepted candidates, for as long as each is a collider of its
// own and its segment's first. Returns the first that is not. Most are, and need few of the tests.
ARC_INLINE size_t accept_firsts(pair_finder *finder) {
    const candidate_queue *queue = &finder->accepted;
    const arc_proxy *proxies = finder->grid->proxies;
    const arc_body *bodies = finder->scene->bodies;
    const uint32_t first_body = finder->grid->first_body;
    const uint32_t layers = finder->job.layers;
    uint16_t *lists = finder->job.lists;
    arc_pair *pairs = finder->job.pairs;
    size_t number = finder->pair_count;
    const size_t room = finder->job.pair_capacity - number;
    size_t i = 0;
    for (const size_t end = queue->count < room ? queue->count : room; i < end; i++) {
        const size_t segment = queue->segments[i];
        const arc_proxy *proxy = &proxies[queue->items[i]];
        if (queue->items[i] < first_body || proxy->type != ARC_PROXY_PRIMITIVE ||
            !(layers & proxy->layer_bit) || lists[segment] != ARC_NO_PAIR) {
            break;
        }
        arc_prefetch(&bodies[proxy->slot]);
        finder->newest[segment] = queue->items[i];
        finder->job.paired[segment / 32] |= 1u << segment % 32;
        put_pair(&pairs[number], proxy, proxy->part, ARC_NO_PAIR);
        lists[segment] = (uint16_t)number++;
    }
    finder->pair_count = (uint32_t)number;
    return i;
}

// Makes pairs of the accepted candidates, and empties their queue.
ARC_OUT_OF_LINE void accept_candidates(pair_finder *finder) {
    candidate_queue *queue = &finder->accepted;
    const arc_proxy *proxies = finder->grid->proxies;
    const arc_body *bodies = finder->scene->bodies;
    const size_t first = ARC_SMALL_MODULE || finder->job.skipped ? 0 : accept_firsts(finder);
    const arc_pairing job = finder->job;
    const uint32_t first_body = finder->grid->first_body;
    uint32_t pair_count = finder->pair_count;
    uint32_t geometries = 0;
    for (size_t i = first, count = queue->count; i < count; i++) {
        const uint32_t number = queue->items[i];
        const size_t segment = queue->segments[i];
        const arc_proxy *proxy = &proxies[number];
        if (!(job.layers & proxy->layer_bit) || finder->newest[segment] == number) {
            continue;
        }
        finder->newest[segment] = number;
        if (number < first_body || proxy->type == ARC_PROXY_GEOMETRY) {
            queue->segments[geometries] = (uint32_t)segment;
            queue->items[geometries++] = number;
            arc_prefetch(&bodies[proxy->slot]);
        } else if (!job.skipped || job.skipped[segment] != proxy->slot) {
            arc_prefetch(&bodies[proxy->slot]);
            pair_count = append_pair(&job, pair_count, segment, proxy, proxy->part);
        }
    }
    finder->pair_count = pair_count;
    queue->count = 0;
    if (geometries) {
        accept_parts(finder, queue, geometries);
    }
}

// A level heightfield, measured in cells along x and z.
typedef struct field_frame {
    const arc_proxy *proxy;
    uint32_t columns, rows;
    const float *heights;
    float corner[3], scale[3];
    float margin;
    const arc_ceiling *ceilings;
    arc_ceiling_layout layout;
} field_frame;

#define FIELD_ROOM 128u

// Segments, each with a cell, whose column and row are the bits of floats.
typedef struct field_cells {
    uint32_t segments[FIELD_ROOM + ARC_MAX_LANES];
    uint32_t columns[FIELD_ROOM + ARC_MAX_LANES], rows[FIELD_ROOM + ARC_MAX_LANES];
    uint32_t count;
} field_cells;

static void pair_with_fields(pair_finder *finder);

#define ARC_KERNEL_FILE "collision/broad_phase/candidates_kernel.h"
#include "base/lanes/for_each.h"
#define ARC_KERNEL_FILE "collision/broad_phase/pairs_kernel.h"
#include "base/lanes/for_each.h"
#define ARC_KERNEL_FILE "collision/broad_phase/heightfield_kernel.h"
#include "base/lanes/for_each.h"

// Takes the first field's segments out of the queue and pairs them, until none is left.
static void pair_with_fields(pair_finder *finder) {
    static void (*const kernels[ARC_ISA_COUNT])(pair_finder *, const field_frame *, uint32_t *,
                                                uint32_t) = ARC_KERNEL_TABLE(pair_with_field);
    candidate_queue *queue = &finder->fields;
    while (queue->count) {
        const uint32_t number = queue->items[0];
        uint32_t segments[QUEUE_ROOM + ARC_MAX_LANES];
        uint32_t count = 0;
        uint32_t others = 0;
        for (uint32_t i = 0; i < queue->count; i++) {
            const uint32_t proxy = queue->items[i];
            const uint32_t segment = segments[count] = queue->segments[others] = queue->segments[i];
            const uint32_t newest = finder->newest[segment];
            queue->items[others] = proxy;
            finder->newest[segment] = proxy == number ? number : newest;
            count += proxy == number && newest != number;
            others += proxy != number;
        }
        queue->count = others;

        const arc_proxy *proxy = &finder->grid->proxies[number];
        if (finder->job.layers & proxy->layer_bit && !is_void(finder, number)) {
            const arc_body *body = &finder->scene->bodies[proxy->slot];
            const arc_stored_geometry *data = body->geometry;
            const field_frame field = {
                proxy,
                data->columns,
                data->rows,
                data->heights,
                {body->position.x, body->position.y, body->position.z},
                {(float)(1 / data->cell_width), 1, (float)(1 / data->cell_depth)},
                (float)(arc_body_magnitude(body) * ARC_CULL_MARGIN),
                finder->grid->ceilings,
                ARC_SMALL_MODULE ? (arc_ceiling_layout){0}
                                 : arc_lay_out_ceilings(data, finder->grid->travel)};
            kernels[finder->scene->isa](finder, &field, segments, count);
        }
    }
}

// Its frame is large, and a prediction, which has no grid, has no stack to spare for it.
ARC_OUT_OF_LINE uint32_t find_pairs_in_grid(const arc_grid *grid, const arc_scene *scene,
                                            const arc_pairing *job) {
    static void (*const kernels[ARC_ISA_COUNT])(pair_finder *) = ARC_KERNEL_TABLE(find_pairs);
    ARC_ASSERT(grid->revision == scene->revision);
    pair_finder finder;
    finder.grid = grid;
    finder.scene = scene;
    finder.job = *job;
    uint32_t all[ARC_MAX_SEGMENTS / 32 + 1];
    if (!job->members) {
        arc_fill_bytes(all, 0xff, sizeof all);
        all[job->count / 32] = (1u << job->count % 32) - 1;
        finder.job.members = all;
    }
    finder.pair_count = job->first_pair;
    finder.has_rows = false;
    finder.near.count = finder.accepted.count = 0;
    finder.lists.count = finder.proxies.count = finder.fields.count = 0;
    kernels[scene->isa](&finder);
    if (finder.fields.count) {
        pair_with_fields(&finder);
    }
    return finder.pair_count;
}

uint32_t arc_find_pairs(const arc_grid *grid, const arc_scene *scene, const arc_pairing *job) {
    ARC_ASSERT(job->count <= ARC_MAX_SEGMENTS && job->pair_capacity < ARC_UNLISTED);
    const bool serves = grid && !grid->overwhelmed;
    const bool is_empty = !job->layers || scene->body_count == 0;
    arc_fill_bytes(job->lists, 0xff, job->count * sizeof *job->lists);
    for (uint32_t i = 0; !serves && !is_empty && i < job->count; i++) {
        if (!job->members || job->members[i / 32] >> i % 32 & 1) {
            job->lists[i] = ARC_UNLISTED;
            job->paired[i / 32] |= 1u << i % 32;
        }
    }
    return serves && !is_empty && job->count ? find_pairs_in_grid(grid, scene, job)
                                             : job->first_pair;
}
