// Four lanes of WebAssembly SIMD. Included by lanes.h.
#ifndef ARC_BASE_LANES_WASM_H
#define ARC_BASE_LANES_WASM_H

#define ARC_LANES_SUFFIX wasm

typedef v128_t vf;
typedef v128_t vi;
typedef v128_t vm;

ARC_INLINE vf vf_splat(float x) { return wasm_f32x4_splat(x); }

ARC_INLINE vf vf_load(const float *from) { return wasm_v128_load(from); }
ARC_INLINE void vf_store(float *to, vf a) { wasm_v128_store(to, a); }
ARC_INLINE vf vf_add(vf a, vf b) { return wasm_f32x4_add(a, b); }
ARC_INLINE vf vf_sub(vf a, vf b) { return wasm_f32x4_sub(a, b); }
ARC_INLINE vf vf_mul(vf a, vf b) { return wasm_f32x4_mul(a, b); }
ARC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return vf_add(vf_mul(a, b), c); }
ARC_INLINE vf vf_div(vf a, vf b) { return wasm_f32x4_div(a, b); }
ARC_INLINE vf vf_sqrt(vf a) { return wasm_f32x4_sqrt(a); }
ARC_INLINE vf vf_abs(vf a) { return wasm_f32x4_abs(a); }

ARC_INLINE vf vf_min(vf a, vf b) { return wasm_f32x4_pmin(b, a); }
ARC_INLINE vf vf_max(vf a, vf b) { return wasm_f32x4_pmax(b, a); }

ARC_INLINE vm vf_less(vf a, vf b) { return wasm_f32x4_lt(a, b); }
ARC_INLINE vm vf_at_most(vf a, vf b) { return wasm_f32x4_le(a, b); }
ARC_INLINE vf vf_select(vm mask, vf yes, vf no) { return wasm_v128_bitselect(yes, no, mask); }
ARC_INLINE vm vm_and(vm a, vm b) { return wasm_v128_and(a, b); }
ARC_INLINE vm vm_or(vm a, vm b) { return wasm_v128_or(a, b); }

ARC_INLINE uint32_t vm_bits(vm mask) { return wasm_i32x4_bitmask(mask); }

ARC_INLINE vm vm_from_bits(uint32_t bits) {
    const v128_t each = wasm_u32x4_make(1, 2, 4, 8);
    return wasm_i32x4_eq(wasm_v128_and(wasm_u32x4_splat(bits), each), each);
}

ARC_INLINE vi vf_as_bits(vf a) { return a; }
ARC_INLINE vf vi_as_float(vi a) { return a; }
ARC_INLINE vf vi_to_float(vi a) { return wasm_f32x4_convert_i32x4(a); }

ARC_INLINE vi vi_splat(uint32_t x) { return wasm_u32x4_splat(x); }
ARC_INLINE vi vi_load(const uint32_t *from) { return wasm_v128_load(from); }
ARC_INLINE void vi_store(uint32_t *to, vi a) { wasm_v128_store(to, a); }

ARC_INLINE void vi_load_halves(const uint64_t *from, vi *low, vi *high) {
    const vi first = wasm_v128_load(from);
    const vi second = wasm_v128_load(from + 2);
    *low = wasm_i32x4_shuffle(first, second, 0, 2, 4, 6);
    *high = wasm_i32x4_shuffle(first, second, 1, 3, 5, 7);
}

ARC_INLINE vi vi_add(vi a, vi b) { return wasm_i32x4_add(a, b); }
ARC_INLINE vi vi_mul(vi a, vi b) { return wasm_i32x4_mul(a, b); }
ARC_INLINE vi vi_and(vi a, vi b) { return wasm_v128_and(a, b); }
ARC_INLINE vi vi_or(vi a, vi b) { return wasm_v128_or(a, b); }
ARC_INLINE vi vi_xor(vi a, vi b) { return wasm_v128_xor(a, b); }
ARC_INLINE vi vi_sub_bytes(vi a, vi b) { return wasm_i8x16_sub(a, b); }
ARC_INLINE vi vi_min_bytes(vi a, vi b) { return wasm_u8x16_min(a, b); }
ARC_INLINE vi vi_max_bytes(vi a, vi b) { return wasm_u8x16_max(a, b); }
ARC_INLINE vi vi_shift_left(vi a, int places) { return wasm_i32x4_shl(a, (uint32_t)places); }
ARC_INLINE vi vi_shift_right(vi a, int places) { return wasm_u32x4_shr(a, (uint32_t)places); }
ARC_INLINE vm vi_equal(vi a, vi b) { return wasm_i32x4_eq(a, b); }
ARC_INLINE vm vi_less(vi a, vi b) { return wasm_i32x4_lt(a, b); }

ARC_INLINE void vf_load_rows(const float *table, size_t stride, const uint32_t *rows,
                             vf columns[4]) {
    const vf a = vf_load(table + stride * rows[0]);
    const vf b = vf_load(table + stride * rows[1]);
    const vf c = vf_load(table + stride * rows[2]);
    const vf d = vf_load(table + stride * rows[3]);
    const vf low_ab = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
    const vf low_cd = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5);
    const vf high_ab = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    const vf high_cd = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
    columns[0] = wasm_i64x2_shuffle(low_ab, low_cd, 0, 2);
    columns[1] = wasm_i64x2_shuffle(low_ab, low_cd, 1, 3);
    columns[2] = wasm_i64x2_shuffle(high_ab, high_cd, 0, 2);
    columns[3] = wasm_i64x2_shuffle(high_ab, high_cd, 1, 3);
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
    vi_store(to, wasm_i8x16_swizzle(a, vi_load(arc_packing_of(bits))));
    return arc_count_four_bits(bits);
}

typedef v128_t vd;
typedef v128_t vdm;

ARC_INLINE vd vd_splat(double x) { return wasm_f64x2_splat(x); }
ARC_INLINE vd vd_load(const double *from) { return wasm_v128_load(from); }
ARC_INLINE void vd_store(double *to, vd a) { wasm_v128_store(to, a); }
ARC_INLINE vd vd_load_floats(const float *from) {
    return wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(from));
}
ARC_INLINE void vd_store_floats(float *to, vd a) {
    wasm_v128_store64_lane(to, wasm_f32x4_demote_f64x2_zero(a), 0);
}
ARC_INLINE vd vd_of_lanes(const double *lanes) { return wasm_f64x2_make(lanes[0], lanes[1]); }
ARC_INLINE vd vd_add(vd a, vd b) { return wasm_f64x2_add(a, b); }
ARC_INLINE vd vd_sub(vd a, vd b) { return wasm_f64x2_sub(a, b); }
ARC_INLINE vd vd_mul(vd a, vd b) { return wasm_f64x2_mul(a, b); }
ARC_INLINE vd vd_div(vd a, vd b) { return wasm_f64x2_div(a, b); }
ARC_INLINE vd vd_min(vd a, vd b) { return wasm_f64x2_pmin(b, a); }
ARC_INLINE vd vd_max(vd a, vd b) { return wasm_f64x2_pmax(b, a); }
ARC_INLINE vd vd_sqrt(vd a) { return wasm_f64x2_sqrt(a); }
ARC_INLINE vd vd_abs(vd a) { return wasm_f64x2_abs(a); }
ARC_INLINE vd vd_round_to_float(vd a) {
    return wasm_f64x2_promote_low_f32x4(wasm_f32x4_demote_f64x2_zero(a));
}
ARC_INLINE vdm vd_less(vd a, vd b) { return wasm_f64x2_lt(a, b); }
ARC_INLINE vdm vd_at_most(vd a, vd b) { return wasm_f64x2_le(a, b); }
ARC_INLINE vd vd_select(vdm mask, vd yes, vd no) { return wasm_v128_bitselect(yes, no, mask); }
ARC_INLINE vdm vdm_and(vdm a, vdm b) { return wasm_v128_and(a, b); }
ARC_INLINE vdm vdm_or(vdm a, vdm b) { return wasm_v128_or(a, b); }
ARC_INLINE vdm vdm_from_bits(uint32_t bits) {
    const v128_t each = wasm_u64x2_make(1, 2);
    return wasm_i64x2_eq(wasm_v128_and(wasm_u32x4_splat(bits), each), each);
}
ARC_INLINE uint32_t vdm_bits(vdm mask) { return wasm_i64x2_bitmask(mask); }

#undef ARC_LANES_SUFFIX

#endif
