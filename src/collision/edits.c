// Adding, changing and removing colliders. Each call checks its whole batch first.
#include "base/check.h"
#include "base/float_mode.h"
#include "collision/materials.h"
#include "collision/spare_tiles.h"

// Always the lowest, so that which slots are free is all that decides the next id.
static uint32_t lowest_free_slot(arc_scene *scene) {
    uint32_t word = scene->first_free / 32;
    while (scene->free_slots[word] == 0) {
        word++;
    }
    scene->first_free = word * 32 + arc_lowest_bit(scene->free_slots[word]);
    return scene->first_free;
}

static arc_status read_collider(const arc_scene *scene, const arc_collider *collider,
                                arc_body *body) {
    ARC_TRY(arc_body_from_collider(collider, scene, body));
    return arc_knows_materials_of(body, scene->material_count) ? ARC_OK : ARC_UNKNOWN_MATERIAL;
}

// The caller's array is spaced by the size of the struct that it was compiled with.
static arc_status read_nth_collider(const arc_scene *scene, const arc_collider *colliders,
                                    uint32_t n, arc_body *body) {
    const void *collider = (const char *)colliders + (size_t)n * colliders->size;
    uint32_t size;
    arc_copy_bytes(&size, collider, sizeof size);
    return size == colliders->size ? read_collider(scene, collider, body) : ARC_BAD_SIZE;
}

static void give_first_tiles(arc_body *body, arc_spare_tiles *spare) {
    if (arc_tile_words(body->geometry) && spare->first) {
        body->tiles = arc_spare_tiles_take(spare);
        arc_copy_bytes(body->tiles, body->geometry->tiles,
                       arc_tile_words(body->geometry) * sizeof(uint32_t));
    }
}

static arc_status add_with_spare_tiles(arc_scene *scene, const arc_collider *colliders,
                                       uint32_t count, arc_id *ids, arc_spare_tiles *spare) {
    arc_body body;
    bool any_grouped = false;
    for (uint32_t i = 0; i < count; i++) {
        ARC_TRY(read_nth_collider(scene, colliders, i, &body));
        any_grouped |= arc_group_of(&body) != 0;
        ARC_TRY(arc_spare_tiles_add(spare, &scene->allocator, body.geometry));
    }
    ARC_TRY(arc_scene_reserve(scene, scene->body_count + count, any_grouped));
    arc_scene_open_slots(scene, scene->body_count + count);
    for (uint32_t i = 0; i < count; i++) {
        ARC_TRY(read_nth_collider(scene, colliders, i, &body));
        give_first_tiles(&body, spare);
        const uint32_t slot = lowest_free_slot(scene);
        body.generation = arc_next_generation(scene->bodies[slot].generation);
        arc_scene_fill_slot(scene, slot, &body);
        if (ids) {
            ids[i] = scene->bodies[slot].id;
        }
    }
    if (count > 8 && count >= scene->body_count / 4) {
        arc_bvh_rebuild(&scene->bvh);
    }
    return ARC_OK;
}

ARC_OUT_OF_LINE arc_status add_colliders(arc_scene *scene, const arc_collider *colliders,
                                         uint32_t count, arc_id *ids) {
    ARC_TRY(arc_scene_check_idle(colliders || !count ? scene : NULL));
    if (count > ARC_MAX_COLLIDERS - scene->body_count) {
        return ARC_FULL;
    }
    arc_spare_tiles spare = {NULL, NULL};
    const arc_status status = add_with_spare_tiles(scene, colliders, count, ids, &spare);
    arc_spare_tiles_release(&spare, &scene->allocator);
    return status;
}

arc_status arc_scene_add(arc_scene *scene, const arc_collider *colliders, uint32_t count,
                         arc_id *ids) {
    ARC_RETURN_IN_DEFAULT_MODE(add_colliders(scene, colliders, count, ids));
}

ARC_OUT_OF_LINE arc_status remove_colliders(arc_scene *scene, const arc_id *ids, uint32_t count) {
    ARC_TRY(arc_scene_check_idle(ids || !count ? scene : NULL));
    for (uint32_t i = 0; i < count; i++) {
        if (!arc_scene_find(scene, ids[i])) {
            return ARC_STALE_ID;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (arc_scene_find(scene, ids[i])) { // it may be listed twice
            arc_scene_warn_of_leaving(scene, arc_slot_of(ids[i]), NULL);
            arc_scene_empty_slot(scene, arc_slot_of(ids[i]));
        }
    }
    return ARC_OK;
}

arc_status arc_scene_remove(arc_scene *scene, const arc_id *ids, uint32_t count) {
    ARC_RETURN_IN_DEFAULT_MODE(remove_colliders(scene, ids, count));
}

ARC_OUT_OF_LINE arc_status replace_collider(arc_scene *scene, arc_id id,
                                            const arc_collider *collider) {
    ARC_TRY(arc_scene_check_idle(scene));
    if (!arc_scene_find(scene, id)) {
        return ARC_STALE_ID;
    }
    arc_body body;
    ARC_TRY(read_collider(scene, collider, &body));
    ARC_TRY(arc_group_of(&body) ? arc_scene_reserve(scene, scene->slot_count, true) : ARC_OK);
    arc_body *old = &scene->bodies[arc_slot_of(id)];
    const bool keeps_geometry =
        body.geometry && body.geometry == arc_shared_geometry(old->geometry);
    if (keeps_geometry) {
        arc_scene_vacate(scene, arc_slot_of(id)); // with the bounds of its own heights
        body.geometry = old->geometry;
        body.extent = old->extent;
        body.tiles = old->tiles;
        old->geometry = arc_shared_geometry(old->geometry);
        old->tiles = NULL;
    } else if (arc_tile_words(body.geometry)) {
        arc_spare_tiles spare = {NULL, NULL};
        ARC_TRY(arc_spare_tiles_add(&spare, &scene->allocator, body.geometry));
        give_first_tiles(&body, &spare);
    }
    const arc_pose end = {body.position, body.rotation};
    const bool jumps = !arc_same_position(end.position, old->position) ||
                       !arc_same_rotation(&end.rotation, &old->rotation);
    if (!jumps) {
        arc_body_place(&body, &old->start, &end); // a move that waits for the next step goes on
    }
    body.was_moving = old->was_moving;
    body.last_velocity = old->last_velocity;
    body.last_spin = old->last_spin;
    body.generation = old->generation;
    if (jumps || !keeps_geometry || !(old->dirty & ARC_DIRTY_APPEARED)) { // else no surface leaves
        arc_scene_warn_of_leaving(scene, arc_slot_of(id), NULL);
    }
    arc_scene_empty_slot(scene, arc_slot_of(id));
    arc_scene_fill_slot(scene, arc_slot_of(id), &body);
    if (jumps) {
        arc_forget_poses_of(&scene->history, old);
    }
    return ARC_OK;
}

arc_status arc_scene_set(arc_scene *scene, arc_id id, const arc_collider *collider) {
    ARC_RETURN_IN_DEFAULT_MODE(replace_collider(scene, id, collider));
}

ARC_OUT_OF_LINE arc_status set_tiles(arc_scene *scene, arc_id collider, const arc_tile *tiles,
                                     uint32_t count) {
    ARC_TRY(arc_scene_check_idle(tiles || !count ? scene : NULL));
    const arc_body *body = arc_scene_find(scene, collider);
    if (!body) {
        return ARC_STALE_ID;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!arc_body_has_cell(body, &tiles[i]) || tiles[i].solid > 1) {
            return ARC_OUT_OF_RANGE;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = tiles[i].column + tiles[i].row * body->geometry->columns;
        arc_scene_set_tile(scene, arc_slot_of(collider), cell, tiles[i].solid);
    }
    return ARC_OK;
}

arc_status arc_scene_set_tiles(arc_scene *scene, arc_id collider, const arc_tile *tiles,
                               uint32_t count) {
    ARC_RETURN_IN_DEFAULT_MODE(set_tiles(scene, collider, tiles, count));
}
