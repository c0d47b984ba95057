// How a shot moves. One model serves aiming and flight:
//
//     acceleration = gravity - drag * (velocity - wind)
//
// It is solved exactly, so the result does not depend on how time is divided into steps. For a
// shot that a physics engine will fly as a rigid body, name that engine's `integrator` and `step`.
// Aiming and tracing then follow the engine's own path. A world always flies the exact one.
//
// air.h and field.h add forces that have no closed form, and that no engine's integrator has.
#ifndef ARCSHOT_MOTION_H
#define ARCSHOT_MOTION_H

#include "arcshot/air.h"
#include "arcshot/field.h"

ARC_BEGIN_DECLARATIONS

// How velocity changes in a step of h, with g = gravity + drag * wind and c = drag. The position
// then moves by h * v, in a straight line.
typedef int32_t arc_integrator;
enum arc_integrator_value {
    ARC_INTEGRATOR_EXACT = 0,   // no steps
    ARC_INTEGRATOR_PHYSX = 1,   // Unity 3D: v = (v + h g) (1 - c h)
    ARC_INTEGRATOR_JOLT = 2,    // the same
    ARC_INTEGRATOR_BOX2D_2 = 3, // v = (v + h g) / (1 + c h)
    ARC_INTEGRATOR_BOX2D_3 = 4, // in each sub-step, v = v / (1 + c h) + h g
    ARC_INTEGRATOR_GODOT = 5,   // with its Jolt too: v = v (1 - c h) + h g
    ARC_INTEGRATOR_RAPIER = 6,  // in each sub-step, v += h g; after the last, v /= 1 + c step
    ARC_INTEGRATOR_BULLET = 7,  // v = v (1 - c)^h + h g
    ARC_INTEGRATOR_COUNT = 8    // how many values there are
};

#define ARC_MIN_ENGINE_STEP 1e-6 // seconds
#define ARC_MAX_SUBSTEPS 64      // in one of an engine's steps

// The forces on a shot, and who integrates them. A call that follows an engine can return
// ARC_DAMPED_TO_REST, if its drag stops a body in a step.
typedef struct arc_motion {
    uint32_t size;
    arc_vec3 gravity;          // units/s^2; default (0, -9.81, 0)
    float drag;                // 1/s, not negative; default 0
    arc_vec3 wind;             // units/s, felt through drag alone; default none
    arc_integrator integrator; // default ARC_INTEGRATOR_EXACT
    uint32_t substeps;         // of Box2D 3 and Rapier, 1 to ARC_MAX_SUBSTEPS; default 4
    double step;               // the engine's, in seconds, from ARC_MIN_ENGINE_STEP; default 1/60
    const arc_air *air;        // default null: none
    const arc_field *fields;   // may be null if there are none
    uint32_t field_count;      // up to ARC_MAX_FIELDS; default 0
    uint32_t reserved;
} arc_motion;

// "exact", "physx", "jolt", "box2d-2", "box2d-3", "godot", "rapier", "bullet", or "unknown".
ARC_API const char *arc_integrator_name(arc_integrator integrator);

// Fills in the defaults. `size` is sizeof *motion.
ARC_API arc_status arc_motion_init(arc_motion *motion, uint32_t size);

// Moves `position` and `velocity` on by `time` seconds of free flight. An engine's flight starts
// with a step, so only calls for whole steps add up to the same flight. Each call starts with the
// air's `spin`. Can return ARC_TOO_LARGE for a flight among fields as long as some hundreds of
// orbits.
ARC_API arc_status arc_motion_advance(const arc_motion *motion, double time, arc_vec3 *position,
                                      arc_vec3 *velocity);

// The first and the last time at which a shot launched at `velocity` is `height` above its start,
// where up is against gravity. They are equal if it is there only once. One of them may be null.
// Among fields it starts at the origin. Can return ARC_OUT_OF_REACH, ARC_NEEDS_GRAVITY, or
// ARC_TOO_LARGE if lift or fields keep bringing it back.
ARC_API arc_status arc_motion_time_to_height(const arc_motion *motion, const arc_vec3 *velocity,
                                             float height, double *first, double *last);

ARC_END_DECLARATIONS

#endif
