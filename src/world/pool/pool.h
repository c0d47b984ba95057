// The projectiles of one kind, oldest first, in blocks that fit the first-level cache.
//
// A removed projectile leaves a hole, which keeps its id but whose state means nothing. Holes are
// closed up now and then without changing the order. So ids, which count spawns, stay sorted, and a
// binary search finds one with no table.
#ifndef ARC_WORLD_POOL_H
#define ARC_WORLD_POOL_H

#include "arcshot/projectiles.h"
#include "base/memory.h"
#include "world/kind.h"

#define ARC_BLOCK_SIZE 512u
#define ARC_BLOCK_WORDS (ARC_BLOCK_SIZE / 32)

// A cache line more than a block, so that the columns do not all fall on the same cache sets.
#define ARC_COLUMN_SIZE (ARC_BLOCK_SIZE + 16)

// A projectile's id is its kind above its serial number.
#define ARC_SERIAL_BITS 43

// A bit for each projectile of a block.
typedef struct arc_bitset {
    uint32_t words[ARC_BLOCK_WORDS];
} arc_bitset;

// What a step reads only when something happens to the projectile.
typedef struct arc_record {
    arc_id id;
    uint64_t user;
    arc_ticks birth; // on the pool's clock
    uint16_t bounces, pierces;
    uint32_t flags;
} arc_record;

// These follow on from arc_own_flag.
enum arc_record_flag {
    ARC_OWN_FLAGS = 15,
    ARC_IS_RESTING = 16,
    ARC_IS_STUCK = 32,
    ARC_IS_LATE = 64,    // it has yet to fly from its birth, which is not the start of a step
    ARC_IS_INSIDE = 128, // a collider that it must notice leaving
    ARC_HAS_EXTRA = 256, // its arc_extra is in use
    ARC_RECORD_FLAGS = 511
};

#define ARC_STILL_FLAGS ((uint32_t)(ARC_IS_RESTING | ARC_IS_STUCK))

// With any of these a projectile needs attention at every step, still or not.
#define ARC_RESTLESS_FLAGS ((uint32_t)ARC_OWN_TIME_SCALE | ARC_IS_LATE | ARC_IS_INSIDE)

// With any of these it is left out of the kernels.
#define ARC_APART_FLAGS (ARC_STILL_FLAGS | ARC_RESTLESS_FLAGS | ARC_OWN_RADIUS | ARC_OWN_TARGET)

// What only some projectiles have. A pool keeps none until one of its projectiles may need it.
typedef struct arc_extra {
    arc_id ignore, target;
    arc_ticks lifetime;
    arc_vec3 target_point;
    float radius, time_scale;

    // While it is stuck: to what, if that is in the scene, and in that collider's frame.
    uint32_t anchor_part;
    arc_id anchor;
    arc_vec3 hold_position, hold_velocity;
    arc_vec3 drift; // how fast the collider last carried it; for drawing alone

    uint32_t passed_count;
    uint32_t passed[ARC_MAX_REMEMBERED]; // keys of what it has pierced or sensed, oldest first
} arc_extra;

typedef struct arc_block {
    arc_bitset alive;
    arc_bitset apart;
    arc_bitset idle;    // those that need no attention until something disturbs them
    arc_bitset waiting; // during a step, those that it has yet to fly,
    arc_bitset steered; // and those that the kernel has yet to finish steering
    arc_ticks soonest;  // no life here ends before this
    uint32_t live;
    uint32_t wave_cut;            // a hint of wave.c's, which no result depends on
    const struct arc_block *next; // to prefetch; the last names itself
    arc_extra *extras;
    _Alignas(64) arc_record records[ARC_BLOCK_SIZE];
    float columns[][ARC_COLUMN_SIZE]; // each axis of position, then each of velocity
} arc_block;

typedef struct arc_pool {
    arc_rules rules;
    uint32_t number, dimensions;
    arc_ticks clock;
    uint64_t spawned;
    uint64_t spawned_in_snapshot; // in the one that was last checked
    uint32_t used;                // places taken, holes included
    uint32_t live;
    bool has_extras;
    bool disturbed; // the rules, or a projectile's settings, have changed since the last step
    arc_block **blocks;
    uint32_t block_count, block_capacity;
} arc_pool;

// One projectile's place.
typedef struct arc_pool_slot {
    arc_block *block;
    uint32_t index;
} arc_pool_slot;

// Makes room for `more` projectiles, and if `extras`, gives all blocks those.
arc_status arc_pool_reserve(arc_pool *pool, const arc_allocator *allocator, uint32_t more,
                            bool extras);
void arc_pool_release(arc_pool *pool, const arc_allocator *allocator);

void arc_empty_block(arc_block *block);

// Removes every projectile, and keeps the memory.
void arc_pool_empty(arc_pool *pool);

// Closes up the holes once there are enough of them to pay for it.
void arc_pool_tidy(arc_pool *pool);

// The block is null if no live projectile has that id.
arc_pool_slot arc_pool_find(const arc_pool *pool, arc_id id);

ARC_INLINE size_t arc_block_bytes(uint32_t dimensions) {
    return sizeof(arc_block) + sizeof(float[ARC_COLUMN_SIZE]) * 2 * dimensions;
}

ARC_INLINE uint32_t arc_pool_blocks_used(const arc_pool *pool) {
    return (pool->used + ARC_BLOCK_SIZE - 1) / ARC_BLOCK_SIZE;
}

ARC_INLINE arc_pool_slot arc_pool_slot_at(const arc_pool *pool, uint32_t place) {
    return (arc_pool_slot){pool->blocks[place / ARC_BLOCK_SIZE], place % ARC_BLOCK_SIZE};
}

ARC_INLINE bool arc_bit_is_set(const arc_bitset *marks, uint32_t index) {
    return marks->words[index / 32] >> index % 32 & 1;
}

ARC_INLINE void arc_set_bit(arc_bitset *marks, uint32_t index, bool on) {
    uint32_t *word = &marks->words[index / 32];
    *word = (*word & ~(1u << index % 32)) | (uint32_t)on << index % 32;
}

ARC_INLINE bool arc_any_bit(const arc_bitset *marks) {
    uint64_t pairs[ARC_BLOCK_WORDS / 2];
    arc_copy_bytes(pairs, marks, sizeof pairs);
    uint64_t any = 0;
    ARC_UNROLLED for (size_t i = 0; i < ARC_COUNT_OF(pairs); i++) { any |= pairs[i]; }
    return any;
}

// The first marked index from `index` on, or ARC_BLOCK_SIZE.
ARC_INLINE uint32_t arc_next_bit(const arc_bitset *marks, uint32_t index) {
    for (; index < ARC_BLOCK_SIZE; index = (index | 31) + 1) {
        const uint32_t rest = marks->words[index / 32] >> index % 32;
        if (rest) {
            return index + arc_lowest_bit(rest);
        }
    }
    return ARC_BLOCK_SIZE;
}

#define ARC_EACH_BIT(index, marks)                                                                 \
    for (uint32_t index = arc_next_bit(marks, 0); (index) < ARC_BLOCK_SIZE;                        \
         (index) = arc_next_bit(marks, (index) + 1))

// Room for a list of a block's indices, and for what arc_list_bits writes past its end.
typedef uint16_t arc_index_list[ARC_BLOCK_SIZE + 4];

// Lists the marked indices and returns their number. It goes four at a time, whether or not there
// are four, since a branch on each bit would mostly be mispredicted.
ARC_INLINE uint32_t arc_list_bits(const arc_bitset *marks, arc_index_list indices) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word += 2) {
        uint64_t bits = marks->words[word] | (uint64_t)marks->words[word + 1] << 32;
        do {
            ARC_UNROLLED for (int i = 0; i < 4; i++) {
                indices[count] = (uint16_t)(word * 32 + arc_lowest_bit(bits | (uint64_t)1 << 63));
                count += bits != 0;
                bits &= bits - 1;
            }
        } while (bits);
    }
    return count;
}

// Where a projectile is and how it moves.
typedef struct arc_kinetics {
    arc_vec3 position, velocity;
} arc_kinetics;

ARC_INLINE arc_kinetics arc_state_at(arc_pool_slot slot, uint32_t dimensions) {
    float(*c)[ARC_COLUMN_SIZE] = slot.block->columns;
    const uint32_t i = slot.index;
    return dimensions == 3
               ? (arc_kinetics){{c[0][i], c[1][i], c[2][i]}, {c[3][i], c[4][i], c[5][i]}}
               : (arc_kinetics){{c[0][i], c[1][i], 0}, {c[2][i], c[3][i], 0}};
}

ARC_INLINE void arc_set_state_at(arc_pool_slot slot, uint32_t dimensions,
                                 const arc_kinetics *state) {
    float(*columns)[ARC_COLUMN_SIZE] = slot.block->columns;
    columns[0][slot.index] = state->position.x;
    columns[1][slot.index] = state->position.y;
    columns[dimensions][slot.index] = state->velocity.x;
    columns[dimensions + 1][slot.index] = state->velocity.y;
    if (dimensions == 3) {
        columns[2][slot.index] = state->position.z;
        columns[5][slot.index] = state->velocity.z;
    }
}

ARC_INLINE arc_record *arc_record_at(arc_pool_slot slot) {
    return &slot.block->records[slot.index];
}

ARC_INLINE void arc_set_flags_at(arc_pool_slot slot, uint32_t flags) {
    arc_record_at(slot)->flags = flags;
    arc_set_bit(&slot.block->apart, slot.index, flags & ARC_APART_FLAGS);
    arc_set_bit(&slot.block->idle, slot.index,
                flags & ARC_STILL_FLAGS && !(flags & ARC_RESTLESS_FLAGS));
}

// Null unless the projectile has one.
ARC_INLINE arc_extra *arc_spot_extra(arc_pool_slot slot) {
    return arc_record_at(slot)->flags & ARC_HAS_EXTRA ? &slot.block->extras[slot.index] : NULL;
}

ARC_INLINE arc_ticks arc_death_of(const arc_pool *pool, arc_pool_slot slot) {
    const arc_record *record = arc_record_at(slot);
    return record->birth + (record->flags & ARC_OWN_LIFETIME
                                ? slot.block->extras[slot.index].lifetime
                                : pool->rules.lifetime);
}

ARC_INLINE void arc_note_death(const arc_pool *pool, arc_pool_slot slot) {
    const arc_ticks death = arc_death_of(pool, slot);
    slot.block->soonest = death < slot.block->soonest ? death : slot.block->soonest;
}

// The pool's own count is the caller's to lower, since tasks share it.
ARC_INLINE void arc_vacate(arc_pool_slot slot) {
    arc_set_bit(&slot.block->alive, slot.index, false);
    slot.block->live--;
}

#endif
