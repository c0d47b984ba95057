#include "pattern/run/steering.h"

#include "base/float_mode.h"
#include "base/lanes/lanes.h"
#include "pattern/run/plane.h"
#include "pattern/run/velocities.h"

// A turn under way goes on from the new direction, and a change of speed keeps to its course.
void arc_adopt_velocity(const arc_emitters *emitters, arc_slot slot, arc_vec3 velocity) {
    const arc_bullet_ref *ref = arc_slot_bullet(slot);
    const arc_runner *runner = &emitters->sources.items[ref->source].runner;
    const double last_tick = (double)(emitters->tick - 1);
    const double unit = (double)runner->scale * ARC_TICK_RATE;
    dvec own = {dv_dot(dv_widen(velocity), runner->right) / unit,
                dv_dot(dv_widen(velocity), runner->down) / unit, 0};
    if (arc_slot_script(slot)->at.flags & ARC_SCRIPT_DRIFTS) {
        own.x -= arc_slot_value(slot, ARC_CHANNEL_DRIFT_X, last_tick);
        own.y -= arc_slot_value(slot, ARC_CHANNEL_DRIFT_Y, last_tick);
    }
    const double sign = arc_slot_value(slot, ARC_CHANNEL_SPEED, last_tick) < 0 ? -1 : 1;
    const double speed = arc_min(dv_length(own), ARC_MAX_RESULT);
    if (arc_slot_ramp(slot, ARC_CHANNEL_SPEED).end <= last_tick) {
        arc_slot_hold(slot, ARC_CHANNEL_SPEED, sign * speed);
    }
    if (speed > 0) {
        double turn = arc_degrees_of(sign * own.x, sign * own.y) -
                      arc_slot_value(slot, ARC_CHANNEL_DIRECTION, last_tick);
        turn -= 360 * arc_round(turn / 360);
        arc_ramp ramp = arc_slot_ramp(slot, ARC_CHANNEL_DIRECTION);
        ramp.start = arc_clamp(ramp.start + turn, -ARC_MAX_RESULT, ARC_MAX_RESULT);
        ramp.goal = arc_clamp(ramp.goal + turn, -ARC_MAX_RESULT, ARC_MAX_RESULT);
        arc_slot_set_ramp(slot, ARC_CHANNEL_DIRECTION, &ramp);
    }
    arc_slot_set_velocity(slot, velocity);
}

// Steers one bullet, whatever has happened to it. One that is stuck stays as it is.
ARC_OUT_OF_LINE void steer_alone(arc_emitters *emitters, uint32_t number) {
    const arc_slot slot = arc_script_slot(&emitters->scripts, number);
    const arc_pool_slot bullet_slot = arc_bullet_find(emitters, arc_slot_bullet(slot));
    if (!bullet_slot.block || arc_record_at(bullet_slot)->flags & ARC_IS_STUCK) {
        return;
    }
    const uint32_t dimensions = emitters->world->scene.dimensions;
    const arc_vec3 found = arc_state_at(bullet_slot, dimensions).velocity;
    if (!arc_is_same_velocity(found, arc_slot_velocity(slot))) {
        arc_adopt_velocity(emitters, slot, found);
    }
    const arc_bank_entry *entry = &emitters->scripts.banks.items[number / ARC_BANK_SIZE];
    arc_velocities planned = {0};
    arc_ramp_velocities(emitters->world->scene.isa, entry, 1u << slot.lane, (double)emitters->tick,
                        &planned);
    const arc_runner *runner = &emitters->sources.items[arc_slot_bullet(slot)->source].runner;
    const arc_vec3 velocity = arc_flatten(
        arc_runner_velocity(runner, planned.x[slot.lane], planned.y[slot.lane]), dimensions);
    arc_slot_set_velocity(slot, velocity);
    arc_redirect_at(bullet_slot, dimensions, velocity);
}

// How many bullets, from the one in `lane` on, lie side by side both in their bank and in their
// block. Ids are sorted, so if the last is where it should be, all are.
ARC_INLINE uint32_t length_of_row(const arc_emitters *emitters, const arc_bank_entry *entry,
                                  uint32_t lane, arc_pool_slot bullet_slot) {
    const arc_bullet_ref *first = &entry->bank->bullets[lane];
    const uint32_t in_pool = arc_world_pool_of(emitters->world, first->id)->used - first->index;
    const uint32_t in_block = ARC_BLOCK_SIZE - bullet_slot.index;
    uint32_t length = 1 + arc_lowest_bit(~((uint64_t)entry->follows >> (lane + 1)));
    length = length < in_pool ? length : in_pool;
    length = length < in_block ? length : in_block;
    while (bullet_slot.block->records[bullet_slot.index + length - 1].id !=
           first->id + length - 1) {
        length /= 2;
    }
    return length;
}

// A bit for each projectile from `bullet_slot` on, 32 at most, that is alive and in ordinary
// flight.
ARC_INLINE uint32_t plain_bullets_from(arc_pool_slot bullet_slot) {
    const uint32_t *alive = bullet_slot.block->alive.words;
    const uint32_t *apart = bullet_slot.block->apart.words;
    const uint32_t low = bullet_slot.index / 32;
    const uint32_t high = (low + 1) % ARC_BLOCK_WORDS;
    const uint64_t both = (alive[low] & ~apart[low]) | (uint64_t)(alive[high] & ~apart[high]) << 32;
    return (uint32_t)(both >> bullet_slot.index % 32);
}

#define ARC_KERNEL_FILE "pattern/run/steering_kernel.h"
#include "base/lanes/for_each.h"

// The runs of memory that the kernels read are too short for the processor to notice.
ARC_INLINE void prefetch_script_bank(const arc_bank *bank) {
    ARC_UNROLLED for (uint32_t lane = 0; lane < ARC_BANK_SIZE; lane += 8) {
        ARC_UNROLLED for (uint32_t channel = 0; channel < ARC_CHANNEL_DRIFT_X; channel++) {
            arc_prefetch(bank->ramps[channel].slope + lane);
            arc_prefetch(bank->ramps[channel].end + lane);
            arc_prefetch(bank->ramps[channel].goal + lane);
        }
    }
    arc_prefetch(bank->bullets);
}

typedef void bank_steerer(arc_emitters *, uint32_t, uint32_t, const arc_velocities *);

void arc_steer_bullets(arc_emitters *emitters) {
    static bank_steerer *const kernels[ARC_ISA_COUNT] = ARC_KERNEL_TABLE(steer_script_bank);
    const arc_isa isa = emitters->world->scene.isa;
    arc_velocities planned = {0};
    for (uint32_t i = 0; i < emitters->scripts.banks.count; i++) {
        arc_bank_entry *entry = &emitters->scripts.banks.items[i];
        const uint32_t chosen = entry->ramping;
        if (chosen) {
            if (i + 1 < emitters->scripts.banks.count && entry[1].ramping) {
                prefetch_script_bank(entry[1].bank);
            }
            entry->ramping =
                arc_ramp_velocities(isa, entry, chosen, (double)emitters->tick, &planned);
            kernels[isa](emitters, i, chosen, &planned);
        }
    }
}
