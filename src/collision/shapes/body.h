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

// What a plain contact needs is in the first cache line.
typedef struct arc_body {
    _Alignas(64) arc_id id; // 0 while the slot is free
    uint64_t user;
    arc_vec3 position; // the kernels fetch these eight floats as two rows
    float radius;
    arc_vec3 a;   // a box's half extents, a plane's normal, or a capsule's first end
    float extent; // no point of it is further than this from `position`; 0 for a plane
    uint8_t shape;
    uint8_t layer;
    bool rotated;
    bool moving;  // the next step carries it here from `start`
    bool turning; // and turns it on the way

    bool listed; // in the scene's list of changes
    uint32_t generation;
    uint32_t leaf; // in the scene's tree, or for a plane its place in the list of planes

    arc_vec3 b; // a capsule's second end
    arc_quat rotation;
    arc_pose start;
    const struct arc_stored_geometry *geometry;
    uint32_t *tiles; // a tile map's own cells, a bit for each
} arc_body;

// Checks the caller's collider and fills in everything about its shape and place.
arc_status arc_body_from_collider(const arc_collider *given, const arc_scene *scene,
                                  arc_body *body);

arc_status arc_check_pose(const arc_pose *pose, uint32_t dimensions);

ARC_INLINE bool arc_same_pose(const arc_pose *a, const arc_pose *b) {
    const arc_quat q = a->rotation;
    const arc_quat r = b->rotation;
    return a->position.x == b->position.x && a->position.y == b->position.y &&
           a->position.z == b->position.z && q.x == r.x && q.y == r.y && q.z == r.z && q.w == r.w;
}

// Puts the body at `end`, to be carried there from `start` unless that is null.
void arc_body_place(arc_body *body, const arc_pose *start, const arc_pose *end);

// How a body moves over a whole step.
typedef struct arc_body_motion {
    dvec travel;
    dvec axis; // of its turn, with length 1
    double angle;
} arc_body_motion;

arc_body_motion arc_motion_of_body(const arc_body *body);

// A `moment` is a fraction of the step: 0 at `start`, and 1 where the body now stands.
ARC_INLINE dvec arc_body_centre_at(const arc_body *body, const arc_body_motion *motion,
                                   double moment) {
    return dv_add_scaled(dv_widen(body->position), motion->travel, moment - 1);
}

ARC_INLINE dquat arc_body_rotation_at(const arc_body *body, const arc_body_motion *motion,
                                      double moment) {
    const dquat end = dq_widen(body->rotation);
    return body->turning && moment < 1
               ? dq_multiply(dq_about(motion->axis, motion->angle * (moment - 1)), end)
               : end;
}

// A sphere, an upright box or a plane, standing still.
ARC_INLINE bool arc_is_plain(const arc_body *body) {
    return !body->moving && !body->rotated && body->shape != ARC_SHAPE_CAPSULE &&
           body->shape != ARC_SHAPE_GEOMETRY;
}

ARC_INLINE uint32_t arc_slot_of(arc_id id) { return (uint32_t)id & (ARC_MAX_COLLIDERS - 1); }

// The scale of the rounding in anything computed from the body.
ARC_INLINE double arc_body_magnitude(const arc_body *body) {
    return dv_largest(dv_widen(body->position)) + (double)body->extent;
}

#endif
