// Most contacts are a clean bounce, a stop or a lone pierce in free flight. Queued projectiles are
// taken through those by columns, with their segments planned in lanes. The search, the response
// rules and the events are the solver's own, and so are the bits. One that needs more is left to
// the solver.
#ifndef ARC_WORLD_FREE_FLIGHT_H
#define ARC_WORLD_FREE_FLIGHT_H

#include "world/step/queue.h"

// Flies the entries from `first` on that are not due, at most ARC_TABLE_SWEEPS. It marks as due any
// that it cannot finish, and leaves those as they were. The events are appended in order.
void arc_fly_freely(const arc_step_context *context, const arc_integration *integration,
                    arc_block *const *blocks, arc_flight_queue *queue, uint32_t first,
                    uint32_t count);

#endif
