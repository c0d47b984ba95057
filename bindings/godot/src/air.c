// The presets of ArcAir.
#include "call.h"
#include "methods.h"

void gd_air_for_bullet(gd_call *call) {
    arc_drag_table table = 0;
    float ballistic_coefficient = 0;
    float density = 0;
    gd_take(call, 0, GD_I32, &table);
    gd_take(call, 1, GD_F32, &ballistic_coefficient);
    gd_take(call, 2, GD_F32, &density);
    arc_air air;
    arc_air_init(&air, sizeof air);
    if (call->status == ARC_OK) {
        call->status = arc_air_for_bullet(&air, table, ballistic_coefficient, density);
    }
    gd_give_struct(call, &air);
}

void gd_air_for_ball(gd_call *call) {
    arc_ball ball = 0;
    gd_take(call, 0, GD_I32, &ball);
    arc_air air;
    arc_air_init(&air, sizeof air);
    if (call->status == ARC_OK) {
        call->status = arc_air_for_ball(&air, ball);
    }
    gd_give_struct(call, &air);
}
