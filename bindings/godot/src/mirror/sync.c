// One look at every entry, and the moves that follow.
#include "mirror/binds.h"
#include "mirror/mirror.h"

// A move is a teleport if it is this many times both the node's size and its last step's move.
#define TELEPORT_SIZES 8
#define TELEPORT_SPURT 4

void gd_jump(const gd_mirror *mirror, gd_entry *entry) {
    entry->jumps_in = mirror->step;
    entry->is_unfitted = true;
}

static bool does_jump(const gd_mirror *mirror, gd_entry *entry, arc_vec3 travel) {
    const float distance = gd_length(travel);
    const float before = entry->moved_in + 1 >= mirror->step ? entry->travel : 0;
    if (distance > 0) {
        entry->travel = distance;
        entry->moved_in = mirror->step;
    }
    return entry->jumps_in == mirror->step ||
           (distance > TELEPORT_SPURT * before &&
            distance > TELEPORT_SIZES * entry->size * gd_length(entry->transform.basis.y));
}

static void carry_riders(gd_mirror *mirror, const gd_entry *entry, bool jumps) {
    for (uint32_t i = 0; i < entry->riders.count; i++) {
        const gd_rider *rider = &entry->riders.items[i];
        GD_PUSH(mirror->moves,
                (arc_move){.collider = rider->id,
                           .position = gd_add(entry->transform.origin, rider->offset),
                           .flags = jumps ? ARC_MOVE_JUMP : 0});
    }
}

static bool has_changed_shape(const gd_entry *entry) {
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        if (entry->sources.items[i].shape->is_stale ||
            (entry->sources.items[i].fit.version &&
             entry->sources.items[i].fit.version != entry->sources.items[i].shape->version)) {
            return true;
        }
    }
    return false;
}

static void look_at(gd_mirror *mirror, gd_entry *entry) {
    const uint32_t layers = entry->reader->layers_of(mirror, entry);
    if (!entry->is_mirrored && !entry->is_wanted && !gd_masked_layers(mirror, entry, layers)) {
        return;
    }
    const bool was_suspended = entry->is_suspended;
    const bool was_mirrored = entry->is_mirrored;
    entry->is_stale |=
        entry->reader->poll(mirror, entry) || (mirror->shapes_changed && has_changed_shape(entry));
    entry->is_unfitted |=
        entry->is_stale || layers != entry->layers || entry->is_suspended != was_suspended;
    entry->layers = layers;
    if (entry->is_stale) {
        gd_read_sources(mirror, entry);
    }

    float floats[12];
    gd_call_bind(gd_binds_for(mirror->dimensions)->global_transform, entry->node, 0, 0, floats);
    const gd_transform now = gd_transform_from(floats, mirror->dimensions);
    const bool is_shift = !entry->is_unfitted && gd_same_basis(&now.basis, &entry->transform.basis);
    if (is_shift && gd_same_vector(now.origin, entry->transform.origin)) {
        return;
    }
    const bool was_in_reach = was_mirrored && gd_is_in_reach(entry->transform.origin);
    const arc_vec3 travel =
        was_in_reach ? gd_sub(now.origin, entry->transform.origin) : (arc_vec3){0, 0, 0};
    entry->transform = now;
    const bool jumps = does_jump(mirror, entry, travel);
    if (is_shift && was_in_reach && gd_is_in_reach(now.origin)) {
        carry_riders(mirror, entry, jumps);
    } else {
        gd_fit_entry(mirror, entry, travel, jumps);
    }
}

static void make_moves(gd_mirror *mirror) {
    mirror->is_lost |=
        arc_scene_move(mirror->scene, mirror->moves.items, mirror->moves.count) != ARC_OK;
    mirror->moves.count = 0;
}

static bool is_mirrors_own(const gd_mirror *mirror, uint64_t user) {
    const gd_note *note = gd_table_find(&mirror->notes, user);
    return note ? note->was_mirrored
                : user >= GD_LEAST_INSTANCE_ID && user < GD_MOST_INSTANCE_ID &&
                      !gd.object_get_instance_from_id(user);
}

static uint64_t user_of(const gd_mirror *mirror, arc_id id) {
    arc_collider collider;
    arc_collider_init(&collider, sizeof collider);
    arc_scene_read(mirror->scene, id, &collider);
    return collider.user;
}

static void claim_colliders(gd_mirror *mirror, gd_entry *entry, gd_table *claimed) {
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        gd_fit *fit = &entry->sources.items[i].fit;
        for (uint32_t k = 0; k < fit->ids.count; k++) {
            const arc_id id = fit->ids.items[k];
            const bool is_there = user_of(mirror, id) == entry->user;
            gd_table_set(is_there ? claimed : &mirror->nodes_by_collider, id, is_there);
            fit->ids.items[k] = is_there ? id : 0;
        }
    }
    entry->is_unfitted = true;
}

// A restored scene lacks the colliders of nodes that have come since, and has those of nodes that
// have gone. The latter are known by their users, which name a mirrored node or a freed one.
static void find_way_back(gd_mirror *mirror) {
    gd_table claimed = {0};
    for (uint32_t i = 0; i < mirror->entries.count; i++) {
        claim_colliders(mirror, mirror->entries.items[i], &claimed);
    }
    uint32_t count = arc_scene_count(mirror->scene);
    arc_id *ids = gd_allocate(count, sizeof *ids);
    if (ids && arc_scene_list(mirror->scene, ids, count, &count) == ARC_OK) {
        for (uint32_t i = 0; i < count; i++) {
            if (!gd_table_get(&claimed, ids[i]) &&
                is_mirrors_own(mirror, user_of(mirror, ids[i]))) {
                arc_scene_remove(mirror->scene, &ids[i], 1);
            }
        }
    }
    gd_release(ids);
    gd_table_release(&claimed);
    gd_restore_materials(mirror);
    mirror->is_lost = false;
}

static bool can_edit(const gd_mirror *mirror) {
    return mirror->is_listening && !gd_is_disposed(mirror->scene_box.box) &&
           arc_scene_move(mirror->scene, NULL, 0) == ARC_OK;
}

static void unfit_sparing_entries(const gd_mirror *mirror) {
    for (uint32_t i = 0; i < mirror->entries.count; i++) {
        mirror->entries.items[i]->is_unfitted |= mirror->entries.items[i]->is_sparing;
    }
}

void gd_sync(gd_mirror *mirror) {
    for (int round = 0;
         round < 3 && can_edit(mirror) && (round == 0 || mirror->is_lost || mirror->has_latecomers);
         round++) {
        if (mirror->is_lost) {
            find_way_back(mirror);
        }
        if (mirror->needs_interests && gd_update_interests(mirror)) {
            unfit_sparing_entries(mirror);
        }
        mirror->has_latecomers = false;
        mirror->shapes_changed = mirror->shapes.has_changed;
        mirror->shapes.has_changed = false;
        for (uint32_t i = 0; i < mirror->entries.count; i++) {
            look_at(mirror, mirror->entries.items[i]);
        }
        make_moves(mirror);
    }
    gd_free_orphans(mirror);
}

void gd_sync_entry(gd_mirror *mirror, gd_entry *entry) {
    if (can_edit(mirror) && !mirror->is_lost) {
        mirror->shapes_changed = mirror->shapes.has_changed;
        look_at(mirror, entry);
        make_moves(mirror);
        gd_free_orphans(mirror);
    }
    if (mirror->is_lost) {
        gd_sync(mirror);
    }
}

void gd_sync_for_query(gd_mirror *mirror, uint32_t mask) {
    if (can_edit(mirror) && gd_add_query_mask(mirror, mask)) {
        unfit_sparing_entries(mirror);
        gd_sync(mirror);
    }
}

void gd_sync_for_step(gd_mirror *mirror) {
    gd_sync(mirror);
    if (mirror->is_listening) {
        gd_place_watchers(mirror);
    }
    mirror->step++;
}
