#include "preview/query_air.h"

#include "flight/air/options.h"

static size_t size_of_own_table(const arc_air_model *air) {
    return air->table == ARC_DRAG_OWN ? air->open.table.count * sizeof(arc_drag_point) : 0;
}

size_t arc_size_of_query_air(const arc_air_model *air) {
    return size_of_own_table(air) + air->field_count * sizeof(arc_field);
}

void arc_store_query_air(const arc_air_model *air, arc_query *query) {
    char *to = (char *)(query + 1) - arc_size_of_query_air(air);
    for (uint32_t i = 0; i < air->field_count; i++, to += sizeof(arc_field)) {
        const arc_field field = arc_field_at(air->fields, i, air->dimensions);
        arc_copy_bytes(to, &field, sizeof field);
    }
    if (size_of_own_table(air)) {
        arc_copy_bytes(to, air->open.table.points, size_of_own_table(air));
    }
}

void arc_find_query_air(const arc_query *query, arc_air_model *air) {
    const char *end = (const char *)(query + 1);
    const arc_air stored = {.table = air->table,
                            .point_count = air->open.table.count,
                            .points = (const void *)(end - size_of_own_table(air))};
    air->fields = (const void *)(end - arc_size_of_query_air(air));
    air->open.table = arc_drag_rows_of(&stored);
}
