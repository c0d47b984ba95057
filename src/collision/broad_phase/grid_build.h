// Builds a grid a little at a time, beside the one that is in use, so that no step stalls.
#ifndef ARC_COLLISION_GRID_BUILD_H
#define ARC_COLLISION_GRID_BUILD_H

#include "collision/broad_phase/grid_layout.h"

// Rough costs, in nanoseconds.
#define ARC_COST_OF_CELL 4.0
#define ARC_COST_OF_PROXY 150.0

typedef enum arc_build_phase {
    ARC_BUILD_IDLE,
    ARC_BUILD_FIELDS, // these three list the proxies
    ARC_BUILD_PARTS,
    ARC_BUILD_BODIES,
    ARC_BUILD_LAYOUT,
    ARC_BUILD_CEILINGS,
    ARC_BUILD_CLEAR,
    ARC_BUILD_STAMP,
    ARC_BUILD_PACK,
    ARC_BUILD_DONE
} arc_build_phase;

typedef struct arc_grid_builder {
    arc_grid grid; // between builds, the last one's memory
    arc_build_phase phase;
    uint32_t item, part;      // how far the phase has come: a slot or a proxy, and within that
    uint32_t largest_subtree; // in nodes, that one proxy may stand for
    uint32_t most_parts;      // that may have proxies
    arc_grid_request request;
    arc_proxy_summary summary;
    double cost; // so far
} arc_grid_builder;

// About what a build would cost, at least.
double arc_grid_build_cost(const arc_grid_request *request, const arc_scene *scene);

void arc_grid_build_begin(arc_grid_builder *builder, arc_scene *scene,
                          const arc_grid_request *request);

// Goes on for about `quota` nanoseconds. Once it is done, the new grid replaces `grid`, and needs a
// refresh. The builder is then idle, as it is if it fails for want of memory or a scene that suits.
arc_status arc_grid_build_some(arc_grid_builder *builder, arc_scene *scene, double quota,
                               arc_grid *grid);

#endif
