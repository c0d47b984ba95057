// Finding and clearing the projectiles in an area.
#include "base/check.h"
#include "base/float_mode.h"
#include "world/pool/spawn.h"

static const arc_area default_area = {.size = sizeof(arc_area), .kind = ARC_ALL_KINDS};

arc_status arc_area_init(arc_area *area, uint32_t size) {
    return arc_options_init(area, size, &default_area);
}

static arc_status read_area(const arc_world *world, const arc_area *given, arc_area *area) {
    ARC_TRY(arc_world_check_idle(world));
    ARC_TRY(arc_options_read(area, given, &default_area));
    area->centre = arc_flatten(area->centre, world->scene.dimensions);
    const arc_vec3 half = area->half_extents =
        arc_flatten(area->half_extents, world->scene.dimensions);
    ARC_TRY(arc_check_vector(area->centre));
    ARC_TRY(arc_check_vector(half));
    ARC_TRY(arc_check_not_negative(area->radius, ARC_NEGATIVE_RADIUS));
    if (half.x < 0 || half.y < 0 || half.z < 0) {
        return ARC_NEGATIVE_VALUE;
    }
    return area->kind == ARC_ALL_KINDS || area->kind < world->pool_count ? ARC_OK
                                                                         : ARC_UNKNOWN_KIND;
}

ARC_INLINE bool is_in_area(const arc_area *area, const arc_pool *pool, arc_pool_slot slot) {
    const bool own_radius = arc_bit_is_set(&slot.block->apart, slot.index) &&
                            arc_record_at(slot)->flags & ARC_OWN_RADIUS;
    const float radius =
        own_radius ? slot.block->extras[slot.index].radius : pool->rules.kind.radius;
    const double reach = (double)area->radius + (double)radius;
    const dvec offset =
        dv_sub(dv_widen(arc_state_at(slot, pool->dimensions).position), dv_widen(area->centre));
    const dvec beyond = dv_max(dv_sub(dv_abs(offset), dv_widen(area->half_extents)), dv_zero());
    return dv_dot(beyond, beyond) <= reach * reach;
}

// What is done with those found: they are listed, or if `clearing` is the world, removed.
typedef struct area_search {
    arc_world *clearing;
    arc_id *ids;
    uint32_t capacity, count;
} area_search;

static void search_pool(const arc_area *area, arc_pool *pool, area_search *search) {
    for (uint32_t b = 0; b < arc_pool_blocks_used(pool); b++) {
        ARC_EACH_BIT (index, &pool->blocks[b]->alive) {
            const arc_pool_slot slot = {pool->blocks[b], index};
            if (!is_in_area(area, pool, slot)) {
                continue;
            }
            if (search->count < search->capacity) {
                search->ids[search->count] = arc_record_at(slot)->id;
            }
            if (search->clearing) {
                arc_world_vacate(search->clearing, pool, slot);
            }
            search->count++;
        }
    }
}

ARC_OUT_OF_LINE arc_status search_area(const arc_world *world, const arc_area *given,
                                       area_search search, uint32_t *count) {
    arc_area area;
    ARC_TRY(read_area(world, given, &area));
    for (uint32_t kind = 0; kind < world->pool_count; kind++) {
        if (area.kind == ARC_ALL_KINDS || area.kind == kind) {
            search_pool(&area, &world->pools[kind], &search);
        }
    }
    if (count) {
        *count = search.count;
    }
    return !search.clearing && search.count > search.capacity ? ARC_BUFFER_TOO_SMALL : ARC_OK;
}

arc_status arc_world_find(const arc_world *world, const arc_area *area, arc_id *ids,
                          uint32_t capacity, uint32_t *count) {
    if (!count || (capacity && !ids)) {
        return ARC_NULL_POINTER;
    }
    ARC_RETURN_IN_DEFAULT_MODE(
        search_area(world, area, (area_search){NULL, ids, capacity, 0}, count));
}

arc_status arc_world_clear(arc_world *world, const arc_area *area, uint32_t *count) {
    ARC_RETURN_IN_DEFAULT_MODE(search_area(world, area, (area_search){world, NULL, 0, 0}, count));
}
