// Creating a scene, and keeping its slots, BVH and lists in step.
#include "collision/scene.h"

#include "base/fault.h"
#include "base/linked_options.h"
#include "collision/broad_phase/proxy.h"
#include "collision/shapes/geometry.h"

static const arc_scene_options default_scene_options = {.size = sizeof(arc_scene_options),
                                                        .dimensions = 3};

arc_status arc_scene_options_init(arc_scene_options *options, uint32_t size) {
    return arc_options_init(options, size, &default_scene_options);
}

static arc_fault fault_of_scene_options(const void *given) {
    const arc_scene_options *options = given;
    ARC_TRY_FIELD(dimensions, arc_check_dimensions(options->dimensions));
    return ARC_NO_FAULT;
}

const char *arc_scene_options_bad_field(const arc_scene_options *options) {
    return arc_find_fault(options, &default_scene_options, offsetof(arc_scene_options, allocator),
                          fault_of_scene_options)
        .field;
}

void arc_scene_open(arc_scene *scene, const arc_allocator *allocator, uint32_t dimensions,
                    arc_isa isa) {
    *scene = (arc_scene){
        .allocator = *allocator, .dimensions = dimensions, .isa = isa, .bvh = ARC_EMPTY_BVH};
}

static void release_own_parts(const arc_scene *scene, const arc_body *body) {
    arc_release(&scene->allocator, body->tiles);
    arc_release(&scene->allocator, arc_own_heights_of(body));
}

void arc_scene_close(arc_scene *scene) {
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        release_own_parts(scene, &scene->bodies[slot]);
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
    arc_release(&scene->allocator, scene->leeways);
    arc_release(&scene->allocator, scene->origins);
    arc_release(&scene->allocator, scene->leaves);
    arc_release(&scene->allocator, scene->materials);
    arc_release(&scene->allocator, scene->groups.links);
    arc_release_history(&scene->history, &scene->allocator);
    arc_release(&scene->allocator, scene->baseline.bytes);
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
    ARC_TRY(fault_of_scene_options(&chosen).status);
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

int32_t arc_scene_has(const arc_scene *scene, arc_id id) {
    return scene && arc_scene_find(scene, id);
}

arc_status arc_scene_reserve(arc_scene *scene, uint32_t slots, bool any_grouped) {
    const arc_allocator *allocator = &scene->allocator;
    if (any_grouped || scene->groups.size) {
        ARC_TRY(arc_reserve_group_index(&scene->groups, allocator, scene->bodies, scene->slot_count,
                                        slots));
    }
    ARC_TRY(ARC_RESERVE(allocator, scene->leaves, scene->leaf_capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->bodies, scene->slot_capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->free_slots, scene->free_capacity, slots / 32 + 1));
    ARC_TRY(ARC_RESERVE(allocator, scene->planes.slots, scene->planes.capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->unsettled.slots, scene->unsettled.capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->recent.slots, scene->recent.capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->vacated, scene->vacated_capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->leeways, scene->leeway_capacity, slots));
    ARC_TRY(ARC_RESERVE(allocator, scene->origins, scene->origin_capacity, slots));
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
        scene->origins[slot] = (arc_body_origin){0};
        scene->free_slots[slot / 32] = slot % 32 ? scene->free_slots[slot / 32] : 0;
        mark_slot_free(scene, slot);
    }
}

void arc_scene_vacate_bounds(arc_scene *scene, uint32_t slot, arc_aabb bounds) {
    scene->vacated[slot] = arc_aabb_union(&scene->vacated[slot], &bounds);
    scene->bodies[slot].dirty |= ARC_DIRTY_VACATED;
}

void arc_scene_vacate(arc_scene *scene, uint32_t slot) {
    arc_scene_vacate_bounds(scene, slot,
                            arc_bounds_of_body(scene->dimensions, &scene->bodies[slot]));
}

// `change` is 1 or -1.
static void count_body(arc_scene *scene, const arc_body *body, int change) {
    scene->body_count += (uint32_t)change;
    scene->part_count += (uint64_t)change * (body->geometry ? body->geometry->part_count : 1);
    scene->one_way_count += body->traits & ARC_TRAIT_ONE_WAY ? (uint32_t)change : 0;
    scene->solid_mesh_count += body->traits & ARC_TRAIT_SOLID_MESH ? (uint32_t)change : 0;
}

void arc_scene_fill_slot(arc_scene *scene, uint32_t slot, const arc_body *body) {
    arc_body *placed = &scene->bodies[slot];
    const uint8_t dirty = placed->dirty;
    *placed = *body;
    placed->id = (arc_id)body->generation << ARC_SLOT_BITS | slot;
    placed->dirty = dirty;
    arc_set_appeared(placed, arc_is_terrain(body));
    arc_history_note(&scene->history, body);
    scene->origins[slot] = (arc_body_origin){body->position, body->generation};
    scene->leeways[slot].box = ARC_EMPTY_AABB;
    if (body->shape == ARC_SHAPE_PLANE) {
        scene->leaves[slot] = scene->planes.count++;
        scene->planes.slots[scene->leaves[slot]] = slot;
    } else {
        const arc_aabb bounds = arc_bounds_of_body(scene->dimensions, body);
        scene->leaves[slot] = arc_bvh_insert(&scene->bvh, &bounds, slot);
    }
    scene->free_slots[slot / 32] &= ~(1u << slot % 32);
    count_body(scene, body, 1);
    arc_join_group(&scene->groups, arc_group_of(body), slot);
    arc_scene_note_change(scene, slot);
}

void arc_scene_empty_slot(arc_scene *scene, uint32_t slot) {
    arc_body *body = &scene->bodies[slot];
    arc_scene_vacate(scene, slot);
    arc_history_note(&scene->history, body);
    if (body->shape == ARC_SHAPE_PLANE) {
        const uint32_t last = scene->planes.slots[--scene->planes.count];
        scene->planes.slots[scene->leaves[slot]] = last;
        scene->leaves[last] = scene->leaves[slot];
    } else {
        arc_bvh_remove(&scene->bvh, scene->leaves[slot]);
    }
    count_body(scene, body, -1);
    arc_leave_group(&scene->groups, arc_group_of(body), slot);
    release_own_parts(scene, body);
    *body = (arc_body){.generation = body->generation, .dirty = body->dirty};
    scene->origins[slot].generation = 0;
    mark_slot_free(scene, slot);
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
    arc_scene_vacate_bounds(scene, slot, arc_proxy_aabb(&proxy));
    arc_scene_mark(scene, slot,
                   ARC_DIRTY_RECENT |
                       (solid ? ARC_DIRTY_FOR_GRID : 0)); // it may keep a tile that has gone
}
