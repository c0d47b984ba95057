// Shooting down. Each leg of a projectile's path is swept against those of the kinds that it can
// meet, in their relative motion, and the meetings then take effect in order of time.
//
// Where two crowds converge, every pair can meet, though only the first meeting of each counts. So
// past a limit they are paired off greedily: each shot takes the first free target that it meets.
#include "base/sort.h"
#include "world/event_details.h"
#include "world/weapon/aftermath.h"

// A curved approach is halved until it is this near to straight, as a share of the two radii.
#define MEETING_TOLERANCE (1.0 / 256)
#define MOST_MEETING_HALVINGS 12

// More meetings than these, and so many for each leg, make a crowd.
#define MOST_ORDERED_MEETINGS 16384u
#define MEETINGS_FOR_EACH_LEG 4u
#define MOST_PAIRING_PASSES 8

#define LEGS_OF_LONG_PATH 64u

ARC_INLINE const arc_flyer *flyer_of(const arc_aftermath *aftermath,
                                     const arc_combatant *combatant) {
    return &aftermath->flyers.items[combatant->flyer];
}

ARC_INLINE const arc_rules *rules_of_combatant(const arc_world *world,
                                               const arc_combatant *combatant) {
    return &arc_world_pool_of(world, flyer_of(world->aftermath, combatant)->id)->rules;
}

static void add_combatant(arc_world *world, const arc_step_context *context, uint32_t flyer,
                          uint32_t *cursor) {
    arc_aftermath *aftermath = world->aftermath;
    const arc_allocator *allocator = &world->scene.allocator;
    arc_flown_path path;
    arc_open_flown_path(context, &aftermath->flyers.items[flyer], cursor, &path);
    if (!arc_has_room(world, ARC_ARRAY_GROW(allocator, aftermath->combatants))) {
        return;
    }
    arc_combat_leg next = {.combatant = aftermath->combatants.count};
    while (arc_next_flown_leg(&path, &next.leg) &&
           arc_has_room(world, ARC_ARRAY_GROW(allocator, aftermath->legs))) {
        aftermath->legs.items[aftermath->legs.count++] = next;
    }
    aftermath->combatants.items[aftermath->combatants.count++] =
        (arc_combatant){flyer,
                        true,
                        arc_radius_at(context->pool, path.slot),
                        arc_ignore_at(context->pool, path.slot),
                        DBL_MAX,
                        -DBL_MAX,
                        ARC_FATE_OPEN};
}

void arc_add_combatants(arc_world *world) {
    arc_aftermath *aftermath = world->aftermath;
    arc_step_context context = {0};
    uint32_t cursor = 0;
    for (uint32_t i = 0; i < aftermath->combatants.count; i++) {
        aftermath->combatants.items[i].is_new = false;
    }
    for (uint32_t flyer = aftermath->first_new_flyer; flyer < aftermath->flyers.count; flyer++) {
        const arc_pool *pool = arc_world_pool_of(world, aftermath->flyers.items[flyer].id);
        if (context.pool != pool) {
            context = arc_step_context_of(world, pool, &world->slice, &world->events);
        }
        if (arc_is_a_combatant(aftermath, &pool->rules)) {
            add_combatant(world, &context, flyer, &cursor);
        }
    }
}

// Notes the events of the new combatants, which now include those of their tails. False if there
// are no new ones.
static bool note_ends_of_combatants(arc_world *world) {
    const arc_aftermath *aftermath = world->aftermath;
    const arc_event_list *events = &world->events;
    bool any = false;
    for (uint32_t i = 0, next = 0; i < aftermath->combatants.count; i++) {
        arc_combatant *combatant = &aftermath->combatants.items[i];
        const arc_flyer *flyer = flyer_of(aftermath, combatant);
        const arc_pool *pool = arc_world_pool_of(world, flyer->id);
        any |= combatant->is_new;
        for (; combatant->is_new && next < events->count &&
               events->items[next].projectile <= flyer->id;
             next++) {
            const arc_event *event = &events->items[next];
            if (event->projectile == flyer->id && combatant->lost_at == DBL_MAX) {
                combatant->fixed_to = event->time - world->slice.start;
                combatant->lost_at =
                    arc_event_ends(pool, arc_pool_slot_at(pool, flyer->index), event)
                        ? combatant->fixed_to
                        : DBL_MAX;
            }
        }
    }
    return any;
}

static arc_rod rod_of_leg(const arc_aftermath *aftermath, const arc_combat_leg *of) {
    const arc_flown_leg *leg = &of->leg;
    return (arc_rod){leg->start, arc_point_of_leg(leg, leg->times[1]),
                     (double)aftermath->combatants.items[of->combatant].radius +
                         arc_sag_of_leg(leg, leg->times[1] - leg->times[0])};
}

// A long step can give a few projectiles many legs each. Those lie over one another in space, so
// they are found by their times instead.
ARC_INLINE bool has_long_paths(const arc_aftermath *aftermath) {
    return aftermath->legs.count / LEGS_OF_LONG_PATH > aftermath->combatants.count;
}

static bool index_targets(arc_world *world) {
    arc_aftermath *aftermath = world->aftermath;
    const arc_allocator *allocator = &world->scene.allocator;
    const uint32_t count = aftermath->legs.count;
    if (!arc_has_room(world,
                      ARC_RESERVE(allocator, aftermath->found.items, aftermath->found.capacity,
                                  (uint64_t)count + ARC_MAX_LANES))) {
        return false;
    }
    if (has_long_paths(aftermath)) {
        return true;
    }
    if (!arc_has_room(world, arc_open_sphere_index(&aftermath->targets, allocator, count))) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const arc_combat_leg *leg = &aftermath->legs.items[i];
        const uint32_t layer =
            rules_of_combatant(world, &aftermath->combatants.items[leg->combatant])->kind.layer;
        if (layer != ARC_NO_LAYER) {
            const arc_rod rod = rod_of_leg(aftermath, leg);
            const dvec half = dv_scale(dv_sub(rod.to, rod.from), 0.5);
            arc_index_sphere(&aftermath->targets, dv_narrow(dv_add(rod.from, half)),
                             (float)(dv_length(half) + rod.radius), i,
                             (arc_sphere_layers){.moving = 1u << layer});
        }
    }
    arc_build_sphere_index(&aftermath->targets);
    return true;
}

static arc_response response_between(const arc_rules *rules, const arc_rules *other) {
    return other->kind.layer == ARC_NO_LAYER || other == rules
               ? ARC_RESPONSE_IGNORE
               : rules->kind.responses[other->kind.layer];
}

ARC_INLINE bool shoots_down(arc_response response) {
    return response != ARC_RESPONSE_IGNORE && response != ARC_RESPONSE_SENSE;
}

ARC_INLINE bool stops_at_target(arc_response response) {
    return shoots_down(response) && response != ARC_RESPONSE_PIERCE;
}

typedef struct leg_pair {
    const arc_flown_leg *legs[2];
    double reach;
    bool counts_overlaps; // if they are closing; one that is only sensed must come in from outside
} leg_pair;

ARC_INLINE dvec offset_in_pair(const leg_pair *pair, double time) {
    return dv_sub(arc_point_of_leg(pair->legs[0], time), arc_point_of_leg(pair->legs[1], time));
}

// When they first meet between two times, or DBL_MAX.
static double time_of_meeting(const leg_pair *pair, double first, double last, int halvings) {
    const dvec from = offset_in_pair(pair, first);
    const dvec to = offset_in_pair(pair, last);
    const double sag =
        arc_sag_of_leg(pair->legs[0], last - first) + arc_sag_of_leg(pair->legs[1], last - first);
    const double square = arc_square_to_segment(from, to, dv_zero());
    if (square > (pair->reach + sag) * (pair->reach + sag)) {
        return DBL_MAX;
    }
    if (sag > pair->reach * MEETING_TOLERANCE && halvings < MOST_MEETING_HALVINGS) {
        const double time = time_of_meeting(pair, first, (first + last) / 2, halvings + 1);
        return time < DBL_MAX ? time
                              : time_of_meeting(pair, (first + last) / 2, last, halvings + 1);
    }
    const dvec along = dv_sub(to, from);
    const double gap = dv_dot(from, from);
    const bool closes = dv_dot(from, along) < 0 && gap > pair->reach * pair->reach * 1e-6;
    const bool meets = gap > pair->reach * pair->reach ? square <= pair->reach * pair->reach
                                                       : pair->counts_overlaps && closes;
    return meets ? first + (last - first) * arc_entry_to_sphere(from, along, pair->reach) : DBL_MAX;
}

// Shots with one shooter never meet. A pair that can meet both ways is tried from its earlier leg.
// The time is DBL_MAX if they do not meet.
static arc_meeting try_meeting(const arc_world *world, uint32_t number, uint32_t target_number) {
    const arc_aftermath *aftermath = world->aftermath;
    const arc_combat_leg *leg = &aftermath->legs.items[number];
    const arc_combat_leg *target_leg = &aftermath->legs.items[target_number];
    const arc_combatant *shot = &aftermath->combatants.items[leg->combatant];
    const arc_combatant *target = &aftermath->combatants.items[target_leg->combatant];
    const arc_response forth =
        response_between(rules_of_combatant(world, shot), rules_of_combatant(world, target));
    const arc_response back =
        response_between(rules_of_combatant(world, target), rules_of_combatant(world, shot));
    const double first = arc_max(leg->leg.times[0], target_leg->leg.times[0]);
    const double last = arc_min(leg->leg.times[1], target_leg->leg.times[1]);
    if (forth == ARC_RESPONSE_IGNORE || (back != ARC_RESPONSE_IGNORE && target_number < number) ||
        first >= last || !(shot->is_new || target->is_new) ||
        (shot->ignore && shot->ignore == target->ignore)) {
        return (arc_meeting){.time = DBL_MAX};
    }
    const leg_pair pair = {{&leg->leg, &target_leg->leg},
                           (double)shot->radius + (double)target->radius,
                           shoots_down(forth) || shoots_down(back)};
    return (arc_meeting){time_of_meeting(&pair, first, last, 0), {number, target_number}};
}

static void add_meeting(arc_world *world, const arc_meeting *meeting) {
    arc_aftermath *aftermath = world->aftermath;
    if (arc_has_room(world, ARC_ARRAY_GROW(&world->scene.allocator, aftermath->meetings))) {
        aftermath->meetings.items[aftermath->meetings.count++] = *meeting;
    }
}

static bool is_earlier_meeting(const void *a, const void *b) {
    const arc_meeting *first = a;
    const arc_meeting *second = b;
    if (first->time != second->time) {
        return first->time < second->time;
    }
    return first->legs[0] != second->legs[0] ? first->legs[0] < second->legs[0]
                                             : first->legs[1] < second->legs[1];
}

typedef struct meeting_side {
    arc_combatant *combatant;
    const arc_flown_leg *leg;
    const arc_pool *pool;
    arc_pool_slot slot;
    dvec position;
} meeting_side;

// False if it has ended by then, or what it did afterwards cannot be taken back.
static bool open_side(arc_world *world, uint32_t leg_number, double time, meeting_side *side) {
    arc_aftermath *aftermath = world->aftermath;
    const arc_combat_leg *leg = &aftermath->legs.items[leg_number];
    arc_combatant *combatant = &aftermath->combatants.items[leg->combatant];
    const arc_flyer *flyer = flyer_of(aftermath, combatant);
    const arc_pool *pool = arc_world_pool_of(world, flyer->id);
    *side = (meeting_side){combatant, &leg->leg, pool,
                           combatant->is_new ? arc_pool_slot_at(pool, flyer->index)
                                             : arc_pool_find(pool, flyer->id),
                           arc_point_of_leg(&leg->leg, time)};
    return side->slot.block && time < combatant->lost_at &&
           (combatant->is_new || time >= combatant->fixed_to);
}

ARC_INLINE bool open_sides(arc_world *world, const arc_meeting *meeting, meeting_side *sides) {
    return open_side(world, meeting->legs[0], meeting->time, &sides[0]) &&
           open_side(world, meeting->legs[1], meeting->time, &sides[1]);
}

// The event's `part` keeps its place in the order, until they are sorted.
static void report_meeting(arc_world *world, const meeting_side *side, const meeting_side *other,
                           double time, arc_event_type type, bool ends) {
    arc_aftermath *aftermath = world->aftermath;
    const arc_step_context context = arc_step_context_of(world, side->pool, &world->slice, NULL);
    const dvec normal = dv_unit_or(dv_sub(side->position, other->position), (dvec){0, 1, 0});
    const double scale = arc_max(arc_time_scale_at(side->pool, side->slot), 1e-6);
    arc_event event = arc_event_of_flyer(&context, flyer_of(aftermath, side->combatant), side->slot,
                                         type, time, side->position);
    event.ended |= ends;
    event.collider = flyer_of(aftermath, other->combatant)->id;
    event.collider_user = arc_record_at(other->slot)->user;
    event.velocity = dv_narrow(dv_scale(arc_velocity_of_leg(side->leg, time), 1 / scale));
    event.point = dv_narrow(dv_add_scaled(other->position, normal, other->combatant->radius));
    event.normal = dv_narrow(normal);
    event.layer = (type == ARC_EVENT_SHOT_DOWN ? side : other)->pool->rules.kind.layer;
    event.part = aftermath->added.count;
    arc_append_event(world, &aftermath->added, &event);
    side->combatant->fixed_to = arc_max(side->combatant->fixed_to, time);
    if (arc_event_ends(side->pool, side->slot, &event)) {
        side->combatant->lost_at = time;
        side->combatant->fate = ARC_FATE_ENDED;
    }
}

static void resolve_meeting(arc_world *world, const arc_meeting *meeting) {
    meeting_side sides[2];
    if (!open_sides(world, meeting, sides)) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        const arc_response response =
            response_between(&sides[i].pool->rules, &sides[!i].pool->rules);
        const bool is_shot_down =
            shoots_down(response_between(&sides[!i].pool->rules, &sides[i].pool->rules));
        if (response != ARC_RESPONSE_IGNORE) {
            report_meeting(world, &sides[i], &sides[!i], meeting->time, ARC_EVENT_INTERCEPTED,
                           !is_shot_down && stops_at_target(response));
        }
        if (is_shot_down) {
            report_meeting(world, &sides[i], &sides[!i], meeting->time, ARC_EVENT_SHOT_DOWN, true);
        }
    }
}

static void resolve_meetings(arc_world *world) {
    arc_aftermath *aftermath = world->aftermath;
    arc_sort(aftermath->meetings.items, aftermath->meetings.count, sizeof(arc_meeting),
             is_earlier_meeting);
    for (uint32_t i = 0; i < aftermath->meetings.count; i++) {
        resolve_meeting(world, &aftermath->meetings.items[i]);
    }
    aftermath->meetings.count = 0;
}

ARC_INLINE arc_combatant *combatant_of_leg(const arc_aftermath *aftermath, uint32_t leg) {
    return &aftermath->combatants.items[aftermath->legs.items[leg].combatant];
}

// The legs are in the order of their combatants, and then of their times.
static uint32_t first_leg_past(const arc_aftermath *aftermath, uint32_t combatant, double time) {
    uint32_t low = 0;
    for (uint32_t count = aftermath->legs.count; count > 0; count /= 2) {
        const arc_combat_leg *leg = &aftermath->legs.items[low + count / 2];
        const bool is_before = leg->combatant < combatant ||
                               (leg->combatant == combatant && leg->leg.times[1] <= time);
        low += is_before ? count - count / 2 : 0;
    }
    return low;
}

// Lists in `found` the legs on `layers` that are flown while this one is.
static uint32_t find_simultaneous_legs(const arc_world *world, const arc_flown_leg *leg,
                                       uint32_t layers) {
    const arc_aftermath *aftermath = world->aftermath;
    const arc_combat_leg *legs = aftermath->legs.items;
    uint32_t count = 0;
    for (uint32_t other = 0; other < aftermath->combatants.count; other++) {
        const uint32_t layer =
            rules_of_combatant(world, &aftermath->combatants.items[other])->kind.layer;
        if (layer == ARC_NO_LAYER || !(layers >> layer & 1)) {
            continue;
        }
        for (uint32_t i = first_leg_past(aftermath, other, leg->times[0]);
             i < aftermath->legs.count && legs[i].combatant == other &&
             legs[i].leg.times[0] < leg->times[1];
             i++) {
            aftermath->found.items[count++] = i;
        }
    }
    return count;
}

// Lists in `found` the legs near one, on the layers that its kind senses, or shoots down, or both.
// Their order is the same on every instruction set.
static uint32_t find_targets(arc_world *world, uint32_t leg, bool sensed, bool shot_down) {
    arc_aftermath *aftermath = world->aftermath;
    const arc_rules *rules = rules_of_combatant(world, combatant_of_leg(aftermath, leg));
    const uint32_t sensing = rules->contact.sensing_layers;
    const uint32_t layers = arc_layers_to_intercept(aftermath, rules) &
                            ((sensed ? sensing : 0) | (shot_down ? ~sensing : 0));
    if (!layers) {
        return 0;
    }
    if (has_long_paths(aftermath)) {
        return find_simultaneous_legs(world, &aftermath->legs.items[leg].leg, layers);
    }
    const arc_rod rod = rod_of_leg(aftermath, &aftermath->legs.items[leg]);
    const arc_rough_rod rough = arc_roughen_rod(&rod);
    return arc_spheres_near_rod(&aftermath->targets, world->scene.isa, &rough,
                                (arc_sphere_layers){.moving = layers}, aftermath->found.items);
}

// Lists every meeting, or only those that are sensed. False, with none listed, if it finds a crowd.
static bool list_meetings(arc_world *world, bool only_sensed) {
    arc_aftermath *aftermath = world->aftermath;
    const uint64_t most =
        MOST_ORDERED_MEETINGS + (uint64_t)MEETINGS_FOR_EACH_LEG * aftermath->legs.count;
    for (uint32_t leg = 0; leg < aftermath->legs.count; leg++) {
        const uint32_t count = find_targets(world, leg, true, !only_sensed);
        for (uint32_t n = 0; n < count; n++) {
            const arc_meeting meeting = try_meeting(world, leg, aftermath->found.items[n]);
            if (meeting.time < DBL_MAX) {
                add_meeting(world, &meeting);
            }
        }
        if (!only_sensed && aftermath->meetings.count > most) {
            aftermath->meetings.count = 0;
            return false;
        }
    }
    return true;
}

// Whether a shot ends as it shoots the target down, by its response, the target's, or a trigger.
static bool is_spent_on(const meeting_side *shot, const meeting_side *target) {
    const arc_event event = {
        .type = ARC_EVENT_INTERCEPTED,
        .ended = stops_at_target(response_between(&shot->pool->rules, &target->pool->rules)),
        .layer = target->pool->rules.kind.layer};
    return shoots_down(response_between(&target->pool->rules, &shot->pool->rules)) ||
           arc_event_ends(shot->pool, shot->slot, &event);
}

// Lists a leg's meetings with targets that are still free, until its shot is spent.
static void pair_off(arc_world *world, uint32_t leg) {
    const arc_aftermath *aftermath = world->aftermath;
    arc_combatant *shot = combatant_of_leg(aftermath, leg);
    const uint32_t count = shot->fate == ARC_FATE_OPEN ? find_targets(world, leg, false, true) : 0;
    for (uint32_t n = 0; n < count && shot->fate == ARC_FATE_OPEN; n++) {
        arc_combatant *target = combatant_of_leg(aftermath, aftermath->found.items[n]);
        if (target->fate != ARC_FATE_OPEN) {
            continue;
        }
        const arc_meeting meeting = try_meeting(world, leg, aftermath->found.items[n]);
        meeting_side sides[2];
        if (meeting.time < DBL_MAX && open_sides(world, &meeting, sides)) {
            add_meeting(world, &meeting);
            target->fate = ARC_FATE_PAIRED;
            shot->fate = is_spent_on(&sides[0], &sides[1]) ? ARC_FATE_PAIRED : ARC_FATE_OPEN;
        }
    }
}

// Frees those whose partners ended before they met, and returns whether there are any.
static bool free_survivors(const arc_aftermath *aftermath) {
    bool any = false;
    for (uint32_t i = 0; i < aftermath->combatants.count; i++) {
        arc_combatant *combatant = &aftermath->combatants.items[i];
        if (combatant->fate == ARC_FATE_PAIRED) {
            combatant->fate = ARC_FATE_OPEN;
            any = true;
        }
    }
    return any;
}

static void resolve_crowd(arc_world *world) {
    list_meetings(world, true);
    int passes = 0;
    do {
        for (uint32_t leg = 0; leg < world->aftermath->legs.count; leg++) {
            pair_off(world, leg);
        }
        resolve_meetings(world);
    } while (free_survivors(world->aftermath) && ++passes < MOST_PAIRING_PASSES);
}

static bool is_earlier_report(const void *a, const void *b) {
    const arc_event *first = a;
    const arc_event *second = b;
    if (first->projectile != second->projectile) {
        return first->projectile < second->projectile;
    }
    return first->time != second->time ? first->time < second->time : first->part < second->part;
}

void arc_find_intercepts(arc_world *world) {
    arc_aftermath *aftermath = world->aftermath;
    if (!note_ends_of_combatants(world) || !index_targets(world)) {
        return;
    }
    if (list_meetings(world, false)) {
        resolve_meetings(world);
    } else {
        resolve_crowd(world);
    }
    arc_sort(aftermath->added.items, aftermath->added.count, sizeof(arc_event), is_earlier_report);
    for (uint32_t i = 0; i < aftermath->added.count; i++) {
        aftermath->added.items[i].part = 0;
    }
}
