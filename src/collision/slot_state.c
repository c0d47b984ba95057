#include "collision/slot_state.h"

#include "base/check.h"
#include "collision/heights_state.h"
#include "collision/materials.h"
#include "collision/moves.h"

// A slot's first word holds its generation, and then its shape and layer, or this.
#define FREE_SLOT UINT32_MAX

// From version 2 on, a body has its material and its group in what were spare bits, and these.
#define SAVED_ONE_WAY 0x1000000u
#define SAVED_SCENERY 0x2000000u
#define SAVED_NO_LAYER 0xffu // in place of a layer

// From version 2 on, a word of these flags follows the poses. The first has its motion follow too.
#define FIRST_WITH_LAST_MOTION 2u
#define SAVED_WAS_MOVING 1u
#define SAVED_APPEARED 2u
#define SAVED_EDITED 4u // its edited heights follow

static void put_pose(arc_writer *writer, arc_vec3 position, arc_quat rotation) {
    arc_put_row(writer, position, 0);
    arc_put_row(writer, (arc_vec3){rotation.x, rotation.y, rotation.z}, rotation.w);
}

static arc_pose get_pose(arc_reader *reader) {
    arc_pose pose;
    arc_get_row(reader, &pose.position);
    arc_get_floats(reader, &pose.rotation.x, &pose.rotation.y);
    arc_get_floats(reader, &pose.rotation.z, &pose.rotation.w);
    return pose;
}

// These two are all that a body's words say about it, apart from its tail.
#define SAVED_SHAPE_BYTES 56u
#define SAVED_BODY_BYTES (SAVED_SHAPE_BYTES + 64u)

static void put_body_shape(arc_writer *writer, const arc_body *body) {
    arc_put_pair(writer, body->generation,
                 body->shape | arc_own_material_of(body) << 8 |
                     (arc_layer_of(body) & SAVED_NO_LAYER) << 16 |
                     (body->traits & ARC_TRAIT_ONE_WAY ? SAVED_ONE_WAY : 0) |
                     arc_is_scenery(body) * SAVED_SCENERY);
    arc_put_user(writer, body->user);
    arc_put(writer, body->geometry ? body->geometry->name : 0);
    arc_put_row(writer, body->a, body->radius);
    arc_put_floats(writer, body->b.x, body->b.y);
    arc_put_pair(writer, arc_float_bits(body->b.z), arc_group_of(body));
}

static void put_body_poses(arc_writer *writer, const arc_body *body) {
    put_pose(writer, body->position, body->rotation);
    put_pose(writer, body->start.position, body->start.rotation);
}

// What follows a body's poses.
static void put_body_tail(arc_writer *writer, const arc_body *body) {
    const bool is_edited = body->geometry && body->geometry->edit_count;
    arc_put(writer, (body->was_moving ? SAVED_WAS_MOVING : 0) |
                        (body->dirty & ARC_DIRTY_APPEARED ? SAVED_APPEARED : 0) |
                        (is_edited ? SAVED_EDITED : 0));
    if (body->was_moving) {
        arc_put_row(writer, body->last_velocity, 0);
        arc_put_row(writer, body->last_spin, 0);
    }
    if (is_edited) {
        arc_put_edited_heights(writer, body->geometry);
    }
    const uint32_t words = arc_tile_words(body->geometry);
    for (uint32_t i = 0; i < words; i += 2) {
        arc_put_pair(writer, body->tiles[i], i + 1 < words ? body->tiles[i + 1] : 0);
    }
}

static uint64_t get_body_flags(arc_reader *reader) {
    return reader->version >= FIRST_WITH_LAST_MOTION ? arc_get(reader) : 0;
}

// False if no scene would have written it.
static bool get_last_motion(arc_reader *reader, uint64_t flags, uint32_t dimensions,
                            arc_body *body) {
    if (flags > (SAVED_WAS_MOVING | SAVED_APPEARED | SAVED_EDITED)) {
        return false;
    }
    body->was_moving = flags & SAVED_WAS_MOVING;
    arc_set_appeared(body, flags & SAVED_APPEARED);
    if (!body->was_moving) {
        return true;
    }
    arc_get_lone_vector(reader, &body->last_velocity);
    arc_get_lone_vector(reader, &body->last_spin);
    const bool flat =
        body->last_velocity.z == 0 && body->last_spin.x == 0 && body->last_spin.y == 0;
    return arc_check_vector(body->last_velocity) == ARC_OK &&
           arc_check_vector(body->last_spin) == ARC_OK && (flat || dimensions == 3);
}

void arc_put_slot(arc_writer *writer, const arc_body *body) {
    if (!body->id) {
        arc_put_pair(writer, body->generation, FREE_SLOT);
        return;
    }
    put_body_shape(writer, body);
    put_body_poses(writer, body);
    put_body_tail(writer, body);
}

// Reads a slot up to its last motion. A free one comes back with id 0, and any other with id 1.
static arc_status get_body(const arc_scene *scene, arc_reader *reader, arc_body *body) {
    uint32_t generation;
    uint32_t sort;
    arc_get_pair(reader, &generation, &sort);
    *body = (arc_body){.generation = generation};
    if (sort == FREE_SLOT) {
        return ARC_OK;
    }
    arc_collider collider = {.size = sizeof collider,
                             .shape = (arc_shape)(sort & 0xff),
                             .material = sort >> 8 & 0xff,
                             .layer = sort >> 16 & 0xff,
                             .one_way = sort / SAVED_ONE_WAY & 1,
                             .scenery = sort / SAVED_SCENERY};
    collider.layer = collider.layer == SAVED_NO_LAYER ? ARC_NO_LAYER : collider.layer;
    collider.user = arc_get(reader);
    collider.geometry = arc_get(reader);
    collider.radius = arc_get_row(reader, &collider.a);
    uint32_t last_bits;
    arc_get_floats(reader, &collider.b.x, &collider.b.y);
    arc_get_pair(reader, &last_bits, &collider.group);
    collider.b.z = arc_float_from_bits(last_bits);
    collider.half_extents = collider.normal = collider.a;
    collider.radius = collider.shape == ARC_SHAPE_CYLINDER ? collider.a.x : collider.radius;
    const arc_pose end = get_pose(reader);
    arc_pose start = get_pose(reader);
    start.position = arc_flatten(start.position, scene->dimensions);
    collider.position = end.position;
    collider.rotation = end.rotation;

    const arc_status status = arc_body_from_collider(&collider, scene, body);
    if (status != ARC_OK || reader->spoiled || generation == 0 ||
        arc_check_pose(&start, scene->dimensions) != ARC_OK) {
        return status == ARC_MISSING_DATA ? status : ARC_CORRUPT;
    }
    arc_body_place(body, &start, &(arc_pose){body->position, body->rotation});
    body->generation = generation;
    body->id = 1;
    return ARC_OK;
}

typedef enum body_likeness {
    BODY_DIFFERS,
    BODY_HAS_MOVED,
    BODY_IS_THE_SAME
} body_likeness;

// Compares a body with the one that `reader` is about to read.
static body_likeness compare_body(const arc_body *body, const arc_reader *reader) {
    if (!body->id || reader->left < SAVED_BODY_BYTES) {
        return BODY_DIFFERS;
    }
    uint8_t bytes[SAVED_BODY_BYTES];
    arc_writer writer = {.bytes = bytes};
    put_body_shape(&writer, body);
    put_body_poses(&writer, body);
    if (arc_same_words(bytes, reader->bytes, SAVED_BODY_BYTES)) {
        return BODY_IS_THE_SAME;
    }
    return arc_same_words(bytes, reader->bytes, SAVED_SHAPE_BYTES) ? BODY_HAS_MOVED : BODY_DIFFERS;
}

// The bits after the last cell are 0.
static arc_status check_saved_tail(const arc_scene *scene, const arc_stored_geometry *geometry,
                                   uint64_t flags, arc_reader *reader) {
    arc_body motion;
    motion.dirty = 0;
    if (!get_last_motion(reader, flags, scene->dimensions, &motion) ||
        (flags & SAVED_EDITED && !arc_check_edited_heights(reader, geometry))) {
        return ARC_CORRUPT;
    }
    if (!arc_tile_words(geometry)) {
        return ARC_OK;
    }
    const uint32_t last = geometry->part_count - 1;
    arc_skip(reader, (uint64_t)(last / 64) * 8);
    return arc_get(reader) >> last % 64 > 1 || reader->spoiled ? ARC_CORRUPT : ARC_OK;
}

arc_status arc_check_slot(const arc_scene *scene, uint32_t slot, arc_reader *reader,
                          arc_slot_needs *saved) {
    const arc_reader start = *reader;
    const body_likeness likeness =
        slot < scene->slot_count ? compare_body(&scene->bodies[slot], reader) : BODY_DIFFERS;
    arc_body read;
    const arc_body *body = likeness == BODY_IS_THE_SAME ? &scene->bodies[slot] : &read;
    if (likeness == BODY_IS_THE_SAME) {
        arc_skip(reader, SAVED_BODY_BYTES);
    } else {
        ARC_TRY(get_body(scene, reader, &read));
    }
    if (!body->id) {
        return ARC_OK;
    }

    // What would be saved differently, such as a box with a radius, was not written by a scene.
    if ((body == &read && compare_body(body, &start) != BODY_IS_THE_SAME) ||
        !arc_knows_materials_of(body, saved->material_count)) {
        return ARC_CORRUPT;
    }
    saved->any_grouped |= arc_group_of(body) != 0;
    const uint64_t flags = get_body_flags(reader);
    ARC_TRY(check_saved_tail(scene, body->geometry, flags, reader));
    if (flags & SAVED_EDITED &&
        (likeness == BODY_DIFFERS || !arc_own_heights_of(&scene->bodies[slot]))) {
        return arc_spare_tiles_add_bytes(saved->spare, &scene->allocator,
                                         arc_own_heights_size(body->geometry));
    }
    return likeness == BODY_DIFFERS
               ? arc_spare_tiles_add(saved->spare, &scene->allocator, body->geometry)
               : ARC_OK;
}

static void restore_tiles(arc_scene *scene, uint32_t slot, arc_reader *reader, bool fresh) {
    uint32_t *tiles = scene->bodies[slot].tiles;
    const uint32_t words = arc_tile_words(scene->bodies[slot].geometry);
    uint32_t gained = 0;
    uint32_t pair[2] = {0, 0};
    for (uint32_t i = 0; i < words; i++) {
        if (i % 2 == 0) {
            arc_get_pair(reader, &pair[0], &pair[1]);
        }
        gained |= fresh ? 0 : pair[i % 2] & ~tiles[i];
        tiles[i] = pair[i % 2];
    }
    if (gained) {
        arc_scene_note_change(scene, slot);
    }
}

static void restore_body_tail(arc_scene *scene, uint32_t slot, arc_reader *reader, bool fresh,
                              arc_spare_tiles *spare) {
    arc_body *body = &scene->bodies[slot];
    const uint64_t flags = get_body_flags(reader);
    get_last_motion(reader, flags, scene->dimensions, body);
    if (flags & SAVED_EDITED && !arc_own_heights_of(body) && spare->first) {
        arc_give_own_heights(body, arc_spare_tiles_take(spare));
    }
    if (arc_own_heights_of(body)) {
        arc_restore_edited_heights(flags & SAVED_EDITED ? reader : NULL, scene, slot);
    }
    restore_tiles(scene, slot, reader, fresh);
}

static void replace_body(arc_scene *scene, uint32_t slot, arc_body *body, arc_spare_tiles *spare) {
    if (scene->bodies[slot].id) {
        arc_scene_empty_slot(scene, slot);
    }
    if (body->id) {
        body->tiles =
            arc_tile_words(body->geometry) && spare->first ? arc_spare_tiles_take(spare) : NULL;
        arc_scene_fill_slot(scene, slot, body);
    }
    scene->bodies[slot].generation = body->generation;
}

void arc_restore_slot(arc_scene *scene, uint32_t slot, arc_reader *reader, arc_spare_tiles *spare) {
    const body_likeness likeness = compare_body(&scene->bodies[slot], reader);
    arc_body body;
    if (likeness == BODY_IS_THE_SAME) {
        arc_skip(reader, SAVED_BODY_BYTES);
    } else if (likeness == BODY_HAS_MOVED) {
        get_body(scene, reader, &body);
        arc_scene_place_body(scene, slot, &body.start, &(arc_pose){body.position, body.rotation});
    } else {
        get_body(scene, reader, &body);
        replace_body(scene, slot, &body, spare);
    }
    if (scene->bodies[slot].id) {
        restore_body_tail(scene, slot, reader, likeness == BODY_DIFFERS, spare);
    }
    if (scene->bodies[slot].was_moving || scene->bodies[slot].dirty & ARC_DIRTY_APPEARED) {
        arc_scene_note_change(scene, slot);
    }
}

void arc_restore_unused_slot(arc_scene *scene, uint32_t slot) {
    replace_body(scene, slot, &(arc_body){0}, &(arc_spare_tiles){0});
}
