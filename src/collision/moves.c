// A moving body's leaf of the BVH is fattened to hold more moves like the last. It also gets a
// leeway: a box for its position, within which a move needs no bounds at all.
#include "collision/moves.h"

#include "base/assert.h"
#include "base/check.h"
#include "base/float_mode.h"
#include "collision/broad_phase/proxy.h"

// A fat leaf holds about four times the body's size of travel, in this many moves.
#define FEWEST_MOVES_AHEAD 16
#define MOST_MOVES_AHEAD 128

// A leaf gets no leeway if it reaches further ahead than this many sizes, so that it is made
// smaller again as soon as the body slows down.
#define MOST_LEEWAY 8

// For a body whose bounds are round, and so the same wherever it goes.
ARC_INLINE void give_leeway_in_leaf(const arc_body *body, const arc_aabb *leaf, float size,
                                    arc_leeway *leeway) {
    float magnitude = body->extent;
    float longest = 0;
    ARC_UNROLLED for (int axis = 0; axis < 3; axis++) {
        const float length = leaf->max[axis] - leaf->min[axis];
        magnitude += arc_absf(leaf->min[axis]) + length;
        longest = length > longest ? length : longest;
    }
    const float inset = body->extent + magnitude * (float)(2 * ARC_CULL_MARGIN) + 2e-15f;
    const float from[3] = {body->start.position.x, body->start.position.y, body->start.position.z};
    const float to[3] = {body->position.x, body->position.y, body->position.z};
    bool holds = longest <= (MOST_LEEWAY + 1) * size;
    arc_aabb box;
    ARC_UNROLLED for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = leaf->min[axis] + inset;
        box.max[axis] = leaf->max[axis] - inset;
        holds &= box.min[axis] <= (from[axis] < to[axis] ? from[axis] : to[axis]) &&
                 box.max[axis] >= (from[axis] < to[axis] ? to[axis] : from[axis]);
    }
    if (holds) {
        *leeway = (arc_leeway){box, body->turning};
    }
}

static void refit_body(arc_scene *scene, uint32_t slot) {
    arc_body *body = &scene->bodies[slot];
    arc_aabb bounds = arc_bounds_of_body(scene->dimensions, body);
    const arc_aabb *leaf = &scene->bvh.nodes[scene->leaves[slot]].bounds;
    const float from[3] = {body->start.position.x, body->start.position.y, body->start.position.z};
    const float to[3] = {body->position.x, body->position.y, body->position.z};
    float size = 0;
    float travel = 0;
    ARC_UNROLLED for (int axis = 0; axis < 3; axis++) {
        const float along = arc_absf(to[axis] - from[axis]);
        const float own = bounds.max[axis] - bounds.min[axis] - along;
        travel = along > travel ? along : travel;
        size = own > size ? own : size;
    }
    uint32_t fits = arc_aabb_contains(leaf, &bounds);
    ARC_UNROLLED for (int axis = 0; axis < 3; axis++) {
        fits &= leaf->max[axis] - leaf->min[axis] <= 6 * (size + FEWEST_MOVES_AHEAD * travel);
    }
    if (fits) {
        if (!ARC_SMALL_MODULE && body->moving && arc_has_round_proxy(body)) {
            give_leeway_in_leaf(body, leaf, size, &scene->leeways[slot]);
        }
        return;
    }

    // Half of the padding is leeway. The rest covers rounding, and the growth of the cull margin.
    const float pad = body->moving ? size / 16 : 0;
    const float moves = (float)arc_clamp(4 * (double)size / ((double)travel + 1e-30),
                                         FEWEST_MOVES_AHEAD, MOST_MOVES_AHEAD);
    arc_aabb leeway;
    for (int axis = 0; axis < 3; axis++) {
        const float ahead = moves * (to[axis] - from[axis]);
        bounds.min[axis] += (ahead < 0 ? ahead : 0) - pad;
        bounds.max[axis] += (ahead > 0 ? ahead : 0) + pad;
        leeway.min[axis] = (ahead < 0 ? to[axis] + ahead : from[axis]) - pad / 2;
        leeway.max[axis] = (ahead > 0 ? to[axis] + ahead : from[axis]) + pad / 2;
    }
    scene->leaves[slot] = arc_bvh_move(&scene->bvh, scene->leaves[slot], &bounds);
    if (body->moving && moves * travel <= MOST_LEEWAY * size) {
        scene->leeways[slot] = (arc_leeway){leeway, body->turning};
    }
}

// For a body that has new poses.
static void note_placing(arc_scene *scene, uint32_t slot) {
    const arc_body *body = &scene->bodies[slot];
    scene->origins[slot].position = body->position;
    scene->leeways[slot].box = ARC_EMPTY_AABB;
    if (body->shape != ARC_SHAPE_PLANE) {
        refit_body(scene, slot);
    }
    arc_scene_note_change(scene, slot);
}

void arc_scene_place_body(arc_scene *scene, uint32_t slot, const arc_pose *start,
                          const arc_pose *end) {
    arc_body *body = &scene->bodies[slot];
    if (!start) {
        arc_scene_vacate(scene, slot);
        arc_set_appeared(body, arc_is_terrain(body));
    }
    arc_body_place(body, start, end);
    note_placing(scene, slot);
}

ARC_INLINE bool leaf_holds_body(const arc_scene *scene, const arc_body *body) {
    const arc_aabb bounds = arc_bounds_of_body(scene->dimensions, body);
    return arc_aabb_contains(&scene->bvh.nodes[scene->leaves[arc_slot_of(body->id)]].bounds,
                             &bounds);
}

// A swept move. `rotation` is null to keep the body's. False, with nothing changed, if it would
// leave the body's leeway.
ARC_INLINE bool move_within_leeway(arc_scene *scene, uint32_t slot, const arc_vec3 *position,
                                   const arc_quat *rotation) {
    const arc_aabb *leeway = &scene->leeways[slot].box;
    const float x = position->x;
    const float y = position->y;
    const float z = scene->dimensions == 3 ? position->z : 0;
    if (x < leeway->min[0] || x > leeway->max[0] || y < leeway->min[1] || y > leeway->max[1] ||
        z < leeway->min[2] || z > leeway->max[2]) {
        return false;
    }
    arc_body *body = &scene->bodies[slot];
    const bool turning =
        rotation ? !arc_same_rotation(rotation, &body->start.rotation) : body->turning;
    if (turning != scene->leeways[slot].turning || (rotation && !turning)) {
        return false;
    }
    if (rotation) {
        arc_body_set_rotation(body, rotation);
    }
    arc_vec3 *origin = &scene->origins[slot].position;
    body->position.x = origin->x = x; // one by one, or gcc goes by way of the stack, and stalls
    body->position.y = origin->y = y;
    body->position.z = origin->z = z;
    const arc_vec3 *start = &body->start.position;
    body->moving = turning || start->x != x || start->y != y || start->z != z;
    ARC_ASSERT(leaf_holds_body(scene, body));
    arc_scene_mark(scene, slot,
                   ARC_DIRTY_UNSETTLED | ARC_DIRTY_SHIFTED | ARC_DIRTY_SINCE_BUILD |
                       ARC_DIRTY_RECENT | ARC_DIRTY_WHOLE);
    return true;
}

ARC_INLINE arc_status check_move(const arc_scene *scene, const arc_move *move) {
    const uint32_t slot = arc_slot_of(move->collider);
    if (slot >= scene->slot_count || !arc_origin_is_of(&scene->origins[slot], move->collider)) {
        return ARC_STALE_ID;
    }
    const float size =
        arc_absf(move->position.x) + arc_absf(move->position.y) + arc_absf(move->position.z);
    if (!ARC_SMALL_MODULE && !move->flags && size <= ARC_MAX_MAGNITUDE) {
        return ARC_OK;
    }
    const arc_quat *q = &move->rotation;
    const float tilt = arc_absf(q->x) + arc_absf(q->y);
    const float norm = tilt + arc_absf(q->z) + arc_absf(q->w);
    if (!ARC_SMALL_MODULE && move->flags == ARC_MOVE_TURN && size + norm <= ARC_MAX_MAGNITUDE &&
        norm > 0 && (tilt == 0 || scene->dimensions == 3)) {
        return ARC_OK;
    }
    if (move->flags > (ARC_MOVE_TURN | ARC_MOVE_JUMP)) {
        return ARC_UNKNOWN_OPTION;
    }
    const arc_vec3 position = arc_flatten(move->position, scene->dimensions);
    return move->flags & ARC_MOVE_TURN
               ? arc_check_pose(&(arc_pose){position, move->rotation}, scene->dimensions)
               : arc_check_vector(position);
}

ARC_INLINE bool is_swept(const arc_scene *scene, const arc_move *move) {
    return scene->lent && !(move->flags & ARC_MOVE_JUMP);
}

ARC_INLINE bool move_turns(const arc_move *move, const arc_body *body) {
    return move->flags & ARC_MOVE_TURN && !arc_same_rotation(&move->rotation, &body->rotation);
}

ARC_INLINE arc_pose pose_after(const arc_scene *scene, const arc_move *move, const arc_body *body) {
    return (arc_pose){arc_flatten(move->position, scene->dimensions),
                      move_turns(move, body) ? move->rotation : body->rotation};
}

// Makes the moves up to the first that is not swept, and returns how many those were. A turn is a
// long chain of operations, so the turns have a loop of their own, in which they overlap.
static uint32_t sweep_bodies(arc_scene *scene, const arc_move *moves, uint32_t count) {
    bool any_turns = false;
    uint32_t swept = 0;
    for (; swept < count && is_swept(scene, &moves[swept]); swept++) {
        const arc_move *move = &moves[swept];
        const uint32_t slot = arc_slot_of(move->collider);
        arc_body *body = &scene->bodies[slot];
        const bool turns = move_turns(move, body);
        if (!(turns ? !ARC_SMALL_MODULE &&
                          move_within_leeway(scene, slot, &move->position, &move->rotation)
                    : move_within_leeway(scene, slot, &move->position, NULL))) {
            const arc_pose end = pose_after(scene, move, body);
            arc_body_set_poses(body, &body->start, &end);
            note_placing(scene, slot);
        }
        any_turns |= turns;
    }
    for (uint32_t i = 0; any_turns && i < swept; i++) {
        arc_body_measure_turn(&scene->bodies[arc_slot_of(moves[i].collider)]);
    }
    return swept;
}

static void jump_body(arc_scene *scene, const arc_move *move) {
    const uint32_t slot = arc_slot_of(move->collider);
    const arc_pose end = pose_after(scene, move, &scene->bodies[slot]);
    arc_scene_warn_of_leaving(scene, slot, NULL);
    arc_scene_place_body(scene, slot, NULL, &end);
    arc_forget_poses_of(&scene->history, &scene->bodies[slot]);
}

ARC_OUT_OF_LINE arc_status move_colliders(arc_scene *scene, const arc_move *moves, uint32_t count) {
    ARC_TRY(arc_scene_check_idle(moves || !count ? scene : NULL));
    for (uint32_t i = 0; i < count; i++) {
        ARC_TRY(check_move(scene, &moves[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        i += sweep_bodies(scene, moves + i, count - i);
        if (i < count) {
            jump_body(scene, &moves[i]);
        }
    }
    return ARC_OK;
}

arc_status arc_scene_move(arc_scene *scene, const arc_move *moves, uint32_t count) {
    ARC_RETURN_IN_DEFAULT_MODE(move_colliders(scene, moves, count));
}

ARC_OUT_OF_LINE void limit_rate(arc_vec3 *rate) {
    const dvec most = dv_splat(ARC_MAX_MAGNITUDE);
    *rate = dv_narrow(dv_min(dv_max(dv_widen(*rate), dv_scale(most, -1)), most));
}

ARC_INLINE void set_rate(arc_vec3 *rate, float x, float y, float z, float per_second) {
    rate->x = x * per_second;
    rate->y = y * per_second;
    rate->z = z * per_second;
    if (arc_absf(rate->x) + arc_absf(rate->y) + arc_absf(rate->z) > ARC_MAX_MAGNITUDE) {
        limit_rate(rate);
    }
}

void arc_scene_finish_moves(arc_scene *scene, double dt) {
    const float per_second = (float)(1 / arc_max(dt, 1e-20));
    uint32_t kept = 0;
    uint32_t *slots = scene->recent.slots;
    arc_body *bodies = scene->bodies;
    for (uint32_t i = 0, count = scene->recent.count; i < count; i++) {
        const uint32_t slot = slots[i];
        arc_body *body = &bodies[slot];
        const uint32_t dirty = body->dirty & ~(uint32_t)(ARC_DIRTY_APPEARED | ARC_DIRTY_VACATED);
        if (body->dirty & ARC_DIRTY_VACATED) {
            scene->vacated[slot] = ARC_EMPTY_AABB;
        }
        body->was_moving = body->moving;
        if (!body->moving) {
            body->dirty = (uint8_t)(dirty & ~(uint32_t)(ARC_DIRTY_RECENT | ARC_DIRTY_WHOLE));
            continue;
        }
        const arc_vec3 *from = &body->start.position;
        const arc_vec3 *to = &body->position;
        set_rate(&body->last_velocity, to->x - from->x, to->y - from->y, to->z - from->z,
                 per_second);
        body->last_spin = (arc_vec3){0, 0, 0};
        body->start.position = body->position;
        if (body->turning) {
            const arc_vec3 turn = dv_narrow(arc_body_turn(body));
            set_rate(&body->last_spin, turn.x, turn.y, turn.z, per_second);
            body->start.rotation = body->rotation;
        }
        body->moving = body->turning = false;
        body->dirty = (uint8_t)(dirty | ARC_DIRTY_SINCE_BUILD);
        slots[kept++] = slot;
    }
    scene->recent.count = kept;
}
