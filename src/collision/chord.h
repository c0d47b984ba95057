// A chord is the stretch of a straight line that lies within a solid collider.
#ifndef ARC_COLLISION_CHORD_H
#define ARC_COLLISION_CHORD_H

#include "collision/sweep.h"

// The distances are along the line, from its point.
typedef struct arc_chord {
    double entry, exit; // the entry is negative if the point is inside
    double change;      // where the material of `part` first gives way to another, or the exit
    dvec entry_normal, exit_normal;
    uint32_t part; // that the point is in, or that the line enters by
    uint32_t exit_part;
} arc_chord;

// A surface that has nothing behind it has no chords.
ARC_INLINE bool arc_has_inside(const arc_body *body) {
    return !(body->traits & ARC_TRAIT_THIN) || body->traits & ARC_TRAIT_SOLID_MESH;
}

// A chord's ends are far more exact than this, so a point on one is past it after going this far.
ARC_INLINE double arc_chord_margin(const arc_body *body, dvec point) {
    return (dv_largest(point) + arc_body_magnitude(body)) * 0x1p-28 + 1e-20;
}

// Finds the first chord that ends ahead of `point`, along the unit vector `way`, with the body as
// it is at a `moment` of the step. False if there is none.
bool arc_find_chord(const arc_scene *scene, const arc_body *body, double moment, dvec point,
                    dvec way, arc_chord *chord);

// Whether the point is within a solid mesh. If so, it gives a chord through it.
bool arc_is_within_mesh(const arc_scene *scene, const arc_body *body, double moment, dvec point,
                        arc_chord *chord);

// A sweep meets a solid mesh by its triangles, so it does not see one that it starts deep within.
// If it reports overlaps, this replaces `first` with any such overlap that comes no later. Call it
// after the triangles are searched: seen from within, theirs have normals that point inwards.
void arc_offer_mesh_overlaps(const arc_scene *scene, const arc_sweep *sweep, arc_contact *first);

#endif
