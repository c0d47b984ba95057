// What a call reports. A call that returns anything but ARC_OK has changed nothing, unless its own
// comment says otherwise.
//
// Any call can return the statuses for bad input, 1 to 19. A call's comment lists the others.
#ifndef ARCSHOT_STATUS_H
#define ARCSHOT_STATUS_H

#include "arcshot/base.h"

ARC_BEGIN_DECLARATIONS

// The outcome of a call. arc_status_text puts it in words.
typedef int32_t arc_status;
enum arc_status_value {
    ARC_OK = 0, // done

    // Bad input.
    ARC_NULL_POINTER = 1,    // a pointer that may not be null
    ARC_BAD_SIZE = 2,        // an option struct that its _init function did not fill
    ARC_NOT_A_NUMBER = 3,    // a NaN
    ARC_INFINITE = 4,        // an infinity
    ARC_TOO_LARGE = 5,       // past ARC_MAX_MAGNITUDE, or a limit stated with the call
    ARC_NEGATIVE_STEP = 6,   // a time step below zero
    ARC_NEGATIVE_RADIUS = 7, // a radius below zero
    ARC_NEGATIVE_VALUE = 8,  // any other number that cannot be below zero
    ARC_OUT_OF_RANGE = 9,    // outside the range stated with the field
    ARC_ZERO_DIRECTION = 10, // a direction or a rotation of no length
    ARC_UNKNOWN_OPTION = 11, // not a value of its enum
    ARC_BAD_LAYOUT = 12,     // a field that does not fit its stride
    ARC_NOT_SORTED = 13,     // a drag table whose speeds do not rise
    ARC_NEEDS_EXACT = 14,    // air or fields with an engine's integrator
    ARC_CONFLICT = 15,       // a field that could not act, given the others

    // Objects and storage.
    ARC_STALE_ID = 20,         // the id names nothing that exists
    ARC_UNKNOWN_KIND = 21,     // the world has no such kind
    ARC_FULL = 22,             // the limit on their number is reached
    ARC_OUT_OF_MEMORY = 23,    // the allocator refused
    ARC_BUFFER_TOO_SMALL = 24, // the results do not all fit
    ARC_EVENTS_DROPPED = 25,   // the step was taken, but some of its events did not fit
    ARC_UNSUPPORTED_ISA = 26,  // this machine or build lacks that instruction set
    ARC_WRONG_DIMENSIONS = 27, // 2D where 3D is needed, or the reverse
    ARC_WRONG_BITS = 28,       // this build's arithmetic differs from other builds'
    ARC_BUSY = 29,             // between arc_world_begin and arc_world_end
    ARC_NOT_STEPPING = 30,     // outside them
    ARC_IN_USE = 31,           // a geometry that a collider still has
    ARC_MISSING_DATA = 32,     // a geometry or a pattern that has not been added
    ARC_NOT_CONVEX = 33,       // a polygon that is not
    ARC_NOT_CLOSED = 34,       // a solid mesh with a hole or a reversed triangle, or a flat hull

    // Bytes that cannot be restored or applied.
    ARC_NOT_A_SNAPSHOT = 35, // they do not start as one does
    ARC_CUT_SHORT = 36,      // there are fewer than their header says
    ARC_CORRUPT = 37,        // a wrong checksum, or something that no world saves
    ARC_NEWER_FORMAT = 38,   // a later release wrote them
    ARC_NOT_IN_BUILD = 39,   // on the web, they use something that "arcshot/lean" lacks

    // Requests with no answer.
    ARC_OUT_OF_REACH = 40,   // no such shot gets there
    ARC_NEEDS_GRAVITY = 41,  // without gravity there is no up
    ARC_DAMPED_TO_REST = 42, // the damping stops a body in one of the engine's steps
    ARC_OUTSIDE_LIMITS = 43, // every shot that hits is outside the aim's limits
    ARC_TOO_OLD = 44,        // the time is older than the world's history
    ARC_NOT_MEASURED = 45,   // the projectile's kind does not have `measures` set
    ARC_NEEDS_STEP = 46,     // this call cannot fly such a kind; a step or a prediction can
    ARC_NOT_A_LINE = 47,     // the kind is no beam, or for drawing, has no tail either
    ARC_WRONG_EMITTER = 48,  // the emitter is not of the sort that the call needs

    // Paths and previews.
    ARC_VERTICAL = 50,       // no parabola leaves or lands straight up or down
    ARC_TRACE_TOO_LONG = 51, // it reached ARC_MAX_TRACE_PIECES
    ARC_BLOCKED = 52,        // every shot that was tried is blocked
    ARC_NO_HIT = 53,         // the leg does not end on a surface
    ARC_OUT_OF_TURN = 54,    // the query is not at the stage for this call

    // Groups and materials.
    ARC_UNKNOWN_GROUP = 56,    // a number past ARC_MAX_GROUP
    ARC_UNKNOWN_MATERIAL = 57, // the scene has no such material

    // Bullet patterns.
    ARC_BAD_XML = 60,           // not well-formed XML
    ARC_BAD_PATTERN = 61,       // XML, but not valid BulletML
    ARC_BAD_EXPRESSION = 62,    // an expression does not parse
    ARC_NESTED_TOO_DEEP = 63,   // past a limit on depth
    ARC_UNKNOWN_LABEL = 64,     // the pattern has no such label
    ARC_NO_TOP_ACTION = 65,     // no action's label starts with "top"
    ARC_TOO_MUCH_WORK = 66,     // past `max_work` in one tick
    ARC_TOO_MANY_SCRIPTS = 67,  // past `max_scripts`
    ARC_BAD_RESULT = 68,        // an expression's result is not finite, or is too large
    ARC_TOO_MANY_CHILDREN = 69, // past ARC_MAX_CHILDREN in one step

    // Networks and large worlds.
    ARC_NOT_REPLICAS = 70,   // the bytes do not start as replicas do
    ARC_NO_BASELINE = 71,    // the world has no baseline, or not the one that the snapshot names
    ARC_OWNED_BY_WORLD = 72, // the call is only for a scene that stands alone

    // Springs, tracks, clocks, shakes and text.
    ARC_BAD_STATE = 80,     // state that its _init function did not fill, or that was overwritten
    ARC_NEVER_SETTLES = 81, // the spring never comes to rest
    ARC_KEYS_OUT_OF_ORDER = 82, // a key is earlier than the one before it
    ARC_TOO_MANY_KEYS = 83,     // more than ARC_MAX_KEYS
    ARC_PARTIAL_QUAD = 84       // the vertices are no whole number of quads
};

// The status in a few lower-case words, for a message. Never null.
ARC_API const char *arc_status_text(arc_status status);

// Runs a small fixed scenario on every kernel that this machine supports. ARC_WRONG_BITS means that
// the compiler's flags changed the arithmetic, so results will not match other builds'.
ARC_API arc_status arc_self_check(void);

ARC_END_DECLARATIONS

#endif
