#include "world/weapon/tail_search.h"

#include "base/sort.h"
#include "world/response/bounce.h"

#define MOST_TAIL_HALVINGS 12

// The part of a piece that is in the tail at any time from `first` to `last`. False if none is.
static bool rod_of_piece(const arc_tail_sweep *sweep, uint32_t slot, double first, double last,
                         arc_rod *rod) {
    const arc_tail *tail = sweep->tail;
    const double begins = (double)(tail->ages[slot] - sweep->path.flyer->age);
    const double span = (double)(tail->ages[(slot + 1) % ARC_TAIL_SLOTS] - tail->ages[slot]);
    const double oldest = arc_tail_ticks_at(sweep, first) - (double)sweep->rules->length - begins;
    const double newest = arc_tail_ticks_at(sweep, last) + 1 - begins;
    const dvec start = dv_widen(arc_tail_point(tail, slot));
    const dvec along = dv_sub(dv_widen(arc_tail_point(tail, slot + 1)), start);
    const double per_tick = 1 / arc_max(span, 1);
    *rod = (arc_rod){dv_add_scaled(start, along, arc_max(oldest * per_tick, 0)),
                     dv_add_scaled(start, along, arc_min(newest * per_tick, 1)),
                     (double)sweep->span->radius};
    return oldest <= span && newest >= 0;
}

// A piece that is widened by a body's motion can touch it from beyond its bounds. Only a search
// with an index would find that near miss, so none counts it.
static bool is_always_listed(const arc_tail_sweep *sweep, const arc_body *body,
                             const arc_rod *rod) {
    return !body->moving || body->shape == ARC_SHAPE_PLANE ||
           arc_nears_bounds_of(&sweep->rules->world->scene, body, rod->from, rod->to,
                               sweep->span->radius);
}

typedef struct piece_search {
    const arc_tail_sweep *sweep;
    const arc_body *body;
    uint32_t slot;
    arc_line_touch *earliest; // its `order` is the time
} piece_search;

static void search_tail_piece(const piece_search *search, double first, double last, int halvings) {
    const arc_tail_sweep *sweep = search->sweep;
    const arc_scene *scene = &sweep->rules->world->scene;
    const arc_slice *slice = &sweep->rules->context->slice;
    const double middle = (first + last) / 2;
    const double moment = arc_moment_of_slice(slice, middle);
    arc_rod rod;
    arc_rod now;
    if (first >= search->earliest->order || !rod_of_piece(sweep, search->slot, first, last, &rod) ||
        !arc_rod_is_in_reach(search->body, &rod)) {
        return;
    }
    const double motion =
        arc_motion_near_rod(search->body, &rod) * (last - first) * slice->moment_rate / 2;
    rod.radius += motion;
    if (!arc_rod_touches(scene, search->body, moment, &rod)) {
        return;
    }
    // NOLINTNEXTLINE(readability-suspicious-call-argument): swapped, for what is always there
    const bool lasts = rod_of_piece(sweep, search->slot, last, first, &now);
    const double retreat =
        lasts ? dv_largest(dv_sub(now.from, rod.from)) + dv_largest(dv_sub(now.to, rod.to))
              : dv_largest(dv_sub(rod.to, rod.from));
    if (halvings < MOST_TAIL_HALVINGS &&
        motion + retreat > ((double)sweep->span->radius + (double)search->body->radius) / 32) {
        search_tail_piece(search, first, middle, halvings + 1);
        search_tail_piece(search, middle, last, halvings + 1);
    } else if (is_always_listed(sweep, search->body, &rod) &&
               arc_find_rod_touch(scene, search->body, moment, &rod, &search->earliest->touch)) {
        const arc_tail *tail = sweep->tail;
        const dvec along = dv_sub(dv_widen(arc_tail_point(tail, search->slot + 1)),
                                  dv_widen(arc_tail_point(tail, search->slot)));
        const double span =
            (double)(tail->ages[(search->slot + 1) % ARC_TAIL_SLOTS] - tail->ages[search->slot]);
        search->earliest->order = first;
        search->earliest->velocity =
            arc_narrow_within_limits(dv_scale(along, ARC_TICKS_PER_SECOND / arc_max(span, 1)));
    }
}

static void find_tail_touch(const arc_tail_sweep *sweep, double first, double last,
                            arc_line_touch *earliest) {
    const arc_body *body = &sweep->rules->world->scene.bodies[earliest->slot];
    ARC_EACH_ONE (number, arc_pieces_near_body(sweep->rules->context->scene, sweep->span, body)) {
        search_tail_piece(&(piece_search){sweep, body,
                                          arc_slot_of_piece(sweep->tail, (uint32_t)number),
                                          earliest},
                          first, last, 0);
    }
}

// Moves the head's event for a collider that came from behind to where it first touched the tail.
// It stays after the event before it, which keeps the order and the legs that are still to come.
static void backdate_head_events(const arc_tail_sweep *sweep, double first, double last) {
    const arc_step_context *context = sweep->rules->context;
    const arc_flown_path *path = &sweep->path;
    for (uint32_t i = 0; i < path->event_count; i++) {
        arc_event *event = context->events->items + (path->events - context->events->items) + i;
        const double time = event->time - context->slice.start;
        const arc_body *body =
            arc_came_from_behind(event) ? arc_scene_find(context->scene, event->collider) : NULL;
        if (body && first < last && arc_is_on_sphere_layers(body, sweep->rules->layers)) {
            arc_line_touch touch = {.order = time,
                                    .slot = (uint32_t)(body - context->scene->bodies)};
            find_tail_touch(sweep, first, last, &touch);
            if (touch.order < time) {
                const uint32_t ended = arc_event_ended(event);
                *event =
                    arc_event_of_flyer(context, path->flyer, path->slot, arc_type_of_event(event),
                                       touch.order, dv_widen(touch.touch.position));
                event->ended |= ended;
                arc_describe_line_touch(body, &touch, event);
            }
        }
        first = arc_max(first, event->time - context->slice.start);
    }
}

// What its head has met in this slice has its event already.
static bool tail_heeds(const arc_tail_sweep *sweep, const arc_body *body) {
    const arc_flown_path *path = &sweep->path;
    const arc_pool *pool = sweep->rules->context->pool;
    bool heeds = arc_is_on_sphere_layers(body, sweep->rules->layers) &&
                 !arc_body_answers_to(body, arc_ignore_at(pool, path->slot)) &&
                 !arc_body_has_key(body, arc_struck_at(pool, path->slot));
    for (uint32_t i = 0; sweep->memory && i < sweep->memory->count; i++) {
        heeds &= sweep->memory->keys[i] != arc_collider_key(body->id);
    }
    for (uint32_t i = 0; i < path->event_count; i++) {
        heeds &= path->events[i].collider != body->id ||
                 arc_type_of_event(&path->events[i]) == ARC_EVENT_TRIGGERED;
    }
    return heeds;
}

// With no room to remember a collider, it evicts none, and until it has room, only a way in is
// news.
static void report_tail_touch(arc_tail_sweep *sweep, const arc_line_touch *touch, bool overlapped) {
    const arc_step_context *context = sweep->rules->context;
    const arc_body *body = &context->scene->bodies[touch->slot];
    const arc_pool_slot slot = sweep->path.slot;
    arc_particle counts = {.pierces = arc_record_at(slot)->pierces};
    const arc_response response = arc_response_to(&context->rules->contact, &counts, body->layer);
    bool is_news = !(overlapped && sweep->was_crowded);
    if (sweep->memory && context->rules->passing_layers >> body->layer & 1) {
        const arc_media media = {context->scene, &context->rules->contact, sweep->memory};
        is_news = is_news && !arc_recalls_group(&media, body, response);
        if (sweep->memory->count + 2u <= ARC_MAX_REMEMBERED ||
            context->rules->kind.repeat == ARC_ONCE_PER_LIFE) {
            arc_enter_collider(&media, body, arc_collider_key(body->id), ARC_CONTACT_TOUCH,
                               response, &(uint32_t){0});
            sweep->tail->is_crowded |= sweep->memory->overflows;
        } else {
            sweep->tail->is_crowded = true;
        }
    }
    if (is_news) {
        arc_event event =
            arc_event_of_flyer(context, sweep->path.flyer, slot,
                               response == ARC_RESPONSE_SENSE ? ARC_EVENT_SENSED : ARC_EVENT_HIT,
                               touch->order, dv_widen(touch->touch.position));
        sweep->is_stopped = response == ARC_RESPONSE_STOP;
        event.ended |= sweep->is_stopped;
        arc_describe_line_touch(body, touch, &event);
        arc_append_event(sweep->rules->world, &sweep->rules->world->aftermath->added, &event);
        arc_record_at(slot)->pierces =
            arc_saturated(counts.pierces + (response == ARC_RESPONSE_PIERCE));
    }
}

static uint32_t list_near_tail(const arc_tail_sweep *sweep, uint32_t *slots) {
    const arc_world *world = sweep->rules->world;
    if (!sweep->rules->layers.moving || sweep->is_stopped || sweep->path.flyer->is_stuck) {
        return 0;
    }
    if (sweep->span->suspects == 1) {
        slots[0] = sweep->span->suspect;
        return 1;
    }
    const arc_rough_rod bounds = arc_bound_tail(&world->scene, sweep->span);
    return arc_find_line_candidates(world, &bounds, sweep->rules->layers, slots);
}

void arc_search_tail(arc_tail_sweep *sweep, double first, double last) {
    arc_world *world = sweep->rules->world;
    arc_aftermath *aftermath = world->aftermath;
    const uint32_t count = list_near_tail(sweep, aftermath->found.items);
    if (count > 0) {
        backdate_head_events(sweep, first, last);
    }
    aftermath->touches.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const arc_body *body = &world->scene.bodies[aftermath->found.items[i]];
        arc_line_touch earliest = {.order = DBL_MAX, .slot = aftermath->found.items[i]};
        if (tail_heeds(sweep, body)) {
            find_tail_touch(sweep, first, last, &earliest);
        }
        if (earliest.order < DBL_MAX &&
            arc_has_room(world, ARC_ARRAY_GROW(&world->scene.allocator, aftermath->touches))) {
            aftermath->touches.items[aftermath->touches.count++] = earliest;
        }
    }
    if (aftermath->touches.count > 1) {
        arc_sort(aftermath->touches.items, aftermath->touches.count, sizeof(arc_line_touch),
                 arc_is_earlier_touch);
    }
    for (uint32_t i = 0; i < aftermath->touches.count && !sweep->is_stopped; i++) {
        report_tail_touch(sweep, &aftermath->touches.items[i],
                          aftermath->touches.items[i].order == first);
    }
}

// It has a margin, so that one that has only just touched, or skims along, does not enter twice.
static bool is_still_touched(const arc_tail_sweep *sweep, const arc_body *body) {
    const arc_slice *slice = &sweep->rules->context->slice;
    ARC_EACH_ONE (number, arc_pieces_near_body(sweep->rules->context->scene, sweep->span, body)) {
        arc_rod rod;
        if (rod_of_piece(sweep, arc_slot_of_piece(sweep->tail, (uint32_t)number), slice->dt,
                         slice->dt, &rod)) {
            rod.radius = arc_leaving_radius(
                rod.to, rod.radius + (rod.radius + (double)body->radius) / 16, 0);
            if (arc_rod_touches(sweep->rules->context->scene, body,
                                arc_moment_of_slice(slice, slice->dt), &rod)) {
                return true;
            }
        }
    }
    return false;
}

// A group is kept while a part of it is, or the head is amid it.
static bool keeps_group(const arc_tail_sweep *sweep, uint32_t key, uint32_t kept) {
    const arc_scene *scene = sweep->rules->context->scene;
    const uint32_t group = key % (ARC_MAX_GROUP + 1);
    ARC_EACH_ONE (i, kept) {
        const arc_body *body = arc_body_of_key(scene, sweep->memory->keys[i]);
        if (body && arc_group_of(body) == group) {
            return true;
        }
    }
    const arc_slice *slice = &sweep->rules->context->slice;
    return arc_is_amid_group(
        scene, group,
        &(arc_sphere_at){dv_widen(arc_state_at(sweep->path.slot, scene->dimensions).position),
                         (double)sweep->span->radius, arc_moment_of_slice(slice, slice->dt)});
}

void arc_forget_untouched(const arc_tail_sweep *sweep) {
    arc_pierce_memory *memory = sweep->memory;
    const arc_scene *scene = sweep->rules->context->scene;
    const uint32_t all = (uint32_t)(((uint64_t)1 << memory->count) - 1);
    uint32_t kept = sweep->span->touched_keys;
    ARC_EACH_ONE (i, all & ~kept) {
        const arc_body *body = arc_body_of_key(scene, memory->keys[i]);
        const bool is_hosts = memory->keys[i] >> 31;
        kept |= (uint32_t)(is_hosts ||
                           (body &&
                            (!(sweep->rules->context->rules->passing_layers >> body->layer & 1) ||
                             is_still_touched(sweep, body))))
                << i;
    }
    ARC_EACH_ONE (i, all & ~kept) {
        kept |= (uint32_t)(memory->keys[i] < ARC_MAX_COLLIDERS &&
                           keeps_group(sweep, memory->keys[i], kept))
                << i;
    }
    memory->count = 0;
    ARC_EACH_ONE (i, kept) {
        memory->keys[memory->count++] = memory->keys[i];
    }
}
