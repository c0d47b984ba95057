// Traces, teleports and clear shots against your own physics, with no scene and no callbacks. A
// query hands out straight segments, you cast them, and it works the hit back onto the true curve.
//
//     arc_query query;
//     arc_query_begin_teleport(&query, &teleport, 0.01f);
//     while (arc_query_segments(&query, segments, 16, &count) == ARC_OK && count > 0) {
//         cast_with_my_engine(segments, count, hits);
//         arc_query_answer(&query, hits, count, NULL, 0);
//     }
//     arc_query_end_teleport(&query, &landing);
//
// Your casts apply each segment's `layers`, and leave out the collider to ignore.
#ifndef ARCSHOT_QUERY_H
#define ARCSHOT_QUERY_H

#include "arcshot/clear_shot.h"
#include "arcshot/teleport.h"

ARC_BEGIN_DECLARATIONS

// A query under way. It holds no pointers, so it can be copied, dropped, or kept across frames.
typedef struct arc_query {
    uint64_t opaque[640]; // the library's own
} arc_query;

// Each of these starts a query, as its _scene call would run. The segments stay within `tolerance`
// of the curve, which is above 0, so only a graze shallower than that can be missed.
ARC_API arc_status arc_query_begin_trace(arc_query *query, const arc_trace *trace, float tolerance);
ARC_API arc_status arc_query_begin_teleport(arc_query *query, const arc_teleport *teleport,
                                            float tolerance);
ARC_API arc_status arc_query_begin_clear_shot(arc_query *query, const arc_aim *aim,
                                              const arc_motion *motion,
                                              const arc_clear_shot *search, float tolerance);

// Tells a query that has begun how near a collider your casts can start, and still be right. Can
// return ARC_OUT_OF_TURN for a query that was never begun.
ARC_API arc_status arc_query_set_skin(arc_query *query, float skin);

// Writes the next segments to cast, as many as fit `capacity`, which is at least 1. `count` gets 0
// when the query is done. Can return ARC_OUT_OF_TURN for a query that was never begun.
ARC_API arc_status arc_query_segments(const arc_query *query, arc_segment *segments,
                                      uint32_t capacity, uint32_t *count);

// Takes the results for the first `count` of those segments; you may stop casting at the first hit.
// A miss has `collider` 0. A hit has any other, its `fraction`, `normal` and `layer`, and if you
// like a `user` and a `part`. A trace writes its legs as they become known, so give it the same
// `legs` each time; other queries need none. Can return ARC_OUT_OF_TURN if the query is done.
ARC_API arc_status arc_query_answer(arc_query *query, const arc_hit *hits, uint32_t count,
                                    arc_leg *legs, uint32_t capacity);

// Each gives the result and the status that its _scene call would, or ARC_OUT_OF_TURN if the query
// is not done or is of another sort.
ARC_API arc_status arc_query_end_trace(const arc_query *query, uint32_t *leg_count);
ARC_API arc_status arc_query_end_teleport(const arc_query *query, arc_landing *landing);
ARC_API arc_status arc_query_end_clear_shot(const arc_query *query, arc_clearance *clearance);

ARC_END_DECLARATIONS

#endif
