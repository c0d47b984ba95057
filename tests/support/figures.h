// Colliders together with their geometry, and distances to them in double that share no code with
// the library.
#ifndef TESTS_SUPPORT_FIGURES_H
#define TESTS_SUPPORT_FIGURES_H

#include "support/colliders.h"

#define FIGURE_ROOM 144

// `geometry` gives the type and the counts. Its arrays are the ones here.
typedef struct figure {
    arc_collider collider;
    arc_geometry geometry;
    arc_vec3 points[FIGURE_ROOM];
    uint32_t indices[3 * FIGURE_ROOM];
    uint8_t cells[FIGURE_ROOM];
    float heights[FIGURE_ROOM];
    uint8_t materials[FIGURE_ROOM];
} figure;

figure empty_figure(arc_geometry_type type);
figure figure_of_points(arc_geometry_type type, const arc_vec3 *points, uint32_t count);

// `picture` has a row after each other, from y 0 up, with '#' for a solid cell.
figure tile_map(uint32_t columns, float side, const char *picture);

// Level ground at y 0, from the origin along +x and +z.
figure level_field(uint32_t columns, uint32_t rows, float side);

// The same surface as a heightfield's, with the same parts.
figure mesh_of_field(const figure *field);

// Adds a box's corners, and its triangles, which face outwards.
void add_block(figure *f, arc_vec3 low, arc_vec3 high);
figure block_between(arc_geometry_type type, arc_vec3 low, arc_vec3 high);

// Any collider but a plane, of about `size`, turned at random, within `spread` of
// the origin.
figure random_figure(uint64_t *seed, uint32_t dimensions, double spread, double size);

// Fills in the collider's `geometry`.
arc_id add_figure(arc_scene *scene, figure *f);

uint32_t part_count(const figure *f);

// Negative inside, and infinite for an empty tile.
double distance_to_part(const figure *f, uint32_t dimensions, uint32_t part, const double point[3]);
double distance_to_figure(const figure *f, uint32_t dimensions, const double point[3]);

#endif
