// The arc of a teleport pointer, and whether a player can stand where it lands.
#ifndef ARCSHOT_TELEPORT_H
#define ARCSHOT_TELEPORT_H

#include "arcshot/trace.h"

ARC_BEGIN_DECLARATIONS

// For a teleport's `step_height` or `width`: a share of its `head_room`, which suits any units.
#define ARC_BY_HEAD_ROOM (-1)

// A pointer, and the room that a player needs.
typedef struct arc_teleport {
    uint32_t size;
    uint32_t gravity;       // 1 for an arc, 0 for a straight pointer; default 1
    arc_id ignore;          // the player's own collider; default none
    arc_vec3 from;          // the hand; default the origin
    arc_vec3 direction;     // where it points; default (1, 0, 0)
    arc_vec3 up;            // default (0, 1, 0)
    float range;            // the farthest reach at the hand's height, above 0; default 10
    float max_drop;         // an arc ends this far below the hand; default 10
    float max_slope;        // of the ground, 0 to pi/2 radians; default 30 degrees
    float head_room;        // the height that must be free above the ground; default 1.8
    float body_radius;      // and the radius; default 0
    uint32_t layers;        // that stop the arc and take up room; default all
    uint32_t ground_layers; // that can be stood on; default all

    // Beside the feet, anything this low takes no room, as a stair does not. Default
    // ARC_BY_HEAD_ROOM: a sixth of that.
    float step_height;

    // Of the arc, which passes no narrower gap. Default ARC_BY_HEAD_ROOM: a 32nd of that.
    float width;

    // Its gravity, air and fields bend the arc, which leaves at the speed that would reach `range`
    // under that gravity alone. It needs `gravity`. Default null: a plain parabola.
    const arc_motion *motion;
    const void *reserved;
} arc_teleport;

// Whether a player can stand at a landing. Of the reasons why not, it is the first that applies.
typedef int32_t arc_verdict;
enum arc_verdict_value {
    ARC_TELEPORT_VALID = 0,       // a player can stand there
    ARC_TELEPORT_NO_GROUND = 1,   // the arc hit nothing
    ARC_TELEPORT_BURIED = 2,      // the hand is in a collider
    ARC_TELEPORT_WRONG_LAYER = 3, // what it hit is not on `ground_layers`
    ARC_TELEPORT_TOO_STEEP = 4,   // the slope is above `max_slope`
    ARC_TELEPORT_NO_HEAD_ROOM = 5 // the body does not fit there
};

// Where a teleport's arc ends.
typedef struct arc_landing {
    arc_verdict verdict; // whether a player can stand there, or why not
    float slope;         // of what was hit, in radians
    arc_id overhead;     // the collider that takes the head room, or 0
    arc_leg leg;         // the arc, to draw; the player's feet go to its `point`
    float speed;         // at the hand; with air or fields `leg` is only the last, so trace for all
    uint32_t reserved[3];
} arc_landing;

// Fills in the defaults. `size` is sizeof *teleport.
ARC_API arc_status arc_teleport_init(arc_teleport *teleport, uint32_t size);

// Casts the arc in a scene. A place that is refused is still ARC_OK; the verdict says why. Can
// return ARC_NEEDS_GRAVITY if the `motion` pulls nothing at the hand.
ARC_API arc_status arc_teleport_scene(const arc_scene *scene, const arc_teleport *teleport,
                                      arc_landing *landing);

ARC_END_DECLARATIONS

#endif
