// Takes a sweep into each collider's frame, offers it the collider's primitives, and keeps the
// first contact.
#include "collision/sweep.h"

#include "collision/narrow_phase/time_of_impact.h"
#include "collision/shapes/geometry.h"

ARC_INLINE bool comes_before(const arc_contact *a, const arc_contact *b) {
    const double when_a = arc_round(a->fraction / ARC_TIE_WIDTH);
    const double when_b = arc_round(b->fraction / ARC_TIE_WIDTH);
    if (when_a != when_b) {
        return when_a < when_b;
    }
    if (a->on_edge != b->on_edge && b->type != ARC_CONTACT_NONE) {
        return b->on_edge;
    }
    return a->slot != b->slot ? a->slot < b->slot : a->part < b->part;
}

ARC_INLINE double limit_after(const arc_contact *first) {
    return arc_min(first->fraction + 2 * ARC_TIE_WIDTH, 1);
}

typedef struct body_sweep {
    const arc_body *body;
    arc_approach toward;
    bool rotated;
    dquat rotation; // from the frame of `toward` to the scene's, if `rotated`
    double earliest;
    arc_contact *first;
} body_sweep;

ARC_INLINE bool moves_in_sweep(const arc_body *body, const arc_sweep *sweep) {
    return body->moving && sweep->moments[0] < 1;
}

ARC_INLINE void enter_frame(body_sweep *visit, const arc_sweep *sweep) {
    const arc_body *body = visit->body;
    arc_approach *toward = &visit->toward;
    arc_curve *path = &toward->path;
    *path = sweep->path;
    toward->axis = dv_zero();
    toward->angle = 0;
    const bool moves = moves_in_sweep(body, sweep);
    visit->rotated = body->rotated || (moves && body->turning);
    if (moves) {
        const arc_body_motion motion = arc_motion_of_body(body);
        const double share = sweep->moments[1] - sweep->moments[0];
        path->position =
            dv_sub(path->position, arc_body_centre_at(body, &motion, sweep->moments[0]));
        path->velocity = dv_add_scaled(path->velocity, motion.travel, -share);
        toward->axis = motion.axis;
        toward->angle = body->shape == ARC_SHAPE_SPHERE ? 0 : motion.angle * share;
        if (visit->rotated) {
            visit->rotation = arc_body_rotation_at(body, &motion, sweep->moments[0]);
        }
    } else {
        path->position = dv_sub(path->position, dv_widen(body->position));
        if (visit->rotated) {
            visit->rotation = dq_widen(body->rotation);
        }
    }
    if (visit->rotated) {
        const dquat inverse = dq_inverse(visit->rotation);
        path->position = dq_rotate(inverse, path->position);
        path->velocity = dq_rotate(inverse, path->velocity);
        path->acceleration = dq_rotate(inverse, path->acceleration);
        toward->axis = dq_rotate(inverse, toward->axis);
    }
}

ARC_INLINE void sweep_primitive(body_sweep *visit, const arc_primitive *primitive, uint32_t part) {
    visit->toward.limit = limit_after(visit->first);
    arc_contact contact = arc_approach_primitive(primitive, &visit->toward);
    if (contact.type == ARC_CONTACT_NONE || contact.fraction < visit->earliest) {
        return;
    }
    contact.slot = arc_slot_of(visit->body->id);
    contact.part = part;
    if (comes_before(&contact, visit->first)) {
        contact.distance -= primitive->radius;
        contact.normal =
            visit->rotated ? dq_rotate(visit->rotation, contact.normal) : contact.normal;
        *visit->first = contact;
    }
}

static double sweep_visited_part(void *context, uint32_t part) {
    body_sweep *visit = context;
    arc_primitive primitive;
    if (arc_geometry_primitive(visit->body->geometry, visit->body->tiles, part, &primitive)) {
        sweep_primitive(visit, &primitive, part);
    }
    return limit_after(visit->first);
}

static void sweep_every_part(body_sweep *visit) {
    // Seen from a turning body, a point strays from the path by no more than its arc.
    const arc_approach *toward = &visit->toward;
    const dvec from = toward->path.position;
    const dvec to = arc_curve_after(&toward->path, 1).position;
    const double sag = arc_curve_sag(&toward->path, 1);
    const double arm = arc_max(dv_length(from), dv_length(to)) + sag;
    const double pad = toward->reach + 16 * toward->tolerance + sag + arm * arc_abs(toward->angle);
    arc_geometry_walk(visit->body->geometry, from, to, pad, limit_after(visit->first),
                      sweep_visited_part, visit);
}

static bool has_passed(const arc_sweep *sweep, arc_id id) {
    for (uint32_t i = 0; i < sweep->passed_count; i++) {
        if (sweep->passed[i] == arc_collider_key(id)) {
            return true;
        }
    }
    return false;
}

void arc_sweep_body(const arc_scene *scene, const arc_sweep *sweep, uint32_t slot, uint32_t part,
                    arc_contact *first) {
    const arc_body *body = &scene->bodies[slot];
    const bool passing = sweep->passing_layers >> body->layer & 1;
    if (!(sweep->layers >> body->layer & 1) || body->id == sweep->ignore ||
        (passing && has_passed(sweep, body->id))) {
        return;
    }
    body_sweep visit;
    visit.body = body;
    visit.first = first;
    visit.earliest = passing ? sweep->passed_until : 0;
    enter_frame(&visit, sweep);

    const double magnitude = moves_in_sweep(body, sweep)
                                 ? sweep->magnitude + dv_largest(dv_widen(body->start.position))
                                 : sweep->magnitude;
    const double tolerance = arc_max(magnitude * ARC_SWEEP_TOLERANCE, arc_body_tolerance(body));
    const double standoff = ARC_STANDOFF * tolerance;
    const double overlap_depth =
        slot >= sweep->overlaps_from ? sweep->overlap_depth + standoff : DBL_MAX;
    visit.toward.tolerance = tolerance;
    visit.toward.graze_depth = passing ? 0 : arc_graze_depth(sweep);
    visit.toward.reach = arc_max(sweep->radius + (double)body->radius, standoff);
    visit.toward.overlap_depth = passing ? 0 : overlap_depth;

    if (!body->geometry) {
        const arc_primitive primitive = arc_primitive_of(body, scene->dimensions);
        sweep_primitive(&visit, &primitive, 0);
    } else if (part != ARC_EVERY_PART) {
        sweep_visited_part(&visit, part);
    } else {
        sweep_every_part(&visit);
    }
}

typedef struct scene_sweep {
    const arc_scene *scene;
    const arc_sweep *sweep;
    arc_contact *first;
} scene_sweep;

static double sweep_visited_body(void *context, uint32_t slot) {
    const scene_sweep *search = context;
    arc_sweep_body(search->scene, search->sweep, slot, ARC_EVERY_PART, search->first);
    return limit_after(search->first);
}

void arc_sweep_scene(const arc_scene *scene, const arc_sweep *sweep, arc_contact *first) {
    for (uint32_t i = 0; i < scene->planes.count; i++) {
        arc_sweep_body(scene, sweep, scene->planes.slots[i], ARC_EVERY_PART, first);
    }
    scene_sweep search = {scene, sweep, first};
    arc_bvh_walk(&scene->bvh, sweep->path.position, sweep->end, arc_sweep_pad(sweep),
                 limit_after(first), sweep_visited_body, &search);
}

arc_contact arc_sweep_plane(const arc_sweep *sweep, dvec point, dvec normal) {
    arc_approach toward = {.path = sweep->path,
                           .tolerance =
                               sweep->magnitude * ARC_SWEEP_TOLERANCE + ARC_LEAST_TOLERANCE,
                           .overlap_depth = DBL_MAX,
                           .limit = 1};
    toward.path.position = dv_sub(toward.path.position, point);
    arc_contact contact =
        arc_approach_primitive(&(arc_primitive){.type = ARC_PRIMITIVE_PLANE, .a = normal}, &toward);
    contact.slot = ARC_NO_SLOT;
    return contact;
}
