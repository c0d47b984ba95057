// chords.h compiles this for each instruction set. `axes` is always a constant, so 2D computes
// nothing for z. Only `step_along` reaches a result. The tests may err, but only towards a closer
// look.

#define chord_lanes ARC_LANED(chord_lanes)
typedef struct chord_lanes {
    vf middle[3], half[3];
} chord_lanes;

// The fields of arc_proxy, a row at a time.
#define proxy_lanes ARC_LANED(proxy_lanes)
typedef struct proxy_lanes {
    vf centre_radius[4], half_low[4], normal_high[4];
} proxy_lanes;

ARC_INLINE vf ARC_LANED(dot)(const vf *a, const vf *b, uint32_t axes) {
    const vf flat = vf_add(vf_mul(a[0], b[0]), vf_mul(a[1], b[1]));
    return axes == 3 ? vf_add(flat, vf_mul(a[2], b[2])) : flat;
}

ARC_INLINE vf ARC_LANED(sum_of_sizes)(const vf *v, uint32_t axes) {
    const vf flat = vf_add(vf_abs(v[0]), vf_abs(v[1]));
    return axes == 3 ? vf_add(flat, vf_abs(v[2])) : flat;
}

ARC_INLINE vf ARC_LANED(step_along)(const arc_pace *pace, vf velocity, uint32_t axis) {
    const vf step = vf_mul(velocity, vf_splat(pace->gain));
    return pace->forced[axis] ? vf_add(step, vf_splat(pace->shift[axis])) : step;
}

ARC_INLINE void ARC_LANED(set_chord)(chord_lanes *chord, uint32_t axis, vf start, vf step) {
    chord->half[axis] = vf_mul(step, vf_splat(0.5f));
    chord->middle[axis] = vf_add(start, chord->half[axis]);
}

// Fetches rows that hold a position and then a velocity, as 2 * `axes` columns of the eight.
ARC_INLINE void ARC_LANED(load_states)(const float *rows, const uint32_t *numbers, vf columns[8],
                                       uint32_t axes) {
    vf_load_rows(rows, ARC_STATE_FLOATS(axes), numbers, columns);
    if (axes == 3) {
        vf_load_rows(rows + 4, ARC_STATE_FLOATS(axes), numbers, columns + 4);
    }
}

ARC_INLINE vm ARC_LANED(within)(const vf *point, const arc_aabb *bounds, uint32_t axes) {
    vm inside = vf_at_most(vf_splat(bounds->min[0]), point[0]);
    ARC_EACH_AXIS (axis, axes) {
        inside =
            axis ? vm_and(inside, vf_at_most(vf_splat(bounds->min[axis]), point[axis])) : inside;
        inside = vm_and(inside, vf_at_most(point[axis], vf_splat(bounds->max[axis])));
    }
    return inside;
}

ARC_INLINE vi ARC_LANED(place_in_grid)(const arc_cells *cells, const vf *point, uint32_t axes) {
    vi place = vi_splat(0);
    ARC_EACH_AXIS (axis, axes) {
        const vf scaled = vf_mul(point[axis], vf_splat(cells->per_unit));
        const vi cell = vf_as_bits(vf_add(scaled, vf_splat(ARC_CELL_ROUNDER)));
        place = axis == 0 ? cell : vi_add(place, vi_mul(cell, vi_splat(cells->pitch[axis])));
    }
    return vi_and(place, vi_splat(cells->place_mask));
}

// A plane reaches further than its own margin allows for, so the pad covers the chord's rounding.
ARC_INLINE vf ARC_LANED(pad_of)(const arc_stride *stride, const chord_lanes *chord, uint32_t axes) {
    const vf for_length =
        vf_mul(ARC_LANED(sum_of_sizes)(chord->half, axes), vf_splat(2 * stride->pad_per_length));
    const vf for_rounding =
        vf_mul(ARC_LANED(sum_of_sizes)(chord->middle, axes), vf_splat((float)ARC_CULL_MARGIN / 2));
    return vf_add(vf_add(for_length, for_rounding), vf_splat(stride->pad));
}

ARC_INLINE vm ARC_LANED(nears_sphere)(const chord_lanes *chord, const proxy_lanes *proxy, vf pad,
                                      uint32_t axes) {
    const vf *half = chord->half;
    vf miss[3];
    ARC_EACH_AXIS (axis, axes) {
        miss[axis] = vf_sub(chord->middle[axis], proxy->centre_radius[axis]);
    }
    const vf half_square = vf_add(ARC_LANED(dot)(half, half, axes), vf_splat(1e-30f));
    const vf along = vf_div(ARC_LANED(dot)(miss, half, axes), half_square);
    const vf nearest = vf_min(vf_max(along, vf_splat(-1)), vf_splat(1));
    ARC_EACH_AXIS (axis, axes) {
        miss[axis] = vf_sub(miss[axis], vf_mul(half[axis], nearest));
    }
    const vf radius = vf_add(proxy->centre_radius[3], pad);
    return vf_at_most(ARC_LANED(dot)(miss, miss, axes), vf_mul(radius, radius));
}

// Narrows `span` to the s for which middle + half * s lies from `low` to `high`, given 1 / half. A
// zero times infinity only comes on the very edge of the margin, where either answer is right.
ARC_INLINE void ARC_LANED(clip_span)(vf span[2], vf middle, vf inverse, vf low, vf high) {
    const vf at_low = vf_mul(vf_sub(low, middle), inverse);
    const vf at_high = vf_mul(vf_sub(high, middle), inverse);
    span[0] = vf_max(vf_min(at_low, at_high), span[0]);
    span[1] = vf_min(vf_max(at_low, at_high), span[1]);
}

ARC_INLINE vf ARC_LANED(inverse)(vf a) { return vf_div(vf_splat(1), a); }

// Whether some point of each chord is within `pad` of both its proxy's slab and its box.
ARC_INLINE vm ARC_LANED(nears_slab_and_box)(const chord_lanes *chord, const proxy_lanes *proxy,
                                            vf pad, uint32_t axes) {
    vf span[2] = {vf_splat(-1), vf_splat(1)};
    vf middle[3];
    ARC_EACH_AXIS (axis, axes) {
        const vf size = vf_add(proxy->half_low[axis], pad);
        middle[axis] = vf_sub(chord->middle[axis], proxy->centre_radius[axis]);
        ARC_LANED(clip_span)(span, middle[axis], ARC_LANED(inverse)(chord->half[axis]),
                             vf_sub(vf_splat(0), size), size);
    }
    ARC_LANED(clip_span)(span, ARC_LANED(dot)(middle, proxy->normal_high, axes),
                         ARC_LANED(inverse)(ARC_LANED(dot)(chord->half, proxy->normal_high, axes)),
                         vf_sub(proxy->half_low[3], pad), vf_add(proxy->normal_high[3], pad));
    return vf_at_most(span[0], span[1]);
}
