// Each field is written in a loop of its own, so a plain one costs a strided copy and no more.
#include "flight/instances.h"

#include "base/fault.h"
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

static arc_status check_offset(const arc_instances *layout, int32_t offset, size_t size) {
    const bool fits = offset >= 0 && (uint64_t)offset + size <= layout->stride;
    return offset == ARC_NO_FIELD || fits ? ARC_OK : ARC_BAD_LAYOUT;
}

static arc_fault fault_of_offsets(const arc_instances *layout) {
    const size_t vector = layout->components * sizeof(float);
    const size_t transform = floats_in_transform[layout->transform_format] * sizeof(float);
    ARC_TRY_FIELD(position_offset, check_offset(layout, layout->position_offset, vector));
    ARC_TRY_FIELD(heading_offset, check_offset(layout, layout->heading_offset, vector));
    ARC_TRY_FIELD(age_offset, check_offset(layout, layout->age_offset, sizeof(float)));
    ARC_TRY_FIELD(id_offset, check_offset(layout, layout->id_offset, sizeof(arc_id)));
    ARC_TRY_FIELD(user_offset, check_offset(layout, layout->user_offset, sizeof(uint64_t)));
    ARC_TRY_FIELD(transform_offset, check_offset(layout, layout->transform_offset, transform));
    return ARC_NO_FAULT;
}

static arc_fault fault_of_instances(const void *given) {
    const arc_instances *layout = given;
    ARC_TRY_FIELD(components, arc_check_dimensions(layout->components));
    ARC_REQUIRE_FIELD(transform_format,
                      (uint32_t)layout->transform_format < ARC_COUNT_OF(floats_in_transform),
                      ARC_UNKNOWN_OPTION);
    ARC_TRY_FIELD(forward, arc_check_direction(layout->forward));
    ARC_TRY_FIELD(up, arc_check_direction(layout->up));
    ARC_TRY_FIELD(scale, arc_check_number(layout->scale));
    ARC_TRY_FIELD(fraction, arc_check_range(layout->fraction, 0, 1));
    return fault_of_offsets(layout);
}

const char *arc_instances_bad_field(const arc_instances *options) {
    return arc_find_fault(options, &default_instances, 0, fault_of_instances).field;
}

arc_status arc_instances_read(const arc_instances *layout, arc_instances *copy) {
    ARC_TRY(arc_options_read(copy, layout, &default_instances));
    return fault_of_instances(copy).status;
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
