// base/vector.h's vectors, one in each lane of doubles. Each function rounds as its namesake there
// does. vectors.h compiles this for each instruction set.

#define wvec ARC_LANED(wvec)
#define wv_abs ARC_LANED(wv_abs)
#define wv_add ARC_LANED(wv_add)
#define wv_add_scaled ARC_LANED(wv_add_scaled)
#define wv_cross ARC_LANED(wv_cross)
#define wv_divide ARC_LANED(wv_divide)
#define wv_dot ARC_LANED(wv_dot)
#define wv_largest ARC_LANED(wv_largest)
#define wv_load ARC_LANED(wv_load)
#define wv_max ARC_LANED(wv_max)
#define wv_min ARC_LANED(wv_min)
#define wv_rotate ARC_LANED(wv_rotate)
#define wv_scale ARC_LANED(wv_scale)
#define wv_select ARC_LANED(wv_select)
#define wv_splat ARC_LANED(wv_splat)
#define wv_store ARC_LANED(wv_store)
#define wv_sub ARC_LANED(wv_sub)
#define vd_negate ARC_LANED(vd_negate)

// `axes` is always a constant. With 2, nothing reads z, so the compiler drops all work on it.
typedef struct wvec {
    vd x, y, z;
    uint32_t axes;
} wvec;

ARC_INLINE vd vd_negate(vd a) { return vd_mul(a, vd_splat(-1)); }

ARC_INLINE wvec wv_splat(dvec v, uint32_t axes) {
    return (wvec){vd_splat(v.x), vd_splat(v.y), vd_splat(v.z), axes};
}

// From three columns, `next` numbers apart.
ARC_INLINE wvec wv_load(const double *x, size_t next, uint32_t axes) {
    return (wvec){vd_load(x), vd_load(x + next), axes == 3 ? vd_load(x + 2 * next) : vd_splat(0),
                  axes};
}

ARC_INLINE void wv_store(double *x, size_t next, wvec v) {
    vd_store(x, v.x);
    vd_store(x + next, v.y);
    vd_store(x + 2 * next, v.axes == 3 ? v.z : vd_splat(0));
}

ARC_INLINE wvec wv_add(wvec a, wvec b) {
    return (wvec){vd_add(a.x, b.x), vd_add(a.y, b.y), vd_add(a.z, b.z), a.axes};
}

ARC_INLINE wvec wv_sub(wvec a, wvec b) {
    return (wvec){vd_sub(a.x, b.x), vd_sub(a.y, b.y), vd_sub(a.z, b.z), a.axes};
}

ARC_INLINE wvec wv_min(wvec a, wvec b) {
    return (wvec){vd_min(a.x, b.x), vd_min(a.y, b.y), vd_min(a.z, b.z), a.axes};
}

ARC_INLINE wvec wv_max(wvec a, wvec b) {
    return (wvec){vd_max(a.x, b.x), vd_max(a.y, b.y), vd_max(a.z, b.z), a.axes};
}

ARC_INLINE wvec wv_scale(wvec v, vd s) {
    return (wvec){vd_mul(v.x, s), vd_mul(v.y, s), vd_mul(v.z, s), v.axes};
}

ARC_INLINE wvec wv_add_scaled(wvec a, wvec b, vd s) { return wv_add(a, wv_scale(b, s)); }
ARC_INLINE wvec wv_abs(wvec v) { return (wvec){vd_abs(v.x), vd_abs(v.y), vd_abs(v.z), v.axes}; }

ARC_INLINE vd wv_dot(wvec a, wvec b) {
    const vd flat = vd_add(vd_mul(a.x, b.x), vd_mul(a.y, b.y));
    return a.axes == 3 ? vd_add(flat, vd_mul(a.z, b.z)) : flat;
}

ARC_INLINE vd wv_largest(wvec v) {
    const vd flat = vd_max(vd_abs(v.x), vd_abs(v.y));
    return v.axes == 3 ? vd_max(flat, vd_abs(v.z)) : flat;
}

ARC_INLINE wvec wv_select(vdm mask, wvec yes, wvec no) {
    return (wvec){vd_select(mask, yes.x, no.x), vd_select(mask, yes.y, no.y),
                  vd_select(mask, yes.z, no.z), yes.axes};
}

ARC_INLINE wvec wv_divide(wvec v, vd s) {
    return (wvec){vd_div(v.x, s), vd_div(v.y, s), vd_div(v.z, s), v.axes};
}

// These two need three axes.
ARC_INLINE wvec wv_cross(wvec a, wvec b) {
    return (wvec){vd_sub(vd_mul(a.y, b.z), vd_mul(a.z, b.y)),
                  vd_sub(vd_mul(a.z, b.x), vd_mul(a.x, b.z)),
                  vd_sub(vd_mul(a.x, b.y), vd_mul(a.y, b.x)), a.axes};
}

// dq_rotate.
ARC_INLINE wvec wv_rotate(wvec axis, vd w, wvec v) {
    const wvec twice = wv_scale(wv_cross(axis, v), vd_splat(2));
    return wv_add(wv_add_scaled(v, twice, w), wv_cross(axis, twice));
}

// The same for vectors of floats, which are arrays of `axes` lanes.
ARC_INLINE vf ARC_LANED(dot)(const vf *a, const vf *b, uint32_t axes) {
    const vf flat = vf_add(vf_mul(a[0], b[0]), vf_mul(a[1], b[1]));
    return axes == 3 ? vf_add(flat, vf_mul(a[2], b[2])) : flat;
}

ARC_INLINE vf ARC_LANED(largest)(const vf *v, uint32_t axes) {
    const vf flat = vf_max(vf_abs(v[0]), vf_abs(v[1]));
    return axes == 3 ? vf_max(flat, vf_abs(v[2])) : flat;
}

// The 1-norm, which is at least the length.
ARC_INLINE vf ARC_LANED(norm1)(const vf *v, uint32_t axes) {
    const vf flat = vf_add(vf_abs(v[0]), vf_abs(v[1]));
    return axes == 3 ? vf_add(flat, vf_abs(v[2])) : flat;
}
