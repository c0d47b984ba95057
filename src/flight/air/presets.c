// The air of standard bullets and balls. docs/air.md names the sources.
#include "base/float_mode.h"
#include "flight/air/options.h"

// Standard air's density over 2, times a circle of 1 inch across, over 1 pound: per metre.
#define DRAG_OF_UNIT_BULLET 6.8422e-4

static arc_status read_whole_air(const arc_air *given, arc_air *air) {
    arc_air defaults;
    ARC_TRY(arc_air_init(&defaults, sizeof defaults));
    return arc_options_read(air, given, &defaults);
}

ARC_OUT_OF_LINE arc_status set_air_for_bullet(arc_air *given, arc_drag_table table,
                                              float ballistic_coefficient, float density) {
    arc_air air;
    ARC_TRY(read_whole_air(given, &air));
    ARC_TRY((uint32_t)table <= ARC_DRAG_G7 ? ARC_OK : ARC_UNKNOWN_OPTION);
    ARC_TRY(arc_check_range(ballistic_coefficient, FLT_MIN, ARC_MAX_MAGNITUDE));
    ARC_TRY(arc_check_not_negative(density, ARC_NEGATIVE_VALUE));
    const double drag = DRAG_OF_UNIT_BULLET * (double)density / (double)ballistic_coefficient;
    ARC_TRY(arc_check_number(drag));
    air.air_drag = (float)drag;
    air.table = table;
    air.point_count = table == ARC_DRAG_OWN ? air.point_count : 0;
    arc_options_write(given, &air);
    return ARC_OK;
}

arc_status arc_air_for_bullet(arc_air *air, arc_drag_table table, float ballistic_coefficient,
                              float density) {
    ARC_RETURN_IN_DEFAULT_MODE(set_air_for_bullet(air, table, ballistic_coefficient, density));
}

arc_status arc_air_for_ball(arc_air *air, arc_ball ball) {
    static const struct {
        float radius, air_drag, spin_drag, lift, saturation, spin_decay;
    } balls[] = {[ARC_BALL_GOLF] = {0.021335f, 0.004209f, 0.005182f, 0.001209f, 7.197f, 0.04f},
                 [ARC_BALL_BASEBALL] = {0.03689f, 0.006309f, 0, 0.001245f, 4.002f, 0},
                 [ARC_BALL_FOOTBALL] = {0.1093f, 0.01047f, 0.01313f, 0.02108f, 9.85f, 0},
                 [ARC_BALL_TENNIS] = {0.0335f, 0.01865f, 0, 0.001256f, 2.061f, 0}};
    arc_air whole;
    ARC_TRY(read_whole_air(air, &whole));
    ARC_TRY((uint32_t)ball < ARC_COUNT_OF(balls) ? ARC_OK : ARC_UNKNOWN_OPTION);
    whole.table = ARC_DRAG_OWN;
    whole.point_count = 0;
    whole.radius = balls[ball].radius;
    whole.air_drag = balls[ball].air_drag;
    whole.spin_drag = balls[ball].spin_drag;
    whole.lift = balls[ball].lift;
    whole.saturation = balls[ball].saturation;
    whole.spin_decay = balls[ball].spin_decay;
    arc_options_write(air, &whole);
    return ARC_OK;
}
