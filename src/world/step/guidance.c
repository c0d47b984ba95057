#include "world/step/guidance.h"

#include "collision/nearest.h"
#include "flight/volley.h"
#include "world/step/hindsight.h"
#include "world/step/segment.h"
#include "world/weapon/tracks.h"

// A speed track never quite stops a projectile, which would lose its heading.
#define LEAST_SPEED_SHARE 0x1p-20

// The velocity, at its present speed, that keeps the line of sight from turning: a collision
// course. Proportional navigation tends to this as its gain grows, and the homing rate limits the
// turn. A missile that cannot close on such a course pursues instead.
//
// Gravity is allowed for until the hit, or for as long as a turn of one radian takes if that is
// less. So a weak seeker flies a ballistic arc, and a strong one, which can hold itself up, flies
// straight.
static dvec collision_course(const arc_rules *rules, dvec sight, dvec target_velocity,
                             double speed) {
    const dvec towards = dv_unit_or(sight, dv_zero());
    const dvec across = dv_reject(target_velocity, towards);
    const double along = arc_sqrt(arc_max(speed * speed - dv_dot(across, across), 0));
    const double closing = along - dv_dot(target_velocity, towards);
    const bool can_close = along > 0 && closing > 0;
    const dvec course =
        can_close ? dv_add_scaled(across, towards, along) : dv_scale(towards, speed);

    const dvec gravity = dv_widen(rules->motion.gravity);
    const double time_to_go = dv_length(sight) / arc_max(can_close ? closing : speed, 1e-30);
    const double loft = arc_min(time_to_go, 1 / (double)rules->steering.homing_rate) / 2;
    return dv_add_scaled(course, gravity, -arc_min(loft, speed / (dv_length(gravity) + 1e-30)));
}

// False if it has no target.
static bool find_aim(const arc_step_context *context, arc_pool_slot slot, double time,
                     arc_kinetics state, arc_vec3 *aim) {
    const arc_pool *pool = context->pool;
    const arc_id *targets = arc_column_of(pool, slot.block, ARC_COLUMN_TARGET);
    const arc_id target = targets ? targets[slot.index] : pool->rules.steering.target;
    const arc_body *body = arc_scene_find(context->scene, target);
    if (!body && target != ARC_TARGET_POINT) {
        return false;
    }
    *aim = body ? body->position : arc_values_at(pool, slot).target_point;
    if (pool->rules.steering.leads) {
        const arc_collider_time when = arc_colliders_at(arc_present_of(context), time);
        const double scale = (double)arc_time_scale_at(pool, slot) *
                             arc_field_scale_at(&pool->rules, state.position);
        const double rate = when.rate / arc_max(scale, 1e-6);
        const dvec position = dv_widen(state.position);
        const dvec sight =
            dv_sub(body ? arc_body_centre_at(body, when.moment) : dv_widen(*aim), position);
        const dvec course = collision_course(
            &pool->rules, sight,
            body && body->moving ? dv_scale(arc_body_travel(body), rate) : dv_zero(),
            dv_length(dv_widen(state.velocity)));
        *aim = arc_flatten(arc_narrow_within_limits(dv_add_scaled(
                               position, dv_unit_or(course, dv_zero()), dv_length(sight))),
                           pool->dimensions);
    }
    return true;
}

// It flies at the track's mean over the flight, which makes its distance exact, and then takes the
// track's value at the end.
static void follow_speed_track(const arc_kind_track *track, const arc_half_step *half,
                               arc_vec3 *velocity, float *launch_speed) {
    const double speed = dv_length(dv_widen(*velocity));
    const double end = half->age + half->duration;
    if (speed < 1e-12) {
        return;
    }
    if (*launch_speed == 0) {
        const double age = half->is_second ? end : half->age;
        const double share = age > 0 ? arc_value_of_track(track, age) : 1;
        const double base = arc_min(speed / arc_max(arc_abs(share), 1e-3), ARC_MAX_MAGNITUDE);
        *launch_speed = (float)(share < 0 ? -base : base);
    }
    const double share = half->is_second || half->duration < 1e-9
                             ? arc_value_of_track(track, end)
                             : arc_area_of_track(track, half->age, end) / half->duration;
    const bool reverses = (share < 0) != (*launch_speed < 0);
    const double wanted = arc_abs(*launch_speed) * arc_max(arc_abs(share), LEAST_SPEED_SHARE);
    const double scale = arc_clamp(wanted, 1e-10, ARC_MAX_MAGNITUDE) / speed;
    *launch_speed = reverses ? -*launch_speed : *launch_speed;
    *velocity = dv_narrow(dv_scale(dv_widen(*velocity), reverses ? -scale : scale));
}

double arc_turn_between(const arc_rules *rules, double from, double to) {
    const arc_kind_track *track = &rules->weapon->tracks[ARC_TRACK_TURN];
    return (double)rules->steering.turn_rate * (to - from) +
           (track->count ? arc_area_of_track(track, from, to) : 0);
}

arc_guidance arc_guide(const arc_step_context *context, arc_pool_slot slot,
                       const arc_half_step *half, arc_kinetics *state, float *launch_speed) {
    const arc_steering *steering = &context->rules->steering;
    const arc_kind_track *tracks = context->rules->weapon->tracks;
    const double from = half->age + (half->is_second ? half->duration / 2 : 0);
    const double to = from + half->duration / 2;
    if (tracks[ARC_TRACK_SPEED].count) {
        follow_speed_track(&tracks[ARC_TRACK_SPEED], half, &state->velocity, launch_speed);
    }
    arc_guidance guidance = {.turn = arc_turn_between(context->rules, from, to)};
    const double homing_time = steering->homing_rate > 0 ? arc_time_homing(steering, from, to) : 0;
    if (homing_time > 0 && find_aim(context, slot, half->time, *state, &guidance.aim)) {
        guidance.homing_time = homing_time;
    }
    return guidance;
}

typedef struct target_seeker {
    const arc_scene *scene;
    const arc_pool *pool;
    arc_pool_slot slot;
    dvec heading;
    double least_cosine; // of the angle off that; below -1 for none
} target_seeker;

// Whether the projectile could still report hitting it.
static bool is_fair_game(const target_seeker *seeker, const arc_body *body) {
    const arc_pool_slot slot = seeker->slot;
    const arc_rules *rules = &seeker->pool->rules;
    arc_pierce_memory *memory =
        arc_record_at(slot)->flags & ARC_REMEMBERS ? arc_memory_at(slot) : NULL;
    const arc_media media = {seeker->scene, &rules->contact, memory};
    arc_sweep sweep = {.layers = rules->steering.seek_layers,
                       .ignore = arc_ignore_at(seeker->pool, slot)};
    arc_set_passing(&sweep.passing, rules, memory);
    return arc_sweep_heeds(&sweep, body) &&
           !arc_body_has_key(body, arc_struck_at(seeker->pool, slot)) &&
           !(memory && arc_recalls_group(&media, body, ARC_RESPONSE_PIERCE));
}

static bool is_in_view(const void *context, const arc_body *body, dvec offset) {
    const target_seeker *seeker = context;
    return dv_dot(offset, seeker->heading) >= seeker->least_cosine * dv_length(offset) &&
           is_fair_game(seeker, body);
}

static void take_target(const arc_pool *pool, arc_pool_slot slot, arc_id target) {
    arc_write_values(pool, 1u << ARC_COLUMN_TARGET | 1u << ARC_COLUMN_TARGET_POINT, slot, 1,
                     &(arc_own_values){.target = target});
    arc_record_at(slot)->flags |= ARC_OWN_TARGET;
    arc_weapon_state_at(pool, slot)->found = arc_collider_key(target);
}

void arc_seek_targets(const arc_step_context *context, arc_block *block,
                      const arc_bitset *seekers) {
    const arc_pool *pool = context->pool;
    const arc_steering *steering = &pool->rules.steering;
    const double cone = steering->seek_cone;
    const double least_cosine = cone < 2 * ARC_PI ? arc_cos(cone / 2) : -2;
    ARC_EACH_BIT (index, seekers) {
        target_seeker seeker = {context->scene, pool, {block, index}, dv_zero(), least_cosine};
        const arc_id target = ((const arc_id *)block->optional[ARC_COLUMN_TARGET])[index];
        const arc_body *body = arc_scene_find(context->scene, target);
        const bool is_own_find =
            body && arc_weapon_state_at(pool, seeker.slot)->found == arc_collider_key(target);
        if (target == ARC_TARGET_POINT || (body && (!is_own_find || is_fair_game(&seeker, body))) ||
            arc_record_at(seeker.slot)->flags & (ARC_IS_RESTING | ARC_IS_STUCK)) {
            continue;
        }
        const double age = arc_ticks_to_seconds(arc_age_at(pool, seeker.slot));
        const double duration = context->slice.dt * (double)arc_time_scale_at(pool, seeker.slot);
        if (arc_time_homing(steering, age, age + duration) == 0) {
            continue;
        }
        const arc_kinetics state = arc_state_at(seeker.slot, pool->dimensions);
        seeker.heading = dv_unit_or(dv_widen(state.velocity), dv_zero());
        const arc_body *nearest = arc_find_nearest(
            context->scene, &(arc_nearest_search){dv_widen(state.position), steering->seek_range,
                                                  context->slice.moment, steering->seek_layers,
                                                  is_in_view, &seeker});
        if (nearest || body) {
            take_target(pool, seeker.slot, nearest ? nearest->id : 0);
        }
    }
}
