#include "world/step/course_flight.h"

#include "world/step/flight_lanes.h"
#include "world/step/guidance.h"
#include "world/step/hindsight.h"
#include "world/step/segment.h"
#include "world/weapon/arming.h"
#include "world/weapon/course.h"
#include "world/weapon/course_lanes.h"

// A course that turns more than this many times in a slice is left to the solver.
#define MOST_TURNS_IN_SLICE 8.0f

// What the kernels need of a kind, for a slice.
typedef struct course_plan {
    arc_course_shape shape;
    const arc_integration *integration;
    const float *scales; // or null
    float dt, scale;
    float orbit_radius, near_distance;
    float pull, drag; // the forces that an orbit is free of
} course_plan;

static course_plan plan_course(const arc_step_context *context, const arc_integration *integration,
                               const arc_block *block) {
    const arc_weapon *weapon = context->rules->weapon;
    return (course_plan){.shape = arc_shape_of_course(weapon),
                         .integration = integration,
                         .scales = arc_column_of(context->pool, block, ARC_COLUMN_TIME_SCALE),
                         .dt = (float)context->slice.dt,
                         .scale = context->rules->kind.time_scale,
                         .orbit_radius = weapon->orbit.radius,
                         .near_distance = weapon->near_distance,
                         .pull = integration->pull_size,
                         .drag = integration->drag};
}

// A copy of a plan that has no time scales, and a wave or else an orbit. With those made constants,
// the compiler drops the rest.
ARC_INLINE course_plan with_one_course(const course_plan *plan, bool waves) {
    course_plan copy = *plan;
    copy.scales = NULL;
    copy.shape.waves = waves;
    copy.shape.orbits = !waves;
    return copy;
}

#define ARC_KERNEL_FILE "world/step/course_flight_kernel.h"
#include "base/lanes/for_each.h"

ARC_INLINE bool follows_a_centre(const arc_weapon *weapon) {
    return weapon->has_orbit && weapon->orbit.anchor != ARC_AT_LAUNCH;
}

static void copy_phases(const arc_step_context *context, arc_block *block, arc_column from,
                        arc_column to) {
    const size_t count = context->is_ghost ? 1 : ARC_BLOCK_SIZE;
    if (context->rules->weapon->has_wave) {
        arc_copy_bytes(block->optional[to], block->optional[from], count * sizeof(float));
    }
}

void arc_begin_weapon_block(const arc_step_context *context, arc_block *block,
                            const arc_bitset *flying) {
    const arc_pool *pool = context->pool;
    const arc_weapon *weapon = pool->rules.weapon;
    const bool grows = weapon->tracks[ARC_TRACK_RADIUS].count;
    copy_phases(context, block, ARC_COLUMN_PHASE, ARC_COLUMN_NEXT_PHASE);
    if (weapon->never_sleeps) {
        block->asleep = (arc_bitset){{0}};
    }
    if (weapon->seeks) {
        arc_seek_targets(context, block, flying);
    }
    if (!grows && !follows_a_centre(weapon)) {
        return;
    }
    ARC_EACH_BIT (index, flying) {
        const arc_pool_slot slot = {block, index};
        const arc_ticks age = arc_age_at(pool, slot);
        arc_holder holder;
        arc_track_radius(pool, slot,
                         age + arc_scaled_span(&context->slice, arc_time_scale_at(pool, slot)));
        if (age >= 0 && follows_a_centre(weapon) &&
            arc_find_holder(context->scene, pool, slot, &holder)) {
            arc_follow_jump(pool, slot, &holder, context->slice.moment);
        }
    }
}

void arc_end_weapon_block(const arc_step_context *context, arc_block *block,
                          const arc_bitset *flying) {
    copy_phases(context, block, ARC_COLUMN_NEXT_PHASE, ARC_COLUMN_PHASE);
    if (!follows_a_centre(context->rules->weapon)) {
        return;
    }
    const double moment = arc_colliders_at(context, context->slice.dt).moment;
    ARC_EACH_BIT (index, flying) {
        const arc_pool_slot slot = {block, index};
        arc_holder holder;
        if (arc_find_holder(context->scene, context->pool, slot, &holder)) {
            arc_centre_at(slot)->position = arc_holder_at(&holder, moment);
        }
    }
}

// How far its centre goes in the slice. False if that has gone.
static bool find_centre_travel(const arc_step_context *context, arc_pool_slot slot, dvec *travel) {
    arc_holder holder;
    const bool is_held = arc_find_holder(context->scene, context->pool, slot, &holder);
    const arc_vec3 end =
        arc_holder_at(&holder, arc_colliders_at(context, context->slice.dt).moment);
    *travel = dv_sub(dv_widen(end), dv_widen(arc_centre_at(slot)->position));
    return is_held;
}

// `radius` is grown by what its centre travels.
static bool stays_in_orbit(const arc_step_context *context, arc_pool_slot slot, arc_ticks end_age,
                           float *radius) {
    const arc_weapon *weapon = context->rules->weapon;
    dvec travel = dv_zero();
    const bool is_held = !follows_a_centre(weapon) || find_centre_travel(context, slot, &travel);
    *radius += (float)(dv_dot(dv_abs(travel), dv_splat(1.01)));
    return is_held && !context->rules->measures && end_age <= weapon->orbit_ticks;
}

// Whether an interval or the apex may fall within the slice. It notes one that is rising.
static bool has_fuse_due(const arc_step_context *context, arc_pool_slot slot, arc_ticks age,
                         arc_ticks end_age) {
    const arc_weapon *weapon = context->rules->weapon;
    for (uint32_t i = 0; i < weapon->trigger_count; i++) {
        if (weapon->intervals[i] && end_age / weapon->intervals[i] != age / weapon->intervals[i]) {
            return true;
        }
    }
    if (!weapon->has_apex || arc_is_in_orbit(context->pool, slot)) {
        return false;
    }
    const dvec gravity = dv_widen(context->rules->motion.gravity);
    const double climb =
        -dv_dot(dv_widen(arc_state_at(slot, context->pool->dimensions).velocity), gravity);
    uint16_t *fuses = &arc_weapon_state_at(context->pool, slot)->fuses;
    const double slowing =
        dv_dot(gravity, gravity) + arc_abs(dv_dot(context->rules->contact.forces.pull, gravity));
    *fuses |= climb > 0 ? ARC_IS_RISING : 0;
    return *fuses & ARC_IS_RISING && climb <= slowing * arc_ticks_to_seconds(end_age - age);
}

static void leave_eventful_flights(const arc_step_context *context, arc_block_flight *flight,
                                   float *radii) {
    const arc_pool *pool = context->pool;
    const arc_weapon *weapon = pool->rules.weapon;
    arc_index_list indices;
    const uint32_t count = arc_list_bits(&flight->chosen, indices);
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {flight->block, indices[i]};
        const arc_ticks age = arc_age_at(pool, slot);
        const arc_ticks end_age =
            age + (pool->columns & ARC_OWN_TIME_SCALE
                       ? arc_scaled_span(&context->slice, arc_time_scale_at(pool, slot))
                       : context->span);
        if (arc_lag_at(pool, slot) ||
            (weapon->has_fuses && has_fuse_due(context, slot, age, end_age)) ||
            (arc_is_in_orbit(pool, slot) &&
             !stays_in_orbit(context, slot, end_age, &radii[slot.index]))) {
            arc_set_bit(&flight->chosen, slot.index, false);
            flight->is_everyone = false;
        }
    }
}

void arc_plan_course_flight(const arc_step_context *context, const arc_integration *integration,
                            arc_block_flight *flight, const float *plain, float *radii) {
    static void (*const kernels[ARC_ISA_COUNT])(const course_plan *, arc_block_flight *,
                                                const float *, float *) =
        ARC_KERNEL_TABLE(grow_radii);
    const arc_pool *pool = context->pool;
    const arc_weapon *weapon = pool->rules.weapon;
    const course_plan plan = plan_course(context, integration, flight->block);
    kernels[context->scene->isa](
        &plan, flight, plain ? plain : arc_column_of(pool, flight->block, ARC_COLUMN_RADIUS),
        radii);
    if (weapon->has_fuses || pool->columns >> ARC_COLUMN_LAG & 1 || follows_a_centre(weapon) ||
        (weapon->has_orbit && (weapon->orbit.duration < ARC_FOREVER || pool->rules.measures))) {
        leave_eventful_flights(context, flight, radii);
    }
}

static void carry_with_centres(const arc_step_context *context, const arc_block_flight *flight,
                               arc_bitset *due) {
    const arc_pool *pool = context->pool;
    ARC_EACH_BIT (index, &flight->chosen) {
        const arc_pool_slot slot = {flight->block, index};
        dvec travel;
        if (find_centre_travel(context, slot, &travel)) {
            arc_kinetics state = arc_state_at(slot, pool->dimensions);
            state.position = dv_narrow(dv_add(dv_widen(state.position), travel));
            arc_set_state_at(slot, pool->dimensions, &state);
            if (!arc_is_in_bounds(&context->world->bounds, dv_widen(state.position))) {
                arc_set_bit(due, index, true);
            }
        }
    }
}

void arc_end_course_flight(const arc_step_context *context, const arc_integration *integration,
                           const arc_block_flight *flight, arc_bitset *due) {
    static void (*const kernels[ARC_ISA_COUNT])(const course_plan *, const arc_block_flight *,
                                                arc_bitset *) = ARC_KERNEL_TABLE(follow_course);
    const course_plan plan = plan_course(context, integration, flight->block);
    if (plan.shape.waves || plan.shape.orbits) {
        kernels[context->scene->isa](&plan, flight, due);
    }
    if (follows_a_centre(context->rules->weapon)) {
        carry_with_centres(context, flight, due);
    }
}

double arc_stray_at(const arc_pool *pool, arc_pool_slot slot, double duration) {
    const arc_weapon *weapon = pool->rules.weapon;
    double stray = weapon->has_wave ? arc_stray_of_wave(&weapon->wave, duration) : 0;
    if (arc_is_in_orbit(pool, slot)) {
        const dvec arm = dv_sub(dv_widen(arc_state_at(slot, pool->dimensions).position),
                                dv_widen(arc_centre_at(slot)->position));
        stray = 1.5 * dv_length(arm) * arc_min(arc_abs(weapon->orbit.angular_speed) * duration, 2);
    }
    return stray + (double)weapon->near_distance;
}
