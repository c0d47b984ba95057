// An arena in Arcshot, used as a game would: with ids, a lifetime, layers, and the events read.
#include <stdlib.h>

#include "arena/arena.h"

// Finite, and longer than the most runs that can be asked for.
#define LIFETIME 1e6

typedef struct arcshot_arena {
    arena field;
    arc_world *world;
    arc_id *colliders; // the boxes first
    arc_move *moves;
} arcshot_arena;

static void add_ground(arc_scene *scene, const arena *field) {
    arc_geometry geometry;
    require_ok(arc_geometry_init(&geometry, sizeof geometry), "describe the ground");
    float *heights = allocate_zeroed(field->ground_point_count, sizeof *heights);
    if (field->ground == ARENA_MESH) {
        geometry.type = ARC_GEOMETRY_MESH;
        geometry.points = field->ground_points;
        geometry.point_count = field->ground_point_count;
        geometry.indices = field->ground_indices;
        geometry.triangle_count = field->ground_triangle_count;
    } else {
        for (uint32_t i = 0; i < field->ground_point_count; i++) {
            heights[i] = field->ground_points[i].y;
        }
        geometry.type = ARC_GEOMETRY_HEIGHTFIELD;
        geometry.heights = heights;
        geometry.columns = geometry.rows = field->ground_cells + 1;
        geometry.cell_width = field->size.x / (float)field->ground_cells;
        geometry.cell_depth = field->size.z / (float)field->ground_cells;
    }
    arc_collider ground;
    require_ok(arc_collider_init(&ground, sizeof ground), "describe a collider");
    ground.shape = ARC_SHAPE_GEOMETRY;
    ground.layer = ARENA_OBSTACLE_LAYER;
    require_ok(arc_scene_add_geometry(scene, &geometry, &ground.geometry), "add the geometry");
    require_ok(arc_scene_add(scene, &ground, 1, NULL), "add the ground");
    free(heights);
}

arc_collider *arena_describe_colliders(const arena *field) {
    const uint32_t count = field->box_count + field->sphere_count;
    arc_collider *colliders = allocate_zeroed(count, sizeof *colliders);
    for (uint32_t i = 0; i < count; i++) {
        arc_collider *collider = &colliders[i];
        require_ok(arc_collider_init(collider, sizeof *collider), "describe a collider");
        collider->user = i;
        collider->layer = i < field->wall_count ? ARENA_WALL_LAYER : ARENA_OBSTACLE_LAYER;
        if (i < field->box_count) {
            collider->shape = ARC_SHAPE_BOX;
            collider->position = field->boxes[i].centre;
            collider->half_extents = field->boxes[i].half_extents;
        } else {
            collider->position = field->spheres[i - field->box_count].centre;
            collider->radius = field->spheres[i - field->box_count].radius;
        }
    }
    return colliders;
}

void arena_add_colliders(arc_scene *scene, const arena *field, arc_id *ids) {
    arc_collider *colliders = arena_describe_colliders(field);
    require_ok(arc_scene_add(scene, colliders, field->box_count + field->sphere_count, ids),
               "add the colliders");
    free(colliders);
    if (field->ground) {
        add_ground(scene, field);
    }
}

void arena_describe_kind(const arena *field, arc_kind *kind, arc_motion *motion) {
    require_ok(arc_motion_init(motion, sizeof *motion), "describe the motion");
    motion->gravity = field->gravity;
    motion->air = field->air;
    require_ok(arc_kind_init(kind, sizeof *kind), "describe the kind");
    kind->motion = motion;
    kind->lifetime = LIFETIME;
    kind->responses[ARENA_WALL_LAYER] = ARC_RESPONSE_BOUNCE;
    kind->responses[ARENA_OBSTACLE_LAYER] = ARC_RESPONSE_BOUNCE;
}

static void add_projectiles(arc_world *world, const arena *field) {
    arc_kind kind;
    arc_motion motion;
    arena_describe_kind(field, &kind, &motion);
    uint32_t number = 0;
    arc_id *ids = allocate_zeroed(field->launch_count, sizeof *ids);
    require_ok(arc_world_add_kind(world, &kind, &number), "add the kind");
    require_ok(arc_world_spawn(world, number, field->launches, field->launch_count, NULL, ids),
               "spawn");
    free(ids);
}

arc_world *arena_world_create(const arena *field, const arc_world_options *options,
                              arc_id *colliders) {
    arc_world_options flat = *options;
    flat.dimensions = field->dimensions;
    arc_world *world = NULL;
    require_ok(arc_world_create(&flat, &world), "create the world");
    arena_add_colliders(arc_world_scene(world), field, colliders);
    add_projectiles(world, field);
    return world;
}

static void *prepare(const void *input, arc_isa isa) {
    const arena *field = input;
    arcshot_arena *game = allocate_zeroed(1, sizeof *game);
    game->field = arena_copy(field);
    game->colliders = allocate_zeroed(field->box_count + field->sphere_count, sizeof(arc_id));
    game->moves = allocate_zeroed(field->sphere_count, sizeof *game->moves);
    const arc_world_options options = world_options_for(isa);
    game->world = arena_world_create(field, &options, game->colliders);
    return game;
}

void arena_move_colliders(arc_scene *scene, arena *copy, const arc_id *ids, arc_move *moves) {
    arena_move_spheres(copy);
    for (uint32_t i = 0; i < copy->sphere_count; i++) {
        moves[i].collider = ids[copy->box_count + i];
        moves[i].position = copy->spheres[i].centre;
    }
    require_ok(arc_scene_move(scene, moves, copy->sphere_count), "move the colliders");
}

static tally run(void *state) {
    arcshot_arena *game = state;
    tally done = {0};
    for (uint32_t step = 0; step < game->field.steps_per_run; step++) {
        if (game->field.sphere_velocities) {
            arena_move_colliders(arc_world_scene(game->world), &game->field, game->colliders,
                                 game->moves);
        }
        done.items += arc_world_count(game->world, ARC_ALL_KINDS);
        require_ok(arc_world_step(game->world, ARENA_STEP), "step");
        done.hits += count_events(game->world, ARC_EVENT_BOUNCE);
    }
    return done;
}

static void release(void *state) {
    arcshot_arena *game = state;
    arc_world_destroy(game->world);
    arena_release_copy(&game->field);
    free(game->colliders);
    free(game->moves);
    free(game);
}

const contender arena_arcshot = {"arcshot", prepare, run, release};
