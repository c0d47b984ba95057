// Chooses a grid's reach and cells from a summary of its proxies.
#ifndef ARC_COLLISION_GRID_LAYOUT_H
#define ARC_COLLISION_GRID_LAYOUT_H

#include "collision/broad_phase/grid.h"

// At most this many of the largest proxies are left out of the cells, to let those be smaller.
#define ARC_RANKED_PROXIES 8u

// What the segments of a step ask of a grid.
typedef struct arc_grid_request {
    double travel, pad; // half their length, and how far from them they can touch
    double count;
} arc_grid_request;

// Sums over some boxes, from which the cells that they cover follow for any reach and side.
typedef struct arc_box_sums {
    double terms[4]; // of 1; of the half extents; of their products in twos; and in threes
    arc_aabb bounds;
} arc_box_sums;

typedef struct arc_proxy_summary {
    arc_box_sums still, moving;              // of all but the ranked ones
    double travel;                           // of the moving ones, summed
    uint32_t ranked[ARC_RANKED_PROXIES + 1]; // the largest, largest first
    uint32_t ranked_count, movers;
} arc_proxy_summary;

void arc_summary_clear(arc_proxy_summary *summary);

// Adds a proxy that is to be stamped. For a heightfield, only its surface will be.
void arc_summary_add(arc_proxy_summary *summary, const arc_grid *grid, const arc_scene *scene,
                     uint32_t number);

// About how many cells a build for this request may stamp.
double arc_grid_budget(const arc_grid_request *request, const arc_scene *scene);

// Sets the grid's reach and cells, and clears `in_cells` in the giants. Returns about how many
// cells will be stamped.
double arc_grid_lay_out(arc_grid *grid, const arc_scene *scene, const arc_grid_request *request,
                        const arc_proxy_summary *summary);

#endif
