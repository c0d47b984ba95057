// Finds a geometry's parts near a segment, and gives each as a convex primitive.
#include "collision/shapes/geometry.h"

bool arc_geometry_primitive(const arc_stored_geometry *geometry, const uint32_t *tiles,
                            uint32_t part, arc_primitive *primitive) {
    if (part >= geometry->part_count) {
        return false;
    }
    const arc_vec3 *points = geometry->points;
    primitive->radius = 0;
    switch (geometry->type) {
    case ARC_GEOMETRY_POLYGON:
        primitive->type = ARC_PRIMITIVE_POLYGON;
        primitive->corners = points;
        primitive->corner_count = geometry->point_count;
        return true;
    case ARC_GEOMETRY_TILES: {
        const uint32_t row = part / geometry->columns;
        primitive->type = ARC_PRIMITIVE_BOX;
        primitive->a = (dvec){geometry->cell_width / 2, geometry->cell_depth / 2, ARC_ENDLESS};
        primitive->b = (dvec){(part % geometry->columns + 0.5) * geometry->cell_width,
                              (row + 0.5) * geometry->cell_depth, 0};
        return tiles[part / 32] >> part % 32 & 1;
    }
    case ARC_GEOMETRY_HEIGHTFIELD: {
        const uint32_t column = part / 2 % geometry->columns;
        const uint32_t row = part / 2 / geometry->columns;
        const uint32_t second = part % 2;
        primitive->type = ARC_PRIMITIVE_TRIANGLE;
        primitive->a = arc_height_corner(geometry, column + second, row + second);
        primitive->b = arc_height_corner(geometry, column + second, row + !second);
        primitive->c = arc_height_corner(geometry, column + !second, row + second);
        return true;
    }
    case ARC_GEOMETRY_MESH: {
        const uint32_t *corners = geometry->indices + 3 * (size_t)part;
        primitive->type = ARC_PRIMITIVE_TRIANGLE;
        primitive->a = dv_widen(points[corners[0]]);
        primitive->b = dv_widen(points[corners[1]]);
        primitive->c = dv_widen(points[corners[2]]);
        return true;
    }
    default:
        primitive->type = ARC_PRIMITIVE_SEGMENT;
        primitive->a = dv_widen(points[part]);
        primitive->b = dv_widen(points[(part + 1) % geometry->point_count]);
        return true;
    }
}

// A thick segment over a grid. Axis 0 runs along its rows, 1 across them, and 2 is height.
typedef struct cell_walk {
    const arc_stored_geometry *grid;
    double from[3], travel[3];
    double pad, limit;
    arc_bvh_visitor *visit;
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

void arc_geometry_walk(const arc_stored_geometry *geometry, dvec from, dvec to, double pad,
                       double limit, arc_bvh_visitor *visit, void *context) {
    const dvec by = dv_sub(to, from);
    if (geometry->type == ARC_GEOMETRY_POLYGON) {
        visit(context, 0);
    } else if (geometry->type == ARC_GEOMETRY_TILES) {
        walk_cells(&(cell_walk){
            geometry, {from.x, from.y, 0}, {by.x, by.y, 0}, pad, limit, visit, context});
    } else if (geometry->type == ARC_GEOMETRY_HEIGHTFIELD) {
        walk_cells(&(cell_walk){
            geometry, {from.x, from.z, from.y}, {by.x, by.z, by.y}, pad, limit, visit, context});
    } else {
        arc_bvh_walk(&geometry->bvh, from, to, pad, limit, visit, context);
    }
}
