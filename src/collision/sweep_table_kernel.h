// Gathers a bucket's pairs for the time-of-impact kernel. It is compiled for each instruction set,
// and `axes` and `straight` are always constants.

ARC_INLINE vd ARC_LANED(of_rows)(const double *column, const uint32_t *rows) {
    double lanes[ARC_DOUBLE_LANES];
    ARC_UNROLLED for (size_t lane = 0; lane < ARC_DOUBLE_LANES; lane++) {
        lanes[lane] = column[rows[lane]];
    }
    return vd_of_lanes(lanes);
}

ARC_INLINE wvec ARC_LANED(vector_of_rows)(const arc_sweep_column *columns, const uint32_t *rows,
                                          uint32_t axes) {
    return (wvec){ARC_LANED(of_rows)(columns[0], rows), ARC_LANED(of_rows)(columns[1], rows),
                  axes == 3 ? ARC_LANED(of_rows)(columns[2], rows) : vd_splat(0), axes};
}

// The four floats at `offset` in each body, as columns.
ARC_INLINE void ARC_LANED(gather_bodies)(const arc_body *bodies, size_t offset,
                                         const pair_bucket *bucket,
                                         float columns[4][ARC_TOI_BATCH]) {
    for (size_t i = 0; i < bucket->count; i += ARC_LANES) {
        vf row[4];
        vf_load_rows((const float *)bodies + offset / sizeof(float),
                     sizeof(arc_body) / sizeof(float), bucket->slots + i, row);
        ARC_UNROLLED for (size_t column = 0; column < 4; column++) {
            vf_store(columns[column] + i, row[column]);
        }
    }
}

ARC_INLINE wvec ARC_LANED(vector_of_bodies)(float columns[4][ARC_TOI_BATCH], size_t i,
                                            uint32_t axes) {
    return (wvec){vd_load_floats(columns[0] + i), vd_load_floats(columns[1] + i),
                  axes == 3 ? vd_load_floats(columns[2] + i) : vd_splat(0), axes};
}

ARC_INLINE void ARC_LANED(gather_pairs_on)(const arc_sweep_table *table, const arc_body *bodies,
                                           pair_bucket *bucket, double *columns, bool straight,
                                           uint32_t axes) {
    float places[4][ARC_TOI_BATCH];
    float sizes[4][ARC_TOI_BATCH];
    float starts[4][ARC_TOI_BATCH];
    const uint32_t moving = bucket->moving;
    ARC_LANED(gather_bodies)(bodies, offsetof(arc_body, position), bucket, places);
    ARC_LANED(gather_bodies)(bodies, offsetof(arc_body, a), bucket, sizes);
    arc_copy_bytes(bucket->roundings, places[3], sizeof bucket->roundings);
    if (moving) {
        ARC_LANED(gather_bodies)(bodies, offsetof(arc_body, start), bucket, starts);
    }
    for (size_t i = 0, count = bucket->count; i < count; i += ARC_DOUBLE_LANES) {
        const uint32_t *rows = bucket->rows + i;
        const vd zero = vd_splat(0);
        wide_pair pair = {.position = ARC_LANED(vector_of_rows)(table->position, rows, axes),
                          .velocity = ARC_LANED(vector_of_rows)(table->velocity, rows, axes),
                          .acceleration =
                              ARC_LANED(vector_of_rows)(table->acceleration, rows, axes),
                          .drag = table->drags ? ARC_LANED(of_rows)(table->drag, rows) : zero,
                          .radius = ARC_LANED(of_rows)(table->radius, rows),
                          .magnitude = ARC_LANED(of_rows)(table->magnitude, rows),
                          .reports_overlaps = vdm_from_bits(bucket->reports_overlaps >> i),
                          .passes = vdm_from_bits(bucket->passes >> i),
                          .centre = ARC_LANED(vector_of_bodies)(places, i, axes),
                          .rounding = vd_load_floats(places[3] + i)};
        const vd body_magnitude = vd_add(wv_largest(pair.centre), vd_load_floats(sizes[3] + i));
        vd start_magnitude = zero;
        if (moving) {
            const vd moment = ARC_LANED(of_rows)(table->first_moment, rows);
            const vdm moves = vdm_and(vdm_from_bits(moving >> i), vd_less(moment, vd_splat(1)));
            const wvec start = ARC_LANED(vector_of_bodies)(starts, i, axes);
            ARC_LANED(follow_body)(&pair, moves, start, moment, vd_splat(table->last_moment));
            start_magnitude = vd_select(moves, wv_largest(start), zero);
        }
        ARC_LANED(enter_frame)(columns + i, ARC_TOI_BATCH, &pair, body_magnitude, start_magnitude,
                               straight);
    }
}

static void ARC_LANED(gather_pairs)(const arc_sweep_table *table, const arc_scene *scene,
                                    pair_bucket *bucket, double *columns, bool straight) {
    if (scene->dimensions == 3 || ARC_SMALL_MODULE) {
        ARC_LANED(gather_pairs_on)(table, scene->bodies, bucket, columns, false, 3);
    } else if (straight) {
        ARC_LANED(gather_pairs_on)(table, scene->bodies, bucket, columns, true, 2);
    } else {
        ARC_LANED(gather_pairs_on)(table, scene->bodies, bucket, columns, false, 2);
    }
}
