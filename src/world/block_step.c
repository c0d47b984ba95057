#include "world/block_step.h"

#include "world/step/steering.h"
#include "world/wave.h"

// Steers those that are marked for it and still in flight.
static void steer_marked(const arc_trip *trip, const arc_helm *helm, arc_block *block) {
    for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
        block->steered.words[word] &= block->alive.words[word] & ~block->idle.words[word];
    }
    arc_steer_block(trip->world->isa, helm, &block->steered, block, trip->pool->dimensions);
}

static void begin_block(const arc_trip *trip, const arc_helm *helm, arc_block *block) {
    block->waiting = block->alive;
    if (trip->pool->rules.steers) {
        for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
            block->steered.words[word] = ~block->apart.words[word];
        }
        steer_marked(trip, helm, block);
    }
}

// Marks the projectiles whose lives end within the slice, and brings `soonest` up to date.
static arc_bitset find_expiring(const arc_trip *trip, arc_block *block) {
    const arc_pool *pool = trip->pool;
    const arc_ticks end_clock =
        pool->clock + arc_scaled_span(&trip->slice, pool->rules.kind.time_scale);
    arc_bitset expiring = {{0}};
    if (block->soonest <= end_clock) {
        block->soonest = INT64_MAX;
        ARC_EACH_BIT (index, &block->alive) {
            const arc_pool_slot slot = {block, index};
            arc_set_bit(&expiring, index, arc_death_of(pool, slot) <= end_clock);
            arc_note_death(pool, slot);
        }
    }
    return expiring;
}

static void draw_up_roster(const arc_trip *trip, arc_block *block, bool is_fresh,
                           arc_roster *roster) {
    const arc_bitset expiring = find_expiring(trip, block);
    roster->chosen = block->waiting;
    roster->unflown = (arc_bitset){{0}};
    roster->is_everyone = is_fresh;
    if (arc_any_bit(&block->apart) || arc_any_bit(&expiring)) {
        roster->is_everyone = false;
        const uint32_t undisturbed = trip->disturbed ? 0 : UINT32_MAX;
        for (uint32_t word = 0; word < ARC_BLOCK_WORDS; word++) {
            const uint32_t waiting = block->waiting.words[word];
            const uint32_t apart = block->apart.words[word];
            roster->chosen.words[word] = waiting & ~apart & ~expiring.words[word];
            roster->unflown.words[word] =
                waiting &
                (expiring.words[word] | (apart & ~(block->idle.words[word] & undisturbed)));
        }
    }
    block->waiting = (arc_bitset){{0}};
}

ARC_INLINE void copy_starts(arc_wave *wave, const arc_block *block, const arc_flown *flown,
                            uint32_t first_place, uint32_t axes) {
    const float *columns[6];
    ARC_UNROLLED for (uint32_t axis = 0; axis < axes; axis++) {
        columns[axis] = flown->start[axis];
        columns[axes + axis] = wave->stride.pace.forced[axis] ? flown->start[axes + axis]
                                                              : block->columns[axes + axis];
    }
    float *row = wave->legs + wave->flight_count * ARC_STATE_FLOATS(axes);
    uint32_t *places = wave->places + wave->flight_count;
    const uint32_t count = flown->noticed_count;
    for (uint32_t i = 0; i < count; i++, row += ARC_STATE_FLOATS(axes)) {
        const uint32_t index = flown->noticed[i];
        ARC_UNROLLED for (uint32_t column = 0; column < 2 * axes; column++) {
            row[column] = columns[column][index];
        }
        places[i] = first_place + index;
    }
}

static void mark_unusual(arc_wave *wave, const arc_roster *roster, const arc_flown *flown,
                         uint32_t count) {
    const uint32_t axes = wave->stride.dimensions;
    for (uint32_t flight = wave->flight_count; flight < wave->flight_count + count; flight++) {
        const arc_pool_slot slot = arc_wave_spot(wave, flight);
        if (arc_bit_is_set(&roster->unflown, slot.index)) {
            arc_mark_leg(&wave->unflown, flight);
            for (uint32_t column = 0; column < 2 * axes; column++) {
                wave->legs[flight * ARC_STATE_FLOATS(axes) + column] =
                    slot.block->columns[column][slot.index];
            }
        } else if (arc_bit_is_set(&flown->slow, slot.index)) {
            arc_mark_leg(&wave->slow, flight);
        }
    }
}

static void fly_block_into(arc_wave *wave, uint32_t number, bool is_fresh) {
    arc_block *block = wave->blocks[number];
    arc_roster roster;
    arc_flown flown;
    draw_up_roster(&wave->trip, block, is_fresh, &roster);
    arc_fly_block(wave->trip.world->isa, &wave->stride, &roster, block, &flown);
    const uint32_t count = flown.noticed_count;
    if (wave->flight_count + count > ARC_WAVE_FLIGHTS) {
        arc_wave_fly(wave);
    }
    if (wave->stride.dimensions == 3) {
        copy_starts(wave, block, &flown, number * ARC_BLOCK_SIZE, 3);
    } else {
        copy_starts(wave, block, &flown, number * ARC_BLOCK_SIZE, 2);
    }
    if ((!roster.is_everyone && arc_any_bit(&roster.unflown)) ||
        (wave->stride.rest_square >= 0 && arc_any_bit(&flown.slow))) {
        mark_unusual(wave, &roster, &flown, count);
    }

    // When so few are noticed, most are about to raise an event.
    for (uint32_t i = 0; count < ARC_BLOCK_SIZE / 32 && i < count; i++) {
        arc_prefetch_far(&block->records[flown.noticed[i]]);
    }
    wave->flight_count += count;
}

arc_block_progress arc_fly_blocks(const arc_trip *trip, arc_block *const *blocks, uint32_t count,
                                  uint32_t *begun, bool may_yield) {
    const arc_rules *rules = &trip->pool->rules;
    const double dt = trip->slice.dt * (double)rules->kind.time_scale;
    const arc_helm helm =
        rules->steers ? arc_helm_for(rules, &trip->world->scene, NULL, dt) : (arc_helm){0};
    arc_wave wave;
    wave.trip = *trip;
    wave.stride = arc_stride_of(trip);
    wave.blocks = blocks;
    wave.may_yield = may_yield;
    wave.out_of_room = wave.asked_host = false;
    wave.flight_count = 0;
    wave.unflown = wave.slow = (arc_leg_marks){{0}};

    uint32_t flown_blocks = 0;
    for (uint32_t b = 0; b < count && !wave.out_of_room; b++) {
        const bool is_fresh = b == *begun;
        if (is_fresh) {
            begin_block(trip, &helm, blocks[b]);
            ++*begun;
        }
        if (arc_any_bit(&blocks[b]->waiting)) {
            fly_block_into(&wave, b, is_fresh);
            flown_blocks |= 1u << b;
        }
    }
    arc_wave_fly(&wave);
    for (uint32_t b = 0; rules->steers && b < count; b++) {
        if (flown_blocks >> b & 1 && !arc_any_bit(&blocks[b]->waiting)) {
            steer_marked(trip, &helm, blocks[b]);
        }
    }
    if (wave.out_of_room) {
        return ARC_BLOCK_NEEDS_ROOM;
    }
    return wave.asked_host ? ARC_BLOCK_ASKED_HOST : ARC_BLOCK_DONE;
}
