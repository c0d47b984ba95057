#include "world/pool/pool.h"

#include "base/check.h"

void arc_empty_block(arc_block *block) {
    block->alive = (arc_bitset){{0}};
    block->apart = (arc_bitset){{0}};
    block->idle = (arc_bitset){{0}};
    block->soonest = INT64_MAX;
    block->live = 0;
}

static arc_status add_block(arc_pool *pool, const arc_allocator *allocator) {
    ARC_TRY(arc_reserve(allocator, (void *)&pool->blocks, &pool->block_capacity,
                        pool->block_count + 1, sizeof(arc_block *)));
    const size_t size = arc_block_bytes(pool->dimensions);
    arc_block *block = arc_allocate(allocator, size);
    if (!block) {
        return ARC_OUT_OF_MEMORY;
    }
    arc_fill_bytes(block, 0, size); // the kernels read the empty lanes too
    arc_empty_block(block);
    block->next = block;
    if (pool->block_count) {
        pool->blocks[pool->block_count - 1]->next = block;
    }
    pool->blocks[pool->block_count++] = block;
    return ARC_OK;
}

static arc_status give_blocks_extras(arc_pool *pool, const arc_allocator *allocator) {
    for (uint32_t i = pool->block_count; i-- > 0;) {
        arc_block *block = pool->blocks[i];
        if (!block->extras) {
            block->extras = arc_allocate(allocator, sizeof(arc_extra) * ARC_BLOCK_SIZE);
        }
        if (!block->extras) {
            return ARC_OUT_OF_MEMORY;
        }
    }
    return ARC_OK;
}

arc_status arc_pool_reserve(arc_pool *pool, const arc_allocator *allocator, uint32_t more,
                            bool extras) {
    if (pool->used + more > pool->block_count * ARC_BLOCK_SIZE) {
        arc_pool_tidy(pool);
    }
    while (pool->used + more > pool->block_count * ARC_BLOCK_SIZE) {
        pool->has_extras = false;
        ARC_TRY(add_block(pool, allocator));
    }
    if (extras && !pool->has_extras) {
        ARC_TRY(give_blocks_extras(pool, allocator));
        pool->has_extras = true;
    }
    return ARC_OK;
}

void arc_pool_release(arc_pool *pool, const arc_allocator *allocator) {
    for (uint32_t i = 0; i < pool->block_count; i++) {
        arc_release(allocator, pool->blocks[i]->extras);
        arc_release(allocator, pool->blocks[i]);
    }
    arc_release(allocator, (void *)pool->blocks);
}

// Moves the projectiles at `from[indices[...]]` to `to` and the places after it, in one block.
static void move_projectiles(const arc_pool *pool, const arc_block *from, const uint16_t *indices,
                             uint32_t count, arc_pool_slot to) {
    const size_t first = to.index;
    for (size_t column = 0; column < 2 * (size_t)pool->dimensions; column += 2) {
        const float(*source)[ARC_COLUMN_SIZE] = &from->columns[column];
        float(*target)[ARC_COLUMN_SIZE] = &to.block->columns[column];
        ARC_UNROLLED for (size_t i = 0; i < count; i++) {
            target[0][first + i] = source[0][indices[i]];
            target[1][first + i] = source[1][indices[i]];
        }
    }
    uint32_t any_flags = 0;
    for (size_t i = 0; i < count; i++) {
        arc_prefetch_far(&from->next->records[indices[i]]);
        any_flags |= from->records[indices[i]].flags;
        to.block->records[first + i] = from->records[indices[i]];
    }
    for (uint32_t i = 0; any_flags && i < count; i++) {
        const arc_pool_slot slot = {to.block, to.index + i};
        const uint32_t flags = arc_record_at(slot)->flags;
        arc_set_flags_at(slot, flags);
        if (flags & ARC_HAS_EXTRA) {
            to.block->extras[slot.index] = from->extras[indices[i]];
        }
    }
    to.block->live = to.index + count;
    for (uint32_t word = to.index / 32; word * 32 < to.block->live; word++) {
        const uint32_t filled = to.block->live - word * 32;
        to.block->alive.words[word] = filled < 32 ? (1u << filled) - 1 : UINT32_MAX;
    }
}

void arc_pool_empty(arc_pool *pool) {
    for (uint32_t b = 0; b < arc_pool_blocks_used(pool); b++) {
        arc_empty_block(pool->blocks[b]);
    }
    pool->used = 0;
    pool->live = 0;
}

void arc_pool_tidy(arc_pool *pool) {
    if (pool->used - pool->live <= pool->used / 4) {
        return;
    }
    const uint32_t blocks = arc_pool_blocks_used(pool);
    pool->used = 0;
    for (uint32_t b = 0; b < blocks; b++) {
        arc_block *from = pool->blocks[b];
        if (from->live == ARC_BLOCK_SIZE && pool->used == b * ARC_BLOCK_SIZE) { // nothing moves yet
            pool->used += ARC_BLOCK_SIZE;
            continue;
        }
        const arc_ticks soonest = from->soonest;
        arc_index_list indices;
        const uint32_t count = arc_list_bits(&from->alive, indices);
        arc_empty_block(from);
        for (uint32_t moved = 0; moved < count;) {
            const arc_pool_slot to = arc_pool_slot_at(pool, pool->used);
            const uint32_t room = ARC_BLOCK_SIZE - to.index;
            const uint32_t run = count - moved < room ? count - moved : room;
            move_projectiles(pool, from, indices + moved, run, to);
            to.block->soonest = soonest < to.block->soonest ? soonest : to.block->soonest;
            moved += run;
            pool->used += run;
        }
    }
}

arc_pool_slot arc_pool_find(const arc_pool *pool, arc_id id) {
    uint32_t low = 0;
    for (uint32_t count = pool->used; count > 1;) {
        const uint32_t half = count / 2;
        low += arc_record_at(arc_pool_slot_at(pool, low + half))->id <= id ? half : 0;
        count -= half;
    }
    if (pool->used) {
        const arc_pool_slot slot = arc_pool_slot_at(pool, low);
        if (arc_record_at(slot)->id == id && arc_bit_is_set(&slot.block->alive, slot.index)) {
            return slot;
        }
    }
    return (arc_pool_slot){NULL, 0};
}
