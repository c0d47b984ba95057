// Springs that are stable at any step, and the same at any frame rate. They have unit mass, and are
// stepped by the exact solution of
//
//     acceleration = -stiffness * (position - target) - damping * velocity
//
// A camera's zoom, for example:
//
//     arc_spring zoom;
//     arc_spring_init(&zoom, ARC_SPRING_1D, &(arc_spring_value){.x = 1});
//     arc_spring_retarget(&zoom, &(arc_spring_value){.x = 2});
//     arc_spring_step(&zoom, dt);   // each frame; then read zoom.position.x
//
// A call that takes an arc_spring can return ARC_BAD_STATE.
#ifndef ARCSHOT_SPRING_H
#define ARCSHOT_SPRING_H

#include "arcshot/status.h"

ARC_BEGIN_DECLARATIONS

// The feel of `v = (v + 0.1 * offset) * 0.9` once a frame at 60 Hz. Springs start with it.
#define ARC_CLASSIC_FREQUENCY 2.952312
#define ARC_CLASSIC_RATIO 0.170395 // its damping ratio

// What a spring moves in. The components that it does not use are ignored, and read as 0.
typedef int32_t arc_spring_space;
enum arc_spring_space_value {
    ARC_SPRING_1D = 1,      // x
    ARC_SPRING_2D = 2,      // x and y
    ARC_SPRING_3D = 3,      // x, y and z
    ARC_SPRING_4D = 4,      // x, y, z and w
    ARC_SPRING_ANGLE = 5,   // x, in radians; takes the short way to a target
    ARC_SPRING_ROTATION = 6 // a quaternion, likewise; its velocity is an axis times radians/s
};

// What the two numbers given to arc_spring_tune mean.
typedef int32_t arc_tuning;
enum arc_tuning_value {
    ARC_TUNE_FREQUENCY = 0, // Hz, and the damping ratio: 0 rings for ever, 1 just does not ring
    ARC_TUNE_HALF_LIFE = 1, // seconds in which the motion's envelope halves, and a ratio above 0
    ARC_TUNE_DURATION = 2,  // seconds in a period, and a bounce from just above -1 to 1
    ARC_TUNE_STIFFNESS = 3, // stiffness and damping themselves
    ARC_TUNE_EASE = 4       // seconds in which the distance halves, and 0; it never overshoots
};

// A number, a vector or a quaternion, as the spring's space says.
typedef struct arc_spring_value {
    double x, y, z, w;
} arc_spring_value;

// One spring. Read it and copy it freely; change it through the calls below.
typedef struct arc_spring {
    arc_spring_value position; // the value to draw with
    arc_spring_value velocity; // per second
    arc_spring_value target;   // where it comes to rest
    arc_spring_value offset;   // from the target; for a rotation, an axis times radians
    double stiffness;          // 1/s^2
    double damping;            // 1/s
    double rest_distance;      // see arc_spring_set_rest_distance
    double reach;              // the size of the motion when it was last disturbed
    arc_spring_space space;    // what it moves in
    uint32_t resting;          // 1 while it is still and exactly on its target
    uint32_t held;             // 1 from a hold until its release
    uint32_t eases;            // 1 if it was tuned by ARC_TUNE_EASE
    uint32_t reserved[4];
} arc_spring;

// Puts a classic spring at rest on `position`. Null is zero, or no rotation.
ARC_API arc_status arc_spring_init(arc_spring *spring, arc_spring_space space,
                                   const arc_spring_value *position);

// Changes its feel, even in motion. ARC_TOO_LARGE means that the stiffness or the damping would be.
ARC_API arc_status arc_spring_tune(arc_spring *spring, arc_tuning by, double first, double second);

// A damped spring snaps to rest once it lacks the energy to get this far from its target, or a
// millionth of its reach if that is more. The default is 0.
ARC_API arc_status arc_spring_set_rest_distance(arc_spring *spring, double distance);

// Moves the target, and keeps the position and the velocity.
ARC_API arc_status arc_spring_retarget(arc_spring *spring, const arc_spring_value *target);

// Adds to the velocity. A spring that eases has no momentum, and ignores this.
ARC_API arc_status arc_spring_nudge(arc_spring *spring, const arc_spring_value *velocity);

// Holds it at `position` until it is released. Call it each frame of a drag, with the seconds since
// the last call, which give the drag's velocity.
ARC_API arc_status arc_spring_hold(arc_spring *spring, const arc_spring_value *position, double dt);

// Lets go, with this share of the drag's velocity, 0 to 1. Does nothing if it is not held.
ARC_API arc_status arc_spring_release(arc_spring *spring, double share);

// Moves it on by `dt` seconds.
ARC_API arc_status arc_spring_step(arc_spring *spring, double dt);

// Moves it on by `dt` seconds, in which its target goes steadily from where it was to `target`. Use
// it each frame for a target that moves, and the lag is the same at any frame rate.
ARC_API arc_status arc_spring_follow(arc_spring *spring, const arc_spring_value *target, double dt);

// Seconds until it rests, if left alone. ARC_NEVER_SETTLES means that it is held, or lacks the
// stiffness or the damping to rest within ARC_MAX_MAGNITUDE seconds.
ARC_API arc_status arc_spring_time_to_rest(const arc_spring *spring, double *time);

// Many springs of one dimension, in the caller's arrays of floats.
typedef struct arc_spring_batch {
    uint32_t size;
    arc_isa isa;         // default ARC_ISA_BEST
    float rest_distance; // as for one spring; default 0.0001
    uint32_t reserved;
} arc_spring_batch;

// Fills in the defaults. `size` is sizeof *batch.
ARC_API arc_status arc_spring_batch_init(arc_spring_batch *batch, uint32_t size);

// Steps all of `count` springs, or none. Each has its own frequency, in Hz, and damping ratio. The
// two arrays that are written overlap no other. `batch` may be null. Can return
// ARC_UNSUPPORTED_ISA.
ARC_API arc_status arc_spring_batch_step(const arc_spring_batch *batch, float *positions,
                                         float *velocities, const float *targets,
                                         const float *frequencies, const float *ratios,
                                         uint32_t count, double dt);

// The same, but each target goes steadily from `last_targets` to `targets` during the step, as in
// arc_spring_follow.
ARC_API arc_status arc_spring_batch_follow(const arc_spring_batch *batch, float *positions,
                                           float *velocities, const float *last_targets,
                                           const float *targets, const float *frequencies,
                                           const float *ratios, uint32_t count, double dt);

ARC_END_DECLARATIONS

#endif
