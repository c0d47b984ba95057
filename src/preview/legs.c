#include "preview/legs.h"

#include "collision/narrow_phase/contact.h"

// Steering or air bends a flight at every run. Its leg is a parabola through the two ends, for as
// long as that arrives within this share of the true velocity. It then strays by a 1,700th of its
// length.
#define STEERED_LEG_ERROR (1.0 / 256)

void arc_close_leg(arc_open_leg *leg, arc_leg_end how, const arc_touched *surface,
                   arc_leg_buffer buffer) {
    static const arc_touched nothing = {0};
    const dvec most = dv_splat(1e30); // a slide of next to no time can bend without bound
    leg->curve.velocity = dv_min(dv_max(leg->curve.velocity, dv_scale(most, -1)), most);
    leg->curve.acceleration = dv_min(dv_max(leg->curve.acceleration, dv_scale(most, -1)), most);
    arc_write_leg(&leg->last, how, &leg->curve, leg->start, leg->end, &leg->arrival,
                  surface ? surface : &nothing);
    leg->last.sliding = leg->sliding;
    if (leg->closed < buffer.capacity) {
        buffer.legs[leg->closed] = leg->last;
    }
    leg->closed++;
    leg->start = leg->end;
    leg->curve = (arc_curve){.position = leg->arrival.position};
}

static bool curve_passes(const arc_curve *curve, double time, dvec point, double grain) {
    const dvec miss = dv_sub(arc_curve_after(curve, time).position, point);
    return dv_largest(miss) <= 4 * arc_max(grain, arc_ulp(dv_largest(point)));
}

static bool refit_steered_leg(arc_open_leg *leg, const arc_leg_run *run) {
    const double duration = run->end - leg->start;
    const dvec start = leg->curve.velocity;
    const dvec gained = dv_scale(
        dv_add_scaled(dv_sub(run->arrival.position, leg->curve.position), start, -duration),
        2 / duration);

    // A run's velocity is that of its step's middle.
    const double middle = ((leg->end + run->end) / 2 - leg->start) / duration;
    const dvec chord = dv_scale(dv_sub(run->arrival.position, leg->arrival.position),
                                1 / arc_max(run->end - leg->end, 1e-100));
    if (dv_length(dv_sub(dv_add_scaled(start, gained, middle), chord)) >
        STEERED_LEG_ERROR * dv_length(chord)) {
        return false;
    }
    leg->curve.acceleration = dv_scale(gained, 1 / duration);
    leg->curve.drag = 0;
    return true;
}

void arc_extend_leg(arc_open_leg *leg, const arc_leg_run *run, arc_leg_buffer buffer) {
    const double so_far = leg->end - leg->start;
    if (so_far == 0) {
        leg->curve = *run->curve;
        leg->sliding = run->sliding;
    } else if (!curve_passes(&leg->curve, run->end - leg->start, run->arrival.position,
                             run->grain) &&
               !(run->steered && run->sliding == leg->sliding && refit_steered_leg(leg, run))) {
        const bool absorbs = so_far * run->curve->drag <= 1 &&
                             curve_passes(run->curve, -so_far, leg->curve.position, run->grain);
        if (!absorbs) {
            arc_close_leg(leg, ARC_LEG_BEND, NULL, buffer);
        }
        leg->curve = absorbs ? arc_curve_after(run->curve, -so_far) : *run->curve;
        leg->sliding = run->sliding;
    }
    leg->end = run->end;
    leg->arrival = run->arrival;
}
