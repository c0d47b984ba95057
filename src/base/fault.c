#include "base/fault.h"

#include "base/float_mode.h"
#include "base/linked_options.h"

arc_fault arc_find_fault(const void *options, const void *defaults, size_t pointers,
                         arc_fault_finder *find) {
    union {
        arc_kind largest;
        uint64_t room[32]; // for any option struct
    } copy;
    if (!options) {
        return ARC_NO_FAULT;
    }
    ARC_TRY_FIELD(
        size, arc_linked_options_read(&copy, options, defaults, pointers ? pointers : sizeof copy));
    const arc_float_mode host_mode = arc_float_mode_enter();
    const arc_fault fault = find(&copy);
    arc_float_mode_leave(host_mode);
    return fault;
}
