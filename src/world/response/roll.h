// Lasting contact for a ball that can roll. Each segment is one of slide.h's, under other rules:
// while the ball skids, friction is a steady force against the slip, and once it rolls, rolling
// resistance takes the place of friction.
#ifndef ARC_WORLD_ROLL_H
#define ARC_WORLD_ROLL_H

#include "world/response/slide.h"

// arc_plan_slide. It returns the spin at the segment's end.
dvec arc_plan_roll(const arc_slide_request *request, const arc_particle *particle,
                   arc_manifold *manifold, arc_slide *slide);

#endif
