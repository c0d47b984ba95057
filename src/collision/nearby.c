// The colliders near a point, nearest first.
#include "base/check.h"
#include "base/float_mode.h"
#include "collision/broad_phase/geometry_walk.h"
#include "collision/broad_phase/proxy.h"
#include "collision/narrow_phase/separation.h"
#include "collision/scene.h"

typedef struct nearest_part {
    const arc_body *body;
    uint32_t dimensions;
    dvec point; // in the body's frame
    arc_separation separation;
    uint32_t part;
} nearest_part;

static double measure_part(void *context, uint32_t part) {
    nearest_part *nearest = context;
    arc_primitive primitive;
    if (arc_body_primitive(nearest->body, part, nearest->dimensions, &primitive)) {
        const arc_separation found =
            arc_separation_from(&primitive, nearest->point, nearest->dimensions);
        if (found.distance < nearest->separation.distance ||
            (found.distance == nearest->separation.distance && part < nearest->part)) {
            nearest->separation = found;
            nearest->part = part;
        }
    }
    return 1;
}

// The caller's buffer is a heap, with the furthest at its root, until the search is done.
typedef struct neighbour_search {
    const arc_scene *scene;
    dvec centre;
    double radius, pad;
    uint32_t layers;
    arc_neighbour *heap;
    uint32_t capacity, count;
} neighbour_search;

static bool is_further(const arc_neighbour *a, const arc_neighbour *b) {
    return a->distance != b->distance ? a->distance > b->distance
                                      : arc_slot_of(a->collider) > arc_slot_of(b->collider);
}

// Puts `item` in the place of the root of a heap of `size`.
static void replace_furthest(arc_neighbour *heap, uint32_t size, arc_neighbour item) {
    uint32_t hole = 0;
    for (uint32_t child = 1; child < size; child = 2 * hole + 1) {
        child += child + 1 < size && is_further(&heap[child + 1], &heap[child]);
        if (!is_further(&heap[child], &item)) {
            break;
        }
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = item;
}

static void keep_neighbour(neighbour_search *search, const arc_neighbour *item) {
    uint32_t hole = search->count++;
    if (hole < search->capacity) {
        for (; hole && is_further(item, &search->heap[(hole - 1) / 2]); hole = (hole - 1) / 2) {
            search->heap[hole] = search->heap[(hole - 1) / 2];
        }
        search->heap[hole] = *item;
    } else if (search->capacity && is_further(search->heap, item)) {
        replace_furthest(search->heap, search->capacity, *item);
    }
}

static double measure_body(void *context, uint32_t slot) {
    neighbour_search *search = context;
    const arc_body *body = &search->scene->bodies[slot];
    if (!(search->layers >> body->layer & 1)) {
        return 1;
    }
    const dquat rotation = dq_widen(body->rotation);
    const dvec point =
        dq_rotate(dq_inverse(rotation), dv_sub(search->centre, dv_widen(body->position)));
    nearest_part nearest = {body, search->scene->dimensions, point, {.distance = DBL_MAX}, 0};
    if (body->geometry) {
        arc_geometry_walk(body->geometry, ARC_ROOT_NODE, search->scene->isa,
                          &(arc_walk){point, point, search->pad, 1, measure_part, &nearest});
    } else {
        measure_part(&nearest, 0);
    }
    const double distance = nearest.separation.distance - (double)body->radius;
    if (distance <= search->radius) {
        const dvec normal = dq_rotate(rotation, nearest.separation.normal);
        keep_neighbour(
            search,
            &(arc_neighbour){.collider = body->id,
                             .user = body->user,
                             .distance = (float)arc_max(distance, 0),
                             .point = dv_narrow(dv_add_scaled(search->centre, normal, -distance)),
                             .normal = dv_narrow(normal),
                             .layer = body->layer,
                             .part = nearest.part});
    }
    return 1;
}

ARC_OUT_OF_LINE arc_status find_neighbours(const arc_scene *scene, const arc_vec3 *centre,
                                           float radius, uint32_t layers, arc_neighbour *neighbours,
                                           uint32_t capacity, uint32_t *count) {
    if (!scene || !centre || !count || (capacity && !neighbours)) {
        return ARC_NULL_POINTER;
    }
    const arc_vec3 flat = arc_flatten(*centre, scene->dimensions);
    ARC_TRY(arc_check_vector(flat));
    ARC_TRY(arc_check_not_negative(radius, ARC_NEGATIVE_RADIUS));
    neighbour_search search = {scene,  dv_widen(flat), radius,   radius,
                               layers, neighbours,     capacity, 0};
    search.pad += (dv_largest(search.centre) + search.radius) * ARC_CULL_MARGIN + 1e-15;
    for (uint32_t i = 0; i < scene->planes.count; i++) {
        measure_body(&search, scene->planes.slots[i]);
    }
    arc_bvh_walk(&scene->bvh,
                 &(arc_walk){search.centre, search.centre, search.pad, 1, measure_body, &search});

    for (uint32_t size = search.count < capacity ? search.count : capacity; size > 1; size--) {
        const arc_neighbour last = neighbours[size - 1];
        neighbours[size - 1] = neighbours[0];
        replace_furthest(neighbours, size - 1, last);
    }
    *count = search.count;
    return search.count > capacity ? ARC_BUFFER_TOO_SMALL : ARC_OK;
}

arc_status arc_scene_nearby(const arc_scene *scene, const arc_vec3 *centre, float radius,
                            uint32_t layers, arc_neighbour *neighbours, uint32_t capacity,
                            uint32_t *count) {
    ARC_RETURN_IN_DEFAULT_MODE(
        find_neighbours(scene, centre, radius, layers, neighbours, capacity, count));
}
