// The methods of ArcSceneMirror.
#include "methods.h"
#include "call.h"
#include "mirror/binds.h"
#include "mirror/mirror.h"
#include "variants.h"

static gd_mirror *take_mirror(gd_call *call) {
    gd_mirror *mirror = gd_take_data(call, GD_SELF, NULL);
    if (mirror && gd_is_disposed(mirror->scene_box.box)) {
        gd_fail(call, GD_SELF, ARC_BAD_STATE, "its scene has been disposed");
    }
    return call->status == ARC_OK ? mirror : NULL;
}

// The first argument. Null if the call has failed.
static GDExtensionObjectPtr take_node_for(gd_call *call, gd_mirror **mirror) {
    *mirror = take_mirror(call);
    GDExtensionObjectPtr node = gd_take_node(call, 0);
    if (!node) {
        gd_fail(call, 0, ARC_NULL_POINTER, NULL);
    }
    return call->status == ARC_OK ? node : NULL;
}

void gd_mirror_create(gd_call *call) {
    gd_box *scene = gd_take_box(call, 0);
    uint32_t dimensions = 0;
    gd_take(call, 1, GD_U32, &dimensions);
    if (!scene || gd_owner_of(scene)->mirror) {
        gd_fail(call, 0, scene ? ARC_IN_USE : ARC_NULL_POINTER,
                scene ? "it has a mirror already" : NULL);
        return;
    }
    if (dimensions != 2 && dimensions != 3) {
        gd_fail(call, 1, ARC_OUT_OF_RANGE, NULL);
    }
    gd_box *box = gd_give_box(call);
    gd_mirror *mirror = box ? gd_allocate(1, sizeof *mirror) : NULL;
    if (!mirror) {
        return;
    }
    gd_box *owner = gd_owner_of(scene);
    *mirror = (gd_mirror){.scene = scene->data,
                          .world = owner != scene ? owner->data : NULL,
                          .dimensions = dimensions,
                          .watches_cells = true,
                          .step = 1,
                          .era = 1};
    gd_hold(&mirror->scene_box, scene);
    gd.variant_get_ptr_constructor(GD_TYPE(PACKED_INT32_ARRAY), 0)(&mirror->owner_ids, NULL);
    gd_prepare_binds(dimensions);
    box->data = owner->mirror = mirror;
}

void gd_mirror_destroy(gd_mirror *mirror) {
    if (!mirror) {
        return;
    }
    gd_stop_tracking(mirror);
    gd_release_notes(mirror);
    gd_owner_of(mirror->scene_box.box)->mirror = NULL;
    gd_hold(&mirror->scene_box, NULL);
    gd_drop(GD_TYPE(PACKED_INT32_ARRAY), &mirror->owner_ids);
    gd_table *tables[] = {&mirror->entries_by_id,
                          &mirror->notes,
                          &mirror->roles_by_class,
                          &mirror->nodes_by_collider,
                          &mirror->shapes.by_resource,
                          &mirror->groups_in_use,
                          &mirror->orphans,
                          &mirror->removed};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        gd_table_release(tables[i]);
    }
    void *arrays[] = {(void *)mirror->entries.items,
                      mirror->materials.items,
                      mirror->interests.items,
                      mirror->query_masks.items,
                      mirror->found.items,
                      mirror->moves.items,
                      mirror->additions.items,
                      (void *)mirror->addition_ids.items,
                      mirror};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        gd_release(arrays[i]);
    }
}

void gd_mirror_watch(gd_call *call) {
    gd_mirror *mirror = NULL;
    GDExtensionObjectPtr node = take_node_for(call, &mirror);
    uint32_t mask = 0;
    gd_take(call, 1, GD_U32, &mask);
    if (call->status != ARC_OK) {
        return;
    }
    const uint64_t space = gd_space_of(mirror, node);
    if (space == 0) {
        gd_fail(call, 0, ARC_BAD_STATE, "it must be in the tree");
        return;
    }
    for (uint32_t i = 0; i < mirror->entries.count; i++) {
        gd_entry *entry = mirror->entries.items[i];
        entry->is_in_space =
            space == mirror->space ? entry->is_in_space : gd_space_of(mirror, entry->node) == space;
        entry->is_unfitted = true;
    }
    gd_scope scope = {0};
    mirror->tree = gd.variant_get_object_instance_id(
        GD_ASK(&scope, gd_object_variant(&scope, node), "get_tree"));
    gd_leave(&scope);
    mirror->space = space;
    mirror->mask = mask;
    mirror->takes_areas = *(const GDExtensionBool *)call->arguments[2];
    mirror->watches_cells = *(const GDExtensionBool *)call->arguments[3];
    if (mask) {
        gd_start_tracking(mirror);
    }
}

void gd_mirror_sync(gd_call *call) {
    gd_mirror *mirror = take_mirror(call);
    if (mirror) {
        gd_sync(mirror);
    }
}

static void set_pick(gd_mirror *mirror, GDExtensionObjectPtr node, int32_t pick) {
    gd_start_tracking(mirror);
    gd_note *note = gd_note_for(mirror, gd.object_get_instance_id(node));
    gd_entry *entry = gd_entry_for(mirror, node, pick != GD_NOT_PICKED);
    if (note) {
        note->pick = pick;
    }
    if (entry) {
        entry->is_wanted = entry->is_stale = true;
        gd_sync_entry(mirror, entry);
    }
}

void gd_mirror_pick(gd_call *call) {
    gd_mirror *mirror = NULL;
    GDExtensionObjectPtr node = take_node_for(call, &mirror);
    int32_t layer = 0;
    gd_take(call, 1, GD_I32, &layer);
    if (layer < GD_OWN_LAYER || layer >= ARC_LAYER_COUNT) {
        gd_fail(call, 1, ARC_OUT_OF_RANGE, NULL);
    }
    const gd_role role = call->status == ARC_OK ? gd_role_of(mirror, node) : GD_NO_ROLE;
    if (role != GD_NO_ROLE && role != GD_MARKER) {
        set_pick(mirror, node, layer);
        *(GDExtensionBool *)call->result = true;
    }
}

void gd_mirror_unpick(gd_call *call) {
    gd_mirror *mirror = NULL;
    GDExtensionObjectPtr node = take_node_for(call, &mirror);
    if (node) {
        set_pick(mirror, node, GD_NOT_PICKED);
    }
}

void gd_mirror_set_material(gd_call *call) {
    gd_mirror *mirror = NULL;
    GDExtensionObjectPtr node = take_node_for(call, &mirror);
    const arc_material *material = gd_take_data(call, 1, NULL);
    if (call->status == ARC_OK) {
        call->status = gd_set_material(mirror, node, material);
    }
    if (call->status != ARC_OK && material && *arc_material_bad_field(material)) {
        call->subject = arc_material_bad_field(material);
    }
}

void gd_mirror_refresh(gd_call *call) {
    gd_mirror *mirror = NULL;
    GDExtensionObjectPtr node = take_node_for(call, &mirror);
    if (node) {
        gd_mark_stale(mirror, node);
    }
}

static void jump_one(gd_mirror *mirror, GDExtensionObjectPtr node) {
    gd_entry *entry = gd_entry_for(mirror, node, false);
    if (entry) {
        gd_jump(mirror, entry);
        gd_sync_entry(mirror, entry);
    }
}

void gd_mirror_jump(gd_call *call) {
    gd_mirror *mirror = NULL;
    GDExtensionObjectPtr node = take_node_for(call, &mirror);
    if (node) {
        gd_visit_subtree(mirror, node, jump_one);
    }
}

void gd_mirror_collider_of(gd_call *call) {
    gd_mirror *mirror = NULL;
    GDExtensionObjectPtr node = take_node_for(call, &mirror);
    if (node) {
        gd_give(call, GD_I64, &(arc_id){gd_collider_of(mirror, node)});
    }
}

void gd_mirror_find_collider(gd_call *call) {
    gd_mirror *mirror = NULL;
    GDExtensionObjectPtr node = take_node_for(call, &mirror);
    if (node) {
        gd_give(call, GD_I64,
                &(arc_id){gd_main_collider(mirror, gd_entry_for(mirror, node, false), node)});
    }
}

void gd_mirror_group_of(gd_call *call) {
    gd_mirror *mirror = NULL;
    GDExtensionObjectPtr node = take_node_for(call, &mirror);
    if (node) {
        gd_give(call, GD_U32, &(uint32_t){gd_group_of(mirror, node)});
    }
}

void gd_mirror_shape_of(gd_call *call) {
    const gd_mirror *mirror = gd_take_data(call, GD_SELF, NULL);
    if (mirror) {
        call->node = gd.object_get_instance_from_id(
            gd_table_get(&mirror->nodes_by_collider, *(const arc_id *)call->arguments[0]));
    }
}

void gd_mirror_set_reporting(gd_call *call) {
    gd_mirror *mirror = gd_take_data(call, GD_SELF, NULL);
    if (mirror) {
        mirror->is_reporting = *(const GDExtensionBool *)call->arguments[0];
        gd_table_release(&mirror->removed);
    }
}

void gd_mirror_was_removed(gd_call *call) {
    const gd_mirror *mirror = gd_take_data(call, GD_SELF, NULL);
    *(GDExtensionBool *)call->result =
        mirror && gd_table_get(&mirror->removed, *(const arc_id *)call->arguments[0]);
}
