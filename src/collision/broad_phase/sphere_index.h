// A grid of bounding spheres that is built afresh for many searches by rods. It is flat, across the
// two widest axes, and the spheres are sorted by cell, so that a stretch of a row is tested in
// lanes.
#ifndef ARC_COLLISION_SPHERE_INDEX_H
#define ARC_COLLISION_SPHERE_INDEX_H

#include "collision/broad_phase/rod_lanes.h"

// A sphere is found by a search with which it shares a bit, in either.
typedef struct arc_sphere_layers {
    uint32_t still, moving;
} arc_sphere_layers;

ARC_INLINE bool arc_share_layers(arc_sphere_layers a, arc_sphere_layers b) {
    return (a.still & b.still) | (a.moving & b.moving);
}

ARC_INLINE bool arc_is_on_sphere_layers(const arc_body *body, arc_sphere_layers layers) {
    return arc_is_on(body, body->moving ? layers.moving : layers.still);
}

typedef struct arc_indexed_sphere {
    float centre[3], radius;
    uint32_t item, cell;
    arc_sphere_layers layers;
    uint32_t key; // of a collider
    float core;   // the radius of a sphere about the same centre that it always holds; may be far
                  // below 0
} arc_indexed_sphere;

typedef struct arc_sphere_index {
    ARC_ARRAY_OF(arc_indexed_sphere) spheres; // as they were added
    ARC_ARRAY_OF(float) columns;              // x, y, z and radius, `stride` apart
    ARC_ARRAY_OF(uint32_t) items;             // then both layers, and places in `spheres`
    ARC_ARRAY_OF(uint32_t) starts;            // of each cell by rows, of the large, and the end
    arc_sphere_layers large;                  // of those that are too large for a cell
    bool is_flat;                             // every z is 0, so searches leave z out
    size_t stride;
    uint32_t axes[2], sizes[2]; // along a row, and across the rows
    float low[2], cells_per_unit[2];
    float reach; // the greatest radius in a cell
} arc_sphere_index;

// Empties it, and makes room for `count` spheres.
arc_status arc_open_sphere_index(arc_sphere_index *index, const arc_allocator *allocator,
                                 uint32_t count);
void arc_release_sphere_index(arc_sphere_index *index, const arc_allocator *allocator);

ARC_INLINE void arc_index_sphere(arc_sphere_index *index, arc_vec3 centre, float radius,
                                 uint32_t item, arc_sphere_layers layers) {
    const float far = radius + arc_absf(centre.x) + arc_absf(centre.y) + arc_absf(centre.z);
    index->spheres.items[index->spheres.count++] =
        (arc_indexed_sphere){{centre.x, centre.y, centre.z},
                             vf_min_scalar(radius + far * (float)ARC_CULL_MARGIN, 1e17f),
                             item,
                             0,
                             layers,
                             0,
                             0};
}

void arc_build_sphere_index(arc_sphere_index *index);

// Lists the items whose spheres the rod may touch, by cell on any isa, and returns their number.
// `found` has room for them all, and a vector more.
uint32_t arc_spheres_near_rod(const arc_sphere_index *index, arc_isa isa, const arc_rough_rod *rod,
                              arc_sphere_layers layers, uint32_t *found);

#define ARC_RODS_IN_BATCH 32u
#define ARC_MOST_ROD_PAIRS 384u

// Rough rods in columns. Lanes past the `count` hold finite numbers.
typedef struct arc_rod_batch {
    float from[3][ARC_RODS_IN_BATCH], along[3][ARC_RODS_IN_BATCH];
    float per_square[ARC_RODS_IN_BATCH], radius[ARC_RODS_IN_BATCH];
    uint32_t count, axes; // with 2, the columns for z are not used
} arc_rod_batch;

ARC_INLINE arc_rough_rod arc_rod_of_batch(const arc_rod_batch *rods, size_t i, uint32_t axes) {
    return (arc_rough_rod){
        {rods->from[0][i], rods->from[1][i], axes == 3 ? rods->from[2][i] : 0},
        {rods->along[0][i], rods->along[1][i], axes == 3 ? rods->along[2][i] : 0},
        rods->per_square[i],
        rods->radius[i]};
}

typedef struct arc_rod_pairs {
    uint32_t count;
    uint32_t skipped; // a bit for each rod that covers too much, whose pairs are not all here

    // A sphere's place in the columns times ARC_RODS_IN_BATCH, plus a rod's number.
    uint32_t items[ARC_MOST_ROD_PAIRS + ARC_MAX_LANES];
} arc_rod_pairs;

// The same for a batch of short rods, in passes that hardly branch. A pair may come twice, or be
// with a small sphere on other layers.
void arc_pair_rods_with_spheres(const arc_sphere_index *index, arc_isa isa,
                                const arc_rod_batch *rods, arc_sphere_layers layers,
                                arc_rod_pairs *pairs);

// The first builds one of the scene's colliders on `layers`, wherever they are in the step. The
// second lists slots as above, from that index, or with null, on any layer from the scene's BVH.
arc_status arc_index_bodies(arc_sphere_index *index, const arc_scene *scene,
                            arc_sphere_layers layers);
uint32_t arc_bodies_near_rod(const arc_sphere_index *index, const arc_scene *scene,
                             const arc_rough_rod *rod, arc_sphere_layers layers, uint32_t *found);

// Whether a segment comes within `pad` of the box that holds a body, which is no plane, in the
// step. With no index, only such bodies are listed.
bool arc_nears_bounds_of(const arc_scene *scene, const arc_body *body, dvec from, dvec to,
                         double pad);

#endif
