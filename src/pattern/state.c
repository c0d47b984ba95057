// The emitters' section of a snapshot: the clocks, each emitter with its own scripts, the unborn
// bullets, the bullets' scripts in the order that they will run, and the ranges.
#include "pattern/state.h"

#include "base/hash.h"
#include "pattern/bullets.h"
#include "pattern/run/script_state.h"
#include "pattern/source_state.h"

// Its id, its velocity, its registers and two channels.
#define LEAST_BULLET_SCRIPT_BYTES (15 * sizeof(uint64_t))

// Its scripts and unborn bullets only wait for arc_runners_sweep.
ARC_INLINE bool is_stopped(const arc_emitters *emitters, uint32_t source) {
    return emitters->any_halted && emitters->sources.items[source].runner.halted;
}

// Each script follows a word that is not 0: its bullet's id, if it has one.
static void put_queue(arc_writer *writer, const arc_emitters *emitters, uint32_t cursor,
                      bool has_bullet) {
    while (cursor != ARC_NO_INDEX) {
        const arc_slot slot = arc_queue_step(&emitters->scripts, &cursor);
        if (has_bullet && is_stopped(emitters, arc_slot_bullet(slot)->source)) {
            continue;
        }
        arc_put(writer, has_bullet ? arc_slot_bullet(slot)->id : 1);
        if (has_bullet) {
            arc_put_row(writer, arc_slot_velocity(slot), 0);
        }
        arc_put_script(writer, slot);
    }
}

static void put_sources(arc_writer *writer, const arc_emitters *emitters) {
    for (uint32_t slot = 0; slot < emitters->sources.count; slot++) {
        const arc_source *source = &emitters->sources.items[slot];
        if (!source->id) {
            continue;
        }
        arc_put(writer, 1);
        arc_put_source(writer, source);
        if (source->runner.pattern) {
            arc_put(writer, source->kinds.count);
            for (uint32_t i = 0; i < source->kinds.count; i++) {
                arc_put(writer, source->kinds.items[i]);
            }
            put_queue(writer, emitters, source->runner.tops.first, false);
            arc_put(writer, 0);
        }
    }
    arc_put(writer, 0);
}

static void put_unborn(arc_writer *writer, const arc_emitters *emitters) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < emitters->unborn.count; i++) {
        count += !is_stopped(emitters, emitters->unborn.items[i].source);
    }
    arc_put(writer, count);
    for (uint32_t i = 0; i < emitters->unborn.count; i++) {
        const arc_unborn *unborn = &emitters->unborn.items[i];
        if (is_stopped(emitters, unborn->source)) {
            continue;
        }
        arc_put_double(writer, unborn->direction);
        arc_put_double(writer, unborn->speed);
        arc_put_row(writer, unborn->position, 0);
        arc_put_pair(writer, unborn->kind, unborn->source);
        arc_put(writer, unborn->script != ARC_NO_INDEX);
        if (unborn->script != ARC_NO_INDEX) {
            arc_put_script(writer, arc_script_slot(&emitters->scripts, unborn->script));
        }
    }
}

void arc_emitters_save(const void *attachment, arc_writer *writer) {
    const arc_emitters *emitters = attachment;
    if (emitters->started == 0) {
        return;
    }
    arc_put(writer, emitters->started);
    arc_put(writer, (uint64_t)emitters->time);
    arc_put(writer, (uint64_t)emitters->tick);
    arc_put(writer, (uint64_t)emitters->tick_left);
    put_sources(writer, emitters);
    put_unborn(writer, emitters);
    for (uint32_t i = 0; i < ARC_WHEEL_SIZE; i++) {
        put_queue(writer, emitters, emitters->scripts.wheel[i].first, true);
    }
    arc_put(writer, 0);
    arc_put_pair(writer, emitters->ranges.count, emitters->ranges_kept);
    for (uint32_t i = 0; i < emitters->ranges.count; i++) {
        arc_put(writer, emitters->ranges.items[i].source);
        arc_put(writer, emitters->ranges.items[i].first);
        arc_put(writer, emitters->ranges.items[i].end);
    }
}

// A section is read twice by the same code: first to check it and set memory aside, then for real.
typedef struct emitters_reading {
    arc_emitters *emitters;
    arc_reader reader;
    bool for_real;
    uint32_t kind_count;
    uint64_t started;
    arc_ticks time, tick_left;
    int64_t tick;
    uint32_t runners, scripts; // so far
    uint64_t spoke;            // of the wheel, for the last script
} emitters_reading;

static const arc_pattern *pattern_being_read(const emitters_reading *r, uint32_t source) {
    return source < r->emitters->sources.count ? r->emitters->sources.items[source].saved_pattern
                                               : NULL;
}

// The n-th script goes in slot n, so the first reading knows whose stack to grow. `source` is
// ARC_NO_INDEX where any will do.
static arc_status get_next_script(emitters_reading *r, uint32_t source, arc_slot *slot) {
    arc_emitters *emitters = r->emitters;
    arc_scripts *scripts = &emitters->scripts;
    arc_saved_script saved;
    if (!arc_get_script(&r->reader, &saved)) {
        return ARC_CORRUPT;
    }
    r->spoke = (uint64_t)saved.at.wake % ARC_WHEEL_SIZE;
    if (r->for_real) {
        *slot = arc_scripts_take(scripts);
        arc_load_script(&saved, *slot);
        emitters->sources.items[saved.at.source].runner.scripts++;
        return ARC_OK;
    }
    const arc_pattern *pattern = pattern_being_read(r, saved.at.source);
    if (!pattern || (source != ARC_NO_INDEX && source != saved.at.source) ||
        !arc_is_sound_script(&saved, pattern, r->tick) || r->reader.spoiled) {
        return ARC_CORRUPT;
    }
    if (r->scripts == scripts->banks.count * ARC_BANK_SIZE) {
        ARC_TRY(arc_scripts_add_bank(scripts, emitters->allocator));
    }
    *slot = arc_script_slot(scripts, r->scripts++);
    return arc_script_reserve(arc_slot_script(*slot), emitters->allocator, saved.at.top);
}

static arc_status get_kinds_and_tops(emitters_reading *r, uint32_t number) {
    arc_emitters *emitters = r->emitters;
    arc_source *source = &emitters->sources.items[number];
    const uint64_t count = arc_get(&r->reader);
    if (count > source->saved_pattern->bullets.count) {
        return ARC_CORRUPT;
    }
    ARC_TRY(ARC_RESERVE(emitters->allocator, source->kinds.items, source->kinds.capacity, count));
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t kind = arc_get(&r->reader);
        if (kind >= r->kind_count) {
            return ARC_CORRUPT;
        }
        if (r->for_real) {
            source->kinds.items[source->kinds.count++] = (uint32_t)kind;
        }
    }
    while (arc_get_flag(&r->reader)) {
        arc_slot slot;
        ARC_TRY(get_next_script(r, number, &slot));
        if (r->for_real) {
            arc_queue_add(&emitters->scripts, &source->runner.tops, slot);
        }
    }
    return ARC_OK;
}

static arc_status get_sources(emitters_reading *r) {
    arc_emitters *emitters = r->emitters;
    for (uint32_t slot = 0; slot < emitters->sources.count; slot++) {
        emitters->sources.items[slot].saved_pattern = NULL;
    }
    for (uint32_t least_slot = 0; arc_get_flag(&r->reader);) {
        arc_source saved;
        ARC_TRY(arc_get_source(&r->reader, emitters, r->time, &saved));
        const uint32_t slot = (uint32_t)(saved.id % ARC_MAX_EMITTERS);
        const uint64_t serial = saved.id >> ARC_SOURCE_SLOT_BITS;
        if (slot < least_slot || slot >= serial || serial > r->started ||
            saved.kind >= r->kind_count) {
            return ARC_CORRUPT;
        }
        least_slot = slot + 1;
        ARC_TRY(arc_emitters_reserve_source(emitters, slot));
        arc_source *source = &emitters->sources.items[slot];
        if (r->for_real) {
            saved.kinds = source->kinds;
            *source = saved;
        }
        source->saved_pattern = saved.runner.pattern;
        if (saved.runner.pattern) {
            r->runners++;
            ARC_TRY(get_kinds_and_tops(r, slot));
        }
    }
    return ARC_OK;
}

static arc_status get_one_unborn(emitters_reading *r, arc_unborn *unborn) {
    unborn->direction = arc_get_double(&r->reader);
    unborn->speed = arc_get_double(&r->reader);
    arc_get_lone_vector(&r->reader, &unborn->position);
    arc_get_pair(&r->reader, &unborn->kind, &unborn->source);
    if (!arc_is_saved_result(unborn->direction) || !arc_is_saved_result(unborn->speed) ||
        arc_check_vector(unborn->position) != ARC_OK || unborn->kind >= r->kind_count ||
        !pattern_being_read(r, unborn->source)) {
        return ARC_CORRUPT;
    }
    arc_slot slot = {.number = ARC_NO_INDEX};
    ARC_TRY(arc_get_flag(&r->reader) ? get_next_script(r, unborn->source, &slot) : ARC_OK);
    unborn->script = slot.number;
    return ARC_OK;
}

static arc_status get_unborn(emitters_reading *r) {
    arc_emitters *emitters = r->emitters;
    const uint64_t count = arc_get(&r->reader);
    if (count > r->reader.left / 48) {
        return ARC_CORRUPT;
    }
    ARC_TRY(
        ARC_RESERVE(emitters->allocator, emitters->unborn.items, emitters->unborn.capacity, count));
    for (uint32_t i = 0; i < count; i++) {
        arc_unborn unborn;
        ARC_TRY(get_one_unborn(r, &unborn));
        if (r->for_real) {
            emitters->unborn.items[emitters->unborn.count++] = unborn;
            emitters->sources.items[unborn.source].runner.unborn++;
        }
    }
    return ARC_OK;
}

static arc_status forget_claims(emitters_reading *r) {
    arc_emitters *emitters = r->emitters;
    const uint64_t room = 2 * (r->reader.left / LEAST_BULLET_SCRIPT_BYTES + 1);
    ARC_TRY(ARC_RESERVE(emitters->allocator, emitters->claimed.items, emitters->claimed.capacity,
                        room));
    emitters->claimed.count = (uint32_t)room;
    arc_fill_bytes(emitters->claimed.items, 0, emitters->claimed.count * sizeof(arc_id));
    return ARC_OK;
}

// A bullet has one script at most, from its birth. With two, the result would hang on their slots.
static bool claim_bullet(emitters_reading *r, arc_id id) {
    const uint64_t kind = id >> ARC_SERIAL_BITS;
    if (kind >= r->kind_count ||
        id - (kind << ARC_SERIAL_BITS) > r->emitters->world->pools[kind].spawned_in_snapshot) {
        return false;
    }
    arc_id *claimed = r->emitters->claimed.items;
    const uint32_t room = r->emitters->claimed.count;
    uint32_t place = (uint32_t)arc_hash(0, id) % room;
    for (; claimed[place] && claimed[place] != id; place = (place + 1) % room) {
    }
    const bool is_free = claimed[place] == 0;
    claimed[place] = id;
    return is_free;
}

static arc_status get_wheel(emitters_reading *r) {
    arc_scripts *scripts = &r->emitters->scripts;
    uint64_t least_spoke = 0;
    ARC_TRY(r->for_real ? ARC_OK : forget_claims(r));
    for (arc_id id = arc_get(&r->reader); id; id = arc_get(&r->reader)) {
        arc_vec3 velocity;
        arc_get_lone_vector(&r->reader, &velocity);
        arc_slot slot;
        ARC_TRY(get_next_script(r, ARC_NO_INDEX, &slot));
        if (r->for_real) {
            arc_scripts_attach_bullet(scripts, slot, (arc_bullet_ref){.id = id}, velocity);
            arc_scripts_schedule(scripts, slot);
            if (arc_slot_last_end(slot) > (double)r->tick) {
                arc_scripts_mark_ramping(scripts, slot);
            }
        } else if (r->spoke < least_spoke || !claim_bullet(r, id)) {
            return ARC_CORRUPT;
        }
        least_spoke = r->spoke;
    }
    return ARC_OK;
}

static arc_status get_ranges(emitters_reading *r) {
    arc_emitters *emitters = r->emitters;
    uint32_t count;
    uint32_t kept;
    arc_get_pair(&r->reader, &count, &kept);
    if (count > r->reader.left / 24 || kept > count) {
        return ARC_CORRUPT;
    }
    ARC_TRY(arc_reserve_ranges(emitters, count));
    for (uint32_t i = 0; i < count; i++) {
        arc_bullet_range range = {.source = arc_get(&r->reader)};
        range.first = arc_get(&r->reader);
        range.end = arc_get(&r->reader);
        if (range.first >> ARC_SERIAL_BITS >= r->kind_count || range.end <= range.first) {
            return ARC_CORRUPT;
        }
        if (r->for_real) {
            emitters->ranges.items[emitters->ranges.count++] = range;
            emitters->ranges_kept = kept;
        }
    }
    return ARC_OK;
}

static arc_status get_emitters(emitters_reading *r) {
    if (r->reader.left == 0) {
        return ARC_OK;
    }
    r->started = arc_get(&r->reader);
    r->time = (arc_ticks)arc_get(&r->reader);
    r->tick = (int64_t)arc_get(&r->reader);
    r->tick_left = (arc_ticks)arc_get(&r->reader);
    if (r->started == 0 || r->started >> (53 - ARC_SOURCE_SLOT_BITS) || r->time < 0 ||
        r->time > ARC_MAX_TICKS || r->tick < 0 || (double)r->tick > ARC_MAX_RESULT ||
        r->tick_left < 0 || r->tick_left > ARC_TICK_TIME) {
        return ARC_CORRUPT;
    }
    ARC_TRY(get_sources(r));
    ARC_TRY(get_unborn(r));
    ARC_TRY(get_wheel(r));
    ARC_TRY(get_ranges(r));
    return arc_reader_finish(&r->reader);
}

arc_status arc_emitters_check(void *attachment, arc_reader reader, uint32_t kind_count) {
    return get_emitters(
        &(emitters_reading){.emitters = attachment, .reader = reader, .kind_count = kind_count});
}

void arc_emitters_restore(void *attachment, arc_reader reader) {
    arc_emitters *emitters = attachment;
    for (uint32_t slot = 0; slot < emitters->sources.count; slot++) {
        arc_source_clear(emitters, &emitters->sources.items[slot]);
    }
    arc_scripts_clear(&emitters->scripts);
    emitters->unborn.count = emitters->ranges.count = emitters->ranges_kept = 0;
    emitters->fault_count = emitters->chained_ranges = 0;
    emitters->any_halted = false;

    emitters_reading r = {.emitters = emitters,
                          .reader = reader,
                          .for_real = true,
                          .kind_count = emitters->world->pool_count};
    get_emitters(&r);
    emitters->started = r.started;
    emitters->time = r.time;
    emitters->tick = r.tick;
    emitters->tick_left = r.tick_left;
    emitters->runners = r.runners;
}
