// Each field is written in a loop of its own, so a plain one costs a strided copy and no more.
#include "flight/instances.h"

#include "base/lanes/vectors.h"
#include "flight/facing.h"

typedef struct instance_axes {
    _Alignas(64) float frame[3][3][ARC_INSTANCE_COLUMN]; // the heading, the top and the side
} instance_axes;

#define ARC_KERNEL_FILE "flight/instances_kernel.h"
#include "base/lanes/for_each.h"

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

void arc_instances_write(const arc_instances *layout, const transform_model *model, arc_isa isa,
                         arc_instance_batch *batch, void *buffer) {
    static void (*const heading_kernels[ARC_ISA_COUNT])(
        const arc_instance_batch *, const float *, uint32_t, float[3][ARC_INSTANCE_COLUMN],
        const char *, size_t) = ARC_KERNEL_TABLE(find_headings);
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
        arc_instance_forward(layout, layout->components, forward);
        heading_kernels[isa](batch, forward, layout->components, headings, target.buffer,
                             target.stride);
        copy_instance_vectors(target, layout->heading_offset, headings, layout->components);
    }
    copy_instance_field(target, layout->age_offset, batch->ages, sizeof(float));
    copy_instance_field(target, layout->id_offset, batch->ids, sizeof(arc_id));
    copy_instance_field(target, layout->user_offset, batch->users, sizeof(uint64_t));

    // Last, so that a transform at offset 0 covers the position that is there by default.
    if (layout->transform_offset != ARC_NO_FIELD) {
        transform_kernels[isa](model, batch, target.buffer + layout->transform_offset,
                               target.stride);
    }
}
