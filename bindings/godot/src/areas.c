// Finding and clearing in many areas at once.
#include "call.h"
#include "methods.h"

typedef struct area_request {
    arc_world *world;
    const arc_area *area;
    const arc_vec3 *centres;
    const float *radii; // or null
    uint32_t count;
} area_request;

static area_request take_area_request(gd_call *call) {
    area_request request = {.count = GD_ANY_LENGTH};
    uint32_t radius_count = GD_ANY_LENGTH;
    request.world = gd_take_data(call, GD_SELF, NULL);
    request.area = gd_take_data(call, 0, NULL);
    request.centres = gd_take_packed(call, 1, &request.count);
    gd_take_packed(call, 2, &radius_count);
    request.radii = radius_count ? gd_take_packed(call, 2, &request.count) : NULL;
    return request;
}

void gd_world_find_batch(gd_call *call) {
    const area_request request = take_area_request(call);
    uint32_t capacity = GD_FIRST_CAPACITY + 4 * request.count;
    uint64_t found = 0;
    arc_id *ids = NULL;
    uint32_t *counts = NULL;
    do {
        ids = gd_scratch(call, capacity + request.count, sizeof *ids);
        if (!ids) {
            return;
        }
        counts = (uint32_t *)(ids + capacity);
        call->status = arc_world_find_batch(request.world, request.area, request.centres,
                                            request.radii, request.count, ids, capacity, counts);
        found = 0;
        for (uint32_t i = 0; i < request.count; i++) {
            found += counts[i];
        }
    } while (gd_needs_room(call, &capacity, found < GD_MAX_ITEMS ? (uint32_t)found : GD_MAX_ITEMS));
    if (call->status == ARC_OK) {
        gd_give_packed(call, "ids", GD_TYPE(PACKED_INT64_ARRAY), ids, (uint32_t)found);
        gd_give_packed(call, "counts", GD_TYPE(PACKED_INT32_ARRAY), counts, request.count);
    }
}

void gd_world_clear_batch(gd_call *call) {
    const area_request request = take_area_request(call);
    uint32_t *counts = gd_scratch(call, request.count, sizeof *counts);
    if (call->status == ARC_OK) {
        call->status = arc_world_clear_batch(request.world, request.area, request.centres,
                                             request.radii, request.count, counts);
    }
    gd_give_array(call, counts, request.count);
}
