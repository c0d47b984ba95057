// Keeps a grid up to date between builds. A collider that came or moved is stamped over the settled
// ones, and if it is moving, with room for some more steps like the last. It is stamped again only
// when it leaves that cover. Once the old stamps have piled up, all are taken back and made afresh.
#include "base/check.h"
#include "collision/broad_phase/grid_proxies.h"
#include "collision/broad_phase/grid_stamp.h"

#define STEPS_COVERED 4

// In slot 0, and with a generation that no id has.
#define ARC_NO_COLLIDER ((arc_id)1 << 63)

// A proxy is made again for each refresh, which takes about as long as this many cells.
#define CELLS_PER_PROXY 10

static arc_proxy cover_for(const arc_proxy *proxy, const arc_body *body, double side) {
    const dvec travel = dv_sub(dv_widen(body->position), dv_widen(body->start.position));
    const double length = dv_length(travel);
    if (length == 0 || length > side) {
        return *proxy;
    }
    const double ahead[3] = {travel.x * STEPS_COVERED / 2, travel.y * STEPS_COVERED / 2,
                             travel.z * STEPS_COVERED / 2};
    const double slack = side / 16 + arc_body_magnitude(body) * ARC_CULL_MARGIN;
    arc_proxy cover = {.radius =
                           (float)((double)proxy->radius + length * STEPS_COVERED / 2 + slack)};
    for (int axis = 0; axis < 3; axis++) {
        cover.centre[axis] = (float)((double)proxy->centre[axis] + ahead[axis]);
        cover.half[axis] = (float)((double)proxy->half[axis] + arc_abs(ahead[axis]) + slack);
    }
    return cover;
}

static bool is_covered(const arc_proxy *proxy, const arc_proxy *cover) {
    const dvec offset = dv_abs(dv_sub(arc_widen_row(proxy->centre), arc_widen_row(cover->centre)));
    const dvec beyond =
        dv_sub(dv_add(offset, arc_widen_row(proxy->half)), arc_widen_row(cover->half));
    const double room = (double)cover->radius - (double)proxy->radius;
    const dvec normal = arc_widen_row(cover->normal);
    const bool in_slab =
        dv_largest(normal) == 0 ||
        (dv_largest(offset) == 0 && dv_largest(dv_sub(normal, arc_widen_row(proxy->normal))) == 0 &&
         cover->low <= proxy->low && proxy->high <= cover->high);
    return arc_max(arc_max(beyond.x, beyond.y), beyond.z) <= 0 && room >= 0 &&
           dv_dot(offset, offset) <= room * room && in_slab;
}

static arc_status stamp_newcomer(arc_grid *grid, const arc_scene *scene, const arc_body *body,
                                 uint32_t number, double budget) {
    const double side = 1 / (double)grid->cells.per_unit;
    arc_proxy *cover = &grid->covers[number - grid->settled_extent.proxies];
    *cover = cover_for(&grid->proxies[number], body, side);
    const double cells = arc_cells_under_proxy(cover, grid->reach, side, scene->dimensions);
    if (grid->work + cells <= budget && arc_grid_can_hold(grid, cover)) {
        return arc_grid_stamp(grid, scene, cover, number, true);
    }
    *cover = (arc_proxy){.radius = FLT_MAX, .half = {FLT_MAX, FLT_MAX, FLT_MAX}};
    return arc_grid_put_everywhere(grid, number);
}

static arc_status refresh_newcomers(arc_grid *grid, const arc_scene *scene, double budget) {
    ARC_TRY(
        ARC_RESERVE(&scene->allocator, grid->covers, grid->cover_capacity, scene->changed.count));
    grid->has_whole_newcomer = false;
    for (uint32_t i = 0; i < scene->changed.count; i++) {
        const arc_body *body = &scene->bodies[scene->changed.slots[i]];
        const uint32_t number = grid->settled_extent.proxies + i;
        const arc_proxy proxy = arc_proxy_of_body(body, scene->dimensions);
        if (number == grid->extent.proxies) {
            ARC_TRY(arc_grid_append(grid, scene, &proxy));
            grid->covers[i] = (arc_proxy){.radius = -1};
        }
        if (!body->id) {
            grid->proxies[number].collider = ARC_NO_COLLIDER;
            continue;
        }
        arc_grid_replace(grid, number, &proxy);
        const double work = grid->work;
        if (!is_covered(&proxy, &grid->covers[i])) {
            ARC_TRY(stamp_newcomer(grid, scene, body, number, budget));
        }
        if (!body->moving || i >= grid->movers_at_build) {
            grid->avoidable_work += grid->work - work + CELLS_PER_PROXY;
            grid->has_whole_newcomer |=
                !body->moving && (arc_has_parts(body) || grid->covers[i].radius == FLT_MAX);
        }
    }
    return ARC_OK;
}

void arc_grid_refresh(arc_grid *grid, const arc_scene *scene, double budget) {
    grid->work = 0;
    grid->avoidable_work = 0;
    if (!grid->built || grid->revision == scene->revision) {
        return;
    }
    const bool afresh = grid->undo_count == 0 || grid->undo_count > 2 * grid->fresh_undo_count;
    if (afresh) {
        arc_grid_undo_stamps(grid);
    }
    grid->built = refresh_newcomers(grid, scene, budget) == ARC_OK;
    grid->fresh_undo_count = afresh ? grid->undo_count : grid->fresh_undo_count;
    grid->revision = scene->revision;
}
