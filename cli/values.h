// Readers for the values of flags. Each stores what `text` says at the target, whose type is given
// here, and returns null; or it returns what is wrong with the text.
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include <stdbool.h>

#include "arcshot/arcshot.h"
#include "list.h"

typedef LIST_OF(arc_collider) collider_list;

typedef struct bullet_rating {
    arc_drag_table table;
    float coefficient; // ballistic
} bullet_rating;

typedef struct reading {
    const char *text;
    void *target;
    bool saw_z; // set by a vector of three components, or a spin that leaves the plane
} reading;

typedef const char *value_reader(reading *value);

value_reader read_path;         // const char *
value_reader read_amount;       // double, not negative
value_reader read_step;         // double, above 0
value_reader read_elevation;    // double, in radians, from degrees
value_reader read_float_amount; // float, not negative
value_reader read_share;        // float, 0 to 1
value_reader read_ricochet;     // float, in radians, from degrees
value_reader read_resistance;   // the strength and the density of an arc_material
value_reader read_vector;       // arc_vec3
value_reader read_spin;         // arc_vec3
value_reader read_bullet;       // bullet_rating
value_reader read_ball;         // arc_ball
value_reader read_collider;     // adds to a collider_list
value_reader read_isa;          // arc_isa
value_reader read_integrator;   // arc_integrator
value_reader read_engine_step;  // double
value_reader read_substeps;     // uint32_t

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

#endif
