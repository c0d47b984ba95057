#include "collision/broad_phase/sphere_index.h"

#include "base/assert.h"
#include "base/check.h"

// A row costs more to start than a vector of spheres to test, so cells are tall and narrow. Each
// has about one sphere.
#define CELLS_IN_A_SQUARE 5
#define FAR_AWAY 1e18f

// Room for rounding.
#define PAD_SHARE 1.001f
#define PAD_IN_CELLS 0.01f

ARC_INLINE uint32_t clamped_cell(float place, uint32_t size) {
    return (uint32_t)(int32_t)vf_min_scalar(vf_max_scalar(place, 0), (float)(int32_t)(size - 1));
}

// In cells, along an axis.
ARC_INLINE float pad_of_rod(const arc_sphere_index *index, const arc_rough_rod *rod, int axis) {
    return (rod->radius + index->reach) * index->cells_per_unit[axis] * PAD_SHARE + PAD_IN_CELLS;
}

// The row after the last has one cell, of the large spheres.
ARC_INLINE const uint32_t *starts_of_row(const arc_sphere_index *index, uint32_t row) {
    return index->starts.items + (size_t)row * index->sizes[0];
}

// A test is of one vector of spheres against one rod of a batch, and is named by its first pair.
#define MOST_SPHERE_TESTS 320u

// A rod in units of cells.
typedef struct row_cover {
    uint32_t first_row, last_row;
    float start[2], least, most; // where it starts, and its ends along a row
    float slope;                 // along a row, for each across
    float pad, spread; // about the rod; and about where its line crosses the middle of a row
} row_cover;

ARC_INLINE row_cover cover_of_rod(const arc_sphere_index *index, const arc_rough_rod *rod) {
    row_cover cover;
    float along[2];
    for (int i = 0; i < 2; i++) {
        const float scale = index->cells_per_unit[i];
        cover.start[i] = (rod->from[index->axes[i]] - index->low[i]) * scale;
        along[i] = rod->along[index->axes[i]] * scale;
    }
    cover.pad = pad_of_rod(index, rod, 0);
    const float row_pad = pad_of_rod(index, rod, 1);
    cover.least = cover.start[0] + vf_min_scalar(along[0], 0);
    cover.most = cover.start[0] + vf_max_scalar(along[0], 0);
    cover.first_row =
        clamped_cell(cover.start[1] + vf_min_scalar(along[1], 0) - row_pad, index->sizes[1]);
    cover.last_row =
        clamped_cell(cover.start[1] + vf_max_scalar(along[1], 0) + row_pad, index->sizes[1]);
    const bool is_steep = arc_absf(along[1]) > 1;
    cover.slope = is_steep ? along[0] / along[1] : 0;
    cover.spread = is_steep ? arc_absf(cover.slope) * (row_pad + 0.5f) : FLT_MAX / 2;
    return cover;
}

ARC_INLINE void cover_row(const arc_sphere_index *index, const row_cover *cover, uint32_t row,
                          uint32_t columns[2]) {
    const float middle =
        cover->start[0] + cover->slope * ((float)(int32_t)row + 0.5f - cover->start[1]);
    columns[0] = clamped_cell(vf_max_scalar(middle - cover->spread, cover->least) - cover->pad,
                              index->sizes[0]);
    columns[1] = clamped_cell(vf_min_scalar(middle + cover->spread, cover->most) + cover->pad,
                              index->sizes[0]);
}

#define ARC_KERNEL_FILE "collision/broad_phase/sphere_index_kernel.h"
#include "base/lanes/for_each.h"

arc_status arc_open_sphere_index(arc_sphere_index *index, const arc_allocator *allocator,
                                 uint32_t count) {
    index->spheres.count = 0;
    index->stride = (size_t)count + ARC_MAX_LANES;
    ARC_TRY(ARC_RESERVE(allocator, index->spheres.items, index->spheres.capacity, count));
    ARC_TRY(ARC_RESERVE(allocator, index->columns.items, index->columns.capacity,
                        4 * (uint64_t)index->stride));
    ARC_TRY(ARC_RESERVE(allocator, index->items.items, index->items.capacity,
                        4 * (uint64_t)index->stride));
    return ARC_RESERVE(allocator, index->starts.items, index->starts.capacity,
                       3 * (uint64_t)count + 48);
}

void arc_release_sphere_index(arc_sphere_index *index, const arc_allocator *allocator) {
    arc_release(allocator, index->spheres.items);
    arc_release(allocator, index->columns.items);
    arc_release(allocator, index->items.items);
    arc_release(allocator, index->starts.items);
}

// The cells are at most three times the spheres' number, and 32 more.
static void lay_out_sphere_cells(arc_sphere_index *index) {
    const uint32_t count = index->spheres.count;
    float low[3];
    float high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = high[axis] = count ? index->spheres.items[0].centre[axis] : 0;
    }
    for (uint32_t i = 1; i < count; i++) {
        ARC_UNROLLED for (int axis = 0; axis < 3; axis++) {
            low[axis] = vf_min_scalar(low[axis], index->spheres.items[i].centre[axis]);
            high[axis] = vf_max_scalar(high[axis], index->spheres.items[i].centre[axis]);
        }
    }
    index->is_flat = low[2] == 0 && high[2] == 0;
    uint32_t thinnest = 2;
    for (uint32_t axis = 0; axis < 2; axis++) {
        thinnest = high[axis] - low[axis] < high[thinnest] - low[thinnest] ? axis : thinnest;
    }
    double sides[2];
    for (uint32_t i = 0; i < 2; i++) {
        index->axes[i] = i + (i >= thinnest);
        index->low[i] = low[index->axes[i]];
        sides[i] = (double)high[index->axes[i]] - (double)index->low[i];
    }
    const double cells = (double)count / CELLS_IN_A_SQUARE + 1;
    const double side = arc_max(arc_sqrt(sides[0] * sides[1] / cells),
                                arc_max(sides[0], sides[1]) / arc_min(cells, 1024)) +
                        1e-6;
    for (uint32_t i = 0; i < 2; i++) {
        const double scale = (i ? 1 : CELLS_IN_A_SQUARE) / side;
        index->cells_per_unit[i] = (float)scale;
        index->sizes[i] = (uint32_t)(sides[i] * scale) + 1;
    }
}

void arc_build_sphere_index(arc_sphere_index *index) {
    lay_out_sphere_cells(index);
    const uint32_t count = index->spheres.count;
    const uint32_t cells = index->sizes[0] * index->sizes[1];
    uint32_t *starts = index->starts.items;
    arc_fill_bytes(starts, 0, (cells + 3) * sizeof *starts);
    float reach = 0;
    index->large = (arc_sphere_layers){0};
    for (uint32_t n = 0; n < count; n++) {
        arc_indexed_sphere *sphere = &index->spheres.items[n];
        uint32_t place[2];
        for (int i = 0; i < 2; i++) {
            place[i] = clamped_cell((sphere->centre[index->axes[i]] - index->low[i]) *
                                        index->cells_per_unit[i],
                                    index->sizes[i]);
        }
        const bool is_large = sphere->radius * index->cells_per_unit[1] > 2;
        sphere->cell = is_large ? cells : place[1] * index->sizes[0] + place[0];
        reach = is_large ? reach : vf_max_scalar(reach, sphere->radius);
        index->large.still |= is_large ? sphere->layers.still : 0;
        index->large.moving |= is_large ? sphere->layers.moving : 0;
        starts[sphere->cell + 2]++;
    }
    index->reach = reach;
    for (uint32_t cell = 2; cell < cells + 2; cell++) {
        starts[cell] += starts[cell - 1];
    }
    float *columns = index->columns.items;
    for (uint32_t n = 0; n < count; n++) {
        const arc_indexed_sphere *sphere = &index->spheres.items[n];
        const uint32_t at = starts[sphere->cell + 1]++;
        ARC_UNROLLED for (size_t axis = 0; axis < 3; axis++) {
            columns[axis * index->stride + at] = sphere->centre[axis];
        }
        columns[3 * index->stride + at] = sphere->radius;
        index->items.items[at] = sphere->item;
        index->items.items[index->stride + at] = sphere->layers.still;
        index->items.items[2 * index->stride + at] = sphere->layers.moving;
        index->items.items[3 * index->stride + at] = (uint32_t)(sphere - index->spheres.items);
    }
    for (size_t at = count; at < index->stride; at++) { // spheres that nothing comes near
        for (size_t column = 0; column < 4; column++) {
            columns[column * index->stride + at] = column < 3 ? FAR_AWAY : 0;
            index->items.items[column * index->stride + at] = 0;
        }
    }
}

uint32_t arc_spheres_near_rod(const arc_sphere_index *index, arc_isa isa, const arc_rough_rod *rod,
                              arc_sphere_layers layers, uint32_t *found) {
    static uint32_t (*const kernels[ARC_ISA_COUNT])(const arc_sphere_index *, const arc_rough_rod *,
                                                    arc_sphere_layers, uint32_t *) =
        ARC_KERNEL_TABLE(search_sphere_rows);
    return kernels[isa](index, rod, layers, found);
}

void arc_pair_rods_with_spheres(const arc_sphere_index *index, arc_isa isa,
                                const arc_rod_batch *rods, arc_sphere_layers layers,
                                arc_rod_pairs *pairs) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_sphere_index *, const arc_rod_batch *,
                                                arc_sphere_layers, arc_rod_pairs *) =
        ARC_KERNEL_TABLE(pair_rods);
    kernels[isa](index, rods, layers, pairs);
}

arc_status arc_index_bodies(arc_sphere_index *index, const arc_scene *scene,
                            arc_sphere_layers layers) {
    ARC_TRY(arc_open_sphere_index(index, &scene->allocator, scene->body_count));
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        const arc_body *body = &scene->bodies[slot];
        if (body->id && arc_is_on_sphere_layers(body, layers) && body->shape != ARC_SHAPE_PLANE) {
            const arc_vec3 end = body->position;
            const arc_vec3 start = body->moving ? body->start.position : end;
            const arc_vec3 half = {(end.x - start.x) / 2, (end.y - start.y) / 2,
                                   (end.z - start.z) / 2};
            const float travel =
                vf_sqrt_scalar(half.x * half.x + half.y * half.y + half.z * half.z);
            arc_index_sphere(index, (arc_vec3){end.x - half.x, end.y - half.y, end.z - half.z},
                             body->extent + travel, slot,
                             (arc_sphere_layers){(uint32_t)!body->moving << body->layer,
                                                 (uint32_t)body->moving << body->layer});
            arc_indexed_sphere *added = &index->spheres.items[index->spheres.count - 1];
            added->key = arc_collider_key(body->id);
            added->core =
                body->shape == ARC_SHAPE_SPHERE ? 2 * body->radius - added->radius : -FAR_AWAY;
        }
    }
    arc_build_sphere_index(index);
    return ARC_OK;
}

typedef struct slot_listing {
    uint32_t *slots;
    uint32_t count;
} slot_listing;

static double list_visited_slot(void *context, uint32_t slot) {
    slot_listing *listing = context;
    listing->slots[listing->count++] = slot;
    return 1;
}

bool arc_nears_bounds_of(const arc_scene *scene, const arc_body *body, dvec from, dvec to,
                         double pad) {
    uint32_t slot;
    slot_listing listing = {&slot, 0};
    arc_node leaf = {arc_bounds_of_body(scene->dimensions, body), {0, ARC_NO_NODE}, ARC_NO_NODE, 1};
    arc_bvh_walk(&(arc_bvh){.nodes = &leaf},
                 &(arc_walk){from, to, pad, 1, list_visited_slot, &listing});
    return listing.count;
}

// A leaf has room to spare, which depends on the collider's past. Whoever gets the list widens the
// rod by each collider's motion, so one that is listed needlessly could change a result.
static void list_walked_bodies(const arc_scene *scene, const arc_walk *walk) {
    slot_listing *listing = walk->context;
    arc_bvh_walk(&scene->bvh, walk);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < listing->count; i++) {
        const uint32_t slot = listing->slots[kept] = listing->slots[i];
        kept += arc_nears_bounds_of(scene, &scene->bodies[slot], walk->from, walk->to, walk->pad);
    }
    listing->count = kept;
}

uint32_t arc_bodies_near_rod(const arc_sphere_index *index, const arc_scene *scene,
                             const arc_rough_rod *rod, arc_sphere_layers layers, uint32_t *found) {
    slot_listing listing = {
        found, index ? arc_spheres_near_rod(index, scene->isa, rod, layers, found) : 0};
    if (!index) {
        const dvec from = {rod->from[0], rod->from[1], rod->from[2]};
        const dvec to = dv_add(from, (dvec){rod->along[0], rod->along[1], rod->along[2]});
        list_walked_bodies(scene,
                           &(arc_walk){from, to, rod->radius, 1, list_visited_slot, &listing});
    }
    for (uint32_t i = 0; i < scene->planes.count; i++) {
        found[listing.count++] = scene->planes.slots[i];
    }
    return listing.count;
}
