// Writes a kind's projectiles for drawing.
//
// The world keeps no earlier positions. To draw between two steps, a projectile is flown backwards:
// from where it is, or from its first event after the moment drawn, so the picture turns the corner
// of a bounce where the projectile did.
#include "flight/instances.h"
#include "base/check.h"
#include "base/float_mode.h"
#include "base/lanes/vectors.h"
#include "world/pool/course_instances.h"
#include "world/step/turning.h"

_Static_assert(ARC_INSTANCE_BATCH == ARC_BLOCK_SIZE, "a block is drawn as one batch");

// The coefficients of base/curve.h for the flight back: each projectile's, or one word's for all.
typedef struct block_rewind {
    _Alignas(64) float gain[ARC_BLOCK_SIZE], drop[ARC_BLOCK_SIZE];
    bool varies;
} block_rewind;

#define ARC_KERNEL_FILE "world/pool/instances_kernel.h"
#include "base/lanes/for_each.h"

typedef struct pool_drawing {
    const arc_world *world;
    const arc_pool *pool;
    const arc_instances *layout;
    transform_model model;
    double back; // from the end of the last step to the moment drawn, in the world's seconds
    uint32_t next_event;
    const arc_block *ranked;
    uint16_t ranks[ARC_BLOCK_WORDS]; // how many of that block are alive before each word
    block_rewind rewind;
    arc_instance_batch batch;
} pool_drawing;

ARC_INLINE double age_at(const arc_pool *pool, arc_pool_slot slot) {
    return (double)(pool->clock - arc_record_at(slot)->birth) * (1 / ARC_TICKS_PER_SECOND);
}

// How much of its own time it has flown since the moment drawn.
ARC_INLINE double own_time_since(const pool_drawing *drawing, arc_pool_slot slot) {
    const double flown =
        arc_record_at(slot)->flags & ARC_IS_LATE ? 0 : arc_max(age_at(drawing->pool, slot), 0);
    return arc_min(drawing->back * arc_whole_time_scale_at(drawing->pool, slot), flown);
}

// Backwards, drag grows without bound. Past a few time constants the start is lost to rounding.
ARC_INLINE double time_to_rewind(double drag, double time) {
    return -arc_min(time, 8 / arc_max(drag, 1e-30));
}

// `rewind` is the last block's, or has `varies` set.
static void plan_rewind(const pool_drawing *drawing, arc_block *block, uint32_t count,
                        block_rewind *rewind) {
    const arc_pool *pool = drawing->pool;
    const double drag = pool->rules.contact.forces.drag;
    const double of_kind = drawing->back * (double)pool->rules.kind.time_scale;
    const bool is_planned = !rewind->varies;
    rewind->varies =
        drawing->back > 0 &&
        (pool->columns & ARC_OWN_TIME_SCALE || (ARC_FULL_BUILD && pool->rules.motion.field_count) ||
         ((double)pool->clock - (double)block->newest) * (1 / ARC_TICKS_PER_SECOND) < of_kind);
    if (is_planned && !rewind->varies) {
        return;
    }
    const arc_fade usual = arc_fade_after(drag, time_to_rewind(drag, of_kind));
    const uint32_t end = rewind->varies ? (count + 31) & ~31u : 32;
    for (uint32_t index = 0; index < end; index++) {
        const double time = rewind->varies && index < count
                                ? own_time_since(drawing, (arc_pool_slot){block, index})
                                : of_kind;
        const arc_fade fade =
            time == of_kind ? usual : arc_fade_after(drag, time_to_rewind(drag, time));
        rewind->gain[index] = (float)fade.gain;
        rewind->drop[index] = (float)fade.drop;
    }
}

// How many of the block are alive before the slot.
ARC_INLINE uint32_t rank_of_slot(pool_drawing *drawing, arc_pool_slot slot) {
    const uint32_t *words = slot.block->alive.words;
    for (uint32_t word = 0, rank = 0; drawing->ranked != slot.block && word < ARC_BLOCK_WORDS;
         word++) {
        drawing->ranks[word] = (uint16_t)rank;
        rank += arc_count_bits(words[word]);
    }
    drawing->ranked = slot.block;
    return drawing->ranks[slot.index / 32] +
           arc_count_bits(words[slot.index / 32] & ((1u << slot.index % 32) - 1));
}

// Replaces a live projectile's instance.
ARC_INLINE void draw_at(pool_drawing *drawing, arc_pool_slot slot, arc_vec3 position,
                        arc_vec3 velocity) {
    arc_place_instance(&drawing->batch, rank_of_slot(drawing, slot), position, velocity);
}

// Draws a projectile `time` of its own before it had that position and velocity.
static void rewind_one(pool_drawing *drawing, arc_pool_slot slot, const arc_vec3 *position,
                       const arc_vec3 *velocity, double time) {
    const bool is_held = arc_record_at(slot)->flags & (ARC_IN_CONTACT | ARC_IS_RESTING);
    const arc_forces forces =
        is_held ? (arc_forces){dv_zero(), 0} : drawing->pool->rules.contact.forces;
    const arc_curve flight = arc_forces_launch(&forces, dv_widen(*position), dv_widen(*velocity));
    const arc_curve earlier = arc_curve_after(&flight, time_to_rewind(forces.drag, time));
    draw_at(drawing, slot, dv_narrow(earlier.position), dv_narrow(earlier.velocity));
}

// Those that are not in free flight. A stuck one's velocity is its heading, and its anchor's is its
// own.
static void rewind_held(pool_drawing *drawing, arc_block *block) {
    arc_index_list indices;
    arc_bitset held = block->apart;
    arc_keep_bits(&held, &block->alive);
    const uint32_t count = arc_list_bits(&held, indices);
    for (uint32_t i = 0; i < count; i++) {
        const arc_pool_slot slot = {block, indices[i]};
        arc_kinetics state = arc_state_at(slot, drawing->pool->dimensions);
        const uint32_t flags = arc_record_at(slot)->flags;
        if (flags & ARC_IN_CONTACT) {
            rewind_one(drawing, slot, &state.position, &state.velocity,
                       own_time_since(drawing, slot));
            continue;
        }
        if (flags & ARC_IS_STUCK) {
            state.position = dv_narrow(dv_add_scaled(
                dv_widen(state.position), dv_widen(arc_anchor_at(slot)->velocity), -drawing->back));
        }
        draw_at(drawing, slot, state.position, state.velocity);
    }
}

// Whether each is asleep and not stuck, and so is drawn just where it is.
ARC_INLINE bool all_rest(const arc_block *block) {
    if (!block->has_flags) {
        return false;
    }
    arc_bitset resting = block->asleep;
    arc_bitset others = block->alive;
    arc_remove_bits(&resting, &block->stuck);
    arc_remove_bits(&others, &resting);
    return !arc_any_bit(&others);
}

// Ids rise by at least 1 from slot to slot, and mostly by just that.
ARC_INLINE uint32_t index_in_block(const arc_block *block, uint32_t count, arc_id id) {
    const arc_id furthest = id - block->records[0].id;
    if (furthest < count && block->records[furthest].id == id) {
        return (uint32_t)furthest;
    }
    uint32_t low = 0;
    for (; count > 1; count -= count / 2) {
        low += block->records[low + count / 2].id <= id ? count / 2 : 0;
    }
    return low;
}

// Starts the block's events towards the cache, with the records that they most likely name.
ARC_INLINE void prefetch_events(const pool_drawing *drawing, const arc_block *block,
                                uint32_t count) {
    const arc_event_list *events = &drawing->world->events;
    const arc_id first = block->records[0].id;
    arc_prefetch(&block->records[count - 1]);
    arc_prefetch(&block->next->alive);
    arc_prefetch(&block->next->next);
    arc_prefetch(&block->next->records[0]);
    for (uint32_t i = drawing->next_event;
         i < events->count && events->items[i].projectile - first < count; i++) {
        arc_prefetch(&block->records[events->items[i].projectile - first]);
        arc_prefetch(arc_beyond(&events->items[i], 16 * sizeof(arc_event)));
    }
}

// The events are in the order of their projectiles, and then of their times.
static void rewind_from_events(pool_drawing *drawing, arc_block *block, uint32_t count) {
    const arc_event_list *events = &drawing->world->events;
    const double moment = drawing->world->dt - drawing->back;
    const arc_id last = block->records[count - 1].id;
    for (arc_id drawn = 0; drawing->next_event < events->count; drawing->next_event++) {
        const arc_event *event = &events->items[drawing->next_event];
        if (event->projectile > last) {
            return;
        }
        const bool passes = event->type == ARC_EVENT_SENSED ||
                            (ARC_FULL_BUILD && event->type >= ARC_EVENT_TRIGGERED &&
                             event->type != ARC_EVENT_WRAPPED) ||
                            (event->type == ARC_EVENT_HIT &&
                             drawing->pool->rules.contact.piercing_layers >> event->layer & 1);
        if (event->ended || passes || event->time <= moment || event->projectile == drawn) {
            continue;
        }
        drawn = event->projectile;
        const arc_pool_slot slot = {block, index_in_block(block, count, drawn)};
        if (arc_record_at(slot)->id == drawn && arc_bit_is_set(&block->alive, slot.index)) {
            const double after =
                (drawing->world->dt - event->time) * arc_whole_time_scale_at(drawing->pool, slot);
            rewind_one(drawing, slot, &event->position, &event->velocity,
                       arc_max(own_time_since(drawing, slot) - after, 0));
        }
    }
}

static void copy_records(pool_drawing *drawing, arc_block *block) {
    arc_instance_batch *batch = &drawing->batch;
    arc_index_list indices;
    const uint32_t count = arc_list_bits(&block->alive, indices);
    for (uint32_t i = 0; i < count; i++) {
        batch->ids[i] = block->records[indices[i]].id;
        batch->users[i] = block->records[indices[i]].user;
    }
    for (uint32_t i = 0; drawing->layout->age_offset != ARC_NO_FIELD && i < count; i++) {
        const arc_pool_slot slot = {block, indices[i]};
        batch->ages[i] = (float)(age_at(drawing->pool, slot) - own_time_since(drawing, slot));
    }
}

// A kind with inertia is drawn as it has turned, and not along its heading.
static void draw_turned(const pool_drawing *drawing, arc_block *block, char *buffer) {
    const arc_instance_batch *batch = &drawing->batch;
    size_t rank = 0;
    ARC_EACH_BIT (index, &block->alive) {
        const arc_pool_slot slot = {block, index};
        const bool is_stuck = arc_record_at(slot)->flags & ARC_IS_STUCK;
        const dquat turn = arc_turned_by(dq_widen(arc_orientation_at(drawing->pool, slot)),
                                         dv_widen(arc_spin_at(drawing->pool, slot)),
                                         is_stuck ? 0 : -own_time_since(drawing, slot));
        const arc_vec3 position = {batch->position[0][rank], batch->position[1][rank],
                                   batch->position[2][rank]};
        arc_write_turned_transform(drawing->layout, turn, position,
                                   buffer + rank++ * drawing->layout->stride);
    }
}

ARC_OUT_OF_LINE void draw_courses(pool_drawing *drawing, arc_block *block) {
    const float usual = (float)(drawing->back * (double)drawing->pool->rules.kind.time_scale);
    float times[ARC_BLOCK_SIZE];
    arc_index_list indices;
    const uint32_t count = drawing->rewind.varies ? arc_list_bits(&block->alive, indices) : 0;
    for (uint32_t i = 0; i < ARC_BLOCK_SIZE; i++) {
        times[i] =
            i < count ? (float)own_time_since(drawing, (arc_pool_slot){block, indices[i]}) : usual;
    }
    arc_draw_on_course(&drawing->world->scene, drawing->pool, block, times, &drawing->batch);
}

// `count` of the block's slots are in use.
static void draw_block(pool_drawing *drawing, arc_block *block, uint32_t count, char *buffer) {
    static void (*const rewinders[ARC_ISA_COUNT])(const arc_pool *, const arc_block *, uint32_t,
                                                  const block_rewind *, arc_instance_batch *) =
        ARC_KERNEL_TABLE(rewind_block);
    const arc_instances *layout = drawing->layout;
    const arc_isa isa = drawing->world->scene.isa;
    if (!ARC_SMALL_MODULE && drawing->back > 0) {
        prefetch_events(drawing, block, count);
    }
    static const block_rewind no_rewind;
    const bool rests = !ARC_SMALL_MODULE && all_rest(block);
    plan_rewind(drawing, block, count, &drawing->rewind);
    rewinders[isa](drawing->pool, block, count, rests ? &no_rewind : &drawing->rewind,
                   &drawing->batch);
    if (ARC_OF_WEAPON(&drawing->pool->rules, has_wave) ||
        ARC_OF_WEAPON(&drawing->pool->rules, has_orbit)) {
        draw_courses(drawing, block);
    }
    if (drawing->back > 0) {
        if (block->has_flags && !rests) {
            rewind_held(drawing, block);
        }
        rewind_from_events(drawing, block, count);
    }
    if (layout->age_offset != ARC_NO_FIELD || layout->id_offset != ARC_NO_FIELD ||
        layout->user_offset != ARC_NO_FIELD) {
        copy_records(drawing, block);
    }
    drawing->batch.count = block->live;
    arc_instances_write(layout, &drawing->model, isa, &drawing->batch, buffer);
    if (ARC_FULL_BUILD && drawing->pool->rules.contact.inertia > 0 &&
        layout->transform_offset != ARC_NO_FIELD) {
        draw_turned(drawing, block, buffer);
    }
}

static uint32_t first_event_of_kind(const arc_event_list *events, uint32_t kind) {
    uint32_t low = 0;
    for (uint32_t count = events->count; count > 0; count /= 2) {
        low += events->items[low + count / 2].projectile >> ARC_SERIAL_BITS < kind
                   ? count - count / 2
                   : 0;
    }
    return low;
}

ARC_OUT_OF_LINE arc_status write_pool_instances(const arc_world *world, uint32_t kind,
                                                const arc_instances *given, char *buffer,
                                                uint32_t capacity, uint32_t *count) {
    ARC_TRY(arc_world_check_idle(count && (buffer || !capacity) ? world : NULL));
    if (kind >= world->pool_count) {
        return ARC_UNKNOWN_KIND;
    }
    arc_instances layout;
    ARC_TRY(arc_instances_read(given, &layout));
    const arc_pool *pool = &world->pools[kind];
    *count = pool->live;
    if (pool->live > capacity) {
        return ARC_BUFFER_TOO_SMALL;
    }

    pool_drawing drawing;
    drawing.world = world;
    drawing.pool = pool;
    drawing.layout = &layout;
    drawing.ranked = NULL;
    drawing.rewind.varies = true;
    drawing.model = arc_model_of_layout(&layout, pool->dimensions);
    drawing.back =
        ARC_OF_WEAPON(&pool->rules, is_beam) ? 0 : world->dt * (1 - (double)layout.fraction);
    drawing.next_event = first_event_of_kind(&world->events, kind);
    if (pool->dimensions == 2) {
        const size_t size =
            (pool->used < ARC_BLOCK_SIZE ? pool->used : ARC_BLOCK_SIZE) * sizeof(float);
        arc_fill_bytes(drawing.batch.position[2], 0, size);
        arc_fill_bytes(drawing.batch.velocity[2], 0, size);
    }
    for (uint32_t first = 0; first < pool->used; first += ARC_BLOCK_SIZE) {
        arc_block *block = pool->blocks[first / ARC_BLOCK_SIZE];
        if (block->live) {
            draw_block(&drawing, block,
                       pool->used - first < ARC_BLOCK_SIZE ? pool->used - first : ARC_BLOCK_SIZE,
                       buffer);
            buffer += (size_t)block->live * layout.stride;
        }
    }
    return ARC_OK;
}

arc_status arc_world_write_instances(const arc_world *world, uint32_t kind,
                                     const arc_instances *layout, void *buffer, uint32_t capacity,
                                     uint32_t *count) {
    ARC_RETURN_IN_DEFAULT_MODE(write_pool_instances(world, kind, layout, buffer, capacity, count));
}
