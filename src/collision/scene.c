// Creating a scene, and keeping its slots, BVH and lists in step.
#include "collision/scene.h"

#include "base/check.h"
#include "base/linked_options.h"
#include "collision/broad_phase/proxy.h"
#include "collision/shapes/geometry.h"

static const arc_scene_options default_scene_options = {.size = sizeof(arc_scene_options),
                                                        .dimensions = 3};

arc_status arc_scene_options_init(arc_scene_options *options, uint32_t size) {
    return arc_options_init(options, size, &default_scene_options);
}

void arc_scene_open(arc_scene *scene, const arc_allocator *allocator, uint32_t dimensions,
                    arc_isa isa) {
    *scene = (arc_scene){
        .allocator = *allocator, .dimensions = dimensions, .isa = isa, .bvh = ARC_EMPTY_BVH};
}

void arc_scene_close(arc_scene *scene) {
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        arc_release(&scene->allocator, scene->bodies[slot].tiles);
    }
    for (uint32_t i = 0; i < scene->geometry_count; i++) {
        arc_geometry_release(scene->geometries[i], &scene->allocator);
    }
    arc_release(&scene->allocator, (void *)scene->geometries);
    arc_release(&scene->allocator, scene->bodies);
    arc_release(&scene->allocator, scene->free_slots);
    arc_release(&scene->allocator, scene->planes.slots);
    arc_release(&scene->allocator, scene->unsettled.slots);
    arc_release(&scene->allocator, scene->recent.slots);
    arc_release(&scene->allocator, scene->vacated);
    arc_bvh_release(&scene->bvh, &scene->allocator);
}

arc_status arc_scene_create(const arc_scene_options *options, arc_scene **scene) {
    if (!scene) {
        return ARC_NULL_POINTER;
    }
    arc_scene_options chosen;
    arc_allocator allocator;
    ARC_TRY(arc_linked_options_read(&chosen, options ? options : &default_scene_options,
                                    &default_scene_options,
                                    offsetof(arc_scene_options, allocator)));
    if (chosen.dimensions != 2 && chosen.dimensions != 3) {
        return ARC_OUT_OF_RANGE;
    }
    ARC_TRY(arc_allocator_choose(chosen.allocator, &allocator));
    arc_scene *made = arc_allocate(&allocator, sizeof *made);
    if (!made) {
        return ARC_OUT_OF_MEMORY;
    }
    arc_scene_open(made, &allocator, chosen.dimensions, arc_isa_best());
    *scene = made;
    return ARC_OK;
}

void arc_scene_destroy(arc_scene *scene) {
    if (scene && !scene->lent) {
        const arc_allocator allocator = scene->allocator;
        arc_scene_close(scene);
        arc_release(&allocator, scene);
    }
}

uint32_t arc_scene_count(const arc_scene *scene) { return scene ? scene->body_count : 0; }

arc_status arc_scene_reserve(arc_scene *scene, uint32_t slots) {
    const arc_allocator *allocator = &scene->allocator;
    ARC_TRY(ARC_RESERVE(allocator, scene->bodies, scene->slot_capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->free_slots, scene->free_capacity, slots / 32 + 1));
    ARC_TRY(ARC_RESERVE(allocator, scene->planes.slots, scene->planes.capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->unsettled.slots, scene->unsettled.capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->recent.slots, scene->recent.capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->vacated, scene->vacated_capacity, slots));
    return arc_bvh_reserve(&scene->bvh, allocator, slots);
}

static void mark_slot_free(arc_scene *scene, uint32_t slot) {
    scene->free_slots[slot / 32] |= 1u << slot % 32;
    scene->first_free = slot < scene->first_free ? slot : scene->first_free;
}

void arc_scene_open_slots(arc_scene *scene, uint32_t slots) {
    while (scene->slot_count < slots) {
        const uint32_t slot = scene->slot_count++;
        scene->bodies[slot] = (arc_body){0};
        scene->vacated[slot] = ARC_EMPTY_AABB;
        scene->free_slots[slot / 32] = slot % 32 ? scene->free_slots[slot / 32] : 0;
        mark_slot_free(scene, slot);
    }
}

ARC_INLINE void mark_dirty(arc_scene *scene, uint32_t slot, uint32_t flags) {
    arc_body *body = &scene->bodies[slot];
    const uint32_t fresh = flags & ~(uint32_t)body->dirty;
    if (fresh & ARC_DIRTY_UNSETTLED) {
        scene->unsettled.slots[scene->unsettled.count++] = slot;
    }
    if (fresh & ARC_DIRTY_RECENT) {
        scene->recent.slots[scene->recent.count++] = slot;
    }
    body->dirty |= (uint8_t)flags;
    scene->revision++;
}

#define DIRTY_FOR_GRID (ARC_DIRTY_UNSETTLED | ARC_DIRTY_PROXY | ARC_DIRTY_SINCE_BUILD)

void arc_scene_note_change(arc_scene *scene, uint32_t slot) {
    mark_dirty(scene, slot, DIRTY_FOR_GRID | ARC_DIRTY_RECENT | ARC_DIRTY_WHOLE);
}

ARC_INLINE arc_aabb bounds_of_body(const arc_scene *scene, const arc_body *body) {
    arc_proxy proxy;
    arc_proxy_of_body(body, scene->dimensions, &proxy);
    return arc_proxy_aabb(&proxy);
}

static void vacate_bounds(arc_scene *scene, uint32_t slot) {
    const arc_aabb bounds = bounds_of_body(scene, &scene->bodies[slot]);
    scene->vacated[slot] = arc_aabb_union(&scene->vacated[slot], &bounds);
}

void arc_scene_fill_slot(arc_scene *scene, uint32_t slot, const arc_body *body) {
    arc_body *placed = &scene->bodies[slot];
    const uint8_t dirty = placed->dirty;
    *placed = *body;
    placed->id = (arc_id)body->generation << ARC_SLOT_BITS | slot;
    placed->dirty = dirty;
    if (body->shape == ARC_SHAPE_PLANE) {
        placed->leaf = scene->planes.count++;
        scene->planes.slots[placed->leaf] = slot;
    } else {
        const arc_aabb bounds = bounds_of_body(scene, body);
        placed->leaf = arc_bvh_insert(&scene->bvh, &bounds, slot);
    }
    scene->free_slots[slot / 32] &= ~(1u << slot % 32);
    scene->body_count++;
    scene->part_count += body->geometry ? body->geometry->part_count : 1;
    arc_scene_note_change(scene, slot);
}

void arc_scene_empty_slot(arc_scene *scene, uint32_t slot) {
    arc_body *body = &scene->bodies[slot];
    vacate_bounds(scene, slot);
    if (body->shape == ARC_SHAPE_PLANE) {
        const uint32_t last = scene->planes.slots[--scene->planes.count];
        scene->planes.slots[body->leaf] = last;
        scene->bodies[last].leaf = body->leaf;
    } else {
        arc_bvh_remove(&scene->bvh, body->leaf);
    }
    scene->part_count -= body->geometry ? body->geometry->part_count : 1;
    arc_release(&scene->allocator, body->tiles);
    *body = (arc_body){.generation = body->generation, .dirty = body->dirty};
    mark_slot_free(scene, slot);
    scene->body_count--;
    arc_scene_note_change(scene, slot);
}

// A leaf is given room for this many more moves like the last, so that most leave the BVH alone.
#define MOVES_AHEAD 16

ARC_INLINE void refit_body(arc_scene *scene, arc_body *body) {
    arc_aabb bounds = bounds_of_body(scene, body);
    const arc_aabb *leaf = &scene->bvh.nodes[body->leaf].bounds;
    const float ahead[3] = {MOVES_AHEAD * (body->position.x - body->start.position.x),
                            MOVES_AHEAD * (body->position.y - body->start.position.y),
                            MOVES_AHEAD * (body->position.z - body->start.position.z)};
    uint32_t fits = arc_aabb_contains(leaf, &bounds);
    ARC_UNROLLED for (int axis = 0; axis < 3; axis++) {
        const float size = bounds.max[axis] - bounds.min[axis] + (float)arc_abs(ahead[axis]);
        fits &= leaf->max[axis] - leaf->min[axis] <= 4 * size;
    }
    if (fits) {
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        bounds.min[axis] += (float)arc_min(ahead[axis], 0);
        bounds.max[axis] += (float)arc_max(ahead[axis], 0);
    }
    body->leaf = arc_bvh_move(&scene->bvh, body->leaf, &bounds);
}

void arc_scene_place_body(arc_scene *scene, uint32_t slot, const arc_pose *start,
                          const arc_pose *end) {
    arc_body *body = &scene->bodies[slot];
    if (!start) {
        vacate_bounds(scene, slot);
    }
    arc_body_place(body, start, end);
    if (body->shape != ARC_SHAPE_PLANE) {
        refit_body(scene, body);
    }
    arc_scene_note_change(scene, slot);
}

void arc_scene_set_tile(arc_scene *scene, uint32_t slot, uint32_t cell, bool solid) {
    arc_body *body = &scene->bodies[slot];
    uint32_t *word = &body->tiles[cell / 32];
    if ((bool)(*word >> cell % 32 & 1) == solid) {
        return;
    }
    *word ^= 1u << cell % 32;
    arc_primitive tile;
    arc_proxy proxy;
    arc_geometry_primitive(body->geometry, body->tiles, cell, &tile);
    arc_proxy_of_tile(body, cell, &tile, &proxy);
    const arc_aabb bounds = arc_proxy_aabb(&proxy);
    scene->vacated[slot] = arc_aabb_union(&scene->vacated[slot], &bounds);
    mark_dirty(scene, slot,
               ARC_DIRTY_RECENT | (solid ? DIRTY_FOR_GRID : 0)); // it may keep a tile that has gone
}

ARC_INLINE arc_vec3 rate_of_change(dvec change, double per_second) {
    const dvec most = dv_splat(ARC_MAX_MAGNITUDE);
    return dv_narrow(dv_min(dv_max(dv_scale(change, per_second), dv_scale(most, -1)), most));
}

void arc_scene_finish_moves(arc_scene *scene, double dt) {
    const double per_second = 1 / arc_max(dt, 1e-100);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->recent.count; i++) {
        const uint32_t slot = scene->recent.slots[i];
        arc_body *body = &scene->bodies[slot];
        scene->vacated[slot] = ARC_EMPTY_AABB;
        body->was_moving = body->moving;
        if (!body->moving) {
            body->dirty &= (uint8_t)~(ARC_DIRTY_RECENT | ARC_DIRTY_WHOLE);
            continue;
        }
        body->last_velocity = rate_of_change(arc_body_travel(body), per_second);
        body->last_spin =
            body->turning ? rate_of_change(arc_body_turn(body), per_second) : (arc_vec3){0};
        body->start = (arc_pose){body->position, body->rotation};
        body->moving = body->turning = false;
        body->dirty |= ARC_DIRTY_SINCE_BUILD;
        scene->recent.slots[kept++] = slot;
    }
    scene->recent.count = kept;
}
