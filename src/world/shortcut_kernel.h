// The kernel behind shortcut.c, compiled for each instruction set. Each stage names the scalar code
// whose operations it repeats, in the same order, and that code gives the reasons.

// An arc_sweep.
#define leg_lanes ARC_LANED(leg_lanes)
typedef struct leg_lanes {
    path_lanes path;
    wvec end;
    vd magnitude, spacing, radius;
} leg_lanes;

// arc_plan_leg. With no `end` given, the leg ends on the nearest float.
ARC_INLINE leg_lanes ARC_LANED(plan)(const arc_rules *rules, wvec position, wvec velocity,
                                     vd duration, const wvec *end) {
    const vd radius = vd_splat(rules->kind.radius);
    leg_lanes leg;
    leg.path.position = position;
    leg.path.velocity = wv_scale(velocity, duration);
    leg.path.acceleration =
        wv_scale(wv_splat(rules->forces.pull, position.axes), vd_mul(duration, duration));
    const wvec true_end = wv_add(position, ARC_LANED(travel_after)(&leg.path, vd_splat(1)));
    leg.magnitude = vd_add(vd_max(wv_largest(position), wv_largest(true_end)), radius);
    leg.spacing = vd_mul(leg.magnitude, vd_splat(arc_ulp(1)));
    leg.radius = vd_max(radius, leg.spacing);
    leg.end = end ? *end : wv_round_to_floats(true_end);
    leg.path.velocity = wv_add(leg.path.velocity, wv_sub(leg.end, true_end));
    return leg;
}

// arc_moment_at.
ARC_INLINE vd ARC_LANED(moment_at)(const arc_slice *slice, vd time) {
    const vd moment = vd_add(vd_splat(slice->moment), vd_mul(time, vd_splat(slice->moment_rate)));
    return vd_min(moment, vd_splat(1));
}

// arc_motion_of_body. One that stands still has its centre as its origin.
ARC_INLINE wvec ARC_LANED(body_travel)(const contact_batch *batch, uint32_t i, uint32_t axes) {
    return wv_sub(wv_load_floats(&batch->centre_radius[0][i], BATCH_SIZE, axes),
                  wv_load_floats(&batch->origin[0][i], BATCH_SIZE, axes));
}

// Rotates the vectors of the lanes whose collider is rotated: by dq_widen, times `sign` for its
// axis.
static void ARC_LANED(rotate_some)(const contact_batch *batch, uint32_t i, double sign,
                                   wvec *vectors, size_t count) {
    const wvec axis = wv_load_floats(&batch->rotation[0][i], BATCH_SIZE, 3);
    const vd w = vd_load_floats(&batch->rotation[3][i]);
    const vd scale = vd_div(vd_splat(1), vd_sqrt(vd_add(wv_dot(axis, axis), vd_mul(w, w))));
    const wvec unit = wv_scale(wv_scale(axis, scale), vd_splat(sign));
    const vdm rotated = vd_less(vd_splat(0), wv_largest(axis));
    for (size_t n = 0; n < count; n++) {
        vectors[n] = wv_select(rotated, wv_rotate(unit, vd_mul(w, scale), vectors[n]), vectors[n]);
    }
}

// enter_frame. Returns the magnitude from which the tolerance comes.
ARC_INLINE vd ARC_LANED(enter_frame)(const contact_batch *batch, uint32_t i, const arc_slice *slice,
                                     vd time, leg_lanes *leg) {
    const uint32_t axes = leg->end.axes;
    path_lanes *path = &leg->path;
    wvec centre = wv_load_floats(&batch->centre_radius[0][i], BATCH_SIZE, axes);
    vd magnitude = leg->magnitude;
    if (batch->moving) {
        const wvec travel = ARC_LANED(body_travel)(batch, i, axes);
        const vd moment = ARC_LANED(moment_at)(slice, time);
        const vd share = vd_sub(ARC_LANED(moment_at)(slice, vd_splat(slice->dt)), moment);
        const vdm moving =
            vdm_and(vd_less(vd_splat(0), wv_largest(travel)), vd_less(moment, vd_splat(1)));
        const vd far = wv_largest(wv_load_floats(&batch->origin[0][i], BATCH_SIZE, axes));
        centre =
            wv_select(moving, wv_add_scaled(centre, travel, vd_sub(moment, vd_splat(1))), centre);
        path->velocity = wv_select(moving, wv_add_scaled(path->velocity, travel, vd_negate(share)),
                                   path->velocity);
        magnitude = vd_select(moving, vd_add(magnitude, far), magnitude);
    }
    path->position = wv_sub(path->position, centre);
    if (axes == 3 && batch->rotated) {
        wvec vectors[3] = {path->position, path->velocity, path->acceleration};
        ARC_LANED(rotate_some)(batch, i, -1, vectors, 3);
        *path = (path_lanes){vectors[0], vectors[1], vectors[2]};
        path->position.axes = path->velocity.axes = path->acceleration.axes = 3;
    }
    return magnitude;
}

// arc_sweep_body.
ARC_INLINE contact_lanes ARC_LANED(find_contact)(const contact_batch *batch, uint32_t i,
                                                 const arc_trip *trip, vd time, leg_lanes leg) {
    const uint32_t axes = leg.end.axes;
    const vd magnitude = ARC_LANED(enter_frame)(batch, i, &trip->slice, time, &leg);
    const vd primitive_radius = vd_load_floats(&batch->centre_radius[3][i]);
    const vd body_magnitude =
        vd_add(wv_largest(wv_load_floats(&batch->centre_radius[0][i], BATCH_SIZE, axes)),
               vd_load_floats(&batch->size_extent[3][i]));
    primitive_lanes primitive = {.type = batch->type, .corners = &batch->corners[0][i]};
    primitive.tolerance = vd_max(vd_mul(magnitude, vd_splat(ARC_SWEEP_TOLERANCE)),
                                 vd_add(vd_mul(body_magnitude, vd_splat(ARC_BODY_TOLERANCE)),
                                        vd_splat(ARC_LEAST_TOLERANCE)));
    const vd reach = vd_max(vd_add(leg.radius, primitive_radius),
                            vd_mul(primitive.tolerance, vd_splat(ARC_STANDOFF)));
    primitive.level = vd_sub(reach, vd_add(primitive.tolerance, primitive.tolerance));
    primitive.graze =
        vd_select(vd_at_most(vd_mul(leg.spacing, vd_splat(ARC_LEAST_GRAZING_RADIUS)), leg.radius),
                  vd_mul(leg.spacing, vd_splat(4)), vd_splat(0));

    const vd zero = vd_splat(0);
    const vdm members = vd_less(vd_load(double_lane_numbers), vd_splat(batch->count - i));
    contact_lanes contact = {zero, zero, wv_splat(dv_zero(), axes), vd_less(zero, zero), 0};
    if (batch->type == ARC_PRIMITIVE_POINT && dv_largest(trip->pool->rules.forces.pull) == 0) {
        ARC_LANED(solve_sphere)(&primitive, &leg.path, members, &contact);
    } else {
        ARC_LANED(advance_on)(&primitive, &leg.path, members, &contact);
    }
    contact.distance = vd_sub(contact.distance, primitive_radius);
    if (axes == 3 && batch->rotated) {
        wvec normal = contact.normal;
        ARC_LANED(rotate_some)(batch, i, 1, &normal, 1);
        contact.normal = (wvec){normal.x, normal.y, normal.z, 3};
    }
    return contact;
}

// arc_bounce, with no footing. Returns the lanes in which it is reported and starts no slide.
ARC_INLINE vdm ARC_LANED(rebound)(const arc_rules *rules, wvec normal, vd spacing, wvec *velocity) {
    const uint32_t axes = normal.axes;
    const vd closing = vd_negate(wv_dot(*velocity, normal));
    const vd pressing =
        vd_max(vd_negate(wv_dot(wv_splat(rules->forces.pull, axes), normal)), vd_splat(0));
    const vd slight = vd_max(vd_mul(pressing, vd_splat(ARC_BRIEFEST_RISE)),
                             vd_sqrt(vd_mul(vd_mul(vd_splat(8), pressing), spacing)));
    const vd least = vd_mul(wv_largest(*velocity), vd_splat(ARC_LEAST_CLOSING));
    const vd leaving = vd_mul(closing, vd_splat(rules->grip.restitution));
    wvec along = wv_add_scaled(*velocity, normal, closing);
    const vdm clean = vdm_and(vd_less(least, closing), vd_less(slight, leaving));
    if (rules->grip.friction > 0) {
        const vd amount = vd_mul(vd_splat(rules->grip.friction), vd_add(closing, leaving));
        const vd length = vd_sqrt(wv_dot(along, along));
        along = wv_select(vd_less(amount, length),
                          wv_scale(along, vd_sub(vd_splat(1), vd_div(amount, length))),
                          wv_splat(dv_zero(), axes));
    }
    *velocity = wv_add_scaled(along, normal, leaving);
    return clean;
}

ARC_INLINE wvec ARC_LANED(start_of)(const contact_batch *batch, size_t column, uint32_t i,
                                    uint32_t axes) {
    return batch->later ? wv_load(&batch->exact_start[column][i], BATCH_SIZE, axes)
                        : wv_load_floats(&batch->start[column][i], BATCH_SIZE, axes);
}

// arc_search_leg and arc_leg_at.
ARC_INLINE void ARC_LANED(meet_plain)(arc_wave *wave, contact_batch *batch, uint32_t i,
                                      uint32_t axes) {
    const arc_rules *rules = &wave->trip.pool->rules;
    const vd time = batch->later ? vd_load(&batch->start_time[i]) : vd_splat(0);
    const vd span = vd_sub(vd_splat(wave->trip.slice.dt), time);
    const vd duration = vd_mul(span, vd_splat(rules->kind.time_scale));
    const wvec velocity = ARC_LANED(start_of)(batch, 3, i, axes);
    const wvec end = wv_load_floats(&batch->end[0][i], BATCH_SIZE, axes);
    const leg_lanes leg =
        ARC_LANED(plan)(rules, ARC_LANED(start_of)(batch, 0, i, axes), velocity, duration, &end);
    const contact_lanes contact = ARC_LANED(find_contact)(batch, i, &wave->trip, time, leg);

    const wvec position =
        wv_add(leg.path.position, ARC_LANED(travel_after)(&leg.path, contact.fraction));
    const wvec arrival = wv_add_scaled(velocity, wv_splat(rules->forces.pull, axes),
                                       vd_mul(duration, contact.fraction));
    arc_contacts *contacts = &wave->contacts;
    vd_store(&contacts->fraction[batch->first + i], contact.fraction);
    vd_store(&contacts->time[batch->first + i], vd_add(time, vd_mul(span, contact.fraction)));
    wv_store(&contacts->position[0][batch->first + i], ARC_PADDED_CONTACTS, position);
    wv_store(&batch->arrival[0][i], BATCH_SIZE, arrival);
    wv_store(&batch->normal[0][i], BATCH_SIZE, contact.normal);
    vd_store(&batch->spacing[i], leg.spacing);
    wv_store_floats(&batch->sight[0][i], BATCH_SIZE, position);
    wv_store_floats(&batch->sight[3][i], BATCH_SIZE, arrival);
    wv_store_floats(&batch->sight[6][i], BATCH_SIZE,
                    wv_add_scaled(position, contact.normal, vd_negate(contact.distance)));
    wv_store_floats(&batch->sight[9][i], BATCH_SIZE,
                    wv_add(contact.normal, wv_splat(dv_zero(), axes)));
    batch->missed |= contact.missed << i;
    batch->touched |= vdm_bits(contact.touched) << i;
}

// motion_of_surface.
ARC_INLINE wvec ARC_LANED(surface_velocity)(const contact_batch *batch, uint32_t i,
                                            const arc_trip *trip, uint32_t axes) {
    const double rate = trip->slice.moment_rate / (double)trip->pool->rules.kind.time_scale;
    const wvec velocity = wv_scale(ARC_LANED(body_travel)(batch, i, axes), vd_splat(rate));
    return wv_min(wv_max(velocity, wv_splat(dv_splat(-ARC_MAX_MAGNITUDE), axes)),
                  wv_splat(dv_splat(ARC_MAX_MAGNITUDE), axes));
}

// bounce_off, and the plan of the leg that follows.
ARC_INLINE void ARC_LANED(bounce_plain)(arc_wave *wave, contact_batch *batch, uint32_t i,
                                        uint32_t axes) {
    const arc_rules *rules = &wave->trip.pool->rules;
    arc_contacts *contacts = &wave->contacts;
    const wvec normal = wv_load(&batch->normal[0][i], BATCH_SIZE, axes);
    const wvec surface = batch->moving ? ARC_LANED(surface_velocity)(batch, i, &wave->trip, axes)
                                       : wv_splat(dv_zero(), axes);
    wvec velocity = wv_sub(wv_load(&batch->arrival[0][i], BATCH_SIZE, axes), surface);
    vdm plain = ARC_LANED(rebound)(rules, normal, vd_load(&batch->spacing[i]), &velocity);
    velocity =
        wv_select(vd_less(vd_splat(0), wv_largest(surface)), wv_add(velocity, surface), velocity);
    const vd duration =
        vd_mul(vd_sub(vd_splat(wave->trip.slice.dt), vd_load(&contacts->time[batch->first + i])),
               vd_splat(rules->kind.time_scale));
    const wvec position =
        wv_load(&contacts->position[0][batch->first + i], ARC_PADDED_CONTACTS, axes);
    const leg_lanes leg = ARC_LANED(plan)(rules, position, velocity, duration, NULL);
    const wvec final = wv_add_scaled(velocity, wv_splat(rules->forces.pull, axes), duration);

    // A parabola that rises from the tangent plane and ends above it never meets the primitive
    // again.
    const wvec chord = wv_sub(leg.end, position);
    const vd carried = vd_mul(wv_dot(surface, normal), duration);
    const vd rise =
        vd_sub(vd_min(wv_dot(leg.path.velocity, normal), wv_dot(chord, normal)), carried);
    plain = vdm_and(plain, vd_less(vd_mul(leg.spacing, vd_splat(0.125)), rise));
    plain = vdm_and(plain, vd_less(vd_splat(BRIEFEST_LEG), duration));
    if (batch->moving) { // a surface whose speed is capped is faster than it says, and catches up
        plain = vdm_and(plain, vd_less(wv_largest(surface), vd_splat(ARC_MAX_MAGNITUDE)));
    }
    if (rules->kind.rest_speed > 0 || rules->rests_in_the_open) {
        const double slow = (double)rules->kind.rest_speed + dv_largest(rules->forces.pull) * 1e-9;
        plain = vdm_and(plain, vd_less(vd_splat(1.001 * slow * slow),
                                       vd_min(wv_dot(velocity, velocity), wv_dot(final, final))));
    }
    wv_store(&contacts->velocity[0][batch->first + i], ARC_PADDED_CONTACTS, velocity);
    wv_store_floats(&batch->ending[0][i], BATCH_SIZE, leg.end);
    wv_store_floats(&batch->ending[3][i], BATCH_SIZE, final);
    batch->bounced |= vdm_bits(plain) << i;
}

ARC_INLINE void ARC_LANED(fetch_body_row)(const arc_wave *wave, const uint32_t *slots,
                                          size_t offset, float *columns) {
    const float *rows = (const float *)wave->trip.world->scene.bodies + offset / sizeof(float);
    vf row[4];
    vf_load_rows(rows, sizeof(arc_body) / sizeof(uint32_t), slots, row);
    ARC_UNROLLED for (size_t column = 0; column < 4; column++) {
        vf_store(columns + column * BATCH_SIZE, row[column]);
    }
}

// Copies the members from `i` on, and their colliders, into the batch's columns.
ARC_INLINE void ARC_LANED(fetch_plain)(const arc_wave *wave, contact_batch *batch, uint32_t i,
                                       uint32_t axes) {
    vf state[8];
    const float *rows = batch->later ? wave->contacts.endings : wave->legs;
    uint32_t numbers[ARC_LANES];
    vi_store(numbers,
             vi_add(vi_load(&batch->legs[i]), vi_splat(batch->later ? 0 - ARC_WAVE_FLIGHTS : 0)));
    ARC_LANED(load_states)(rows, numbers, state, axes);
    ARC_EACH_AXIS (axis, 3) {
        const vf position = axis < axes ? state[axis] : vf_splat(0);
        const vf velocity = axis < axes ? state[axes + axis] : vf_splat(0);
        const vf step = ARC_LANED(step_along)(&wave->stride.pace, velocity, axis);
        vf_store(&batch->start[axis][i], position);
        vf_store(&batch->start[3 + axis][i], velocity);
        vf_store(&batch->end[axis][i], batch->later ? position : vf_add(position, step));
    }
    const uint32_t *slots = &wave->contacts.slots[batch->first + i];
    ARC_LANED(fetch_body_row)(wave, slots, offsetof(arc_body, position),
                              &batch->centre_radius[0][i]);
    ARC_LANED(fetch_body_row)(wave, slots, offsetof(arc_body, a), &batch->size_extent[0][i]);
    if (batch->moving) {
        ARC_LANED(fetch_body_row)(wave, slots, offsetof(arc_body, start), &batch->origin[0][i]);
    }
    if (batch->rotated) {
        ARC_LANED(fetch_body_row)(wave, slots, offsetof(arc_body, rotation),
                                  &batch->rotation[0][i]);
    }
}

ARC_INLINE void ARC_LANED(store_states)(float *rows, vf columns[8], uint32_t axes) {
    vf_store_rows(rows, ARC_STATE_FLOATS(axes), columns);
    if (axes == 3) {
        columns[6] = columns[7] = columns[5];
        vf_store_rows(rows + 4, ARC_STATE_FLOATS(axes), columns + 4);
    }
}

// Writes the contacts from `i` on as rows. A bounce that ends out of bounds is not plain.
ARC_INLINE void ARC_LANED(file_plain)(arc_wave *wave, contact_batch *batch, uint32_t i,
                                      uint32_t axes) {
    const size_t contact = batch->first + i;
    vf sight[12];
    ARC_UNROLLED for (size_t row = 0; row < 12; row += 4) {
        ARC_UNROLLED for (size_t column = row; column < row + 4; column++) {
            sight[column] = vf_load(&batch->sight[column][i]);
        }
        vf_store_rows((float *)&wave->contacts.sights[contact] + row, 12, sight + row);
    }
    if (!batch->bounced) {
        return;
    }
    vf ending[8];
    vf leg[8];
    ARC_EACH_AXIS (axis, axes) {
        ending[axis] = vf_load(&batch->ending[axis][i]);
        ending[axes + axis] = vf_load(&batch->ending[3 + axis][i]);
        leg[axis] = sight[axis];
        leg[axes + axis] = vf_sub(ending[axis], sight[axis]);
    }
    batch->bounced &=
        ~((vm_bits(ARC_LANED(within)(ending, &wave->stride.bounds, axes)) ^ ARC_ALL_LANES) << i);
    ARC_LANED(store_states)(wave->contacts.endings + contact * ARC_STATE_FLOATS(axes), ending,
                            axes);
    ARC_LANED(store_states)(wave->legs + (ARC_WAVE_FLIGHTS + contact) * ARC_STATE_FLOATS(axes), leg,
                            axes);
}

// The stages loop one after another, so that the long chains of neighbouring vectors overlap.
ARC_INLINE void ARC_LANED(solve_on_axes)(arc_wave *wave, contact_batch *batch, uint32_t axes) {
    for (uint32_t i = 0; i < batch->count; i += ARC_DOUBLE_LANES) {
        ARC_LANED(meet_plain)(wave, batch, i, axes);
    }
    for (uint32_t i = 0; batch->touched & batch->bouncing && i < batch->count;
         i += ARC_DOUBLE_LANES) {
        ARC_LANED(bounce_plain)(wave, batch, i, axes);
    }
}

// Cross products give z a sign even in 2D, so a batch that needs them is solved on three axes.
static void ARC_LANED(solve_batch)(arc_wave *wave, contact_batch *batch) {
    const bool flat = wave->stride.dimensions == 2;
    vi_store(&batch->legs[batch->count], vi_splat(batch->legs[0]));
    vi_store(&wave->contacts.slots[batch->first + batch->count],
             vi_splat(wave->contacts.slots[batch->first]));
    batch->missed = batch->touched = batch->bounced = 0;
    for (uint32_t i = 0; i < batch->count; i += ARC_LANES) {
        if (flat) {
            ARC_LANED(fetch_plain)(wave, batch, i, 2);
        } else {
            ARC_LANED(fetch_plain)(wave, batch, i, 3);
        }
    }
    if (flat && !batch->rotated && batch->type != ARC_PRIMITIVE_SEGMENT) {
        ARC_LANED(solve_on_axes)(wave, batch, 2);
    } else {
        ARC_LANED(solve_on_axes)(wave, batch, 3);
    }
    for (uint32_t i = 0; batch->touched && i < batch->count; i += ARC_LANES) {
        if (flat) {
            ARC_LANED(file_plain)(wave, batch, i, 2);
        } else {
            ARC_LANED(file_plain)(wave, batch, i, 3);
        }
    }
}

#undef leg_lanes
