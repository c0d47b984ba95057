// Lists the proxies of a grid.
#ifndef ARC_COLLISION_GRID_PROXIES_H
#define ARC_COLLISION_GRID_PROXIES_H

#include "collision/broad_phase/grid.h"
#include "collision/shapes/geometry.h"

// The largest proxies have ranks from 1 on, and others 0. A cluster's members are in no cell.
#define ARC_MEMBER_RANK UINT8_MAX

ARC_INLINE void arc_grid_replace(arc_grid *grid, uint32_t number, const arc_proxy *proxy) {
    grid->proxies[number] = *proxy;
    arc_copy_bytes(&grid->spheres[number], proxy, sizeof *grid->spheres);
}

arc_status arc_grid_append(arc_grid *grid, const arc_scene *scene, const arc_proxy *proxy);

// One proxy for each body, or if it has parts and stands still, for each of those. A level
// heightfield, which is not rotated, needs only the one: a chord's cells follow from its x and z.
arc_status arc_grid_append_scene(arc_grid *grid, const arc_scene *scene);

ARC_INLINE bool arc_has_parts(const arc_body *body) {
    return body->geometry && body->geometry->part_count > 1;
}

#endif
