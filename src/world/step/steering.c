#include "world/step/steering.h"

#include "base/lanes/vectors.h"

// A target inside the turning circle cannot be reached by turning, and a missile that tries orbits
// it. So while the target is behind it and within this many turning radii, a missile flies
// straight. It then comes round from further than the circle is wide.
#define CROWDING_RADII 2.2

// The projectiles of a block are steered this many at a time.
#define STEERED_AT_ONCE 128u

// In place of a target's x, where there is none.
#define NO_TARGET FLT_MAX

// The steering parameters of half a step: a column for each that can differ between projectiles.
enum steering_column {
    STEER_SPEED_GAIN = 0,
    STEER_TURN_SINE = 1,
    STEER_TURN_VERSINE = 2, // 1 less the cosine, so that a small turn keeps its digits
    STEER_HOMING_SINE = 3,
    STEER_HOMING_VERSINE = 4,
    STEER_TARGET = 5,
    STEER_COLUMNS = 8
};

typedef struct steering_job {
    const arc_steering *steering;
    float turn_axis[3];
    float crowding_square; // of the time to reach a target that is too near to turn towards
    uint32_t turns, homes, accelerates; // as bytes, they would be stored singly and loaded together
    float *parameters;
    size_t stride;                 // from one of their columns to the next
    size_t turn_mask, target_mask; // for an index; 0 where one vector serves every projectile
    const double *turns_by, *homing_times; // each projectile's, if they are guided; else null
} steering_job;

ARC_INLINE steering_job plan_steering(const arc_steering *steering, float *parameters,
                                      size_t stride) {
    const arc_vec3 axis = dv_narrow(dv_unit_or(dv_widen(steering->turn_axis), (dvec){0, 0, 1}));
    const double rate = steering->homing_rate;
    return (steering_job){.steering = steering,
                          .turn_axis = {axis.x, axis.y, axis.z},
                          .crowding_square = (float)arc_min(
                              CROWDING_RADII * CROWDING_RADII / (rate * rate + 1e-100), 1e12),
                          .turns = steering->turn_rate != 0,
                          .homes = rate > 0,
                          .accelerates = steering->acceleration != 0,
                          .parameters = parameters,
                          .stride = stride};
}

ARC_INLINE void locate_target(const arc_scene *scene, arc_id target, const arc_vec3 *point,
                              float *parameters, size_t stride) {
    static const arc_vec3 nowhere = {NO_TARGET, 0, 0};
    const arc_body *body = arc_scene_find(scene, target);
    const arc_vec3 *given = target == ARC_TARGET_POINT ? point : &nowhere;
    const arc_vec3 *position = body ? &body->position : given;
    parameters[STEER_TARGET * stride] = position->x;
    parameters[(STEER_TARGET + 1) * stride] = position->y;
    parameters[(STEER_TARGET + 2) * stride] = position->z;
}

// For a projectile whose target, in the pool's column, is ARC_TARGET_POINT.
static void locate_target_point(const arc_step_context *context, const arc_block *block,
                                uint32_t index, float *parameters) {
    static const arc_vec3 origin = {0, 0, 0};
    const arc_vec3 *points = arc_column_of(context->pool, block, ARC_COLUMN_TARGET_POINT);
    const arc_vec3 *point = &context->rules->steering.target_point;
    if (block->records[index].flags & ARC_OWN_TARGET) {
        point = points ? &points[index] : &origin;
    }
    locate_target(context->scene, ARC_TARGET_POINT, point, parameters, STEERED_AT_ONCE);
}

// The guidance of a run of projectiles.
typedef struct guided_run {
    double turns[STEERED_AT_ONCE], homing_times[STEERED_AT_ONCE];
} guided_run;

// Fills in the run and the targets for `count` projectiles from `first` on, and sets their speeds.
static void guide_run(const arc_step_context *context, arc_block *block, const arc_bitset *chosen,
                      uint32_t first, uint32_t count, bool is_second, guided_run *run,
                      float *parameters) {
    const arc_pool *pool = context->pool;
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {block, first + i};
        arc_guidance guidance = {0};
        if (arc_bit_is_set(chosen, slot.index)) {
            arc_kinetics state = arc_state_at(slot, pool->dimensions);
            const double whole = context->slice.dt * (double)arc_time_scale_at(pool, slot);
            const double duration = whole * arc_field_scale_at(context->rules, state.position);

            // By the second half, the time lost in fields has been taken off its age.
            const double age =
                arc_ticks_to_seconds(arc_age_at(pool, slot)) + (is_second ? whole - duration : 0);
            const arc_half_step half = {is_second, is_second ? context->slice.dt : 0, age,
                                        duration};
            arc_weapon_state *own = arc_weapon_state_at(pool, slot);
            guidance = arc_guide(context, slot, &half, &state, own ? &own->launch_speed : NULL);
            arc_set_state_at(slot, pool->dimensions, &state);
        }
        run->turns[i] = guidance.turn;
        run->homing_times[i] = guidance.homing_time;
        locate_target(context->scene, guidance.homing_time > 0 ? ARC_TARGET_POINT : 0,
                      &guidance.aim, parameters + i, STEERED_AT_ONCE);
    }
}

// The time scales, with their fields', of `count` projectiles from `first` on.
static void find_scales_in_fields(const arc_step_context *context, arc_block *block,
                                  const arc_bitset *chosen, uint32_t first, uint32_t count,
                                  float *scales) {
    const arc_pool *pool = context->pool;
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {block, first + i};
        scales[i] = 0;
        if (arc_bit_is_set(chosen, slot.index)) {
            const arc_vec3 position = arc_state_at(slot, pool->dimensions).position;
            scales[i] = (float)((double)arc_time_scale_at(pool, slot) *
                                arc_field_scale_at(context->rules, position));
        }
    }
}

// Rounded up to a word.
ARC_INLINE uint32_t end_of_chosen(const arc_bitset *chosen) {
    uint32_t end = ARC_BLOCK_SIZE;
    while (end && !chosen->words[end / 32 - 1]) {
        end -= 32;
    }
    return end;
}

#define ARC_KERNEL_FILE "world/step/steering_kernel.h"
#include "base/lanes/for_each.h"

void arc_steer_block(const arc_step_context *context, arc_block *block, const arc_bitset *chosen,
                     bool is_second) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_step_context *, arc_block *,
                                                const arc_bitset *, bool) =
        ARC_KERNEL_TABLE(steer_block);
    kernels[context->scene->isa](context, block, chosen, is_second);
    arc_note_new_velocity(block);
}

// `guidance` may be null.
static arc_vec3 steer_singly(const arc_steering *steering, const arc_scene *scene, arc_id target,
                             arc_vec3 point, double duration, arc_kinetics state,
                             const arc_guidance *guidance) {
    static arc_vec3 (*const kernels[ARC_ISA_COUNT])(const arc_steering *, const float *, double,
                                                    arc_kinetics, uint32_t, const arc_guidance *) =
        ARC_KERNEL_TABLE(steer_one);
    float parameters[STEER_COLUMNS];
    locate_target(scene, target, &point, parameters, 1);
    return kernels[ARC_ISA_SCALAR](steering, parameters + STEER_TARGET, duration, state,
                                   scene->dimensions, guidance);
}

arc_vec3 arc_steer_one(const arc_steering *steering, const arc_scene *scene, arc_id target,
                       arc_vec3 point, double duration, arc_kinetics state) {
    return steer_singly(steering, scene, target, point, duration, state, NULL);
}

arc_vec3 arc_steer_guided(const arc_step_context *context, arc_pool_slot slot,
                          const arc_half_step *half, arc_kinetics state, float *launch_speed) {
    const arc_guidance guidance = arc_guide(context, slot, half, &state, launch_speed);
    return steer_singly(&context->rules->steering, context->scene,
                        guidance.homing_time > 0 ? ARC_TARGET_POINT : 0, guidance.aim,
                        half->duration, state, &guidance);
}
