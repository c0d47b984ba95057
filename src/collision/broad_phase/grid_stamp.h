// Putting one proxy into a grid.
#ifndef ARC_COLLISION_GRID_STAMP_H
#define ARC_COLLISION_GRID_STAMP_H

#include "collision/broad_phase/grid.h"

// Makes room for `count` proxies in all.
arc_status arc_grid_reserve_proxies(arc_grid *grid, const arc_allocator *allocator, uint64_t count);

// After the proxy with that number has been written.
ARC_INLINE void arc_grid_copy_sphere(arc_grid *grid, uint32_t number) {
    const arc_proxy *proxy = &grid->proxies[number];
    grid->spheres[number] =
        (arc_proxy_sphere){{proxy->centre[0], proxy->centre[1], proxy->centre[2]}, proxy->radius};
}

// About how many cells the proxy's box covers, once grown by the reach. DBL_MAX if it lies where
// the grid cannot tell its cells apart.
double arc_cells_under_proxy(const arc_grid *grid, const arc_proxy *proxy, uint32_t dimensions);

// Puts `number` on the lists of the cells that `proxy` covers. If `undoable`, logs what each held.
arc_status arc_grid_stamp(arc_grid *grid, const arc_scene *scene, const arc_proxy *proxy,
                          uint32_t number, bool undoable);

// Has a proxy tested against every segment. ARC_FULL if it is one giant too many.
arc_status arc_grid_add_unbounded(arc_grid *grid, const arc_scene *scene, uint32_t number);

// Copies the lists of `count` buckets from `first` on, so that each one's links lie side by side.
// Both are multiples of 32, and there must be room for `unshared_links` more.
void arc_grid_pack_lists(arc_grid *grid, uint32_t first, uint32_t count);

// Takes back every undoable stamp.
void arc_grid_undo_stamps(arc_grid *grid);

#endif
