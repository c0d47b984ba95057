// Conservative advancement. A convex primitive lies wholly behind the plane that touches it at its
// nearest point, so the path is clear until it reaches that plane. Going there and looking again is
// Newton's method on the distance: exact at once on a face, and never past the contact.
#include "collision/narrow_phase/time_of_impact.h"

#define MAX_ADVANCES 64

// Drag can fade a bend until its product with a gap underflows, which would give a time of 0. One
// below this closes no gap within a sweep.
#define LEAST_BEND 1e-150

// When a gap that closes as gap + rate t + bend t^2 / 2 first reaches 0, or DBL_MAX. Each form adds
// numbers of one sign.
ARC_INLINE double time_to_close(double gap, double rate, double bend) {
    const double discriminant = rate * rate - 2 * bend * gap;
    if (discriminant < 0 || (rate >= 0 && bend >= -LEAST_BEND)) {
        return DBL_MAX;
    }
    const double root = arc_sqrt(discriminant);
    return rate < 0 ? 2 * gap / (root - rate) : (root + rate) / -bend;
}

ARC_INLINE arc_contact contact_at(arc_contact_type type, double fraction, arc_separation gap) {
    return (arc_contact){
        .type = type, .fraction = fraction, .normal = gap.normal, .distance = gap.distance};
}

ARC_INLINE arc_separation gap_when(const arc_primitive *primitive, const arc_approach *toward,
                                   dvec position, double fraction) {
    if (toward->angle == 0) {
        return arc_separation_from(primitive, position);
    }
    const dquat turn = dq_about(toward->axis, toward->angle * fraction);
    const arc_separation gap =
        arc_separation_from(primitive, dq_rotate(dq_inverse(turn), position));
    return (arc_separation){gap.distance, dq_rotate(turn, gap.normal)};
}

// Corrects the height's rate and bend for a touching plane that turns with the primitive, at w. The
// height then bends by n . (a - 2 w x v + w x (w x p)), and all that is new in that is bounded by a
// multiple of |w x n|, which stays the same as n turns.
static void allow_for_turn(const arc_approach *toward, const arc_curve *now, dvec normal,
                           double *rate, double *bend) {
    const dvec spin = dv_scale(toward->axis, toward->angle);
    const double pull = dv_length(now->acceleration);
    const double speed = dv_length(now->velocity) + pull;
    const double arm = dv_length(now->position) + speed;
    *rate -= dv_dot(normal, dv_cross(spin, now->position));
    *bend -= dv_length(dv_cross(spin, normal)) * (pull + 2 * speed + arc_abs(toward->angle) * arm);
}

static arc_contact touch_at(const arc_primitive *primitive, const arc_approach *toward,
                            double fraction, arc_separation gap) {
    const dvec normal =
        toward->angle == 0
            ? gap.normal
            : dq_rotate(dq_about(toward->axis, -toward->angle * fraction), gap.normal);
    arc_contact contact = contact_at(ARC_CONTACT_TOUCH, fraction, gap);
    contact.on_edge = arc_primitive_edge_faces(primitive, normal);
    return contact;
}

static arc_contact advance_on_primitive(const arc_primitive *primitive,
                                        const arc_approach *toward) {
    const double tolerance = toward->tolerance;
    arc_separation gap = arc_separation_from(primitive, toward->path.position);
    if (gap.distance < toward->reach - toward->overlap_depth) {
        return contact_at(ARC_CONTACT_OVERLAP, 0, gap);
    }

    // Aiming a little too deep lets a path that only skims the surface go by.
    const double level = arc_min(gap.distance, toward->reach) - 2 * tolerance;
    double near_enough = 3 * tolerance;
    double fraction = 0;
    arc_curve now = toward->path;
    for (int advance = 0; advance < MAX_ADVANCES; advance++) {
        const double height = gap.distance - level;
        // Drag only weakens an acceleration, so count all of one that closes and none that opens.
        double rate = dv_dot(gap.normal, now.velocity);
        double bend = dv_dot(gap.normal, now.acceleration);
        bend = now.drag == 0 ? bend : arc_min(bend, 0);
        if (toward->angle != 0) {
            allow_for_turn(toward, &now, gap.normal, &rate, &bend);
        }
        if (height <= near_enough && rate < -4 * tolerance) {
            return touch_at(primitive, toward, fraction, gap);
        }
        fraction += time_to_close(arc_max(height, tolerance), rate, bend);
        if (!(fraction <= toward->limit)) {
            return ARC_NO_CONTACT;
        }
        now = arc_curve_after(&toward->path, fraction);
        gap = gap_when(primitive, toward, now.position, fraction);
        near_enough = tolerance;
    }
    return contact_at(ARC_CONTACT_STALL, fraction, gap);
}

// A straight path meets a sphere that it starts outside at a root of a quadratic. Measuring from
// the point of closest approach avoids the cancellation in the usual discriminant.
ARC_INLINE arc_contact solve_for_sphere(const arc_approach *toward) {
    const dvec start = toward->path.position;
    const dvec travel = toward->path.velocity;
    const double closing = -dv_dot(start, travel);
    if (closing <= 0) {
        return ARC_NO_CONTACT;
    }
    const double level = toward->reach - 2 * toward->tolerance;
    const double inverse_square = 1 / dv_dot(travel, travel);
    const double closest = closing * inverse_square;
    const dvec miss = dv_add_scaled(start, travel, closest);
    const double half_chord_square = level * level - dv_dot(miss, miss);
    if (!(half_chord_square > 0)) {
        return ARC_NO_CONTACT;
    }
    const double half_chord = arc_sqrt(half_chord_square * inverse_square);
    if (closest - half_chord > toward->limit) {
        return ARC_NO_CONTACT;
    }
    const dvec normal = dv_scale(dv_add_scaled(miss, travel, -half_chord), 1 / level);
    return contact_at(ARC_CONTACT_TOUCH, closest - half_chord, (arc_separation){level, normal});
}

// A straight path that meets an edge at a small angle a goes reach a^2 / 2 deep.
static bool is_graze(const arc_approach *toward, const arc_contact *touch) {
    const dvec velocity = arc_curve_after(&toward->path, touch->fraction).velocity;
    const double rate = dv_dot(touch->normal, velocity);
    return rate * rate * toward->reach < 2 * toward->graze_depth * dv_dot(velocity, velocity);
}

// A path that rises clear after a graze lands on the face at its true reach, not the graze's.
static arc_contact land_after_graze(const arc_primitive *primitive, const arc_approach *toward,
                                    const arc_contact *graze, const arc_contact *sunk) {
    const double between = (graze->fraction + sunk->fraction) / 2;
    arc_approach rest = *toward;
    rest.path = arc_curve_after(&toward->path, between);
    rest.limit = sunk->fraction - between;
    if (toward->angle != 0 ||
        arc_separation_from(primitive, rest.path.position).distance <= toward->reach) {
        return *sunk;
    }
    arc_contact landing = advance_on_primitive(primitive, &rest);
    landing.fraction += between;
    return landing.type == ARC_CONTACT_TOUCH && !landing.on_edge ? landing : *sunk;
}

arc_contact arc_approach_primitive(const arc_primitive *primitive, const arc_approach *toward) {
    const arc_curve *path = &toward->path;
    if (primitive->type == ARC_PRIMITIVE_POINT && dv_largest(path->acceleration) == 0) {
        const double square = dv_dot(path->position, path->position);
        const double outside = toward->reach + toward->tolerance;
        const double inside = arc_max(toward->reach - toward->overlap_depth, 0);
        const bool leaving = dv_dot(path->position, path->velocity) >= 0;
        if (square > outside * outside || (leaving && square >= inside * inside)) {
            return solve_for_sphere(toward);
        }
    }
    const arc_contact contact = advance_on_primitive(primitive, toward);
    if (!contact.on_edge || !is_graze(toward, &contact)) {
        return contact;
    }
    arc_approach deeper = *toward;
    deeper.reach -= toward->graze_depth;
    deeper.limit = 1; // so that the answer does not depend on what else has been found
    const arc_contact sunk = advance_on_primitive(primitive, &deeper);
    if (sunk.on_edge) {
        return contact; // more than a graze, so it counts from its first touch
    }
    return sunk.type == ARC_CONTACT_TOUCH ? land_after_graze(primitive, toward, &contact, &sunk)
                                          : sunk;
}
