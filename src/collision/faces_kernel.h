// The kernel behind faces.c, compiled for each instruction set. `axes` is always a constant.

static void ARC_LANED(enter_faces)(const arc_faces *faces, arc_face_column points[3],
                                   arc_face_column local[3]) {
    for (size_t i = 0; i < faces->count; i += ARC_DOUBLE_LANES) {
        wv_store(&local[0][i], ARC_FACE_BATCH,
                 wv_sub(wv_load(&points[0][i], ARC_FACE_BATCH, 3),
                        wv_load(&faces->centre[0][i], ARC_FACE_BATCH, 3)));
    }
}

ARC_INLINE uint32_t ARC_LANED(measure_faces_on)(const arc_faces *faces, double *distances,
                                                arc_face_column normals[3], uint32_t axes) {
    uint32_t on_edge = 0;
    for (size_t i = 0; i < faces->count; i += ARC_DOUBLE_LANES) {
        const wide_primitive primitive = {faces->type, &faces->corners[0][i], ARC_FACE_BATCH,
                                          faces->polygons + i, 0};
        const wide_separation found =
            ARC_LANED(separation)(&primitive, wv_load(&normals[0][i], ARC_FACE_BATCH, axes));
        vd_store(distances + i, vd_sub(found.distance, vd_load(faces->rounding + i)));
        wv_store(&normals[0][i], ARC_FACE_BATCH, found.normal);
        on_edge |= found.on_edge << i;
    }
    return on_edge;
}

// `normals` has the points at first, in their primitives' frames.
static uint32_t ARC_LANED(measure_faces)(const arc_faces *faces, uint32_t dimensions,
                                         double *distances, arc_face_column normals[3]) {
    return dimensions == 3 ? ARC_LANED(measure_faces_on)(faces, distances, normals, 3)
                           : ARC_LANED(measure_faces_on)(faces, distances, normals, 2);
}
