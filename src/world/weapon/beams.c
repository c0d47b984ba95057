// Takes a pool's beams through a slice: their anchors, the game's moves and their steering carry
// and turn them, and they are swept while they are active.
#include "world/step/guidance.h"
#include "world/step/segment.h"
#include "world/step/solver_state.h"
#include "world/weapon/beam_line.h"
#include "world/weapon/beam_sweep.h"
#include "world/weapon/course.h"

// A beam is swept this many radians at a time, so that a turn about any axis is as good as flat.
#define LONGEST_BEAM_TURN 0.1
#define MOST_BEAM_PIECES 4096

// A sweep is measured in the beam's age, so a frozen one is lent this many ticks to be swept in.
// That is under a tenth of the shortest interval, so it reports each collider once until it thaws.
#define LEAST_AGEING_SCALE 1e-4
#define TICKS_OF_FROZEN_SWEEP 65536

typedef struct beam_motion {
    arc_swept_beam beam;
    const arc_beam_state *state;
    const arc_body *anchor; // or null
    dvec axis;
    arc_ticks first_age; // at the start of the slice, so below 0 for one that is born later
    double scale;
    bool can_sweep, is_frozen;
} beam_motion;

static void carry_with_anchor(const beam_motion *motion, double from_time, arc_beam_pose *pose) {
    const arc_body *anchor = motion->anchor;
    const double from = arc_moment_of_slice(&motion->beam.world->slice, from_time);
    const double to = arc_moment_of_slice(&motion->beam.world->slice, pose->time);
    dvec arm = dv_sub(pose->start, arc_body_centre_at(anchor, from));
    if (anchor->turning) {
        const dquat turn = dq_about(anchor->turn_axis, anchor->turn_angle * (to - from));
        arm = dq_rotate(turn, arm);
        pose->direction = dq_rotate(turn, pose->direction);
    }
    pose->start = dv_add(arc_body_centre_at(anchor, to), arm);
}

static void steer_beam(const beam_motion *motion, arc_ticks from_age, arc_beam_pose *pose) {
    const arc_swept_beam *beam = &motion->beam;
    const arc_rules *rules = &beam->pool->rules;
    const double from = arc_ticks_to_seconds(from_age);
    const double to = arc_ticks_to_seconds(pose->age);
    const double turn = arc_turn_between(rules, from, to);
    const double homing =
        (double)rules->steering.homing_rate * arc_time_homing(&rules->steering, from, to);
    pose->direction =
        turn == 0 ? pose->direction : dq_rotate(dq_about(motion->axis, turn), pose->direction);
    if (homing == 0) {
        return;
    }
    const arc_own_values own = arc_values_at(beam->pool, beam->slot);
    const arc_body *target = arc_scene_find(&beam->world->scene, own.target);
    if (target || own.target == ARC_TARGET_POINT) {
        const dvec aim =
            target
                ? arc_body_centre_at(target, arc_moment_of_slice(&beam->world->slice, pose->time))
                : dv_widen(own.target_point);
        pose->direction =
            arc_turn_towards(pose->direction, dv_unit_or(dv_sub(aim, pose->start), pose->direction),
                             motion->axis, 1, homing);
    }
}

// The game's move has the rest of the step, which may be several slices.
static void follow_move(const beam_motion *motion, double from_time, arc_beam_pose *pose) {
    const arc_world *world = motion->beam.world;
    const arc_beam_state *state = motion->state;
    const double left = world->slice.dt - from_time + arc_ticks_to_seconds(world->ticks_left);
    const double share = arc_min((pose->time - from_time) / arc_max(left, 1e-100), 1);
    if (state->moves & ARC_BEAM_TRAVELS) {
        pose->start =
            dv_add_scaled(pose->start, dv_sub(dv_widen(state->next_start), pose->start), share);
    }
    if (state->moves & ARC_BEAM_TURNS) {
        pose->direction = arc_turn_towards(
            pose->direction, dv_unit_or(dv_widen(state->next_direction), pose->direction),
            motion->axis, share, ARC_PI);
    }
}

// At least how far it can turn from the pose until an `age`, and a `time`.
static double turn_ahead(const beam_motion *motion, const arc_beam_pose *pose, arc_ticks age,
                         double time) {
    const arc_rules *rules = &motion->beam.pool->rules;
    const double from = arc_ticks_to_seconds(pose->age);
    const double to = arc_ticks_to_seconds(age);
    double turn = (double)rules->steering.homing_rate * (to - from);
    turn = arc_min(turn, ARC_PI) + arc_abs(arc_turn_between(rules, from, to));
    if (motion->anchor && motion->anchor->turning) {
        turn += motion->anchor->turn_angle * (time - pose->time) *
                motion->beam.world->slice.moment_rate;
    }
    if (motion->state->moves & ARC_BEAM_TURNS) {
        turn +=
            ARC_PI / 2 *
            dv_length(dv_sub(dv_unit_or(dv_widen(motion->state->next_direction), pose->direction),
                             pose->direction));
    }
    return turn;
}

// Takes the pose on to an `age`, which it reaches at a `time`.
static void move_beam_to(const beam_motion *motion, arc_beam_pose *pose, arc_ticks age, double time,
                         bool hits) {
    const arc_beam_pose first = *pose;
    const int pieces =
        (int)arc_min(turn_ahead(motion, pose, age, time) / LONGEST_BEAM_TURN + 1, MOST_BEAM_PIECES);
    for (int piece = 1; piece <= pieces; piece++) {
        const arc_beam_pose before = *pose;
        const double share = (double)piece / pieces;
        pose->time = piece < pieces ? first.time + (time - first.time) * share : time;
        pose->age =
            piece < pieces ? first.age + (arc_ticks)((double)(age - first.age) * share) : age;
        if (motion->anchor && motion->anchor->moving) {
            carry_with_anchor(motion, before.time, pose);
        }
        if (motion->beam.pool->rules.steers) {
            steer_beam(motion, before.age, pose);
        }
        if (motion->state->moves) {
            follow_move(motion, before.time, pose);
        }
        if (hits && motion->can_sweep) {
            arc_beam_pose after = *pose;
            after.age += motion->is_frozen && after.time > before.time ? TICKS_OF_FROZEN_SWEEP : 0;
            arc_sweep_beam(&motion->beam, &before, &after, pieces);
        }
    }
}

// Takes it from its birth or the slice's start to an `end_age`, and returns where it then is.
static arc_beam_pose fly_beam(const beam_motion *motion, arc_ticks end_age, bool lasts) {
    const arc_swept_beam *beam = &motion->beam;
    const double dt = beam->world->slice.dt;
    const double seconds_per_tick = 1 / (ARC_TICKS_PER_SECOND * arc_max(motion->scale, 1e-30));
    const arc_kinetics state = arc_state_at(beam->slot, beam->pool->dimensions);
    const arc_ticks age = motion->first_age > 0 ? motion->first_age : 0;
    arc_beam_pose pose = {arc_min((double)(age - motion->first_age) * seconds_per_tick, dt), age,
                          dv_widen(state.position),
                          dv_unit_or(dv_widen(state.velocity), (dvec){1, 0, 0})};
    arc_ticks ends[3] = {0, 0, end_age};
    arc_active_ages(beam->pool, beam->slot, ends);
    for (int phase = ARC_BEAM_WARNING; phase <= ARC_BEAM_FADING; phase++) {
        // One that is frozen where two phases meet is in the later.
        const bool is_last =
            phase == ARC_BEAM_FADING || ends[phase] >= end_age + (motion->is_frozen && lasts);
        const arc_ticks until = is_last ? end_age : ends[phase];
        const double time =
            is_last && lasts
                ? dt
                : arc_clamp((double)(until - motion->first_age) * seconds_per_tick, pose.time, dt);
        if (until > pose.age || is_last) {
            move_beam_to(motion, &pose, until > pose.age ? until : pose.age, time,
                         phase == ARC_BEAM_ACTIVE);
        }
        if (is_last) {
            break;
        }
    }
    return pose;
}

static void step_beam(const arc_step_context *context, beam_motion *motion) {
    const arc_swept_beam *beam = &motion->beam;
    const arc_pool_slot slot = beam->slot;
    const arc_slice *slice = &context->slice;
    arc_pool *pool = beam->pool;
    arc_record *record = arc_record_at(slot);
    arc_beam_state *own = arc_beam_state_at(slot);
    arc_holder holder;
    motion->state = own;
    motion->first_age = arc_age_at(pool, slot);
    motion->scale = arc_time_scale_at(pool, slot);
    motion->is_frozen = motion->scale < LEAST_AGEING_SCALE;
    if (slice->start == 0) {
        own->last_start = arc_state_at(slot, pool->dimensions).position;
        own->last_direction = arc_state_at(slot, pool->dimensions).velocity;
    }
    const bool is_held = arc_find_holder(context->scene, pool, slot, &holder);
    if (is_held && motion->first_age >= 0) {
        arc_follow_jump(pool, slot, &holder, slice->moment);
    }
    motion->anchor = holder.body;

    const arc_ticks span = arc_scaled_span(slice, motion->scale);
    const arc_ticks lifetime = arc_lifetime_at(pool, slot);
    const bool expires = motion->first_age + span >= lifetime;
    arc_track_radius(pool, slot, motion->first_age + span);
    const arc_beam_pose pose = fly_beam(motion, expires ? lifetime : motion->first_age + span,
                                        motion->first_age + span <= lifetime);
    const arc_kinetics end = {arc_flatten(arc_narrow_within_limits(pose.start), pool->dimensions),
                              arc_flatten(dv_narrow(pose.direction), pool->dimensions)};
    arc_set_state_at(slot, pool->dimensions, &end);
    *arc_centre_at(slot) =
        is_held ? (arc_centre){arc_holder_at(&holder, arc_moment_of_slice(slice, slice->dt)), 1}
                : (arc_centre){0};
    own->moves = beam->world->ticks_left ? own->moves : 0;
    record->birth += context->span - span;
    arc_note_life(pool, slot);
    arc_set_flags_at(slot, record->flags & ~(uint32_t)ARC_IS_LATE);
    if (expires || arc_is_past_bound(beam->world, pose.start, false)) {
        const arc_event event = {.type = expires ? ARC_EVENT_EXPIRED : ARC_EVENT_OUT_OF_BOUNDS,
                                 .ended = 1,
                                 .projectile = record->id,
                                 .projectile_user = record->user,
                                 .time = slice->start + pose.time,
                                 .position = end.position,
                                 .velocity = end.velocity,
                                 .kind = pool->number};
        arc_append_event(beam->world, &beam->world->aftermath->added, &event);
        arc_vacate(slot);
    }
}

// Moves a beam's timers from the old list to its pool's, but for those that have run out. `next` is
// an index in that list that is not past them.
static void keep_timers(const arc_swept_beam *beam, uint32_t *next) {
    const arc_aftermath *aftermath = beam->world->aftermath;
    const arc_id id = arc_record_at(beam->slot)->id;
    arc_pool *pool = beam->pool;
    for (; *next < aftermath->old_timers.count && aftermath->old_timers.items[*next].beam <= id;
         ++*next) {
        const arc_beam_timer *timer = &aftermath->old_timers.items[*next];
        if (timer->beam == id && timer->ready > arc_age_at(pool, beam->slot) &&
            (timer->key < ARC_MAX_COLLIDERS || arc_body_of_key(&beam->world->scene, timer->key)) &&
            arc_has_room(beam->world,
                         ARC_ARRAY_GROW(&beam->world->scene.allocator, pool->timers))) {
            pool->timers.items[pool->timers.count++] = *timer;
        }
    }
}

// Each beam's timers must be the last in the list while it is swept, so a slice makes the list
// afresh.
static void set_timers_aside(arc_world *world, arc_pool *pool) {
    arc_aftermath *aftermath = world->aftermath;
    aftermath->old_timers.count = 0;
    if (pool->first_flying == 0 && pool->timers.count) {
        if (arc_has_room(world, ARC_RESERVE(&world->scene.allocator, aftermath->old_timers.items,
                                            aftermath->old_timers.capacity, pool->timers.count))) {
            aftermath->old_timers.count = pool->timers.count;
            arc_copy_bytes(aftermath->old_timers.items, pool->timers.items,
                           pool->timers.count * sizeof(arc_beam_timer));
        }
        pool->timers.count = 0;
    }
}

void arc_sweep_beams(arc_world *world, arc_pool *pool) {
    arc_aftermath *aftermath = world->aftermath;
    const arc_step_context context = arc_step_context_of(world, pool, &world->slice, NULL);
    set_timers_aside(world, pool);
    if (pool->first_flying == pool->used) {
        return;
    }
    beam_motion motion = {
        .beam = {.world = world, .pool = pool},
        .axis = dv_unit_or(dv_widen(pool->rules.steering.turn_axis), (dvec){0, 0, 1}),
        .can_sweep = arc_has_room(
            world, ARC_RESERVE(&world->scene.allocator, aftermath->found.items,
                               aftermath->found.capacity, arc_room_for_beams(&world->scene)))};
    uint32_t next_timer = 0;
    for (uint32_t b = pool->first_flying / ARC_BLOCK_SIZE; b < arc_pool_blocks_used(pool); b++) {
        const arc_bitset flying = arc_flying_in(pool->blocks[b]);
        if (pool->rules.weapon->seeks) {
            arc_seek_targets(&context, pool->blocks[b], &flying);
        }
        ARC_EACH_BIT (index, &flying) {
            motion.beam.slot = (arc_pool_slot){pool->blocks[b], index};
            motion.beam.first_timer = pool->timers.count;
            keep_timers(&motion.beam, &next_timer);
            step_beam(&context, &motion);
        }
    }
}
