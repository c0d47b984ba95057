// What fly and trace share: the flags that describe one throw, and the report of its flight.
#ifndef CLI_THROW_H
#define CLI_THROW_H

#include "air_flags.h"
#include "flight.h"

typedef struct throw_call {
    arc_launch launch;
    arc_motion motion;
    air_call air;
    double time;
    float radius, restitution;
    arc_response response;
    arc_material material;   // of every collider, with ARC_RESPONSE_PENETRATE
    collider_list colliders; // each with its number, from 1, as its `user`
    bool with_z;
    output_options output;
} throw_call;

// clang-format off
#define THROW_FLAGS(call)                                                                          \
    {"--from", "V", read_vector, &(call).launch.position, FLAG_OPTIONAL, "default the origin"},    \
    {"--velocity", "V", read_vector, &(call).launch.velocity, FLAG_REQUIRED, "at launch"},         \
    {"--time", "T", read_amount, &(call).time, FLAG_REQUIRED, "seconds to fly"},                   \
    {"--radius", "R", read_float_amount, &(call).radius, FLAG_OPTIONAL,                            \
     "of the projectile; default 0"},                                                              \
    {"--bounce", "E", read_share, &(call).restitution, FLAG_OPTIONAL,                              \
     "restitution, 0 to 1; without it, the first hit stops it"},                                   \
    {"--ricochet", "DEG", read_ricochet, &(call).material.ricochet_angle, FLAG_OPTIONAL,           \
     "with --bounce: it bounces only within this angle of the surface"},                           \
    {"--resistance", "S,D", read_resistance, &(call).material, FLAG_OPTIONAL,                      \
     "strength and density: it penetrates the colliders, and slows"},                              \
    {"--collider", "SHAPE", read_collider, &(call).colliders, FLAG_REPEATS,                        \
     "any number of sphere:CENTRE:RADIUS, box:MIN:MAX,\n"                                          \
     "                        capsule:A:B:RADIUS and plane:POINT:NORMAL"},                         \
    MOTION_FLAGS((call).motion),                                                                   \
    AIR_FLAGS((call).air)
// clang-format on

// As flags_parse, for a table that holds THROW_FLAGS(*call). `call` starts zeroed.
bool parse_throw(flag_set *flags, const command *self, char **arguments, throw_call *call,
                 exit_status *status);

// Adds its colliders and their material to an empty scene.
arc_status furnish_scene(const throw_call *call, arc_scene *scene);

// Prints and draws a flight that ended with `status`.
exit_status report_throw(const command *self, const throw_call *call, const flight *record,
                         arc_status status);

#endif
