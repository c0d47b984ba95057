// One tick: the emitters' own scripts, then the bullets' ramps, then the bullets' scripts that are
// due. No script can see another bullet, so this order gives what oldest first would.
#include "pattern/run/interpreter.h"
#include "pattern/run/steering.h"

static void drop_script(arc_emitters *emitters, arc_runner *runner, arc_slot slot) {
    arc_scripts_free(&emitters->scripts, slot);
    runner->scripts--;
}

static void drop_top_scripts(arc_emitters *emitters, arc_runner *runner) {
    for (uint32_t cursor = arc_queue_drain(&runner->tops); cursor != ARC_NO_INDEX;) {
        drop_script(emitters, runner, arc_queue_step(&emitters->scripts, &cursor));
    }
}

// Returns whether the script has anything left to do.
static bool run_top_script(arc_emitters *emitters, arc_slot slot, arc_actor *actor) {
    const arc_registers *at = &arc_slot_script(slot)->at;
    const double tick = (double)emitters->tick;
    for (uint32_t channel = 0; channel < arc_script_channels(at); channel++) {
        if (arc_slot_ramp(slot, channel).end >= tick) {
            actor->now[channel] = arc_slot_value(slot, channel, tick);
        }
    }
    const bool due = !(at->flags & ARC_SCRIPT_ENDED) && at->wake <= emitters->tick;
    if (actor->source->runner.halted || (due && !arc_script_run(emitters, slot, actor))) {
        return false;
    }
    return !(at->flags & ARC_SCRIPT_ENDED) || arc_slot_last_end(slot) > tick;
}

static void move_runner(arc_runner *runner) {
    const double speed = runner->now[ARC_CHANNEL_SPEED];
    double sine = 0;
    double cosine = 0;
    if (speed != 0) {
        arc_sin_cos(runner->now[ARC_CHANNEL_DIRECTION] * (ARC_PI / 180), &sine, &cosine);
    }
    const double x = runner->offset_x + (sine * speed + runner->now[ARC_CHANNEL_DRIFT_X]);
    const double y = runner->offset_y + (runner->now[ARC_CHANNEL_DRIFT_Y] - cosine * speed);
    runner->offset_x = arc_clamp(x, -ARC_MAX_RESULT, ARC_MAX_RESULT);
    runner->offset_y = arc_clamp(y, -ARC_MAX_RESULT, ARC_MAX_RESULT);
}

static void run_top_scripts(arc_emitters *emitters, arc_source *source) {
    arc_runner *runner = &source->runner;
    arc_actor actor = {.source = source, .position = arc_source_position(emitters, source)};
    arc_copy_bytes(actor.now, runner->now, sizeof actor.now);
    for (uint32_t cursor = arc_queue_drain(&runner->tops); cursor != ARC_NO_INDEX;) {
        const arc_slot slot = arc_queue_step(&emitters->scripts, &cursor);
        if (run_top_script(emitters, slot, &actor)) {
            arc_queue_add(&emitters->scripts, &runner->tops, slot);
        } else {
            drop_script(emitters, runner, slot);
        }
    }
    arc_copy_bytes(runner->now, actor.now, sizeof actor.now);
    if (actor.vanished) {
        drop_top_scripts(emitters, runner);
    } else {
        move_runner(runner);
    }
}

// Waits and ramps are counted in the world's ticks, so a paused script's all move on by one.
static void postpone_top_scripts(arc_emitters *emitters, const arc_runner *runner) {
    for (uint32_t cursor = runner->tops.first; cursor != ARC_NO_INDEX;) {
        const arc_slot slot = arc_queue_step(&emitters->scripts, &cursor);
        arc_registers *at = &arc_slot_script(slot)->at;
        at->clock++;
        at->wake++;
        for (uint32_t channel = 0; channel < arc_script_channels(at); channel++) {
            arc_ramp ramp = arc_slot_ramp(slot, channel);
            if (ramp.end != 0) {
                ramp.begin++;
                ramp.end++;
                arc_slot_set_ramp(slot, channel, &ramp);
            }
        }
    }
}

static void vanish_bullet(arc_emitters *emitters, arc_id id, arc_pool_slot bullet_slot) {
    arc_world *world = emitters->world;
    arc_world_vacate(world, arc_world_pool_of(world, id), bullet_slot);
    if (ARC_ARRAY_GROW(emitters->allocator, emitters->vanished) == ARC_OK) {
        emitters->vanished.items[emitters->vanished.count++] = (arc_vanished){id, bullet_slot};
    } else {
        world->events.dropped++;
    }
}

// Returns whether the script has anything left to do.
static bool run_bullet_script(arc_emitters *emitters, arc_source *source, arc_slot slot) {
    arc_registers *at = &arc_slot_script(slot)->at;
    arc_bullet_ref *ref = arc_slot_bullet(slot);
    const arc_pool_slot bullet_slot = arc_bullet_find(emitters, ref);
    if (!bullet_slot.block || source->runner.halted) {
        return false;
    }
    if (at->wake > emitters->tick || at->flags & ARC_SCRIPT_ENDED) {
        return at->wake > emitters->tick;
    }
    const arc_kinetics state = arc_state_at(bullet_slot, emitters->world->scene.dimensions);
    if (!arc_is_same_velocity(state.velocity, arc_slot_velocity(slot))) {
        arc_adopt_velocity(emitters, slot, state.velocity);
    }
    const double tick = (double)emitters->tick;
    arc_actor actor = {.source = source, .bullet = ref->id, .position = dv_widen(state.position)};
    actor.now[ARC_CHANNEL_DIRECTION] = arc_slot_value(slot, ARC_CHANNEL_DIRECTION, tick);
    actor.now[ARC_CHANNEL_SPEED] = arc_slot_value(slot, ARC_CHANNEL_SPEED, tick);
    for (uint32_t channel = ARC_CHANNEL_DRIFT_X; channel < arc_script_channels(at); channel++) {
        actor.now[channel] = arc_slot_value(slot, channel, tick);
    }
    const bool sound = arc_script_run(emitters, slot, &actor);
    if (actor.vanished) {
        vanish_bullet(emitters, ref->id, bullet_slot);
        return false;
    }
    const double last_end = arc_slot_last_end(slot);
    if (last_end > tick) {
        arc_scripts_mark_ramping(&emitters->scripts, slot);
    }
    if (at->flags & ARC_SCRIPT_ENDED) {
        at->clock = at->wake = (int64_t)last_end;
    }
    return sound && at->wake > emitters->tick;
}

void arc_runners_tick(arc_emitters *emitters) {
    arc_scripts *scripts = &emitters->scripts;
    emitters->tick++;
    for (uint32_t i = 0; i < emitters->sources.count; i++) {
        arc_source *source = &emitters->sources.items[i];
        if (ARC_FULL_BUILD && source->runner.is_paused) {
            postpone_top_scripts(emitters, &source->runner);
        } else if (source->runner.pattern && source->runner.tops.first != ARC_NO_INDEX) {
            run_top_scripts(emitters, source);
        }
    }
    arc_steer_bullets(emitters);
    uint32_t cursor = arc_queue_drain(&scripts->wheel[(uint64_t)emitters->tick % ARC_WHEEL_SIZE]);
    while (cursor != ARC_NO_INDEX) {
        const arc_slot slot = arc_queue_step(scripts, &cursor);
        if (cursor != ARC_NO_INDEX) {
            const arc_script *following = arc_script_at(scripts, cursor);
            arc_prefetch(&following->at);
            arc_prefetch(&following->next);
        }
        arc_source *source = &emitters->sources.items[arc_slot_bullet(slot)->source];
        if (run_bullet_script(emitters, source, slot)) {
            arc_scripts_schedule(scripts, slot);
        } else {
            drop_script(emitters, &source->runner, slot);
        }
    }
    arc_report_vanished(emitters);
    arc_runners_sweep(emitters);
}

static void drop_halted(arc_emitters *emitters) {
    arc_scripts *scripts = &emitters->scripts;
    for (uint32_t i = 0; i < ARC_WHEEL_SIZE; i++) {
        for (uint32_t cursor = arc_queue_drain(&scripts->wheel[i]); cursor != ARC_NO_INDEX;) {
            const arc_slot slot = arc_queue_step(scripts, &cursor);
            arc_runner *runner = &emitters->sources.items[arc_slot_bullet(slot)->source].runner;
            if (runner->halted) {
                drop_script(emitters, runner, slot);
            } else {
                arc_queue_add(scripts, &scripts->wheel[i], slot);
            }
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < emitters->unborn.count; i++) {
        const arc_unborn *unborn = &emitters->unborn.items[i];
        arc_runner *runner = &emitters->sources.items[unborn->source].runner;
        if (!runner->halted) {
            emitters->unborn.items[kept++] = *unborn;
            continue;
        }
        runner->unborn--;
        if (unborn->script != ARC_NO_INDEX) {
            drop_script(emitters, runner, arc_script_slot(scripts, unborn->script));
        }
    }
    emitters->unborn.count = kept;
}

// The emitter's id is no longer good. Its slot is free once it has no scripts.
static void retire_runner(arc_emitters *emitters, arc_source *source) {
    if (source->id && --emitters->runners == 0) {
        emitters->tick_left = 0;
    }
    source->id = 0;
    if (source->runner.scripts == 0 && source->runner.unborn == 0) {
        arc_source_clear(emitters, source);
    }
}

void arc_runner_stop(arc_emitters *emitters, arc_source *source, bool halts) {
    arc_runner *runner = &source->runner;
    drop_top_scripts(emitters, runner);
    const bool lingers = runner->scripts || runner->unborn;
    runner->halted = halts && lingers;
    emitters->any_halted |= runner->halted;
    if (halts || !lingers) {
        retire_runner(emitters, source);
    }
}

void arc_runners_sweep(arc_emitters *emitters) {
    if (emitters->any_halted) {
        drop_halted(emitters);
        emitters->any_halted = false;
    }
    for (uint32_t i = 0; i < emitters->sources.count; i++) {
        arc_source *source = &emitters->sources.items[i];
        if (source->runner.halted) {
            drop_top_scripts(emitters, &source->runner);
        }
        if (source->runner.pattern && source->runner.scripts == 0 && source->runner.unborn == 0) {
            retire_runner(emitters, source);
        }
    }
}
