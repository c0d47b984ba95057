#include "world/weapon/arming.h"

#include "base/hash.h"
#include "flight/volley.h"
#include "world/pool/muzzle.h"
#include "world/weapon/course.h"
#include "world/weapon/tracks.h"

static bool has_holder(const arc_scene *scene, const arc_rules *rules,
                       const arc_settings *settings) {
    const arc_weapon *weapon = rules->weapon;
    const arc_attachment attachment = weapon->is_beam ? weapon->beam.anchor : weapon->orbit.anchor;
    const arc_id target =
        settings->own & ARC_OWN_TARGET ? settings->target : rules->steering.target;
    if (attachment == ARC_AT_SHOOTER) {
        return arc_body_named(scene, settings->ignore);
    }
    return attachment == ARC_AT_LAUNCH || target == ARC_TARGET_POINT ||
           arc_scene_find(scene, target);
}

arc_status arc_check_arming(const arc_scene *scene, const arc_rules *rules,
                            const arc_settings *settings, const arc_launch *launches,
                            uint32_t count) {
    const arc_weapon *weapon = rules->weapon;
    ARC_TRY(settings->phase == 0 || (weapon && weapon->has_wave) ? ARC_OK : ARC_CONFLICT);
    if (!weapon) {
        return ARC_OK;
    }
    ARC_TRY(weapon->is_beam && settings->lag > 0 ? ARC_CONFLICT : ARC_OK);
    for (uint32_t i = 0; weapon->is_beam && i < count; i++) {
        ARC_TRY(arc_check_direction(arc_flatten(launches[i].velocity, scene->dimensions)));
    }
    return has_holder(scene, rules, settings) ? ARC_OK : ARC_STALE_ID;
}

void arc_track_radius(const arc_pool *pool, arc_pool_slot slot, arc_ticks age) {
    const arc_weapon *weapon = pool->rules.weapon;
    if (weapon && weapon->tracks[ARC_TRACK_RADIUS].count &&
        !(arc_record_at(slot)->flags & ARC_OWN_RADIUS)) {
        const double radius = arc_value_of_track(&weapon->tracks[ARC_TRACK_RADIUS],
                                                 arc_ticks_to_seconds(age > 0 ? age : 0));
        ((float *)slot.block->optional[ARC_COLUMN_RADIUS])[slot.index] =
            (float)arc_clamp(radius, 0, weapon->largest_radius);
    }
}

// A beam is then drawn as it now is.
void arc_note_restoring(const arc_pool *pool, arc_pool_slot slot) {
    if (pool->rules.weapon->is_beam) {
        const arc_kinetics state = arc_state_at(slot, pool->dimensions);
        arc_beam_state_at(slot)->last_start = state.position;
        arc_beam_state_at(slot)->last_direction = state.velocity;
    }
    arc_track_radius(pool, slot, arc_age_at(pool, slot));
}

// A beam's velocity is its direction, with length 1.
static void settle_beam(const arc_pool *pool, arc_pool_slot slot) {
    arc_kinetics state = arc_state_at(slot, pool->dimensions);
    state.velocity = dv_narrow(dv_unit_or(dv_widen(state.velocity), (dvec){1, 0, 0}));
    arc_set_state_at(slot, pool->dimensions, &state);
    arc_note_restoring(pool, slot);
}

static void attach_to_centre(const arc_scene *scene, const arc_pool *pool, arc_pool_slot slot,
                             dvec launch, double moment) {
    arc_centre *centre = arc_centre_at(slot);
    arc_holder holder;
    *centre = (arc_centre){arc_flatten(arc_narrow_within_limits(launch), pool->dimensions), 1};
    const bool is_held = arc_find_holder(scene, pool, slot, &holder);
    *centre = is_held ? (arc_centre){arc_holder_at(&holder, moment), 1} : (arc_centre){0};
}

// It starts where its phase puts it, so that a volley's shots all swing about one line.
static void start_wave(const arc_scene *scene, const arc_pool *pool, arc_pool_slot slot,
                       const arc_settings *given, double radians, double moment) {
    const arc_weapon *weapon = pool->rules.weapon;
    const float phase = *arc_phase_in(ARC_COLUMN_PHASE, slot) =
        arc_wrapped_phase(radians / (2 * ARC_PI));
    if (arc_is_in_orbit(pool, slot) || (phase == 0 && weapon->wave.helix == 0)) {
        return;
    }
    arc_kinetics state = arc_state_at(slot, pool->dimensions);
    const arc_wave_frame swing = arc_swing_about(weapon, dv_widen(state.velocity));
    arc_settings settings = *given;
    settings.muzzle = dv_narrow(arc_wave_offset(&swing, phase));
    state.position =
        arc_swept_muzzle(scene, &pool->rules, &settings, dv_widen(state.position), moment);
    arc_set_state_at(slot, pool->dimensions, &state);
}

// It depends on nothing that a prediction or another frame rate would change.
static uint32_t seed_of_launch(arc_vec3 velocity) {
    const uint64_t xy = arc_float_bits(velocity.x) | (uint64_t)arc_float_bits(velocity.y) << 32;
    return (uint32_t)arc_hash(xy, arc_float_bits(velocity.z));
}

void arc_arm_newest(const arc_scene *scene, arc_pool *pool, const arc_settings *settings,
                    const arc_arming *arming) {
    const arc_weapon *weapon = pool->rules.weapon;
    for (uint32_t i = 0; i < arming->count; i++) {
        const arc_pool_slot slot = arc_pool_slot_at(pool, pool->used - arming->count + i);
        if (weapon->trigger_count) {
            arc_weapon_state_at(pool, slot)->seed =
                seed_of_launch(arc_state_at(slot, pool->dimensions).velocity);
        }
        if (weapon->has_orbit || weapon->is_beam) {
            attach_to_centre(scene, pool, slot,
                             dv_sub(dv_widen(arming->launches[i].position), arming->muzzle),
                             arming->moment);
        }
        if (weapon->has_wave) {
            start_wave(scene, pool, slot, settings,
                       (double)settings->phase +
                           (double)weapon->wave.phase_step * (arming->first_shot + i),
                       arming->moment);
        }
        if (weapon->is_beam) {
            settle_beam(pool, slot);
        }
        arc_track_radius(pool, slot, arc_age_at(pool, slot));
    }
}

void arc_note_redirection(const arc_pool *pool, arc_pool_slot slot) {
    arc_weapon_state *state = arc_weapon_state_at(pool, slot);
    if (state) {
        state->launch_speed = 0;
    }
    if (pool->rules.weapon->has_orbit) {
        *arc_centre_at(slot) = (arc_centre){0};
    }
    if (pool->rules.weapon->is_beam) {
        arc_beam_state_at(slot)->moves &= ~(uint32_t)ARC_BEAM_TURNS;
        settle_beam(pool, slot);
    }
}

void arc_note_placing(const arc_pool *pool, arc_pool_slot slot, dvec jump) {
    const arc_weapon *weapon = pool->rules.weapon;
    if (arc_is_in_orbit(pool, slot) && weapon->orbit.anchor == ARC_AT_LAUNCH) {
        arc_vec3 *centre = &arc_centre_at(slot)->position;
        *centre = arc_narrow_within_limits(dv_add(dv_widen(*centre), jump));
    }
    if (weapon->is_beam) {
        arc_beam_state_at(slot)->moves &= ~(uint32_t)ARC_BEAM_TRAVELS;
        settle_beam(pool, slot);
    }
    arc_clear_weapon_columns(pool, 1u << ARC_COLUMN_TAIL, slot, 1);
}

static void rearm_one(const arc_pool *pool, arc_pool_slot slot, bool was_beam) {
    const arc_weapon *weapon = pool->rules.weapon;
    arc_weapon_state *state = arc_weapon_state_at(pool, slot);
    if (state && !(weapon && weapon->tracks[ARC_TRACK_SPEED].count)) {
        state->launch_speed = 0;
    }
    if (weapon && weapon->is_beam && !was_beam) {
        arc_set_flags_at(slot, arc_record_at(slot)->flags & (ARC_OWN_FLAGS | ARC_IS_LATE));
        settle_beam(pool, slot);
    }
    if (pool->rules.kind.tail > 0) {
        arc_tail_at(slot)->passed = 0;
    }
    arc_track_radius(pool, slot, arc_age_at(pool, slot));
}

// What the new kind has no use for is cleared, but for what a parent gave its child.
void arc_rearm_pool(arc_pool *pool, uint32_t old_columns) {
    const uint32_t columns = arc_columns_for_rules(&pool->rules);
    const bool was_beam = old_columns >> ARC_COLUMN_BEAM & 1;
    const bool is_beam = columns >> ARC_COLUMN_BEAM & 1;
    const uint32_t kept = 1u << ARC_COLUMN_WEAPON | (was_beam == is_beam ? columns : 0);
    pool->timers.count = is_beam ? pool->timers.count : 0;
    for (uint32_t b = 0; b < arc_pool_blocks_used(pool); b++) {
        arc_block *block = pool->blocks[b];
        arc_clear_weapon_columns(pool, ~kept, (arc_pool_slot){block, 0}, ARC_BLOCK_SIZE);
        ARC_EACH_BIT (index, &block->alive) {
            rearm_one(pool, (arc_pool_slot){block, index}, was_beam);
        }
    }
}
