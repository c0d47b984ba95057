#include "world/weapon/course.h"

#include "flight/volley.h"

// The kernel in course_lanes_kernel.h chooses the same side.
arc_wave_frame arc_swing_about(const arc_weapon *weapon, dvec carrier) {
    const dvec heading =
        dv_dot(carrier, carrier) > 1e-24 ? dv_unit_or(carrier, dv_zero()) : dv_zero();
    const dvec across = dv_cross(weapon->wave_axis, heading);
    const dvec spare = dv_cross(dv_perpendicular(weapon->wave_axis), heading);
    const dvec side = dv_unit_or(dv_dot(across, across) > 1e-8 ? across : spare, dv_zero());
    return (arc_wave_frame){dv_narrow(dv_scale(side, weapon->wave.amplitude)),
                            dv_narrow(dv_scale(dv_cross(heading, side), weapon->wave.helix))};
}

dvec arc_wave_offset(const arc_wave_frame *swing, double phase) {
    double sine;
    double cosine;
    arc_sin_cos(2 * ARC_PI * phase, &sine, &cosine);
    return dv_add_scaled(dv_scale(dv_widen(swing->side), sine), dv_widen(swing->up), cosine);
}

dvec arc_wave_velocity(const arc_weapon *weapon, const arc_wave_frame *swing, double phase) {
    return dv_scale(arc_wave_offset(swing, phase + 0.25),
                    2 * ARC_PI * (double)weapon->wave.frequency);
}

const arc_body *arc_body_named(const arc_scene *scene, arc_id name) {
    if (name == 0 || name > ARC_MAX_GROUP) {
        return arc_scene_find(scene, name);
    }
    const arc_body *first = NULL;
    for (const arc_body *part = NULL;
         (part = arc_next_member(&scene->groups, scene->bodies, (uint32_t)name, part));) {
        first = !first || part < first ? part : first;
    }
    return first;
}

bool arc_find_holder(const arc_scene *scene, const arc_pool *pool, arc_pool_slot slot,
                     arc_holder *holder) {
    const arc_weapon *weapon = pool->rules.weapon;
    const arc_attachment attachment = weapon->is_beam ? weapon->beam.anchor : weapon->orbit.anchor;
    const arc_centre *centre = arc_centre_at(slot);
    *holder = (arc_holder){NULL, centre->position};
    if (centre->is_held == 0 || attachment == ARC_AT_LAUNCH) {
        return centre->is_held != 0;
    }
    if (attachment == ARC_AT_SHOOTER) {
        holder->body = arc_body_named(scene, arc_ignore_at(pool, slot));
        return holder->body;
    }
    const arc_own_values own = arc_values_at(pool, slot);
    if (own.target == ARC_TARGET_POINT) {
        holder->point = own.target_point;
        return true;
    }
    holder->body = arc_scene_find(scene, own.target);
    return holder->body;
}

void arc_follow_jump(const arc_pool *pool, arc_pool_slot slot, const arc_holder *holder,
                     double moment) {
    arc_centre *centre = arc_centre_at(slot);
    const arc_vec3 now = arc_holder_at(holder, moment);
    if (!arc_same_position(now, centre->position)) {
        arc_kinetics state = arc_state_at(slot, pool->dimensions);
        state.position = arc_narrow_within_limits(
            dv_add(dv_widen(now), dv_sub(dv_widen(state.position), dv_widen(centre->position))));
        arc_set_state_at(slot, pool->dimensions, &state);
        arc_tail *tail = pool->rules.kind.tail > 0 ? arc_tail_at(slot) : NULL;
        for (uint32_t i = 0; tail && i < tail->count; i++) {
            const dvec arm = dv_sub(dv_widen(arc_tail_point(tail, arc_tail_slot(tail, i))),
                                    dv_widen(centre->position));
            arc_set_tail_point(tail, arc_tail_slot(tail, i),
                               arc_narrow_within_limits(dv_add(dv_widen(now), arm)), 3);
        }
        centre->position = now;
    }
}

dvec arc_velocity_of_centre(const arc_scene *scene, const arc_pool *pool, arc_pool_slot slot) {
    arc_holder holder;
    const double scale = arc_time_scale_at(pool, slot);
    const bool moved =
        arc_find_holder(scene, pool, slot, &holder) && holder.body && holder.body->was_moving;
    return moved && scale > 1e-6 ? dv_scale(dv_widen(holder.body->last_velocity), 1 / scale)
                                 : dv_zero();
}

arc_vec3 arc_real_velocity(const arc_scene *scene, const arc_pool *pool, arc_pool_slot slot) {
    const arc_weapon *weapon = pool->rules.weapon;
    const arc_kinetics now = arc_state_at(slot, pool->dimensions);
    const dvec carrier = dv_widen(now.velocity);
    if (arc_is_in_orbit(pool, slot)) {
        const dvec arm = dv_sub(dv_widen(now.position), dv_widen(arc_centre_at(slot)->position));
        return dv_narrow(dv_add(dv_add(carrier, arc_velocity_of_centre(scene, pool, slot)),
                                arc_orbital_velocity(weapon, arm)));
    }
    if (!arc_is_waving(pool, slot)) {
        return now.velocity;
    }
    const arc_wave_frame swing = arc_swing_about(weapon, carrier);
    return dv_narrow(
        dv_add(carrier, arc_wave_velocity(weapon, &swing, *arc_phase_in(ARC_COLUMN_PHASE, slot))));
}
