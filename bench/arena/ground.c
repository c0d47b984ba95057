// Rolling ground across an arena's floor, as points and the triangles that a heightfield has.
#include <math.h>

#include "arena/arena.h"

float arena_ground_height(float x, float z) {
    return 5 + 3 * sinf(0.11f * x) * cosf(0.13f * z) + sinf(0.5f * x + 0.3f * z) +
           0.3f * sinf(1.7f * x) * sinf(1.3f * z);
}

void arena_lay_ground(arena *field, float (*height)(float x, float z)) {
    const uint32_t cells = field->ground_cells;
    const uint32_t side = cells + 1;
    field->ground_point_count = side * side;
    field->ground_triangle_count = 2 * cells * cells;
    field->ground_points = allocate_zeroed(field->ground_point_count, sizeof(arc_vec3));
    field->ground_indices = allocate_zeroed(field->ground_triangle_count, 3 * sizeof(uint32_t));
    uint32_t *indices = field->ground_indices;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const uint32_t point = column + row * side;
            const float x = (float)column * (field->size.x / (float)cells);
            const float z = (float)row * (field->size.z / (float)cells);
            field->ground_points[point] = (arc_vec3){x, height(x, z), z};

            // Anticlockwise from above.
            const uint32_t corners[6] = {0, side, 1, side + 1, 1, side};
            for (int i = 0; i < 6 && row + 1 < side && column + 1 < side; i++) {
                *indices++ = point + corners[i];
            }
        }
    }
}
