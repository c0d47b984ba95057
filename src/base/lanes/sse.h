// Four lanes of SSE4.1. Included by lanes.h.
#ifndef ARC_BASE_LANES_SSE_H
#define ARC_BASE_LANES_SSE_H

#define ARC_LANES_SUFFIX sse
#define ARC_SSE_FEATURES "sse4.1"
ARC_TARGET_BEGIN(ARC_SSE_FEATURES)

typedef __m128 vf;
typedef __m128i vi;
typedef __m128 vm;

ARC_INLINE vf vf_splat(float x) { return _mm_set1_ps(x); }

ARC_INLINE vf vf_load(const float *from) { return _mm_loadu_ps(from); }
ARC_INLINE void vf_store(float *to, vf a) { _mm_storeu_ps(to, a); }
ARC_INLINE vf vf_add(vf a, vf b) { return _mm_add_ps(a, b); }
ARC_INLINE vf vf_sub(vf a, vf b) { return _mm_sub_ps(a, b); }
ARC_INLINE vf vf_mul(vf a, vf b) { return _mm_mul_ps(a, b); }
ARC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return vf_add(vf_mul(a, b), c); }
ARC_INLINE vf vf_div(vf a, vf b) { return _mm_div_ps(a, b); }
ARC_INLINE vf vf_sqrt(vf a) { return _mm_sqrt_ps(a); }
ARC_INLINE vf vf_abs(vf a) { return _mm_andnot_ps(_mm_set1_ps(-0.0f), a); }

ARC_INLINE vf vf_min(vf a, vf b) { return _mm_min_ps(a, b); }
ARC_INLINE vf vf_max(vf a, vf b) { return _mm_max_ps(a, b); }

ARC_INLINE vm vf_less(vf a, vf b) { return _mm_cmplt_ps(a, b); }
ARC_INLINE vm vf_at_most(vf a, vf b) { return _mm_cmple_ps(a, b); }
ARC_INLINE vf vf_select(vm mask, vf yes, vf no) { return _mm_blendv_ps(no, yes, mask); }
ARC_INLINE vm vm_and(vm a, vm b) { return _mm_and_ps(a, b); }
ARC_INLINE vm vm_or(vm a, vm b) { return _mm_or_ps(a, b); }

ARC_INLINE uint32_t vm_bits(vm mask) { return (uint32_t)_mm_movemask_ps(mask); }

ARC_INLINE vm vm_from_bits(uint32_t bits) {
    const __m128i each = _mm_setr_epi32(1, 2, 4, 8);
    return _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_and_si128(_mm_set1_epi32((int)bits), each), each));
}

ARC_INLINE vi vf_as_bits(vf a) { return _mm_castps_si128(a); }
ARC_INLINE vf vi_as_float(vi a) { return _mm_castsi128_ps(a); }
ARC_INLINE vf vi_to_float(vi a) { return _mm_cvtepi32_ps(a); }

ARC_INLINE vi vi_splat(uint32_t x) { return _mm_set1_epi32((int)x); }
ARC_INLINE vi vi_load(const uint32_t *from) { return _mm_loadu_si128((const __m128i *)from); }
ARC_INLINE void vi_store(uint32_t *to, vi a) { _mm_storeu_si128((__m128i *)to, a); }

ARC_INLINE void vi_load_halves(const uint64_t *from, vi *low, vi *high) {
    const vf first = vi_as_float(_mm_loadu_si128((const __m128i *)from));
    const vf second = vi_as_float(_mm_loadu_si128((const __m128i *)from + 1));
    *low = vf_as_bits(_mm_shuffle_ps(first, second, 0x88));
    *high = vf_as_bits(_mm_shuffle_ps(first, second, 0xdd));
}

ARC_INLINE vi vi_add(vi a, vi b) { return _mm_add_epi32(a, b); }
ARC_INLINE vi vi_mul(vi a, vi b) { return _mm_mullo_epi32(a, b); }
ARC_INLINE vi vi_and(vi a, vi b) { return _mm_and_si128(a, b); }
ARC_INLINE vi vi_or(vi a, vi b) { return _mm_or_si128(a, b); }
ARC_INLINE vi vi_xor(vi a, vi b) { return _mm_xor_si128(a, b); }
ARC_INLINE vi vi_sub_bytes(vi a, vi b) { return _mm_sub_epi8(a, b); }
ARC_INLINE vi vi_min_bytes(vi a, vi b) { return _mm_min_epu8(a, b); }
ARC_INLINE vi vi_max_bytes(vi a, vi b) { return _mm_max_epu8(a, b); }
ARC_INLINE vi vi_shift_left(vi a, int places) { return _mm_slli_epi32(a, places); }
ARC_INLINE vi vi_shift_right(vi a, int places) { return _mm_srli_epi32(a, places); }
ARC_INLINE vm vi_equal(vi a, vi b) { return _mm_castsi128_ps(_mm_cmpeq_epi32(a, b)); }
ARC_INLINE vm vi_less(vi a, vi b) { return _mm_castsi128_ps(_mm_cmplt_epi32(a, b)); }

ARC_INLINE void vf_load_rows(const float *table, size_t stride, const uint32_t *rows,
                             vf columns[4]) {
    for (int lane = 0; lane < 4; lane++) {
        columns[lane] = vf_load(table + stride * rows[lane]);
    }
    _MM_TRANSPOSE4_PS(columns[0], columns[1], columns[2], columns[3]);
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
    vi_store(to, _mm_shuffle_epi8(a, vi_load(arc_packing_of(bits))));
    return arc_count_four_bits(bits);
}

typedef __m128d vd;
typedef __m128d vdm;

ARC_INLINE vd vd_splat(double x) { return _mm_set1_pd(x); }
ARC_INLINE vd vd_load(const double *from) { return _mm_loadu_pd(from); }
ARC_INLINE void vd_store(double *to, vd a) { _mm_storeu_pd(to, a); }
ARC_INLINE vd vd_load_floats(const float *from) {
    return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)from)));
}
ARC_INLINE void vd_store_floats(float *to, vd a) {
    _mm_storel_epi64((__m128i *)to, _mm_castps_si128(_mm_cvtpd_ps(a)));
}
ARC_INLINE vd vd_of_lanes(const double *lanes) { return _mm_setr_pd(lanes[0], lanes[1]); }
ARC_INLINE vd vd_add(vd a, vd b) { return _mm_add_pd(a, b); }
ARC_INLINE vd vd_sub(vd a, vd b) { return _mm_sub_pd(a, b); }
ARC_INLINE vd vd_mul(vd a, vd b) { return _mm_mul_pd(a, b); }
ARC_INLINE vd vd_div(vd a, vd b) { return _mm_div_pd(a, b); }
ARC_INLINE vd vd_min(vd a, vd b) { return _mm_min_pd(a, b); }
ARC_INLINE vd vd_max(vd a, vd b) { return _mm_max_pd(a, b); }
ARC_INLINE vd vd_sqrt(vd a) { return _mm_sqrt_pd(a); }
ARC_INLINE vd vd_abs(vd a) { return _mm_andnot_pd(_mm_set1_pd(-0.0), a); }
ARC_INLINE vd vd_round_to_float(vd a) { return _mm_cvtps_pd(_mm_cvtpd_ps(a)); }
ARC_INLINE vdm vd_less(vd a, vd b) { return _mm_cmplt_pd(a, b); }
ARC_INLINE vdm vd_at_most(vd a, vd b) { return _mm_cmple_pd(a, b); }
ARC_INLINE vd vd_select(vdm mask, vd yes, vd no) { return _mm_blendv_pd(no, yes, mask); }
ARC_INLINE vdm vdm_and(vdm a, vdm b) { return _mm_and_pd(a, b); }
ARC_INLINE vdm vdm_or(vdm a, vdm b) { return _mm_or_pd(a, b); }
ARC_INLINE vdm vdm_from_bits(uint32_t bits) {
    const __m128i each = _mm_set_epi64x(2, 1);
    return _mm_castsi128_pd(_mm_cmpeq_epi64(_mm_and_si128(vi_splat(bits), each), each));
}
ARC_INLINE uint32_t vdm_bits(vdm mask) { return (uint32_t)_mm_movemask_pd(mask); }

ARC_TARGET_END
#undef ARC_LANES_SUFFIX

#endif
