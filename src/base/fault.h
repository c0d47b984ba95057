// Checks of an option struct that say which field is refused. A struct's one function of this sort
// serves both the calls that take it and its call in arcshot/bad_field.h.
#ifndef ARC_BASE_FAULT_H
#define ARC_BASE_FAULT_H

#include "arcshot/bad_field.h"
#include "base/check.h"

typedef struct arc_fault {
    arc_status status;
    const char *field;
} arc_fault;

#define ARC_NO_FAULT ((arc_fault){ARC_OK, ""})

// These return from the enclosing function: with a fault that `call` finds; with the field `name`
// if `check` fails; and with that field and `status` unless `condition` holds.
#define ARC_TRY_FIELDS(call)                                                                       \
    do {                                                                                           \
        const arc_fault tried_fault = (call);                                                      \
        if (tried_fault.status != ARC_OK) {                                                        \
            return tried_fault;                                                                    \
        }                                                                                          \
    } while (0)
#define ARC_TRY_FIELD(name, check) ARC_TRY_FIELDS(((arc_fault){(check), #name}))
#define ARC_REQUIRE_FIELD(name, condition, status)                                                 \
    ARC_TRY_FIELD(name, (condition) ? ARC_OK : (status))

// For a struct that another points to, from what its public call says.
ARC_INLINE arc_fault arc_fault_in(const char *field) {
    return (arc_fault){*field ? ARC_OUT_OF_RANGE : ARC_OK, field};
}

// Takes an option struct at its full size.
typedef arc_fault arc_fault_finder(const void *options);

// Runs `find` on the caller's struct, which may be null or an older and shorter one. `pointers` is
// the offset of its first pointer, or 0 if it has none.
arc_fault arc_find_fault(const void *options, const void *defaults, size_t pointers,
                         arc_fault_finder *find);

#endif
