#include "pattern/source_state.h"

#include "pattern/run/script_state.h"

static void put_moving_point(arc_writer *writer, const arc_moving_point *point) {
    arc_put_row(writer, point->position, 0);
    arc_put_row(writer, point->velocity, 0);
    arc_put(writer, (uint64_t)point->since);
}

static bool is_sound_vector(arc_vec3 v, uint32_t dimensions) {
    return arc_check_vector(v) == ARC_OK && (dimensions == 3 || v.z == 0);
}

static bool get_moving_point(arc_reader *reader, uint32_t dimensions, arc_ticks now,
                             arc_moving_point *point) {
    arc_get_lone_vector(reader, &point->position);
    arc_get_lone_vector(reader, &point->velocity);
    point->since = (arc_ticks)arc_get(reader);
    return is_sound_vector(point->position, dimensions) &&
           is_sound_vector(point->velocity, dimensions) && point->since >= 0 && point->since <= now;
}

// Beside a gun's aim.
#define SAVED_ON_DEMAND 0x100u
#define SAVED_IS_PULLED 0x200u
#define SAVED_WAS_PULLED 0x400u
#define SAVED_IS_BUFFERED 0x800u
#define SAVED_TRIGGER_BITS 0xf00u

ARC_INLINE uint32_t trigger_bits(const arc_gun *gun) {
    return ARC_FULL_BUILD
               ? gun->on_demand * SAVED_ON_DEMAND | gun->is_pulled * SAVED_IS_PULLED |
                     gun->was_pulled * SAVED_WAS_PULLED | gun->is_buffered * SAVED_IS_BUFFERED
               : 0;
}

// Version 2 puts four more numbers beside the levels' extents.
static void put_gun(arc_writer *writer, const arc_gun *gun) {
    const arc_volley *volley = &gun->volley;
    const uint32_t beside[ARC_VOLLEY_LEVELS] = {arc_float_bits(gun->muzzle),
                                                arc_float_bits(gun->inherit), (uint32_t)gun->idle,
                                                (uint32_t)(gun->idle >> 32)};
    for (uint32_t i = 0; i < ARC_VOLLEY_LEVELS; i++) {
        arc_put_pair(writer, (uint32_t)volley->levels[i].shape, volley->levels[i].count);
        arc_put_pair(writer, arc_float_bits(volley->levels[i].extent), beside[i]);
    }
    arc_put_row(writer, volley->axis, volley->speed);
    arc_put_floats(writer, volley->spin, volley->roll);
    arc_put_floats(writer, volley->spread, volley->cone_spread);
    arc_put(writer, volley->seed);
    arc_put_row(writer, gun->direction, volley->speed_spread);
    arc_put_pair(writer, (uint32_t)gun->aim | trigger_bits(gun), gun->volleys);
    arc_put(writer, (uint64_t)gun->interval);
    arc_put(writer, (uint64_t)gun->next_time);
    arc_put(writer, gun->next_volley);
}

static bool get_gun(arc_reader *reader, uint32_t dimensions, arc_ticks now, arc_gun *gun) {
    arc_volley volley = {.size = sizeof volley};
    uint32_t option;
    uint32_t beside[ARC_VOLLEY_LEVELS];
    for (uint32_t i = 0; i < ARC_VOLLEY_LEVELS; i++) {
        arc_get_pair(reader, &option, &volley.levels[i].count);
        volley.levels[i].shape = (arc_volley_shape)option;
        arc_get_pair(reader, &option, &beside[i]);
        volley.levels[i].extent = arc_float_from_bits(option);
        reader->spoiled |= reader->version < 2 && beside[i];
    }
    gun->muzzle = arc_float_from_bits(beside[0]);
    gun->inherit = arc_float_from_bits(beside[1]);
    gun->idle = (arc_ticks)(beside[2] | (uint64_t)beside[3] << 32);
    volley.speed = arc_get_row(reader, &volley.axis);
    arc_get_floats(reader, &volley.spin, &volley.roll);
    arc_get_floats(reader, &volley.spread, &volley.cone_spread);
    volley.seed = arc_get(reader);
    volley.speed_spread = arc_get_row(reader, &gun->direction);
    arc_get_pair(reader, &option, &gun->volleys);
    gun->on_demand = reader->version > 1 && option & SAVED_ON_DEMAND;
    if (ARC_FULL_BUILD) {
        gun->is_pulled = option & SAVED_IS_PULLED;
        gun->was_pulled = option & SAVED_WAS_PULLED;
        gun->is_buffered = option & SAVED_IS_BUFFERED;
    }
    option &= gun->on_demand ? ~SAVED_TRIGGER_BITS : ~0u;
    gun->aim = (arc_emitter_aim)option;
    gun->interval = (arc_ticks)arc_get(reader);
    gun->next_time = (arc_ticks)arc_get(reader);
    gun->next_volley = arc_get(reader);
    const arc_ticks longest = arc_ticks_from_seconds(ARC_MAX_MAGNITUDE);
    return arc_volley_read(&volley, &gun->volley) == ARC_OK &&
           (dimensions == 3 || arc_volley_is_flat(&volley)) && option <= ARC_EMITTER_LEAD &&
           arc_check_range(gun->muzzle, 0, ARC_MAX_MAGNITUDE) == ARC_OK &&
           is_sound_vector(gun->direction, dimensions) &&
           arc_check_direction(gun->direction) == ARC_OK &&
           gun->interval >= arc_ticks_from_seconds(ARC_MIN_INTERVAL) && gun->interval <= longest &&
           gun->next_time >= now && gun->next_time <= now + longest &&
           gun->next_volley <= (uint64_t)gun->next_time &&
           arc_check_number(gun->inherit) == ARC_OK && gun->idle >= 0 &&
           gun->idle <= gun->next_time;
}

static void put_runner(arc_writer *writer, const arc_runner *runner) {
    arc_put(writer, runner->pattern->hash);
    arc_put_double(writer, runner->rank);
    arc_put_double(writer, runner->fixed_rand);
    arc_put_row(writer, runner->given_up, runner->scale);
    arc_put_row(writer, runner->given_right, runner->turn);
    arc_put_pair(writer, runner->max_scripts, runner->max_work);
    arc_put_double(writer, runner->offset_x);
    arc_put_double(writer, runner->offset_y);
    for (uint32_t channel = 0; channel < ARC_SCRIPT_CHANNELS; channel++) {
        arc_put_double(writer, runner->now[channel]);
    }
}

static arc_status get_runner(arc_reader *reader, const arc_emitters *emitters, arc_runner *runner) {
    runner->pattern = arc_emitters_pattern(emitters, arc_get(reader));
    runner->rank = arc_get_double(reader);
    runner->fixed_rand = arc_get_double(reader);
    runner->scale = arc_get_row(reader, &runner->given_up);
    runner->turn = arc_get_row(reader, &runner->given_right);
    arc_get_pair(reader, &runner->max_scripts, &runner->max_work);
    runner->offset_x = arc_get_double(reader);
    runner->offset_y = arc_get_double(reader);
    runner->tops = ARC_EMPTY_QUEUE;
    const uint32_t dimensions = emitters->world->scene.dimensions;
    const uint32_t depth =
        arc_float_bits(runner->given_up.z) | arc_float_bits(runner->given_right.z);
    bool sound = (dimensions == 3 || depth == 0) && arc_check_range(runner->rank, 0, 1) == ARC_OK &&
                 arc_check_range(runner->fixed_rand, -1, 1) == ARC_OK &&
                 arc_check_range(runner->turn, -180, 180) == ARC_OK &&
                 runner->max_work <= ARC_MAX_PATTERN_WORK &&
                 arc_runner_set_plane(runner, dimensions) == ARC_OK &&
                 arc_is_saved_result(runner->offset_x) && arc_is_saved_result(runner->offset_y);
    for (uint32_t channel = 0; channel < ARC_SCRIPT_CHANNELS; channel++) {
        runner->now[channel] = arc_get_double(reader);
        sound = sound && arc_is_saved_result(runner->now[channel]);
    }
    if (!sound) {
        return ARC_CORRUPT;
    }
    return runner->pattern ? ARC_OK : ARC_MISSING_DATA;
}

// Beside a source's kind: 0 for a gun, 1 for a runner, and from version 2, this for a paused one.
#define SAVED_PAUSED_RUNNER 2u

void arc_put_source(arc_writer *writer, const arc_source *source) {
    arc_put(writer, source->id);
    arc_put_user(writer, source->user);
    arc_put(writer, source->fired);
    arc_put(writer, source->ignore);
    const bool is_paused = ARC_FULL_BUILD && source->runner.is_paused;
    arc_put_pair(writer, source->kind,
                 is_paused ? SAVED_PAUSED_RUNNER : source->runner.pattern != NULL);
    put_moving_point(writer, &source->position);
    put_moving_point(writer, &source->target);
    if (source->runner.pattern) {
        put_runner(writer, &source->runner);
    } else {
        put_gun(writer, &source->gun);
    }
}

arc_status arc_get_source(arc_reader *reader, const arc_emitters *emitters, arc_ticks now,
                          arc_source *source) {
    const uint32_t dimensions = emitters->world->scene.dimensions;
    uint32_t is_runner;
    *source = (arc_source){.id = arc_get(reader)};
    source->user = arc_get(reader);
    source->fired = arc_get(reader);
    source->ignore = arc_get(reader);
    arc_get_pair(reader, &source->kind, &is_runner);
    const bool is_paused = reader->version > 1 && is_runner == SAVED_PAUSED_RUNNER;
    if ((is_runner > 1 && !is_paused) ||
        !get_moving_point(reader, dimensions, now, &source->position) ||
        !get_moving_point(reader, dimensions, now, &source->target)) {
        return ARC_CORRUPT;
    }
    if (is_paused && !ARC_FULL_BUILD) {
        return ARC_NOT_IN_BUILD;
    }
    if (is_runner) {
        source->runner.is_paused = is_paused;
        return get_runner(reader, emitters, &source->runner);
    }
    ARC_TRY(get_gun(reader, dimensions, now, &source->gun) ? ARC_OK : ARC_CORRUPT);
    return ARC_FULL_BUILD || !(source->gun.on_demand || source->gun.inherit != 0)
               ? ARC_OK
               : ARC_NOT_IN_BUILD;
}
