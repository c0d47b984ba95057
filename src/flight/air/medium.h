// A motion whose flight has no closed form, and the forces that it has in one place.
#ifndef ARC_FLIGHT_MEDIUM_H
#define ARC_FLIGHT_MEDIUM_H

#include "flight/air/drag_tables.h"
#include "flight/motion.h"

typedef struct arc_attractor {
    arc_vec3 centre;
    float strength, core_radius;
    arc_falloff falloff;
} arc_attractor;

// The forces, which are smooth until the shot crosses into or out of a field. The names are those
// of arcshot/air.h, but `spin_drag` and `saturation` have the radius in them.
typedef struct arc_medium {
    dvec gravity, wind;
    double drag, air_drag, spin_drag, lift, saturation, spin_decay;
    double time_scale; // of the fields here. All else is per second of the shot's own time.
    double mach_per_speed;
    arc_drag_rows table;
    const arc_attractor *attractors;
    uint32_t attractor_count;
    uint32_t within; // bit n is for field n
} arc_medium;

// It borrows the motion's table and fields.
typedef struct arc_air_model {
    arc_medium open; // outside every field
    dvec spin;       // at launch
    const arc_field *fields;
    uint32_t field_count, dimensions;
    arc_drag_table table;
    bool is_integrated; // if not, `open` has a closed form, and there are no fields
} arc_air_model;

// `motion` has passed arc_motion_read. In 2D it is made flat.
void arc_air_model_of(const arc_motion *motion, uint32_t dimensions, arc_air_model *model);

// The same, if the motion has air or fields. Returns whether its flight must be integrated.
ARC_INLINE bool arc_read_air_model(const arc_motion *motion, uint32_t dimensions,
                                   arc_air_model *model) {
    if (!arc_has_air_or_fields(motion)) {
        return false;
    }
    arc_air_model_of(motion, dimensions, model);
    return model->is_integrated;
}

// A medium and the room for its attractors, so it must not be copied.
typedef struct arc_local_medium {
    arc_medium forces;
    arc_attractor room[ARC_MAX_FIELDS];
} arc_local_medium;

// Returns `model->open`, or what it has made in `local`.
const arc_medium *arc_medium_at(const arc_air_model *model, dvec position, arc_local_medium *local);

double arc_time_scale_of_fields(const arc_air_model *model, dvec position);

// A surface of a field's volume near a point.
typedef struct arc_field_gap {
    double distance; // negative inside
    dvec normal;     // outwards
} arc_field_gap;

arc_field_gap arc_gap_to_field(const arc_field *field, dvec point);

#endif
