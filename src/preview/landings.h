// Finishes the commonest trace in lanes: a fall without drag that stops on a sphere or an upright
// box, in a scene with no planes. It gives the tracer's own bits, or leaves the flight to it.
#ifndef ARC_PREVIEW_LANDINGS_H
#define ARC_PREVIEW_LANDINGS_H

#include "preview/flight_pairs.h"
#include "preview/tracer.h"

typedef enum arc_fall_outcome {
    ARC_LANDING_UNKNOWN,
    ARC_LANDING_WRITTEN, // its one leg is
    ARC_LANDING_NONE     // it touches nothing
} arc_fall_outcome;

// Fills in the `outcomes` that it can tell. It may scribble on the other flights' legs.
void arc_find_landings(const arc_scene *scene, const arc_trace_rules *rules,
                       const arc_launches *launches, const arc_shortlists *lists, arc_isa isa,
                       arc_fall_outcome *outcomes, arc_leg *legs);

#endif
