// Makes the scene's colliders agree with an entry's sources, and changes only those that differ.
#include "mirror/mirror.h"
#include "mirror/pieces.h"
#include "variants.h"

// After a save, about this much unused geometry is kept, since a snapshot may name it.
#define KEPT_ORPHANS 1024U

#define TILES_AT_ONCE 256U

typedef struct fitting {
    gd_mirror *mirror;
    gd_entry *entry;
    arc_vec3 travel;
    bool jumps;

    // Of one source.
    gd_pose pose;     // with its position as an offset from the entry's
    bool is_placed;   // false if its transform is no use, so that it stays where it is
    bool has_flipped; // as a character does to face the other way, which is no turn to sweep
} fitting;

static void complain(const gd_entry *entry, arc_status status) {
    gd_scope scope = {0};
    gd_message message = {0};
    gd_say_text(&message, gd_property(&scope, gd_object_variant(&scope, entry->node), "name"));
    gd_say(&message, ": a shape of it cannot be mirrored: ");
    gd_say(&message, arc_status_text(status));
    gd.print_error(message.text, "sync", "arcshot", 0, false);
    gd_leave(&scope);
}

static void orphan_pieces(gd_mirror *mirror, gd_fit *fit) {
    for (uint32_t i = 0; i < fit->pieces.count; i++) {
        if (fit->pieces.items[i].geometry) {
            gd_table_set(&mirror->orphans, fit->pieces.items[i].geometry, ++mirror->orphan_count);
        }
    }
    fit->pieces.count = 0;
}

void gd_free_orphans(gd_mirror *mirror) {
    const uint64_t kept = mirror->was_saved ? KEPT_ORPHANS : 0;
    if (mirror->orphans.count <= 2 * kept || gd_is_disposed(mirror->scene_box.box)) {
        return;
    }
    gd_table old = mirror->orphans;
    mirror->orphans = (gd_table){0};
    for (uint32_t i = 0; i < old.capacity; i++) {
        const gd_pair pair = old.pairs[i];
        if (pair.value + kept > mirror->orphan_count) {
            gd_table_set(&mirror->orphans, pair.key, pair.value);
        } else if (pair.value && arc_scene_remove_geometry(mirror->scene, pair.key) == ARC_OK) {
            mirror->era++;
        }
    }
    gd_table_release(&old);
}

static void keep_colliders(gd_mirror *mirror, gd_fit *fit, uint32_t count) {
    while (fit->ids.count > count) {
        const arc_id id = fit->ids.items[--fit->ids.count];
        gd_table_set(&mirror->nodes_by_collider, id, 0);

        // Until a lost mirror has looked, an id may have been given to another collider.
        if (id && !mirror->is_lost && !gd_is_disposed(mirror->scene_box.box)) {
            mirror->is_lost = arc_scene_remove(mirror->scene, &id, 1) == ARC_BUSY;
        }
    }
}

void gd_release_fit(gd_mirror *mirror, gd_fit *fit) {
    keep_colliders(mirror, fit, 0);
    orphan_pieces(mirror, fit);
    if (fit->own_group) {
        gd_give_back_group(mirror, fit->own_group);
    }
    gd_release(fit->pieces.items);
    gd_release(fit->ids.items);
    *fit = (gd_fit){0};
}

static void cut_pieces(const fitting *f, gd_source *source) {
    gd_mirror *mirror = f->mirror;
    gd_shape *shape = source->shape;
    gd_fit *fit = &source->fit;
    if (shape->era != mirror->era || !gd_is_near_stretch(&shape->stretch, &f->pose.stretch)) {
        const arc_status status = gd_make_pieces(mirror->scene, mirror->dimensions, shape,
                                                 &f->pose.stretch, &shape->pieces);
        if (status != ARC_OK) {
            complain(f->entry, status);
        }
        shape->stretch = f->pose.stretch;
        shape->era = mirror->era;
    }
    orphan_pieces(mirror, fit);
    for (uint32_t i = 0; i < shape->pieces.count; i++) {
        GD_PUSH(fit->pieces, shape->pieces.items[i]);
    }
    fit->version = shape->version;
    fit->stretch = f->pose.stretch;
}

static void queue_move(const fitting *f, arc_id id, arc_vec3 position) {
    GD_PUSH(f->mirror->moves, (arc_move){id, position, f->pose.rotation,
                                         ARC_MOVE_TURN | (f->jumps ? ARC_MOVE_JUMP : 0)});
}

// The change is made where the collider stands, so that its move is still swept.
static void update_collider(const fitting *f, arc_id id, arc_collider wanted) {
    arc_collider now;
    arc_collider_init(&now, sizeof now);
    if (arc_scene_read(f->mirror->scene, id, &now) != ARC_OK) {
        f->mirror->is_lost = true;
        return;
    }
    const arc_vec3 end = wanted.position;
    wanted.position = f->has_flipped ? gd_sub(end, f->travel) : now.position;
    wanted.rotation = f->has_flipped ? wanted.rotation : now.rotation;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding
    const bool differs = gd_compare_bytes(&wanted, &now, sizeof now) != 0;
    const arc_status status = differs ? arc_scene_set(f->mirror->scene, id, &wanted) : ARC_OK;
    if (status != ARC_OK) {
        complain(f->entry, status);
    }
    const bool appears = now.layer == ARC_NO_LAYER && wanted.layer != ARC_NO_LAYER;
    const arc_quat a = wanted.rotation;
    const arc_quat b = f->pose.rotation;
    const bool is_there = gd_same_vector(wanted.position, end) && a.x == b.x && a.y == b.y &&
                          a.z == b.z && a.w == b.w;
    if (f->is_placed && (!is_there || f->jumps)) {
        fitting mover = *f;
        mover.jumps |= appears;
        queue_move(&mover, id, end);
    }
}

static arc_vec3 offset_of(const fitting *f, const arc_collider *piece) {
    return gd_add(f->pose.position, gd_apply(&f->pose.axes, piece->position));
}

static uint32_t count_layers(uint32_t layers) {
    uint32_t count = 0;
    for (; layers; layers &= layers - 1) {
        count++;
    }
    return count;
}

static bool is_level(const gd_entry *entry, const gd_source *source) {
    return gd_is_scenery(entry) && source->shape->sort >= GD_SHAPE_SEGMENTS;
}

static void describe_colliders(const fitting *f, gd_source *source) {
    gd_mirror *mirror = f->mirror;
    gd_fit *fit = &source->fit;
    uint32_t layers = fit->traits.layers;
    const uint32_t count = fit->pieces.count * (layers ? count_layers(layers) : 1);
    keep_colliders(mirror, fit, count);
    while (fit->ids.count < count && GD_PUSH(fit->ids, 0)) {
    }
    for (uint32_t i = 0; i < fit->ids.count; i++) {
        layers &= i > 0 && i % fit->pieces.count == 0 ? layers - 1 : layers;
        arc_collider wanted = fit->pieces.items[i % fit->pieces.count];
        wanted.user = f->entry->user;
        wanted.layer = layers ? (uint32_t)__builtin_ctz(layers) : ARC_NO_LAYER;
        wanted.group = fit->traits.group;
        wanted.scenery = wanted.group && !f->entry->group && is_level(f->entry, source);
        wanted.material = fit->traits.material;
        wanted.one_way = fit->traits.one_way;
        wanted.position = gd_add(f->entry->transform.origin, offset_of(f, &wanted));
        wanted.rotation = f->pose.rotation;
        if (fit->ids.items[i]) {
            update_collider(f, fit->ids.items[i], wanted);
        } else if (f->is_placed && GD_RESERVE(mirror->additions, mirror->additions.count + 1) &&
                   GD_PUSH(mirror->addition_ids, &fit->ids.items[i])) {
            mirror->additions.items[mirror->additions.count++] = wanted;
        }
    }
}

// Colliders that a shot could otherwise report twice share a group.
static uint32_t group_for(const fitting *f, gd_source *source, uint32_t layers) {
    const bool stands_alone = is_level(f->entry, source);
    gd_source *leader = stands_alone ? source : &f->entry->sources.items[source->leader];
    const bool has_copies = layers & (layers - 1);
    const bool has_parts = !stands_alone && (leader->has_followers || source->fit.pieces.count > 1);
    if (f->entry->group || !(has_copies || has_parts)) {
        return f->entry->group;
    }
    if (!leader->fit.own_group) {
        leader->fit.own_group = gd_take_group(f->mirror);
    }
    return leader->fit.own_group;
}

// Godot's one-way shapes are solid from their -y, and the library's from their +y.
static bool find_pose(fitting *f, const gd_source *source) {
    gd_transform local = source->local;
    if (source->is_one_way) {
        local.basis.x = gd_scale(local.basis.x, -1);
        local.basis.y = gd_scale(local.basis.y, -1);
    }
    const gd_transform placed =
        gd_compose(&(gd_transform){f->entry->transform.basis, {0, 0, 0}}, &local);
    if (!gd_is_in_reach(f->entry->transform.origin) || !gd_split(&placed, &f->pose)) {
        return false;
    }
    if (source->is_one_way) {
        f->pose.stretch.x = gd_scale(f->pose.stretch.x, -1);
        f->pose.stretch.y = gd_scale(f->pose.stretch.y, -1);
    }
    return true;
}

static bool is_same_traits(const gd_traits *a, const gd_traits *b) {
    return a->layers == b->layers && a->group == b->group && a->material == b->material &&
           a->one_way == b->one_way;
}

static void fit_source(fitting *f, gd_source *source) {
    gd_fit *fit = &source->fit;
    const gd_entry *entry = f->entry;
    fit->was_on_mask |=
        gd_masked_layers(f->mirror, entry, source->layers ? source->layers : entry->layers) != 0;
    if (!fit->was_on_mask && !entry->is_anchor && source->pick == GD_NOT_PICKED) {
        keep_colliders(f->mirror, fit, 0);
        orphan_pieces(f->mirror, fit);
        fit->version = 0;
        return;
    }
    f->pose = (gd_pose){.rotation.w = 1};
    f->is_placed = find_pose(f, source);
    f->has_flipped =
        f->is_placed && fit->ids.count && (f->pose.stretch.x.x < 0) != (fit->stretch.x.x < 0);
    const bool is_recut = f->is_placed && (fit->version != source->shape->version ||
                                           !gd_is_near_stretch(&f->pose.stretch, &fit->stretch));
    if (is_recut) {
        cut_pieces(f, source);
    }
    const uint32_t layers = f->is_placed ? gd_layers_for(f->mirror, f->entry, source) : 0;
    const gd_traits traits = {layers, group_for(f, source, layers), source->material,
                              source->is_one_way};
    fit->is_described = is_recut || entry->is_unfitted || f->is_placed != fit->is_placed ||
                        !is_same_traits(&traits, &fit->traits);
    if (fit->is_described) {
        fit->traits = traits;
        describe_colliders(f, source);
    } else {
        for (uint32_t i = 0; f->is_placed && i < fit->ids.count; i++) {
            if (fit->ids.items[i]) {
                queue_move(f, fit->ids.items[i],
                           gd_add(entry->transform.origin,
                                  offset_of(f, &fit->pieces.items[i % fit->pieces.count])));
            }
        }
    }
    for (uint32_t i = 0; f->is_placed && i < fit->ids.count; i++) {
        GD_PUSH(f->entry->riders,
                (gd_rider){0, offset_of(f, &fit->pieces.items[i % fit->pieces.count])});
    }
    fit->is_placed = f->is_placed;
}

// In one batch, which gives a level a better tree. If one is refused, the rest are still added.
static void add_colliders(gd_mirror *mirror, const gd_entry *entry) {
    const uint32_t count = mirror->additions.count;
    arc_id *ids = count > 1 ? gd_allocate(count, sizeof *ids) : NULL;
    const bool took_all =
        ids && arc_scene_add(mirror->scene, mirror->additions.items, count, ids) == ARC_OK;
    arc_status failure = ARC_OK;
    for (uint32_t i = 0; i < count; i++) {
        arc_id *id = mirror->addition_ids.items[i];
        *id = took_all ? ids[i] : 0;
        const arc_status status =
            took_all ? ARC_OK : arc_scene_add(mirror->scene, &mirror->additions.items[i], 1, id);
        failure = status != ARC_OK ? status : failure;
    }
    if (failure != ARC_OK) {
        complain(entry, failure);
    }
    gd_release(ids);
    mirror->additions.count = mirror->addition_ids.count = 0;
}

// Cell by cell, so that the collider keeps its geometry, and arrows stay in the other tiles.
static void copy_cells(const gd_mirror *mirror, const gd_shape *shape, arc_id id) {
    arc_tile tiles[TILES_AT_ONCE];
    const uint32_t all = shape->columns * shape->rows;
    for (uint32_t first = 0; first < all; first += TILES_AT_ONCE) {
        const uint32_t count = all - first < TILES_AT_ONCE ? all - first : TILES_AT_ONCE;
        for (uint32_t i = 0; i < count; i++) {
            tiles[i] = (arc_tile){(first + i) % shape->columns, (first + i) / shape->columns,
                                  shape->cells.items[first + i]};
        }
        arc_scene_set_tiles(mirror->scene, id, tiles, count);
    }
}

// Now that the new colliders have ids.
static void finish_source(gd_mirror *mirror, gd_entry *entry, const gd_source *source,
                          uint32_t *seen, uint32_t *kept) {
    const gd_fit *fit = &source->fit;
    for (uint32_t i = 0; fit->is_placed && i < fit->ids.count && *seen < entry->riders.count; i++) {
        const arc_id id = fit->ids.items[i];
        entry->riders.items[*kept] = (gd_rider){id, entry->riders.items[(*seen)++].offset};
        *kept += id != 0;
        if (id && source->node && fit->is_described) {
            gd_table_set(&mirror->nodes_by_collider, id, source->node);
        }
        if (id && fit->is_described && gd_makes_tile_map(source->shape, &fit->stretch)) {
            copy_cells(mirror, source->shape, id);
        }
    }
}

void gd_fit_entry(gd_mirror *mirror, gd_entry *entry, arc_vec3 travel, bool jumps) {
    fitting f = {.mirror = mirror, .entry = entry, .travel = travel, .jumps = jumps};
    entry->riders.count = 0;
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        gd_update_shape(entry->sources.items[i].shape);
        fit_source(&f, &entry->sources.items[i]);
    }
    add_colliders(mirror, entry);
    uint32_t seen = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entry->sources.count; i++) {
        finish_source(mirror, entry, &entry->sources.items[i], &seen, &kept);
    }
    entry->riders.count = kept;
    entry->is_unfitted = false;
}
