// A field is a volume in which the forces differ: water, an updraught, a slow zone, or a planet's
// pull. Link an array of them from an arc_motion, and aiming, previews and flight all use it. A
// field acts from the moment at which a shot's centre crosses into it.
//
//     arc_field pond;
//     arc_field_init(&pond, sizeof pond);
//     pond.half_extents = (arc_vec3){10, 2, 10};
//     pond.drag = 4;
//     motion.fields = &pond;
//     motion.field_count = 1;
#ifndef ARCSHOT_FIELD_H
#define ARCSHOT_FIELD_H

#include "arcshot/status.h"

ARC_BEGIN_DECLARATIONS

#define ARC_MAX_FIELDS 32u // in one motion

// The bits of a field's `replaces`.
enum arc_replaces_flag {
    ARC_REPLACES_GRAVITY = 1,   // and the attraction of other fields
    ARC_REPLACES_WIND = 2,      // the wind
    ARC_REPLACES_DRAG = 4,      // and the density
    ARC_REPLACES_TIME_SCALE = 8 // of other fields; the projectile's own still counts
};

// How a field's attraction varies with the distance from its centre.
typedef int32_t arc_falloff;
enum arc_falloff_value {
    ARC_FALLOFF_NONE = 0,          // the acceleration is `attraction`
    ARC_FALLOFF_INVERSE_SQUARE = 1 // it is `attraction` / distance^2
};

// The volume is a box grown by a radius: so a sphere, a box, or one with round corners. It may not
// be empty, but a rectangle, with no radius and no depth, reaches along all of z. Where fields
// overlap, they act in order of priority, and in a tie, in their array's.
typedef struct arc_field {
    uint32_t size;
    int32_t priority;      // the highest acts last; default 0
    arc_vec3 centre;       // default the origin
    arc_vec3 half_extents; // of the box; default 0, for a sphere
    float radius;          // default 0
    arc_quat rotation;     // of the box; default none

    uint32_t replaces; // the arc_replaces_flag of each that starts afresh here; default none
    arc_vec3 gravity;  // added to the motion's; default none
    arc_vec3 wind;     // likewise
    float drag;        // likewise; default 0
    float density;     // multiplies every force of the motion's air; default 1
    float time_scale;  // multiplies the shot's, from 0 to 1000; default 1

    float attraction;    // towards the centre, or if negative, away; default 0
    arc_falloff falloff; // default ARC_FALLOFF_NONE
    float core_radius;   // within this it fades to 0 at the centre; from 1e-6; default 0.1
} arc_field;

// Fills in the defaults. `size` is sizeof *field.
ARC_API arc_status arc_field_init(arc_field *field, uint32_t size);

ARC_END_DECLARATIONS

#endif
