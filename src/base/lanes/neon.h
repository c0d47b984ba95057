// Four lanes of NEON. Included by lanes.h.
#ifndef ARC_BASE_LANES_NEON_H
#define ARC_BASE_LANES_NEON_H

#define ARC_LANES_SUFFIX neon

typedef float32x4_t vf;
typedef uint32x4_t vi;
typedef uint32x4_t vm;

ARC_INLINE vf vf_splat(float x) { return vdupq_n_f32(x); }

ARC_INLINE vf vf_load(const float *from) { return vld1q_f32(from); }
ARC_INLINE void vf_store(float *to, vf a) { vst1q_f32(to, a); }
ARC_INLINE vf vf_add(vf a, vf b) { return vaddq_f32(a, b); }
ARC_INLINE vf vf_sub(vf a, vf b) { return vsubq_f32(a, b); }
ARC_INLINE vf vf_mul(vf a, vf b) { return vmulq_f32(a, b); }
ARC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return vfmaq_f32(c, a, b); }
ARC_INLINE vf vf_div(vf a, vf b) { return vdivq_f32(a, b); }
ARC_INLINE vf vf_sqrt(vf a) { return vsqrtq_f32(a); }
ARC_INLINE vf vf_abs(vf a) { return vabsq_f32(a); }

ARC_INLINE vf vf_min(vf a, vf b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
ARC_INLINE vf vf_max(vf a, vf b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }

ARC_INLINE vm vf_less(vf a, vf b) { return vcltq_f32(a, b); }
ARC_INLINE vm vf_at_most(vf a, vf b) { return vcleq_f32(a, b); }
ARC_INLINE vf vf_select(vm mask, vf yes, vf no) { return vbslq_f32(mask, yes, no); }
ARC_INLINE vm vm_and(vm a, vm b) { return vandq_u32(a, b); }
ARC_INLINE vm vm_or(vm a, vm b) { return vorrq_u32(a, b); }

ARC_INLINE uint32_t vm_bits(vm mask) {
    const uint32_t each[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(each)));
}

ARC_INLINE vm vm_from_bits(uint32_t bits) {
    const uint32_t each[4] = {1, 2, 4, 8};
    return vtstq_u32(vdupq_n_u32(bits), vld1q_u32(each));
}

ARC_INLINE vi vf_as_bits(vf a) { return vreinterpretq_u32_f32(a); }
ARC_INLINE vf vi_as_float(vi a) { return vreinterpretq_f32_u32(a); }
ARC_INLINE vf vi_to_float(vi a) { return vcvtq_f32_s32(vreinterpretq_s32_u32(a)); }

ARC_INLINE vi vi_splat(uint32_t x) { return vdupq_n_u32(x); }
ARC_INLINE vi vi_load(const uint32_t *from) { return vld1q_u32(from); }
ARC_INLINE void vi_store(uint32_t *to, vi a) { vst1q_u32(to, a); }

ARC_INLINE void vi_load_halves(const uint64_t *from, vi *low, vi *high) {
    const vi first = vreinterpretq_u32_u64(vld1q_u64(from));
    const vi second = vreinterpretq_u32_u64(vld1q_u64(from + 2));
    *low = vuzp1q_u32(first, second);
    *high = vuzp2q_u32(first, second);
}

ARC_INLINE vi vi_add(vi a, vi b) { return vaddq_u32(a, b); }
ARC_INLINE vi vi_mul(vi a, vi b) { return vmulq_u32(a, b); }
ARC_INLINE vi vi_and(vi a, vi b) { return vandq_u32(a, b); }
ARC_INLINE vi vi_or(vi a, vi b) { return vorrq_u32(a, b); }
ARC_INLINE vi vi_xor(vi a, vi b) { return veorq_u32(a, b); }
ARC_INLINE vi vi_sub_bytes(vi a, vi b) {
    return vreinterpretq_u32_u8(vsubq_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b)));
}
ARC_INLINE vi vi_min_bytes(vi a, vi b) {
    return vreinterpretq_u32_u8(vminq_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b)));
}
ARC_INLINE vi vi_max_bytes(vi a, vi b) {
    return vreinterpretq_u32_u8(vmaxq_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b)));
}
ARC_INLINE vi vi_shift_left(vi a, int places) { return vshlq_u32(a, vdupq_n_s32(places)); }
ARC_INLINE vi vi_shift_right(vi a, int places) { return vshlq_u32(a, vdupq_n_s32(-places)); }
ARC_INLINE vm vi_equal(vi a, vi b) { return vceqq_u32(a, b); }
ARC_INLINE vm vi_less(vi a, vi b) {
    return vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b));
}

ARC_INLINE void vf_load_rows(const float *table, size_t stride, const uint32_t *rows,
                             vf columns[4]) {
    const float32x4x2_t even =
        vzipq_f32(vf_load(table + stride * rows[0]), vf_load(table + stride * rows[2]));
    const float32x4x2_t odd =
        vzipq_f32(vf_load(table + stride * rows[1]), vf_load(table + stride * rows[3]));
    columns[0] = vzip1q_f32(even.val[0], odd.val[0]);
    columns[1] = vzip2q_f32(even.val[0], odd.val[0]);
    columns[2] = vzip1q_f32(even.val[1], odd.val[1]);
    columns[3] = vzip2q_f32(even.val[1], odd.val[1]);
}

ARC_INLINE void vf_store_rows(float *table, size_t stride, const vf columns[4]) {
    float lanes[4][4];
    vf rows[4];
    ARC_UNROLLED for (int i = 0; i < 4; i++) { vf_store(lanes[i], columns[i]); }
    vf_load_rows(lanes[0], 4, arc_lane_numbers, rows);
    ARC_UNROLLED for (size_t lane = 0; lane < 4; lane++) {
        vf_store(table + stride * lane, rows[lane]);
    }
}

#include "base/lanes/by_lane.h"

ARC_INLINE uint32_t vi_store_chosen(uint32_t *to, vi a, uint32_t bits) {
    const uint8x16_t shuffle = vreinterpretq_u8_u32(vi_load(arc_packing_of(bits)));
    vst1q_u8((uint8_t *)to, vqtbl1q_u8(vreinterpretq_u8_u32(a), shuffle)); // `to` may hold floats
    return arc_count_four_bits(bits);
}

typedef float64x2_t vd;
typedef uint64x2_t vdm;

ARC_INLINE vd vd_splat(double x) { return vdupq_n_f64(x); }
ARC_INLINE vd vd_load(const double *from) { return vld1q_f64(from); }
ARC_INLINE void vd_store(double *to, vd a) { vst1q_f64(to, a); }
ARC_INLINE vd vd_load_floats(const float *from) { return vcvt_f64_f32(vld1_f32(from)); }
ARC_INLINE void vd_store_floats(float *to, vd a) { vst1_f32(to, vcvt_f32_f64(a)); }
ARC_INLINE vd vd_of_lanes(const double *lanes) {
    return vsetq_lane_f64(lanes[1], vdupq_n_f64(lanes[0]), 1);
}
ARC_INLINE vd vd_add(vd a, vd b) { return vaddq_f64(a, b); }
ARC_INLINE vd vd_sub(vd a, vd b) { return vsubq_f64(a, b); }
ARC_INLINE vd vd_mul(vd a, vd b) { return vmulq_f64(a, b); }
ARC_INLINE vd vd_div(vd a, vd b) { return vdivq_f64(a, b); }
ARC_INLINE vd vd_min(vd a, vd b) { return vbslq_f64(vcltq_f64(a, b), a, b); }
ARC_INLINE vd vd_max(vd a, vd b) { return vbslq_f64(vcgtq_f64(a, b), a, b); }
ARC_INLINE vd vd_sqrt(vd a) { return vsqrtq_f64(a); }
ARC_INLINE vd vd_abs(vd a) { return vabsq_f64(a); }
ARC_INLINE vd vd_round_to_float(vd a) { return vcvt_f64_f32(vcvt_f32_f64(a)); }
ARC_INLINE vdm vd_less(vd a, vd b) { return vcltq_f64(a, b); }
ARC_INLINE vdm vd_at_most(vd a, vd b) { return vcleq_f64(a, b); }
ARC_INLINE vd vd_select(vdm mask, vd yes, vd no) { return vbslq_f64(mask, yes, no); }
ARC_INLINE vdm vdm_and(vdm a, vdm b) { return vandq_u64(a, b); }
ARC_INLINE vdm vdm_or(vdm a, vdm b) { return vorrq_u64(a, b); }
ARC_INLINE vdm vdm_from_bits(uint32_t bits) {
    const uint64_t each[2] = {1, 2};
    return vtstq_u64(vdupq_n_u64(bits), vld1q_u64(each));
}
ARC_INLINE uint32_t vdm_bits(vdm mask) {
    return (uint32_t)((vgetq_lane_u64(mask, 0) & 1) | (vgetq_lane_u64(mask, 1) & 2));
}

#undef ARC_LANES_SUFFIX

#endif
