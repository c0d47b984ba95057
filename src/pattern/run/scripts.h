// Where running scripts are kept. Each has a slot, in banks that never move.
//
// A ramp is a closed form of the tick, so it is also where its channel's value is kept. The ramps
// of a bank lie in columns, for the kernel. Slot numbers show in no result and no snapshot.
#ifndef ARC_PATTERN_RUN_SCRIPTS_H
#define ARC_PATTERN_RUN_SCRIPTS_H

#include "arcshot/emitter.h"
#include "pattern/code.h"

#define ARC_BANK_SIZE 32u
#define ARC_WHEEL_SIZE 256u
#define ARC_SMALL_STACK 6u

// No count, direction or speed is larger. Whole numbers up to here are exact in a double.
#define ARC_MAX_RESULT 1e15

// A stack holds a frame for each routine that has been entered: a link back to its caller, unless
// it is the first; its parameters; and a count for each repeat that it has open.
typedef union arc_stack_word {
    double number;
    uint64_t bits; // of a link
} arc_stack_word;

typedef struct arc_caller {
    uint32_t next_instruction;
    uint16_t base, parameters;
} arc_caller;

ARC_INLINE arc_stack_word arc_caller_word(arc_caller link) {
    return (arc_stack_word){.bits = link.next_instruction | (uint64_t)link.base << 32 |
                                    (uint64_t)link.parameters << 48};
}

ARC_INLINE arc_caller arc_caller_of(arc_stack_word word) {
    return (arc_caller){(uint32_t)word.bits, (uint16_t)(word.bits >> 32),
                        (uint16_t)(word.bits >> 48)};
}

enum arc_script_flag {
    ARC_HAS_DIRECTION = 1, // there is a previous one
    ARC_HAS_SPEED = 2,
    ARC_SHOT_HAS_DIRECTION = 4, // the shot in hand has been given one
    ARC_SHOT_HAS_SPEED = 8,
    ARC_SCRIPT_ENDED = 16,  // only its ramps are left
    ARC_SCRIPT_DRIFTS = 32, // its drift channels are in use
    ARC_SCRIPT_FLAGS = 63
};

// All of a script's state but its stack and ramps. A snapshot holds it as it is.
typedef struct arc_registers {
    int64_t clock;   // the tick that its waits have reached, which can lag
    int64_t wake;    // the tick of its next run
    uint64_t random; // its own seed, plus the number of its draws
    double previous_direction, previous_speed, shot_speed;
    uint32_t next_instruction;
    uint16_t base, parameters, top; // of the last frame, in words
    uint16_t flags;
    uint32_t source; // its emitter's slot
} arc_registers;

typedef struct arc_script {
    arc_registers at;
    uint32_t next; // in whichever queue it stands
    uint32_t capacity;
    arc_stack_word *stack; // `small`, or memory that the slot keeps for good
    arc_stack_word small[ARC_SMALL_STACK];
} arc_script;

// What ties a script to its bullet, from the bullet's birth on.
typedef struct arc_bullet_ref {
    arc_id id;
    uint32_t index; // in its pool, when last seen
    uint32_t source;
} arc_bullet_ref;

// The value is start + slope * (tick - begin) until the tick reaches `end`, and then `goal`.
typedef struct arc_ramp {
    double start, slope, begin, end, goal;
} arc_ramp;

typedef struct arc_ramp_columns {
    double slope[ARC_BANK_SIZE], end[ARC_BANK_SIZE],
        goal[ARC_BANK_SIZE]; // all that the kernel reads
    double start[ARC_BANK_SIZE], begin[ARC_BANK_SIZE];
} arc_ramp_columns;

typedef struct arc_bank {
    arc_ramp_columns ramps[ARC_SCRIPT_CHANNELS];
    float velocity[3][ARC_BANK_SIZE +
                      ARC_MAX_LANES]; // as the script left it; any other is the world's doing
    arc_bullet_ref bullets[ARC_BANK_SIZE];
    arc_script scripts[ARC_BANK_SIZE];
} arc_bank;

typedef struct arc_bank_entry {
    arc_bank *bank;
    uint32_t ramping;  // a bit for each bullet with a ramp under way
    uint32_t drifting; // and for those of them with ARC_SCRIPT_DRIFTS
    uint32_t follows;  // for each bullet with the emitter of the one before, and the next id
    uint32_t free;
    uint32_t next_open; // bank with a free slot
} arc_bank_entry;

// First in, first out. `last` means nothing while `first` is ARC_NO_INDEX.
typedef struct arc_script_queue {
    uint32_t first, last;
} arc_script_queue;

#define ARC_EMPTY_QUEUE ((arc_script_queue){ARC_NO_INDEX, 0})

typedef struct arc_scripts {
    ARC_ARRAY_OF(arc_bank_entry) banks;
    uint32_t first_open, free_count;

    // A bullet's script waits in the queue of its wake tick, modulo the size. One that waits for
    // longer is looked at once a lap, which also finds those whose bullets have gone.
    arc_script_queue wheel[ARC_WHEEL_SIZE];
} arc_scripts;

// One script's storage.
typedef struct arc_slot {
    arc_bank *bank;
    uint32_t lane, number;
} arc_slot;

void arc_scripts_release(arc_scripts *scripts, const arc_allocator *allocator);
arc_status arc_scripts_add_bank(arc_scripts *scripts, const arc_allocator *allocator);

// Frees every slot, to be taken again in the order of their numbers.
void arc_scripts_clear(arc_scripts *scripts);

// Makes a script's stack hold `words`. Can return ARC_NESTED_TOO_DEEP.
arc_status arc_script_grow_stack(arc_script *script, const arc_allocator *allocator,
                                 uint32_t words);

ARC_INLINE arc_status arc_script_reserve(arc_script *script, const arc_allocator *allocator,
                                         uint32_t words) {
    return words <= script->capacity ? ARC_OK : arc_script_grow_stack(script, allocator, words);
}

ARC_INLINE arc_slot arc_script_slot(const arc_scripts *scripts, uint32_t number) {
    return (arc_slot){scripts->banks.items[number / ARC_BANK_SIZE].bank, number % ARC_BANK_SIZE,
                      number};
}

ARC_INLINE arc_script *arc_slot_script(arc_slot slot) { return &slot.bank->scripts[slot.lane]; }
ARC_INLINE arc_bullet_ref *arc_slot_bullet(arc_slot slot) { return &slot.bank->bullets[slot.lane]; }

ARC_INLINE arc_script *arc_script_at(const arc_scripts *scripts, uint32_t number) {
    return arc_slot_script(arc_script_slot(scripts, number));
}

// The free slot that will be taken next, of which there is one. A bank's go in order, so the
// scripts of a volley lie side by side, as its bullets do.
ARC_INLINE arc_slot arc_scripts_next_free(const arc_scripts *scripts) {
    const arc_bank_entry *entry = &scripts->banks.items[scripts->first_open];
    const uint32_t lane = arc_lowest_bit(entry->free);
    return (arc_slot){entry->bank, lane, scripts->first_open * ARC_BANK_SIZE + lane};
}

ARC_INLINE arc_slot arc_scripts_take(arc_scripts *scripts) {
    const arc_slot slot = arc_scripts_next_free(scripts);
    arc_bank_entry *entry = &scripts->banks.items[scripts->first_open];
    entry->free &= entry->free - 1;
    if (entry->free == 0) {
        scripts->first_open = entry->next_open;
    }
    scripts->free_count--;
    return slot;
}

ARC_INLINE void arc_scripts_free(arc_scripts *scripts, arc_slot slot) {
    arc_bank_entry *entry = &scripts->banks.items[slot.number / ARC_BANK_SIZE];
    if (entry->free == 0) {
        entry->next_open = scripts->first_open;
        scripts->first_open = slot.number / ARC_BANK_SIZE;
    }
    entry->free |= 1u << slot.lane;
    entry->ramping &= ~(1u << slot.lane);
    scripts->free_count++;
}

ARC_INLINE arc_vec3 arc_slot_velocity(arc_slot slot) {
    return (arc_vec3){slot.bank->velocity[0][slot.lane], slot.bank->velocity[1][slot.lane],
                      slot.bank->velocity[2][slot.lane]};
}

ARC_INLINE void arc_slot_set_velocity(arc_slot slot, arc_vec3 velocity) {
    slot.bank->velocity[0][slot.lane] = velocity.x;
    slot.bank->velocity[1][slot.lane] = velocity.y;
    slot.bank->velocity[2][slot.lane] = velocity.z;
}

// Ties a script to its bullet.
ARC_INLINE void arc_scripts_attach_bullet(arc_scripts *scripts, arc_slot slot, arc_bullet_ref ref,
                                          arc_vec3 velocity) {
    ref.source = arc_slot_script(slot)->at.source;
    const arc_bullet_ref *before = &slot.bank->bullets[(slot.lane - 1) % ARC_BANK_SIZE];
    const uint32_t follows = before->id + 1 == ref.id && before->source == ref.source;
    arc_bank_entry *entry = &scripts->banks.items[slot.number / ARC_BANK_SIZE];
    entry->follows = (entry->follows & ~(3u << slot.lane)) | follows << slot.lane;
    *arc_slot_bullet(slot) = ref;
    arc_slot_set_velocity(slot, velocity);
}

// Has the kernel steer this script's bullet until its last ramp ends.
ARC_INLINE void arc_scripts_mark_ramping(arc_scripts *scripts, arc_slot slot) {
    arc_bank_entry *entry = &scripts->banks.items[slot.number / ARC_BANK_SIZE];
    const uint32_t bit = 1u << slot.lane;
    const bool drifts = arc_slot_script(slot)->at.flags & ARC_SCRIPT_DRIFTS;
    entry->ramping |= bit;
    entry->drifting = drifts ? entry->drifting | bit : entry->drifting & ~bit;
}

ARC_INLINE void arc_queue_add(const arc_scripts *scripts, arc_script_queue *queue, arc_slot slot) {
    *(queue->first == ARC_NO_INDEX ? &queue->first : &arc_script_at(scripts, queue->last)->next) =
        slot.number;
    queue->last = slot.number;
    arc_slot_script(slot)->next = ARC_NO_INDEX;
}

// Gives the slot at `*cursor`, and moves the cursor on, so that the slot may be queued or freed.
ARC_INLINE arc_slot arc_queue_step(const arc_scripts *scripts, uint32_t *cursor) {
    const arc_slot slot = arc_script_slot(scripts, *cursor);
    *cursor = arc_slot_script(slot)->next;
    return slot;
}

// Empties a queue, and returns a cursor at what was its first.
ARC_INLINE uint32_t arc_queue_drain(arc_script_queue *queue) {
    const uint32_t first = queue->first;
    *queue = ARC_EMPTY_QUEUE;
    return first;
}

ARC_INLINE void arc_scripts_schedule(arc_scripts *scripts, arc_slot slot) {
    const uint64_t wake = (uint64_t)arc_slot_script(slot)->at.wake;
    arc_queue_add(scripts, &scripts->wheel[wake % ARC_WHEEL_SIZE], slot);
}

ARC_INLINE uint32_t arc_script_channels(const arc_registers *at) {
    return at->flags & ARC_SCRIPT_DRIFTS ? ARC_SCRIPT_CHANNELS : ARC_CHANNEL_DRIFT_X;
}

ARC_INLINE arc_ramp arc_slot_ramp(arc_slot slot, uint32_t channel) {
    const arc_ramp_columns *c = &slot.bank->ramps[channel];
    const uint32_t i = slot.lane;
    return (arc_ramp){c->start[i], c->slope[i], c->begin[i], c->end[i], c->goal[i]};
}

ARC_INLINE void arc_slot_set_ramp(arc_slot slot, uint32_t channel, const arc_ramp *ramp) {
    arc_ramp_columns *c = &slot.bank->ramps[channel];
    c->start[slot.lane] = ramp->start;
    c->slope[slot.lane] = ramp->slope;
    c->begin[slot.lane] = ramp->begin;
    c->end[slot.lane] = ramp->end;
    c->goal[slot.lane] = ramp->goal;
}

// Sets a channel to a value, with no ramp.
ARC_INLINE void arc_slot_hold(arc_slot slot, uint32_t channel, double value) {
    slot.bank->ramps[channel].end[slot.lane] = 0;
    slot.bank->ramps[channel].goal[slot.lane] = value;
}

ARC_INLINE double arc_slot_value(arc_slot slot, uint32_t channel, double tick) {
    const arc_ramp_columns *c = &slot.bank->ramps[channel];
    const uint32_t i = slot.lane;
    return tick < c->end[i] ? c->start[i] + c->slope[i] * (tick - c->begin[i]) : c->goal[i];
}

// The tick in which the last of a script's ramps ends.
ARC_INLINE double arc_slot_last_end(arc_slot slot) {
    const arc_ramp_columns *ramps = slot.bank->ramps;
    const uint32_t i = slot.lane;
    const double own =
        arc_max(ramps[ARC_CHANNEL_DIRECTION].end[i], ramps[ARC_CHANNEL_SPEED].end[i]);
    return arc_slot_script(slot)->at.flags & ARC_SCRIPT_DRIFTS
               ? arc_max(own, arc_max(ramps[ARC_CHANNEL_DRIFT_X].end[i],
                                      ramps[ARC_CHANNEL_DRIFT_Y].end[i]))
               : own;
}

#endif
