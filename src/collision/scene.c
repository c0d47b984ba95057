// Creating a scene, and keeping its slots, tree and lists in step.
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

void arc_scene_open(arc_scene *scene, const arc_allocator *allocator, uint32_t dimensions) {
    *scene = (arc_scene){.allocator = *allocator, .dimensions = dimensions, .bvh = ARC_EMPTY_BVH};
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
    arc_release(&scene->allocator, scene->changed.slots);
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
    arc_scene_open(made, &allocator, chosen.dimensions);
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
    ARC_TRY(ARC_RESERVE(allocator, scene->changed.slots, scene->changed.capacity, slots));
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
        scene->free_slots[slot / 32] = slot % 32 ? scene->free_slots[slot / 32] : 0;
        mark_slot_free(scene, slot);
    }
}

void arc_scene_note_change(arc_scene *scene, uint32_t slot) {
    if (!scene->bodies[slot].listed) {
        scene->bodies[slot].listed = true;
        scene->changed.slots[scene->changed.count++] = slot;
    }
    scene->revision++;
}

static arc_aabb bounds_of_body(const arc_scene *scene, const arc_body *body) {
    const arc_proxy proxy = arc_proxy_of_body(body, scene->dimensions);
    return arc_proxy_aabb(&proxy);
}

void arc_scene_fill_slot(arc_scene *scene, uint32_t slot, const arc_body *body) {
    arc_body *placed = &scene->bodies[slot];
    const bool listed = placed->listed;
    *placed = *body;
    placed->id = (arc_id)body->generation << ARC_SLOT_BITS | slot;
    placed->listed = listed;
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
    if (body->shape == ARC_SHAPE_PLANE) {
        const uint32_t last = scene->planes.slots[--scene->planes.count];
        scene->planes.slots[body->leaf] = last;
        scene->bodies[last].leaf = body->leaf;
    } else {
        arc_bvh_remove(&scene->bvh, body->leaf);
    }
    scene->part_count -= body->geometry ? body->geometry->part_count : 1;
    arc_release(&scene->allocator, body->tiles);
    *body = (arc_body){.generation = body->generation, .listed = body->listed};
    mark_slot_free(scene, slot);
    scene->body_count--;
    scene->revision++;
}

// A leaf is given room for a few more moves like the last, so that most leave the tree alone.
static void refit_body(arc_scene *scene, uint32_t slot) {
    arc_body *body = &scene->bodies[slot];
    arc_aabb bounds = bounds_of_body(scene, body);
    const arc_aabb *leaf = &scene->bvh.nodes[body->leaf].bounds;
    const dvec travel = dv_sub(dv_widen(body->position), dv_widen(body->start.position));
    const double ahead[3] = {8 * travel.x, 8 * travel.y, 8 * travel.z};
    bool fits = arc_aabb_contains(leaf, &bounds);
    for (int axis = 0; axis < 3; axis++) {

        bounds.min[axis] += (float)arc_min(ahead[axis], 0);
        bounds.max[axis] += (float)arc_max(ahead[axis], 0);
        fits =
            fits && leaf->max[axis] - leaf->min[axis] <= 4 * (bounds.max[axis] - bounds.min[axis]);
    }
    if (!fits) {
        body->leaf = arc_bvh_move(&scene->bvh, body->leaf, &bounds);
    }
}

void arc_scene_place_body(arc_scene *scene, uint32_t slot, const arc_pose *start,
                          const arc_pose *end) {
    arc_body_place(&scene->bodies[slot], start, end);
    if (scene->bodies[slot].shape != ARC_SHAPE_PLANE) {
        refit_body(scene, slot);
    }
    arc_scene_note_change(scene, slot);
}

void arc_scene_finish_moves(arc_scene *scene) {
    for (uint32_t i = 0; i < scene->changed.count; i++) {
        arc_body *body = &scene->bodies[scene->changed.slots[i]];
        if (body->moving) {
            arc_body_place(body, NULL, &(arc_pose){body->position, body->rotation});
            scene->revision++;
        }
    }
}
