// Reading colliders and their tiles back.
#include "base/check.h"
#include "collision/scene.h"
#include "collision/shapes/geometry.h"

static void describe_body_shape(const arc_body *body, arc_collider *collider) {
    switch (body->shape) {
    case ARC_SHAPE_SPHERE:
        collider->radius = body->radius;
        break;
    case ARC_SHAPE_BOX:
        collider->half_extents = body->a;
        break;
    case ARC_SHAPE_CAPSULE:
        collider->radius = body->radius;
        collider->a = body->a;
        collider->b = body->b;
        break;
    case ARC_SHAPE_PLANE:
        collider->normal = body->a;
        break;
    case ARC_SHAPE_CYLINDER:
        collider->radius = body->a.x;
        collider->half_extents.y = body->a.y;
        break;
    default:
        collider->geometry = body->geometry->name;
    }
}

arc_status arc_scene_read(const arc_scene *scene, arc_id id, arc_collider *collider) {
    arc_collider whole;
    arc_collider_init(&whole, sizeof whole);
    ARC_TRY(scene ? arc_options_check(collider, &whole) : ARC_NULL_POINTER);
    const arc_body *body = arc_scene_find(scene, id);
    if (!body) {
        return ARC_STALE_ID;
    }
    whole.shape = body->shape;
    whole.user = body->user;
    whole.layer = arc_layer_of(body);
    whole.group = arc_group_of(body);
    whole.material = arc_own_material_of(body);
    whole.one_way = (body->traits & ARC_TRAIT_ONE_WAY) != 0;
    whole.scenery = arc_is_scenery(body);
    whole.position = body->position;
    whole.rotation = body->rotation;
    describe_body_shape(body, &whole);
    arc_options_write(collider, &whole);
    return ARC_OK;
}

arc_status arc_scene_list(const arc_scene *scene, arc_id *ids, uint32_t capacity, uint32_t *count) {
    if (!scene || !count || (capacity && !ids)) {
        return ARC_NULL_POINTER;
    }
    *count = scene->body_count;
    if (scene->body_count > capacity) {
        return ARC_BUFFER_TOO_SMALL;
    }
    for (uint32_t slot = 0, listed = 0; listed < scene->body_count; slot++) {
        if (scene->bodies[slot].id) {
            ids[listed++] = scene->bodies[slot].id;
        }
    }
    return ARC_OK;
}

arc_status arc_scene_read_tiles(const arc_scene *scene, arc_id collider, arc_tile *tiles,
                                uint32_t count) {
    if (!scene || (count && !tiles)) {
        return ARC_NULL_POINTER;
    }
    const arc_body *body = arc_scene_find(scene, collider);
    if (!body) {
        return ARC_STALE_ID;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!arc_body_has_cell(body, &tiles[i])) {
            return ARC_OUT_OF_RANGE;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = tiles[i].column + tiles[i].row * body->geometry->columns;
        tiles[i].solid = body->tiles[cell / 32] >> cell % 32 & 1;
    }
    return ARC_OK;
}
