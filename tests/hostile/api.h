// Every public function and struct, as data. The tables are in api_tables.c.
#ifndef TESTS_HOSTILE_API_H
#define TESTS_HOSTILE_API_H

#include <stdbool.h>

#include "arcshot/arcshot.h"

typedef enum type_sort {
    OPAQUE, // void, char, an allocator, or an object that the library owns
    REAL,
    WHOLE,
    STRUCTURE
} type_sort;

// A field or a parameter. A list of them ends at a null name.
typedef struct variable {
    const char *name;
    const char *declared; // the type as written, such as arc_isa
    const struct api_type *type;
    int stars;
    bool constant;
    size_t offset, size; // the size is that of a whole array
} variable;

typedef struct api_type {
    const char *name;
    type_sort sort;
    size_t size;
    const variable *fields;
} api_type;

typedef struct api_function {
    const char *name;
    arc_status (*call)(void **arguments); // takes the address of each
    const variable *parameters;
    bool has_status; // if not, `call` gives ARC_OK
} api_function;

// These end at a null, and at a null name.
extern const api_type *const api_structs[];
extern const api_function api_functions[];

#endif
