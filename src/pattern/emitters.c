// What starting an emitter and restoring one both need.
#include "pattern/emitters.h"
#include "base/fault.h"

const arc_pattern *arc_emitters_pattern(const arc_emitters *emitters, uint64_t hash) {
    for (uint32_t i = 0; i < emitters->patterns.count; i++) {
        if (emitters->patterns.items[i].hash == hash) {
            return emitters->patterns.items[i].pattern;
        }
    }
    return NULL;
}

arc_status arc_emitters_reserve_source(arc_emitters *emitters, uint32_t slot) {
    if (slot >= ARC_MAX_EMITTERS) {
        return ARC_FULL;
    }
    ARC_TRY(ARC_RESERVE(emitters->allocator, emitters->sources.items, emitters->sources.capacity,
                        slot + 1));
    while (emitters->sources.count <= slot) {
        emitters->sources.items[emitters->sources.count++] = (arc_source){0};
    }
    return ARC_OK;
}

arc_fault arc_fault_of_plane(arc_vec3 up, arc_vec3 right, float scale) {
    ARC_TRY_FIELD(up, arc_check_direction(up));
    ARC_TRY_FIELD(right, arc_check_direction(right));
    ARC_TRY_FIELD(scale, arc_check_range(scale, FLT_MIN, ARC_MAX_MAGNITUDE));
    return ARC_NO_FAULT;
}

arc_status arc_runner_set_plane(arc_runner *runner, uint32_t dimensions) {
    runner->given_up = arc_flatten(runner->given_up, dimensions);
    runner->given_right = arc_flatten(runner->given_right, dimensions);
    ARC_TRY(arc_fault_of_plane(runner->given_up, runner->given_right, runner->scale).status);
    runner->down = dv_scale(dv_unit_or(dv_widen(runner->given_up), dv_zero()), -1);
    const dvec side = dv_reject(dv_unit_or(dv_widen(runner->given_right), dv_zero()), runner->down);
    if (dv_length(side) < 1e-6) {
        return ARC_ZERO_DIRECTION;
    }
    runner->right = dv_unit_or(side, dv_zero());
    const double unit = (double)runner->scale * ARC_TICK_RATE;
    runner->x_stride = dv_narrow(dv_scale(runner->right, unit));
    runner->y_stride = dv_narrow(dv_scale(runner->down, unit));
    runner->top_speed = (float)arc_min(0.99 * (double)ARC_MAX_MAGNITUDE / unit, ARC_MAX_RESULT);
    return ARC_OK;
}
