// The fields of instances.c that need arithmetic, compiled for each instruction set. `axes` and
// `format` are always constants.

// Makes `v` a unit vector, or where it is zero, `fallback`. It is first scaled by a power of two,
// so that its square neither overflows nor underflows.
ARC_INLINE void ARC_LANED(normalize)(vf *v, const float *fallback, uint32_t axes) {
    const vi exponent = vi_and(vf_as_bits(ARC_LANED(norm1)(v, axes)), vi_splat(0x7f800000u));
    const vf scale =
        vi_as_float(vi_add(vi_xor(exponent, vi_splat(0x7f800000u)), vi_splat(0xff800000u)));
    ARC_EACH_AXIS (axis, axes) {
        v[axis] = vf_mul(v[axis], scale);
    }
    const vf square = ARC_LANED(dot)(v, v, axes);
    const vm moves = vf_less(vf_splat(0), square);
    const vf inverse = vf_div(vf_splat(1), vf_sqrt(vf_max(square, vf_splat(FLT_MIN))));
    ARC_EACH_AXIS (axis, axes) {
        v[axis] = vf_select(moves, vf_mul(v[axis], inverse), vf_splat(fallback[axis]));
    }
}

ARC_INLINE void ARC_LANED(heading_at)(const arc_instance_batch *batch, size_t i,
                                      const float *forward, vf *heading, uint32_t axes) {
    ARC_EACH_AXIS (axis, axes) {
        heading[axis] = vf_load(&batch->velocity[axis][i]);
    }
    ARC_LANED(normalize)(heading, forward, axes);
}

// A large buffer takes longer to fetch than any one loop here runs, so each fetches a share of it.
// This starts a vector's number of instances, over `parts`, towards the second-level cache.
ARC_INLINE void ARC_LANED(prefetch_share)(const char *buffer, size_t first, size_t stride,
                                          size_t parts) {
    ARC_UNROLLED for (size_t lane = 0; parts * lane < ARC_LANES; lane++) {
        arc_prefetch_far(arc_beyond(buffer, (first + lane) * stride));
    }
}

// And this, to the first.
ARC_INLINE void ARC_LANED(prefetch_near)(const char *buffer, size_t first, size_t stride,
                                         size_t parts) {
    ARC_UNROLLED for (size_t lane = 0; parts * lane < ARC_LANES; lane++) {
        arc_prefetch(arc_beyond(buffer, (first + lane) * stride));
    }
}

// This waits on divisions, so meanwhile it fetches the `buffer`, which has that `stride`: all of it
// in 2D, where two instances share a cache line, and the third quarter in 3D.
ARC_INLINE void ARC_LANED(find_headings_on)(const arc_instance_batch *batch, const float *forward,
                                            float headings[3][ARC_INSTANCE_COLUMN],
                                            const char *buffer, size_t stride, uint32_t axes) {
    const float fallback[3] = {forward[0], forward[1], forward[2]};
    for (size_t i = 0, count = batch->count; i < count; i += ARC_LANES) {
        vf heading[3];
        if (axes == 2) {
            ARC_LANED(prefetch_near)(buffer, i / 2, 2 * stride, 2);
        } else {
            ARC_LANED(prefetch_share)(buffer, count / 2 + i / 4, stride, 4);
        }
        ARC_LANED(heading_at)(batch, i, fallback, heading, axes);
        ARC_EACH_AXIS (axis, axes) {
            vf_store(&headings[axis][i], heading[axis]);
        }
    }
}

static void ARC_LANED(find_headings)(const arc_instance_batch *batch, const float *forward,
                                     uint32_t components, float headings[3][ARC_INSTANCE_COLUMN],
                                     const char *buffer, size_t stride) {
    if (components == 3) {
        ARC_LANED(find_headings_on)(batch, forward, headings, buffer, stride, 3);
    } else {
        ARC_LANED(find_headings_on)(batch, forward, headings, buffer, stride, 2);
    }
}

ARC_INLINE void ARC_LANED(cross)(const vf *a, const vf *b, vf *product) {
    ARC_EACH_AXIS (axis, 3) {
        const uint32_t next = (axis + 1) % 3;
        const uint32_t last = (axis + 2) % 3;
        product[axis] = vf_sub(vf_mul(a[next], b[last]), vf_mul(a[last], b[next]));
    }
}

// arc_facing_side. Rounding can leave a short cross product leaning along the heading, so that is
// taken out.
ARC_INLINE void ARC_LANED(side_of)(const transform_model *model, const vf *heading, vf *side) {
    const vf up[3] = {vf_splat(model->up[0]), vf_splat(model->up[1]), vf_splat(model->up[2])};
    ARC_LANED(cross)(heading, up, side);
    vf square = ARC_LANED(dot)(side, side, 3);
    const vm is_steep = vf_less(square, vf_splat(1e-2f));
    if (vm_bits(is_steep)) {
        const vm is_parallel = vf_less(square, vf_splat(1e-13f));
        ARC_EACH_AXIS (axis, 3) {
            side[axis] = vf_select(is_parallel, vf_splat(model->side[axis]), side[axis]);
        }
        const vf along = ARC_LANED(dot)(side, heading, 3);
        ARC_EACH_AXIS (axis, 3) {
            side[axis] =
                vf_select(is_steep, vf_sub(side[axis], vf_mul(heading[axis], along)), side[axis]);
        }
        square = ARC_LANED(dot)(side, side, 3);
    }
    const vf inverse = vf_div(vf_splat(1), vf_sqrt(square));
    ARC_EACH_AXIS (axis, 3) {
        side[axis] = vf_mul(side[axis], inverse);
    }
}

// One of the first three columns of a 3D matrix; see facing.h.
ARC_INLINE void ARC_LANED(column_along)(const transform_model *model, const instance_axes *found,
                                        size_t i, uint32_t column, vf *rows) {
    const uint32_t main_way = model->main_ways[column];
    ARC_EACH_AXIS (row, 3) { // adding zero turns -0 into 0
        rows[row] = vf_add(vf_splat(0), vf_mul(vf_load(&found->frame[main_way][row][i]),
                                               vf_splat(model->main_shares[column])));
    }
    for (uint32_t way = 0; model->is_askew && way < 3; way++) {
        ARC_EACH_AXIS (row, 3) {
            rows[row] = vf_add(rows[row], vf_mul(vf_load(&found->frame[way][row][i]),
                                                 vf_splat(model->shares[column][way])));
        }
    }
}

// The first three columns of a 2D matrix.
ARC_INLINE void ARC_LANED(flat_basis_along)(const transform_model *model,
                                            const instance_axes *found, size_t i,
                                            vf columns[4][4]) {
    const vf zero = vf_splat(0);
    const vf heading[2] = {vf_load(&found->frame[0][0][i]), vf_load(&found->frame[0][1][i])};
    const vf x = vf_splat(model->forward[0] * model->scale);
    const vf y = vf_splat(model->forward[1] * model->scale);
    columns[0][0] = columns[1][1] = vf_add(vf_mul(x, heading[0]), vf_mul(y, heading[1]));
    columns[0][1] = vf_sub(vf_mul(x, heading[1]), vf_mul(y, heading[0]));
    columns[1][0] = vf_sub(zero, columns[0][1]);
    columns[0][2] = columns[1][2] = columns[2][0] = columns[2][1] = zero;
    columns[2][2] = vf_splat(model->scale);
}

// Each has a square root and a division to wait for, so they are loops of their own, whose turns
// overlap.
static void ARC_LANED(find_axes)(const transform_model *given, const arc_instance_batch *batch,
                                 instance_axes *found, const char *buffer, size_t stride) {
    const transform_model model = *given;
    ARC_LANED(find_headings)(batch, model.forward, model.dimensions, found->frame[0], buffer,
                             stride);
    for (size_t i = 0, count = model.dimensions == 3 ? batch->count : 0; i < count;
         i += ARC_LANES) {
        vf heading[3];
        vf side[3];
        ARC_EACH_AXIS (axis, 3) {
            heading[axis] = vf_load(&found->frame[0][axis][i]);
        }
        vf top[3];
        ARC_LANED(prefetch_share)(buffer, count * 3 / 4 + i / 4, stride, 4);
        ARC_LANED(side_of)(&model, heading, side);
        ARC_LANED(cross)(side, heading, top);
        ARC_EACH_AXIS (axis, 3) {
            vf_store(&found->frame[1][axis][i], top[axis]);
            vf_store(&found->frame[2][axis][i], side[axis]);
        }
    }
}

// Writes one vector of transforms, `stride` floats apart.
ARC_INLINE void ARC_LANED(store_transforms)(const transform_model *model,
                                            const arc_instance_batch *batch,
                                            const instance_axes *found, size_t i, float *to,
                                            size_t stride, arc_transform_format format,
                                            uint32_t axes) {
    vf columns[4][4];
    if (axes == 2) {
        ARC_LANED(flat_basis_along)(model, found, i, columns);
    }

    // All four columns do not fit the registers, so each is stored as it is made if it can be.
    const uint32_t early = !ARC_SMALL_MODULE && format == ARC_TRANSFORM_UNITY ? 3 : 0;
    ARC_EACH_AXIS (column, 3) {
        if (axes == 3) {
            ARC_LANED(column_along)(model, found, i, column, columns[column]);
        }
        columns[column][3] = vf_splat(0);
        if (early) {
            vf_store_rows(to + (size_t)4 * column, stride, columns[column]);
        }
    }
    ARC_EACH_AXIS (axis, 3) {
        columns[3][axis] = vf_load(&batch->position[axis][i]);
    }
    columns[3][3] = vf_splat(1);
    ARC_EACH_AXIS (line, arc_floats_in_transform[format] / 4) {
        const vf row[4] = {columns[0][line], columns[1][line], columns[2][line], columns[3][line]};
        if (line >= early) {
            vf_store_rows(to + (size_t)4 * line, stride,
                          format == ARC_TRANSFORM_UNITY ? columns[line] : row);
        }
    }
}

// A buffer that is not aligned for floats, and the last few, go by way of the stack.
ARC_INLINE void ARC_LANED(write_transforms_as)(const transform_model *given,
                                               const arc_instance_batch *batch,
                                               const instance_axes *found, char *buffer,
                                               size_t stride, arc_transform_format format,
                                               uint32_t axes) {
    const transform_model model = *given;
    const size_t count = batch->count;
    const size_t direct =
        ((uintptr_t)buffer | stride) % sizeof(float) ? 0 : count - count % ARC_LANES;
    const size_t floats = arc_floats_in_transform[format];
    const bool is_packed = !ARC_SMALL_MODULE && stride == floats * sizeof(float);
    size_t i = 0;
    for (; is_packed && i < direct; i += ARC_LANES) {
        if (format != ARC_TRANSFORM_GODOT_2D) {
            ARC_LANED(prefetch_near)(buffer, i + 24, floats * sizeof(float), 1);
            ARC_LANED(prefetch_share)(buffer, count + i / 2, floats * sizeof(float),
                                      2); // the next batch's
        }
        ARC_LANED(store_transforms)(&model, batch, found, i, (float *)buffer + floats * i, floats,
                                    format, axes);
    }
    if (!ARC_SMALL_MODULE && i == count) {
        return;
    }
    float staged[ARC_LANES][16] = {0};
    for (; i < count; i += ARC_LANES) {
        ARC_LANED(store_transforms)(&model, batch, found, i,
                                    i < direct ? (float *)(buffer + i * stride) : staged[0],
                                    i < direct ? stride / sizeof(float) : 16, format, axes);
        for (size_t lane = 0; i >= direct && lane < ARC_LANES && i + lane < count; lane++) {
            arc_copy_bytes(buffer + (i + lane) * stride, staged[lane],
                           arc_floats_in_transform[format] * sizeof(float));
        }
    }
}

static void ARC_LANED(write_transforms)(const transform_model *model,
                                        const arc_instance_batch *batch, char *buffer,
                                        size_t stride) {
    instance_axes found;
    ARC_LANED(find_axes)(model, batch, &found, buffer, stride);
    if (ARC_SMALL_MODULE) {
        ARC_LANED(write_transforms_as)(model, batch, &found, buffer, stride, model->format,
                                       model->format == ARC_TRANSFORM_GODOT_2D ? 2
                                                                               : model->dimensions);
    } else if (model->format == ARC_TRANSFORM_GODOT_2D) {
        ARC_LANED(write_transforms_as)(model, batch, &found, buffer, stride, ARC_TRANSFORM_GODOT_2D,
                                       2);
    } else if (model->format == ARC_TRANSFORM_GODOT_3D && model->dimensions == 3) {
        ARC_LANED(write_transforms_as)(model, batch, &found, buffer, stride, ARC_TRANSFORM_GODOT_3D,
                                       3);
    } else if (model->format == ARC_TRANSFORM_GODOT_3D) {
        ARC_LANED(write_transforms_as)(model, batch, &found, buffer, stride, ARC_TRANSFORM_GODOT_3D,
                                       2);
    } else if (model->dimensions == 3) {
        ARC_LANED(write_transforms_as)(model, batch, &found, buffer, stride, ARC_TRANSFORM_UNITY,
                                       3);
    } else {
        ARC_LANED(write_transforms_as)(model, batch, &found, buffer, stride, ARC_TRANSFORM_UNITY,
                                       2);
    }
}
