#include "flight/motion.h"

#include "base/fault.h"
#include "base/float_mode.h"
#include "base/linked_options.h"
#include "flight/air/flight.h"
#include "flight/air/options.h"
#include "flight/integrator.h"

static const arc_motion default_motion = {
    .size = sizeof(arc_motion), .gravity = {0, -9.81f, 0}, .substeps = 4, .step = 1.0 / 60};

const char *arc_integrator_name(arc_integrator integrator) {
    static const char *const names[ARC_INTEGRATOR_COUNT] = {"exact",   "physx", "jolt",   "box2d-2",
                                                            "box2d-3", "godot", "rapier", "bullet"};
    return (uint32_t)integrator < ARC_INTEGRATOR_COUNT ? names[integrator] : "unknown";
}

arc_status arc_motion_init(arc_motion *motion, uint32_t size) {
    return arc_options_init(motion, size, &default_motion);
}

static arc_fault fault_of_motion(const void *given) {
    const arc_motion *motion = given;
    ARC_TRY_FIELD(gravity, arc_check_vector(motion->gravity));
    ARC_TRY_FIELD(drag, arc_check_not_negative(motion->drag, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(wind, arc_check_vector(motion->wind));
    ARC_REQUIRE_FIELD(integrator, (uint32_t)motion->integrator < ARC_INTEGRATOR_COUNT,
                      ARC_UNKNOWN_OPTION);
    if (motion->integrator != ARC_INTEGRATOR_EXACT) { // which takes no steps
        ARC_TRY_FIELD(step, arc_check_not_negative(motion->step, ARC_NEGATIVE_STEP));
        ARC_TRY_FIELD(step, arc_check_range(motion->step, ARC_MIN_ENGINE_STEP, ARC_MAX_MAGNITUDE));
        ARC_TRY_FIELD(substeps, arc_check_range(motion->substeps, 1, ARC_MAX_SUBSTEPS));
    }
    return arc_has_air_or_fields(motion) ? arc_fault_of_air_and_fields(motion) : ARC_NO_FAULT;
}

const char *arc_motion_bad_field(const arc_motion *options) {
    return arc_find_fault(options, &default_motion, offsetof(arc_motion, air), fault_of_motion)
        .field;
}

arc_status arc_motion_read(const arc_motion *motion, arc_motion *copy) {
    ARC_TRY(arc_linked_options_read(copy, motion ? motion : &default_motion, &default_motion,
                                    offsetof(arc_motion, air)));
    return fault_of_motion(copy).status;
}

// A rough piece is right for a shot that has long since settled, but not for one among fields,
// or one that its spin still turns.
static arc_status advance_through_air(const arc_air_model *model, double time, arc_state *state) {
    arc_air_walk walk = arc_begin_air_walk(model, state->position, state->velocity, 64);
    while (walk.time < time) {
        arc_walk_air(&walk, time);
    }
    *state = (arc_state){walk.state.position, walk.state.velocity};
    const bool turns = arc_abs(model->open.lift) * dv_length(walk.before.spin) * time > 1e-6;
    return walk.pieces > ARC_MOST_AIR_PIECES && (model->field_count || turns) ? ARC_TOO_LARGE
                                                                              : ARC_OK;
}

ARC_OUT_OF_LINE arc_status advance_motion(const arc_motion *given, double time, arc_vec3 *position,
                                          arc_vec3 *velocity) {
    if (!given || !position || !velocity) {
        return ARC_NULL_POINTER;
    }
    arc_motion motion;
    ARC_TRY(arc_motion_read(given, &motion));
    ARC_TRY(arc_check_not_negative(time, ARC_NEGATIVE_STEP));
    ARC_TRY(arc_check_vector(*position));
    ARC_TRY(arc_check_vector(*velocity));

    arc_stepper stepper;
    ARC_TRY(arc_stepper_from_motion(&motion, &stepper));
    arc_state end = {dv_widen(*position), dv_widen(*velocity)};
    arc_air_model model;
    if (arc_read_air_model(&motion, 3, &model)) {
        ARC_TRY(advance_through_air(&model, time, &end));
    } else {
        end = arc_stepper_state(&stepper, end, time);
    }
    *position = dv_narrow(end.position);
    *velocity = dv_narrow(end.velocity);
    return ARC_OK;
}

arc_status arc_motion_advance(const arc_motion *motion, double time, arc_vec3 *position,
                              arc_vec3 *velocity) {
    ARC_RETURN_IN_DEFAULT_MODE(advance_motion(motion, time, position, velocity));
}
