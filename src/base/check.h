// Checks of the caller's input. Each returns the status that names the fault.
#ifndef ARC_BASE_CHECK_H
#define ARC_BASE_CHECK_H

#include "arcshot/status.h"
#include "base/maths.h"

// Returns from the enclosing function if `call` fails.
#define ARC_TRY(call)                                                                              \
    do {                                                                                           \
        const arc_status tried_status = (call);                                                    \
        if (tried_status != ARC_OK) {                                                              \
            return tried_status;                                                                   \
        }                                                                                          \
    } while (0)

ARC_INLINE arc_status arc_check_number(double x) {
    const double magnitude = arc_abs(x);
    if (magnitude <= (double)ARC_MAX_MAGNITUDE) {
        return ARC_OK;
    }
    if (magnitude <= DBL_MAX) {
        return ARC_TOO_LARGE;
    }
    return magnitude > DBL_MAX ? ARC_INFINITE : ARC_NOT_A_NUMBER;
}

// `if_negative` is ARC_NEGATIVE_STEP, ARC_NEGATIVE_RADIUS or ARC_NEGATIVE_VALUE.
ARC_INLINE arc_status arc_check_not_negative(double x, arc_status if_negative) {
    ARC_TRY(arc_check_number(x));
    return x < 0 ? if_negative : ARC_OK;
}

ARC_INLINE arc_status arc_check_range(double x, double low, double high) {
    ARC_TRY(arc_check_number(x));
    return x < low || x > high ? ARC_OUT_OF_RANGE : ARC_OK;
}

ARC_INLINE arc_status arc_check_vector(arc_vec3 v) {
    ARC_TRY(arc_check_number(v.x));
    ARC_TRY(arc_check_number(v.y));
    return arc_check_number(v.z);
}

ARC_INLINE arc_status arc_check_extents(arc_vec3 v) {
    ARC_TRY(arc_check_vector(v));
    return v.x < 0 || v.y < 0 || v.z < 0 ? ARC_NEGATIVE_VALUE : ARC_OK;
}

ARC_INLINE arc_status arc_check_dimensions(uint32_t count) {
    return count == 2 || count == 3 ? ARC_OK : ARC_OUT_OF_RANGE;
}

// These also refuse zero.
arc_status arc_check_direction(arc_vec3 v);
arc_status arc_check_rotation(arc_quat q);

// The body of an _init function: gives the caller the first `size` bytes of `defaults`, whose own
// size field says how long it is.
arc_status arc_options_init(void *options, uint32_t size, const void *defaults);

// Copies the caller's option struct, which may be an older and shorter one, over `defaults` into
// `copy`. Null is ARC_NULL_POINTER; where null is allowed, pass `defaults` for it.
arc_status arc_options_read(void *copy, const void *options, const void *defaults);

// ARC_OK if the caller's struct, which its _init function filled, can take a part of `whole`.
arc_status arc_options_check(const void *options, const void *whole);

// Gives a struct that passed that check as much of `whole` as it has room for.
void arc_options_write(void *options, const void *whole);

#endif
