#include "pattern/bullets.h"

#define LEAST_BROODS_TO_PRUNE 64u

uint32_t arc_pool_lower_bound(const arc_pool *pool, arc_id id) {
    uint32_t low = 0;
    for (uint32_t count = pool->used; count > 0;) {
        const uint32_t half = count / 2;
        const bool before = arc_record_at(arc_pool_slot_at(pool, low + half))->id < id;
        low += before ? count - half : 0;
        count = half;
    }
    return low;
}

// The place of a brood's first live bullet from `place` on, or ARC_NO_INDEX.
static uint32_t next_of_brood(const arc_pool *pool, const arc_brood *brood, uint32_t place) {
    for (; place < pool->used; place++) {
        const arc_pool_slot bullet_slot = arc_pool_slot_at(pool, place);
        if (arc_record_at(bullet_slot)->id >= brood->end) {
            break;
        }
        if (arc_bit_is_set(&bullet_slot.block->alive, bullet_slot.index)) {
            return place;
        }
    }
    return ARC_NO_INDEX;
}

static uint32_t first_of_brood(const arc_pool *pool, const arc_brood *brood) {
    return next_of_brood(pool, brood, arc_pool_lower_bound(pool, brood->first));
}

// Forgets the broods that have died out, whenever the list has doubled.
static void prune_broods(arc_emitters *emitters) {
    if (emitters->broods.count < 2 * emitters->broods_kept + LEAST_BROODS_TO_PRUNE) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < emitters->broods.count; i++) {
        const arc_brood brood = emitters->broods.items[i];
        emitters->broods.items[kept] = brood;
        kept +=
            first_of_brood(arc_world_pool_of(emitters->world, brood.first), &brood) != ARC_NO_INDEX;
    }
    emitters->broods.count = emitters->broods_kept = kept;
}

arc_status arc_bullets_reserve(arc_emitters *emitters, const arc_source *source, uint32_t kind,
                               uint32_t count) {
    arc_world *world = emitters->world;
    arc_pool *pool = &world->pools[kind];
    if (count > world->max_projectiles - world->live ||
        (pool->spawned + count) >> ARC_SERIAL_BITS) {
        return ARC_FULL;
    }
    prune_broods(emitters);
    ARC_TRY(ARC_ARRAY_GROW(emitters->allocator, emitters->broods));
    return arc_world_make_room(world, pool, count, source->ignore != 0);
}

static void add_to_broods(arc_emitters *emitters, arc_brood brood) {
    arc_brood *next = emitters->broods.items + emitters->broods.count;
    if (emitters->broods.count && next[-1].source == brood.source && next[-1].end == brood.first) {
        next[-1].end = brood.end;
    } else {
        *next = brood;
        emitters->broods.count++;
    }
}

arc_id arc_bullets_spawn(arc_emitters *emitters, arc_source *source, uint32_t kind,
                         const arc_launch *launches, uint32_t count, arc_ticks delay) {
    arc_pool *pool = &emitters->world->pools[kind];
    const arc_id first = ((arc_id)kind << ARC_SERIAL_BITS) + pool->spawned + 1;
    const arc_settings settings = {.size = sizeof settings,
                                   .ignore = source->ignore,
                                   .age = arc_ticks_to_seconds(-delay),
                                   .lifetime = ARC_FOREVER,
                                   .time_scale = 1};
    arc_pool_launch(pool, launches, count, &settings, NULL);
    emitters->world->live += count;
    source->fired += count;
    add_to_broods(emitters, (arc_brood){source->id, first, first + count});
    return first;
}

void arc_bullets_remove(arc_emitters *emitters, arc_id source) {
    for (uint32_t i = 0; i < emitters->broods.count; i++) {
        const arc_brood *brood = &emitters->broods.items[i];
        if (brood->source != source) {
            continue;
        }
        arc_pool *pool = arc_world_pool_of(emitters->world, brood->first);
        for (uint32_t place = first_of_brood(pool, brood); place != ARC_NO_INDEX;
             place = next_of_brood(pool, brood, place)) {
            arc_world_vacate(emitters->world, pool, arc_pool_slot_at(pool, place));
        }
    }
}
