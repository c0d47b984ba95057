// Finds a geometry's parts near a segment: through its BVH, or along its cells.
#include "collision/broad_phase/geometry_walk.h"

#include "collision/broad_phase/mesh_bvh.h"

// A thick segment over a grid. Axis 0 runs along its rows, 1 across them, and 2 is height.
typedef struct cell_walk {
    const arc_stored_geometry *grid;
    double from[3], travel[3];
    double pad, limit;
    arc_visitor *visit;
    void *context;
} cell_walk;

typedef struct fraction_span {
    double first, last;
} fraction_span;

// The part of `span` in which the segment comes within its pad of `low` to `high` on an axis.
static fraction_span span_between(const cell_walk *walk, fraction_span span, int axis, double low,
                                  double high) {
    const double travel = walk->travel[axis];
    const double inverse = arc_abs(travel) > 1e-100 ? 1 / travel : 1e100;
    const double at_low = (low - walk->pad - walk->from[axis]) * inverse;
    const double at_high = (high + walk->pad - walk->from[axis]) * inverse;
    return (fraction_span){arc_max(span.first, arc_min(at_low, at_high)),
                           arc_min(arc_min(span.last, walk->limit), arc_max(at_low, at_high))};
}

// The cells along one axis that a span covers, in the order in which the segment meets them.
typedef struct cell_run {
    uint32_t first, count, stride;
} cell_run;

static cell_run run_of_span(const cell_walk *walk, fraction_span span, int axis, double side,
                            uint32_t cells) {
    const double a = walk->from[axis] + walk->travel[axis] * span.first;
    const double b = walk->from[axis] + walk->travel[axis] * span.last;
    const uint32_t low = (uint32_t)arc_clamp((arc_min(a, b) - walk->pad) / side, 0, cells - 1);
    const uint32_t high = (uint32_t)arc_clamp((arc_max(a, b) + walk->pad) / side, 0, cells - 1);
    const uint32_t count = span.first <= span.last ? high - low + 1 : 0;
    return a <= b ? (cell_run){low, count, 1} : (cell_run){high, count, UINT32_MAX};
}

static void visit_cell(cell_walk *walk, fraction_span span, uint32_t column, uint32_t row) {
    const arc_stored_geometry *grid = walk->grid;
    const uint32_t cell = column + row * grid->columns;
    if (!grid->heights) {
        walk->limit = walk->visit(walk->context, cell);
        return;
    }
    const float *front = grid->heights + cell + row;
    const float *back = front + grid->columns + 1;
    span =
        span_between(walk, span, 2, arc_min(arc_min(front[0], front[1]), arc_min(back[0], back[1])),
                     arc_max(arc_max(front[0], front[1]), arc_max(back[0], back[1])));
    for (uint32_t half = 0; half < 2 && span.first <= span.last; half++) {
        walk->limit = walk->visit(walk->context, 2 * cell + half);
    }
}

static void walk_cells(cell_walk *walk) {
    const arc_stored_geometry *grid = walk->grid;
    const double width = grid->cell_width;
    const double depth = grid->cell_depth;
    fraction_span whole = span_between(walk, (fraction_span){0, 1}, 0, 0, width * grid->columns);
    if (grid->heights) {
        whole = span_between(walk, whole, 2, grid->low.y, grid->high.y);
    }
    cell_run rows = run_of_span(walk, whole, 1, depth, grid->rows);
    for (uint32_t row = rows.first; rows.count--; row += rows.stride) {
        const fraction_span in_row = span_between(walk, whole, 1, row * depth, (row + 1) * depth);
        cell_run columns = run_of_span(walk, in_row, 0, width, grid->columns);
        for (uint32_t column = columns.first; columns.count--; column += columns.stride) {
            const fraction_span in_cell =
                span_between(walk, in_row, 0, column * width, (column + 1) * width);
            if (in_cell.first <= in_cell.last) {
                visit_cell(walk, in_cell, column, row);
            }
        }
    }
}

void arc_geometry_walk(const arc_stored_geometry *geometry, uint32_t node, arc_isa isa,
                       const arc_walk *walk) {
    const dvec from = walk->from;
    const dvec by = dv_sub(walk->to, from);
    if (geometry->nodes) {
        arc_mesh_bvh_walk(geometry, node, isa, walk);
    } else if (geometry->type == ARC_GEOMETRY_TILES) {
        walk_cells(&(cell_walk){geometry,
                                {from.x, from.y, 0},
                                {by.x, by.y, 0},
                                walk->pad,
                                walk->limit,
                                walk->visit,
                                walk->context});
    } else if (geometry->type == ARC_GEOMETRY_HEIGHTFIELD) {
        walk_cells(&(cell_walk){geometry,
                                {from.x, from.z, from.y},
                                {by.x, by.z, by.y},
                                walk->pad,
                                walk->limit,
                                walk->visit,
                                walk->context});
    } else {
        walk->visit(walk->context, 0);
    }
}
