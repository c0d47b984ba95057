// Sixteen lanes of AVX-512 F and BW. Included by lanes.h.
#ifndef ARC_BASE_LANES_AVX512_H
#define ARC_BASE_LANES_AVX512_H

#define ARC_LANES_SUFFIX avx512
#define ARC_AVX512_FEATURES "avx512f,avx512bw,popcnt"
ARC_TARGET_BEGIN(ARC_AVX512_FEATURES)

typedef __m512 vf;
typedef __m512i vi;
typedef __mmask16 vm;

ARC_INLINE vf vf_splat(float x) { return _mm512_set1_ps(x); }

ARC_INLINE vf vf_load(const float *from) { return _mm512_loadu_ps(from); }
ARC_INLINE void vf_store(float *to, vf a) { _mm512_storeu_ps(to, a); }
ARC_INLINE vf vf_add(vf a, vf b) { return _mm512_add_ps(a, b); }
ARC_INLINE vf vf_sub(vf a, vf b) { return _mm512_sub_ps(a, b); }
ARC_INLINE vf vf_mul(vf a, vf b) { return _mm512_mul_ps(a, b); }
ARC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return _mm512_fmadd_ps(a, b, c); }
ARC_INLINE vf vf_div(vf a, vf b) { return _mm512_div_ps(a, b); }
ARC_INLINE vf vf_sqrt(vf a) { return _mm512_sqrt_ps(a); }
ARC_INLINE vf vf_abs(vf a) { return _mm512_abs_ps(a); }

ARC_INLINE vf vf_min(vf a, vf b) { return _mm512_min_ps(a, b); }
ARC_INLINE vf vf_max(vf a, vf b) { return _mm512_max_ps(a, b); }

ARC_INLINE vm vf_less(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
ARC_INLINE vm vf_at_most(vf a, vf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
ARC_INLINE vf vf_select(vm mask, vf yes, vf no) { return _mm512_mask_blend_ps(mask, no, yes); }
ARC_INLINE vm vm_and(vm a, vm b) { return (vm)(a & b); }
ARC_INLINE vm vm_or(vm a, vm b) { return (vm)(a | b); }

ARC_INLINE uint32_t vm_bits(vm mask) { return mask; }
ARC_INLINE vm vm_from_bits(uint32_t bits) { return (vm)bits; }

ARC_INLINE vi vf_as_bits(vf a) { return _mm512_castps_si512(a); }
ARC_INLINE vf vi_as_float(vi a) { return _mm512_castsi512_ps(a); }
ARC_INLINE vf vi_to_float(vi a) { return _mm512_cvtepi32_ps(a); }

ARC_INLINE vi vi_splat(uint32_t x) { return _mm512_set1_epi32((int)x); }
ARC_INLINE vi vi_load(const uint32_t *from) { return _mm512_loadu_si512(from); }
ARC_INLINE void vi_store(uint32_t *to, vi a) { _mm512_storeu_si512(to, a); }

ARC_INLINE void vi_load_halves(const uint64_t *from, vi *low, vi *high) {
    const vi evens = _mm512_slli_epi32(vi_load(arc_lane_numbers), 1);
    const vi first = _mm512_loadu_si512(from);
    const vi second = _mm512_loadu_si512(from + 8);
    *low = _mm512_permutex2var_epi32(first, evens, second);
    *high = _mm512_permutex2var_epi32(first, _mm512_or_si512(evens, vi_splat(1)), second);
}

ARC_INLINE vi vi_add(vi a, vi b) { return _mm512_add_epi32(a, b); }
ARC_INLINE vi vi_mul(vi a, vi b) { return _mm512_mullo_epi32(a, b); }
ARC_INLINE vi vi_and(vi a, vi b) { return _mm512_and_si512(a, b); }
ARC_INLINE vi vi_or(vi a, vi b) { return _mm512_or_si512(a, b); }
ARC_INLINE vi vi_xor(vi a, vi b) { return _mm512_xor_si512(a, b); }
ARC_INLINE vi vi_sub_bytes(vi a, vi b) { return _mm512_sub_epi8(a, b); }
ARC_INLINE vi vi_min_bytes(vi a, vi b) { return _mm512_min_epu8(a, b); }
ARC_INLINE vi vi_max_bytes(vi a, vi b) { return _mm512_max_epu8(a, b); }
ARC_INLINE vi vi_shift_left(vi a, int places) {
    return _mm512_sll_epi32(a, _mm_cvtsi32_si128(places));
}
ARC_INLINE vi vi_shift_right(vi a, int places) {
    return _mm512_srl_epi32(a, _mm_cvtsi32_si128(places));
}
ARC_INLINE vm vi_equal(vi a, vi b) { return _mm512_cmpeq_epi32_mask(a, b); }
ARC_INLINE vm vi_less(vi a, vi b) { return _mm512_cmplt_epi32_mask(a, b); }

ARC_INLINE vf ARC_LANED(every_fourth_row)(const float *table, size_t stride, const uint32_t *rows) {
    vf all = _mm512_broadcast_f32x4(_mm_loadu_ps(table + stride * rows[0]));
    all = _mm512_insertf32x4(all, _mm_loadu_ps(table + stride * rows[4]), 1);
    all = _mm512_insertf32x4(all, _mm_loadu_ps(table + stride * rows[8]), 2);
    return _mm512_insertf32x4(all, _mm_loadu_ps(table + stride * rows[12]), 3);
}

// Transposes each group of four lanes.
ARC_INLINE void ARC_LANED(transpose)(const vf from[4], vf to[4]) {
    const vf low_ab = _mm512_unpacklo_ps(from[0], from[1]);
    const vf low_cd = _mm512_unpacklo_ps(from[2], from[3]);
    const vf high_ab = _mm512_unpackhi_ps(from[0], from[1]);
    const vf high_cd = _mm512_unpackhi_ps(from[2], from[3]);
    to[0] = _mm512_shuffle_ps(low_ab, low_cd, 0x44);
    to[1] = _mm512_shuffle_ps(low_ab, low_cd, 0xee);
    to[2] = _mm512_shuffle_ps(high_ab, high_cd, 0x44);
    to[3] = _mm512_shuffle_ps(high_ab, high_cd, 0xee);
}

ARC_INLINE void vf_load_rows(const float *table, size_t stride, const uint32_t *rows,
                             vf columns[4]) {
    vf fetched[4];
    ARC_UNROLLED for (int i = 0; i < 4; i++) {
        fetched[i] = ARC_LANED(every_fourth_row)(table, stride, rows + i);
    }
    ARC_LANED(transpose)(fetched, columns);
}

ARC_INLINE void vf_store_rows(float *table, size_t stride, const vf columns[4]) {
    vf rows[4];
    ARC_LANED(transpose)(columns, rows);
    ARC_UNROLLED for (size_t i = 0; i < 4; i++) {
        _mm_storeu_ps(table + stride * i, _mm512_castps512_ps128(rows[i]));
        _mm_storeu_ps(table + stride * (i + 4), _mm512_extractf32x4_ps(rows[i], 1));
        _mm_storeu_ps(table + stride * (i + 8), _mm512_extractf32x4_ps(rows[i], 2));
        _mm_storeu_ps(table + stride * (i + 12), _mm512_extractf32x4_ps(rows[i], 3));
    }
}

// Without optimisation, gcc's own macro for this intrinsic converts its mask to a signed type.
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
#endif
ARC_INLINE vi vi_gather(const uint32_t *table, const uint32_t *indices) {
    return _mm512_i32gather_epi32(vi_load(indices), table, 4);
}
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

ARC_INLINE uint32_t vi_test_bits(vi words, vi place) {
    const vi lowered = _mm512_srlv_epi32(words, vi_and(place, vi_splat(31)));
    return _mm512_test_epi32_mask(lowered, vi_splat(1));
}

// Compressing in a register and then storing is far faster on Zen 4 than the compressing store.
ARC_INLINE uint32_t vi_store_chosen(uint32_t *to, vi a, uint32_t bits) {
    vi_store(to, _mm512_maskz_compress_epi32((vm)bits, a));
    return (uint32_t)_mm_popcnt_u32(bits);
}

typedef __m512d vd;
typedef __mmask8 vdm;

ARC_INLINE vd vd_splat(double x) { return _mm512_set1_pd(x); }
ARC_INLINE vd vd_load(const double *from) { return _mm512_loadu_pd(from); }
ARC_INLINE void vd_store(double *to, vd a) { _mm512_storeu_pd(to, a); }
ARC_INLINE vd vd_load_floats(const float *from) { return _mm512_cvtps_pd(_mm256_loadu_ps(from)); }
ARC_INLINE void vd_store_floats(float *to, vd a) { _mm256_storeu_ps(to, _mm512_cvtpd_ps(a)); }
ARC_INLINE vd vd_of_lanes(const double *lanes) {
    return _mm512_setr_pd(lanes[0], lanes[1], lanes[2], lanes[3], lanes[4], lanes[5], lanes[6],
                          lanes[7]);
}
ARC_INLINE vd vd_add(vd a, vd b) { return _mm512_add_pd(a, b); }
ARC_INLINE vd vd_sub(vd a, vd b) { return _mm512_sub_pd(a, b); }
ARC_INLINE vd vd_mul(vd a, vd b) { return _mm512_mul_pd(a, b); }
ARC_INLINE vd vd_div(vd a, vd b) { return _mm512_div_pd(a, b); }
ARC_INLINE vd vd_min(vd a, vd b) { return _mm512_min_pd(a, b); }
ARC_INLINE vd vd_max(vd a, vd b) { return _mm512_max_pd(a, b); }
ARC_INLINE vd vd_sqrt(vd a) { return _mm512_sqrt_pd(a); }
ARC_INLINE vd vd_abs(vd a) { return _mm512_abs_pd(a); }
ARC_INLINE vd vd_round_to_float(vd a) { return _mm512_cvtps_pd(_mm512_cvtpd_ps(a)); }
ARC_INLINE vdm vd_less(vd a, vd b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
ARC_INLINE vdm vd_at_most(vd a, vd b) { return _mm512_cmp_pd_mask(a, b, _CMP_LE_OQ); }
ARC_INLINE vd vd_select(vdm mask, vd yes, vd no) { return _mm512_mask_blend_pd(mask, no, yes); }
ARC_INLINE vdm vdm_and(vdm a, vdm b) { return (vdm)(a & b); }
ARC_INLINE vdm vdm_or(vdm a, vdm b) { return (vdm)(a | b); }
ARC_INLINE vdm vdm_from_bits(uint32_t bits) { return (vdm)bits; }
ARC_INLINE uint32_t vdm_bits(vdm mask) { return mask; }

ARC_TARGET_END
#undef ARC_LANES_SUFFIX

#endif
