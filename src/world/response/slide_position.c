// The end of a segment of lasting contact, and the path there. The end is put back on the surfaces,
// apart from the velocity, so that correcting rounding or an overlap adds no energy.
#include "world/response/slide_state.h"
#include "world/response/steady_slide.h"

// A slide is swept with a radius this many ULPs short of its own.
#define SLOP_ULPS 2

// How many times as far as any one surface asks a correction may move it, unless it must.
#define GENTLE_LEVERAGE 16

// The planes are for a displacement from `end`, to be no nearer than `levels`.
ARC_INLINE void set_position_planes(const arc_slide_state *state, const double *levels,
                                    arc_constraints *planes) {
    planes->count = state->all_count;
    for (uint32_t i = 0; i < state->all_count; i++) {
        const arc_lasting_contact *contact = &state->contacts[i];
        const double distance =
            contact->distance + dv_dot(dv_sub(state->end, contact->anchor), contact->normals[1]);
        const double shortfall = levels[i] - distance;
        const bool lands =
            i >= state->count && shortfall > 2 * SLOP_ULPS * state->ulp; // the sweep finds that
        planes->normals[i] = contact->normals[1];
        planes->bounds[i] = lands ? -DBL_MAX : shortfall;
    }
}

static bool move_to_levels(arc_slide_state *state, const double *levels, double leverage) {
    arc_constraints planes;
    arc_projection moved;
    set_position_planes(state, levels, &planes);
    const bool fits = arc_project(&planes, dv_zero(), leverage, &moved);
    state->end = dv_add(state->end, moved.result);
    return fits;
}

static void settle_on_loaded(arc_slide_state *state, const double *levels) {
    arc_constraints planes;
    arc_projection moved;
    set_position_planes(state, levels, &planes);
    double furthest = 0;
    for (uint32_t rest = state->loaded; rest; rest &= rest - 1) {
        furthest = arc_max(furthest, arc_abs(planes.bounds[arc_lowest_bit(rest)]));
    }
    if (arc_project_onto(&planes, state->loaded, dv_zero(), &moved) &&
        dv_largest(moved.result) <= GENTLE_LEVERAGE * furthest) {
        state->end = dv_add(state->end, moved.result);
    }
}

bool arc_solve_slide_position(arc_slide_state *state) {
    const double ulp = arc_ulp_at(state->end, state->particle->radius);
    if (state->all_count == 1 && state->loaded) {
        const arc_lasting_contact *contact = state->contacts;
        const double distance =
            contact->distance + dv_dot(dv_sub(state->end, contact->anchor), contact->normals[1]);
        state->end =
            dv_add_scaled(state->end, contact->normals[1],
                          arc_level_over(contact->body, state->particle->radius, ulp) - distance);
        return true;
    }

    // It must go no deeper than it is. What it lies on lifts it out too, if there is room.
    double wanted[ARC_MAX_SUPPORTS] = {0};
    double needed[ARC_MAX_SUPPORTS] = {0};
    double least[ARC_MAX_SUPPORTS] = {0};
    for (uint32_t i = 0; i < state->all_count; i++) {
        const double level = arc_level_over(state->contacts[i].body, state->particle->radius, ulp);
        const double distance = state->contacts[i].support->distance;
        const bool lifts = state->loaded >> i & 1 || distance > level - 2 * SLOP_ULPS * ulp;
        wanted[i] = lifts ? level : distance;
        needed[i] = arc_min(level, distance);
        least[i] = arc_min(level - ulp, distance);
    }
    const dvec end = state->end;
    settle_on_loaded(state, wanted);
    const bool insists = state->loaded || state->request->inert;
    if (move_to_levels(state, wanted, insists ? ARC_MOST_LEVERAGE : GENTLE_LEVERAGE)) {
        return true;
    }
    state->end = end;
    return move_to_levels(state, needed, ARC_MOST_LEVERAGE) ||
           move_to_levels(state, least, ARC_MOST_LEVERAGE);
}

double arc_slide_radius(const arc_slide_state *state, const arc_manifold *manifold, dvec end) {
    const double own = state->particle->radius;
    const double ulp = arc_min(state->ulp, arc_ulp_at(end, own));
    const double slop = SLOP_ULPS * arc_max(state->ulp, arc_ulp_at(end, own));
    double radius = arc_max(own - slop, ulp / 2);

    // One that starts a hair too deep must not trip on the next seam.
    for (uint32_t i = 0; i < manifold->count; i++) {
        const double distance = manifold->supports[i].distance;
        radius = distance > own - 2 * SLOP_ULPS * state->ulp ? arc_min(radius, distance) : radius;
    }
    return arc_max(radius, 0);
}

// How far a path between two points on a surface that curves or tilts may dip into it, with room to
// spare.
static double dip_into(const arc_slide_state *state, const arc_lasting_contact *contact,
                       const arc_curve *path) {
    const dvec start = state->particle->position;
    const arc_slide_request *request = state->request;
    const arc_body *body = contact->body;
    const double travel = dv_length(dv_sub(state->end, start));
    const double carried =
        contact->moves ? dv_length(arc_body_travel(body)) * request->when.rate * state->duration
                       : 0;
    double dip = 0;
    if (contact->curves) {
        const double turn = dv_length(dv_sub(contact->normals[1], contact->normals[0]));
        dip = turn * turn *
              (contact->support->distance +
               (double)(body->shape == ARC_SHAPE_CYLINDER ? body->a.x : body->radius)) /
              4;
    }
    if (contact->moves && body->turning && body->shape != ARC_SHAPE_SPHERE) {
        const dvec turn = dv_scale(arc_body_turn(body), request->when.rate * state->duration);
        const double angle = dv_length(turn);
        const double sweep =
            angle * dv_length(dv_sub(start, arc_body_centre_at(body, request->when.moment)));
        const bool follows =
            state->particle->time_scale >= 1 && !request->inert && !request->history.caution;
        const double bend =
            dv_length(path->acceleration) + (follows ? angle : 2) * (travel + carried + sweep);
        dip += dv_length(dv_cross(turn, contact->normals[0])) * bend / 4;
    }
    dip = arc_abs(dip) * (1 + request->history.caution);

    // From a short arc on to a long face, the dip is all at the start. So the path must leave
    // level.
    if (contact->curves && request->history.caution) {
        const dvec leaving = dv_add_scaled(dv_sub(state->end, start), path->acceleration, -0.5);
        dip += arc_max(-dv_dot(dv_add_scaled(leaving, contact->velocities[0], -state->duration),
                               contact->normals[0]) /
                           4,
                       0);
    }
    return dip;
}

// The middle of the path is bowed out by that much.
static dvec bow_of_path(const arc_slide_state *state, const arc_curve *path, double *slack) {
    arc_constraints planes = {.count = state->count};
    for (uint32_t i = 0; i < state->count; i++) {
        const arc_lasting_contact *contact = &state->contacts[i];
        planes.normals[i] = contact->normals[0];
        planes.bounds[i] = dip_into(state, contact, path);
        const double speed = dv_length(dv_sub(state->velocities[1], contact->velocities[1]));
        *slack = arc_max(*slack,
                         2 * speed * dv_length(dv_sub(contact->normals[1], contact->normals[0])));
    }
    arc_projection bow;
    arc_project(&planes, dv_zero(), GENTLE_LEVERAGE * (1 + state->request->history.caution), &bow);
    return bow.result;
}

void arc_shape_slide(const arc_slide_state *state, arc_slide *slide) {
    const dvec start = state->particle->position;
    const double drag = state->carried ? 0 : state->request->rules->forces.drag;
    const double gain = state->carried ? state->own_duration : state->fade.gain;
    const dvec change = dv_sub(state->velocities[1], state->velocities[0]);
    slide->motion =
        (arc_curve){start, state->velocities[0], dv_scale(change, 1 / arc_max(gain, 1e-100)), drag};
    slide->path = arc_curve_over(&slide->motion, state->own_duration);
    if (state->carried) {
        slide->path.acceleration = dv_scale(change, arc_max(state->duration, state->own_duration));
    }
    bool bends = false;
    for (uint32_t i = 0; i < state->count; i++) {
        const arc_lasting_contact *contact = &state->contacts[i];
        bends |= contact->curves || (contact->moves && contact->body->turning);
    }
    slide->slack = slide->hover = 0;
    if (bends) {
        const dvec bow = bow_of_path(state, &slide->path, &slide->slack);
        slide->path.acceleration = dv_add_scaled(slide->path.acceleration, bow, -8);
        slide->hover = 2 * dv_length(bow);
    }
    const double drop =
        slide->path.drag > 0 ? state->fade.drop / (state->own_duration * state->own_duration) : 0.5;
    slide->path.velocity =
        dv_add_scaled(dv_sub(state->end, start), slide->path.acceleration, -drop);
    slide->end = state->end;
    slide->end_velocity = state->velocities[1];
    slide->duration = state->duration;
}
