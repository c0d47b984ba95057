// A journey from start to finish.
#include "world/travel.h"

#include "world/journey.h"
#include "world/step/steering.h"

// Below this time scale a projectile is as good as frozen, and could not get out of anything's way.
#define LEAST_BOUNCING_SCALE 1e-6

ARC_INLINE bool is_under_way(const arc_journey *j) {
    return !j->ended && !j->waiting && !(j->record.flags & ARC_IS_STUCK);
}

// Flies from a planned leg, and its first meeting, to `end_time`.
static void fly_legs(arc_journey *j, arc_encounter meeting) {
    const arc_instant start = j->now;
    while (is_under_way(j) && meeting.contact.type != ARC_CONTACT_NONE) {
        if (j->contacts++ >= ARC_MAX_CONTACTS) {
            arc_jam(j, start);
            return;
        }
        const bool leg_is_over = arc_meet(j, &meeting);
        if (!is_under_way(j)) {
            return;
        }
        if (leg_is_over) {
            arc_forget_left_behind(j);
            arc_plan_leg(j, NULL);
        }
        meeting = arc_search_leg(j);
    }
    j->now = arc_leg_at(j, 1);
}

static void fly_until(arc_journey *j, double end_time) {
    j->end_time = end_time;
    arc_forget_left_behind(j);
    arc_plan_leg(j, NULL);
    fly_legs(j, arc_search_leg(j));
}

static void steer_journey(arc_journey *j, double duration) {
    if (j->rules->steers && is_under_way(j)) {
        const arc_scene *scene = &j->trip->world->scene;
        const arc_extra *own = j->record.flags & ARC_OWN_TARGET ? &j->extra : NULL;
        const arc_helm helm = arc_helm_for(j->rules, scene, own, duration * j->scale);
        const arc_kinetics state = {dv_narrow(j->now.position), dv_narrow(j->now.velocity)};
        j->now.velocity = dv_widen(arc_steer_one(&helm, state, scene->dimensions));
    }
}

// A projectile that the kernels never had.
static void fly_apart(arc_journey *j, double end_time) {
    if (j->record.flags & ARC_IS_STUCK && !arc_follow_anchor(j)) {
        j->record.flags &= ~(uint32_t)ARC_IS_STUCK;
        j->now.velocity = dv_zero();
    }
    if (j->record.flags & ARC_IS_RESTING) {
        j->coasting = arc_is_borne(j);
        j->record.flags &= j->coasting ? UINT32_MAX : ~(uint32_t)ARC_IS_RESTING;
    }

    // The age that it spawned with is flown first, among colliders that have not moved yet.
    if (j->now.time < 0 && end_time > 0 && is_under_way(j)) {
        fly_until(j, 0);
        j->overlaps_from = ARC_NO_SLOT;
        j->end_time = end_time;
        if (j->record.flags & ARC_IS_STUCK) {
            arc_follow_anchor(j);
        }
    }
    if (is_under_way(j)) {
        fly_until(j, end_time);
    }
}

// The first leg of a projectile that the kernel flew. With no contact, the kernel's result stands.
ARC_INLINE void check_kernel_flight(arc_journey *j, arc_pool_slot slot) {
    const arc_kinetics end = arc_state_at(slot, j->trip->pool->dimensions);
    arc_plan_leg(j, &end.position);
    const arc_encounter meeting = arc_search_leg(j);
    if (meeting.contact.type != ARC_CONTACT_NONE) {
        fly_legs(j, meeting);
    } else {
        j->now = (arc_instant){j->end_time, dv_widen(end.position), dv_widen(end.velocity)};
    }
}

static bool is_slow_enough_to_rest(const arc_journey *j) {
    if (!j->rules->rests_in_the_open && !j->footing.count) {
        return false;
    }
    // The second term is what rounding leaves of a standstill on a surface.
    const double limit =
        (double)j->rules->kind.rest_speed + dv_largest(j->rules->forces.pull) * 1e-9;
    return dv_dot(j->now.velocity, j->now.velocity) <= limit * limit;
}

// The things that are settled when the flying is done.
ARC_INLINE void conclude_journey(arc_journey *j, bool expires) {
    j->now.time = j->end_time;
    const bool flying = !(j->record.flags & ARC_STILL_FLAGS);
    if (flying && (j->coasting || is_slow_enough_to_rest(j)) && arc_is_borne(j)) {
        j->now.velocity = dv_zero();
        j->record.flags |= ARC_IS_RESTING;
        arc_report(j, ARC_EVENT_RESTED, &j->now, NULL);
    }
    if (expires) {
        arc_end_journey(j, ARC_EVENT_EXPIRED, NULL);
    } else if (!arc_world_contains(j->trip->world, j->now.position)) {
        arc_end_journey(j, ARC_EVENT_OUT_OF_BOUNDS, NULL);
    }
}

// Fills in what a journey starts with. The leg's fields are left for arc_plan_leg.
ARC_INLINE void set_out(arc_journey *j, const arc_trip *trip, arc_pool_slot slot,
                        const arc_kinetics *start) {
    const arc_rules *rules = &trip->pool->rules;
    const arc_extra *extra = arc_spot_extra(slot);
    j->trip = trip;
    j->rules = rules;
    j->record = *arc_record_at(slot);
    j->radius = rules->kind.radius;
    j->scale = rules->kind.time_scale;
    j->ignore = 0;
    if (extra) {
        j->extra = *extra;
        j->radius = j->record.flags & ARC_OWN_RADIUS ? (double)extra->radius : j->radius;
        j->scale = j->record.flags & ARC_OWN_TIME_SCALE ? (double)extra->time_scale : j->scale;
        j->ignore = extra->ignore;
        arc_doubt_host_keys(j);
    }
    j->layers =
        j->scale < LEAST_BOUNCING_SCALE ? rules->layers & ~rules->bouncing_layers : rules->layers;
    j->now = (arc_instant){0, dv_widen(start->position), dv_widen(start->velocity)};
    j->end_time = trip->slice.dt;
    j->contacts = 0;
    j->overlaps_from =
        j->record.birth == trip->pool->clock || j->record.flags & ARC_IS_LATE ? 0 : ARC_NO_SLOT;
    j->ended = false;
    j->coasting = false;
    j->footing.count = 0;
    j->surface_velocity = dv_zero();
    j->surface_body = NULL;
    j->touch_count = 0;
    j->waiting = false;
    j->place = trip->first_place + slot.index;
    j->next_answer = trip->asks_host ? trip->world->host.first_answers[j->place] : 0;
    j->last_answer = 0;
}

// Fits the journey between its birth and its death, and returns whether that comes in this slice.
ARC_INLINE bool time_journey(arc_journey *j, arc_ticks lifetime) {
    const arc_trip *trip = j->trip;
    const arc_ticks age = trip->pool->clock - j->record.birth;
    const arc_ticks span = arc_scaled_span(&trip->slice, j->scale);
    const bool expires = age + span >= lifetime;
    if (j->record.flags & ARC_IS_LATE && j->scale > 0) {
        j->now.time =
            arc_clamp(-arc_ticks_to_seconds(age) / j->scale, -ARC_MAX_MAGNITUDE, j->end_time);
    }
    if (expires) {
        j->end_time = arc_clamp(arc_ticks_to_seconds(lifetime - age) / arc_max(j->scale, 1e-30),
                                j->now.time, j->end_time);
    }

    // Its age is read off the pool's clock, so one with a clock of its own has its birth moved.
    if (j->record.flags & ARC_OWN_TIME_SCALE && !expires) {
        j->record.birth += arc_scaled_span(&trip->slice, j->rules->kind.time_scale) - span;
    }
    j->record.flags &= ~(uint32_t)ARC_IS_LATE;
    return expires;
}

ARC_INLINE void store_journey(arc_journey *j, arc_pool_slot slot) {
    const arc_kinetics end = {dv_narrow(j->now.position), dv_narrow(j->now.velocity)};
    if (j->record.flags & ARC_HAS_EXTRA) {
        arc_settle_memory(j);
        slot.block->extras[slot.index] = j->extra;
    }
    *arc_record_at(slot) = j->record;
    arc_set_flags_at(slot, j->record.flags);
    arc_set_state_at(slot, j->trip->pool->dimensions, &end);
    arc_note_death(j->trip->pool, slot);
}

bool arc_travel(const arc_trip *trip, arc_pool_slot slot, const arc_kinetics *flown) {
    const uint32_t dimensions = trip->pool->dimensions;
    const arc_kinetics start = flown ? *flown : arc_state_at(slot, dimensions);
    const arc_event_list events = *trip->events;
    arc_journey j;
    set_out(&j, trip, slot, &start);
    const bool expires = time_journey(&j, arc_death_of(trip->pool, slot) - j.record.birth);
    const double duration = j.end_time - j.now.time;
    const bool steers_here = arc_bit_is_set(&slot.block->apart, slot.index);

    if (steers_here) {
        steer_journey(&j, duration);
    }
    if (flown) {
        check_kernel_flight(&j, slot);
    } else {
        fly_apart(&j, j.end_time);
    }
    if (!j.ended && !j.waiting) {
        conclude_journey(&j, expires);
    }
    if (steers_here) {
        steer_journey(&j, duration);
    }

    // Most steps pass by one that is at rest. So one that looks must change not even a zero's sign.
    if (j.record.flags & arc_record_at(slot)->flags & ARC_IS_RESTING && j.contacts == 0) {
        j.now = (arc_instant){j.end_time, dv_widen(start.position), dv_widen(start.velocity)};
    }

    if (j.waiting) {
        *trip->events = events;
    } else if (j.ended) {
        arc_vacate(slot);
    } else {
        store_journey(&j, slot);
    }
    return !j.waiting;
}
