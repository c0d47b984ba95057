#include "flight/launch.h"

dvec arc_velocity_in_world(const arc_intercept *intercept, dvec launch) {
    return dv_add(dv_add(launch, dv_widen(intercept->aim.shooter_velocity)), dv_zero()); // no -0
}

arc_shot arc_shot_from_launch(const arc_intercept *intercept, const arc_moment *arrival,
                              dvec launch) {
    const dvec moved = dv_sub(arrival->target, intercept->offset);
    return (arc_shot){.time = arrival->time,
                      .velocity = dv_narrow(arc_velocity_in_world(intercept, launch)),
                      .position = dv_narrow(dv_add(dv_widen(intercept->aim.to), moved)),
                      .speed = (float)dv_length(launch),
                      .elevation = arc_elevation_of(launch, intercept->up)};
}

bool arc_launch_hits(const arc_intercept *intercept, const arc_moment *arrival, dvec launch) {
    const double gain = arrival->flight.gain;
    const double speed = dv_length(arc_velocity_in_world(intercept, launch));
    const double miss = dv_length(dv_add_scaled(arrival->reach, launch, -gain));
    const double if_near = 2 * ARC_FLOAT_SLACK * dv_length(arrival->target) + 8 * arrival->noise;
    const double allowed = arc_max(2 * ARC_FLOAT_SLACK * speed * gain, arc_min(if_near, 5e-4));
    return miss <= allowed;
}

dvec arc_direction_on_cone(const arc_surface *cone, dvec way) {
    const dvec bearing = arc_bearing_of(way, cone->up, dv_perpendicular(cone->up));
    return dv_add_scaled(dv_scale(cone->up, cone->sine), bearing, cone->cosine);
}

dvec arc_allowed_direction(const arc_intercept *intercept, dvec way) {
    const dvec against_pull =
        dv_unit_or(dv_scale(intercept->stepper.forces.pull, -1), (dvec){1, 0, 0});
    const dvec direction = dv_unit_or(way, against_pull);
    if (arc_elevation_is_allowed(intercept, direction)) {
        return direction;
    }
    const double elevation = arc_clamp(arc_elevation_of(direction, intercept->up),
                                       intercept->aim.min_elevation, intercept->aim.max_elevation);
    const arc_surface cone =
        arc_surface_at_elevation(ARC_SURFACE_CONE, intercept->up, elevation, 0);
    return arc_direction_on_cone(&cone, direction);
}
