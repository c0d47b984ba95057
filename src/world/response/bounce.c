#include "world/response/bounce.h"

// A longer step than this says too little of how a collider's velocity changes, in seconds.
#define LONGEST_TELLING_STEP 0.05

double arc_least_hop_on_mover(const arc_body *body, arc_collider_time when, dvec normal,
                              dvec position, dvec velocity, double pressing) {
    const dvec now = body->moving ? arc_surface_velocity(body, &when, position) : dv_zero();
    const double speed = dv_dot(now, normal);
    const double change =
        arc_abs(speed - dv_dot(arc_last_surface_velocity(body, &when, position), normal));

    // A collider that speeds up evenly does so in a jolt at each step, and its poses are rounded. A
    // hop that slow is the jolt's doing. A change too great to be even is a blow.
    const double step = arc_min(1 / when.rate, LONGEST_TELLING_STEP);
    const double jolt = arc_min(2 * change, arc_max(2 * pressing * step, arc_abs(speed) / 8));
    const double rounding = arc_min(2 * arc_ulp(arc_body_magnitude(body)) * when.rate, 2 * change);
    double least = arc_max(jolt, rounding);

    // A surface that turns towards the projectile presses it as gravity would.
    if (body->turning && body->shape != ARC_SHAPE_SPHERE) {
        const dvec spin = dv_scale(arc_body_turn(body), when.rate);
        const dvec tilt = dv_cross(spin, normal);
        const dvec arm = dv_sub(position, arc_body_centre_at(body, when.moment));
        const dvec relative = dv_add_scaled(velocity, arc_body_travel(body), -when.rate);
        const double closing = -2 * dv_dot(tilt, relative) - dv_dot(dv_cross(spin, tilt), arm);
        least = arc_max(least, (pressing + closing) * arc_min(ARC_BRIEFEST_RISE, step / 16));
    }
    return arc_min(least, ARC_MAX_MAGNITUDE);
}
