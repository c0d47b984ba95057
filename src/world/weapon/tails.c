// Lengthens each tail by what its projectile has just flown, and has it searched. A tail has a
// point at each of some evenly spaced ages, and at each corner, so it is the same at any frame
// rate.
#include "world/weapon/tail_search.h"

#define TAIL_PIECES 20
#define SHORTEST_TAIL_PIECE ((arc_ticks)ARC_TICKS_PER_SECOND / 480)
#define POINTS_BETWEEN_SEARCHES 4
#define MOST_POINTS_IN_SLICE 4096
#define TAILS_AHEAD 2u // to prefetch

ARC_INLINE arc_ticks tail_age_at(const arc_tail_sweep *sweep, double time) {
    return sweep->path.flyer->age + (arc_ticks)arc_round(arc_tail_ticks_at(sweep, time));
}

// Writes the slot that follows its newest point, and joins it to that.
ARC_INLINE void write_head_of_tail(arc_tail *tail, arc_vec3 point, arc_ticks age, uint32_t axes) {
    const uint32_t slot = arc_tail_slot(tail, tail->count);
    arc_set_tail_point(tail, slot, point, axes);
    tail->ages[slot] = age;
    tail->breaks &= ~(1u << slot);
}

// Makes a point of it.
ARC_INLINE void keep_head_of_tail(arc_tail *tail) {
    const bool is_full = tail->count == ARC_TAIL_SLOTS - 1;
    tail->first = arc_tail_slot(tail, is_full);
    tail->count += !is_full;
    tail->passed -= is_full && tail->passed;
}

// An age that comes from a time may have been rounded back past the newest point's.
ARC_INLINE void set_head_of_tail(arc_tail *tail, arc_vec3 point, arc_ticks age, bool is_joined) {
    const arc_ticks newest = tail->count ? tail->ages[arc_tail_slot(tail, tail->count - 1)] : 0;
    write_head_of_tail(tail, point, age > newest ? age : newest, 3);
    tail->breaks |= (uint32_t)!is_joined << arc_tail_slot(tail, tail->count);
}

ARC_INLINE void add_tail_point(arc_tail *tail, arc_vec3 point, arc_ticks age, bool is_joined) {
    set_head_of_tail(tail, point, age, is_joined);
    keep_head_of_tail(tail);
}

ARC_INLINE uint32_t turned_right(uint32_t bits, uint32_t places) {
    return bits >> places | bits << ((32 - places) & 31);
}

// Finds the pieces that are in the tail while its head goes from one age to another.
ARC_INLINE void find_tail_span(const arc_tail_rules *rules, arc_tail *tail, arc_ticks first_age,
                               arc_ticks last_age, arc_tail_span *span) {
    const uint32_t first = tail->first;
    const uint32_t count = tail->count;
    const arc_ticks oldest = first_age - rules->length - 1;
    uint32_t next = tail->passed + 1;
    while (next < count && tail->ages[(first + next) % ARC_TAIL_SLOTS] < oldest) {
        next++;
    }
    const uint32_t passed = next - 1;
    while (next < count &&
           tail->ages[(first + next) % ARC_TAIL_SLOTS] <= last_age - rules->length) {
        next++;
    }
    const uint32_t broken = turned_right(tail->breaks, (first + passed + 1) % ARC_TAIL_SLOTS);
    const uint32_t pieces = ((1u << (count - passed)) - 1) & ~broken;
    tail->passed = passed;
    span->count = count - passed;
    span->pieces = pieces;
    span->whole = pieces & UINT32_MAX << (next - passed);
}

// The head has been written, as it is at the time `last`.
static void search_tail_between(arc_tail_sweep *sweep, double first, double last) {
    find_tail_span(sweep->rules, sweep->tail, tail_age_at(sweep, first), tail_age_at(sweep, last),
                   sweep->span);
    arc_search_tail(sweep, first, last);
}

static void follow_leg(arc_tail_sweep *sweep, const arc_flown_leg *leg) {
    arc_tail *tail = sweep->tail;
    const arc_ticks first_age = tail_age_at(sweep, leg->times[0]);
    const arc_ticks last_age = tail_age_at(sweep, leg->times[1]);
    arc_ticks spacing = sweep->rules->spacing;
    if (tail->count == 0 || leg->after_wrap) {
        add_tail_point(tail, dv_narrow(leg->start), first_age, false);
    }
    if (last_age - first_age > spacing * MOST_POINTS_IN_SLICE) {
        spacing *= (last_age - first_age) / spacing / MOST_POINTS_IN_SLICE + 1;
    }
    double searched = leg->times[0];
    uint32_t added = 0;
    for (arc_ticks age = (first_age / spacing + 1) * spacing; age <= last_age; age += spacing) {
        const double time =
            arc_clamp((double)(age - sweep->path.flyer->age) / sweep->ticks_per_second,
                      leg->times[0], leg->times[1]);
        const arc_vec3 point = arc_narrow_within_limits(arc_point_of_leg(leg, time));
        if (++added % POINTS_BETWEEN_SEARCHES == 0) {
            set_head_of_tail(tail, point, age, true);
            search_tail_between(sweep, searched, time);
            searched = time;
        }
        add_tail_point(tail, point, age, true);
    }
    const arc_vec3 end = arc_narrow_within_limits(
        sweep->path.has_wrapped ? arc_point_of_leg(leg, leg->times[1]) : sweep->path.position);
    set_head_of_tail(tail, end, last_age, true);
    search_tail_between(sweep, searched, leg->times[1]);
    if (leg->to_corner) {
        add_tail_point(tail, end, last_age, true);
    }
}

ARC_INLINE arc_ticks ticks_aged(const arc_step_context *context, const arc_flyer *flyer,
                                arc_pool_slot slot) {
    return arc_bit_is_set(&slot.block->alive, slot.index)
               ? context->pool->clock + context->span - arc_record_at(slot)->birth - flyer->age
               : arc_scaled_span(&context->slice, arc_time_scale_at(context->pool, slot));
}

// One coordinate of free flight, at the share `u` of a leg. `arrival` is its speed at the end, for
// each such leg.
ARC_INLINE float along_parabola(float start, float end, float arrival, float u) {
    const float place = start + u * ((end - start) + (1 - u) * ((end - start) - arrival));
    return vf_min_scalar(vf_max_scalar(place, -ARC_MAX_MAGNITUDE), ARC_MAX_MAGNITUDE);
}

// The usual case, in which it flew freely through the whole slice, and gains few points. Otherwise
// it changes nothing, and returns false.
ARC_INLINE bool lengthen_plainly(const arc_tail_rules *rules, const arc_flyer *flyer,
                                 arc_kinetics end, arc_ticks aged, arc_tail *tail,
                                 arc_tail_span *span, uint32_t axes) {
    const arc_ticks first_age = flyer->age;
    if (flyer->time != 0 || flyer->is_stuck || tail->count == 0 || tail->is_crowded ||
        tail->ages[arc_tail_slot(tail, tail->count - 1)] > first_age || aged <= 0 ||
        aged > (POINTS_BETWEEN_SEARCHES - 1) * rules->spacing) {
        return false;
    }
    const arc_vec3 start = flyer->position;
    const float duration = (float)aged * (float)(1 / ARC_TICKS_PER_SECOND);
    for (arc_ticks ahead = rules->spacing - first_age % rules->spacing; ahead <= aged;
         ahead += rules->spacing) {
        const float u = (float)ahead / (float)aged;
        const arc_vec3 point = {
            along_parabola(start.x, end.position.x, end.velocity.x * duration, u),
            along_parabola(start.y, end.position.y, end.velocity.y * duration, u),
            axes == 3 ? along_parabola(start.z, end.position.z, end.velocity.z * duration, u) : 0};
        write_head_of_tail(tail, point, first_age + ahead, axes);
        keep_head_of_tail(tail);
    }
    write_head_of_tail(tail, end.position, first_age + aged, axes);
    find_tail_span(rules, tail, first_age, first_age + aged, span);
    return true;
}

// What is left to do for one tail.
typedef struct tail_needs {
    bool lengthening, search, forgetting;
} tail_needs;

static void sweep_tail(const arc_tail_rules *rules, const arc_flyer *flyer, uint32_t cursor,
                       arc_tail_span *span, tail_needs needs) {
    const arc_step_context *context = rules->context;
    arc_tail_sweep sweep;
    arc_open_flown_path(context, flyer, &cursor, &sweep.path);
    const arc_pool_slot slot = sweep.path.slot;
    const uint32_t old_flags = arc_record_at(slot)->flags;
    sweep.rules = rules;
    sweep.span = span;
    sweep.tail = arc_tail_at(slot);
    sweep.memory = context->rules->passing_layers ? arc_memory_at(slot) : NULL;
    sweep.ticks_per_second = (double)ticks_aged(context, flyer, slot) / context->slice.dt;
    sweep.is_stopped = false;
    if (sweep.memory && !(old_flags & ARC_REMEMBERS)) {
        arc_open_memory(sweep.memory, false);
    }
    sweep.was_crowded = sweep.tail->is_crowded || (sweep.memory && sweep.memory->overflowed);
    sweep.tail->is_crowded = false;
    if (needs.lengthening) {
        for (arc_flown_leg leg; arc_next_flown_leg(&sweep.path, &leg);) {
            follow_leg(&sweep, &leg);
        }
    } else if (needs.search) {
        arc_search_tail(&sweep, 0, context->slice.dt);
    }
    if (sweep.memory && arc_bit_is_set(&slot.block->alive, slot.index)) {
        if ((needs.forgetting || sweep.memory->count != span->key_count) &&
            context->rules->kind.repeat == ARC_ONCE_PER_ENTRY) {
            arc_forget_untouched(&sweep);
        }
        const uint32_t flags =
            arc_flags_for_memory(old_flags, sweep.memory, context->rules->forgetting_layers);
        if (flags != old_flags) {
            arc_set_flags_at(slot, flags);
        }
    }
}

ARC_INLINE void prefetch_tail(const arc_tail *tail, uint32_t axes) {
    arc_prefetch(tail);
    ARC_EACH_AXIS (axis, axes) {
        ARC_UNROLLED for (size_t slot = 12; slot < ARC_COUNT_OF(*tail->axes); slot += 16) {
            arc_prefetch(&tail->axes[axis][slot]);
        }
    }
    ARC_UNROLLED for (size_t slot = 4; slot < ARC_TAIL_SLOTS; slot += 8) {
        arc_prefetch(&tail->ages[slot]);
    }
}

static bool can_screen_tails(const arc_world *world, arc_sphere_layers layers) {
    bool can = world->aftermath->has_bodies;
    for (uint32_t i = 0; i < world->scene.planes.count; i++) {
        can &= !arc_is_on_sphere_layers(&world->scene.bodies[world->scene.planes.slots[i]], layers);
    }
    return can;
}

typedef struct tail_batch {
    const arc_flyer *flyers;
    uint32_t count;
    uint32_t cursor; // an index in the events that is not past the next flyer's
    uint32_t cursors[ARC_RODS_IN_BATCH];
    arc_tail_span spans[ARC_RODS_IN_BATCH];
} tail_batch;

// Starts each one's span, and returns a bit for each that it could not lengthen. `axes` is a
// constant.
ARC_INLINE uint32_t lengthen_batch(const arc_tail_rules *shared, tail_batch *batch, uint32_t axes) {
    const arc_tail_rules rules = *shared; // which no store can alias
    const arc_step_context *context = rules.context;
    const arc_pool *pool = context->pool;
    const arc_event *events = context->events->items;
    const uint32_t event_count = context->events->count;
    const arc_ticks clock = pool->clock + context->span;
    const bool flies_freely =
        !ARC_OF_WEAPON(&pool->rules, strays) && !pool->rules.motion.field_count;
    const bool has_memory = pool->rules.passing_layers;
    uint32_t cursor = batch->cursor;
    uint32_t left = 0;
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        const arc_flyer *flyer = &batch->flyers[i];
        const arc_pool_slot slot = arc_pool_slot_at(pool, flyer->index);
        const arc_record *record = arc_record_at(slot);
        arc_tail *tail = arc_tail_at(slot);
        arc_tail_span *span = &batch->spans[i];
        *span = (arc_tail_span){.tail = tail, .radius = arc_radius_at(pool, slot)};
        const size_t ahead = slot.index < ARC_BLOCK_SIZE - TAILS_AHEAD ? TAILS_AHEAD : 0;
        prefetch_tail(tail + ahead, axes);
        if (has_memory) {
            arc_prefetch(arc_memory_at(slot) + ahead);
            span->keys = arc_memory_at(slot)->keys;
            span->key_count =
                arc_memory_at(slot)->count * (uint32_t)((record->flags & ARC_REMEMBERS) != 0);
        }
        batch->cursors[i] = cursor;
        bool is_one_leg = flies_freely;
        for (; cursor < event_count && events[cursor].projectile <= flyer->id; cursor++) {
            is_one_leg &= events[cursor].projectile < flyer->id ||
                          !(arc_ends_a_leg(pool, slot, &events[cursor]) ||
                            arc_came_from_behind(&events[cursor]));
        }
        if (!is_one_leg ||
            !lengthen_plainly(&rules, flyer, arc_state_at(slot, axes),
                              clock - record->birth - flyer->age, tail, span, axes)) {
            left |= 1u << i;
        }
    }
    batch->cursor = cursor;
    return left;
}

static void sweep_tail_batch(const arc_tail_rules *rules, tail_batch *batch) {
    const arc_world *world = rules->world;
    const uint32_t unlengthened = world->scene.dimensions == 3 ? lengthen_batch(rules, batch, 3)
                                                               : lengthen_batch(rules, batch, 2);
    const uint32_t all = UINT32_MAX >> (32 - batch->count);
    arc_tail_changes changes = {all, all};
    if (can_screen_tails(world, rules->layers) && unlengthened != all) {
        changes = arc_screen_tails(&world->scene, &world->aftermath->bodies, rules->layers,
                                   batch->spans, batch->count);
    }
    changes.may_leave = rules->context->rules->kind.repeat == ARC_ONCE_PER_ENTRY
                            ? changes.may_leave | unlengthened
                            : 0;
    ARC_EACH_ONE (i, unlengthened | changes.may_touch | changes.may_leave) {
        sweep_tail(rules, &batch->flyers[i], batch->cursors[i], &batch->spans[i],
                   (tail_needs){unlengthened >> i & 1, changes.may_touch >> i & 1,
                                changes.may_leave >> i & 1});
    }
}

void arc_sweep_tails(arc_world *world, arc_pool *pool, const arc_flyer *flyers, uint32_t count) {
    arc_aftermath *aftermath = world->aftermath;
    const arc_step_context context =
        arc_step_context_of(world, pool, &world->slice, &world->events);
    const arc_ticks length = arc_ticks_from_seconds(pool->rules.kind.tail);
    const bool can_search =
        arc_has_room(world, ARC_RESERVE(&world->scene.allocator, aftermath->found.items,
                                        aftermath->found.capacity,
                                        (uint64_t)world->scene.body_count + ARC_MAX_LANES));
    const arc_tail_rules rules = {
        .world = world,
        .context = &context,
        .length = length,
        .spacing =
            length / TAIL_PIECES > SHORTEST_TAIL_PIECE ? length / TAIL_PIECES : SHORTEST_TAIL_PIECE,
        .layers = can_search ? arc_layers_of_lines(&pool->rules) : (arc_sphere_layers){0}};
    tail_batch batch;
    batch.cursor = 0;
    for (uint32_t first = 0; first < count; first += ARC_RODS_IN_BATCH) {
        batch.flyers = flyers + first;
        batch.count = count - first < ARC_RODS_IN_BATCH ? count - first : ARC_RODS_IN_BATCH;
        sweep_tail_batch(&rules, &batch);
    }
}
