// Measures many points at once, each from a primitive of its own. It gives arc_measure_support's
// bits for a collider that stands still, and a point that is clear of it.
#ifndef ARC_COLLISION_FACES_H
#define ARC_COLLISION_FACES_H

#include "collision/scene.h"
#include "collision/shapes/geometry.h"

#define ARC_FACE_BATCH 32u

typedef double arc_face_column[ARC_FACE_BATCH];

// Primitives of one type. The masks have a bit for each.
typedef struct arc_faces {
    _Alignas(64) arc_face_column corners[9], centre[3], rounding;
    const arc_stored_geometry *polygons[ARC_FACE_BATCH];
    const arc_body *bodies[ARC_FACE_BATCH];
    arc_primitive_type type;
    uint32_t count;
    uint32_t rotated;
} arc_faces;

// Appends one. False for a tile that has gone.
ARC_INLINE bool arc_add_face(arc_faces *faces, const arc_body *body, uint32_t part,
                             uint32_t dimensions) {
    const size_t lane = faces->count;
    arc_primitive primitive;
    if (!arc_body_primitive(body, part, dimensions, &primitive)) {
        return false;
    }
    arc_put_corners(&faces->corners[0][lane], ARC_FACE_BATCH, &primitive);
    faces->centre[0][lane] = body->position.x;
    faces->centre[1][lane] = body->position.y;
    faces->centre[2][lane] = body->position.z;
    faces->rounding[lane] = body->radius;
    faces->polygons[lane] = body->shape == ARC_SHAPE_GEOMETRY ? body->geometry : NULL;
    faces->bodies[lane] = body;
    faces->rotated |= (uint32_t)body->rotated << lane;
    faces->count++;
    return true;
}

// Writes each one's distance and normal, and returns those whose point is over an edge. There is at
// least one, and `points` has sound numbers to the end of the last vector.
uint32_t arc_measure_faces(const arc_scene *scene, arc_faces *faces, arc_face_column points[3],
                           arc_face_column distances, arc_face_column normals[3]);

#endif
