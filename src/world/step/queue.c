#include "world/step/queue.h"

#include "world/step/flight_lanes.h"

// Fewer picks than this are quicker to list one by one.
#define FEW_PICKS 24u

// The lists of more buckets than this do not stay in the cache, and are worth fetching ahead.
#define CACHED_BUCKETS 0x20000u

typedef float segment_column[ARC_MAX_SEGMENTS];

typedef struct pick_job {
    const arc_block_flight *flight;
    const uint32_t *indices; // and a vector more, which repeat the first
    const uint32_t *heads;   // the grid's, if they are worth fetching ahead
    uint32_t count, first_index;
} pick_job;

ARC_INLINE arc_flight_columns columns_of_queue(const arc_flight_queue *queue, size_t first) {
    const size_t own = first - queue->paired;
    return (arc_flight_columns){{queue->start[0] + first, queue->start[1] + first,
                                 queue->start[2] + first, queue->start[3] + first,
                                 queue->start[4] + first, queue->start[5] + first},
                                queue->has_gains ? queue->own[0] + own : NULL,
                                queue->has_gains ? queue->own[1] + own : NULL,
                                queue->has_radii ? queue->own[2] + own : NULL};
}

#define ARC_KERNEL_FILE "world/step/queue_kernel.h"
#include "base/lanes/for_each.h"

void arc_open_queue(arc_flight_queue *queue, const arc_pool *pool) {
    queue->count = queue->paired = queue->pair_count = 0;
    queue->has_gains = pool->columns & ARC_OWN_TIME_SCALE;
    queue->has_radii = pool->columns & ARC_OWN_RADIUS;
    queue->any_due = false;
    queue->is_full = queue->has_due = false;
    queue->exit_count = 0;
    queue->dimensions = pool->dimensions;
    queue->last_picked = 0;
}

void arc_drop_paired(arc_flight_queue *queue) {
    const uint32_t first = queue->paired;
    const size_t size = (size_t)(queue->count - first + ARC_MAX_LANES) * sizeof(float);
    for (size_t column = 0; queue->count > first && column < (size_t)2 * queue->dimensions;
         column++) {
        arc_move_bytes(queue->start[column], queue->start[column] + first, size);
    }
    arc_move_bytes(queue->entries, queue->entries + first, size);
    queue->count -= first;
    queue->paired = queue->pair_count = 0;
    queue->is_full = queue->has_due = false;
}

// It goes two at a time, whether or not there are two, since a branch on each would be
// mispredicted.
ARC_INLINE uint32_t list_few_picks(const arc_bitset *picked, uint32_t *indices) {
    uint32_t count = 0;
    ARC_UNROLLED for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word += 2) {
        uint64_t bits = picked->words[word] | (uint64_t)picked->words[word + 1] << 32;
        do {
            ARC_UNROLLED for (int i = 0; i < 2; i++) {
                indices[count] = word * 32 + arc_lowest_bit(bits | (uint64_t)1 << 63);
                count += bits != 0;
                bits &= bits - 1;
            }
        } while (bits);
    }
    return count;
}

static void flag_entries(arc_flight_queue *queue, const arc_block_flight *flight,
                         const arc_bitset *due, uint32_t count) {
    for (uint32_t *entry = queue->entries + queue->count; count--; entry++) {
        const uint32_t index = *entry % ARC_BLOCK_SIZE;
        const bool flown = arc_bit_is_set(&flight->chosen, index);
        *entry |= arc_bit_is_set(due, index) * ARC_QUEUED_DUE + !flown * ARC_QUEUED_UNFLOWN;
    }
}

// Moves those of the picks that are exits to their list, and returns how many others there are.
ARC_INLINE uint32_t take_exits_on(arc_flight_queue *queue, const arc_integration *kind,
                                  const arc_block_flight *flight, uint32_t *indices, uint32_t count,
                                  uint32_t number, uint32_t axes) {
    uint32_t left = 0;
    uint32_t exit_count = queue->exit_count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[left] = indices[i];
        float step[3];
        float end[3];
        arc_prefetch_far(&flight->block->records[index]);
        ARC_EACH_AXIS (axis, axes) {
            end[axis] = flight->block->columns[axis][index];
            step[axis] = end[axis] - flight->before.start[axis][index];
        }
        const uint32_t exits = (within_scalar(end, &kind->bounds, axes) ^ 1) &
                               is_outside_scalar(end, &kind->listed, axes) &
                               (dot_scalar(step, step, axes) < kind->limit_square);
        queue->exits[exit_count] = (uint16_t)(number * ARC_BLOCK_SIZE + index);
        exit_count += exits;
        left += !exits;
    }
    queue->exit_count = exit_count;
    return left;
}

static uint32_t take_exits(arc_flight_queue *queue, const arc_integration *kind,
                           const arc_block_flight *flight, uint32_t *indices, uint32_t count,
                           uint32_t number) {
    return queue->dimensions == 3 ? take_exits_on(queue, kind, flight, indices, count, number, 3)
                                  : take_exits_on(queue, kind, flight, indices, count, number, 2);
}

uint32_t arc_queue_block(arc_flight_queue *queue, arc_isa isa, const arc_integration *integration,
                         arc_block_flight *flight, const arc_bitset *due, uint32_t number) {
    static uint32_t (*const listers[ARC_ISA_COUNT])(const arc_bitset *, uint32_t *) =
        ARC_KERNEL_TABLE(list_picks);
    static void (*const kernels[ARC_ISA_COUNT])(const pick_job *, arc_flight_queue *) =
        ARC_KERNEL_TABLE(queue_picks);
    uint32_t indices[ARC_BLOCK_SIZE + ARC_MAX_LANES];
    if (due) {
        arc_add_bits(&flight->noticed, due);
    }
    arc_bitset picked = flight->noticed;
    arc_add_bits(&picked, &flight->listed);
    uint32_t count = queue->last_picked = !ARC_SMALL_MODULE && queue->last_picked < FEW_PICKS &&
                                                  (number > 0 || !integration->by_cells)
                                              ? list_few_picks(&picked, indices)
                                              : listers[isa](&picked, indices);
    const uint32_t words =
        count > arc_queue_room(queue) ? indices[arc_queue_room(queue)] / 32 : ARC_BLOCK_WORDS;
    for (count = count > arc_queue_room(queue) ? arc_queue_room(queue) : count;
         count && indices[count - 1] / 32 >= words;) {
        count--;
    }
    if (!ARC_SMALL_MODULE && integration->has_plain_exits && !due && !flight->block->has_flags &&
        queue->exit_count + count <= queue->exit_room) {
        count = take_exits(queue, integration, flight, indices, count, number);
    }
    if (count == 0) {
        return words;
    }
    ARC_UNROLLED for (uint32_t lane = 0; lane < ARC_MAX_LANES; lane++) {
        indices[count + lane] = indices[0];
    }

    const bool is_large = integration->by_cells && integration->cells.bucket_mask >= CACHED_BUCKETS;
    kernels[isa](&(pick_job){flight, indices, is_large ? integration->grid->heads : NULL, count,
                             number * ARC_BLOCK_SIZE},
                 queue);
    if (due) {
        flag_entries(queue, flight, due, count);
    }
    queue->any_due |= due || flight->any_may_end;
    queue->count += count;
    return words;
}

// For a kind that pierces or senses. Unless the entry is due, drops its pairs with what it ignores
// or remembers. Returns whether it still needs a look.
static bool filter_passing_pairs(const arc_step_context *context, arc_pool_slot slot,
                                 arc_flight_queue *queue, size_t i) {
    if (queue->entries[i] & ARC_QUEUED_DUE || queue->lists[i] == ARC_UNLISTED) {
        return true;
    }
    arc_sweep sweep = {.layers = ARC_ALL_LAYERS,
                       .ignore = arc_ignore_at(context->pool, slot),
                       .passing = {.layers = context->rules->passing_layers,
                                   .on_any_layer = context->rules->lets_squeezers_pass}};
    if (arc_record_at(slot)->flags & ARC_REMEMBERS) {
        sweep.passing.keys = arc_memory_at(slot)->keys;
        sweep.passing.count = arc_memory_at(slot)->count;
    }
    for (uint16_t *link = &queue->lists[i]; *link != ARC_NO_PAIR;) {
        arc_pair *pair = &queue->pairs[*link];
        if (arc_sweep_heeds(&sweep, &context->scene->bodies[pair->slot])) {
            link = &pair->next;
        } else {
            *link = pair->next;
        }
    }
    return queue->lists[i] != ARC_NO_PAIR;
}

ARC_INLINE void prefetch_memory(arc_block *const *blocks, const arc_flight_queue *queue, size_t i) {
    if (i < queue->count) {
        const arc_pool_slot slot = arc_slot_of_entry(blocks, queue->entries[i]);
        arc_prefetch(arc_record_at(slot));
        arc_prefetch(arc_memory_at(slot));
    }
}

// Moves the `kept` of the newest entries down, to follow those that are paired.
ARC_INLINE void keep_entries(const arc_step_context *context, arc_block *const *blocks,
                             arc_flight_queue *queue, const uint32_t *kept, uint32_t axes) {
    const bool passes = context->rules->passing_layers;
    const size_t first = queue->paired;
    size_t to = first;
    for (size_t word = 0; passes && !ARC_SMALL_MODULE && first + word * 32 < queue->count; word++) {
        ARC_EACH_ONE (bit, kept[word]) {
            prefetch_memory(blocks, queue, first + word * 32 + bit);
        }
    }
    for (size_t word = 0; first + word * 32 < queue->count; word += 2) {
        const size_t left = queue->count - first - word * 32;
        uint64_t bits = kept[word] | (uint64_t)kept[word + 1] << 32;
        for (bits &= left < 64 ? ((uint64_t)1 << left) - 1 : UINT64_MAX; bits; bits &= bits - 1) {
            const size_t i = first + word * 32 + arc_lowest_bit(bits);
            const arc_pool_slot slot = arc_slot_of_entry(blocks, queue->entries[i]);
            arc_prefetch_far(arc_record_at(slot));
            if (passes && !filter_passing_pairs(context, slot, queue, i)) {
                continue;
            }
            ARC_UNROLLED for (size_t column = 0; column < (size_t)2 * axes; column++) {
                queue->start[column][to] = queue->start[column][i];
            }
            queue->entries[to] = queue->entries[i];
            queue->lists[to++] = queue->lists[i];
        }
    }
    queue->count = queue->paired = (uint32_t)to;
}

void arc_pair_queue(const arc_step_context *context, const arc_integration *integration,
                    arc_block *const *blocks, arc_flight_queue *queue) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_integration *, arc_flight_queue *,
                                                segment_column *, uint32_t *) =
        ARC_KERNEL_TABLE(describe_entries);
    const uint32_t first = queue->paired;
    const uint32_t count = queue->count - first;
    _Alignas(64) segment_column segments[ARC_SEGMENT_COLUMNS];
    uint32_t kept[ARC_MAX_SEGMENTS / 32] = {0};
    kernels[context->scene->isa](integration, queue, segments, kept);
    const arc_pairing job = {.segments = segments[0],
                             .stride = ARC_MAX_SEGMENTS,
                             .count = count,
                             .layers = context->rules->layers,
                             .lists = queue->lists + first,
                             .paired = kept,
                             .pairs = queue->pairs,
                             .first_pair = queue->pair_count,
                             .pair_capacity = ARC_QUEUE_PAIRS};
    queue->pair_count = arc_find_pairs(context->grid, context->scene, &job);
    queue->has_due |= queue->any_due;
    queue->any_due = false;
    if (queue->dimensions == 3) {
        keep_entries(context, blocks, queue, kept, 3);
    } else {
        keep_entries(context, blocks, queue, kept, 2);
    }
}
