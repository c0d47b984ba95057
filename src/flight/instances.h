// Writes instances in the caller's layout, for whatever draws in batches.
#ifndef ARC_FLIGHT_INSTANCES_H
#define ARC_FLIGHT_INSTANCES_H

#include "flight/instance_layout.h"

#define ARC_INSTANCE_BATCH 512u
#define ARC_INSTANCE_COLUMN (ARC_INSTANCE_BATCH + ARC_MAX_LANES)

// Only the fields that the layout has need be filled in.
typedef struct arc_instance_batch {
    _Alignas(64) float position[3][ARC_INSTANCE_COLUMN];
    float velocity[3][ARC_INSTANCE_COLUMN]; // gives the heading
    float ages[ARC_INSTANCE_BATCH];
    arc_id ids[ARC_INSTANCE_BATCH];
    uint64_t users[ARC_INSTANCE_BATCH];
    uint32_t count;
} arc_instance_batch;

ARC_INLINE void arc_place_instance(arc_instance_batch *batch, uint32_t index, arc_vec3 position,
                                   arc_vec3 velocity) {
    batch->position[0][index] = position.x;
    batch->position[1][index] = position.y;
    batch->position[2][index] = position.z;
    batch->velocity[0][index] = velocity.x;
    batch->velocity[1][index] = velocity.y;
    batch->velocity[2][index] = velocity.z;
}

// Writes the batch at `buffer`, in a layout from arc_instances_read, which has that `model`. Every
// `isa` gives the same bits.
void arc_instances_write(const arc_instances *layout, const transform_model *model, arc_isa isa,
                         arc_instance_batch *batch, void *buffer);

#endif
