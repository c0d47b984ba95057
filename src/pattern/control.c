// Moving, reading and stopping an emitter that runs.
#include "base/float_mode.h"
#include "pattern/bullets.h"

static arc_source *source_named(const arc_emitters *emitters, arc_id id) {
    const arc_id slot = id % ARC_MAX_EMITTERS;
    const bool runs =
        emitters && id && slot < emitters->sources.count && emitters->sources.items[slot].id == id;
    return runs ? &emitters->sources.items[slot] : NULL;
}

arc_status arc_find_source(const arc_world *world, arc_id id, arc_source **source) {
    ARC_TRY(arc_world_check_idle(world));
    *source = source_named(arc_emitters_of(world), id);
    return *source ? ARC_OK : ARC_STALE_ID;
}

static arc_status set_moving_point(const arc_world *world, const arc_vec3 *position,
                                   const arc_vec3 *velocity, arc_moving_point *point) {
    if (!position) {
        return ARC_NULL_POINTER;
    }
    const uint32_t dimensions = world->scene.dimensions;
    const arc_moving_point fresh = {arc_flatten(*position, dimensions),
                                    arc_flatten(velocity ? *velocity : (arc_vec3){0}, dimensions),
                                    arc_emitters_of(world)->time};
    ARC_TRY(arc_check_vector(fresh.position));
    ARC_TRY(arc_check_vector(fresh.velocity));
    *point = fresh;
    return ARC_OK;
}

arc_status arc_world_move_emitter(arc_world *world, arc_id id, const arc_vec3 *position,
                                  const arc_vec3 *velocity) {
    arc_source *source;
    ARC_TRY(arc_find_source(world, id, &source));
    return set_moving_point(world, position, velocity, &source->position);
}

arc_status arc_world_aim_emitter(arc_world *world, arc_id id, const arc_vec3 *target,
                                 const arc_vec3 *velocity) {
    arc_source *source;
    ARC_TRY(arc_find_source(world, id, &source));
    return set_moving_point(world, target, velocity, &source->target);
}

arc_status arc_world_turn_emitter(arc_world *world, arc_id id, const arc_vec3 *direction) {
    arc_source *source;
    ARC_TRY(direction ? arc_find_source(world, id, &source) : ARC_NULL_POINTER);
    const arc_vec3 flat = arc_flatten(*direction, world->scene.dimensions);
    ARC_TRY(arc_check_direction(flat));
    source->gun.direction = flat;
    return ARC_OK;
}

arc_status arc_world_rank_emitter(arc_world *world, arc_id id, double rank) {
    arc_source *source;
    ARC_TRY(arc_find_source(world, id, &source));
    ARC_TRY(arc_check_range(rank, 0, 1));
    source->runner.rank = rank;
    return ARC_OK;
}

ARC_OUT_OF_LINE arc_status read_source(const arc_world *world, arc_id id, arc_emitter *emitter) {
    if (!world || !emitter) {
        return ARC_NULL_POINTER;
    }
    const arc_emitters *emitters = arc_emitters_of(world);
    const arc_source *source = source_named(emitters, id);
    if (!source) {
        return ARC_STALE_ID;
    }
    *emitter = (arc_emitter){
        .id = id,
        .user = source->user,
        .fired = source->fired,
        .position = arc_narrow_within_limits(arc_source_position(emitters, source)),
        .target = arc_narrow_within_limits(arc_moving_point_at(&source->target, emitters->time)),
        .firing = !source->runner.pattern || source->runner.tops.first != ARC_NO_INDEX,
        .scripts = source->runner.scripts};
    if (!source->runner.pattern) {
        emitter->cooldown = arc_ticks_to_seconds(source->gun.next_time - emitters->time);
    }
    return ARC_OK;
}

arc_status arc_world_read_emitter(const arc_world *world, arc_id id, arc_emitter *emitter) {
    ARC_RETURN_IN_DEFAULT_MODE(read_source(world, id, emitter));
}

arc_status arc_world_stop_emitter(arc_world *world, arc_id id, arc_stop_mode mode) {
    ARC_TRY(arc_world_check_idle(world));
    if (mode < ARC_STOP_EMITTER || mode > ARC_STOP_BULLETS) {
        return ARC_UNKNOWN_OPTION;
    }
    arc_emitters *emitters = arc_emitters_of(world);
    const uint64_t serial = id >> ARC_SOURCE_SLOT_BITS;
    if (!emitters || serial == 0 || serial > emitters->started) {
        return ARC_STALE_ID;
    }
    arc_source *source = source_named(emitters, id);
    if (source && source->runner.pattern) {
        arc_runner_stop(emitters, source, mode != ARC_STOP_EMITTER);
    } else if (source) {
        arc_source_clear(emitters, source);
    }
    if (mode == ARC_STOP_BULLETS) {
        arc_bullets_remove(emitters, id);
    }
    return ARC_OK;
}
