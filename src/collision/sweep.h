// Sweeps a sphere along a curve and finds its first contact. This is the only place that decides
// what is hit. It works in double, and each collider's answer depends on that collider alone, so
// an index may offer them in any order, or more than once, and leave out any that cannot be hit.
#ifndef ARC_COLLISION_SWEEP_H
#define ARC_COLLISION_SWEEP_H

#include "base/curve.h"
#include "collision/broad_phase/proxy.h"
#include "collision/scene.h"

typedef struct arc_sweep {
    arc_curve path; // its time runs from 0 to 1
    dvec end;       // where that takes it
    double radius;
    double magnitude; // of the coordinates on the way, which sets the tolerances
    uint32_t layers;
    arc_id ignore;

    // An overlap at the start that is deeper than `overlap_depth` is a contact, whichever way the
    // path leads, with the colliders from slot `overlaps_from` on. Any other overlap is a contact
    // only where it would get deeper.
    uint32_t overlaps_from;
    double overlap_depth;

    // On `passing_layers` any overlap is a contact. None is reported before the fraction
    // `passed_until`, nor with a collider whose key is among `passed`.
    uint32_t passing_layers, passed_count;
    const uint32_t *passed;
    double passed_until;

    double moments[2]; // of the moving colliders at its start and its end; see arc_body_centre_at
} arc_sweep;

// A short name for a collider, which repeats only once its slot has been used 2,048 times more.
ARC_INLINE uint32_t arc_collider_key(arc_id id) { return (uint32_t)id & 0x7fffffffu; }

typedef enum arc_contact_type {
    ARC_CONTACT_NONE,
    ARC_CONTACT_TOUCH,
    ARC_CONTACT_OVERLAP,
    ARC_CONTACT_STALL // the path hugs a surface; it is clear this far, and the search gave up
} arc_contact_type;

typedef struct arc_contact {
    arc_contact_type type;
    uint32_t slot, part;
    bool on_edge; // a touch on a sharp edge or corner, or on the end of a capsule
    double fraction;
    dvec normal;
    double distance; // from the sphere's centre to the surface
} arc_contact;

#define ARC_NO_CONTACT ((arc_contact){.type = ARC_CONTACT_NONE, .slot = ARC_NO_SLOT, .fraction = 1})

// Contacts in the same 2^-32 of a sweep are a tie, so that rounding does not decide between
// colliders that the path meets at once. A face goes before an edge, which at a seam is that face's
// own, and has a normal that is no surface's.
#define ARC_TIE_WIDTH 0x1p-32

// Contacts are found to this share of a sweep's magnitude, far below a float's spacing and well
// above a double's, or to the body's own tolerance if that is more.
#define ARC_SWEEP_TOLERANCE 0x1p-46
#define ARC_BODY_TOLERANCE 0x1p-50
#define ARC_LEAST_TOLERANCE 1e-30

ARC_INLINE double arc_body_tolerance(const arc_body *body) {
    return arc_body_magnitude(body) * ARC_BODY_TOLERANCE + ARC_LEAST_TOLERANCE;
}

// Even a point keeps this many tolerances off, so it always knows its side of a thin primitive.
#define ARC_STANDOFF 256

// In float spacings; see arc_graze_depth.
#define ARC_LEAST_GRAZING_RADIUS 16

// The spacing of floats at `magnitude`, or up to twice that.
ARC_INLINE double arc_ulp(double magnitude) { return magnitude * 0x1p-23; }

// A floor of many primitives is level only to a float's spacing, and so is a ball that skims it. So
// a sphere may graze an edge this deep with no contact. One as small as that could slip into a
// crack.
ARC_INLINE double arc_graze_depth(const arc_sweep *sweep) {
    const double spacing = arc_ulp(sweep->magnitude);
    return sweep->radius >= ARC_LEAST_GRAZING_RADIUS * spacing ? spacing : 0;
}

// `curve` over `duration`, as a sweep's path.
ARC_INLINE arc_curve arc_curve_over(const arc_curve *curve, double duration) {
    return (arc_curve){curve->position, dv_scale(curve->velocity, duration),
                       dv_scale(curve->acceleration, duration * duration), curve->drag * duration};
}

// Sets up a sweep along its `path`, which is filled in. It hits `layers`, and reports overlaps at
// its start.
ARC_INLINE void arc_sweep_prepare(arc_sweep *sweep, double radius, uint32_t layers) {
    const dvec end = arc_curve_after(&sweep->path, 1).position;
    sweep->end = end;
    sweep->radius = radius;
    sweep->magnitude = arc_max(dv_largest(sweep->path.position), dv_largest(end)) + radius;
    sweep->layers = layers;
    sweep->ignore = 0;
    sweep->passing_layers = 0;
    sweep->moments[0] = sweep->moments[1] = 1;
    sweep->overlaps_from = 0;
    sweep->overlap_depth = 2 * arc_ulp(sweep->magnitude);
}

// How far from its chord a sweep can touch something.
ARC_INLINE double arc_sweep_pad(const arc_sweep *sweep) {
    return sweep->radius + arc_curve_sag(&sweep->path, 1) + sweep->magnitude * ARC_CULL_MARGIN;
}

// These replace `first` with any contact that comes before it. `part` may be ARC_EVERY_PART.
void arc_sweep_body(const arc_scene *scene, const arc_sweep *sweep, uint32_t slot, uint32_t part,
                    arc_contact *first);
void arc_sweep_scene(const arc_scene *scene, const arc_sweep *sweep, arc_contact *first);

// The contact of the sweep's centre with a plane that is in no scene, which has no slot.
arc_contact arc_sweep_plane(const arc_sweep *sweep, dvec point, dvec normal);

#endif
