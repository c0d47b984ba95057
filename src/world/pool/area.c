// Finding and clearing the projectiles in an area. A scan in lanes, or the pool's area index, finds
// those within its bounds, and then each of those is tested exactly.
#include "base/fault.h"
#include "base/float_mode.h"
#include "world/pool/area_scan.h"
#include "world/pool/spawn.h"

// Quantizing a pool, and building its grid, each pay for themselves in about this many scans.
#define SCANS_PER_QUANTIZING 3u
#define SCANS_PER_BUILD 48u

static const arc_area default_area = {.size = sizeof(arc_area), .kind = ARC_ALL_KINDS};

arc_status arc_area_init(arc_area *area, uint32_t size) {
    return arc_options_init(area, size, &default_area);
}

// One call's areas, and what is done with those found: they are listed, or if `clearing` is the
// world, removed.
typedef struct area_search {
    const arc_vec3 *centres; // null for the area's own
    const float *radii;      // likewise
    uint32_t area_count;
    arc_world *clearing;
    arc_id *ids;
    arc_projectile *projectiles; // in place of `ids`, when it is clearing
    uint32_t capacity;
    uint32_t *counts; // or null

    arc_area area; // in hand
    uint64_t found;
} area_search;

static arc_fault fault_of_area(const void *given) {
    const arc_area *area = given;
    ARC_TRY_FIELD(centre, arc_check_vector(area->centre));
    ARC_TRY_FIELD(half_extents, arc_check_extents(area->half_extents));
    ARC_TRY_FIELD(radius, arc_check_not_negative(area->radius, ARC_NEGATIVE_RADIUS));
    return ARC_NO_FAULT;
}

const char *arc_area_bad_field(const arc_area *options) {
    return arc_find_fault(options, &default_area, 0, fault_of_area).field;
}

static arc_status check_areas(const arc_world *world, const arc_area *given, area_search *search) {
    arc_area *area = &search->area;
    ARC_TRY(arc_world_check_idle(world));
    ARC_TRY(arc_options_read(area, given, &default_area));
    const uint32_t dimensions = world->scene.dimensions;
    area->centre = arc_flatten(area->centre, dimensions);
    area->half_extents = arc_flatten(area->half_extents, dimensions);
    ARC_TRY(fault_of_area(area).status);
    for (uint32_t i = 0; search->centres && i < search->area_count; i++) {
        ARC_TRY(arc_check_vector(arc_flatten(search->centres[i], dimensions)));
        ARC_TRY(arc_check_not_negative(search->radii ? search->radii[i] : 0, ARC_NEGATIVE_RADIUS));
    }
    return area->kind == ARC_ALL_KINDS || area->kind < world->pool_count ? ARC_OK
                                                                         : ARC_UNKNOWN_KIND;
}

ARC_INLINE void take_if_in_area(area_search *search, arc_pool *pool, arc_pool_slot slot) {
    const arc_area *area = &search->area;
    const double reach = (double)area->radius + (double)arc_radius_at(pool, slot);
    const dvec offset =
        dv_sub(dv_widen(arc_state_at(slot, pool->dimensions).position), dv_widen(area->centre));
    const dvec beyond = dv_max(dv_sub(dv_abs(offset), dv_widen(area->half_extents)), dv_zero());
    if (dv_dot(beyond, beyond) > reach * reach) {
        return;
    }
    if (ARC_FULL_BUILD && search->projectiles) {
        search->projectiles[search->found] =
            arc_describe_projectile(&search->clearing->scene, pool, slot);
    } else if (search->found < search->capacity) {
        search->ids[search->found] = arc_record_at(slot)->id;
    }
    if (search->clearing) {
        arc_world_vacate(search->clearing, pool, slot);
    }
    search->found++;
}

// Looks at the `marked` of a block, from the index `first` on.
static void take_marked(area_search *search, arc_pool *pool, arc_block *block,
                        const arc_bitset *marked, uint32_t first) {
    uint32_t words = 0;
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        words |= (uint32_t)(ARC_SMALL_MODULE || marked->words[word]) << word;
    }
    ARC_EACH_ONE (word, words) {
        ARC_EACH_ONE (bit, marked->words[word] & block->alive.words[word]) {
            const arc_pool_slot slot = {block, (uint32_t)(word * 32 + bit)};
            if (slot.index >= first) {
                take_if_in_area(search, pool, slot);
            }
        }
    }
}

static void scan_pool(area_search *search, arc_pool *pool, const arc_area_scan *scan,
                      uint32_t first_slot) {
    const uint32_t first_block = first_slot / ARC_BLOCK_SIZE;
    arc_bitset within[ARC_SCANNED_BLOCKS];
    for (uint32_t first = first_block; first < arc_pool_blocks_used(pool);
         first += ARC_SCANNED_BLOCKS) {
        ARC_EACH_ONE (b, arc_scan_blocks(scan, first, within)) {
            take_marked(search, pool, pool->blocks[first + b], &within[b],
                        first + b == first_block ? first_slot % ARC_BLOCK_SIZE : 0);
        }
    }
}

// Returns the aids that are ready. It first makes one if this step's queries, or the last one's,
// pay for it. `coming` are known to follow this one.
static uint32_t ready_aids(const arc_world *world, const arc_pool *pool, uint32_t coming,
                           double half_size) {
    arc_area_index *index = pool->area_index;
    const uint32_t queries = arc_atomic_load(&index->queries);
    arc_atomic_store(&index->queries, queries + (queries < 2 * SCANS_PER_BUILD));
    const double expected = arc_max((double)queries + coming, index->last_queries);
    const uint32_t wanted = expected >= SCANS_PER_BUILD ? ARC_AREA_GRID : ARC_AREA_BYTES;
    uint32_t ready = arc_atomic_load(&index->ready);
    arc_atomic *claim = (arc_atomic *)&world->builds_area_index;
    if (ready >= wanted || expected < SCANS_PER_QUANTIZING || pool->used <= ARC_BLOCK_SIZE ||
        !arc_atomic_replace(claim, 0, 1)) {
        return ready;
    }
    const arc_allocator *allocator = &world->scene.allocator;
    ready = arc_atomic_load(&index->ready);
    if (ready < wanted && (wanted == ARC_AREA_GRID ? arc_area_index_build : arc_quantize_pool)(
                              pool, allocator, world->scene.isa, half_size)) {
        ready |= wanted;
    }
    arc_atomic_store(&index->ready, ready);
    arc_atomic_store(claim, 0);
    return ready;
}

static void search_pool(const arc_world *world, arc_pool *pool, area_search *search,
                        uint32_t coming) {
    const arc_area *area = &search->area;
    const dvec centre = dv_widen(area->centre);
    const dvec half = dv_add(dv_widen(area->half_extents),
                             dv_splat((double)area->radius + arc_largest_radius(pool)));
    const dvec padded = dv_add_scaled(half, dv_add(half, dv_abs(centre)), ARC_CULL_MARGIN);
    const arc_vec3 low = dv_narrow(dv_sub(centre, padded));
    const arc_vec3 high = dv_narrow(dv_add(centre, padded));
    const arc_aabb bounds = {{low.x, low.y, low.z}, {high.x, high.y, high.z}};

    uint32_t slots[ARC_MAX_AREA_CANDIDATES];
    const uint32_t aids = ARC_SMALL_MODULE ? 0 : ready_aids(world, pool, coming, dv_largest(half));
    const uint32_t count =
        aids & ARC_AREA_GRID ? arc_area_index_look_up(pool, &bounds, slots) : UINT32_MAX;
    for (uint32_t i = 0; count != UINT32_MAX && i < count; i++) {
        const arc_pool_slot slot = arc_pool_slot_at(pool, slots[i]);
        if (arc_bit_is_set(&slot.block->alive, slot.index)) {
            take_if_in_area(search, pool, slot);
        }
    }
    const uint32_t first_slot = count == UINT32_MAX ? 0 : pool->area_index->covered;
    if (first_slot < pool->used) {
        arc_area_scan scan;
        arc_begin_area_scan(pool, world->scene.isa, &bounds, aids & ARC_AREA_BYTES, &scan);
        scan_pool(search, pool, &scan, first_slot);
    }
}

ARC_OUT_OF_LINE arc_status search_areas(const arc_world *world, const arc_area *given,
                                        area_search *search) {
    ARC_TRY(check_areas(world, given, search));
    arc_area *area = &search->area;
    const uint32_t first_kind = area->kind == ARC_ALL_KINDS ? 0 : area->kind;
    const uint32_t end_kind = area->kind == ARC_ALL_KINDS ? world->pool_count : area->kind + 1;
    for (uint32_t i = 0; i < search->area_count; i++) {
        const uint64_t before = search->found;
        area->centre = search->centres ? arc_flatten(search->centres[i], world->scene.dimensions)
                                       : area->centre;
        area->radius = search->radii ? search->radii[i] : area->radius;
        for (uint32_t kind = first_kind; kind < end_kind; kind++) {
            if (world->pools[kind].live) {
                search_pool(world, &world->pools[kind], search, search->area_count - i - 1);
            }
        }
        if (search->counts) {
            search->counts[i] = (uint32_t)(search->found - before);
        }
    }
    return !search->clearing && search->found > search->capacity ? ARC_BUFFER_TOO_SMALL : ARC_OK;
}

// NOLINTBEGIN(readability-non-const-parameter): the search writes through these
arc_status arc_world_find(const arc_world *world, const arc_area *area, arc_id *ids,
                          uint32_t capacity, uint32_t *count) {
    if (!count || (capacity && !ids)) {
        return ARC_NULL_POINTER;
    }
    area_search search = {.area_count = 1, .ids = ids, .capacity = capacity, .counts = count};
    ARC_RETURN_IN_DEFAULT_MODE(search_areas(world, area, &search));
}

arc_status arc_world_clear(arc_world *world, const arc_area *area, uint32_t *count) {
    area_search search = {.area_count = 1, .clearing = world, .counts = count};
    ARC_RETURN_IN_DEFAULT_MODE(search_areas(world, area, &search));
}

arc_status arc_world_collect(arc_world *world, const arc_area *area, arc_projectile *projectiles,
                             uint32_t capacity, uint32_t *count) {
    ARC_TRY(capacity && !projectiles ? ARC_NULL_POINTER : ARC_OK);
    const arc_status status = arc_world_find(world, area, NULL, 0, count);
    if (status != ARC_BUFFER_TOO_SMALL || *count > capacity) {
        return status;
    }
    area_search search = {.area_count = 1, .clearing = world, .projectiles = projectiles};
    ARC_RETURN_IN_DEFAULT_MODE(search_areas(world, area, &search));
}

arc_status arc_world_find_batch(const arc_world *world, const arc_area *area,
                                const arc_vec3 *centres, const float *radii, uint32_t count,
                                arc_id *ids, uint32_t capacity, uint32_t *counts) {
    if ((count && (!centres || !counts)) || (capacity && !ids)) {
        return ARC_NULL_POINTER;
    }
    area_search search = {.centres = centres,
                          .radii = radii,
                          .area_count = count,
                          .ids = ids,
                          .capacity = capacity,
                          .counts = counts};
    ARC_RETURN_IN_DEFAULT_MODE(search_areas(world, area, &search));
}

arc_status arc_world_clear_batch(arc_world *world, const arc_area *area, const arc_vec3 *centres,
                                 const float *radii, uint32_t count, uint32_t *counts) {
    if (count && !centres) {
        return ARC_NULL_POINTER;
    }
    area_search search = {.centres = centres,
                          .radii = radii,
                          .area_count = count,
                          .clearing = world,
                          .counts = counts};
    ARC_RETURN_IN_DEFAULT_MODE(search_areas(world, area, &search));
}
// NOLINTEND(readability-non-const-parameter)
