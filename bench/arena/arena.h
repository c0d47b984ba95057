// An arena: points that bounce, losing no speed, among spheres and boxes in a walled field.
#ifndef BENCH_ARENA_ARENA_H
#define BENCH_ARENA_ARENA_H

#include "bench.h"

#define ARENA_STEP (1.0 / 60)

enum {
    ARENA_WALL_LAYER,
    ARENA_OBSTACLE_LAYER
};

typedef enum arena_ground {
    ARENA_FLAT,
    ARENA_HEIGHTFIELD,
    ARENA_MESH
} arena_ground;

// The counts are for each field.
typedef struct arena_plan {
    uint32_t dimensions;
    arc_vec3 size; // a field reaches this far from its corner
    arc_vec3 gravity;
    uint32_t spheres, boxes, projectiles;
    float least_speed, most_speed;
    float most_sphere_speed;
    const arc_air *air; // or null
    arena_ground ground;
    uint32_t ground_cells; // along each side
    uint32_t more_fields;  // beyond the one at the origin,
    float scatter;         // in a square of this side
} arena_plan;

// The two that the others vary.
extern const arena_plan arena_plan_2d, arena_plan_3d;

typedef struct arena_sphere {
    arc_vec3 centre;
    float radius;
} arena_sphere;

// Its sides lie along the axes.
typedef struct arena_box {
    arc_vec3 centre, half_extents;
} arena_box;

typedef struct arena {
    uint32_t dimensions;
    arc_vec3 size, gravity;
    const arc_air *air;
    arena_sphere *spheres;
    arc_vec3 *sphere_velocities; // null if they stand still
    arena_box *boxes;            // the walls first
    arc_launch *launches;        // none starts inside a collider
    uint32_t sphere_count, box_count, wall_count, launch_count;
    uint32_t steps_per_run;
    float skin; // how far off a surface a peer must put a shot, for its next cast to start outside

    arena_ground ground;
    arc_vec3 *ground_points; // row after row
    uint32_t *ground_indices;
    uint32_t ground_cells, ground_point_count, ground_triangle_count;
} arena;

// The same plan always gives the same arena.
arena *arena_create(const arena_plan *plan);
void arena_destroy(void *input);

// A copy with spheres of its own, for a contender to move.
arena arena_copy(const arena *field);
void arena_release_copy(arena *copy);

// Puts the spheres where the next step ends. They pass through each other, and turn at the walls.
void arena_move_spheres(arena *copy);

void arena_lay_ground(arena *field, float (*height)(float x, float z));
float arena_ground_height(float x, float z);

// The boxes and then the spheres, each with its index as its user data. The caller frees them.
arc_collider *arena_describe_colliders(const arena *field);

// Points that bounce off both layers. `kind` points at `motion`.
void arena_describe_kind(const arena *field, arc_kind *kind, arc_motion *motion);

// Adds the colliders and any ground. `ids` gets those of the boxes and spheres, and may be null.
void arena_add_colliders(arc_scene *scene, const arena *field, arc_id *ids);

// arena_move_spheres, in a scene too. `moves` has room for one move for each sphere.
void arena_move_colliders(arc_scene *scene, arena *copy, const arc_id *ids, arc_move *moves);

// The arena in Arcshot, ready to step.
arc_world *arena_world_create(const arena *field, const arc_world_options *options,
                              arc_id *colliders);

// Embree's own shapes cannot be swept in relative motion, and the ground is only worth having as
// its own triangles.
#define ARENA_EMBREE_SETUPS 6
#define ARENA_EMBREE_NATIVE &arena_embree[0], &arena_embree[1], &arena_embree[2]
#define ARENA_EMBREE_USER &arena_embree[3], &arena_embree[4], &arena_embree[5]

extern const contender arena_arcshot;
extern const contender arena_embree[ARENA_EMBREE_SETUPS];
extern const contender arena_chipmunk; // 2D and still only

#endif
