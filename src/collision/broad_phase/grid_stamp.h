// Putting one proxy into a grid's cells.
#ifndef ARC_COLLISION_GRID_STAMP_H
#define ARC_COLLISION_GRID_STAMP_H

#include "collision/broad_phase/grid.h"

// About how many cells of side `cell` the proxy's box covers, once grown by `reach`.
double arc_cells_under_proxy(const arc_proxy *proxy, double reach, double cell,
                             uint32_t dimensions);

// Whether the proxy lies where the grid can still tell its cells apart.
bool arc_grid_can_hold(const arc_grid *grid, const arc_proxy *proxy);

// Puts `number` on the lists of the cells that `proxy` covers. If `undoable`, logs what each cell
// held.
arc_status arc_grid_stamp(arc_grid *grid, const arc_scene *scene, const arc_proxy *proxy,
                          uint32_t number, bool undoable);

ARC_INLINE arc_status arc_grid_put_everywhere(arc_grid *grid, uint32_t proxy) {
    if (grid->extent.everywhere == ARC_MAX_EVERYWHERE) {
        return ARC_FULL;
    }
    grid->everywhere[grid->extent.everywhere++] = proxy;
    return ARC_OK;
}

// Takes back every undoable stamp.
void arc_grid_undo_stamps(arc_grid *grid);

#endif
