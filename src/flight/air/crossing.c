// A field's volume is convex, which bounds the distance to it over a stretch of a parabola: from
// outside by a tangent plane, and from inside by the stretch's ends. Stretches that those bounds do
// not clear are halved.
#include "flight/air/crossing.h"

#include "flight/air/options.h"

#define MOST_ADVANCES 200

// How far past the surface a crossing is, as a share of the coordinates.
#define OVERSHOOT 0x1p-22

// The least of height + slope t + bend t^2 / 2 within a span.
static double lowest_height(double height, double slope, double bend, double span) {
    const double time = bend > 0 ? arc_clamp(-slope / bend, 0, span) : span;
    return arc_min(height, height + time * (slope + bend * time / 2));
}

static double time_to_cross_field(const arc_field *field, bool is_inside, const arc_curve *parabola,
                                  double duration) {
    const double bend = dv_length(parabola->acceleration);
    arc_curve now = *parabola;
    arc_field_gap here = arc_gap_to_field(field, now.position);
    double time = 0;
    double span = duration;
    for (int i = 0; i < MOST_ADVANCES && time < duration; i++) {
        const double end = arc_min(time + span, duration);
        span = end - time;
        const arc_curve next = arc_curve_after(parabola, end);
        const arc_field_gap there = arc_gap_to_field(field, next.position);
        const double margin =
            OVERSHOOT * (dv_largest(now.position) + dv_largest(dv_widen(field->centre))) +
            OVERSHOOT * 0x1p-10 * dv_largest(dv_sub(next.position, parabola->position)) + 1e-12;

        // Past the surface, at the stretch's end and at most anywhere on it.
        const double past = is_inside ? there.distance : -there.distance;
        const double most_past =
            is_inside ? arc_max(here.distance, there.distance) + bend * span * span / 8
                      : -lowest_height(here.distance, dv_dot(now.velocity, here.normal),
                                       dv_dot(now.acceleration, here.normal), span);
        const double length = (dv_length(now.velocity) + bend * span) * span;
        if (most_past > 3 * margin && length > margin) {
            span /= 2;
            continue;
        }
        if (past > margin) {
            return end;
        }
        time = end;
        now = next;
        here = there;
        span *= 2;
    }
    return time > 0 ? time : span;
}

double arc_time_to_crossing(const arc_air_model *model, uint32_t within, const arc_curve *parabola,
                            double duration) {
    for (uint32_t i = 0; i < model->field_count; i++) {
        const arc_field field = arc_field_at(model->fields, i, model->dimensions);
        duration = time_to_cross_field(&field, within >> i & 1, parabola, duration);
    }
    return duration;
}
