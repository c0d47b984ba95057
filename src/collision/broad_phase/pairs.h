// The broad phase for a batch of segments: it pairs each with the primitives that it may touch.
#ifndef ARC_COLLISION_PAIRS_H
#define ARC_COLLISION_PAIRS_H

#include "collision/broad_phase/grid.h"

#define ARC_MAX_SEGMENTS 256u

// The points within `pad` of a line from middle - half to middle + half. These are two rows of four
// floats, as the kernels fetch them.
typedef struct arc_padded_segment {
    float middle_x, middle_y, half_x, half_y;
    float middle_z, half_z, pad;
    uint32_t skipped; // the slot of a collider of one primitive that need not be paired
} arc_padded_segment;

// No slot, and as the bits of a float, an ordinary number.
#define ARC_SKIPS_NONE 0x40000000u

// A candidate pair, in a list of those of one segment. `part` is ARC_EVERY_PART for a geometry that
// moves.
typedef struct arc_pair {
    uint32_t slot, part;
    uint16_t next;
    uint16_t owner, next_in_bucket; // batch_sweep.c's
} arc_pair;

// In place of a pair's number: the end of a list; and the list of a segment that the grid cannot
// serve, or whose pairs did not fit, and which must be swept through the scene's BVH.
#define ARC_NO_PAIR 0xffffu
#define ARC_UNLISTED 0xfffeu

typedef struct arc_pairing {
    arc_padded_segment *segments; // with room for ARC_MAX_LANES more
    uint32_t count;               // at most ARC_MAX_SEGMENTS
    uint32_t layers;
    uint16_t *lists; // gets each segment's
    arc_pair *pairs;
    uint32_t first_pair, pair_capacity; // the first that is free, and the end
    uint32_t *paired;                   // or null; gets a bit set for each whose list is not empty
} arc_pairing;

// `grid` may be null, which leaves every segment unlisted. Returns the first pair that is
// then free.
uint32_t arc_find_pairs(const arc_grid *grid, const arc_scene *scene, const arc_pairing *job);

#endif
