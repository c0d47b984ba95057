// A command lists its flags in a table, from which they are parsed and its help is printed.
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "command.h"
#include "values.h"

typedef enum flag_rule {
    FLAG_OPTIONAL,
    FLAG_REQUIRED,
    FLAG_REPEATS,
    FLAG_ONE_OF // exactly one of the flags so marked
} flag_rule;

typedef struct flag {
    const char *name;
    const char *placeholder;
    value_reader *read; // null for a switch, whose target is a bool
    void *target;
    flag_rule rule;
    const char *help;
} flag;

#define MAX_FLAGS 32

typedef struct flag_set {
    flag table[MAX_FLAGS]; // up to the first without a name
    bool given[MAX_FLAGS];
    bool saw_z; // some value needs a third dimension
} flag_set;

typedef struct output_options {
    bool json;
    const char *svg;
    arc_isa isa;
} output_options;

// Rows for the flags that several commands share.
// clang-format off
#define MOTION_FLAGS(motion)                                                                       \
    {"--gravity", "V", read_vector, &(motion).gravity, FLAG_OPTIONAL, "default 0,-9.81"},          \
    {"--drag", "C", read_float_amount, &(motion).drag, FLAG_OPTIONAL,                              \
     "linear drag, per second; default 0"},                                                        \
    {"--wind", "V", read_vector, &(motion).wind, FLAG_OPTIONAL, "felt through drag; default none"}

#define ENGINE_FLAGS(motion)                                                                       \
    {"--engine", "NAME", read_integrator, &(motion).integrator, FLAG_OPTIONAL,                     \
     "exact (default), physx, jolt, box2d-2, box2d-3, godot, rapier, bullet"},                     \
    {"--dt", "H", read_engine_step, &(motion).step, FLAG_OPTIONAL,                                 \
     "seconds in the engine's step; default 1/60"},                                                \
    {"--substeps", "N", read_substeps, &(motion).substeps, FLAG_OPTIONAL,                          \
     "of box2d-3 and rapier; default 4"}

#define OUTPUT_FLAGS(output)                                                                       \
    {"--json", "", NULL, &(output).json, FLAG_OPTIONAL, "print JSON in place of the table"},       \
    {"--svg", "FILE", read_path, (void *)&(output).svg, FLAG_OPTIONAL, "draw the result"},         \
    {"--isa", "NAME", read_isa, &(output).isa, FLAG_OPTIONAL, "force a kernel, such as scalar"}
// clang-format on

// Reads `arguments` into the flags' targets. False means that it has printed help or an error, and
// the command should end with `*status`.
bool flags_parse(flag_set *flags, const command *self, char **arguments, exit_status *status);

bool flag_was_given(const flag_set *flags, const char *name);

#endif
