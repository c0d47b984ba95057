// The caller's arc_air and arc_field.
#ifndef ARC_FLIGHT_AIR_OPTIONS_H
#define ARC_FLIGHT_AIR_OPTIONS_H

#include "arcshot/motion.h"
#include "base/fault.h"

// Of one field, and of all that overlap.
#define ARC_MOST_FIELD_SCALE 1000.0

// Checks a motion's air and fields.
arc_fault arc_fault_of_air_and_fields(const arc_motion *motion);

// These copy what has passed that check, at its full size, and flat in 2D. No air gives the
// defaults.
arc_air arc_air_of(const arc_motion *motion, uint32_t dimensions);
arc_field arc_field_at(const arc_field *fields, uint32_t index, uint32_t dimensions);

// In 2D, only spin about z is left.
ARC_INLINE arc_vec3 arc_flatten_spin(arc_vec3 spin, uint32_t dimensions) {
    return dimensions == 3 ? spin : (arc_vec3){0, 0, spin.z};
}

#endif
