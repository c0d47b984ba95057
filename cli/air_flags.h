// The flags that give a motion real air, which aim, fly and trace share.
#ifndef CLI_AIR_FLAGS_H
#define CLI_AIR_FLAGS_H

#include "flags.h"

typedef struct air_call {
    arc_air air; // the flags' own numbers, until link_air adds the presets'
    bullet_rating bullet;
    float density;
    arc_ball ball;
} air_call;

// clang-format off
#define AIR_FLAGS(call)                                                                            \
    {"--air-drag", "K", read_float_amount, &(call).air.air_drag, FLAG_OPTIONAL,                    \
     "quadratic drag, in 1 / length; default 0"},                                                  \
    {"--bullet", "TABLE:BC", read_bullet, &(call).bullet, FLAG_OPTIONAL,                           \
     "g1 or g7 and a ballistic coefficient, in metres and seconds"},                               \
    {"--density", "R", read_float_amount, &(call).density, FLAG_OPTIONAL,                          \
     "with --bullet: of the air; default 1, the standard"},                                        \
    {"--ball", "NAME", read_ball, &(call).ball, FLAG_OPTIONAL,                                     \
     "a preset: golf, baseball, football or tennis"},                                              \
    {"--spin", "V", read_spin, &(call).air.spin, FLAG_OPTIONAL,                                    \
     "radians a second about each axis; default none"},                                            \
    {"--lift", "L", read_float_amount, &(call).air.lift, FLAG_OPTIONAL,                            \
     "spin adds L (spin x airspeed); default 0"},                                                  \
    {"--saturation", "X", read_float_amount, &(call).air.saturation, FLAG_OPTIONAL,                \
     "divides the lift by 1 + X times the spin ratio; default 0"},                                 \
    {"--spin-drag", "K", read_float_amount, &(call).air.spin_drag, FLAG_OPTIONAL,                  \
     "more quadratic drag, times the spin ratio; default 0"},                                      \
    {"--spin-decay", "D", read_float_amount, &(call).air.spin_decay, FLAG_OPTIONAL,                \
     "of the spin, per second; default 0"}
// clang-format on

// After flags_parse, for a table that holds AIR_FLAGS(*call) and a --radius, whose value is
// `radius`. `call` starts zeroed. If any of them was given, points `motion` at the call's air.
// False, with a complaint, if they do not fit together.
bool link_air(const flag_set *flags, const command *self, air_call *call, float radius,
              arc_motion *motion);

#endif
