#include "flight/intercept_search.h"

// A search needs some tens of pieces. This bounds one that cannot tell its answers apart.
#define MOST_PIECES_IN_COURSE 4096

// A hull's noise is that of its late end, so one piece may span only so many scales of time.
static double latest_end_of_piece(double start) { return 256 * arc_max(start, 1.0 / 64); }

// Where to cut a piece, or its start if it is too short. Cuts fall on an engine's corners, so that
// pieces end up within single legs.
static double cut_of_piece(const arc_stepper *stepper, double start, double end) {
    if (end > latest_end_of_piece(start)) {
        return latest_end_of_piece(start);
    }
    if (end - start <= 4 * DBL_EPSILON * end || end < 1e-30) {
        return start;
    }
    const double between = end > 4 * start ? arc_sqrt(start * end) : (start + end) / 2;
    const double middle = start == 0 ? end / 4 : between;
    const double later = arc_stepper_next_corner(stepper, middle);
    if (later < end) {
        return later;
    }
    const double first = arc_stepper_next_corner(stepper, start);
    return first < end ? arc_stepper_next_corner(stepper, arc_max(middle - stepper->leg, start))
                       : middle;
}

typedef struct crossing_search {
    const arc_intercept *intercept;
    const arc_surface *surface;
    arc_crossing_visitor visitor;
    arc_course course;
    uint32_t pieces_left;
} crossing_search;

// A moment, and its side of the surface: 0 for on it.
typedef struct sided_moment {
    arc_moment at;
    double side;
} sided_moment;

// The surface is moved in by the noise, so that a curve that runs along it never crosses.
static sided_moment sided_moment_at(const crossing_search *search, double time) {
    const arc_moment at = arc_moment_on(search->intercept, &search->course, time);
    return (sided_moment){at, arc_surface_gap(search->surface, &at) +
                                  arc_gap_noise(search->surface, &at) / 2};
}

// Never 0 after the start, so that only a crossing that has been visited counts as on the surface.
static sided_moment strictly_sided_at(const crossing_search *search, double time) {
    sided_moment moment = sided_moment_at(search, time);
    moment.side = moment.side == 0 ? DBL_MIN : moment.side;
    return moment;
}

static double side_at_time(const void *search, double time) {
    return sided_moment_at(search, time).side;
}

static bool stays_on_one_side(const crossing_search *search, const sided_moment *early,
                              const sided_moment *late) {
    arc_hull hull;
    arc_hull_between(search->intercept, &early->at, &late->at, &hull);
    const double side = early->side + late->side;
    return (side >= 0 && arc_hull_gap_at_least(&hull, search->surface, 0)) ||
           (side <= 0 && arc_hull_gap_at_most(&hull, search->surface, 0));
}

// Returns whether to go on. Each level of recursion halves the piece or takes a crossing out of it.
static bool cross_piece(crossing_search *search, const sided_moment *early,
                        const sided_moment *late) {
    const double start = early->at.time;
    const double end = late->at.time;
    if (end <= latest_end_of_piece(start)) {
        const arc_sample ends[] = {{start, early->side}, {end, late->side}};
        double time = 0;
        if (arc_roots_between((arc_function){side_at_time, search}, ends, 2, &time) > 0) {
            const sided_moment crossing = {arc_moment_on(search->intercept, &search->course, time),
                                           0};
            return cross_piece(search, early, &crossing) &&
                   search->visitor.visit(search->visitor.context, &crossing.at) &&
                   cross_piece(search, &crossing, late);
        }
        if (search->pieces_left == 0 || stays_on_one_side(search, early, late)) {
            return true;
        }
        search->pieces_left--;
    }
    const double cut = cut_of_piece(&search->intercept->stepper, start, end);
    if (cut == start) {
        return true;
    }
    const sided_moment middle = strictly_sided_at(search, cut);
    return cross_piece(search, early, &middle) && cross_piece(search, &middle, late);
}

void arc_find_crossings(const arc_intercept *intercept, const arc_surface *surface, double start,
                        arc_crossing_visitor visitor) {
    crossing_search search = {intercept, surface, visitor, arc_first_course(intercept), 0};
    sided_moment early = {.at.time = -1};
    do {
        if (search.course.end <= arc_max(start, search.course.start)) {
            continue;
        }
        if (early.at.time < 0) {
            early = sided_moment_at(&search, start);
        }
        const sided_moment late = strictly_sided_at(&search, search.course.end);
        search.pieces_left = MOST_PIECES_IN_COURSE;
        if (!cross_piece(&search, &early, &late)) {
            return;
        }
        early = late;
    } while (arc_next_course(intercept, &search.course));
}

typedef struct least_search {
    const arc_intercept *intercept;
    const arc_surface *surface; // null for the least speed
    bool limited;               // in elevation, by these cones
    arc_surface lowest, highest;
    arc_best *best;
    arc_course course;
    uint32_t pieces_left;
} least_search;

static arc_best try_moment(const least_search *search, double time) {
    arc_best tried = {ARC_NO_COST, arc_moment_on(search->intercept, &search->course, time)};
    const arc_moment *at = &tried.moment;
    if (!search->limited || arc_elevation_is_allowed(search->intercept, at->reach)) {
        tried.cost = search->surface ? arc_abs(arc_surface_gap(search->surface, at))
                                     : dv_length(at->reach) / arc_max(at->flight.gain, 1e-100);
    }
    if (tried.cost < search->best->cost) {
        *search->best = tried;
    }
    return tried;
}

static bool hull_is_beyond_cone(const arc_hull *hull, const arc_surface *cone, bool above) {
    const bool inside = above == (cone->sine >= 0);
    if (inside && cone->cosine == 0) {
        return false; // nothing is steeper than vertical
    }
    return inside ? arc_hull_gap_at_most(hull, cone, 0) : arc_hull_gap_at_least(hull, cone, 0);
}

static bool holds_nothing_better(const least_search *search, const arc_moment *early,
                                 const arc_moment *late) {
    arc_hull hull;
    arc_hull_between(search->intercept, early, late, &hull);
    if (search->limited && (hull_is_beyond_cone(&hull, &search->lowest, false) ||
                            hull_is_beyond_cone(&hull, &search->highest, true))) {
        return true;
    }
    const double cost = search->best->cost;
    if (!search->surface) {
        const arc_surface sphere = {.kind = ARC_SURFACE_SPHERE, .speed = cost};
        return arc_hull_gap_at_least(&hull, &sphere, 0);
    }
    return cost <= hull.noise || arc_hull_gap_at_least(&hull, search->surface, cost) ||
           arc_hull_gap_at_most(&hull, search->surface, -cost);
}

static void improve_in_piece(least_search *search, const arc_best *early, const arc_best *late) {
    const double start = early->moment.time;
    const double end = late->moment.time;
    const bool too_long = end > latest_end_of_piece(start);
    if (!too_long) {
        if (search->pieces_left == 0 ||
            holds_nothing_better(search, &early->moment, &late->moment)) {
            return;
        }
        search->pieces_left--;
    }
    const double cut = cut_of_piece(&search->intercept->stepper, start, end);
    if (cut == start) {
        return;
    }
    // The likelier half goes first, as a good answer rules out more of the other.
    const arc_best middle = try_moment(search, cut);
    const bool early_first = too_long || early->cost <= late->cost;
    improve_in_piece(search, early_first ? early : &middle, early_first ? &middle : late);
    improve_in_piece(search, early_first ? &middle : early, early_first ? late : &middle);
}

static void find_least_cost(const arc_intercept *intercept, const arc_surface *surface,
                            bool limited, arc_best *best) {
    const arc_aim *aim = &intercept->aim;
    least_search search = {
        .intercept = intercept, .surface = surface, .limited = limited, .best = best};
    if (limited) {
        search.lowest =
            arc_surface_at_elevation(ARC_SURFACE_CONE, intercept->up, aim->min_elevation, 0);
        search.highest =
            arc_surface_at_elevation(ARC_SURFACE_CONE, intercept->up, aim->max_elevation, 0);
    }
    const double latest = arc_latest_arrival(aim);
    search.course = arc_first_course(intercept);
    do {
        const arc_best early = try_moment(&search, search.course.start);
        const arc_best late = try_moment(&search, arc_min(search.course.end, latest));
        search.pieces_left = MOST_PIECES_IN_COURSE;
        improve_in_piece(&search, &early, &late);
    } while (search.course.end < latest && arc_next_course(intercept, &search.course));
}

void arc_find_least_speed(const arc_intercept *intercept, arc_best *best) {
    find_least_cost(intercept, NULL, arc_elevation_is_limited(&intercept->aim), best);
}

void arc_find_least_miss(const arc_intercept *intercept, double speed, arc_best *best) {
    const arc_surface sphere = {.kind = ARC_SURFACE_SPHERE, .speed = speed};
    find_least_cost(intercept, &sphere, arc_elevation_is_limited(&intercept->aim), best);
}

void arc_find_least_gap(const arc_intercept *intercept, const arc_surface *surface,
                        arc_best *best) {
    find_least_cost(intercept, surface, false, best);
}
