#include "world/step/queue.h"

#include "base/lanes/lanes.h"

#define ARC_KERNEL_FILE "world/step/queue_kernel.h"
#include "base/lanes/for_each.h"

void arc_list_picks(arc_isa isa, const arc_bitset *picked, arc_block_picks *picks) {
    static uint32_t (*const kernels[ARC_ISA_COUNT])(const arc_bitset *, uint32_t *) =
        ARC_KERNEL_TABLE(list_picks);
    picks->count = kernels[isa](picked, picks->indices);
    arc_fill_bytes(picks->indices + picks->count, 0, ARC_MAX_LANES * sizeof(uint32_t));
}

static void queue_own_values(arc_flight_queue *queue, const arc_integration *kind,
                             const arc_block_flight *flight, const uint32_t *indices,
                             uint32_t count) {
    for (uint32_t i = 0, to = queue->count - queue->paired; i < count; i++, to++) {
        const bool has_own = flight->own && arc_bit_is_set(&flight->chosen, indices[i]);
        queue->own[0][to] = has_own ? flight->own->gain[indices[i]] : kind->gain;
        queue->own[1][to] = has_own ? flight->own->drop[indices[i]] : kind->drop;
        queue->own[2][to] = flight->radii ? flight->radii[indices[i]] : kind->radius;
    }
}

void arc_queue_picks(arc_flight_queue *queue, arc_isa isa, const arc_integration *integration,
                     const arc_block_flight *flight, arc_block_picks *picks, uint32_t count,
                     uint32_t number) {
    static void (*const kernels[ARC_ISA_COUNT])(const arc_block *, uint32_t, const uint32_t *,
                                                uint32_t, float *) =
        ARC_KERNEL_TABLE(gather_starts);
    const uint32_t *indices = picks->indices;
    uint16_t *entries = queue->entries + queue->count;
    kernels[isa](flight->block, 2 * integration->dimensions, indices, count,
                 &queue->start[0][queue->count]);
    for (size_t i = 0; i < count; i += 8) { // in runs that a compiler can vectorise
        ARC_UNROLLED for (size_t lane = 0; lane < 8; lane++) {
            entries[i + lane] = (uint16_t)(number * ARC_BLOCK_SIZE + indices[i + lane]);
        }
    }
    for (uint32_t i = 0; picks->any_due && i < count; i++) {
        entries[i] |= (uint16_t)(arc_bit_is_set(&picks->due, indices[i]) * ARC_QUEUED_DUE +
                                 !arc_bit_is_set(&flight->chosen, indices[i]) * ARC_QUEUED_UNFLOWN);
    }
    if (queue->varies) {
        queue_own_values(queue, integration, flight, indices, count);
    }
    queue->any_due |= picks->any_due;
    queue->count += count;
}

// For a kind that pierces or senses. Drops the entry's pairs with what it remembers, and marks it
// due if any other is with a collider that it would go through. Returns whether any pair is left.
static bool sift_passing_pairs(const arc_step_context *context, arc_pool_slot slot,
                               arc_flight_queue *queue, size_t i) {
    arc_sweep sweep = {.layers = ARC_ALL_LAYERS,
                       .ignore = arc_ignore_at(context->pool, slot),
                       .passing.layers = context->rules->passing_layers};
    if (arc_record_at(slot)->flags & ARC_REMEMBERS) {
        sweep.passing.keys = arc_memory_at(slot)->keys;
        sweep.passing.count = arc_memory_at(slot)->count;
    }
    bool heeds = false;
    for (uint32_t number = queue->lists[i]; number < ARC_UNLISTED;
         number = queue->pairs[number].next) {
        const arc_body *body = &context->scene->bodies[queue->pairs[number].slot];
        if (arc_sweep_heeds(&sweep, body)) {
            heeds = true;
            queue->entries[i] |= sweep.passing.layers >> body->layer & 1 ? ARC_QUEUED_DUE : 0;
        }
    }
    return heeds || queue->lists[i] == ARC_UNLISTED || queue->entries[i] & ARC_QUEUED_DUE;
}

// Moves the `kept` of the newest entries down, to follow those that are paired.
ARC_INLINE void keep_entries(const arc_step_context *context, arc_block *const *blocks,
                             arc_flight_queue *queue, const uint64_t *kept, uint32_t axes) {
    const bool passes = context->rules->passing_layers;
    size_t to = queue->paired;
    for (size_t word = 0; word < ARC_MAX_SEGMENTS / 64; word++) {
        for (uint64_t bits = kept[word]; bits; bits &= bits - 1) {
            const size_t i = queue->paired + word * 64 + arc_lowest_bit(bits);
            const arc_pool_slot slot = arc_slot_of_entry(blocks, queue->entries[i]);
            arc_prefetch(arc_record_at(slot));
            if (passes && !sift_passing_pairs(context, slot, queue, i)) {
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
    const uint32_t first = queue->paired;
    const uint32_t count = queue->count - first;
    arc_padded_segment segments[ARC_MAX_SEGMENTS + ARC_MAX_LANES];
    uint64_t kept[ARC_MAX_SEGMENTS / 64] = {0};
    uint32_t all = queue->any_due ? ARC_QUEUED_UNFLOWN : 0;
    for (uint32_t i = 0; queue->any_due && i < count; i++) {
        all &= queue->entries[first + i];
        kept[i / 64] |= (uint64_t)((queue->entries[first + i] & ARC_QUEUED_DUE) != 0) << i % 64;
    }
    if (!all) {
        const arc_flight_columns columns = {&queue->start[0][first], ARC_QUEUE_COLUMN,
                                            queue->varies ? queue->own[0] : NULL,
                                            ARC_COUNT_OF(queue->own[0]), count};
        arc_segments_of_flights(context->scene->isa, integration, &columns, segments);
    }
    arc_pairing job = {segments,
                       count,
                       all ? 0 : context->rules->layers,
                       queue->lists + first,
                       queue->pairs,
                       queue->pair_count,
                       ARC_QUEUE_PAIRS};
    queue->pair_count = arc_find_pairs(context->grid, context->scene, &job);
    queue->any_due = false;
    for (uint32_t i = 0; i < count; i += 4) { // four lists at once, as few have pairs
        uint64_t four;
        arc_copy_numbers(&four, queue->lists + first + i, 1, sizeof four);
        four = ~four;
        four = (((four & 0x7fff7fff7fff7fffu) + 0x7fff7fff7fff7fffu) | four) & 0x8000800080008000u;
        kept[i / 64] |= ((four >> 15) * 0x0001000200040008u >> 48 & arc_first_lanes(count - i, 4))
                        << i % 64;
    }
    if (integration->dimensions == 3) {
        keep_entries(context, blocks, queue, kept, 3);
    } else {
        keep_entries(context, blocks, queue, kept, 2);
    }
}
