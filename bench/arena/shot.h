// The flight code that a game writes around a raycasting library: cast the step's chord, reflect at
// a hit, and cast what is left. It keeps no ids, lifetimes or events, which favours the peers.
#ifndef BENCH_ARENA_SHOT_H
#define BENCH_ARENA_SHOT_H

#include <math.h>

#include "arena/arena.h"

typedef struct shot {
    arc_vec3 position, velocity;
} shot;

static inline arc_vec3 add_scaled(arc_vec3 a, arc_vec3 b, float scale) {
    return (arc_vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline float dot(arc_vec3 a, arc_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline shot *shots_create(const arena *field) {
    shot *shots = allocate_zeroed(field->launch_count, sizeof *shots);
    for (uint32_t i = 0; i < field->launch_count; i++) {
        shots[i] = (shot){field->launches[i].position, field->launches[i].velocity};
    }
    return shots;
}

// Taken once for each cast, which is far less exact than Arcshot's flight, and favours the peers.
static inline arc_vec3 acceleration_in_air(const shot *s, arc_vec3 gravity, const arc_air *air,
                                           float spin_rate) {
    const arc_vec3 v = s->velocity;
    const arc_vec3 w = air->spin;
    const float speed = sqrtf(dot(v, v));
    const arc_vec3 cross = {w.y * v.z - w.z * v.y, w.z * v.x - w.x * v.z, w.x * v.y - w.y * v.x};
    return add_scaled(add_scaled(gravity, v, -air->air_drag * speed), cross,
                      air->lift * speed / (speed + air->saturation * air->radius * spin_rate));
}

// From where the shot is to where it would be after `time`.
static inline arc_vec3 shot_chord(const shot *s, arc_vec3 gravity, float time) {
    const arc_vec3 mean = add_scaled(s->velocity, gravity, time / 2);
    return (arc_vec3){mean.x * time, mean.y * time, mean.z * time};
}

static inline void shot_fly(shot *s, arc_vec3 gravity, arc_vec3 chord, float time) {
    s->position = add_scaled(s->position, chord, 1);
    s->velocity = add_scaled(s->velocity, gravity, time);
}

// False for a hit from inside a collider, where the skin can put a shot that lands in a crease.
static inline bool is_a_contact(arc_vec3 chord, float fraction, arc_vec3 normal) {
    return fraction > 0 && dot(chord, normal) < 0;
}

// Bounces at `fraction` of the chord, off a `normal` of any length on a surface whose velocity is
// `surface`. Returns the time that is left.
static inline float shot_bounce(shot *s, const arena *field, arc_vec3 gravity, arc_vec3 chord,
                                float time, float fraction, arc_vec3 normal, arc_vec3 surface) {
    const float square = dot(normal, normal);
    const arc_vec3 point = add_scaled(s->position, chord, fraction);
    const arc_vec3 arrival = add_scaled(s->velocity, gravity, time * fraction);
    const float opening = dot(add_scaled(arrival, surface, -1), normal);
    s->position = add_scaled(point, normal, field->skin / sqrtf(square));
    s->velocity = add_scaled(arrival, normal, -2 * fminf(opening, 0) / square);
    return time * (1 - fraction);
}

#endif
