#include "world/step/exits.h"

#include "world/step/flight_lanes.h"

// 1 or 0, with no branch.
ARC_INLINE uint32_t is_exit(const arc_aabb *bounds, const arc_integration *kind,
                            const arc_block_flight *flight, size_t index, uint32_t axes) {
    float step[3];
    float end[3];
    ARC_EACH_AXIS (axis, axes) {
        end[axis] = flight->block->columns[axis][index];
        step[axis] = end[axis] - flight->before.start[axis][index];
    }
    return (within_scalar(end, bounds, axes) ^ 1) & is_outside_scalar(end, &kind->listed, axes) &
           (dot_scalar(step, step, axes) < kind->limit_square);
}

uint32_t arc_take_exits(arc_exit_list *exits, const arc_integration *integration,
                        const arc_block_flight *flight, uint32_t *indices, uint32_t count,
                        uint32_t number) {
    uint32_t left = 0;
    uint32_t taken = exits->count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = indices[left] = indices[i];
        arc_prefetch_far(&flight->block->records[index]);
        const uint32_t leaves = integration->dimensions == 3
                                    ? is_exit(exits->bounds, integration, flight, index, 3)
                                    : is_exit(exits->bounds, integration, flight, index, 2);
        exits->indices[taken] = (uint16_t)(number * ARC_BLOCK_SIZE + index);
        taken += leaves;
        left += !leaves;
    }
    exits->count = taken;
    return left;
}
