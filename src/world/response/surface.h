// How a collider's surface moves under a projectile.
#ifndef ARC_WORLD_SURFACE_H
#define ARC_WORLD_SURFACE_H

#include "collision/narrow_phase/contact.h"
#include "world/response/rules.h"

// `body` is null for one of the host's colliders, which count as standing still.
ARC_INLINE bool arc_surface_moves(const arc_body *body, const arc_collider_time *when) {
    return body && body->moving && when->rate > 0;
}

// Its velocity is known only a step at a time, so it may be changing even while it stands still.
ARC_INLINE bool arc_surface_is_lively(const arc_body *body, const arc_collider_time *when) {
    return body && (when->rate > 0 ? body->moving || body->was_moving
                                   : body->moving && when->last_rate > 0);
}

// The velocity at `point` of a body that moves, per second of the world's time.
ARC_INLINE dvec arc_surface_velocity(const arc_body *body, const arc_collider_time *when,
                                     dvec point) {
    dvec travel = arc_body_travel(body);
    if (body->turning) {
        const dvec arm = dv_sub(point, arc_body_centre_at(body, when->moment));
        travel = dv_add(travel, dv_cross(arc_body_turn(body), arm));
    }
    const dvec most = dv_splat(ARC_MAX_MAGNITUDE);
    return dv_min(dv_max(dv_scale(travel, when->rate), dv_scale(most, -1)), most);
}

// The same in the last step.
ARC_INLINE dvec arc_last_surface_velocity(const arc_body *body, const arc_collider_time *when,
                                          dvec point) {
    if (when->last_rate > 0) {
        return arc_surface_velocity(
            body, &(arc_collider_time){.moment = 1, .rate = when->last_rate}, point);
    }
    if (!body->was_moving) {
        return dv_zero();
    }
    const dvec arm = dv_sub(point, arc_body_centre_at(body, when->moment));
    return dv_add(dv_widen(body->last_velocity), dv_cross(dv_widen(body->last_spin), arm));
}

// A surface's velocity as a projectile takes it. One whose time is slowed gains no more speed than
// it would at full time, and is carried along by what it then cannot outrun.
ARC_INLINE dvec arc_felt_velocity(dvec velocity, double time_scale) {
    return time_scale > 1 ? dv_scale(velocity, 1 / time_scale) : velocity;
}

// Where the body carries a point, and how it turns a direction, from one moment to a later one.
typedef struct arc_carry {
    dvec from, to;
    dquat turn; // if `turns`
    bool turns;
} arc_carry;

ARC_INLINE arc_carry arc_carry_between(const arc_body *body, double first, double last) {
    return (arc_carry){arc_body_centre_at(body, first), arc_body_centre_at(body, last),
                       body->turning ? dq_about(body->turn_axis, body->turn_angle * (last - first))
                                     : (dquat){dv_zero(), 1},
                       body->turning};
}

ARC_INLINE dvec arc_carry_direction(const arc_carry *carry, dvec direction) {
    return carry->turns ? dq_rotate(carry->turn, direction) : direction;
}

ARC_INLINE dvec arc_carry_point(const arc_carry *carry, dvec point) {
    return carry->turns ? dv_add(carry->to, dq_rotate(carry->turn, dv_sub(point, carry->from)))
                        : dv_add(point, dv_sub(carry->to, carry->from));
}

#endif
