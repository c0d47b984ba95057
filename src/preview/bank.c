// Bank shots, by the shooting method. Evenly spread directions are traced, and sorted into routes
// by what they bounce off. The nearest miss of each route starts Newton's method on the direction
// and the time.
#include "arcshot/bank.h"

#include "base/bytes.h"
#include "base/check.h"
#include "base/float_mode.h"
#include "collision/scene.h"
#include "flight/spread_directions.h"
#include "preview/scene_search.h"

#define DIRECTIONS_IN_2D 1024u
#define DIRECTIONS_IN_3D 4096u

// A direction is judged by this many of its legs.
#define MOST_BANK_LEGS 128u
#define MOST_ROUTES 256u
#define MOST_REFINEMENTS 24
#define MOST_BANK_PIECES (4 * ARC_MAX_TRACE_PIECES) // in all its traces

// In radians: a direction's change for a derivative, and in one step of Newton's method.
#define NUDGE 2e-4
#define LONGEST_CORRECTION 0.25

typedef struct bank_route {
    uint64_t name; // a hash of what it bounces off, and of roughly which way it leaves
    arc_vec3 direction;
    float time;
    float error; // its miss, over the distance flown
    uint32_t bounces;
} bank_route;

typedef struct bank_search {
    const arc_scene *scene;
    arc_trace trace;
    arc_tracer tracer;
    dvec target;
    double speed;
    uint32_t route_count, shot_count, pieces;
    bank_route routes[MOST_ROUTES];
    arc_bank_shot shots[ARC_MAX_BANK_SHOTS + 1];
    arc_leg legs[MOST_BANK_LEGS];
} bank_search;

// Returns how many legs it has kept.
static uint32_t trace_direction(bank_search *search, dvec direction, double time,
                                uint32_t capacity) {
    uint32_t count = 0;
    search->trace.velocity = dv_narrow(dv_scale(direction, search->speed));
    search->tracer.rules.time = time;
    arc_trace_with(&search->tracer, search->scene, &search->trace,
                   (arc_leg_buffer){search->legs, capacity}, &count);
    search->pieces += search->tracer.pieces;
    return count < capacity ? count : capacity;
}

// When, from its start, a leg is nearest to the target. `miss` gets how near.
static double time_nearest_target(const arc_leg *leg, dvec target, double *miss) {
    const arc_curve curve = {dv_sub(dv_widen(leg->start_position), target),
                             dv_widen(leg->start_velocity), dv_widen(leg->start_acceleration),
                             leg->drag};
    const double duration = leg->time - leg->start_time;
    double best = 0;
    *miss = DBL_MAX;
    for (int third = 0; third < 3; third++) {
        double time = duration * (third + 0.5) / 3;
        for (int i = 0; i < 3; i++) {
            const arc_curve now = arc_curve_after(&curve, time);
            time = arc_clamp(time - dv_dot(now.position, now.velocity) /
                                        (dv_dot(now.velocity, now.velocity) + 1e-100),
                             0, duration);
        }
        const double distance = dv_length(arc_curve_after(&curve, time).position);
        best = distance < *miss ? time : best;
        *miss = arc_min(distance, *miss);
    }
    return best;
}

// With no room left, it takes the place of the worst.
static void offer_route(bank_search *search, bank_route route) {
    uint32_t rival = 0;
    for (uint32_t i = 0; i < search->route_count && search->routes[rival].name != route.name; i++) {
        rival = search->routes[i].name == route.name ||
                        search->routes[i].error > search->routes[rival].error
                    ? i
                    : rival;
    }
    if (search->route_count < MOST_ROUTES &&
        (search->route_count == 0 || search->routes[rival].name != route.name)) {
        search->routes[search->route_count++] = route;
    } else if (route.error < search->routes[rival].error) {
        search->routes[rival] = route;
    }
}

// A low and a high arc can have the same bounces, so a route is also named for a cell of
// directions.
static void survey_direction(bank_search *search, dvec direction) {
    const uint32_t count = trace_direction(search, direction, search->trace.time, MOST_BANK_LEGS);
    const double cells = search->scene->dimensions == 2 ? 6 : 1.5;
    const double cell = arc_round(direction.x * cells) + 16 * arc_round(direction.y * cells) +
                        256 * arc_round(direction.z * cells);
    bank_route route = {.name = arc_fold(0, (uint64_t)(int64_t)cell),
                        .direction = dv_narrow(direction),
                        .error = FLT_MAX};
    for (uint32_t i = 0; i < count; i++) {
        const arc_leg *leg = &search->legs[i];
        double miss;
        const double time = leg->start_time + time_nearest_target(leg, search->target, &miss);
        const double error = arc_min(miss / (search->speed * time + 1e-30), 1e30);
        route.time = error < (double)route.error ? (float)time : route.time;
        route.error = (float)arc_min(error, route.error);
        if (leg->end == ARC_LEG_BOUNCE || i + 1 == count) {
            offer_route(search, route);
            route.name = arc_fold(
                arc_fold(route.name, leg->collider),
                (uint64_t)(int64_t)arc_round(dv_dot(dv_widen(leg->normal), (dvec){1, 3, 9}) / 2));
            route.error = FLT_MAX;
            route.bounces++;
        }
    }
}

static void survey_directions(bank_search *search) {
    const bool is_flat = search->scene->dimensions == 2;
    const uint32_t count = is_flat ? DIRECTIONS_IN_2D : DIRECTIONS_IN_3D;
    for (uint32_t i = 0; i < count && search->pieces < MOST_BANK_PIECES; i++) {
        survey_direction(search, arc_spread_direction(search->scene->dimensions, i, count));
    }
}

// Where a launch is at a `time`, less the target. It goes straight on from an early end, so that
// this is smooth. `velocity` may be null.
static dvec overshoot_at(bank_search *search, dvec direction, double time, dvec *velocity) {
    trace_direction(search, direction, time, 0);
    const arc_leg *last = &search->tracer.leg.last;
    if (velocity) {
        *velocity = dv_widen(last->velocity);
    }
    return dv_sub(
        dv_add_scaled(dv_widen(last->position), dv_widen(last->velocity), time - last->time),
        search->target);
}

// Keeps them earliest first, and each once.
static void add_bank_shot(bank_search *search, arc_bank_shot shot) {
    for (uint32_t i = 0; i < search->shot_count; i++) {
        const arc_bank_shot *other = &search->shots[i];
        if (dv_length(dv_sub(dv_widen(other->velocity), dv_widen(shot.velocity))) <=
                1e-3 * search->speed &&
            arc_abs(other->time - shot.time) <= 1e-2 * shot.time) {
            return;
        }
    }
    uint32_t hole = search->shot_count;
    for (; hole > 0 && search->shots[hole - 1].time > shot.time; hole--) {
        search->shots[hole] = search->shots[hole - 1];
    }
    search->shots[hole] = shot;
    search->shot_count += search->shot_count < ARC_MAX_BANK_SHOTS;
}

static void refine_route(bank_search *search, const bank_route *route) {
    dvec direction = dv_unit_or(dv_widen(route->direction), dv_zero());
    double time = route->time;
    search->tracer.rules.contact.max_bounces = route->bounces;
    arc_bank_shot best = {.miss = FLT_MAX};
    for (int i = 0, setbacks = 0;
         i < MOST_REFINEMENTS && setbacks < 3 && search->pieces < MOST_BANK_PIECES; i++) {
        dvec velocity;
        const dvec overshoot = overshoot_at(search, direction, time, &velocity);
        const arc_leg *last = &search->tracer.leg.last;
        const double miss = dv_length(dv_sub(dv_widen(last->position), search->target));
        if (miss < (double)best.miss) {
            best = (arc_bank_shot){.time = last->time,
                                   .velocity = search->trace.velocity,
                                   .bounces = search->tracer.particle.bounces,
                                   .miss = (float)miss};
        } else {
            setbacks++;
        }

        // Cramer's rule, for the turns along `across` and `over`, and the time.
        const bool is_flat = search->scene->dimensions == 2;
        const dvec across = is_flat ? (dvec){-direction.y, direction.x, 0}
                                    : dv_unit_or(dv_perpendicular(direction), dv_zero());
        const dvec over = dv_cross(direction, across);
        const dvec by_across = dv_sub(
            overshoot_at(search, dv_unit_or(dv_add_scaled(direction, across, NUDGE), direction),
                         time, NULL),
            overshoot);
        const dvec by_over =
            is_flat
                ? over
                : dv_sub(overshoot_at(search,
                                      dv_unit_or(dv_add_scaled(direction, over, NUDGE), direction),
                                      time, NULL),
                         overshoot);
        const double volume = dv_dot(by_across, dv_cross(by_over, velocity));
        if (!(arc_abs(volume) > 1e-100)) {
            break;
        }
        const dvec turn =
            dv_scale(dv_add_scaled(dv_scale(across, dv_dot(overshoot, dv_cross(by_over, velocity))),
                                   over, dv_dot(by_across, dv_cross(overshoot, velocity))),
                     -NUDGE / volume);
        const double share = arc_min(1, LONGEST_CORRECTION / (dv_length(turn) + 1e-100));
        direction = dv_unit_or(dv_add_scaled(direction, turn, share), direction);
        time = arc_clamp(time - share * dv_dot(by_across, dv_cross(by_over, overshoot)) / volume,
                         time / 2, search->trace.time);
    }
    if ((double)best.miss <=
        arc_max(1e-3, 1e-6 * arc_max(search->speed * best.time, dv_largest(search->target)))) {
        add_bank_shot(search, best);
    }
}

ARC_OUT_OF_LINE arc_status find_bank_shots(const arc_scene *scene, const arc_trace *trace,
                                           const arc_vec3 *to, float speed, uint32_t max_bounces,
                                           arc_bank_shot *shots, uint32_t capacity,
                                           uint32_t *count) {
    if (!scene || !to || !count || (capacity && !shots)) {
        return ARC_NULL_POINTER;
    }
    bank_search search;
    ARC_TRY(arc_trace_read(trace, scene->dimensions, &search.trace, &search.tracer.rules));
    ARC_TRY(arc_check_lag(&scene->history, search.trace.lag));
    ARC_TRY(arc_check_vector(arc_flatten(*to, scene->dimensions)));
    ARC_TRY(arc_check_not_negative(speed, ARC_NEGATIVE_VALUE));
    ARC_TRY(max_bounces <= ARC_MAX_BANK_BOUNCES ? ARC_OK : ARC_TOO_LARGE);
    search.scene = scene;
    search.target = dv_widen(arc_flatten(*to, scene->dimensions));
    search.speed = speed;
    search.route_count = search.shot_count = search.pieces = 0;
    search.tracer.rules.contact.max_bounces =
        max_bounces < search.trace.max_bounces ? max_bounces : search.trace.max_bounces;
    survey_directions(&search);
    for (uint32_t i = 0; i < search.route_count; i++) {
        refine_route(&search, &search.routes[i]);
    }
    ARC_TRY(search.pieces < MOST_BANK_PIECES ? ARC_OK : ARC_TRACE_TOO_LONG);
    *count = search.shot_count;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        shots[i] = search.shots[i];
    }
    ARC_TRY(*count ? ARC_OK : ARC_OUT_OF_REACH);
    return *count > capacity ? ARC_BUFFER_TOO_SMALL : ARC_OK;
}

arc_status arc_bank_shots(const arc_scene *scene, const arc_trace *trace, const arc_vec3 *to,
                          float speed, uint32_t max_bounces, arc_bank_shot *shots,
                          uint32_t capacity, uint32_t *count) {
    ARC_RETURN_IN_DEFAULT_MODE(
        find_bank_shots(scene, trace, to, speed, max_bounces, shots, capacity, count));
}
