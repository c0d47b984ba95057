// The broad phase for a batch of segments: it pairs each with the primitives that it may touch.
#ifndef ARC_COLLISION_PAIRS_H
#define ARC_COLLISION_PAIRS_H

#include "collision/broad_phase/grid.h"

#define ARC_MAX_SEGMENTS 256u

// Segments are given by columns. Each is the points within its pad of a line from middle - half to
// middle + half.
enum arc_segment_column {
    ARC_SEGMENT_MIDDLE = 0,
    ARC_SEGMENT_HALF = 3,
    ARC_SEGMENT_PAD = 6,
    ARC_SEGMENT_COLUMNS = 7
};

// In place of a skipped slot.
#define ARC_SKIPS_NONE 0x40000000u

// A candidate pair, in a list of those of one segment. `part` is ARC_EVERY_PART for a geometry that
// moves.
typedef struct arc_pair {
    uint32_t slot, part;
    uint16_t next;
    uint8_t primitive;              // as in arc_proxy
    uint16_t owner, next_in_bucket; // batch_sweep.c's
} arc_pair;

// In place of a pair's number: the end of a list; and the list of a segment that the grid cannot
// serve, or whose pairs did not fit, and which must be swept through the scene's BVH.
#define ARC_NO_PAIR 0xffffu
#define ARC_UNLISTED 0xfffeu

typedef struct arc_pairing {
    // Columns `stride` apart, with sound numbers to the end of the last vector.
    const float *segments;
    size_t stride;

    // Null, or for each the slot of a collider of one primitive that need not be paired with it.
    const uint32_t *skipped;
    const uint32_t *members; // or null for all; a bit for each that is to be paired
    uint32_t count;          // at most ARC_MAX_SEGMENTS
    uint32_t layers;
    uint16_t *lists;  // gets each segment's
    uint32_t *paired; // gets a bit set for each whose list is not empty
    arc_pair *pairs;
    uint32_t first_pair, pair_capacity; // the first that is free, and the end
} arc_pairing;

// `grid` may be null, which leaves every segment unlisted. Returns the first pair that is
// then free.
uint32_t arc_find_pairs(const arc_grid *grid, const arc_scene *scene, const arc_pairing *job);

#endif
