#include "support/figure_bounds.h"

#define WHOLE_FIGURE UINT32_MAX

// As multiples of a figure's size. The sphere about a far point that just touches the figure is
// flat to within 1 / (2 FAR_AWAY) across it, which the margin covers.
#define FAR_AWAY 1e6
#define MARGIN 1e-5

// The box of an empty tile has a negative size.
static test_box measure_box(const figure *f, uint32_t dimensions, uint32_t part, double size) {
    test_box box = {{0, 0, 0}, {INFINITY, INFINITY, INFINITY}};
    for (uint32_t axis = 0; axis < dimensions && f->collider.shape != ARC_SHAPE_PLANE; axis++) {
        double extents[2];
        for (int side = 0; side < 2; side++) {
            double point[3] = {0, 0, 0};
            point[axis] = (side ? FAR_AWAY : -FAR_AWAY) * size;
            extents[side] = FAR_AWAY * size - (part == WHOLE_FIGURE
                                                   ? distance_to_figure(f, dimensions, point)
                                                   : distance_to_part(f, dimensions, part, point));
            assert_true(extents[side] <= size);
        }
        box.centre[axis] = isinf(extents[0]) ? 0 : (extents[1] - extents[0]) / 2;
        box.half[axis] = (extents[1] + extents[0]) / 2 + MARGIN * size;
    }
    return box;
}

void bound_figure(const figure *f, uint32_t dimensions, double size, figure_bounds *bounds) {
    figure at_origin = *f;
    at_origin.collider.position = V(0, 0, 0);
    at_origin.collider.rotation = NO_TURN;
    *bounds = (figure_bounds){.figure = f,
                              .dimensions = dimensions,
                              .whole = measure_box(&at_origin, dimensions, WHOLE_FIGURE, size)};

    // A point deep in a solid mesh is near none of its parts.
    const bool has_parts = part_count(f) > 1 && f->geometry.type != ARC_GEOMETRY_SOLID_MESH;
    for (uint32_t part = 0; has_parts && part < part_count(f); part++) {
        const test_box box = measure_box(&at_origin, dimensions, part, size);
        if (box.half[0] > 0) {
            bounds->parts[bounds->part_count] = box;
            bounds->part_numbers[bounds->part_count++] = part;
        }
    }
    turn_bounds(bounds);
}

void turn_bounds(figure_bounds *bounds) {
    const arc_collider turned = {.rotation = bounds->figure->collider.rotation};
    for (int axis = 0; axis < 3; axis++) {
        to_collider_frame(&turned, bounds->dimensions, (double[]){axis == 0, axis == 1, axis == 2},
                          bounds->axes[axis]);
    }
}

static bool is_beyond(const test_box *box, const double point[3], double reach) {
    const int sides = (fabs(point[0] - box->centre[0]) > box->half[0] + reach) +
                      (fabs(point[1] - box->centre[1]) > box->half[1] + reach) +
                      (fabs(point[2] - box->centre[2]) > box->half[2] + reach);
    return sides > 0;
}

static double distance_to_near_parts(const figure_bounds *bounds, const double point[3],
                                     const double local[3], double reach) {
    if (bounds->part_count == 0) {
        return distance_to_figure(bounds->figure, bounds->dimensions, point);
    }
    double least = reach;
    for (uint32_t i = 0; i < bounds->part_count; i++) {
        if (!is_beyond(&bounds->parts[i], local, reach)) {
            least = fmin(least, distance_to_part(bounds->figure, bounds->dimensions,
                                                 bounds->part_numbers[i], point));
        }
    }
    return least;
}

double distance_up_to(const figure_bounds *bounds, uint32_t count, const double point[3],
                      double reach) {
    double least = reach;
    for (const figure_bounds *b = bounds; b < bounds + count; b++) {
        const arc_vec3 origin = b->figure->collider.position;
        double local[3];
        for (int axis = 0; axis < 3; axis++) {
            local[axis] = b->axes[0][axis] * (point[0] - origin.x) +
                          b->axes[1][axis] * (point[1] - origin.y) +
                          b->axes[2][axis] * (point[2] - origin.z);
        }
        if (!is_beyond(&b->whole, local, reach)) {
            least = fmin(least, distance_to_near_parts(b, point, local, reach));
        }
    }
    return least;
}
