#include "mirror/queries.h"

#include "mirror/mirror.h"

static void prepare_for_box(gd_mirror *mirror, const gd_box *box) {
    if (!box) {
        return;
    }
    const size_t count = box->of->sort == GD_LIST ? box->count : 1;
    for (size_t field = 0; field < GD_MAX_MASKS && box->of->mask_offsets[field]; field++) {
        const char *masks = (const char *)box->data + box->of->mask_offsets[field];
        uint32_t last = 0; // a list's items mostly share one mask, and 0 asks for nothing
        for (size_t i = 0; i < count; i++) {
            const uint32_t mask = *(const uint32_t *)(masks + i * box->of->size);
            if (mask != last) {
                gd_sync_for_query(mirror, mask);
            }
            last = mask;
        }
    }
}

void gd_prepare_query(gd_mirror *mirror, const gd_call *call) {
    for (uint32_t i = 0; mirror && mirror->needs_interests && i < call->method->parameter_count;
         i++) {
        const gd_slot *slot = call->method->parameters[i];
        const GDExtensionObjectPtr *object = call->arguments[i];
        if (slot->is_query_mask) {
            gd_sync_for_query(mirror, (uint32_t)*(const int64_t *)call->arguments[i]);
        } else if (slot->of && object && *object) {
            prepare_for_box(mirror, gd_box_of(*object));
        }
    }
}
