// Free flight is one run, however long. A projectile that slides, steers or remembers colliders
// goes in steps, as it does in a world.
#include "preview/tracer.h"

#include "world/response/bounce.h"
#include "world/response/slide_in_air.h"
#include "world/step/steering.h"

#define MOST_CONTACTS_IN_PLACE 64

static arc_curve curve_through_steps(const arc_stepper *stepper, arc_state launch) {
    const arc_bend bend = arc_stepper_bend(stepper);
    const arc_affine first = arc_stepper_affine(stepper, stepper->period);
    const dvec pull = stepper->forces.pull;
    const dvec acceleration = dv_add_scaled(dv_scale(launch.velocity, bend.gain), pull, bend.drop);
    const dvec stride = dv_add_scaled(dv_scale(launch.velocity, first.gain), pull, first.drop);
    const dvec coast = dv_add_scaled(stride, acceleration, -stepper->of_period.drop);
    return (arc_curve){launch.position, dv_scale(coast, 1 / stepper->period), acceleration,
                       stepper->rate};
}

static double end_of_step_at(const arc_trace_rules *rules, double time) {
    const double nearest = arc_round(time / rules->slide_step);
    return arc_min((nearest * rules->slide_step > time ? nearest : nearest + 1) * rules->slide_step,
                   rules->time);
}

ARC_INLINE bool trace_rests_in_the_open(const arc_trace_rules *rules) {
    return arc_rests_in_the_open(&rules->contact, rules->steering);
}

// With nothing pulling on it, a projectile rests once drag has slowed it to its rest speed.
static double end_of_free_run(const arc_tracer *t) {
    const arc_trace_rules *rules = &t->rules;
    if (rules->steering || arc_trace_remembers(rules) ||
        (arc_air_of_trace(rules) && trace_rests_in_the_open(rules))) {
        return t->step_end;
    }
    if (!trace_rests_in_the_open(rules)) {
        return rules->time;
    }
    const double excess =
        arc_max(arc_log(dv_length(t->particle.velocity) / rules->contact.rest_speed), 0);
    return end_of_step_at(
        rules, arc_min(t->time + excess / arc_max(rules->stepper.rate, 1e-100), rules->time));
}

static void begin_run(arc_tracer *t, double end, double radius) {
    arc_run *run = &t->run;
    run->launch = (arc_state){t->particle.position, t->particle.velocity};
    run->start = t->time;
    run->end = end;
    run->duration = end - t->time;
    run->radius = radius;
    run->stepped = false;
    if (ARC_FULL_BUILD) {
        run->in_air = false;
        run->end_spin = t->particle.spin;
    }
    t->phase = ARC_TRACER_SWEEPS;
}

// Cuts the run to one piece.
static void plan_run_in_air(arc_tracer *t, const arc_air_model *air) {
    arc_run *run = &t->run;
    const double scale = t->particle.time_scale;
    const arc_air_state start = {run->launch.position, run->launch.velocity, t->particle.spin};
    arc_local_medium local;
    const arc_air_piece piece =
        arc_next_air_piece(air, arc_medium_at(air, start.position, &local), &start,
                           run->duration * scale, ARC_STRICTNESS_OF_LONG_PIECES);
    if (piece.duration < run->duration * scale) {
        run->duration = piece.duration / scale;
        run->end = arc_min(run->start + run->duration, run->end);
    }
    run->in_air = true;
    run->curve = arc_curve_over(&(arc_curve){start.position, start.velocity, piece.bend, 0}, scale);
    run->acceleration = piece.bend;
    run->end_velocity = piece.end.velocity;
    run->end_spin = piece.end.spin;
}

// Takes the forces and the time scale of the place where it now is. The time scale moves its death.
static void enter_medium(arc_tracer *t, const arc_air_model *air) {
    arc_trace_rules *rules = &t->rules;
    arc_rules_in_air(&rules->contact, air, &t->particle, &rules->contact);
    t->particle.time_scale = arc_time_scale_of_fields(air, t->particle.position);
    if (rules->lifetime < DBL_MAX) {
        rules->time = arc_min(t->latest, t->time + arc_max(t->life_left, 0) /
                                                       arc_max(t->particle.time_scale, 1e-100));
        t->step_end = arc_min(t->step_end, rules->time);
    }
}

static void plan_free_run(arc_tracer *t) {
    const arc_trace_rules *rules = &t->rules;
    arc_run *run = &t->run;
    begin_run(t, end_of_free_run(t), rules->radius);
    t->history.sliding = false;
    if (arc_air_of_trace(rules)) {
        plan_run_in_air(t, &rules->air);
        return;
    }
    run->stepped = !arc_stepper_is_exact(&rules->stepper);
    run->curve = run->stepped ? curve_through_steps(&rules->stepper, run->launch)
                              : arc_forces_launch(&rules->contact.forces, run->launch.position,
                                                  run->launch.velocity);
    run->acceleration = run->curve.acceleration;
}

// Half of the steering of the step that it is in.
static void steer_tracer(arc_tracer *t) {
    const arc_steering *steering = t->rules.steering;
    if (steering) {
        const arc_kinetics state = {dv_narrow(t->particle.position),
                                    dv_narrow(t->particle.velocity)};
        const arc_air_model *air = arc_air_of_trace(&t->rules);
        const double scale = air ? arc_time_scale_of_fields(air, t->particle.position) : 1;
        t->particle.velocity =
            dv_widen(arc_steer_one(steering, t->scene, steering->target, steering->target_point,
                                   (t->step_end - t->step_start) * scale, state));
    }
}

void arc_tracer_plan(arc_tracer *t) {
    if (arc_air_of_trace(&t->rules)) {
        enter_medium(t, &t->rules.air);
    }
    if (t->time >= t->step_end && t->time < t->rules.time) {
        t->step_start = t->time;
        t->step_end = end_of_step_at(&t->rules, t->time);
        t->history = (arc_slide_history){.hover = t->history.hover, .absorbs = t->history.absorbs};
        t->slides = 0;
        steer_tracer(t);
    }
    if (t->particle.in_contact) {
        t->phase = ARC_TRACER_PROBES;
    } else {
        plan_free_run(t);
    }
}

void arc_tracer_go_straight(arc_tracer *t, double duration, dvec travel, double radius) {
    begin_run(t,
              duration < t->step_end - t->time ? t->time + duration : arc_max(t->step_end, t->time),
              radius);
    t->history.sliding = false;
    t->run.duration = arc_max(duration, 1e-30);
    t->run.curve = (arc_curve){.position = t->particle.position,
                               .velocity = dv_scale(travel, 1 / t->run.duration)};
    t->run.acceleration = dv_zero();
}

void arc_tracer_launch(arc_tracer *t, arc_state launch) {
    arc_trace_rules *rules = &t->rules;
    launch.position.z = rules->dimensions == 3 ? launch.position.z : 0;
    launch.velocity.z = rules->dimensions == 3 ? launch.velocity.z : 0;
    rules->contact.forces = (arc_forces){
        rules->stepper.forces.pull,
        arc_stepper_is_exact(&rules->stepper) ? rules->stepper.forces.drag : rules->stepper.rate};
    t->time = t->step_start = t->step_end = t->grain = 0;
    t->particle = (arc_particle){.position = launch.position,
                                 .velocity = launch.velocity,
                                 .radius = rules->radius,
                                 .time_scale = 1};
    if (ARC_FULL_BUILD) {
        t->particle.spin = rules->air.spin;
        t->life_left = rules->lifetime;
        t->latest = rules->time;
    }
    t->history = (arc_slide_history){0};
    t->surface = (arc_touched){0};
    t->contacts_in_place = t->pieces = t->slides = 0;
    t->too_long = false;
    arc_begin_legs(&t->leg, launch);
    arc_tracer_plan(t);
}

arc_state arc_tracer_state(const arc_tracer *t, double time) {
    const arc_run *run = &t->run;
    if (ARC_FULL_BUILD && run->in_air) {
        return (arc_state){arc_curve_after(&run->curve, time).position,
                           arc_velocity_in_piece(run->launch.velocity, run->end_velocity,
                                                 run->acceleration,
                                                 run->duration * t->particle.time_scale,
                                                 time / arc_max(run->duration, 1e-100))};
    }
    if (!run->stepped) {
        const double gain = arc_fade_after(run->curve.drag, time).gain;
        return (arc_state){arc_curve_after(&run->curve, time).position,
                           dv_add_scaled(run->launch.velocity, run->acceleration, gain)};
    }
    const arc_affine now = arc_stepper_affine(&t->rules.stepper, time);
    const dvec pull = t->rules.stepper.forces.pull;
    const dvec travel = dv_add_scaled(dv_scale(run->launch.velocity, now.gain), pull, now.drop);
    return (arc_state){dv_add(run->launch.position, travel),
                       dv_add_scaled(dv_scale(run->launch.velocity, now.decay), pull, now.push)};
}

static void end_trace(arc_tracer *t, arc_leg_end how, const arc_touched *surface,
                      arc_leg_buffer buffer) {
    if (how == ARC_LEG_RESTED) {
        t->leg.arrival.velocity = dv_zero();
    }
    arc_close_leg(&t->leg, how, surface, buffer);
    t->phase = ARC_TRACER_DONE;
}

static void follow_run(arc_tracer *t, double time, arc_state state, arc_leg_buffer buffer) {
    const arc_leg_run run = {&t->run.curve,
                             time,
                             state,
                             t->grain,
                             t->history.sliding && t->history.lasts,
                             t->rules.steering || arc_air_of_trace(&t->rules)};
    arc_extend_leg(&t->leg, &run, buffer);
    if (ARC_FULL_BUILD) {
        const double share = arc_min((time - t->time) / arc_max(t->run.duration, 1e-100), 1);
        t->particle.spin =
            dv_add_scaled(t->particle.spin, dv_sub(t->run.end_spin, t->particle.spin),
                          time < t->run.end ? share : 1);
        t->life_left -= (time - t->time) * t->particle.time_scale;
    }
    t->time = time;
    t->particle.position = state.position;
    t->particle.velocity = state.velocity;
}

void arc_tracer_arrive(arc_tracer *t, double time, arc_state state, arc_leg_buffer buffer) {
    follow_run(t, time < t->run.duration ? arc_min(t->run.start + time, t->run.end) : t->run.end,
               state, buffer);
}

// An engine cannot fly a hop that peaks within two of its steps.
static double hop_resolution(const arc_tracer *t, dvec normal, double grain) {
    const arc_stepper *stepper = &t->rules.stepper;
    return arc_max(grain,
                   -dv_dot(stepper->forces.pull, normal) * stepper->period * stepper->period / 2);
}

ARC_INLINE const arc_body *body_of_contact(const arc_tracer *t, const arc_run_contact *met) {
    return met->contact.slot == ARC_NO_SLOT ? NULL : &t->scene->bodies[met->contact.slot];
}

// Returns whether it is jammed.
static bool touch_surface(arc_tracer *t, const arc_run_contact *met) {
    const arc_body *body = body_of_contact(t, met);
    const dvec from = t->run.launch.position;
    return arc_note_touch(&t->history, &t->particle, &met->contact, body, from,
                          arc_sweep_magnitude(from, met->state.position, t->rules.radius));
}

arc_impact arc_tracer_impact(const arc_tracer *t, const arc_run_contact *met) {
    const dvec normal = met->contact.normal;
    const arc_body *body = body_of_contact(t, met);
    return (arc_impact){
        .body = body,
        .material = arc_material_at(t->scene, body, met->contact.part),
        .when = {.moment = 1},
        .normal = normal,
        .acceleration =
            dv_scale(t->run.acceleration, arc_fade_after(t->run.curve.drag, met->time).decay),
        .resolution = hop_resolution(t, normal, met->grain),
        .slack = t->history.sliding ? t->history.slack : 0};
}

// Returns whether it is jammed. It ends the trace if no bounce is left.
static bool bounce_tracer(arc_tracer *t, const arc_run_contact *met, arc_leg_buffer buffer) {
    const arc_impact impact = arc_tracer_impact(t, met);
    const arc_bounce_outcome outcome =
        arc_bounce_and_note(&t->rules.contact, &impact, &met->contact, &t->particle, &t->history);
    if (outcome == ARC_TOUCHED) {
        return touch_surface(t, met);
    }
    arc_close_leg(&t->leg, arc_is_a_bounce(outcome) ? ARC_LEG_BOUNCE : ARC_LEG_HIT, &met->surface,
                  buffer);
    t->phase = outcome == ARC_SPENT ? ARC_TRACER_DONE : t->phase;
    return false;
}

void arc_tracer_meet(arc_tracer *t, const arc_run_contact *met, arc_leg_buffer buffer) {
    t->grain = met->grain;
    arc_tracer_arrive(t, met->time, met->state, buffer);
    arc_tracer_respond(t, met, buffer);
}

void arc_tracer_respond(arc_tracer *t, const arc_run_contact *met, arc_leg_buffer buffer) {
    const bool stalls = met->contact.type == ARC_CONTACT_STALL;
    t->surface = met->surface;
    if (!stalls && arc_response_to(&t->rules.contact, &t->particle, met->surface.layer) !=
                       ARC_RESPONSE_BOUNCE) {
        end_trace(t, ARC_LEG_HIT, &met->surface, buffer);
        return;
    }
    const bool moved = met->time * dv_largest(met->state.velocity) > met->grain;
    t->contacts_in_place = moved ? 0 : t->contacts_in_place + 1;
    if (t->contacts_in_place > MOST_CONTACTS_IN_PLACE ||
        (stalls ? touch_surface(t, met) : bounce_tracer(t, met, buffer))) {
        end_trace(t, ARC_LEG_JAMMED, NULL, buffer);
    } else if (t->phase != ARC_TRACER_DONE) {
        arc_tracer_plan(t);
    }
}

void arc_tracer_run_out(arc_tracer *t, arc_leg_buffer buffer) {
    const arc_trace_rules *rules = &t->rules;
    const arc_run *run = &t->run;
    follow_run(t, run->end,
               run->stepped ? arc_stepper_state(&rules->stepper, run->launch, run->duration)
                            : arc_tracer_state(t, run->duration),
               buffer);
    arc_tracer_end_run(t, buffer);
}

void arc_tracer_end_run(arc_tracer *t, arc_leg_buffer buffer) {
    const arc_trace_rules *rules = &t->rules;
    t->particle.in_contact = t->history.sliding && t->history.lasts;
    t->history.hover = 0;
    t->contacts_in_place = 0;
    if (t->time >= t->step_end) {
        if (trace_rests_in_the_open(rules) && !t->particle.in_contact && !t->particle.penetrating &&
            arc_is_slow_enough_to_rest(&rules->contact, t->particle.velocity)) {
            end_trace(t, ARC_LEG_RESTED, NULL, buffer);
            return;
        }
        steer_tracer(t);
        t->leg.arrival.velocity = t->particle.velocity;
    }
    if (t->time >= rules->time) {
        end_trace(t, ARC_LEG_FLYING, NULL, buffer);
    } else {
        arc_tracer_plan(t);
    }
}

static void rest_on_support(arc_tracer *t, const arc_support *support, arc_leg_buffer buffer) {
    arc_touched surface = t->surface;
    if (support->slot != ARC_NO_SLOT) {
        const arc_body *body = &t->scene->bodies[support->slot];
        surface = (arc_touched){
            .collider = body->id, .user = body->user, .layer = body->layer, .part = support->part};
    }
    surface.point =
        dv_narrow(dv_add_scaled(t->particle.position, support->normal, -support->distance));
    surface.normal = dv_narrow(dv_add(support->normal, dv_zero())); // adding 0 turns -0 into 0
    end_trace(t, ARC_LEG_RESTED, &surface, buffer);
}

void arc_tracer_support(arc_tracer *t, arc_manifold *manifold, double skin, arc_leg_buffer buffer) {
    arc_particle *particle = &t->particle;
    const double ulp = arc_ulp_at(particle->position, particle->radius);
    const arc_slide_request request = {
        .rules = &t->rules.contact,
        .scene = t->scene,
        .when = {.moment = 1},
        .longest = arc_max(t->step_end - t->time, 0),
        .resolution = manifold->count
                          ? hop_resolution(t, manifold->supports[0].normal, arc_max(ulp, skin))
                          : ulp,
        .history = t->history};
    arc_slide slide;
    const dvec end_spin = ARC_FULL_BUILD
                              ? arc_plan_slide_in_air(&request, arc_air_of_trace(&t->rules),
                                                      particle, manifold, &slide)
                              : dv_zero();
    if (!ARC_FULL_BUILD) {
        arc_plan_slide(&request, particle, manifold, &slide);
    }
    arc_take_slide(&slide, false, particle, &t->history);
    if (slide.type == ARC_SLIDE_RESTS) {
        rest_on_support(t, &slide.main, buffer);
    } else if (slide.type == ARC_SLIDE_SQUEEZED || ++t->slides > ARC_MOST_SEGMENTS) {
        end_trace(t, ARC_LEG_JAMMED, NULL, buffer);
    } else if (slide.type == ARC_SLIDE_FREE) {
        plan_free_run(t);
        t->run.radius = manifold->count ? slide.radius : t->run.radius;
    } else {
        begin_run(t,
                  slide.duration < request.longest ? t->time + slide.duration
                                                   : arc_max(t->step_end, t->time),
                  slide.radius);
        t->grain = arc_max(t->grain, arc_radius_in_contact(&t->rules.contact, ulp));
        t->run.curve = arc_curve_over(&slide.path, 1 / arc_max(t->run.duration, 1e-30));
        t->run.acceleration = slide.motion.acceleration;
        if (ARC_FULL_BUILD) {
            t->run.acceleration = dv_scale(t->run.acceleration, particle->time_scale);
            t->run.end_spin = end_spin;
        }
    }
}

bool arc_tracer_spend(arc_tracer *t, double time, arc_leg_buffer buffer) {
    if (t->pieces++ < ARC_MAX_TRACE_PIECES) {
        return true;
    }
    follow_run(t, t->run.start + time, arc_tracer_state(t, time), buffer);
    end_trace(t, ARC_LEG_FLYING, NULL, buffer);
    t->too_long = true;
    return false;
}
