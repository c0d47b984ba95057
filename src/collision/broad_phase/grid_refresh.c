// Keeps a grid up to date between builds. A collider that came or moved is stamped over the settled
// ones, and if it is moving, with fat bounds that hold some more steps like the last. It is stamped
// again only when it leaves those. Once old stamps have piled up, all are taken back and made
// afresh.
#include "base/check.h"
#include "base/float_mode.h"
#include "collision/broad_phase/culling.h"
#include "collision/broad_phase/grid_stamp.h"

// Fat bounds hold up to three cells of travel, in this many steps. Most take the most, so they run
// out together and the crowd is stamped afresh just once for each.
#define FEWEST_FAT_STEPS 4
#define MOST_FAT_STEPS 36

// Each of these takes about as long as this many cells: a stamp, besides its own; and a segment's
// walk of the BVH.
#define CELLS_PER_STAMP 20
#define CELLS_PER_WALK 40

static void fatten(const arc_proxy *proxy, const arc_body *body, double side, arc_proxy *fat) {
    const dvec travel = arc_body_travel(body);
    const double length = dv_length(travel);
    const double steps =
        length > side ? 0
                      : arc_clamp(3 * side / (length + 1e-30), FEWEST_FAT_STEPS, MOST_FAT_STEPS);
    const double ahead[3] = {travel.x * steps / 2, travel.y * steps / 2, travel.z * steps / 2};
    const double slack = side / 16 + arc_body_magnitude(body) * ARC_CULL_MARGIN;
    *fat = (arc_proxy){.radius = (float)((double)proxy->radius + length * steps / 2 + slack)};
    for (int axis = 0; axis < 3; axis++) {
        fat->centre[axis] = (float)((double)proxy->centre[axis] + ahead[axis]);
        fat->half[axis] = (float)((double)proxy->half[axis] + arc_abs(ahead[axis]) + slack);
    }
}

// The slack of fat bounds covers the rounding here.
ARC_INLINE bool is_within_fat_bounds(const arc_proxy *proxy, const arc_fat_bounds *fat) {
    const float room = fat->radius - proxy->radius;
    float square = 0;
    ARC_EACH_AXIS (axis, 3) {
        const float offset = arc_absf(proxy->centre[axis] - fat->centre[axis]);
        if (offset + proxy->half[axis] > fat->half[axis]) {
            return false;
        }
        square += offset * offset;
    }
    return square <= room * arc_absf(room);
}

#define ARC_KERNEL_FILE "collision/broad_phase/grid_refresh_kernel.h"
#include "base/lanes/for_each.h"

static bool is_unbounded(const arc_grid *grid, uint32_t number) {
    for (uint32_t i = 0; i < grid->settled_extent.unbounded; i++) {
        if (grid->unbounded[i] == number) {
            return true;
        }
    }
    return false;
}

typedef struct refresh_budget {
    double most_work; // that the grid's may come to
    double giant;     // one that covers more cells is cheaper to test against every segment
} refresh_budget;

static arc_status stamp_unsettled(arc_grid *grid, const arc_scene *scene, uint32_t slot,
                                  arc_fat_bounds *fat, const refresh_budget *budget) {
    const arc_body *body = &scene->bodies[slot];
    const uint32_t number = grid->first_body + slot;
    arc_proxy stamped = grid->proxies[number];
    if (grid->has_cells && !stamped.is_plane) {
        if (body->moving) {
            fatten(&grid->proxies[number], body, 1 / (double)grid->cells.per_unit, &stamped);
        }
        const double cells = arc_cells_under_proxy(grid, &stamped, scene->dimensions);
        const bool is_giant = cells > budget->giant && grid->extent.giants < ARC_MAX_GIANTS / 2;
        if (cells <= budget->most_work - grid->work && !is_giant) {
            arc_copy_bytes(fat, &stamped, offsetof(arc_fat_bounds, extent));
            fat->radius = body->moving ? fat->radius : -1; // a still one was stamped with its slab
            grid->work += CELLS_PER_STAMP;
            return arc_grid_stamp(grid, scene, &stamped, number, true);
        }
    }
    *fat = (arc_fat_bounds){.radius = FLT_MAX, .half = {FLT_MAX, FLT_MAX, FLT_MAX}};
    return is_unbounded(grid, number) ? ARC_OK : arc_grid_add_unbounded(grid, scene, number);
}

static arc_status make_room_for_slots(arc_grid *grid, const arc_scene *scene) {
    const uint32_t count = grid->first_body + scene->slot_count;
    ARC_TRY(arc_grid_reserve_proxies(grid, &scene->allocator, count));
    for (; grid->proxy_count < count; grid->proxy_count++) {
        grid->proxies[grid->proxy_count] = (arc_proxy){0};
        arc_grid_copy_sphere(grid, grid->proxy_count);
    }
    return ARC_RESERVE(&scene->allocator, grid->fat_bounds, grid->fat_capacity,
                       scene->unsettled.count);
}

// The unsettled collider of that `index`.
static arc_status refresh_collider(arc_grid *grid, arc_scene *scene, uint32_t index,
                                   const refresh_budget *budget) {
    const uint32_t slot = scene->unsettled.slots[index];
    arc_body *body = &scene->bodies[slot];
    arc_fat_bounds *fat = &grid->fat_bounds[index];
    if (index >= grid->fat_count) {
        *fat = (arc_fat_bounds){.radius = -1};
    } else if (!(body->dirty & (ARC_DIRTY_PROXY | ARC_DIRTY_SHIFTED))) {
        return ARC_OK;
    }
    body->dirty &= (uint8_t)~(ARC_DIRTY_PROXY | ARC_DIRTY_SHIFTED);
    arc_proxy *proxy = &grid->proxies[grid->first_body + slot];
    arc_proxy_of_body(body, scene->dimensions, proxy);
    arc_grid_copy_sphere(grid, grid->first_body + slot);
    if (body->id && !is_within_fat_bounds(proxy, fat)) {
        ARC_TRY(stamp_unsettled(grid, scene, slot, fat, budget));
    }

    // follow_spheres keeps up only the packed sphere, so the box must cull nothing.
    fat->extent = (float)ARC_ENDLESS;
    if (!ARC_SMALL_MODULE && arc_has_round_proxy(body) && fat->radius >= 0 &&
        fat->radius < FLT_MAX) {
        fat->extent = body->extent;
        proxy->half[0] = proxy->half[1] = proxy->half[2] = (float)ARC_ENDLESS;
    }
    return ARC_OK;
}

static arc_status refresh_unsettled(arc_grid *grid, arc_scene *scene, double segments) {
    static uint32_t (*const followers[ARC_ISA_COUNT])(arc_grid *, const arc_scene *, uint32_t) =
        ARC_KERNEL_TABLE(follow_spheres);
    ARC_TRY(make_room_for_slots(grid, scene));
    const double work_before = grid->work;
    const refresh_budget budget = {work_before + CELLS_PER_WALK * (segments + 32),
                                   segments / 2 + 256};
    double still_work = 0;
    uint32_t movers = scene->unsettled.count;
    grid->has_whole_geometry = false;
    for (uint32_t first = 0; first < scene->unsettled.count; first += 32) {
        const uint32_t left = scene->unsettled.count - first;
        const uint32_t followed = !ARC_SMALL_MODULE && first + 32 <= grid->fat_count
                                      ? followers[scene->isa](grid, scene, first)
                                      : 0;
        ARC_EACH_ONE (i, ~followed & (left < 32 ? (1u << left) - 1 : UINT32_MAX)) {
            const arc_body *body = &scene->bodies[scene->unsettled.slots[first + i]];
            const double work = grid->work;
            ARC_TRY(refresh_collider(grid, scene, first + (uint32_t)i, &budget));
            movers -= !body->moving;
            still_work += body->moving ? 0 : grid->work - work;
            grid->has_whole_geometry |= !body->moving && !body->was_moving && arc_has_parts(body);
        }
    }
    grid->fat_count = scene->unsettled.count;

    // A build settles the still ones, and sizes the cells for as many movers as there are now.
    const bool many_more = movers > grid->movers_at_build + grid->movers_at_build / 2 + 4;
    grid->avoidable_work = many_more ? grid->work - work_before : still_work;
    return ARC_OK;
}

void arc_grid_refresh(arc_grid *grid, arc_scene *scene, double segments) {
    grid->avoidable_work = 0;
    if (grid->overwhelmed || grid->revision == scene->revision) {
        return;
    }
    const bool afresh = grid->undo_count == 0 || grid->undo_count > grid->fresh_undo_count * 5 / 4;
    if (afresh) {
        arc_grid_undo_stamps(grid);
        grid->fat_count = 0;
    }
    grid->overwhelmed = refresh_unsettled(grid, scene, segments) != ARC_OK;
    grid->fresh_undo_count = afresh ? grid->undo_count : grid->fresh_undo_count;
    grid->revision = scene->revision;
}
