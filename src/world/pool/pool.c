#include "world/pool/pool.h"

#include "base/check.h"

static const uint32_t column_item_bytes[ARC_COLUMN_COUNT] = {
    [ARC_COLUMN_LIFETIME] = sizeof(arc_ticks),
    [ARC_COLUMN_RADIUS] = sizeof(float),
    [ARC_COLUMN_TIME_SCALE] = sizeof(float),
    [ARC_COLUMN_TARGET] = sizeof(arc_id),
    [ARC_COLUMN_TARGET_POINT] = sizeof(arc_vec3),
    [ARC_COLUMN_IGNORE] = sizeof(arc_id),
    [ARC_COLUMN_LAG] = sizeof(arc_ticks),
    [ARC_COLUMN_DISTANCE] = sizeof(double),
    [ARC_COLUMN_ANCHOR] = sizeof(arc_anchor),
    [ARC_COLUMN_MEMORY] = sizeof(arc_pierce_memory),
    [ARC_COLUMN_NEXT_DISTANCE] = sizeof(double),
    [ARC_COLUMN_SPIN] = sizeof(arc_vec3),
    [ARC_COLUMN_ORIENTATION] = sizeof(arc_quat),
    [ARC_COLUMN_NEXT_SPIN] = sizeof(arc_vec3),
#if ARC_FULL_BUILD
    [ARC_COLUMN_NEXT_PHASE] = sizeof(float),
    [ARC_COLUMN_WEAPON] = sizeof(arc_weapon_state),
    [ARC_COLUMN_PHASE] = sizeof(float),
    [ARC_COLUMN_CENTRE] = sizeof(arc_centre),
    [ARC_COLUMN_BEAM] = sizeof(arc_beam_state),
    [ARC_COLUMN_TAIL] = sizeof(arc_tail)
#endif
};

void arc_empty_block(arc_block *block) {
    block->alive = (arc_bitset){{0}};
    if (block->has_flags) {
        block->apart = block->late = block->stuck = block->watched = block->asleep = block->alive;
    }
    block->has_flags = false;
    block->soonest = INT64_MAX;
    block->newest = INT64_MIN;
    block->live = 0;
    arc_note_new_velocity(block);
}

arc_own_values arc_values_of_kind(const arc_pool *pool) {
    const arc_rules *rules = &pool->rules;
    return (arc_own_values){.lifetime = rules->lifetime,
                            .target = rules->steering.target,
                            .target_point = rules->steering.target_point,
                            .radius = rules->kind.radius,
                            .time_scale = rules->kind.time_scale,
                            .orientation = {0, 0, 0, 1}};
}

arc_own_values arc_values_at(const arc_pool *pool, arc_pool_slot slot) {
    const arc_id *targets = arc_column_of(pool, slot.block, ARC_COLUMN_TARGET);
    const arc_vec3 *points = arc_column_of(pool, slot.block, ARC_COLUMN_TARGET_POINT);
    const bool owns_target = arc_record_at(slot)->flags & ARC_OWN_TARGET;
    const arc_vec3 point = owns_target ? (arc_vec3){0, 0, 0} : pool->rules.steering.target_point;
    return (arc_own_values){.lifetime = arc_lifetime_at(pool, slot),
                            .lag = arc_lag_at(pool, slot),
                            .distance = arc_distance_at(pool, slot),
                            .target = targets ? targets[slot.index] : pool->rules.steering.target,
                            .ignore = arc_ignore_at(pool, slot),
                            .target_point = points && owns_target ? points[slot.index] : point,
                            .radius = arc_radius_at(pool, slot),
                            .time_scale = arc_time_scale_at(pool, slot),
                            .spin = arc_spin_at(pool, slot),
                            .orientation = arc_orientation_at(pool, slot)};
}

// `size` is a constant at each use.
ARC_INLINE void fill_column(uint32_t columns, arc_column column, arc_pool_slot first,
                            uint32_t count, const void *value, size_t size) {
    for (size_t i = 0; columns >> column & 1 && i < count; i++) {
        arc_copy_bytes((char *)first.block->optional[column] + (first.index + i) * size, value,
                       size);
    }
}

static void fill_columns(uint32_t columns, arc_pool_slot first, uint32_t count,
                         const arc_own_values *values) {
    fill_column(columns, ARC_COLUMN_LIFETIME, first, count, &values->lifetime, sizeof(arc_ticks));
    fill_column(columns, ARC_COLUMN_RADIUS, first, count, &values->radius, sizeof(float));
    fill_column(columns, ARC_COLUMN_TIME_SCALE, first, count, &values->time_scale, sizeof(float));
    fill_column(columns, ARC_COLUMN_TARGET, first, count, &values->target, sizeof(arc_id));
    fill_column(columns, ARC_COLUMN_TARGET_POINT, first, count, &values->target_point,
                sizeof(arc_vec3));
    fill_column(columns, ARC_COLUMN_IGNORE, first, count, &values->ignore, sizeof(arc_id));
    fill_column(columns, ARC_COLUMN_LAG, first, count, &values->lag, sizeof(arc_ticks));
    fill_column(columns, ARC_COLUMN_DISTANCE, first, count, &values->distance, sizeof(double));
    if (ARC_FULL_BUILD && columns >> ARC_COLUMN_SPIN) {
        fill_column(columns, ARC_COLUMN_SPIN, first, count, &values->spin, sizeof(arc_vec3));
        fill_column(columns, ARC_COLUMN_ORIENTATION, first, count, &values->orientation,
                    sizeof(arc_quat));
    }
}

void arc_write_values(const arc_pool *pool, uint32_t columns, arc_pool_slot first, uint32_t count,
                      const arc_own_values *values) {
    fill_columns(pool->columns & columns, first, count, values);
}

static void zero_columns(uint32_t columns, arc_pool_slot first, uint32_t count) {
    ARC_EACH_ONE (column, columns & ARC_WEAPON_COLUMNS) {
        const size_t size = column_item_bytes[column];
        arc_fill_bytes((char *)first.block->optional[column] + first.index * size, 0, count * size);
    }
}

void arc_clear_weapon_columns(const arc_pool *pool, uint32_t columns, arc_pool_slot first,
                              uint32_t count) {
    zero_columns(pool->columns & columns, first, count);
}

// The kernels read the empty lanes too, so the settings' columns are filled throughout.
static arc_status give_block_columns(const arc_pool *pool, arc_block *block,
                                     const arc_allocator *allocator, uint32_t columns) {
    for (uint32_t rest = columns; rest; rest &= rest - 1) {
        void **column = &block->optional[arc_lowest_bit(rest)];
        if (!*column) {
            const uint64_t size =
                (uint64_t)column_item_bytes[arc_lowest_bit(rest)] * ARC_BLOCK_SIZE;
            *column = arc_allocate(allocator, size);
        }
        if (!*column) {
            return ARC_OUT_OF_MEMORY;
        }
    }
    arc_own_values values = arc_values_of_kind(pool);
    values.target_point = (arc_vec3){0, 0, 0};
    fill_columns(columns, (arc_pool_slot){block, 0}, ARC_BLOCK_SIZE, &values);
    zero_columns(columns, (arc_pool_slot){block, 0}, ARC_BLOCK_SIZE);
    return ARC_OK;
}

static void release_block(arc_block *block, const arc_allocator *allocator) {
    for (int column = 0; column < ARC_COLUMN_COUNT; column++) {
        arc_release(allocator, block->optional[column]);
    }
    arc_release(allocator, block);
}

static arc_status add_block(arc_pool *pool, const arc_allocator *allocator) {
    if (!pool->area_index) {
        pool->area_index = arc_allocate(allocator, sizeof *pool->area_index);
        if (!pool->area_index) {
            return ARC_OUT_OF_MEMORY;
        }
        *pool->area_index = (arc_area_index){0};
    }
    ARC_TRY(arc_reserve(allocator, (void *)&pool->blocks, &pool->block_capacity,
                        pool->block_count + 1, sizeof(arc_block *)));
    const size_t size = arc_block_bytes(pool->dimensions);
    arc_block *block = arc_allocate(allocator, size);
    if (!block) {
        return ARC_OUT_OF_MEMORY;
    }
    arc_fill_bytes(block, 0, size);
    if (give_block_columns(pool, block, allocator, pool->columns) != ARC_OK) {
        release_block(block, allocator);
        return ARC_OUT_OF_MEMORY;
    }
    arc_empty_block(block);
    block->next = block;
    if (pool->block_count) {
        pool->blocks[pool->block_count - 1]->next = block;
    }
    pool->blocks[pool->block_count++] = block;
    return ARC_OK;
}

arc_status arc_pool_reserve(arc_pool *pool, const arc_allocator *allocator, uint32_t more,
                            uint32_t columns) {
    if (pool->used + more > pool->block_count * ARC_BLOCK_SIZE) {
        arc_pool_compact(pool);
    }
    while (pool->used + more > pool->block_count * ARC_BLOCK_SIZE) {
        ARC_TRY(add_block(pool, allocator));
    }
    const uint32_t lacking = columns & ~pool->columns;
    for (uint32_t b = 0; lacking && b < pool->block_count; b++) {
        ARC_TRY(give_block_columns(pool, pool->blocks[b], allocator, lacking));
    }
    pool->columns |= lacking;
    return ARC_OK;
}

void arc_pool_release(arc_pool *pool, const arc_allocator *allocator) {
    for (uint32_t i = 0; i < pool->block_count; i++) {
        release_block(pool->blocks[i], allocator);
    }
    arc_release(allocator, (void *)pool->blocks);
    if (ARC_FULL_BUILD) {
        arc_release(allocator, pool->air_store);
        arc_release(allocator, pool->weapon_store);
        arc_release(allocator, pool->timers.items);
    }
    if (pool->area_index) {
        arc_release(allocator, pool->area_index->starts);
        arc_release(allocator, pool->area_index->slots);
        arc_release(allocator, pool->area_index->bytes);
        arc_release(allocator, pool->area_index);
    }
}

// Some of one block's projectiles, and the slots in one block that they move to.
typedef struct projectile_move {
    const arc_block *from;
    const uint16_t *indices;
    size_t count;
    arc_pool_slot to;
} projectile_move;

// `size` is a constant at each use. A projectile only ever moves down, so nothing is overwritten
// early.
ARC_INLINE void move_items(const projectile_move *move, const void *from, void *to, size_t size) {
    char *target = (char *)to + move->to.index * size;
    ARC_UNROLLED for (size_t i = 0; i < move->count; i++) {
        arc_move_bytes(target + i * size, (const char *)from + move->indices[i] * size, size);
    }
}

static void move_settings(const arc_pool *pool, const projectile_move *move) {
    for (uint32_t rest = pool->columns & ARC_SETTING_COLUMNS; rest; rest &= rest - 1) {
        const uint32_t column = arc_lowest_bit(rest);
        const void *from = move->from->optional[column];
        void *to = move->to.block->optional[column];
        if (column_item_bytes[column] == 4) {
            move_items(move, from, to, 4);
        } else if (column_item_bytes[column] == 8) {
            move_items(move, from, to, 8);
        } else if (ARC_FULL_BUILD && column == ARC_COLUMN_ORIENTATION) {
            move_items(move, from, to, sizeof(arc_quat));
        } else {
            move_items(move, from, to, sizeof(arc_vec3));
        }
    }
    ARC_EACH_ONE (column, pool->columns & ARC_WEAPON_COLUMNS) {
        const void *from = move->from->optional[column];
        void *to = move->to.block->optional[column];
        if (column == ARC_COLUMN_PHASE) {
            move_items(move, from, to, sizeof(float));
        } else if (column == ARC_COLUMN_CENTRE) {
            move_items(move, from, to, sizeof(arc_centre));
        } else {
            move_items(move, from, to, column_item_bytes[column]);
        }
    }
}

static void move_flagged_state(const projectile_move *move, arc_block *from,
                               const arc_bitset *asleep) {
    for (uint32_t i = 0; i < move->count; i++) {
        const arc_pool_slot source = {from, move->indices[i]};
        const arc_pool_slot slot = {move->to.block, move->to.index + i};
        const uint32_t flags = arc_record_at(slot)->flags;
        if (flags <= ARC_OWN_FLAGS) {
            continue;
        }
        arc_set_flags_at(slot, flags);
        arc_set_bit(&slot.block->asleep, slot.index, arc_bit_is_set(asleep, source.index));
        if (flags & ARC_IS_STUCK) {
            *arc_anchor_at(slot) = *arc_anchor_at(source);
        }
        if (flags & ARC_REMEMBERS) {
            arc_move_bytes(arc_memory_at(slot), arc_memory_at(source),
                           arc_memory_bytes(arc_memory_at(source)));
        }
    }
}

// Moves what every projectile has, and returns the union of their flags. `columns` is a constant.
ARC_INLINE uint32_t move_states(const projectile_move *move, size_t columns) {
    const arc_block *from = move->from;
    const arc_record *next = from->next->records;
    const uint16_t *indices = move->indices;
    arc_block *to = move->to.block;
    uint32_t any_flags = 0;
    for (size_t slot = move->to.index, end = slot + move->count; slot < end; slot++) {
        const size_t index = *indices++;
        arc_prefetch_far(&next[index]);
        ARC_UNROLLED for (size_t column = 0; column < columns; column++) {
            to->columns[column][slot] = from->columns[column][index];
        }
        to->birth_bits[slot] = from->birth_bits[index];
        any_flags |= from->records[index].flags;
        to->records[slot] = from->records[index];
    }
    return any_flags;
}

static void move_projectiles(const arc_pool *pool, const projectile_move *move, arc_block *from,
                             const arc_bitset *asleep) {
    arc_block *to = move->to.block;
    const uint32_t any_flags = pool->dimensions == 3 ? move_states(move, 6) : move_states(move, 4);
    arc_note_new_velocity(to);
    move_settings(pool, move);
    if (any_flags > ARC_OWN_FLAGS) {
        move_flagged_state(move, from, asleep);
    }
    to->live += (uint32_t)move->count;
    arc_set_bit_run(&to->alive, move->to.index, (uint32_t)move->count);
}

void arc_pool_empty(arc_pool *pool) {
    for (uint32_t b = 0; b < arc_pool_blocks_used(pool); b++) {
        arc_empty_block(pool->blocks[b]);
    }
    pool->used = 0;
    pool->live = 0;
    pool->timers.count = 0;
    pool->has_struck = false;
    pool->largest_own_radius = pool->largest_own_time_scale = 0;
    arc_area_index_invalidate(pool->area_index);
}

void arc_pool_compact(arc_pool *pool) {
    if (pool->used - pool->live <= pool->used / 4) {
        return;
    }
    const uint32_t blocks = arc_pool_blocks_used(pool);
    pool->used = 0;
    arc_area_index_invalidate(pool->area_index);
    for (uint32_t b = 0; b < blocks; b++) {
        arc_block *from = pool->blocks[b];
        if (from->live == ARC_BLOCK_SIZE && pool->used == b * ARC_BLOCK_SIZE) { // nothing moves yet
            pool->used += ARC_BLOCK_SIZE;
            continue;
        }
        const arc_ticks soonest = from->soonest;
        const arc_ticks newest = from->newest;
        const arc_bitset asleep = from->asleep;
        arc_index_list indices;
        const uint32_t count = arc_list_bits(&from->alive, indices);
        arc_empty_block(from);
        for (uint32_t moved = 0; moved < count;) {
            const arc_pool_slot to = arc_pool_slot_at(pool, pool->used);
            const uint32_t room = ARC_BLOCK_SIZE - to.index;
            const uint32_t run = count - moved < room ? count - moved : room;
            move_projectiles(pool, &(projectile_move){from, indices + moved, run, to}, from,
                             &asleep);
            to.block->soonest = soonest < to.block->soonest ? soonest : to.block->soonest;
            to.block->newest = newest > to.block->newest ? newest : to.block->newest;
            moved += run;
            pool->used += run;
        }
    }
}

// Ids rise by at least 1 from slot to slot, and mostly by just that, so the two ends of the pool
// leave little or nothing to search.
uint32_t arc_pool_lower_bound(const arc_pool *pool, arc_id id) {
    const uint32_t used = pool->used;
    const arc_id first = used ? pool->blocks[0]->records[0].id : id;
    const arc_id last = used ? arc_record_at(arc_pool_slot_at(pool, used - 1))->id : 0;
    if (id <= first || id > last) {
        return id <= first ? 0 : used;
    }
    uint32_t low = last - id < used ? used - 1 - (uint32_t)(last - id) : 0;
    for (uint32_t count = (id - first < used ? (uint32_t)(id - first) : used - 1) - low;
         count > 0;) {
        const uint32_t half = count / 2;
        const bool before = arc_record_at(arc_pool_slot_at(pool, low + half))->id < id;
        low += before ? count - half : 0;
        count = half;
    }
    return low;
}

arc_pool_slot arc_pool_find(const arc_pool *pool, arc_id id) {
    const uint32_t index = arc_pool_lower_bound(pool, id);
    if (index < pool->used) {
        const arc_pool_slot slot = arc_pool_slot_at(pool, index);
        if (arc_record_at(slot)->id == id && arc_bit_is_set(&slot.block->alive, slot.index)) {
            return slot;
        }
    }
    return (arc_pool_slot){NULL, 0};
}
