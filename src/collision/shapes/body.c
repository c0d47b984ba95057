#include "collision/shapes/body.h"

#include "base/fault.h"
#include "collision/scene.h"
#include "collision/shapes/geometry.h"

static const arc_collider default_collider = {
    .size = sizeof(arc_collider),
    .shape = ARC_SHAPE_SPHERE,
    .rotation = {0, 0, 0, 1},
    .radius = 0.5f,
    .half_extents = {0.5f, 0.5f, 0.5f},
    .a = {0, -0.5f, 0},
    .b = {0, 0.5f, 0},
    .normal = {0, 1, 0},
};

arc_status arc_collider_init(arc_collider *collider, uint32_t size) {
    return arc_options_init(collider, size, &default_collider);
}

static arc_fault fault_of_shape(const arc_collider *collider) {
    const arc_shape shape = collider->shape;
    ARC_REQUIRE_FIELD(shape, (uint32_t)shape <= ARC_SHAPE_CYLINDER, ARC_UNKNOWN_OPTION);
    if (shape == ARC_SHAPE_BOX || shape == ARC_SHAPE_CYLINDER) {
        ARC_TRY_FIELD(half_extents, arc_check_extents(collider->half_extents));
    } else if (shape == ARC_SHAPE_CAPSULE) {
        ARC_TRY_FIELD(a, arc_check_vector(collider->a));
        ARC_TRY_FIELD(b, arc_check_vector(collider->b));
    } else if (shape == ARC_SHAPE_PLANE) {
        ARC_TRY_FIELD(normal, arc_check_direction(collider->normal));
    }
    if (shape == ARC_SHAPE_SPHERE || shape == ARC_SHAPE_CAPSULE || shape == ARC_SHAPE_CYLINDER) {
        ARC_TRY_FIELD(radius, arc_check_not_negative(collider->radius, ARC_NEGATIVE_RADIUS));
    }
    return ARC_NO_FAULT;
}

static arc_fault fault_of_collider(const void *given) {
    const arc_collider *collider = given;
    ARC_TRY_FIELDS(fault_of_shape(collider));
    ARC_TRY_FIELD(position, arc_check_vector(collider->position));
    ARC_TRY_FIELD(rotation, arc_check_rotation(collider->rotation));
    ARC_REQUIRE_FIELD(layer, collider->layer < ARC_LAYER_COUNT || collider->layer == ARC_NO_LAYER,
                      ARC_OUT_OF_RANGE);
    ARC_REQUIRE_FIELD(group, collider->group <= ARC_MAX_GROUP, ARC_UNKNOWN_GROUP);
    ARC_REQUIRE_FIELD(material, collider->material <= ARC_MAX_MATERIALS, ARC_UNKNOWN_MATERIAL);
    ARC_REQUIRE_FIELD(one_way, collider->one_way <= 1, ARC_OUT_OF_RANGE);
    ARC_REQUIRE_FIELD(scenery, collider->scenery <= 1, ARC_OUT_OF_RANGE);
    return ARC_NO_FAULT;
}

const char *arc_collider_bad_field(const arc_collider *options) {
    return arc_find_fault(options, &default_collider, 0, fault_of_collider).field;
}

static arc_status read_body_shape(const arc_collider *collider, const arc_scene *scene,
                                  arc_body *body) {
    switch (collider->shape) {
    case ARC_SHAPE_SPHERE:
        body->radius = collider->radius;
        return ARC_OK;
    case ARC_SHAPE_BOX:
        body->a = collider->half_extents;
        return ARC_OK;
    case ARC_SHAPE_CAPSULE:
        body->radius = collider->radius;
        body->a = collider->a;
        body->b = collider->b;
        return ARC_OK;
    case ARC_SHAPE_PLANE:
        body->a = collider->normal;
        return ARC_OK;
    case ARC_SHAPE_CYLINDER:
        body->a = (arc_vec3){collider->radius, collider->half_extents.y, collider->radius};
        return scene->dimensions == 3 ? ARC_OK : ARC_WRONG_DIMENSIONS;
    default:
        body->geometry = arc_scene_find_geometry(scene, collider->geometry);
        return body->geometry ? ARC_OK : ARC_MISSING_DATA;
    }
}

arc_status arc_check_pose(const arc_pose *pose, uint32_t dimensions) {
    ARC_TRY(arc_check_vector(pose->position));
    ARC_TRY(arc_check_rotation(pose->rotation));
    const bool tilted = pose->rotation.x != 0 || pose->rotation.y != 0;
    return dimensions == 2 && tilted ? ARC_WRONG_DIMENSIONS : ARC_OK;
}

bool arc_are_copies(const arc_body *body, const arc_body *other) {
    return (arc_group_of(body) || body == other) && body->tags == other->tags &&
           body->traits == other->traits && body->geometry == other->geometry &&
           body->radius == other->radius && arc_same_position(body->a, other->a) &&
           arc_same_position(body->b, other->b) &&
           arc_same_position(body->position, other->position) &&
           arc_same_rotation(&body->rotation, &other->rotation);
}

// Neither the axis nor the angle depends on the rotations' lengths, so those are left as they are.
void arc_body_measure_turn(arc_body *body) {
    if (body->turning) {
        const arc_quat to = body->rotation;
        const arc_quat from = body->start.rotation;
        const dquat turn = dq_multiply((dquat){{to.x, to.y, to.z}, to.w},
                                       dq_inverse((dquat){{from.x, from.y, from.z}, from.w}));
        const double sine = dv_length(turn.axis);
        body->turn_axis =
            sine > 0 ? dv_scale(turn.axis, (turn.w < 0 ? -1 : 1) / sine) : (dvec){0, 0, 1};
        body->turn_angle = 2 * arc_atan2(sine, arc_abs(turn.w));
    }
}

void arc_body_place(arc_body *body, const arc_pose *start, const arc_pose *end) {
    arc_body_set_poses(body, start, end);
    arc_body_measure_turn(body);
}

dquat arc_body_rotation_at(const arc_body *body, double moment) {
    if (!body->turning || moment >= 1) {
        return dq_widen(body->rotation);
    }
    const dquat start = dq_widen(body->start.rotation);
    return moment > 0 ? dq_multiply(dq_about(body->turn_axis, body->turn_angle * moment), start)
                      : start;
}

static uint32_t traits_of_geometry(const arc_stored_geometry *geometry) {
    enum {
        SURFACE = ARC_TRAIT_PARTS | ARC_TRAIT_THIN
    };
    static const uint8_t of_type[] = {[ARC_GEOMETRY_POLYGON] = ARC_PRIMITIVE_POLYGON,
                                      [ARC_GEOMETRY_CHAIN] = SURFACE | ARC_PRIMITIVE_SEGMENT,
                                      [ARC_GEOMETRY_LOOP] = SURFACE | ARC_PRIMITIVE_SEGMENT,
                                      [ARC_GEOMETRY_TILES] = ARC_TRAIT_PARTS | ARC_PRIMITIVE_BOX,
                                      [ARC_GEOMETRY_HEIGHTFIELD] = SURFACE | ARC_PRIMITIVE_TRIANGLE,
                                      [ARC_GEOMETRY_MESH] = SURFACE | ARC_PRIMITIVE_TRIANGLE,
                                      [ARC_GEOMETRY_HULL] = ARC_PRIMITIVE_POLYGON};
    return of_type[geometry->type] | (geometry->winding ? ARC_TRAIT_SOLID_MESH : 0) |
           (geometry->highest_material ? ARC_TRAIT_MATERIAL : 0);
}

static uint32_t traits_of_shape(const arc_body *body, uint32_t dimensions) {
    _Static_assert(ARC_SHAPE_SPHERE == (unsigned)ARC_PRIMITIVE_POINT &&
                       ARC_SHAPE_BOX == (unsigned)ARC_PRIMITIVE_BOX &&
                       ARC_SHAPE_CAPSULE == (unsigned)ARC_PRIMITIVE_SEGMENT &&
                       ARC_SHAPE_PLANE == (unsigned)ARC_PRIMITIVE_PLANE &&
                       ARC_SHAPE_CYLINDER == (unsigned)ARC_PRIMITIVE_CYLINDER,
                   "a simple shape's number is its primitive's");
    const bool fills_extents = body->shape != ARC_SHAPE_CAPSULE && body->a.x > 0 && body->a.y > 0 &&
                               (body->a.z > 0 || dimensions == 2);
    return body->shape |
           (body->radius > 0 || body->shape == ARC_SHAPE_PLANE || fills_extents ? 0
                                                                                : ARC_TRAIT_THIN);
}

arc_status arc_body_from_collider(const arc_collider *given, const arc_scene *scene,
                                  arc_body *body) {
    arc_collider collider;
    ARC_TRY(arc_options_read(&collider, given, &default_collider));
    const bool has_layer = collider.layer != ARC_NO_LAYER;
    *body = (arc_body){.user = collider.user,
                       .shape = (uint8_t)collider.shape,
                       .layer = has_layer ? (uint8_t)collider.layer : 0,
                       .tags = collider.group | (has_layer ? 0 : ARC_TAG_NO_LAYER) |
                               collider.scenery * ARC_TAG_SCENERY |
                               collider.material << ARC_MATERIAL_SHIFT};
    arc_vec3 *const vectors[] = {&collider.position, &collider.half_extents, &collider.a,
                                 &collider.b, &collider.normal};
    for (size_t i = 0; i < ARC_COUNT_OF(vectors); i++) {
        *vectors[i] = arc_flatten(*vectors[i], scene->dimensions);
    }
    const arc_pose pose = {collider.position, collider.rotation};
    ARC_TRY(fault_of_collider(&collider).status);
    ARC_TRY(read_body_shape(&collider, scene, body));
    ARC_TRY(arc_check_pose(&pose, scene->dimensions));
    arc_body_place(body, NULL, &pose);
    const uint32_t traits = body->geometry ? traits_of_geometry(body->geometry)
                                           : traits_of_shape(body, scene->dimensions);
    body->traits = (uint8_t)(traits | (collider.material ? ARC_TRAIT_MATERIAL : 0) |
                             (collider.one_way ? ARC_TRAIT_ONE_WAY : 0));
    if (body->geometry) {
        body->extent = arc_geometry_extent(body->geometry);
    } else if (body->shape != ARC_SHAPE_PLANE) {
        const double core = arc_max(dv_length(dv_widen(body->a)), dv_length(dv_widen(body->b)));
        body->extent = (float)(core + (double)body->radius);
    }
    return ARC_OK;
}
