// The exact search for what touches a tail. It lies still, and only its ends move. A collider's
// first touch on a piece is found as a beam's is, by halving the time.
#ifndef ARC_WORLD_TAIL_SEARCH_H
#define ARC_WORLD_TAIL_SEARCH_H

#include "world/event_details.h"
#include "world/weapon/aftermath.h"
#include "world/weapon/tail_culling.h"

// What a pool's tails share.
typedef struct arc_tail_rules {
    arc_world *world;
    const arc_step_context *context;
    arc_ticks length, spacing;
    arc_sphere_layers layers; // of the colliders that they meet
} arc_tail_rules;

// One projectile's, in one slice.
typedef struct arc_tail_sweep {
    const arc_tail_rules *rules;
    arc_flown_path path;
    arc_tail *tail;
    arc_pierce_memory *memory; // or null
    arc_tail_span *span;       // of the time that is searched
    double ticks_per_second;
    bool was_crowded, is_stopped;
} arc_tail_sweep;

// As a double, from the flyer's age at the start of the slice.
ARC_INLINE double arc_tail_ticks_at(const arc_tail_sweep *sweep, double time) {
    return time * sweep->ticks_per_second;
}

// Whether a collider caught the head up from behind, and so must have touched the tail before.
ARC_INLINE bool arc_came_from_behind(const arc_event *event) {
    const arc_event_type type = arc_type_of_event(event);
    return (type == ARC_EVENT_HIT || type == ARC_EVENT_SENSED) &&
           dv_dot(dv_widen(event->normal), dv_widen(event->velocity)) > 0;
}

// Reports the colliders that begin to touch it between two times. Its head is as it is at the
// second.
void arc_search_tail(arc_tail_sweep *sweep, double first, double last);

// The tail, and not its head, says when a collider has been left.
void arc_forget_untouched(const arc_tail_sweep *sweep);

#endif
