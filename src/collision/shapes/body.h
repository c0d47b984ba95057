// A collider as the scene stores it.
#ifndef ARC_COLLISION_BODY_H
#define ARC_COLLISION_BODY_H

#include "arcshot/scene.h"
#include "base/vector.h"

// A collider's id is its slot's generation above its slot.
#define ARC_SLOT_BITS 20
#define ARC_NO_SLOT UINT32_MAX

// Stands for all of a collider's parts.
#define ARC_EVERY_PART UINT32_MAX

typedef struct arc_pose {
    arc_vec3 position;
    arc_quat rotation;
} arc_pose;

// What a contact with a still sphere or box needs is in the first cache line.
typedef struct arc_body {
    _Alignas(64) arc_id id; // 0 while the slot is free
    uint64_t user;
    arc_vec3 position;
    float radius;
    arc_vec3 a; // a box's or a cylinder's half extents, a plane's normal, or a capsule's first end
    float extent; // no point of it is further than this from `position`; 0 for a plane
    uint8_t shape;
    uint8_t layer;
    bool rotated;
    bool moving;     // the next step carries it here from `start`
    bool turning;    // and turns it on the way
    bool was_moving; // in the last step
    uint8_t dirty;   // the scene's arc_dirty_flag bits
    uint8_t traits;  // its primitives' arc_primitive_type, and the bits below
    uint32_t generation;
    uint32_t tags; // its group, then the ARC_TAG bits, and above those its material

    arc_pose start;
    arc_vec3 b; // a capsule's second end
    arc_quat rotation;
    const struct arc_stored_geometry *geometry;

    dvec turn_axis; // while `turning`, with length 1
    double turn_angle;
    arc_vec3 last_velocity, last_spin; // per second of the last step, if `was_moving`
    uint32_t *tiles;                   // a tile map's own cells, a bit for each
} arc_body;

#define ARC_TRAIT_PRIMITIVE 7u
#define ARC_TRAIT_PARTS 8u     // it has more than one
#define ARC_TRAIT_THIN 16u     // it is a surface with nothing behind it
#define ARC_TRAIT_MATERIAL 32u // it has one, or its parts have
#define ARC_TRAIT_ONE_WAY 64u
#define ARC_TRAIT_SOLID_MESH 128u // what lies within its thin surface is part of it

#define ARC_TAG_NO_LAYER (ARC_MAX_GROUP + 1) // its `layer` is then 0, and means nothing
#define ARC_TAG_SCENERY (2 * ARC_TAG_NO_LAYER)
#define ARC_MATERIAL_SHIFT 24

ARC_INLINE uint32_t arc_layer_of(const arc_body *body) {
    return body->tags & ARC_TAG_NO_LAYER ? ARC_NO_LAYER : body->layer;
}

// Whether it is on one of `layers`.
ARC_INLINE bool arc_is_on(const arc_body *body, uint32_t layers) {
    return layers >> body->layer & 1 && !(body->tags & ARC_TAG_NO_LAYER);
}

ARC_INLINE uint32_t arc_group_of(const arc_body *body) { return body->tags & ARC_MAX_GROUP; }

ARC_INLINE bool arc_is_scenery(const arc_body *body) { return body->tags & ARC_TAG_SCENERY; }

// Whether they are one body, or two of a group that differ only in their layers and users.
bool arc_are_copies(const arc_body *body, const arc_body *other);

ARC_INLINE uint32_t arc_own_material_of(const arc_body *body) {
    return body->tags >> ARC_MATERIAL_SHIFT;
}

// Whether `name`, which may be 0, is its id or its group's number.
ARC_INLINE bool arc_body_answers_to(const arc_body *body, arc_id name) {
    return name && (body->id == name || arc_group_of(body) == name);
}

// Checks the caller's collider and fills in everything about its shape and pose.
arc_status arc_body_from_collider(const arc_collider *given, const arc_scene *scene,
                                  arc_body *body);

arc_status arc_check_pose(const arc_pose *pose, uint32_t dimensions);

ARC_INLINE bool arc_same_position(arc_vec3 p, arc_vec3 q) {
    return p.x == q.x && p.y == q.y && p.z == q.z;
}

ARC_INLINE bool arc_same_rotation(const arc_quat *q, const arc_quat *r) {
    return q->x == r->x && q->y == r->y && q->z == r->z && q->w == r->w;
}

// A copy for measuring its shape, which a sweep meets from any side.
ARC_INLINE arc_body arc_two_sided(const arc_body *body) {
    arc_body copy = *body;
    copy.traits &= (uint8_t)~ARC_TRAIT_ONE_WAY;
    return copy;
}

// Puts the body at `end`, to be carried there from `start` unless that is null.
void arc_body_place(arc_body *body, const arc_pose *start, const arc_pose *end);

ARC_INLINE void arc_body_set_rotation(arc_body *body, const arc_quat *r) {
    body->rotation = *r;
    body->turning = !arc_same_rotation(&body->start.rotation, r);
    body->rotated = r->x != 0 || r->y != 0 || r->z != 0;
}

// The two halves of arc_body_place. The body's bounds need only the first.
ARC_INLINE void arc_body_set_poses(arc_body *body, const arc_pose *start, const arc_pose *end) {
    body->start = start ? *start : *end;
    body->position = end->position;
    arc_body_set_rotation(body, &end->rotation);
    body->moving = body->turning || !arc_same_position(body->start.position, end->position);
}
void arc_body_measure_turn(arc_body *body);

// How far its centre goes in the whole step.
ARC_INLINE dvec arc_body_travel(const arc_body *body) {
    return dv_sub(dv_widen(body->position), dv_widen(body->start.position));
}

// Its turn in the whole step, as an axis times an angle.
ARC_INLINE dvec arc_body_turn(const arc_body *body) {
    return body->turning ? dv_scale(body->turn_axis, body->turn_angle) : dv_zero();
}

// A `moment` is a fraction of the step: 0 at `start`, and 1 where the body now stands.
ARC_INLINE dvec arc_body_centre_at(const arc_body *body, double moment) {
    const dvec end = dv_widen(body->position);
    return body->moving ? dv_add_scaled(end, arc_body_travel(body), moment - 1) : end;
}

dquat arc_body_rotation_at(const arc_body *body, double moment);

// Whether its frame at `moment` is turned from the scene's. A sphere's never matters.
ARC_INLINE bool arc_body_is_rotated_at(const arc_body *body, double moment) {
    return (body->rotated || (body->turning && moment < 1)) && body->shape != ARC_SHAPE_SPHERE;
}

ARC_INLINE uint32_t arc_slot_of(arc_id id) { return (uint32_t)id & (ARC_MAX_COLLIDERS - 1); }

// The scale of the rounding in anything computed from the body.
ARC_INLINE double arc_body_magnitude(const arc_body *body) {
    return dv_largest(dv_widen(body->position)) + (double)body->extent;
}

#endif
