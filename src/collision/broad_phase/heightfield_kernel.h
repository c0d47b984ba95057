// Finds the triangles of a level heightfield that segments may touch. pairs.c compiles this for
// each instruction set. Along x and z it measures in cells, from the field's corner.

#define field_lanes ARC_LANED(field_lanes)
typedef struct field_lanes {
    wide_segment segment;
    vf pad[3];
} field_lanes;

ARC_INLINE field_lanes ARC_LANED(enter_field)(const pair_finder *finder, const field_frame *field,
                                              const uint32_t *segments) {
    field_lanes lanes;
    lanes.segment = ARC_LANED(gather_segments)(finder, segments, 3);
    const vf pad = vf_add(lanes.segment.pad, vf_splat(field->margin));
    ARC_EACH_AXIS (axis, 3) {
        const vf scale = vf_splat(field->scale[axis]);
        lanes.segment.middle[axis] =
            vf_mul(vf_sub(lanes.segment.middle[axis], vf_splat(field->corner[axis])), scale);
        lanes.segment.half[axis] = vf_mul(lanes.segment.half[axis], scale);
        lanes.pad[axis] = vf_mul(pad, scale);
    }
    return lanes;
}

// The cell that holds a coordinate, kept within the field. On a border it is either of the two.
ARC_INLINE vf ARC_LANED(cell_holding)(vf coordinate, uint32_t cells) {
    const vf centred = vf_min(vf_max(vf_sub(coordinate, vf_splat(0.5f)), vf_splat(0)),
                              vf_splat((float)(cells - 1)));
    return vf_sub(vf_add(centred, vf_splat(ARC_CELL_ROUNDER)), vf_splat(ARC_CELL_ROUNDER));
}

ARC_INLINE vi ARC_LANED(whole_number)(vf a) {
    return vi_and(vf_as_bits(vf_add(a, vf_splat(ARC_CELL_ROUNDER))), vi_splat(0x3fffff));
}

ARC_INLINE void ARC_LANED(corners_at)(const field_frame *field, vf column, vf row,
                                      uint32_t *corners) {
    vi_store(corners, vi_add(ARC_LANED(whole_number)(column),
                             vi_mul(ARC_LANED(whole_number)(row), vi_splat(field->columns + 1))));
}

// The lanes whose segment, within `span`, comes near the plane that has `height` at the segment's
// middle and rises by `slopes` per cell.
ARC_INLINE uint32_t ARC_LANED(nears_slope)(const field_lanes *lanes, vf span[2], vf height,
                                           const vf slopes[2]) {
    const vf *half = lanes->segment.half;
    const vf rise = vf_add(vf_mul(slopes[0], half[0]), vf_mul(slopes[1], half[2]));
    const vf pad = vf_add(lanes->pad[1], vf_add(vf_mul(vf_abs(slopes[0]), lanes->pad[0]),
                                                vf_mul(vf_abs(slopes[1]), lanes->pad[2])));
    ARC_LANED(clip_span)(span, vf_sub(lanes->segment.middle[1], height),
                         ARC_LANED(inverse)(vf_sub(half[1], rise)), vf_sub(vf_splat(0), pad), pad);
    return vm_bits(vf_at_most(span[0], span[1]));
}

// Which of the segments from `i` on come near each of their cell's two triangles.
ARC_INLINE void ARC_LANED(test_cells)(const pair_finder *finder, const field_frame *field,
                                      const field_cells *cells, uint32_t i, uint32_t near[2]) {
    const field_lanes lanes = ARC_LANED(enter_field)(finder, field, &cells->segments[i]);
    const vf *half = lanes.segment.half;
    const vf one = vf_splat(1);
    const vf column = vi_as_float(vi_load(&cells->columns[i]));
    const vf row = vi_as_float(vi_load(&cells->rows[i]));
    uint32_t corners[ARC_LANES];
    vf front[4];
    vf back[4];
    ARC_LANED(corners_at)(field, column, row, corners);
    vf_load_rows(field->heights, 1, corners, front);
    vf_load_rows(field->heights + field->columns + 1, 1, corners, back);

    const vf u = vf_sub(lanes.segment.middle[0], column);
    const vf v = vf_sub(lanes.segment.middle[2], row);
    vf first[2] = {vf_splat(-1), one};
    ARC_LANED(clip_span)(first, u, ARC_LANED(inverse)(half[0]), vf_sub(vf_splat(0), lanes.pad[0]),
                         vf_add(one, lanes.pad[0]));
    ARC_LANED(clip_span)(first, v, ARC_LANED(inverse)(half[2]), vf_sub(vf_splat(0), lanes.pad[2]),
                         vf_add(one, lanes.pad[2]));
    vf second[2] = {first[0], first[1]};

    // The diagonal is where u + v is 1.
    const vf beyond = vf_sub(vf_add(u, v), one);
    const vf inverse = ARC_LANED(inverse)(vf_add(half[0], half[2]));
    const vf pad = vf_add(lanes.pad[0], lanes.pad[2]);
    const vf far = vf_add(pad, one);
    ARC_LANED(clip_span)(first, beyond, inverse, vf_sub(vf_splat(0), far), pad);
    ARC_LANED(clip_span)(second, beyond, inverse, vf_sub(vf_splat(0), pad), far);

    const vf from_front[2] = {vf_sub(front[1], front[0]), vf_sub(back[0], front[0])};
    const vf from_back[2] = {vf_sub(back[1], back[0]), vf_sub(back[1], front[1])};
    near[0] = ARC_LANED(nears_slope)(
        &lanes, first, vf_add(front[0], vf_add(vf_mul(from_front[0], u), vf_mul(from_front[1], v))),
        from_front);
    near[1] = ARC_LANED(nears_slope)(&lanes, second,
                                     vf_add(back[1], vf_add(vf_mul(from_back[0], vf_sub(u, one)),
                                                            vf_mul(from_back[1], vf_sub(v, one)))),
                                     from_back);
}

static void ARC_LANED(drain_cells)(pair_finder *finder, const field_frame *field,
                                   field_cells *cells) {
    const uint32_t count = cells->count;
    vi_store(&cells->segments[count], vi_splat(cells->segments[0]));
    vi_store(&cells->columns[count], vi_splat(0));
    vi_store(&cells->rows[count], vi_splat(0));

    // Each is twice its place in `cells`, or one more.
    uint32_t halves[2 * FIELD_ROOM + ARC_MAX_LANES];
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        const uint32_t members = arc_first_lanes(count - i, ARC_LANES);
        const vi twice = vi_shift_left(vi_add(vi_splat(i), vi_load(arc_lane_numbers)), 1);
        uint32_t near[2];
        ARC_LANED(test_cells)(finder, field, cells, i, near);
        found += vi_store_chosen(&halves[found], twice, near[0] & members);
        found += vi_store_chosen(&halves[found], vi_add(twice, vi_splat(1)), near[1] & members);
    }
    for (uint32_t n = 0; n < found; n++) {
        const uint32_t i = halves[n] / 2;
        const uint32_t cell = (uint32_t)arc_float_from_bits(cells->columns[i]) +
                              (uint32_t)arc_float_from_bits(cells->rows[i]) * field->columns;
        add_pair(finder, cells->segments[i], field->proxy, 2 * cell + halves[n] % 2);
    }
    cells->count = 0;
}

// The first and last cells under each segment's box, along x and z.
ARC_INLINE void ARC_LANED(cells_under)(const field_lanes *lanes, const field_frame *field,
                                       vf first[2], vf last[2]) {
    ARC_EACH_AXIS (way, 2) {
        const size_t axis = 2 * (size_t)way;
        const vf middle = lanes->segment.middle[axis];
        const vf spread = vf_add(vf_abs(lanes->segment.half[axis]), lanes->pad[axis]);
        const uint32_t cells = way ? field->rows : field->columns;
        first[way] = ARC_LANED(cell_holding)(vf_sub(middle, spread), cells);
        last[way] = ARC_LANED(cell_holding)(vf_add(middle, spread), cells);
    }
}

// The lanes whose segment stays over the ceiling under its midpoint.
ARC_INLINE uint32_t ARC_LANED(clears_ceiling)(const field_lanes *lanes, const field_frame *field) {
    const arc_ceiling_layout *layout = &field->layout;
    const vf *middle = lanes->segment.middle;
    const vf *half = lanes->segment.half;
    const vf per_cell = vf_splat(1 / (float)layout->side);
    const vf square[2] = {ARC_LANED(cell_holding)(vf_mul(middle[0], per_cell), layout->columns),
                          ARC_LANED(cell_holding)(vf_mul(middle[2], per_cell), layout->rows)};
    uint32_t numbers[ARC_LANES];
    vi_store(numbers,
             vi_add(ARC_LANED(whole_number)(square[0]),
                    vi_mul(ARC_LANED(whole_number)(square[1]), vi_splat(layout->columns))));
    vf ceiling[4];
    vf_load_rows((const float *)(field->ceilings + field->proxy->part), 4, numbers, ceiling);

    vf ground = vf_add(ceiling[0], lanes->pad[1]);
    vf climb = half[1];
    vf spread = vf_splat(0);
    ARC_EACH_AXIS (way, 2) {
        const size_t axis = 2 * (size_t)way;
        const vf slope = ceiling[1 + way];
        const vf offset = vf_mul_add(square[way], vf_splat(-(float)layout->side), middle[axis]);
        ground = vf_mul_add(slope, offset, ground);
        ground =
            vf_mul_add(vf_abs(slope), vf_add(lanes->pad[axis], vf_splat(SLOPE_MARGIN)), ground);
        climb = vf_sub(climb, vf_mul(slope, half[axis]));
        spread = vf_max(spread, vf_add(vf_abs(half[axis]), lanes->pad[axis]));
    }
    return vm_bits(vm_and(vf_less(spread, vf_splat((float)layout->border)),
                          vf_less(ground, vf_sub(middle[1], vf_abs(climb)))));
}

// Drops the segments that plainly pass over the ground, and returns how many are left.
static uint32_t ARC_LANED(drop_clear_segments)(pair_finder *finder, const field_frame *field,
                                               uint32_t *segments, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        const field_lanes lanes = ARC_LANED(enter_field)(finder, field, &segments[i]);
        const uint32_t members =
            arc_first_lanes(count - i, ARC_LANES) & ~ARC_LANED(clears_ceiling)(&lanes, field);
        kept += vi_store_chosen(&segments[kept], vi_load(&segments[i]), members);
    }
    vi_store(&segments[kept], vi_splat(segments[0]));
    return kept;
}

// Pairs each segment with every cell under its segment's box, and tests those.
static void ARC_LANED(pair_with_field)(pair_finder *finder, const field_frame *field,
                                       uint32_t *segments, uint32_t count) {
    field_cells cells;
    cells.count = 0;
    ARC_LANED(expect_gathers)(finder, 3 * count);
    vi_store(&segments[count], vi_splat(segments[0]));
    if (!ARC_SMALL_MODULE && field->layout.rows) {
        count = ARC_LANED(drop_clear_segments)(finder, field, segments, count);
    }
    for (uint32_t i = 0; i < count; i += ARC_LANES) {
        const field_lanes lanes = ARC_LANED(enter_field)(finder, field, &segments[i]);
        vf first[2];
        vf last[2];
        ARC_LANED(cells_under)(&lanes, field, first, last);
        const vf one = vf_splat(1);
        const vf area =
            vf_mul(vf_add(vf_sub(last[0], first[0]), one), vf_add(vf_sub(last[1], first[1]), one));
        uint32_t members = arc_first_lanes(count - i, ARC_LANES);
        const uint32_t long_ones = members & vm_bits(vf_less(vf_splat(MOST_FIELD_CELLS), area));
        for (uint32_t bits = long_ones; bits; bits &= bits - 1) {
            pair_with_geometry(finder, segments[i + arc_lowest_bit(bits)], field->proxy);
        }
        members &= ~long_ones;
        vf column = first[0];
        vf row = first[1];
        for (; members; members &= vm_bits(vf_at_most(row, last[1]))) {
            if (cells.count + ARC_LANES > FIELD_ROOM) {
                ARC_LANED(drain_cells)(finder, field, &cells);
            }
            vi_store_chosen(&cells.segments[cells.count], vi_load(&segments[i]), members);
            vi_store_chosen(&cells.columns[cells.count], vf_as_bits(column), members);
            cells.count += vi_store_chosen(&cells.rows[cells.count], vf_as_bits(row), members);
            const vm same_row = vf_less(column, last[0]);
            column = vf_select(same_row, vf_add(column, one), first[0]);
            row = vf_select(same_row, row, vf_add(row, one));
        }
    }
    ARC_LANED(drain_cells)(finder, field, &cells);
}

#undef field_lanes
