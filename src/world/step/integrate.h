// Free flight for a whole block at once, in floats. One kernel picks out the few projectiles that
// may touch something, and another moves them all as if none did.
#ifndef ARC_WORLD_INTEGRATE_H
#define ARC_WORLD_INTEGRATE_H

#include "collision/broad_phase/pairs.h"
#include "world/step/context.h"

// A velocity below this is made 0, before its square can become subnormal and slow.
#define ARC_LEAST_SPEED 1e-12f

// The integration coefficients of one kind's slice. With the `gain` and `drop` of base/curve.h,
//
//     position += velocity gain + pull drop        velocity += (pull - drag velocity) gain
typedef struct arc_integration {
    float gain, drop;
    float pull[3], drag;
    bool forced[3]; // whether that axis of the velocity changes

    // A projectile can touch nothing further from its segment than its radius, plus its
    // acceleration times `sag`, plus rounding.
    float radius, sag, pull_size;
    float limit_square; // of the longest step that one look-up serves, with the kind's own values
    float rest_speed;   // at which it may come to rest in the open; else negative
    arc_aabb
        safe_bounds; // a step that ends within these is within the world's, however it is rounded

    uint32_t dimensions, layers;
    uint32_t clock, dither; // the low half of the pool's clock; and the context's
    const arc_grid *grid;   // null if it collides with nothing
    bool unserved;          // it may collide, and no grid can tell
} arc_integration;

arc_integration arc_integration_of(const arc_step_context *context);

// The same for each projectile of a block, in a pool where they differ.
typedef struct arc_own_coefficients {
    _Alignas(64) float gain[ARC_BLOCK_SIZE], drop[ARC_BLOCK_SIZE];
} arc_own_coefficients;

// A block, and which of its projectiles the kernels are to work on.
typedef struct arc_block_flight {
    arc_block *block;
    arc_bitset chosen;
    bool is_everyone;                // that is alive; the holes may then be moved too
    const arc_own_coefficients *own; // or null
    const float *radii;              // or null
} arc_block_flight;

// Fills in the coefficients of the words in which `flight` has chosen any, from their time scales.
void arc_own_coefficients_of(const arc_step_context *context, const arc_block_flight *flight,
                             arc_own_coefficients *own);

// Changes nothing. `near` gets those that may touch something, and `due` those that may leave the
// bounds or come to rest. It starts the next block towards the cache.
void arc_classify_block(arc_isa isa, const arc_integration *integration,
                        const arc_block_flight *flight, arc_bitset *near, arc_bitset *due);

// Moves those in the words from `first_word` up to `end_word`.
void arc_advance_block(arc_isa isa, const arc_integration *integration,
                       const arc_block_flight *flight, uint32_t first_word, uint32_t end_word);

// Some projectiles' states, laid out as a block's columns are but `stride` apart. If they differ,
// `own` has a column each for the gain, the drop and the radius. All have room for a vector more.
typedef struct arc_flight_columns {
    float *start;
    size_t stride;
    float *own;
    size_t own_stride;
    uint32_t count;
} arc_flight_columns;

// Writes each one's segment, for the broad phase.
void arc_segments_of_flights(arc_isa isa, const arc_integration *integration,
                             const arc_flight_columns *flights, arc_padded_segment *segments);

#endif
