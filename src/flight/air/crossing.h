// When a flight crosses into or out of a field.
#ifndef ARC_FLIGHT_CROSSING_H
#define ARC_FLIGHT_CROSSING_H

#include "flight/air/medium.h"

// For how long, up to `duration`, a parabola stays in just the fields that it starts `within`. It
// is a few floats' widths past the surface by then, so that rounding cannot put it back.
double arc_time_to_crossing(const arc_air_model *model, uint32_t within, const arc_curve *parabola,
                            double duration);

#endif
