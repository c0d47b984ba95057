// Lasting contact for a projectile that has air, fields or inertia. Over one segment, its forces
// are taken as the linear ones of the segment's middle.
#ifndef ARC_WORLD_SLIDE_IN_AIR_H
#define ARC_WORLD_SLIDE_IN_AIR_H

#include "flight/air/flight.h"
#include "world/response/slide.h"

// The rules, with the forces that the particle feels now. It returns `room`, which may be `rules`.
const arc_contact_rules *arc_rules_in_air(const arc_contact_rules *rules, const arc_air_model *air,
                                          const arc_particle *particle, arc_contact_rules *room);

// arc_plan_slide, to no further than a field's surface. It returns the spin at the segment's end.
// `air` may be null.
dvec arc_plan_slide_in_air(const arc_slide_request *request, const arc_air_model *air,
                           const arc_particle *particle, arc_manifold *manifold, arc_slide *slide);

#endif
