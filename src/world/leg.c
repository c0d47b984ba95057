// Plans a leg of a journey, and finds what it meets.
#include "world/journey.h"

ARC_INLINE dvec round_to_floats(dvec v) { return dv_widen(dv_narrow(v)); }

// The float nearest `target`, moved out a little if that is below `least_height` over a surface
// just touched.
ARC_INLINE dvec choose_leg_end(const arc_journey *j, dvec target, double least_height) {
    const uint32_t count =
        j->touch_count < ARC_REMEMBERED_TOUCHES ? j->touch_count : ARC_REMEMBERED_TOUCHES;
    dvec end = round_to_floats(target);
    dvec lifted_off = dv_zero();
    for (uint32_t pass = 0, lifts = 0; pass < 2 && lifts >= pass; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            const arc_touch *surface = &j->touches[i];
            const double height = dv_dot(dv_sub(end, surface->position), surface->normal);
            if (height < least_height && height > -4 * j->spacing) {
                // In a wedge, rise from this side while keeping to the other.
                const dvec way = dv_reject(surface->normal, lifted_off);
                const double rise = arc_max(dv_dot(way, surface->normal), 1e-6);
                if (rise < 0.125 && !j->coasting) {
                    continue; // so sharp a wedge would add to its travel; a jam may, as it is
                              // reported
                }
                target = dv_add_scaled(target, way, (least_height + j->spacing - height) / rise);
                end = round_to_floats(target);
                lifted_off = surface->normal;
                lifts++;
            }
        }
    }
    return end;
}

ARC_INLINE void plan_curve(arc_journey *j, double duration) {
    j->curve = arc_forces_launch(&j->rules->forces, j->now.position, j->now.velocity);
    if (j->coasting) {
        j->curve.acceleration = dv_zero();
    } else if (j->footing.count) {
        arc_curve relative = j->curve;
        relative.velocity = dv_sub(relative.velocity, j->surface_velocity);
        j->curve.acceleration =
            arc_slide_acceleration(&j->rules->grip, &j->footing, &relative, duration);
    }
}

ARC_INLINE void recall_passed(const arc_journey *j, arc_sweep *sweep) {
    sweep->passed = j->extra.passed;
    sweep->passed_count = arc_passed_count(j);

    // With its memory full, it cannot tell a collider that it is in from one that it has forgotten.
    if (sweep->passed_count == ARC_MAX_REMEMBERED) {
        sweep->passed_until = arc_max(sweep->passed_until, DBL_MIN);
    }
}

void arc_plan_leg(arc_journey *j, const arc_vec3 *kernel_end) {
    const double duration = (j->end_time - j->now.time) * j->scale;
    plan_curve(j, duration);
    arc_sweep *sweep = &j->sweep;
    sweep->path = arc_curve_over(&j->curve, duration);
    arc_sweep_prepare(sweep, j->radius, j->layers);
    j->spacing = arc_ulp(sweep->magnitude);

    // A point is given a float's width, so that it cannot slip into the crack between two colliders
    // that meet as nearly as floats can say. That width differs from leg to leg. So a point that
    // slides keeps the one it touched with, and rises clear, or the next seam would trip it.
    sweep->radius = arc_max(sweep->radius, j->spacing);
    const bool sliding_point = j->footing.count && j->radius < j->spacing;
    if (sliding_point && j->clearance > j->spacing / 4) {
        sweep->radius = arc_min(sweep->radius, j->clearance);
    }
    const dvec end = kernel_end ? dv_widen(*kernel_end)
                                : choose_leg_end(j, sweep->end, sliding_point ? j->spacing / 2 : 0);
    sweep->path.velocity = dv_add(sweep->path.velocity, dv_sub(end, sweep->end));
    sweep->end = end;

    sweep->overlap_depth += j->spacing;
    sweep->overlaps_from = j->overlaps_from;
    sweep->ignore = j->ignore;
    sweep->moments[0] = arc_moment_at(j, j->now.time);
    sweep->moments[1] = arc_moment_at(j, j->end_time);
    sweep->passing_layers = j->rules->passing_layers;
    sweep->passed_until = 0;
    recall_passed(j, sweep);
    j->host_from = 0;
    j->host_passed = 0;
}

arc_instant arc_leg_at(const arc_journey *j, double fraction) {
    const double span = j->end_time - j->now.time;
    const dvec velocity = arc_curve_after(&j->curve, span * j->scale * fraction).velocity;
    if (fraction >= 1) {
        return (arc_instant){j->end_time, j->sweep.end, velocity};
    }
    return (arc_instant){j->now.time + span * fraction,
                         arc_curve_after(&j->sweep.path, fraction).position, velocity};
}

arc_encounter arc_encounter_of(const arc_journey *j, const arc_contact *contact) {
    const arc_body *body =
        contact->type == ARC_CONTACT_NONE ? NULL : &j->trip->world->scene.bodies[contact->slot];
    return (arc_encounter){*contact, body, 0, body ? body->layer : 0};
}

static arc_encounter first_meeting(arc_journey *j, arc_sweep *sweep) {
    arc_contact contact = ARC_NO_CONTACT;
    arc_grid_sweep(j->trip->grid, &j->trip->world->scene, sweep, &contact);
    arc_encounter first = arc_encounter_of(j, &contact);
    if (j->trip->asks_host) {
        arc_consult_host(j, sweep, &first);
    }
    return first;
}

arc_encounter arc_search_leg(arc_journey *j) {
    arc_encounter first;
    do {
        recall_passed(j, &j->sweep);
        first = first_meeting(j, &j->sweep);
    } while (arc_passed_count(j) && !j->waiting && arc_forget_on_leg(j, first.contact.fraction));
    return first;
}

bool arc_is_borne(arc_journey *j) {
    const dvec down = dv_unit_or(j->rules->forces.pull, dv_zero());
    if (dv_largest(down) == 0) {
        return true;
    }
    const double spacing = arc_ulp(dv_largest(j->now.position) + j->radius) + 1e-9;
    const double depth = j->trip->asks_host ? 256 * spacing + 1e-3 * j->radius : 64 * spacing;
    arc_sweep probe = {.path = {.position = j->now.position, .velocity = dv_scale(down, depth)}};
    arc_sweep_prepare(&probe, arc_max(j->radius, spacing), j->rules->bouncing_layers);
    probe.overlaps_from = ARC_NO_SLOT;
    probe.ignore = j->ignore;
    probe.moments[0] = probe.moments[1] = arc_moment_at(j, j->now.time);
    j->host_from = 0;
    j->host_passed = 0;
    const arc_encounter below = first_meeting(j, &probe);
    return below.contact.type != ARC_CONTACT_NONE && !arc_moves_in_slice(j, below.body);
}
