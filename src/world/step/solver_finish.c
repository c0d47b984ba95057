// The end of one projectile's slice.
#include "base/float_mode.h"
#include "world/event_details.h"
#include "world/step/integrate.h"
#include "world/step/solver_state.h"
#include "world/step/steering.h"

ARC_OUT_OF_LINE void pack_details_of(const arc_step_context *context, const arc_solver *solver,
                                     double time, arc_event *event) {
    const bool rides = solver->flags & ARC_IS_STUCK && solver->ended;
    arc_pack_details(event, arc_solver_age(context, solver, time), solver->distance,
                     rides ? solver->anchor.collider : 0);
}

arc_event *arc_solver_raise(const arc_step_context *context, arc_solver *solver,
                            arc_event_type type, double time, const arc_contact_vectors *vectors,
                            arc_contact_collider collider, uint32_t part) {
    const bool is_heard = ARC_FULL_BUILD && context->listener;
    const bool is_muted = context->is_ghost && !is_heard && context->rules->kind.muted >> type & 1;
    if (is_heard) {
        context->listener->take_events(context->listener);
    }
    arc_event *event = is_muted ? NULL : arc_event_list_add(context->events);
    solver->disturbed = true;
    if (event) {
        arc_write_event(context, event, arc_record_at(solver->slot), type, solver->ended, time,
                        vectors);
        arc_name_collider(event, collider, part);
        if (context->rules->measures && !context->is_ghost) {
            pack_details_of(context, solver, time, event);
        }
    }
    return event;
}

void arc_solver_report(const arc_step_context *context, arc_solver *solver, arc_event_type type) {
    const dvec velocity = arc_has_course(context, solver)
                              ? arc_solver_real_velocity(context, solver)
                              : solver->particle.velocity;
    const arc_contact_vectors vectors = {.position = dv_narrow(solver->particle.position),
                                         .velocity = dv_narrow(velocity)};
    arc_solver_raise(context, solver, type, solver->time, &vectors,
                     (arc_contact_collider){NULL, 0, 0}, 0);
}

ARC_INLINE void end_projectile(const arc_step_context *context, arc_solver *solver,
                               arc_event_type type) {
    solver->ended = true;
    solver->phase = ARC_SOLVER_DONE;
    arc_solver_report(context, solver, type);
}

void arc_solver_crush(const arc_step_context *context, arc_solver *solver) {
    if (solver->jam == ARC_NOT_JAMMED) {
        arc_solver_report(context, solver, ARC_EVENT_JAMMED);
    }
    end_projectile(context, solver, ARC_EVENT_CRUSHED);
}

bool arc_solver_let_pass(const arc_step_context *context, arc_solver *solver, uint32_t slot) {
    if (!context->rules->lets_squeezers_pass || slot == ARC_NO_SLOT ||
        solver->squeezes == ARC_MAX_REMEMBERED) {
        return false;
    }
    solver->squeezes++;
    arc_remember_key(solver->memory, arc_collider_key(context->scene->bodies[slot].id));
    return true;
}

void arc_solver_steer(const arc_step_context *context, arc_solver *solver, bool is_second) {
    arc_particle *particle = &solver->particle;
    const arc_kinetics state = {dv_narrow(particle->position), dv_narrow(particle->velocity)};
    const double duration =
        (double)solver->steered_for * arc_field_scale_at(context->rules, state.position);
    if (ARC_OF_WEAPON(context->rules, guides)) {
        const double age =
            arc_solver_age(context, solver, solver->time) - (is_second ? duration : 0);
        const arc_half_step half = {is_second, solver->time, age < 2e-9 ? 0 : age, duration};
        particle->velocity =
            dv_widen(arc_steer_guided(context, solver->slot, &half, state, &solver->launch_speed));
        return;
    }
    const arc_own_values own = arc_values_at(context->pool, solver->slot);
    particle->velocity = dv_widen(arc_steer_one(&context->rules->steering, context->scene,
                                                own.target, own.target_point, duration, state));
}

static void close_memory(const arc_step_context *context, arc_solver *solver) {
    arc_pierce_memory *memory = solver->memory;
    const bool forgets = arc_forgets_on_leaving(context);
    if (forgets && memory->count) {
        arc_forget_doubted_keys(memory);
        memory->count = solver->flags & ARC_IS_STUCK ? 0 : memory->count;
    }
    memory->overflowed = memory->overflows;
    solver->flags = arc_flags_for_memory(solver->flags, memory, context->rules->forgetting_layers);
}

// Whether no air or field would move it from a standstill.
static bool is_in_still_air(const arc_step_context *context, const arc_solver *solver) {
    arc_contact_rules room;
    const arc_particle standing = {.position = solver->particle.position};
    return dv_is_zero(
        arc_rules_in_air(&context->rules->contact, context->rules->air, &standing, &room)
            ->forces.pull);
}

void arc_solver_finish(const arc_step_context *context, arc_solver *solver) {
    const arc_rules *rules = context->rules;
    arc_particle *particle = &solver->particle;
    solver->time = solver->end_time;
    solver->phase = ARC_SOLVER_DONE;
    if (rules->rests_in_the_open && !particle->in_contact && !particle->resting &&
        !particle->penetrating && !(solver->flags & ARC_IS_STUCK) &&
        arc_is_slow_enough_to_rest(&rules->contact, particle->velocity) &&
        (!arc_air_of_kind(rules) || is_in_still_air(context, solver))) {
        particle->velocity = dv_zero();
        particle->resting = true;
        arc_solver_report(context, solver, ARC_EVENT_RESTED);
    }
    if (solver->steered_for >= 0 && !(solver->flags & ARC_IS_STUCK)) {
        arc_solver_steer(context, solver, true);
    }
    if (solver->expires) {
        end_projectile(context, solver, ARC_EVENT_EXPIRED);
    } else if (!arc_is_in_bounds(&context->world->bounds, particle->position) &&
               (!arc_wraps_of(context->world) ||
                arc_is_past_bound(context->world, particle->position, false))) {
        end_projectile(context, solver, ARC_EVENT_OUT_OF_BOUNDS);
    } else if (solver->memory) {
        close_memory(context, solver);
    }
}

void arc_solver_commit(const arc_step_context *context, const arc_solver *solver) {
    static const arc_own_values no_lag = {0};
    const arc_pool_slot slot = solver->slot;
    ARC_ASSERT(solver->phase == ARC_SOLVER_DONE && arc_bit_is_set(&slot.block->alive, slot.index));
    if (solver->ended) {
        arc_vacate(slot);
        return;
    }
    const arc_particle *particle = &solver->particle;
    arc_record *record = arc_record_at(slot);
    uint32_t flags = solver->flags & ~(uint32_t)(ARC_IS_RESTING | ARC_IN_CONTACT | ARC_IS_GRIPPED |
                                                 ARC_IS_PENETRATING);
    flags |= particle->penetrating ? ARC_IS_PENETRATING : 0;
    if (particle->resting) {
        flags |= ARC_IS_RESTING;
    } else if (particle->in_contact) {
        flags |= ARC_IN_CONTACT | (particle->gripped ? ARC_IS_GRIPPED : 0);
    }
    const arc_kinetics end = {dv_narrow(particle->position), dv_narrow(particle->velocity)};
    ARC_ASSERT(flags & ARC_IS_STUCK ||
               dv_is_zero(dv_sub(dv_widen(end.position), particle->position)));
    ARC_ASSERT(dv_largest(dv_widen(end.velocity)) <= (double)FLT_MAX);
    ARC_ASSERT(!particle->resting || dv_is_zero(particle->velocity));

    // One that a step leaves where it was must keep even the sign of a zero.
    const bool stays = flags & record->flags & (ARC_IS_RESTING | ARC_IS_STUCK) &&
                       !solver->disturbed && arc_same_position(end.position, solver->start);
    if (!stays || flags & ARC_IS_STUCK) {
        arc_set_state_at(slot, context->pool->dimensions, &end);
    }
    record->bounces = arc_saturated(particle->bounces);
    record->pierces = arc_saturated(particle->pierces);
    if (flags != record->flags) {
        arc_set_flags_at(slot, flags);
    }
    if (flags & ARC_IS_STUCK) {
        *arc_anchor_at(slot) = solver->anchor;
    }
    if (arc_pool_spins(context->pool) && !stays) {
        *arc_spin_in(ARC_COLUMN_NEXT_SPIN, slot) = arc_narrow_spin(particle->spin);
    }
    if (arc_solver_has_fields(context)) {
        record->birth +=
            arc_ticks_from_seconds(arc_time_lost_by(context, solver, context->slice.dt));
        arc_note_life(context->pool, slot);
    }
    if (arc_weapon_of(context->rules)) {
        arc_commit_course(context, solver);
    }
    if (solver->stops_ignoring) {
        arc_stop_ignoring_at(slot);
    }
    if (context->rules->measures) {
        *arc_next_distance_at(slot) = solver->distance;
    }
    if (arc_lag_at(context->pool, slot) && (flags & ARC_HELD_FLAGS || solver->left_the_past)) {
        arc_write_values(context->pool, 1u << ARC_COLUMN_LAG, slot, 1, &no_lag);
    }
    if (stays) {
        arc_set_bit(&slot.block->asleep, slot.index, flags & ARC_IS_STUCK || !context->asks_host);
    }
}
