#include "arcshot/status.h"
#include "base/platform.h"

const char *arc_status_text(arc_status status) {
    static const char *const texts[] = {
        [ARC_OK] = "ok",
        [ARC_NULL_POINTER] = "a pointer is null",
        [ARC_BAD_SIZE] = "an option struct has a wrong size; fill it with its _init function",
        [ARC_NOT_A_NUMBER] = "a value is not a number",
        [ARC_INFINITE] = "a value is infinite",
        [ARC_TOO_LARGE] = "a value is too large",
        [ARC_NEGATIVE_STEP] = "the time step is negative",
        [ARC_NEGATIVE_RADIUS] = "a radius is negative",
        [ARC_NEGATIVE_VALUE] = "a value is negative",
        [ARC_OUT_OF_RANGE] = "a value is outside its range",
        [ARC_ZERO_DIRECTION] = "a direction or a rotation has zero length",
        [ARC_UNKNOWN_OPTION] = "an option has no such value",
        [ARC_BAD_LAYOUT] = "a field does not fit the buffer's stride",
#if ARC_FULL_BUILD
        [ARC_NOT_SORTED] = "the drag table's speeds do not rise",
        [ARC_NEEDS_EXACT] = "an engine's integrator cannot have air or fields",
        [ARC_CONFLICT] = "a field could not act, given the others",
        [ARC_NEEDS_STEP] = "this call cannot fly such a kind, which needs a step or a prediction",
        [ARC_NOT_A_LINE] = "the kind has no beam or tail for this call",
        [ARC_WRONG_EMITTER] = "the emitter is not of the sort for this call",
        [ARC_TOO_MANY_CHILDREN] = "the limit on children in one step is reached",
#endif

        [ARC_STALE_ID] = "the id names nothing that exists",
        [ARC_UNKNOWN_KIND] = "the world has no such kind",
        [ARC_FULL] = "the limit on their number is reached",
        [ARC_OUT_OF_MEMORY] = "the allocator refused",
        [ARC_BUFFER_TOO_SMALL] = "the buffer is too small",
        [ARC_EVENTS_DROPPED] = "the step was taken, but some of its events did not fit",
        [ARC_UNSUPPORTED_ISA] = "this machine or build lacks that instruction set",
        [ARC_WRONG_DIMENSIONS] = "it does not fit the number of dimensions",
        [ARC_WRONG_BITS] = "this build's arithmetic differs from other builds'",
        [ARC_BUSY] = "the world is in the middle of a step",
        [ARC_NOT_STEPPING] = "no step has begun",
        [ARC_IN_USE] = "it is still in use",
        [ARC_MISSING_DATA] = "it names a geometry or a pattern that has not been added",
        [ARC_NOT_CONVEX] = "the polygon is not convex",
        [ARC_NOT_CLOSED] = "the shape does not enclose a volume",
        [ARC_UNKNOWN_GROUP] = "no group has so high a number",
        [ARC_UNKNOWN_MATERIAL] = "the scene has no such material",

        [ARC_NOT_A_SNAPSHOT] = "the bytes are not a snapshot",
        [ARC_CUT_SHORT] = "the bytes are cut short",
        [ARC_CORRUPT] = "the bytes are corrupt",
        [ARC_NOT_IN_BUILD] = "this build lacks a feature that they use",
        [ARC_NEWER_FORMAT] = "the bytes are in a newer format",
        [ARC_NO_BASELINE] = "the world lacks the baseline that the changes are from",
#if ARC_FULL_BUILD
        [ARC_NOT_REPLICAS] = "the bytes are not replicas",
        [ARC_OWNED_BY_WORLD] = "the scene belongs to a world; make the call on that",
#endif

        [ARC_VERTICAL] = "no parabola leaves or lands straight up or down",
        [ARC_TRACE_TOO_LONG] = "the trace reached its limit of pieces before its end",
        [ARC_BLOCKED] = "every shot that reaches the target is blocked",
        [ARC_NO_HIT] = "the leg does not end on a surface",
        [ARC_OUT_OF_TURN] = "the query is not at the stage for this call",

        [ARC_OUT_OF_REACH] = "the target is out of reach",
        [ARC_NEEDS_GRAVITY] = "it needs gravity",
        [ARC_DAMPED_TO_REST] = "the damping stops a body in one step of that engine",
        [ARC_TOO_OLD] = "the time is older than the world's history",
        [ARC_NOT_MEASURED] = "the projectile's kind does not have measures set",
        [ARC_OUTSIDE_LIMITS] = "every shot that hits is outside the limits",

        [ARC_BAD_XML] = "the file is not well-formed XML",
        [ARC_BAD_PATTERN] = "the file is not valid BulletML",
        [ARC_BAD_EXPRESSION] = "an expression does not parse",
        [ARC_NESTED_TOO_DEEP] = "the limit on the depth of nesting is reached",
        [ARC_UNKNOWN_LABEL] = "the pattern has no such label",
        [ARC_NO_TOP_ACTION] = "the pattern has no action whose label starts with \"top\"",
        [ARC_TOO_MUCH_WORK] = "the limit on work in one tick is reached",
        [ARC_TOO_MANY_SCRIPTS] = "the limit on running scripts is reached",
        [ARC_BAD_RESULT] = "an expression's result is not finite, or is too large",

        [ARC_BAD_STATE] = "the state is corrupt, or its _init function did not fill it",
        [ARC_NEVER_SETTLES] = "the spring never comes to rest",
        [ARC_KEYS_OUT_OF_ORDER] = "the keys are not in order of time",
        [ARC_TOO_MANY_KEYS] = "it takes more keys than a track can have",
        [ARC_PARTIAL_QUAD] = "the vertices are no whole number of quads",
    };
    const bool known = (uint32_t)status < ARC_COUNT_OF(texts) && texts[status];
    return known ? texts[status] : "unknown status";
}
