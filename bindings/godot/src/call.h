// One call from a script: taking its arguments, and giving its result.
//
// A taker that meets bad input sets the call's status, and the method checks that once before it
// calls the library. A giver does nothing if the status says that there is no result.
#ifndef GD_CALL_H
#define GD_CALL_H

#include "box.h"

struct gd_call {
    const gd_method *method;
    gd_box *self;
    const void *const *arguments; // each points to a value of its slot's type
    void *result;                 // likewise, unless the result is an object
    gd_box *made;                 // that object
    GDExtensionObjectPtr node;    // or one that is a Node
    void *scratch;
    arc_status status;
    bool quiet;                  // true if the caller learns of the failure in another way
    const char *subject, *cause; // for the error: an argument's name, and words for the status
    const char *array;           // if the subject is a field of an item, such as a trigger; or null
    uint32_t item;               // that item's index
};

// In place of an argument's index: the object that was called.
#define GD_SELF (-1)

// A length that the next array sets. Once it is set, other arrays must match it.
#define GD_ANY_LENGTH UINT32_MAX

#define GD_FIRST_CAPACITY 64U

// Godot's two ways to call a method: with Variants, and with values of the declared types.
void gd_call_with_variants(void *method, GDExtensionClassInstancePtr self,
                           const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                           GDExtensionVariantPtr result, GDExtensionCallError *error);
void gd_call_with_values(void *method, GDExtensionClassInstancePtr self,
                         const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result);

// Writes an optional argument's default into `variant`.
void gd_default_of(const gd_slot *slot, gd_value *variant);

// Keeps the first failure. `index` is the argument to blame, and `cause` may be null.
void gd_fail(gd_call *call, int32_t index, arc_status status, const char *cause);

// Likewise, but blames something by its name.
void gd_fail_at(gd_call *call, const char *subject, arc_status status, const char *cause);

// True if the library has written its results, as it does for some requests with no answer.
bool gd_has_result(const gd_call *call);

// Raises the call's failure as an engine error now, with `cause`.
void gd_report(gd_call *call, const char *cause);

void gd_take(gd_call *call, int32_t index, gd_cell cell, void *value);
gd_box *gd_take_box(gd_call *call, int32_t index);
GDExtensionObjectPtr gd_take_node(gd_call *call, int32_t index);

// An object's struct or handle, or a list's items and their `length`. Null for a null object.
void *gd_take_data(gd_call *call, int32_t index, uint32_t *length);
const void *gd_take_packed(gd_call *call, int32_t index, uint32_t *length);

// A packed array that is changed in place. GDScript passes these by reference.
void *gd_take_writable(gd_call *call, int32_t index, uint32_t *length);

// Zeroed memory until the call ends or asks again.
void *gd_scratch(gd_call *call, uint32_t count, size_t size);

// True if the call should be made again, with `capacity` raised to `needed`.
bool gd_needs_room(gd_call *call, uint32_t *capacity, uint32_t needed);

void gd_give(gd_call *call, gd_cell cell, const void *value);
void gd_give_text(gd_call *call, const char *text);
void gd_give_node(gd_call *call, uint64_t instance_id); // null unless that is a node's
void gd_give_struct(gd_call *call, const void *value);
void gd_give_array(gd_call *call, const void *items, uint32_t count);

// Makes the result an object of its declared class. Null if that fails.
gd_box *gd_give_box(gd_call *call);

// Adds to a Dictionary result: a cell, a value of Godot's, or a packed array of that type.
void gd_give_entry(gd_call *call, const char *key, gd_cell cell, const void *value);
void gd_give_value(gd_call *call, const char *key, GDExtensionVariantType type, const void *value);
void gd_give_packed(gd_call *call, const char *key, GDExtensionVariantType type, const void *items,
                    uint32_t count);

#endif
