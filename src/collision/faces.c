#include "collision/faces.h"

#include "collision/narrow_phase/separation_lanes.h"

#define ARC_KERNEL_FILE "collision/faces_kernel.h"
#include "base/lanes/for_each.h"

// Turns the vectors of the rotated ones into their bodies' frames, or out of them.
static void turn_vectors(const arc_faces *faces, arc_face_column vectors[3], bool inwards) {
    ARC_EACH_ONE (lane, faces->rotated) {
        const dquat rotation = arc_body_rotation_at(faces->bodies[lane], 1);
        const dvec turned = dq_rotate(inwards ? dq_inverse(rotation) : rotation,
                                      (dvec){vectors[0][lane], vectors[1][lane], vectors[2][lane]});
        vectors[0][lane] = turned.x;
        vectors[1][lane] = turned.y;
        vectors[2][lane] = turned.z;
    }
}

// The lanes after the last repeat the first.
static void pad_faces(arc_faces *faces) {
    for (size_t lane = faces->count; lane % (ARC_MAX_LANES / 2); lane++) {
        for (size_t column = 0; column < 9; column++) {
            arc_copy_bytes(&faces->corners[column][lane], &faces->corners[column][0],
                           sizeof(double));
        }
        faces->centre[0][lane] = faces->centre[1][lane] = faces->centre[2][lane] =
            faces->rounding[lane] = 0;
        faces->polygons[lane] = faces->polygons[0];
    }
}

uint32_t arc_measure_faces(const arc_scene *scene, arc_faces *faces, arc_face_column points[3],
                           arc_face_column distances, arc_face_column normals[3]) {
    static void (*const movers[ARC_ISA_COUNT])(const arc_faces *, arc_face_column[3],
                                               arc_face_column[3]) = ARC_KERNEL_TABLE(enter_faces);
    static uint32_t (*const kernels[ARC_ISA_COUNT])(const arc_faces *, uint32_t, double *,
                                                    arc_face_column[3]) =
        ARC_KERNEL_TABLE(measure_faces);
    pad_faces(faces);
    movers[scene->isa](faces, points, normals);
    turn_vectors(faces, normals, true);
    const uint32_t on_edge = kernels[scene->isa](faces, scene->dimensions, distances, normals);
    turn_vectors(faces, normals, false);
    return on_edge;
}
