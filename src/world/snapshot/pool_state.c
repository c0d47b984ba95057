// A kind's projectiles are saved oldest first with no holes: all their records, then each axis of
// position and of velocity, then the extras of those that have any.
#include "world/snapshot/pool_state.h"

#include "base/check.h"
#include "base/scan.h"
#include "world/snapshot/kind_state.h"

// Bounces off moving colliders can take a velocity past what a caller may give, and a point of a
// turned collider is further from its centre than any coordinate of it.
#define MOST_SAVED_MAGNITUDE 1e24f

#define SAVED_RECORD_BYTES ((size_t)32)
#define FETCHED_AHEAD 128u // projectiles
#define FLAGS_WITH_EXTRA ((uint32_t)(ARC_OWN_FLAGS | ARC_IS_STUCK | ARC_IS_INSIDE))

_Static_assert(ARC_OWN_FLAGS == 15 && ARC_IS_RESTING == 16 && ARC_IS_STUCK == 32 &&
                   ARC_IS_LATE == 64 && ARC_IS_INSIDE == 128 && ARC_HAS_EXTRA == 256 &&
                   ARC_RECORD_FLAGS == 511,
               "a record's flags are part of the snapshot format");

// The size of a pool's records and columns.
static uint64_t bulk_of_pool(const arc_pool *pool) {
    return (uint64_t)pool->live * (SAVED_RECORD_BYTES + sizeof(float) * 2 * pool->dimensions);
}

// From the start of the records.
static size_t offset_in_column(const arc_pool *pool, size_t column, size_t place) {
    return pool->live * SAVED_RECORD_BYTES + (column * pool->live + place) * sizeof(float);
}

// Only what the flags say is in use, so that nothing of a projectile's past is saved.
static void put_extra(arc_writer *writer, uint32_t flags, const arc_extra *extra) {
    arc_put(writer, extra->ignore);
    arc_put_pair(writer, extra->passed_count, flags & ARC_IS_STUCK ? extra->anchor_part : 0);
    for (uint32_t i = 0; i < extra->passed_count; i += 2) {
        arc_put_pair(writer, extra->passed[i],
                     i + 1 < extra->passed_count ? extra->passed[i + 1] : 0);
    }
    if (flags & ARC_OWN_LIFETIME) {
        arc_put(writer, (uint64_t)extra->lifetime);
    }
    if (flags & (ARC_OWN_RADIUS | ARC_OWN_TIME_SCALE)) {
        arc_put_floats(writer, flags & ARC_OWN_RADIUS ? extra->radius : 0,
                       flags & ARC_OWN_TIME_SCALE ? extra->time_scale : 0);
    }
    if (flags & ARC_OWN_TARGET) {
        arc_put(writer, extra->target);
        arc_put_row(writer, extra->target_point, 0);
    }
    if (flags & ARC_IS_STUCK) {
        arc_put(writer, extra->anchor);
    }
    if (flags & ARC_IS_STUCK && extra->anchor) {
        arc_put_row(writer, extra->hold_position, 0);
        arc_put_row(writer, extra->hold_velocity, 0);
    }
}

// The start of an extra that a loop over the block will soon reach, which is all that most use.
ARC_INLINE void fetch_extra_ahead(const arc_block *block, uint32_t index) {
    const uint32_t ahead = index + FETCHED_AHEAD / 4;
    const arc_extra *extras = ahead < ARC_BLOCK_SIZE ? block->extras : block->next->extras;
    if (extras) {
        arc_prefetch_far(&extras[ahead % ARC_BLOCK_SIZE].ignore);
        arc_prefetch_far(&extras[ahead % ARC_BLOCK_SIZE].passed_count);
    }
}

ARC_INLINE bool says_something(uint32_t flags, const arc_extra *extra) {
    return flags & FLAGS_WITH_EXTRA || extra->ignore || extra->passed_count;
}

// Puts the projectile's extra, if it says anything, and returns the record's last word.
ARC_INLINE uint64_t put_extra_of(arc_writer *writer, const arc_block *block, uint32_t index) {
    const arc_record *record = &block->records[index];
    uint32_t flags = record->flags;
    if (flags & ARC_HAS_EXTRA) {
        fetch_extra_ahead(block, index);
        if (says_something(flags, &block->extras[index])) {
            put_extra(writer, flags, &block->extras[index]);
        } else {
            flags &= ~(uint32_t)ARC_HAS_EXTRA;
        }
    }
    return record->bounces | (uint32_t)record->pierces << 16 | (uint64_t)flags << 32;
}

static void measure_block(arc_writer *writer, const arc_block *block) {
    if (block->extras) {
        arc_index_list indices;
        const uint32_t count = arc_list_bits(&block->alive, indices);
        for (uint32_t i = 0; i < count; i++) {
            put_extra_of(writer, block, indices[i]);
        }
    }
}

// A loop over one block's projectiles asks for a line of the next block at each, which covers it.
ARC_INLINE void fetch_next_block(const arc_block *block, uint32_t dimensions, size_t line) {
    const size_t at = line * 64;
    arc_prefetch_far((const char *)block->next + (at < arc_block_bytes(dimensions) ? at : 0));
}

// Each projectile has a short chain of its own, so that those of several overlap.
ARC_INLINE void hash_block(arc_writer *writer, const arc_block *block, uint32_t dimensions) {
    arc_index_list indices;
    const uint32_t count = arc_list_bits(&block->alive, indices);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[i];
        fetch_next_block(block, dimensions, i);
        uint64_t hash = arc_fold(block->records[index].id, put_extra_of(writer, block, index));
        hash = arc_fold(hash, (uint64_t)block->records[index].birth);
        ARC_UNROLLED for (uint32_t axis = 0; axis < dimensions; axis++) {
            const uint64_t velocity = arc_float_bits(block->columns[dimensions + axis][index]);
            hash = arc_fold(hash, arc_float_bits(block->columns[axis][index]) | velocity << 32);
        }
        writer->hash = arc_fold(writer->hash, hash);
    }
}

// `place` of the pool's projectiles come before this block's. The bytes are seldom in any cache, so
// each stream of them is fetched well ahead.
ARC_INLINE void write_block(arc_writer *writer, const arc_pool *pool, const arc_block *block,
                            uint8_t *bulk, size_t place, uint32_t dimensions) {
    arc_index_list indices;
    const size_t count = arc_list_bits(&block->alive, indices);
    const size_t ahead = place + count + FETCHED_AHEAD <= pool->live ? FETCHED_AHEAD : 0;
    const size_t column_bytes = pool->live * sizeof(float);
    uint8_t *out = bulk + place * SAVED_RECORD_BYTES;
    uint8_t *floats = bulk + offset_in_column(pool, 0, place);
    for (size_t i = 0; i < count; i++, out += SAVED_RECORD_BYTES, floats += sizeof(float)) {
        const uint32_t index = indices[i];
        const arc_record *record = &block->records[index];
        fetch_next_block(block, dimensions, i);
        arc_prefetch_far(out + ahead * SAVED_RECORD_BYTES);
        arc_prefetch_far(floats + ahead * sizeof(float) +
                         (i % 8 < (size_t)2 * dimensions ? i % 8 : 0) * column_bytes);
        arc_store_64(out, record->id);
        arc_store_64(out + 8, record->user);
        arc_store_64(out + 16, (uint64_t)record->birth);
        arc_store_64(out + 24, put_extra_of(writer, block, index));
        ARC_UNROLLED for (size_t column = 0; column < (size_t)2 * dimensions; column++) {
            arc_copy_numbers(floats + column * column_bytes, &block->columns[column][index], 1,
                             sizeof(float));
        }
    }
}

ARC_INLINE void put_blocks(arc_writer *writer, const arc_pool *pool, uint32_t dimensions) {
    const uint64_t start = writer->size;
    writer->size += bulk_of_pool(pool);
    size_t place = 0;
    for (uint32_t b = 0; b < arc_pool_blocks_used(pool); b++) {
        const arc_block *block = pool->blocks[b];
        if (writer->bytes) {
            write_block(writer, pool, block, writer->bytes + start, place, dimensions);
        } else if (writer->hashing) {
            hash_block(writer, block, dimensions);
        } else {
            measure_block(writer, block);
        }
        place += block->live;
    }
}

void arc_pools_save_state(const arc_world *world, arc_writer *writer) {
    arc_put(writer, world->pool_count);
    for (uint32_t kind = 0; kind < world->pool_count; kind++) {
        const arc_pool *pool = &world->pools[kind];
        arc_put_rules(writer, &pool->rules);
        arc_put(writer, (uint64_t)pool->clock);
        arc_put(writer, pool->spawned);
        arc_put(writer, pool->live);
        if (pool->dimensions == 2) {
            put_blocks(writer, pool, 2);
        } else {
            put_blocks(writer, pool, 3);
        }
    }
}

static bool get_vector(arc_reader *reader, uint32_t dimensions, double most, arc_vec3 *v) {
    const uint32_t padding = arc_float_bits(arc_get_row(reader, v));
    return padding == 0 && arc_abs(v->x) <= most && arc_abs(v->y) <= most &&
           arc_abs(v->z) <= (dimensions == 3 ? most : 0);
}

static bool get_passed(arc_reader *reader, arc_extra *extra) {
    arc_get_pair(reader, &extra->passed_count, &extra->anchor_part);
    const uint32_t count = extra->passed_count;
    for (uint32_t i = 0; i < count && i < ARC_MAX_REMEMBERED; i += 2) {
        arc_get_pair(reader, &extra->passed[i], &extra->passed[i + 1]);
    }
    return count <= ARC_MAX_REMEMBERED && (count % 2 == 0 || extra->passed[count] == 0);
}

static bool is_own_number(float value, bool own, double most) {
    return own ? arc_check_range(value, 0, most) == ARC_OK : arc_float_bits(value) == 0;
}

// False if no world would have written it.
ARC_INLINE bool get_extra(arc_reader *reader, uint32_t dimensions, uint32_t flags,
                          arc_extra *extra) {
    arc_fill_bytes(extra, 0, offsetof(arc_extra, passed));
    extra->ignore = arc_get(reader);
    bool sound = get_passed(reader, extra);
    if (flags & ARC_OWN_LIFETIME) {
        extra->lifetime = (arc_ticks)arc_get(reader);
        sound &= extra->lifetime >= 0 && extra->lifetime <= ARC_MAX_TICKS;
    }
    if (flags & (ARC_OWN_RADIUS | ARC_OWN_TIME_SCALE)) {
        arc_get_floats(reader, &extra->radius, &extra->time_scale);
        sound &= is_own_number(extra->radius, flags & ARC_OWN_RADIUS, ARC_MAX_MAGNITUDE);
        sound &= is_own_number(extra->time_scale, flags & ARC_OWN_TIME_SCALE, ARC_MAX_TIME_SCALE);
    }
    if (flags & ARC_OWN_TARGET) {
        extra->target = arc_get(reader);
        sound &= get_vector(reader, dimensions, ARC_MAX_MAGNITUDE, &extra->target_point);
    }
    extra->anchor = flags & ARC_IS_STUCK ? arc_get(reader) : 0;
    if (extra->anchor) {
        sound &= get_vector(reader, dimensions, MOST_SAVED_MAGNITUDE, &extra->hold_position);
        sound &= get_vector(reader, dimensions, MOST_SAVED_MAGNITUDE, &extra->hold_velocity);
    }
    return sound && !reader->spoiled && says_something(flags, extra) &&
           (flags & ARC_IS_STUCK || extra->anchor_part == 0);
}

// Reads a pool up to its extras. `bulk` gets where its records start.
static arc_status get_pool(arc_reader *reader, arc_pool *pool, const uint8_t **bulk) {
    ARC_TRY(arc_get_rules(reader, pool->dimensions, &pool->rules));
    const uint64_t clock = arc_get(reader);
    pool->spawned = arc_get(reader);
    const uint64_t live = arc_get(reader);
    pool->clock = (arc_ticks)clock;
    pool->live = (uint32_t)live;
    *bulk = reader->bytes;
    const bool sound = clock < ARC_MAX_TICKS / 2 + ARC_MAX_TICKS / 4 &&
                       pool->spawned >> ARC_SERIAL_BITS == 0 && live <= ARC_MAX_PROJECTILES;
    return sound && arc_skip(reader, bulk_of_pool(pool)) ? ARC_OK : ARC_CORRUPT;
}

static bool has_sound_flags(const arc_pool *pool, uint32_t flags, arc_reader *extras) {
    if (flags > ARC_RECORD_FLAGS || (flags & ARC_STILL_FLAGS) == ARC_STILL_FLAGS) {
        return false;
    }
    if (!(flags & ARC_HAS_EXTRA)) {
        return !(flags & FLAGS_WITH_EXTRA);
    }
    arc_extra extra;
    const bool may_remember = flags & ARC_IS_INSIDE || pool->rules.kind.repeat == ARC_ONCE_PER_LIFE;
    return get_extra(extras, pool->dimensions, flags, &extra) &&
           (may_remember || extra.passed_count == 0);
}

// Ids rise, and no sum of an age and a lifetime can overflow. A birth may be yet to come.
static bool has_sound_records(const arc_pool *pool, const uint8_t *in, arc_reader *extras) {
    const uint64_t latest_birth = (uint64_t)(pool->clock + ARC_MAX_TICKS / 8);
    const arc_id first = (arc_id)pool->number << ARC_SERIAL_BITS;
    const uint8_t *end = in + pool->live * SAVED_RECORD_BYTES;
    arc_id last = first;
    for (; in < end; in += SAVED_RECORD_BYTES) {
        const arc_id id = arc_load_64(in);
        const uint32_t flags = (uint32_t)(arc_load_64(in + 24) >> 32);
        if (id <= last ||
            latest_birth - arc_load_64(in + 16) > 2 * ARC_MAX_TICKS + ARC_MAX_TICKS / 8 ||
            (flags && !has_sound_flags(pool, flags, extras))) {
            return false;
        }
        last = id;
    }
    return last <= first + pool->spawned;
}

static bool has_sound_columns(arc_isa isa, const arc_pool *pool, const uint8_t *bulk) {
    const size_t count = (size_t)pool->live * pool->dimensions;
    const uint8_t *positions = bulk + offset_in_column(pool, 0, 0);
    const uint8_t *velocities = bulk + offset_in_column(pool, pool->dimensions, 0);
    return arc_floats_are_within(isa, positions, count, ARC_MAX_MAGNITUDE) &&
           arc_floats_are_within(isa, velocities, count, MOST_SAVED_MAGNITUDE);
}

arc_status arc_pools_check_state(arc_world *world, arc_reader reader, uint32_t *kind_count) {
    const uint64_t kinds = arc_get(&reader);
    if (kinds > ARC_MAX_KINDS) {
        return ARC_CORRUPT;
    }
    uint64_t live = 0;
    for (uint32_t kind = 0; kind < kinds; kind++) {
        arc_pool saved = {.number = kind, .dimensions = world->scene.dimensions};
        const uint8_t *bulk;
        ARC_TRY(get_pool(&reader, &saved, &bulk));
        const uint64_t left = reader.left;
        if (!has_sound_records(&saved, bulk, &reader) ||
            !has_sound_columns(world->isa, &saved, bulk)) {
            return ARC_CORRUPT;
        }
        live += saved.live;
        if (live > world->max_projectiles) {
            return ARC_FULL;
        }
        ARC_TRY(arc_world_make_pools(world, kind + 1));
        arc_pool *pool = &world->pools[kind];
        pool->spawned_in_snapshot = saved.spawned;
        ARC_TRY(arc_world_make_room(world, pool,
                                    saved.live > pool->live ? saved.live - pool->live : 0,
                                    saved.rules.needs_extras || reader.left < left));
    }
    *kind_count = (uint32_t)kinds;
    return arc_reader_finish(&reader);
}

// Fills an empty block with the pool's projectiles from `place` on.
static void restore_block(const arc_pool *pool, arc_block *block, const uint8_t *bulk,
                          uint32_t place, arc_reader *extras) {
    const uint32_t count =
        pool->live - place < ARC_BLOCK_SIZE ? pool->live - place : ARC_BLOCK_SIZE;
    const uint8_t *in = bulk + place * SAVED_RECORD_BYTES;
    arc_ticks first_birth = INT64_MAX;
    for (uint32_t index = 0; index < count; index++, in += SAVED_RECORD_BYTES) {
        const arc_ticks birth = (arc_ticks)arc_load_64(in + 16);
        const uint64_t last_word = arc_load_64(in + 24);
        const uint32_t flags = (uint32_t)(last_word >> 32);
        fetch_next_block(block, pool->dimensions, index);
        block->records[index] = (arc_record){.id = arc_load_64(in),
                                             .user = arc_load_64(in + 8),
                                             .birth = birth,
                                             .bounces = (uint16_t)last_word,
                                             .pierces = (uint16_t)(last_word >> 16),
                                             .flags = flags};
        first_birth = birth < first_birth ? birth : first_birth;
        if (flags) {
            if (flags & ARC_HAS_EXTRA) {
                fetch_extra_ahead(block, index);
                get_extra(extras, pool->dimensions, flags, &block->extras[index]);
            }
            arc_set_flags_at((arc_pool_slot){block, index}, flags);
            arc_note_death(pool, (arc_pool_slot){block, index});
        }
    }
    for (uint32_t column = 0; column < 2 * pool->dimensions; column++) {
        arc_copy_numbers(block->columns[column], bulk + offset_in_column(pool, column, place),
                         count, sizeof(float));
    }
    for (uint32_t word = 0; word * 32 < count; word++) {
        const uint32_t filled = count - word * 32;
        block->alive.words[word] = filled < 32 ? (1u << filled) - 1 : UINT32_MAX;
    }
    const arc_ticks first_death = first_birth + pool->rules.lifetime;
    block->soonest = first_death < block->soonest ? first_death : block->soonest;
    block->live = count;
}

void arc_pools_restore_state(arc_world *world, arc_reader reader) {
    for (uint32_t kind = 0; kind < world->pool_count; kind++) {
        arc_pool_empty(&world->pools[kind]);
    }
    world->pool_count = (uint32_t)arc_get(&reader);
    world->live = 0;
    for (uint32_t kind = 0; kind < world->pool_count; kind++) {
        arc_pool *pool = &world->pools[kind];
        const uint8_t *bulk = NULL;
        get_pool(&reader, pool, &bulk);
        for (uint32_t place = 0; bulk && place < pool->live; place += ARC_BLOCK_SIZE) {
            restore_block(pool, pool->blocks[place / ARC_BLOCK_SIZE], bulk, place, &reader);
        }
        pool->used = pool->live;
        world->live += pool->live;
    }
}
