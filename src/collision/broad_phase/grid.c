// Chooses a grid's cells and tables for a scene, and keeps it up to date.
#include "collision/broad_phase/grid_stamp.h"

#include "base/check.h"
#include "collision/broad_phase/grid_proxies.h"

#define MAX_GRID_PLACES 0x1p23

// The cells that a build may visit. Only ground of cliffs has so many more than its area suggests.
#define MOST_WORK 0x1p25

// At most this many of the largest proxies are left out of the cells, to let those be smaller.
#define MAX_GIANTS 8u

#define SPACING_SAMPLES 9u

// Ranks the `count` largest proxies, and returns how many there were to rank.
static uint32_t rank_largest(arc_grid *grid, uint32_t count) {
    uint32_t largest[ARC_MAX_EVERYWHERE + 1];
    uint32_t ranked = 0;
    for (uint32_t i = grid->field_count; i < grid->extent.proxies; i++) {
        if (grid->proxies[i].rank != ARC_MEMBER_RANK) {
            uint32_t place = ranked;
            for (; place && grid->proxies[largest[place - 1]].radius < grid->proxies[i].radius;
                 place--) {
                largest[place] = largest[place - 1];
            }
            largest[place] = i;
            ranked += ranked < count;
        }
    }
    for (uint32_t place = 0; place < ranked; place++) {
        grid->proxies[largest[place]].rank = (uint8_t)(place + 1);
    }
    return ranked;
}

ARC_INLINE bool is_in_cells(const arc_proxy *proxy, uint32_t left_out) {
    return proxy->rank == 0 || (proxy->rank > left_out && proxy->rank != ARC_MEMBER_RANK);
}

// The reach at which a typical proxy, grown, begins to crowd its neighbours.
static double uncrowded_reach(const arc_grid *grid) {
    double sorted[SPACING_SAMPLES];
    for (uint32_t sample = 0; sample < SPACING_SAMPLES; sample++) {
        const arc_proxy *one =
            &grid->proxies[(uint64_t)grid->extent.proxies * sample / SPACING_SAMPLES];
        double nearest = DBL_MAX;
        for (const arc_proxy_sphere *other = grid->spheres;
             other < grid->spheres + grid->extent.proxies; other++) {
            const dvec offset = dv_sub(arc_widen_row(other->centre), arc_widen_row(one->centre));
            nearest =
                arc_min(nearest, dv_dot(offset, offset) > 0 ? dv_dot(offset, offset) : DBL_MAX);
        }
        const double reach = arc_max(arc_sqrt(nearest) / 4, one->radius);
        uint32_t place = sample;
        for (; place && sorted[place - 1] > reach; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = reach;
    }
    return sorted[SPACING_SAMPLES / 2];
}

// What the proxies, but for some of the largest, ask of a grid.
typedef struct grid_demand {
    double cells[4]; // they cover cells[0] + cells[1] / side + cells[2] / side^2 + ...
    double low[3], high[3];
} grid_demand;

static grid_demand measure_demand(const arc_grid *grid, uint32_t left_out, uint32_t dimensions) {
    grid_demand demand = {{0}, {0}, {0}};
    for (uint32_t i = 0; i < grid->extent.proxies; i++) {
        if (!is_in_cells(&grid->proxies[i], left_out)) {
            continue;
        }
        const bool first = demand.cells[0] == 0;
        double size[3] = {0};
        for (uint32_t axis = 0; axis < 3 && axis < dimensions; axis++) {
            const double centre = grid->proxies[i].centre[axis];
            const double half = (double)grid->proxies[i].half[axis] + grid->reach;
            size[axis] = 2 * half;
            demand.low[axis] = arc_min(centre - half, first ? DBL_MAX : demand.low[axis]);
            demand.high[axis] = arc_max(centre + half, first ? -DBL_MAX : demand.high[axis]);
        }
        if (i < grid->field_count) { // only its surface is stamped
            size[1] = 2 * grid->reach;
            demand.cells[2] += size[0] * size[2];
        }
        demand.cells[0] += 1;
        demand.cells[1] += size[0] + size[1] + size[2];
        demand.cells[2] += size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
        demand.cells[3] += size[0] * size[1] * size[2];
    }
    return demand;
}

// The smallest side, near the reach, at which the stamps fit the budget.
static double choose_cell_side(const grid_demand *demand, double reach, double budget) {
    double side = arc_max(reach, 1e-12);
    for (int axis = 0; axis < 3; axis++) {
        side = arc_max(side, arc_max(-demand->low[axis], demand->high[axis]) * 0x1p-20);
    }
    while (ARC_SUM_SERIES(demand->cells, 1 / side) > budget + 8 * demand->cells[0]) {
        side *= 1.125;
    }
    return side;
}

static arc_status lay_out_tables(arc_grid *grid, const arc_scene *scene, const grid_demand *demand,
                                 double side) {
    double spans[3] = {1, 1, 1};
    for (uint32_t axis = 0; axis < 3 && axis < scene->dimensions; axis++) {
        spans[axis] = arc_floor((demand->high[axis] - demand->low[axis]) / side) + 2;
    }
    const double dense = spans[0] * spans[1] * spans[2];
    const double sparse = 8 * ARC_SUM_SERIES(demand->cells, 1 / side);
    uint32_t places = 1024;
    while (places < arc_min(arc_min(dense, sparse), MAX_GRID_PLACES)) {
        places *= 2;
    }

    // When cells must share places, the rows are spread by the powers of the plastic number, which
    // keep neighbouring rows further apart than random offsets would.
    const bool fits = dense <= places;
    grid->cells.pitch[0] = 1;
    grid->cells.pitch[1] = (uint32_t)(fits ? spans[0] : places * 0.7548776662466927);
    grid->cells.pitch[2] = (uint32_t)(fits ? spans[0] * spans[1] : places * 0.5698402909980532);
    grid->cells.pitch[2] *= scene->dimensions == 3;
    grid->cells.place_mask = places - 1;
    grid->cells.per_unit = (float)(1 / side);

    ARC_TRY(ARC_RESERVE(&scene->allocator, grid->occupied, grid->occupied_capacity, places / 32));
    ARC_TRY(ARC_RESERVE(&scene->allocator, grid->heads, grid->head_capacity, places));
    arc_fill_bytes(grid->occupied, 0, places / 8);
    arc_fill_bytes(grid->heads, 0xff, places * sizeof *grid->heads);
    return ARC_OK;
}

// A level heightfield is stamped a patch at a time, each a cell or two wide.
static arc_status stamp_settled(arc_grid *grid, const arc_scene *scene, uint32_t number) {
    const arc_proxy *proxy = &grid->proxies[number];
    if (number >= grid->field_count) {
        return arc_grid_stamp(grid, scene, proxy, number, false);
    }
    const arc_body *body = &scene->bodies[arc_slot_of(proxy->collider)];
    const arc_stored_geometry *field = body->geometry;
    const double cell =
        arc_max(field->cell_width, field->cell_depth) * (double)grid->cells.per_unit;
    const uint32_t span = (uint32_t)arc_clamp(1.5 / cell + 0.5, 1, ARC_MAX_PARTS);
    for (uint32_t row = 0; row < field->rows; row += span) {
        for (uint32_t column = 0; column < field->columns; column += span) {
            const arc_proxy patch = arc_proxy_of_patch(body, column, row, span);
            const double cells =
                arc_cells_under_proxy(&patch, grid->reach, 1 / (double)grid->cells.per_unit, 3);
            ARC_TRY(grid->work + cells < MOST_WORK
                        ? arc_grid_stamp(grid, scene, &patch, number, false)
                        : ARC_FULL);
        }
    }
    return ARC_OK;
}

static arc_status build_grid(arc_grid *grid, const arc_scene *scene, arc_reach wanted,
                             double budget) {
    const uint32_t planes = scene->planes.count;
    if (planes > ARC_MAX_EVERYWHERE) {
        return ARC_FULL;
    }
    ARC_TRY(arc_grid_append_scene(grid, scene));
    const double roomy = grid->extent.proxies ? uncrowded_reach(grid) : wanted.travel;
    grid->reach = wanted.pad + arc_clamp(roomy, wanted.travel * 2 / ARC_MAX_PROBES, wanted.travel);
    grid->crowded = roomy < wanted.travel;

    // Planes are the largest of all. After them, a giant is left out if that makes cells much
    // finer.
    const uint32_t most =
        rank_largest(grid, (uint32_t)arc_min(planes + MAX_GIANTS, ARC_MAX_EVERYWHERE));
    grid_demand demand = measure_demand(grid, most, scene->dimensions);
    const bool all_ranked = demand.cells[0] == 0;
    const double finest = choose_cell_side(&demand, grid->reach, budget);
    uint32_t left_out = planes;
    for (;; left_out++) {
        demand = measure_demand(grid, left_out, scene->dimensions);
        const double side = choose_cell_side(&demand, grid->reach, budget);
        if (left_out == most || all_ranked || side <= 4 * finest) {
            ARC_TRY(lay_out_tables(grid, scene, &demand, side));
            break;
        }
    }
    for (uint32_t i = 0; i < grid->extent.proxies; i++) {
        const arc_proxy *proxy = &grid->proxies[i];
        if (proxy->rank != ARC_MEMBER_RANK && !scene->bodies[arc_slot_of(proxy->collider)].moving) {
            ARC_TRY(is_in_cells(proxy, left_out) ? stamp_settled(grid, scene, i)
                                                 : arc_grid_put_everywhere(grid, i));
        }
    }
    return ARC_OK;
}

void arc_grid_build(arc_grid *grid, arc_scene *scene, arc_reach wanted, double budget) {
    grid->extent = (arc_grid_extent){.bounds = ARC_EMPTY_AABB};
    grid->undo_count = 0;
    grid->work = 0;
    grid->built = build_grid(grid, scene, wanted, budget) == ARC_OK;
    grid->settled_extent = grid->extent;
    grid->revision = scene->revision - 1;

    // Those that move have sized the cells, but are stamped by each refresh.
    uint32_t movers = 0;
    for (uint32_t i = 0; i < scene->changed.count; i++) {
        const uint32_t slot = scene->changed.slots[i];
        scene->bodies[slot].listed = scene->bodies[slot].moving;
        scene->changed.slots[movers] = slot;
        movers += scene->bodies[slot].moving;
    }
    scene->changed.count = movers;
    grid->movers_at_build = movers;
}

void arc_grid_release(arc_grid *grid, const arc_allocator *allocator) {
    arc_release(allocator, grid->occupied);
    arc_release(allocator, grid->heads);
    arc_release(allocator, grid->links);
    arc_release(allocator, grid->proxies);
    arc_release(allocator, grid->spheres);
    arc_release(allocator, grid->undo);
    arc_release(allocator, grid->covers);
}
