#include "frame/frame.h"

#include "frame/transforms.h"

tally play_frames(frame_function *play, void *game, uint32_t count) {
    tally done = {0};
    for (uint32_t i = 0; i < count; i++) {
        play(game, &done);
    }
    return done;
}

arc_world *frame_world_create(uint32_t dimensions, arc_isa isa) {
    arc_world_options options = world_options_for(isa);
    options.dimensions = dimensions;
    arc_world *world = NULL;
    require_ok(arc_world_create(&options, &world), "create the world");
    return world;
}

uint32_t draw_kind(const arc_world *world, uint32_t kind, uint32_t dimensions, void *transforms,
                   uint32_t capacity) {
    arc_instances layout;
    require_ok(arc_instances_init(&layout, sizeof layout), "describe the instances");
    layout.stride = dimensions == 2 ? sizeof(godot_transform) : sizeof(unity_transform);
    layout.transform_format = dimensions == 2 ? ARC_TRANSFORM_GODOT_2D : ARC_TRANSFORM_UNITY;
    layout.position_offset = ARC_NO_FIELD;
    layout.transform_offset = 0;
    layout.fraction = DRAW_FRACTION;
    uint32_t count = 0;
    require_ok(arc_world_write_instances(world, kind, &layout, transforms, capacity, &count),
               "write the transforms");
    return count;
}
