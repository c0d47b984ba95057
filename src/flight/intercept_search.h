// Searches over flight time. Both cut time into pieces, and drop each piece whose hull shows that
// it holds no answer. So nothing is assumed about how many answers there are.
#ifndef ARC_FLIGHT_INTERCEPT_SEARCH_H
#define ARC_FLIGHT_INTERCEPT_SEARCH_H

#include "flight/intercept_hull.h"

// Is told of each crossing, and returns whether to go on.
typedef struct arc_crossing_visitor {
    bool (*visit)(void *context, const arc_moment *crossing);
    void *context;
} arc_crossing_visitor;

// Visits the crossings of `surface` after `start`, earliest first. A touch is not a crossing.
void arc_find_crossings(const arc_intercept *intercept, const arc_surface *surface, double start,
                        arc_crossing_visitor visitor);

// The best moment so far. It starts with ARC_NO_COST, or with a moment found in another way.
typedef struct arc_best {
    double cost;
    arc_moment moment;
} arc_best;

#define ARC_NO_COST 1e30

// These keep to the intercept's longest flight time. The first two also keep to moments whose reach
// has an allowed elevation, so the caller tries the limits themselves.

// The cost is the speed that hits.
void arc_find_least_speed(const arc_intercept *intercept, arc_best *best);

// The cost is the target's distance from the shots of this speed.
void arc_find_least_miss(const arc_intercept *intercept, double speed, arc_best *best);

// The cost is its distance from the surface.
void arc_find_least_gap(const arc_intercept *intercept, const arc_surface *surface, arc_best *best);

#endif
