// A teleport is two traces: the arc, and a straight one up from where it lands.
#ifndef ARC_PREVIEW_TELEPORT_H
#define ARC_PREVIEW_TELEPORT_H

#include "arcshot/teleport.h"
#include "preview/tracer.h"

typedef struct arc_teleport_job {
    arc_teleport options;
    arc_landing landing;
    bool looking_up, has_motion;
} arc_teleport_job;

// Checks `given` and launches the arc.
arc_status arc_teleport_begin(const arc_teleport *given, uint32_t dimensions, arc_teleport_job *job,
                              arc_tracer *tracer);

// Takes in a finished trace. Returns true if it has launched another.
bool arc_teleport_go_on(arc_teleport_job *job, arc_tracer *tracer);

#endif
