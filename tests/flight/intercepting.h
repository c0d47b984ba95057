// A shot and its target at any time, in double, by other means than the library's.
#ifndef TESTS_FLIGHT_INTERCEPTING_H
#define TESTS_FLIGHT_INTERCEPTING_H

#include "flight/stepping.h"

// a + b s
static inline point moved_by(point a, point b, double s) {
    return (point){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

// What some whole steps do to a body that starts at velocity 1, and to one under a pull of 1.
typedef struct step_map {
    stepped_body coasting, falling;
} step_map;

static inline stepped_body mapped(const step_map *map, stepped_body body, double g) {
    return (stepped_body){body.position + body.velocity * map->coasting.position +
                              g * map->falling.position,
                          body.velocity * map->coasting.velocity + g * map->falling.velocity, 0};
}

// The share of the velocity that a step takes. As 1 less the share kept, a tiny one would be lost.
static inline double loss_in_step(const arc_motion *m) {
    const double c = m->drag;
    switch (m->integrator) {
    case ARC_INTEGRATOR_BOX2D_2:
    case ARC_INTEGRATOR_RAPIER:
        return c * m->step / (1 + c * m->step);
    case ARC_INTEGRATOR_BOX2D_3:
        return -expm1(-log1p(c * leg_time(m)) * m->substeps);
    case ARC_INTEGRATOR_BULLET:
        return -expm1(log1p(-c) * m->step);
    default:
        return c * m->step;
    }
}

// As stepped_travel, but it takes the whole steps by doubling, so a flight may be of any length.
static inline double long_travel(const arc_motion *m, double velocity, double g, double time) {
    step_map map = {{0, 1, 0}, {0, 0, 0}};
    while (map.coasting.legs * leg_time(m) < m->step * 0.999) {
        step_leg(m, 0, &map.coasting);
        step_leg(m, 1, &map.falling);
    }
    double loss = loss_in_step(m);
    const double steps = floor(time / m->step);
    stepped_body body = {0, velocity, 0};
    for (uint64_t left = (uint64_t)steps; left > 0; left /= 2) {
        body = left % 2 ? mapped(&map, body, g) : body;
        map = (step_map){mapped(&map, map.coasting, 0), mapped(&map, map.falling, 1)};
        loss *= 2 - loss;
        map.coasting.velocity = 1 - loss;
    }
    return body.position + stepped_travel(m, body.velocity, g, fmax(time - steps * m->step, 0));
}

static inline double any_travel(const arc_motion *m, double velocity, double g, double time) {
    return m->integrator == ARC_INTEGRATOR_EXACT ? travel_on_axis(velocity, g, 0, m->drag, time)
                                                 : long_travel(m, velocity, g, time);
}

// From the start.
static inline point target_at(const arc_aim *aim, double time) {
    point at = widen(aim->to);
    double left = aim->waypoint_speed * time;
    for (uint32_t i = 0; i < aim->waypoint_count && left > 0; i++) {
        const point way = moved_by(widen(aim->waypoints[i]), at, -1);
        const double length = length_of(way);
        at = moved_by(at, way, left >= length ? 1 : left / length);
        left -= length;
    }
    at = moved_by(moved_by(at, widen(aim->from), -1), widen(aim->target_velocity), time);
    return moved_by(at, widen(aim->target_acceleration), time * time / 2);
}

// A shot launched at v in the world is at `coast` v + `fallen`.
typedef struct sighting {
    double coast;
    point fallen, target;
} sighting;

static inline sighting sight(const arc_aim *aim, const arc_motion *m, double time) {
    const point pull = moved_by(widen(m->gravity), widen(m->wind), m->drag);
    return (sighting){any_travel(m, 1, 0, time),
                      moved_by((point){0, 0, 0}, pull, any_travel(m, 0, 1, time)),
                      target_at(aim, time)};
}

static inline point shortfall_at(const sighting *s, arc_vec3 velocity) {
    return moved_by(moved_by(s->target, s->fallen, -1), widen(velocity), -s->coast);
}

static inline double intercept_miss(const arc_aim *aim, const arc_motion *m, arc_vec3 velocity,
                                    double time) {
    const sighting s = sight(aim, m, time);
    return length_of(shortfall_at(&s, velocity));
}

static inline double promised_miss(arc_vec3 velocity, double time) {
    return fmax(0.001, 1e-6 * length_of(widen(velocity)) * time);
}

static inline double elevation_against(arc_vec3 gravity, point v) {
    const point g = widen(gravity);
    const point across = {v.y * g.z - v.z * g.y, v.z * g.x - v.x * g.z, v.x * g.y - v.y * g.x};
    return atan2(-(v.x * g.x + v.y * g.y + v.z * g.z), length_of(across));
}

static inline bool one_in(uint64_t *seed, uint64_t n) { return random_bits(seed) % n == 0; }

// Vertical, in the xy plane or anywhere.
static inline arc_vec3 random_way(uint64_t *seed, double least, double most) {
    const double length = random_magnitude(seed, least, most);
    if (one_in(seed, 5)) {
        return (arc_vec3){0, (float)(one_in(seed, 2) ? length : -length), 0};
    }
    return random_direction(seed, one_in(seed, 2) ? 2 : 3, length);
}

// Mostly from `low` to `high`, and sometimes zero or tiny.
static inline float random_or_tiny(uint64_t *seed, double low, double high) {
    const uint64_t kind = random_bits(seed) % 6;
    if (kind == 0) {
        return 0;
    }
    return (float)(kind == 1 ? random_magnitude(seed, 1e-12, low)
                             : random_magnitude(seed, low, high));
}

#endif
