// How the generated tables describe the classes. bindings/generate/src/godot writes them.
#ifndef GD_TABLES_H
#define GD_TABLES_H

#include "arcshot/arcshot.h"
#include "gdextension_interface.h"

#include <stdbool.h>

typedef struct gd_call gd_call;
typedef struct gd_class gd_class;

// The C types that GDScript holds by value. GD_VEC2 is the x and y of an arc_vec3, and GD_BOOL is
// a uint32_t of 0 or 1.
typedef enum gd_cell {
    GD_BOOL,
    GD_U8,
    GD_I32,
    GD_U32,
    GD_I64,
    GD_F32,
    GD_F64,
    GD_VEC2,
    GD_VEC3,
    GD_QUAT,
    GD_SPRING_VALUE
} gd_cell;

typedef enum gd_form {
    GD_SINGLE,    // one cell
    GD_FIXED,     // `length` cells
    GD_COLUMN,    // one cell in each item of a list
    GD_COUNTED,   // a pointer to cells, with a field that counts groups of `length`
    GD_GRID,      // a pointer to a geometry's columns * rows cells
    GD_STRING,    // a pointer to text
    GD_TEXT,      // text in the struct itself
    GD_EMBEDDED,  // another struct
    GD_REFERENCE, // a pointer to another option struct
    GD_RESOURCES, // a pointer to at most `length` option structs, with a field that counts them
    GD_NODE,      // an id that is a node's instance id
    GD_LIMITLESS  // whether a number is `endless`
} gd_form;

typedef struct gd_field {
    gd_form form;
    gd_cell cell;
    uint32_t offset, length, count_offset;
    uint32_t held;                 // where the box keeps what a pointer points to
    const gd_class *item;          // of GD_RESOURCES
    void (*after_set)(void *data); // or null
    double endless;                // the value that stands for no limit, or for nothing; or 0
    double finite;                 // what it gets in place of that
    bool writable;
    bool view; // or a copy, which is neither saved nor shown
} gd_field;

// Godot's PropertyHint.
typedef enum gd_hint {
    GD_HINT_NONE = 0,
    GD_HINT_RANGE = 1,
    GD_HINT_ENUM = 2,
    GD_HINT_FLAGS = 6,
    GD_HINT_2D_LAYERS = 8,
    GD_HINT_LAYERS = 11,
    GD_HINT_RESOURCE = 17,
    GD_HINT_ARRAY = 31
} gd_hint;

// What an id may stand for, if it is a node's instance id.
typedef enum gd_naming {
    GD_NAMES_NOTHING,
    GD_NAMES_SHOOTER,
    GD_NAMES_TARGET
} gd_naming;

// An argument, a result or a property.
typedef struct gd_slot {
    const char *name;
    const gd_class *of; // an object's class; null for a Node
    const char *enumeration;
    const char *hint_text;
    int64_t fallback; // an optional number's default; other types default to their zero
    GDExtensionVariantType type;
    gd_hint hint;
    gd_naming names;
    bool optional;
    bool is_query_mask;
    bool is_status; // a result that is the status of the call
} gd_slot;

#define GD_MAX_PARAMETERS 8

typedef struct gd_method {
    const gd_class *owner;
    const char *name;
    void (*run)(gd_call *call);
    const gd_slot *result;
    const gd_slot *const *parameters;
    const gd_field *field; // of a getter or a setter
    const char *numbers;   // the arguments to name if a number is outside its range; or null
    uint32_t parameter_count;
    arc_status quiet; // a status that answers a fair question, and so is no engine error
    bool is_static;
    bool sets_status; // true if it calls the library
} gd_method;

typedef enum gd_sort {
    GD_STATIC,  // has no instances
    GD_OPTIONS, // an option struct, as a Resource
    GD_DATA,    // any other struct that scripts may fill
    GD_STATE,   // a struct that only calls may make or change
    GD_LIST,    // an array of structs
    GD_HANDLE   // a world, a scene, a pattern or the like
} gd_sort;

#define GD_MAX_MASKS 2

struct gd_class {
    const char *name, *base, *help;
    gd_sort sort;
    uint32_t size;                         // of the struct
    uint32_t ignore_offset, target_offset; // of its ids that may name nodes; or 0
    uint32_t mask_offsets[GD_MAX_MASKS];   // of the layer masks of a query; or 0
    void (*fill)(void *data);
    const char *(*bad_field)(const void *data); // of an option struct
    void (*destroy)(void *data);
    uint32_t number; // in gd_classes
    const gd_method *methods;
    uint32_t method_count;
};

typedef struct gd_constant {
    const char *enumeration, *name;
    int64_t value;
} gd_constant;

extern const gd_class *const gd_classes[];
extern const uint32_t gd_class_count;
extern const gd_constant gd_constants[];
extern const uint32_t gd_constant_count;

extern const gd_class gd_class_Arc, gd_class_ArcChildList, gd_class_ArcEventList,
    gd_class_ArcGeometry, gd_class_ArcKind;

#endif
