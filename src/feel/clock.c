// Nothing saves a scale to restore it later: the scale is worked out afresh from the requests that
// are running. So no order of requests can leave the wrong one behind.
#include "base/fault.h"
#include "base/float_mode.h"
#include "feel/slow_motion.h"

#define CLOCK_REASONS 32u

static const arc_clock_options default_clock_options = {sizeof(arc_clock_options), 8, 1.0 / 60};
static const arc_slow_motion default_slow_motion = {
    .size = sizeof(arc_slow_motion), .channels = ARC_ALL_CHANNELS, .scale = 0.25, .duration = 1};

arc_status arc_clock_options_init(arc_clock_options *options, uint32_t size) {
    return arc_options_init(options, size, &default_clock_options);
}

arc_status arc_slow_motion_init(arc_slow_motion *slow, uint32_t size) {
    return arc_options_init(slow, size, &default_slow_motion);
}

static bool clock_ticks_fit(arc_ticks ticks) { return ticks >= 0 && ticks <= ARC_MAX_TICKS; }

// A request that would outlast the clock ends with it.
static arc_ticks clock_ticks_after(arc_ticks ticks, double seconds) {
    const arc_ticks later = ticks + arc_ticks_from_seconds(seconds);
    return later < ARC_MAX_TICKS ? later : ARC_MAX_TICKS;
}

static arc_status check_clock(const arc_clock *clock) {
    if (!clock) {
        return ARC_NULL_POINTER;
    }
    bool sound = clock_ticks_fit(clock->now) && clock_ticks_fit(clock->fixed_step) &&
                 clock->fixed_step > 0 && clock->max_steps > 0 && clock->base_scale >= 0 &&
                 clock->base_scale <= ARC_MAX_CLOCK_SCALE;
    for (size_t i = 0; sound && i < ARC_CHANNEL_COUNT; i++) {
        const arc_clock_channel *c = &clock->channels[i];
        sound = clock_ticks_fit(c->now) && c->elapsed >= 0 && c->elapsed <= c->now &&
                clock_ticks_fit(c->stopped_until) && arc_abs(c->carry) <= 0.5;
    }
    for (size_t i = 0; sound && i < ARC_MAX_SLOW_MOTIONS; i++) {
        const arc_clock_request *r = &clock->requests[i];
        sound = clock_ticks_fit(r->start) && clock_ticks_fit(r->end) &&
                clock_ticks_fit(r->ramp_in) && clock_ticks_fit(r->ramp_out) && r->scale >= 0 &&
                r->scale <= 1;
    }
    return sound ? ARC_OK : ARC_BAD_STATE;
}

static arc_fault fault_of_clock_options(const void *given) {
    const arc_clock_options *options = given;
    ARC_TRY_FIELD(fixed_step, arc_check_range(options->fixed_step, 1e-6, ARC_MAX_MAGNITUDE));
    ARC_REQUIRE_FIELD(max_steps, options->max_steps > 0, ARC_OUT_OF_RANGE);
    return ARC_NO_FAULT;
}

const char *arc_clock_options_bad_field(const arc_clock_options *options) {
    return arc_find_fault(options, &default_clock_options, 0, fault_of_clock_options).field;
}

ARC_OUT_OF_LINE arc_status init_clock(arc_clock *clock, const arc_clock_options *given) {
    if (!clock) {
        return ARC_NULL_POINTER;
    }
    arc_clock_options options;
    ARC_TRY(
        arc_options_read(&options, given ? given : &default_clock_options, &default_clock_options));
    ARC_TRY(fault_of_clock_options(&options).status);
    *clock = (arc_clock){.fixed_step = arc_ticks_from_seconds(options.fixed_step),
                         .base_scale = 1,
                         .max_steps = options.max_steps};
    return ARC_OK;
}

arc_status arc_clock_init(arc_clock *clock, const arc_clock_options *options) {
    ARC_RETURN_IN_DEFAULT_MODE(init_clock(clock, options));
}

ARC_OUT_OF_LINE arc_status set_clock_scale(arc_clock *clock, double scale) {
    ARC_TRY(check_clock(clock));
    ARC_TRY(arc_check_range(scale, 0, ARC_MAX_CLOCK_SCALE));
    clock->base_scale = scale;
    return ARC_OK;
}

arc_status arc_clock_set_scale(arc_clock *clock, double scale) {
    ARC_RETURN_IN_DEFAULT_MODE(set_clock_scale(clock, scale));
}

ARC_OUT_OF_LINE arc_status hit_stop_clock(arc_clock *clock, uint32_t channels, double duration) {
    ARC_TRY(check_clock(clock));
    ARC_TRY(arc_check_not_negative(duration, ARC_NEGATIVE_VALUE));
    const arc_ticks end = clock_ticks_after(clock->now, duration);
    for (; channels; channels &= channels - 1) {
        arc_clock_channel *channel = &clock->channels[arc_lowest_bit(channels)];
        channel->stopped_until = end > channel->stopped_until ? end : channel->stopped_until;
    }
    return ARC_OK;
}

arc_status arc_clock_hit_stop(arc_clock *clock, uint32_t channels, double duration) {
    ARC_RETURN_IN_DEFAULT_MODE(hit_stop_clock(clock, channels, duration));
}

static arc_fault fault_of_slow_motion(const void *given) {
    const arc_slow_motion *slow = given;
    ARC_TRY_FIELD(scale, arc_check_range(slow->scale, 0, 1));
    ARC_TRY_FIELD(delay, arc_check_not_negative(slow->delay, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(ramp_in, arc_check_not_negative(slow->ramp_in, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(duration, arc_check_not_negative(slow->duration, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(ramp_out, arc_check_not_negative(slow->ramp_out, ARC_NEGATIVE_VALUE));
    return ARC_NO_FAULT;
}

const char *arc_slow_motion_bad_field(const arc_slow_motion *options) {
    return arc_find_fault(options, &default_slow_motion, 0, fault_of_slow_motion).field;
}

ARC_OUT_OF_LINE arc_status slow_clock(arc_clock *clock, const arc_slow_motion *given,
                                      uint32_t *id) {
    ARC_TRY(check_clock(clock));
    arc_slow_motion slow;
    ARC_TRY(arc_options_read(&slow, given, &default_slow_motion));
    ARC_TRY(fault_of_slow_motion(&slow).status);
    const double phases[] = {slow.delay, slow.ramp_in, slow.duration, slow.ramp_out};
    arc_ticks end = clock->now;
    for (size_t i = 0; i < ARC_COUNT_OF(phases); i++) {
        end = clock_ticks_after(end, phases[i]);
    }
    for (size_t i = 0; i < ARC_MAX_SLOW_MOTIONS; i++) {
        if (clock->requests[i].end <= clock->now) {
            clock->last_id = clock->last_id % UINT32_MAX + 1;
            clock->requests[i] = (arc_clock_request){clock_ticks_after(clock->now, slow.delay),
                                                     end,
                                                     arc_ticks_from_seconds(slow.ramp_in),
                                                     arc_ticks_from_seconds(slow.ramp_out),
                                                     slow.scale,
                                                     slow.channels,
                                                     clock->last_id};
            if (id) {
                *id = clock->last_id;
            }
            return ARC_OK;
        }
    }
    return ARC_FULL;
}

arc_status arc_clock_slow(arc_clock *clock, const arc_slow_motion *slow, uint32_t *id) {
    ARC_RETURN_IN_DEFAULT_MODE(slow_clock(clock, slow, id));
}

ARC_OUT_OF_LINE arc_status cancel_slow_motion(arc_clock *clock, uint32_t id) {
    ARC_TRY(check_clock(clock));
    for (size_t i = 0; i < ARC_MAX_SLOW_MOTIONS; i++) {
        arc_clock_request *request = &clock->requests[i];
        if (request->id == id && request->end > clock->now) {
            const double ramp = arc_slow_depth(request, clock->now) * (double)request->ramp_out;
            const arc_ticks end = clock->now + (arc_ticks)arc_round(ramp);
            request->end = end < request->end ? end : request->end;
            request->ramp_in = 0;
            return ARC_OK;
        }
    }
    return ARC_STALE_ID;
}

arc_status arc_clock_cancel(arc_clock *clock, uint32_t id) {
    ARC_RETURN_IN_DEFAULT_MODE(cancel_slow_motion(clock, id));
}

ARC_OUT_OF_LINE arc_status mark_clock_pauses(arc_clock *clock, uint32_t channels, uint32_t reason,
                                             bool paused) {
    ARC_TRY(check_clock(clock));
    if (reason >= CLOCK_REASONS) {
        return ARC_OUT_OF_RANGE;
    }
    for (; channels; channels &= channels - 1) {
        uint32_t *pauses = &clock->channels[arc_lowest_bit(channels)].pauses;
        *pauses = paused ? *pauses | 1u << reason : *pauses & ~(1u << reason);
    }
    return ARC_OK;
}

arc_status arc_clock_pause(arc_clock *clock, uint32_t channels, uint32_t reason) {
    ARC_RETURN_IN_DEFAULT_MODE(mark_clock_pauses(clock, channels, reason, true));
}

arc_status arc_clock_resume(arc_clock *clock, uint32_t reason) {
    ARC_RETURN_IN_DEFAULT_MODE(mark_clock_pauses(clock, ARC_ALL_CHANNELS, reason, false));
}

// The slow motions that have yet to end, as a set for each channel.
static void sort_slow_motions(const arc_clock *clock, uint32_t sets[ARC_CHANNEL_COUNT]) {
    arc_fill_bytes(sets, 0, ARC_CHANNEL_COUNT * sizeof *sets);
    for (uint32_t i = 0; i < ARC_MAX_SLOW_MOTIONS; i++) {
        const arc_clock_request *request = &clock->requests[i];
        for (uint32_t on = request->end > clock->now ? request->channels : 0; on; on &= on - 1) {
            sets[arc_lowest_bit(on)] |= 1u << i;
        }
    }
}

// The part of a tick that is left over is carried, so short steps add up as long ones do.
static void advance_clock_channel(arc_clock_channel *channel, double ticks) {
    const double owed = ticks + channel->carry;
    const double whole = arc_max(arc_round(owed), 0);
    channel->carry = (float)arc_clamp(owed - whole, -0.5, 0.5);
    channel->elapsed = (arc_ticks)whole;
    channel->now += channel->elapsed;
}

ARC_OUT_OF_LINE arc_status step_clock(arc_clock *clock, double dt) {
    ARC_TRY(check_clock(clock));
    ARC_TRY(arc_check_not_negative(dt, ARC_NEGATIVE_STEP));
    const arc_ticks end = clock->now + arc_ticks_from_seconds(dt);
    if (end > ARC_MAX_TICKS) {
        return ARC_TOO_LARGE;
    }
    uint32_t sets[ARC_CHANNEL_COUNT];
    sort_slow_motions(clock, sets);
    double passed[ARC_CHANNEL_COUNT];
    for (size_t i = 0; i < ARC_CHANNEL_COUNT; i++) {
        const arc_clock_channel *c = &clock->channels[i];
        const arc_ticks from = c->stopped_until > clock->now ? c->stopped_until : clock->now;
        passed[i] = c->pauses ? 0 : arc_slow_integral(clock->requests, sets[i], from, end);
        passed[i] *= clock->base_scale;
        if (passed[i] + 1 >= (double)(ARC_MAX_TICKS - c->now)) {
            return ARC_TOO_LARGE;
        }
    }
    for (size_t i = 0; i < ARC_CHANNEL_COUNT; i++) {
        advance_clock_channel(&clock->channels[i], passed[i]);
    }
    clock->now = end;
    return ARC_OK;
}

arc_status arc_clock_step(arc_clock *clock, double dt) {
    ARC_RETURN_IN_DEFAULT_MODE(step_clock(clock, dt));
}

ARC_OUT_OF_LINE arc_status read_clock(const arc_clock *clock, uint32_t channel,
                                      arc_game_time *time) {
    if (!time) {
        return ARC_NULL_POINTER;
    }
    ARC_TRY(check_clock(clock));
    if (channel >= ARC_CHANNEL_COUNT) {
        return ARC_OUT_OF_RANGE;
    }
    uint32_t sets[ARC_CHANNEL_COUNT];
    sort_slow_motions(clock, sets);
    const arc_clock_channel *c = &clock->channels[channel];
    const bool stopped = c->pauses || c->stopped_until > clock->now;
    const double scale = stopped ? 0 : arc_slow_scale(clock->requests, sets[channel], clock->now);
    const arc_ticks step = clock->fixed_step;
    const int64_t due = c->now / step - (c->now - c->elapsed) / step;
    const int64_t steps = due < clock->max_steps ? due : clock->max_steps;
    *time = (arc_game_time){.time = arc_ticks_to_seconds(c->now),
                            .dt = arc_ticks_to_seconds(c->elapsed),
                            .scale = scale * clock->base_scale,
                            .fraction = (double)(c->now % step) / (double)step,
                            .steps = (uint32_t)steps,
                            .dropped = (uint32_t)arc_min((double)(due - steps), UINT32_MAX)};
    return ARC_OK;
}

arc_status arc_clock_read(const arc_clock *clock, uint32_t channel, arc_game_time *time) {
    ARC_RETURN_IN_DEFAULT_MODE(read_clock(clock, channel, time));
}
