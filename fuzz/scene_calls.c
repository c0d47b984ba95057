#include "scene_calls.h"

#include <math.h>
#include <string.h>

#define MOST_COLLIDERS 48u
#define MOST_POINTS 16u

arc_status add_geometry(session *s, input *in) {
    arc_vec3 points[MOST_POINTS] = {0};
    uint32_t indices[3 * MOST_POINTS] = {0};
    uint8_t cells[MOST_POINTS] = {0};
    float heights[MOST_POINTS] = {0};
    arc_geometry geometry = {.size = sizeof geometry,
                             .points = points,
                             .indices = indices,
                             .cells = cells,
                             .heights = heights,
                             .materials = cells};
    geometry.type = (arc_geometry_type)take_below(in, 9);
    geometry.columns = take_below(in, 5);
    geometry.rows = take_below(in, 5);
    geometry.point_count = geometry.columns * geometry.rows;
    geometry.triangle_count = geometry.columns;
    geometry.cell_width = take_size(in);
    geometry.cell_depth = take_size(in);
    for (uint32_t i = 0; i < geometry.point_count; i++) {
        points[i] = take_vector(in);
        heights[i] = points[i].y;
        cells[i] = points[i].x >= 0;
        indices[i] = take_below(in, geometry.point_count + 1);
    }
    static const uint32_t tetrahedron[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    const uint32_t whims = take_below(in, 4);
    geometry.indices = whims & 1 ? tetrahedron : indices;
    geometry.material_count = whims & 2 ? geometry.columns : 0;
    return in->tame ? ARC_OK : add_session_geometry(s, &geometry);
}

arc_status define_material(session *s, input *in) {
    uint32_t number = 1 + take_below(in, 2);
    const arc_material material = take_material(in);
    const arc_status status = arc_scene_set_material(s->scene, number, &material);
    return status == ARC_UNKNOWN_MATERIAL ? arc_scene_add_material(s->scene, &material, &number)
                                          : status;
}

arc_status remove_geometry(session *s, input *in) {
    const arc_id name = some_geometry(s, in);
    return arc_scene_remove_geometry(s->scene, in->tame ? 0 : name);
}

arc_status add_colliders(session *s, input *in) {
    arc_collider colliders[2];
    arc_id ids[2];
    const uint32_t count = arc_scene_count(s->scene) < MOST_COLLIDERS ? 1 + take_below(in, 2) : 0;
    for (uint32_t i = 0; i < count; i++) {
        colliders[i] = take_collider(in, s->dimensions, some_geometry(s, in));
    }
    const arc_status status = arc_scene_add(s->scene, colliders, count, ids);
    for (uint32_t i = 0; status == ARC_OK && i < count; i++) {
        s->colliders[s->collider_count++ % KEPT_IDS] = ids[i];
    }
    return status;
}

arc_status remove_colliders(session *s, input *in) {
    arc_id ids[2];
    ids[0] = some_collider(s, in);
    ids[1] = some_collider(s, in);
    return arc_scene_remove(s->scene, ids, take_below(in, 3));
}

// Setting a collider to what was read from it changes nothing.
arc_status change_collider(session *s, input *in) {
    const arc_id id = some_collider(s, in);
    arc_collider collider = take_collider(in, s->dimensions, some_geometry(s, in));
    const arc_status status = arc_scene_set(s->scene, id, &collider);
    if (status == ARC_OK) {
        const uint64_t before = hash_world_state(s->world);
        HOLDS(arc_scene_read(s->scene, id, &collider) == ARC_OK);
        HOLDS(arc_scene_set(s->scene, id, &collider) == ARC_OK);
        HOLDS(hash_world_state(s->world) == before);
    }
    return status;
}

arc_status move_colliders(session *s, input *in) {
    arc_move moves[2];
    const uint32_t count = 1 + take_below(in, 2);
    for (uint32_t i = 0; i < count; i++) {
        moves[i].collider = some_collider(s, in);
        moves[i].position = take_vector(in);
        moves[i].rotation = take_rotation(in, s->dimensions);
        moves[i].flags = take_below(in, 5);
    }
    return arc_scene_move(s->scene, moves, count);
}

arc_status set_tiles(session *s, input *in) {
    arc_tile tiles[2];
    for (int i = 0; i < 2; i++) {
        const uint32_t bits = take_below(in, 32);
        tiles[i] = (arc_tile){bits & 3, bits >> 2 & 3, bits >> 4};
    }
    return arc_scene_set_tiles(s->scene, some_collider(s, in), tiles, 2);
}

arc_status set_heights(session *s, input *in) {
    const arc_id id = some_collider(s, in);
    const uint32_t bits = take_below(in, 64);
    const uint32_t column = bits & 1;
    const uint32_t row = bits >> 1 & 1;
    const uint32_t columns = bits >> 2 & 3;
    const uint32_t count = 1 + (bits >> 4);
    float heights[4];
    float read[4];
    for (uint32_t i = 0; i < count; i++) {
        heights[i] = take_number(in);
    }
    const arc_status status =
        arc_scene_set_heights(s->scene, id, column, row, columns, heights, count);
    if (status == ARC_OK) {
        HOLDS(arc_scene_read_heights(s->scene, id, column, row, columns, read, count) == ARC_OK);
        HOLDS(memcmp(read, heights, count * sizeof *read) == 0);
    }
    return status;
}

arc_status query_scene(session *s, input *in) {
    arc_segment segment = {.layers = ARC_ALL_LAYERS};
    segment.from = take_vector(in);
    segment.to = take_vector(in);
    segment.radius = take_size(in);
    arc_hit hit;
    const double lag = take_below(in, 2) ? take_step(in) : 0;
    if (arc_scene_cast_past(s->scene, lag, take_below(in, 2), &segment, 1, &hit) == ARC_OK) {
        HOLDS(arc_scene_material_at(s->scene, hit.collider, hit.part) <= ARC_MAX_MATERIALS);
        HOLDS(hit.fraction >= 0 && hit.fraction <= 1);
        check_finite(hit.position);
        check_finite(hit.point);
        check_finite(hit.normal);
    }
    arc_neighbour near[3];
    uint32_t count = 0;
    const arc_status status =
        arc_scene_nearby(s->scene, &segment.from, 4 * segment.radius, UINT32_MAX, near, 3, &count);
    for (uint32_t i = 0; i < count && i < 3; i++) {
        HOLDS(near[i].distance >= (i ? near[i - 1].distance : 0) && isfinite(near[i].distance));
        check_finite(near[i].point);
        check_finite(near[i].normal);
    }
    const arc_splash splash = {.size = sizeof splash,
                               .radius = 4 * segment.radius,
                               .centre = segment.from,
                               .layers = ARC_ALL_LAYERS,
                               .blocking_layers = take_below(in, 4)};
    uint32_t reached = 0;
    arc_scene_splash(s->scene, &splash, near, 3, &reached);
    HOLDS(reached <= count);
    return status;
}
