// An emitter of volleys. Each volley leaves from where the emitter is at that volley's own time.
#include "arcshot/gun.h"
#include "pattern/bullets.h"
#include "pattern/lead.h"
#include "world/pool/spawn.h"

#define SHOTS_AT_ONCE 64u

ARC_INLINE bool inherits_velocity(const arc_source *source) {
    return ARC_FULL_BUILD && source->gun.inherit != 0;
}

ARC_INLINE dvec inherited_velocity(const arc_source *source) {
    return dv_widen(arc_narrow_within_limits(
        dv_scale(dv_widen(source->position.velocity), source->gun.inherit)));
}

static dvec heading_of_gun(const arc_emitters *emitters, const arc_source *source, dvec from) {
    const arc_gun *gun = &source->gun;
    const dvec target = arc_moving_point_at(&source->target, gun->next_time);
    dvec heading = dv_unit_or(dv_widen(gun->direction), dv_zero());
    if (gun->aim != ARC_EMITTER_FIXED) {
        heading = dv_unit_or(dv_sub(target, from), heading);
    }
    if (gun->aim == ARC_EMITTER_LEAD) {
        const arc_lead lead = {&emitters->world->scene,
                               &emitters->world->pools[source->kind].rules,
                               from,
                               inherits_velocity(source) ? inherited_velocity(source) : dv_zero(),
                               target,
                               dv_widen(source->target.velocity),
                               gun->volley.speed};
        heading = arc_leading_heading(&lead, heading);
    }
    return heading;
}

// Where the next volley leaves from.
static dvec muzzle_of_gun(const arc_emitters *emitters, const arc_source *source) {
    const arc_gun *gun = &source->gun;
    const arc_world *world = emitters->world;
    const dvec body = arc_moving_point_at(&source->position, gun->next_time);
    if (gun->muzzle == 0) {
        return body;
    }
    const arc_settings settings = {
        .ignore = source->ignore,
        .muzzle = dv_narrow(dv_scale(heading_of_gun(emitters, source, body), gun->muzzle))};
    const double moment =
        arc_min(arc_ticks_to_seconds(gun->next_time - emitters->step_start) / world->dt, 1);
    return dv_widen(arc_swept_muzzle(&world->scene, &world->pools[source->kind].rules, &settings,
                                     dv_widen(arc_narrow_within_limits(body)), moment));
}

// Fires all of the next volley, or none.
static arc_status fire_volley(arc_emitters *emitters, arc_source *source) {
    const arc_gun *gun = &source->gun;
    const uint32_t shots = arc_volley_shots(&gun->volley);
    ARC_TRY(arc_bullets_reserve(emitters, source, source->kind, shots));
    const dvec from = muzzle_of_gun(emitters, source);
    const arc_muzzle muzzle = arc_volley_muzzle(
        &gun->volley, from, heading_of_gun(emitters, source, from), gun->next_volley);
    for (uint32_t first = 0; first < shots; first += SHOTS_AT_ONCE) {
        const uint32_t count = shots - first < SHOTS_AT_ONCE ? shots - first : SHOTS_AT_ONCE;
        arc_launch launches[SHOTS_AT_ONCE];
        for (uint32_t i = 0; i < count; i++) {
            launches[i] = arc_volley_shot(&gun->volley, &muzzle, gun->next_volley, first + i);
            launches[i].user = source->user;
            if (inherits_velocity(source)) {
                launches[i].velocity = arc_narrow_within_limits(
                    dv_add(dv_widen(launches[i].velocity), inherited_velocity(source)));
            }
        }
        const arc_ticks delay = gun->next_time - emitters->time;
        arc_arming arming = {.launches = launches, .count = count, .first_shot = first};
        if (arc_weapon_of(&emitters->world->pools[source->kind].rules)) {
            arming.moment =
                arc_moment_of_slice(&emitters->world->slice, arc_ticks_to_seconds(delay));
            arming.muzzle = dv_sub(from, arc_moving_point_at(&source->position, gun->next_time));
        }
        arc_bullets_spawn(emitters, source, source->kind, &arming, delay);
    }
    return ARC_OK;
}

ARC_INLINE uint64_t most_volleys(const arc_gun *gun) {
    return gun->volleys == ARC_UNLIMITED ? UINT64_MAX : gun->volleys;
}

// Fires each volley that falls due before `end`.
static void fire_until(arc_emitters *emitters, arc_source *source, arc_ticks end) {
    arc_gun *gun = &source->gun;
    const uint64_t volleys = most_volleys(gun);
    while (gun->next_time < end && gun->next_volley < volleys) {
        const arc_status status = fire_volley(emitters, source);
        arc_ticks done = 1;
        if (status != ARC_OK) {
            // No room appears before the slice is flown, so the rest are lost too.
            arc_report_fault(emitters, source, status, NULL, 0);
            done = (end - gun->next_time - 1) / gun->interval + 1;
        }
        gun->next_volley += (uint64_t)done;
        gun->next_time += done * gun->interval;
        gun->idle = 0;
        if (ARC_FULL_BUILD) {
            gun->is_buffered = false;
        }
    }
}

// With its trigger up, a gun fires only a buffered press, and is then ready from `end` on.
static void wait_for_trigger(arc_emitters *emitters, arc_source *source, arc_ticks end) {
    arc_gun *gun = &source->gun;
    gun->is_buffered &= gun->next_time - emitters->time <= arc_ticks_from_seconds(ARC_PRESS_BUFFER);
    if (gun->is_buffered && gun->next_time < end) {
        fire_until(emitters, source, gun->next_time + 1);
    }
    if (gun->next_time < end) {
        gun->idle += gun->next_volley ? end - gun->next_time : 0;
        gun->next_time = end;
    }
}

void arc_gun_fire(arc_emitters *emitters, arc_source *source, arc_ticks length) {
    arc_gun *gun = &source->gun;
    const arc_ticks end = emitters->time + length;
    if (ARC_FULL_BUILD && gun->on_demand && !gun->is_pulled && length > 0) {
        wait_for_trigger(emitters, source, end);
    }
    fire_until(emitters, source, end);
    if (ARC_FULL_BUILD && length > 0 && end >= emitters->step_end) {
        gun->was_pulled = gun->is_pulled;
        gun->is_pulled = false;
    }
    if (gun->next_volley >= most_volleys(gun)) {
        arc_source_clear(emitters, source);
    }
}
