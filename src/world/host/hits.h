// What one of the host's answers means: a contact on the true curve, or a hit to cast past.
#ifndef ARC_WORLD_HOST_HITS_H
#define ARC_WORLD_HOST_HITS_H

#include "world/host/search.h"

ARC_INLINE dvec arc_point_of_hit(const arc_segment *cast, const arc_host_hit *hit) {
    return dv_add_scaled(dv_widen(cast->from), dv_sub(dv_widen(cast->to), dv_widen(cast->from)),
                         hit->fraction);
}

ARC_INLINE dvec arc_way_of_cast(const arc_segment *cast) {
    return dv_sub(dv_widen(cast->to), dv_widen(cast->from));
}

ARC_INLINE dvec arc_normal_of_hit(const arc_segment *cast, const arc_host_hit *hit) {
    return dv_unit_or(dv_widen(hit->normal),
                      dv_unit_or(dv_scale(arc_way_of_cast(cast), -1), (dvec){0, 1, 0}));
}

// After an overlap shows that the host's casts need more room.
void arc_thicken_skin(arc_host_search *host);

// What one call works with.
typedef struct arc_host_sweep_call {
    arc_host_search *host;
    const arc_scene *scene;
    arc_search *search;
    arc_pierce_memory *memory;
} arc_host_sweep_call;

typedef enum arc_host_outcome {
    ARC_HOST_HIT_ENDS_STAGE,
    ARC_HOST_HIT_IS_SKIPPED,
    ARC_HOST_HIT_HOLDS_UP // a host that leaves out only `passed` cannot get past two that it is
                          // inside
} arc_host_outcome;

// Has the next cast leave out a collider. Returns whether the casts after that will too.
bool arc_pass_collider(arc_host_search *host, uint64_t key, bool is_entered);

// Readies the next cast, from as far along the segment as the search has got.
void arc_cast_along_segment(const arc_host_sweep_call *call);

// Makes it the search's contact, if it is the earliest so far.
void arc_offer_host_contact(const arc_host_sweep_call *call, const arc_host_hit *hit,
                            arc_contact contact, double skin);

// Refines a hit on the true curve, taking the surface to be flat there. A path that lies against a
// known plane may sink a little way into its skin, as the host's hits are only so exact. A
// corner can have left it deeper, and there it may stay.
arc_contact arc_refine_host_hit(const arc_host_search *host, const arc_sweep *sweep,
                                const arc_host_hit *hit);

// Takes the answer to such a cast. If it is skipped, the next cast is ready.
arc_host_outcome arc_take_hit_on_segment(const arc_host_sweep_call *call, const arc_host_hit *hit);

#endif
