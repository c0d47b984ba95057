// A ghost is the one projectile of a pool on the stack, stepped as any block is.
#include "arcshot/prediction.h"

#include "base/check.h"
#include "base/float_mode.h"
#include "base/linked_options.h"
#include "world/block_step.h"
#include "world/pool/spawn.h"

static const arc_prediction default_prediction = {
    .size = sizeof(arc_prediction), .dt = 1.0 / 60, .steps = 60};

arc_status arc_prediction_init(arc_prediction *prediction, uint32_t size) {
    return arc_options_init(prediction, size, &default_prediction);
}

static arc_status read_prediction(const arc_world *world, const arc_prediction *given,
                                  arc_prediction *asked, arc_settings *settings) {
    ARC_TRY(arc_world_check_idle(world));
    ARC_TRY(arc_linked_options_read(asked, given, &default_prediction,
                                    offsetof(arc_prediction, settings)));
    if (asked->kind >= world->pool_count) {
        return ARC_UNKNOWN_KIND;
    }
    ARC_TRY(arc_check_not_negative(asked->dt, ARC_NEGATIVE_STEP));
    const double scale = world->pools[asked->kind].rules.kind.time_scale;
    if (asked->steps > ARC_MAX_PREDICTED_STEPS ||
        asked->dt * asked->steps * scale > (double)ARC_MAX_MAGNITUDE) {
        return ARC_TOO_LARGE;
    }
    ARC_TRY(arc_launch_check(&asked->launch, world->scene.dimensions));
    return arc_settings_read(asked->settings, world->scene.dimensions, settings);
}

static void fly_ghost(const arc_world *world, const arc_prediction *asked, arc_pool *pool,
                      arc_event_list *events, uint32_t *steps) {
    static const arc_grid no_grid = {0}; // the world's may not have seen the latest edits
    arc_block *block = pool->blocks[0];
    arc_trip trip = {
        .world = world, .pool = pool, .grid = &no_grid, .disturbed = true, .events = events};
    trip.slice = (arc_slice){0, asked->dt, arc_ticks_from_seconds(asked->dt), 0,
                             1 / arc_max(asked->dt, 1e-100)};

    for (*steps = 0; *steps < asked->steps; ++*steps) {
        if (asked->dt > 0) {
            uint32_t begun = 0;
            arc_fly_blocks(&trip, pool->blocks, 1, &begun, false);
        }
        if (!block->live) {
            break;
        }
        if (asked->positions) {
            asked->positions[*steps] =
                arc_state_at((arc_pool_slot){block, 0}, pool->dimensions).position;
        }
        pool->clock += arc_scaled_span(&trip.slice, pool->rules.kind.time_scale);
        trip.slice.start = asked->dt * (*steps + 1);
        trip.slice.moment = 1;
        trip.slice.moment_rate = 0;
    }
}

ARC_OUT_OF_LINE arc_status predict_flight(const arc_world *world, const arc_prediction *given,
                                          arc_predicted *result) {
    arc_prediction asked;
    arc_settings settings;
    ARC_TRY(read_prediction(result ? world : NULL, given, &asked, &settings));

    union {
        arc_block block;
        char with_columns[sizeof(arc_block) + sizeof(float[6][ARC_COLUMN_SIZE])];
    } storage;
    arc_extra extra;
    arc_block *block = &storage.block;
    arc_fill_bytes(&storage, 0, sizeof storage);
    arc_empty_block(block);
    block->next = block;
    block->extras = &extra;
    arc_pool pool = {.rules = world->pools[asked.kind].rules,
                     .number = asked.kind,
                     .dimensions = world->scene.dimensions,
                     .blocks = &block};
    arc_pool_launch(&pool, &asked.launch, 1, &settings, NULL);
    block->records[0].id = 0;

    arc_event_list events = {.items = asked.events,
                             .capacity = asked.events ? asked.event_capacity : 0};
    *result = (arc_predicted){0};
    fly_ghost(world, &asked, &pool, &events, &result->steps);
    result->event_count = events.count + events.dropped;
    return asked.events && events.dropped ? ARC_BUFFER_TOO_SMALL : ARC_OK;
}

arc_status arc_world_predict(const arc_world *world, const arc_prediction *prediction,
                             arc_predicted *result) {
    ARC_RETURN_IN_DEFAULT_MODE(predict_flight(world, prediction, result));
}
