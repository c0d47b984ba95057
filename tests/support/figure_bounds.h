// Bounding boxes for a figure and its parts, so that a test which asks about millions of points
// pays for exact distances only near a surface. They are measured with figures.h alone.
#ifndef TESTS_SUPPORT_FIGURE_BOUNDS_H
#define TESTS_SUPPORT_FIGURE_BOUNDS_H

#include "support/figures.h"

typedef struct test_box {
    double centre[3], half[3];
} test_box;

// The boxes are in the figure's own frame, so they outlast a move.
typedef struct figure_bounds {
    const figure *figure;
    uint32_t dimensions;
    test_box whole, parts[FIGURE_ROOM];
    uint32_t part_numbers[FIGURE_ROOM], part_count; // none if the figure is taken as a whole
    double axes[3][3];                              // the world's, in that frame
} figure_bounds;

// Borrows `f`, which reaches no farther than `size` from its own origin, unless it is a plane.
void bound_figure(const figure *f, uint32_t dimensions, double size, figure_bounds *bounds);

// Call this after the figure's rotation changes.
void turn_bounds(figure_bounds *bounds);

// The least of `reach` and distance_to_figure() for each of the figures. `reach` is not negative.
double distance_up_to(const figure_bounds *bounds, uint32_t count, const double point[3],
                      double reach);

#endif
