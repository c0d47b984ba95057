// Free flight for a whole block at once, in floats. The kernel moves every projectile as if it
// touched nothing, and picks out the few that may have.
#ifndef ARC_WORLD_INTEGRATE_H
#define ARC_WORLD_INTEGRATE_H

#include "collision/broad_phase/pairs.h"
#include "world/step/context.h"

// A velocity below this is made 0, before its square can become subnormal and slow.
#define ARC_LEAST_SPEED 1e-12f

// Likewise a spin, which a point could otherwise be given without bound.
ARC_INLINE arc_vec3 arc_narrow_spin(dvec spin) {
    const double largest = dv_largest(spin);
    return dv_narrow(largest < (double)ARC_LEAST_SPEED
                         ? dv_zero()
                         : dv_scale(spin, largest > 1e18 ? 1e18 / largest : 1));
}

// A box as the kernel tests it, with one comparison for each axis. Taken as signed integers, the
// bits of `low` - x are below `ends` only for an x within it, short of both its faces.
typedef struct arc_quick_box {
    float low[3];
    uint32_t ends[3];
} arc_quick_box;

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
    float slide_pull;     // see arc_pull_of_slide
    float limit_square;   // of the longest step that one look-up serves, with the kind's own values
    float rest_speed;     // at which it may come to rest in the open; else negative
    arc_aabb safe_bounds; // the world's

    uint32_t dimensions, layers;
    uint32_t clock, dither; // the low half of the pool's clock; and the context's
    const arc_grid *grid;   // null if it collides with nothing

    // If not `by_cells`, a projectile is noticed if it comes within the grid's bounds, as few do.
    bool by_cells;
    float reach;

    // With `by_cells`. A step ends within `safe_bounds` if its square plus that of its middle is no
    // more than this.
    float safe_square;
    arc_cells cells;

    // Without.
    arc_quick_box safe;   // within `safe_bounds`
    arc_quick_box listed; // a step that one look-up serves, and that ends outside this, has no list
    float served_speed_square; // one look-up serves any that coasts no faster, whatever its radius
    bool keeps_speed;          // it has no forces, and does not bounce
    bool has_plain_exits;      // `listed` and `limit_square` alone tell that a step is near nothing
    bool unserved;             // it may collide, and no grid can tell
} arc_integration;

void arc_plan_integration(const arc_step_context *context, arc_integration *integration);

// Over twice the most by which a surface and its friction can change a projectile's acceleration.
ARC_INLINE double arc_pull_of_slide(const arc_contact_rules *rules) {
    return 2.5 * (1 + arc_min(rules->friction, 4)) *
           dv_dot(dv_abs(rules->forces.pull), dv_splat(1));
}

// Some projectiles' states by columns, and their coefficients where those differ from the kind's.
typedef struct arc_flight_columns {
    const float *start[6];              // as a block's columns
    const float *gains, *drops, *radii; // each may be null
} arc_flight_columns;

// A block, and which of its waiting projectiles are in free flight for the whole slice.
typedef struct arc_block_flight {
    arc_block *block;
    const arc_block *next; // to prefetch
    arc_bitset chosen;
    bool is_everyone; // that is alive; the holes may then be moved too

    // What the kernel gives.
    arc_flight_columns before;
    const uint32_t *buckets; // each one's, if the integration is `by_cells`
    arc_bitset noticed; // its cell of the grid is not empty, or it needs a closer look otherwise
    bool any_may_end;   // by leaving the bounds or coming to rest
} arc_block_flight;

// The kernel's room. A block that has only the first few words in use needs only that much of each.
typedef struct arc_flight_scratch {
    float (*saved)[ARC_COLUMN_SIZE]; // six columns
    float *gains, *drops;
    uint32_t *buckets;  // of the grid
    const float *radii; // if not null, these stand for the projectiles' own
} arc_flight_scratch;

// Moves the chosen, and starts the next block towards the cache.
void arc_advance_block(const arc_step_context *context, const arc_integration *integration,
                       const arc_flight_scratch *scratch, arc_block_flight *flight);

// Puts back those from the word `first_word` on.
void arc_undo_advance(const arc_integration *integration, const arc_block_flight *flight,
                      uint32_t first_word);

#endif
