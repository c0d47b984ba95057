// A geometry as the scene stores it, and the convex primitives that it is made of.
#ifndef ARC_COLLISION_GEOMETRY_H
#define ARC_COLLISION_GEOMETRY_H

#include "arcshot/geometry.h"
#include "collision/broad_phase/bvh.h"
#include "collision/shapes/primitive.h"

typedef struct arc_stored_geometry {
    arc_id name;
    arc_geometry_type type;
    uint32_t part_count;
    dvec low, high; // its bounds

    arc_vec3 *points;
    uint32_t point_count;
    uint32_t *indices;
    arc_bvh bvh; // of a chain's edges or a mesh's triangles

    uint32_t columns, rows; // of cells, which for a heightfield is one less than of heights
    double cell_width, cell_depth;
    uint32_t *tiles; // what each collider's own start as
    float *heights;
} arc_stored_geometry;

// Null if the scene has none of that name.
const arc_stored_geometry *arc_scene_find_geometry(const arc_scene *scene, arc_id name);

void arc_geometry_release(arc_stored_geometry *geometry, const arc_allocator *allocator);

// The size of a body's own tiles; 0 unless its geometry is a tile map.
ARC_INLINE uint32_t arc_tile_words(const arc_stored_geometry *geometry) {
    return geometry && geometry->type == ARC_GEOMETRY_TILES ? (geometry->part_count + 31) / 32 : 0;
}

ARC_INLINE bool arc_body_has_cell(const arc_body *body, const arc_tile *tile) {
    return body->tiles && tile->column < body->geometry->columns &&
           tile->row < body->geometry->rows;
}

ARC_INLINE dvec arc_height_corner(const arc_stored_geometry *field, uint32_t column, uint32_t row) {
    return (dvec){column * field->cell_width,
                  field->heights[column + (size_t)row * (field->columns + 1)],
                  row * field->cell_depth};
}

// False if there is no such part, or it is an empty tile. `tiles` are the body's own.
bool arc_geometry_primitive(const arc_stored_geometry *geometry, const uint32_t *tiles,
                            uint32_t part, arc_primitive *primitive);

// As arc_bvh_walk, over the parts.
void arc_geometry_walk(const arc_stored_geometry *geometry, dvec from, dvec to, double pad,
                       double limit, arc_bvh_visitor *visit, void *context);

#endif
