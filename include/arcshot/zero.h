// Zeroing: how far to raise a bore so that its shot meets the line of sight at a chosen range.
//
//     const arc_vec3 ahead = {1, 0, 0};
//     float elevation;
//     arc_zero_elevation(&motion, &ahead, 792.5f, 0.0635f, 91.44f, &elevation);
#ifndef ARCSHOT_ZERO_H
#define ARCSHOT_ZERO_H

#include "arcshot/motion.h"

ARC_BEGIN_DECLARATIONS

// Gives the radians by which the bore points above the line of sight, for the low shot at `speed`
// that crosses that line `range` ahead. The line runs along `heading`, which may slope, and
// `sight_height` above the muzzle. Among fields, the muzzle is at the origin. Can return
// ARC_NEEDS_GRAVITY, ARC_ZERO_DIRECTION for a vertical heading, or ARC_OUT_OF_REACH.
ARC_API arc_status arc_zero_elevation(const arc_motion *motion, const arc_vec3 *heading,
                                      float speed, float sight_height, float range,
                                      float *elevation);

ARC_END_DECLARATIONS

#endif
