// Between BulletML's plane, in which y runs down and degrees run clockwise from up, and the game's.
#ifndef ARC_PATTERN_RUN_PLANE_H
#define ARC_PATTERN_RUN_PLANE_H

#include "pattern/emitters.h"

// From -180 to 180, and 0 for no direction.
ARC_INLINE double arc_degrees_of(double x, double y) { return arc_atan2(x, -y) / (ARC_PI / 180); }

// The game's velocity for one in units a tick, slowed if it is more than a world takes. Adding
// 0 clears a zero's sign, as flight would.
ARC_INLINE arc_vec3 arc_runner_velocity(const arc_runner *runner, float x, float y) {
    if (x * x + y * y > runner->top_speed * runner->top_speed) {
        const double share = (double)runner->top_speed / dv_length((dvec){x, y, 0});
        x = (float)((double)x * share);
        y = (float)((double)y * share);
    }
    return (arc_vec3){runner->x_stride.x * x + runner->y_stride.x * y + 0.0f,
                      runner->x_stride.y * x + runner->y_stride.y * y + 0.0f,
                      runner->x_stride.z * x + runner->y_stride.z * y + 0.0f};
}

#endif
