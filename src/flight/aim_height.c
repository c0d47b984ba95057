// When a shot is at a given height. Its upward speed changes sign at most once, so it passes the
// height at most once on each side of that turn.
#include "base/check.h"
#include "base/float_mode.h"
#include "flight/aim.h"
#include "flight/air/heights.h"
#include "flight/integrator.h"

// All along up.
typedef struct height_search {
    const arc_stepper *stepper;
    double speed, pull;
    double height;
} height_search;

static double height_beyond(const void *context, double time) {
    const height_search *search = context;
    const arc_affine fade = arc_stepper_affine(search->stepper, time);
    return search->speed * fade.gain + search->pull * fade.drop - search->height;
}

// The speed in the direction of the pull.
static double speed_with_pull(const void *context, double time) {
    const height_search *search = context;
    const arc_affine fade = arc_stepper_affine(search->stepper, time);
    const double upward = search->speed * fade.decay + search->pull * fade.push;
    return search->pull > 0 ? upward : -upward;
}

static uint32_t times_at_height(const height_search *search, double times[2]) {
    const arc_function beyond = {height_beyond, search};
    const double turn = search->pull == 0 ? 0
                                          : arc_root_rising((arc_function){speed_with_pull, search},
                                                            0, ARC_LONGEST_FLIGHT);
    const arc_sample cuts[] = {arc_sample_at(beyond, 0), arc_sample_at(beyond, turn),
                               arc_sample_at(beyond, ARC_LONGEST_FLIGHT)};
    if (search->height == 0) {
        times[0] = 0;
        return 1 + arc_roots_between(beyond, cuts + 1, 2, times + 1);
    }
    const uint32_t count = arc_roots_between(beyond, cuts, ARC_COUNT_OF(cuts), times);
    if (count == 0 && arc_abs(cuts[1].value) <= ARC_FLOAT_SLACK * arc_abs(search->height)) {
        times[0] = turn; // the apex just touches it
        return 1;
    }
    return count;
}

ARC_OUT_OF_LINE arc_status find_time_to_height(const arc_motion *given, const arc_vec3 *velocity,
                                               float height, double *first, double *last) {
    if (!given || !velocity || (!first && !last)) {
        return ARC_NULL_POINTER;
    }
    arc_motion motion;
    ARC_TRY(arc_motion_read(given, &motion));
    ARC_TRY(arc_check_vector(*velocity));
    ARC_TRY(arc_check_number(height));
    const dvec up = arc_motion_up(&motion);
    if (dv_largest(up) == 0) {
        return ARC_NEEDS_GRAVITY;
    }

    arc_air_model model;
    if (arc_read_air_model(&motion, 3, &model)) {
        return arc_air_time_to_height(&model, up, dv_widen(*velocity), height, first, last);
    }
    arc_stepper stepper;
    ARC_TRY(arc_stepper_from_motion(&motion, &stepper));
    const height_search search = {&stepper, dv_dot(dv_widen(*velocity), up),
                                  dv_dot(stepper.forces.pull, up), height};
    double times[2];
    const uint32_t count = times_at_height(&search, times);
    if (count == 0) {
        return ARC_OUT_OF_REACH;
    }
    if (first) {
        *first = times[0];
    }
    if (last) {
        *last = times[count - 1];
    }
    return ARC_OK;
}

arc_status arc_motion_time_to_height(const arc_motion *motion, const arc_vec3 *velocity,
                                     float height, double *first, double *last) {
    ARC_RETURN_IN_DEFAULT_MODE(find_time_to_height(motion, velocity, height, first, last));
}
