// Zeroing is aiming by speed at a point on the line of sight.
#include "arcshot/zero.h"

#include "base/check.h"
#include "base/float_mode.h"
#include "flight/intercept.h"

ARC_OUT_OF_LINE arc_status find_zero_elevation(const arc_motion *given, const arc_vec3 *heading,
                                               float speed, float sight_height, float range,
                                               float *elevation) {
    if (!given || !heading || !elevation) {
        return ARC_NULL_POINTER;
    }
    arc_motion motion;
    ARC_TRY(arc_motion_read(given, &motion));
    ARC_TRY(arc_check_direction(*heading));
    ARC_TRY(arc_check_number(sight_height));
    ARC_TRY(arc_check_not_negative(range, ARC_NEGATIVE_VALUE));
    const dvec up = arc_motion_up(&motion);
    if (dv_is_zero(up)) {
        return ARC_NEEDS_GRAVITY;
    }
    const dvec ahead = dv_unit_or(dv_widen(*heading), up);
    const dvec across = dv_reject(up, ahead);
    if (dv_length(across) <= ARC_FLOAT_SLACK) {
        return ARC_ZERO_DIRECTION;
    }

    const dvec above = dv_unit_or(across, across);
    arc_aim aim = arc_default_aim;
    aim.to = dv_narrow(dv_add_scaled(dv_scale(ahead, range), above, sight_height));
    arc_shot shot;
    ARC_TRY(arc_aim_with_speed(&aim, given, speed, &shot));
    const dvec bore = dv_widen(shot.velocity);
    *elevation = (float)arc_atan2(dv_dot(bore, above), dv_dot(bore, ahead));
    return ARC_OK;
}

arc_status arc_zero_elevation(const arc_motion *motion, const arc_vec3 *heading, float speed,
                              float sight_height, float range, float *elevation) {
    ARC_RETURN_IN_DEFAULT_MODE(
        find_zero_elevation(motion, heading, speed, sight_height, range, elevation));
}
