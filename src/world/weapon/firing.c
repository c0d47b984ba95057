#include "world/weapon/firing.h"

#include "base/float_mode.h"
#include "base/hash.h"
#include "collision/nearby.h"
#include "world/event_details.h"
#include "world/pool/spawn.h"
#include "world/weapon/tracks.h"

#define BURST_AT_ONCE 64u

static uint32_t occasion_of(const arc_event *event) {
    switch (arc_type_of_event(event)) {
    case ARC_EVENT_HIT:
    case ARC_EVENT_INTERCEPTED:
        return ARC_ON_HIT;
    case ARC_EVENT_BOUNCE:
        return ARC_ON_BOUNCE;
    case ARC_EVENT_EXPIRED:
        return ARC_ON_EXPIRY;
    case ARC_EVENT_RESTED:
        return ARC_ON_REST;
    case ARC_EVENT_SHOT_DOWN:
        return ARC_ON_SHOT_DOWN;
    default:
        return 0;
    }
}

// A bit for each trigger that the event sets off.
static uint32_t triggers_set_off(const arc_pool *pool, arc_pool_slot slot, const arc_event *event) {
    const arc_weapon *weapon = pool->rules.weapon;
    if (arc_type_of_event(event) == ARC_EVENT_TRIGGERED) {
        return 1u << event->part;
    }
    const bool senses = arc_type_of_event(event) == ARC_EVENT_INTERCEPTED &&
                        pool->rules.contact.sensing_layers >> event->layer & 1;
    const uint32_t occasion = weapon && !senses ? occasion_of(event) : 0;
    uint32_t set_off = 0;
    for (uint32_t i = 0; occasion && i < weapon->trigger_count; i++) {
        const arc_trigger *trigger = &weapon->triggers[i];
        const bool counts = occasion > ARC_ON_BOUNCE || trigger->layers >> event->layer & 1;
        set_off |= (uint32_t)(trigger->on & occasion && counts &&
                              arc_weapon_state_at(pool, slot)->generation < trigger->generations)
                   << i;
    }
    return set_off;
}

static bool any_ends(const arc_weapon *weapon, uint32_t triggers) {
    bool ends = false;
    ARC_EACH_ONE (i, triggers) {
        ends |= weapon->triggers[i].ends != 0;
    }
    return ends;
}

bool arc_event_ends(const arc_pool *pool, arc_pool_slot slot, const arc_event *event) {
    return arc_event_ended(event) ||
           any_ends(pool->rules.weapon, triggers_set_off(pool, slot, event));
}

// Where a projectile goes off.
typedef struct trigger_site {
    const arc_step_context *context;
    arc_pool_slot slot;
    arc_event event; // that the triggers' own are made from
    double moment;
    arc_vec3 centre;

    // The surface that it has struck or lies on, if `touches`. The body is null for the host's.
    bool touches;
    const arc_body *body;
    uint32_t layer;
    arc_vec3 normal;
} trigger_site;

static void find_surface_beneath(trigger_site *site) {
    const arc_step_context *context = site->context;
    const arc_contact_rules *rules = &context->rules->contact;
    const double radius = arc_radius_in_contact(rules, arc_radius_at(context->pool, site->slot));
    const arc_splash reach = {
        .radius =
            (float)(1.01 * radius + 64 * arc_ulp(dv_largest(dv_widen(site->centre)) + radius)),
        .ignore = arc_ignore_at(context->pool, site->slot),
        .centre = site->centre,
        .layers = rules->bouncing_layers | rules->sticking_layers};
    arc_neighbour nearest;
    if (reach.layers &&
        arc_find_splashed(context->scene, &reach, site->moment, NULL, &nearest, 1)) {
        site->touches = true;
        site->body = arc_scene_find(context->scene, nearest.collider);
        site->layer = nearest.layer;
        site->normal = nearest.normal;
    }
}

static trigger_site site_of_event(const arc_step_context *context, arc_pool_slot slot,
                                  const arc_event *event) {
    const arc_event_type type = arc_type_of_event(event);
    trigger_site site = {
        .context = context,
        .slot = slot,
        .event = *event,
        .moment = arc_moment_of_slice(&context->slice, event->time - context->slice.start),
        .centre = event->position,
        .touches = type == ARC_EVENT_HIT || type == ARC_EVENT_BOUNCE,
        .layer = event->layer,
        .normal = event->normal};
    site.event.ended &= ~1u;
    if (type == ARC_EVENT_EXPIRED || type == ARC_EVENT_INTERCEPTED || type == ARC_EVENT_SHOT_DOWN) {
        site.event.collider = site.event.collider_user = 0;
    }
    if (site.touches) { // only the point is sure to be on the near side of a thin surface
        const dvec gap = dv_sub(dv_widen(event->position), dv_widen(event->point));
        site.body = arc_scene_find(context->scene, event->collider);
        site.centre = site.body && dv_largest(gap) < 4 * arc_ulp(dv_largest(dv_widen(event->point)))
                          ? event->point
                          : site.centre;
    }
    return site;
}

ARC_INLINE void set_type_of_event(arc_event *event, arc_event_type type) {
    event->type += type - arc_type_of_event(event);
}

ARC_OUT_OF_LINE void report_burst(const trigger_site *site, const arc_trigger *trigger,
                                  arc_trigger_sink *sink) {
    const arc_splash splash = {.radius = trigger->burst_radius,
                               .ignore = arc_ignore_at(site->context->pool, site->slot),
                               .centre = site->centre,
                               .layers = trigger->burst_layers,
                               .blocking_layers = trigger->blocking_layers};
    arc_neighbour few[BURST_AT_ONCE];
    arc_neighbour *reached = few;
    uint32_t room = BURST_AT_ONCE;
    arc_neighbour last;
    arc_event event = site->event;
    set_type_of_event(&event, ARC_EVENT_BURST);
    for (const arc_neighbour *after = NULL;; after = &last) {
        const uint32_t left =
            arc_find_splashed(site->context->scene, &splash, site->moment, after, reached, room);
        for (uint32_t i = 0; i < left && i < room; i++) {
            last = reached[i];
            event.collider = last.collider;
            event.collider_user = last.user;
            event.point = last.point;
            event.normal = last.normal;
            event.layer = last.layer;
            event.part = last.part;
            sink->raise(sink, &event);
        }
        if (left <= room) {
            return;
        }
        arc_neighbour *more = sink->room_for_burst ? sink->room_for_burst(sink, left - room) : NULL;
        reached = more ? more : few;
        room = more ? left - room : BURST_AT_ONCE;
    }
}

static dvec heading_of_volley(const trigger_site *site, arc_facing facing) {
    const dvec normal = dv_widen(site->normal);
    const dvec up = dv_scale(dv_widen(site->context->rules->motion.gravity), -1);
    const dvec velocity = dv_widen(site->event.velocity);
    const dvec heading = dv_unit_or(dv_is_zero(velocity) ? up : velocity, (dvec){1, 0, 0});
    if (facing == ARC_FACING_HEADING || dv_is_zero(normal)) {
        return heading;
    }
    return facing == ARC_FACING_NORMAL
               ? normal
               : dv_add_scaled(heading, normal, -2 * arc_min(dv_dot(heading, normal), 0));
}

// Says how the children get clear of the surface.
static void leave_surface(const trigger_site *site, arc_firing *firing) {
    const arc_step_context *context = site->context;
    const arc_rules *child = &context->world->pools[firing->trigger->kind].rules;
    const uint32_t through =
        firing->trigger->through_layers | context->rules->contact.piercing_layers;
    if (!site->touches || !(child->layers >> site->layer & 1)) {
        return;
    }
    if (site->body && (through | child->passing_layers) >> site->layer & 1) {
        firing->heritage.struck =
            arc_group_of(site->body) ? arc_group_of(site->body) : arc_collider_key(site->body->id);
    } else if (child->passing_layers >> site->layer & 1) {
        firing->host_key = site->event.collider_user;
    } else {
        firing->surface = site->normal;
    }
}

static void fire_trigger(const trigger_site *site, uint32_t index, arc_trigger_sink *sink) {
    const arc_pool *pool = site->context->pool;
    const arc_trigger *trigger = &pool->rules.weapon->triggers[index];
    const arc_record *record = arc_record_at(site->slot);
    arc_weapon_state *state = arc_weapon_state_at(pool, site->slot);
    const uint32_t number = state->firings[index]++;
    arc_firing firing = {
        .trigger = trigger,
        .heritage = {.ignore = arc_ignore_at(pool, site->slot),
                     .seed = (uint32_t)arc_hash(state->seed, number * ARC_MAX_TRIGGERS + index),
                     .generation = (uint16_t)(state->generation + 1)},
        .parent = record->id,
        .user = record->user,
        .time = site->event.time - site->context->slice.start,
        .position = site->centre,
        .heading = dv_narrow(heading_of_volley(site, trigger->facing)),
        .inherited =
            arc_narrow_within_limits(dv_scale(dv_widen(site->event.velocity), trigger->inherit)),
        .radius = arc_radius_at(pool, site->slot),
        .number = number};
    leave_surface(site, &firing);
    if (record->flags & ARC_OWN_TARGET) { // but not the one that they would never meet
        const arc_own_values own = arc_values_at(pool, site->slot);
        const arc_body *target = arc_scene_find(site->context->scene, own.target);
        firing.heritage.owns_target = !target || !arc_body_has_key(target, firing.heritage.struck);
        firing.heritage.target = own.target;
        firing.heritage.target_point = own.target_point;
    }
    sink->fire(sink, &firing);
}

bool arc_set_off_triggers(const arc_step_context *context, arc_pool_slot slot,
                          const arc_event *event, arc_trigger_sink *sink) {
    const arc_weapon *weapon = context->rules->weapon;
    const uint32_t triggers = triggers_set_off(context->pool, slot, event);
    const bool is_a_fuse = arc_type_of_event(event) == ARC_EVENT_TRIGGERED;
    const bool had_ended = arc_event_ended(event);
    if (!triggers || (!is_a_fuse && !had_ended)) {
        sink->raise(sink, event);
    }
    if (!triggers) {
        return had_ended;
    }
    trigger_site site = site_of_event(context, slot, event);
    if (dv_is_zero(dv_widen(site.normal))) {
        find_surface_beneath(&site);
    }
    const bool ends = any_ends(weapon, triggers);
    ARC_EACH_ONE (index, triggers) {
        if (weapon->triggers[index].burst_radius > 0) {
            report_burst(&site, &weapon->triggers[index], sink);
        }
        if (weapon->triggers[index].kind != ARC_NO_KIND) {
            fire_trigger(&site, (uint32_t)index, sink);
        }
        arc_event went_off = site.event;
        set_type_of_event(&went_off, ARC_EVENT_TRIGGERED);
        went_off.part = (uint32_t)index;
        went_off.ended |= ends && !had_ended && triggers >> index == 1;
        sink->raise(sink, &went_off);
    }
    if (had_ended) {
        sink->raise(sink, event);
    }
    return ends || had_ended;
}

static float radius_at_birth(const arc_rules *rules) {
    const arc_kind_track *track = rules->weapon ? &rules->weapon->tracks[ARC_TRACK_RADIUS] : NULL;
    return track && track->count ? (float)arc_max(arc_value_of_track(track, 0), 0)
                                 : rules->kind.radius;
}

static arc_vec3 sweep_child_by(const arc_brood *brood, arc_vec3 from, dvec offset) {
    const arc_settings settings = {.own = ARC_OWN_RADIUS,
                                   .radius = radius_at_birth(brood->rules),
                                   .ignore = brood->firing->heritage.ignore,
                                   .muzzle = dv_narrow(offset)};
    return arc_swept_muzzle(brood->scene, brood->rules, &settings, dv_widen(from), brood->moment);
}

// Children that are larger than their parent start further from its surface. All start a margin
// clear of it, or a first step shorter than a float's rounding could end in it.
arc_brood arc_plan_brood(const arc_world *world, const arc_firing *firing, double moment) {
    arc_brood brood = {
        &world->scene, &world->pools[firing->trigger->kind].rules,           firing,
        moment,        arc_narrow_within_limits(dv_widen(firing->position)), {.speed = 0}};
    const double growth = (double)radius_at_birth(brood.rules) - (double)firing->radius;
    const double margin = 2 * arc_ulp(dv_largest(dv_widen(brood.origin)) + arc_abs(growth));
    if (growth + margin > 0 && !dv_is_zero(dv_widen(firing->surface))) {
        brood.origin = sweep_child_by(&brood, brood.origin,
                                      dv_scale(dv_widen(firing->surface), growth + margin));
    }
    brood.muzzle =
        arc_volley_muzzle(firing->trigger->volley, dv_widen(brood.origin),
                          dv_unit_or(dv_widen(firing->heading), (dvec){1, 0, 0}), firing->number);
    return brood;
}

arc_launch arc_launch_of_child(const arc_brood *brood, uint32_t shot) {
    const arc_firing *firing = brood->firing;
    arc_launch launch =
        arc_volley_shot(firing->trigger->volley, &brood->muzzle, firing->heritage.seed, shot);
    const dvec surface = dv_widen(firing->surface);
    const dvec velocity = dv_add(dv_widen(launch.velocity), dv_widen(firing->inherited));
    launch.velocity = arc_narrow_within_limits(
        dv_add_scaled(velocity, surface, -2 * arc_min(dv_dot(velocity, surface), 0)));
    launch.user = firing->user;
    if (!arc_same_position(launch.position, brood->origin)) {
        launch.position = sweep_child_by(
            brood, brood->origin, dv_sub(dv_widen(launch.position), dv_widen(brood->origin)));
    }
    return launch;
}

uint32_t arc_columns_for_heritage(const arc_heritage *heritage) {
    return arc_columns_for_values(heritage->owns_target ? ARC_OWN_TARGET : 0,
                                  heritage->target_point, heritage->ignore) |
           (uint32_t)(heritage->struck != 0) << ARC_COLUMN_WEAPON;
}

void arc_launch_children(const arc_scene *scene, arc_pool *pool, const arc_heritage *heritage,
                         const arc_arming *arming, double delay) {
    const arc_weapon *weapon = pool->rules.weapon;
    const arc_settings settings = {.own = heritage->owns_target ? ARC_OWN_TARGET : 0,
                                   .ignore = heritage->ignore,
                                   .age = -delay,
                                   .target = heritage->target,
                                   .target_point = heritage->target_point};
    arc_pool_launch(pool, arming->launches, arming->count, &settings, NULL);
    if (weapon) {
        arc_arm_newest(scene, pool, &settings, arming);
    }
    const bool has_triggers = weapon && weapon->trigger_count;
    const bool may_refind = weapon && weapon->seeks && heritage->owns_target;
    pool->has_struck |= heritage->struck != 0;
    for (uint32_t i = 0; (has_triggers || may_refind || heritage->struck) && i < arming->count;
         i++) {
        arc_weapon_state *state =
            arc_weapon_state_at(pool, arc_pool_slot_at(pool, pool->used - arming->count + i));
        state->seed = has_triggers ? (uint32_t)arc_hash(heritage->seed, arming->first_shot + i) : 0;
        state->generation = has_triggers ? heritage->generation : 0;
        state->struck = heritage->struck;
        state->found = may_refind ? arc_collider_key(heritage->target) : 0;
    }
}

arc_event arc_misfire_event(const arc_firing *firing, double time, arc_status cause) {
    return (arc_event){.type = ARC_EVENT_FAULT,
                       .projectile_user = firing->user,
                       .time = time,
                       .position = firing->position,
                       .kind = (uint32_t)(firing->parent >> ARC_SERIAL_BITS),
                       .part = ARC_MISFIRE_PART + (uint32_t)cause};
}
