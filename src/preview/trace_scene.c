// Finds a tracer's contacts in a scene. A sweep is exact however long it is, so a run is sliced
// only to keep each slice near its chord, along which the scene's tree is searched.
#include "base/check.h"
#include "base/float_mode.h"
#include "base/isa.h"
#include "collision/sweep.h"
#include "preview/landings.h"
#include "preview/tracer.h"

// A piece of a run on one curve.
typedef struct run_slice {
    arc_curve curve;
    double start, end;
} run_slice;

static run_slice slice_run(const arc_tracer *t, double time) {
    const arc_run *run = &t->run;
    if (run->stepped) {
        const arc_state now = arc_tracer_state(t, time);
        return (run_slice){
            {.position = now.position, .velocity = now.velocity},
            time,
            arc_min(arc_stepper_next_corner(&t->rules.stepper, time), run->duration)};
    }
    const arc_curve now = arc_curve_after(&run->curve, time);
    const double turning =
        ARC_SLICE_TURN * dv_largest(now.velocity) / (dv_largest(now.acceleration) + 1e-100);
    const double span = arc_clamp(turning, ARC_BRIEFEST_SLICE + time / 8, arc_longest_piece(time));
    return (run_slice){now, time, arc_min(time + span, run->duration)};
}

// A sweep stops a hair too deep. Over a long slide the hairs would add up to a fall through a thin
// floor, so each is given back.
static double depth_to_give_back(const arc_sweep *sweep, const arc_body *body, double distance) {
    const double tolerance =
        arc_max(sweep->magnitude * ARC_SWEEP_TOLERANCE, arc_body_tolerance(body));
    return arc_clamp(arc_max(sweep->radius, ARC_STANDOFF * tolerance) - distance, 0, 4 * tolerance);
}

static arc_run_contact run_contact_of(const arc_scene *scene, const run_slice *slice,
                                      const arc_sweep *sweep, const arc_contact *contact) {
    const arc_body *body = &scene->bodies[contact->slot];
    const double elapsed = (slice->end - slice->start) * contact->fraction;
    const arc_curve now = arc_curve_after(&slice->curve, elapsed);
    const double lift = depth_to_give_back(sweep, body, contact->distance);
    return (arc_run_contact){
        .time = slice->start + elapsed,
        .state = {dv_add_scaled(now.position, contact->normal, lift), now.velocity},
        .surface = {body->id, body->user, body->layer, contact->part, contact->normal,
                    contact->distance + lift},
        .grain = arc_ulp(dv_largest(now.position) + sweep->radius),
        .overlap = contact->type == ARC_CONTACT_OVERLAP};
}

#define NO_PROSPECT UINT16_MAX

// A chain of all the prospects of a run. If `lists` is null, it can touch any collider.
typedef struct run_prospects {
    const arc_shortlists *lists;
    const uint16_t *next;
    uint32_t first;
} run_prospects;

ARC_INLINE bool prospect_is_in_slice(const arc_shortlists *lists, uint32_t i,
                                     const run_slice *slice) {
    return (double)arc_float_from_bits(lists->early[i]) <= slice->end &&
           (double)arc_float_from_bits(lists->late[i]) >= slice->start;
}

ARC_INLINE bool slice_is_clear(const arc_scene *scene, const run_slice *slice,
                               run_prospects chain) {
    bool clear = chain.lists && scene->planes.count == 0;
    for (uint32_t i = chain.first; clear && i != NO_PROSPECT; i = chain.next[i]) {
        clear = !prospect_is_in_slice(chain.lists, i, slice);
    }
    return clear;
}

static void sweep_prospects(const arc_scene *scene, const run_slice *slice, run_prospects chain,
                            const arc_sweep *sweep, arc_contact *contact) {
    for (uint32_t i = 0; i < scene->planes.count; i++) {
        arc_sweep_body(scene, sweep, scene->planes.slots[i], ARC_EVERY_PART, contact);
    }
    for (uint32_t i = chain.first; i != NO_PROSPECT; i = chain.next[i]) {
        if (prospect_is_in_slice(chain.lists, i, slice)) {
            arc_sweep_body(scene, sweep, chain.lists->slots[i], ARC_EVERY_PART, contact);
        }
    }
}

// `overlaps_from` is as in arc_sweep: a launch reports each collider that it starts in, once.
static void search_run(arc_tracer *t, const arc_scene *scene, run_prospects prospects,
                       uint32_t *overlaps_from, arc_leg_buffer buffer) {
    for (double time = 0; arc_tracer_spend(t, time, buffer);) {
        const run_slice slice = slice_run(t, time);
        if (slice.end < t->run.duration && slice_is_clear(scene, &slice, prospects)) {
            *overlaps_from = ARC_NO_SLOT;
            time = slice.end;
            continue;
        }
        arc_sweep sweep;
        sweep.path = arc_curve_over(&slice.curve, slice.end - time);
        arc_sweep_prepare(&sweep, t->rules.radius, t->rules.layers);
        sweep.ignore = t->rules.ignore;
        sweep.overlaps_from = *overlaps_from;
        arc_contact contact = ARC_NO_CONTACT;
        if (prospects.lists) {
            sweep_prospects(scene, &slice, prospects, &sweep, &contact);
        } else {
            arc_sweep_scene(scene, &sweep, &contact);
        }
        if (contact.fraction > 0) {
            *overlaps_from = ARC_NO_SLOT;
        } else if (contact.type == ARC_CONTACT_OVERLAP) {
            *overlaps_from = contact.slot + 1;
        }

        if (contact.type == ARC_CONTACT_STALL) {
            time += (slice.end - time) * contact.fraction;
        } else if (contact.type != ARC_CONTACT_NONE) {
            const arc_run_contact met = run_contact_of(scene, &slice, &sweep, &contact);
            arc_tracer_meet(t, &met, buffer);
            return;
        } else if (slice.end < t->run.duration) {
            time = slice.end;
        } else {
            arc_tracer_run_out(t, buffer);
            return;
        }
    }
}

static void search_runs(arc_tracer *tracer, const arc_scene *scene, run_prospects of_first_run,
                        arc_leg_buffer buffer) {
    uint32_t overlaps_from = 0;
    for (run_prospects prospects = of_first_run; !tracer->done; prospects.lists = NULL) {
        search_run(tracer, scene, prospects, &overlaps_from, buffer);
    }
}

void arc_tracer_search(arc_tracer *tracer, const arc_scene *scene, arc_leg_buffer buffer) {
    search_runs(tracer, scene, (run_prospects){0}, buffer);
}

ARC_OUT_OF_LINE arc_status trace_in_scene(const arc_scene *scene, const arc_trace *given,
                                          arc_leg *legs, uint32_t capacity, uint32_t *count) {
    if (!scene || !count || (capacity && !legs)) {
        return ARC_NULL_POINTER;
    }
    arc_trace trace;
    arc_tracer tracer;
    ARC_TRY(arc_trace_read(given, scene->dimensions, &trace, &tracer.rules));
    arc_tracer_launch(&tracer, (arc_state){dv_widen(trace.from), dv_widen(trace.velocity)});
    arc_tracer_search(&tracer, scene, (arc_leg_buffer){legs, capacity});
    *count = tracer.leg_count;
    return arc_tracer_status(&tracer, capacity);
}

arc_status arc_trace_scene(const arc_scene *scene, const arc_trace *trace, arc_leg *legs,
                           uint32_t capacity, uint32_t *count) {
    ARC_RETURN_IN_DEFAULT_MODE(trace_in_scene(scene, trace, legs, capacity, count));
}

// Returns whether any trace was too long.
static bool trace_launches(arc_tracer *tracer, const arc_scene *scene, const arc_boughs *boughs,
                           const arc_launches *launches, arc_isa isa, arc_leg *last_legs) {
    arc_shortlists lists;
    lists.count = 0;
    arc_fall_outcome outcomes[ARC_SHORTLIST_FLIGHTS] = {ARC_LANDING_UNKNOWN};
    const bool listed = arc_stepper_is_exact(&tracer->rules.stepper) &&
                        arc_shortlist_suits(&launches->forces, launches->time);
    if (listed) {
        arc_shortlist(scene, boughs, launches, isa, &lists);
        arc_find_landings(scene, &tracer->rules, launches, &lists, isa, outcomes, last_legs);
    }
    uint16_t first[ARC_SHORTLIST_FLIGHTS];
    uint16_t next[ARC_MOST_PROSPECTS];
    arc_fill_bytes(first, 0xff, sizeof first);
    for (uint32_t i = 0; i < lists.count; i++) {
        next[i] = first[lists.flights[i]];
        first[lists.flights[i]] = (uint16_t)i;
    }

    bool too_long = false;
    for (uint32_t i = 0; i < launches->count; i++) {
        if (outcomes[i] == ARC_LANDING_WRITTEN) {
            continue;
        }
        const run_prospects prospects = {listed && !lists.crowded[i] ? &lists : NULL, next,
                                         first[i]};
        const arc_state launch = {dv_widen(launches->starts[i]), dv_widen(launches->velocities[i])};
        arc_tracer_launch(tracer, launch);
        if (outcomes[i] == ARC_LANDING_NONE) {
            arc_tracer_run_out(tracer, (arc_leg_buffer){0}); // which ends a fall's trace
        }
        search_runs(tracer, scene, prospects, (arc_leg_buffer){0});
        last_legs[i] = tracer->last_leg;
        too_long = too_long || tracer->too_long;
    }
    return too_long;
}

ARC_OUT_OF_LINE arc_status trace_batch_in_scene(const arc_scene *scene, const arc_trace *given,
                                                const arc_vec3 *starts, const arc_vec3 *velocities,
                                                uint32_t count, arc_isa isa, arc_leg *last_legs) {
    if (!scene || (count && (!starts || !velocities || !last_legs))) {
        return ARC_NULL_POINTER;
    }
    arc_trace trace;
    arc_tracer tracer;
    ARC_TRY(arc_trace_read(given, scene->dimensions, &trace, &tracer.rules));
    ARC_TRY(arc_isa_choose(isa, &isa));
    for (uint32_t i = 0; i < count; i++) {
        ARC_TRY(arc_check_vector(arc_flatten(starts[i], scene->dimensions)));
        ARC_TRY(arc_check_vector(arc_flatten(velocities[i], scene->dimensions)));
    }
    arc_boughs boughs;
    arc_choose_boughs(&scene->bvh, count, &boughs);
    arc_launches launches = {.forces = tracer.rules.stepper.forces,
                             .radius = tracer.rules.radius,
                             .time = tracer.rules.time};
    bool too_long = false;
    for (uint32_t done = 0; done < count; done += launches.count) {
        launches.starts = starts + done;
        launches.velocities = velocities + done;
        launches.count =
            count - done < ARC_SHORTLIST_FLIGHTS ? count - done : ARC_SHORTLIST_FLIGHTS;
        too_long =
            trace_launches(&tracer, scene, &boughs, &launches, isa, last_legs + done) || too_long;
    }
    return too_long ? ARC_TRACE_TOO_LONG : ARC_OK;
}

arc_status arc_trace_batch(const arc_scene *scene, const arc_trace *trace, const arc_vec3 *starts,
                           const arc_vec3 *velocities, uint32_t count, arc_isa isa,
                           arc_leg *last_legs) {
    ARC_RETURN_IN_DEFAULT_MODE(
        trace_batch_in_scene(scene, trace, starts, velocities, count, isa, last_legs));
}
