// A world flies pools of projectiles through its scene. Every step is swept along the true curve,
// so nothing passes through a collider at any speed.
//
//     arc_world_create(NULL, &world);
//     arc_scene_add(arc_world_scene(world), &wall, 1, NULL);
//     arc_world_add_kind(world, &kind, &arrows);
//     arc_world_spawn(world, arrows, &launch, 1, NULL, &id);
//
//     arc_world_step(world, dt);            // each frame
//     arc_world_events(world, &events);     // what was hit
//     arc_world_write_instances(world, arrows, &layout, buffer, capacity, &count);
//
// projectiles.h has the calls on single projectiles, and step.h the step for job systems and for
// the host's own colliders. In the middle of such a step, any other call can return ARC_BUSY.
#ifndef ARCSHOT_WORLD_H
#define ARCSHOT_WORLD_H

#include "arcshot/events.h"
#include "arcshot/instances.h"
#include "arcshot/kind.h"
#include "arcshot/scene.h"

ARC_BEGIN_DECLARATIONS

#define ARC_MAX_PROJECTILES 16777216u // the most that `max_projectiles` may be
#define ARC_MAX_EVENTS 16777216u      // the most that `max_events` may be

// The most bounces that one projectile makes in one step; see ARC_EVENT_JAMMED.
#define ARC_MAX_CONTACTS 64

// A scene, and the kinds, projectiles and emitters in it.
typedef struct arc_world arc_world;

// The bits of a world's `wraps`. Past a bound on such an axis, a shot comes back at the other.
enum arc_wrap_flag {
    ARC_WRAP_X = 1, // along x
    ARC_WRAP_Y = 2, // along y
    ARC_WRAP_Z = 4  // along z
};

// How a world is made.
typedef struct arc_world_options {
    uint32_t size;
    uint32_t dimensions;      // 2 or 3; default 3
    arc_isa isa;              // default ARC_ISA_BEST
    uint32_t max_projectiles; // alive at once, up to ARC_MAX_PROJECTILES; default 1,048,576
    uint32_t max_events;      // kept from one step, up to ARC_MAX_EVENTS; default 1,048,576
    arc_vec3 bounds_min;      // a projectile that ends a step below this is removed; default -1e9
    arc_vec3 bounds_max;      // so is one that ends above this; default 1e9
    float host_skin;          // kept from the host's colliders; default 0, found by trial
    const arc_allocator *allocator; // default null: malloc and free
    uint32_t wraps;                 // any arc_wrap_flag; default none
    uint32_t reserved;
} arc_world_options;

// Fills in the defaults. `size` is sizeof *options.
ARC_API arc_status arc_world_options_init(arc_world_options *options, uint32_t size);

// Makes an empty world. `options` may be null. Can return ARC_OUT_OF_MEMORY or
// ARC_UNSUPPORTED_ISA.
ARC_API arc_status arc_world_create(const arc_world_options *options, arc_world **world);

// Frees a world and its scene. Does nothing with null.
ARC_API void arc_world_destroy(arc_world *world);

// The world's own scene, which lasts as long as the world; null for null.
ARC_API arc_scene *arc_world_scene(arc_world *world);

// Adds a kind and gives its number, counting from 0. Can return ARC_FULL, ARC_OUT_OF_MEMORY, or
// ARC_UNKNOWN_KIND for a trigger whose children are of a later kind.
ARC_API arc_status arc_world_add_kind(arc_world *world, const arc_kind *kind, uint32_t *number);

// Changes a kind, for its live projectiles too. Can return ARC_UNKNOWN_KIND or ARC_OUT_OF_MEMORY.
ARC_API arc_status arc_world_set_kind(arc_world *world, uint32_t number, const arc_kind *kind);

// Reads a kind back into structs that their _init functions have filled, and points `kind` at the
// other two, ready for arc_world_set_kind. The motion is the exact one that the world flies.
// Whatever else they link is the world's copy, which lasts until a kind is changed or the world
// restored. Can return ARC_UNKNOWN_KIND.
ARC_API arc_status arc_world_read_kind(const arc_world *world, uint32_t number, arc_kind *kind,
                                       arc_motion *motion, arc_steering *steering);

// How many kinds there are; 0 for null.
ARC_API uint32_t arc_world_kind_count(const arc_world *world);

// How many projectiles of a kind, or of ARC_ALL_KINDS, are alive; 0 for null or an unknown kind.
ARC_API uint32_t arc_world_count(const arc_world *world, uint32_t kind);

// Flies every projectile for `dt` seconds and replaces the events. A step of 0 only clears them.
// ARC_EVENTS_DROPPED means that the step was taken in full, but some of its events did not fit
// `max_events`, or the allocator refused room for them.
ARC_API arc_status arc_world_step(arc_world *world, double dt);

// The last step's events. They last until the next step.
ARC_API arc_status arc_world_events(const arc_world *world, arc_events *events);

// The details of the event with that index. Can return ARC_NOT_MEASURED, or past the last event,
// ARC_OUT_OF_RANGE.
ARC_API arc_status arc_world_event_details(const arc_world *world, uint32_t index,
                                           arc_event_details *details);

// Writes a kind's projectiles, oldest first, into `buffer`, which holds `capacity` instances.
// `count` gets how many there are, even with ARC_BUFFER_TOO_SMALL, which writes none. Can also
// return ARC_UNKNOWN_KIND.
ARC_API arc_status arc_world_write_instances(const arc_world *world, uint32_t kind,
                                             const arc_instances *layout, void *buffer,
                                             uint32_t capacity, uint32_t *count);

ARC_END_DECLARATIONS

#endif
