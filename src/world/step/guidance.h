// What steering does differently for each projectile: finding a target, leading it, homing for only
// a part of its life, and following tracks. The steering kernel then makes the turns in lanes.
#ifndef ARC_WORLD_GUIDANCE_H
#define ARC_WORLD_GUIDANCE_H

#include "world/step/context.h"

// One of the two changes of velocity round a flight.
typedef struct arc_half_step {
    bool is_second;
    double time;     // of the change, in the slice
    double age;      // at the start of the flight
    double duration; // of the whole flight, in its own time
} arc_half_step;

typedef struct arc_guidance {
    double turn;        // radians about the steering's axis
    double homing_time; // 0 if it has nothing to home on
    arc_vec3 aim;       // the point to turn towards
} arc_guidance;

// How much of the ages from `from` to `to` it spends homing.
ARC_INLINE double arc_time_homing(const arc_steering *steering, double from, double to) {
    const double start = steering->homing_delay;
    return arc_max(arc_min(to, start + (double)steering->homing_time) - arc_max(from, start), 0);
}

ARC_INLINE bool arc_fields_scale_time(const arc_rules *rules) {
    const arc_air_model *air = arc_air_of_kind(rules);
    bool any = false;
    for (uint32_t i = 0; air && i < air->field_count; i++) {
        any |= air->fields[i].time_scale != 1;
    }
    return any;
}

// Each half of a step's steering takes the fields' time scale where it is applied.
ARC_INLINE double arc_field_scale_at(const arc_rules *rules, arc_vec3 position) {
    return arc_fields_scale_time(rules) ? arc_time_scale_of_fields(rules->air, dv_widen(position))
                                        : 1;
}

// Radians about the steering's axis, between two ages.
double arc_turn_between(const arc_rules *rules, double from, double to);

// If the kind has a speed track, this sets the speed of `state`, and may set `launch_speed`.
arc_guidance arc_guide(const arc_step_context *context, arc_pool_slot slot,
                       const arc_half_step *half, arc_kinetics *state, float *launch_speed);

// Gives a target to each of the `seekers` that has none, or whose own find is no longer one.
void arc_seek_targets(const arc_step_context *context, arc_block *block, const arc_bitset *seekers);

#endif
