// Each field is written in a loop of its own, so a plain one costs a strided copy and no more.
#include "flight/instances.h"

#include "base/check.h"
#include "base/lanes/vectors.h"
#include "flight/facing.h"

static const arc_instances default_instances = {.size = sizeof(arc_instances),
                                                .stride = sizeof(arc_vec3),
                                                .components = 3,
                                                .position_offset = 0,
                                                .heading_offset = ARC_NO_FIELD,
                                                .age_offset = ARC_NO_FIELD,
                                                .id_offset = ARC_NO_FIELD,
                                                .user_offset = ARC_NO_FIELD,
                                                .transform_offset = ARC_NO_FIELD,
                                                .transform_format = ARC_TRANSFORM_UNITY,
                                                .forward = {1, 0, 0},
                                                .up = {0, 1, 0},
                                                .scale = 1,
                                                .fraction = 1};

static const uint32_t floats_in_transform[] = {
    [ARC_TRANSFORM_UNITY] = 16, [ARC_TRANSFORM_GODOT_3D] = 12, [ARC_TRANSFORM_GODOT_2D] = 8};

arc_status arc_instances_init(arc_instances *layout, uint32_t size) {
    return arc_options_init(layout, size, &default_instances);
}

static arc_status check_instance_fields(const arc_instances *layout) {
    const struct {
        int32_t offset;
        size_t size;
    } fields[] = {
        {layout->position_offset, layout->components * sizeof(float)},
        {layout->heading_offset, layout->components * sizeof(float)},
        {layout->age_offset, sizeof(float)},
        {layout->id_offset, sizeof(arc_id)},
        {layout->user_offset, sizeof(uint64_t)},
        {layout->transform_offset, floats_in_transform[layout->transform_format] * sizeof(float)}};
    for (size_t i = 0; i < ARC_COUNT_OF(fields); i++) {
        const int32_t offset = fields[i].offset;
        const bool fits = offset >= 0 && (uint64_t)offset + fields[i].size <= layout->stride;
        if (offset != ARC_NO_FIELD && !fits) {
            return ARC_BAD_LAYOUT;
        }
    }
    return ARC_OK;
}

arc_status arc_instances_read(const arc_instances *layout, arc_instances *copy) {
    ARC_TRY(arc_options_read(copy, layout, &default_instances));
    if (copy->components != 2 && copy->components != 3) {
        return ARC_OUT_OF_RANGE;
    }
    if ((uint32_t)copy->transform_format >= ARC_COUNT_OF(floats_in_transform)) {
        return ARC_UNKNOWN_OPTION;
    }
    ARC_TRY(arc_check_direction(copy->forward));
    ARC_TRY(arc_check_direction(copy->up));
    ARC_TRY(arc_check_number(copy->scale));
    ARC_TRY(arc_check_range(copy->fraction, 0, 1));
    return check_instance_fields(copy);
}

// A layout's model, in the floats that the kernel uses.
typedef struct transform_model {
    arc_transform_format format;
    uint32_t dimensions;
    float forward[3], up[3], side[3], scale;
    float shares[3][3]; // each of its axes, scaled, along the heading, the top and the side
} transform_model;

typedef struct instance_axes {
    _Alignas(64) float headings[3][ARC_INSTANCE_COLUMN], sides[3][ARC_INSTANCE_COLUMN];
} instance_axes;

#define ARC_KERNEL_FILE "flight/instances_kernel.h"
#include "base/lanes/for_each.h"

ARC_INLINE void narrow_into(float to[3], dvec v) {
    const arc_vec3 narrow = dv_narrow(v);
    arc_copy_bytes(to, &narrow, sizeof narrow);
}

// The model's forward axis with length 1, in a space of 2 or 3 dimensions.
static dvec instance_forward(const arc_instances *layout, uint32_t dimensions) {
    return dv_unit_or(dv_widen(arc_flatten(layout->forward, dimensions)), (dvec){1, 0, 0});
}

static transform_model model_of_layout(const arc_instances *layout, uint32_t dimensions) {
    const arc_facing facing = arc_facing_of(layout->forward, layout->up);
    transform_model model = {
        .format = layout->transform_format,
        .dimensions = layout->transform_format == ARC_TRANSFORM_GODOT_2D ? 2 : dimensions,
        .scale = layout->scale};
    narrow_into(model.forward, instance_forward(layout, model.dimensions));
    narrow_into(model.up, facing.up);
    narrow_into(model.side, facing.side);
    narrow_into(model.shares[0],
                dv_scale((dvec){facing.forward.x, facing.top.x, facing.side.x}, layout->scale));
    narrow_into(model.shares[1],
                dv_scale((dvec){facing.forward.y, facing.top.y, facing.side.y}, layout->scale));
    narrow_into(model.shares[2],
                dv_scale((dvec){facing.forward.z, facing.top.z, facing.side.z}, layout->scale));
    return model;
}

// Where the instances go.
typedef struct instance_target {
    char *buffer;
    size_t stride, count;
} instance_target;

// `size` is a constant at each use, which makes the copy a move.
ARC_INLINE void copy_instance_field(instance_target target, int32_t offset, const void *items,
                                    size_t size) {
    for (size_t i = 0; offset != ARC_NO_FIELD && i < target.count; i++) {
        arc_copy_bytes(target.buffer + i * target.stride + offset, (const char *)items + i * size,
                       size);
    }
}

static void copy_instance_vectors(instance_target target, int32_t offset,
                                  float columns[3][ARC_INSTANCE_COLUMN], uint32_t components) {
    for (size_t i = 0; i < target.count; i++) {
        char *to = target.buffer + i * target.stride + offset;
        arc_copy_bytes(to, &columns[0][i], sizeof(float));
        arc_copy_bytes(to + sizeof(float), &columns[1][i], sizeof(float));
        if (components == 3) {
            arc_copy_bytes(to + 2 * sizeof(float), &columns[2][i], sizeof(float));
        }
    }
}

void arc_instances_write(const arc_instances *layout, uint32_t dimensions, arc_isa isa,
                         arc_instance_batch *batch, void *buffer) {
    static void (*const heading_kernels[ARC_ISA_COUNT])(const arc_instance_batch *, const float *,
                                                        uint32_t, float[3][ARC_INSTANCE_COLUMN]) =
        ARC_KERNEL_TABLE(find_headings);
    static void (*const transform_kernels[ARC_ISA_COUNT])(
        const transform_model *, const arc_instance_batch *, char *, size_t) =
        ARC_KERNEL_TABLE(write_transforms);
    const instance_target target = {buffer, layout->stride, batch->count};
    for (int axis = 0; axis < 3; axis++) { // the kernels read whole vectors
        arc_fill_bytes(&batch->position[axis][batch->count], 0, ARC_MAX_LANES * sizeof(float));
        arc_fill_bytes(&batch->velocity[axis][batch->count], 0, ARC_MAX_LANES * sizeof(float));
    }
    if (layout->position_offset != ARC_NO_FIELD) {
        copy_instance_vectors(target, layout->position_offset, batch->position, layout->components);
    }
    if (layout->heading_offset != ARC_NO_FIELD) {
        float forward[3];
        float headings[3][ARC_INSTANCE_COLUMN];
        narrow_into(forward, instance_forward(layout, layout->components));
        heading_kernels[isa](batch, forward, layout->components, headings);
        copy_instance_vectors(target, layout->heading_offset, headings, layout->components);
    }
    copy_instance_field(target, layout->age_offset, batch->ages, sizeof(float));
    copy_instance_field(target, layout->id_offset, batch->ids, sizeof(arc_id));
    copy_instance_field(target, layout->user_offset, batch->users, sizeof(uint64_t));

    // Last, so that a transform at offset 0 covers the position that is there by default.
    if (layout->transform_offset != ARC_NO_FIELD) {
        const transform_model model = model_of_layout(layout, dimensions);
        transform_kernels[isa](&model, batch, target.buffer + layout->transform_offset,
                               target.stride);
    }
}
