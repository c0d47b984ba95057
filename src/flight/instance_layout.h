// What the writer of instances needs to know of a layout.
#ifndef ARC_FLIGHT_INSTANCE_LAYOUT_H
#define ARC_FLIGHT_INSTANCE_LAYOUT_H

#include "arcshot/instances.h"
#include "base/vector.h"

static const uint32_t arc_floats_in_transform[] = {
    [ARC_TRANSFORM_UNITY] = 16, [ARC_TRANSFORM_GODOT_3D] = 12, [ARC_TRANSFORM_GODOT_2D] = 8};

// A layout's model, in the floats that the kernel uses.
typedef struct transform_model {
    arc_transform_format format;
    uint32_t dimensions;
    float forward[3], up[3], side[3], scale;

    // Each of its axes, scaled, along the heading, the top and the side. The largest share of each
    // is kept apart, since unless the model `is_askew` the others are 0.
    float shares[3][3], main_shares[3];
    uint32_t main_ways[3];
    bool is_askew;
} transform_model;

// Checks `layout` and copies it at its full size.
arc_status arc_instances_read(const arc_instances *layout, arc_instances *copy);

// The model's forward axis with length 1, in a space of 2 or 3 dimensions.
void arc_instance_forward(const arc_instances *layout, uint32_t dimensions, float forward[3]);

// Writes the transform of one instance whose model has made that `turn` from its own axes.
void arc_write_turned_transform(const arc_instances *layout, dquat turn, arc_vec3 position,
                                char *instance);

// With 2 `dimensions` a transform turns about z alone.
transform_model arc_model_of_layout(const arc_instances *layout, uint32_t dimensions);

#endif
