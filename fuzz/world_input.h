// Turns a fuzzer's bytes into the arguments of calls. Once they run out, all reads give 0.
#ifndef FUZZ_WORLD_INPUT_H
#define FUZZ_WORLD_INPUT_H

#include <stdbool.h>

#include "arcshot/arcshot.h"

typedef struct input {
    const uint8_t *bytes;
    size_t left;
    bool tame; // every number is then small and finite
} input;

// Call these in separate statements: C does not order arguments.
uint64_t take_bytes(input *in, size_t count);
uint32_t take_below(input *in, uint32_t limit); // up to 256

// Mostly within 8 of 0, and sometimes huge, tiny or any bits at all.
float take_number(input *in);
float take_size(input *in); // the same, but mostly 0 to 2
arc_vec3 take_vector(input *in);
arc_quat take_rotation(input *in, uint32_t dimensions);
double take_step(input *in);

// Each bit of `given` says whether one more field is read or keeps its default.
#define MAYBE(field, value) ((field) = (given >>= 1) & 1 ? (value) : (field))

// What a motion points to.
typedef struct air_parts {
    arc_air air;
    arc_drag_point points[2];
    arc_field fields[2];
} air_parts;

const arc_air *take_air(input *in, air_parts *parts);
uint32_t take_fields(input *in, air_parts *parts); // returns their count

// What a kind points to.
typedef struct kind_parts {
    arc_motion motion;
    arc_steering steering;
    air_parts air;
} kind_parts;

// `target` is a collider to home on or ignore.
arc_kind take_kind(input *in, arc_id target, kind_parts *parts);
arc_settings take_settings(input *in, arc_id target);
arc_collider take_collider(input *in, uint32_t dimensions, arc_id geometry);
arc_material take_material(input *in);
arc_area take_area(input *in);

#endif
