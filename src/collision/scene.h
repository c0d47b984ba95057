// The scene's storage: colliders by slot, the BVH over them, and lists of those that have changed.
#ifndef ARC_COLLISION_SCENE_H
#define ARC_COLLISION_SCENE_H

#include "arcshot/material.h"
#include "collision/baseline.h"
#include "collision/broad_phase/bvh.h"
#include "collision/group_index.h"
#include "collision/history.h"
#include "collision/shapes/body.h"

typedef struct arc_slot_list {
    uint32_t *slots;
    uint32_t count, capacity;
} arc_slot_list;

// The bits of a body's `dirty`. A slot keeps them when it is emptied.
enum arc_dirty_flag {
    ARC_DIRTY_UNSETTLED = 1,   // it is in `unsettled`
    ARC_DIRTY_PROXY = 2,       // it has changed since the grid was last refreshed,
    ARC_DIRTY_SINCE_BUILD = 4, // or since the latest build of a grid began
    ARC_DIRTY_RECENT = 8,      // it is in `recent`
    ARC_DIRTY_WHOLE = 16,      // and more than some of its tiles have changed

    // It is a terrain that came, changed or jumped since the last step. Snapshots hold this one.
    ARC_DIRTY_APPEARED = 32,

    ARC_DIRTY_SHIFTED = 64, // in place of ARC_DIRTY_PROXY, for a move within its leeway
    ARC_DIRTY_VACATED = 128 // its `vacated` is not empty
};

#define ARC_DIRTY_FOR_GRID (ARC_DIRTY_UNSETTLED | ARC_DIRTY_PROXY | ARC_DIRTY_SINCE_BUILD)

// A packed copy of where a body stands, which homing projectiles fetch in lanes.
typedef struct arc_body_origin {
    arc_vec3 position;
    uint32_t generation; // 0 while the slot is free
} arc_body_origin;

ARC_INLINE bool arc_origin_is_of(const arc_body_origin *origin, arc_id id) {
    return origin->generation && origin->generation == id >> ARC_SLOT_BITS;
}

// Where a body's position may go without leaving its leaf of the BVH.
typedef struct arc_leeway {
    arc_aabb box;
    bool turning; // it holds only for moves that turn the body, or only for those that do not
} arc_leeway;

struct arc_scene {
    arc_allocator allocator;
    uint32_t dimensions;
    arc_isa isa;
    bool lent; // a world owns it
    bool busy; // and is in the middle of a step

    arc_body *bodies;
    uint32_t slot_count, slot_capacity;
    uint32_t body_count;
    arc_body_origin *origins; // by slot
    uint32_t origin_capacity;
    uint64_t part_count;  // of them all
    uint32_t *free_slots; // a bit for each
    uint32_t free_capacity;
    uint32_t first_free; // no free slot is lower

    arc_bvh bvh; // of everything but the planes, which have no bounds
    arc_slot_list planes;
    uint32_t *leaves; // by slot: its leaf of the BVH, or for a plane its index in `planes`
    uint32_t leaf_capacity;
    arc_leeway *leeways; // by slot
    uint32_t leeway_capacity;

    arc_slot_list unsettled; // slots that the grid's build does not cover; all that move are here
    arc_slot_list recent;    // slots that have changed since the last step, or moved in it
    arc_aabb *vacated; // by slot: where a recent one was, if a move does not carry it from there
    uint32_t vacated_capacity;
    uint64_t revision; // counts edits
    arc_baseline baseline;

    struct arc_stored_geometry **geometries; // by rising name
    uint32_t geometry_count, geometry_capacity;

    arc_material *materials; // by number, less 1
    uint32_t material_count, material_capacity;
    arc_group_index groups;
    uint32_t one_way_count, solid_mesh_count; // among the bodies

    arc_history history;
    const struct arc_past *past; // null but in a view; see past.h

    void (*before_terrain_leaves)(arc_scene *scene, uint32_t slot, const arc_aabb *part); // or null
};

// A generation whose low bits are all 0 is skipped, so that no collider's key is a group's.
ARC_INLINE uint32_t arc_next_generation(uint32_t last) {
    return (last + 1) % 2048 ? last + 1 : last + 2;
}

void arc_scene_open(arc_scene *scene, const arc_allocator *allocator, uint32_t dimensions,
                    arc_isa isa);
void arc_scene_close(arc_scene *scene);

// ARC_OK if the scene can be edited now.
ARC_INLINE arc_status arc_scene_check_idle(const arc_scene *scene) {
    if (!scene) {
        return ARC_NULL_POINTER;
    }
    return scene->busy ? ARC_BUSY : ARC_OK;
}

// The steps of an edit, for input that has been checked. Only the first can fail.
arc_status arc_scene_reserve(arc_scene *scene, uint32_t slots, bool any_grouped);
void arc_scene_open_slots(arc_scene *scene, uint32_t slots);
void arc_scene_fill_slot(arc_scene *scene, uint32_t slot, const arc_body *body);
void arc_scene_empty_slot(arc_scene *scene, uint32_t slot);
void arc_scene_set_tile(arc_scene *scene, uint32_t slot, uint32_t cell, bool solid);

// Records that the body is about to leave where it is, other than by a swept move.
void arc_scene_vacate(arc_scene *scene, uint32_t slot);
void arc_scene_vacate_bounds(arc_scene *scene, uint32_t slot, arc_aabb bounds); // of a part of it

ARC_INLINE void arc_scene_mark(arc_scene *scene, uint32_t slot, uint32_t flags) {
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
    arc_set_changed(&scene->baseline, slot, true);
}

ARC_INLINE void arc_scene_note_change(arc_scene *scene, uint32_t slot) {
    arc_scene_mark(scene, slot, ARC_DIRTY_FOR_GRID | ARC_DIRTY_RECENT | ARC_DIRTY_WHOLE);
}

// A terrain is a surface of many parts with nothing behind it: a heightfield, a mesh or a chain.
ARC_INLINE bool arc_is_terrain(const arc_body *body) {
    return body->traits & ARC_TRAIT_THIN && body->traits & ARC_TRAIT_PARTS;
}

// For an edit that is about to remove a body, change it or make it jump. If it changes only a
// `part` of it, that is not null.
ARC_INLINE void arc_scene_warn_of_leaving(arc_scene *scene, uint32_t slot, const arc_aabb *part) {
    if (scene->before_terrain_leaves && arc_is_terrain(&scene->bodies[slot])) {
        scene->before_terrain_leaves(scene, slot, part);
    }
}

ARC_INLINE void arc_set_appeared(arc_body *body, bool appeared) {
    body->dirty =
        (uint8_t)((body->dirty & ~ARC_DIRTY_APPEARED) | (appeared ? ARC_DIRTY_APPEARED : 0));
}

// The body that `id` names, or null.
ARC_INLINE const arc_body *arc_scene_find(const arc_scene *scene, arc_id id) {
    const uint32_t slot = arc_slot_of(id);
    return id && slot < scene->slot_count && scene->bodies[slot].id == id ? &scene->bodies[slot]
                                                                          : NULL;
}

#endif
