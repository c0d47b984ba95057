// A mirror keeps a scene's colliders equal to what a viewport has on some of its physics layers.
//
// Each node that can collide is an entry, and each shape on it a source. A source is cut into
// pieces, and each piece has a collider for each of its layers. Godot signals neither a new layer
// nor a disabled shape, so a sync asks every entry for those.
#ifndef GD_MIRROR_H
#define GD_MIRROR_H

#include "box.h"
#include "mirror/shape.h"

typedef struct gd_mirror gd_mirror;
typedef struct gd_entry gd_entry;

// In place of the layer that an ArcMirror gives.
#define GD_NOT_PICKED (-2)
#define GD_OWN_LAYER (-1)

// What a source's colliders have besides their shapes and poses.
typedef struct gd_traits {
    uint32_t layers; // 0 if they are on none
    uint32_t group, material;
    bool one_way;
} gd_traits;

// A source as the scene has it.
typedef struct gd_fit {
    uint32_t version; // of the shape; 0 before it has pieces
    gd_basis stretch;
    gd_pieces pieces;
    GD_ARRAY_OF(arc_id) ids; // all the pieces' on one layer, and then on the next
    gd_traits traits;
    uint32_t own_group; // lent to the sources that cluster round it; or 0
    bool was_on_mask;
    bool is_placed;    // its transform was of use
    bool is_described; // the last fit did more than move it
} gd_fit;

// The low bits of a source's key, which count the shapes of one owner or one cell.
#define GD_SIBLING_BITS 16

typedef struct gd_source {
    uint64_t key; // the same for as long as it is the same shape of the node's
    gd_shape *shape;
    gd_transform local;
    uint64_t node;   // the instance id of the node that gives it, or 0
    uint32_t layers; // a tile's; 0 for the entry's
    uint32_t leader; // the index of the first source of its cluster
    bool has_followers;
    bool is_disabled, is_one_way;
    bool is_point; // it only marks a place, and is on no layer
    int32_t pick;
    uint32_t material;
    gd_fit fit;
} gd_source;

// What is asked of a body's shape owner in each sync.
typedef struct gd_owner {
    int64_t id, shape_count;
    GDExtensionObjectPtr last_shape;
    float transform[12];
    GDExtensionBool is_disabled, is_one_way;
} gd_owner;

// A collider, and its offset from its entry's origin.
typedef struct gd_rider {
    arc_id id;
    arc_vec3 offset;
} gd_rider;

// How a class of node is read.
typedef struct gd_node_reader {
    uint32_t (*layers_of)(const gd_mirror *mirror, const gd_entry *entry);

    // Whether its sources have changed. It also sets `is_suspended`.
    bool (*poll)(gd_mirror *mirror, gd_entry *entry);

    // Calls gd_find_source for each.
    void (*read)(gd_mirror *mirror, gd_entry *entry);
} gd_node_reader;

extern const gd_node_reader gd_body_reader, gd_loose_shape_reader, gd_marker_reader, gd_csg_reader,
    gd_tile_map_reader, gd_grid_map_reader;

typedef enum gd_role {
    GD_NO_ROLE,
    GD_SHAPE_NODE,
    GD_MARKER,
    GD_AREA,
    GD_BONE,
    GD_FREE_BODY, // a character or a rigid body
    GD_ANIMATED_BODY,
    GD_STATIC_BODY, // this and the rest are scenery
    GD_CSG,
    GD_TILE_MAP,
    GD_GRID_MAP
} gd_role;

typedef struct gd_cell_rectangle {
    int32_t left, top, right, bottom; // the last two are past its end
} gd_cell_rectangle;

struct gd_entry {
    GDExtensionObjectPtr node;
    const gd_node_reader *reader;
    gd_role role;
    uint32_t layers;
    bool is_in_space;  // of the mirror's viewport
    bool is_mirrored;  // it has had sources
    bool is_wanted;    // whatever its layers, since a pick is on it or it is an anchor
    bool is_anchor;    // it is homed on or is a shooter, so it has colliders even on no layer
    bool is_suspended; // its process mode has taken it out of the physics
    bool is_stale;     // its sources must be read
    bool is_unfitted;  // or at least fitted
    bool is_sparing;   // it has had a source with colliders on only some of its layers
    uint32_t jumps_in, moved_in; // steps
    float travel, size;
    uint64_t
        layout;  // a hash of a body's shapes in the server, or of what places a grid map's cells
    int64_t rid; // a body's, if its owners are all nodes, whose coming and going the tree signals
    gd_transform transform;
    GD_ARRAY_OF(gd_owner) owners;
    GD_ARRAY_OF(gd_rider) riders;
    GD_ARRAY_OF(gd_source) sources;

    uint64_t id, user;            // instance ids: its node's, and the one that its events give
    uint32_t index;               // in the mirror's list
    uint32_t group;               // of the figure that it is part of, or 0
    GD_ARRAY_OF(uint8_t) content; // as last polled, of a node that is no body
    gd_cell_rectangle rectangle;  // that a tile map's square tiles have filled so far
    uint64_t followed;            // the object whose `changed` makes it stale, or 0
    struct gd_watcher *watcher;
};

// What scripts have said of a node. It lasts as long as the node does.
typedef struct gd_note {
    int32_t pick;
    uint32_t material; // a number in the scene, or 0
    uint32_t group;
    bool is_shooter, was_mirrored;
} gd_note;

typedef struct gd_shared_material {
    arc_material value;
    uint32_t number, users;
} gd_shared_material;

typedef GD_ARRAY_OF(uint32_t) gd_masks;

// The mirror's groups are the upper half, which leaves the lower to the game.
#define GD_FIRST_GROUP (ARC_MAX_GROUP / 2 + 1)

struct gd_mirror {
    gd_held scene_box;
    arc_scene *scene;
    arc_world *world; // null for a scene that stands alone
    uint32_t dimensions;
    uint64_t tree, space; // instance ids of the SceneTree, and of the World2D or World3D
    uint32_t mask;
    bool takes_areas, watches_cells;
    bool is_listening;
    bool is_lost;        // the scene may differ from the fits, as after a restore
    bool was_saved;      // so a snapshot may name geometry that is no longer used
    bool shapes_changed; // since the sync before this one
    bool has_latecomers; // this sync has made an entry stale that it may have passed
    uint32_t step;

    GD_ARRAY_OF(gd_entry *) entries;
    gd_table entries_by_id, notes, roles_by_class, nodes_by_collider;
    gd_shape_registry shapes;
    GD_ARRAY_OF(gd_shared_material) materials;
    uint32_t notes_at_last_purge;
    gd_table groups_in_use;
    uint32_t last_group;

    // The masks by which kinds and queries choose among layers.
    gd_masks interests, query_masks;
    bool needs_interests;

    gd_table orphans; // geometry that may be unused, with when it was let go
    uint64_t orphan_count, era;

    // The last step's events are being reported, and these projectiles have been removed since.
    bool is_reporting;
    gd_table removed;

    // These last for one sync.
    gd_value owner_ids; // a PackedInt32Array
    GD_ARRAY_OF(gd_source) found;
    GD_ARRAY_OF(arc_move) moves;
    GD_ARRAY_OF(arc_collider) additions;
    GD_ARRAY_OF(arc_id *) addition_ids;
};

static inline bool gd_is_scenery(const gd_entry *entry) { return entry->role >= GD_STATIC_BODY; }

static inline bool gd_is_body(const gd_entry *entry) { return entry->reader == &gd_body_reader; }

// binds.c

void gd_prepare_binds(uint32_t dimensions);
GDExtensionObjectPtr gd_parent_of(GDExtensionObjectPtr node);

// tracking.c

// Finds the nodes that are in the tree, and from then on hears of those that come and go.
void gd_start_tracking(gd_mirror *mirror);
void gd_stop_tracking(gd_mirror *mirror);
gd_role gd_role_of(gd_mirror *mirror, GDExtensionObjectPtr node);

// The instance id of the World2D or World3D of a node in the tree.
uint64_t gd_space_of(const gd_mirror *mirror, GDExtensionObjectPtr node);

// The entry that has a node's shapes, which for a body's shape is the body's. With `makes`, any
// other node that has a place in the tree gets one. Null if there is none.
gd_entry *gd_entry_for(gd_mirror *mirror, GDExtensionObjectPtr node, bool makes);

// Has an object's `changed` make the entry stale, in place of any other's. It may be null.
void gd_follow_changes(gd_entry *entry, GDExtensionObjectPtr object);

void gd_visit_subtree(gd_mirror *mirror, GDExtensionObjectPtr node,
                      void (*visit)(gd_mirror *mirror, GDExtensionObjectPtr node));

// Has a node's entry, and those of all under it, read again.
void gd_mark_stale(gd_mirror *mirror, GDExtensionObjectPtr node);

// notes.c

// Null without memory.
gd_note *gd_note_for(gd_mirror *mirror, uint64_t node);
void gd_release_notes(gd_mirror *mirror);

// A number that has not been used for as long as can be, or 0 if none is free.
uint32_t gd_take_group(gd_mirror *mirror);
void gd_give_back_group(gd_mirror *mirror, uint32_t group);

// The group of the shooter or the body that a node is part of, or 0.
uint32_t gd_group_over(gd_mirror *mirror, GDExtensionObjectPtr node);

// Gives an entry and its sources what the notes on them and on their ancestors say.
void gd_apply_notes(gd_mirror *mirror, gd_entry *entry);

// `material` may be null.
arc_status gd_set_material(gd_mirror *mirror, GDExtensionObjectPtr node,
                           const arc_material *material);
void gd_restore_materials(gd_mirror *mirror);

// sources.c

// Takes over the caller's use of the shape, which may be null.
void gd_find_source(gd_mirror *mirror, gd_source source);

// Reads an entry's sources. Those that it had before keep their fits.
void gd_read_sources(gd_mirror *mirror, gd_entry *entry);
void gd_drop_sources(gd_mirror *mirror, gd_entry *entry);

// Keeps a copy of the bytes in `content`, and returns whether they differ from those that were
// there.
bool gd_swap_content(gd_entry *entry, const void *bytes, uint32_t size);

// layers.c

// Those of its node's layers that put an entry in the scene.
uint32_t gd_masked_layers(const gd_mirror *mirror, const gd_entry *entry, uint32_t layers);

// The layers on which a source has colliders.
uint32_t gd_layers_for(gd_mirror *mirror, gd_entry *entry, const gd_source *source);

// These return whether the layers of the sparing entries may have changed.
bool gd_update_interests(gd_mirror *mirror);
bool gd_add_query_mask(gd_mirror *mirror, uint32_t mask);

// fitting.c

// Makes the scene agree with an entry's sources. `travel` is its origin's since the last fit.
void gd_fit_entry(gd_mirror *mirror, gd_entry *entry, arc_vec3 travel, bool jumps);
void gd_release_fit(gd_mirror *mirror, gd_fit *fit);
void gd_free_orphans(gd_mirror *mirror);

// sync.c

void gd_sync(gd_mirror *mirror);
void gd_sync_entry(gd_mirror *mirror, gd_entry *entry);
void gd_sync_for_step(gd_mirror *mirror);

// Makes sure that a query for these layers finds all that is on them.
void gd_sync_for_query(gd_mirror *mirror, uint32_t mask);

// Its next move is not swept.
void gd_jump(const gd_mirror *mirror, gd_entry *entry);

// resets.c

void gd_register_watcher(bool on);

// Gives each mirrored entry a watcher, if the tree interpolates.
void gd_place_watchers(gd_mirror *mirror);
void gd_dismiss_watcher(gd_entry *entry);

// naming.c

// The collider of a shape node, or of the largest shape of the entry's own node; or 0. `entry` may
// be null.
arc_id gd_main_collider(const gd_mirror *mirror, const gd_entry *entry, GDExtensionObjectPtr node);

// The same for any node in the tree, which gets a collider on no layer if it has none.
arc_id gd_collider_of(gd_mirror *mirror, GDExtensionObjectPtr node);

// The number that ignores a node and its hit boxes.
uint32_t gd_group_of(gd_mirror *mirror, GDExtensionObjectPtr node);

#endif
