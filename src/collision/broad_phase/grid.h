// An index for many short sweeps. Every collider is grown by `reach` and stamped into the cells it
// then covers, so a sweep that stays within `reach` of its midpoint needs one look-up and no walk.
//
// A cell's place in the tables is x + y * pitch[1] + z * pitch[2], wrapped. In a compact scene no
// two cells share a place; in a vast one some do, and their lists merge, which costs time alone.
#ifndef ARC_COLLISION_GRID_H
#define ARC_COLLISION_GRID_H

#include "collision/broad_phase/proxy.h"
#include "collision/sweep.h"

// Planes, and the few colliders that would fill the grid, are tested against every sweep.
#define ARC_MAX_EVERYWHERE 16u

// A longer sweep is cut into at most this many parts, each with a look-up of its own.
#define ARC_MAX_PROBES 32u

// Adding this to a float below 2^22 leaves the nearest whole number in its low bits.
#define ARC_CELL_ROUNDER 0x1.8p23f

// A cell's list of proxies is one word: ARC_NO_LIST; or, as it mostly is, a lone proxy's number; or
// ARC_LINKED plus the number of a link. Cells with the same colliders share their links.
#define ARC_NO_LIST UINT32_MAX
#define ARC_LINKED 0x80000000u

typedef struct arc_link {
    uint32_t proxy;
    uint32_t rest; // a list, never empty
} arc_link;

// A copy of a proxy's first row, packed so that the first test of all stays in the cache.
typedef struct arc_proxy_sphere {
    float centre[3], radius;
} arc_proxy_sphere;

// What a cell held before a newcomer was stamped over it.
typedef struct arc_cell_undo {
    uint32_t place, head;
} arc_cell_undo;

// The part of the grid that newcomers change.
typedef struct arc_grid_extent {
    uint32_t proxies, links, everywhere;
    arc_aabb bounds; // no midpoint outside these has a list
} arc_grid_extent;

// From a point to its cell's place in the tables.
typedef struct arc_cells {
    float per_unit;
    uint32_t pitch[3];
    uint32_t place_mask;
} arc_cells;

// What sweeps ask of a grid: half their length, and how far from their chords they can touch.
typedef struct arc_reach {
    double travel, pad;
} arc_reach;

typedef struct arc_grid {
    bool built;
    bool crowded;        // so it was given less reach than was asked for
    bool seldom_entered; // few sweeps come within its bounds, so those are tested before its cells
    double reach;
    arc_cells cells;

    uint32_t *occupied; // a bit for each place
    uint32_t *heads;    // the list of each place
    arc_link *links;
    arc_proxy *proxies;
    arc_proxy_sphere *spheres;
    uint32_t field_count; // the first proxies are the level heightfields
    uint32_t everywhere[ARC_MAX_EVERYWHERE];
    arc_grid_extent extent, settled_extent;

    // The scene's changed colliders have the proxies after the settled ones, in its order.
    arc_proxy *covers; // what each was last stamped as
    arc_cell_undo *undo;
    uint32_t undo_count, fresh_undo_count; // now, and when all were last stamped afresh
    uint32_t occupied_capacity, head_capacity, link_capacity, proxy_capacity, sphere_capacity,
        undo_capacity, cover_capacity;

    uint64_t revision; // of the scene, as last seen
    double work;       // cells visited by the last build or refresh

    // What a new build would save.
    uint32_t movers_at_build;
    double avoidable_work;
    bool has_whole_newcomer; // one that a build would split into parts, or find cells for
} arc_grid;

// Builds the grid with about `budget` stamped cells at most. It is left unbuilt if there is no
// memory, or the scene does not suit a grid. Refresh it before use.
void arc_grid_build(arc_grid *grid, arc_scene *scene, arc_reach wanted, double budget);

// Stamps the colliders that came or moved since the build over it. It is left unbuilt if
// that would visit more than `budget` cells.
void arc_grid_refresh(arc_grid *grid, const arc_scene *scene, double budget);

void arc_grid_release(arc_grid *grid, const arc_allocator *allocator);

// As arc_sweep_scene, and with the same result, but through the grid when the sweep is short
// enough.
void arc_grid_sweep(const arc_grid *grid, const arc_scene *scene, const arc_sweep *sweep,
                    arc_contact *first);

// False if the proxy's collider has gone from this body's slot, or has a newer proxy.
ARC_INLINE bool arc_proxy_is_current(arc_id collider, bool is_settled, const arc_body *body) {
    return body->id == collider && !(body->listed && is_settled);
}

// The body that a proxy stands for, if it is current.
ARC_INLINE const arc_body *arc_grid_body(const arc_grid *grid, const arc_scene *scene,
                                         uint32_t proxy) {
    const arc_id id = grid->proxies[proxy].collider;
    const arc_body *body = &scene->bodies[arc_slot_of(id)];
    return arc_proxy_is_current(id, proxy < grid->settled_extent.proxies, body) ? body : NULL;
}

// The cell along one axis, offset by a constant.
ARC_INLINE uint32_t arc_grid_cell(const arc_grid *grid, float coordinate) {
    return arc_float_bits(coordinate * grid->cells.per_unit + ARC_CELL_ROUNDER);
}

ARC_INLINE uint32_t arc_grid_place(const arc_grid *grid, uint32_t x, uint32_t y, uint32_t z) {
    return (x + y * grid->cells.pitch[1] + z * grid->cells.pitch[2]) & grid->cells.place_mask;
}

#endif
