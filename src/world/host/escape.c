#include "world/host/escape.h"

enum escape_way {
    ESCAPE_OFF,
    ESCAPE_BACK,
    ESCAPE_ON,
    ESCAPE_WAYS
};

// Each round goes four times as far as the last.
#define ESCAPE_ROUNDS 4

// Out of the surfaces that it knows of, or else against the pull.
static dvec way_off_surfaces(const arc_host_planes *planes, dvec pull) {
    dvec sum = dv_zero();
    for (uint32_t i = 0; i < planes->count; i++) {
        sum = dv_add(sum, planes->items[i].normal);
    }
    return dv_unit_or(planes->count ? sum : dv_scale(pull, -1), dv_zero());
}

bool arc_try_next_escape(arc_host_escape *escape, const arc_host_planes *planes, dvec pull,
                         dvec way, double skin) {
    const double length = dv_length(way);
    const double first = arc_max(skin, length / 32);
    escape->shift = dv_zero();
    while (dv_is_zero(escape->shift) && escape->tries < ESCAPE_ROUNDS * ESCAPE_WAYS) {
        const double distance = first * (1u << 2 * (escape->tries / ESCAPE_WAYS));
        const uint32_t choice = escape->tries++ % ESCAPE_WAYS;
        escape->is_lift = choice == ESCAPE_OFF;
        if (choice == ESCAPE_OFF) {
            escape->shift = dv_scale(way_off_surfaces(planes, pull), distance);
        } else if (choice == ESCAPE_BACK || distance < length) {
            escape->shift = dv_scale(way, (choice == ESCAPE_BACK ? -distance : distance) / length);
        }
    }
    return !dv_is_zero(escape->shift);
}
