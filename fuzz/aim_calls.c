#include "aim_calls.h"

#include <math.h>
#include <stdlib.h>

#include "world_session.h"

typedef struct any_aim {
    air_parts parts;
    arc_motion motion;
    arc_aim aim;
    arc_vec3 road[2];
} any_aim;

static void take_any_aim(input *in, any_aim *a) {
    uint64_t given = take_bytes(in, 2) << 1;
    arc_motion_init(&a->motion, sizeof a->motion);
    arc_aim_init(&a->aim, sizeof a->aim);
    a->motion.air = take_air(in, &a->parts);
    a->motion.fields = a->parts.fields;
    a->motion.field_count = take_below(in, 3) ? 0 : take_fields(in, &a->parts);
    for (uint32_t i = 0; i < a->motion.field_count; i++) {
        a->parts.fields[i].radius *= 4; // so that most flights meet it
    }
    a->aim.to = take_vector(in);
    a->aim.waypoints = a->road;
    a->road[0] = a->road[1] = a->aim.to;
    MAYBE(a->motion.gravity, take_vector(in));
    MAYBE(a->motion.wind, take_vector(in));
    MAYBE(a->motion.drag, take_size(in));
    MAYBE(a->aim.choice, ARC_AIM_HIGH);
    MAYBE(a->aim.from, take_vector(in));
    MAYBE(a->aim.target_velocity, take_vector(in));
    MAYBE(a->aim.target_acceleration, take_vector(in));
    MAYBE(a->aim.shooter_velocity, take_vector(in));
    MAYBE(a->aim.min_elevation, -take_size(in) / 2);
    MAYBE(a->aim.max_elevation, take_size(in) / 2);
    MAYBE(a->aim.max_time, 4 * take_size(in));
    MAYBE(a->aim.waypoint_count, 2);
    MAYBE(a->aim.waypoint_speed, take_size(in));
    MAYBE(a->road[0], take_vector(in));
}

static double length_of_vector(arc_vec3 v) {
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

static void check_shot(const any_aim *a, const arc_shot *shot, bool hits) {
    check_finite(shot->velocity);
    check_finite(shot->position);
    check_finite((arc_vec3){shot->speed, shot->elevation, shot->miss});
    check_finite((arc_vec3){shot->least_speed, (float)shot->time, 0});
    arc_vec3 end = a->aim.from;
    arc_vec3 velocity = shot->velocity;
    if (hits && arc_motion_advance(&a->motion, shot->time, &end, &velocity) == ARC_OK) {
        const arc_vec3 miss = {end.x - shot->position.x, end.y - shot->position.y,
                               end.z - shot->position.z};
        const double bound = fmax(1e-3, 1e-6 * length_of_vector(shot->velocity) * shot->time);
        const double rounding = 1e-6 * (length_of_vector(end) + length_of_vector(a->aim.from));
        if (!(length_of_vector(miss) <= 2 * bound + rounding)) { // both flights have an error
            abort();
        }
    }
}

void make_any_aim(input *in) {
    const uint32_t call = take_below(in, 8);
    const arc_aim_mode mode = (arc_aim_mode)take_below(in, 4);
    const float value = mode == ARC_AIM_ANGLE ? take_number(in) / 5 : 8 * take_size(in);
    any_aim a;
    take_any_aim(in, &a);
    if (call == 0) {
        arc_range range = {0};
        arc_aim_farthest(&a.motion, &a.aim.to, value, a.aim.from.y, &range);
        check_finite(range.velocity);
        check_finite((arc_vec3){range.distance, range.elevation, (float)range.time});
    } else if (call == 1) {
        double times[2] = {0, 0};
        arc_motion_time_to_height(&a.motion, &a.aim.to, a.aim.from.y, &times[0], &times[1]);
        check_finite((arc_vec3){(float)times[0], (float)times[1], 0});
    } else if (call == 2) {
        const arc_aim_item item = {a.aim.from,
                                   value,
                                   a.aim.to,
                                   take_size(in),
                                   a.aim.target_velocity,
                                   a.aim.target_acceleration};
        arc_aim_result result = {0};
        arc_aim_batch(&a.aim, &a.motion, ARC_AIM_SPEED, &item, 1, ARC_ISA_BEST, &result);
        check_finite(result.velocity);
    } else {
        arc_shot shots[4] = {{0}};
        uint32_t count = 0;
        const arc_status status = arc_aim_all(&a.aim, &a.motion, mode, value, shots, 4, &count);
        for (uint32_t i = 0; i < 4; i++) {
            check_shot(&a, &shots[i], status == ARC_OK && i < count);
        }
    }
}
