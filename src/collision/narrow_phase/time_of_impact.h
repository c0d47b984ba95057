// One sweep against one convex primitive.
#ifndef ARC_COLLISION_APPROACH_H
#define ARC_COLLISION_APPROACH_H

#include "collision/shapes/primitive.h"
#include "collision/sweep.h"

// A sweep as a primitive sees it, in the frame that the primitive has at the sweep's start.
typedef struct arc_approach {
    arc_curve path;
    dvec axis;        // about which the primitive turns meanwhile,
    double angle;     // by this much
    double reach;     // contact is at this distance from the primitive's core
    double tolerance; // give or take this
    double overlap_depth, graze_depth;
    double limit; // a later contact is of no interest
} arc_approach;

// The contact's normal is in that same frame, and it has no slot or part.
arc_contact arc_approach_primitive(const arc_primitive *primitive, const arc_approach *toward);

#endif
