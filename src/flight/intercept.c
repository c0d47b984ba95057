#include "flight/intercept.h"

#include "base/fault.h"
#include "base/linked_options.h"

const arc_aim arc_default_aim = {.size = sizeof(arc_aim),
                                 .choice = ARC_AIM_LOW,
                                 .min_elevation = -ARC_RIGHT_ANGLE,
                                 .max_elevation = ARC_RIGHT_ANGLE,
                                 .max_time = ARC_MAX_MAGNITUDE,
                                 .max_speed = ARC_MAX_MAGNITUDE,
                                 .max_flight_speed = ARC_MAX_MAGNITUDE};

arc_status arc_aim_init(arc_aim *aim, uint32_t size) {
    return arc_options_init(aim, size, &arc_default_aim);
}

static arc_fault fault_of_aim_target(const arc_aim *aim) {
    ARC_TRY_FIELD(to, arc_check_vector(aim->to));
    ARC_TRY_FIELD(target_velocity, arc_check_vector(aim->target_velocity));
    ARC_TRY_FIELD(target_acceleration, arc_check_vector(aim->target_acceleration));
    ARC_TRY_FIELD(waypoint_speed, arc_check_not_negative(aim->waypoint_speed, ARC_NEGATIVE_VALUE));
    ARC_REQUIRE_FIELD(waypoints, aim->waypoint_count <= ARC_MAX_WAYPOINTS, ARC_TOO_LARGE);
    ARC_REQUIRE_FIELD(waypoints, aim->waypoint_count == 0 || aim->waypoints, ARC_NULL_POINTER);
    for (uint32_t i = 0; i < aim->waypoint_count; i++) {
        ARC_TRY_FIELD(waypoints, arc_check_vector(aim->waypoints[i]));
    }
    return ARC_NO_FAULT;
}

static arc_fault fault_of_aim(const void *given) {
    const arc_aim *aim = given;
    ARC_TRY_FIELD(from, arc_check_vector(aim->from));
    ARC_TRY_FIELD(shooter_velocity, arc_check_vector(aim->shooter_velocity));
    ARC_TRY_FIELDS(fault_of_aim_target(aim));
    ARC_TRY_FIELD(min_elevation,
                  arc_check_range(aim->min_elevation, -ARC_RIGHT_ANGLE, ARC_RIGHT_ANGLE));
    ARC_TRY_FIELD(max_elevation,
                  arc_check_range(aim->max_elevation, aim->min_elevation, ARC_RIGHT_ANGLE));
    ARC_TRY_FIELD(max_time, arc_check_not_negative(aim->max_time, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(max_speed, arc_check_not_negative(aim->max_speed, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(max_flight_speed,
                  arc_check_not_negative(aim->max_flight_speed, ARC_NEGATIVE_VALUE));
    ARC_REQUIRE_FIELD(choice, aim->choice == ARC_AIM_LOW || aim->choice == ARC_AIM_HIGH,
                      ARC_UNKNOWN_OPTION);
    return ARC_NO_FAULT;
}

const char *arc_aim_bad_field(const arc_aim *options) {
    return arc_find_fault(options, &arc_default_aim, offsetof(arc_aim, waypoints), fault_of_aim)
        .field;
}

arc_status arc_intercept_read(const arc_aim *aim, const arc_motion *motion,
                              arc_intercept *intercept) {
    if (!motion) {
        return ARC_NULL_POINTER;
    }
    const arc_aim *copy = &intercept->aim;
    ARC_TRY(arc_linked_options_read(&intercept->aim, aim, &arc_default_aim,
                                    offsetof(arc_aim, waypoints)));
    ARC_TRY(fault_of_aim(copy).status);

    ARC_TRY(arc_motion_read(motion, &intercept->motion));
    ARC_TRY(arc_stepper_from_motion(&intercept->motion, &intercept->stepper));
    intercept->offset = dv_sub(dv_widen(copy->to), dv_widen(copy->from));
    intercept->up = arc_motion_up(&intercept->motion);
    const bool lacks_up = arc_elevation_is_limited(copy) && dv_largest(intercept->up) == 0;
    return lacks_up ? ARC_NEEDS_GRAVITY : ARC_OK;
}

static bool target_walks(const arc_aim *aim) {
    return aim->waypoint_count > 0 && aim->waypoint_speed > 0;
}

static dvec waypoint_offset(const arc_aim *aim, uint32_t waypoint) {
    return dv_sub(dv_widen(aim->waypoints[waypoint]), dv_widen(aim->from));
}

// A target that falls beside the shot is a small difference of two huge distances. Past this one,
// doubles could not tell a hit from a miss.
#define FARTHEST_SWERVE 2e10

static double longest_intercept(const arc_aim *aim) {
    const double swerve = dv_largest(dv_widen(aim->target_acceleration)) / 2;
    const bool bounded = swerve * ARC_LONGEST_FLIGHT * ARC_LONGEST_FLIGHT > FARTHEST_SWERVE;
    return bounded ? arc_sqrt(FARTHEST_SWERVE / swerve) : ARC_LONGEST_FLIGHT;
}

// The course that leaves `place` at `start`. After the last waypoint the target stands.
static arc_course course_towards(const arc_aim *aim, uint32_t waypoint, dvec place, double start) {
    arc_course course = {start, longest_intercept(aim), place, dv_zero(), waypoint};
    if (target_walks(aim) && waypoint < aim->waypoint_count) {
        const dvec way = dv_sub(waypoint_offset(aim, waypoint), place);
        course.velocity = dv_scale(dv_unit_or(way, dv_zero()), aim->waypoint_speed);
        course.end = arc_min(start + dv_length(way) / aim->waypoint_speed, course.end);
    }
    return course;
}

arc_course arc_first_course(const arc_intercept *intercept) {
    return course_towards(&intercept->aim, 0, intercept->offset, 0);
}

bool arc_next_course(const arc_intercept *intercept, arc_course *course) {
    if (course->end >= longest_intercept(&intercept->aim)) {
        return false;
    }
    const dvec reached = waypoint_offset(&intercept->aim, course->waypoint);
    *course = course_towards(&intercept->aim, course->waypoint + 1, reached, course->end);
    return true;
}

arc_moment arc_moment_on(const arc_intercept *intercept, const arc_course *course, double time) {
    const arc_aim *aim = &intercept->aim;
    const arc_affine flight = arc_stepper_affine(&intercept->stepper, time);
    const dvec walked = dv_add_scaled(course->offset, course->velocity, time - course->start);
    const dvec drift = dv_scale(dv_widen(aim->target_velocity), time);
    const dvec swerve = dv_scale(dv_widen(aim->target_acceleration), time * time / 2);
    const dvec carried = dv_scale(dv_widen(aim->shooter_velocity), flight.gain);
    const dvec fallen = dv_scale(intercept->stepper.forces.pull, flight.drop);

    const dvec target = dv_add(dv_add(walked, drift), swerve);
    const double terms = dv_largest(course->offset) + dv_largest(course->velocity) * time +
                         dv_largest(drift) + dv_largest(swerve) + dv_largest(carried) +
                         dv_largest(fallen);
    return (arc_moment){time, target, dv_sub(dv_sub(target, carried), fallen), flight,
                        ARC_DOUBLE_SLACK * terms};
}

arc_moment arc_intercept_moment(const arc_intercept *intercept, double time) {
    arc_course course = arc_first_course(intercept);
    bool more = true;
    while (more && course.end < time) {
        more = arc_next_course(intercept, &course);
    }
    return arc_moment_on(intercept, &course, time);
}

bool arc_intercept_is_still(const arc_intercept *intercept) {
    const arc_aim *aim = &intercept->aim;
    return arc_stepper_is_exact(&intercept->stepper) && !target_walks(aim) &&
           dv_largest(dv_widen(aim->target_velocity)) == 0 &&
           dv_largest(dv_widen(aim->target_acceleration)) == 0 &&
           dv_largest(dv_widen(aim->shooter_velocity)) == 0;
}

bool arc_elevation_is_allowed(const arc_intercept *intercept, dvec launch) {
    if (!arc_elevation_is_limited(&intercept->aim) || dv_largest(launch) == 0) {
        return true;
    }
    const double elevation = arc_elevation_of(launch, intercept->up);
    return elevation >= intercept->aim.min_elevation - ARC_FLOAT_SLACK &&
           elevation <= intercept->aim.max_elevation + ARC_FLOAT_SLACK;
}
