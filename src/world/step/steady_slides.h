// Takes the queued projectiles whose whole slice is one steady slide, with nothing else near,
// through that. They need no sweep and raise no event. The bits are those that a solver would give.
#ifndef ARC_WORLD_STEADY_SLIDES_H
#define ARC_WORLD_STEADY_SLIDES_H

#include "world/step/queue.h"

// Tries `count` entries that are `due`. Those that it finishes no longer are.
void arc_slide_steadily(const arc_step_context *given, arc_block *const *blocks,
                        arc_flight_queue *queue, const uint16_t *due, uint32_t count);

#endif
