// Real air: drag that grows with the square of the speed, and the lift and drag of spin. Link an
// arc_air from an arc_motion, and aiming, previews and flight all use it.
//
//     arc_air air;
//     arc_air_init(&air, sizeof air);
//     arc_air_for_bullet(&air, ARC_DRAG_G7, 0.243f, 1);
//     motion.air = &air;
//
// With u = velocity - wind, the spin w, and the spin ratio S = radius |w| / |u|, it adds
//
//     acceleration = -(air_drag table(|u|) + spin_drag S) |u| u + lift (w x u) / (1 + saturation S)
//
// A flight keeps within 1 mm per 100 m of that curve, however time is divided into steps.
#ifndef ARCSHOT_AIR_H
#define ARCSHOT_AIR_H

#include "arcshot/status.h"

ARC_BEGIN_DECLARATIONS

#define ARC_MAX_DRAG_POINTS 256u // in one table

// How the drag coefficient varies with speed.
typedef int32_t arc_drag_table;
enum arc_drag_table_value {
    ARC_DRAG_OWN = 0, // by the air's `points`; with none, it is always 1
    ARC_DRAG_G1 = 1,  // the standard flat-based bullet
    ARC_DRAG_G7 = 2   // the standard long boat-tailed bullet
};

// A row of a drag table. The table is linear between rows, and level beyond its ends.
typedef struct arc_drag_point {
    float mach;        // the airspeed over the speed of sound
    float coefficient; // not negative
} arc_drag_point;

// The balls that arc_air_for_ball knows.
typedef int32_t arc_ball;
enum arc_ball_value {
    ARC_BALL_GOLF = 0,
    ARC_BALL_BASEBALL = 1,
    ARC_BALL_FOOTBALL = 2, // the round one
    ARC_BALL_TENNIS = 3
};

// How the air acts on one sort of shot. No number but the spin may be negative.
typedef struct arc_air {
    uint32_t size;
    float air_drag;       // 1/length; default 0
    arc_drag_table table; // default ARC_DRAG_OWN
    float speed_of_sound; // units/s, above 0; default 340.29
    arc_vec3 spin;        // at launch, in radians a second about the world's axes; default none
    float lift;           // default 0
    float radius;         // for the spin ratio, so the next two need it; default 0
    float saturation;     // default 0
    float spin_drag;      // 1/length; default 0
    float spin_decay;     // 1/s: the spin fades as e^(-spin_decay t); default 0
    uint32_t point_count; // up to ARC_MAX_DRAG_POINTS, and only with ARC_DRAG_OWN; default 0
    uint32_t reserved;
    const arc_drag_point *points; // by rising `mach`; may be null if there are none
} arc_air;

// Fills in the defaults. `size` is sizeof *air.
ARC_API arc_status arc_air_init(arc_air *air, uint32_t size);

// These two take a struct that arc_air_init has filled, and are for metres and seconds.

// Sets `air_drag` and `table` from a bullet's ballistic coefficient, which is above 0 and in the
// usual pounds per square inch. `density` is the air's, with 1 for the standard 1.225 kg/m^3.
ARC_API arc_status arc_air_for_bullet(arc_air *air, arc_drag_table table,
                                      float ballistic_coefficient, float density);

// Sets all but the spin, for a ball at sea level.
ARC_API arc_status arc_air_for_ball(arc_air *air, arc_ball ball);

ARC_END_DECLARATIONS

#endif
