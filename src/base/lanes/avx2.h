// Eight lanes of AVX2. Included by lanes.h.
#ifndef ARC_BASE_LANES_AVX2_H
#define ARC_BASE_LANES_AVX2_H

#define ARC_LANES_SUFFIX avx2
#define ARC_AVX2_FEATURES "avx2,fma,popcnt"
ARC_TARGET_BEGIN(ARC_AVX2_FEATURES)

typedef __m256 vf;
typedef __m256i vi;
typedef __m256 vm;

ARC_INLINE vf vf_splat(float x) { return _mm256_set1_ps(x); }

ARC_INLINE vf vf_load(const float *from) { return _mm256_loadu_ps(from); }
ARC_INLINE void vf_store(float *to, vf a) { _mm256_storeu_ps(to, a); }
ARC_INLINE vf vf_add(vf a, vf b) { return _mm256_add_ps(a, b); }
ARC_INLINE vf vf_sub(vf a, vf b) { return _mm256_sub_ps(a, b); }
ARC_INLINE vf vf_mul(vf a, vf b) { return _mm256_mul_ps(a, b); }
ARC_INLINE vf vf_mul_add(vf a, vf b, vf c) { return _mm256_fmadd_ps(a, b, c); }
ARC_INLINE vf vf_div(vf a, vf b) { return _mm256_div_ps(a, b); }
ARC_INLINE vf vf_sqrt(vf a) { return _mm256_sqrt_ps(a); }
ARC_INLINE vf vf_abs(vf a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a); }

ARC_INLINE vf vf_min(vf a, vf b) { return _mm256_min_ps(a, b); }
ARC_INLINE vf vf_max(vf a, vf b) { return _mm256_max_ps(a, b); }

ARC_INLINE vm vf_less(vf a, vf b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
ARC_INLINE vm vf_at_most(vf a, vf b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }

// gcc compares a mask with zero again before the blend intrinsics use it.
#if defined(__GNUC__) && !defined(__clang__)
#define ARC_BLEND(type, mask, yes, no)                                                             \
    __asm__("vblendv" #type " %3, %2, %1, %0" : "=x"(no) : "x"(no), "xm"(yes), "x"(mask))
#else
#define ARC_BLEND(type, mask, yes, no) (no) = _mm256_blendv_##type(no, yes, mask)
#endif

ARC_INLINE vf vf_select(vm mask, vf yes, vf no) {
    ARC_BLEND(ps, mask, yes, no);
    return no;
}

ARC_INLINE vm vm_and(vm a, vm b) { return _mm256_and_ps(a, b); }
ARC_INLINE vm vm_or(vm a, vm b) { return _mm256_or_ps(a, b); }

ARC_INLINE uint32_t vm_bits(vm mask) { return (uint32_t)_mm256_movemask_ps(mask); }

ARC_INLINE vm vm_from_bits(uint32_t bits) {
    const __m256i each = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    const __m256i set = _mm256_and_si256(_mm256_set1_epi32((int)bits), each);
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(set, each));
}

ARC_INLINE vi vf_as_bits(vf a) { return _mm256_castps_si256(a); }
ARC_INLINE vf vi_as_float(vi a) { return _mm256_castsi256_ps(a); }
ARC_INLINE vf vi_to_float(vi a) { return _mm256_cvtepi32_ps(a); }

ARC_INLINE vi vi_splat(uint32_t x) { return _mm256_set1_epi32((int)x); }
ARC_INLINE vi vi_load(const uint32_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
ARC_INLINE void vi_store(uint32_t *to, vi a) { _mm256_storeu_si256((__m256i *)to, a); }

ARC_INLINE void vi_load_halves(const uint64_t *from, vi *low, vi *high) {
    const __m128i *pairs = (const __m128i *)from;
    const vf first = vi_as_float(_mm256_loadu2_m128i(pairs + 2, pairs));
    const vf second = vi_as_float(_mm256_loadu2_m128i(pairs + 3, pairs + 1));
    *low = vf_as_bits(_mm256_shuffle_ps(first, second, 0x88));
    *high = vf_as_bits(_mm256_shuffle_ps(first, second, 0xdd));
}

ARC_INLINE vi vi_add(vi a, vi b) { return _mm256_add_epi32(a, b); }
ARC_INLINE vi vi_mul(vi a, vi b) { return _mm256_mullo_epi32(a, b); }
ARC_INLINE vi vi_and(vi a, vi b) { return _mm256_and_si256(a, b); }
ARC_INLINE vi vi_or(vi a, vi b) { return _mm256_or_si256(a, b); }
ARC_INLINE vi vi_xor(vi a, vi b) { return _mm256_xor_si256(a, b); }
ARC_INLINE vi vi_sub_bytes(vi a, vi b) { return _mm256_sub_epi8(a, b); }
ARC_INLINE vi vi_min_bytes(vi a, vi b) { return _mm256_min_epu8(a, b); }
ARC_INLINE vi vi_max_bytes(vi a, vi b) { return _mm256_max_epu8(a, b); }
ARC_INLINE vi vi_shift_left(vi a, int places) { return _mm256_slli_epi32(a, places); }
ARC_INLINE vi vi_shift_right(vi a, int places) { return _mm256_srli_epi32(a, places); }
ARC_INLINE vm vi_equal(vi a, vi b) { return _mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b)); }
ARC_INLINE vm vi_less(vi a, vi b) { return _mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a)); }

ARC_INLINE vf ARC_LANED(every_fourth_row)(const float *table, size_t stride, const uint32_t *rows) {
    const vf low = _mm256_castps128_ps256(_mm_loadu_ps(table + stride * rows[0]));
    return _mm256_insertf128_ps(low, _mm_loadu_ps(table + stride * rows[4]), 1);
}

// Transposes each group of four lanes.
ARC_INLINE void ARC_LANED(transpose)(const vf from[4], vf to[4]) {
    const vf low_ab = _mm256_unpacklo_ps(from[0], from[1]);
    const vf low_cd = _mm256_unpacklo_ps(from[2], from[3]);
    const vf high_ab = _mm256_unpackhi_ps(from[0], from[1]);
    const vf high_cd = _mm256_unpackhi_ps(from[2], from[3]);
    to[0] = _mm256_shuffle_ps(low_ab, low_cd, 0x44);
    to[1] = _mm256_shuffle_ps(low_ab, low_cd, 0xee);
    to[2] = _mm256_shuffle_ps(high_ab, high_cd, 0x44);
    to[3] = _mm256_shuffle_ps(high_ab, high_cd, 0xee);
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
        _mm_storeu_ps(table + stride * i, _mm256_castps256_ps128(rows[i]));
        _mm_storeu_ps(table + stride * (i + 4), _mm256_extractf128_ps(rows[i], 1));
    }
}

// Eight loads take two thirds of the time of the gather instruction on Zen 3.
ARC_INLINE vi vi_gather(const uint32_t *table, const uint32_t *indices) {
    __m128i halves[2];
    ARC_UNROLLED for (size_t half = 0; half < 2; half++) {
        const uint32_t *four = indices + 4 * half;
        halves[half] = _mm_cvtsi32_si128((int)arc_word_at(table, four[0]));
        halves[half] = _mm_insert_epi32(halves[half], (int)arc_word_at(table, four[1]), 1);
        halves[half] = _mm_insert_epi32(halves[half], (int)arc_word_at(table, four[2]), 2);
        halves[half] = _mm_insert_epi32(halves[half], (int)arc_word_at(table, four[3]), 3);
    }
    return _mm256_inserti128_si256(_mm256_castsi128_si256(halves[0]), halves[1], 1);
}

ARC_INLINE uint32_t vi_test_bits(vi words, vi place) {
    return vm_bits(vi_as_float(_mm256_sllv_epi32(words, _mm256_andnot_si256(place, vi_splat(31)))));
}

ARC_INLINE uint32_t vi_store_chosen(uint32_t *to, vi a, uint32_t bits) {
    // The set lanes of each mask, a hexadecimal digit each, lowest last.
    static const uint32_t lanes_of[256] = {
        0x0,     0x0,      0x1,      0x10,      0x2,      0x20,      0x21,      0x210,
        0x3,     0x30,     0x31,     0x310,     0x32,     0x320,     0x321,     0x3210,
        0x4,     0x40,     0x41,     0x410,     0x42,     0x420,     0x421,     0x4210,
        0x43,    0x430,    0x431,    0x4310,    0x432,    0x4320,    0x4321,    0x43210,
        0x5,     0x50,     0x51,     0x510,     0x52,     0x520,     0x521,     0x5210,
        0x53,    0x530,    0x531,    0x5310,    0x532,    0x5320,    0x5321,    0x53210,
        0x54,    0x540,    0x541,    0x5410,    0x542,    0x5420,    0x5421,    0x54210,
        0x543,   0x5430,   0x5431,   0x54310,   0x5432,   0x54320,   0x54321,   0x543210,
        0x6,     0x60,     0x61,     0x610,     0x62,     0x620,     0x621,     0x6210,
        0x63,    0x630,    0x631,    0x6310,    0x632,    0x6320,    0x6321,    0x63210,
        0x64,    0x640,    0x641,    0x6410,    0x642,    0x6420,    0x6421,    0x64210,
        0x643,   0x6430,   0x6431,   0x64310,   0x6432,   0x64320,   0x64321,   0x643210,
        0x65,    0x650,    0x651,    0x6510,    0x652,    0x6520,    0x6521,    0x65210,
        0x653,   0x6530,   0x6531,   0x65310,   0x6532,   0x65320,   0x65321,   0x653210,
        0x654,   0x6540,   0x6541,   0x65410,   0x6542,   0x65420,   0x65421,   0x654210,
        0x6543,  0x65430,  0x65431,  0x654310,  0x65432,  0x654320,  0x654321,  0x6543210,
        0x7,     0x70,     0x71,     0x710,     0x72,     0x720,     0x721,     0x7210,
        0x73,    0x730,    0x731,    0x7310,    0x732,    0x7320,    0x7321,    0x73210,
        0x74,    0x740,    0x741,    0x7410,    0x742,    0x7420,    0x7421,    0x74210,
        0x743,   0x7430,   0x7431,   0x74310,   0x7432,   0x74320,   0x74321,   0x743210,
        0x75,    0x750,    0x751,    0x7510,    0x752,    0x7520,    0x7521,    0x75210,
        0x753,   0x7530,   0x7531,   0x75310,   0x7532,   0x75320,   0x75321,   0x753210,
        0x754,   0x7540,   0x7541,   0x75410,   0x7542,   0x75420,   0x75421,   0x754210,
        0x7543,  0x75430,  0x75431,  0x754310,  0x75432,  0x754320,  0x754321,  0x7543210,
        0x76,    0x760,    0x761,    0x7610,    0x762,    0x7620,    0x7621,    0x76210,
        0x763,   0x7630,   0x7631,   0x76310,   0x7632,   0x76320,   0x76321,   0x763210,
        0x764,   0x7640,   0x7641,   0x76410,   0x7642,   0x76420,   0x76421,   0x764210,
        0x7643,  0x76430,  0x76431,  0x764310,  0x76432,  0x764320,  0x764321,  0x7643210,
        0x765,   0x7650,   0x7651,   0x76510,   0x7652,   0x76520,   0x76521,   0x765210,
        0x7653,  0x76530,  0x76531,  0x765310,  0x76532,  0x765320,  0x765321,  0x7653210,
        0x7654,  0x76540,  0x76541,  0x765410,  0x76542,  0x765420,  0x765421,  0x7654210,
        0x76543, 0x765430, 0x765431, 0x7654310, 0x765432, 0x7654320, 0x7654321, 0x76543210};
    const vi indices =
        _mm256_srlv_epi32(vi_splat(lanes_of[bits]), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    vi_store(to, _mm256_permutevar8x32_epi32(a, indices));
    return (uint32_t)_mm_popcnt_u32(bits);
}

typedef __m256d vd;
typedef __m256d vdm;

ARC_INLINE vd vd_splat(double x) { return _mm256_set1_pd(x); }
ARC_INLINE vd vd_load(const double *from) { return _mm256_loadu_pd(from); }
ARC_INLINE void vd_store(double *to, vd a) { _mm256_storeu_pd(to, a); }
ARC_INLINE vd vd_load_floats(const float *from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }
ARC_INLINE void vd_store_floats(float *to, vd a) { _mm_storeu_ps(to, _mm256_cvtpd_ps(a)); }
ARC_INLINE vd vd_of_lanes(const double *lanes) {
    return _mm256_setr_pd(lanes[0], lanes[1], lanes[2], lanes[3]);
}
ARC_INLINE vd vd_add(vd a, vd b) { return _mm256_add_pd(a, b); }
ARC_INLINE vd vd_sub(vd a, vd b) { return _mm256_sub_pd(a, b); }
ARC_INLINE vd vd_mul(vd a, vd b) { return _mm256_mul_pd(a, b); }
ARC_INLINE vd vd_div(vd a, vd b) { return _mm256_div_pd(a, b); }
ARC_INLINE vd vd_min(vd a, vd b) { return _mm256_min_pd(a, b); }
ARC_INLINE vd vd_max(vd a, vd b) { return _mm256_max_pd(a, b); }
ARC_INLINE vd vd_sqrt(vd a) { return _mm256_sqrt_pd(a); }
ARC_INLINE vd vd_abs(vd a) { return _mm256_andnot_pd(_mm256_set1_pd(-0.0), a); }
ARC_INLINE vd vd_round_to_float(vd a) { return _mm256_cvtps_pd(_mm256_cvtpd_ps(a)); }
ARC_INLINE vdm vd_less(vd a, vd b) { return _mm256_cmp_pd(a, b, _CMP_LT_OQ); }
ARC_INLINE vdm vd_at_most(vd a, vd b) { return _mm256_cmp_pd(a, b, _CMP_LE_OQ); }
ARC_INLINE vd vd_select(vdm mask, vd yes, vd no) {
    ARC_BLEND(pd, mask, yes, no);
    return no;
}
ARC_INLINE vdm vdm_and(vdm a, vdm b) { return _mm256_and_pd(a, b); }
ARC_INLINE vdm vdm_or(vdm a, vdm b) { return _mm256_or_pd(a, b); }
ARC_INLINE vdm vdm_from_bits(uint32_t bits) {
    const __m256i each = _mm256_setr_epi64x(1, 2, 4, 8);
    return _mm256_castsi256_pd(_mm256_cmpeq_epi64(_mm256_and_si256(vi_splat(bits), each), each));
}
ARC_INLINE uint32_t vdm_bits(vdm mask) { return (uint32_t)_mm256_movemask_pd(mask); }

ARC_TARGET_END
#undef ARC_LANES_SUFFIX

#endif
