// Bank shots: the launches that reach a point by way of bounces.
//
//     trace.from = muzzle;
//     trace.bounce_layers = ARC_ALL_LAYERS;
//     arc_bank_shots(scene, &trace, &target, 20, 2, shots, 8, &count);
#ifndef ARCSHOT_BANK_H
#define ARCSHOT_BANK_H

#include "arcshot/trace.h"

ARC_BEGIN_DECLARATIONS

#define ARC_MAX_BANK_BOUNCES 8u // in one shot
#define ARC_MAX_BANK_SHOTS 64u  // from one search, which keeps the earliest

// A launch that the search has found.
typedef struct arc_bank_shot {
    double time;       // seconds from the launch to the target
    arc_vec3 velocity; // at launch
    uint32_t bounces;  // on the way; 0 for a direct shot
    float miss;        // at most 0.001, or a millionth of the coordinates or of speed * time
    uint32_t reserved[3];
} arc_bank_shot;

// Searches for launches at `speed`, in place of the trace's own velocity, whose centres pass
// through `to` within the trace's time and at most `max_bounces`. Leave the target's own collider
// out of the trace's layers. It writes them earliest first. `count` gets how many there are, even
// with ARC_BUFFER_TOO_SMALL, which writes those that fit. Can also return ARC_OUT_OF_REACH if it
// finds none, or what arc_trace_scene does.
//
// It traces 1,024 directions in 2D and 4,096 in 3D, and refines the best. So it can miss a shot by
// way of a collider that none of those meets, or through a gap that is narrower than they are
// apart.
ARC_API arc_status arc_bank_shots(const arc_scene *scene, const arc_trace *trace,
                                  const arc_vec3 *to, float speed, uint32_t max_bounces,
                                  arc_bank_shot *shots, uint32_t capacity, uint32_t *count);

ARC_END_DECLARATIONS

#endif
