// Which way an emitter fires to meet a moving target.
#ifndef ARC_PATTERN_LEAD_H
#define ARC_PATTERN_LEAD_H

#include "world/world.h"

typedef struct arc_lead {
    const arc_scene *scene;
    const arc_rules *rules;
    dvec from, inherited; // the second is added to the shot's velocity
    dvec target, target_velocity;
    float speed;
} arc_lead;

// The unit vector that hits the target or comes closest, or `direct` if none is known.
dvec arc_leading_heading(const arc_lead *lead, dvec direct);

#endif
