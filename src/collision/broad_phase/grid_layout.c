#include "collision/broad_phase/grid_layout.h"

#define FEWEST_BUCKETS 256u
#define MOST_BUCKETS 0x1p23

// Beyond this many lists, up to 2^MOST_RUN_BITS buckets may share one.
#define CACHED_LISTS 0x20000u
#define MOST_RUN_BITS 2u

#define SPACING_SAMPLES 9u
#define MOST_NEIGHBOURS 4096u

// Each step may stamp this many cells for each of its segments, to follow the moving colliders.
#define MOVING_CELLS_PER_SEGMENT 0.06

static void add_box(arc_box_sums *sums, const arc_proxy *proxy, const arc_scene *scene) {
    const arc_stored_geometry *geometry = scene->bodies[proxy->slot].geometry;
    const bool is_surface = proxy->type == ARC_PROXY_GEOMETRY && geometry && geometry->heights;
    const arc_aabb bounds = arc_proxy_aabb(proxy);
    const double weight = is_surface ? 1.5 : 1;
    const dvec half = {proxy->half[0], is_surface ? 0 : proxy->half[1],
                       scene->dimensions == 3 ? proxy->half[2] : 0};
    sums->terms[0] += weight;
    sums->terms[1] += weight * (half.x + half.y + half.z);
    sums->terms[2] += weight * (half.x * half.y + half.y * half.z + half.z * half.x);
    sums->terms[3] += weight * half.x * half.y * half.z;
    sums->bounds = arc_aabb_union(&sums->bounds, &bounds);
}

// A box covers the product over its axes of (2 half + 2 reach) / side + 1 cells.
static double cells_covered(const arc_box_sums *sums, double reach, double side,
                            uint32_t dimensions) {
    const double growth = reach + side / 2;
    const double *terms = sums->terms;
    const double flat = (terms[2] + (terms[1] + terms[0] * growth) * growth) * 4 / (side * side);
    return dimensions == 3 ? (flat * growth + terms[3] * 4 / (side * side)) * 2 / side : flat;
}

void arc_summary_clear(arc_proxy_summary *summary) {
    *summary = (arc_proxy_summary){.still.bounds = ARC_EMPTY_AABB, .moving.bounds = ARC_EMPTY_AABB};
}

static void add_to_sums(arc_proxy_summary *summary, const arc_proxy *proxy,
                        const arc_scene *scene) {
    const arc_body *body = &scene->bodies[proxy->slot];
    add_box(body->moving ? &summary->moving : &summary->still, proxy, scene);
    summary->travel += dv_length(arc_body_travel(body));
}

void arc_summary_add(arc_proxy_summary *summary, const arc_grid *grid, const arc_scene *scene,
                     uint32_t number) {
    const arc_proxy *proxy = &grid->proxies[number];
    const arc_body *body = &scene->bodies[proxy->slot];
    summary->movers += body->moving;
    if (!body->moving && body->geometry && body->geometry->heights) {
        add_to_sums(summary, proxy, scene);
        return;
    }
    uint32_t *ranked = summary->ranked;
    uint32_t rank = summary->ranked_count;
    for (; rank && grid->proxies[ranked[rank - 1]].radius < proxy->radius; rank--) {
        ranked[rank] = ranked[rank - 1];
    }
    ranked[rank] = number;
    if (summary->ranked_count == ARC_RANKED_PROXIES) {
        add_to_sums(summary, &grid->proxies[ranked[ARC_RANKED_PROXIES]], scene);
    } else {
        summary->ranked_count++;
    }
}

double arc_grid_budget(const arc_grid_request *request, const arc_scene *scene) {
    return arc_clamp(4 * request->count, arc_clamp(32.0 * (double)scene->part_count, 256, 0x1p15),
                     0x1p20);
}

// The reach at which a typical proxy, grown, begins to crowd its neighbours. Among very many, the
// distance to the nearest of an even sample is scaled down to suit.
static double uncrowded_reach(const arc_grid *grid) {
    const uint32_t count = grid->proxy_count;
    const uint32_t stride = count / MOST_NEIGHBOURS + 1;
    double sorted[SPACING_SAMPLES];
    for (uint32_t sample = 0; sample < SPACING_SAMPLES; sample++) {
        const arc_proxy_sphere *one = &grid->spheres[(uint64_t)count * sample / SPACING_SAMPLES];
        double nearest = DBL_MAX;
        for (uint32_t other = 0; other < count; other += stride) {
            const dvec offset =
                dv_sub(arc_widen_row(grid->spheres[other].centre), arc_widen_row(one->centre));
            nearest =
                arc_min(nearest, dv_dot(offset, offset) > 0 ? dv_dot(offset, offset) : DBL_MAX);
        }
        const double reach = arc_max(arc_sqrt(nearest / stride) / 3, one->radius);
        uint32_t rank = sample;
        for (; rank && sorted[rank - 1] > reach; rank--) {
            sorted[rank] = sorted[rank - 1];
        }
        sorted[rank] = reach;
    }
    return sorted[SPACING_SAMPLES / 2];
}

// The smallest side, near the reach, at which the stamps fit the budget.
static double side_for_sums(const arc_box_sums *sums, double reach, double budget,
                            uint32_t dimensions) {
    double side = arc_max(reach, 1e-12);
    for (int axis = 0; axis < 3 && sums->terms[0] > 0; axis++) {
        const double furthest = arc_max(-sums->bounds.min[axis], sums->bounds.max[axis]);
        side = arc_max(side, (furthest + reach) * 0x1p-20);
    }
    while (cells_covered(sums, reach, side, dimensions) > budget + 8 * sums->terms[0]) {
        side *= 1.125;
    }
    return side;
}

// Moving colliders are stamped again about once for each cell that they cross.
static double side_for_movers(const arc_proxy_summary *summary, double reach, double side,
                              double segments, uint32_t dimensions) {
    const double movers = summary->moving.terms[0];
    const double budget = MOVING_CELLS_PER_SEGMENT * segments + 64;
    while (movers > 0) {
        const double share = arc_clamp(summary->travel / movers / side, 1.0 / 32, 1);
        const double cells = cells_covered(&summary->moving, reach + side / 4, side, dimensions);
        if ((cells - 4 * movers) * share <= budget) {
            break;
        }
        side *= 1.125;
    }
    return side;
}

static arc_box_sums sums_without_giants(const arc_grid *grid, const arc_scene *scene,
                                        const arc_proxy_summary *summary, uint32_t giants) {
    arc_box_sums sums = summary->still;
    for (int term = 0; term < 4; term++) {
        sums.terms[term] += summary->moving.terms[term];
    }
    sums.bounds = arc_aabb_union(&sums.bounds, &summary->moving.bounds);
    for (uint32_t rank = giants; rank < summary->ranked_count; rank++) {
        add_box(&sums, &grid->proxies[summary->ranked[rank]], scene);
    }
    return sums;
}

double arc_grid_lay_out(arc_grid *grid, const arc_scene *scene, const arc_grid_request *request,
                        const arc_proxy_summary *summary) {
    const uint32_t dimensions = scene->dimensions;
    const double budget = arc_grid_budget(request, scene);
    arc_box_sums sums = sums_without_giants(grid, scene, summary, summary->ranked_count);
    double roomy = grid->proxy_count ? uncrowded_reach(grid) : request->travel;
    if (roomy < request->travel) { // a reach far below the cells' side would only add look-ups
        roomy = arc_max(roomy, 0.6 * side_for_sums(&sums, roomy, budget, dimensions));
    }
    const double reach = grid->reach =
        request->pad + arc_clamp(roomy, request->travel * 2 / ARC_MAX_LOOKUPS, request->travel);
    grid->travel = request->travel;
    grid->crowded = roomy < request->travel;

    // A giant is left out if that makes the cells much finer.
    const double finest =
        sums.terms[0] > 0 ? side_for_sums(&sums, reach, budget, dimensions) : 1e100;
    double side = 0;
    for (uint32_t giants = 0;; giants++) {
        sums = sums_without_giants(grid, scene, summary, giants);
        side = side_for_sums(&sums, reach, budget, dimensions);
        if (giants == summary->ranked_count || side <= 4 * finest) {
            break;
        }
        grid->proxies[summary->ranked[giants]].in_cells = false;
    }
    side = side_for_movers(summary, reach, side, request->count, dimensions);

    double spans[3] = {1, 1, 1};
    for (uint32_t axis = 0; axis < 3 && axis < dimensions && sums.terms[0] > 0; axis++) {
        const double length = (double)sums.bounds.max[axis] - (double)sums.bounds.min[axis];
        spans[axis] = arc_floor((length + 2 * reach) / side) + 2;
    }
    const double cells = cells_covered(&sums, reach, side, dimensions);
    uint32_t buckets = FEWEST_BUCKETS;
    while (buckets < arc_min(arc_min(spans[0] * spans[1] * spans[2], 8 * cells), MOST_BUCKETS)) {
        buckets *= 2;
    }
    grid->cells = arc_lay_out_cells(side, spans, buckets, dimensions);
    grid->run_bits = 0;
    while (!ARC_SMALL_MODULE && buckets >> grid->run_bits > CACHED_LISTS &&
           grid->run_bits < MOST_RUN_BITS && grid->proxy_count <= ARC_CACHED_PROXIES) {
        grid->run_bits++;
    }
    return cells;
}
