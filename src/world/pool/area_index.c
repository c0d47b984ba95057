#include "collision/broad_phase/culling.h"
#include "world/pool/pool.h"

#define EXTENT_SAMPLES 32u
#define PROJECTILES_PER_BUCKET 2u
#define FEW_SLOTS 32u

// A scan tests this many projectiles in the time of one candidate or one cell.
#define SCANNED_PER_CANDIDATE 48u

// The cells hold a few projectiles each, unless the areas are larger than that.
static arc_cells lay_out_area_cells(const arc_pool *pool, double half_size) {
    dvec low = dv_splat(DBL_MAX);
    dvec high = dv_splat(-DBL_MAX);
    for (uint32_t sample = 0; sample < EXTENT_SAMPLES; sample++) {
        const arc_pool_slot slot =
            arc_pool_slot_at(pool, (uint32_t)((uint64_t)pool->used * sample / EXTENT_SAMPLES));
        const uint32_t index = arc_next_bit(&slot.block->alive, slot.index);
        if (index < ARC_BLOCK_SIZE) {
            const dvec position = dv_widen(
                arc_state_at((arc_pool_slot){slot.block, index}, pool->dimensions).position);
            low = dv_min(low, position);
            high = dv_max(high, position);
        }
    }
    const dvec extent = low.x <= high.x ? dv_scale(dv_sub(high, low), 1.25) : dv_zero();
    uint32_t buckets = 64;
    while (buckets * PROJECTILES_PER_BUCKET < pool->live) {
        buckets *= 2;
    }
    double side = arc_max(arc_max(half_size, dv_largest(extent) / buckets), 1e-20);
    double spans[3];
    while (true) {
        spans[0] = arc_floor(extent.x / side) + 1;
        spans[1] = arc_floor(extent.y / side) + 1;
        spans[2] = arc_floor(extent.z / side) + 1;
        if (spans[0] * spans[1] * spans[2] <= buckets) {
            return arc_lay_out_cells(side, spans, buckets, pool->dimensions);
        }
        side *= 1.25;
    }
}

#define ARC_KERNEL_FILE "world/pool/area_index_kernel.h"
#include "base/lanes/for_each.h"

// Gives each of a block's slots its bucket, and returns how many are in use. The holes are listed
// too, which is quicker than leaving them out.
static uint32_t list_buckets(const arc_pool *pool, uint32_t number, arc_isa isa,
                             const arc_cells *cells, uint32_t *buckets) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_block *, const arc_cells *, uint32_t,
                                                uint32_t *) = ARC_KERNEL_TABLE(find_buckets);
    kernels[isa](pool->blocks[number], cells, pool->dimensions, buckets);
    const uint32_t left = pool->used - number * ARC_BLOCK_SIZE;
    return left < ARC_BLOCK_SIZE ? left : ARC_BLOCK_SIZE;
}

// A counting sort. The second pass goes backwards, so that each run is in order.
bool arc_area_index_build(const arc_pool *pool, const arc_allocator *allocator, arc_isa isa,
                          double half_size) {
    arc_area_index *index = pool->area_index;
    const arc_cells cells = lay_out_area_cells(pool, half_size);
    const uint32_t buckets = cells.bucket_mask + 1;
    if (ARC_RESERVE(allocator, index->starts, index->start_capacity, buckets + 1) != ARC_OK ||
        ARC_RESERVE(allocator, index->slots, index->slot_capacity, pool->used) != ARC_OK) {
        return false;
    }
    uint32_t *starts = index->starts;
    uint32_t places[ARC_BLOCK_SIZE];
    arc_fill_bytes(starts, 0, (buckets + 1) * sizeof *starts);
    for (uint32_t b = 0; b < arc_pool_blocks_used(pool); b++) {
        for (uint32_t i = list_buckets(pool, b, isa, &cells, places); i-- > 0;) {
            starts[places[i]]++;
        }
    }
    for (uint32_t bucket = 1; bucket <= buckets; bucket++) {
        starts[bucket] += starts[bucket - 1];
    }
    for (uint32_t b = arc_pool_blocks_used(pool); b-- > 0;) {
        for (uint32_t i = list_buckets(pool, b, isa, &cells, places); i-- > 0;) {
            index->slots[--starts[places[i]]] = b * ARC_BLOCK_SIZE + i;
        }
    }
    index->cells = cells;
    index->covered = pool->used;
    return true;
}

static void shell_sort(uint32_t *slots, uint32_t count) {
    for (uint32_t gap = count / 3 | 1; gap; gap = gap == 1 ? 0 : gap / 3 | 1) {
        for (uint32_t i = gap; i < count; i++) {
            const uint32_t slot = slots[i];
            uint32_t hole = i;
            for (; hole >= gap && slots[hole - gap] > slot; hole -= gap) {
                slots[hole] = slots[hole - gap];
            }
            slots[hole] = slot;
        }
    }
}

// Counts those that are less than each, which takes no branch that could be mispredicted. A slot's
// place is added below it, so that no two are equal.
static void sort_by_rank(uint32_t *slots, uint32_t count) {
    int32_t keys[FEW_SLOTS];
    for (uint32_t i = 0; i < FEW_SLOTS; i++) {
        keys[i] = i < count ? (int32_t)(slots[i] * FEW_SLOTS + i) : INT32_MAX;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = 0;
        for (uint32_t other = 0; other < FEW_SLOTS; other++) {
            rank += keys[other] < keys[i];
        }
        slots[rank] = (uint32_t)keys[i] / FEW_SLOTS;
    }
}

// Cells that share a bucket list its slots twice, so it drops repeats.
static uint32_t sort_slots(const arc_area_index *index, uint32_t *slots, uint32_t count) {
    (count <= FEW_SLOTS && index->covered <= INT32_MAX / FEW_SLOTS ? sort_by_rank
                                                                   : shell_sort)(slots, count);
    uint32_t kept = count > 0;
    for (uint32_t i = 1; i < count; i++) {
        slots[kept] = slots[i];
        kept += slots[i] != slots[kept - 1];
    }
    return kept;
}

ARC_INLINE bool slot_is_within(const arc_pool *pool, uint32_t index, const arc_aabb *bounds) {
    const arc_pool_slot slot = arc_pool_slot_at(pool, index);
    bool within = true;
    for (uint32_t axis = 0; axis < 3 && axis < pool->dimensions; axis++) {
        const float coordinate = slot.block->columns[axis][slot.index];
        within &= (coordinate >= bounds->min[axis]) & (coordinate <= bounds->max[axis]);
    }
    return within;
}

ARC_INLINE void prefetch_candidate(const arc_pool *pool, uint32_t index) {
    const arc_pool_slot slot = arc_pool_slot_at(pool, index);
    ARC_UNROLLED for (uint32_t axis = 0; axis < 3; axis++) {
        arc_prefetch(&slot.block->columns[axis < pool->dimensions ? axis : 0][slot.index]);
    }
}

uint32_t arc_area_index_look_up(const arc_pool *pool, const arc_aabb *bounds,
                                uint32_t slots[ARC_MAX_AREA_CANDIDATES]) {
    const arc_area_index *index = pool->area_index;
    const arc_cells *cells = &index->cells;
    uint32_t first[3] = {0, 0, 0};
    uint32_t counts[3] = {1, 1, 1};
    if (!arc_cells_touched(cells, bounds, pool->dimensions, first, counts)) {
        return UINT32_MAX;
    }
    double budget =
        (double)index->covered / SCANNED_PER_CANDIDATE - (double)counts[0] * counts[1] * counts[2];
    if (budget < 0) {
        return UINT32_MAX;
    }
    uint32_t count = 0;
    for (uint32_t row = 0; row < counts[1] * counts[2]; row++) {
        for (uint32_t x = 0; x < counts[0]; x++) {
            const uint32_t bucket = arc_bucket_of(cells, first[0] + x, first[1] + row % counts[1],
                                                  first[2] + row / counts[1]);
            const uint32_t end = index->starts[bucket + 1];
            budget -= end - index->starts[bucket];
            if (budget < 0 || count + end - index->starts[bucket] > ARC_MAX_AREA_CANDIDATES) {
                return UINT32_MAX;
            }
            for (uint32_t i = index->starts[bucket]; i < end; i++) {
                slots[count++] = index->slots[i];
                prefetch_candidate(pool, index->slots[i]);
            }
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = slots[kept] = slots[i];
        kept += slot_is_within(pool, slot, bounds);
    }
    for (uint32_t i = 0; i < kept; i++) {
        const arc_pool_slot slot = arc_pool_slot_at(pool, slots[i]);
        arc_prefetch(&slot.block->alive);
        arc_prefetch(arc_record_at(slot));
    }
    return sort_slots(index, slots, kept);
}
