// culling.h compiles this for each instruction set. `axes` is always a constant, so 2D computes
// nothing for z. No result depends on these tests, which may err, but only towards a closer look.

// The points within `pad` of middle + half * s, for s from -1 to 1.
#define wide_segment ARC_LANED(wide_segment)
typedef struct wide_segment {
    vf middle[3], half[3], pad;
} wide_segment;

// The fields of arc_proxy, a row at a time.
#define wide_proxy ARC_LANED(wide_proxy)
typedef struct wide_proxy {
    vf centre_radius[4], half_low[4], normal_high[4];
} wide_proxy;

// A dot product whose last bit may differ between instruction sets.
ARC_INLINE vf ARC_LANED(rough_dot)(const vf *a, const vf *b, uint32_t axes) {
    const vf flat = vf_mul_add(a[1], b[1], vf_mul(a[0], b[0]));
    return axes == 3 ? vf_mul_add(a[2], b[2], flat) : flat;
}

ARC_INLINE vm ARC_LANED(within)(const vf *point, const arc_aabb *box, uint32_t axes) {
    vm inside = vf_at_most(vf_splat(box->min[0]), point[0]);
    ARC_EACH_AXIS (axis, axes) {
        inside = axis ? vm_and(inside, vf_at_most(vf_splat(box->min[axis]), point[axis])) : inside;
        inside = vm_and(inside, vf_at_most(point[axis], vf_splat(box->max[axis])));
    }
    return inside;
}

// arc_bucket_of, for a point.
ARC_INLINE vi ARC_LANED(bucket_at)(const arc_cells *cells, const vf *point, uint32_t axes) {
    vi bucket = vi_splat(0);
    ARC_EACH_AXIS (axis, axes) {
        const vi cell = vf_as_bits(
            vf_mul_add(point[axis], vf_splat(cells->per_unit), vf_splat(ARC_CELL_ROUNDER)));
        bucket = axis == 0 ? cell : vi_add(bucket, vi_mul(cell, vi_splat(cells->pitch[axis])));
    }
    return vi_and(bucket, vi_splat(cells->bucket_mask));
}

// The bits of a bitset at the lanes' `indices`.
ARC_INLINE uint32_t ARC_LANED(bits_at)(const uint32_t *words, const uint32_t *indices) {
    uint32_t bits = 0;
    ARC_UNROLLED for (uint32_t lane = 0; lane < ARC_LANES; lane++) {
        bits |= (words[indices[lane] / 32] >> indices[lane] % 32 & 1) << lane;
    }
    return bits;
}

// The lanes whose segment stays out of the sphere. With m from its centre to the middle, h the half
// and t = min(|m . h|, h^2), the least distance d has d^2 h^2 = m^2 h^2 - t (2 |m . h| - t). That
// needs no division, and m^2 is made a little smaller to allow for the cancellation.
ARC_INLINE vm ARC_LANED(misses_sphere)(const wide_segment *segment, const vf *centre_radius,
                                       uint32_t axes) {
    const vf *half = segment->half;
    vf offset[3];
    ARC_EACH_AXIS (axis, axes) {
        offset[axis] = vf_sub(segment->middle[axis], centre_radius[axis]);
    }
    const vf half_square = vf_add(ARC_LANED(rough_dot)(half, half, axes), vf_splat(1e-30f));
    const vf along = vf_abs(ARC_LANED(rough_dot)(offset, half, axes));
    const vf nearest = vf_min(along, half_square);
    const vf radius = vf_add(centre_radius[3], segment->pad);
    const vf excess = vf_sub(
        vf_mul(ARC_LANED(rough_dot)(offset, offset, axes), vf_splat((float)(1 - ARC_CULL_MARGIN))),
        vf_mul(radius, radius));
    return vf_less(vf_mul(nearest, vf_sub(vf_add(along, along), nearest)),
                   vf_mul(excess, half_square));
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

// Narrows `span` to where the segment is within its pad of both the proxy's box and its slab.
ARC_INLINE void ARC_LANED(clip_to_box_and_slab)(const wide_segment *segment,
                                                const wide_proxy *proxy, uint32_t axes,
                                                vf span[2]) {
    const vf pad = segment->pad;
    vf middle[3];
    ARC_EACH_AXIS (axis, axes) {
        const vf size = vf_add(proxy->half_low[axis], pad);
        middle[axis] = vf_sub(segment->middle[axis], proxy->centre_radius[axis]);
        ARC_LANED(clip_span)(span, middle[axis], ARC_LANED(inverse)(segment->half[axis]),
                             vf_sub(vf_splat(0), size), size);
    }
    ARC_LANED(clip_span)(
        span, ARC_LANED(rough_dot)(middle, proxy->normal_high, axes),
        ARC_LANED(inverse)(ARC_LANED(rough_dot)(segment->half, proxy->normal_high, axes)),
        vf_sub(proxy->half_low[3], pad), vf_add(proxy->normal_high[3], pad));
}

// A plane reaches further than its own margin allows for, so the pad must cover the rounding of the
// segment's coordinates.
ARC_INLINE void ARC_LANED(pad_for_unbounded)(wide_segment *segment, uint32_t axes) {
    segment->pad = vf_add(segment->pad, vf_mul(ARC_LANED(norm1)(segment->middle, axes),
                                               vf_splat((float)ARC_CULL_MARGIN)));
}

// A quicker and looser test against one proxy: the segment's ends against the slab, and its own box
// against the proxy's.
ARC_INLINE uint32_t ARC_LANED(nears_proxy)(const wide_segment *segment, const arc_proxy *proxy,
                                           uint32_t axes) {
    vf middle[3];
    vf normal[3];
    ARC_EACH_AXIS (axis, axes) {
        middle[axis] = vf_sub(segment->middle[axis], vf_splat(proxy->centre[axis]));
        normal[axis] = vf_splat(proxy->normal[axis]);
    }
    const vf height = ARC_LANED(rough_dot)(middle, normal, axes);
    const vf spread =
        vf_add(vf_abs(ARC_LANED(rough_dot)(segment->half, normal, axes)), segment->pad);
    vm close = vf_at_most(vf_sub(height, spread), vf_splat(proxy->high));
    if (!vm_bits(close)) {
        return 0;
    }
    close = vm_and(close, vf_at_most(vf_splat(proxy->low), vf_add(height, spread)));
    ARC_EACH_AXIS (axis, axes) {
        const vf span =
            vf_add(vf_abs(segment->half[axis]), vf_add(vf_splat(proxy->half[axis]), segment->pad));
        close = vm_and(close, vf_at_most(vf_abs(middle[axis]), span));
    }
    return vm_bits(close);
}
