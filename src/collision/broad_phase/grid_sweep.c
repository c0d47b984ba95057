// One sweep through the grid. world/sift.c does the same for many at once.
#include "collision/broad_phase/grid.h"

// Tests the chord's own box against the proxy's, and the chord against its slab.
ARC_INLINE bool chord_nears_proxy(const arc_proxy *proxy, dvec middle, dvec half, double pad) {
    const dvec offset = dv_sub(middle, arc_widen_row(proxy->centre));
    const dvec apart = dv_sub(dv_abs(offset), dv_add(dv_abs(half), arc_widen_row(proxy->half)));
    const dvec normal = arc_widen_row(proxy->normal);
    const double height = dv_dot(offset, normal);
    const double off_slab = arc_max(height - (double)proxy->high, (double)proxy->low - height) -
                            arc_abs(dv_dot(half, normal));
    return arc_max(arc_max(apart.x, apart.y), arc_max(apart.z, off_slab)) <= pad;
}

// Takes the first proxy off a list that is not empty.
ARC_INLINE uint32_t take_proxy(const arc_grid *grid, uint32_t *list) {
    const arc_link link =
        *list >= ARC_LINKED ? grid->links[*list - ARC_LINKED] : (arc_link){*list, ARC_NO_LIST};
    *list = link.rest;
    return link.proxy;
}

void arc_grid_sweep(const arc_grid *grid, const arc_scene *scene, const arc_sweep *sweep,
                    arc_contact *first) {
    const dvec half = dv_scale(dv_sub(sweep->end, sweep->path.position), 0.5);
    const dvec middle = dv_add(sweep->path.position, half);
    const double pad = arc_sweep_pad(sweep);
    const double room = grid->reach - pad;
    if (!grid->built || room < 0 || dv_dot(half, half) > room * room) {
        arc_sweep_scene(scene, sweep, first);
        return;
    }
    const arc_vec3 point = dv_narrow(middle);
    const uint32_t place =
        arc_grid_place(grid, arc_grid_cell(grid, point.x), arc_grid_cell(grid, point.y),
                       arc_grid_cell(grid, point.z));

    // The bits are in the cache, and the lists seldom are.
    uint32_t list = grid->occupied[place / 32] >> place % 32 & 1 ? grid->heads[place] : ARC_NO_LIST;
    for (uint32_t everywhere = grid->extent.everywhere; everywhere || list != ARC_NO_LIST;) {
        const uint32_t number =
            everywhere ? grid->everywhere[--everywhere] : take_proxy(grid, &list);
        const arc_proxy *proxy = &grid->proxies[number];
        const uint32_t slot = arc_slot_of(proxy->collider);
        if (!chord_nears_proxy(proxy, middle, half, pad) || !arc_grid_body(grid, scene, number)) {
            continue;
        }
        if (!proxy->members) {
            arc_sweep_body(scene, sweep, slot, proxy->part, first);
        }
        for (uint32_t i = 0; i < proxy->members; i++) {
            const arc_proxy *member = &grid->proxies[proxy->part + i];
            if (chord_nears_proxy(member, middle, half, pad)) {
                arc_sweep_body(scene, sweep, slot, member->part, first);
            }
        }
    }
}
