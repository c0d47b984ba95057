// The centre of mass drifts, and the gap between the ends is solved in polar form. Along the joint
// that is an oscillator, stepped exactly. Across it, angular momentum is kept, and the outward pull
// that this gives, spin^2 length, is taken as linear in the length for one part of the step.
#include "arcshot/joint.h"

#include "arcshot/spring.h"
#include "base/fault.h"
#include "base/float_mode.h"
#include "base/vector.h"
#include "feel/oscillator.h"

#define JOINT_MOST_PARTS 32
#define JOINT_TURN_PER_PART 0.02

// Ends closer than this have no direction between them.
#define JOINT_LEAST_LENGTH 1e-30

typedef struct joint_gap {
    dvec along, across; // unit vectors; `across` is zero if it does not turn
    double length;
    double stretching, sideways; // speeds
} joint_gap;

static const arc_joint default_joint = {sizeof(arc_joint), 1, (float)ARC_CLASSIC_FREQUENCY,
                                        (float)ARC_CLASSIC_RATIO};

arc_status arc_joint_init(arc_joint *joint, uint32_t size) {
    return arc_options_init(joint, size, &default_joint);
}

static joint_gap measure_joint_gap(dvec gap, dvec velocity) {
    const dvec along = dv_unit_or(gap, dv_unit_or(velocity, (dvec){1, 0, 0}));
    const dvec sideways = dv_reject(velocity, along);
    return (joint_gap){along, dv_unit_or(sideways, dv_zero()), dv_length(gap),
                       dv_dot(velocity, along), dv_length(sideways)};
}

static double joint_spin(const joint_gap *gap) {
    return gap->length > JOINT_LEAST_LENGTH ? gap->sideways / gap->length : 0;
}

static double joint_energy(const joint_gap *gap, double stiffness, double rest_length) {
    const double stretch = gap->length - rest_length;
    return stiffness * stretch * stretch + gap->stretching * gap->stretching +
           gap->sideways * gap->sideways;
}

static void turn_joint_gap(joint_gap *gap, double angle) {
    double sine;
    double cosine;
    arc_sin_cos(angle, &sine, &cosine);
    const dvec along = gap->along;
    gap->along = dv_add_scaled(dv_scale(along, cosine), gap->across, sine);
    gap->across = dv_add_scaled(dv_scale(gap->across, cosine), along, -sine);
}

static void advance_joint_gap(joint_gap *gap, arc_oscillator spring, double rest_length,
                              double dt) {
    const double energy = joint_energy(gap, spring.stiffness, rest_length);
    const double length = gap->length;
    const double spin = joint_spin(gap);
    const double push = spin * spin * length - spring.stiffness * (length - rest_length);
    const arc_oscillator radial = {spring.stiffness + 3 * spin * spin, spring.damping};
    const double balance = radial.stiffness > 0 ? push / radial.stiffness : 0;

    const arc_swing swing = arc_swing_after(radial, dt);
    double offset = -balance;
    arc_swing_apply(&swing, &offset, &gap->stretching);
    gap->length += balance + offset;
    if (gap->length < 0) { // the ends have passed each other
        gap->along = dv_scale(gap->along, -1);
        gap->length = -gap->length;
        gap->stretching = -gap->stretching;
    }
    if (spin > 0) {
        const double shrinkage = length / arc_max(gap->length, length / 16);
        gap->sideways *= shrinkage;
        turn_joint_gap(gap, spin * shrinkage * dt);
    }

    // The linear pull errs when the length changes much. Whatever energy that adds is taken back.
    const double now = joint_energy(gap, spring.stiffness, rest_length);
    if (now > energy) {
        const double share = arc_sqrt(energy / now);
        gap->length += spring.stiffness > 0 ? (gap->length - rest_length) * (share - 1) : 0;
        gap->stretching *= share;
        gap->sideways *= share;
    }
}

static arc_status check_joint_end(const arc_joint_end *end) {
    ARC_TRY(arc_check_vector(end->position));
    ARC_TRY(arc_check_vector(end->velocity));
    return arc_check_not_negative(end->mass, ARC_NEGATIVE_VALUE);
}

// How much of a change in the gap falls to an end.
static double joint_share(double mass, double other_mass) {
    if (mass == 0) {
        return 0;
    }
    return other_mass == 0 ? 1 : other_mass / (mass + other_mass);
}

static arc_joint_end move_joint_end(arc_joint_end end, double dt, dvec shift, dvec impulse,
                                    double share) {
    const dvec drifted = dv_add_scaled(dv_widen(end.position), dv_widen(end.velocity), dt);
    end.position = dv_narrow(dv_add_scaled(drifted, shift, share));
    end.velocity = dv_narrow(dv_add_scaled(dv_widen(end.velocity), impulse, share));
    return end;
}

static arc_fault fault_of_joint(const void *given) {
    const arc_joint *joint = given;
    ARC_TRY_FIELD(length, arc_check_not_negative(joint->length, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(frequency, arc_check_not_negative(joint->frequency, ARC_NEGATIVE_VALUE));
    ARC_TRY_FIELD(ratio, arc_check_not_negative(joint->ratio, ARC_NEGATIVE_VALUE));
    return ARC_NO_FAULT;
}

const char *arc_joint_bad_field(const arc_joint *options) {
    return arc_find_fault(options, &default_joint, 0, fault_of_joint).field;
}

ARC_OUT_OF_LINE arc_status step_joint(const arc_joint *given, arc_joint_end *a, arc_joint_end *b,
                                      double dt) {
    if (!a || !b) {
        return ARC_NULL_POINTER;
    }
    arc_joint joint;
    ARC_TRY(arc_options_read(&joint, given, &default_joint));
    ARC_TRY(fault_of_joint(&joint).status);
    ARC_TRY(check_joint_end(a));
    ARC_TRY(check_joint_end(b));
    ARC_TRY(arc_check_not_negative(dt, ARC_NEGATIVE_STEP));
    if (dt == 0) {
        return ARC_OK;
    }

    const dvec apart = dv_sub(dv_widen(b->position), dv_widen(a->position));
    const dvec parting = dv_sub(dv_widen(b->velocity), dv_widen(a->velocity));
    const arc_oscillator spring = arc_oscillator_at(joint.frequency, joint.ratio);
    joint_gap gap = measure_joint_gap(apart, parting);
    const int parts =
        (int)arc_clamp(1 + joint_spin(&gap) * dt / JOINT_TURN_PER_PART, 1, JOINT_MOST_PARTS);
    for (int i = 0; i < parts; i++) {
        advance_joint_gap(&gap, spring, joint.length, dt / parts);
    }

    // What the joint has added to free drift.
    const dvec shift = dv_sub(dv_scale(gap.along, gap.length), dv_add_scaled(apart, parting, dt));
    const dvec impulse = dv_sub(
        dv_add_scaled(dv_scale(gap.along, gap.stretching), gap.across, gap.sideways), parting);
    const arc_joint_end moved_a =
        move_joint_end(*a, dt, shift, impulse, -joint_share(a->mass, b->mass));
    const arc_joint_end moved_b =
        move_joint_end(*b, dt, shift, impulse, joint_share(b->mass, a->mass));
    if (check_joint_end(&moved_a) != ARC_OK || check_joint_end(&moved_b) != ARC_OK) {
        return ARC_TOO_LARGE;
    }
    *a = moved_a;
    *b = moved_b;
    return ARC_OK;
}

arc_status arc_joint_step(const arc_joint *joint, arc_joint_end *a, arc_joint_end *b, double dt) {
    ARC_RETURN_IN_DEFAULT_MODE(step_joint(joint, a, b, dt));
}
