#include "world/step/block_ends.h"

#include "world/step/course_flight.h"
#include "world/step/sleep.h"
#include "world/step/steering.h"
#include "world/step/turning.h"

// Notes who is born or dies within the slice, and brings `soonest` up to date. In a game of fixed
// steps most lives end just as a step does, and those are flown as any other.
static void find_timed(const arc_step_context *context, arc_block *block) {
    const arc_pool *pool = context->pool;
    const float *scales = arc_column_of(pool, block, ARC_COLUMN_TIME_SCALE);
    const arc_ticks most_span =
        scales ? (arc_ticks)arc_min(
                     (double)context->slice.span * (double)pool->largest_own_time_scale + 2,
                     (double)ARC_MAX_TICKS)
               : 0;
    const arc_ticks latest = pool->clock + (most_span > context->span ? most_span : context->span);
    block->timed = block->has_flags ? block->late : (arc_bitset){{0}};
    block->any_expire = block->soonest <= latest;
    if (!block->any_expire) {
        return;
    }
    const arc_ticks *lifetimes = arc_column_of(pool, block, ARC_COLUMN_LIFETIME);
    const arc_ticks lifetime = pool->rules.lifetime;
    arc_ticks soonest = INT64_MAX;
    for (size_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        uint32_t dying = 0;
        uint32_t at_end = 0;
        ARC_EACH_ONE (bit, block->alive.words[word]) {
            const size_t index = word * 32 + bit;
            const arc_ticks death =
                block->records[index].birth + (lifetimes ? lifetimes[index] : lifetime);
            const arc_ticks end =
                scales && death <= latest
                    ? pool->clock + arc_scaled_span(&context->slice, scales[index])
                    : latest;
            if (death > end) {
                soonest = death < soonest ? death : soonest;
            } else {
                dying |= 1u << bit;
                at_end |= (uint32_t)(death == end && end > pool->clock) << bit;
            }
        }
        block->expiring.words[word] = at_end & ~block->apart.words[word];
        block->timed.words[word] |= dying ^ block->expiring.words[word];
    }
    block->soonest = soonest;
}

ARC_INLINE void copy_distances(const arc_step_context *context, arc_block *block, arc_column from,
                               arc_column to) {
    const uint32_t count = context->is_ghost ? 1 : ARC_BLOCK_SIZE;
    if (context->rules->measures) {
        arc_copy_bytes(block->optional[to], block->optional[from], count * sizeof(double));
    }
}

void arc_begin_block(const arc_step_context *context, arc_block *block) {
    copy_distances(context, block, ARC_COLUMN_DISTANCE, ARC_COLUMN_NEXT_DISTANCE);
    if (arc_pool_spins(context->pool)) {
        arc_begin_turning(context, block);
    }
    find_timed(context, block);
    block->waiting = arc_flying_in(block);
    block->is_plain = !block->any_expire && !block->has_flags;
    if (ARC_FULL_BUILD && block->first_flying) { // the ages of the others no longer fit the clock
        block->soonest = INT64_MIN;
        block->is_plain = false;
    }
    if (arc_weapon_of(context->rules)) {
        arc_begin_weapon_block(context, block, &block->waiting);
    }
    if (block->has_flags && arc_any_bit(&block->asleep)) {
        arc_wake_near_changes(context->world, context->pool, block);
        if (context->asks_host) { // its colliders may have changed anywhere
            arc_keep_bits(&block->asleep, &block->stuck);
        }
        arc_keep_bits(&block->asleep, &block->alive);
        arc_remove_bits(&block->asleep, &block->timed);
        arc_remove_bits(&block->waiting, &block->asleep);
    }
    if (context->rules->steers) {
        block->steered = block->waiting;
        arc_remove_bits(&block->steered, &block->stuck);
        arc_remove_bits(&block->steered, &block->timed);
        arc_steer_block(context, block, &block->steered, false);
    }
}

// An age is read off the pool's clock, so a projectile with a time scale of its own has its birth
// moved.
static void age_by_own_time(const arc_step_context *context, arc_block *block,
                            const float *scales) {
    const double seconds = arc_ticks_to_seconds(context->slice.span);
    arc_index_list indices;
    const arc_bitset flying = arc_flying_in(block);
    const uint32_t count = arc_list_bits(&flying, indices);
    arc_ticks least = 0;
    arc_ticks most = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[i];
        const arc_ticks own = scales[index] == 1
                                  ? context->slice.span
                                  : arc_ticks_from_seconds(seconds * (double)scales[index]);
        const arc_ticks shift = context->span - own;
        block->birth_bits[index] = (uint32_t)(block->records[index].birth += shift);
        least = shift < least ? shift : least;
        most = shift > most ? shift : most;
    }
    block->soonest = block->soonest < -ARC_MAX_TICKS ? block->soonest : block->soonest + least;
    block->newest = block->newest > ARC_MAX_TICKS ? block->newest : block->newest + most;
}

void arc_end_block(const arc_step_context *context, arc_block *block) {
    copy_distances(context, block, ARC_COLUMN_NEXT_DISTANCE, ARC_COLUMN_DISTANCE);
    if (arc_pool_spins(context->pool)) {
        arc_end_turning(context, block);
    }
    if (context->rules->steers) {
        arc_keep_bits(&block->steered, &block->alive);
        arc_remove_bits(&block->steered, &block->stuck);
        arc_steer_block(context, block, &block->steered, true);
    }
    if (arc_weapon_of(context->rules)) {
        const arc_bitset flying = arc_flying_in(block);
        arc_end_weapon_block(context, block, &flying);
    }
    const float *scales = arc_column_of(context->pool, block, ARC_COLUMN_TIME_SCALE);
    if (scales) {
        age_by_own_time(context, block, scales);
    }
}
