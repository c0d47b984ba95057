// The end of a wave: each eventful flight, in order, gets its result and raises its events.
#include "base/float_mode.h"
#include "world/travel.h"
#include "world/wave.h"

// What every landing reads, copied so that it cannot alias the events.
typedef struct landing {
    const arc_wave *wave;
    const arc_body *bodies;
    double start, end; // of the slice
    uint32_t kind, dimensions;
    uint32_t stopping_layers, max_bounces;
} landing;

ARC_INLINE void begin_event(const landing *site, arc_event *event, arc_event_type type,
                            const arc_record *record) {
    event->type = type;
    event->ended = type != ARC_EVENT_BOUNCE;
    event->projectile = record->id;
    event->projectile_user = record->user;
    event->kind = site->kind;
    event->reserved = 0;
}

ARC_INLINE void describe_contact(const landing *site, arc_event *event, uint32_t contact,
                                 const arc_body *body) {
    const arc_contacts *contacts = &site->wave->contacts;
    event->time = site->start + contacts->time[contact];
    arc_copy_bytes((char *)event + offsetof(arc_event, position), &contacts->sights[contact],
                   sizeof(arc_sight));
    arc_event_set_collider(event, body, contacts->parts[contact]);
}

ARC_INLINE void end_after(const landing *site, arc_pool_slot slot, uint32_t contact,
                          uint32_t bounces) {
    const arc_kinetics end =
        arc_state_in_row(site->wave->contacts.endings, contact, site->dimensions);
    arc_set_state_at(slot, site->dimensions, &end);
    arc_record_at(slot)->bounces = (uint16_t)(bounces < UINT16_MAX ? bounces : UINT16_MAX);
}

ARC_INLINE void leave_bounds(const landing *site, arc_pool_slot slot, arc_event *event) {
    const arc_kinetics end = arc_state_at(slot, site->dimensions);
    *event = (arc_event){.time = site->end, .position = end.position, .velocity = end.velocity};
    begin_event(site, event, ARC_EVENT_OUT_OF_BOUNDS, arc_record_at(slot));
    arc_vacate(slot);
}

// leg.c moves the end of a leg that lies just under a surface touched earlier. The kernel has seen
// to the last of those; this is true if an earlier one leaves it alone too.
static bool ends_clear_of(const arc_wave *wave, uint32_t contact, uint32_t earlier) {
    const arc_contacts *contacts = &wave->contacts;
    const dvec end =
        dv_widen(arc_state_in_row(contacts->endings, contact, wave->stride.dimensions).position);
    const dvec touch = dv_widen(contacts->sights[earlier].position);
    const double magnitude = dv_largest(end) + dv_largest(touch) +
                             dv_largest(dv_widen(contacts->sights[contact].position)) +
                             (double)wave->stride.pad;
    const double height = dv_dot(dv_sub(end, touch), dv_widen(contacts->sights[earlier].normal));
    return !wave->trip.world->scene.bodies[contacts->slots[earlier]].moving &&
           arc_abs(height) > 16 * arc_ulp(magnitude);
}

static bool ends_clear_of_earlier(const arc_wave *wave, uint32_t flight, uint32_t leg) {
    bool clear = true;
    for (uint32_t earlier = wave->next_leg[flight]; earlier != leg;
         earlier = wave->next_leg[earlier]) {
        clear = clear && ends_clear_of(wave, leg - ARC_WAVE_FLIGHTS, earlier - ARC_WAVE_FLIGHTS);
    }
    return clear;
}

// Whether the projectile may pass through this body, for reasons of its own.
ARC_INLINE bool overlooks(arc_pool_slot slot, const arc_body *body) {
    const arc_extra *extra = arc_spot_extra(slot);
    return extra && (extra->ignore == body->id || extra->passed_count);
}

// Follows a flight from contact to contact, and returns how many events it wrote. If it proves
// hard, that is 0 and nothing else has changed.
ARC_INLINE uint32_t follow_contacts(const landing *site, uint32_t flight, arc_pool_slot slot,
                                    arc_event *events) {
    const arc_wave *wave = site->wave;
    const arc_contacts *contacts = &wave->contacts;
    const arc_record record = *arc_record_at(slot);
    uint32_t leg = wave->next_leg[flight];
    for (uint32_t count = 0;; leg = wave->next_leg[leg]) {
        const uint32_t contact = leg - ARC_WAVE_FLIGHTS;
        const arc_body *body = &site->bodies[contacts->slots[contact]];
        const bool stops = site->stopping_layers >> body->layer & 1;
        const bool ends = stops || record.bounces + count >= site->max_bounces;
        if ((!stops && !arc_leg_is(&wave->live, leg)) || overlooks(slot, body)) {
            return 0;
        }
        if (!ends && (arc_leg_is(&wave->hard, leg) ||
                      (count && !ends_clear_of_earlier(wave, flight, leg)))) {
            return 0;
        }
        arc_event *event = &events[count++];
        begin_event(site, event, ends ? ARC_EVENT_HIT : ARC_EVENT_BOUNCE, &record);
        describe_contact(site, event, contact, body);
        if (ends) {
            arc_vacate(slot);
            return count;
        }
        if (!wave->next_leg[leg]) {
            end_after(site, slot, contact, record.bounces + count);
            return count;
        }
    }
}

// Flies a projectile from its start, or else puts it back there to wait.
static void land_the_long_way(arc_wave *wave, uint32_t flight, arc_pool_slot slot) {
    const uint32_t dimensions = wave->stride.dimensions;
    const arc_kinetics start = arc_state_in_row(wave->legs, flight, dimensions);
    const arc_event_list *events = wave->trip.events;
    wave->out_of_room |=
        wave->may_yield && events->capacity - events->count < ARC_MAX_TRAVEL_EVENTS;
    if (!wave->out_of_room) {
        arc_trip trip = wave->trip;
        trip.first_place += wave->places[flight] - slot.index;
        if (arc_travel(&trip, slot, arc_leg_is(&wave->unflown, flight) ? NULL : &start)) {
            return;
        }
        wave->asked_host = true;
    }
    arc_set_state_at(slot, dimensions, &start);
    arc_set_bit(&slot.block->waiting, slot.index, true);
}

ARC_INLINE landing landing_of(const arc_wave *wave, uint32_t dimensions) {
    const arc_trip *trip = &wave->trip;
    const arc_rules *rules = &trip->pool->rules;
    return (landing){wave,
                     trip->world->scene.bodies,
                     trip->slice.start,
                     trip->slice.start + trip->slice.dt,
                     trip->pool->number,
                     dimensions,
                     rules->stopping_layers,
                     rules->kind.max_bounces};
}

ARC_INLINE bool has_room(const arc_wave *wave, uint32_t events) {
    return !wave->out_of_room && wave->trip.events->capacity - wave->trip.events->count >= events;
}

ARC_OUT_OF_LINE void land_any(arc_wave *wave, uint32_t flight) {
    const landing site = landing_of(wave, wave->stride.dimensions);
    const arc_pool_slot slot = arc_wave_spot(wave, flight);
    arc_event_list *events = wave->trip.events;
    uint32_t raised = 0;
    if (has_room(wave, ARC_WAVE_TURNS) && !arc_leg_is(&wave->hard, flight)) {
        if (wave->next_leg[flight]) {
            raised = follow_contacts(&site, flight, slot, &events->items[events->count]);
        } else {
            leave_bounds(&site, slot, &events->items[events->count]);
            raised = 1;
        }
    }
    events->count += raised;
    if (!raised) {
        land_the_long_way(wave, flight, slot);
    }
}

// Nearly all flights stop, or bounce once, or leave the bounds. This lands those, each with one
// event, in a loop small enough to stay in registers. It returns how many came before any other.
ARC_INLINE uint32_t land_simple(arc_wave *wave, const uint16_t *flights, uint32_t count,
                                const arc_leg_marks *last_legs, uint32_t dimensions) {
    const landing site = landing_of(wave, dimensions);
    arc_event *event = &wave->trip.events->items[wave->trip.events->count];
    uint32_t landed = 0;
    for (; landed < count && !arc_leg_is(&wave->hard, flights[landed]); landed++, event++) {
        const uint32_t leg = wave->next_leg[flights[landed]];
        const arc_pool_slot slot = arc_wave_spot(wave, flights[landed]);
        const arc_record *record = arc_record_at(slot);
        if (!leg) {
            leave_bounds(&site, slot, event);
            continue;
        }
        const uint32_t contact = leg - ARC_WAVE_FLIGHTS;
        const arc_body *body = &site.bodies[wave->contacts.slots[contact]];
        if (overlooks(slot, body)) {
            break;
        }
        if (arc_leg_is(last_legs, leg) && record->bounces < site.max_bounces) {
            begin_event(&site, event, ARC_EVENT_BOUNCE, record);
            end_after(&site, slot, contact, record->bounces + 1u);
        } else if (site.stopping_layers >> body->layer & 1) {
            begin_event(&site, event, ARC_EVENT_HIT, record);
            arc_vacate(slot);
        } else {
            break;
        }
        describe_contact(&site, event, contact, body);
    }
    wave->trip.events->count += landed;
    return landed;
}

void arc_wave_land(arc_wave *wave) {
    _Static_assert(ARC_WAVE_FLIGHTS == ARC_BLOCK_SIZE, "a block's marks serve for the flights");
    arc_bitset eventful;
    arc_index_list flights;
    arc_copy_bytes(&eventful, &wave->eventful, sizeof eventful);
    const uint32_t count = arc_list_bits(&eventful, flights);
    arc_leg_marks last_legs;
    for (uint32_t word = ARC_WAVE_FLIGHTS / 32; word < ARC_WAVE_LEGS / 32; word++) {
        last_legs.words[word] = wave->live.words[word] & ~wave->eventful.words[word];
    }
    for (uint32_t i = 0; i < count; i++) {
        if (has_room(wave, count - i)) {
            i += wave->stride.dimensions == 3
                     ? land_simple(wave, flights + i, count - i, &last_legs, 3)
                     : land_simple(wave, flights + i, count - i, &last_legs, 2);
        }
        if (i < count) {
            land_any(wave, flights[i]);
        }
    }
}
