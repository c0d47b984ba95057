// The first stage of a step. A kernel flies a whole block as if nothing were in the way, and
// notices the few projectiles for which that may be wrong. Those go on to a wave.
#ifndef ARC_WORLD_FLY_H
#define ARC_WORLD_FLY_H

#include "world/trip.h"

// A velocity below this is made 0, before its square can become subnormal and slow.
#define ARC_LEAST_SPEED 1e-12f

// The floats in a row that holds a position and then a velocity.
#define ARC_STATE_FLOATS(axes) ((size_t)((axes) == 3 ? 8 : 4))

// How far a velocity carries a projectile in one step: velocity * gain + shift.
typedef struct arc_pace {
    float gain, shift[3];
    bool forced[3]; // whether that axis of the velocity changes; if not, it has no shift
} arc_pace;

// One kind's step, as coefficients.
typedef struct arc_stride {
    arc_pace pace;
    float loss, kick[3]; // velocity += kick - velocity * loss

    // A projectile can touch nothing further from its chord than pad + length * pad_per_length.
    float pad, pad_per_length;
    float limit_square; // of the longest step that one look-up serves
    float rest_square;  // of the speed below which it may come to rest in the open; else negative
    uint32_t layers;
    uint32_t dimensions;
    arc_aabb bounds;
    bool collides;
    const arc_grid *grid; // null if it collides with nothing, or the grid is of no use to it
} arc_stride;

// What a kernel found.
typedef struct arc_flown {
    _Alignas(64) float start[6][ARC_COLUMN_SIZE]; // the block's columns, where they changed
    uint32_t noticed[ARC_BLOCK_SIZE + ARC_MAX_LANES];
    uint32_t noticed_count;
    arc_bitset slow; // these may have come to rest
} arc_flown;

arc_stride arc_stride_of(const arc_trip *trip);

// Of a block's projectiles, those that the kernel flies, and those that it only lists as noticed.
typedef struct arc_roster {
    arc_bitset chosen, unflown;
    bool is_everyone; // if so, all that are alive are chosen
} arc_roster;

// Flies a block in place, and starts the next one towards the cache.
void arc_fly_block(arc_isa isa, const arc_stride *stride, const arc_roster *roster,
                   arc_block *block, arc_flown *flown);

#endif
