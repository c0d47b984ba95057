#include "collision/broad_phase/grid_stamp.h"

#include "base/check.h"

#define REMEMBERED_LINKS 16u

arc_status arc_grid_reserve_proxies(arc_grid *grid, const arc_allocator *allocator,
                                    uint64_t count) {
    ARC_TRY(ARC_RESERVE(allocator, grid->proxies, grid->proxy_capacity, count));
    return ARC_RESERVE(allocator, grid->spheres, grid->sphere_capacity, count);
}

double arc_cells_under_proxy(const arc_grid *grid, const arc_proxy *proxy, uint32_t dimensions) {
    const double per_unit = grid->cells.per_unit;
    double cells = 1;
    double furthest = 0;
    for (uint32_t axis = 0; axis < 3 && axis < dimensions; axis++) {
        const double half = (double)proxy->half[axis] + grid->reach;
        cells *= 2 * half * per_unit + 1;
        furthest = arc_max(furthest, arc_abs(proxy->centre[axis]) + half);
    }
    return furthest * per_unit < 0x1p21 ? cells : DBL_MAX;
}

arc_status arc_grid_add_unbounded(arc_grid *grid, const arc_scene *scene, uint32_t number) {
    const bool is_giant = !grid->proxies[number].is_plane;
    if (is_giant && grid->extent.giants == ARC_MAX_GIANTS) {
        return ARC_FULL;
    }
    ARC_TRY(ARC_RESERVE(&scene->allocator, grid->unbounded, grid->unbounded_capacity,
                        grid->extent.unbounded + 1));
    grid->unbounded[grid->extent.unbounded++] = number;
    grid->extent.giants += is_giant;
    return ARC_OK;
}

// The cells that a proxy may cover along one axis.
typedef struct cell_span {
    uint32_t first, count;
    double offset; // of the first one's centre from the proxy's
    double side;   // 0 for z in 2D
} cell_span;

ARC_INLINE cell_span span_of_proxy(arc_grid *grid, const arc_proxy *proxy, double side, int axis) {
    const double centre = proxy->centre[axis];
    const double half = (double)proxy->half[axis] + grid->reach;
    const float low = (float)(centre - half);
    const float high = (float)(centre + half);
    arc_aabb *bounds = &grid->extent.bounds;
    bounds->min[axis] = low < bounds->min[axis] ? low : bounds->min[axis];
    bounds->max[axis] = high > bounds->max[axis] ? high : bounds->max[axis];

    const uint32_t first = arc_cell_of(&grid->cells, low);
    const double number = (double)first - (double)arc_cell_of(&grid->cells, 0);
    return (cell_span){first, arc_cell_of(&grid->cells, high) - first + 1, number * side - centre,
                       side};
}

// The square of the distance from the proxy's centre to a cell, along one axis.
ARC_INLINE double square_to_cell(const cell_span *span, double offset) {
    const double distance = arc_max(arc_abs(offset) - span->side / 2, 0);
    return distance * distance;
}

typedef struct stamping {
    arc_grid *grid;
    uint32_t proxy;
    bool undoable;
    uint32_t made[REMEMBERED_LINKS]; // links made for this proxy, by the list that they extend
} stamping;

// The list with this proxy put first, unless it is first already.
static uint32_t extend_list(stamping *stamp, uint32_t head) {
    arc_grid *grid = stamp->grid;
    if (stamp->proxy == (head < ARC_LINKED ? head : grid->links[head - ARC_LINKED].proxy)) {
        return head;
    }
    grid->unshared_links++;
    uint32_t *made = &stamp->made[head % REMEMBERED_LINKS];
    if (!*made || grid->links[*made - ARC_LINKED].rest != head) {
        grid->links[grid->extent.links] = (arc_link){stamp->proxy, head};
        *made = ARC_LINKED + grid->extent.links++;
    }
    return *made;
}

// Stamps `count` cells along x.
ARC_INLINE void stamp_row(stamping *stamp, uint32_t first, uint32_t count) {
    arc_grid *grid = stamp->grid;
    const uint32_t mask = grid->cells.bucket_mask;
    const uint32_t run_bits = grid->run_bits;
    const uint32_t proxy = stamp->proxy;
    uint32_t *heads = grid->heads;
    uint32_t *occupied = grid->occupied;
    arc_bucket_undo *undo = stamp->undoable ? grid->undo + grid->undo_count : NULL;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t bucket = (first + i) & mask;
        const uint32_t head = heads[bucket >> run_bits];
        if (undo) {
            const uint32_t was_occupied = occupied[bucket / 32] >> bucket % 32 & 1;
            undo[i] = (arc_bucket_undo){bucket + was_occupied * ARC_WAS_OCCUPIED, head};
        }

        // One test for an empty cell and one that has this already, since they come mixed.
        const bool has_others = (head == ARC_NO_LIST ? proxy : head) != proxy;
        heads[bucket >> run_bits] = has_others ? extend_list(stamp, head) : proxy;
        occupied[bucket / 32] |= 1u << bucket % 32;
    }
    grid->undo_count += undo ? count : 0;
}

static arc_status reserve_for_cells(arc_grid *grid, const arc_allocator *allocator, uint64_t cells,
                                    bool undoable) {
    ARC_TRY(ARC_RESERVE(allocator, grid->links, grid->link_capacity, grid->extent.links + cells));
    return undoable
               ? ARC_RESERVE(allocator, grid->undo, grid->undo_capacity, grid->undo_count + cells)
               : ARC_OK;
}

arc_status arc_grid_stamp(arc_grid *grid, const arc_scene *scene, const arc_proxy *proxy,
                          uint32_t number, bool undoable) {
    const double side = 1 / (double)grid->cells.per_unit;
    const cell_span x = span_of_proxy(grid, proxy, side, 0);
    const cell_span y = span_of_proxy(grid, proxy, side, 1);
    const cell_span z =
        scene->dimensions == 3 ? span_of_proxy(grid, proxy, side, 2) : (cell_span){.count = 1};

    for (uint32_t j = 0; !ARC_SMALL_MODULE && j < y.count && j < 8; j++) {
        const uint32_t bucket = arc_bucket_of(&grid->cells, x.first + 1, y.first + j, z.first);
        arc_prefetch(arc_head_of(grid, bucket));
    }

    // A cell is stamped if it comes within reach of both the sphere and the slab.
    const double radius = (double)proxy->radius + grid->reach;
    const dvec normal = {proxy->normal[0], proxy->normal[1], proxy->normal[2]};
    const double slack = grid->reach + dv_dot(dv_abs(normal), (dvec){x.side, y.side, z.side}) / 2;
    const double low = (double)proxy->low - slack;
    const double high = (double)proxy->high + slack;

    // Along x the slab is given as a run too, unless it lies too nearly that way.
    const double per_cell = grid->cells.per_unit;
    const bool crosses = arc_abs(normal.x) > 1e-6;
    const double per_height = crosses ? 1 / normal.x : 0;
    const double tilt = crosses ? 0 : 1e-6 * ((double)proxy->half[0] + grid->reach + x.side);

    stamping stamp = {.grid = grid, .proxy = number, .undoable = undoable};
    for (uint32_t k = 0; k < z.count; k++) {
        ARC_TRY(reserve_for_cells(grid, &scene->allocator, (uint64_t)x.count * y.count, undoable));
        for (uint32_t j = 0; j < y.count; j++) {
            const double dy = y.offset + j * y.side;
            const double dz = z.offset + k * z.side;
            const double room = radius * radius - square_to_cell(&y, dy) - square_to_cell(&z, dz);
            const double height = normal.y * dy + normal.z * dz;
            if (room < 0 || (!crosses && (height < low - tilt || height > high + tilt))) {
                continue;
            }
            double to = arc_sqrt(room) + x.side / 2;
            double from = -to;
            if (crosses) {
                const double at_low = (low - height) * per_height;
                const double at_high = (high - height) * per_height;
                from = arc_max(from, arc_min(at_low, at_high));
                to = arc_min(to, arc_max(at_low, at_high));
            }
            const uint32_t first =
                (uint32_t)arc_clamp((from - x.offset) * per_cell + 0.999, 0, x.count);
            const uint32_t end =
                (uint32_t)arc_clamp((to - x.offset) * per_cell + 1.001, first, x.count);
            stamp_row(&stamp,
                      arc_bucket_of(&grid->cells, x.first + first, y.first + j, z.first + k),
                      end - first);
        }
    }
    grid->work += (double)x.count * y.count * z.count;
    return ARC_OK;
}

void arc_grid_pack_lists(arc_grid *grid, uint32_t first, uint32_t count) {
    arc_link *links = grid->links;
    uint32_t last_list = ARC_NO_LIST;
    uint32_t last_copy = ARC_NO_LIST;
    for (uint32_t word = first / 32; word < (first + count) / 32; word++) {
        ARC_EACH_ONE (bit, grid->occupied[word]) {
            uint32_t *head = arc_head_of(grid, word * 32 + (uint32_t)bit);
            if (*head == last_copy || *head < ARC_LINKED ||
                links[*head - ARC_LINKED].rest < ARC_LINKED) {
                continue;
            }
            if (*head != last_list) {
                last_list = *head;
                last_copy = ARC_LINKED + grid->extent.links;
                for (uint32_t list = *head; list >= ARC_LINKED;) {
                    const arc_link link = links[list - ARC_LINKED];
                    const uint32_t number = grid->extent.links++;
                    list = link.rest;
                    links[number] =
                        (arc_link){link.proxy, list < ARC_LINKED ? list : ARC_LINKED + number + 1};
                }
            }
            *head = last_copy;
        }
    }
}

void arc_grid_undo_stamps(arc_grid *grid) {
    while (grid->undo_count) {
        const arc_bucket_undo cell = grid->undo[--grid->undo_count];
        const uint32_t bucket = cell.bucket % ARC_WAS_OCCUPIED;
        *arc_head_of(grid, bucket) = cell.head;
        grid->occupied[bucket / 32] &= ~((uint32_t)(cell.bucket < ARC_WAS_OCCUPIED) << bucket % 32);
    }
    grid->extent = grid->settled_extent;
}

void arc_grid_release(arc_grid *grid, const arc_allocator *allocator) {
    void *const tables[] = {grid->occupied,  grid->heads,      grid->links,
                            grid->unbounded, grid->proxies,    grid->spheres,
                            grid->undo,      grid->fat_bounds, grid->ceilings};
    for (size_t i = 0; i < ARC_COUNT_OF(tables); i++) {
        arc_release(allocator, tables[i]);
    }
}
