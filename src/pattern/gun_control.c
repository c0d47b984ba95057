// Firing an emitter of volleys on demand, retuning one, and turning or pausing a pattern.
#include "arcshot/gun.h"
#include "base/check.h"
#include "base/float_mode.h"
#include "pattern/run/plane.h"

static arc_status find_gun(const arc_world *world, arc_id id, arc_source **source) {
    ARC_TRY(arc_find_source(world, id, source));
    return (*source)->runner.pattern ? ARC_WRONG_EMITTER : ARC_OK;
}

arc_status arc_world_fire_emitter(arc_world *world, arc_id id) {
    arc_source *source;
    ARC_TRY(find_gun(world, id, &source));
    ARC_TRY(source->gun.on_demand ? ARC_OK : ARC_WRONG_EMITTER);
    source->gun.is_pulled = true;
    source->gun.is_buffered |= !source->gun.was_pulled;
    return ARC_OK;
}

ARC_OUT_OF_LINE arc_status read_gun_options(const arc_world *world, arc_id id,
                                            arc_emitter_options *options, arc_volley *volley) {
    arc_source *source;
    ARC_TRY(find_gun(world, id, &source));
    const arc_gun *gun = &source->gun;
    const arc_ticks now = arc_emitters_of(world)->time;
    const bool is_delayed = gun->next_volley == 0 || gun->idle > 0;
    const arc_emitter_options whole = {
        .size = sizeof whole,
        .kind = source->kind,
        .user = source->user,
        .ignore = source->ignore,
        .interval = arc_ticks_to_seconds(gun->interval),
        .delay = is_delayed ? arc_ticks_to_seconds(gun->next_time - now) : 0,
        .volleys = gun->volleys == ARC_UNLIMITED ? ARC_UNLIMITED
                                                 : gun->volleys - (uint32_t)gun->next_volley,
        .aim = gun->aim,
        .position = arc_narrow_within_limits(arc_moving_point_at(&source->position, now)),
        .direction = gun->direction,
        .target = arc_narrow_within_limits(arc_moving_point_at(&source->target, now)),
        .target_velocity = source->target.velocity,
        .volley = volley,
        .muzzle = gun->muzzle,
        .inherit = gun->inherit,
        .on_demand = gun->on_demand};
    ARC_TRY(arc_options_check(options, &whole));
    ARC_TRY(arc_options_check(volley, &gun->volley));
    arc_options_write(options, &whole);
    arc_options_write(volley, &gun->volley);
    return ARC_OK;
}

arc_status arc_world_read_emitter_options(const arc_world *world, arc_id id,
                                          arc_emitter_options *options, arc_volley *volley) {
    ARC_RETURN_IN_DEFAULT_MODE(read_gun_options(world, id, options, volley));
}

ARC_OUT_OF_LINE arc_status retune_gun(arc_world *world, arc_id id,
                                      const arc_emitter_options *options) {
    arc_source *source;
    arc_source fresh;
    ARC_TRY(find_gun(world, id, &source));
    ARC_TRY(arc_read_gun(world, options, &fresh));
    const arc_gun *old = &source->gun;
    const arc_ticks now = arc_emitters_of(world)->time;
    arc_gun *gun = &fresh.gun;
    if (gun->volleys != ARC_UNLIMITED) {
        ARC_TRY(old->next_volley + gun->volleys < ARC_UNLIMITED ? ARC_OK : ARC_TOO_LARGE);
        gun->volleys += (uint32_t)old->next_volley;
    }
    gun->next_volley = old->next_volley;
    if (gun->on_demand) {
        gun->is_pulled = old->is_pulled;
        gun->was_pulled = old->was_pulled;
        gun->is_buffered = old->is_buffered;
    }
    gun->next_time += now;
    if (old->next_volley) {
        const arc_ticks ready = old->next_time - old->idle - old->interval + gun->interval;
        gun->idle = gun->next_time > ready ? gun->next_time - ready : 0;
        gun->next_time = ready + gun->idle;
    }
    fresh.id = id;
    fresh.fired = source->fired;
    fresh.kinds = source->kinds;
    fresh.position.velocity = source->position.velocity;
    fresh.position.since = fresh.target.since = now;
    *source = fresh;
    return ARC_OK;
}

arc_status arc_world_set_emitter(arc_world *world, arc_id id, const arc_emitter_options *options) {
    ARC_RETURN_IN_DEFAULT_MODE(retune_gun(world, id, options));
}

ARC_OUT_OF_LINE arc_status turn_runner(arc_world *world, arc_id id, const arc_vec3 *up) {
    arc_source *source;
    ARC_TRY(up ? arc_find_source(world, id, &source) : ARC_NULL_POINTER);
    arc_runner *runner = &source->runner;
    ARC_TRY(runner->pattern ? arc_check_direction(arc_flatten(*up, world->scene.dimensions))
                            : ARC_WRONG_EMITTER);
    const dvec way = dv_widen(arc_flatten(*up, world->scene.dimensions));
    runner->turn =
        (float)arc_degrees_of(dv_dot(way, runner->right), dv_dot(way, runner->down)) + 0.0f;
    return ARC_OK;
}

arc_status arc_world_turn_pattern(arc_world *world, arc_id id, const arc_vec3 *up) {
    ARC_RETURN_IN_DEFAULT_MODE(turn_runner(world, id, up));
}

arc_status arc_world_pause_pattern(arc_world *world, arc_id id, uint32_t paused) {
    arc_source *source;
    ARC_TRY(arc_find_source(world, id, &source));
    ARC_TRY(source->runner.pattern ? ARC_OK : ARC_WRONG_EMITTER);
    ARC_TRY(paused <= 1 ? ARC_OK : ARC_UNKNOWN_OPTION);
    source->runner.is_paused = paused;
    return ARC_OK;
}
