#include "collision/broad_phase/ceilings.h"

#define WIDEST_BORDER 32

arc_ceiling_layout arc_lay_out_ceilings(const arc_stored_geometry *field, double travel) {
    const double cells = travel / arc_min(field->cell_width, field->cell_depth);
    if (cells <= 1) {
        return (arc_ceiling_layout){0};
    }
    const uint32_t border = (uint32_t)arc_min(cells + 1, WIDEST_BORDER);
    const uint32_t side = 2 * border;
    return (arc_ceiling_layout){side, border, (field->columns + side - 1) / side,
                                (field->rows + side - 1) / side};
}

// The corners that a ceiling covers along one axis, counted from its square's first.
typedef struct corner_span {
    int32_t first, last;
} corner_span;

static corner_span span_of_ceiling(const arc_ceiling_layout *layout, uint32_t corner,
                                   uint32_t cells) {
    const uint32_t ahead = layout->side + layout->border;
    return (corner_span){-(int32_t)(corner < layout->border ? corner : layout->border),
                         (int32_t)(cells - corner < ahead ? cells - corner : ahead)};
}

// The four outer corners give its slope, and it is raised until no corner is above it.
static arc_ceiling fit_ceiling(const float *heights, ptrdiff_t pitch, corner_span x,
                               corner_span z) {
    const float *front = heights + z.first * pitch;
    const float *back = heights + z.last * pitch;
    const float rising = back[x.last] - front[x.first];
    const float falling = front[x.last] - back[x.first];
    arc_ceiling ceiling = {.height = -FLT_MAX,
                           .slopes = {(rising + falling) / (float)(2 * (x.last - x.first)),
                                      (rising - falling) / (float)(2 * (z.last - z.first))}};
    for (int32_t row = z.first; row <= z.last; row++) {
        for (int32_t column = x.first; column <= x.last; column++) {
            const float height =
                heights[row * pitch + column] -
                (ceiling.slopes[0] * (float)column + ceiling.slopes[1] * (float)row);
            ceiling.height = height > ceiling.height ? height : ceiling.height;
        }
    }
    return ceiling;
}

void arc_fit_ceilings(const arc_stored_geometry *field, const arc_ceiling_layout *layout,
                      uint32_t row, arc_ceiling *ceilings) {
    const ptrdiff_t pitch = (ptrdiff_t)field->columns + 1;
    const uint32_t z = row * layout->side;
    for (uint32_t column = 0; column < layout->columns; column++) {
        const uint32_t x = column * layout->side;
        ceilings[column] = fit_ceiling(field->heights + (ptrdiff_t)z * pitch + x, pitch,
                                       span_of_ceiling(layout, x, field->columns),
                                       span_of_ceiling(layout, z, field->rows));
    }
}
