#include "world/step/sleep.h"

#include "collision/broad_phase/culling.h"

// So few changes are quicker to test one by one than to look up.
#define FEW_CHANGES 4u

#define MOST_CELLS_PER_CHANGE 512
#define BUCKETS_PER_CHANGE 256u
#define MOST_WAKE_BUCKETS (1u << 22)

ARC_INLINE double largest_resting_radius(const arc_pool *pool) {
    return arc_radius_in_contact(&pool->rules.contact, arc_largest_radius(pool));
}

// The layers on which a collider can matter to one of the pool's sleepers. Whatever it is stuck to,
// remembers, ignores or steers for may be on any.
static uint32_t layers_that_wake(const arc_pool *pool) {
    const uint32_t naming = 1u << ARC_COLUMN_ANCHOR | 1u << ARC_COLUMN_MEMORY;
    const arc_rules *rules = &pool->rules;
    return ARC_SMALL_MODULE || pool->columns & naming ||
                   rules->kind.ignoring == ARC_IGNORE_UNTIL_CLEAR || rules->steers ||
                   arc_weapon_of(rules)
               ? ARC_ALL_LAYERS
               : rules->layers;
}

// The largest radius in a pool that has sleeping projectiles, or a negative one if none has.
// `layers` gets those that may wake any.
static double survey_sleepers(const arc_world *world, uint32_t *layers) {
    double radius = -1;
    for (uint32_t kind = 0; kind < world->pool_count; kind++) {
        const arc_pool *pool = &world->pools[kind];
        for (uint32_t b = 0; b < arc_pool_blocks_used(pool); b++) {
            if (pool->blocks[b]->has_flags && arc_any_bit(&pool->blocks[b]->asleep)) {
                radius = arc_max(radius, largest_resting_radius(pool));
                *layers |= layers_that_wake(pool);
                break;
            }
        }
    }
    return radius;
}

// Counts the recent changes that may wake something, up to one more than FEW_CHANGES.
static uint32_t count_changes(const arc_scene *scene, uint32_t layers) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->recent.count && count <= FEW_CHANGES; i++) {
        const arc_body *body = &scene->bodies[scene->recent.slots[i]];
        count += layers >> body->layer & 1 || body->dirty & ARC_DIRTY_VACATED;
    }
    return count;
}

static void keep_wake_proxy(arc_wake_map *map, const arc_proxy *proxy) {
    map->everywhere |= map->proxy_count == ARC_MAX_WAKE_PROXIES;
    if (!map->everywhere) {
        map->proxies[map->proxy_count++] = *proxy;
    }
}

ARC_INLINE void map_change(arc_wake_map *map, const arc_proxy *proxy, float radius,
                           uint32_t dimensions) {
    uint32_t first[3] = {0, 0, 0};
    uint32_t counts[3] = {1, 1, 1};
    arc_aabb bounds;
    ARC_UNROLLED for (int axis = 0; axis < 3; axis++) {
        bounds.min[axis] = proxy->centre[axis] - (proxy->half[axis] + radius);
        bounds.max[axis] = proxy->centre[axis] + (proxy->half[axis] + radius);
    }
    if (!map->has_cells || !arc_cells_touched(&map->cells, &bounds, dimensions, first, counts) ||
        (float)counts[0] * (float)counts[1] * (float)counts[2] > MOST_CELLS_PER_CHANGE) {
        keep_wake_proxy(map, proxy);
        return;
    }
    for (uint32_t z = 0; z < counts[2]; z++) {
        for (uint32_t y = 0; y < counts[1]; y++) {
            for (uint32_t x = 0; x < counts[0]; x++) {
                const uint32_t bucket =
                    arc_bucket_of(&map->cells, first[0] + x, first[1] + y, first[2] + z);
                map->bits[bucket / 32] |= 1u << bucket % 32;
            }
        }
    }
}

// The cells are about twice as wide as a typical change: the geometric mean of a few.
static bool lay_out_wake_cells(arc_world *world, double radius) {
    const arc_scene *scene = &world->scene;
    arc_wake_map *map = &world->wake_map;
    double logs = 0;
    for (uint32_t sample = 0; sample < 8; sample++) {
        const uint32_t slot = scene->recent.slots[(uint64_t)scene->recent.count * sample / 8];
        const arc_body *body = &scene->bodies[slot];
        const double vacated =
            (double)scene->vacated[slot].max[0] - (double)scene->vacated[slot].min[0];
        const double size = arc_max(2 * (double)body->extent + dv_largest(arc_body_travel(body)),
                                    arc_min(vacated, 1e9));
        logs += arc_log(size + 2 * radius + 1e-6);
    }
    uint32_t buckets = 4096;
    while (buckets < MOST_WAKE_BUCKETS && buckets / BUCKETS_PER_CHANGE < scene->recent.count) {
        buckets *= 2;
    }
    if (ARC_RESERVE(&scene->allocator, map->bits, map->bit_capacity, buckets / 32) != ARC_OK) {
        return false;
    }
    arc_fill_bytes(map->bits, 0, buckets / 8);
    map->cells = arc_lay_out_cells(1.5 * arc_exp(logs / 8), (const double[]){buckets, 2, 1},
                                   buckets, scene->dimensions);
    return true;
}

void arc_map_changes(arc_world *world) {
    const arc_scene *scene = &world->scene;
    arc_wake_map *map = &world->wake_map;
    uint32_t layers = 0;
    const double sleeping = scene->recent.count ? survey_sleepers(world, &layers) : -1;
    const uint32_t changes =
        ARC_SMALL_MODULE || sleeping < 0 ? scene->recent.count : count_changes(scene, layers);
    map->proxy_count = 0;
    map->has_cells = map->everywhere = false;
    if (sleeping < 0 || changes == 0) {
        return;
    }
    const float radius = (float)(sleeping * (1 + ARC_CULL_MARGIN));
    map->has_cells = changes > FEW_CHANGES && lay_out_wake_cells(world, sleeping);
    for (uint32_t i = 0; i < scene->recent.count && !map->everywhere; i++) {
        const arc_body *body = &scene->bodies[scene->recent.slots[i]];
        const arc_aabb *vacated = &scene->vacated[scene->recent.slots[i]];
        arc_proxy proxy;
        if (body->id && body->dirty & ARC_DIRTY_WHOLE && layers >> body->layer & 1) {
            arc_proxy_of_body(body, scene->dimensions, &proxy);
            map_change(map, &proxy, radius, scene->dimensions);
        }
        if (!arc_aabb_is_empty(vacated)) {
            proxy = (arc_proxy){0};
            for (int axis = 0; axis < 3; axis++) {
                proxy.centre[axis] = (vacated->min[axis] + vacated->max[axis]) / 2;
                proxy.half[axis] = (vacated->max[axis] - vacated->min[axis]) * 0.50001f;
            }
            map_change(map, &proxy, radius, scene->dimensions);
        }
    }
}

#define ARC_KERNEL_FILE "world/step/sleep_kernel.h"
#include "base/lanes/for_each.h"

void arc_wake_near_changes(const arc_world *world, const arc_pool *pool, arc_block *block) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_wake_map *, arc_block *, float,
                                                uint32_t) = ARC_KERNEL_TABLE(wake_block);
    const arc_wake_map *map = &world->wake_map;
    if (map->everywhere) {
        block->asleep = (arc_bitset){{0}};
    } else if (map->proxy_count || map->has_cells) {
        kernels[world->scene.isa](map, block,
                                  (float)(largest_resting_radius(pool) * (1 + ARC_CULL_MARGIN)),
                                  pool->dimensions);
    }
}
