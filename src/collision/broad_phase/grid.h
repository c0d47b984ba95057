// A uniform grid for many short segments. Every collider is grown by `reach` and stamped into the
// cells that it then covers, so a segment that stays within `reach` of its midpoint needs one
// look-up and no walk.
//
// A cell's bucket is x + y * pitch[1] + z * pitch[2], wrapped. In a compact scene no two cells
// share a bucket; in a vast one some do, and their lists merge, which costs time alone.
//
// A zeroed grid has no cells, and tests every segment against every collider. That suits a scene of
// a few, and serves a larger one's planes.
#ifndef ARC_COLLISION_GRID_H
#define ARC_COLLISION_GRID_H

#include "collision/broad_phase/ceilings.h"
#include "collision/broad_phase/proxy.h"
#include "collision/scene.h"

// Planes are in no cell, and nor are up to this many others that would fill the grid.
#define ARC_MAX_GIANTS 32u

// A longer segment is cut into at most this many parts, each with a look-up of its own.
#define ARC_MAX_LOOKUPS 32u

// Adding this to a float below 2^22 leaves the nearest whole number in its low bits.
#define ARC_CELL_ROUNDER 0x1.8p23f

// A bucket's list of proxies is one word: ARC_NO_LIST; or, as it mostly is, a lone proxy's number;
// or ARC_LINKED plus the number of a link. Cells with the same colliders share their links.
#define ARC_NO_LIST UINT32_MAX
#define ARC_LINKED 0x80000000u

typedef struct arc_link {
    uint32_t proxy;
    uint32_t rest; // a list, never empty
} arc_link;

// More proxies than this do not stay in the cache.
#define ARC_CACHED_PROXIES 4096u

// A copy of a proxy's first row, packed so that the first test of all stays in the cache.
typedef struct arc_proxy_sphere {
    float centre[3], radius;
} arc_proxy_sphere;

// What a bucket held before an unsettled collider was stamped over it.
typedef struct arc_bucket_undo {
    uint32_t bucket; // plus ARC_WAS_OCCUPIED if it was
    uint32_t head;
} arc_bucket_undo;

#define ARC_WAS_OCCUPIED 0x80000000u

// The fattened bounds with which an unsettled collider was last stamped.
typedef struct arc_fat_bounds {
    float centre[3], radius; // the radius is negative if they hold nothing
    float half[3];
    float extent; // the body's, if its proxy is a sphere alone; otherwise endless
} arc_fat_bounds;

// The part of the grid that unsettled colliders change.
typedef struct arc_grid_extent {
    uint32_t links, unbounded, giants;
    arc_aabb bounds; // no midpoint outside these has a list
} arc_grid_extent;

// From a point to its cell's bucket.
typedef struct arc_cells {
    float per_unit;
    uint32_t pitch[3];
    uint32_t bucket_mask;
} arc_cells;

typedef struct arc_grid {
    bool overwhelmed; // by changes, or for want of memory; it is of no use until the next build
    bool has_cells;
    bool crowded;        // so it was given less reach than was asked for
    bool seldom_entered; // few segments come within its bounds, so those are tested first
    double reach;
    double travel; // half the length of the segments that it was built for
    arc_cells cells;

    uint32_t *occupied; // a bit for each bucket
    uint32_t *heads;    // a list for each run of buckets; see arc_head_of
    uint32_t run_bits;
    arc_link *links;
    uint32_t *unbounded; // the proxies that are in no cell: the planes and the giants
    arc_grid_extent extent, settled_extent;

    // The proxies of level heightfields come first, and then those of other geometries' parts.
    // These are void once their collider is unsettled. Then each slot has one, which is always
    // current.
    arc_proxy *proxies;
    arc_proxy_sphere *spheres;
    arc_ceiling *ceilings; // each level heightfield's start at its proxy's `part`
    uint32_t field_count, first_body, proxy_count, ceiling_count;

    arc_fat_bounds *fat_bounds; // in the order of the scene's `unsettled`
    uint32_t fat_count;
    arc_bucket_undo *undo;
    uint32_t undo_count, fresh_undo_count; // now, and when all were last stamped afresh
    uint32_t occupied_capacity, head_capacity, link_capacity, unbounded_capacity, proxy_capacity,
        sphere_capacity, undo_capacity, fat_capacity, ceiling_capacity;

    uint64_t revision;       // of the scene, as last seen
    double work;             // cells visited, ever
    uint64_t unshared_links; // that the lists would take if no two shared any

    // What a new build would save.
    uint32_t movers_at_build;
    double avoidable_work;   // in the last refresh
    bool has_whole_geometry; // unsettled but still, which a build would split into parts
} arc_grid;

// Stamps the colliders that came or moved since the build over it. It is left overwhelmed if that
// would take longer than doing without it for this many `segments`.
void arc_grid_refresh(arc_grid *grid, arc_scene *scene, double segments);

void arc_grid_release(arc_grid *grid, const arc_allocator *allocator);

// In a large table with few colliders, a run of 2^run_bits buckets shares one list. More of the
// lists then stay in the cache, while the bits still tell each cell apart.
ARC_INLINE uint32_t *arc_head_of(const arc_grid *grid, uint32_t bucket) {
    return &grid->heads[bucket >> grid->run_bits];
}

// The cell along one axis, offset by a constant.
ARC_INLINE uint32_t arc_cell_of(const arc_cells *cells, float coordinate) {
    return arc_float_bits(coordinate * cells->per_unit + ARC_CELL_ROUNDER);
}

ARC_INLINE uint32_t arc_bucket_of(const arc_cells *cells, uint32_t x, uint32_t y, uint32_t z) {
    return (x + y * cells->pitch[1] + z * cells->pitch[2]) & cells->bucket_mask;
}

// The first of the cells that `bounds` touches along each axis, and how many. False if it is so far
// out that floats cannot tell cells apart.
ARC_INLINE bool arc_cells_touched(const arc_cells *cells, const arc_aabb *bounds,
                                  uint32_t dimensions, uint32_t first[3], uint32_t counts[3]) {
    bool told_apart = true;
    for (uint32_t axis = 0; axis < 3 && axis < dimensions; axis++) {
        first[axis] = arc_cell_of(cells, bounds->min[axis]);
        counts[axis] = arc_cell_of(cells, bounds->max[axis]) - first[axis] + 1;
        told_apart &=
            (arc_absf(bounds->min[axis]) + arc_absf(bounds->max[axis])) * cells->per_unit < 0x1p22f;
    }
    return told_apart;
}

// Lays cells out over `spans` of them along each axis, in `buckets`, which is a power of two. When
// cells must share buckets, the rows are spread by the powers of the plastic number, which keep
// neighbouring rows further apart than random offsets would.
ARC_INLINE arc_cells arc_lay_out_cells(double side, const double spans[3], uint32_t buckets,
                                       uint32_t dimensions) {
    const bool fits = spans[0] * spans[1] * spans[2] <= buckets;
    const uint32_t row = (uint32_t)(fits ? spans[0] : buckets * 0.7548776662466927);
    const uint32_t layer = (uint32_t)(fits ? spans[0] * spans[1] : buckets * 0.5698402909980532);
    return (arc_cells){(float)(1 / side), {1, row, dimensions == 3 ? layer : 0}, buckets - 1};
}

#endif
