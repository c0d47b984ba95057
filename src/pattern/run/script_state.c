#include "pattern/run/script_state.h"

// A ramp can run between two results of opposite sign, and a bounce can then turn it.
#define MOST_SAVED_RESULT (8 * ARC_MAX_RESULT)

void arc_put_script(arc_writer *writer, arc_slot slot) {
    const arc_script *script = arc_slot_script(slot);
    const arc_registers *at = &script->at;
    arc_put(writer, (uint64_t)at->clock);
    arc_put(writer, (uint64_t)at->wake);
    arc_put(writer, at->random);
    arc_put_double(writer, at->previous_direction);
    arc_put_double(writer, at->previous_speed);
    arc_put_double(writer, at->shot_speed);
    arc_put_pair(writer, at->next_instruction, at->source);
    arc_put_pair(writer, at->base | (uint32_t)at->parameters << 16,
                 at->top | (uint32_t)at->flags << 16);
    for (uint32_t channel = 0; channel < arc_script_channels(at); channel++) {
        const arc_ramp ramp = arc_slot_ramp(slot, channel);
        arc_put_double(writer, ramp.goal);
        arc_put_double(writer, ramp.end);
        if (ramp.end != 0) { // else the rest is left over from the slot's last script
            arc_put_double(writer, ramp.start);
            arc_put_double(writer, ramp.slope);
            arc_put_double(writer, ramp.begin);
        }
    }
    for (uint32_t i = 0; i < at->top; i++) {
        arc_put(writer, script->stack[i].bits);
    }
}

bool arc_get_script(arc_reader *reader, arc_saved_script *saved) {
    arc_registers *at = &saved->at;
    at->clock = (int64_t)arc_get(reader);
    at->wake = (int64_t)arc_get(reader);
    at->random = arc_get(reader);
    at->previous_direction = arc_get_double(reader);
    at->previous_speed = arc_get_double(reader);
    at->shot_speed = arc_get_double(reader);
    arc_get_pair(reader, &at->next_instruction, &at->source);
    const uint64_t frame = arc_get(reader);
    at->base = (uint16_t)frame;
    at->parameters = (uint16_t)(frame >> 16);
    at->top = (uint16_t)(frame >> 32);
    at->flags = (uint16_t)(frame >> 48);
    for (uint32_t channel = 0; channel < arc_script_channels(at); channel++) {
        arc_ramp *ramp = &saved->ramps[channel];
        *ramp = (arc_ramp){.goal = arc_get_double(reader)};
        ramp->end = arc_get_double(reader);
        if (ramp->end != 0) {
            ramp->start = arc_get_double(reader);
            ramp->slope = arc_get_double(reader);
            ramp->begin = arc_get_double(reader);
        }
    }
    for (uint32_t i = 0; i < at->top && i < ARC_MAX_SCRIPT_STACK; i++) {
        saved->stack[i].bits = arc_get(reader);
    }
    return at->top <= ARC_MAX_SCRIPT_STACK;
}

bool arc_is_saved_result(double x) { return arc_abs(x) <= MOST_SAVED_RESULT; }

static bool is_sound_ramp(const arc_ramp *ramp, int64_t tick) {
    return ramp->begin >= 0 && ramp->begin <= (double)tick && ramp->begin <= ramp->end &&
           arc_is_saved_result(ramp->end) && arc_is_saved_result(ramp->start) &&
           arc_is_saved_result(ramp->slope) && arc_is_saved_result(ramp->goal) &&
           arc_is_saved_result(ramp->start + ramp->slope * (ramp->end - ramp->begin)) &&
           arc_is_saved_result(ramp->slope * (ramp->end - ramp->begin));
}

// Walks the frames from the last to the first. Each must hold just what its instruction expects.
static bool is_sound_stack(const arc_saved_script *saved, const arc_pattern *pattern) {
    arc_caller frame = {saved->at.next_instruction, saved->at.base, saved->at.parameters};
    for (uint32_t top = saved->at.top;;) {
        if (frame.next_instruction >= pattern->code.count ||
            frame.parameters > ARC_MAX_PATTERN_PARAMETERS ||
            top != (uint32_t)frame.base + frame.parameters +
                       pattern->code.items[frame.next_instruction].open_loops) {
            return false;
        }
        for (uint32_t i = frame.base; i < top; i++) {
            if (!arc_is_finite_result(saved->stack[i].number)) {
                return false;
            }
        }
        if (frame.base == 0) {
            return true;
        }
        top = frame.base - 1u;
        frame = arc_caller_of(saved->stack[top]);
    }
}

bool arc_is_sound_script(const arc_saved_script *saved, const arc_pattern *pattern, int64_t tick) {
    const arc_registers *at = &saved->at;
    bool sound = at->flags <= ARC_SCRIPT_FLAGS && at->clock >= 0 && at->clock <= at->wake &&
                 arc_is_saved_result((double)at->wake) &&
                 arc_is_saved_result(at->previous_direction) &&
                 arc_is_saved_result(at->previous_speed) && arc_is_saved_result(at->shot_speed);
    for (uint32_t channel = 0; channel < arc_script_channels(at); channel++) {
        sound = sound && is_sound_ramp(&saved->ramps[channel], tick);
    }
    return sound && is_sound_stack(saved, pattern);
}

void arc_load_script(const arc_saved_script *saved, arc_slot slot) {
    arc_script *script = arc_slot_script(slot);
    script->at = saved->at;
    for (uint32_t channel = 0; channel < arc_script_channels(&saved->at); channel++) {
        arc_slot_set_ramp(slot, channel, &saved->ramps[channel]);
    }
    arc_copy_bytes(script->stack, saved->stack, saved->at.top * sizeof *script->stack);
}
