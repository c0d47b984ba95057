// A bit for each projectile of a block.
#ifndef ARC_WORLD_BITSET_H
#define ARC_WORLD_BITSET_H

#include "base/platform.h"

#define ARC_BLOCK_SIZE 512u
#define ARC_BLOCK_WORDS (ARC_BLOCK_SIZE / 32)

typedef union arc_bitset {
    uint32_t words[ARC_BLOCK_WORDS];
    uint64_t pairs[ARC_BLOCK_WORDS / 2]; // for what treats every bit alike
} arc_bitset;

ARC_INLINE bool arc_bit_is_set(const arc_bitset *set, uint32_t index) {
    return set->words[index / 32] >> index % 32 & 1;
}

ARC_INLINE void arc_set_bit(arc_bitset *set, uint32_t index, bool on) {
    uint32_t *word = &set->words[index / 32];
    *word = (*word & ~(1u << index % 32)) | (uint32_t)on << index % 32;
}

ARC_INLINE uint32_t arc_count_bits(uint32_t word) {
    word -= word >> 1 & 0x55555555u;
    word = (word & 0x33333333u) + (word >> 2 & 0x33333333u);
    return ((word + (word >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24;
}

ARC_INLINE bool arc_any_bit(const arc_bitset *set) {
    uint64_t any = 0;
    ARC_UNROLLED for (size_t i = 0; i < ARC_BLOCK_WORDS / 2; i++) { any |= set->pairs[i]; }
    return any;
}

ARC_INLINE void arc_add_bits(arc_bitset *set, const arc_bitset *more) {
    ARC_UNROLLED for (size_t i = 0; i < ARC_BLOCK_WORDS / 2; i++) {
        set->pairs[i] |= more->pairs[i];
    }
}

ARC_INLINE void arc_remove_bits(arc_bitset *set, const arc_bitset *removed) {
    ARC_UNROLLED for (size_t i = 0; i < ARC_BLOCK_WORDS / 2; i++) {
        set->pairs[i] &= ~removed->pairs[i];
    }
}

ARC_INLINE void arc_keep_bits(arc_bitset *set, const arc_bitset *kept) {
    ARC_UNROLLED for (size_t i = 0; i < ARC_BLOCK_WORDS / 2; i++) {
        set->pairs[i] &= kept->pairs[i];
    }
}

// The first set bit from `index` on, or ARC_BLOCK_SIZE.
ARC_INLINE uint32_t arc_next_bit(const arc_bitset *set, uint32_t index) {
    for (; index < ARC_BLOCK_SIZE; index = (index | 31) + 1) {
        const uint32_t rest = set->words[index / 32] >> index % 32;
        if (rest) {
            return index + arc_lowest_bit(rest);
        }
    }
    return ARC_BLOCK_SIZE;
}

#define ARC_EACH_BIT(index, set)                                                                   \
    for (uint32_t index = arc_next_bit(set, 0); (index) < ARC_BLOCK_SIZE;                          \
         (index) = arc_next_bit(set, (index) + 1))

// Room for a list of a block's indices, and for what arc_list_bits writes past its end.
typedef uint16_t arc_index_list[ARC_BLOCK_SIZE + 4];

// Lists the indices of the set bits and returns their number. It goes four at a time, whether or
// not there are four, since a branch on each bit would mostly be mispredicted.
ARC_INLINE uint32_t arc_list_bits(const arc_bitset *set, arc_index_list indices) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word += 2) {
        uint64_t bits = set->words[word] | (uint64_t)set->words[word + 1] << 32;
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

// Sets `count` bits from `first` on.
ARC_INLINE void arc_set_bit_run(arc_bitset *set, uint32_t first, uint32_t count) {
    for (uint32_t index = first; index < first + count; index = (index | 31) + 1) {
        const uint32_t left = first + count - index;
        set->words[index / 32] |= (left < 32 ? (1u << left) - 1 : UINT32_MAX) << index % 32;
    }
}

#endif
