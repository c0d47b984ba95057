// A scene holds the colliders that shots can hit, and answers casts against them. It can stand
// alone; a world owns one and lends it.
//
// Every cast gives what testing each collider in turn would give. Ties go to a face before an edge,
// and then to the lowest collider slot, which is the one added first unless a removal freed a slot.
// Calls that take a const scene may run on many threads at once. Edits return ARC_BUSY while the
// scene's world is mid-step.
#ifndef ARCSHOT_SCENE_H
#define ARCSHOT_SCENE_H

#include "arcshot/status.h"

ARC_BEGIN_DECLARATIONS

#define ARC_LAYER_COUNT 32         // layers are numbered from 0
#define ARC_ALL_LAYERS 0xffffffffu // the mask with every layer
#define ARC_NO_LAYER 0xffffffffu   // in place of a layer, for what nothing can hit
#define ARC_MAX_COLLIDERS 1048576u // in one scene
#define ARC_MAX_GROUP 524287u      // the highest number of a group

// A set of colliders, and the geometries that they use.
typedef struct arc_scene arc_scene;

// How a scene is made.
typedef struct arc_scene_options {
    uint32_t size;
    uint32_t dimensions;            // 2 or 3; default 3
    const arc_allocator *allocator; // default null: malloc and free
} arc_scene_options;

// A collider's shape, with the fields that describe it.
typedef int32_t arc_shape;
enum arc_shape_value {
    ARC_SHAPE_SPHERE = 0,   // `radius`; a circle in 2D
    ARC_SHAPE_BOX = 1,      // `half_extents`, any of which may be 0
    ARC_SHAPE_CAPSULE = 2,  // from `a` to `b`, with `radius`, which may be 0
    ARC_SHAPE_PLANE = 3,    // through `position`; solid on the side away from `normal`
    ARC_SHAPE_GEOMETRY = 4, // `geometry`; see geometry.h
    ARC_SHAPE_CYLINDER = 5  // about y, with `radius` and `half_extents.y`; 3D only
};

// Something to hit. Its shape is given in its own frame, which `position` and `rotation` place in
// the scene. A 2D scene takes only rotations about z.
typedef struct arc_collider {
    uint32_t size;
    arc_shape shape;       // default ARC_SHAPE_SPHERE
    uint64_t user;         // yours; comes back in hits and events
    uint32_t layer;        // 0 to 31, or ARC_NO_LAYER; default 0
    arc_vec3 position;     // default the origin
    arc_quat rotation;     // default none
    float radius;          // default 0.5
    arc_vec3 half_extents; // default 0.5 each
    arc_vec3 a, b;         // default (0, -0.5, 0) and (0, 0.5, 0)
    arc_vec3 normal;       // default (0, 1, 0)
    uint32_t group;        // shared by the parts of one body; see group.h; default 0 for none
    arc_id geometry;       // from arc_scene_add_geometry
    uint32_t material;     // from arc_scene_add_material; default 0 for none
    uint32_t one_way;      // 1 if only what faces its own +y can be hit; default 0
    uint32_t scenery;      // 1 if only its copies in its group count as the same hit; default 0
    uint32_t reserved;
} arc_collider;

// The bits of a move's `flags`.
enum arc_move_flag {
    ARC_MOVE_TURN = 1, // take `rotation` too
    ARC_MOVE_JUMP = 2  // it appears there at once, and hits nothing on the way
};

// A collider's next place. Casts see it there at once. A world's next step carries it there evenly,
// turning it the short way, and sweeps it against the projectiles.
typedef struct arc_move {
    arc_id collider;   // the one to move
    arc_vec3 position; // where it goes
    arc_quat rotation; // read only with ARC_MOVE_TURN
    uint32_t flags;    // any of ARC_MOVE_TURN and ARC_MOVE_JUMP
} arc_move;

// A collider near a point.
typedef struct arc_neighbour {
    arc_id collider; // its id
    uint64_t user;   // the collider's
    float distance;  // to its surface; 0 from inside it
    arc_vec3 point;  // the nearest on its surface
    arc_vec3 normal; // out of the collider there
    uint32_t layer;  // the collider's
    uint32_t part;   // the nearest tile, edge or triangle; 0 for a shape of one piece
    uint32_t group;  // the collider's
    uint32_t reserved[2];
} arc_neighbour;

// A sphere, or with radius 0 a point, moved in a straight line.
typedef struct arc_segment {
    arc_vec3 from, to; // where its centre starts and ends
    float radius;      // 0 for a ray
    uint32_t layers;   // bit n lets it hit layer n, so 0 hits nothing; see ARC_ALL_LAYERS
} arc_segment;

// Where a cast first touched. A miss has collider 0, fraction 1 and the end as its position.
typedef struct arc_hit {
    arc_id collider;   // what it touched
    uint64_t user;     // the collider's
    double fraction;   // of the way from `from` to `to`
    arc_vec3 position; // of the cast sphere's centre
    arc_vec3 point;    // on the collider's surface
    arc_vec3 normal;   // out of the collider, with length 1
    uint32_t layer;    // the collider's
    uint32_t part;     // 0 for a shape of one piece
    uint32_t reserved[3];
} arc_hit;

// These fill in the defaults. `size` is the struct's sizeof.
ARC_API arc_status arc_scene_options_init(arc_scene_options *options, uint32_t size);
ARC_API arc_status arc_collider_init(arc_collider *collider, uint32_t size);

// Makes an empty scene. `options` may be null. Can return ARC_OUT_OF_MEMORY.
ARC_API arc_status arc_scene_create(const arc_scene_options *options, arc_scene **scene);

// Frees a scene. Does nothing with null, or with a scene that a world owns.
ARC_API void arc_scene_destroy(arc_scene *scene);

// Adds all of `count` colliders, or none. `ids` may be null. Can return ARC_FULL,
// ARC_OUT_OF_MEMORY, ARC_MISSING_DATA, ARC_UNKNOWN_GROUP, ARC_UNKNOWN_MATERIAL, or
// ARC_WRONG_DIMENSIONS for a cylinder in a 2D scene or a rotation out of its plane.
ARC_API arc_status arc_scene_add(arc_scene *scene, const arc_collider *colliders, uint32_t count,
                                 arc_id *ids);

// Removes all of `count` colliders, or none. Can return ARC_STALE_ID.
ARC_API arc_status arc_scene_remove(arc_scene *scene, const arc_id *ids, uint32_t count);

// Moves all of `count` colliders, or none. Can return ARC_STALE_ID or ARC_WRONG_DIMENSIONS.
ARC_API arc_status arc_scene_move(arc_scene *scene, const arc_move *moves, uint32_t count);

// Changes anything about a collider but its id. A new position or rotation is a jump, and a tile
// map keeps its cells unless `geometry` changes. Can return ARC_STALE_ID, or what arc_scene_add
// can.
ARC_API arc_status arc_scene_set(arc_scene *scene, arc_id id, const arc_collider *collider);

// Reads a collider back, as it was last moved, into a struct that its _init function has filled.
// What its shape does not use gets its default. Can return ARC_STALE_ID.
ARC_API arc_status arc_scene_read(const arc_scene *scene, arc_id id, arc_collider *collider);

// How many colliders there are; 0 for null.
ARC_API uint32_t arc_scene_count(const arc_scene *scene);

// 1 if `id` names one of its colliders, else 0; 0 for null.
ARC_API int32_t arc_scene_has(const arc_scene *scene, arc_id id);

// Lists every collider, by slot. `count` gets how many there are, even with ARC_BUFFER_TOO_SMALL,
// which writes none.
ARC_API arc_status arc_scene_list(const arc_scene *scene, arc_id *ids, uint32_t capacity,
                                  uint32_t *count);

// Writes each segment's first hit. One that starts inside a collider hits it at fraction 0; one
// that starts on a surface and does not go into it misses that surface.
ARC_API arc_status arc_scene_cast(const arc_scene *scene, const arc_segment *segments,
                                  uint32_t count, arc_hit *hits);

// Lists the colliders on `layers` within `radius` of `centre`, nearest first. `count` gets how many
// there are. If that is over `capacity`, the nearest are written and the status is
// ARC_BUFFER_TOO_SMALL.
ARC_API arc_status arc_scene_nearby(const arc_scene *scene, const arc_vec3 *centre, float radius,
                                    uint32_t layers, arc_neighbour *neighbours, uint32_t capacity,
                                    uint32_t *count);

ARC_END_DECLARATIONS

#endif
