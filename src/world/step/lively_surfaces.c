// Moving surfaces, for the bounces of a flight table.
#include "world/step/flight_table.h"

ARC_INLINE void measure_lively_surface(flight_table *t, size_t row, const arc_body *body) {
    const arc_contact first = arc_contact_in_row(&t->sweeps, row);
    const arc_contact *contact = &first;
    const arc_sweep sweep = arc_sweep_in_row(&t->sweeps, row);
    const dvec velocity = ARC_ROW_VECTOR(t->velocity, row);
    const arc_curve motion = arc_forces_launch(&t->rules.forces, sweep.path.position, velocity);
    const arc_instant start = {t->time[row], motion.position, velocity, motion.acceleration};
    const arc_instant at =
        arc_instant_on(&sweep, &start, t->slice.dt, t->time_scale[row], contact->fraction);
    const arc_collider_time when = arc_colliders_at(t->context, at.time);
    if (arc_surface_is_lively(body, &when)) {
        const dvec surface =
            body->moving ? arc_surface_velocity(body, &when, at.position) : dv_zero();
        t->least_hop[row] =
            arc_least_hop_on_mover(body, &when, contact->normal, at.position, at.velocity, surface,
                                   -dv_dot(at.acceleration, contact->normal));
        arc_set_row_vector(t->surface, row, arc_felt_velocity(surface, t->time_scale[row]));
    }
    t->body_rise[row] = arc_rise_of_body(body, contact->normal, when.moment, t->sweeps.last_moment);
}

void arc_measure_lively_surfaces(flight_table *t, uint64_t met) {
    const arc_body *bodies = t->context->scene->bodies;
    uint64_t lively = 0;
    ARC_EACH_ONE (row, met) {
        const arc_body *body = &bodies[t->sweeps.first.slot[row]];
        lively |=
            (uint64_t)((body->moving | body->was_moving) & t->rules.bouncing_layers >> body->layer)
            << row;
    }
    t->any_lively = lively;
    for (size_t row = 0; lively && row < ARC_TABLE_SWEEPS && met >> row; row += 8) {
        arc_sweep_column *const columns[] = {&t->surface[0], &t->surface[1], &t->surface[2],
                                             &t->least_hop, &t->body_rise};
        ARC_UNROLLED for (size_t i = 0; i < ARC_COUNT_OF(columns); i++) {
            arc_fill_bytes(*columns[i] + row, 0, 8 * sizeof(double));
        }
    }
    ARC_EACH_ONE (row, lively) {
        measure_lively_surface(t, row, &bodies[t->sweeps.first.slot[row]]);
    }
}
